//! A run of siblings whose content changes.
//!
//! The first node of any mounted view stays first for as long as the view is mounted: a region
//! starts with a node of its own. A keyed row can therefore be known by its first node alone.

use strata_layout::NodeId;

use super::{View, template::Place};
use crate::document::Host;

/// The siblings strictly between `start` and `end`.
pub(super) struct Region {
    pub host: Host,
    pub parent: NodeId,
    pub start: NodeId,
    pub end: NodeId,
}

impl Region {
    pub fn new(place: &Place) -> Self {
        Self::after(place.host, marker(place.host, place.parent, place.before))
    }

    /// An empty region that follows the mounted node `start`.
    pub fn after(host: &Host, start: NodeId) -> Self {
        let (parent, next) = {
            let tree = &host.document().tree;
            (tree.parent(start).expect("it is mounted"), tree.next_sibling(start))
        };
        Self { host: host.clone(), parent, start, end: marker(host, parent, next) }
    }

    pub fn append<S>(&self, view: &View<S>) {
        view.mount(&self.host, self.parent, Some(self.end));
    }

    pub fn next(&self, node: NodeId) -> NodeId {
        self.host.document().tree.next_sibling(node).unwrap_or(self.end)
    }

    pub fn clear(&self) {
        self.remove(self.next(self.start), self.end);
    }

    /// Removes `first` and its later siblings, up to but without `stop`.
    pub fn remove(&self, first: NodeId, stop: NodeId) {
        let mut node = first;
        while node != stop && node != self.end {
            let next = self.next(node);
            self.host.edit().remove(node);
            node = next;
        }
    }
}

pub(super) fn marker(host: &Host, parent: NodeId, before: Option<NodeId>) -> NodeId {
    let mut document = host.edit();
    let node = document.tree.create_marker();
    document.insert(parent, node, before);
    node
}
