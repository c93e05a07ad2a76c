//! The shared handle through which views and handlers reach their document.

use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
};

use strata_layout::{NodeId, Tree};

use super::Document;
use crate::{
    accessibility, controls,
    event::{Event, EventType, Handler},
    media::Media,
    reactive::{Owner, Signal, signal},
    restyle::Restyle,
};

/// A window's document. It is also in the context of everything mounted there.
///
/// Never hold a borrow of the document across user code.
#[derive(Clone)]
pub struct Host(Rc<Shared>);

struct Shared {
    document: RefCell<Document>,
    passes: RefCell<Passes>,
    /// Owns the app's view, and what the passes start.
    owner: Owner,
    scale: Signal<f32>,
}

/// The passes that keep state of their own, and work on the whole document.
pub(crate) struct Passes {
    pub restyle: Restyle,
    pub media: Media,
}

impl PartialEq for Host {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Host {
    pub(crate) fn new(tree: Tree) -> Self {
        let passes = RefCell::new(Passes { restyle: Restyle::default(), media: Media::default() });
        let owner = Owner::root();
        Self(Rc::new(Shared {
            scale: owner.run(|| signal(tree.scale())),
            document: RefCell::new(Document::new(tree)),
            passes,
            owner,
        }))
    }

    pub(crate) fn document(&self) -> Ref<'_, Document> {
        self.0.document.borrow()
    }

    pub(crate) fn edit(&self) -> RefMut<'_, Document> {
        self.0.document.borrow_mut()
    }

    pub(crate) fn passes(&self) -> RefMut<'_, Passes> {
        self.0.passes.borrow_mut()
    }

    pub(crate) fn owner(&self) -> Owner {
        self.0.owner
    }

    /// The device pixels in a logical one, for drawings that depend on the pixel grid.
    pub(crate) fn scale(&self) -> Signal<f32> {
        self.0.scale
    }

    /// Calls `handler`, under the current owner, for each such event at `node`.
    pub(crate) fn listen<D: Clone + 'static>(
        &self,
        node: NodeId,
        event: EventType<D>,
        handler: impl FnMut(Event<D>) + 'static,
    ) -> Handler {
        let handler = Handler::new(event, Owner::current(), handler);
        self.edit().add_listener(node, handler.clone());
        handler
    }

    /// Gives every element its style, after what its attributes call for. It runs no user code.
    pub(crate) fn update_styles(&self) {
        let (document, Passes { restyle, media }) = (&mut *self.edit(), &mut *self.passes());
        let now = document.clock.now();
        self.owner().run(|| {
            loop {
                controls::sync(document);
                media.load_images(document);
                restyle.run(document, now);
                media.draw_svgs(document, restyle.restyled());
                accessibility::note_changes(document, restyle.restyled());
                document.clear_changes();
                controls::restyled(document, restyle.restyled());
                if document.changes().is_empty() {
                    break;
                }
            }
        });
    }

    /// Drops every listener. They may hold this handle, which would keep the document forever.
    pub(crate) fn clear(&self) {
        let elements = std::mem::take(&mut self.edit().elements);
        drop(elements);
        self.drop_orphans();
    }

    pub(crate) fn drop_orphans(&self) {
        let mut orphans = std::mem::take(&mut self.edit().orphans);
        orphans.clear();
        self.edit().orphans = orphans;
    }
}
