//! Many glyphs at once, drawn from a copy of the glyph cache's block of masks. A glyph's place in
//! that block is known, so nothing is looked up or packed.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, Device, Queue};

use super::{Call, Sources};
use crate::gpu::{
    GpuError,
    buffers::{create, make_room},
};
use crate::lower::{GlyphCache, PixelRect};

/// Twice the cache's budget. It passes that only for very large glyphs.
const MOST_MASK_BYTES: usize = 16 << 20;
const WORD: usize = wgpu::COPY_BUFFER_ALIGNMENT as usize;

/// One glyph, as `glyphs.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GlyphInstance {
    /// The mask's x, y, width and height, in the texture's pixels.
    bounds: [i16; 4],
    /// The left, top, right and bottom of the only pixels that it may change.
    clip: [u16; 4],
    /// The mask's first byte.
    start: u32,
    /// Not premultiplied.
    color: [u8; 4],
}

impl GlyphInstance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Sint16x4, 1 => Uint16x4, 2 => Uint32, 3 => Unorm8x4];
}

pub struct Bulk {
    masks: Buffer,
    binding: BindGroup,
    /// The cache's epoch, and how many of its bytes `masks` has.
    copied: (u64, usize),
    instances: Vec<GlyphInstance>,
    /// Where each call's instances start, and then where the last one's end.
    starts: Vec<u32>,
}

impl Bulk {
    pub fn new(device: &Device, layout: &BindGroupLayout) -> Self {
        let masks = create(device, BufferUsages::STORAGE);
        Self {
            binding: bind(device, layout, &masks),
            masks,
            copied: (0, 0),
            instances: Vec::new(),
            starts: Vec::new(),
        }
    }

    pub fn can_hold(cache: &GlyphCache) -> bool {
        cache.masks().block().len() <= MOST_MASK_BYTES
    }

    /// Returns the number of bytes written.
    pub fn prepare(
        &mut self,
        gpu: (&Device, &Queue),
        layout: &BindGroupLayout,
        Sources { calls, lines, plan, cache }: Sources,
    ) -> Result<u64, GpuError> {
        self.instances.clear();
        self.starts.clear();
        for call @ &Call { origin, .. } in calls {
            self.starts.push(self.instances.len() as u32);
            for line in &lines[call.lines.clone()] {
                let PixelRect { left, top, right, bottom } = line.clip.translate(-origin);
                let clip = [left, top, right, bottom].map(|edge| edge as u16);
                let color = line.color.to_array();
                self.instances.extend(line.placed(plan).iter().map(move |glyph| {
                    let entry = cache.entry(glyph.id);
                    let PixelRect { left, top, right, bottom } = entry.bounds;
                    let bounds =
                        [glyph.x - origin.x, glyph.y - origin.y, right - left, bottom - top];
                    GlyphInstance {
                        bounds: bounds.map(|side| side as i16),
                        clip,
                        start: entry.start as u32,
                        color,
                    }
                }));
            }
        }
        self.starts.push(self.instances.len() as u32);
        self.copy_masks(gpu, layout, cache)
    }

    pub fn instances(&self) -> &[GlyphInstance] {
        &self.instances
    }

    /// Within an epoch the block only grows, so only its new end is sent.
    fn copy_masks(
        &mut self,
        (device, queue): (&Device, &Queue),
        layout: &BindGroupLayout,
        cache: &GlyphCache,
    ) -> Result<u64, GpuError> {
        let block = cache.masks().block();
        let used = block.len().saturating_sub(GlyphCache::PADDING);
        let end = used.next_multiple_of(WORD);
        let (epoch, mut copied) = std::mem::replace(&mut self.copied, (cache.epoch(), used));
        if make_room(device, &mut self.masks, end)? {
            (self.binding, copied) = (bind(device, layout, &self.masks), 0);
        } else if epoch != cache.epoch() {
            copied = 0;
        }
        if copied == used {
            return Ok(0);
        }
        let start = copied / WORD * WORD;
        queue.write_buffer(&self.masks, start as u64, &block[start..end]);
        Ok((end - start) as u64)
    }

    pub fn draw(&self, call: usize, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(1, &self.binding, &[]);
        pass.draw(0..4, self.starts[call]..self.starts[call + 1]);
    }
}

fn bind(device: &Device, layout: &BindGroupLayout, masks: &Buffer) -> BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("strata masks"),
        layout,
        entries: &[wgpu::BindGroupEntry { binding: 1, resource: masks.as_entire_binding() }],
    })
}
