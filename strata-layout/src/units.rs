//! Keeps lengths finite, and rounds them where Chromium does.

/// Chromium's limit on font sizes.
pub(crate) fn sane_font_size(size: f32) -> f32 {
    if size.is_nan() { 0.0 } else { size.clamp(0.0, 10_000.0) }
}

/// Chromium's limit on lengths, which keeps every sum finite.
pub(crate) const LIMIT: f32 = 33_554_432.0;

/// NaN becomes zero.
#[inline]
pub(crate) fn sane(length: f32) -> f32 {
    if length.is_nan() { 0.0 } else { length.clamp(-LIMIT, LIMIT) }
}
