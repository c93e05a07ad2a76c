//! A handler, as an element keeps it.

use std::{any::Any, cell::RefCell, marker::PhantomData, rc::Rc};

use super::{Event, EventKind, EventType};
use crate::reactive::{Owner, untrack};

/// Takes the `Event` of the type that goes with its kind. Clones share the handler.
#[derive(Clone)]
pub(crate) struct Handler(Rc<Shared<Call>>);

type Call = dyn FnMut(&dyn Any);

struct Shared<F: ?Sized> {
    kind: EventKind,
    owner: Option<Owner>,
    call: RefCell<F>,
}

impl Handler {
    /// A handler that runs under `owner`, and not after that has ended.
    pub fn new<D: Clone + 'static>(
        event: EventType<D>,
        owner: Option<Owner>,
        mut handle: impl FnMut(Event<D>) + 'static,
    ) -> Self {
        let call = RefCell::new(move |event: &dyn Any| handle(typed(event)));
        Self(Rc::new(Shared { kind: event.kind, owner, call }))
    }

    pub fn kind(&self) -> EventKind {
        self.0.kind
    }

    pub fn call(&self, event: &dyn Any) {
        // A handler that causes its own event again, as `focus()` can, is not re-entered.
        let Ok(mut call) = self.0.call.try_borrow_mut() else { return };
        match self.0.owner {
            Some(owner) if owner.is_alive() => owner.run_guarded(|| call(event)),
            Some(_) => {}
            None => untrack(|| call(event)),
        }
    }
}

fn typed<D: Clone + 'static>(event: &dyn Any) -> Event<D> {
    event.downcast_ref::<Event<D>>().expect("an event has its kind's data").clone()
}

impl PartialEq for Handler {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// What `on:` makes of a handler for events with the data `D`.
pub struct Listener<D>(pub(crate) Handler, PhantomData<fn(D)>);

impl<D: Clone + 'static> Listener<D> {
    /// It runs under the current owner.
    pub(crate) fn new(event: EventType<D>, handle: impl FnMut(Event<D>) + 'static) -> Self {
        Self(Handler::new(event, Owner::current(), handle), PhantomData)
    }

    /// Calls the handler under the caller's owner.
    pub(crate) fn forward(&self, event: &Event<D>) {
        self.0.0.call.borrow_mut()(event);
    }
}
