//! The textures that a target draws into.

use wgpu::{BindingResource, LoadOp, Operations, StoreOp, TextureUsages, TextureViewDimension};

use super::assets::Assets;
use super::device::Gpu;
use super::pipelines::{COLOR_FORMAT, DEPTH_FORMAT, Pipelines, SAMPLES};
use crate::scene3d::SceneGraph;
use crate::scene3d::prepare::PreparedScene;
use crate::scene3d::shadow::{LAYER_SIZE, layer_count};

#[derive(Debug)]
pub(super) struct Picture {
    pub size: [u32; 2],
    pub resolved: wgpu::TextureView,
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Picture {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let view = |format, samples, usage| {
            gpu.attachment([size[0], size[1], 1], format, samples, usage)
                .create_view(&Default::default())
        };
        Self {
            size,
            resolved: view(
                COLOR_FORMAT,
                1,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            ),
            samples: view(COLOR_FORMAT, SAMPLES, TextureUsages::empty()),
            depth: view(DEPTH_FORMAT, SAMPLES, TextureUsages::empty()),
        }
    }

    pub fn begin_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.samples,
                depth_slice: None,
                resolve_target: Some(&self.resolved),
                ops: Operations {
                    load: LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: cleared_depth(&self.depth, StoreOp::Discard),
            ..Default::default()
        })
    }
}

/// The shadow maps, and the bind group that holds them beside the environment.
#[derive(Debug)]
pub(super) struct ShadowAtlas {
    pub lighting: wgpu::BindGroup,
    layers: u32,
    texture: wgpu::Texture,
    environment: wgpu::TextureView,
}

impl ShadowAtlas {
    /// Makes `kept` right for a frame. Its maps survive unless the number of layers changes.
    pub fn fit<'a>(
        kept: &'a mut Option<Self>,
        gpu: &Gpu,
        pipelines: &Pipelines,
        assets: &mut Assets,
        graph: &SceneGraph,
        prepared: &PreparedScene,
    ) -> &'a Self {
        let layers = layer_count(&prepared.shadows);
        let environment = assets.environment(gpu, graph.surroundings.map()).clone();
        kept.take_if(|atlas| atlas.layers != layers);
        let texture =
            kept.take_if(|atlas| atlas.environment != environment).map(|atlas| atlas.texture);
        kept.get_or_insert_with(|| {
            let texture = texture.unwrap_or_else(|| {
                // On OpenGL, wgpu takes one layer for a plain texture, and six for a cube.
                let is_gl = gpu.device.adapter_info().backend == wgpu::Backend::Gl;
                let spare = u32::from(is_gl && (layers <= 1 || layers.is_multiple_of(6)));
                let side = if layers == 0 { 1 } else { LAYER_SIZE };
                gpu.attachment(
                    [side, side, layers.max(1) + spare],
                    DEPTH_FORMAT,
                    1,
                    TextureUsages::TEXTURE_BINDING,
                )
            });
            let dimension = Some(TextureViewDimension::D2Array);
            let maps = texture
                .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
            let resources = [
                BindingResource::TextureView(&maps),
                BindingResource::Sampler(&assets.shadow_sampler),
                BindingResource::TextureView(&environment),
                BindingResource::TextureView(&assets.specular_albedo),
                BindingResource::Sampler(&assets.table_sampler),
            ];
            let lighting = gpu.group(&pipelines.lighting_layout, (0..).zip(resources));
            Self { lighting, layers, texture, environment }
        })
    }

    pub fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        layer: u32,
    ) -> wgpu::RenderPass<'a> {
        let view = self.texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadow map"),
            depth_stencil_attachment: cleared_depth(&view, StoreOp::Store),
            ..Default::default()
        })
    }
}

fn cleared_depth(
    view: &wgpu::TextureView,
    store: StoreOp,
) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}
