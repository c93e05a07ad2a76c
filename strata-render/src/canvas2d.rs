//! Recorded 2D drawing, for [`DrawCanvas2D`](crate::compositor::DrawCommand::DrawCanvas2D).
//!
//! ```
//! use strata_render::canvas2d::CanvasCommand;
//! use strata_style::{geom::Rect, types::Color};
//!
//! let bounds = Rect::new(0.0, 0.0, 40.0, 20.0);
//! let drawing = vec![CanvasCommand::FillRect { bounds, color: Color::rgb(14, 165, 233) }];
//! ```

use strata_style::geom::Rect;
use strata_style::types::Color;

/// One step of a drawing, measured from the canvas's top left corner.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum CanvasCommand {
    /// Fills a rectangle.
    FillRect {
        /// The rectangle.
        bounds: Rect,
        /// Its colour.
        color: Color,
    },
}
