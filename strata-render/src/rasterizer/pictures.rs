//! Runs of a picture. An upright one is copied or stretched in vectors, to the very pixels that
//! [`picture_color`] gives.

use std::ops::Range;

use fearless_simd::dispatch;
use glam::{Vec2, Vec4, ivec2};

use super::fills::{Texels, extended, picture_color, picture_texel, straddle};
use super::rows::solid_columns;
use super::span::{self, pack};
use crate::image::Pixel;
use crate::lower::{PicturePaint, PixelRect, Sampling, Space};

/// Draws a picture over a run that its outline covers.
pub fn picture_row(
    paint: &PicturePaint,
    space: &Space,
    texels: &Texels,
    run: &mut [Pixel],
    left: i32,
    y: i32,
) {
    let color = |x| picture_color(paint, texels, space, space.point(x, y));
    let is_plain = *space == Space::DEVICE && paint.tint == Vec4::splat(paint.tint.w);
    let is_on_grid = (paint.scale, paint.offset) == (Vec2::ONE, paint.offset.round());
    let mut drawn = left..left;
    match paint.sampling {
        Sampling::Nearest if is_plain && is_on_grid => return copy(paint, texels, run, left, y),
        Sampling::Bilinear if is_plain => drawn = stretch(paint, texels, run, left, y),
        _ => {}
    }
    span::shade(&mut run[..(drawn.start - left) as usize], left, color);
    span::shade(&mut run[(drawn.end - left) as usize..], drawn.end, color);
}

fn source_row(paint: &PicturePaint, y: i32) -> i32 {
    extended(y, paint.window.top, paint.window.bottom, paint.extend[1])
}

fn copy(paint: &PicturePaint, texels: &Texels, run: &mut [Pixel], left: i32, y: i32) {
    let (start, opacity) = (ivec2(left, y) + paint.offset.as_ivec2(), pack(paint.tint)[3]);
    let y = source_row(paint, start.y);
    let (skipped, source) = texels.row(paint.window, ivec2(start.x, y), run.len());
    let (before, rest) = run.split_at_mut(skipped);
    let (middle, after) = rest.split_at_mut(source.len());
    let outside = |x| span::scale(picture_texel(paint, texels, ivec2(x, y)), opacity);
    span::shade(before, start.x, outside);
    span::blend(middle, source, opacity);
    span::shade(after, start.x + (skipped + source.len()) as i32, outside);
}

/// Draws the columns whose four texels are all inside the picture, and returns them.
fn stretch(
    paint: &PicturePaint,
    texels: &Texels,
    run: &mut [Pixel],
    left: i32,
    y: i32,
) -> Range<i32> {
    const CHUNK: usize = 64;
    let inside: PixelRect = texels.bounds.intersect(paint.window);
    let (row, down) = straddle((y as f32 + 0.5) * paint.scale.y + paint.offset.y);
    let [upper, lower] = [row, row + 1].map(|row| {
        texels.row(inside, ivec2(inside.left, source_row(paint, row)), inside.width() as usize).1
    });
    if upper.is_empty() || lower.is_empty() {
        return left..left;
    }
    let column = |x: i32| straddle((x as f32 + 0.5) * paint.scale.x + paint.offset.x);
    let is_inside = |x| (inside.left..inside.right - 1).contains(&column(x).0);
    let columns = solid_columns(left..left + run.len() as i32, is_inside);
    let run = &mut run[(columns.start - left) as usize..][..columns.len()];

    let opacity = pack(paint.tint)[3];
    let (mut firsts, mut shares) = ([0; CHUNK], [[0; 4]; CHUNK]);
    let [mut a, mut b, mut c, mut d, mut mixed] = [[[0; 4]; CHUNK]; 5];
    for (run, left) in run.chunks_mut(CHUNK).zip((columns.start..).step_by(CHUNK)) {
        // Nothing here names the vectors: dispatching lets the compiler use the widest.
        dispatch!(*span::LEVEL, _ => {
            for at in 0..CHUNK {
                let (first, share) = column(left + at as i32);
                (firsts[at], shares[at]) = (first - inside.left, [share; 4]);
            }
            for (at, &first) in firsts.iter().enumerate().take(run.len()) {
                let pair = |row: &[Pixel]| (row[first as usize], row[first as usize + 1]);
                ((a[at], b[at]), (c[at], d[at])) = (pair(upper), pair(lower));
            }
            let mix = |from: u16, to: u16, share: u16| (from * (256 - share) + to * share + 128) >> 8;
            let (shares, mixed) = (shares.as_flattened(), mixed.as_flattened_mut());
            let (a, b, c, d) = (a.as_flattened(), b.as_flattened(), c.as_flattened(), d.as_flattened());
            for at in 0..4 * CHUNK {
                let top = mix(a[at].into(), b[at].into(), shares[at]);
                mixed[at] = mix(top, mix(c[at].into(), d[at].into(), shares[at]), down) as u8;
            }
        });
        span::blend(run, &mixed[..run.len()], opacity);
    }
    columns
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::lower::{Extend, Source};

    #[test]
    fn a_run_equals_its_pixels_taken_singly() {
        let mut random = fastrand::Rng::with_seed(2);
        let pixels: Vec<_> = (0..90 * 7).map(|_| [random.u8(..), random.u8(..), 9, 255]).collect();
        let texels = Texels { pixels: &pixels, bounds: PixelRect::new(3, -2, 93, 5) };
        let extends = [Extend::Open, Extend::Clamp, Extend::Repeat, Extend::Mirror];
        for case in 0..600 {
            let copies = case % 3 == 0;
            let mut number = |most: f32| (random.f32() * 2.0 - 0.5) * most;
            let (scale, offset) = (vec2(number(1.5), number(1.5)), vec2(number(30.0), number(6.0)));
            let paint = PicturePaint {
                scale: if copies { Vec2::ONE } else { scale },
                offset: if copies { offset.round() } else { offset },
                sampling: if copies { Sampling::Nearest } else { Sampling::Bilinear },
                window: PixelRect::new(random.i32(0..9), -1, random.i32(10..99), random.i32(1..7)),
                extend: [extends[case % 4], extends[case / 4 % 4]],
                tint: Vec4::splat([1.0, 0.4][case / 16 % 2]),
                source: Source::Image(0),
            };
            let (left, y, space) = (random.i32(-20..20), random.i32(-4..9), Space::DEVICE);
            let [mut run, mut singly] = [[[40, 50, 60, 255]; 150]; 2];
            picture_row(&paint, &space, &texels, &mut run, left, y);
            span::shade(&mut singly, left, |x| {
                picture_color(&paint, &texels, &space, space.point(x, y))
            });
            assert_eq!(run, singly, "{paint:?} from {left}, {y}");
        }
    }
}
