//! The colour of a box, a shadow or a wave at a point. The twins are in `boxes.wgsl`.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, TAU};

use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2, vec4};

use crate::lower::{
    BoxPaint, INWARDS, Outline, ShadowPaint, Space, WavePaint, arc_lengths, sdf_coverage,
};

pub fn box_color(outline: &Outline, paint: &BoxPaint, space: &Space, point: Vec2) -> Vec4 {
    let outer = space.coverage(outline, point);
    if outer <= 0.0 {
        return Vec4::ZERO;
    }
    let background = Vec4::from(paint.color.premultiplied());
    let inner =
        if paint.widths == Vec4::ZERO { outer } else { space.coverage(&paint.inner, point) };
    let border =
        if inner < outer { border_color(outline, paint, space, point) } else { Vec4::ZERO };
    border_over_background(border, background, outer, inner)
}

/// The background reaches under the border (CSS Backgrounds 3 §2.7).
fn border_over_background(border: Vec4, background: Vec4, outer: f32, inner: f32) -> Vec4 {
    background * outer + (border - background * border.w) * (outer - inner).max(0.0)
}

/// Two sides meet on the line from the outer corner through the inner one.
fn border_color(outline: &Outline, paint: &BoxPaint, space: &Space, point: Vec2) -> Vec4 {
    let (depth, widths) = ((point.xyxy() - outline.edges) * INWARDS, paint.widths);
    let upright = if depth.x * widths.z < depth.z * widths.x { 0 } else { 2 };
    let level = if depth.y * widths.w < depth.w * widths.y { 1 } else { 3 };
    let mitre = vec2(widths[upright], widths[level]);
    let past_mitre =
        (depth[upright] * mitre.y - depth[level] * mitre.x) / (mitre.yx() / space.density).length();
    let share =
        if mitre.min_element() > 0.0 { sdf_coverage(past_mitre) } else { f32::from(mitre.x > 0.0) };
    let side_color = |side: usize| {
        Vec4::from(paint.side_colors[side].premultiplied())
            * dash_coverage(outline, paint, side, space, point)
    };
    side_color(level).lerp(side_color(upright), share)
}

fn dash_coverage(
    outline: &Outline,
    paint: &BoxPaint,
    side: usize,
    space: &Space,
    point: Vec2,
) -> f32 {
    let (period, length, round) =
        (paint.dashes.periods[side], paint.dashes.lengths[side], paint.dashes.round[side]);
    if period <= 0.0 {
        return 1.0;
    }
    let (middle, along_axis) = (outline.midway(&paint.inner), (side + 1) % 2);
    // The distances along the border from the middle of the first dash, and across it.
    let place = if outline.is_rect() {
        vec2(
            point[along_axis] - outline.edges[along_axis] - length / 2.0,
            point[side % 2] - middle.edges[side],
        )
    } else {
        perimeter_place(&middle, side, point) - vec2((1.0 - round) * length / 2.0, 0.0)
    };
    let along = (place.x - period * (place.x / period + 0.5).floor()).abs();
    let distance = if round > 0.0 { vec2(along, place.y).length() } else { along };
    sdf_coverage((distance - length / 2.0) * space.density[along_axis])
}

/// The distances along an outline, clockwise from the end of its top left corner, and across it.
fn perimeter_place(outline: &Outline, side: usize, point: Vec2) -> Vec2 {
    let (depth, arcs, size) =
        ((point.xyxy() - outline.edges) * INWARDS, arc_lengths(outline), outline.size());
    let (x, y) = (outline.radii_x, outline.radii_y);
    // Corner `i` is followed by straight part `i`: the top, right, bottom and left.
    let lead_in = vec4(x.x, y.y, x.z, y.w);
    let straight = size.xyxy() - lead_in - vec4(x.y, y.z, x.w, y.x);
    let steps = straight + arcs.yzwx();
    let starts = vec4(0.0, steps.x, steps.x + steps.y, steps.x + steps.y + steps.z);
    let (into_x, into_y) = (x - depth.xzzx(), y - depth.yyww());
    for corner in 0..4 {
        let (radii, into) = (vec2(x[corner], y[corner]), vec2(into_x[corner], into_y[corner]));
        if radii.min(into).min_element() > 0.0 {
            let place = if corner % 2 == 0 { (into / radii).yx() } else { into / radii };
            let (before, left) = ((corner + 3) % 4, place.y.atan2(place.x) / FRAC_PI_2);
            let across = into.length() * (1.0 - 1.0 / place.length());
            return vec2(starts[before] + steps[before] - left * arcs[corner], across);
        }
    }
    let part = (side + 3) % 4;
    vec2(starts[part] + depth[part] - lead_in[part], depth[side])
}

pub fn shadow_color(outline: &Outline, paint: &ShadowPaint, space: &Space, point: Vec2) -> Vec4 {
    let inside = space.coverage(outline, point);
    let shown = if paint.inset { inside } else { 1.0 - inside };
    if shown <= 0.0 {
        return Vec4::ZERO;
    }
    // A pixel's own width blurs by about 0.29, so anything less is no blur.
    let cast = if paint.deviation < 0.29 {
        space.coverage(&paint.shape, point)
    } else {
        blurred_coverage(&paint.shape, point, paint.deviation)
    };
    Vec4::from(paint.color.premultiplied()) * shown * if paint.inset { 1.0 - cast } else { cast }
}

/// The standard normal distribution, from Abramowitz and Stegun's formula 7.1.27 for erf.
#[inline]
fn normal_cdf(x: Vec4) -> Vec4 {
    let t = x.abs().min(Vec4::splat(8.0)) * FRAC_1_SQRT_2;
    let base = 1.0 + t * (0.278393 + t * (0.230389 + t * (0.000972 + t * 0.078108)));
    let tail = 0.5 / (base * base * base * base);
    Vec4::select(x.cmplt(Vec4::ZERO), tail, 1.0 - tail)
}

/// An outline under a Gaussian blur: its rectangle, which has a closed form, less its corners.
fn blurred_coverage(outline: &Outline, point: Vec2, deviation: f32) -> f32 {
    let depth = (point.xyxy() - outline.edges) * INWARDS / deviation;
    let inside = normal_cdf(depth);
    let mut coverage = (inside.x + inside.z - 1.0) * (inside.y + inside.w - 1.0);
    let (depth_x, depth_y) = (depth.xzzx(), depth.yyww());
    for corner in 0..4 {
        let radii = vec2(outline.radii_x[corner], outline.radii_y[corner]) / deviation;
        let place = vec2(depth_x[corner], depth_y[corner]);
        if radii.min_element() > 0.0
            && (place - radii).max_element() < 3.0
            && place.min_element() > -3.0
        {
            coverage -= blurred_corner(place, radii, outline.curvature);
        }
    }
    coverage.clamp(0.0, 1.0)
}

/// The blur of what a corner cuts from its rectangle, summed in eight strips. Lengths are in
/// deviations, inwards from the rectangle's corner.
fn blurred_corner(place: Vec2, radii: Vec2, curvature: f32) -> f32 {
    // The strips run across the nearest part of the curve, not along it.
    let swap = (place.y * radii.x < place.x * radii.y) == (curvature >= 0.0);
    let (place, radii) = if swap { (place.yx(), radii.yx()) } else { (place, radii) };
    let start = (place.y - 3.0).max(0.0);
    let step = ((place.y + 3.0).min(radii.y) - start) / 8.0;
    let (exponent, mut sum) = (curvature.abs().exp2(), 0.0);
    let outside = normal_cdf(Vec4::splat(-place.x));
    for first in [0.0, 4.0] {
        let y = start + (vec4(0.0, 1.0, 2.0, 3.0) + first) * step;
        let height = ((y + step / 2.0) / radii.y).clamp(Vec4::splat(1e-6), Vec4::splat(1.0 - 1e-6));
        let height = if curvature < 0.0 { height } else { 1.0 - height };
        let width = if exponent == 2.0 {
            (1.0 - height * height).sqrt()
        } else {
            (1.0 - height.powf(exponent)).max(Vec4::splat(1e-9)).powf(1.0 / exponent)
        };
        let cut = radii.x * if curvature < 0.0 { width } else { 1.0 - width };
        sum += (normal_cdf(y + step - place.y) - normal_cdf(y - place.y))
            .dot(normal_cdf(cut - place.x) - outside);
    }
    sum
}

pub fn wave_color(outline: &Outline, paint: &WavePaint, space: &Space, point: Vec2) -> Vec4 {
    let (height, frequency) =
        ((outline.size().y - paint.thickness).max(0.0) / 2.0, TAU / paint.wavelength);
    let (sin, cos) = (((point.x - outline.edges.x) / paint.wavelength).fract() * TAU).sin_cos();
    let off_curve = point.y - (outline.edges.y + outline.edges.w) / 2.0 - height * sin;
    let distance =
        off_curve.abs() / vec2(1.0, height * frequency * cos).length() - paint.thickness / 2.0;
    Vec4::from(paint.color.premultiplied())
        * sdf_coverage(distance * space.density.y).min(space.coverage(outline, point))
}
