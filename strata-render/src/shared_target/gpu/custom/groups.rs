//! The bind groups of apps' shaders, kept from one frame to the next.

use std::num::NonZeroU64;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::shared_target::gpu::device::Gpu;

/// All that a bind group is made from.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Bound {
    pub layout: wgpu::BindGroupLayout,
    /// The buffer at each binding, and how much of it a draw sees.
    pub buffers: SmallVec<[(u32, wgpu::Buffer, Option<NonZeroU64>); 4]>,
}

#[derive(Debug, Default)]
pub(super) struct Groups {
    this_frame: FxHashMap<Bound, wgpu::BindGroup>,
    last_frame: FxHashMap<Bound, wgpu::BindGroup>,
}

impl Groups {
    /// Drops the groups that the last frame did not use.
    pub fn start_frame(&mut self) {
        std::mem::swap(&mut self.this_frame, &mut self.last_frame);
        self.this_frame.clear();
    }

    pub fn get(&mut self, gpu: &Gpu, bound: Bound) -> Result<wgpu::BindGroup, String> {
        if let Some(group) = self.this_frame.get(&bound) {
            return Ok(group.clone());
        }
        let entries = bound.buffers.iter().map(|&(index, ref buffer, size)| {
            (index, wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size }))
        });
        let make = || gpu.checked(|| gpu.group(&bound.layout, entries));
        let group = self.last_frame.remove(&bound).map_or_else(make, Ok)?;
        self.this_frame.insert(bound, group.clone());
        Ok(group)
    }
}
