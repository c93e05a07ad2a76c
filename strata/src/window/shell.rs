//! The event loop. It sleeps until input, a message from another thread, or a window's next frame.

use std::{cell::RefCell, rc::Rc, time::Instant};

use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use super::{
    Window, WindowHandle, clipboard::SystemClipboard, open::OpenWindow, surface::Graphics,
};
use crate::{Error, Result, View, embed, report::report};

/// What reaches the event loop from other threads.
pub(super) enum Message {
    /// A signal's sender, a feed or a task has something for the app.
    Mail,
    #[cfg(feature = "accessibility")]
    Reader(WindowId, super::reader::ReaderEvent),
    #[cfg(all(unix, not(target_vendor = "apple")))]
    Dark(bool),
}

/// A window that is yet to open.
pub(super) struct Request {
    pub options: Window,
    pub view: Box<dyn FnOnce() -> View>,
    pub handle: WindowHandle,
}

/// What all windows use.
pub(super) struct Shared {
    pub graphics: Graphics,
    #[cfg(feature = "accessibility")]
    pub proxy: winit::event_loop::EventLoopProxy<Message>,
    pub clipboard: Rc<SystemClipboard>,
    /// The desktop's preference, where winit does not know it.
    pub dark: bool,
}

struct Shell {
    windows: Vec<OpenWindow>,
    shared: Shared,
    failure: Option<Error>,
}

thread_local! {
    static REQUESTS: RefCell<Vec<Request>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn enqueue(options: Window, view: Box<dyn FnOnce() -> View>) -> WindowHandle {
    let handle = WindowHandle::default();
    REQUESTS.with_borrow_mut(|all| all.push(Request { options, view, handle: handle.clone() }));
    handle
}

pub(super) fn run() -> Result<()> {
    let mut builder = EventLoop::with_user_event();
    // Tests run on threads of their own. This one setting serves Wayland too.
    #[cfg(all(unix, not(target_vendor = "apple")))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    let event_loop = builder.build().map_err(|error| {
        REQUESTS.take();
        match error {
            EventLoopError::Os(_) | EventLoopError::NotSupported(_) => {
                Error::NoDisplay(without_source_path(&error))
            }
            _ => Error::Window(error.to_string()),
        }
    })?;
    let proxy = event_loop.create_proxy();
    // The inbox calls this once until it is next emptied, so the proxy's queue stays short.
    embed::set_waker(move || _ = proxy.send_event(Message::Mail));
    #[cfg(all(unix, not(target_vendor = "apple")))]
    super::freedesktop::watch_color_scheme(event_loop.create_proxy());
    let graphics = Graphics::new(event_loop.owned_display_handle());
    let shared = Shared {
        graphics,
        #[cfg(feature = "accessibility")]
        proxy: event_loop.create_proxy(),
        clipboard: Rc::default(),
        dark: false,
    };
    let mut shell = Shell { windows: Vec::new(), shared, failure: None };
    event_loop.run_app(&mut shell).map_err(|error| Error::Window(error.to_string()))?;
    shell.failure.map_or(Ok(()), Err)
}

/// winit starts an OS error with the line of its own source that made it.
fn without_source_path(error: &EventLoopError) -> String {
    let message = error.to_string();
    message.split_once(": ").map_or(message.as_str(), |(_, cause)| cause).to_owned()
}

impl Shell {
    /// A window that fails ends the app only if it was the last.
    fn fail(&mut self, error: Error) {
        match self.windows.is_empty() {
            true => self.failure = Some(error),
            false => report(format_args!("a window had to close: {error}")),
        }
    }

    fn open_and_close(&mut self, event_loop: &ActiveEventLoop) {
        // Closing one may close those that it opened.
        while let Some(at) = self.windows.iter().position(OpenWindow::is_closed) {
            self.windows.remove(at);
        }
        while let Some(request) =
            REQUESTS.with_borrow_mut(|all| (!all.is_empty()).then(|| all.remove(0)))
        {
            if request.handle.is_open() {
                match OpenWindow::open(event_loop, &mut self.shared, request) {
                    Ok(window) => self.windows.push(window),
                    Err(error) => self.fail(error),
                }
            }
        }
    }
}

impl ApplicationHandler<Message> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.open_and_close(event_loop);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Mail => {}
            #[cfg(feature = "accessibility")]
            Message::Reader(id, event) => {
                if let Some(window) = self.windows.iter_mut().find(|window| window.id() == id) {
                    window.reader.answer(&mut window.app, event);
                }
            }
            #[cfg(all(unix, not(target_vendor = "apple")))]
            Message::Dark(dark) => {
                self.shared.dark = dark;
                self.windows.iter_mut().for_each(|window| window.system_theme_changed(dark));
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(at) =
            self.windows.iter().position(|window| window.id() == id && !window.is_closed())
        else {
            return;
        };
        if event != WindowEvent::RedrawRequested {
            self.windows[at].handle(event);
        } else if let Err(error) = self.windows[at].draw(&mut self.shared.graphics) {
            self.windows.remove(at);
            self.fail(error);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.open_and_close(event_loop);
        if self.windows.is_empty() {
            return event_loop.exit();
        }
        let (now, mut wake) = (Instant::now(), None);
        for at in (0..self.windows.len()).rev() {
            match self.windows[at].schedule(now, &mut self.shared.graphics) {
                Ok(due) => wake = wake.into_iter().chain(due).min(),
                Err(error) => {
                    self.windows.remove(at);
                    self.fail(error);
                }
            }
        }
        // A frame may just have opened or closed a window.
        let closing = self.windows.is_empty() || self.windows.iter().any(OpenWindow::is_closed);
        let wake =
            if closing || REQUESTS.with_borrow(|all| !all.is_empty()) { Some(now) } else { wake };
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Surfaces must go while the connection to the display is still open.
        self.windows.clear();
        self.shared.graphics.release();
    }
}
