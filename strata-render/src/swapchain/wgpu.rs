//! Presenting to a texture or a window with wgpu.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use wgpu::CurrentSurfaceTexture as Acquired;

use super::{Frame, PresentError, RenderStats, SurfacePresenter, SwapchainFormat};
use crate::gpu::{self, GpuContext, GpuError, GpuPresentationPipeline, TargetContents};

/// Draws frames with wgpu: into a texture of its own, into the caller's, or into a window.
pub struct WgpuSurfacePresenter {
    /// The number of frames presented.
    pub presented_frames: u64,
    context: GpuContext,
    pipeline: GpuPresentationPipeline,
    format: wgpu::TextureFormat,
    target: Target,
    encoded: Option<wgpu::CommandBuffer>,
}

enum Target {
    Own(Option<wgpu::TextureView>),
    Callers(wgpu::TextureView, TargetContents),
    Window(Window),
}

struct Window {
    // Before the surface, which must outlive it.
    acquired: Option<wgpu::SurfaceTexture>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
}

impl WgpuSurfacePresenter {
    /// Draws into a texture of its own that follows the frames' size, until
    /// [`set_target`](Self::set_target) names another.
    pub fn new(context: &GpuContext, format: SwapchainFormat) -> Self {
        Self::with_target(context, format.into(), Target::Own(None))
    }

    /// Draws into a window's surface, one frame for each refresh of the display.
    pub fn for_window(
        context: &GpuContext,
        surface: wgpu::Surface<'static>,
    ) -> Result<Self, GpuError> {
        use wgpu::TextureFormat::*;
        let adapter = context.adapter().ok_or(GpuError::UnsupportedSurface)?;
        let offered = surface.get_capabilities(adapter);
        let format = [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb, Rgba16Float]
            .into_iter()
            .find(|format| offered.formats.contains(format))
            .ok_or(GpuError::UnsupportedSurface)?;
        let default =
            surface.get_default_config(adapter, 1, 1).ok_or(GpuError::UnsupportedSurface)?;
        let config =
            wgpu::SurfaceConfiguration { format, present_mode: wgpu::PresentMode::Fifo, ..default };
        let window = Window { acquired: None, surface, config, configured: false };
        Ok(Self::with_target(context, format, Target::Window(window)))
    }

    fn with_target(context: &GpuContext, format: wgpu::TextureFormat, target: Target) -> Self {
        let pipeline = GpuPresentationPipeline::new(context.device(), context.queue());
        Self {
            presented_frames: 0,
            context: context.clone(),
            pipeline,
            format,
            target,
            encoded: None,
        }
    }

    /// Draws later frames into the caller's texture, which has their size and the usage
    /// `RENDER_ATTACHMENT`. Its own format counts, not the one given to [`new`](Self::new).
    pub fn set_target(&mut self, view: &wgpu::TextureView, contents: TargetContents) {
        self.target = Target::Callers(view.clone(), contents);
    }

    /// Lets the desktop show through a window's transparent pixels, or stops that. Returns whether
    /// it will show: not every platform can blend a window.
    pub fn set_transparent(&mut self, transparent: bool) -> bool {
        use wgpu::CompositeAlphaMode::{Auto, Inherit, PostMultiplied, PreMultiplied};
        let (Target::Window(window), Some(adapter)) = (&mut self.target, self.context.adapter())
        else {
            return false;
        };
        let offered = window.surface.get_capabilities(adapter).alpha_modes;
        // Core Animation blends premultiplied colours, which wgpu 30 offers under the other name.
        let is_metal = adapter.get_info().backend == wgpu::Backend::Metal;
        let blended = [PreMultiplied, if is_metal { PostMultiplied } else { Inherit }]
            .into_iter()
            .find(|mode| transparent && offered.contains(mode));
        (window.config.alpha_mode, window.configured) = (blended.unwrap_or(Auto), false);
        blended.is_some()
    }

    /// The device that this presenter draws with.
    pub fn context(&self) -> &GpuContext {
        &self.context
    }

    /// The texture that holds the latest frame. A window has none.
    pub fn texture(&self) -> Option<&wgpu::Texture> {
        match &self.target {
            Target::Own(Some(view)) | Target::Callers(view, _) => Some(view.texture()),
            Target::Own(None) | Target::Window(_) => None,
        }
    }

    /// Waits for the latest frame, and returns its rows as premultiplied sRGB RGBA, top first. A
    /// caller's texture needs the usage `COPY_SRC`, unless its contents are `Discarded`.
    pub fn read_pixels(&self) -> Result<Vec<[u8; 4]>, GpuError> {
        let texture =
            self.pipeline.kept_texture().or(self.texture()).ok_or(GpuError::Unreadable)?;
        gpu::read_pixels(&self.context, texture)
    }
}

impl Window {
    fn acquire(
        &mut self,
        context: &GpuContext,
        frame: &Frame,
    ) -> Result<wgpu::TextureView, PresentError> {
        self.acquired = None;
        self.configured &= (self.config.width, self.config.height) == (frame.width, frame.height);
        (self.config.width, self.config.height) = (frame.width, frame.height);
        // An outdated surface gets one more try, once it is configured again.
        for _ in 0..2 {
            if !std::mem::replace(&mut self.configured, true) {
                self.surface.configure(context.device(), &self.config);
                context.check()?;
            }
            // A lost device configures nothing and says nothing, and wgpu then panics here.
            let acquired = catch_unwind(AssertUnwindSafe(|| self.surface.get_current_texture()));
            let acquired = acquired.unwrap_or(Acquired::Lost);
            self.configured =
                matches!(acquired, Acquired::Success(_) | Acquired::Timeout | Acquired::Occluded);
            match acquired {
                Acquired::Success(texture) | Acquired::Suboptimal(texture) => {
                    return Ok(self
                        .acquired
                        .insert(texture)
                        .texture
                        .create_view(&Default::default()));
                }
                Acquired::Outdated => {}
                Acquired::Timeout | Acquired::Occluded => break,
                Acquired::Lost | Acquired::Validation => return Err(PresentError::SurfaceLost),
            }
        }
        Err(PresentError::Unavailable)
    }
}

impl SurfacePresenter for WgpuSurfacePresenter {
    fn encode(&mut self, frame: &Frame) -> Result<RenderStats, PresentError> {
        self.context.check()?;
        self.guarded(|this| this.record(frame))
    }

    fn submit(&mut self) -> Result<(), PresentError> {
        self.guarded(|this| {
            this.context.queue().submit(this.encoded.take());
            if let Target::Window(window) = &mut this.target
                && let Some(texture) = window.acquired.take()
            {
                this.context.queue().present(texture);
            }
            Ok(this.context.check()?)
        })?;
        self.presented_frames += 1;
        Ok(())
    }
}

impl WgpuSurfacePresenter {
    /// When a device fails in mid-frame, what was made from it since is invalid, and mapping that
    /// panics. The device's failure is then the answer, as it is for any error that follows from it.
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, PresentError>,
    ) -> Result<T, PresentError> {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        if !matches!(outcome, Ok(Ok(_))) {
            self.context.check()?;
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn record(&mut self, frame: &Frame) -> Result<RenderStats, PresentError> {
        let device = self.context.device();
        frame.check_size(device.limits().max_texture_dimension_2d)?;
        if frame.width == 0 || frame.height == 0 {
            return Err(PresentError::Unavailable);
        }
        // The caches count on what was recorded, and its buffers are about to be written again.
        if let Some(unsubmitted) = self.encoded.take() {
            self.context.queue().submit([unsubmitted]);
        }
        let size = [frame.width, frame.height];
        let (view, contents) = match &mut self.target {
            Target::Own(view) => {
                view.take_if(|view| gpu::texture_size(view) != size);
                let view =
                    view.get_or_insert_with(|| gpu::create_texture(device, size, self.format));
                (view.clone(), TargetContents::Kept)
            }
            Target::Callers(view, contents) => (view.clone(), *contents),
            Target::Window(window) => {
                (window.acquire(&self.context, frame)?, TargetContents::Discarded)
            }
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let stats = self.pipeline.encode(frame, &view, contents, &mut encoder);
        self.encoded = Some(encoder.finish());
        stats
    }
}
