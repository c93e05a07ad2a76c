//! Frames: what is damaged, and the presenters that redraw it.
//!
//! ```
//! use strata_render::compositor::{DisplayList, DrawCommand};
//! use strata_render::swapchain::{SoftwareSurfacePresenter, SwapchainCompositor, SwapchainFormat};
//! use strata_style::{geom::Rect, types::Color};
//!
//! let bounds = Rect::new(10.0, 10.0, 40.0, 20.0);
//! let mut list = DisplayList::new();
//! list.push(DrawCommand::DrawRect { bounds, color: Color::rgb(14, 165, 233) });
//!
//! let mut swapchain = SwapchainCompositor::new(200, 100, 2.0);
//! let mut presenter = SoftwareSurfacePresenter::new(200, 100, SwapchainFormat::Rgba8Unorm);
//! assert!(swapchain.render_and_present(&list, &mut presenter, true)?);
//! assert!(!swapchain.render_and_present(&list, &mut presenter, false)?);
//! swapchain.damage_tracker.add_damage(bounds);
//! assert!(swapchain.render_and_present(&list, &mut presenter, false)?);
//! assert_eq!(presenter.frame_buffer().pixel(20, 20), [14, 165, 233, 255]);
//! # Ok::<(), strata_render::swapchain::PresentError>(())
//! ```

mod software;
mod wgpu;

use strata_style::geom::Rect;
use strata_style::types::Color;

pub use self::software::SoftwareSurfacePresenter;
pub use self::wgpu::WgpuSurfacePresenter;
use crate::compositor::DisplayList;
use crate::damage::{DamageTracker, Scrolled};
use crate::gpu::GpuError;
pub use crate::lower::PixelRect;

/// The layout of a presented pixel. Colours are multiplied by their alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SwapchainFormat {
    /// sRGB bytes, blue first.
    Bgra8Unorm,
    /// sRGB bytes, red first.
    Rgba8Unorm,
    /// Half floats in linear light, red first.
    Rgba16Float,
}

impl SwapchainFormat {
    /// The size of one pixel.
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Bgra8Unorm | Self::Rgba8Unorm => 4,
            Self::Rgba16Float => 8,
        }
    }
}

impl From<SwapchainFormat> for ::wgpu::TextureFormat {
    fn from(format: SwapchainFormat) -> Self {
        match format {
            SwapchainFormat::Bgra8Unorm => Self::Bgra8Unorm,
            SwapchainFormat::Rgba8Unorm => Self::Rgba8Unorm,
            SwapchainFormat::Rgba16Float => Self::Rgba16Float,
        }
    }
}

/// What a presenter is asked to draw.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The commands.
    pub list: &'a DisplayList,
    /// The width in device pixels.
    pub width: u32,
    /// The height in device pixels.
    pub height: u32,
    /// The device pixels in a logical one.
    pub scale: f32,
    /// The logical rectangles that differ from the previous frame. `None` is everything.
    pub damage: Option<&'a [Rect]>,
    /// A part of the damage that Strata's presenters get by moving the previous frame's pixels.
    pub scrolled: Option<&'a Scrolled>,
    /// What shows where the commands draw nothing.
    pub background: Color,
}

/// The work that one frame took.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct RenderStats {
    /// Bytes of instances, glyphs, pictures and 3D data written to the GPU.
    pub bytes_uploaded: u64,
    /// Draw calls on the GPU; in software, shapes and lines of text filled.
    pub draw_calls: u32,
    /// Device pixels drawn again.
    pub pixels_damaged: u64,
    /// 3D scenes rendered.
    pub scenes_drawn: u32,
    /// Offscreen surfaces used by layers and their effects.
    pub layers: u32,
    /// Glyphs that the cache lacked.
    pub glyphs_rasterized: u32,
}

/// Why a frame did not reach its surface. Its damage is kept for the next one.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PresentError {
    /// The window is hidden or busy. A later frame may succeed.
    #[error("the window is hidden or has no free buffer")]
    Unavailable,
    /// The window's surface must be created again.
    #[error("the window's surface was lost")]
    SurfaceLost,
    /// The frame is larger than the backend can draw.
    #[error("a frame of {width}x{height} pixels is past the limit of {limit} a side")]
    TooLarge {
        /// The frame's width.
        width: u32,
        /// The frame's height.
        height: u32,
        /// The longest side that can be drawn.
        limit: u32,
    },
    /// The caller's texture and the frame differ in size.
    #[error("a frame of {frame:?} pixels cannot be drawn into a texture of {target:?}")]
    WrongTargetSize {
        /// The frame's width and height.
        frame: [u32; 2],
        /// The texture's.
        target: [u32; 2],
    },
    /// The device failed.
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

impl Frame<'_> {
    pub(crate) fn check_size(&self, limit: u32) -> Result<(), PresentError> {
        let Self { width, height, .. } = *self;
        if width.max(height) > limit {
            Err(PresentError::TooLarge { width, height, limit })
        } else {
            Ok(())
        }
    }
}

/// Something that draws frames and shows them.
pub trait SurfacePresenter {
    /// Draws a frame's damage, or records the drawing. A presenter that does not hold the previous
    /// frame at this size draws everything.
    fn encode(&mut self, frame: &Frame) -> Result<RenderStats, PresentError>;

    /// Shows the frame that was last encoded.
    fn submit(&mut self) -> Result<(), PresentError>;
}

/// Collects damage, and has a presenter redraw it.
#[derive(Debug)]
pub struct SwapchainCompositor {
    /// The logical rectangles to redraw. They are kept until a frame is presented.
    pub damage_tracker: DamageTracker,
    /// The number of frames presented.
    pub frame_count: u64,
    width: u32,
    height: u32,
    scale: f32,
    background: Color,
    repaint_all: bool,
    stats: RenderStats,
}

impl SwapchainCompositor {
    /// A swapchain of `width` by `height` device pixels, with `scale` of them in a logical pixel.
    /// Its background is transparent.
    pub fn new(width: u32, height: u32, scale: f32) -> Self {
        Self {
            damage_tracker: DamageTracker::new(),
            frame_count: 0,
            width,
            height,
            scale,
            background: Color::TRANSPARENT,
            repaint_all: false,
            stats: RenderStats::default(),
        }
    }

    /// Changes the size in device pixels and the scale. A change repaints everything.
    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        self.repaint_all |= (width, height, scale) != (self.width, self.height, self.scale);
        (self.width, self.height, self.scale) = (width, height, scale);
    }

    /// Changes what shows where a list draws nothing. A change repaints everything.
    pub fn set_background(&mut self, color: Color) {
        self.repaint_all |= color != self.background;
        self.background = color;
    }

    /// The work of the latest [`render`](Self::render): none if it found no damage.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    /// Redraws the damage, or everything, and shows the result. `false` means that there was no
    /// damage, and nothing was done.
    pub fn render_and_present<P: SurfacePresenter + ?Sized>(
        &mut self,
        list: &DisplayList,
        presenter: &mut P,
        full_repaint: bool,
    ) -> Result<bool, PresentError> {
        let rendered = self.render(list, presenter, full_repaint)?;
        if rendered {
            self.present(presenter)?;
        }
        Ok(rendered)
    }

    /// The first half of [`render_and_present`](Self::render_and_present), which on the GPU ends
    /// just before the submit. When it returns `true`, call [`present`](Self::present) next.
    pub fn render<P: SurfacePresenter + ?Sized>(
        &mut self,
        list: &DisplayList,
        presenter: &mut P,
        full_repaint: bool,
    ) -> Result<bool, PresentError> {
        self.stats = RenderStats::default();
        self.repaint_all |= full_repaint;
        let Self { width, height, scale, background, .. } = *self;
        let scrolled = self.damage_tracker.take_scrolled();
        let damage = (!self.repaint_all).then(|| self.damage_tracker.rects());
        let frame =
            Frame { list, width, height, scale, damage, scrolled: scrolled.as_ref(), background };
        if crate::lower::damaged_pixels(&frame).next().is_none() {
            self.damage_tracker.clear();
            return Ok(false);
        }
        self.stats = presenter.encode(&frame)?;
        Ok(true)
    }

    /// The second half of [`render_and_present`](Self::render_and_present).
    pub fn present<P: SurfacePresenter + ?Sized>(
        &mut self,
        presenter: &mut P,
    ) -> Result<(), PresentError> {
        presenter.submit()?;
        self.damage_tracker.clear();
        self.repaint_all = false;
        self.frame_count += 1;
        Ok(())
    }
}
