//! Offscreen targets that hold the picture of a 3D scene, and redraw it only when it changes.
//!
//! [`SharedRenderTarget`] draws in software. [`GpuRenderTarget`] is its twin, which a
//! [`GpuSceneRenderer`] draws with wgpu.
//!
//! ```
//! use strata_layout::Rect;
//! use strata_render::scene3d::Scene3D;
//! use strata_render::shared_target::SharedRenderTarget;
//!
//! let scene = Scene3D::default();
//! let mut target = SharedRenderTarget::new(Rect::new(0.0, 0.0, 64.0, 48.0));
//! assert!(target.render_if_dirty(&scene));
//! assert!(!target.render_if_dirty(&scene));
//! ```

mod gpu;
mod software;

use std::fmt;
use std::sync::{Mutex, Weak};

use strata_layout::Rect;

pub use gpu::{GpuRenderTarget, GpuSceneRenderer, SceneWork};

use crate::rasterizer::FrameBuffer;
use crate::scene3d::prepare::PreparedScene;
use crate::scene3d::{Scene3D, SceneGraph};

/// A scene's picture, drawn in software.
pub struct SharedRenderTarget {
    bounds: Rect,
    scale: f32,
    shown: Shown,
    rasterizer: software::Rasterizer,
    pixels: Vec<[u8; 4]>,
}

impl SharedRenderTarget {
    /// A target that covers `bounds`, in device pixels.
    pub fn new(bounds: Rect) -> Self {
        let rasterizer = software::Rasterizer::default();
        Self { bounds, scale: 1.0, shown: Shown::default(), rasterizer, pixels: Vec::new() }
    }

    /// Moves or resizes the target. `scale` is the number of device pixels in a logical one.
    pub fn set_bounds(&mut self, bounds: Rect, scale: f32) {
        (self.bounds, self.scale) = (bounds, scale);
    }

    /// Draws the scene unless the target already shows it at this size, and says whether it drew.
    pub fn render_if_dirty(&mut self, scene: &Scene3D) -> bool {
        let graph = scene.updated();
        let size = [self.bounds.width, self.bounds.height].map(|side| side.round() as u32);
        if !self.shown.update(scene, &graph, size, self.scale, software::MAX_SIZE) {
            return false;
        }
        let size = self.shown.size;
        self.pixels.resize(size[0] as usize * size[1] as usize, [0; 4]);
        match self.shown.is_blank {
            true => self.pixels.fill([0; 4]),
            false => self.rasterizer.draw(&graph, &self.shown.prepared, size, &mut self.pixels),
        }
        true
    }

    /// Draws the last picture over `surface`, within the target's bounds and `clip`.
    pub fn composite_to_surface(&self, surface: &mut FrameBuffer, clip: Option<Rect>) {
        if !self.shown.is_blank && !self.pixels.is_empty() {
            surface.draw_pixels(self.bounds, &self.pixels, self.shown.size, clip);
        }
    }

    /// Whether its scene has been dropped.
    pub(crate) fn is_orphaned(&self) -> bool {
        self.shown.is_orphaned()
    }

    /// The width and height of the last picture. Very large bounds get a smaller one, stretched.
    pub fn size(&self) -> [u32; 2] {
        self.shown.size
    }

    /// The last picture's rows, top first, as premultiplied sRGB-encoded RGBA.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }
}

impl fmt::Debug for SharedRenderTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedRenderTarget").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

/// What a target shows.
#[derive(Debug, Default)]
struct Shown {
    /// This stops another scene from taking its identity.
    scene: Weak<Mutex<SceneGraph>>,
    version: u64,
    size: [u32; 2],
    scale: f32,
    is_blank: bool,
    prepared: PreparedScene,
}

impl Shown {
    /// An 8K screen has nearly this many.
    const MAX_PIXELS: f64 = (1 << 25) as f64;

    fn is_of(&self, scene: &Scene3D) -> bool {
        self.scene.ptr_eq(&scene.downgrade())
    }

    fn is_orphaned(&self) -> bool {
        self.scene.strong_count() == 0
    }

    /// Prepares a frame unless it would be the same as the last, and says whether it did.
    fn update(
        &mut self,
        scene: &Scene3D,
        graph: &SceneGraph,
        size: [u32; 2],
        scale: f32,
        max_side: u32,
    ) -> bool {
        let [width, height] = size.map(f64::from);
        let shrink = (f64::from(max_side) / width.max(height))
            .min((Self::MAX_PIXELS / (width * height)).sqrt());
        let size = size.map(|side| ((f64::from(side) * shrink.min(1.0)) as u32).max(side.min(1)));
        let scale = if scale.is_normal() { scale.abs() } else { 1.0 } * shrink.min(1.0) as f32;
        if !self.is_of(scene) {
            self.scene = scene.downgrade();
            self.prepared.forget_shadows();
        } else if (self.version, self.size, self.scale) == (graph.version(), size, scale) {
            return false;
        }
        (self.version, self.size, self.scale) = (graph.version(), size, scale);
        self.is_blank = !self.prepared.prepare(graph, size, scale);
        true
    }
}
