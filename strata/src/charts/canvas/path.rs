//! Outlines to fill, stroke or clip to.

use std::{f64::consts::TAU, sync::Arc};

use strata_render::canvas2d::kurbo::{self, BezPath, PathEl, Shape};
use strata_style::geom::Rect;

/// The error of an arc's curves, as a part of its radius: a tenth of a pixel on the largest screen.
const TOLERANCE: f64 = 2e-5;

/// Lines and curves, built as with the web's `Path2D`. Clones share them.
///
/// Angles are radians, clockwise from the right. A point that is not finite breaks the path there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path2D(pub(super) Arc<BezPath>);

fn point(x: f32, y: f32) -> kurbo::Point {
    kurbo::Point::new(x.into(), y.into())
}

impl Path2D {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight lines through these points.
    pub fn through(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        points.into_iter().fold(Self::new(), |path, (x, y)| path.line_to(x, y))
    }

    /// Starts a new part.
    pub fn move_to(self, x: f32, y: f32) -> Self {
        self.with(PathEl::MoveTo(point(x, y)))
    }

    /// Adds a straight line. On an empty path it only starts one.
    pub fn line_to(self, x: f32, y: f32) -> Self {
        if self.is_blank() { self.move_to(x, y) } else { self.with(PathEl::LineTo(point(x, y))) }
    }

    /// Adds a quadratic Bézier curve.
    pub fn quad_to(self, control: (f32, f32), x: f32, y: f32) -> Self {
        let control = point(control.0, control.1);
        self.started_at(control).with(PathEl::QuadTo(control, point(x, y)))
    }

    /// Adds a cubic Bézier curve.
    pub fn cubic_to(self, first: (f32, f32), second: (f32, f32), x: f32, y: f32) -> Self {
        let [first, second] = [first, second].map(|(x, y)| point(x, y));
        self.started_at(first).with(PathEl::CurveTo(first, second, point(x, y)))
    }

    /// Adds a line to the start of an arc about `(x, y)`, and the arc. A negative `sweep` turns
    /// anticlockwise, and none goes further than once round.
    pub fn arc(self, x: f32, y: f32, radius: f32, start: f32, sweep: f32) -> Self {
        self.elliptical_arc(x, y, (radius, radius), start, sweep)
    }

    /// Like [`arc`](Self::arc), with a radius across and one down.
    pub fn elliptical_arc(self, x: f32, y: f32, radii: (f32, f32), start: f32, sweep: f32) -> Self {
        let from = (x + radii.0.abs() * start.cos(), y + radii.1.abs() * start.sin());
        let mut path = self.line_to(from.0, from.1);
        if (from.0 + from.1).is_finite() && !sweep.is_nan() {
            let radii = kurbo::Vec2::new(radii.0.abs().into(), radii.1.abs().into());
            let sweep = f64::from(sweep).clamp(-TAU, TAU);
            let arc = kurbo::Arc::new(point(x, y), radii, start.into(), sweep, 0.0);
            let tolerance = radii.x.max(radii.y).max(1e-30) * TOLERANCE;
            Arc::make_mut(&mut path.0).extend(arc.append_iter(tolerance));
        }
        path
    }

    /// Adds a line back to where the present part began.
    pub fn close(self) -> Self {
        if self.is_blank() { self } else { self.with(PathEl::ClosePath) }
    }

    /// Adds a circle, as a part of its own.
    pub fn circle(mut self, x: f32, y: f32, radius: f32) -> Self {
        let circle = Self::new().arc(x, y, radius, 0.0, f32::INFINITY).close();
        Arc::make_mut(&mut self.0).extend(circle.0.iter());
        self
    }

    /// Adds a rectangle, as a part of its own.
    pub fn rect(self, rect: Rect) -> Self {
        let (right, bottom) = (rect.right(), rect.bottom());
        let top = self.move_to(rect.x, rect.y).line_to(right, rect.y);
        top.line_to(right, bottom).line_to(rect.x, bottom).close()
    }

    /// Adds a rectangle with round corners, as a part of its own.
    pub fn rounded_rect(mut self, rect: Rect, radius: f32) -> Self {
        let rect =
            kurbo::Rect::from_points(point(rect.x, rect.y), point(rect.right(), rect.bottom()));
        if rect.is_finite() {
            let radius = f64::from(radius.max(0.0)).min(rect.size().min_side() / 2.0);
            let outline = rect.to_rounded_rect(radius).path_elements(radius.max(1e-30) * TOLERANCE);
            Arc::make_mut(&mut self.0).extend(outline);
        }
        self
    }

    /// Whether filling it would cover this point, for finding what the pointer is on.
    pub fn contains(&self, x: f32, y: f32) -> bool {
        let mut closed = BezPath::new();
        for element in self.0.iter() {
            if matches!(element, PathEl::MoveTo(_)) && !closed.elements().is_empty() {
                closed.close_path();
            }
            closed.push(element);
        }
        !self.is_blank() && closed.is_finite() && point(x, y).is_finite() && {
            closed.close_path();
            closed.contains(point(x, y))
        }
    }

    fn is_blank(&self) -> bool {
        self.0.elements().is_empty()
    }

    fn started_at(self, point: kurbo::Point) -> Self {
        if self.is_blank() { self.with(PathEl::MoveTo(point)) } else { self }
    }

    fn with(mut self, element: PathEl) -> Self {
        Arc::make_mut(&mut self.0).push(element);
        self
    }
}
