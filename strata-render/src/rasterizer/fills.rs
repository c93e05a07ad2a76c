//! The colour of a gradient or a picture at a point. The twins are in `fills.wgsl`.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec4, ivec2, u64vec2, vec2};

use super::span::{self, narrow, pack, unpack, widen};
use crate::image::Pixel;
use crate::lower::{
    Extend, GradientKind, GradientPaint, PicturePaint, PixelRect, Sampling, Space, floor,
};

/// The pixels of a source, and the numbers of their columns and rows.
#[derive(Clone, Copy, Default)]
pub struct Texels<'a> {
    pub pixels: &'a [Pixel],
    pub bounds: PixelRect,
}

impl<'a> Texels<'a> {
    #[inline]
    fn index(&self, place: IVec2) -> usize {
        (place.y - self.bounds.top) as usize * self.bounds.width() as usize
            + (place.x - self.bounds.left) as usize
    }

    /// Transparent outside the source.
    #[inline]
    pub fn load(&self, place: IVec2) -> Pixel {
        let inside =
            self.bounds.columns().contains(&place.x) && self.bounds.rows().contains(&place.y);
        if inside { self.pixels[self.index(place)] } else { [0; 4] }
    }

    /// The part of a run that lies in both the source and `window`, and how far into the run it is.
    #[inline]
    pub fn row(&self, window: PixelRect, start: IVec2, length: usize) -> (usize, &'a [Pixel]) {
        let run = PixelRect::new(start.x, start.y, start.x + length as i32, start.y + 1);
        let found = run.intersect(self.bounds).intersect(window);
        if found.is_empty() {
            return (length, &[]);
        }
        (
            (found.left - start.x) as usize,
            &self.pixels[self.index(found.origin())..][..found.width() as usize],
        )
    }
}

/// The nearest integer to a number below 2²². Unlike `as`, this vectorises.
#[inline(always)]
fn nearest(number: f32) -> i32 {
    // Adding this leaves the integer in the low bits.
    const ROUND: f32 = (3 << 22) as f32;
    (number + ROUND).to_bits() as i32 - ROUND.to_bits() as i32
}

/// The offset along a gradient's course of a place that is measured from its start.
#[inline(always)]
pub fn gradient_offset(kind: GradientKind, slope: Vec2, place: Vec2) -> f32 {
    match kind {
        GradientKind::Linear => place.dot(slope),
        GradientKind::Radial => (place * slope).length(),
        GradientKind::Conic => (place.x.atan2(-place.y) / TAU - slope.x).rem_euclid(1.0),
    }
}

/// The colour at a share of the way along a ramp, as a number up to `last`.
#[inline(always)]
pub fn ramp_index(along: f32, last: usize) -> usize {
    let along = if along > 0.0 { along } else { 0.0 };
    nearest(if along < 1.0 { along } else { 1.0 } * last as f32) as u32 as usize
}

#[inline]
pub fn gradient_color(paint: &GradientPaint, ramp: &Texels, point: Vec2) -> Pixel {
    let mut place = point - paint.tile_origin;
    if paint.tile_period != Vec2::ZERO {
        place -=
            paint.tile_period * floor(place / paint.tile_period.max(Vec2::splat(1e-6))).as_vec2();
    }
    let offset = gradient_offset(paint.kind, paint.slope, place - paint.start);
    let along = (offset - paint.range.x) * paint.range.y;
    let along = if paint.repeating { along.rem_euclid(1.0) } else { along };
    ramp.pixels[ramp_index(along, ramp.pixels.len() - 1)]
}

/// The column or row that stands for one outside a window.
#[inline]
pub fn extended(index: i32, start: i32, end: i32, extend: Extend) -> i32 {
    match extend {
        _ if (start..end).contains(&index) => index,
        Extend::Open => index,
        Extend::Clamp => index.clamp(start, end - 1),
        Extend::Repeat => start + (index - start).rem_euclid(end - start),
        Extend::Mirror => {
            let (distance, period) = ((index - start).max(start - 1 - index), 2 * (end - start));
            let folded = if distance < period { distance } else { distance % period };
            start + folded.min(period - 1 - folded)
        }
    }
}

#[inline]
pub fn picture_texel(paint: &PicturePaint, texels: &Texels, place: IVec2) -> Pixel {
    let PixelRect { left, top, right, bottom } = paint.window;
    texels.load(ivec2(
        extended(place.x, left, right, paint.extend[0]),
        extended(place.y, top, bottom, paint.extend[1]),
    ))
}

/// The first of the two texels around a place on one axis, and the second's share of 256.
#[inline(always)]
pub fn straddle(place: f32) -> (i32, u16) {
    const FAR: f32 = (1 << 21) as f32;
    let place = if place.abs() < FAR { place - 0.5 } else { FAR.copysign(place) };
    let first = nearest(place) - i32::from(nearest(place) as f32 > place);
    (first, nearest((place - first as f32) * 256.0) as u16)
}

#[inline(always)]
fn bilinear(paint: &PicturePaint, texels: &Texels, place: Vec2) -> Pixel {
    let [(x, across), (y, down)] = [straddle(place.x), straddle(place.y)];
    let (first, share) = (ivec2(x, y), u64vec2(across.into(), down.into()));
    let inside = texels.bounds.intersect(paint.window);
    let [a, b, c, d] = if first.x >= inside.left
        && first.y >= inside.top
        && first.x + 1 < inside.right
        && first.y + 1 < inside.bottom
    {
        let (index, stride) = (texels.index(first), texels.bounds.width() as usize);
        let block = &texels.pixels[index..index + stride + 2];
        [block[0], block[1], block[stride], block[stride + 1]]
    } else {
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|step| picture_texel(paint, texels, first + step))
    };
    let mix = |from, to, share| {
        narrow(widen(from) * (256 - share) + widen(to) * share + 0x0080_0080_0080_0080)
    };
    mix(mix(a, c, share.y), mix(b, d, share.y), share.x)
}

#[inline(always)]
pub fn picture_color(paint: &PicturePaint, texels: &Texels, space: &Space, point: Vec2) -> Pixel {
    let place = (point - paint.origin) * paint.scale + paint.offset;
    let color = match paint.sampling {
        // A centre that lies between two texels takes the second, however the product was rounded.
        Sampling::Nearest => picture_texel(paint, texels, floor(place + 1.0 / 1024.0)),
        Sampling::Bilinear => bilinear(paint, texels, place),
        Sampling::Area => {
            let mut sum = 0x0002_0002_0002_0002;
            for step in [vec2(-0.25, -0.25), vec2(0.25, -0.25), vec2(-0.25, 0.25), vec2(0.25, 0.25)]
            {
                sum += widen(bilinear(
                    paint,
                    texels,
                    place + space.to_local.matrix2 * step * paint.scale,
                ));
            }
            narrow(sum << 6)
        }
    };
    if paint.tint == Vec4::ONE {
        color
    } else if paint.tint == Vec4::splat(paint.tint.w) {
        // A copied run is faded in this way, and the two must agree.
        span::scale(color, pack(paint.tint)[3])
    } else {
        pack(unpack(color) * paint.tint)
    }
}
