//! Records a frame into a command encoder.

use strata_style::types::Color;
use wgpu::{CommandEncoder, Device, LoadOp, Queue, TextureFormat, TextureView};

use super::buffers::FrameBuffers;
use super::pipelines::{Pipelines, Shader};
use super::text::Text;
use super::textures::{Bound, Textures, texture_size};
use super::{GpuBatch, GpuError};
use crate::lower::{Lowering, Shift, SurfaceId};
use crate::swapchain::{Frame, PresentError, RenderStats};

/// What a target texture holds when a frame starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TargetContents {
    /// The last frame that was drawn into it. The damage is drawn straight onto that.
    Kept,
    /// Anything, as a window's buffers do. The damage is drawn into a texture that the pipeline
    /// keeps, and all of that is copied to the target.
    Discarded,
}

/// Draws display lists into textures, and holds all that they need on the GPU between frames.
pub struct GpuPresentationPipeline {
    device: Device,
    queue: Queue,
    lowering: Lowering,
    batch: GpuBatch,
    pipelines: Pipelines,
    buffers: FrameBuffers,
    textures: Textures,
    text: Text,
    kept: Option<Bound>,
    /// Scrolled pixels pass through it, as a texture cannot be copied onto itself.
    scrolled: Option<Bound>,
    /// The texture that holds the previous frame.
    previous: Option<wgpu::Texture>,
}

impl GpuPresentationPipeline {
    /// A pipeline for this device. Shaders are compiled when a frame first needs them.
    pub fn new(device: &Device, queue: &Queue) -> Self {
        let pipelines = Pipelines::new(device);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            lowering: Lowering::new(device.limits().max_texture_dimension_2d),
            batch: GpuBatch::default(),
            buffers: FrameBuffers::new(device, &pipelines.frame_layout),
            textures: Textures::new(device, queue, &pipelines.texture_layout),
            pipelines,
            text: Text::default(),
            kept: None,
            scrolled: None,
            previous: None,
        }
    }

    /// Records the drawing of a frame into `target`, which has the frame's size. Submit the encoder
    /// before the next call.
    ///
    /// Colours are blended as sRGB, as in a browser. A target with a format other than `Rgba8Unorm`
    /// or `Bgra8Unorm` gets a converted copy: linear light, if it is a float or `Srgb` format.
    pub fn encode(
        &mut self,
        frame: &Frame,
        target: &TextureView,
        contents: TargetContents,
        encoder: &mut CommandEncoder,
    ) -> Result<RenderStats, PresentError> {
        let (size, format) = ([frame.width, frame.height], target.texture().format());
        if texture_size(target) != size {
            return Err(PresentError::WrongTargetSize {
                frame: size,
                target: texture_size(target),
            });
        }
        if contents == TargetContents::Kept
            && matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
        {
            self.kept = None;
            return Ok(self.draw(frame, target, encoder)?);
        }
        self.kept.take_if(|kept| texture_size(&kept.view) != size);
        let kept = self
            .kept
            .get_or_insert_with(|| self.textures.maker.create(size, TextureFormat::Rgba8Unorm))
            .clone();
        let mut stats = self.draw(frame, &kept.view, encoder)?;

        let linear = format.is_srgb()
            || matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float);
        let mut pass = begin_pass(encoder, target, Some(Color::TRANSPARENT));
        self.buffers.set(&mut pass, 0);
        pass.set_pipeline(
            self.pipelines
                .get(if linear { Shader::PresentLinear } else { Shader::Present }, format),
        );
        pass.set_bind_group(1, &kept.binding, &[]);
        pass.draw(0..3, 0..1);
        stats.draw_calls += 1;
        Ok(stats)
    }

    /// The texture with the latest frame, if that was not drawn straight onto its target.
    pub(crate) fn kept_texture(&self) -> Option<&wgpu::Texture> {
        self.kept.as_ref().map(|kept| kept.view.texture())
    }

    fn draw(
        &mut self,
        frame: &Frame,
        target: &TextureView,
        encoder: &mut CommandEncoder,
    ) -> Result<RenderStats, GpuError> {
        let holds_previous = self.previous.take().as_ref() == Some(target.texture());
        let can_be_copied = target.texture().usage().contains(wgpu::TextureUsages::COPY_SRC);
        let frame = Frame {
            damage: frame.damage.filter(|_| holds_previous),
            scrolled: frame.scrolled.filter(|_| can_be_copied),
            ..*frame
        };
        let mut stats = self.lowering.lower(&frame, true);
        let background = self.lowering.plan.take_background();
        let plan = &self.lowering.plan;
        #[cfg(feature = "3d")]
        self.textures.scenes.render(
            (plan, frame.damage.is_none()),
            &self.textures.maker,
            encoder,
            &mut stats,
        );
        self.textures.upload_images(plan, &mut stats);
        self.textures.fit_slots(plan, target.texture().format());
        self.batch.rebuild(plan, |source| self.textures.locate(plan, source));
        stats.bytes_uploaded += self.prepare_text(target)?;

        let (plan, glyphs) = (&self.lowering.plan, self.text.instances());
        let surfaces = plan.surfaces.iter().map(|surface| {
            let [width, height] =
                texture_size(surface.slot.map_or(target, |slot| &self.textures.slots[slot].view));
            [surface.bounds.left as f32, surface.bounds.top as f32, width as f32, height as f32]
        });
        stats.bytes_uploaded += self.buffers.write(
            (&self.device, &self.queue),
            &self.pipelines.frame_layout,
            (&self.batch, glyphs),
            &plan.columns,
            surfaces,
        )?;
        stats.draw_calls += self.batch.draw_calls() as u32;
        self.record(target, background, encoder)?;
        self.previous = Some(target.texture().clone());
        Ok(stats)
    }

    fn prepare_text(&mut self, target: &TextureView) -> Result<u64, GpuError> {
        let (plan, text) = (&self.lowering.plan, &mut self.text);
        text.start_frame();
        if plan.glyphs.is_empty() {
            return Ok(0);
        }
        for (pass, calls) in plan.passes.iter().zip(&self.batch.passes) {
            let surface = &plan.surfaces[pass.surface.0];
            let size =
                texture_size(surface.slot.map_or(target, |slot| &self.textures.slots[slot].view));
            for call in
                self.batch.calls[calls.clone()].iter().filter(|call| call.shader == Shader::Text)
            {
                text.add_call(self.batch.items(call, plan), surface.bounds.origin(), size);
            }
        }
        let (gpu, format) = ((&self.device, &self.queue), target.texture().format());
        text.prepare(gpu, (&self.pipelines, format), plan, &self.lowering.glyphs)
    }

    /// Copies the target's pixels to their new place in another texture.
    fn copy_shifted(
        &mut self,
        target: &TextureView,
        Shift { to, by }: Shift,
        encoder: &mut CommandEncoder,
    ) -> wgpu::BindGroup {
        let (size, format) = (texture_size(target), target.texture().format());
        self.scrolled.take_if(|old| {
            (texture_size(&old.view), old.view.texture().format()) != (size, format)
        });
        let copy = self.scrolled.get_or_insert_with(|| self.textures.maker.create(size, format));
        let [from, into] = [(target, to.top - by), (&copy.view, to.top)].map(|(view, top)| {
            let origin = wgpu::Origin3d { x: to.left as u32, y: top as u32, z: 0 };
            wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() }
        });
        let [width, height] = to.size();
        let extent = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        encoder.copy_texture_to_texture(from, into, extent);
        copy.binding.clone()
    }

    fn record(
        &mut self,
        target: &TextureView,
        mut background: Option<Color>,
        encoder: &mut CommandEncoder,
    ) -> Result<(), GpuError> {
        let shift = self.lowering.plan.shift.filter(|_| background.is_none());
        let mut shifted = shift.map(|shift| (shift.to, self.copy_shifted(target, shift, encoder)));
        let (plan, format) = (&self.lowering.plan, target.texture().format());
        let mut text_calls = 0;
        for (planned, calls) in plan.passes.iter().zip(&self.batch.passes) {
            let mut pass = match plan.surfaces[planned.surface.0].slot {
                Some(slot) => {
                    let clear = planned.clears.then_some(Color::TRANSPARENT);
                    begin_pass(encoder, &self.textures.slots[slot].view, clear)
                }
                None => begin_pass(encoder, target, background.take()),
            };
            let mut buffers_are_set = false;
            if let Some((to, copy)) = shifted.take_if(|_| planned.surface == SurfaceId::TARGET) {
                let [width, height] = texture_size(target);
                pass.set_pipeline(self.pipelines.get(Shader::Present, format));
                self.buffers.set(&mut pass, 0);
                pass.set_bind_group(1, &copy, &[]);
                pass.set_scissor_rect(to.left as u32, to.top as u32, to.width(), to.height());
                pass.draw(0..3, 0..1);
                pass.set_scissor_rect(0, 0, width, height);
                buffers_are_set = true;
            }
            for call in &self.batch.calls[calls.clone()] {
                if call.shader == Shader::Text {
                    self.text.draw(
                        text_calls,
                        (&mut self.pipelines, &self.buffers),
                        planned.surface,
                        &mut pass,
                    )?;
                    (text_calls, buffers_are_set) = (text_calls + 1, false);
                    continue;
                }
                pass.set_pipeline(self.pipelines.get(call.shader, format));
                if !std::mem::replace(&mut buffers_are_set, true) {
                    self.buffers.set(&mut pass, planned.surface.0);
                }
                for (group, texture) in (1..).zip(call.textures.iter().flatten()) {
                    pass.set_bind_group(group, texture, &[]);
                }
                pass.draw(0..call.vertices, call.instances.clone());
            }
        }
        Ok(())
    }
}

fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    view: &TextureView,
    clear: Option<Color>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(LoadOp::Load, |color| {
        let [r, g, b, a] = color.premultiplied().map(f64::from);
        LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
