//! What can stop an app from starting or going on.

use std::path::PathBuf;

use strata_render::{gpu::GpuError, swapchain::PresentError};

/// The result of launching or testing an app.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an app could not start or go on.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no desktop to open a window on.
    #[error("no display to open a window on: {0}")]
    NoDisplay(String),
    /// The desktop refused a window, or its pixels.
    #[error("the window failed: {0}")]
    Window(String),
    /// The GPU was asked for, and cannot draw.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// A frame could not be drawn.
    #[error(transparent)]
    Present(#[from] PresentError),
    /// A font file cannot be used.
    #[error(transparent)]
    Font(#[from] strata_layout::text::FontError),
    /// `STRATA_BACKEND` names no backend.
    #[error("STRATA_BACKEND is `{0}`, which is neither `gpu` nor `software`")]
    UnknownBackend(String),
    /// A picture could not be saved.
    #[error("cannot write {}: {cause}", path.display())]
    Save {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
}

/// The same as `Display`, because this is what a `main` that returns the error prints.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
