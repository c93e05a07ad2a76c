//! Reading the boxes. A node that has been removed has no box.

use strata_style::geom::Rect;

use super::{NONE, Tree};
use crate::{
    Counters, Fragment, Frame, LayoutNode, NodeId,
    boxes::{Flags, LayoutBox},
    text::FontMetrics,
};

impl Tree {
    /// A box's geometry. Texts, inline elements, what is not displayed and what is inside a
    /// deferred box have none.
    #[inline]
    pub fn layout_node(&self, node: NodeId) -> Option<&LayoutNode> {
        let own = self.box_if_any(node)?;
        let parent = self.node(node.slot).holder;
        (parent == NONE || self.is_held(node.slot) && self.flags(parent).contains(Flags::RESOLVED))
            .then_some(&own.geometry)
    }

    /// A box's parent box. For a text or an inline element, the box that has its fragments.
    #[inline]
    pub fn box_parent(&self, node: NodeId) -> Option<NodeId> {
        self.optional_id(self.node(self.slot(node)).holder)
    }

    /// A box's child boxes in order-modified document order, also those within inline elements.
    #[inline]
    pub fn box_children(&self, node: NodeId) -> &[NodeId] {
        self.resolved(node).map_or(&[], |own| &own.children)
    }

    /// What is on a box's own lines: line by line, and elements before what they hold.
    #[inline]
    pub fn fragments(&self, node: NodeId) -> &[Fragment] {
        self.resolved(node).map_or(&[], LayoutBox::fragments)
    }

    /// Whether any of a box's content is inline.
    #[inline]
    pub fn has_lines(&self, node: NodeId) -> bool {
        self.resolved(node).is_some_and(|own| own.flags.contains(Flags::HAS_LINES))
    }

    /// Where a table's or a fieldset's decorations differ from its border box.
    #[inline]
    pub fn frame(&self, node: NodeId) -> Option<&Frame> {
        self.resolved(node)?.rare.as_ref()?.frame.as_ref()
    }

    /// Whether a table paints this box's borders, from its [`Frame`]. That holds for the table too.
    #[inline]
    pub fn has_collapsed_borders(&self, node: NodeId) -> bool {
        self.box_if_any(node).is_some_and(|own| own.flags.contains(Flags::COLLAPSED_BORDERS))
    }

    /// The metrics of the font that the node's text has.
    #[inline]
    pub fn font_metrics(&self, node: NodeId) -> FontMetrics {
        self.text_style(self.slot(node)).metrics
    }

    /// Whether the box has its geometry, but no children and no fragments until it is resolved.
    #[inline]
    pub fn is_deferred(&self, node: NodeId) -> bool {
        self.box_if_any(node).is_some_and(|own| own.flags.contains(Flags::DEFERRED))
    }

    /// Holds all that the inside of a deferred box can paint, relative to its border box.
    #[inline]
    pub fn deferred_bounds(&self, node: NodeId) -> Rect {
        self.box_if_any(node).map_or(Rect::ZERO, |own| {
            // At the end of the lines, `unresolved` leaves out the ink.
            let (bounds, width) = (own.unresolved, own.geometry.rect.width);
            let spread = (bounds.right() - width).max(-bounds.x);
            Rect { x: -spread, width: width + 2.0 * spread, ..bounds }
        })
    }

    /// The node's border box, or the union of its fragments, relative to the page. Scrolling,
    /// sticky offsets and transforms are left out.
    #[inline]
    pub fn page_rect(&mut self, node: NodeId) -> Option<Rect> {
        self.reveal(node);
        let (rect, parent) = match self.layout_node(node) {
            Some(geometry) => (geometry.rect, self.box_parent(node)),
            None => {
                let holder = self.box_parent(node)?;
                let pieces = self.fragments(holder).iter().filter(|fragment| fragment.node == node);
                (pieces.map(|fragment| fragment.rect).reduce(Rect::union)?, Some(holder))
            }
        };
        let parents = std::iter::successors(parent, |&parent| self.box_parent(parent));
        Some(parents.fold(rect, |rect, parent| {
            rect.translate(self.boxed(parent.slot).geometry.rect.origin())
        }))
    }

    /// The work done so far.
    #[inline]
    pub fn counters(&self) -> Counters {
        Counters {
            nodes_laid_out: self.nodes_laid_out,
            runs_shaped: self.fonts.shaper().runs_shaped,
        }
    }

    #[inline]
    fn box_if_any(&self, node: NodeId) -> Option<&LayoutBox> {
        self.is_box(node).then(|| self.boxed(node.slot))
    }

    #[inline]
    fn resolved(&self, node: NodeId) -> Option<&LayoutBox> {
        self.box_if_any(node).filter(|own| own.flags.contains(Flags::RESOLVED))
    }
}
