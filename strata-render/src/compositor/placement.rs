//! Where and when a box is painted, and what happens to it as a whole. None of this is in its
//! chunks, so a change to it repaints nothing.

use std::sync::Arc;

use glam::{Affine2, Mat2};
use strata_layout::{LayoutNode, Role};
use strata_style::{
    ComputedStyle, Tag,
    geom::{Point, Rect},
    types::{BlendMode, Display, FlexDirection, Overflow, Position},
};

use super::{
    Effects, Shape,
    paint::{Subject, clip_shape, is_row_or_group},
    reach::Anchor,
};

/// Past anything that can be shown, and small enough for an `f32` to keep fractions.
const FAR: f32 = 1_000_000.0;

/// The step of CSS 2.1 Appendix E in which a box is painted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Order {
    /// Its background goes in step 4 and its lines in step 7.
    #[default]
    Block,
    /// Step 5.
    Float,
    /// Step 7, all at once: inline blocks, and flex and grid items (CSS Flexbox 1 §4.3).
    Atomic,
    /// Step 8, with `z-index: auto`. Its positioned descendants are not its own.
    Positioned,
    /// A stacking context with this `z-index`: step 3, 8 or 9.
    Context(i32),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Placement {
    /// The border box's corner in the parent's contents.
    pub origin: Point,
    pub order: Order,
    pub anchor: Anchor,
    /// The farthest-reaching kind of descendant whose containing block this is.
    pub holds: Anchor,
    /// Whether its items are painted last first, as Chromium paints those of a reversed flex box.
    pub reverses: bool,
}

/// What few boxes have.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Compositing {
    /// The offset of a sticky box.
    pub stuck: Point,
    /// Not set for a move by whole device pixels, which is part of the origin.
    pub transform: Option<Affine2>,
    pub clip_path: Option<Shape>,
    pub opacity: f32,
    pub effects: Option<Arc<Effects>>,
    /// The overflow clip.
    pub clip: Option<Shape>,
    /// A whole number of device pixels.
    pub scroll: Point,
}

impl Compositing {
    pub const NONE: Self = Self {
        stuck: Point::ZERO,
        transform: None,
        clip_path: None,
        opacity: 1.0,
        effects: None,
        clip: None,
        scroll: Point::ZERO,
    };

    #[inline]
    pub fn filter_reach(&self) -> f32 {
        self.effects.as_deref().map_or(0.0, Effects::reach)
    }

    /// Whether it does more to the box's pixels than fade them.
    pub fn distorts(&self) -> bool {
        self.transform.is_some() || self.clip_path.is_some() || self.effects.is_some()
    }

    pub fn blends(&self) -> bool {
        self.effects.as_ref().is_some_and(|effects| effects.blend != BlendMode::Normal)
    }

    /// A box whose transform has no inverse is not shown (CSS Transforms 1 §9).
    pub fn is_invertible(&self) -> bool {
        self.transform.is_none_or(|transform| transform.matrix2.determinant().is_normal())
    }
}

/// Whether an inline element is painted apart from the lines that it is on.
pub(super) fn is_layered_inline(style: &ComputedStyle) -> bool {
    style.display() != Display::Contents
        && (style.position() != Position::Static || style.is_stacking_context(false))
}

/// Places a box from its layout and style, as far as [`composite`] has no say.
#[inline(always)]
pub(super) fn place(subject: &Subject) -> Placement {
    let Subject { style, layout, .. } = *subject;
    Placement {
        origin: layout.map_or(Point::ZERO, |layout| layout.rect.origin()),
        order: order(style, layout.map_or(Role::Block, |layout| layout.role)),
        anchor: match style.position() {
            Position::Absolute => Anchor::Absolute,
            Position::Fixed => Anchor::Fixed,
            _ => Anchor::Flow,
        },
        holds: match () {
            () if style.contains_fixed() => Anchor::Fixed,
            () if style.position() != Position::Static => Anchor::Absolute,
            () => Anchor::Flow,
        },
        reverses: matches!(style.display(), Display::Flex | Display::InlineFlex)
            && matches!(
                style.flex_direction(),
                FlexDirection::RowReverse | FlexDirection::ColumnReverse
            ),
    }
}

/// Whether [`composite`] can find anything, or the box can have effects.
#[inline]
pub(super) fn may_composite(subject: &Subject, placement: &Placement) -> bool {
    matches!(placement.order, Order::Context(_))
        || [subject.style.overflow_x(), subject.style.overflow_y()] != [Overflow::Visible; 2]
        || subject.node == subject.tree.root()
}

/// Completes a placement. The box's sticky offset and effects are left for the caller.
pub(super) fn composite(subject: &Subject, placement: &mut Placement) -> Compositing {
    let Subject { tree, node, style, layout, .. } = *subject;
    let mut compositing = Compositing::NONE;
    if node == tree.root() {
        *placement =
            Placement { order: Order::Context(0), holds: Anchor::Absolute, ..Placement::default() };
        compositing.scroll = snap(tree.scroll(node), tree.scale());
        return compositing;
    }

    compositing.opacity = style.opacity();
    compositing.clip_path =
        style.clip_path().first().map(|path| clip_shape(path, subject.border_box()));
    // Neither transforms nor overflow apply to inline elements.
    let Some(layout) = layout else { return compositing };
    if let Some(transform) = style.transform_matrix(layout.rect.size()) {
        let transform = if transform.is_finite() { transform } else { Affine2::ZERO };
        let shift = Point::from(transform.translation);
        let is_near = transform.translation.length() < FAR;
        if transform.matrix2 == Mat2::IDENTITY && is_near && snap(shift, tree.scale()) == shift {
            placement.origin += shift;
        } else {
            compositing.transform = Some(transform);
        }
    }
    compositing.clip = overflow_clip(subject, layout);
    if is_scroller(style) {
        compositing.scroll = snap(tree.scroll(node), tree.scale());
    }
    compositing
}

pub(super) fn is_scroller(style: &ComputedStyle) -> bool {
    style.overflow_x().is_scroll_container() && !is_row_or_group(style.display())
}

#[inline]
fn order(style: &ComputedStyle, role: Role) -> Order {
    let (is_item, is_positioned) = (role == Role::Item, style.position() != Position::Static);
    match role {
        _ if style.is_stacking_context(is_item) => {
            Order::Context(style.z_index().filter(|_| is_item || is_positioned).unwrap_or(0))
        }
        _ if is_positioned => Order::Positioned,
        Role::Float => Order::Float,
        Role::Item | Role::Atomic => Order::Atomic,
        Role::Block | Role::OutOfFlow => Order::Block,
    }
}

/// The padding edge, on the axes that clip (CSS Overflow 3 §3.1).
fn overflow_clip(subject: &Subject, layout: &LayoutNode) -> Option<Shape> {
    let Subject { tree, node, style, .. } = *subject;
    let clips =
        [style.overflow_x(), style.overflow_y()].map(|overflow| overflow != Overflow::Visible);
    // Replaced content is cut to the content edge as it is painted.
    if clips == [false; 2] || is_row_or_group(style.display()) || tree.replaced(node).is_some() {
        return None;
    }
    let edge = layout.padding_box();
    let across = |rect: Rect| Rect { y: edge.y, height: edge.height, ..rect };
    Some(match clips {
        [true, false] => Rect { y: -FAR, height: 2.0 * FAR, ..edge }.into(),
        [false, true] => across(Rect::new(-FAR, 0.0, 2.0 * FAR, 0.0)).into(),
        // A long value scrolls out of sight at the padding, and the caret may stand at its end.
        _ if tree.tag(node) == Some(Tag::Input) => {
            let value = layout.content_box();
            across(Rect { width: value.width + layout.padding.right.min(1.0), ..value }).into()
        }
        _ => {
            let radius = style.border_radius(layout.rect.size());
            // Chromium rounds a table inside its whole border, though only half of it is in its box.
            let is_whole = !radius.is_zero() && tree.has_collapsed_borders(node);
            let border = if is_whole { style.border_widths() } else { layout.border };
            Shape::new(subject.border_box(), radius).inset(border)
        }
    })
}

/// The nearest 64th of a pixel. Layout's lengths are such, and add up without rounding.
#[inline]
pub(super) fn layout_step(length: f32) -> f32 {
    (length * 64.0).round() / 64.0
}

/// The nearest device pixel.
#[inline]
pub(super) fn snap(point: Point, scale: f32) -> Point {
    let round = |length: f32| (length * scale + 0.5).floor() / scale;
    Point::new(round(point.x), round(point.y))
}
