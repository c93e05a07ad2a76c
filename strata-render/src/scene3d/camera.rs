//! Cameras, and the mapping between the world and the picture.

use glam::camera::rh::proj::directx;
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3};

use super::Ray;

/// A point of view. It stands where its object is, and looks down that object's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// How depth affects size.
    pub projection: Projection,
    /// Nothing nearer than this is drawn.
    pub near: f32,
    /// Nothing farther than this is drawn.
    pub far: f32,
    /// A point in world space to look at instead, with +Y up.
    pub target: Option<Vec3>,
}

/// How a [`Camera`] flattens the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Distant things look smaller.
    Perspective {
        /// The vertical field of view, in degrees.
        fov: f32,
        /// Width over height. The picture is stretched if its own differs. `None` follows the picture.
        aspect: Option<f32>,
    },
    /// Size does not depend on distance.
    Orthographic {
        /// The visible height, in world units.
        height: f32,
    },
}

impl Default for Camera {
    fn default() -> Self {
        let projection = Projection::Perspective { fov: 50.0, aspect: None };
        Self { projection, near: 0.1, far: 2000.0, target: None }
    }
}

/// Where a camera is and what it looks at, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraPose {
    /// Where it is.
    pub position: Vec3,
    /// What it looks at, with +Y up.
    pub target: Vec3,
    /// How much the picture is magnified. An orthographic camera zooms by this, and not by moving.
    pub zoom: f32,
}

impl CameraPose {
    /// A pose that is not magnified.
    pub fn new(position: impl Into<Vec3>, target: impl Into<Vec3>) -> Self {
        Self { position: position.into(), target: target.into(), zoom: 1.0 }
    }

    /// Whether it describes a view.
    pub fn is_finite(&self) -> bool {
        self.position.is_finite()
            && self.target.is_finite()
            && self.zoom.is_normal()
            && self.zoom > 0.0
    }
}

impl Default for CameraPose {
    fn default() -> Self {
        Self::new([0.0, 0.0, 5.0], Vec3::ZERO)
    }
}

/// A camera, placed in the world and fitted to a picture.
///
/// Depth is reversed, 1 at the near plane and 0 at the far one, which spreads the precision of a
/// float evenly over distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// From the camera's space to the world. It only turns and moves.
    pub pose: Affine3A,
    /// From the camera's space to clip space.
    pub projection: Mat4,
    /// The picture's width and height, in any unit.
    pub size: Vec2,
    near: f32,
    far: f32,
}

impl Viewpoint {
    /// `None` where the numbers describe no view, such as a NaN position.
    pub(super) fn new(
        camera: &Camera,
        world: &Affine3A,
        moved_to: Option<CameraPose>,
        size: Vec2,
    ) -> Option<Self> {
        let eye = moved_to.map_or(world.translation.into(), |pose| pose.position);
        let pose = match moved_to.map(|pose| pose.target).or(camera.target) {
            Some(target) => pose_towards(eye, target - eye),
            None => {
                let (_, rotation, _) = world.to_scale_rotation_translation();
                Affine3A::from_rotation_translation(rotation.normalize(), eye)
            }
        };
        let (mut near, far) = (camera.near, camera.far.min(1e18));
        let projection = match camera.projection {
            Projection::Perspective { fov, aspect } => {
                near = near.max(1e-6);
                let aspect = aspect.filter(|aspect| aspect.is_normal() && *aspect > 0.0);
                let fov = fov.clamp(0.01, 179.0).to_radians();
                directx::perspective(fov, aspect.unwrap_or(size.x / size.y), far, near)
            }
            Projection::Orthographic { height } => {
                let half = size * (height / size.y / 2.0);
                directx::orthographic(-half.x, half.x, -half.y, half.y, far, near)
            }
        };
        let zoom = moved_to.map_or(1.0, |pose| pose.zoom);
        let projection = Mat4::from_scale(Vec3::new(zoom, zoom, 1.0)) * projection;
        let sound = near < far && pose.is_finite() && projection.is_finite();
        sound.then_some(Self { pose, projection, size, near, far })
    }

    /// From the world to the camera's space.
    pub(crate) fn view(&self) -> Mat4 {
        self.pose.inverse().into()
    }

    /// Whether the projection is orthographic.
    pub fn is_orthographic(&self) -> bool {
        self.projection.w_axis.w != 0.0
    }

    /// Half the width and height of what is visible at `distance` in front of the camera.
    pub fn half_extent(&self, distance: f32) -> Vec2 {
        let reach = if self.is_orthographic() { 1.0 } else { distance };
        reach / Vec2::new(self.projection.x_axis.x, self.projection.y_axis.y)
    }

    /// Where a point in the world lies in the picture, measured from its top left corner. `None` if
    /// it is not between the near and far planes.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.view().transform_point3(point);
        let place = seen.truncate() / self.half_extent(-seen.z) * Vec2::new(0.5, -0.5) + 0.5;
        (self.near..=self.far).contains(&-seen.z).then_some(place * self.size)
    }

    /// The ray through a point in the picture, from the near plane to the far one.
    pub fn ray_through(&self, point: Vec2) -> Ray {
        let place = (point / self.size - 0.5) * Vec2::new(2.0, -2.0);
        let at = |distance: f32| (place * self.half_extent(distance)).extend(-distance);
        let (direction, stretch) = (at(1.0) - at(0.0)).normalize_and_length();
        let start = self.near;
        Ray {
            origin: self.pose.transform_point3(at(start)),
            direction: self.pose.transform_vector3(direction),
            length: (self.far - start) * stretch,
        }
    }

    /// The distance from the camera to the near plane.
    pub fn near(&self) -> f32 {
        self.near
    }
}

/// The pose at `eye` whose -Z is `direction`, with +Y as nearly up as it can be.
pub(super) fn pose_towards(eye: Vec3, direction: Vec3) -> Affine3A {
    let back = (-direction).normalize_or(Vec3::Z);
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    Affine3A::from_mat3_translation(Mat3::from_cols(right, back.cross(right), back), eye)
}
