//! The things that a scene holds.

use glam::{Affine3A, Quat, Vec3};
use strata_style::types::Color;

use super::{Camera, Geometry, Light, Material, Topology, linear_rgb};

/// What a node of a scene is. Any of them may have children.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Object {
    /// Only a transform.
    #[default]
    Group,
    /// Something to see.
    Mesh(Mesh),
    /// Something to see by.
    Light(Light),
    /// Somewhere to see from. Of several visible ones, the newest is used.
    Camera(Camera),
}

/// A shape and its material.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// The shape.
    pub geometry: Geometry,
    /// What it is made of.
    pub material: Material,
    /// Whether it blocks lights that cast shadows. Lines and points never do.
    pub cast_shadow: bool,
    /// Whether shadows fall on it.
    pub receive_shadow: bool,
    /// A line around its silhouette.
    pub outline: Option<Outline>,
    /// Copies that are drawn in its place.
    pub instances: Option<Vec<Instance>>,
    /// If its geometry is points, draws no more than this many, from the first.
    pub point_count: Option<u32>,
}

impl Mesh {
    /// Gives a custom shader the true positions, and a `model` matrix with only the mesh's scale.
    #[inline]
    pub(super) fn suit_shader(&mut self) {
        if self.material.shader.is_some() {
            self.geometry.apply_scale();
        }
    }

    /// The number of triangles, lines or points that it draws.
    #[inline]
    pub(crate) fn primitive_count(&self) -> usize {
        let (all, is_points) =
            (self.geometry.shape.primitive_count(), self.geometry.topology() == Topology::Points);
        self.point_count.filter(|_| is_points).map_or(all, |count| all.min(count as usize))
    }

    /// One mesh, which casts and receives shadows.
    pub fn new(geometry: Geometry, material: Material) -> Self {
        Self {
            geometry,
            material,
            cast_shadow: true,
            receive_shadow: true,
            outline: None,
            instances: None,
            point_count: None,
        }
    }
}

/// A line around the silhouette of a [`Mesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// Linear RGB. It is not tone mapped.
    pub color: Vec3,
    /// In logical pixels.
    pub width: f32,
}

/// One copy of a [`Mesh`], placed in the mesh's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// Where it is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How it is stretched.
    pub scale: Vec3,
    /// Linear RGB, which multiplies the material's colour.
    pub tint: Vec3,
}

impl Instance {
    /// An untinted copy at `position`.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self {
            position: position.into(),
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            tint: Vec3::ONE,
        }
    }

    /// The same copy, tinted with an sRGB colour.
    pub fn tinted(self, color: impl Into<Color>) -> Self {
        let Color { r, g, b, .. } = color.into();
        Self { tint: linear_rgb([r, g, b]), ..self }
    }

    #[inline]
    pub(super) fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

impl From<Mesh> for Object {
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(mesh)
    }
}

impl From<Light> for Object {
    fn from(light: Light) -> Self {
        Self::Light(light)
    }
}

impl From<Camera> for Object {
    fn from(camera: Camera) -> Self {
        Self::Camera(camera)
    }
}
