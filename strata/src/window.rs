//! Desktop windows.
//!
//! ```no_run
//! use strata::prelude::*;
//!
//! fn main() -> strata::Result<()> {
//!     Window::new().title("Pumps").size(640, 400).launch(|| rsx! { <h1>All pumps running</h1> })
//! }
//! ```

mod clipboard;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod freedesktop;
mod handle;
mod ime;
mod open;
mod outline;
#[cfg_attr(not(feature = "accessibility"), path = "window/no_reader.rs")]
mod reader;
mod recovery;
mod screen;
mod shell;
mod surface;
mod translate;

pub use handle::{WindowHandle, use_window};

use strata_render::image::ImageFile;

use crate::{Error, Result, View, embed::Fonts, reactive::on_cleanup, report::report};

/// What fills the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// The processor.
    Software,
    /// wgpu.
    Gpu,
}

impl Backend {
    /// The backend that the environment variable `STRATA_BACKEND` names, if it is set.
    pub fn from_env() -> Result<Option<Self>> {
        let name = std::env::var_os("STRATA_BACKEND").unwrap_or_default();
        match name.to_string_lossy().to_lowercase().as_str() {
            "" => Ok(None),
            "gpu" => Ok(Some(Self::Gpu)),
            "software" => Ok(Some(Self::Software)),
            other => Err(Error::UnknownBackend(other.to_owned())),
        }
    }
}

/// How a window opens.
#[derive(Clone)]
#[must_use]
pub struct Window {
    title: String,
    size: (u32, u32),
    min_size: Option<(u32, u32)>,
    max_size: Option<(u32, u32)>,
    dark: Option<bool>,
    backend: Option<Backend>,
    fonts: Fonts,
    icon: Option<winit::window::Icon>,
    fullscreen: bool,
    decorations: bool,
    transparent: bool,
    always_on_top: bool,
}

impl Default for Window {
    fn default() -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        let title = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            title,
            size: (800, 600),
            min_size: None,
            max_size: None,
            dark: None,
            backend: None,
            fonts: Fonts::default(),
            icon: None,
            fullscreen: false,
            decorations: true,
            transparent: false,
            always_on_top: false,
        }
    }
}

impl Window {
    /// A window of 800x600 logical pixels, with the program's name as its title.
    pub fn new() -> Self {
        Self::default()
    }

    /// The text in its title bar.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The size of its content, in logical pixels.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: (width, height), ..self }
    }

    /// The smallest size that the user can give it.
    pub fn min_size(self, width: u32, height: u32) -> Self {
        Self { min_size: Some((width, height)), ..self }
    }

    /// The largest size that the user can give it.
    pub fn max_size(self, width: u32, height: u32) -> Self {
        Self { max_size: Some((width, height)), ..self }
    }

    /// Fixes whether `dark:` classes apply. Otherwise the system decides.
    pub fn dark(self, dark: bool) -> Self {
        Self { dark: Some(dark), ..self }
    }

    /// Fixes the backend, unless `STRATA_BACKEND` does. Otherwise it is the GPU where there is a
    /// real one, and software elsewhere.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    /// The fonts to use, in place of the bundled ones alone.
    pub fn fonts(self, fonts: Fonts) -> Self {
        Self { fonts, ..self }
    }

    /// The bytes of a PNG or other picture for the title bar and the task switcher, where the
    /// platform takes one from the program. A broken picture is reported and left out.
    pub fn icon(self, picture: &[u8]) -> Self {
        let decode = || -> Result<_, Box<dyn std::error::Error>> {
            let ([width, height], pixels) = ImageFile::open(picture)?.decode_upright()?;
            Ok(winit::window::Icon::from_rgba(pixels, width, height)?)
        };
        let icon =
            decode().map_err(|cause| report(format_args!("the window's icon is broken: {cause}")));
        Self { icon: icon.ok(), ..self }
    }

    /// Whether it opens over the whole screen.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Whether it has the desktop's title bar and frame, as it does by default.
    pub fn decorations(self, decorations: bool) -> Self {
        Self { decorations, ..self }
    }

    /// Whether the desktop shows where the page draws nothing. On X11 and Wayland such a window
    /// takes input only where it drew. Elements with a `backdrop-blur-*` class ask the desktop to
    /// blur behind them.
    pub fn transparent(self, transparent: bool) -> Self {
        Self { transparent, ..self }
    }

    /// Whether it stays above other windows, where the desktop allows that.
    pub fn always_on_top(self, always_on_top: bool) -> Self {
        Self { always_on_top, ..self }
    }

    /// Opens a further window from a running app. It shares the app's signals and GPU device, and
    /// closes with the current component at the latest.
    pub fn open(self, view: impl FnOnce() -> View + 'static) -> WindowHandle {
        let handle = shell::enqueue(self, Box::new(view));
        let closer = handle.clone();
        on_cleanup(move || closer.end());
        handle
    }

    /// Opens the window, and runs until every window has closed. Call it once, on the main thread.
    pub fn launch(self, view: impl FnOnce() -> View + 'static) -> Result<()> {
        shell::enqueue(self, Box::new(view));
        shell::run()
    }
}

/// Shows a view in a default [`Window`], until that is closed.
pub fn launch(view: impl FnOnce() -> View + 'static) -> Result<()> {
    Window::new().launch(view)
}
