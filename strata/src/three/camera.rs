//! Cameras. Of several in one canvas, the one mounted last is used.

use glam::Vec3;
use strata_render::scene3d::{Camera, Object, Projection};

use super::object::Placing;
use crate::{
    View3D, component,
    reactive::{Live, binding},
};

fn add_camera(placing: Placing, camera: impl Fn() -> Camera + 'static) -> View3D {
    let (stage, id) = placing.add(Object::Group);
    binding(move || {
        let camera = camera();
        stage.edit(|graph| graph.set_object(id, camera));
    });
    View3D::default()
}

/// A camera that shows distant things smaller.
#[component]
pub fn PerspectiveCamera(
    /// The vertical field of view, in degrees.
    #[prop(default = 50.0)]
    fov: Live<f32>,
    /// Width over height. The picture is stretched if the canvas's differs. By default it is the canvas's.
    aspect: Option<Live<f32>>,
    /// Nothing nearer is drawn.
    #[prop(default = 0.1)]
    near: Live<f32>,
    /// Nothing farther is drawn.
    #[prop(default = 2000.0)]
    far: Live<f32>,
    /// In the parent's space.
    #[prop(into)]
    position: Option<Live<Vec3>>,
    /// What it looks at, in world space. Without one it looks down -Z.
    #[prop(into)]
    target: Option<Live<Vec3>>,
) -> View3D {
    add_camera(Placing { position, ..Placing::default() }, move || Camera {
        projection: Projection::Perspective { fov: fov.get(), aspect: aspect.map(Live::get) },
        near: near.get(),
        far: far.get(),
        target: target.map(Live::get),
    })
}

/// A camera that shows things the same size at any distance.
#[component]
pub fn OrthographicCamera(
    /// The visible height, in world units. The width follows the canvas.
    #[prop(default = 2.0)]
    height: Live<f32>,
    /// Nothing nearer is drawn.
    #[prop(default = 0.1)]
    near: Live<f32>,
    /// Nothing farther is drawn.
    #[prop(default = 2000.0)]
    far: Live<f32>,
    /// In the parent's space.
    #[prop(into)]
    position: Option<Live<Vec3>>,
    /// What it looks at, in world space. Without one it looks down -Z.
    #[prop(into)]
    target: Option<Live<Vec3>>,
) -> View3D {
    add_camera(Placing { position, ..Placing::default() }, move || Camera {
        projection: Projection::Orthographic { height: height.get() },
        near: near.get(),
        far: far.get(),
        target: target.map(Live::get),
    })
}
