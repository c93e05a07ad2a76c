//! Runs an app's own shaders. One that fails is reported, and its fallback is drawn instead.

mod groups;
mod pipelines;

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wgpu::{BufferUsages, ShaderStages};

use groups::Groups;
pub(super) use pipelines::CustomPipelines;
use pipelines::Failure;

use super::device::Gpu;
use crate::custom_shader::program::{Binding, BindingKind, Program};
use crate::custom_shader::{ComputePass, CustomShaderPipeline, StorageBuffer, Uniform};
use crate::scene3d::prepare::{Batch, Draw, Pass, PreparedScene};
use crate::scene3d::{Mesh, SceneGraph, Topology};

/// One frame's custom draws. Each draw and each compute pass has uniforms of its own.
#[derive(Debug, Default)]
pub(super) struct CustomDraws {
    uniforms: Vec<u8>,
    uniform_buffer: Option<wgpu::Buffer>,
    /// Where each uniform block of each draw starts.
    offsets: Vec<u32>,
    /// In the order of their batches.
    batches: Vec<CustomBatch>,
    /// Those of the render pass.
    claims: Claims,
    groups: Groups,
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

/// A batch that has a custom shader, and what it is prepared with.
struct Shaded<'a> {
    gpu: &'a Gpu,
    graph: &'a SceneGraph,
    prepared: &'a PreparedScene,
    uniforms: &'a wgpu::Buffer,
    batch: &'a Batch,
    shader: &'a Arc<CustomShaderPipeline>,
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
        self.claims.0.clear();
        self.groups.start_frame();
        let shaded = prepared.batches.iter().enumerate().filter_map(|(index, batch)| {
            let shader = graph.mesh_at(batch.mesh).material.shader.as_ref()?;
            matches!(batch.state.pass, Pass::Opaque | Pass::Blend).then_some((index, batch, shader))
        });
        let block_space = |program: &Arc<Program>| -> usize {
            program.bindings.iter().map(|binding| aligned(gpu, binding.uniform_size())).sum()
        };
        let space = shaded.clone().map(|(_, batch, shader)| {
            let passes = shader.compute.iter().flat_map(|pass| pass.source.program());
            shader.drawing().map_or(0, block_space) * batch.draws.len()
                + passes.map(block_space).sum::<usize>()
        });
        let Some(space) = space.reduce(|a, b| a + b) else { return };
        if space as u64 > gpu.largest_buffer(BufferUsages::UNIFORM).min(u32::MAX.into()) {
            return graph
                .report("too many instances have custom shaders, so their fallbacks are drawn");
        }
        gpu.reserve(&mut self.uniform_buffer, space, BufferUsages::UNIFORM);
        let Some(uniforms) = &self.uniform_buffer.clone() else { return };

        let points_of = |batch: &Batch| graph.mesh_at(batch.mesh).geometry.shape.buffer.as_ref();
        let points = prepared.batches.iter().filter_map(points_of);
        self.claims.0.extend(points.map(|points| (points.buffer.clone(), false)));
        for (index, batch, shader) in shaded {
            let shaded = Shaded { gpu, graph, prepared, uniforms, batch, shader };
            let computed = self.compute(&shaded, shared, encoder);
            let (result, outcome) = match points_of(batch) {
                Some(_) => (computed, "its points stay as they are"),
                None => (
                    computed.and_then(|()| self.add(&shaded, shared, index)),
                    "its fallback is drawn",
                ),
            };
            if let Err(error) = result {
                graph.report(&format!("a custom shader failed, so {outcome}: {error}"));
            }
        }
        gpu.write(&self.uniform_buffer, 0, &self.uniforms);
    }

    /// Checks a pipeline and records its compute passes, all or none, unless that has been done.
    fn compute(
        &mut self,
        shaded: &Shaded,
        shared: &mut CustomPipelines,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), Failure> {
        let Shaded { gpu, prepared, uniforms, batch, shader, .. } = *shaded;
        if *shared.computed.get(shader, || false) {
            return Ok(());
        }
        shader.validate()?;
        let mut ready = Vec::new();
        for ComputePass { source, workgroups } in &shader.compute {
            let program = source.program()?;
            let (pipeline, bound) = shared.computing(gpu, program, shader, uniforms)?;
            let group = self.groups.get(gpu, bound)?;
            if workgroups
                .iter()
                .any(|&count| count > gpu.limits.max_compute_workgroups_per_dimension)
            {
                return Err(format!("{workgroups:?} workgroups are too many for this GPU").into());
            }
            let bindings = program.used_by(ShaderStages::COMPUTE);
            Claims::default().add(bindings.clone(), shader)?;
            let offsets = self.push_uniforms(shaded, bindings, &prepared.draws_of(batch)[..1]);
            ready.push((pipeline, group, offsets, *workgroups));
        }
        for (pipeline, group, offsets, [x, y, z]) in ready {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &group, &self.offsets[offsets]);
            pass.dispatch_workgroups(x, y, z);
        }
        *shared.computed.get(shader, || true) = true;
        Ok(())
    }

    /// Makes ready the draws of the batch with this index.
    fn add(
        &mut self,
        shaded: &Shaded,
        shared: &mut CustomPipelines,
        index: usize,
    ) -> Result<(), Failure> {
        let Shaded { gpu, prepared, uniforms, batch, shader, .. } = *shaded;
        let (pipeline, bound) = shared.drawing(gpu, shader, batch.state, uniforms)?;
        let group = self.groups.get(gpu, bound)?;
        let bindings = shader.drawing()?.used_by(ShaderStages::VERTEX_FRAGMENT);
        self.claims.add(bindings.clone(), shader)?;
        let offsets = self.push_uniforms(shaded, bindings, prepared.draws_of(batch));
        let (vertex_count, draw_count) = (shader.vertex_count, batch.draws.len());
        self.batches.push(CustomBatch {
            batch: index,
            pipeline,
            group,
            vertex_count,
            draw_count,
            offsets,
        });
        Ok(())
    }

    /// Draws a batch whose shape is bound, and says whether it has a working custom shader.
    pub fn record(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        batch: usize,
        mesh: &Mesh,
    ) -> bool {
        let Ok(found) = self.batches.binary_search_by_key(&batch, |custom| custom.batch) else {
            return false;
        };
        let (custom, shape) = (&self.batches[found], &mesh.geometry.shape);
        let (offsets, blocks) =
            (&self.offsets[custom.offsets.clone()], custom.offsets.len() / custom.draw_count);
        pass.set_pipeline(&custom.pipeline);
        for draw in 0..custom.draw_count {
            pass.set_bind_group(0, &custom.group, &offsets[draw * blocks..][..blocks]);
            match (custom.vertex_count, shape.topology) {
                (Some(count), _) => pass.draw(0..count, 0..1),
                (None, Topology::Triangles) => {
                    pass.draw_indexed(0..shape.indices.len() as u32, 0, 0..1)
                }
                (None, Topology::Lines) => pass.draw(0..shape.vertices.len() as u32, 0..1),
                (None, Topology::Points) => pass.draw(0..mesh.primitive_count() as u32, 0..1),
            }
            gpu.count(|work| work.draw_calls += 1);
        }
        true
    }

    /// Adds the uniform blocks among `bindings` for each draw, and returns their range of `offsets`.
    fn push_uniforms<'a>(
        &mut self,
        &Shaded { gpu, graph, prepared, shader, .. }: &Shaded,
        bindings: impl Iterator<Item = &'a Binding> + Clone,
        draws: &[Draw],
    ) -> Range<usize> {
        let first = self.offsets.len();
        let blocks = bindings.filter(|binding| binding.uniform_size() > 0);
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

/// The storage buffers that one pass binds, each with whether it may be written.
#[derive(Debug, Default)]
struct Claims(FxHashMap<StorageBuffer, bool>);

impl Claims {
    /// Adds all of a shader's buffers, or none. wgpu would refuse the whole frame if a pass bound one
    /// both as read-only and as writable.
    fn add<'a>(
        &mut self,
        bindings: impl Iterator<Item = &'a Binding>,
        shader: &CustomShaderPipeline,
    ) -> Result<(), String> {
        let mut added = SmallVec::<[&StorageBuffer; 8]>::new();
        for Binding { name, kind, .. } in bindings {
            let BindingKind::Storage { writable, .. } = *kind else { continue };
            let buffer = &shader.buffers[&**name];
            let claim = self.0.entry(buffer.clone()).or_insert_with(|| {
                added.push(buffer);
                writable
            });
            if *claim != writable {
                added.into_iter().for_each(|buffer| _ = self.0.remove(buffer));
                return Err(format!(
                    "one pass has the buffer `{name}` both as `read` and as `read_write`"
                ));
            }
        }
        Ok(())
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
