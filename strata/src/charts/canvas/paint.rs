//! Colours, gradients and kinds of line.

use strata_render::{
    canvas2d::{CanvasPaint, kurbo},
    compositor::{Gradient, GradientGeometry, GradientStop},
};
use strata_style::{
    geom::{Point, Size},
    types::Color,
};

/// What a path is filled or stroked with: a colour, or a gradient.
///
/// A gradient's stops are offsets from 0 to 1, each with a colour, in any order.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint(pub(super) CanvasPaint);

impl Paint {
    /// A gradient along a line.
    pub fn linear(from: (f32, f32), to: (f32, f32), stops: &[(f32, Color)]) -> Self {
        let [start, end] = [from, to].map(|(x, y)| Point::new(x, y));
        Self::gradient(GradientGeometry::Linear { start, end }, stops)
    }

    /// A gradient outwards from a point.
    pub fn radial((x, y): (f32, f32), radius: f32, stops: &[(f32, Color)]) -> Self {
        let (center, radii) = (Point::new(x, y), Size::new(radius, radius));
        Self::gradient(GradientGeometry::Radial { center, radii }, stops)
    }

    /// A gradient once round a point, from `start` radians clockwise from the right.
    pub fn conic((x, y): (f32, f32), start: f32, stops: &[(f32, Color)]) -> Self {
        let (center, angle) = (Point::new(x, y), start + std::f32::consts::FRAC_PI_2);
        Self::gradient(GradientGeometry::Conic { center, angle }, stops)
    }

    fn gradient(geometry: GradientGeometry, stops: &[(f32, Color)]) -> Self {
        let stops = stops.iter().filter(|(offset, _)| offset.is_finite());
        let mut stops: Vec<_> =
            stops.map(|&(offset, color)| GradientStop { offset, color }).collect();
        stops.sort_by(|a, b| a.offset.total_cmp(&b.offset));
        Self(Gradient { geometry, stops, repeating: false }.into())
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self(color.into())
    }
}

/// A hexadecimal colour, such as `"#0ea5e9"`.
impl From<&str> for Paint {
    fn from(color: &str) -> Self {
        Color::from(color).into()
    }
}

/// The ends of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineCap {
    /// Cut off at the end.
    #[default]
    Butt,
    /// A half circle beyond the end.
    Round,
    /// A half square beyond the end.
    Square,
}

/// The corners of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineJoin {
    /// Pointed, up to the mitre limit.
    #[default]
    Miter,
    /// Rounded.
    Round,
    /// Cut off.
    Bevel,
}

/// A line's width, ends, corners and dashes. A bare width converts to one.
#[derive(Clone, Debug, PartialEq)]
pub struct StrokeStyle(pub(super) kurbo::Stroke);

impl StrokeStyle {
    /// A solid line with the web's defaults: butt ends, and mitres of up to 10 widths.
    pub fn new(width: f32) -> Self {
        Self(kurbo::Stroke::new(width.into()))
            .cap(LineCap::Butt)
            .join(LineJoin::Miter)
            .miter_limit(10.0)
    }

    /// Sets the ends of the line and of each dash.
    pub fn cap(self, cap: LineCap) -> Self {
        Self(self.0.with_caps(match cap {
            LineCap::Butt => kurbo::Cap::Butt,
            LineCap::Round => kurbo::Cap::Round,
            LineCap::Square => kurbo::Cap::Square,
        }))
    }

    /// Sets the corners.
    pub fn join(self, join: LineJoin) -> Self {
        Self(self.0.with_join(match join {
            LineJoin::Miter => kurbo::Join::Miter,
            LineJoin::Round => kurbo::Join::Round,
            LineJoin::Bevel => kurbo::Join::Bevel,
        }))
    }

    /// Sets how many widths long a mitre may be before it is cut off.
    pub fn miter_limit(self, limit: f32) -> Self {
        Self(self.0.with_miter_limit(limit.into()))
    }

    /// Sets the lengths of dashes and of the spaces between, starting `offset` into them.
    pub fn dashes(self, lengths: &[f32], offset: f32) -> Self {
        // An odd number of lengths is said twice, as on the web.
        let count = lengths.len() * (1 + lengths.len() % 2);
        let lengths = lengths.iter().cycle().take(count).map(|&length| f64::from(length));
        Self(self.0.with_dashes(offset.into(), lengths))
    }
}

impl From<f32> for StrokeStyle {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}
