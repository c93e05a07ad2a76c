//! An app without a window: give it input, and have it draw into your texture or pixel buffer.
//!
//! Windows and [`testing`](crate::testing) are built on this.
//!
//! ```
//! use std::time::Duration;
//! use strata::{embed::*, prelude::*};
//!
//! let settings = Settings { width: 200, height: 100, ..Settings::default() };
//! let mut app = App::new(settings, || rsx! { <div class="h-screen bg-black">Hello</div> });
//! let mut surface = SoftwareSurfacePresenter::new(200, 100, SwapchainFormat::Rgba8Unorm);
//!
//! app.set_time(Duration::from_millis(16));
//! app.encode(&mut surface)?;
//! let stats = app.submit(&mut surface)?;
//! assert!(stats.presented && app.next_frame().is_none());
//! assert_eq!(surface.frame_buffer().pixel(199, 0), [0, 0, 0, 255]);
//! # Ok::<(), PresentError>(())
//! ```

mod frame;
mod overlay;
mod stats;

use std::{rc::Rc, time::Duration};

pub use stats::{FrameStats, PhaseTimes};
pub use strata_layout::text::{FontError, Fonts};
use strata_layout::{Rect, Tree};
pub use strata_render::{
    compositor::WindowRegions,
    gpu::{GpuContext, GpuError, TargetContents},
    swapchain::{
        PresentError, SoftwareSurfacePresenter, SurfacePresenter, SwapchainFormat,
        WgpuSurfacePresenter,
    },
};
use strata_render::{compositor::window_regions, swapchain::SwapchainCompositor};
pub use strata_style::types::Cursor;
use strata_style::{Environment, geom::Size, types::Color};
pub use wgpu;

pub use crate::input::{Input, clipboard::Clipboard};
use crate::{
    controls,
    document::Host,
    event::PointerType,
    input::{clipboard::PrivateClipboard, keyboard::Keyboard, pointer::Pointers},
    reactive::{self, Clock, provide_context},
    view::{self, View},
};

/// What an [`App`] starts with.
#[derive(Clone)]
pub struct Settings {
    /// The surface's width in device pixels; 800 by default.
    pub width: u32,
    /// The surface's height in device pixels; 600 by default.
    pub height: u32,
    /// The device pixels in a logical one; 1 by default.
    pub scale: f32,
    /// Whether `dark:` classes apply.
    pub dark: bool,
    /// Whether `motion-reduce:` classes apply.
    pub reduced_motion: bool,
    /// Whether a focused field shows its caret, as it does by default.
    pub caret: bool,
    /// Whether scrollers show their scrollbars, as they do by default.
    pub scrollbars: bool,
    /// Whether the page has no background, in place of a white one.
    pub transparent: bool,
    /// The fonts; the bundled ones by default.
    pub fonts: Fonts,
    /// Where copied text goes; by default nowhere outside the app.
    pub clipboard: Rc<dyn Clipboard>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: 800,
            height: 600,
            scale: 1.0,
            dark: false,
            reduced_motion: false,
            caret: true,
            scrollbars: true,
            transparent: false,
            fonts: Fonts::default(),
            clipboard: Rc::new(PrivateClipboard::default()),
        }
    }
}

/// A mounted view, with its input state and its clock. Dropping it unmounts the view.
pub struct App {
    pub(crate) host: Host,
    pub(crate) clock: Clock,
    pub(crate) swapchain: SwapchainCompositor,
    environment: Environment,
    pointers: Pointers,
    keyboard: Keyboard,
    stats: stats::Recorder,
    overlay: overlay::Overlay,
    /// Whether something has happened that only a frame will tell the effect of.
    stirred: bool,
    encoded: bool,
}

impl App {
    /// Builds `view` and mounts it as the page. Nothing is laid out until the first frame.
    pub fn new(settings: Settings, view: impl FnOnce() -> View) -> Self {
        let Settings { width, height, scale, dark, reduced_motion, .. } = settings;
        let host = Host::new(Tree::new(settings.fonts));
        let (clock, root) = (host.document().clock.clone(), host.document().tree.root());
        host.edit().highlights.shows_caret = settings.caret;
        host.edit().compositor.set_scrollbars_visible(settings.scrollbars);
        if settings.transparent {
            host.edit().compositor.set_page_color(Color::TRANSPARENT);
        }
        let mut app = Self {
            host: host.clone(),
            clock: clock.clone(),
            swapchain: SwapchainCompositor::new(0, 0, 1.0),
            environment: Environment { viewport: Size::ZERO, dark, reduced_motion },
            pointers: Pointers::default(),
            keyboard: Keyboard::default(),
            stats: stats::Recorder::default(),
            overlay: overlay::Overlay::default(),
            stirred: true,
            encoded: false,
        };
        app.resize(width, height, scale);
        let started = std::time::Instant::now();
        host.owner().run(|| {
            provide_context(host.clone());
            provide_context(clock);
            provide_context(settings.clipboard);
            view::mount(reactive::component_body(view), &host, root);
        });
        app.stats.current.times.bindings = started.elapsed();
        app
    }

    /// Changes the surface's size in device pixels, and the number of them in a logical pixel.
    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        let scale = if scale.is_normal() && scale > 0.0 { scale } else { 1.0 };
        self.environment.viewport = Size::new(width as f32 / scale, height as f32 / scale);
        self.host.edit().tree.set_viewport(self.environment.viewport, scale);
        self.swapchain.resize(width, height, scale);
        if self.host.scale().peek() != scale {
            self.host.scale().set(scale);
        }
        self.environment_changed();
    }

    /// Switches `dark:` classes on or off.
    pub fn set_dark(&mut self, dark: bool) {
        self.environment.dark = dark;
        self.environment_changed();
    }

    fn environment_changed(&mut self) {
        self.host.passes().restyle.set_environment(self.environment);
        self.stirred = true;
    }

    /// Moves the app's clock, which starts at zero, and fires the timers that are due.
    pub fn set_time(&mut self, now: Duration) {
        self.clock.advance_to(now);
    }

    /// Dispatches input to what is on the page now.
    pub fn input(&mut self, input: Input) {
        let host = self.host.clone();
        host.owner().run(|| {
            if let Input::PointerMove(PointerType::Mouse, position) = input {
                return self.pointers.moved(&host, PointerType::Mouse, position);
            }
            self.send_pending_move();
            self.update_styles();
            self.stirred = true;
            match input {
                Input::PointerMove(pointer, position) => {
                    self.pointers.moved(&host, pointer, position)
                }
                Input::PointerDown(pointer, button) => self.pointers.down(&host, pointer, button),
                Input::PointerUp(pointer, button) => self.pointers.up(&host, pointer, button),
                Input::PointerLeave(pointer) => self.pointers.left(&host, pointer),
                Input::Wheel(delta) => self.pointers.wheel(&host, delta),
                Input::Modifiers(modifiers) => self.pointers.modifiers = modifiers,
                Input::Drop(paths) => self.pointers.dropped(&host, paths),
                Input::KeyDown(key, text) => self.keyboard.down(&host, &key, text.as_deref()),
                Input::KeyUp(key) => self.keyboard.up(&host, &key),
                Input::Composition(text, caret) => controls::compose(&host, &text, caret),
                Input::Text(text) => controls::type_text(&host, &text),
                Input::WindowFocus(focused) => {
                    host.edit().focus.window_inactive = !focused;
                    if !focused {
                        self.pointers.window_blurred(&host);
                        self.keyboard.let_go(&host);
                    }
                }
            }
        });
    }

    pub(crate) fn forget_clicks(&mut self) {
        self.pointers.last_press = None;
    }

    /// The cursor that the mouse should have, as of the last frame.
    pub fn cursor(&self) -> Cursor {
        self.pointers.cursor(&self.host)
    }

    /// Where the caret is while a field takes text, for placing an input method's candidates.
    pub fn caret_bounds(&self) -> Option<Rect> {
        let document = &mut *self.host.edit();
        let (line, caret) = controls::caret_in(document, controls::focused_field(document)?)?;
        Some(caret.translate(document.bounds(line)?.origin() - document.tree.scroll(line)))
    }

    /// Where the last frame drew, and where it asks for a blurred backdrop.
    pub fn regions(&self) -> WindowRegions {
        let document = self.host.document();
        let (Size { width, height }, scale) = (self.environment.viewport, document.tree.scale());
        let size = [width, height].map(|length| (length * scale).round() as u32);
        window_regions(document.compositor.display_list(), size, scale)
    }

    /// How many elements, texts and markers the page holds.
    pub fn node_count(&self) -> usize {
        self.host.document().tree.node_count()
    }

    /// Calls `f` as if it were part of the app's view, so that it sees the app's context and what
    /// it creates ends with the app.
    pub fn run<R>(&self, f: impl FnOnce() -> R) -> R {
        self.host.owner().run(f)
    }
}

impl Drop for App {
    fn drop(&mut self) {
        // A clean-up that panicked too would abort, and hide the first panic.
        if !std::thread::panicking() {
            self.host.owner().dispose();
            self.host.clear();
        }
    }
}

/// Sets what wakes this thread when another one sends it a value, for all of its apps.
pub fn set_waker(waker: impl Fn() + Send + 'static) {
    reactive::set_waker(waker);
}
