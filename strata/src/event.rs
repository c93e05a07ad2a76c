//! Events, with the DOM's names and order, and [`NodeRef`], a handle to a mounted element.
//!
//! ```
//! use strata::prelude::*;
//!
//! let last_key = signal(String::new());
//! let view: View = rsx! {
//!     <div tabindex="0" on:keydown={move |event| {
//!         event.prevent_default();
//!         last_key.set(event.key.clone());
//!     }} />
//! };
//! ```

mod data;
mod dispatch;
mod listener;
mod node_ref;
mod observe;

use std::{cell::Cell, ops::Deref, rc::Rc};

pub use data::{
    Button, Files, FormData, Keystroke, Modifiers, Pointer, PointerType, Scroll, Toggle, Value,
    Wheel,
};
pub(crate) use listener::{Handler, Listener};
pub use node_ref::{NodeRef, node_ref};
pub(crate) use observe::{Observers, notify_observers};

/// A press, release, move, click, entry or exit of a mouse, pen or finger.
pub type PointerEvent = Event<Pointer>;
/// A turn of the wheel or a trackpad gesture.
pub type WheelEvent = Event<Wheel>;
/// A key going down or up.
pub type KeyboardEvent = Event<Keystroke>;
/// A control's value changing.
pub type InputEvent = Event<Value>;
/// An element gaining or losing the focus.
pub type FocusEvent = Event<()>;

/// Something that happened at an element. It derefs to its data.
#[derive(Clone, Debug)]
pub struct Event<D = ()> {
    data: D,
    pub(crate) requests: Rc<Requests>,
}

/// What the handlers of one event have asked for.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    pub stop: Cell<bool>,
    pub prevent: Cell<bool>,
    pub capture: Cell<bool>,
}

impl<D> Event<D> {
    /// Keeps the event from bubbling to further ancestors.
    pub fn stop_propagation(&self) {
        self.requests.stop.set(true);
    }

    /// Cancels what Strata would do next, such as scrolling, typing or ticking a checkbox.
    pub fn prevent_default(&self) {
        self.requests.prevent.set(true);
    }

    /// Whether a handler has called [`prevent_default`](Self::prevent_default).
    pub fn default_prevented(&self) -> bool {
        self.requests.prevent.get()
    }
}

impl PointerEvent {
    /// Sends this pointer's events to the handler's element until it is released, wherever it goes.
    pub fn capture_pointer(&self) {
        self.requests.capture.set(true);
    }
}

impl<D> Deref for Event<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.data
    }
}

/// A kind of event whose handlers take an `Event<D>`. The constants are in [`on`].
#[derive(Debug)]
pub struct EventType<D> {
    pub(crate) kind: EventKind,
    pub(crate) bubbles: bool,
    data: std::marker::PhantomData<fn(D)>,
}

impl<D> Clone for EventType<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for EventType<D> {}

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident: $data:ty, bubbles: $bubbles:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(non_camel_case_types, reason = "these are the names in markup")]
        pub(crate) enum EventKind { $($name,)* }

        /// Every event, under the name that follows `on:` in markup.
        #[expect(non_upper_case_globals, reason = "these are the names in markup")]
        pub mod on {
            use super::*;
            $(
                $(#[$doc])*
                pub const $name: EventType<$data> =
                    EventType { kind: EventKind::$name, bubbles: $bubbles, data: std::marker::PhantomData };
            )*
        }
    };
}

events! {
    /// The primary button went down and up on the element, or a key activated it.
    click: Pointer, bubbles: true;
    /// Another button went down and up on the element.
    auxclick: Pointer, bubbles: true;
    /// Follows the second of two quick clicks.
    dblclick: Pointer, bubbles: true;
    /// The secondary button went down.
    contextmenu: Pointer, bubbles: true;
    /// A button or a finger went down.
    pointerdown: Pointer, bubbles: true;
    /// A button or a finger came up.
    pointerup: Pointer, bubbles: true;
    /// The pointer moved; at most one for each frame.
    pointermove: Pointer, bubbles: true;
    /// A touch turned into scrolling, or the window lost the pointer.
    pointercancel: Pointer, bubbles: true;
    /// The pointer came over the element or its descendants.
    pointerenter: Pointer, bubbles: false;
    /// The pointer left the element and its descendants.
    pointerleave: Pointer, bubbles: false;
    /// The element became the one right under the pointer.
    pointerover: Pointer, bubbles: true;
    /// The element stopped being the one right under the pointer.
    pointerout: Pointer, bubbles: true;
    /// The wheel turned. The default is to scroll.
    wheel: Wheel, bubbles: true;
    /// The element's scroll offset changed.
    scroll: Scroll, bubbles: false;
    /// A key went down, or repeats.
    keydown: Keystroke, bubbles: true;
    /// A key came up.
    keyup: Keystroke, bubbles: true;
    /// The element gained the focus.
    focus: (), bubbles: false;
    /// The element lost the focus.
    blur: (), bubbles: false;
    /// Like `focus`, but it bubbles.
    focusin: (), bubbles: true;
    /// Like `blur`, but it bubbles.
    focusout: (), bubbles: true;
    /// The user changed a control's value.
    input: Value, bubbles: true;
    /// The user finished changing a control's value.
    change: Value, bubbles: true;
    /// A form was submitted.
    submit: FormData, bubbles: true;
    /// A form is about to go back to its first values.
    reset: (), bubbles: true;
    /// A `<details>` or a popover opened or closed.
    toggle: Toggle, bubbles: false;
    /// Escape is about to close a modal `<dialog>`.
    cancel: (), bubbles: false;
    /// A `<dialog>` closed.
    close: (), bubbles: false;
    /// Files were dropped on the element.
    drop: Files, bubbles: true;
    /// The element's border box changed size, or was first laid out.
    resize: strata_style::geom::Size, bubbles: false;
    /// The element has a new computed style, and has been laid out with it.
    #[doc(hidden)]
    restyled: (), bubbles: false;
    /// What `bind:` listens to: it precedes `input`, and reaches a radio button that is unticked.
    #[doc(hidden)]
    bound: Value, bubbles: false;
}
