//! Boxes, rays and frusta.

use glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: Vec3A,
    /// The corner with the greatest coordinates.
    pub max: Vec3A,
}

impl Bounds {
    /// The box that holds nothing.
    pub(crate) const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    /// The smallest box around the finite ones among `points`.
    pub(crate) fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let points = points.into_iter().map(Vec3A::from).filter(|point| point.is_finite());
        points.fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// Whether the box holds nothing.
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The smallest box around both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle of the box.
    pub fn center(&self) -> Vec3 {
        ((self.min + self.max) * 0.5).into()
    }

    /// The radius of the sphere through the corners.
    pub fn radius(&self) -> f32 {
        (self.max - self.min).length() * 0.5
    }

    /// The box around this one after `transform` (Arvo, "Transforming Axis-Aligned Bounding Boxes").
    #[inline]
    pub(crate) fn transformed(&self, transform: &Affine3A) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let center = transform.transform_point3a((self.min + self.max) * 0.5);
        let half = transform.matrix3.abs() * ((self.max - self.min) * 0.5);
        Self { min: center - half, max: center + half }
    }
}

/// The part of a straight line that starts at `origin` and is `length` long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it heads, as a unit vector.
    pub direction: Vec3,
    /// How far it reaches. It may be infinite.
    pub length: f32,
}

impl Ray {
    /// The ray from one point to another.
    pub fn between(from: Vec3, to: Vec3) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self { origin: from, direction, length }
    }
}

/// The planes around what a view sees, with their normals pointing inwards.
pub(crate) struct Frustum {
    /// The four sides, one in each lane, as x, y, z and offset.
    sides: Mat4,
    /// The near and far planes likewise, each twice.
    caps: Mat4,
}

impl Frustum {
    /// Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes".
    pub fn new(view_projection: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view_projection.row(row));
        let lanes = |planes: [Vec4; 4]| {
            // An infinite far plane has no normal, and culls nothing.
            let unit = |plane: Vec4| plane * plane.truncate().length().recip().min(1e20);
            let [a, b, c, d] = planes.map(unit);
            Mat4::from_cols(a, b, c, d).transpose()
        };
        Self { sides: lanes([w + x, w - x, w + y, w - y]), caps: lanes([z, w - z, z, w - z]) }
    }

    /// Whether a sphere, given as centre and radius, may be inside. A NaN sphere is not.
    #[inline]
    pub fn touches(&self, sphere: Vec4) -> bool {
        let center = sphere.with_w(1.0);
        let reach = Vec4::splat(-sphere.w);
        ((self.sides * center).cmpge(reach) & (self.caps * center).cmpge(reach)).all()
    }
}
