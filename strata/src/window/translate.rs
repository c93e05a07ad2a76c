//! From winit's events to [`Input`].

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use strata_style::geom::Point;
use winit::{
    dpi::PhysicalPosition,
    event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{Key, NamedKey, PhysicalKey},
    window::CursorIcon,
};

use crate::{
    embed::{Cursor, Input},
    event::{Button, Keystroke, Modifiers, PointerType},
    input::scroll,
};

const LINES_PER_NOTCH: f32 = 3.0;
/// A drop has no position, and the mouse is unheard of while it drags. Its next move says where.
const WAIT_FOR_MOUSE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Translator {
    modifiers: Modifiers,
    /// winit reports the files of one drop one by one.
    dropped: Vec<PathBuf>,
    drop_due: Option<Instant>,
    knows_mouse: bool,
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent, scale: f64, mut send: impl FnMut(Input)) {
        let logical =
            |at: PhysicalPosition<f64>| Point::new((at.x / scale) as f32, (at.y / scale) as f32);
        let input = match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.knows_mouse = true;
                Input::PointerMove(PointerType::Mouse, logical(position))
            }
            WindowEvent::CursorLeft { .. } => {
                self.knows_mouse = false;
                Input::PointerLeave(PointerType::Mouse)
            }
            WindowEvent::MouseInput { state, button, .. } => {
                match (button_of(button), state.is_pressed()) {
                    (Some(button), true) => Input::PointerDown(PointerType::Mouse, button),
                    (Some(button), false) => Input::PointerUp(PointerType::Mouse, button),
                    (None, _) => return,
                }
            }
            WindowEvent::MouseWheel { delta, .. } => Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => {
                    -Point::new(x, y) * scroll::LINE * LINES_PER_NOTCH
                }
                MouseScrollDelta::PixelDelta(delta) => -logical(delta),
            }),
            WindowEvent::Touch(touch) => {
                let finger = PointerType::Touch(touch.id);
                send(Input::PointerMove(finger, logical(touch.location)));
                match touch.phase {
                    TouchPhase::Started => Input::PointerDown(finger, Button::Primary),
                    TouchPhase::Moved => return,
                    TouchPhase::Ended => Input::PointerUp(finger, Button::Primary),
                    TouchPhase::Cancelled => Input::PointerLeave(finger),
                }
            }
            WindowEvent::ModifiersChanged(held) => {
                let held = held.state();
                self.modifiers = Modifiers {
                    shift: held.shift_key(),
                    ctrl: held.control_key(),
                    alt: held.alt_key(),
                    meta: held.super_key(),
                };
                Input::Modifiers(self.modifiers)
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                match event.state.is_pressed() {
                    true => Input::KeyDown(self.keystroke(&event), event.text.map(String::from)),
                    false => Input::KeyUp(self.keystroke(&event)),
                }
            }
            WindowEvent::Ime(Ime::Preedit(text, caret)) => {
                Input::Composition(text, caret.map(|(_, end)| end))
            }
            WindowEvent::Ime(Ime::Commit(text)) => Input::Text(text),
            WindowEvent::Ime(Ime::Disabled) => Input::Composition(String::new(), None),
            WindowEvent::Focused(focused) => Input::WindowFocus(focused),
            WindowEvent::DroppedFile(path) => return self.dropped.push(path),
            _ => return,
        };
        send(input);
    }

    /// Call after each batch of events, and at the time that it returns.
    pub fn finish(&mut self, now: Instant, send: impl FnOnce(Input)) -> Option<Instant> {
        if !self.dropped.is_empty()
            && (self.knows_mouse || *self.drop_due.get_or_insert(now + WAIT_FOR_MOUSE) <= now)
        {
            self.drop_due = None;
            send(Input::Drop(std::mem::take(&mut self.dropped)));
        }
        self.drop_due
    }

    /// winit names keys as the DOM does, but for the space bar and Meta.
    fn keystroke(&self, event: &KeyEvent) -> Keystroke {
        let key = match &event.logical_key {
            Key::Character(text) => text.to_string(),
            Key::Named(NamedKey::Space) => " ".to_owned(),
            Key::Named(NamedKey::Super) => "Meta".to_owned(),
            Key::Named(name) => format!("{name:?}"),
            Key::Dead(_) => "Dead".to_owned(),
            Key::Unidentified(_) => "Unidentified".to_owned(),
        };
        let code = match event.physical_key {
            PhysicalKey::Code(code) => format!("{code:?}").replace("Super", "Meta"),
            PhysicalKey::Unidentified(_) => String::new(),
        };
        Keystroke { key, code, repeat: event.repeat, modifiers: self.modifiers }
    }
}

fn button_of(button: MouseButton) -> Option<Button> {
    Some(match button {
        MouseButton::Left => Button::Primary,
        MouseButton::Middle => Button::Middle,
        MouseButton::Right => Button::Secondary,
        MouseButton::Back => Button::Back,
        MouseButton::Forward => Button::Forward,
        MouseButton::Other(_) => return None,
    })
}

pub(super) fn cursor_icon(cursor: Cursor) -> CursorIcon {
    cursor.name().parse().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    #[test]
    fn a_drop_waits_a_moment_to_learn_where_the_mouse_is() {
        let (mut translator, now, device_id) =
            (Translator::default(), Instant::now(), DeviceId::dummy());
        let mut batch = |events: Vec<WindowEvent>, now| {
            let mut sent = Vec::new();
            for event in events {
                translator.translate(event, 2.0, |input| sent.push(input));
            }
            let due = translator.finish(now, |input| sent.push(input));
            (sent, due)
        };
        let file = |name: &str| WindowEvent::DroppedFile(name.into());
        let (later, position) = (now + WAIT_FOR_MOUSE, PhysicalPosition::new(60.0, 80.0));
        assert_eq!(batch(vec![file("a"), file("b")], now), (vec![], Some(later)));
        let moved = Input::PointerMove(PointerType::Mouse, Point::new(30.0, 40.0));
        assert_eq!(
            batch(vec![WindowEvent::CursorMoved { device_id, position }], now),
            (vec![moved, Input::Drop(vec!["a".into(), "b".into()])], None)
        );
        assert_eq!(
            batch(vec![WindowEvent::CursorLeft { device_id }, file("c")], now).1,
            Some(later)
        );
        assert_eq!(batch(vec![], later), (vec![Input::Drop(vec!["c".into()])], None));
    }
}
