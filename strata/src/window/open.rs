//! One open window: its app, its input, and the pacing of its frames.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use strata_render::rasterizer::FrameBuffer;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Theme, WindowAttributes, WindowId, WindowLevel},
};

use super::{
    Backend, Window, WindowHandle,
    ime::InputMethod,
    outline::Outline,
    reader::Reader,
    screen::{Drawn, Screen},
    shell::{Request, Shared},
    surface::{Graphics, is_x11},
    translate::{self, Translator},
};
use crate::{
    Error, Result,
    embed::{App, Cursor, Input, Settings},
};

const DEFAULT_REFRESH: Duration = Duration::from_micros(16_667);
/// A window whose redraw has not come by then is hidden, and its app is updated at this pace.
const HIDDEN_PACE: Duration = Duration::from_millis(100);
/// X11 counts pixels in 16 signed bits.
const LONGEST_SIDE: u32 = FrameBuffer::MAX_SIDE - 1;

pub(super) struct OpenWindow {
    pub app: App,
    screen: Screen,
    pub reader: Reader,
    /// Only a transparent window has one.
    outline: Option<Outline>,
    window: Arc<winit::window::Window>,
    handle: WindowHandle,
    translator: Translator,
    follows_theme: bool,
    opened: Instant,
    refresh: Duration,
    /// No frame starts before this.
    not_before: Instant,
    redraw_asked: Option<Instant>,
    occluded: bool,
    cursor: Cursor,
    input_method: InputMethod,
}

impl OpenWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        shared: &mut Shared,
        request: Request,
    ) -> Result<Self> {
        let Request { options, view, handle } = request;
        let backend = Backend::from_env()?.or(options.backend);
        let window = event_loop.create_window(attributes(&options, event_loop));
        let window = Arc::new(window.map_err(|error| Error::Window(error.to_string()))?);
        let mut reader = Reader::new(event_loop, &window, shared);
        window.set_visible(true);
        let screen = Screen::new(&mut shared.graphics, &window, backend, options.transparent)?;
        handle.set_gpu(screen.gpu());
        let [width, height] = drawn_size(window.inner_size());
        let system_dark = window.theme().map_or(shared.dark, |theme| theme == Theme::Dark);
        let settings = Settings {
            width,
            height,
            scale: window.scale_factor() as f32,
            dark: options.dark.unwrap_or(system_dark),
            transparent: options.transparent,
            fonts: options.fonts,
            clipboard: shared.clipboard.clone(),
            ..Settings::default()
        };
        let mut app = App::new(settings, || {
            handle.attach(&window);
            view()
        });
        reader.tell(&mut app, Some(&options.title));
        let opened = Instant::now();
        Ok(Self {
            app,
            screen,
            reader,
            outline: options.transparent.then(|| Outline::new(&window)),
            refresh: refresh_interval(&window),
            window,
            handle,
            translator: Translator::default(),
            follows_theme: options.dark.is_none(),
            opened,
            not_before: opened,
            redraw_asked: None,
            occluded: false,
            cursor: Cursor::Default,
            input_method: InputMethod::default(),
        })
    }

    pub fn is_closed(&self) -> bool {
        !self.handle.is_open()
    }

    pub fn system_theme_changed(&mut self, dark: bool) {
        if self.follows_theme {
            self.app.set_dark(dark);
        }
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    pub fn handle(&mut self, event: WindowEvent) {
        self.reader.observe(&self.window, &event);
        self.input_method.observe(&self.window, &event);
        let scale = self.window.scale_factor();
        match event {
            WindowEvent::Resized(size) => self.resize(size, scale),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.resize(self.window.inner_size(), scale_factor);
            }
            WindowEvent::Moved(_) => self.refresh = refresh_interval(&self.window),
            WindowEvent::Occluded(occluded) => {
                (self.occluded, self.redraw_asked) = (occluded, None);
                self.app.repaint_all();
            }
            WindowEvent::ThemeChanged(theme) => self.system_theme_changed(theme == Theme::Dark),
            WindowEvent::CloseRequested => self.app.run(|| self.handle.request_close()),
            WindowEvent::Destroyed => self.handle.close(),
            event => {
                self.app.set_time(self.opened.elapsed());
                self.translator.translate(event, scale, |input| self.app.input(input));
            }
        }
    }

    fn resize(&mut self, size: PhysicalSize<u32>, scale: f64) {
        // Windows gives a minimised window no size. A layout at that would lose the scroll offsets.
        if size.width > 0 && size.height > 0 {
            let [width, height] = drawn_size(size);
            self.app.resize(width, height, scale as f32);
            self.app.repaint_all();
            self.redraw_asked = None;
        }
    }

    fn next_frame(&self) -> Option<Instant> {
        Some(self.opened.checked_add(self.app.next_frame()?)?.max(self.not_before))
    }

    /// Ends a batch of events, and starts a frame if one is due. Returns when to be called again.
    pub fn schedule(&mut self, now: Instant, graphics: &mut Graphics) -> Result<Option<Instant>> {
        if self.handle.take_drag() {
            // The desktop has the pointer now, and keeps its release. A blur ends the press.
            self.app.input(Input::WindowFocus(false));
            self.app.input(Input::WindowFocus(self.window.has_focus()));
        }
        let held_until = self.translator.finish(now, |input| self.app.input(input));
        Ok(self.start_due_frame(now, graphics)?.into_iter().chain(held_until).min())
    }

    fn start_due_frame(
        &mut self,
        now: Instant,
        graphics: &mut Graphics,
    ) -> Result<Option<Instant>> {
        if self.next_frame().is_none_or(|due| due > now) {
            return Ok(self.next_frame());
        }
        // winit would merge a request of ours with an exposure, whose pixels would then stay lost.
        // On Wayland it would wait for the answer to a frame that a lost surface never sent.
        if (is_x11(&self.window) || self.screen.needs_surface()) && !self.occluded {
            self.redraw_asked = Some(now);
            self.draw(graphics)?;
            return Ok(self.next_frame());
        }
        Ok(self.ask_for_redraw(now))
    }

    fn ask_for_redraw(&mut self, now: Instant) -> Option<Instant> {
        let asked = *self.redraw_asked.get_or_insert_with(|| {
            self.window.request_redraw();
            now
        });
        if now < asked + HIDDEN_PACE {
            return Some(asked + HIDDEN_PACE);
        }
        // The request stands, and will be answered when the window shows again.
        self.update_unseen(now);
        let timer = self.app.next_timer().and_then(|due| self.opened.checked_add(due));
        if self.app.has_work() {
            Some(self.not_before)
        } else {
            timer.map(|due| due.max(self.not_before))
        }
    }

    pub fn draw(&mut self, graphics: &mut Graphics) -> Result<()> {
        let now = Instant::now();
        if self.redraw_asked.take().is_none() {
            // The system asks when it has lost the window's pixels.
            self.app.repaint_all();
        }
        // Keeps to the display's beat after a slightly late frame, and starts afresh after a pause.
        self.not_before =
            (self.not_before + self.refresh).clamp(now + self.refresh / 2, now + self.refresh);
        self.app.set_time(now - self.opened);
        let size = self.window.inner_size();
        if self.occluded || size.width == 0 || size.height == 0 {
            self.update_unseen(now);
            self.redraw_asked = Some(now);
            return Ok(());
        }
        match self.screen.draw(&mut self.app, graphics)? {
            Drawn::Presented => {
                if let Some(outline) = &mut self.outline {
                    outline.update(&self.window, self.app.regions());
                }
            }
            Drawn::Unchanged => {}
            Drawn::Postponed(wait) => self.not_before = self.not_before.max(Instant::now() + wait),
        }
        self.handle.set_gpu(self.screen.gpu());
        self.show_cursor();
        self.input_method.follow(&self.window, &self.app);
        self.tell_reader();
        Ok(())
    }

    fn tell_reader(&mut self) {
        self.reader.tell(&mut self.app, self.handle.take_new_title().as_deref());
    }

    /// All of a frame but the drawing, at a slow pace.
    fn update_unseen(&mut self, now: Instant) {
        self.app.set_time(now - self.opened);
        self.app.update();
        self.tell_reader();
        self.not_before = now + HIDDEN_PACE;
    }

    fn show_cursor(&mut self) {
        let cursor = self.app.cursor();
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.window.set_cursor_visible(cursor != Cursor::None);
            self.window.set_cursor(translate::cursor_icon(cursor));
        }
    }
}

/// The part of a window that is drawn: all, unless the desktop has made it absurdly large.
fn drawn_size(size: PhysicalSize<u32>) -> [u32; 2] {
    [size.width, size.height].map(|side| side.min(LONGEST_SIDE))
}

impl Drop for OpenWindow {
    fn drop(&mut self) {
        // The app may keep the handle, and a device must not outlive the display's connection.
        self.handle.set_gpu(None);
    }
}

fn attributes(options: &Window, event_loop: &ActiveEventLoop) -> WindowAttributes {
    // Desktops answer an empty or an overflowing size with a protocol error.
    let scales = event_loop.available_monitors().map(|monitor| monitor.scale_factor());
    let longest = (f64::from(LONGEST_SIDE) / scales.fold(1.0, f64::max)) as u32;
    let side = |side: u32| side.min(longest).max(1);
    let logical = |(width, height)| LogicalSize::new(side(width), side(height)).into();
    let mut attributes = WindowAttributes::default()
        .with_title(&options.title)
        .with_visible(false)
        .with_window_icon(options.icon.clone())
        .with_decorations(options.decorations)
        .with_transparent(options.transparent)
        .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)))
        .with_window_level(if options.always_on_top {
            WindowLevel::AlwaysOnTop
        } else {
            WindowLevel::Normal
        })
        .with_theme(options.dark.map(|dark| if dark { Theme::Dark } else { Theme::Light }));
    attributes.inner_size = Some(logical(options.size));
    attributes.min_inner_size = options.min_size.map(logical);
    attributes.max_inner_size = options.max_size.map(logical);
    attributes
}

fn refresh_interval(window: &winit::window::Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    millihertz
        .and_then(|rate| Duration::from_secs(1000).checked_div(rate))
        .unwrap_or(DEFAULT_REFRESH)
}
