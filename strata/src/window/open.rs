//! One open window: its app, its input, and the pacing of its frames.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use accesskit_winit::WindowEvent as ReaderEvent;
use strata_layout::Rect;
use winit::{
    dpi::{LogicalPosition, LogicalSize},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Theme, WindowAttributes, WindowId, WindowLevel},
};

use super::{
    Backend, Window, WindowHandle,
    outline::Outline,
    shell::{Request, Shared},
    surface::{Graphics, Surface, is_x11},
    translate::{self, Translator},
};
use crate::{
    Error, Result,
    embed::{App, Cursor, PresentError, Settings},
    report::report,
};

const DEFAULT_REFRESH: Duration = Duration::from_micros(16_667);
/// A window whose redraw has not come by then is hidden, and its app is updated at this pace.
const HIDDEN_PACE: Duration = Duration::from_millis(100);
/// After this many failed frames in a row the GPU is given up.
const MOST_GPU_FAILURES: u32 = 3;

pub(super) struct OpenWindow {
    app: App,
    /// `None` between losing one and making the next.
    surface: Option<Surface>,
    reader: accesskit_winit::Adapter,
    /// Only a transparent window has one.
    outline: Option<Outline>,
    window: Arc<winit::window::Window>,
    handle: WindowHandle,
    translator: Translator,
    backend: Option<Backend>,
    follows_theme: bool,
    opened: Instant,
    refresh: Duration,
    /// No frame starts before this.
    not_before: Instant,
    redraw_asked: Option<Instant>,
    occluded: bool,
    gpu_failures: u32,
    cursor: Cursor,
    caret: Option<Rect>,
}

impl OpenWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        shared: &mut Shared,
        request: Request,
    ) -> Result<Self> {
        let Request { options, view, handle } = request;
        let backend = Backend::from_env()?.or(options.backend);
        let window = event_loop.create_window(attributes(&options));
        let window = Arc::new(window.map_err(|error| Error::Window(error.to_string()))?);
        // AccessKit must meet the window before it is shown.
        let reader = accesskit_winit::Adapter::with_event_loop_proxy(
            event_loop,
            &window,
            shared.proxy.clone(),
        );
        window.set_visible(true);
        let surface = Some(shared.graphics.surface_for(&window, backend, options.transparent)?);
        let system_dark = window.theme().map_or(shared.dark, |theme| theme == Theme::Dark);
        let settings = Settings {
            width: window.inner_size().width,
            height: window.inner_size().height,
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
        app.set_accessible_title(&options.title);
        let opened = Instant::now();
        Ok(Self {
            app,
            surface,
            reader,
            outline: options.transparent.then(|| Outline::new(&window)),
            refresh: refresh_interval(&window),
            window,
            handle,
            translator: Translator::default(),
            backend,
            follows_theme: options.dark.is_none(),
            opened,
            not_before: opened,
            redraw_asked: None,
            occluded: false,
            gpu_failures: 0,
            cursor: Cursor::Default,
            caret: None,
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

    pub fn answer_reader(&mut self, event: ReaderEvent) {
        match event {
            ReaderEvent::InitialTreeRequested => {
                self.reader.update_if_active(|| self.app.accessibility_tree())
            }
            ReaderEvent::ActionRequested(request) => self.app.accessibility_action(request),
            ReaderEvent::AccessibilityDeactivated => self.app.accessibility_detach(),
        }
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    pub fn handle(&mut self, event: WindowEvent) {
        self.reader.process_event(&self.window, &event);
        let scale = self.window.scale_factor();
        match event {
            WindowEvent::Resized(size) => {
                self.app.resize(size.width, size.height, scale as f32);
                self.redraw_asked = None;
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                let size = self.window.inner_size();
                self.app.resize(size.width, size.height, scale_factor as f32);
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

    fn next_frame(&self) -> Option<Instant> {
        Some(self.opened.checked_add(self.app.next_frame()?)?.max(self.not_before))
    }

    /// Starts a frame if one is due. Returns when to be called again.
    pub fn schedule(&mut self, now: Instant, graphics: &mut Graphics) -> Result<Option<Instant>> {
        self.translator.finish(|input| self.app.input(input));
        if self.next_frame().is_none_or(|due| due > now) {
            return Ok(self.next_frame());
        }
        // winit would merge a request of ours with an exposure, whose pixels would then stay lost.
        if is_x11(&self.window) && !self.occluded {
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
        let mut surface = match self.surface.take() {
            Some(surface) => surface,
            None => {
                let mut open =
                    |backend| graphics.surface_for(&self.window, backend, self.outline.is_some());
                open(self.backend).or_else(|_| open(Some(Backend::Software)))?
            }
        };
        match surface.draw(&mut self.app, &self.window) {
            Ok(presented) => {
                self.gpu_failures = 0;
                if let Some(outline) = self.outline.as_mut().filter(|_| presented) {
                    outline.update(&self.window, self.app.regions());
                }
            }
            Err(Error::Present(PresentError::Unavailable)) => self.not_before = now + HIDDEN_PACE,
            Err(error) if surface.is_gpu() => {
                self.recover_from(&error);
                return Ok(());
            }
            Err(error) => return Err(error),
        }
        self.surface = Some(surface);
        self.show_cursor_and_caret();
        self.tell_reader();
        Ok(())
    }

    /// The next frame makes a new surface: on the GPU again, or in software if that keeps failing.
    fn recover_from(&mut self, error: &Error) {
        self.gpu_failures += 1;
        if self.gpu_failures >= MOST_GPU_FAILURES {
            report(format_args!("drawing in software from now on: {error}"));
            self.backend = Some(Backend::Software);
        }
        self.app.repaint_all();
    }

    fn tell_reader(&mut self) {
        if let Some(title) = self.handle.take_new_title() {
            self.app.set_accessible_title(&title);
        }
        if let Some(update) = self.app.accessibility_update() {
            self.reader.update_if_active(|| update);
        }
    }

    /// All of a frame but the drawing, at a slow pace.
    fn update_unseen(&mut self, now: Instant) {
        self.app.set_time(now - self.opened);
        self.app.update();
        self.tell_reader();
        self.not_before = now + HIDDEN_PACE;
    }

    fn show_cursor_and_caret(&mut self) {
        let cursor = self.app.cursor();
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.window.set_cursor_visible(cursor != Cursor::None);
            self.window.set_cursor(translate::cursor_icon(cursor));
        }
        let caret = self.app.caret_bounds();
        let old = std::mem::replace(&mut self.caret, caret);
        if old.is_some() != caret.is_some() {
            self.window.set_ime_allowed(caret.is_some());
        }
        if let Some(area) = caret.filter(|_| old != caret) {
            self.window.set_ime_cursor_area(
                LogicalPosition::new(area.x, area.y),
                LogicalSize::new(area.width, area.height),
            );
        }
    }
}

fn attributes(options: &Window) -> WindowAttributes {
    let logical = |(width, height)| LogicalSize::<u32>::new(width, height).into();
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
