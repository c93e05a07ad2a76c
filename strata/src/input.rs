//! From a window's raw input to events and their default actions.

pub(crate) mod clipboard;
mod drag;
pub(crate) mod focus;
pub(crate) mod highlight;
mod hover;
pub(crate) mod keyboard;
pub(crate) mod pointer;
pub(crate) mod scroll;
pub(crate) mod selection;
mod shortcut;
pub(crate) mod snap;

use std::path::PathBuf;

use strata_style::geom::Point;

pub use shortcut::on_shortcut;
pub(crate) use shortcut::parse_keystroke;

use crate::event::{Button, Keystroke, Modifiers, PointerType};

/// What an embedder tells an [`App`](crate::embed::App). Positions are in logical pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A pointer is here now. Of the mouse's moves between two frames, only the last is dispatched.
    PointerMove(PointerType, Point),
    /// A button went down where the pointer last moved to.
    PointerDown(PointerType, Button),
    /// A button came up.
    PointerUp(PointerType, Button),
    /// The mouse left the window, or the system took a touch away.
    PointerLeave(PointerType),
    /// A request to scroll by this much, right and down, at the mouse.
    Wheel(Point),
    /// The modifier keys that are held from now on.
    Modifiers(Modifiers),
    /// A key went down, and would type this text.
    KeyDown(Keystroke, Option<String>),
    /// A key came up.
    KeyUp(Keystroke),
    /// The text that an input method is composing, with the caret's byte offset in it. Empty text
    /// ends the composition.
    Composition(String, Option<usize>),
    /// Finished text from an input method.
    Text(String),
    /// Files were dropped at the mouse.
    Drop(Vec<PathBuf>),
    /// The window gained or lost the keyboard.
    WindowFocus(bool),
}
