//! The names that follow `on:`.

use super::{Checked, unknown};

/// The data of each event in `strata::event::on`.
const EVENTS: &[(&str, &str)] = &[
    (
        "event::Pointer",
        "click auxclick dblclick contextmenu pointerdown pointerup pointermove pointercancel \
         pointerenter pointerleave pointerover pointerout",
    ),
    ("event::Wheel", "wheel"),
    ("event::Scroll", "scroll"),
    ("event::Keystroke", "keydown keyup"),
    ("event::Value", "input change"),
    ("event::FormData", "submit"),
    ("event::Toggle", "toggle"),
    ("event::Files", "drop"),
    ("strata_style::geom::Size", "resize"),
    ("()", "focus blur focusin focusout reset cancel close"),
];

/// Each event's name and the type of its data.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    EVENTS.iter().flat_map(|&(data, names)| names.split(' ').map(move |name| (name, data)))
}

pub fn check_event(name: &str) -> Checked {
    if all().any(|(known, _)| known == name) {
        return Ok(());
    }
    let meant = match name {
        "touchstart" => "pointerdown".into(),
        "touchend" => "pointerup".into(),
        "keypress" => "keydown".into(),
        "hover" => "pointerenter".into(),
        _ => name.replace("mouse", "pointer").replace("touch", "pointer"),
    };
    Err(unknown(format!("unknown event `{name}`"), &meant, all().map(|(name, _)| name)))
}
