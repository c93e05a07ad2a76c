//! Carrying an event from its target up to the page.

use std::{cell::Cell, rc::Rc};

use smallvec::SmallVec;
use strata_layout::NodeId;
use strata_style::geom::Point;

use super::{Event, EventType, Handler, Pointer, Requests};
use crate::document::Host;

thread_local! {
    /// Left by an event that no handler kept, so that the next one allocates nothing.
    static SPARE: Cell<Option<Rc<Requests>>> = const { Cell::new(None) };
}

/// What the handlers made of an event.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub prevented: bool,
    /// The element whose handler captured the pointer.
    pub captor: Option<NodeId>,
}

impl Host {
    pub(crate) fn dispatch<D: 'static>(
        &self,
        target: NodeId,
        event: EventType<D>,
        data: D,
    ) -> Outcome {
        self.dispatch_with(target, event, data, |_, _| {})
    }

    /// Dispatches an event that has a pointer, measuring its offset from each handler's element.
    pub(crate) fn dispatch_at<D: 'static>(
        &self,
        target: NodeId,
        event: EventType<D>,
        data: D,
        pointer: fn(&mut D) -> &mut Pointer,
    ) -> Outcome {
        self.dispatch_with(target, event, data, |data, node| {
            let pointer = pointer(data);
            let local = self.edit().local_point(node, pointer.position()).unwrap_or(Point::ZERO);
            (pointer.offset_x, pointer.offset_y) = (local.x, local.y);
        })
    }

    pub(crate) fn dispatch_pointer(
        &self,
        target: NodeId,
        event: EventType<Pointer>,
        data: Pointer,
    ) -> Outcome {
        self.dispatch_at(target, event, data, |pointer| pointer)
    }

    fn dispatch_with<D: 'static>(
        &self,
        target: NodeId,
        kind: EventType<D>,
        data: D,
        mut adapt: impl FnMut(&mut D, NodeId),
    ) -> Outcome {
        // The path is fixed first, as in the DOM, whatever the handlers then do to the tree.
        let mut path = SmallVec::<[(NodeId, Handler); 4]>::new();
        let document = self.document();
        for node in document.ancestry(target).take(if kind.bubbles { usize::MAX } else { 1 }) {
            let handlers = document.element(node).into_iter().flat_map(|e| e.listeners(kind.kind));
            path.extend(handlers.map(|handler| (node, handler.clone())));
        }
        drop(document);
        let mut outcome = Outcome::default();
        if path.is_empty() {
            return outcome;
        }
        let mut event = Event { data, requests: SPARE.take().unwrap_or_default() };
        for handlers in path.chunk_by(|a, b| a.0 == b.0) {
            let node = handlers[0].0;
            adapt(&mut event.data, node);
            handlers.iter().for_each(|(_, handler)| handler.call(&event));
            if event.requests.capture.take() {
                outcome.captor = Some(node);
            }
            if event.requests.stop.get() {
                break;
            }
        }
        outcome.prevented = event.default_prevented();
        if let Some(unshared) = Rc::get_mut(&mut event.requests) {
            *unshared = Requests::default();
            SPARE.set(Some(event.requests));
        }
        outcome
    }
}
