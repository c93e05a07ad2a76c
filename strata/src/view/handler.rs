//! What `on:` takes.

use std::fmt::Display;

use super::Callback;
use crate::{
    event::{Event, EventType, Listener},
    reactive::Live,
    widgets::fail,
};

/// Takes a closure that is written in place, so that its argument is inferred.
pub fn listener<D: Clone + 'static, R: Outcome>(
    event: EventType<D>,
    mut handler: impl FnMut(Event<D>) -> R + 'static,
) -> Listener<D> {
    Listener::new(event, move |event| handler(event).settle())
}

pub fn any_listener<D: Clone + 'static, M>(
    event: EventType<D>,
    handler: impl Handles<Event<D>, M>,
) -> Listener<D> {
    Listener::new(event, handler.boxed())
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` can't handle this event",
    note = "give a closure such as `move |event| …`, or a `Callback`"
)]
pub trait Handles<E, M> {
    fn boxed(self) -> Box<dyn FnMut(E)>;
}

#[diagnostic::do_not_recommend]
impl<E, R: Outcome, F: FnMut(E) -> R + 'static> Handles<E, fn(E)> for F {
    fn boxed(mut self) -> Box<dyn FnMut(E)> {
        Box::new(move |event| self(event).settle())
    }
}

#[diagnostic::do_not_recommend]
impl<E, R: Outcome, F: FnMut() -> R + 'static> Handles<E, fn()> for F {
    fn boxed(mut self) -> Box<dyn FnMut(E)> {
        Box::new(move |_| self().settle())
    }
}

#[diagnostic::do_not_recommend]
impl<E> Handles<E, ()> for Callback<E> {
    fn boxed(self) -> Box<dyn FnMut(E)> {
        Box::new(move |event| self.call(event))
    }
}

#[diagnostic::do_not_recommend]
impl<D> Handles<Event<D>, ()> for Callback {
    fn boxed(self) -> Box<dyn FnMut(Event<D>)> {
        Box::new(move |_| self.call(()))
    }
}

#[diagnostic::do_not_recommend]
impl<E, M, H: Handles<E, M> + Clone + 'static> Handles<E, (M,)> for Live<H> {
    fn boxed(self) -> Box<dyn FnMut(E)> {
        Box::new(move |event| self.peek().boxed()(event))
    }
}

#[diagnostic::do_not_recommend]
impl<E, M, H: Handles<E, M>> Handles<E, (M,)> for Option<H> {
    fn boxed(self) -> Box<dyn FnMut(E)> {
        self.map_or_else(|| Box::new(|_| {}) as _, H::boxed)
    }
}

#[diagnostic::on_unimplemented(
    message = "a handler can't return `{Self}`",
    note = "end it with `;`, or return a `Result<(), E>` for the nearest `<ErrorBoundary>`"
)]
pub trait Outcome: Sized {
    fn settle(self) {}
}

#[diagnostic::do_not_recommend]
impl Outcome for () {}

#[diagnostic::do_not_recommend]
impl<E: Display> Outcome for Result<(), E> {
    fn settle(self) {
        self.unwrap_or_else(fail);
    }
}

/// A handler that only panics or exits returns `!`, which stable Rust names only as a return type.
#[diagnostic::do_not_recommend]
impl Outcome for <fn() -> ! as Returns>::Type {}

pub trait Returns {
    type Type;
}

impl<T> Returns for fn() -> T {
    type Type = T;
}
