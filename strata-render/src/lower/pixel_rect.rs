//! Rectangles of whole device pixels.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec4, ivec2, vec4};
use strata_style::geom::Rect;

use super::outline::MAX_COORDINATE;

/// A rectangle of whole device pixels, without its right and bottom edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct PixelRect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The column after the last.
    pub right: i32,
    /// The row after the last.
    pub bottom: i32,
}

impl PixelRect {
    pub(crate) const EMPTY: Self = Self::new(0, 0, 0, 0);
    pub(crate) const EVERYTHING: Self = Self::EMPTY.inflate(MAX_COORDINATE as i32);
    /// Its [`hull`](Self::hull) with another is that other.
    pub(crate) const INSIDE_OUT: Self = Self::new(i32::MAX, i32::MAX, i32::MIN, i32::MIN);

    pub(crate) const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    pub(crate) fn of_size([width, height]: [u32; 2]) -> Self {
        let side = |length: u32| length.min(MAX_COORDINATE as u32) as i32;
        Self::new(0, 0, side(width), side(height))
    }

    /// The pixels that these edges touch.
    #[inline]
    pub(crate) fn around(edges: Vec4) -> Self {
        let edges = edges.clamp(Vec4::splat(-MAX_COORDINATE), Vec4::splat(MAX_COORDINATE));
        let [left, top, right, bottom] = edges.to_array();
        Self::new(whole_below(left), whole_below(top), -whole_below(-right), -whole_below(-bottom))
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> u32 {
        (self.right - self.left).max(0) as u32
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> u32 {
        (self.bottom - self.top).max(0) as u32
    }

    pub(crate) fn size(self) -> [u32; 2] {
        [self.width(), self.height()]
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    #[inline]
    pub(crate) fn origin(self) -> IVec2 {
        ivec2(self.left, self.top)
    }

    #[inline]
    pub(crate) fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    #[inline]
    pub(crate) fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    #[inline]
    pub(crate) fn edges(self) -> Vec4 {
        vec4(self.left as f32, self.top as f32, self.right as f32, self.bottom as f32)
    }

    pub(crate) fn to_rect(self) -> Rect {
        Rect::new(self.left as f32, self.top as f32, self.width() as f32, self.height() as f32)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// The shared part, which may be empty.
    #[inline]
    pub(crate) fn intersect(self, other: Self) -> Self {
        Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
    }

    /// What is above, below and on either side of a hole.
    pub(crate) fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let hole = Some(self.intersect(hole)).filter(|hole| !hole.is_empty());
        let hole = hole.unwrap_or(Self { bottom: self.top, ..self });
        [
            Self { bottom: hole.top, ..self },
            Self { top: hole.bottom, ..self },
            Self { left: self.left, right: hole.left, ..hole },
            Self { left: hole.right, right: self.right, ..hole },
        ]
        .into_iter()
        .filter(|part| !part.is_empty())
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    #[inline]
    pub(crate) fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && other.right <= self.right
            && other.bottom <= self.bottom
            || other.is_empty()
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if other.is_empty() { self } else { other };
        }
        self.hull(other)
    }

    /// The outermost of each pair of edges.
    #[inline]
    pub(crate) fn hull(self, other: Self) -> Self {
        Self::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }

    #[inline]
    pub(crate) const fn inflate(self, by: i32) -> Self {
        Self::new(self.left - by, self.top - by, self.right + by, self.bottom + by)
    }

    #[inline]
    pub(crate) fn translate(self, by: IVec2) -> Self {
        Self::new(self.left + by.x, self.top + by.y, self.right + by.x, self.bottom + by.y)
    }
}

/// Rounds down a number that fits an `i32`, or up if it is within 2⁻²¹ of the next. The sum has 20
/// bits after the point, which is a third of the work of a checked cast and its correction.
#[inline(always)]
pub fn whole_below(value: f32) -> i32 {
    const BIAS: f64 = (3u64 << 31) as f64;
    (((f64::from(value) + BIAS).to_bits() >> 20) as u32 ^ 1 << 31) as i32
}

/// The pixel that a point lies in. Without SSE4, `f32::floor` is a library call, which is too slow
/// for every glyph and sample.
#[inline(always)]
pub fn floor(place: Vec2) -> IVec2 {
    let truncated = place.clamp(Vec2::splat(-1e8), Vec2::splat(1e8)).as_ivec2();
    truncated - IVec2::select(truncated.as_vec2().cmpgt(place), IVec2::ONE, IVec2::ZERO)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_quick_rounding_is_floor() {
        let mut random = fastrand::Rng::with_seed(2);
        let near = (-4000..4000).map(|step| step as f32 / 1024.0);
        let far =
            (0..4000).map(|_| random.i32(-1 << 30..1 << 30) as f32 / random.u32(1..4096) as f32);
        for value in near.chain(far) {
            assert_eq!(super::whole_below(value), value.floor() as i32, "{value}");
        }
    }
}
