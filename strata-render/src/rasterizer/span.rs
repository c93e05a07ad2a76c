//! Source-over blending of runs of pixels, with the widest vectors that the processor has.
//!
//! The vector and scalar forms round alike, so a pixel's value does not depend on where its run
//! starts or ends.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u16x16};
use glam::{U8Vec4, Vec4};
use strata_style::types::Color;

use crate::image::{Pixel, multiply};

pub static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);

/// The pixels in one vector.
pub const LANES: usize = 8;

#[inline]
pub fn premultiply(color: Color) -> Pixel {
    [multiply(color.r, color.a), multiply(color.g, color.a), multiply(color.b, color.a), color.a]
}

#[inline]
pub fn pack(color: Vec4) -> Pixel {
    (color * 255.0 + 0.5).as_u8vec4().into()
}

#[inline]
pub fn unpack(pixel: Pixel) -> Vec4 {
    U8Vec4::from(pixel).as_vec4() * (1.0 / 255.0)
}

/// A pixel with each channel in 16 bits, where it can be multiplied without touching the next.
#[inline(always)]
pub fn widen(pixel: Pixel) -> u64 {
    let packed = u64::from(u32::from_le_bytes(pixel));
    (packed | packed << 24) & 0x00ff_00ff_00ff_00ff
}

/// The high bytes of the four channels.
#[inline(always)]
pub fn narrow(wide: u64) -> Pixel {
    let bytes = wide >> 8 & 0x00ff_00ff_00ff_00ff;
    ((bytes | bytes >> 24) as u32).to_le_bytes()
}

/// Divides each channel by 255, to the nearest.
#[inline(always)]
fn divide(wide: u64) -> Pixel {
    let wide = wide + 0x0080_0080_0080_0080;
    narrow(wide + (wide >> 8 & 0x00ff_00ff_00ff_00ff))
}

#[inline(always)]
pub fn scale(pixel: Pixel, alpha: u8) -> Pixel {
    divide(widen(pixel) * u64::from(alpha))
}

#[inline(always)]
pub fn mix(from: Pixel, to: Pixel, share: u8) -> Pixel {
    divide(widen(from) * u64::from(!share) + widen(to) * u64::from(share))
}

#[inline(always)]
pub fn over(source: Pixel, below: Pixel) -> Pixel {
    if source[3] == 255 {
        return source;
    }
    let mut sum = scale(below, !source[3]);
    sum.iter_mut().zip(source).for_each(|(sum, channel)| *sum = sum.saturating_add(channel));
    sum
}

#[inline(always)]
fn load<S: Simd>(simd: S, pixels: &[Pixel; LANES]) -> u8x32<S> {
    u8x32::from_slice(simd, pixels.as_flattened())
}

#[inline(always)]
fn divide_vector<S: Simd>(products: u16x16<S>) -> u16x16<S> {
    let rounded = products + 128;
    (rounded + (rounded >> 8)) >> 8
}

#[inline(always)]
fn scale_vector<S: Simd>(pixels: u8x32<S>, alphas: u8x32<S>) -> u8x32<S> {
    let (low, high) = pixels.widening_mul(alphas);
    divide_vector(low).relaxed_narrow(divide_vector(high))
}

#[inline(always)]
fn over_vector<S: Simd>(simd: S, source: u8x32<S>, below: &mut [Pixel; LANES]) {
    const ALPHAS: [u8; 32] = *b"\x03\x03\x03\x03\x07\x07\x07\x07\x0b\x0b\x0b\x0b\x0f\x0f\x0f\x0f\x03\x03\x03\x03\x07\x07\x07\x07\x0b\x0b\x0b\x0b\x0f\x0f\x0f\x0f";
    let alphas = simd.swizzle_dyn_within_blocks_u8x32(source, u8x32::from_slice(simd, &ALPHAS));
    let kept = scale_vector(load(simd, below), !alphas);
    simd.saturating_add_u8x32(source, kept).store_slice(below.as_flattened_mut());
}

/// Draws one colour over a run.
#[inline]
pub fn fill(run: &mut [Pixel], color: Pixel) {
    if color[3] == 255 {
        run.fill(color);
    } else if color != [0; 4] {
        dispatch!(*LEVEL, simd => fill_translucent(simd, run, color));
    }
}

#[inline(always)]
fn fill_translucent<S: Simd>(simd: S, run: &mut [Pixel], color: Pixel) {
    let ((vectors, rest), colors) = (run.as_chunks_mut(), load(simd, &[color; LANES]));
    for below in vectors {
        over_vector(simd, colors, below);
    }
    for below in rest {
        *below = over(color, *below);
    }
}

/// Draws pixels, times an opacity, over a run of the same length.
#[inline]
pub fn blend(run: &mut [Pixel], source: &[Pixel], opacity: u8) {
    if run.len() < LANES {
        blend_singly(run, source, opacity);
    } else {
        dispatch!(*LEVEL, simd => blend_vectors(simd, run, source, opacity));
    }
}

#[inline(always)]
fn blend_singly(run: &mut [Pixel], source: &[Pixel], opacity: u8) {
    for (below, &pixel) in run.iter_mut().zip(source) {
        *below = over(if opacity == 255 { pixel } else { scale(pixel, opacity) }, *below);
    }
}

#[inline(always)]
fn blend_vectors<S: Simd>(simd: S, run: &mut [Pixel], source: &[Pixel], opacity: u8) {
    let ((vectors, rest), (sources, source_rest)) = (run.as_chunks_mut(), source.as_chunks());
    for (below, pixels) in vectors.iter_mut().zip(sources) {
        let pixels = load(simd, pixels);
        over_vector(
            simd,
            if opacity == 255 { pixels } else { scale_vector(pixels, u8x32::splat(simd, opacity)) },
            below,
        );
    }
    blend_singly(rest, source_rest, opacity);
}

/// Draws whatever a function gives for each column over a run that starts at `left`.
#[inline]
pub fn shade(run: &mut [Pixel], left: i32, mut pixel_at: impl FnMut(i32) -> Pixel) {
    const CHUNK: usize = 64;
    let mut shaded = [[0; 4]; CHUNK];
    for (run, left) in run.chunks_mut(CHUNK).zip((left..).step_by(CHUNK)) {
        let shaded = &mut shaded[..run.len()];
        for (index, pixel) in shaded.iter_mut().enumerate() {
            *pixel = pixel_at(left + index as i32);
        }
        blend(run, shaded, 255);
    }
}

/// Draws a colour through the first `length` bytes of a mask. Pixels of `run` and bytes of `mask`
/// past those are left alone, but let the work be done in whole vectors.
#[inline(always)]
pub fn fill_masked<S: Simd>(simd: S, run: &mut [Pixel], mask: &[u8], length: usize, color: Pixel) {
    const COLUMNS: [u8; 32] = *b"\0\0\0\0\x01\x01\x01\x01\x02\x02\x02\x02\x03\x03\x03\x03\x04\x04\x04\x04\x05\x05\x05\x05\x06\x06\x06\x06\x07\x07\x07\x07";
    let (colors, columns) = (load(simd, &[color; LANES]), u8x32::from_slice(simd, &COLUMNS));
    let mut done = 0;
    while done < length {
        let (Some(below), Some(bytes)) =
            (run[done..].first_chunk_mut(), mask[done..].first_chunk::<16>())
        else {
            for (below, &coverage) in run[done..length].iter_mut().zip(&mask[done..]) {
                *below = over(scale(color, coverage), *below);
            }
            return;
        };
        let bytes = u8x16::from_slice(simd, bytes);
        let coverage = simd.swizzle_dyn_within_blocks_u8x32(bytes.combine(bytes), columns);
        let wanted = columns.simd_lt(u8x32::splat(simd, (length - done).min(LANES) as u8));
        over_vector(
            simd,
            scale_vector(colors, wanted.select(coverage, u8x32::splat(simd, 0))),
            below,
        );
        done += LANES;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Porter and Duff's source-over, in floating point.
    fn reference(source: Pixel, alpha: u8, below: Pixel) -> Pixel {
        let source = source.map(|channel| (f64::from(channel) * f64::from(alpha) / 255.0).round());
        std::array::from_fn(|i| {
            (source[i] + (f64::from(below[i]) * (255.0 - source[3]) / 255.0).round()) as u8
        })
    }

    #[test]
    fn every_kind_of_run_blends_source_over_at_every_length() {
        let mut random = fastrand::Rng::with_seed(7);
        for length in 0..40 {
            let mut pixel = || {
                premultiply(Color::rgba(random.u8(..), random.u8(..), random.u8(..), random.u8(..)))
            };
            let (color, opacity) = (pixel(), pixel()[3]);
            let [below, source] = [(); 2].map(|()| (0..44).map(|_| pixel()).collect::<Vec<_>>());
            let mask: Vec<u8> = (0..60).map(|_| pixel()[3]).collect();
            let check = |draw: &dyn Fn(&mut [Pixel]), expected: &dyn Fn(usize) -> (Pixel, u8)| {
                let mut run = below.clone();
                draw(&mut run);
                for (i, drawn) in run.into_iter().enumerate() {
                    let (source, alpha) = if i < length { expected(i) } else { ([0; 4], 0) };
                    assert_eq!(drawn, reference(source, alpha, below[i]), "pixel {i} of {length}");
                }
            };
            check(&|run| fill(&mut run[..length], color), &|_| (color, 255));
            check(&|run| blend(&mut run[..length], &source[..length], opacity), &|i| {
                (source[i], opacity)
            });
            check(
                &|run| dispatch!(*LEVEL, simd => fill_masked(simd, run, &mask, length, color)),
                &|i| (color, mask[i]),
            );
        }
    }
}
