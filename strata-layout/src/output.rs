//! What layout hands to painting.

use std::ops::Range;

use strata_style::{
    Dirty,
    geom::{EdgeInsets, Rect},
};

use crate::{NodeId, inline::TextSource, text::ShapedText};

/// How a box takes part in its parent's layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A block-level box in normal flow, a part of a table, or the page.
    #[default]
    Block,
    /// A flex or grid item.
    Item,
    /// An inline block or an inline replaced element. It has a [`FragmentKind::Atomic`] fragment.
    Atomic,
    /// A floated box.
    Float,
    /// An absolutely positioned or fixed box.
    OutOfFlow,
}

/// The geometry of a box, in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LayoutNode {
    /// The border box, relative to that of the box's parent. Relative offsets are included;
    /// scrolling, sticky offsets and transforms are not.
    pub rect: Rect,
    /// The border widths, each a whole number of device pixels unless a table collapses them.
    pub border: EdgeInsets<f32>,
    /// The used padding.
    pub padding: EdgeInsets<f32>,
    /// The margins, before collapsing and with `auto` as zero.
    pub margin: EdgeInsets<f32>,
    /// How the box takes part in its parent's layout.
    pub role: Role,
}

impl LayoutNode {
    /// The padding box, relative to the box's own border box.
    pub fn padding_box(&self) -> Rect {
        Rect::new(0.0, 0.0, self.rect.width, self.rect.height).inset(self.border)
    }

    /// The content box, relative to the box's own border box.
    pub fn content_box(&self) -> Rect {
        self.padding_box().inset(self.padding)
    }
}

/// The part of an inline element or a text that is on one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Fragment {
    /// The element or text node. For an ellipsis it is the box that holds the line.
    pub node: NodeId,
    /// An element's border box or a text's content area, relative to the border box of the box
    /// that holds the line. Relative offsets are included.
    pub rect: Rect,
    /// What is there.
    pub kind: FragmentKind,
    pub(crate) source: TextSource,
}

/// What a [`Fragment`] shows.
#[derive(Clone, Debug, PartialEq)]
pub enum FragmentKind {
    /// A piece of an inline element.
    InlineBox {
        /// Whether the element's left edge, with its corners, is in this piece.
        left_edge: bool,
        /// Whether the element's right edge is in this piece.
        right_edge: bool,
        /// The border widths; zero at an edge that is not in this piece.
        border: EdgeInsets<f32>,
    },
    /// The area of a block inside an inline element. It is part of the element's bounds, but the
    /// element paints nothing there.
    AroundBlock,
    /// Glyphs that start at the fragment's left edge.
    Text {
        /// The glyphs.
        shaped: ShapedText,
        /// The baseline's y, in the same space as the fragment's rectangle.
        baseline: f32,
    },
    /// A list marker that is a shape, which fills the fragment's rectangle.
    Bullet(Bullet),
    /// The place in paint order of a box with the role [`Role::Atomic`].
    Atomic,
}

/// The shape of a list marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bullet {
    /// A filled circle.
    Disc,
    /// A circle's outline, one pixel wide.
    Circle,
    /// A filled square.
    Square,
    /// A triangle that points right.
    Right,
    /// A triangle that points left.
    Left,
    /// A triangle that points down.
    Down,
}

/// Where a box's background and border differ from its border box.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The area to decorate, relative to the border box. It leaves out a table's captions, and the
    /// part of a fieldset above its top border.
    pub rect: Rect,
    /// Where a legend interrupts the top border, along x.
    pub gap: Option<Range<f32>>,
    /// A table's collapsed borders, which are painted over its cells' backgrounds.
    pub borders: Vec<CollapsedBorder>,
}

/// One stretch of a table's collapsed borders (CSS 2.1 §17.6.2).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CollapsedBorder {
    /// The area that it fills, relative to the table's border box.
    pub rect: Rect,
    /// The element whose border won.
    pub node: NodeId,
    /// Which of that element's borders won.
    pub side: Side,
}

/// A side of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The top side.
    Top,
    /// The right side.
    Right,
    /// The bottom side.
    Bottom,
    /// The left side.
    Left,
}

bitflags::bitflags! {
    /// What is different about a box.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Changed: u8 {
        /// Its style; [`Change::style`] says how.
        const STYLE = 1;
        /// Its [`LayoutNode`], its [`Frame`] or, while it is deferred, its bounds.
        const GEOMETRY = 1 << 1;
        /// Its fragments, or the style of a node that has one of them.
        const FRAGMENTS = 1 << 2;
        /// The list of its child boxes.
        const CHILDREN = 1 << 3;
        /// Its scroll offset or range.
        const SCROLL = 1 << 4;
        /// It was a replaced element, and has left the tree.
        const REMOVED = 1 << 5;
    }
}

/// An entry of the queue that [`Tree::pop_change`](crate::Tree::pop_change) drains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// The box.
    pub node: NodeId,
    /// What is different.
    pub what: Changed,
    /// The phases that the box's own style changes touch, and those of its inline content.
    pub style: Dirty,
}

/// Running totals of the work that a tree has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Boxes whose inside was laid out. Measuring does not count.
    pub nodes_laid_out: u64,
    /// Pieces of text that missed the word cache.
    pub runs_shaped: u64,
}
