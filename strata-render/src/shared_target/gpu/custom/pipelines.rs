//! What is kept on the GPU for apps' shaders, for as long as the apps keep them.

use std::error::Error;
use std::num::NonZeroU64;
use std::sync::Arc;

use naga::ShaderStage;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wgpu::{BufferBindingType, BufferUsages, PrimitiveTopology, ShaderStages};

use super::groups::Bound;
use crate::custom_shader::program::{Binding, BindingKind, Program};
use crate::custom_shader::{CustomShaderPipeline, FaceCullMode, StorageBuffer};
use crate::scene3d::prepare::{DrawState, Faces};
use crate::shared_target::gpu::device::{Gpu, WeakCache};
use crate::shared_target::gpu::pipelines::{COLOR_FORMAT, VERTEX_LAYOUT, render_pipeline};

/// Why a shader cannot run.
pub(super) type Failure = Box<dyn Error>;

#[derive(Debug, Default)]
pub(in crate::shared_target::gpu) struct CustomPipelines {
    drawing: WeakCache<Program, Result<Drawing, String>>,
    computing: WeakCache<Program, Result<(wgpu::BindGroupLayout, wgpu::ComputePipeline), String>>,
    storage: WeakCache<Vec<u8>, wgpu::Buffer>,
    /// The pipelines whose compute passes have run.
    pub(super) computed: WeakCache<CustomShaderPipeline, bool>,
}

#[derive(Debug)]
struct Drawing {
    modules: Vec<wgpu::ShaderModule>,
    group_layout: wgpu::BindGroupLayout,
    /// The flag says whether the mesh's vertices are its input.
    built: FxHashMap<(DrawState, PrimitiveTopology, bool), Result<wgpu::RenderPipeline, String>>,
}

impl CustomPipelines {
    pub fn drop_unused(&mut self) {
        self.drawing.drop_unused();
        self.computing.drop_unused();
        self.storage.drop_unused();
        self.computed.drop_unused();
    }

    /// `None` if it is too large for the device.
    pub fn storage(&mut self, gpu: &Gpu, buffer: &StorageBuffer) -> Option<&wgpu::Buffer> {
        let usage = BufferUsages::STORAGE | BufferUsages::VERTEX;
        let fits = buffer.0.len() as u64 <= gpu.largest_buffer(usage);
        fits.then(|| &*self.storage.get(&buffer.0, || gpu.buffer(&buffer.0, usage)))
    }

    /// The pipeline that draws, with its buffers bound.
    pub(super) fn drawing(
        &mut self,
        gpu: &Gpu,
        shader: &CustomShaderPipeline,
        mut state: DrawState,
        uniforms: &wgpu::Buffer,
    ) -> Result<(wgpu::RenderPipeline, Bound), Failure> {
        let program = shader.drawing()?;
        let bindings = program.used_by(ShaderStages::VERTEX_FRAGMENT);
        let compile = || Drawing {
            modules: program.modules.iter().map(|wgsl| gpu.shader(wgsl)).collect(),
            group_layout: group_layout(gpu, bindings.clone(), ShaderStages::VERTEX_FRAGMENT),
            built: FxHashMap::default(),
        };
        let compiled = self.drawing.get(program, || gpu.checked(compile));
        let Drawing { modules, group_layout, built } =
            compiled.as_mut().map_err(|error| &**error)?;
        state.depth_write = shader.depth_write_enabled;
        state.faces = match shader.cull_mode {
            FaceCullMode::None => Faces::Both,
            FaceCullMode::Front => Faces::Back,
            FaceCullMode::Back => Faces::Front,
        };
        let reads_mesh = shader.vertex_count.is_none();
        let vertex = wgpu::VertexState {
            module: &modules[program.entry(ShaderStage::Vertex)?],
            entry_point: None,
            compilation_options: Default::default(),
            buffers: if reads_mesh { &[Some(VERTEX_LAYOUT)] } else { &[] },
        };
        let fragment = wgpu::FragmentState {
            module: &modules[program.entry(ShaderStage::Fragment)?],
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState::ALPHA_BLENDING),
                ..COLOR_FORMAT.into()
            })],
        };
        let build = || {
            let layout = gpu.pipeline_layout(&[Some(group_layout)]);
            render_pipeline(gpu, &layout, vertex, Some(fragment), shader.topology, state)
        };
        let key = (state, shader.topology, reads_mesh);
        let pipeline = built.entry(key).or_insert_with(|| gpu.checked(build)).clone()?;
        let layout = group_layout.clone();
        Ok((pipeline, self.bind(gpu, layout, bindings, shader, uniforms)?))
    }

    /// The pipeline of one of `shader`'s compute passes, with its buffers bound.
    pub(super) fn computing(
        &mut self,
        gpu: &Gpu,
        program: &Arc<Program>,
        shader: &CustomShaderPipeline,
        uniforms: &wgpu::Buffer,
    ) -> Result<(wgpu::ComputePipeline, Bound), Failure> {
        let bindings = program.used_by(ShaderStages::COMPUTE);
        let wgsl = &program.modules[program.entry(ShaderStage::Compute)?];
        let build = || {
            gpu.count(|work| work.pipelines_built += 1);
            let layout = group_layout(gpu, bindings.clone(), ShaderStages::COMPUTE);
            let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&gpu.pipeline_layout(&[Some(&layout)])),
                module: &gpu.shader(wgsl),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            });
            (layout, pipeline)
        };
        let (layout, pipeline) = self.computing.get(program, || gpu.checked(build)).clone()?;
        Ok((pipeline, self.bind(gpu, layout, bindings, shader, uniforms)?))
    }

    fn bind<'a>(
        &mut self,
        gpu: &Gpu,
        layout: wgpu::BindGroupLayout,
        bindings: impl Iterator<Item = &'a Binding>,
        shader: &CustomShaderPipeline,
        uniforms: &wgpu::Buffer,
    ) -> Result<Bound, String> {
        let mut buffers = SmallVec::new();
        for Binding { index, name, kind, .. } in bindings {
            buffers.push(match *kind {
                BindingKind::Uniform { size, .. } => {
                    (*index, uniforms.clone(), NonZeroU64::new(size.into()))
                }
                BindingKind::Storage { .. } => {
                    let buffer = self.storage(gpu, &shader.buffers[&**name]);
                    let too_large = || format!("the buffer `{name}` is too large for this GPU");
                    (*index, buffer.ok_or_else(too_large)?.clone(), None)
                }
            });
        }
        Ok(Bound { layout, buffers })
    }
}

fn group_layout<'a>(
    gpu: &Gpu,
    bindings: impl Iterator<Item = &'a Binding>,
    stages: ShaderStages,
) -> wgpu::BindGroupLayout {
    gpu.group_layout(bindings.map(|binding| {
        let (ty, size) = match binding.kind {
            BindingKind::Uniform { size, .. } => (BufferBindingType::Uniform, size),
            BindingKind::Storage { writable, least_size } => {
                (BufferBindingType::Storage { read_only: !writable }, least_size)
            }
        };
        let (has_dynamic_offset, min_binding_size) =
            (ty == BufferBindingType::Uniform, NonZeroU64::new(size.into()));
        let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size };
        (binding.index, (binding.stages & stages, ty))
    }))
}
