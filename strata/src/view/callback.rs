//! Handlers as `Copy` values.

use std::{cell::RefCell, fmt, rc::Rc};

use crate::reactive::{Owner, Stored, stored};

/// A closure behind a `Copy` handle, for props that report events. It ends with the component
/// that made it, after which calls do nothing.
///
/// A closure given for a `Callback` prop becomes one by itself, and a `Callback` can be given to
/// `on:click` and the like.
pub struct Callback<E: 'static = ()>(Stored<Rc<dyn Fn(E)>>);

impl<E> Callback<E> {
    /// Wraps `handler`. A call from within the handler itself is skipped.
    #[track_caller]
    pub fn new(handler: impl FnMut(E) + 'static) -> Self {
        let (owner, handler) = (Owner::current(), RefCell::new(handler));
        Self(stored(Rc::new(move |event| {
            let Ok(mut handler) = handler.try_borrow_mut() else { return };
            match owner {
                Some(owner) => owner.run(|| handler(event)),
                None => crate::reactive::untrack(|| handler(event)),
            }
        })))
    }

    /// Runs the handler. The caller does not subscribe to what it reads.
    pub fn call(self, event: E) {
        if self.0.is_alive() {
            self.0.peek()(event);
        }
    }
}

impl<E> Clone for Callback<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Callback<E> {}

impl<E> PartialEq for Callback<E> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// A callback that does nothing.
impl<E> Default for Callback<E> {
    fn default() -> Self {
        Self::new(drop)
    }
}

impl<E, F: FnMut(E) + 'static> From<F> for Callback<E> {
    fn from(handler: F) -> Self {
        Self::new(handler)
    }
}

impl<E> fmt::Debug for Callback<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Callback").finish_non_exhaustive()
    }
}
