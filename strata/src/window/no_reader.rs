//! Stands in for `reader` without the feature `accessibility`.

use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

use super::shell::Shared;
use crate::embed::App;

pub(super) struct Reader;

impl Reader {
    pub fn new(_: &ActiveEventLoop, _: &Window, _: &Shared) -> Self {
        Self
    }

    pub fn observe(&mut self, _: &Window, _: &WindowEvent) {}

    pub fn tell(&mut self, _: &mut App, _: Option<&str>) {}
}
