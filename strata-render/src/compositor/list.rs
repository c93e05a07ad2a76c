//! The retained store of commands that the backends read.

use std::fmt;

use strata_style::geom::{Point, Rect};

use super::{DrawCommand, bounds::Bounds, recording::Recording};

/// Drawing commands in paint order. Its text form lists them, one to a line.
#[derive(Clone, Default)]
pub struct DisplayList {
    recording: Recording,
}

impl DisplayList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a command on top. A pop that does not match the latest open push is dropped, and a push
    /// that is never popped lasts to the end.
    pub fn push(&mut self, command: DrawCommand) {
        self.recording.push(command);
    }

    /// Removes every command, and keeps the memory.
    pub fn clear(&mut self) {
        self.recording.clear();
    }

    /// Whether the list has no commands.
    pub fn is_empty(&self) -> bool {
        self.recording.commands().is_empty()
    }

    /// Calls `visitor` in paint order with every command that can change a pixel in `area`, and with
    /// the offset to add to its coordinates.
    ///
    /// Pushes and pops balance. A `PushTransform` applies after its offset, and the offsets inside
    /// it start again from zero.
    pub fn visit(&self, area: Rect, mut visitor: impl FnMut(&DrawCommand, Point)) {
        self.recording.visit(Bounds::from(area), &mut |command| visitor(command, Point::ZERO));
    }
}

impl fmt::Debug for DisplayList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.recording.commands().fmt(f)
    }
}
