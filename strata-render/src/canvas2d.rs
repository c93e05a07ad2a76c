//! Recorded 2D drawing, for [`DrawCanvas2D`](crate::compositor::DrawCommand::DrawCanvas2D).
//!
//! Paths are rasterised at the resolution at which they are seen, and the result is kept until
//! they change. Rectangles, text and pictures are drawn as they are outside a canvas.
//!
//! ```
//! use strata_render::canvas2d::kurbo::{Circle, Shape, Stroke};
//! use strata_render::canvas2d::CanvasCommand;
//! use strata_style::types::Color;
//!
//! let ring = CanvasCommand::Stroke {
//!     path: Circle::new((20.0, 20.0), 16.0).to_path(0.01).into(),
//!     stroke: Stroke::new(2.0).with_dashes(0.0, [4.0, 4.0]).into(),
//!     paint: Color::rgb(14, 165, 233).into(),
//! };
//! ```

use std::sync::Arc;

use glam::Affine2;
use strata_layout::text::ShapedText;
use strata_style::geom::{Point, Rect};
use strata_style::types::Color;
pub use vello_cpu::kurbo;

use self::kurbo::{BezPath, Stroke};
use crate::compositor::Gradient;
use crate::image::ImageSource;

/// One step of a drawing, in logical pixels from the canvas's top left corner.
///
/// A point that is NaN or infinite breaks its path there, and the rest is drawn.
#[derive(Debug, Clone, PartialEq)]
pub enum CanvasCommand {
    /// Remembers the transform and the clip.
    Save,
    /// Goes back to those of the latest [`Save`](Self::Save), if there is one.
    Restore,
    /// Transforms what follows, inside the transforms so far.
    Transform(Affine2),
    /// Cuts what follows to a path, inside the clips so far.
    Clip {
        /// The path.
        path: Arc<BezPath>,
        /// Which parts are inside it.
        rule: FillRule,
    },
    /// Fills a rectangle, whose edges are snapped to device pixels.
    FillRect {
        /// The rectangle.
        bounds: Rect,
        /// Its colour.
        color: Color,
    },
    /// Fills a path.
    Fill {
        /// The path.
        path: Arc<BezPath>,
        /// Which parts are inside it.
        rule: FillRule,
        /// What it is filled with.
        paint: CanvasPaint,
    },
    /// Draws a line along a path.
    Stroke {
        /// The path.
        path: Arc<BezPath>,
        /// The line's width, caps, joins and dashes. More than 100,000 dashes become a solid line.
        stroke: Arc<Stroke>,
        /// What the line is filled with.
        paint: CanvasPaint,
    },
    /// Draws one line of text.
    Text {
        /// The left end of the baseline.
        origin: Point,
        /// The glyphs.
        text: ShapedText,
        /// Their colour.
        color: Color,
    },
    /// Stretches a picture over a rectangle.
    Image {
        /// The rectangle.
        bounds: Rect,
        /// The picture.
        image: ImageSource,
        /// Whether an enlarged picture shows square pixels.
        pixelated: bool,
    },
}

/// Which parts of a path that crosses itself are inside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum FillRule {
    /// Those that the path winds round, in sum.
    #[default]
    NonZero,
    /// Those behind an odd number of edges.
    EvenOdd,
}

/// What a path is drawn with.
#[derive(Debug, Clone, PartialEq)]
pub enum CanvasPaint {
    /// One colour.
    Color(Color),
    /// A gradient, whose geometry is in the path's coordinates.
    Gradient(Arc<Gradient>),
}

impl From<Color> for CanvasPaint {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl From<Gradient> for CanvasPaint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(Arc::new(gradient))
    }
}
