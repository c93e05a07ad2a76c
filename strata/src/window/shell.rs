//! The event loop. It sleeps until input, a message from another thread, or a window's next frame.

use std::time::Instant;

use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use super::{Window, open::OpenWindow, surface::Graphics};
use crate::{Error, Result, View, embed};

pub(super) type BuildView = Box<dyn FnOnce() -> View>;

struct Shell {
    waiting: Vec<(Window, BuildView)>,
    windows: Vec<OpenWindow>,
    graphics: Graphics,
    failure: Option<Error>,
}

pub(super) fn run(window: Window, view: BuildView) -> Result<()> {
    let event_loop = EventLoop::new().map_err(|error| match error {
        EventLoopError::Os(_) | EventLoopError::NotSupported(_) => {
            Error::NoDisplay(without_source_path(&error))
        }
        _ => Error::Window(error.to_string()),
    })?;
    let proxy = event_loop.create_proxy();
    // The inbox calls this once until it is next emptied, so the proxy's queue stays short.
    embed::set_waker(move || _ = proxy.send_event(()));
    let graphics = Graphics::new(event_loop.owned_display_handle());
    let mut shell =
        Shell { waiting: vec![(window, view)], windows: Vec::new(), graphics, failure: None };
    event_loop.run_app(&mut shell).map_err(|error| Error::Window(error.to_string()))?;
    shell.failure.map_or(Ok(()), Err)
}

/// winit starts an OS error with the line of its own source that made it.
fn without_source_path(error: &EventLoopError) -> String {
    let message = error.to_string();
    message.split_once(": ").map_or(message.as_str(), |(_, cause)| cause).to_owned()
}

impl Shell {
    fn check(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        for (window, view) in std::mem::take(&mut self.waiting) {
            let opened = OpenWindow::open(event_loop, &mut self.graphics, window, view);
            let result = opened.map(|window| self.windows.push(window));
            self.check(event_loop, result);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(at) = self.windows.iter().position(|window| window.id() == id) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => drop(self.windows.remove(at)),
            WindowEvent::RedrawRequested => {
                let result = self.windows[at].draw(&mut self.graphics);
                self.check(event_loop, result);
            }
            event => self.windows[at].handle(event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.windows.is_empty() && self.waiting.is_empty() {
            return event_loop.exit();
        }
        let now = Instant::now();
        let wake = self.windows.iter_mut().filter_map(|window| window.schedule(now)).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Surfaces must go while the connection to the display is still open.
        self.windows.clear();
        self.graphics.release();
    }
}
