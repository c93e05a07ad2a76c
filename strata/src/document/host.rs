//! The shared handle through which views and handlers reach their document.

use std::{
    any::Any,
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
};

use strata_layout::{NodeId, Tree};

use super::Document;
use crate::{
    event::{Event, EventType},
    reactive::{Owner, untrack},
};

/// A window's document. It is also in the context of everything mounted there.
///
/// Never hold a borrow of the document across user code.
#[derive(Clone)]
pub struct Host(Rc<Shared>);

struct Shared {
    document: RefCell<Document>,
}

impl PartialEq for Host {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Host {
    pub(crate) fn new(tree: Tree) -> Self {
        Self(Rc::new(Shared { document: RefCell::new(Document::new(tree)) }))
    }

    pub(crate) fn document(&self) -> Ref<'_, Document> {
        self.0.document.borrow()
    }

    pub(crate) fn edit(&self) -> RefMut<'_, Document> {
        self.0.document.borrow_mut()
    }

    /// Calls `handler`, under the current owner, for each such event at `node`.
    pub(crate) fn listen<D: Clone + 'static>(
        &self,
        node: NodeId,
        event: EventType<D>,
        handler: impl FnMut(Event<D>) + 'static,
    ) {
        let (owner, handler) = (Owner::current(), RefCell::new(handler));
        let erased = move |event: &dyn Any| {
            // A handler that causes its own event again, as `focus()` can, is not re-entered.
            let Ok(mut handler) = handler.try_borrow_mut() else { return };
            let event = event.downcast_ref::<Event<D>>().expect("an event has its kind's data");
            match owner {
                Some(owner) if owner.is_alive() => owner.run(|| handler(event.clone())),
                Some(_) => {}
                None => untrack(|| handler(event.clone())),
            }
        };
        self.edit().add_listener(node, event.kind, Rc::new(erased));
    }

    pub(crate) fn drop_orphans(&self) {
        while let Some(element) = { self.edit().orphans.pop() } {
            drop(element);
        }
    }
}
