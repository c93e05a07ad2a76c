//! The twins of the functions in `formulas.wgsl`, which documents them and cites their sources.

use std::f32::consts::{FRAC_1_PI, FRAC_PI_4};

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};

use super::lanes::{Float, Triple, exp2, mix, pow, saturate};
pub(super) use crate::scene3d::geometry::normal_matrix;

#[inline(always)]
pub(super) fn d_ggx<S: Simd>(alpha: Float<S>, n_dot_h: Float<S>) -> Float<S> {
    let k = alpha / (n_dot_h * n_dot_h).mul_add(alpha.mul_sub(alpha, 1.0), 1.0).max(alpha * alpha);
    k * k * FRAC_1_PI
}

#[inline(always)]
pub(super) fn v_smith<S: Simd>(alpha: Float<S>, n_dot_l: Float<S>, n_dot_v: Float<S>) -> Float<S> {
    let a2 = alpha * alpha;
    let view = n_dot_l * mix(a2, 1.0, n_dot_v * n_dot_v).sqrt();
    let light = n_dot_v * mix(a2, 1.0, n_dot_l * n_dot_l).sqrt();
    0.5 / (view + light).max(1e-6)
}

#[inline(always)]
pub(super) fn f_schlick<S: Simd>(
    head_on: Triple<S>,
    grazing: Float<S>,
    v_dot_h: Float<S>,
) -> Triple<S> {
    let m = 1.0 - v_dot_h;
    head_on.mix(Triple::grey(grazing), (m * m) * (m * m) * m)
}

#[inline(always)]
pub(super) fn specular_energy<S: Simd>(
    head_on: Triple<S>,
    grazing: Float<S>,
    albedo: [Float<S>; 2],
) -> Triple<S> {
    let mean_fresnel = head_on * (20.0 / 21.0) + 1.0 / 21.0;
    let lost = 1.0 - albedo[0] - albedo[1];
    (head_on * albedo[0] + grazing * albedo[1]) / (mean_fresnel * lost).complement()
}

#[inline(always)]
pub(super) fn distance_falloff<S: Simd>(
    distance: Float<S>,
    inverse_range: f32,
    decay: f32,
) -> Float<S> {
    let reach = distance * inverse_range;
    let window = saturate(1.0 - (reach * reach) * (reach * reach));
    let fading = if decay == 2.0 { distance * distance } else { pow(distance, decay) };
    window * window / fading.max(0.01)
}

#[inline(always)]
pub(super) fn smooth_ramp<S: Simd>(ramp: Vec2, value: Float<S>) -> Float<S> {
    let t = saturate((value - ramp.x) * ramp.y);
    t * t * t.mul_add(-2.0, 3.0)
}

#[inline(always)]
pub(super) fn sky_share<S: Simd>(alpha: Float<S>, height: Float<S>) -> Float<S> {
    let blur = 2.0 * alpha / (1.0 + alpha);
    saturate(0.5 + 0.5 * height / mix(blur * blur, 1.0, height * height).sqrt())
}

#[inline(always)]
pub(super) fn lobe_direction<S: Simd>(
    normal: Triple<S>,
    view: Triple<S>,
    alpha: Float<S>,
) -> Triple<S> {
    (normal * (2.0 * normal.dot(view)) - view).mix(normal, alpha * alpha).normalize()
}

#[inline(always)]
pub(super) fn diffuse_radiance<S: Simd>(
    factors: &[Vec4; 9],
    Triple { x, y, z }: Triple<S>,
) -> Triple<S> {
    let terms = [x, y, z, x * y, y * z, z * x, x * x - y * y, (z * z).mul_sub(3.0, 1.0)];
    let mut sum = Triple::splat(x.simd, factors[0].xyz());
    for index in 0..terms.len() {
        sum = sum + Triple::splat(x.simd, factors[index + 1].xyz()) * terms[index];
    }
    sum.max(0.0)
}

#[inline(always)]
pub(super) fn specular_occlusion<S: Simd>(
    n_dot_v: Float<S>,
    occlusion: Float<S>,
    roughness: Float<S>,
) -> Float<S> {
    saturate(
        pow((n_dot_v + occlusion).max(1e-6), exp2(roughness.mul_sub(-16.0, 1.0))) + occlusion - 1.0,
    )
}

#[inline(always)]
pub(super) fn bounced_occlusion<S: Simd>(occlusion: Float<S>, albedo: Triple<S>) -> Triple<S> {
    let cubic = albedo * 2.0404 - 0.3324;
    let square = albedo * -4.7951 + 0.6417;
    let linear = albedo * 2.7552 + 0.6903;
    (((cubic * occlusion + square) * occlusion + linear) * occlusion).max(occlusion)
}

#[inline(always)]
pub(super) fn tone_map_neutral<S: Simd>(radiance: Triple<S>) -> Triple<S> {
    let darkest = radiance.x.min(radiance.y).min(radiance.z).min(0.08);
    let color = radiance - (darkest - 6.25 * darkest * darkest);
    let peak = color.x.max(color.y).max(color.z).max(0.76);
    let limit = 1.0 - 0.0576 / (peak - 0.52);
    Triple::grey(limit).mix(color * (limit / peak), 1.0 / (peak - limit).mul_add(0.15, 1.0))
}

#[inline(always)]
pub(super) fn tone_map_aces<S: Simd>(radiance: Triple<S>) -> Triple<S> {
    const TO_ACES: [[f32; 3]; 3] =
        [[0.59719, 0.35458, 0.04823], [0.07600, 0.90834, 0.01566], [0.02840, 0.13383, 0.83777]];
    const TO_SRGB: [[f32; 3]; 3] = [
        [1.60475, -0.53108, -0.07367],
        [-0.10208, 1.10813, -0.00605],
        [-0.00327, -0.07276, 1.07602],
    ];
    #[inline(always)]
    fn convert<S: Simd>(color: Triple<S>, [x, y, z]: [[f32; 3]; 3]) -> Triple<S> {
        Triple {
            x: color.dot_uniform(x.into()),
            y: color.dot_uniform(y.into()),
            z: color.dot_uniform(z.into()),
        }
    }
    let c = convert(radiance * (1.0 / 0.6), TO_ACES);
    convert(
        (c * (c + 0.0245786) - 0.000090537) / (c * (c * 0.983729 + 0.432951) + 0.238081),
        TO_SRGB,
    )
}

#[inline(always)]
pub(super) fn srgb_encode<S: Simd>(linear: Triple<S>) -> Triple<S> {
    #[inline(always)]
    fn channel<S: Simd>(linear: Float<S>) -> Float<S> {
        let c = saturate(linear);
        c.simd_le(0.0031308).select(c * 12.92, pow(c, 1.0 / 2.4).mul_sub(1.055, 0.055))
    }
    Triple { x: channel(linear.x), y: channel(linear.y), z: channel(linear.z) }
}

#[inline(always)]
pub(super) fn cube_face(direction: Vec3) -> usize {
    let size = direction.abs();
    let axis = if size.x >= size.y.max(size.z) { 0 } else { 2 - usize::from(size.y >= size.z) };
    2 * axis + usize::from(direction[axis] < 0.0)
}

#[inline(always)]
pub(super) fn filtered_roughness(roughness: f32, normal_dx: Vec3A, normal_dy: Vec3A) -> f32 {
    (roughness.max(0.045) + normal_dx.abs().max(normal_dy.abs()).max_element()).min(1.0)
}

pub(super) fn tangent_frame(
    normal: Vec3A,
    dx: Vec3A,
    dy: Vec3A,
    uv_dx: Vec2,
    uv_dy: Vec2,
) -> [Vec3A; 2] {
    let (across, down) = (normal.cross(dy), dx.cross(normal));
    let tangent = across * uv_dx.x + down * uv_dy.x;
    let bitangent = -(across * uv_dx.y + down * uv_dy.y);
    let scale = tangent.length_squared().max(bitangent.length_squared()).max(1e-36).sqrt().recip();
    [tangent * scale, bitangent * scale]
}

#[inline]
pub(super) fn nudge(point: Vec4, along: Vec2, eighths: f32, reach: Vec2) -> Vec4 {
    let shift = along.rotate(Vec2::from_angle(eighths * FRAC_PI_4)) * reach * point.w;
    point + Vec4::new(shift.x, shift.y, 0.0, 0.0)
}

pub(super) fn cut_at_near_plane(point: Vec4, other: Vec4) -> Vec4 {
    let inside = Vec2::new(point.w - point.z, other.w - other.z);
    let crosses = inside.x < 0.0 && inside.y > 0.0;
    if crosses { point.lerp(other, inside.x / (inside.x - inside.y)).xyww() } else { point }
}

pub(super) fn stroke_corner(a: Vec4, b: Vec4, corner: u32, reach: Vec2) -> Vec4 {
    let (start, end) = (cut_at_near_plane(a, b), cut_at_near_plane(b, a));
    let span = (end.xy() / end.w - start.xy() / start.w) / reach;
    let along = if span.length_squared() > 1e-6 { span.normalize() } else { Vec2::X };
    let at_end = corner >= 5;
    let eighths = (4 + u32::from(at_end) - corner.div_ceil(2)) as f32
        * if corner % 2 == 1 { 1.0 } else { -1.0 };
    nudge(if at_end { end } else { start }, along, eighths, reach)
}
