//! The GPU's copy of a scene's tables, to which only what changed is sent.

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::device::Gpu;
use super::pipelines::Pipelines;
use crate::scene3d::SceneGraph;
use crate::scene3d::prepare::{Draw, Globals, Lamp, PreparedScene};
use crate::scene3d::shadow::ShadowView;
use crate::scene3d::tables::Tables;
use crate::scene3d::tracked::Tracked;

/// Each write has a fixed cost, so unchanged rows between two changes are sent too, up to this many.
const JOINED_GAP: usize = 16;
/// Past this many writes to one table, all that lies between the changes is sent in one.
const MAX_WRITES: usize = 256;

#[derive(Debug, Default)]
pub(super) struct SceneBuffers {
    pub bind_group: Option<wgpu::BindGroup>,
    /// The version of the scene that `placements` and `surfaces` hold.
    version: u64,
    placements: Option<wgpu::Buffer>,
    surfaces: Option<wgpu::Buffer>,
    globals: Mirror<Globals>,
    lamps: Mirror<Lamp>,
    shadows: Mirror<ShadowView>,
    draws: Mirror<Draw>,
}

impl SceneBuffers {
    pub fn forget_scene(&mut self) {
        self.version = 0;
    }

    /// Whether the device can hold all that a frame reads.
    pub fn can_hold(gpu: &Gpu, graph: &SceneGraph, prepared: &PreparedScene) -> bool {
        let Tables { placements, surfaces, .. } = &graph.tables;
        let (rows, meshes) = (rows_that_fit(gpu, placements), rows_that_fit(gpu, surfaces));
        // Tables never shrink, so what lies past the limit may be out of use.
        let is_held =
            |draw: &Draw| draw.row() < rows && (placements[draw.row()].mesh as usize) < meshes;
        ((rows, meshes) == (placements.len(), surfaces.len()) || prepared.draws.iter().all(is_held))
            && rows_that_fit(gpu, &prepared.lamps) == prepared.lamps.len()
            && size_of_val(&*prepared.draws) as u64 <= gpu.largest_buffer(BufferUsages::VERTEX)
    }

    pub fn upload(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        graph: &SceneGraph,
        prepared: &PreparedScene,
    ) {
        self.draws.upload(gpu, &prepared.draws, BufferUsages::VERTEX);
        let replaced = [
            self.globals.upload(gpu, &[prepared.globals], BufferUsages::UNIFORM),
            catch_up(gpu, &mut self.placements, &graph.tables.placements, self.version),
            catch_up(gpu, &mut self.surfaces, &graph.tables.surfaces, self.version),
            self.lamps.upload(gpu, &prepared.lamps, BufferUsages::STORAGE),
            self.shadows.upload(gpu, &prepared.shadows, BufferUsages::STORAGE),
        ];
        self.version = graph.version();
        if replaced.contains(&true) {
            let buffers = [
                &self.globals.buffer,
                &self.placements,
                &self.surfaces,
                &self.lamps.buffer,
                &self.shadows.buffer,
            ];
            let resources = buffers.into_iter().flatten().map(wgpu::Buffer::as_entire_binding);
            self.bind_group = Some(gpu.group(&pipelines.scene_layout, (0..).zip(resources)));
        }
    }

    pub fn draws(&self) -> Option<wgpu::BufferSlice<'_>> {
        self.draws.buffer.as_ref().map(|buffer| buffer.slice(..))
    }
}

fn rows_that_fit<T>(gpu: &Gpu, table: &[T]) -> usize {
    (gpu.largest_buffer(BufferUsages::STORAGE) / size_of::<T>() as u64).min(table.len() as u64)
        as usize
}

/// Sends the rows that changed after `version`, and says whether the buffer is a new one.
fn catch_up<T: Pod>(
    gpu: &Gpu,
    buffer: &mut Option<wgpu::Buffer>,
    table: &Tracked<T>,
    version: u64,
) -> bool {
    let held = &table[..rows_that_fit(gpu, table)];
    let replaced = gpu.reserve(buffer, size_of_val(held), BufferUsages::STORAGE);
    let version = if replaced { 0 } else { version };
    let mut writes = 0;
    table.changed_since(version, JOINED_GAP, |_| writes += 1);
    let gap = if writes > MAX_WRITES { table.len() } else { JOINED_GAP };
    table.changed_since(version, gap, |run| {
        gpu.write(buffer, run.start, &held[run.start.min(held.len())..run.end.min(held.len())])
    });
    replaced
}

/// A buffer for a list that is made anew for each frame, with a copy of what it holds.
#[derive(Debug)]
struct Mirror<T> {
    buffer: Option<wgpu::Buffer>,
    held: Vec<T>,
}

impl<T> Default for Mirror<T> {
    fn default() -> Self {
        Self { buffer: None, held: Vec::new() }
    }
}

impl<T: Pod> Mirror<T> {
    /// Sends the span that differs, and says whether the buffer is a new one.
    fn upload(&mut self, gpu: &Gpu, items: &[T], usage: BufferUsages) -> bool {
        let replaced = gpu.reserve(&mut self.buffer, size_of_val(items), usage);
        if replaced {
            self.held.clear();
        }
        let differs = |index: &usize| {
            self.held.get(*index).map(bytemuck::bytes_of)
                != Some(bytemuck::bytes_of(&items[*index]))
        };
        if let Some(first) = (0..items.len()).find(differs) {
            let end = (first..items.len()).rfind(differs).unwrap_or(first) + 1;
            gpu.write(&self.buffer, first, &items[first..end]);
            self.held.resize(self.held.len().max(end), T::zeroed());
            self.held[first..end].copy_from_slice(&items[first..end]);
        }
        replaced
    }
}
