//! The outline of a box, and its border.

use strata_style::geom::{EdgeInsets, Point, Rect};
use strata_style::types::{BorderRadius, BorderStyle, Color};

use crate::lower::Outline;

/// A rectangle with shaped corners.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    /// The rectangle.
    pub bounds: Rect,
    /// Its corners. Radii that overlap shrink together (CSS Backgrounds 3 §4.5).
    pub radius: BorderRadius,
}

impl Shape {
    /// A rectangle with these corners.
    pub fn new(bounds: Rect, radius: BorderRadius) -> Self {
        Self { bounds, radius }
    }

    /// Whether a point lies inside the painted shape.
    pub fn contains(&self, point: Point) -> bool {
        Outline::of(self).contains(point.into())
    }

    /// The inner edge of a border with these widths. Negative widths move outwards, as an outline
    /// does, and leave square corners square.
    #[must_use]
    pub fn inset(&self, widths: EdgeInsets<f32>) -> Self {
        Outline::of(self).inset(crate::lower::sides(widths)).to_shape()
    }
}

impl From<Rect> for Shape {
    fn from(bounds: Rect) -> Self {
        Self::new(bounds, BorderRadius::ZERO)
    }
}

/// The four sides of a border. One side alone also draws a dashed, dotted or double line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Border {
    /// Each side's width.
    pub widths: EdgeInsets<f32>,
    /// Each side's colour.
    pub colors: EdgeInsets<Color>,
    /// Each side's style.
    pub styles: EdgeInsets<BorderStyle>,
}

impl Border {
    /// A solid border of one colour.
    pub fn solid(widths: EdgeInsets<f32>, color: Color) -> Self {
        Self { widths, colors: EdgeInsets::all(color), styles: EdgeInsets::all(BorderStyle::Solid) }
    }
}

impl Default for Border {
    /// No border.
    fn default() -> Self {
        Self::solid(EdgeInsets::all(0.0), Color::TRANSPARENT)
    }
}

/// Where a box's shadow shows (CSS Backgrounds 3 §6.1.1).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShadowKind {
    /// Outside the box only.
    Outer,
    /// Outside a box with an opaque background. The shadow reaches a little way under the box, so
    /// that no seam shows along a curved edge.
    BehindOpaque,
    /// Inside the box only.
    Inset,
}
