//! Lifetimes: who owns reactive state, what runs when it ends, and the context that it passes down.

use std::{any::Any, marker::PhantomData, rc::Rc};

use super::{
    graph::{Id, Kind},
    runtime::{self, Reading, graph},
};

/// A lifetime for signals, effects and clean-ups. Each component, branch and row has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    id: Id,
    thread: PhantomData<*const ()>,
}

impl Owner {
    fn of(id: Id) -> Self {
        Self { id, thread: PhantomData }
    }

    /// A new owner that ends only when disposed.
    pub fn root() -> Self {
        Self::of(runtime::create_under(None, Kind::Plain, None))
    }

    /// A new owner that ends with the current one at the latest.
    pub(crate) fn nested() -> Self {
        Self::of(runtime::create(Kind::Plain, None))
    }

    /// For what a binding makes in its only run: the binding's own owner, unless the binding
    /// has needed a node.
    pub(crate) fn lasting() -> Self {
        runtime::owner_of_unborn().map_or_else(Self::nested, Self::of)
    }

    /// A new owner that ends with this one at the latest.
    pub(crate) fn child(self) -> Self {
        Self::of(runtime::create_under(Some(self.id), Kind::Plain, None))
    }

    /// The owner of whatever is created here.
    pub fn current() -> Option<Self> {
        runtime::owner().map(Self::of)
    }

    /// Calls `f` under this owner, without subscribing to what it reads.
    pub fn run<R>(self, f: impl FnOnce() -> R) -> R {
        let _entered = runtime::enter(Some(self.id), Reading::Untracked);
        f()
    }

    /// Whether it has not been disposed.
    pub fn is_alive(self) -> bool {
        runtime::is_alive(self.id)
    }

    /// Runs its clean-ups, newest first, and frees all that it owns.
    pub fn dispose(self) {
        runtime::dispose(self.id);
    }
}

/// Calls code that runs only once, under the current owner: a debug build panics at a `get` in it.
#[doc(hidden)]
pub fn component_body<R>(f: impl FnOnce() -> R) -> R {
    let _entered = runtime::enter(runtime::owner(), Reading::Once);
    f()
}

/// Calls `f` when the current component ends, or before the current effect runs again.
pub fn on_cleanup(f: impl FnOnce() + 'static) {
    let mut f = Some(f);
    let work = Box::new(move |_| {
        if let Some(f) = f.take() {
            f();
        }
        false
    });
    runtime::create(Kind::Cleanup, Some(work));
}

/// Offers `value` to everything below the current component, by its type.
///
/// # Panics
/// Outside any component, where nothing could find the value.
#[track_caller]
pub fn provide_context<T: Clone + 'static>(value: T) {
    let owner = runtime::owner().expect("`provide_context` needs a component to provide it in");
    attach(owner, Rc::new(value));
}

/// The nearest value of type `T` that this component, or one above it, provided.
pub fn use_context<T: Clone + 'static>() -> Option<T> {
    std::iter::successors(runtime::owner(), |&id| graph(|graph| graph.parent(id)))
        .find_map(attachment::<T>)
        .map(|value| T::clone(&value))
}

/// Keeps `value` on a node, in place of any other of its type.
pub(super) fn attach(id: Id, value: Rc<dyn Any>) {
    let replaced = graph(|graph| {
        let all = graph.get(id)?.attachments.get_or_insert_default();
        let same = all.iter().position(|other| (**other).type_id() == (*value).type_id());
        all.push(value.clone());
        same.map(|position| all.swap_remove(position))
    });
    drop(replaced);
}

pub(super) fn attachment<T: 'static>(id: Id) -> Option<Rc<T>> {
    graph(|graph| graph.get(id)?.attachments.as_ref()?.iter().find(|v| v.is::<T>()).cloned())?
        .downcast()
        .ok()
}
