//! What a spring or a tween can move.

use glam::{Quat, Vec2, Vec3, Vec4};
use strata_style::{
    Angle, deg,
    geom::{Point, Rect, Size},
    types::Color,
};

/// A value that is a few numbers, each of which can move on its own.
///
/// Implement [`to_parts`](Self::to_parts) and [`from_parts`](Self::from_parts) to animate a type of
/// your own.
pub trait Animate: Clone + PartialEq + 'static {
    /// The numbers, as an array of `f64`.
    type Parts: Copy + AsRef<[f64]> + AsMut<[f64]>;

    /// Takes the value apart.
    fn to_parts(&self) -> Self::Parts;

    /// Puts a value together. An overshoot can take the numbers out of their usual range.
    fn from_parts(parts: Self::Parts) -> Self;

    /// For a type in which different numbers mean the same, those that are nearest to `other`.
    fn to_parts_near(&self, _other: Self::Parts) -> Self::Parts {
        self.to_parts()
    }

    /// The value that is `progress` of the way to `to`.
    fn mix(&self, to: &Self, progress: f32) -> Self {
        let mut parts = self.to_parts();
        let to = to.to_parts_near(parts);
        for (part, to) in parts.as_mut().iter_mut().zip(to.as_ref()) {
            *part += (to - *part) * f64::from(progress);
        }
        Self::from_parts(parts)
    }
}

pub(super) fn is_finite<T: Animate>(value: &T) -> bool {
    value.to_parts().as_ref().iter().all(|part| part.is_finite())
}

macro_rules! numbers {
    ($($type:ty => $round:expr,)*) => {$(
        impl Animate for $type {
            type Parts = [f64; 1];

            fn to_parts(&self) -> [f64; 1] {
                [*self as f64]
            }

            fn from_parts([part]: [f64; 1]) -> Self {
                $round(part) as Self
            }
        }
    )*};
}

numbers! {
    f32 => f64::from,
    f64 => f64::from,
    i32 => f64::round,
    i64 => f64::round,
    u32 => f64::round,
    u64 => f64::round,
    usize => f64::round,
}

impl<const N: usize> Animate for [f32; N] {
    type Parts = [f64; N];

    fn to_parts(&self) -> [f64; N] {
        self.map(f64::from)
    }

    fn from_parts(parts: [f64; N]) -> Self {
        parts.map(|part| part as f32)
    }
}

macro_rules! arrays {
    ($($type:ty, $count:literal: $apart:expr, $together:expr;)*) => {$(
        impl Animate for $type {
            type Parts = [f64; $count];

            fn to_parts(&self) -> Self::Parts {
                let apart: fn(&Self) -> [f32; $count] = $apart;
                apart(self).to_parts()
            }

            fn from_parts(parts: Self::Parts) -> Self {
                let together: fn([f32; $count]) -> Self = $together;
                together(Animate::from_parts(parts))
            }
        }
    )*};
}

arrays! {
    Vec2, 2: Vec2::to_array, Vec2::from_array;
    Vec3, 3: Vec3::to_array, Vec3::from_array;
    Vec4, 4: Vec4::to_array, Vec4::from_array;
    Angle, 1: |angle| [angle.degrees()], |[degrees]| deg(degrees);
    Point, 2: |point| [point.x, point.y], |[x, y]| Point::new(x, y);
    Size, 2: |size| [size.width, size.height], |[width, height]| Size::new(width, height);
    Rect, 4: |rect| [rect.x, rect.y, rect.width, rect.height], |[x, y, w, h]| Rect::new(x, y, w, h);
    // Premultiplied, as in CSS Color 4 §12.3, so that a fade takes no tint from transparent black.
    Color, 4: |color| color.premultiplied(), |[r, g, b, a]| match a > 0.0 {
        true => Color::from_f32([r / a, g / a, b / a, a]),
        false => Color::TRANSPARENT,
    };
}

/// A rotation turns the shorter way.
impl Animate for Quat {
    type Parts = [f64; 4];

    fn to_parts(&self) -> [f64; 4] {
        self.to_array().to_parts()
    }

    fn from_parts(parts: [f64; 4]) -> Self {
        Self::from_vec4(Vec4::from_parts(parts).normalize_or(Vec4::W))
    }

    fn to_parts_near(&self, other: [f64; 4]) -> [f64; 4] {
        let is_opposite = Vec4::from(*self).dot(Vec4::from_parts(other)) < 0.0;
        if is_opposite { -*self } else { *self }.to_parts()
    }

    fn mix(&self, to: &Self, progress: f32) -> Self {
        self.slerp(*to, progress)
    }
}
