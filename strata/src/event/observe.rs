//! The events that follow from layout: `resize`, `scroll` and `restyled`.

use std::rc::Rc;

use smallvec::SmallVec;
use strata_layout::NodeId;
use strata_style::{
    SharedStyle,
    geom::{Point, Size},
};

use super::{EventKind, Scroll, on};
use crate::document::Host;

/// The elements that listen for them, with what they were last told.
#[derive(Default)]
pub(crate) struct Observers {
    sizes: Vec<(NodeId, Option<Size>)>,
    offsets: Vec<(NodeId, Point)>,
    styles: Vec<(NodeId, Option<SharedStyle>)>,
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
            EventKind::restyled => self.styles.push((node, None)),
            _ => {}
        }
    }
}

/// Tells the listeners of what the latest layout changed.
pub(crate) fn notify_observers(host: &Host) {
    let (mut resized, mut scrolled) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 8]>::new());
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
    let mut restyled = SmallVec::<[_; 8]>::new();
    observers.styles.retain(|&(node, _)| tree.contains(node));
    for (node, told) in &mut observers.styles {
        if told.as_ref().is_none_or(|told| !Rc::ptr_eq(told, tree.style(*node))) {
            *told = Some(tree.style(*node).clone());
            restyled.push(*node);
        }
    }
    drop(guard);
    for node in restyled {
        host.dispatch(node, on::restyled, ());
    }
    for (node, size) in resized {
        host.dispatch(node, on::resize, size);
    }
    for (node, offset) in scrolled {
        host.dispatch(node, on::scroll, offset);
    }
}
