//! Offscreen targets that hold the picture of a 3D scene.

use strata_layout::Rect;

use crate::scene3d::Scene3D;

/// A scene's picture, drawn in software.
#[derive(Debug)]
pub struct SharedRenderTarget {
    bounds: Rect,
}

impl SharedRenderTarget {
    /// A target that covers `bounds`, in device pixels.
    pub fn new(bounds: Rect) -> Self {
        Self { bounds }
    }

    /// Moves or resizes the target. `scale` is the device pixels in a logical one.
    pub fn set_bounds(&mut self, bounds: Rect, _scale: f32) {
        self.bounds = bounds;
    }

    /// Draws the scene unless the target already shows it, and says whether it drew.
    pub fn render_if_dirty(&mut self, _scene: &Scene3D) -> bool {
        false
    }

    /// The picture's width and height.
    pub fn size(&self) -> [u32; 2] {
        [0, 0]
    }

    /// The picture's rows, top first, as premultiplied sRGB-encoded RGBA.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &[]
    }
}

/// The pipelines, meshes and textures that all the scenes on one device share.
#[derive(Debug)]
pub struct GpuSceneRenderer {}

/// A scene's picture, kept on the GPU.
#[derive(Debug, Default)]
pub struct GpuRenderTarget {}

/// What drawing a scene on the GPU took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SceneWork {
    /// Bytes written to buffers and textures.
    pub bytes_uploaded: u64,
    /// Draw calls, those of shadow maps included.
    pub draw_calls: u32,
}

impl GpuSceneRenderer {
    /// A renderer for this device. It builds nothing until a scene needs it.
    pub fn new(_device: &wgpu::Device, _queue: &wgpu::Queue) -> Self {
        Self {}
    }

    /// Records the drawing of `scene` at `size` device pixels, unless `target` already shows that.
    pub fn render_if_dirty(
        &mut self,
        _target: &mut GpuRenderTarget,
        _encoder: &mut wgpu::CommandEncoder,
        _scene: &Scene3D,
        _size: [u32; 2],
        _scale: f32,
    ) -> Option<SceneWork> {
        None
    }
}

impl GpuRenderTarget {
    /// The picture, as premultiplied sRGB-encoded `Rgba8Unorm`, or `None` if there is nothing to show.
    pub fn view(&self) -> Option<&wgpu::TextureView> {
        None
    }
}
