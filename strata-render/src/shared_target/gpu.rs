//! Draws a prepared scene with wgpu.
//!
//! The renderer holds what all targets share: [`pipelines`], and the [`assets`] that scenes refer
//! to. A target holds its [`attachments`] and a copy of its scene's [`tables`].

mod assets;
mod attachments;
mod custom;
mod device;
#[cfg(test)]
mod layout_tests;
mod pipelines;
mod tables;

use std::ops::Range;
use std::sync::Arc;

use assets::Assets;
use attachments::{Picture, ShadowAtlas};
use custom::{CustomDraws, CustomPipelines};
use device::Gpu;
use pipelines::{Pipelines, Variant};
use tables::SceneBuffers;

use super::Shown;
use crate::custom_shader::PointBuffer;
use crate::scene3d::geometry::Shape;
use crate::scene3d::prepare::{Pass, PreparedScene};
use crate::scene3d::{Scene3D, SceneGraph, Topology};

/// The corners of the triangle strip that draws a line or a point.
const STROKE_CORNERS: u32 = 10;

/// The pipelines, meshes and textures that all the scenes on one device share.
#[derive(Debug)]
pub struct GpuSceneRenderer {
    gpu: Gpu,
    shared: Option<Shared>,
}

#[derive(Debug)]
struct Shared {
    pipelines: Pipelines,
    custom: CustomPipelines,
    assets: Assets,
}

/// A scene's picture, kept on the GPU. It belongs to the first renderer that draws it.
#[derive(Debug, Default)]
pub struct GpuRenderTarget {
    shown: Shown,
    picture: Option<Picture>,
    atlas: Option<ShadowAtlas>,
    buffers: SceneBuffers,
    custom: CustomDraws,
}

/// What drawing a scene on the GPU took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SceneWork {
    /// Bytes written to buffers and textures.
    pub bytes_uploaded: u64,
    /// Draw calls, those of shadow maps included.
    pub draw_calls: u32,
    /// Shadow maps redrawn. A point light has six.
    pub shadow_maps_drawn: u32,
    /// Pipelines built.
    pub pipelines_built: u32,
}

impl GpuRenderTarget {
    /// Whether its scene has been dropped.
    pub(crate) fn is_orphaned(&self) -> bool {
        self.shown.is_orphaned()
    }

    /// The picture, as premultiplied sRGB-encoded `Rgba8Unorm`, or `None` if there is nothing to show.
    pub fn view(&self) -> Option<&wgpu::TextureView> {
        self.picture.as_ref().filter(|_| !self.shown.is_blank).map(|picture| &picture.resolved)
    }
}

impl GpuSceneRenderer {
    /// A renderer for this device. It builds nothing until a scene needs it.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { gpu: Gpu::new(device, queue), shared: None }
    }

    /// Records the drawing of `scene` at `size` device pixels, unless `target` already shows that.
    /// `scale` is the number of device pixels in a logical one. A size past the device's limit gets a
    /// smaller picture.
    ///
    /// Submit `encoder` before the target is drawn again, or else drop the target.
    pub fn render_if_dirty(
        &mut self,
        target: &mut GpuRenderTarget,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene3D,
        size: [u32; 2],
        scale: f32,
    ) -> Option<SceneWork> {
        let (gpu, graph) = (&self.gpu, scene.updated());
        if !target.shown.is_of(scene) {
            target.buffers.forget_scene();
        }
        if !target.shown.update(scene, &graph, size, scale, gpu.limits.max_texture_dimension_2d) {
            return None;
        }
        if !target.shown.is_blank && !SceneBuffers::can_hold(gpu, &graph, &target.shown.prepared) {
            graph.report("a scene has more than this GPU's buffers hold, and is not drawn");
            target.shown.is_blank = true;
            target.shown.prepared.forget_shadows();
        }
        if !target.shown.is_blank {
            let shared = self.shared.get_or_insert_with(|| {
                let pipelines = Pipelines::new(gpu);
                Shared {
                    assets: Assets::new(gpu, &pipelines),
                    pipelines,
                    custom: CustomPipelines::default(),
                }
            });
            shared.draw(gpu, target, encoder, &graph);
        }
        if let Some(shared) = &mut self.shared {
            shared.assets.drop_unused();
            shared.custom.drop_unused();
        }
        Some(gpu.take_work())
    }
}

impl Shared {
    fn draw(
        &mut self,
        gpu: &Gpu,
        target: &mut GpuRenderTarget,
        encoder: &mut wgpu::CommandEncoder,
        graph: &SceneGraph,
    ) {
        let GpuRenderTarget { shown, picture, atlas, buffers, custom } = target;
        let prepared = &shown.prepared;
        buffers.upload(gpu, &self.pipelines, graph, prepared);
        custom.prepare(gpu, &mut self.custom, encoder, graph, prepared);
        let atlas =
            ShadowAtlas::fit(atlas, gpu, &self.pipelines, &mut self.assets, graph, prepared);
        let frame = Frame { gpu, graph, prepared, buffers, custom };

        let layer_of = |index: usize| prepared.shadows[index].layer;
        for maps in prepared.stale_shadows.chunk_by(|a, b| layer_of(a.0) == layer_of(b.0)) {
            let mut pass = atlas.begin_pass(encoder, layer_of(maps[0].0));
            for (index, batches) in maps {
                let view = &prepared.shadows[*index];
                pass.set_viewport(view.origin.x, view.origin.y, view.size, view.size, 0.0, 1.0);
                self.record(&frame, &mut pass, batches.clone(), None);
                gpu.count(|work| work.shadow_maps_drawn += 1);
            }
        }

        picture.take_if(|picture| picture.size != shown.size);
        let mut pass =
            picture.get_or_insert_with(|| Picture::new(gpu, shown.size)).begin_pass(encoder);
        self.record(&frame, &mut pass, 0..prepared.visible, Some(&atlas.lighting));
    }

    fn record(
        &mut self,
        frame: &Frame,
        pass: &mut wgpu::RenderPass,
        batches: Range<usize>,
        lighting: Option<&wgpu::BindGroup>,
    ) {
        let Frame { gpu, graph, prepared, buffers, custom } = frame;
        for index in batches {
            let batch = &prepared.batches[index];
            let mesh = graph.mesh_at(batch.mesh);
            let shape = &mesh.geometry.shape;
            if let Err(problem) = self.bind_shape(gpu, pass, shape) {
                graph.report(problem);
                continue;
            }
            if custom.record(gpu, pass, index, mesh) {
                continue;
            }
            let variant = Variant {
                state: batch.state,
                topology: shape.topology,
                has_maps: mesh.material.maps.is_some(),
                coated: mesh.material.clearcoat > 0.0,
                points: shape.buffer.as_ref().map(|points| points.layout),
            };
            pass.set_pipeline(self.pipelines.get(gpu, variant));
            pass.set_bind_group(0, buffers.bind_group.as_ref(), &[]);
            pass.set_bind_group(
                1,
                self.assets.maps(gpu, &self.pipelines, mesh.material.maps.as_ref()),
                &[],
            );
            if batch.state.pass != Pass::Shadow {
                pass.set_bind_group(2, lighting, &[]);
            }
            if shape.topology == Topology::Triangles {
                pass.set_vertex_buffer(1, buffers.draws());
                pass.draw_indexed(0..shape.indices.len() as u32, 0, batch.draws.clone());
                gpu.count(|work| work.draw_calls += 1);
                continue;
            }
            for draw in prepared.draws_of(batch) {
                let first = (draw.row() as u32) << 4;
                pass.draw(first..first + STROKE_CORNERS, 0..mesh.primitive_count() as u32);
                gpu.count(|work| work.draw_calls += 1);
            }
        }
    }

    fn bind_shape(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        shape: &Arc<Shape>,
    ) -> Result<(), &'static str> {
        if let Some(PointBuffer { buffer, layout, .. }) = &shape.buffer {
            let fits = layout.stride <= gpu.limits.max_vertex_buffer_array_stride;
            let buffer = self.custom.storage(gpu, buffer).filter(|_| fits).ok_or(
                "a buffer of points, or one element of it, is too large for this GPU, and is not drawn",
            )?;
            pass.set_vertex_buffer(0, buffer.slice(u64::from(layout.start)..));
            return Ok(());
        }
        let uploaded = self.assets.shape(gpu, shape);
        let uploaded =
            uploaded.ok_or("a mesh is larger than this GPU's largest buffer, and is not drawn")?;
        pass.set_vertex_buffer(0, uploaded.vertices.slice(..));
        if let Some(indices) = &uploaded.indices {
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        Ok(())
    }
}

/// What the passes of one frame read.
struct Frame<'a> {
    gpu: &'a Gpu,
    graph: &'a SceneGraph,
    prepared: &'a PreparedScene,
    buffers: &'a SceneBuffers,
    custom: &'a CustomDraws,
}
