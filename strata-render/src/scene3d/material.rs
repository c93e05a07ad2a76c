//! What surfaces are made of.

use std::sync::Arc;

use glam::{Affine2, Vec3};

use super::{Sampler, Texture};
use crate::custom_shader::CustomShaderPipeline;

/// A metallic-roughness material, as glTF defines it. Colours are linear RGB.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// The base colour.
    pub color: Vec3,
    /// The base alpha, which `alpha_mode` interprets.
    pub opacity: f32,
    /// What alpha does.
    pub alpha_mode: AlphaMode,
    /// From 0, a mirror, to 1, matte.
    pub roughness: f32,
    /// From 0, a dielectric, to 1, a metal.
    pub metalness: f32,
    /// The light that it gives off.
    pub emissive: Vec3,
    /// What a dielectric reflects when seen head-on.
    pub reflectance: Vec3,
    /// What a dielectric reflects when seen edge-on.
    pub grazing_reflectance: f32,
    /// How much of a clear varnish lies over all of that, from 0 to 1.
    pub clearcoat: f32,
    /// The roughness of the varnish.
    pub clearcoat_roughness: f32,
    /// Whether it shows its base colour whatever the light.
    pub unlit: bool,
    /// Whether back faces are drawn too.
    pub double_sided: bool,
    /// The width of lines and points, in logical pixels.
    pub stroke_width: f32,
    /// Textures, which multiply the values above.
    pub maps: Option<Arc<Maps>>,
    /// A shader that the GPU draws with instead. The other fields are then the software fallback.
    /// For [buffered points](super::Geometry::buffered_points), it only computes.
    pub shader: Option<Arc<CustomShaderPipeline>>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: Vec3::ONE,
            opacity: 1.0,
            alpha_mode: AlphaMode::Opaque,
            roughness: 1.0,
            metalness: 0.0,
            emissive: Vec3::ZERO,
            reflectance: Vec3::splat(0.04),
            grazing_reflectance: 1.0,
            clearcoat: 0.0,
            clearcoat_roughness: 0.0,
            unlit: false,
            double_sided: false,
            stroke_width: 1.0,
            maps: None,
            shader: None,
        }
    }
}

/// What the alpha of a [`Material`] does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// The surface has holes where alpha is below this.
    Mask(f32),
    /// The surface blends over what lies behind it.
    Blend {
        /// Whether it hides blended surfaces that are drawn later but lie behind it.
        depth_write: bool,
    },
}

/// The textures of a [`Material`].
#[derive(Clone, Debug, PartialEq)]
pub struct Maps {
    /// The base colour and alpha.
    pub color: Option<Map>,
    /// Roughness in green, and metalness in blue.
    pub metal_roughness: Option<Map>,
    /// Normals in tangent space, with +Y up.
    pub normal: Option<Map>,
    /// The share of indirect light that arrives, in red.
    pub occlusion: Option<Map>,
    /// The light given off.
    pub emissive: Option<Map>,
    /// How much a dielectric reflects, head-on and edge-on, in alpha.
    pub specular: Option<Map>,
    /// The colour that it reflects head-on.
    pub specular_color: Option<Map>,
    /// How much varnish there is, in red.
    pub clearcoat: Option<Map>,
    /// The roughness of the varnish, in green.
    pub clearcoat_roughness: Option<Map>,
    /// The normals of the varnish, which `normal` does not tilt.
    pub clearcoat_normal: Option<Map>,
    /// How far `normal` tilts the surface.
    pub normal_scale: f32,
    /// How much of `occlusion` applies.
    pub occlusion_strength: f32,
    /// How far `clearcoat_normal` tilts the varnish.
    pub clearcoat_normal_scale: f32,
}

impl Default for Maps {
    fn default() -> Self {
        Self {
            color: None,
            metal_roughness: None,
            normal: None,
            occlusion: None,
            emissive: None,
            specular: None,
            specular_color: None,
            clearcoat: None,
            clearcoat_roughness: None,
            clearcoat_normal: None,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            clearcoat_normal_scale: 1.0,
        }
    }
}

impl Maps {
    pub(crate) const SLOTS: usize = 10;

    /// The maps in the order of their bindings.
    pub(crate) fn slots(&self) -> [Option<&Map>; Self::SLOTS] {
        [
            &self.color,
            &self.metal_roughness,
            &self.normal,
            &self.occlusion,
            &self.emissive,
            &self.specular,
            &self.specular_color,
            &self.clearcoat,
            &self.clearcoat_roughness,
            &self.clearcoat_normal,
        ]
        .map(Option::as_ref)
    }
}

/// A texture, and how it lies on a surface. Its top left corner is at (0, 0).
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// The image.
    pub texture: Texture,
    /// How it is read.
    pub sampler: Sampler,
    /// Whether it uses the vertices' second coordinates.
    pub second_uv: bool,
    /// Applied to the coordinates first.
    pub transform: Affine2,
}

impl From<Texture> for Map {
    fn from(texture: Texture) -> Self {
        Self {
            texture,
            sampler: Sampler::default(),
            second_uv: false,
            transform: Affine2::IDENTITY,
        }
    }
}
