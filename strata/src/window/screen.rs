//! Keeps a window supplied with a surface that works, whatever becomes of the GPU.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use winit::window::Window;

use super::{
    Backend,
    recovery::{Recovery, Remedy},
    surface::{Graphics, Surface},
};
use crate::{
    Error, Result,
    embed::{App, GpuContext},
    report::report,
};

pub(super) enum Drawn {
    Presented,
    Unchanged,
    /// The frame failed, and the next should wait this long.
    Postponed(Duration),
}

pub(super) struct Screen {
    /// `None` between losing one and making the next.
    surface: Option<Surface>,
    window: Arc<Window>,
    transparent: bool,
    backend: Backend,
    /// Whether the app asked for the GPU, and so takes one that is only emulated.
    insists: bool,
    /// The GPU's longest side, while the window is larger.
    outgrown: Option<u32>,
    recovery: Recovery,
}

impl Screen {
    pub fn new(
        graphics: &mut Graphics,
        window: &Arc<Window>,
        asked: Option<Backend>,
        transparent: bool,
    ) -> Result<Self> {
        let mut screen = Self {
            surface: None,
            window: window.clone(),
            transparent,
            backend: asked.unwrap_or(Backend::Gpu),
            insists: asked == Some(Backend::Gpu),
            outgrown: None,
            recovery: Recovery::default(),
        };
        screen.surface = Some(match screen.open(graphics) {
            Err(_) if asked.is_none() => {
                screen.leave_gpu(graphics);
                screen.open(graphics)?
            }
            opened => opened?,
        });
        Ok(screen)
    }

    pub fn gpu(&self) -> Option<&GpuContext> {
        self.surface.as_ref()?.gpu()
    }

    pub fn needs_surface(&self) -> bool {
        self.surface.is_none()
    }

    fn wants_gpu(&self) -> bool {
        self.backend == Backend::Gpu && self.outgrown.is_none()
    }

    fn open(&self, graphics: &mut Graphics) -> Result<Surface> {
        match self.wants_gpu() {
            true => graphics.gpu_surface(&self.window, self.transparent, self.insists),
            false => graphics.software_surface(&self.window, self.transparent),
        }
    }

    fn leave_gpu(&mut self, graphics: &mut Graphics) {
        (self.backend, self.recovery) = (Backend::Software, Recovery::default());
        graphics.release();
    }

    /// Draws a frame. It is an error only if not even software can.
    pub fn draw(&mut self, app: &mut App, graphics: &mut Graphics) -> Result<Drawn> {
        let size = self.window.inner_size();
        if self.outgrown.take_if(|limit| size.width.max(size.height) <= *limit).is_some() {
            self.surface = None;
        }
        match self.try_draw(app, graphics) {
            Ok(true) => {
                self.recovery.presented();
                Ok(Drawn::Presented)
            }
            Ok(false) => Ok(Drawn::Unchanged),
            Err(error) => {
                let wait = app.run(|| self.recover(error, graphics))?;
                if self.surface.is_none() {
                    app.repaint_all();
                }
                Ok(Drawn::Postponed(wait))
            }
        }
    }

    fn try_draw(&mut self, app: &mut App, graphics: &mut Graphics) -> Result<bool> {
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => self.open(graphics)?,
        };
        self.surface.insert(surface).draw(app, &self.window)
    }

    fn recover(&mut self, error: Error, graphics: &mut Graphics) -> Result<Duration> {
        let remedy = self.recovery.remedy(&error, Instant::now());
        if !matches!(remedy, Remedy::Retry(_)) {
            self.gpu().into_iter().for_each(|gpu| graphics.distrust(gpu));
            self.surface = None;
        }
        match remedy {
            Remedy::Retry(wait) => return Ok(wait),
            Remedy::Rebuild(wait) => {
                report(format_args!("rebuilding the window's surface: {error}"));
                return Ok(wait);
            }
            _ if !self.wants_gpu() => return Err(error),
            Remedy::Outgrown(limit) => {
                report(format_args!("drawing in software while the window is so large: {error}"));
                self.outgrown = Some(limit);
            }
            Remedy::GiveUp => {
                report(format_args!("drawing in software from now on: {error}"));
                self.leave_gpu(graphics);
            }
        }
        Ok(Duration::ZERO)
    }
}
