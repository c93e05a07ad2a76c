//! Copies a texture's pixels to memory.

use wgpu::TextureFormat;

use super::{GpuContext, GpuError};
use crate::image::Pixel;

/// Waits for the rows of a texture in one of the two formats that frames are drawn in.
pub fn read_pixels(context: &GpuContext, texture: &wgpu::Texture) -> Result<Vec<Pixel>, GpuError> {
    let blue_first = texture.format() == TextureFormat::Bgra8Unorm;
    if !texture.usage().contains(wgpu::TextureUsages::COPY_SRC)
        || !(blue_first || texture.format() == TextureFormat::Rgba8Unorm)
    {
        return Err(GpuError::Unreadable);
    }
    let (device, width) = (context.device(), texture.width());
    let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("strata read-back"),
        size: u64::from(stride) * u64::from(texture.height()),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    context.queue().submit([encoder.finish()]);

    // Another thread that polls the device may be the one to run the callback.
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    let lost = |error: &dyn std::error::Error| {
        context.check().err().unwrap_or_else(|| GpuError::Lost(error.to_string()))
    };
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| lost(&error))?;
    mapped.recv().map_err(|error| lost(&error))?.map_err(|error| lost(&error))?;
    let bytes = buffer.get_mapped_range(..).map_err(|error| lost(&error))?;
    let pixels =
        bytes.chunks(stride as usize).flat_map(|row| &row.as_chunks::<4>().0[..width as usize]);
    Ok(pixels
        .map(|&[a, b, c, alpha]| if blue_first { [c, b, a, alpha] } else { [a, b, c, alpha] })
        .collect())
}
