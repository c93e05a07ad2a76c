//! Finds the arcs that would stall resvg. It cuts an arc into more curves the larger the radius is,
//! and its time grows with the square of their number.

use svgtypes::{PathParser, PathSegment::*};

/// An arc with this radius has some thousands of curves.
const LARGEST_RADIUS: f64 = 1e21;

/// Whether path data may have an arc that is too large.
pub(super) fn has_endless_arc(data: &str) -> bool {
    // No two points of the path so far are further apart than this.
    let mut span = 0.0;
    data.contains(['a', 'A'])
        && PathParser::from(data).map_while(Result::ok).any(|segment| {
            span += match segment {
                HorizontalLineTo { x: along, .. } | VerticalLineTo { y: along, .. } => along.abs(),
                MoveTo { x, y, .. }
                | LineTo { x, y, .. }
                | CurveTo { x, y, .. }
                | SmoothCurveTo { x, y, .. }
                | Quadratic { x, y, .. }
                | SmoothQuadratic { x, y, .. }
                | EllipticalArc { x, y, .. } => x.abs() + y.abs(),
                ClosePath { .. } => 0.0,
            };
            let EllipticalArc { rx, ry, .. } = segment else { return false };
            // Radii grow until the arc joins its ends. With one next to nothing, it is a line.
            let (least, most) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
            least > 1e-5 && most * (span / least).max(1.0) > LARGEST_RADIUS
        })
}
