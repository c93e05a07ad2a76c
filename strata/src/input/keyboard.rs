//! Key events and their default actions.

use strata_layout::NodeId;
use strata_style::ElementState;

use super::{clipboard::clipboard, focus, scroll, selection};
use crate::{
    controls,
    document::Host,
    event::{Keystroke, Pointer, on},
};

#[derive(Default)]
pub(crate) struct Keyboard {
    /// The control that the space bar is holding down.
    held: Option<NodeId>,
    /// Whether F12 has switched the overlay of frame times on.
    pub wants_overlay: bool,
}

fn target(host: &Host) -> NodeId {
    let document = host.document();
    document.focused().unwrap_or(document.tree.root())
}

impl Keyboard {
    pub fn down(&mut self, host: &Host, key: &Keystroke, text: Option<&str>) {
        // While an input method composes, the keys are its own.
        if controls::is_composing(&host.document()) {
            return;
        }
        let is_command = key.modifiers.ctrl || key.modifiers.meta || key.modifiers.alt;
        if !is_command && key.key != "Shift" {
            let mut document = host.edit();
            document.focus.by_pointer = false;
            if let Some(node) = document.focused() {
                document.set_state(node, ElementState::FOCUS_VISIBLE, true);
            }
        }
        if host.dispatch(target(host), on::keydown, key.clone()).prevented {
            return;
        }
        let text = text.filter(|text| key.types() && !text.chars().any(char::is_control));
        let is_shortcut = |letter| key.modifiers.command() && key.shortcut_name() == letter;
        // A handler may have moved the focus, and the default action follows it.
        let node = target(host);
        if controls::key_down(host, node, key, text) {
            return;
        }
        let clicks = controls::clicks_on(&host.document(), node, &key.key);
        match key.key.as_str() {
            "Tab" if !is_command => focus::tab(host, key.modifiers.shift),
            "F12" if cfg!(debug_assertions) => self.wants_overlay ^= true,
            "Escape" => controls::close_topmost(host),
            "Enter" if clicks => _ = controls::click(host, node, keyboard_click(key)),
            " " if clicks => {
                self.held = Some(node);
                host.edit().set_state(node, ElementState::ACTIVE, true);
            }
            _ if is_shortcut("a") => selection::select_all(&mut host.edit()),
            _ if is_shortcut("c") => {
                let text = selection::text(&host.document());
                if !text.is_empty() {
                    clipboard().write(&text);
                }
            }
            name if !key.modifiers.alt => {
                let document = &mut *host.edit();
                let origin = document.focus.origin.filter(|&origin| document.tree.contains(origin));
                scroll::scroll_by_key(
                    document,
                    document.focused().or(origin).unwrap_or(node),
                    name,
                    key.modifiers.shift,
                );
            }
            _ => {}
        }
    }

    pub fn up(&mut self, host: &Host, key: &Keystroke) {
        let prevented = host.dispatch(target(host), on::keyup, key.clone()).prevented;
        if key.key == " " && self.let_go(host) == Some(target(host)) && !prevented {
            controls::click(host, target(host), keyboard_click(key));
        }
    }

    /// Ends the press of the space bar. A window that loses the focus never hears of its release.
    pub fn let_go(&mut self, host: &Host) -> Option<NodeId> {
        let node = self.held.take()?;
        host.edit().set_state(node, ElementState::ACTIVE, false);
        Some(node)
    }
}

fn keyboard_click(key: &Keystroke) -> Pointer {
    Pointer { modifiers: key.modifiers, ..Pointer::default() }
}
