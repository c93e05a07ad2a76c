//! Handles to values: [`Signal`], [`Live`] and [`Stored`].

use std::{any::Any, cell::RefCell, fmt, marker::PhantomData, panic::Location, rc::Rc};

use super::{
    graph::{Id, Kind, State, Work},
    runtime::{self, graph},
};
use crate::report::report;

/// What every handle is, whatever its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Handle {
    pub id: Id,
    /// Kept here because it is needed once the node is gone.
    made_at: &'static Location<'static>,
}

impl Handle {
    #[track_caller]
    fn holding(value: Rc<dyn Any>) -> Self {
        let (owner, made_at) = (runtime::owner(), Location::caller());
        graph(|graph| {
            let id = graph.create(Kind::Plain, owner, made_at);
            graph.get(id).expect("just created").value = Some(value);
            Self { id, made_at }
        })
    }

    #[track_caller]
    fn computing(work: Work) -> Self {
        let id = runtime::create(Kind::Memo, Some(work));
        graph(|graph| graph.get(id).map(|node| node.state = State::Stale));
        Self { id, made_at: Location::caller() }
    }

    fn cell(self) -> Option<Rc<dyn Any>> {
        graph(|graph| graph.get(self.id)?.value.clone())
    }

    #[track_caller]
    fn read(self, tracked: bool) -> Rc<dyn Any> {
        let plain =
            graph(|graph| graph.get(self.id).filter(|node| node.kind != Kind::Memo)?.value.clone());
        let cell = if let Some(cell) = plain { cell } else { self.compute() };
        if tracked {
            runtime::track(self.id);
        }
        cell
    }

    /// Brings a memo up to date.
    #[track_caller]
    fn compute(self) -> Rc<dyn Any> {
        let (made_at, used_at) = (self.made_at, Location::caller());
        if graph(|graph| graph.get(self.id).is_some_and(|node| node.running)) {
            panic!("the memo made at {made_at} reads itself at {used_at}")
        }
        runtime::refresh_selectors();
        runtime::refresh(self.id);
        let Some(cell) = self.cell() else {
            panic!("the value made at {made_at} was read at {used_at}, after its component ended")
        };
        cell
    }

    #[track_caller]
    fn with<T: 'static, R>(self, tracked: bool, f: impl FnOnce(&T) -> R) -> R {
        match typed::<T>(&self.read(tracked)).try_borrow() {
            Ok(value) => f(&value),
            Err(_) => panic!("the value made at {} was read inside its own `update`", self.made_at),
        }
    }

    #[track_caller]
    fn update<T: 'static>(self, f: impl FnOnce(&mut T)) {
        let (made_at, used_at) = (self.made_at, Location::caller());
        let Some(cell) = self.cell() else {
            return report(format_args!(
                "the value made at {made_at} was written at {used_at}, after its component ended"
            ));
        };
        match typed::<T>(&cell).try_borrow_mut() {
            Ok(mut value) => f(&mut value),
            Err(_) => {
                panic!("the value made at {made_at} was written inside its `with` or `update`")
            }
        }
        graph(|graph| graph.notify(self.id));
    }
}

fn typed<T: 'static>(cell: &Rc<dyn Any>) -> &RefCell<T> {
    cell.downcast_ref().expect("a handle has its value's type")
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, tracked: $tracked:literal) => {
        $(#[$doc])*
        pub struct $name<T> {
            pub(super) handle: Handle,
            value: PhantomData<*mut T>,
        }

        impl<T: 'static> $name<T> {
            fn of(handle: Handle) -> Self {
                Self { handle, value: PhantomData }
            }

            /// A copy of the value.
            #[track_caller]
            pub fn get(self) -> T
            where
                T: Clone,
            {
                self.with(T::clone)
            }

            /// Lends the value to `f`.
            #[track_caller]
            pub fn with<R>(self, f: impl FnOnce(&T) -> R) -> R {
                self.handle.with($tracked, f)
            }

            /// A copy of the value as it is now; the caller does not rerun when it changes.
            #[track_caller]
            pub fn peek(self) -> T
            where
                T: Clone,
            {
                self.peek_with(T::clone)
            }

            /// Lends the value as it is now to `f`; the caller does not rerun when it changes.
            #[track_caller]
            pub fn peek_with<R>(self, f: impl FnOnce(&T) -> R) -> R {
                self.handle.with(false, f)
            }

            /// Whether the component that made it is still there.
            pub fn is_alive(self) -> bool {
                runtime::is_alive(self.handle.id)
            }
        }

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        /// Handles are equal when they name the same value, whatever it is now.
        impl<T> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.handle.id == other.handle.id
            }
        }

        impl<T> Eq for $name<T> {}

        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.handle.made_at)
            }
        }
    };
}

macro_rules! writable {
    ($name:ident) => {
        impl<T: 'static> $name<T> {
            /// Replaces the value.
            #[track_caller]
            pub fn set(self, mut value: T) {
                self.update(|old| std::mem::swap(old, &mut value));
            }

            /// Changes the value in place.
            #[track_caller]
            pub fn update(self, f: impl FnOnce(&mut T)) {
                self.handle.update(f);
            }
        }
    };
}

handle! {
    /// A value that can change. Whatever read it with `get` or `with` reruns when it does.
    Signal, tracked: true
}
writable!(Signal);

handle! {
    /// A value that may change, seen read-only: a constant, a signal, a memo or an expression.
    Live, tracked: true
}

handle! {
    /// A `Copy` handle to a value that nothing follows.
    Stored, tracked: false
}
writable!(Stored);

/// What [`memo`] returns.
pub type Memo<T> = Live<T>;

/// Makes a [`Signal`], which ends with the current component.
#[track_caller]
pub fn signal<T: 'static>(value: T) -> Signal<T> {
    Signal::of(Handle::holding(Rc::new(RefCell::new(value))))
}

/// Keeps `value` until the current component ends, behind a `Copy` handle.
#[track_caller]
pub fn stored<T: 'static>(value: T) -> Stored<T> {
    Stored::of(Handle::holding(Rc::new(RefCell::new(value))))
}

/// A value computed from others, when it is read. Its readers rerun only if the result differs.
#[track_caller]
pub fn memo<T: PartialEq + 'static>(f: impl FnMut() -> T + 'static) -> Memo<T> {
    Live::computed(f, T::eq)
}

impl<T: 'static> Live<T> {
    /// A value that never changes.
    #[track_caller]
    pub fn constant(value: T) -> Self {
        Self::of(Handle::holding(Rc::new(RefCell::new(value))))
    }

    /// Like [`memo`], for a type that can't be compared: every new result counts as a change.
    #[track_caller]
    pub fn derive(f: impl FnMut() -> T + 'static) -> Self {
        Self::computed(f, |_, _| false)
    }

    #[track_caller]
    pub(crate) fn computed(mut f: impl FnMut() -> T + 'static, same: fn(&T, &T) -> bool) -> Self {
        let made_at = Location::caller();
        Self::of(Handle::computing(Box::new(move |id| {
            let new = f();
            let old = Handle { id, made_at }.cell();
            if old.as_ref().is_some_and(|old| same(&typed(old).borrow(), &new)) {
                return false;
            }
            match old.as_ref().and_then(|old| typed(old).try_borrow_mut().ok()) {
                Some(mut old) => *old = new,
                None => {
                    let mut cell: Option<Rc<dyn Any>> = Some(Rc::new(RefCell::new(new)));
                    graph(|graph| {
                        graph.get(id).map(|node| std::mem::swap(&mut node.value, &mut cell))
                    });
                }
            }
            true
        })))
    }
}

impl<T: 'static> Signal<T> {
    /// Keeps `value` in the node of the current owner, which must be new, and so spares a node.
    #[track_caller]
    pub(crate) fn in_owner(value: T) -> Self {
        let (id, made_at) = (runtime::owner().expect("there is an owner"), Location::caller());
        let cell = Rc::new(RefCell::new(value));
        graph(|graph| graph.get(id).expect("the owner is new").value = Some(cell));
        Self::of(Handle { id, made_at })
    }

    /// The same value, read-only.
    pub fn live(self) -> Live<T> {
        Live::of(self.handle)
    }
}

impl<T: 'static> From<Signal<T>> for Live<T> {
    fn from(signal: Signal<T>) -> Self {
        signal.live()
    }
}

impl<T: Default + 'static> Default for Live<T> {
    #[track_caller]
    fn default() -> Self {
        Self::constant(T::default())
    }
}
