//! 3D scenes.

use std::sync::{Arc, Mutex};

/// A handle to a 3D scene. Clones share the scene, and are equal until one of them edits it.
#[derive(Clone, Debug, Default)]
pub struct Scene3D {
    graph: Arc<Mutex<()>>,
    version: u64,
}

/// Tells scenes apart. It stays the same across clones and edits.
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
}

impl PartialEq for Scene3D {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version && (self.version == 0 || self.id() == other.id())
    }
}
