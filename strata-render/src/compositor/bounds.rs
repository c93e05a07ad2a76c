//! A rectangle stored as its edges, for the unions and overlap tests of culling.

use glam::Affine2;
use strata_style::geom::{Point, Rect};

/// The region between four edges, which may be infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Bounds {
    /// Overlaps nothing, and adds nothing to a union.
    pub const NOTHING: Self = Self::square(f32::NEG_INFINITY);
    /// Overlaps all but [`Self::NOTHING`].
    pub const EVERYTHING: Self = Self::square(f32::INFINITY);

    const fn square(radius: f32) -> Self {
        Self { left: -radius, top: -radius, right: radius, bottom: radius }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.left < self.right && self.top < self.bottom)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.left < other.right)
            & (other.left < self.right)
            & (self.top < other.bottom)
            & (other.top < self.bottom)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: lesser(self.left, other.left),
            top: lesser(self.top, other.top),
            right: greater(self.right, other.right),
            bottom: greater(self.bottom, other.bottom),
        }
    }

    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: greater(self.left, other.left),
            top: greater(self.top, other.top),
            right: lesser(self.right, other.right),
            bottom: lesser(self.bottom, other.bottom),
        }
        .or_nothing()
    }

    /// `offset` must be finite.
    #[inline]
    pub fn translate(self, offset: Point) -> Self {
        Self {
            left: self.left + offset.x,
            top: self.top + offset.y,
            right: self.right + offset.x,
            bottom: self.bottom + offset.y,
        }
    }

    #[inline]
    pub fn inflate(self, amount: f32) -> Self {
        Self {
            left: self.left - amount,
            top: self.top - amount,
            right: self.right + amount,
            bottom: self.bottom + amount,
        }
        .or_nothing()
    }

    /// The bounds around these after `transform`.
    pub fn transform(self, transform: &Affine2) -> Self {
        if self.is_empty() {
            return Self::NOTHING;
        }
        self.to_rect().transform(transform).into()
    }

    /// The same region, cut off where an `f32` stops holding every whole number.
    pub fn to_rect(self) -> Rect {
        const FAR: Bounds = Bounds::square(16_777_216.0);
        let near = self.intersect(FAR);
        if near.is_empty() {
            return Rect::ZERO;
        }
        Rect::from_edges(near.left, near.top, near.right, near.bottom)
    }

    #[inline]
    fn or_nothing(self) -> Self {
        if self.is_empty() { Self::NOTHING } else { self }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::NOTHING
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { left: rect.x, top: rect.y, right: rect.right(), bottom: rect.bottom() }.or_nothing()
    }
}

impl FromIterator<Bounds> for Bounds {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NOTHING, Self::union)
    }
}

// Edges are never NaN, and unlike `f32::min` and `f32::max` these are one instruction.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
