//! Walking the tree of elements and texts.

use super::{Kind, NONE, Tree};
use crate::NodeId;

/// A node's children, in order.
#[derive(Clone)]
pub struct Children<'a> {
    tree: &'a Tree,
    next: u32,
}

impl Iterator for Children<'_> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let child = self.tree.optional_id(self.next)?;
        self.next = self.tree.node(self.next).next;
        Some(child)
    }
}

impl Tree {
    /// The element that holds the node. For an anonymous box, the element that generated it.
    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.optional_id(self.node(self.slot(node)).parent)
    }

    /// The node's first child.
    #[inline]
    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.optional_id(self.node(self.slot(node)).first_child)
    }

    /// The node's last child.
    #[inline]
    pub fn last_child(&self, node: NodeId) -> Option<NodeId> {
        self.optional_id(self.node(self.slot(node)).last_child)
    }

    /// The sibling after the node.
    #[inline]
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.optional_id(self.node(self.slot(node)).next)
    }

    /// The sibling before the node.
    #[inline]
    pub fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.optional_id(self.node(self.slot(node)).previous)
    }

    /// The node's children.
    #[inline]
    pub fn children(&self, node: NodeId) -> Children<'_> {
        Children { tree: self, next: self.node(self.slot(node)).first_child }
    }

    /// The node, its parent, and so on upwards.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The node and all that it holds, in document order.
    pub fn descendants(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let root = self.slot(node);
        std::iter::successors(Some(node), move |node| {
            self.optional_id(self.following(node.slot, root, true))
        })
    }

    /// The next element within `root` in document order. Without `enter`, it is outside `node`.
    #[inline]
    pub fn next_element(&self, node: NodeId, root: NodeId, enter: bool) -> Option<NodeId> {
        let mut slot = self.following(self.slot(node), root.slot, enter);
        while slot != NONE && !matches!(self.node(slot).kind, Kind::Element(_)) {
            slot = self.following(slot, root.slot, false);
        }
        self.optional_id(slot)
    }

    /// The node after `slot` in document order, within `root`. Its children count if `enter` is set.
    #[inline]
    pub(crate) fn following(&self, mut slot: u32, root: u32, enter: bool) -> u32 {
        if enter && self.node(slot).first_child != NONE {
            return self.node(slot).first_child;
        }
        while slot != root {
            let node = self.node(slot);
            if node.next != NONE {
                return node.next;
            }
            slot = node.parent;
        }
        NONE
    }
}
