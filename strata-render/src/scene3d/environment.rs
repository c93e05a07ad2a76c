//! Light from the surroundings, prefiltered for each roughness.
//!
//! Directions are laid out on an octahedral map (Cigolle et al., "A Survey of Efficient
//! Representations for Independent Unit Vectors") whose outer texels lie on the fold, so that plain
//! bilinear filtering shows no seam.

use std::f32::consts::{PI, TAU};
use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec2, Vec3, Vec3A, Vec3Swizzles};
use rayon::prelude::*;

use super::TextureError;
use super::microfacet::sample_ggx;

/// What surrounds a scene. It lights the scene, and is not drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Surroundings {
    /// A soft, neutral room.
    #[default]
    Studio,
    /// The same linear radiance from every direction. Zero is darkness.
    Uniform(Vec3),
    /// A panorama.
    Map(EnvironmentMap),
}

impl Surroundings {
    pub(crate) fn map(&self) -> Option<&EnvironmentMap> {
        static STUDIO: LazyLock<EnvironmentMap> =
            LazyLock::new(|| EnvironmentMap::new(128, studio));
        match self {
            Self::Studio => Some(&STUDIO),
            Self::Uniform(_) => None,
            Self::Map(map) => Some(map),
        }
    }
}

/// A panorama, prepared for lighting. Clones share the data, and only clones are equal.
#[derive(Clone)]
pub struct EnvironmentMap(pub(crate) Arc<Prefiltered>);

/// The number of roughness levels.
pub(crate) const LEVELS: usize = 6;
/// The width below which a level would show its texels.
pub(crate) const MIN_LEVEL_SIZE: usize = 32;

pub(crate) struct Prefiltered {
    /// Level `i` is for the roughness `r` where `r (2 - r) = i / (LEVELS - 1)`.
    pub levels: [Octahedral; LEVELS],
    /// The mean radiance that a matte surface receives, as factors of [`harmonics`].
    pub diffuse: [Vec3A; 9],
}

/// Radiance in every direction.
pub(crate) struct Octahedral {
    pub size: usize,
    pub texels: Vec<Vec3A>,
}

impl EnvironmentMap {
    /// From the bytes of an equirectangular `.hdr` file.
    pub fn decode(file: &[u8]) -> Result<Self, TextureError> {
        let image = image::load_from_memory_with_format(file, image::ImageFormat::Hdr);
        let image = image.map_err(crate::image::ImageFileError::from)?.into_rgb32f();
        Self::equirectangular(image.dimensions().into(), image.as_chunks().0)
    }

    /// From the rows of an equirectangular panorama in linear RGB, top first. Its middle lies towards +X.
    fn equirectangular(size: [u32; 2], pixels: &[[f32; 3]]) -> Result<Self, TextureError> {
        TextureError::check_size(size, pixels.len())?;
        let [width, height] = size.map(|side| side as usize);
        let pixel = |direction: Vec3| {
            let x = (direction.z.atan2(direction.x) / TAU + 0.5) * width as f32;
            let y = direction.y.clamp(-1.0, 1.0).acos() / PI * height as f32;
            let pixel = pixels[(y as usize).min(height - 1) * width + (x as usize).min(width - 1)];
            // The GPU holds half floats.
            pixel.map(|channel| if channel > 0.0 { channel.min(6e4) } else { 0.0 }).into()
        };
        // Averaging a finer map keeps the energy of a sun that is only a few pixels wide.
        let fine = Octahedral::from_fn(1024, pixel).halved().halved();
        Ok(Self::new(fine.size, |direction| fine.towards(direction)))
    }

    fn new(size: usize, radiance: impl Fn(Vec3) -> Vec3A + Sync) -> Self {
        let mut pyramid = vec![Octahedral::from_fn(size, &radiance)];
        while let Some(last) = pyramid.last().filter(|last| last.size > 8) {
            pyramid.push(last.halved());
        }
        let levels = std::array::from_fn(|level| {
            let roughness = 1.0 - (1.0 - level as f32 / (LEVELS - 1) as f32).sqrt();
            match level {
                0 => Octahedral { size, texels: pyramid[0].texels.clone() },
                _ => prefilter(&pyramid, (size >> level).max(MIN_LEVEL_SIZE), roughness),
            }
        });
        Self(Arc::new(Prefiltered { levels, diffuse: project_diffuse(&pyramid[1]) }))
    }
}

impl PartialEq for EnvironmentMap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for EnvironmentMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EnvironmentMap").finish_non_exhaustive()
    }
}

/// Where a direction lies on the map, from 0 to 1.
#[inline]
pub(crate) fn octahedral_uv(direction: Vec3) -> Vec2 {
    let flat = direction.xz() / direction.abs().element_sum();
    let folded = (1.0 - Vec2::new(flat.y, flat.x).abs()).copysign(flat);
    (if direction.y < 0.0 { folded } else { flat }) * 0.5 + 0.5
}

/// The point of the octahedron that lies at `uv`.
fn octahedron_point(uv: Vec2) -> Vec3 {
    let flat = uv * 2.0 - 1.0;
    let y = 1.0 - flat.abs().element_sum();
    let unfolded = flat - Vec2::splat((-y).max(0.0)).copysign(flat);
    Vec3::new(unfolded.x, y, unfolded.y)
}

impl Octahedral {
    fn point(size: usize, index: usize) -> Vec3 {
        octahedron_point(
            Vec2::new((index % size) as f32, (index / size) as f32) / (size - 1) as f32,
        )
    }

    fn from_fn(size: usize, radiance: impl Fn(Vec3) -> Vec3A + Sync) -> Self {
        let texel = |index| radiance(Self::point(size, index).normalize());
        let texels = crate::workers::run(|| (0..size * size).into_par_iter().map(texel).collect());
        Self { size, texels }
    }

    fn towards(&self, direction: Vec3) -> Vec3A {
        let place = octahedral_uv(direction) * (self.size - 1) as f32;
        let cell = place.as_uvec2().min(UVec2::splat(self.size as u32 - 2));
        self.blend(cell.y as usize * self.size + cell.x as usize, place - cell.as_vec2())
    }

    /// Blends the two by two texels whose top left one is `first`, with shares for the right and the
    /// lower ones.
    #[inline(always)]
    pub fn blend(&self, first: usize, shares: Vec2) -> Vec3A {
        let (upper, lower) = (&self.texels[first..][..2], &self.texels[first + self.size..][..2]);
        let between = |from: Vec3A, to: Vec3A, share: f32| from + (to - from) * share;
        between(
            between(upper[0], upper[1], shares.x),
            between(lower[0], lower[1], shares.x),
            shares.y,
        )
    }

    fn halved(&self) -> Self {
        let reach = 1.5 / self.size as f32;
        Self::from_fn(self.size / 2, |direction| {
            let (a, b) = direction.any_orthonormal_pair();
            let taps =
                [a + b, a - b, b - a, -a - b].map(|step| self.towards(direction + step * reach));
            taps.iter().sum::<Vec3A>() / 4.0
        })
    }
}

/// Blurs by the GGX lobe seen head-on (Karis, "Real Shading in Unreal Engine 4"). Each tap reads the
/// level whose texels match its solid angle (Křivánek and Colbert, "Real-time Shading with Filtered
/// Importance Sampling"), so that few taps give no noise.
fn prefilter(pyramid: &[Octahedral], size: usize, roughness: f32) -> Octahedral {
    let count = if size > MIN_LEVEL_SIZE { 16 } else { 64 };
    let alpha = roughness * roughness;
    let texel_angle = 4.0 * PI / pyramid[0].texels.len() as f32;
    let tap = |index| {
        let (half, density) = sample_ggx(alpha, index, count);
        let level = 0.5 * (4.0 / (count as f32 * density * texel_angle)).log2() + 0.5;
        (2.0 * half.z * half - Vec3::Z, &pyramid[(level as usize).min(pyramid.len() - 1)])
    };
    let taps: Vec<_> = (0..count).map(tap).filter(|(light, _)| light.z > 0.0).collect();
    let total: f32 = taps.iter().map(|(light, _)| light.z).sum();
    Octahedral::from_fn(size, |normal| {
        let (a, b) = normal.any_orthonormal_pair();
        let read = |(light, level): &(Vec3, &Octahedral)| {
            level.towards(a * light.x + b * light.y + normal * light.z) * light.z
        };
        taps.iter().map(read).sum::<Vec3A>() / total
    })
}

/// The spherical harmonics of bands 0 to 2, less their constant factors.
fn harmonics(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
    [1.0, x, y, z, x * y, y * z, z * x, x * x - y * y, 3.0 * z * z - 1.0]
}

/// Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps".
fn project_diffuse(map: &Octahedral) -> [Vec3A; 9] {
    /// For each term, its band's cosine-lobe factor over the mean of the term's square.
    const FACTORS: [f32; 9] = [1.0, 2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.9375, 0.3125];
    let (mut sums, mut total) = ([Vec3A::ZERO; 9], 0.0);
    for (index, radiance) in map.texels.iter().enumerate() {
        let (direction, distance) = Octahedral::point(map.size, index).normalize_and_length();
        // Texels on the fold appear twice.
        let share = |cell: usize| if cell.is_multiple_of(map.size - 1) { 0.5 } else { 1.0 };
        let solid_angle = share(index % map.size) * share(index / map.size) / distance.powi(3);
        total += solid_angle;
        for (sum, term) in sums.iter_mut().zip(harmonics(direction)) {
            *sum += radiance * (term * solid_angle);
        }
    }
    std::array::from_fn(|term| sums[term] * FACTORS[term] / total)
}

/// A grey room, darker towards the floor, with four soft boxes. A white matte surface that faces up
/// or towards the key light shows just under 1.
fn studio(direction: Vec3) -> Vec3A {
    /// The direction, half the width and height at distance 1, and the radiance of each.
    const SOFT_BOXES: [(Vec3, Vec2, f32); 4] = [
        (Vec3::new(0.0, 1.0, 0.1), Vec2::new(0.5, 0.3), 2.2),
        (Vec3::new(-0.6, 0.5, 0.75), Vec2::new(0.36, 0.28), 4.2),
        (Vec3::new(1.0, 0.25, 0.3), Vec2::new(0.14, 0.45), 2.4),
        (Vec3::new(0.2, 0.45, -1.0), Vec2::new(0.6, 0.14), 3.0),
    ];
    let ramp = |from: f32, to: f32, value: f32| {
        let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    };
    let room = 0.14 + 0.12 * ramp(-0.9, -0.1, direction.y) + 0.14 * ramp(-0.12, 0.25, direction.y);
    let lamps = SOFT_BOXES.map(|(towards, half, radiance)| {
        let pose = super::camera::pose_towards(Vec3::ZERO, towards);
        let seen = pose.matrix3.transpose_mul_vec3(direction);
        let outside = (seen.xy() / (-seen.z).max(1e-3)).abs() - half;
        radiance * ramp(0.07, -0.07, outside.x) * ramp(0.07, -0.07, outside.y)
    });
    Vec3A::splat(room + lamps.iter().sum::<f32>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bright_upper_half_gives_the_irradiance_of_a_hemisphere() {
        let map = EnvironmentMap::equirectangular([1, 2], &[[1.0; 3], [0.0; 3]]).unwrap();
        let roughest = &map.0.levels[LEVELS - 1];
        for normal in [Vec3::Y, Vec3::X, Vec3::NEG_Y, Vec3::new(0.0, 0.6, -0.8)] {
            let expected = 0.5 + 0.5 * normal.y;
            let terms = map.0.diffuse.iter().zip(harmonics(normal));
            let diffuse: f32 = terms.map(|(factor, term)| factor.x * term).sum();
            assert!((diffuse - expected).abs() < 0.01, "{normal}: {diffuse}");
            assert!((roughest.towards(normal).x - expected).abs() < 0.06, "{normal}");
        }
    }
}
