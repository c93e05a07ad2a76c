//! Conversions between sRGB and linear light (IEC 61966-2-1).

use std::sync::LazyLock;

use glam::Vec3;

/// The linear value of each sRGB byte.
pub(crate) static LINEAR_FROM_BYTE: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    })
});

/// The linear RGB of an sRGB colour, as lights and materials take it.
pub fn linear_rgb(srgb: [u8; 3]) -> Vec3 {
    let table = &*LINEAR_FROM_BYTE;
    srgb.map(|byte| table[usize::from(byte)]).into()
}

/// The sRGB byte nearest to a linear value.
pub(crate) fn byte_from_linear(linear: f32) -> u8 {
    /// Finer than half the darkest sRGB step, so that every byte survives a round trip.
    const STEPS: usize = 8192;
    static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let nearest = |value: f32| {
            let midpoints = LINEAR_FROM_BYTE.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0);
            midpoints.take_while(|&midpoint| midpoint < value).count() as u8
        };
        (0..=STEPS).map(|step| nearest(step as f32 / STEPS as f32)).collect()
    });
    BYTES[((linear * STEPS as f32 + 0.5) as usize).min(STEPS)]
}

/// The sRGB encoding of linear RGB, from 0 to 1, for colours that skip tone mapping.
pub(crate) fn encoded_rgb(linear: Vec3) -> Vec3 {
    linear.map(|channel| f32::from(byte_from_linear(channel)) / 255.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_a_round_trip() {
        for byte in 0..=255 {
            assert_eq!(byte_from_linear(linear_rgb([byte; 3]).x), byte);
        }
    }
}
