//! Draws one row of a quad: pixel by pixel at its edges, and faster between them.

use std::ops::Range;

use fearless_simd::dispatch;
use glam::{IVec2, ivec2};

use super::boxes::{box_color, shadow_color, wave_color};
use super::effects::{blend_color, mask_color, recolor};
use super::fills::{Texels, gradient_color, picture_color};
use super::gradients::gradient_row;
use super::pictures::picture_row;
use super::span::{self, pack, premultiply, unpack};
use crate::image::Pixel;
use crate::lower::{BlurPaint, Outline, Paint, Quad, Space, blur_kernel};

/// The columns from the first to the last that are solid. In a convex shape, so are all between.
#[inline]
pub fn solid_columns(columns: Range<i32>, is_solid: impl Fn(i32) -> bool) -> Range<i32> {
    let Some(first) = columns.clone().find(|&x| is_solid(x)) else {
        return columns.end..columns.end;
    };
    first..(first + 1..columns.end).rfind(|&x| is_solid(x)).unwrap_or(first) + 1
}

/// Draws a quad over a run that starts at column `left` of row `y`.
pub fn draw_row(quad: &Quad, [source, below]: &[Texels; 2], run: &mut [Pixel], left: i32, y: i32) {
    let Quad { outline, space, paint, .. } = quad;
    let point = |x| space.point(x, y);
    let covered =
        |x, pixel| span::scale(pixel, (space.coverage(outline, point(x)) * 255.0 + 0.5) as u8);
    let texel = |texels: &Texels, x| unpack(texels.load(ivec2(x, y)));
    match paint {
        Paint::Box(paint) => {
            let edge = |x| pack(box_color(outline, paint, space, point(x)));
            let (run, _) = shade_edges(run, left, y, space, &[&paint.inner, outline], edge);
            span::fill(run, premultiply(paint.color));
        }
        Paint::Shadow(paint) => {
            span::shade(run, left, |x| pack(shadow_color(outline, paint, space, point(x))))
        }
        Paint::Wave(paint) => {
            span::shade(run, left, |x| pack(wave_color(outline, paint, space, point(x))))
        }
        Paint::Trace(_) => unreachable!("traces are drawn by columns"),
        Paint::Gradient(paint) => {
            let edge = |x| covered(x, gradient_color(paint, source, point(x)));
            let (run, left) = shade_edges(run, left, y, space, &[outline], edge);
            gradient_row(paint, space, source, run, left, y);
        }
        Paint::Picture(paint) => {
            let edge = |x| covered(x, picture_color(paint, source, space, point(x)));
            let (run, left) = shade_edges(run, left, y, space, &[outline], edge);
            picture_row(paint, space, source, run, left, y);
        }
        Paint::Blur(paint) => blur_color(paint, source, run, ivec2(left, y)),
        Paint::Recolor(paint) => span::shade(run, left, |x| pack(recolor(paint, texel(source, x)))),
        Paint::Blend(paint) => {
            span::shade(run, left, |x| pack(blend_color(paint, texel(source, x), texel(below, x))))
        }
        Paint::Mask(paint) => {
            span::shade(run, left, |x| pack(mask_color(paint, texel(source, x), texel(below, x))))
        }
    }
}

/// Shades the ends of a run that the outlines do not all cover, and returns the part between them
/// with its first column.
#[inline]
fn shade_edges<'a>(
    run: &'a mut [Pixel],
    left: i32,
    y: i32,
    space: &Space,
    outlines: &[&Outline],
    edge: impl Fn(i32) -> Pixel,
) -> (&'a mut [Pixel], i32) {
    let solid = solid_columns(left..left + run.len() as i32, |x| {
        outlines
            .iter()
            .all(|outline| outline.is_convex() && space.coverage(outline, space.point(x, y)) >= 1.0)
    });
    let (before, rest) = run.split_at_mut((solid.start - left) as usize);
    let (middle, after) = rest.split_at_mut(solid.len());
    for (run, left) in
        [(before, left), (after, solid.end)].into_iter().filter(|(run, _)| !run.is_empty())
    {
        span::shade(run, left, &edge);
    }
    (middle, solid.start)
}

/// Unlike its twin in `effects.wgsl`, this draws a whole run, so that it can use vectors.
fn blur_color(paint: &BlurPaint, texels: &Texels, run: &mut [Pixel], start: IVec2) {
    const CHUNK: usize = 256;
    /// The weights are fractions of this.
    const ONE: u32 = 1 << 16;
    let weights: smallvec::SmallVec<[u32; 32]> = blur_kernel(paint.deviation, paint.radius)
        .map(|weight| (weight * ONE as f32 + 0.5) as u32)
        .collect();
    for (run, left) in run.chunks_mut(CHUNK).zip((start.x..).step_by(CHUNK)) {
        let (mut sums, mut blurred) = ([ONE / 2; 4 * CHUNK], [[0; 4]; CHUNK]);
        // Nothing here names the vectors: dispatching lets the compiler use the widest.
        dispatch!(*span::LEVEL, _ => {
            for (distance, &weight) in (-paint.radius..).zip(&weights) {
                let (skipped, source) = texels.row(texels.bounds, ivec2(left, start.y) + paint.step * distance, run.len());
                for (sum, &channel) in sums[4 * skipped..].iter_mut().zip(source.as_flattened()) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(u32::from(channel)));
                }
            }
            for (channel, sum) in blurred[..run.len()].as_flattened_mut().iter_mut().zip(&sums) {
                *channel = (sum / ONE) as u8;
            }
        });
        span::blend(run, &blurred[..run.len()], 255);
    }
}
