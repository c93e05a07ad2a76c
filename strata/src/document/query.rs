//! Questions about the document: its structure, its attributes, and where things are.

use std::{borrow::Cow, str::FromStr};

use strata_layout::{NodeId, Rect};
use strata_style::{ElementState, Tag, geom::Point, types::Display};

use super::{Document, Element};

impl Document {
    /// `None` for text, markers and nodes that are gone.
    pub fn element(&self, node: NodeId) -> Option<&Element> {
        self.elements.get(node)
    }

    /// Whether the node is an element with this tag, and is not gone.
    pub fn is(&self, node: NodeId, tag: Tag) -> bool {
        self.tree.contains(node) && self.tree.tag(node) == Some(tag)
    }

    pub fn attribute(&self, node: NodeId, name: &str) -> Option<&str> {
        self.element(node)?.attribute(name)
    }

    pub fn has_attribute(&self, node: NodeId, name: &str) -> bool {
        self.attribute(node, name).is_some()
    }

    pub fn number<T: FromStr>(&self, node: NodeId, name: &str) -> Option<T> {
        self.attribute(node, name)?.trim().parse().ok()
    }

    pub fn state(&self, node: NodeId) -> ElementState {
        self.element(node).map_or(ElementState::empty(), |element| element.state)
    }

    /// The node, its parent, and so on up to the page. Nothing, if the node is gone.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let start = Some(node).filter(|&node| self.tree.contains(node));
        std::iter::successors(start, |&node| self.tree.parent(node))
    }

    /// `root` and all below it, in document order. Nothing, if it is gone.
    pub fn subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.contains(root).then(|| self.tree.descendants(root)).into_iter().flatten()
    }

    /// The nearest element with this tag, the node itself included.
    pub fn closest(&self, node: NodeId, tag: Tag) -> Option<NodeId> {
        self.ancestry(node).find(|&ancestor| self.tree.tag(ancestor) == Some(tag))
    }

    pub fn is_within(&self, node: NodeId, root: NodeId) -> bool {
        self.ancestry(node).any(|ancestor| ancestor == root)
    }

    pub fn common_ancestor(&self, one: NodeId, other: NodeId) -> Option<NodeId> {
        self.ancestry(one).find(|&ancestor| self.is_within(other, ancestor))
    }

    /// The first element with this `id`.
    pub fn by_id(&self, id: &str) -> Option<NodeId> {
        self.subtree(self.tree.root()).find(|&node| self.attribute(node, "id") == Some(id))
    }

    /// The DOM's `textContent`: generated text is not part of it.
    pub fn text_content(&self, root: NodeId) -> Cow<'_, str> {
        let generated = |node| {
            let mut inside = self.ancestry(node).take_while(|&ancestor| ancestor != root);
            inside.any(|ancestor| self.tree.tag(ancestor).is_some_and(Tag::is_pseudo))
        };
        let texts =
            self.subtree(root).filter_map(|node| self.tree.text(node).filter(|_| !generated(node)));
        texts.fold(Cow::Borrowed(""), |all, text| all + text)
    }

    /// Whether neither it nor an ancestor has `display: none`.
    pub fn is_displayed(&self, node: NodeId) -> bool {
        let mut elements = self.ancestry(node).filter(|&node| self.element(node).is_some());
        elements.all(|node| self.tree.style(node).display() != Display::None)
    }

    /// Whether a modal dialog or the attribute `inert` shuts the node off from input.
    pub fn is_inert(&self, node: NodeId) -> bool {
        self.top_layer.blocks(self, node)
            || self.ancestry(node).any(|node| self.has_attribute(node, "inert"))
    }

    /// The box whose lines an inline element is on; any other element's own box.
    pub fn line_holder(&self, node: NodeId) -> Option<NodeId> {
        if self.tree.layout_node(node).is_some() { Some(node) } else { self.tree.box_parent(node) }
    }

    /// The element that takes pointer events at a point of the window.
    pub fn element_at(&mut self, point: Point) -> NodeId {
        let hit = self.compositor.hit_test(&mut self.tree, point);
        let hit = hit.map(|node| self.top_layer.owner_of_backdrop(node).unwrap_or(node));
        // A generated box stands for its element, unless it is part of a list that opens over the page.
        let is_target = |&node: &NodeId| {
            let is_own = |tag: Tag| !tag.is_pseudo() || self.top_layer.lists(self, node);
            self.tree.tag(node).is_some_and(is_own) && !self.is_inert(node)
        };
        let live = hit.and_then(|hit| self.ancestry(hit).find(is_target));
        live.unwrap_or(self.tree.root())
    }

    pub fn bounds(&mut self, node: NodeId) -> Option<Rect> {
        self.tree
            .contains(node)
            .then(|| self.compositor.bounding_client_rect(&mut self.tree, node))?
    }

    /// A point of the window, measured from the corner of the node's border box.
    pub fn local_point(&mut self, node: NodeId, point: Point) -> Option<Point> {
        self.tree.contains(node).then(|| self.compositor.to_local(&mut self.tree, node, point))?
    }

    /// A point of the window, in the scrolled coordinates of the box's fragments and children.
    pub fn content_point(&mut self, node: NodeId, point: Point) -> Option<Point> {
        Some(self.local_point(node, point)? + self.tree.scroll(node))
    }
}
