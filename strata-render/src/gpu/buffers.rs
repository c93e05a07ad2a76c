//! The buffers that a frame's quads and glyphs are drawn from.

use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, Device, Queue};

use super::{GpuBatch, GpuError, text::GlyphInstance};

/// The x and y of a surface's corner, and the width and height of its texture.
pub type SurfaceUniform = [f32; 4];

const INITIAL_BYTES: u64 = 16 << 10;

pub struct FrameBuffers {
    /// The quads, and then the glyphs. Each write costs a staging buffer, so they share one.
    instances: Buffer,
    first_glyph_byte: u64,
    details: Buffer,
    columns: Buffer,
    surfaces: Buffer,
    binding: BindGroup,
    /// What `surfaces` holds. From one frame to the next it is mostly the same.
    written_surfaces: Vec<SurfaceUniform>,
    new_surfaces: Vec<SurfaceUniform>,
    /// The distance between two surfaces' uniforms.
    stride: u32,
}

impl FrameBuffers {
    pub fn new(device: &Device, layout: &BindGroupLayout) -> Self {
        let [instances, details, columns, surfaces] = [
            BufferUsages::VERTEX,
            BufferUsages::STORAGE,
            BufferUsages::STORAGE,
            BufferUsages::UNIFORM,
        ]
        .map(|usage| create(device, usage));
        let binding = bind(device, layout, [&surfaces, &details, &columns]);
        let stride = device
            .limits()
            .min_uniform_buffer_offset_alignment
            .max(size_of::<SurfaceUniform>() as u32);
        Self {
            instances,
            first_glyph_byte: 0,
            details,
            columns,
            surfaces,
            binding,
            written_surfaces: Vec::new(),
            new_surfaces: Vec::new(),
            stride,
        }
    }

    /// Returns the number of bytes written.
    pub fn write(
        &mut self,
        (device, queue): (&Device, &Queue),
        layout: &BindGroupLayout,
        (batch, glyphs): (&GpuBatch, &[GlyphInstance]),
        columns: &[glam::Vec4],
        surfaces: impl Iterator<Item = SurfaceUniform>,
    ) -> Result<u64, GpuError> {
        self.new_surfaces.clear();
        for surface in surfaces {
            self.new_surfaces.resize(
                self.new_surfaces
                    .len()
                    .next_multiple_of(self.stride as usize / size_of_val(&surface)),
                [0.0; 4],
            );
            self.new_surfaces.push(surface);
        }
        let changed = !self.written_surfaces.starts_with(&self.new_surfaces);
        let surfaces: &[u8] = if changed { bytemuck::cast_slice(&self.new_surfaces) } else { &[] };

        let (quads, glyphs): (&[u8], &[u8]) =
            (bytemuck::cast_slice(&batch.quads), bytemuck::cast_slice(glyphs));
        let (mut written, mut replaced) = ((quads.len() + glyphs.len()) as u64, false);
        self.first_glyph_byte = quads.len() as u64;
        make_room(device, &mut self.instances, written as usize)?;
        let size = wgpu::BufferSize::new(written);
        if let Some(mut staged) =
            size.and_then(|size| queue.write_buffer_with(&self.instances, 0, size))
        {
            staged.slice(..quads.len()).copy_from_slice(quads);
            staged.slice(quads.len()..).copy_from_slice(glyphs);
        }
        for (buffer, bytes) in [
            (&mut self.details, bytemuck::cast_slice(&batch.details)),
            (&mut self.columns, bytemuck::cast_slice(columns)),
            (&mut self.surfaces, surfaces),
        ] {
            replaced |= make_room(device, buffer, bytes.len())?;
            if !bytes.is_empty() {
                queue.write_buffer(buffer, 0, bytes);
            }
            written += bytes.len() as u64;
        }
        if replaced {
            self.binding = bind(device, layout, [&self.surfaces, &self.details, &self.columns]);
        }
        if changed {
            std::mem::swap(&mut self.written_surfaces, &mut self.new_surfaces);
        }
        Ok(written)
    }

    /// Sets a pass up for drawing quads on a surface.
    pub fn set(&self, pass: &mut wgpu::RenderPass, surface: usize) {
        self.set_from(0, pass, surface);
    }

    /// The same for the glyphs.
    pub fn set_for_glyphs(&self, pass: &mut wgpu::RenderPass, surface: usize) {
        self.set_from(self.first_glyph_byte, pass, surface);
    }

    fn set_from(&self, byte: u64, pass: &mut wgpu::RenderPass, surface: usize) {
        pass.set_bind_group(0, &self.binding, &[surface as u32 * self.stride]);
        pass.set_vertex_buffer(0, self.instances.slice(byte..));
    }
}

/// A small buffer that can be written to.
pub fn create(device: &Device, usage: BufferUsages) -> Buffer {
    allocate(device, usage, INITIAL_BYTES)
}

/// Replaces a buffer that is too small by an empty one, and returns whether it did.
pub fn make_room(device: &Device, buffer: &mut Buffer, bytes: usize) -> Result<bool, GpuError> {
    let size = bytes as u64;
    if size <= buffer.size() {
        return Ok(false);
    }
    let limits = device.limits();
    let limit = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
    if size > limit {
        return Err(GpuError::OutOfMemory);
    }
    *buffer = allocate(device, buffer.usage(), size.next_power_of_two().min(limit / 4 * 4));
    Ok(true)
}

fn allocate(device: &Device, usage: BufferUsages, size: u64) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("strata quads"),
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn bind(
    device: &Device,
    layout: &BindGroupLayout,
    [surfaces, details, columns]: [&Buffer; 3],
) -> BindGroup {
    let surface = wgpu::BufferBinding {
        buffer: surfaces,
        offset: 0,
        size: wgpu::BufferSize::new(size_of::<SurfaceUniform>() as u64),
    };
    let entries = &[
        wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(surface) },
        wgpu::BindGroupEntry { binding: 1, resource: details.as_entire_binding() },
        wgpu::BindGroupEntry { binding: 2, resource: columns.as_entire_binding() },
    ];
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("strata quads"),
        layout,
        entries,
    })
}
