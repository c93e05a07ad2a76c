//! The wgpu backend.
//!
//! Boxes, borders and shadows are instanced quads, shaded from their distance fields. glyphon
//! draws the text, until a frame is full of it. Most programs want a
//! [`WgpuSurfacePresenter`](crate::swapchain::WgpuSurfacePresenter), which wraps the
//! [`GpuPresentationPipeline`] here.
//!
//! ```
//! use strata_render::compositor::{DisplayList, DrawCommand};
//! use strata_render::gpu::GpuBatch;
//! use strata_style::{geom::Rect, types::Color};
//!
//! let mut list = DisplayList::new();
//! for x in [0.0, 100.0] {
//!     list.push(DrawCommand::DrawRect { bounds: Rect::new(x, 0.0, 40.0, 20.0), color: Color::BLACK });
//! }
//! let batch = GpuBatch::from_display_list_damaged(&list, Some(Rect::new(90.0, 0.0, 60.0, 60.0)));
//! assert_eq!(batch.quads.len(), 1);
//! assert_eq!(batch.quads[0].bounds, [100.0, 0.0, 40.0, 20.0]);
//! ```

mod batch;
mod buffers;
mod context;
mod instance;
mod overlap;
mod pipelines;
mod presentation;
mod read_back;
#[cfg(feature = "3d")]
mod scenes;
mod text;
mod textures;

pub use self::batch::GpuBatch;
pub use self::context::{GpuContext, GpuError};
pub use self::instance::GpuQuadInstance;
pub use self::presentation::{GpuPresentationPipeline, TargetContents};
pub(crate) use self::read_back::read_pixels;
pub(crate) use self::textures::{create_texture, texture_size};
