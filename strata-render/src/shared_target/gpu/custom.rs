//! Draws with an app's own shaders. One that fails is reported, and its fallback is drawn instead.

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Vec3};
use naga::ShaderStage;
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, BufferBindingType, BufferUsages, PrimitiveTopology};

use super::device::{Gpu, WeakCache};
use super::pipelines::{COLOR_FORMAT, VERTEX_LAYOUT, render_pipeline};
use crate::custom_shader::program::{BindingKind, Program};
use crate::custom_shader::{CustomShaderPipeline, FaceCullMode, ShaderSource, Uniform};
use crate::scene3d::SceneGraph;
use crate::scene3d::geometry::Shape;
use crate::scene3d::prepare::{Draw, DrawState, Faces, Pass, PreparedScene};

/// What is kept for apps' shaders, for as long as the apps keep them.
#[derive(Debug, Default)]
pub(super) struct CustomPipelines {
    programs: WeakCache<Program, Result<Compiled, String>>,
    storage: WeakCache<Vec<u8>, wgpu::Buffer>,
    /// The pipelines whose compute passes have run.
    computed: WeakCache<CustomShaderPipeline, bool>,
}

#[derive(Debug)]
struct Compiled {
    modules: Vec<wgpu::ShaderModule>,
    group_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// The flag says whether the mesh's vertices are its input.
    drawing: FxHashMap<(DrawState, PrimitiveTopology, bool), Result<wgpu::RenderPipeline, String>>,
    computing: Option<Result<wgpu::ComputePipeline, String>>,
}

impl CustomPipelines {
    pub fn drop_unused(&mut self) {
        self.programs.drop_unused();
        self.storage.drop_unused();
        self.computed.drop_unused();
    }

    fn compiled(&mut self, gpu: &Gpu, program: &Arc<Program>) -> Result<&mut Compiled, String> {
        let compile = || {
            let group_layout = gpu.group_layout(program.bindings.iter().map(|binding| {
                let (ty, min_binding_size) = match binding.kind {
                    BindingKind::Uniform { size, .. } => {
                        (BufferBindingType::Uniform, NonZeroU64::new(size.into()))
                    }
                    BindingKind::Storage { writable, least_size } => (
                        BufferBindingType::Storage { read_only: !writable },
                        NonZeroU64::new(least_size.into()),
                    ),
                };
                let has_dynamic_offset = ty == BufferBindingType::Uniform;
                (
                    binding.index,
                    (
                        binding.stages,
                        wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size },
                    ),
                )
            }));
            Compiled {
                modules: program.modules.iter().map(|wgsl| gpu.shader(wgsl)).collect(),
                layout: gpu.pipeline_layout(&[Some(&group_layout)]),
                group_layout,
                drawing: FxHashMap::default(),
                computing: None,
            }
        };
        self.programs.get(program, || gpu.checked(compile)).as_mut().map_err(|error| error.clone())
    }

    fn bind(
        &mut self,
        gpu: &Gpu,
        program: &Arc<Program>,
        shader: &CustomShaderPipeline,
        uniforms: &wgpu::Buffer,
    ) -> Result<wgpu::BindGroup, String> {
        let layout = self.compiled(gpu, program)?.group_layout.clone();
        let mut buffers = Vec::new();
        for binding in &program.bindings {
            buffers.push(match binding.kind {
                BindingKind::Uniform { size, .. } => {
                    (uniforms.clone(), NonZeroU64::new(size.into()))
                }
                BindingKind::Storage { .. } => {
                    let contents = &shader.buffers[&*binding.name].0;
                    if contents.len() as u64 > gpu.limits.max_storage_buffer_binding_size {
                        return Err(format!(
                            "the buffer `{}` is too large for this GPU",
                            binding.name
                        ));
                    }
                    (
                        self.storage
                            .get(contents, || gpu.buffer(contents, BufferUsages::STORAGE))
                            .clone(),
                        None,
                    )
                }
            });
        }
        let resources = buffers.iter().map(|(buffer, size)| {
            BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size: *size })
        });
        gpu.checked(|| {
            gpu.group(&layout, program.bindings.iter().map(|binding| binding.index).zip(resources))
        })
    }

    fn drawing(
        &mut self,
        gpu: &Gpu,
        shader: &CustomShaderPipeline,
        mut state: DrawState,
    ) -> Result<wgpu::RenderPipeline, String> {
        let program = program_of(&shader.source)?;
        let Compiled { modules, layout, drawing, .. } = self.compiled(gpu, program)?;
        let module = |stage| {
            program.entry(stage).map(|index| &modules[index]).map_err(|error| error.to_string())
        };
        state.depth_write = shader.depth_write_enabled;
        state.faces = match shader.cull_mode {
            FaceCullMode::None => Faces::Both,
            FaceCullMode::Front => Faces::Back,
            FaceCullMode::Back => Faces::Front,
        };
        let reads_mesh = shader.vertex_count.is_none();
        let vertex = wgpu::VertexState {
            module: module(ShaderStage::Vertex)?,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: if reads_mesh { &[Some(VERTEX_LAYOUT)] } else { &[] },
        };
        let fragment = wgpu::FragmentState {
            module: module(ShaderStage::Fragment)?,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState::ALPHA_BLENDING),
                ..COLOR_FORMAT.into()
            })],
        };
        let build = || render_pipeline(gpu, layout, vertex, Some(fragment), shader.topology, state);
        drawing
            .entry((state, shader.topology, reads_mesh))
            .or_insert_with(|| gpu.checked(build))
            .clone()
    }

    fn computing(
        &mut self,
        gpu: &Gpu,
        program: &Arc<Program>,
    ) -> Result<wgpu::ComputePipeline, String> {
        let Compiled { modules, layout, computing, .. } = self.compiled(gpu, program)?;
        let build = || {
            gpu.count(|work| work.pipelines_built += 1);
            gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(layout),
                module: &modules[0],
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        };
        computing.get_or_insert_with(|| gpu.checked(build)).clone()
    }
}

fn program_of(source: &ShaderSource) -> Result<&Arc<Program>, String> {
    source.program.as_ref().map_err(ToString::to_string)
}

/// One frame's custom draws. Each draw and each compute pass has uniforms of its own.
#[derive(Debug, Default)]
pub(super) struct CustomDraws {
    uniforms: Vec<u8>,
    uniform_buffer: Option<wgpu::Buffer>,
    /// Where each uniform block of each draw starts.
    offsets: Vec<u32>,
    /// In the order of their batches.
    batches: Vec<CustomBatch>,
}

#[derive(Debug)]
struct CustomBatch {
    batch: usize,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    vertex_count: Option<u32>,
    draw_count: usize,
    offsets: Range<usize>,
}

impl CustomDraws {
    /// Uploads the uniforms, and records the compute passes that are due.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        shared: &mut CustomPipelines,
        encoder: &mut wgpu::CommandEncoder,
        graph: &SceneGraph,
        prepared: &PreparedScene,
    ) {
        self.uniforms.clear();
        self.offsets.clear();
        self.batches.clear();
        let shaded = prepared.batches.iter().enumerate().filter_map(|(index, batch)| {
            let shader = graph.mesh_at(batch.mesh).material.shader.as_ref()?;
            matches!(batch.state.pass, Pass::Opaque | Pass::Blend).then_some((index, batch, shader))
        });
        let block_space = |source: &ShaderSource| {
            let bindings = source.program.iter().flat_map(|program| &program.bindings);
            bindings.map(|binding| aligned(gpu, binding.uniform_size())).sum::<usize>()
        };
        let space = shaded.clone().map(|(_, batch, shader)| {
            let passes = shader.compute.iter().map(|pass| block_space(&pass.source));
            block_space(&shader.source) * batch.draws.len() + passes.sum::<usize>()
        });
        let Some(space) = space.reduce(|a, b| a + b) else { return };
        if space as u64 > gpu.limits.max_buffer_size.min(u32::MAX.into()) / 2 {
            return graph
                .report("too many instances have custom shaders, so their fallbacks are drawn");
        }
        gpu.reserve(&mut self.uniform_buffer, space, BufferUsages::UNIFORM);
        let Some(buffer) = self.uniform_buffer.clone() else { return };

        for (index, batch, shader) in shaded {
            let draws = prepared.draws_of(batch);
            let mut add = || -> Result<(), String> {
                shader.validate().map_err(|error| error.to_string())?;
                if !*shared.computed.get(shader, || false) {
                    for pass in &shader.compute {
                        let program = program_of(&pass.source)?;
                        let (pipeline, group) = (
                            shared.computing(gpu, program)?,
                            shared.bind(gpu, program, shader, &buffer)?,
                        );
                        if pass
                            .workgroups
                            .iter()
                            .any(|&count| count > gpu.limits.max_compute_workgroups_per_dimension)
                        {
                            return Err(format!(
                                "{:?} workgroups are too many for this GPU",
                                pass.workgroups
                            ));
                        }
                        let offsets =
                            self.push_uniforms(gpu, program, shader, graph, prepared, &draws[..1]);
                        let mut compute = encoder.begin_compute_pass(&Default::default());
                        compute.set_pipeline(&pipeline);
                        compute.set_bind_group(0, &group, &self.offsets[offsets]);
                        compute.dispatch_workgroups(
                            pass.workgroups[0],
                            pass.workgroups[1],
                            pass.workgroups[2],
                        );
                    }
                    *shared.computed.get(shader, || true) = true;
                }
                let program = program_of(&shader.source)?;
                let (pipeline, group) = (
                    shared.drawing(gpu, shader, batch.state)?,
                    shared.bind(gpu, program, shader, &buffer)?,
                );
                let offsets = self.push_uniforms(gpu, program, shader, graph, prepared, draws);
                let (vertex_count, draw_count) = (shader.vertex_count, draws.len());
                self.batches.push(CustomBatch {
                    batch: index,
                    pipeline,
                    group,
                    vertex_count,
                    draw_count,
                    offsets,
                });
                Ok(())
            };
            if let Err(error) = add() {
                graph.report(&format!("a custom shader failed, so its fallback is drawn: {error}"));
            }
        }
        gpu.write(&self.uniform_buffer, 0, &self.uniforms);
    }

    /// Draws a batch whose shape is bound, and says whether it has a working custom shader.
    pub fn record(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        batch: usize,
        shape: &Shape,
    ) -> bool {
        let Ok(found) = self.batches.binary_search_by_key(&batch, |custom| custom.batch) else {
            return false;
        };
        let custom = &self.batches[found];
        let (offsets, blocks) =
            (&self.offsets[custom.offsets.clone()], custom.offsets.len() / custom.draw_count);
        pass.set_pipeline(&custom.pipeline);
        for draw in 0..custom.draw_count {
            pass.set_bind_group(0, &custom.group, &offsets[draw * blocks..][..blocks]);
            match custom.vertex_count {
                None if !shape.indices.is_empty() => {
                    pass.draw_indexed(0..shape.indices.len() as u32, 0, 0..1)
                }
                count => pass.draw(0..count.unwrap_or(shape.vertices.len() as u32), 0..1),
            }
            gpu.count(|work| work.draw_calls += 1);
        }
        true
    }

    /// Adds a program's uniform blocks for each draw, and returns their range of `offsets`.
    fn push_uniforms(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        shader: &CustomShaderPipeline,
        graph: &SceneGraph,
        prepared: &PreparedScene,
        draws: &[Draw],
    ) -> Range<usize> {
        let first = self.offsets.len();
        let blocks = program.bindings.iter().filter(|binding| binding.uniform_size() > 0);
        for (draw, block) in
            draws.iter().flat_map(|draw| blocks.clone().map(move |block| (draw, block)))
        {
            let start = self.uniforms.len();
            self.offsets.push(start as u32);
            self.uniforms.resize(start + aligned(gpu, block.uniform_size()), 0);
            let placement = &graph.tables.placements[draw.row()];
            for field in block.fields() {
                let value = shader.uniforms.get(&*field.name).copied();
                let value = value.or_else(|| {
                    built_in(&field.name, prepared, placement.transform().into(), placement.tint)
                });
                if let Some(value) = value.filter(|value| value.wgsl_type() == field.wgsl_type) {
                    self.uniforms[start + field.offset..][..value.bytes().len()]
                        .copy_from_slice(value.bytes());
                }
            }
        }
        first..self.offsets.len()
    }
}

fn aligned(gpu: &Gpu, size: u32) -> usize {
    (size as usize).next_multiple_of(gpu.limits.min_uniform_buffer_offset_alignment as usize)
}

fn built_in(name: &str, prepared: &PreparedScene, model: Mat4, tint: Vec3) -> Option<Uniform> {
    let globals = &prepared.globals;
    Some(match name {
        "model" => model.into(),
        "view" => globals.view.into(),
        "projection" => prepared.projection.into(),
        "model_view" => (globals.view * model).into(),
        "model_view_projection" => (globals.view_projection * model).into(),
        "camera_position" => globals.view.inverse().w_axis.truncate().into(),
        "resolution" => globals.size.into(),
        "tint" => tint.into(),
        _ => return None,
    })
}
