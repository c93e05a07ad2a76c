use crate::geom::{Point, Size};

/// A length that may depend on the size of a reference box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LengthPercentage {
    /// Logical pixels.
    Px(f32),
    /// A fraction of the reference: 1.0 is 100%.
    Percent(f32),
    /// A mix of both, from `calc()`, `min()`, `max()` or `clamp()`.
    Calc(Calc),
}

/// `clamp(min, px + fraction * reference, max)`, which is what CSS's maths functions reduce to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calc {
    /// The fixed part.
    pub px: f32,
    /// The part that grows with the reference: 1.0 is 100%.
    pub fraction: f32,
    /// The least result, or negative infinity.
    pub min: f32,
    /// The greatest result, or infinity.
    pub max: f32,
}

impl Calc {
    /// A sum with no limits.
    pub const fn new(px: f32, fraction: f32) -> Self {
        Self { px, fraction, min: f32::NEG_INFINITY, max: f32::INFINITY }
    }

    /// The length in pixels, where 100% is `reference`.
    pub const fn resolve(self, reference: f32) -> f32 {
        (self.px + self.fraction * reference).min(self.max).max(self.min)
    }
}

impl LengthPercentage {
    /// No length.
    pub const ZERO: Self = Self::Px(0.0);

    /// The length in pixels, where 100% is `reference`.
    #[inline]
    pub const fn resolve(self, reference: f32) -> f32 {
        match self {
            Self::Px(px) => px,
            Self::Percent(fraction) => fraction * reference,
            Self::Calc(calc) => calc.resolve(reference),
        }
    }

    /// The length in pixels, if it needs no reference.
    pub const fn fixed(self) -> Option<f32> {
        if let Self::Px(px) = self { Some(px) } else { None }
    }

    /// `self * weight + other * other_weight`. A limit is kept only where both lengths have it.
    pub(crate) fn combine(self, weight: f32, other: Self, other_weight: f32) -> Self {
        let sum = |a: f32, b: f32| a * weight + b * other_weight;
        let parts = |length| match length {
            Self::Px(px) => Calc::new(px, 0.0),
            Self::Percent(fraction) => Calc::new(0.0, fraction),
            Self::Calc(calc) => calc,
        };
        match (self, other) {
            (Self::Px(a), Self::Px(b)) => Self::Px(sum(a, b)),
            (Self::Percent(a), Self::Percent(b)) => Self::Percent(sum(a, b)),
            _ => {
                let (a, b) = (parts(self), parts(other));
                let limit = |limit: f32, open| if limit.is_finite() { limit } else { open };
                Self::Calc(Calc {
                    px: sum(a.px, b.px),
                    fraction: sum(a.fraction, b.fraction),
                    min: limit(sum(a.min, b.min), f32::NEG_INFINITY),
                    max: limit(sum(a.max, b.max), f32::INFINITY),
                })
            }
        }
    }

    pub(crate) fn lerp(self, other: Self, t: f32) -> Self {
        self.combine(1.0 - t, other, t)
    }
}

/// A margin, an inset or another length that may be `auto` (`None`).
pub type LengthOrAuto = Option<LengthPercentage>;

/// A width, a height, a limit on either, or a flex basis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dimension {
    /// `auto`, or `none` for a maximum.
    Auto,
    /// A given length.
    Length(LengthPercentage),
    /// As narrow as the content can get.
    MinContent,
    /// As wide as the content is without wrapping.
    MaxContent,
    /// The available space, kept between the two sizes above.
    FitContent,
}

/// A horizontal and a vertical length: a place in a box, an offset, or a corner's radii.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LengthPair {
    /// Measured against the width.
    pub x: LengthPercentage,
    /// Measured against the height.
    pub y: LengthPercentage,
}

impl LengthPair {
    /// Zero both ways: the top left corner.
    pub const ZERO: Self = Self::both(LengthPercentage::ZERO);
    /// 50% both ways.
    pub(crate) const CENTER: Self = Self::both(LengthPercentage::Percent(0.5));

    /// The same length both ways.
    pub const fn both(length: LengthPercentage) -> Self {
        Self { x: length, y: length }
    }

    /// In pixels, where 100% is `reference`.
    #[inline]
    pub const fn resolve(self, reference: Size) -> Point {
        Point::new(self.x.resolve(reference.width), self.y.resolve(reference.height))
    }
}
