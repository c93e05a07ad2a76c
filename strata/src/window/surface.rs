//! Getting frames onto a window: through wgpu, or from the software frame buffer through softbuffer.

use std::{num::NonZeroU32, sync::Arc};

use strata_render::swapchain::PixelRect;
use winit::{
    event_loop::OwnedDisplayHandle,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::Window,
};

use crate::{
    Error, Result,
    embed::{
        App, GpuContext, GpuError, SoftwareSurfacePresenter, SwapchainFormat, WgpuSurfacePresenter,
    },
};

/// What the windows share. Nothing of the GPU is touched until a window wants it.
pub(super) struct Graphics {
    display: OwnedDisplayHandle,
    instance: Option<wgpu::Instance>,
    gpu: Option<GpuContext>,
}

pub(super) enum Surface {
    Gpu(Box<WgpuSurfacePresenter>),
    Software(Box<SoftwareSurface>),
}

pub(super) struct SoftwareSurface {
    presenter: SoftwareSurfacePresenter,
    target: softbuffer::Surface<OwnedDisplayHandle, Arc<Window>>,
    size: [u32; 2],
    /// The bits of a pixel that the window takes. Only an X11 window with an alpha channel takes all.
    mask: u32,
    /// What the frame before this one changed, which a second buffer has yet to see.
    earlier: Vec<PixelRect>,
    damage: Vec<softbuffer::Rect>,
}

fn window_error(error: softbuffer::SoftBufferError) -> Error {
    Error::Window(error.to_string())
}

pub(super) fn is_x11(window: &Window) -> bool {
    window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)))
}

impl Graphics {
    pub fn new(display: OwnedDisplayHandle) -> Self {
        Self { display, instance: None, gpu: None }
    }

    pub fn release(&mut self) {
        (self.gpu, self.instance) = (None, None);
    }

    /// Keeps the next surface off a device that one has failed on. wgpu may not call it lost yet.
    pub fn distrust(&mut self, failed: &GpuContext) {
        self.gpu.take_if(|gpu| gpu.device() == failed.device());
    }

    /// A driver that imitates a GPU is slower than the software backend, so it is taken only with
    /// `even_emulated`.
    pub fn gpu_surface(
        &mut self,
        window: &Arc<Window>,
        transparent: bool,
        even_emulated: bool,
    ) -> Result<Surface> {
        let describe = || {
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
                self.display.clone(),
            ))
        };
        let instance = self.instance.get_or_insert_with(|| wgpu::Instance::new(describe()));
        let surface = instance
            .create_surface(window.clone())
            .map_err(|error| GpuError::NoAdapter(error.to_string()))?;
        let gpu = match self.gpu.take().filter(|gpu| gpu.check().is_ok()) {
            Some(gpu) => self.gpu.insert(gpu),
            None => self.gpu.insert(GpuContext::with_instance(instance, Some(&surface))?),
        };
        if gpu.is_emulated() && !even_emulated {
            return Err(GpuError::NoAdapter("the only one is emulated".into()).into());
        }
        let mut presenter = WgpuSurfacePresenter::for_window(gpu, surface)?;
        presenter.set_transparent(transparent);
        Ok(Surface::Gpu(presenter.into()))
    }

    pub fn software_surface(&self, window: &Arc<Window>, transparent: bool) -> Result<Surface> {
        let context = softbuffer::Context::new(self.display.clone()).map_err(window_error)?;
        Ok(Surface::Software(Box::new(SoftwareSurface {
            presenter: SoftwareSurfacePresenter::new(0, 0, SwapchainFormat::Rgba8Unorm),
            target: softbuffer::Surface::new(&context, window.clone()).map_err(window_error)?,
            size: [0; 2],
            mask: if transparent && is_x11(window) { u32::MAX } else { 0x00ff_ffff },
            earlier: Vec::new(),
            damage: Vec::new(),
        })))
    }
}

impl Surface {
    pub fn gpu(&self) -> Option<&GpuContext> {
        match self {
            Self::Gpu(presenter) => Some(presenter.context()),
            Self::Software(_) => None,
        }
    }

    /// Returns whether there was anything to draw.
    pub fn draw(&mut self, app: &mut App, window: &Window) -> Result<bool> {
        match self {
            Self::Gpu(presenter) => {
                app.encode(&mut **presenter)?;
                if app.has_encoded() {
                    window.pre_present_notify();
                }
                Ok(app.submit(&mut **presenter)?.presented)
            }
            Self::Software(surface) => {
                app.encode(&mut surface.presenter)?;
                let presented = app.submit(&mut surface.presenter)?.presented;
                if presented {
                    window.pre_present_notify();
                    surface.show().map_err(window_error)?;
                }
                Ok(presented)
            }
        }
    }
}

impl SoftwareSurface {
    /// Copies what the window's buffer lacks, and presents it.
    fn show(&mut self) -> Result<(), softbuffer::SoftBufferError> {
        let (frame, changed) = (self.presenter.frame_buffer(), self.presenter.changed_rects());
        let [Some(width), Some(height)] = frame.size().map(NonZeroU32::new) else { return Ok(()) };
        let resized = std::mem::replace(&mut self.size, frame.size()) != frame.size();
        if resized {
            self.target.resize(width, height)?;
        }
        let mut buffer = self.target.buffer_mut()?;
        let whole = [PixelRect {
            left: 0,
            top: 0,
            right: frame.width() as i32,
            bottom: frame.height() as i32,
        }];
        let stale: [&[PixelRect]; 2] = match buffer.age() {
            1 if !resized => [changed, &[]],
            2 if !resized => [changed, &self.earlier],
            _ => [&whole, &[]],
        };
        for rect in stale.into_iter().flatten() {
            for y in rect.top..rect.bottom {
                let start = y as usize * frame.width() as usize + rect.left as usize;
                let span = start..start + rect.width() as usize;
                for (to, &from) in buffer[span.clone()].iter_mut().zip(&frame.pixels()[span]) {
                    *to = u32::from_be_bytes(from).rotate_right(8) & self.mask;
                }
            }
        }
        self.damage.clear();
        self.damage.extend(stale[0].iter().filter_map(|rect| {
            let (width, height) = (NonZeroU32::new(rect.width())?, NonZeroU32::new(rect.height())?);
            Some(softbuffer::Rect { x: rect.left as u32, y: rect.top as u32, width, height })
        }));
        changed.clone_into(&mut self.earlier);
        buffer.present_with_damage(&self.damage)
    }
}
