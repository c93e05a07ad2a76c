//! Drives an app without a display, on a virtual clock, through the code that a window uses.
//!
//! ```
//! use strata::{prelude::*, testing::Harness};
//!
//! let mut app = Harness::builder().size(200, 100).mount(|| {
//!     let count = signal(0);
//!     rsx! { <button id="add" on:click={move |_| count.update(|n| *n += 1)}>{count}</button> }
//! })?;
//! app.click("#add");
//! assert_eq!(app.text("#add"), "1");
//! assert_eq!(app.screenshot().pixel(199, 99), [255; 4]);
//! # Ok::<(), strata::Error>(())
//! ```

mod actions;
mod heap;
mod query;
mod screenshot;

use std::{sync::LazyLock, time::Duration};

pub use heap::{CountingAllocator, HeapUse};
pub use query::{Query, by_role, by_text};
pub use screenshot::Screenshot;
use strata_layout::{NodeId, Rect};

use crate::{
    Result, View,
    embed::{
        App, Fonts, GpuContext, GpuError, Settings, SoftwareSurfacePresenter, SurfacePresenter,
        SwapchainFormat, WgpuSurfacePresenter,
    },
    reactive,
    restyle::Activity,
};
pub use crate::{embed::FrameStats, window::Backend};

/// The virtual display's refresh interval.
const FRAME: Duration = Duration::from_micros(16_667);
/// Ten virtual minutes. An app that has not settled by then never will.
const MOST_SETTLING_FRAMES: usize = 36_000;

/// Opening a device takes far longer than most tests, so they share one.
static GPU: LazyLock<Result<GpuContext, GpuError>> = LazyLock::new(GpuContext::new);

/// Sets up a [`Harness`]: by default 800x600 at scale 1, light, and in software.
#[derive(Clone)]
#[must_use]
pub struct HarnessBuilder {
    /// Its size is in logical pixels until the app is mounted.
    settings: Settings,
    backend: Backend,
}

impl HarnessBuilder {
    /// The window's size, in logical pixels.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        (self.settings.width, self.settings.height) = (width, height);
        self
    }

    /// The device pixels in a logical one.
    pub fn scale(mut self, scale: f32) -> Self {
        self.settings.scale = scale;
        self
    }

    /// Whether `dark:` classes apply.
    pub fn dark(mut self, dark: bool) -> Self {
        self.settings.dark = dark;
        self
    }

    /// Whether `motion-reduce:` classes apply.
    pub fn reduced_motion(mut self, reduced_motion: bool) -> Self {
        self.settings.reduced_motion = reduced_motion;
        self
    }

    /// Whether the caret is drawn.
    pub fn caret(mut self, shown: bool) -> Self {
        self.settings.caret = shown;
        self
    }

    /// Whether scrollbars are drawn, and can be dragged.
    pub fn scrollbars(mut self, shown: bool) -> Self {
        self.settings.scrollbars = shown;
        self
    }

    /// The fonts to use, in place of the bundled ones alone.
    pub fn fonts(mut self, fonts: Fonts) -> Self {
        self.settings.fonts = fonts;
        self
    }

    /// What draws the frames.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    /// Mounts a view. It fails only for [`Backend::Gpu`], where there is no adapter.
    pub fn mount(self, view: impl FnOnce() -> View) -> Result<Harness> {
        let Settings { width, height, scale, .. } = self.settings;
        let [width, height] = device_size(width, height, scale);
        let surface = Surface::new(self.backend)?;
        let app = App::new(Settings { width, height, ..self.settings }, view);
        app.host.passes().restyle.hold_endless(true);
        Ok(Harness { app, surface, size: [width, height], scale })
    }
}

fn device_size(width: u32, height: u32, scale: f32) -> [u32; 2] {
    [width, height].map(|length| (length as f32 * scale).round() as u32)
}

enum Surface {
    Software(Box<SoftwareSurfacePresenter>),
    Gpu(Box<WgpuSurfacePresenter>),
}

impl Surface {
    fn new(backend: Backend) -> Result<Self> {
        let format = SwapchainFormat::Rgba8Unorm;
        Ok(match backend {
            Backend::Software => Self::Software(SoftwareSurfacePresenter::new(0, 0, format).into()),
            Backend::Gpu => Self::Gpu(WgpuSurfacePresenter::new(&GPU.clone()?, format).into()),
        })
    }

    fn presenter(&mut self) -> &mut dyn SurfacePresenter {
        match self {
            Self::Software(presenter) => &mut **presenter,
            Self::Gpu(presenter) => &mut **presenter,
        }
    }

    fn screenshot(&self, size: [u32; 2]) -> Screenshot {
        let pixels = match self {
            _ if size.contains(&0) => Vec::new(),
            Self::Software(presenter) => presenter.frame_buffer().pixels().to_vec(),
            Self::Gpu(presenter) => {
                presenter.read_pixels().unwrap_or_else(|error| panic!("{error}"))
            }
        };
        Screenshot::new(size, pixels)
    }
}

/// An app under test.
///
/// Queries and actions first bring the app up to date, and the next [`frame`](Self::frame) counts
/// that work. They take a CSS selector (`#id`, a tag, `[name]`, `[name=value]`, and descendants of
/// these), [`by_role`] or [`by_text`].
///
/// # Panics
/// If drawing fails, and if a query finds nothing where an element is needed.
pub struct Harness {
    app: App,
    surface: Surface,
    size: [u32; 2],
    scale: f32,
}

impl Harness {
    /// Starts setting one up.
    pub fn builder() -> HarnessBuilder {
        let settings = Settings { caret: false, scrollbars: false, ..Settings::default() };
        HarnessBuilder { settings, backend: Backend::Software }
    }

    /// Runs one frame without moving the clock, and returns the work done since the last one.
    pub fn frame(&mut self) -> FrameStats {
        let presenter = self.surface.presenter();
        let stats = self.app.encode(presenter).and_then(|()| self.app.submit(presenter));
        stats.unwrap_or_else(|error| panic!("the frame failed: {error}"))
    }

    /// Runs frames until pictures and models are loaded, and transitions, springs and smooth scrolls
    /// are done. Endless animations wait at their start until [`advance`](Self::advance) is called.
    pub fn settle(&mut self) {
        for _ in 0..MOST_SETTLING_FRAMES {
            self.app.update();
            let moving = self.app.host.passes().restyle.activity() == Activity::Finite
                || self.app.clock.has_finite_motion()
                || self.app.host.document().glides.is_moving();
            if moving {
                self.step_to(self.app.clock.now() + FRAME);
            } else if !reactive::wait_for_background_work() && !self.app.host.document().is_dirty()
            {
                break;
            }
        }
        self.frame();
    }

    /// Moves the clock, firing each timer at its time and each `on_frame` callback 60 times a second.
    pub fn advance(&mut self, duration: Duration) {
        self.app.host.passes().restyle.hold_endless(false);
        self.app.update();
        let end = self.app.clock.now() + duration;
        while self.app.clock.now() < end {
            let now = self.app.clock.now();
            let frame = self.app.clock.wants_frames().then_some(now + FRAME);
            let timer = self.app.next_timer().filter(|&due| due > now);
            self.step_to(frame.into_iter().chain(timer).fold(end, Duration::min));
        }
    }

    fn step_to(&mut self, now: Duration) {
        self.app.set_time(now);
        self.app.begin_frame();
        self.app.update();
    }

    /// Whether a window would now sleep until input or a message arrives.
    pub fn is_idle(&self) -> bool {
        self.app.next_frame().is_none()
    }

    /// Changes the window's size, in logical pixels.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.size = device_size(width, height, self.scale);
        self.app.resize(self.size[0], self.size[1], self.scale);
    }

    /// The app itself, for raw input, the cursor, dark mode and the like.
    pub fn app(&mut self) -> &mut App {
        &mut self.app
    }

    fn find(&mut self, query: &Query) -> Option<NodeId> {
        self.app.update();
        query.matches(&self.app.host.document()).next()
    }

    #[track_caller]
    fn get(&mut self, query: impl Into<Query>) -> NodeId {
        let query = query.into();
        let Some(node) = self.find(&query) else { panic!("no element matches {query}") };
        node
    }

    /// How many elements match.
    pub fn count(&mut self, query: impl Into<Query>) -> usize {
        self.app.update();
        query.into().matches(&self.app.host.document()).count()
    }

    /// The element's text content.
    #[track_caller]
    pub fn text(&mut self, query: impl Into<Query>) -> String {
        let node = self.get(query);
        self.app.host.document().text_content(node).into_owned()
    }

    /// One of the element's attributes. `checked` and `open` follow what the user does.
    #[track_caller]
    pub fn attribute(&mut self, query: impl Into<Query>, name: &str) -> Option<String> {
        let node = self.get(query);
        self.app.host.document().attribute(node, name).map(str::to_owned)
    }

    /// A control's current value.
    #[track_caller]
    pub fn value(&mut self, query: impl Into<Query>) -> String {
        let node = self.get(query);
        crate::controls::value_of(&self.app.host.document(), node).value
    }

    /// Whether the element has the focus.
    #[track_caller]
    pub fn is_focused(&mut self, query: impl Into<Query>) -> bool {
        let node = self.get(query);
        self.app.host.document().focused() == Some(node)
    }

    /// The rectangle around the element, as `getBoundingClientRect` gives it. `None` if there is
    /// no such element, or it is not displayed.
    pub fn bounds(&mut self, query: impl Into<Query>) -> Option<Rect> {
        let node = self.find(&query.into())?;
        self.app.host.edit().bounds(node)
    }

    /// Runs a frame, and returns the picture in device pixels.
    pub fn screenshot(&mut self) -> Screenshot {
        self.frame();
        self.surface.screenshot(self.size)
    }

    /// The display list as text, for reading a failure.
    pub fn display_list(&mut self) -> String {
        self.app.update();
        format!("{:?}", self.app.host.document().compositor.display_list())
    }
}
