//! Lights, in three.js's physical units.

use glam::Vec3;
use strata_render::scene3d::{Falloff, Light, LightKind, Object};
use strata_style::types::Color;

use super::{object::Placing, values::radiance};
use crate::{
    View3D, component,
    reactive::{Live, binding},
};

/// The props that every light has.
struct Glow {
    color: Live<Color>,
    intensity: Live<f32>,
    position: Option<Live<Vec3>>,
    cast_shadow: Option<Live<bool>>,
}

impl Glow {
    fn add(self, kind: impl Fn() -> LightKind + 'static) -> View3D {
        let (stage, id) =
            Placing { position: self.position, ..Placing::default() }.add(Object::Group);
        binding(move || {
            let color = radiance(self.color.get(), self.intensity.get());
            let light =
                Light { kind: kind(), color, cast_shadow: self.cast_shadow.is_some_and(Live::get) };
            stage.edit(|graph| graph.set_object(id, light));
        });
        View3D::default()
    }
}

/// Light that comes evenly from everywhere.
#[component]
pub fn AmbientLight(
    #[prop(into, default = Color::WHITE)] color: Live<Color>,
    /// Irradiance: matte white shows about this over π.
    #[prop(default = 1.0)]
    intensity: Live<f32>,
) -> View3D {
    Glow { color, intensity, position: None, cast_shadow: None }.add(|| LightKind::Ambient)
}

/// Light from a sky and from the ground opposite it.
#[component]
pub fn HemisphereLight(
    /// The sky's colour.
    #[prop(into, default = Color::WHITE)]
    color: Live<Color>,
    #[prop(into, default = Color::WHITE)] ground_color: Live<Color>,
    #[prop(default = 1.0)] intensity: Live<f32>,
    /// The direction of the sky.
    #[prop(into, default = Vec3::Y)]
    position: Live<Vec3>,
) -> View3D {
    Glow { color, intensity, position: Some(position), cast_shadow: None }.add(move || {
        LightKind::Hemisphere { ground: radiance(ground_color.get(), intensity.get()) }
    })
}

/// Parallel light, like the sun's, that shines from `position` towards `target`.
#[component]
pub fn DirectionalLight(
    #[prop(into, default = Color::WHITE)] color: Live<Color>,
    /// In lux.
    #[prop(default = 1.0)]
    intensity: Live<f32>,
    /// In the parent's space.
    #[prop(into, default = Vec3::Y)]
    position: Live<Vec3>,
    /// In world space.
    #[prop(into, default)]
    target: Live<Vec3>,
    cast_shadow: Option<Live<bool>>,
) -> View3D {
    Glow { color, intensity, position: Some(position), cast_shadow }
        .add(move || LightKind::Directional { target: Some(target.get()) })
}

/// Light from one point, in all directions.
#[component]
pub fn PointLight(
    #[prop(into, default = Color::WHITE)] color: Live<Color>,
    /// In candela.
    #[prop(default = 1.0)]
    intensity: Live<f32>,
    /// In the parent's space.
    #[prop(into)]
    position: Option<Live<Vec3>>,
    /// Where it has faded to nothing, or 0 for no limit.
    #[prop(default)]
    distance: Live<f32>,
    /// The power of the distance that divides it.
    #[prop(default = 2.0)]
    decay: Live<f32>,
    cast_shadow: Option<Live<bool>>,
) -> View3D {
    Glow { color, intensity, position, cast_shadow }
        .add(move || LightKind::Point(Falloff { distance: distance.get(), decay: decay.get() }))
}

/// A cone of light from `position` towards `target`.
#[component]
pub fn SpotLight(
    #[prop(into, default = Color::WHITE)] color: Live<Color>,
    /// In candela.
    #[prop(default = 1.0)]
    intensity: Live<f32>,
    /// In the parent's space.
    #[prop(into, default = Vec3::Y)]
    position: Live<Vec3>,
    /// In world space.
    #[prop(into, default)]
    target: Live<Vec3>,
    /// Where it has faded to nothing, or 0 for no limit.
    #[prop(default)]
    distance: Live<f32>,
    /// The power of the distance that divides it.
    #[prop(default = 2.0)]
    decay: Live<f32>,
    /// Half the cone's opening.
    #[prop(default = std::f32::consts::FRAC_PI_3)]
    angle: Live<f32>,
    /// The share of `angle` over which the edge fades.
    #[prop(default)]
    penumbra: Live<f32>,
    cast_shadow: Option<Live<bool>>,
) -> View3D {
    Glow { color, intensity, position: Some(position), cast_shadow }.add(move || LightKind::Spot {
        falloff: Falloff { distance: distance.get(), decay: decay.get() },
        target: Some(target.get()),
        angle: angle.get(),
        penumbra: penumbra.get(),
    })
}
