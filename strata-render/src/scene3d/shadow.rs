//! Fits shadow maps to lights, and gives each a place in an atlas.
//!
//! A map is fitted to the casters alone, so that nothing else can make it stale. Whatever lies
//! beside it is lit, and whatever lies beyond it is compared as if at its far end.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::proj::directx;
use glam::{Mat4, Vec2, Vec3};

use super::Bounds;
use super::camera::pose_towards;

/// The width and height of a layer of the atlas. A layer holds one map, or four faces of a cube.
pub(crate) const LAYER_SIZE: u32 = 2048;
/// 256 MiB of depth.
pub(crate) const MAX_LAYERS: u32 = 16;
/// A spot light with a larger half-angle would smear one map too thinly, and gets a cube.
const WIDEST_SPOT: f32 = 1.3;

/// One depth picture, taken from a light.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShadowView {
    /// From the world to clip space, with depth reversed.
    pub view_projection: Mat4,
    /// Its top left corner within its layer, in texels.
    pub origin: Vec2,
    /// Its width and height, in texels.
    pub size: f32,
    pub layer: u32,
    /// How far a point moves along its normal before it is compared, for each unit of clip-space
    /// `w`. It exceeds the reach of the filter, which prevents acne.
    pub normal_offset: f32,
    pub padding: [f32; 3],
}

/// The ways in which a light can look at the casters.
pub(super) enum Beam {
    Parallel { direction: Vec3 },
    Cone { apex: Vec3, direction: Vec3, half_angle: f32 },
    Sphere { center: Vec3 },
}

/// The layers of the atlas that are used up by `views`.
pub(crate) fn layer_count(views: &[ShadowView]) -> u32 {
    views.last().map_or(0, |view| view.layer + 1)
}

/// Adds the view of one light, or six in the order +X, -X, +Y, -Y, +Z, -Z.
pub(super) fn fit(beam: Beam, casters: Bounds, views: &mut Vec<ShadowView>) {
    let layer = layer_count(views);
    let mut push = |view_projection, size: u32, slot: u32, normal_offset| {
        let origin = Vec2::new((slot % 2) as f32, (slot / 2 % 2) as f32) * size as f32;
        let (size, layer) = (size as f32, layer + slot / 4);
        views.push(ShadowView {
            view_projection,
            origin,
            size,
            layer,
            normal_offset,
            padding: [0.0; 3],
        });
    };
    let perspective = |eye: Vec3, direction: Vec3, spread: f32| {
        let near = (eye.distance(casters.center()) + casters.radius()) / 2000.0;
        let projection = directx::perspective_infinite_reverse(2.0 * spread.atan(), 1.0, near);
        projection * Mat4::from(pose_towards(eye, direction).inverse())
    };
    match beam {
        Beam::Parallel { direction } => {
            let view = pose_towards(casters.center(), direction).inverse();
            let (seen, margin) = (casters.transformed(&view), casters.radius() * 0.01);
            let (min, max) = (seen.min - margin, seen.max + margin);
            let projection = directx::orthographic(min.x, max.x, min.y, max.y, -min.z, -max.z);
            let texel = (max - min).truncate().max_element() / LAYER_SIZE as f32;
            push(projection * Mat4::from(view), LAYER_SIZE, 0, 2.0 * texel);
        }
        Beam::Cone { apex, direction, half_angle } if half_angle <= WIDEST_SPOT => {
            let spread = half_angle.max(1e-3).tan();
            let texel = 2.0 * spread / LAYER_SIZE as f32;
            push(perspective(apex, direction, spread), LAYER_SIZE, 0, 2.0 * texel);
        }
        Beam::Cone { apex: center, .. } | Beam::Sphere { center } => {
            let size = LAYER_SIZE / 2;
            let texel = 2.0 / size as f32;
            // Faces overlap, so that the offset and the filter stay inside the one that is chosen.
            let spread = 1.0 + 6.0 * texel;
            let axes = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            for (face, axis) in (0..).zip(axes) {
                push(perspective(center, axis, spread), size, face, 2.0 * texel);
            }
        }
    }
}
