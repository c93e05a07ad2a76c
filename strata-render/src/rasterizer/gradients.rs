//! Runs of a gradient. An upright one that does not repeat is drawn in vectors, to the very pixels
//! that [`gradient_color`] gives.

use fearless_simd::dispatch;
use glam::{Vec2, vec2};

use super::fills::{Texels, gradient_color, gradient_offset, ramp_index};
use super::span;
use crate::image::Pixel;
use crate::lower::{GradientKind, GradientPaint, Space};

const CHUNK: usize = 64;

/// Draws a gradient over a run that its outline covers.
pub fn gradient_row(
    paint: &GradientPaint,
    space: &Space,
    ramp: &Texels,
    run: &mut [Pixel],
    left: i32,
    y: i32,
) {
    let color = |x| gradient_color(paint, ramp, space.point(x, y));
    let is_once = !paint.repeating && paint.tile_period == Vec2::ZERO;
    match paint.kind {
        _ if *space != Space::DEVICE => span::shade(run, left, color),
        GradientKind::Linear if paint.slope.x == 0.0 => span::fill(run, color(left)),
        GradientKind::Linear | GradientKind::Radial if is_once => {
            let mut colors = [[0; 4]; CHUNK];
            for (run, left) in run.chunks_mut(CHUNK).zip((left..).step_by(CHUNK)) {
                // Nothing here names the vectors: dispatching lets the compiler use the widest.
                dispatch!(*span::LEVEL, _ => {
                    let last = ramp.pixels.len() - 1;
                    let indices = match paint.kind {
                        GradientKind::Linear => indices(GradientKind::Linear, *paint, last, left, y),
                        _ => indices(GradientKind::Radial, *paint, last, left, y),
                    };
                    for (color, index) in colors.iter_mut().zip(indices) {
                        *color = ramp.pixels[(index as usize).min(last)];
                    }
                });
                span::blend(run, &colors[..run.len()], 255);
            }
        }
        _ => span::shade(run, left, color),
    }
}

/// With `kind` a constant, the loop has no branch.
#[inline(always)]
fn indices(
    kind: GradientKind,
    paint: GradientPaint,
    last: usize,
    left: i32,
    y: i32,
) -> [u32; CHUNK] {
    let mut indices = [0; CHUNK];
    for (at, index) in indices.iter_mut().enumerate() {
        let point = vec2((left + at as i32) as f32 + 0.5, y as f32 + 0.5);
        let offset = gradient_offset(kind, paint.slope, point - paint.tile_origin - paint.start);
        *index = ramp_index((offset - paint.range.x) * paint.range.y, last) as u32;
    }
    indices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lower::{PixelRect, Source};

    #[test]
    fn a_run_equals_its_pixels_taken_singly() {
        let mut random = fastrand::Rng::with_seed(6);
        let pixels: Vec<_> = (0..128).map(|step| [step, 9, 0, 128 + step]).collect();
        let ramp = Texels { pixels: &pixels, bounds: PixelRect::of_size([128, 1]) };
        for case in 0..200 {
            let mut pair = |most: f32| (vec2(random.f32(), random.f32()) * 2.0 - 0.5) * most;
            let paint = GradientPaint {
                ramp: Source::Image(0),
                kind: [GradientKind::Linear, GradientKind::Radial][case % 2],
                tile_origin: pair(40.0),
                tile_period: Vec2::ZERO,
                start: pair(40.0),
                slope: pair(0.02),
                range: pair(1.0),
                repeating: false,
            };
            let (left, y, space) = (random.i32(-20..20), random.i32(-4..90), Space::DEVICE);
            let [mut run, mut singly] = [[[40, 50, 60, 255]; 150]; 2];
            gradient_row(&paint, &space, &ramp, &mut run, left, y);
            span::shade(&mut singly, left, |x| gradient_color(&paint, &ramp, space.point(x, y)));
            assert_eq!(run, singly, "{paint:?} from {left}, {y}");
        }
    }
}
