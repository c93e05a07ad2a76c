//! A window's connection to the desktop's screen reader.

pub(super) use accesskit_winit::Event as ReaderEvent;
use accesskit_winit::{Adapter, WindowEvent as Request};
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

use super::shell::{Message, Shared};
use crate::embed::App;

impl From<ReaderEvent> for Message {
    fn from(event: ReaderEvent) -> Self {
        Self::Reader(event.window_id, event)
    }
}

pub(super) struct Reader(Adapter);

impl Reader {
    /// Call it before the window is shown.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, shared: &Shared) -> Self {
        Self(Adapter::with_event_loop_proxy(event_loop, window, shared.proxy.clone()))
    }

    pub fn observe(&mut self, window: &Window, event: &WindowEvent) {
        self.0.process_event(window, event);
    }

    pub fn answer(&mut self, app: &mut App, event: ReaderEvent) {
        match event.window_event {
            Request::InitialTreeRequested => self.0.update_if_active(|| app.accessibility_tree()),
            Request::ActionRequested(request) => app.accessibility_action(request),
            Request::AccessibilityDeactivated => app.accessibility_detach(),
        }
    }

    /// Passes on what has changed.
    pub fn tell(&mut self, app: &mut App, new_title: Option<&str>) {
        new_title.into_iter().for_each(|title| app.set_accessible_title(title));
        if let Some(update) = app.accessibility_update() {
            self.0.update_if_active(|| update);
        }
    }
}
