//! 3D scenes: a tree of meshes, lights and cameras that a [`shared_target`](crate::shared_target) draws.
//!
//! ```
//! use strata_render::math3d::{Affine3A, Vec3};
//! use strata_render::scene3d::{Camera, Geometry, Material, Mesh, Scene3D};
//!
//! let mut scene = Scene3D::default();
//! let cube = scene.edit(|graph| {
//!     graph.add(None, Affine3A::from_translation(Vec3::Z * 4.0), Camera::default());
//!     let mesh = Mesh::new(Geometry::cuboid(1.0, 1.0, 1.0), Material::default());
//!     graph.add(None, Affine3A::IDENTITY, mesh)
//! });
//! let before = scene.clone();
//! scene.edit(|graph| graph.set_transform(cube, Affine3A::from_rotation_y(0.5)));
//! assert_ne!(scene, before);
//! ```
//!
//! An edit only queues its object. Before a frame, the queued objects are written into flat tables
//! whose rows remember when they changed, and each target culls and batches those rows.

pub(crate) mod bounds;
mod camera;
mod color;
pub(crate) mod environment;
pub(crate) mod geometry;
mod graph;
mod light;
mod material;
pub(crate) mod microfacet;
mod model;
mod object;
mod pick;
pub(crate) mod placement;
pub(crate) mod prepare;
mod primitive;
pub(crate) mod shadow;
pub(crate) mod tables;
pub(crate) mod texture;
pub(crate) mod tracked;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use bounds::{Bounds, Ray};
pub use camera::{Camera, CameraPose, Projection, Viewpoint};
pub use color::linear_rgb;
pub use environment::{EnvironmentMap, Surroundings};
pub(crate) use geometry::Topology;
pub use geometry::{Geometry, GeometryError, Vertex};
pub use graph::{ObjectId, SceneGraph};
pub use light::{Falloff, Fog, Light, LightKind, ToneMapping};
pub use material::{AlphaMode, Map, Maps, Material};
pub use model::{Clip, Model, ModelError, PartTransform, PlacedModel};
pub use object::{Instance, Mesh, Object, Outline};
pub use pick::Intersection;
pub use texture::{Encoding, Filter, Sampler, Texture, TextureError, Wrap};

/// A handle to a scene, at a version.
///
/// Clones share the scene, so a target draws its latest state through any of them. They are equal
/// until one of them edits it, which is how a display list notices the change.
#[derive(Clone, Default)]
pub struct Scene3D {
    graph: Arc<Mutex<SceneGraph>>,
    version: u64,
}

/// Tells live scenes apart. It stays the same across clones and edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SceneId(usize);

impl Scene3D {
    /// The identity under which to keep a render target for this scene.
    pub fn id(&self) -> SceneId {
        SceneId(Arc::as_ptr(&self.graph) as usize)
    }

    /// Grows with each edit that changes something.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Changes the scene. `change` must not use another handle to it.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut SceneGraph) -> R) -> R {
        let mut graph = self.graph.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(&mut graph);
        self.version = graph.version();
        result
    }

    /// Asks something of the scene. `query` must not use another handle to it.
    pub fn read<R>(&self, query: impl FnOnce(&SceneGraph) -> R) -> R {
        query(&self.updated())
    }

    /// A hold on the scene's identity that does not keep its contents.
    pub(crate) fn downgrade(&self) -> std::sync::Weak<Mutex<SceneGraph>> {
        Arc::downgrade(&self.graph)
    }

    /// The graph, with every edit applied to its tables.
    pub(crate) fn updated(&self) -> MutexGuard<'_, SceneGraph> {
        let mut graph = self.graph.lock().unwrap_or_else(PoisonError::into_inner);
        graph.update();
        graph
    }
}

impl PartialEq for Scene3D {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version && (self.version == 0 || self.id() == other.id())
    }
}

impl fmt::Debug for Scene3D {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene3D").field("version", &self.version).finish_non_exhaustive()
    }
}
