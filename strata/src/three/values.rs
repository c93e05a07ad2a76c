//! The types of 3D props, and what converts to them.

use std::{path::PathBuf, rc::Rc};

use glam::{EulerRot, Quat, Vec3};
use strata_render::scene3d::{self, linear_rgb};
use strata_style::types::Color;

use super::Source;

/// Implements `From` for one type, from several others.
macro_rules! converts {
    ($to:ty: $($value:pat_param = $from:ty => $made:expr;)*) => {$(
        impl From<$from> for $to {
            fn from($value: $from) -> Self {
                $made
            }
        }
    )*};
}
pub(super) use converts;

/// A colour's linear RGB.
pub(super) fn rgb(color: Color) -> Vec3 {
    linear_rgb([color.r, color.g, color.b])
}

pub(super) fn alpha(color: Color) -> f32 {
    f32::from(color.a) / 255.0
}

/// The light of a colour, which its alpha dims.
pub(super) fn radiance(color: Color, intensity: f32) -> Vec3 {
    rgb(color) * alpha(color) * intensity
}

/// A turn, from a [`Quat`] or from Euler angles `[x, y, z]`, applied as Rx·Ry·Rz.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rotation(pub Quat);

converts! { Rotation:
    turn = Quat => Self(turn.normalize());
    [x, y, z] = [f32; 3] => Self(Quat::from_euler(EulerRot::XYZ, x, y, z));
    angles = Vec3 => angles.to_array().into();
}

/// A stretch, from one factor or from one for each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub Vec3);

converts! { Scale:
    factor = f32 => Self(Vec3::splat(factor));
    factors = [f32; 3] => Self(factors.into());
    factors = Vec3 => Self(factors);
}

/// A line around an object's silhouette: from a `bool` for amber or none, or from a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline(pub Option<Color>);

converts! { Outline:
    on = bool => Self(on.then_some(Color::rgb(0xf5, 0x9e, 0x0b)));
    color = Color => Self(Some(color));
    color = &str => Self(Some(color.into()));
    color = Option<Color> => Self(color);
}

impl Outline {
    pub(super) fn drawn(self) -> Option<scene3d::Outline> {
        self.0
            .filter(|color| color.a > 0)
            .map(|color| scene3d::Outline { color: rgb(color), width: 2.5 })
    }
}

/// The light that surrounds a scene, from `"none"`, `"studio"`, a colour or the path of an `.hdr` file.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Environment {
    /// Darkness.
    None,
    /// A soft, neutral room.
    #[default]
    Studio,
    /// The same radiance from every direction.
    Uniform(Color),
    /// An equirectangular `.hdr` panorama. The studio stands in until it has loaded.
    Panorama(Source),
}

converts! { Environment:
    text = &str => match text {
        "none" => Self::None,
        "studio" => Self::Studio,
        _ => Color::from_hex(text).map_or_else(|| Self::Panorama(text.into()), Self::Uniform),
    };
    text = String => text.as_str().into();
    color = Color => Self::Uniform(color);
    path = PathBuf => Self::Panorama(path.into());
    source = Source => Self::Panorama(source);
}

/// One of a model's clips, from its index or its name.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Animation {
    /// None: the model is at rest.
    #[default]
    Rest,
    /// The clip with this index.
    Index(usize),
    /// The first clip with this name.
    Named(String),
}

converts! { Animation:
    index = usize => Self::Index(index);
    index = Option<usize> => index.map_or(Self::Rest, Self::Index);
    name = &str => Self::Named(name.to_owned());
    name = String => Self::Named(name);
}

/// A list of points or directions, from a `Vec`, a slice or an array of [`Vec3`] or `[f32; 3]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vectors(pub Rc<[Vec3]>);

impl<V: Into<Vec3>> FromIterator<V> for Vectors {
    fn from_iter<I: IntoIterator<Item = V>>(vectors: I) -> Self {
        Self(vectors.into_iter().map(V::into).collect())
    }
}

impl<V: Into<Vec3>> From<Vec<V>> for Vectors {
    fn from(vectors: Vec<V>) -> Self {
        vectors.into_iter().collect()
    }
}

impl<V: Into<Vec3>, const N: usize> From<[V; N]> for Vectors {
    fn from(vectors: [V; N]) -> Self {
        vectors.into_iter().collect()
    }
}

impl<V: Into<Vec3> + Copy> From<&[V]> for Vectors {
    fn from(vectors: &[V]) -> Self {
        vectors.iter().copied().collect()
    }
}
