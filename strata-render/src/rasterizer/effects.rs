//! Colour matrices, blend modes and masks, on premultiplied colour. The twins are in `effects.wgsl`.

use glam::{Vec3, Vec4, Vec4Swizzles, vec3};
use strata_style::types::{BlendMode, MaskComposite};

use crate::lower::{BlendPaint, MaskPaint, RecolorPaint};

#[inline]
fn unpremultiplied(color: Vec4) -> Vec3 {
    (color.xyz() / color.w.max(1e-6)).min(Vec3::ONE)
}

/// From sRGB to linear light (IEC 61966-2-1).
pub fn linear_premultiplied(color: Vec4) -> Vec4 {
    let encoded = unpremultiplied(color);
    let linear = Vec3::select(
        encoded.cmple(Vec3::splat(0.04045)),
        encoded / 12.92,
        ((encoded + 0.055) / 1.055).powf(2.4),
    );
    linear.extend(1.0) * color.w
}

#[inline]
pub fn recolor(paint: &RecolorPaint, color: Vec4) -> Vec4 {
    let changed = paint.matrix * unpremultiplied(color) + paint.offset;
    changed.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0) * (color.w * paint.opacity)
}

/// CSS Masking 1 §7.8 and §7.10.1.
#[inline]
pub fn mask_color(paint: &MaskPaint, mask: Vec4, below: Vec4) -> Vec4 {
    let value = if paint.luminance { mask.xyz().dot(vec3(0.2125, 0.7154, 0.0721)) } else { mask.w };
    match paint.composite {
        MaskComposite::Add => value + below * (1.0 - value),
        MaskComposite::Subtract => Vec4::splat(value * (1.0 - below.w)),
        MaskComposite::Intersect => below * value,
        MaskComposite::Exclude => value * (1.0 - below.w) + below * (1.0 - value),
    }
}

/// Compositing and Blending 1 §6.
pub fn blend_color(paint: &BlendPaint, source: Vec4, below: Vec4) -> Vec4 {
    let source = source * paint.opacity;
    if paint.mode == BlendMode::PlusLighter {
        let sum = (source + below).min(Vec4::ONE);
        let alpha = (sum.w - below.w) / (1.0 - below.w).max(1e-6);
        return (sum - below * (1.0 - alpha)).xyz().extend(alpha);
    }
    let color = unpremultiplied(source);
    color.lerp(blend_function(paint.mode, unpremultiplied(below), color), below.w).extend(1.0)
        * source.w
}

/// B(Cb, Cs) of Compositing and Blending 1 §10.
fn blend_function(mode: BlendMode, b: Vec3, s: Vec3) -> Vec3 {
    match mode {
        BlendMode::Normal | BlendMode::PlusLighter => s,
        BlendMode::Multiply => b * s,
        BlendMode::Screen => b + s - b * s,
        BlendMode::Overlay => hard_light(s, b),
        BlendMode::Darken => b.min(s),
        BlendMode::Lighten => b.max(s),
        BlendMode::ColorDodge => (b / (1.0 - s).max(Vec3::splat(1e-6))).min(Vec3::ONE),
        BlendMode::ColorBurn => 1.0 - ((1.0 - b) / s.max(Vec3::splat(1e-4))).min(Vec3::ONE),
        BlendMode::HardLight => hard_light(b, s),
        BlendMode::SoftLight => {
            let lifted = Vec3::select(
                b.cmple(Vec3::splat(0.25)),
                ((16.0 * b - 12.0) * b + 4.0) * b,
                b.map(f32::sqrt),
            );
            b + (2.0 * s - 1.0) * Vec3::select(s.cmple(Vec3::splat(0.5)), b * (1.0 - b), lifted - b)
        }
        BlendMode::Difference => (b - s).abs(),
        BlendMode::Exclusion => b + s - 2.0 * b * s,
        BlendMode::Hue => with_luminosity(with_saturation(s, b), b),
        BlendMode::Saturation => with_luminosity(with_saturation(b, s), b),
        BlendMode::Color => with_luminosity(s, b),
        BlendMode::Luminosity => with_luminosity(b, s),
    }
}

fn hard_light(b: Vec3, s: Vec3) -> Vec3 {
    Vec3::select(s.cmple(Vec3::splat(0.5)), 2.0 * b * s, 1.0 - 2.0 * (1.0 - b) * (1.0 - s))
}

/// A colour with the saturation of `model`.
fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let range = color.max_element() - color.min_element();
    // Less than this is the noise of dividing by alpha, and would be blown up to a full hue.
    if range < 1e-3 {
        Vec3::ZERO
    } else {
        (color - color.min_element()) * (model.max_element() - model.min_element()) / range
    }
}

/// A colour with the luminosity of `model`, drawn towards grey as far as keeps it in range.
fn with_luminosity(color: Vec3, model: Vec3) -> Vec3 {
    let weights = vec3(0.3, 0.59, 0.11);
    let (goal, tint) = (model.dot(weights), color - color.dot(weights));
    let room =
        (goal / (-tint.min_element()).max(1e-6)).min((1.0 - goal) / tint.max_element().max(1e-6));
    goal + tint * room.min(1.0)
}
