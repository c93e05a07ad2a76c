//! Gradients, and the placing of gradients and pictures.

use strata_style::geom::{Point, Rect, Size};
use strata_style::types::Color;

/// The rectangle that one copy of a gradient or picture covers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tile {
    /// The rectangle, in the same coordinates as the shape that it fills.
    pub bounds: Rect,
    /// Whether copies follow to the left and right.
    pub repeat_x: bool,
    /// Whether copies follow above and below.
    pub repeat_y: bool,
}

impl From<Rect> for Tile {
    /// One copy.
    fn from(bounds: Rect) -> Self {
        Self { bounds, repeat_x: false, repeat_y: false }
    }
}

/// A gradient whose lengths are resolved (CSS Images 4 §3).
#[derive(Debug, Clone, PartialEq)]
pub struct Gradient {
    /// Where offsets 0 and 1 lie, measured from the tile's top left corner.
    pub geometry: GradientGeometry,
    /// The colours, by rising offset. Offsets may lie outside 0 to 1. Neighbours mix in
    /// premultiplied sRGB; another colour space is a matter of more stops.
    pub stops: Vec<GradientStop>,
    /// Whether the stops repeat before the first and after the last.
    pub repeating: bool,
}

/// The course of a [`Gradient`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GradientGeometry {
    /// Along a line.
    Linear {
        /// Offset 0.
        start: Point,
        /// Offset 1.
        end: Point,
    },
    /// Outwards from a point.
    Radial {
        /// Offset 0.
        center: Point,
        /// The ellipse at offset 1.
        radii: Size,
    },
    /// Once round a point, clockwise.
    Conic {
        /// The point.
        center: Point,
        /// The direction of offset 0, in radians clockwise from straight up.
        angle: f32,
    },
}

/// One colour of a [`Gradient`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GradientStop {
    /// Its place along the gradient.
    pub offset: f32,
    /// The colour.
    pub color: Color,
}
