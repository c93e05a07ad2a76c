//! The events that follow from layout: `resize` and `scroll`.

use strata_layout::NodeId;
use strata_style::geom::{Point, Size};

use super::{EventKind, Scroll, on};
use crate::document::Host;

/// The elements that listen for either, with what they were last told.
#[derive(Default)]
pub(crate) struct Observers {
    sizes: Vec<(NodeId, Option<Size>)>,
    offsets: Vec<(NodeId, Point)>,
}

impl Observers {
    pub fn listener_added(&mut self, node: NodeId, kind: EventKind) {
        match kind {
            EventKind::resize if self.sizes.last().is_none_or(|last| last.0 != node) => {
                self.sizes.push((node, None))
            }
            EventKind::scroll if self.offsets.last().is_none_or(|last| last.0 != node) => {
                self.offsets.push((node, Point::ZERO))
            }
            _ => {}
        }
    }
}

/// Tells the listeners of what the latest layout changed.
pub(crate) fn notify_observers(host: &Host) {
    let (mut resized, mut scrolled) = (Vec::new(), Vec::new());
    let mut guard = host.edit();
    let document = &mut *guard;
    let (tree, observers) = (&mut document.tree, &mut document.observers);
    observers.sizes.retain(|&(node, _)| tree.contains(node));
    for (node, told) in &mut observers.sizes {
        let size = tree.page_rect(*node).map_or(Size::ZERO, |rect| rect.size());
        if told.replace(size) != Some(size) {
            resized.push((*node, size));
        }
    }
    observers.offsets.retain(|&(node, _)| tree.contains(node));
    for (node, told) in &mut observers.offsets {
        let offset = tree.scroll(*node);
        if std::mem::replace(told, offset) != offset {
            scrolled.push((*node, Scroll { left: offset.x, top: offset.y }));
        }
    }
    drop(guard);
    for (node, size) in resized {
        host.dispatch(node, on::resize, size);
    }
    for (node, offset) in scrolled {
        host.dispatch(node, on::scroll, offset);
    }
}
