//! Presenting to memory.

use half::f16;

use super::{Frame, PixelRect, PresentError, RenderStats, SurfacePresenter, SwapchainFormat};
use crate::rasterizer::{FrameBuffer, linear_premultiplied};

/// Draws frames with no GPU, and holds the latest for a window or an embedder to copy.
#[derive(Debug)]
pub struct SoftwareSurfacePresenter {
    /// The number of frames presented.
    pub presented_frames: u64,
    /// The number of those that redrew their damage only.
    pub damage_clipped_frames: u64,
    frame_buffer: FrameBuffer,
    format: SwapchainFormat,
    /// The frame in `format`, unless that is the frame buffer's own.
    converted: Vec<u8>,
    damage_clipped: bool,
}

impl SoftwareSurfacePresenter {
    /// A transparent surface of this many device pixels. It follows the size of later frames.
    pub fn new(width: u32, height: u32, format: SwapchainFormat) -> Self {
        let mut presenter = Self {
            presented_frames: 0,
            damage_clipped_frames: 0,
            frame_buffer: FrameBuffer::new(width, height),
            format,
            converted: Vec::new(),
            damage_clipped: false,
        };
        presenter.convert();
        presenter
    }

    /// The format of [`bytes`](Self::bytes).
    pub fn format(&self) -> SwapchainFormat {
        self.format
    }

    /// The latest frame as RGBA bytes, whatever the format.
    pub fn frame_buffer(&self) -> &FrameBuffer {
        &self.frame_buffer
    }

    /// The latest frame in the presenter's format: rows without padding, top first.
    pub fn bytes(&self) -> &[u8] {
        match self.format {
            SwapchainFormat::Rgba8Unorm => self.frame_buffer.pixels().as_flattened(),
            _ => &self.converted,
        }
    }

    /// The parts that the latest frame drew again.
    pub fn changed_rects(&self) -> &[PixelRect] {
        self.frame_buffer.changed_rects()
    }

    fn convert(&mut self) {
        match self.format {
            SwapchainFormat::Rgba8Unorm => {}
            SwapchainFormat::Bgra8Unorm => self.convert_with(|[r, g, b, a]| [b, g, r, a]),
            SwapchainFormat::Rgba16Float => self.convert_with::<8>(|pixel| {
                let encoded = glam::Vec4::from(pixel.map(f32::from)) / 255.0;
                bytemuck::cast(linear_premultiplied(encoded).to_array().map(f16::from_f32))
            }),
        }
    }

    fn convert_with<const SIZE: usize>(&mut self, convert: impl Fn([u8; 4]) -> [u8; SIZE]) {
        let (pixels, width) = (self.frame_buffer.pixels(), self.frame_buffer.width() as usize);
        self.converted.resize(pixels.len() * SIZE, 0);
        let converted = self.converted.as_chunks_mut::<SIZE>().0;
        for rect in self.frame_buffer.changed_rects() {
            for row in rect.rows().map(|y| y as usize * width) {
                let span = row + rect.left as usize..row + rect.right as usize;
                // Most pixels repeat their neighbour, and half floats are slow to make.
                let mut last = ([0; 4], [0; SIZE]);
                for (to, &from) in converted[span.clone()].iter_mut().zip(&pixels[span]) {
                    if SIZE == 4 || from != last.0 {
                        last = (from, convert(from));
                    }
                    *to = last.1;
                }
            }
        }
    }
}

impl SurfacePresenter for SoftwareSurfacePresenter {
    fn encode(&mut self, frame: &Frame) -> Result<RenderStats, PresentError> {
        frame.check_size(FrameBuffer::MAX_SIDE)?;
        self.damage_clipped =
            frame.damage.is_some() && self.frame_buffer.size() == [frame.width, frame.height];
        let stats = self.frame_buffer.draw(frame);
        self.convert();
        Ok(stats)
    }

    fn submit(&mut self) -> Result<(), PresentError> {
        self.presented_frames += 1;
        self.damage_clipped_frames += u64::from(self.damage_clipped);
        Ok(())
    }
}
