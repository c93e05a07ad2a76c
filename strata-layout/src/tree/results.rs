//! Reading the boxes.

use strata_style::geom::{Point, Rect, Size};

use super::Tree;
use crate::{Counters, Fragment, Frame, LayoutNode, NodeId, text::FontMetrics};

impl Tree {
    /// Sets the viewport's size in logical pixels, and the device pixels for each of them.
    pub fn set_viewport(&mut self, size: Size, scale: f32) {
        (self.viewport, self.scale) = (size, scale);
    }

    /// Brings the boxes up to date with the edits.
    pub fn layout(&mut self) {
        todo!()
    }

    /// A box's geometry. Texts, inline elements, what is not displayed and what is inside a
    /// deferred box have none.
    pub fn layout_node(&self, _node: NodeId) -> Option<&LayoutNode> {
        todo!()
    }

    /// A box's parent box. For a text or an inline element, the box that has its fragments.
    pub fn box_parent(&self, _node: NodeId) -> Option<NodeId> {
        todo!()
    }

    /// A box's child boxes in order-modified document order, also those within inline elements.
    pub fn box_children(&self, _node: NodeId) -> &[NodeId] {
        todo!()
    }

    /// What is on a box's own lines: line by line, and elements before what they hold.
    pub fn fragments(&self, _node: NodeId) -> &[Fragment] {
        todo!()
    }

    /// Where a table's or a fieldset's decorations differ from its border box.
    pub fn frame(&self, _node: NodeId) -> Option<&Frame> {
        todo!()
    }

    /// Whether a table paints this box's borders, from its [`Frame`]. That holds for the table too.
    pub fn has_collapsed_borders(&self, _node: NodeId) -> bool {
        todo!()
    }

    /// The metrics of the font that the node's text has.
    pub fn font_metrics(&self, _node: NodeId) -> FontMetrics {
        todo!()
    }

    /// Whether the box has its geometry, but no children and no fragments until it is resolved.
    pub fn is_deferred(&self, _node: NodeId) -> bool {
        todo!()
    }

    /// Holds all that the inside of a deferred box can paint, relative to its border box.
    pub fn deferred_bounds(&self, _node: NodeId) -> Rect {
        todo!()
    }

    /// Lays out the inside of a deferred box. The box stays resolved; its children may be deferred.
    pub fn resolve(&mut self, _node: NodeId) {
        todo!()
    }

    /// Brings the boxes up to date, and resolves the node and all its ancestors.
    pub fn reveal(&mut self, _node: NodeId) {
        todo!()
    }

    /// The node's border box, or the union of its fragments, relative to the page. Scrolling,
    /// sticky offsets and transforms are left out.
    pub fn page_rect(&mut self, _node: NodeId) -> Option<Rect> {
        todo!()
    }

    /// How far a box is scrolled. Right-to-left and reversed boxes have negative offsets.
    pub fn scroll(&self, _node: NodeId) -> Point {
        todo!()
    }

    /// Scrolls a box as near to `offset` as it goes, and returns whether it moved.
    pub fn set_scroll(&mut self, _node: NodeId, _offset: Point) -> bool {
        todo!()
    }

    /// The least and the greatest scroll offset, as a rectangle's corners.
    pub fn scroll_range(&mut self, _node: NodeId) -> Rect {
        todo!()
    }

    /// The caret in front of a byte of a text node: the box that has the line, and a rectangle of
    /// no width in that box.
    pub fn caret(&self, _text: NodeId, _offset: usize) -> Option<(NodeId, Rect)> {
        todo!()
    }

    /// The text node and the byte offset nearest to a point on a box's own lines.
    pub fn offset_at(&self, _node: NodeId, _point: Point) -> Option<(NodeId, usize)> {
        todo!()
    }

    /// Visits the rectangles that a range of a text node covers, each with the box that it is in.
    pub fn selection_rects(
        &self,
        _text: NodeId,
        _range: std::ops::Range<usize>,
        _visit: impl FnMut(NodeId, Rect),
    ) {
        todo!()
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        Counters {
            nodes_laid_out: self.nodes_laid_out,
            runs_shaped: self.fonts.shaper().runs_shaped,
        }
    }
}
