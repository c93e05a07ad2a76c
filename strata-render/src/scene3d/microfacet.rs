//! Integrals of the GGX microfacet model that are too slow to take for each pixel.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

/// The width and height of [`SPECULAR_ALBEDO`].
pub(crate) const ALBEDO_SIZE: usize = 16;

/// The share of light that the specular lobe reflects, as factors of the head-on and the edge-on
/// reflectance (Karis, "Real Shading in Unreal Engine 4"). Roughness grows along a row, and the
/// cosine of the view angle down a column.
pub(crate) static SPECULAR_ALBEDO: LazyLock<[Vec2; ALBEDO_SIZE * ALBEDO_SIZE]> =
    LazyLock::new(|| {
        const SAMPLES: u32 = 512;
        let center = |cell: usize| (cell as f32 + 0.5) / ALBEDO_SIZE as f32;
        let mut table = [Vec2::ZERO; ALBEDO_SIZE * ALBEDO_SIZE];
        for (column, index) in
            (0..ALBEDO_SIZE).flat_map(|column| (0..SAMPLES).map(move |i| (column, i)))
        {
            let alpha = center(column).powi(2);
            let (half, _) = sample_ggx(alpha, index, SAMPLES);
            for row in 0..ALBEDO_SIZE {
                table[row * ALBEDO_SIZE + column] +=
                    reflected(alpha, center(row), half) / SAMPLES as f32;
            }
        }
        table
    });

/// One sample's estimate of the specular albedo, with height-correlated Smith masking.
fn reflected(alpha: f32, n_dot_v: f32, half: Vec3) -> Vec2 {
    let v_dot_h = half.x * (1.0 - n_dot_v * n_dot_v).sqrt() + half.z * n_dot_v;
    let n_dot_l = 2.0 * v_dot_h * half.z - n_dot_v;
    if n_dot_l <= 0.0 {
        return Vec2::ZERO;
    }
    let stretch = |cosine: f32| (1.0 + alpha * alpha * (1.0 / (cosine * cosine) - 1.0)).sqrt();
    let unmasked = 2.0 / (stretch(n_dot_v) + stretch(n_dot_l));
    let grazing = (1.0 - v_dot_h).powi(5);
    Vec2::new(1.0 - grazing, grazing) * (unmasked * v_dot_h / (half.z * n_dot_v))
}

/// The `index`th of `count` evenly spread microfacet normals around +Z, and the GGX density there.
pub(super) fn sample_ggx(alpha: f32, index: u32, count: u32) -> (Vec3, f32) {
    const GOLDEN_TURN: f32 = 0.381_966;
    let share = (index as f32 + 0.5) / count as f32;
    let spread = 1.0 + (alpha * alpha - 1.0) * share;
    let cos_squared = (1.0 - share) / spread;
    let around = Vec2::from_angle(index as f32 * GOLDEN_TURN * TAU) * (1.0 - cos_squared).sqrt();
    (around.extend(cos_squared.sqrt()), (spread / alpha).powi(2) / PI)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_albedo_agrees_with_three_js() {
        let cells = [
            (0, 0, 0.147, 0.852),
            (3, 8, 0.756, 0.080),
            (8, 15, 0.461, 0.003),
            (15, 8, 0.889, 0.0),
        ];
        for (row, column, head_on, edge_on) in cells {
            let ours = SPECULAR_ALBEDO[row * ALBEDO_SIZE + column];
            assert!(ours.abs_diff_eq(Vec2::new(head_on, edge_on), 0.01), "{row}, {column}: {ours}");
        }
    }
}
