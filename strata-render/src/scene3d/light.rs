//! Lights, and what else bears on a whole scene.

use glam::Vec3;

/// A source of light. It stands where its object is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Linear RGB times the intensity: lux, or candela for point and spot lights.
    pub color: Vec3,
    /// Whether meshes block it. Ambient and hemisphere lights are never blocked.
    pub cast_shadow: bool,
}

/// How a [`Light`] spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// Evenly from everywhere.
    Ambient,
    /// From a sky that lies towards the light's position, and from the ground opposite it.
    Hemisphere {
        /// The ground's linear RGB times the intensity.
        ground: Vec3,
    },
    /// In parallel rays.
    Directional {
        /// The point in world space that it shines at. `None` shines down the object's -Z.
        target: Option<Vec3>,
    },
    /// From one point in all directions.
    Point(Falloff),
    /// From one point in a cone.
    Spot {
        /// How it fades with distance.
        falloff: Falloff,
        /// The point in world space that it shines at. `None` shines down the object's -Z.
        target: Option<Vec3>,
        /// The half-angle of the cone, in radians.
        angle: f32,
        /// The share of `angle` over which the edge fades.
        penumbra: f32,
    },
}

/// How a light fades with distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Falloff {
    /// The distance at which it has faded to nothing, or 0 for no limit.
    pub distance: f32,
    /// The power of the distance that divides it. Real light has 2.
    pub decay: f32,
}

/// How unbounded light becomes a colour that a screen can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToneMapping {
    /// Cuts each channel off at 1.
    None,
    /// Khronos PBR Neutral, which keeps colours true and rolls highlights off.
    #[default]
    Neutral,
    /// A filmic curve with more contrast.
    Aces,
}

impl From<&str> for ToneMapping {
    /// From `"none"`, `"neutral"` or `"aces"`. Any other name gives the default.
    fn from(name: &str) -> Self {
        match name {
            "none" => Self::None,
            "aces" => Self::Aces,
            _ => Self::Neutral,
        }
    }
}

/// A haze that hides what is far from the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Its colour, in linear RGB. It is not tone mapped, so it can match a background.
    pub color: Vec3,
    /// The depth at which it starts.
    pub near: f32,
    /// The depth at which it hides everything.
    pub far: f32,
}
