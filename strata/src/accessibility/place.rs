//! Where a node is. Each is measured from its parent, so that a subtree moves as one node.

use accesskit::{Affine, Node};
use glam::Mat2;
use strata_layout::NodeId;
use strata_style::{
    Tag,
    geom::{Point, Rect},
    types::{Overflow, Position},
};

use super::describe::Setter;
use crate::document::Document;

type Getter = fn(&Node) -> Option<f64>;

/// Whether the element scrolls its children.
pub(super) fn has_contents(document: &Document, node: NodeId) -> bool {
    let is_scroller = document.element(node).is_some()
        && document.tree.style(node).overflow_y().is_scroll_container()
        && !document.controls.is_field(node);
    is_scroller || node == document.tree.root()
}

/// Whether the user can scroll it, if it overflows.
pub(super) fn is_scroll_view(document: &Document, node: NodeId) -> bool {
    let style = document.tree.style(node);
    let scrolls = |overflow| matches!(overflow, Overflow::Auto | Overflow::Scroll);
    has_contents(document, node) && (scrolls(style.overflow_x()) || scrolls(style.overflow_y()))
}

/// Whether the element can stay where it is while its parent moves or scrolls.
pub(super) fn floats(document: &Document, node: NodeId) -> bool {
    let (tree, parent) = (&document.tree, document.tree.parent(node));
    document.element(node).is_some()
        && match tree.style(node).position() {
            Position::Fixed | Position::Sticky => true,
            Position::Absolute => {
                document.is(node, Tag::Dialog)
                    || parent.is_some_and(|parent| !tree.style(parent).contains_absolute())
            }
            Position::Static | Position::Relative => false,
        }
}

/// Whether the element is scaled or turned, by itself or with an ancestor. A reader gets only
/// upright rectangles, so all inside such an element are measured again when it changes.
pub(super) fn is_warped(document: &Document, node: NodeId) -> bool {
    document.ancestry(node).any(|above| {
        let size = document.tree.layout_node(above).map(|layout| layout.rect.size());
        let transform = size.and_then(|size| document.tree.style(above).transform_matrix(size));
        transform.is_some_and(|transform| transform.matrix2 != Mat2::IDENTITY)
    })
}

pub(super) struct Placement {
    transform: Affine,
    bounds: Option<accesskit::Rect>,
    /// A scroller's offset and its range.
    scroll: Option<(Point, Rect)>,
}

impl Placement {
    pub fn of(document: &mut Document, node: NodeId) -> Self {
        let rect = rect_of(document, node);
        let transform = match (document.tree.parent(node), rect) {
            (None, _) => Affine::scale(document.tree.scale().into()),
            (Some(parent), Some(rect)) => {
                translation(rect.origin() - inner_origin(document, parent))
            }
            (Some(_), None) => Affine::IDENTITY,
        };
        let scroll = (rect.is_some() && has_contents(document, node))
            .then(|| (scroll_of(document, node), document.tree.scroll_range(node)));
        let bounds =
            rect.map(|rect| accesskit::Rect::new(0.0, 0.0, tidy(rect.width), tidy(rect.height)));
        Self { transform, bounds, scroll }
    }

    /// Places an element's own node, and its contents if it has any. Returns which of them changed.
    pub fn apply(&self, nodes: &mut [Node]) -> [bool; 2] {
        let [own, contents @ ..] = nodes else { return [false; 2] };
        let mut changed = set_transform(own, self.transform) || own.bounds() != self.bounds;
        match self.bounds {
            Some(bounds) => own.set_bounds(bounds),
            None => own.clear_bounds(),
        }
        let [contents] = contents else { return [changed, false] };
        let (offset, range) = self.scroll.unwrap_or_default();
        let properties: [(f32, Getter, Setter<f64>); 6] = [
            (offset.x, Node::scroll_x, Node::set_scroll_x),
            (offset.y, Node::scroll_y, Node::set_scroll_y),
            (range.x, Node::scroll_x_min, Node::set_scroll_x_min),
            (range.y, Node::scroll_y_min, Node::set_scroll_y_min),
            (range.right(), Node::scroll_x_max, Node::set_scroll_x_max),
            (range.bottom(), Node::scroll_y_max, Node::set_scroll_y_max),
        ];
        for (value, get, set) in properties {
            changed |= get(own) != Some(value.into());
            set(own, value.into());
        }
        [changed, set_transform(contents, translation(-offset))]
    }
}

/// Returns whether it changed.
fn set_transform(node: &mut Node, transform: Affine) -> bool {
    let differs = *node.transform().unwrap_or(&Affine::IDENTITY) != transform;
    match differs {
        true if transform == Affine::IDENTITY => node.clear_transform(),
        true => node.set_transform(transform),
        false => {}
    }
    differs
}

/// Layout's own step. It hides the rounding errors that differ with the way to a place.
fn tidy(length: f32) -> f64 {
    if length.is_finite() { (f64::from(length) * 64.0).round() / 64.0 } else { 0.0 }
}

fn translation(by: Point) -> Affine {
    Affine::translate((tidy(by.x), tidy(by.y)))
}

fn rect_of(document: &mut Document, node: NodeId) -> Option<Rect> {
    match node == document.tree.root() {
        true => Some(Rect::from_origin_size(Point::ZERO, document.tree.viewport())),
        false => document.bounds(node),
    }
}

/// In whole device pixels, as it is drawn.
fn scroll_of(document: &Document, node: NodeId) -> Point {
    let (offset, scale) = (document.tree.scroll(node), document.tree.scale());
    Point::new((offset.x * scale).round() / scale, (offset.y * scale).round() / scale)
}

/// The point of the window that the element's children are measured from.
fn inner_origin(document: &mut Document, mut node: NodeId) -> Point {
    loop {
        match (rect_of(document, node), document.tree.parent(node)) {
            (Some(rect), _) if has_contents(document, node) => {
                return rect.origin() - scroll_of(document, node);
            }
            (Some(rect), _) => return rect.origin(),
            (None, Some(parent)) => node = parent,
            (None, None) => return Point::ZERO,
        }
    }
}
