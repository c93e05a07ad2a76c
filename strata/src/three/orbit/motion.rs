//! A camera's pose as angles around its target, and the moves that change it.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};
use strata_render::scene3d::{Bounds, CameraPose, Viewpoint};

/// Straight above the target, a camera would have no way to tell which way is up.
const STEEPEST: f32 = FRAC_PI_2 - 1e-3;
/// A move that is left with less than this, in radians or as a share of the distance, is over.
const ARRIVED: f32 = 2e-4;
/// The space left around a framed object.
const MARGIN: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orbit {
    target: Vec3,
    /// Around Y, from +Z. It is not wrapped, so that a glide goes the way that the pointer did.
    yaw: f32,
    /// Above the horizon.
    pitch: f32,
    pub distance: f32,
    pub zoom: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        CameraPose::default().into()
    }
}

impl From<CameraPose> for Orbit {
    fn from(CameraPose { position, target, zoom }: CameraPose) -> Self {
        let offset = position - target;
        let pitch = offset.y.atan2(offset.x.hypot(offset.z)).clamp(-STEEPEST, STEEPEST);
        Self {
            target,
            yaw: offset.x.atan2(offset.z),
            pitch,
            distance: offset.length().max(1e-6),
            zoom,
        }
    }
}

impl From<Orbit> for CameraPose {
    fn from(Orbit { target, yaw, pitch, distance, zoom }: Orbit) -> Self {
        let direction = Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
        Self { position: target + direction * distance, target, zoom }
    }
}

impl Orbit {
    /// After a drag, given as a share of the picture's height. A whole height is a whole turn.
    pub fn turned(self, drag: Vec2) -> Self {
        Self {
            yaw: self.yaw - drag.x * TAU,
            pitch: (self.pitch + drag.y * TAU).clamp(-STEEPEST, STEEPEST),
            ..self
        }
    }

    /// After a drag, in pixels, that carries along whatever lies at `depth`.
    pub fn panned(self, drag: Vec2, viewpoint: &Viewpoint, depth: f32) -> Self {
        let shift = drag / viewpoint.size * viewpoint.half_extent(depth) * Vec2::new(-2.0, 2.0);
        Self { target: self.target + viewpoint.pose.transform_vector3(shift.extend(0.0)), ..self }
    }

    /// Showing `factor` times as much. An orthographic camera does that without moving.
    pub fn zoomed(
        self,
        factor: f32,
        viewpoint: &Viewpoint,
        (nearest, farthest): (f32, f32),
    ) -> Self {
        let limited =
            |distance: f32| (distance * factor).min(farthest).max(nearest).clamp(1e-6, 1e12);
        match viewpoint.is_orthographic() {
            true => Self { zoom: self.distance / limited(self.distance / self.zoom), ..self },
            false => Self { distance: limited(self.distance), ..self },
        }
    }

    /// From the same side, with the sphere around `bounds` just in view. `viewpoint` was taken at `zoom`.
    pub fn framing(self, bounds: &Bounds, viewpoint: &Viewpoint, zoom: f32) -> Self {
        let (radius, reach) =
            (bounds.radius().max(1e-6) * MARGIN, viewpoint.half_extent(1.0).abs().min_element());
        let clear_of_it = radius + viewpoint.near().max(0.0);
        match viewpoint.is_orthographic() {
            true => Self {
                target: bounds.center(),
                distance: self.distance.max(clear_of_it),
                zoom: zoom * reach / radius,
                ..self
            },
            false => Self {
                target: bounds.center(),
                distance: (radius / reach.atan().sin()).max(clear_of_it),
                zoom: 1.0,
                ..self
            },
        }
    }

    /// A share of the way to `goal`, or all of it once what is left could not be seen.
    pub fn towards(self, goal: Self, share: f32) -> Self {
        let blend = |from: f32, to: f32| from + (to - from) * share;
        let scale = |from: f32, to: f32| from * (to / from).powf(share);
        let next = Self {
            target: self.target.lerp(goal.target, share),
            yaw: blend(self.yaw, goal.yaw),
            pitch: blend(self.pitch, goal.pitch),
            distance: scale(self.distance, goal.distance),
            zoom: scale(self.zoom, goal.zoom),
        };
        let left = [
            next.target.distance(goal.target) * goal.zoom / goal.distance,
            next.yaw - goal.yaw,
            next.pitch - goal.pitch,
            next.distance / goal.distance - 1.0,
            next.zoom / goal.zoom - 1.0,
        ];
        // Far from the origin, rounding can leave a step with no effect.
        let is_stuck = next == self && share > 0.0;
        if left.iter().any(|left| left.abs() > ARRIVED) && !is_stuck { next } else { goal }
    }
}
