//! Numbers and vectors for eight fragments at once.
//!
//! Everything that takes a [`Simd`] is `#[inline(always)]`, so that it is compiled with the
//! instruction set of the function that dispatched it.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};
use glam::Vec3;

pub(super) const LANES: usize = 8;

pub(super) type Float<S> = f32x8<S>;

/// A vector or a colour in each lane.
#[derive(Clone, Copy)]
pub(super) struct Triple<S: Simd> {
    pub x: Float<S>,
    pub y: Float<S>,
    pub z: Float<S>,
}

/// One number from each of eight items.
#[inline(always)]
pub(super) fn gather<S: Simd, T>(simd: S, items: &[T; LANES], get: impl Fn(&T) -> f32) -> Float<S> {
    let [a, b, c, d, e, f, g, h] = items;
    Float::load_array(simd, [get(a), get(b), get(c), get(d), get(e), get(f), get(g), get(h)])
}

/// Clamps to 0..=1. A NaN becomes 0.
#[inline(always)]
pub(super) fn saturate<S: Simd>(value: Float<S>) -> Float<S> {
    value.simd_gt(0.0).select(value.min(1.0), Float::splat(value.simd, 0.0))
}

#[inline(always)]
pub(super) fn mix<S: Simd>(
    from: Float<S>,
    to: impl SimdInto<Float<S>, S>,
    t: Float<S>,
) -> Float<S> {
    (to.simd_into(from.simd) - from).mul_add(t, from)
}

/// 2 to a power, to within 2 parts in a million: a Taylor series around the nearest whole power.
#[inline(always)]
pub(super) fn exp2<S: Simd>(power: Float<S>) -> Float<S> {
    let power = power.max(-126.0).min(126.0);
    let whole = power.round_ties_even();
    let x = (power - whole) * std::f32::consts::LN_2;
    let series = x.mul_add(1.0 / 120.0, 1.0 / 24.0).mul_add(x, 1.0 / 6.0).mul_add(x, 0.5);
    let scale: Float<S> = ((whole.to_int::<i32x8<S>>() + 127) << 23).bitcast();
    series.mul_add(x, 1.0).mul_add(x, 1.0) * scale
}

/// A positive number to a power. The logarithm is the series of atanh, on a mantissa near 1.
#[inline(always)]
pub(super) fn pow<S: Simd>(base: Float<S>, power: impl SimdInto<Float<S>, S>) -> Float<S> {
    let bits: i32x8<S> = base.bitcast();
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa: Float<S> = (bits - (exponent << 23)).bitcast();
    let x = (mantissa - 1.0) / (mantissa + 1.0);
    let atanh = (x * x).mul_add(0.2, 1.0 / 3.0).mul_add(x * x, 1.0) * x;
    let log2 = atanh.mul_add(2.0 * std::f32::consts::LOG2_E, exponent.to_float::<Float<S>>());
    exp2(log2 * power.simd_into(base.simd))
}

impl<S: Simd> Triple<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: Vec3) -> Self {
        Self {
            x: Float::splat(simd, value.x),
            y: Float::splat(simd, value.y),
            z: Float::splat(simd, value.z),
        }
    }

    /// The same in all three channels.
    #[inline(always)]
    pub fn grey(value: Float<S>) -> Self {
        Self { x: value, y: value, z: value }
    }

    #[inline(always)]
    pub fn gather<T>(simd: S, items: &[T; LANES], get: impl Fn(&T) -> glam::Vec3A) -> Self {
        Self {
            x: gather(simd, items, |item| get(item).x),
            y: gather(simd, items, |item| get(item).y),
            z: gather(simd, items, |item| get(item).z),
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Float<S> {
        self.x.mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    #[inline(always)]
    pub fn dot_uniform(self, other: Vec3) -> Float<S> {
        self.dot(Self::splat(self.x.simd, other))
    }

    /// A row of a matrix times this point.
    #[inline(always)]
    pub fn project(self, row: glam::Vec4) -> Float<S> {
        self.dot_uniform(row.truncate()) + row.w
    }

    /// A zero vector stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (1.0 / self.dot(self).max(1e-36).sqrt())
    }

    #[inline(always)]
    pub fn mix(self, to: Self, t: Float<S>) -> Self {
        Self { x: mix(self.x, to.x, t), y: mix(self.y, to.y, t), z: mix(self.z, to.z, t) }
    }

    #[inline(always)]
    pub fn max(self, floor: impl SimdInto<Float<S>, S>) -> Self {
        let floor = floor.simd_into(self.x.simd);
        Self { x: self.x.max(floor), y: self.y.max(floor), z: self.z.max(floor) }
    }

    #[inline(always)]
    pub fn min(self, ceiling: f32) -> Self {
        Self { x: self.x.min(ceiling), y: self.y.min(ceiling), z: self.z.min(ceiling) }
    }

    /// Takes the lanes of a mask from `other`.
    #[inline(always)]
    pub fn replace(self, lanes: mask32x8<S>, other: Self) -> Self {
        Self {
            x: lanes.select(other.x, self.x),
            y: lanes.select(other.y, self.y),
            z: lanes.select(other.z, self.z),
        }
    }

    /// 1 minus each channel.
    #[inline(always)]
    pub fn complement(self) -> Self {
        Self { x: 1.0 - self.x, y: 1.0 - self.y, z: 1.0 - self.z }
    }
}

macro_rules! channelwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Triple<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), z: self.z.$method(other.z) }
            }
        }

        impl<S: Simd> $operator<Float<S>> for Triple<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Float<S>) -> Self {
                self.$method(Self::grey(other))
            }
        }

        impl<S: Simd> $operator<f32> for Triple<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Float::splat(self.x.simd, other))
            }
        }
    )*};
}

channelwise!(Add add, Sub sub, Mul mul, Div div);
