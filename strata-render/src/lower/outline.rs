//! The geometry of a box with shaped corners. `outline.wgsl` holds the twins of these formulas.
//!
//! A `Vec4` of sides runs left, top, right, bottom. One of corners runs clockwise from the top left.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4};

use glam::{Mat2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2, vec4};
use strata_style::geom::{EdgeInsets, Rect};
use strata_style::types::BorderRadius;

use crate::compositor::Shape;

/// Past this K, a corner is square to within a thousandth of its radius.
const MAX_CURVATURE: f32 = 10.0;
/// Edges are kept this near the origin, where `f32` still tells neighbouring pixels apart.
pub const MAX_COORDINATE: f32 = 8_000_000.0;

/// A [`Shape`] in the form that both backends shade.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outline {
    pub edges: Vec4,
    pub radii_x: Vec4,
    pub radii_y: Vec4,
    /// The K of `corner-shape: superellipse(K)`.
    pub curvature: f32,
}

/// The four sides as a vector.
pub fn sides(insets: EdgeInsets<f32>) -> Vec4 {
    vec4(insets.left, insets.top, insets.right, insets.bottom)
}

/// A rectangle's edges. One with a NaN or a negative size is empty.
pub fn edges(rect: Rect) -> Vec4 {
    let edges = vec4(rect.x, rect.y, rect.x + rect.width.max(0.0), rect.y + rect.height.max(0.0));
    if edges.is_nan() {
        return Vec4::ZERO;
    }
    edges.clamp(Vec4::splat(-MAX_COORDINATE), Vec4::splat(MAX_COORDINATE))
}

/// Turns widths into the steps that take each edge inwards.
pub const INWARDS: Vec4 = vec4(1.0, 1.0, -1.0, -1.0);

impl Outline {
    pub fn rect(edges: Vec4) -> Self {
        Self { edges, radii_x: Vec4::ZERO, radii_y: Vec4::ZERO, curvature: 1.0 }
    }

    pub fn of(shape: &Shape) -> Self {
        Self::within(edges(shape.bounds), &shape.radius, 1.0)
    }

    /// Puts corners, times `scale`, on edges.
    pub fn within(edges: Vec4, radius: &BorderRadius, scale: f32) -> Self {
        if radius.is_zero() {
            return Self::rect(edges);
        }
        let sane = |radius: f32| if radius > 0.0 { (radius * scale).min(1e30) } else { 0.0 };
        let curvature = if radius.shape.is_nan() {
            1.0
        } else {
            radius.shape.clamp(-MAX_CURVATURE, MAX_CURVATURE)
        };
        Self {
            edges,
            radii_x: radius.x.map(sane).into(),
            radii_y: radius.y.map(sane).into(),
            curvature,
        }
        .fitted()
    }

    pub fn to_shape(self) -> Shape {
        let [left, top, right, bottom] = self.edges.into();
        Shape::new(Rect::from_edges(left, top, right, bottom), self.radius())
    }

    fn radius(&self) -> BorderRadius {
        BorderRadius { x: self.radii_x.into(), y: self.radii_y.into(), shape: self.curvature }
    }

    pub fn size(&self) -> Vec2 {
        self.edges.zw() - self.edges.xy()
    }

    pub fn is_empty(&self) -> bool {
        self.size().min_element() <= 0.0
    }

    pub fn is_rect(&self) -> bool {
        self.radii_x.min(self.radii_y).max_element() <= 0.0
    }

    pub fn is_convex(&self) -> bool {
        self.curvature >= 0.0
    }

    /// How far the corners reach in from each side.
    pub fn corner_reach(&self) -> Vec4 {
        let (x, y) = (self.radii_x, self.radii_y);
        vec4(x.x.max(x.w), y.x.max(y.y), x.y.max(x.z), y.z.max(y.w))
    }

    /// Shrinks overlapping radii by one factor (CSS Backgrounds 3 §4.5).
    pub fn fitted(self) -> Self {
        let size = self.size();
        let radius = self.radius().fit(strata_style::geom::Size::new(size.x, size.y));
        Self { radii_x: radius.x.into(), radii_y: radius.y.into(), ..self }
    }

    /// Enlarges by a positive factor, then moves.
    #[inline]
    pub fn mapped(mut self, zoom: f32, shift: Vec2) -> Self {
        self.edges = self.edges * zoom + shift.xyxy();
        self.radii_x *= zoom;
        self.radii_y *= zoom;
        self
    }

    /// The inner edge of a border (CSS Backgrounds 3 §4.2).
    pub fn inset(mut self, widths: Vec4) -> Self {
        let edges = self.edges + widths * INWARDS;
        self.edges = edges.max(edges.xyxy());
        // Chosen so that the border is as thick in the middle of a corner as along the sides.
        let rate = if self.curvature == 1.0 {
            1.0
        } else {
            let bulge = (-(-self.curvature.abs()).exp2()).exp2();
            (1.0 - FRAC_1_SQRT_2) / if self.curvature < 0.0 { bulge } else { 1.0 - bulge }
        };
        let rounded = self.radii_x.min(self.radii_y).cmpgt(Vec4::ZERO);
        let shrink = |radii: Vec4, by: Vec4| {
            Vec4::select(rounded, (radii - by * rate).max(Vec4::ZERO), Vec4::ZERO)
        };
        self.radii_x = shrink(self.radii_x, widths.xzzx());
        self.radii_y = shrink(self.radii_y, widths.yyww());
        self
    }

    /// The line down the middle of a border.
    pub fn midway(&self, inner: &Self) -> Self {
        Self {
            edges: self.edges.midpoint(inner.edges),
            radii_x: self.radii_x.midpoint(inner.radii_x),
            radii_y: self.radii_y.midpoint(inner.radii_y),
            curvature: self.curvature,
        }
    }

    /// The outline of a shadow, whose small radii stay sharp (CSS Backgrounds 3 §6.1.1).
    pub fn spread(self, distance: f32) -> Self {
        let mut grown = self.inset(Vec4::splat(-distance));
        if distance > 0.0 {
            let size = self.size().max(Vec2::splat(f32::MIN_POSITIVE));
            let roundness =
                (2.0 * (self.radii_x / size.x).min(self.radii_y / size.y)).min(Vec4::ONE);
            let ease = |old: Vec4, new: Vec4| {
                let lack = (1.0 - old / distance).max(Vec4::ZERO);
                new - (new - old) * lack * lack * lack * (1.0 - roundness * roundness * roundness)
            };
            grown.radii_x = ease(self.radii_x, grown.radii_x);
            grown.radii_y = ease(self.radii_y, grown.radii_y);
        }
        grown.fitted()
    }

    /// Whether a point is inside. As in a rectangle, the right and bottom edges are not.
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.edges.xy()).all()
            && point.cmplt(self.edges.zw()).all()
            && corners_distance(self, point, Mat2::IDENTITY) <= 0.0
    }
}

/// The share of a pixel that a shape covers, given the signed distance in pixels from the pixel's
/// centre to the shape's edge, which is negative inside.
#[inline]
pub fn sdf_coverage(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

/// The signed distance to one corner's curve, in device pixels. `place` is measured in radii from
/// the corner's centre outwards, and `per_radius` turns a slope per radius into one per local unit.
fn corner_distance(place: Vec2, per_radius: Vec2, curvature: f32, to_local: Mat2) -> f32 {
    // A concave corner is the convex one about the opposite centre.
    let place = if curvature < 0.0 { 1.0 - place } else { place }.max(Vec2::splat(1e-6));
    let (norm, slope) = if curvature == 1.0 {
        let norm = place.length();
        (norm, place / norm)
    } else {
        // Dividing by the larger part first keeps the powers finite for any exponent.
        let (exponent, larger) = (curvature.abs().exp2(), place.max_element());
        let norm = larger * (place / larger).powf(exponent).element_sum().powf(1.0 / exponent);
        (norm, (place / norm).powf(exponent - 1.0))
    };
    let distance = (norm - 1.0) / (to_local.transpose() * (slope * per_radius)).length();
    if curvature < 0.0 { -distance } else { distance }
}

/// The largest signed distance to the curves of the corners in whose boxes a point lies.
#[inline]
pub fn corners_distance(outline: &Outline, point: Vec2, to_local: Mat2) -> f32 {
    let depth = (point.xyxy() - outline.edges) * INWARDS;
    let (x, y) = (outline.radii_x - depth.xzzx(), outline.radii_y - depth.yyww());
    let within = x.min(y).min(outline.radii_x).min(outline.radii_y).cmpgt(Vec4::ZERO);
    let mut distance = f32::MIN;
    if within.any() {
        for i in (0..4).filter(|&i| within.test(i)) {
            let per_radius = vec2(outline.radii_x[i], outline.radii_y[i]).recip();
            let place = vec2(x[i], y[i]) * per_radius;
            // Under a skew, the two diagonals stretch differently.
            let mirrored = per_radius * vec2(if i % 2 == 0 { 1.0 } else { -1.0 }, 1.0);
            distance = distance.max(corner_distance(place, mirrored, outline.curvature, to_local));
        }
    }
    distance
}

/// The share of the device pixel around a local point that an outline covers. `density` is the
/// number of device pixels across one local unit, along each local axis.
#[inline]
pub fn outline_coverage(outline: &Outline, point: Vec2, to_local: Mat2, density: Vec2) -> f32 {
    let depth = (point.xyxy() - outline.edges) * INWARDS * density.xyxy();
    let inside = (depth + 0.5).clamp(Vec4::ZERO, Vec4::ONE);
    let slabs = (inside.xy() + inside.zw() - 1.0).max(Vec2::ZERO).element_product();
    if slabs <= 0.0 {
        return 0.0;
    }
    slabs.min(sdf_coverage(corners_distance(outline, point, to_local)))
}

/// The length of each corner's quarter ellipse, by Ramanujan's first approximation.
pub fn arc_lengths(outline: &Outline) -> Vec4 {
    let (a, b) = (outline.radii_x, outline.radii_y);
    FRAC_PI_4 * (3.0 * (a + b) - ((3.0 * a + b) * (a + 3.0 * b)).map(f32::sqrt))
}
