//! The materials that a mesh or a part of a model can have.

use std::{rc::Rc, sync::Arc};

use glam::{Affine2, Vec2};
use strata_render::scene3d::{AlphaMode, Encoding, Map, Maps, Material, ObjectId, Texture};
use strata_style::types::Color;

use super::{
    Source,
    asset::{self, Asset, Request},
    stage::{Anchor, Stage, Turn},
    values::{alpha, radiance, rgb},
};
use crate::{
    View3D, component,
    reactive::{Live, Signal, binding, memo},
    report::report,
};

/// What a material is given to.
#[derive(Clone, Copy)]
pub(super) enum MaterialSlot {
    Mesh(ObjectId),
    /// A part of a model, which has its own material again while this holds none.
    Part(Signal<Option<Material>>),
}

impl MaterialSlot {
    fn set(self, stage: &Rc<Stage>, material: Option<Material>) {
        match self {
            Self::Mesh(id) => stage.edit(|graph| {
                graph.set_mesh(id, |mesh| &mut mesh.material, material.unwrap_or_default())
            }),
            Self::Part(slot) if slot.is_alive() => slot.set(material),
            Self::Part(_) => {}
        }
    }
}

/// Gives the enclosing mesh or part its material, until the current component ends.
pub(super) fn dress(material: impl Fn() -> Material + 'static) {
    let anchor = Anchor::here();
    let Some(slot) = anchor.material else {
        return report("a material must be the child of a <Mesh>, <Instances> or <Node>");
    };
    let stage = anchor.stage.clone();
    anchor.take_turn(Turn::Material, move || slot.set(&stage, None));
    binding(move || slot.set(&anchor.stage, Some(material())));
}

/// A material of one colour, which blends if that or `opacity` lets anything through.
pub(super) fn tinted(color: Color, opacity: f32) -> Material {
    let opacity = opacity * alpha(color);
    let alpha_mode =
        if opacity < 1.0 { AlphaMode::Blend { depth_write: true } } else { AlphaMode::Opaque };
    Material { color: rgb(color), opacity, alpha_mode, ..Material::default() }
}

/// An image for a material: a file, from what makes a [`Source`], or a [`Texture`].
#[derive(Clone, Debug, PartialEq)]
pub enum TextureSource {
    /// A PNG, JPEG, WebP or GIF file. The material goes without it until it has loaded.
    File(Source),
    /// Pixels that are ready.
    Ready(Texture),
}

impl<T: Into<Source>> From<T> for TextureSource {
    fn from(source: T) -> Self {
        Self::File(source.into())
    }
}

impl From<Texture> for TextureSource {
    fn from(texture: Texture) -> Self {
        Self::Ready(texture)
    }
}

/// The props that both built-in materials have.
struct Base {
    color: Option<Live<Color>>,
    opacity: Option<Live<f32>>,
    double_sided: Option<Live<bool>>,
    transparent: Option<Live<bool>>,
    alpha_cutoff: Option<Live<f32>>,
    repeat: Option<Live<Vec2>>,
    /// In the order of the fields of [`Maps`].
    maps: [Option<Live<TextureSource>>; 5],
}

impl Base {
    fn dress(self, finish: impl Fn(Material) -> Material + 'static) -> View3D {
        let maps =
            self.maps.iter().any(Option::is_some).then(|| follow_maps(self.maps, self.repeat));
        dress(move || {
            let mut material = tinted(
                self.color.map_or(Color::WHITE, Live::get),
                self.opacity.map_or(1.0, Live::get),
            );
            if self.transparent.is_some_and(Live::get) {
                material.alpha_mode = AlphaMode::Blend { depth_write: true };
            }
            if let Some(cutoff) = self.alpha_cutoff {
                material.alpha_mode = AlphaMode::Mask(cutoff.get());
            }
            material.double_sided = self.double_sided.is_some_and(Live::get);
            material.maps = maps.map(Live::get);
            finish(material)
        });
        View3D::default()
    }
}

fn follow_maps(
    sources: [Option<Live<TextureSource>>; 5],
    repeat: Option<Live<Vec2>>,
) -> Live<Arc<Maps>> {
    use Encoding::{Linear, Srgb};
    let textures: [_; 5] = std::array::from_fn(|slot| {
        let (source, encoding) = (sources[slot]?, [Srgb, Linear, Linear, Linear, Srgb][slot]);
        let loaded = asset::watch(move || match source.get() {
            TextureSource::File(file) => Some(Request::Texture(file, encoding)),
            TextureSource::Ready(_) => None,
        });
        Some((source, loaded))
    });
    memo(move || {
        let transform = Affine2::from_scale(repeat.map_or(Vec2::ONE, Live::get));
        let [color, metal_roughness, normal, occlusion, emissive] = textures.map(|texture| {
            let (source, loaded) = texture?;
            match (source.get(), loaded.get()) {
                (TextureSource::Ready(texture), _) | (_, Some(Ok(Asset::Texture(texture)))) => {
                    Some(Map { transform, ..texture.into() })
                }
                _ => None,
            }
        });
        Arc::new(Maps { color, metal_roughness, normal, occlusion, emissive, ..Maps::default() })
    })
}

/// A lit surface: three.js's `MeshStandardMaterial`. Each map multiplies its plain value.
#[component]
pub fn StandardMaterial(
    /// White by default.
    #[prop(into)]
    color: Option<Live<Color>>,
    /// From 0, a mirror, to 1, matte, which is the default.
    roughness: Option<Live<f32>>,
    /// From 0, the default, to 1, a metal.
    metalness: Option<Live<f32>>,
    /// The light that it gives off. It lights nothing else.
    #[prop(into)]
    emissive: Option<Live<Color>>,
    /// Multiplies `emissive`.
    emissive_intensity: Option<Live<f32>>,
    /// Below 1, it blends with what lies behind.
    opacity: Option<Live<f32>>,
    /// Whether back faces are drawn too.
    double_sided: Option<Live<bool>>,
    /// Whether it blends even at full opacity, for the alpha of `map` or of the vertices.
    transparent: Option<Live<bool>>,
    /// Cuts holes where alpha is below this, instead of blending.
    alpha_cutoff: Option<Live<f32>>,
    /// Colour and alpha.
    #[prop(into)]
    map: Option<Live<TextureSource>>,
    /// Roughness in green, and metalness in blue.
    #[prop(into)]
    metal_roughness_map: Option<Live<TextureSource>>,
    /// Normals in tangent space, with +Y up.
    #[prop(into)]
    normal_map: Option<Live<TextureSource>>,
    /// The share of ambient and environment light that arrives, in red.
    #[prop(into)]
    occlusion_map: Option<Live<TextureSource>>,
    /// The light given off.
    #[prop(into)]
    emissive_map: Option<Live<TextureSource>>,
    /// How often the maps repeat, across and down.
    #[prop(into)]
    repeat: Option<Live<Vec2>>,
) -> View3D {
    let maps = [map, metal_roughness_map, normal_map, occlusion_map, emissive_map];
    Base { color, opacity, double_sided, transparent, alpha_cutoff, repeat, maps }.dress(
        move |base| Material {
            roughness: roughness.map_or(1.0, Live::get),
            metalness: metalness.map_or(0.0, Live::get),
            emissive: radiance(
                emissive.map_or(Color::BLACK, Live::get),
                emissive_intensity.map_or(1.0, Live::get),
            ),
            ..base
        },
    )
}

/// A surface that ignores lights and shadows. It is still tone mapped.
#[component]
pub fn BasicMaterial(
    /// White by default.
    #[prop(into)]
    color: Option<Live<Color>>,
    /// Below 1, it blends with what lies behind.
    opacity: Option<Live<f32>>,
    /// Whether back faces are drawn too.
    double_sided: Option<Live<bool>>,
    /// Whether it blends even at full opacity, for the alpha of `map` or of the vertices.
    transparent: Option<Live<bool>>,
    /// Cuts holes where alpha is below this, instead of blending.
    alpha_cutoff: Option<Live<f32>>,
    /// Multiplies the colour and alpha.
    #[prop(into)]
    map: Option<Live<TextureSource>>,
    /// How often the map repeats, across and down.
    #[prop(into)]
    repeat: Option<Live<Vec2>>,
) -> View3D {
    let maps = [map, None, None, None, None];
    Base { color, opacity, double_sided, transparent, alpha_cutoff, repeat, maps }
        .dress(|base| Material { unlit: true, ..base })
}
