//! Runs of a picture. An upright one is copied or stretched in vectors, to the very pixels that
//! [`picture_color`] gives.

use std::ops::Range;

use fearless_simd::dispatch;
use glam::{Vec2, Vec4, ivec2};

use super::fills::{Texels, extended, picture_color, straddle};
use super::rows::solid_columns;
use super::span::{self, pack};
use crate::image::Pixel;
use crate::lower::{Extend, PicturePaint, PixelRect, Sampling, Space, floor};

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
    let is_whole = |point: Vec2| floor(point).as_vec2() == point;
    let is_on_grid =
        || paint.scale == Vec2::ONE && is_whole(paint.origin) && is_whole(paint.offset);
    let mut drawn = left..left;
    match paint.sampling {
        Sampling::Nearest if is_plain && is_on_grid() => return copy(paint, texels, run, left, y),
        Sampling::Bilinear if is_plain && paint.scale.x > 0.0 => {
            drawn = stretch(paint, texels, run, left, y)
        }
        _ => {}
    }
    span::shade(&mut run[..(drawn.start - left) as usize], left, color);
    span::shade(&mut run[(drawn.end - left) as usize..], drawn.end, color);
}

/// The row of the picture that stands for row `y`, and the number of its first column.
#[inline]
fn source_row<'a>(paint: &PicturePaint, texels: &Texels<'a>, y: i32) -> (&'a [Pixel], i32) {
    let y = extended(y, paint.window.top, paint.window.bottom, paint.extend[1]);
    let PixelRect { left, right, .. } =
        if paint.extend[0] == Extend::Open { texels.bounds } else { paint.window };
    let inside = texels.bounds.intersect(PixelRect { left, right, ..texels.bounds });
    (texels.row(inside, ivec2(inside.left, y), inside.width() as usize).1, inside.left)
}

fn copy(paint: &PicturePaint, texels: &Texels, run: &mut [Pixel], left: i32, y: i32) {
    let start = ivec2(left, y) - paint.origin.as_ivec2() + paint.offset.as_ivec2();
    let ((row, first), opacity) = (source_row(paint, texels, start.y), pack(paint.tint)[3]);
    let [from, to] = [first, first + row.len() as i32]
        .map(|edge| (edge - start.x).clamp(0, run.len() as i32) as usize);
    if from < to {
        let source = &row[(start.x + from as i32 - first) as usize..][..to - from];
        span::blend(&mut run[from..to], source, opacity);
    }
    let outside = |x| {
        let x = extended(x, paint.window.left, paint.window.right, paint.extend[0]);
        let texel = row.get((x - first) as usize).copied().unwrap_or_default();
        if opacity == 255 { texel } else { span::scale(texel, opacity) }
    };
    span::shade(&mut run[..from], start.x, outside);
    span::shade(&mut run[to..], start.x + to as i32, outside);
}

/// Two pixels in 256ths of each other, two channels at a time.
#[inline(always)]
fn mix(from: u32, to: u32, share: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let half =
        |from: u32, to: u32| (from & EVEN) * (256 - share) + (to & EVEN) * share + 0x0080_0080;
    half(from, to) >> 8 & EVEN | half(from >> 8, to >> 8) & !EVEN
}

/// Draws the columns whose four texels are all inside the picture, and returns them.
fn stretch(
    paint: &PicturePaint,
    texels: &Texels,
    run: &mut [Pixel],
    left: i32,
    y: i32,
) -> Range<i32> {
    const CHUNK: usize = 128;
    /// The texels under a chunk. A picture shrinks to less than half only along one axis.
    const SPAN: usize = 2 * CHUNK + 4;
    let PicturePaint { origin, scale, offset, .. } = *paint;
    let place = move |x: i32| straddle((x as f32 + 0.5 - origin.x) * scale.x + offset.x);
    let (row, down) = straddle((y as f32 + 0.5 - origin.y) * scale.y + offset.y);
    let [(upper, first), (lower, _)] = [row, row + 1].map(|row| source_row(paint, texels, row));
    if upper.is_empty() || lower.is_empty() {
        return left..left;
    }
    let is_inside = |x| (first..first + upper.len() as i32 - 1).contains(&place(x).0);
    let columns = solid_columns(left..left + run.len() as i32, is_inside);
    let run = &mut run[(columns.start - left) as usize..][..columns.len()];

    let opacity = pack(paint.tint)[3];
    let chunk = (((SPAN - 4) as f32 / paint.scale.x) as usize).clamp(1, CHUNK);
    let (mut firsts, mut shares, mut pairs) = ([0; CHUNK], [0; CHUNK], [[0; 2]; CHUNK]);
    let (mut between, mut mixed) = ([0; SPAN], [[0; 4]; CHUNK]);
    for (run, left) in run.chunks_mut(chunk).zip((columns.start..).step_by(chunk)) {
        let [start, last] = [left, left + run.len() as i32 - 1].map(|x| place(x).0);
        let under = (start - first) as usize..(last + 2 - first) as usize;
        // Whole vectors are quicker than their remainder.
        let padded = run.len().next_multiple_of(16);
        // Nothing here names the vectors: dispatching lets the compiler use the widest.
        dispatch!(*span::LEVEL, _ => {
            let rows = upper[under.clone()].iter().zip(&lower[under]);
            for (texel, (&above, &below)) in between.iter_mut().zip(rows) {
                *texel = mix(u32::from_le_bytes(above), u32::from_le_bytes(below), down.into());
            }
            let (place, left, start) = (place, left, start);
            for (at, (first, share)) in firsts[..padded].iter_mut().zip(&mut shares).enumerate() {
                let (column, own) = place(left + at as i32);
                (*first, *share) = ((column - start) as u32, u32::from(own));
            }
            for (pair, &at) in pairs[..run.len()].iter_mut().zip(&firsts) {
                let at = (at as usize).min(SPAN - 2);
                *pair = [between[at], between[at + 1]];
            }
            for ((pixel, &[a, b]), &share) in mixed[..padded].iter_mut().zip(&pairs).zip(&shares) {
                *pixel = mix(a, b, share).to_le_bytes();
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
    use crate::lower::Source;

    #[test]
    fn a_run_equals_its_pixels_taken_singly() {
        let mut random = fastrand::Rng::with_seed(2);
        let pixels: Vec<_> = (0..90 * 7).map(|_| [random.u8(..), random.u8(..), 9, 255]).collect();
        let texels = Texels { pixels: &pixels, bounds: PixelRect::new(3, -2, 93, 5) };
        let extends = [Extend::Open, Extend::Clamp, Extend::Repeat, Extend::Mirror];
        for case in 0..600 {
            let copies = case % 3 == 0;
            let mut number = |most: f32| (random.f32() * 2.0 - 0.5) * most;
            let scale = vec2(number([1.5, 9.0][case / 32 % 2]), number(1.5));
            let [origin, offset] = [(); 2].map(|()| vec2(number(30.0), number(6.0)));
            let paint = PicturePaint {
                origin: if copies { origin.round() } else { origin },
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
