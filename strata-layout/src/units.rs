//! Keeps lengths finite, and rounds them where Chromium does.

use strata_style::types::{Dimension, LengthPercentage};

/// Chromium lays out in steps of this size. Content may exceed its room by one step and still fit.
pub(crate) const STEP: f32 = 1.0 / 64.0;

/// Rounds towards zero to a [`STEP`]. NaN becomes zero, and nothing exceeds 2²⁵ pixels.
#[inline]
pub(crate) fn sane(length: f32) -> f32 {
    // The nudge keeps a product such as 0.1 × 240 from falling a step short.
    (length * 64.0 + 0.01f32.copysign(length)) as i32 as f32 * STEP
}

/// Rounds a text's width up to a [`STEP`].
#[inline]
pub(crate) fn step_up(width: f32) -> f32 {
    sane(width + STEP * 0.98)
}

#[inline]
pub(crate) fn resolve(length: LengthPercentage, basis: f32) -> f32 {
    sane(length.resolve(basis))
}

/// `None` for a percentage of an indefinite size.
#[inline]
pub(crate) fn try_resolve(length: LengthPercentage, basis: Option<f32>) -> Option<f32> {
    length.fixed().or_else(|| Some(length.resolve(basis?))).map(sane)
}

/// Whether a size depends on that of the containing block.
#[inline]
pub(crate) fn is_percentage(size: Dimension) -> bool {
    matches!(size, Dimension::Length(length) if length.fixed().is_none())
}

/// A border is a whole number of device pixels, and at least one (CSS Values 4 §6.3).
pub(crate) fn snap_border(width: f32, scale: f32) -> f32 {
    let width = sane(width);
    if width > 0.0 { (width * scale + 1e-3).floor().max(1.0) / scale } else { 0.0 }
}

/// Chromium's limit on font sizes.
pub(crate) fn sane_font_size(size: f32) -> f32 {
    if size.is_nan() { 0.0 } else { size.clamp(0.0, 10_000.0) }
}
