//! What each kind of event carries.

use std::path::PathBuf;

use strata_style::geom::Point;

/// The modifier keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control.
    pub ctrl: bool,
    /// Alt, or Option.
    pub alt: bool,
    /// Command, or the Windows key.
    pub meta: bool,
}

impl Modifiers {
    /// Whether the platform's key for shortcuts is held: Command on macOS, Control elsewhere.
    pub fn command(self) -> bool {
        if cfg!(target_os = "macos") { self.meta } else { self.ctrl }
    }
}

/// A mouse button. A finger or a pen's tip is `Primary`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Button {
    /// Usually the left one.
    #[default]
    Primary,
    /// Usually the wheel.
    Middle,
    /// Usually the right one.
    Secondary,
    /// The side button for going back.
    Back,
    /// The side button for going forward.
    Forward,
}

/// What is pointing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointerType {
    /// A mouse or a trackpad.
    #[default]
    Mouse,
    /// A finger, with a number that tells it from the others that are down.
    Touch(u64),
}

/// Where a pointer is and what it did. Positions are in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// From the window's left edge.
    pub x: f32,
    /// From the window's top edge.
    pub y: f32,
    /// From the left of the handler's element, along its own, possibly turned, axis.
    pub offset_x: f32,
    /// From the top of the handler's element.
    pub offset_y: f32,
    /// The button that went down or up.
    pub button: Button,
    /// The button that is held, if any.
    pub held: Option<Button>,
    /// 1 for a single click, 2 for the second of a double click, and so on; 0 from the keyboard.
    pub clicks: u32,
    /// Mouse or finger.
    pub pointer_type: PointerType,
    /// The keys held meanwhile.
    pub modifiers: Modifiers,
}

impl Pointer {
    /// Where it is in the window.
    pub fn position(&self) -> Point {
        Point::new(self.x, self.y)
    }
}

/// A request to scroll.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wheel {
    /// Logical pixels; positive is to the right.
    pub delta_x: f32,
    /// Logical pixels; positive is down.
    pub delta_y: f32,
    /// Where the pointer is.
    pub pointer: Pointer,
}

/// A scroller's offset, in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scroll {
    /// As `scrollLeft`.
    pub left: f32,
    /// As `scrollTop`.
    pub top: f32,
}

/// A key, named as in the DOM.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keystroke {
    /// What it means: `"a"`, `"A"`, `" "`, `"Enter"`, `"ArrowLeft"`.
    pub key: String,
    /// Where it is on the keyboard, whatever the layout: `"KeyA"`. Empty if unknown.
    pub code: String,
    /// Whether it is being held down.
    pub repeat: bool,
    /// The keys held meanwhile.
    pub modifiers: Modifiers,
}

/// A control's state after a change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Value {
    /// Its text, number or chosen option.
    pub value: String,
    /// Whether a checkbox or radio button is ticked.
    pub checked: bool,
}

/// The named controls of a form, in document order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FormData {
    /// Each control's `name` and value.
    pub entries: Vec<(String, String)>,
}

impl FormData {
    /// The value of the first control called `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.entries.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }
}

/// The state that something was switched to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toggle {
    /// Whether it is open now.
    pub open: bool,
}

/// Files dragged in from the desktop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    /// Where they are.
    pub paths: Vec<PathBuf>,
}
