//! What most apps use: `use strata::prelude::*;`.

pub use strata_style::{
    Classes, deg, em,
    geom::{Point, Rect, Size},
    percent, px, rem,
    types::Color,
    vh, vw,
};

#[cfg(feature = "3d")]
pub use crate::three::prelude::*;
pub use crate::{
    charts::prelude::*,
    event::{
        Event, FocusEvent, InputEvent, KeyboardEvent, NodeRef, PointerEvent, WheelEvent, node_ref,
    },
    input::{clipboard::clipboard, on_shortcut},
    reactive::{
        Feed, FeedError, Live, Memo, Selector, Sender, Signal, Stored, effect, feed, interval,
        memo, on_cleanup, on_frame, provide_context, selector, signal, spawn_background,
        spawn_local, stored, untrack, use_context,
    },
    view::prelude::*,
    widgets::prelude::*,
    window::{Window, use_window},
};
