//! Pointer and wheel events, in the order of the Pointer Events specification.

use std::{path::PathBuf, time::Duration};

use strata_layout::NodeId;
use strata_style::{ElementState, geom::Point, types::Cursor};

use super::{
    drag::Drag,
    focus,
    hover::{Marked, cursor_at},
    scroll,
};
use crate::{
    controls,
    document::Host,
    event::{Button, Files, Modifiers, Pointer, PointerType, Wheel, on},
};

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_DISTANCE: f32 = 4.0;

/// The mouse, and each finger that is down.
#[derive(Default)]
pub(crate) struct Pointers {
    pub modifiers: Modifiers,
    mouse: Option<Point>,
    /// Whether the mouse has moved since its last `pointermove`.
    mouse_moved: bool,
    fingers: Vec<(PointerType, Point)>,
    presses: Vec<Press>,
    pub last_press: Option<(Pointer, Duration)>,
    hovered: Marked,
    active: Marked,
}

struct Press {
    began: Pointer,
    target: NodeId,
    captor: Option<NodeId>,
    drag: Option<Drag>,
}

impl Press {
    fn is_owned_by_drag(&self) -> bool {
        self.drag.as_ref().is_some_and(Drag::owns_pointer)
    }
}

impl Pointers {
    pub fn has_pending_move(&self) -> bool {
        self.mouse_moved
    }

    pub fn moved(&mut self, host: &Host, pointer_type: PointerType, position: Point) {
        if pointer_type == PointerType::Mouse {
            self.mouse_moved |= self.mouse.replace(position) != Some(position);
            return;
        }
        self.fingers.retain(|finger| finger.0 != pointer_type);
        self.fingers.push((pointer_type, position));
        if self.press(pointer_type).is_some() {
            self.send_move(host, pointer_type);
        }
    }

    /// Dispatches the mouse's latest position, if it has moved.
    pub fn flush_move(&mut self, host: &Host) {
        if std::mem::take(&mut self.mouse_moved) {
            self.refresh_hover(host);
            self.send_move(host, PointerType::Mouse);
        }
    }

    fn send_move(&mut self, host: &Host, pointer_type: PointerType) {
        let Some(pointer) = self.describe(pointer_type) else { return };
        let target = self.target(host, pointer);
        let index = self.presses.iter().position(|press| press.began.pointer_type == pointer_type);
        let mut press = index.map(|index| &mut self.presses[index]);
        let was_owned = press.as_ref().is_some_and(|press| press.is_owned_by_drag());
        if let Some(drag) = press.as_mut().and_then(|press| press.drag.as_mut()) {
            drag.moved(host, pointer.position());
        }
        if was_owned {
            return;
        }
        if press.as_ref().is_some_and(|press| press.is_owned_by_drag()) {
            self.active.mark(&mut host.edit(), ElementState::ACTIVE, None);
            host.dispatch_pointer(target, on::pointercancel, pointer);
        } else if let (Some(captor), Some(press)) =
            (host.dispatch_pointer(target, on::pointermove, pointer).captor, press)
        {
            (press.captor, press.drag) = (Some(captor), None);
        }
    }

    /// Finds what is under the mouse, which may have changed without its moving.
    pub fn refresh_hover(&mut self, host: &Host) {
        let pointer = self.describe(PointerType::Mouse);
        let target = pointer.map(|pointer| self.target(host, pointer));
        self.hovered.hover(host, target, pointer.unwrap_or_default());
    }

    pub fn cursor(&self, host: &Host) -> Cursor {
        let document = &mut *host.edit();
        match (self.hovered.target().filter(|&node| document.tree.contains(node)), self.mouse) {
            (Some(node), Some(point)) => cursor_at(document, node, point),
            _ => Cursor::Default,
        }
    }

    pub fn down(&mut self, host: &Host, pointer_type: PointerType, button: Button) {
        let Some(pointer) = self.describe(pointer_type) else { return };
        let clicks = self.count_clicks(host, Pointer { button, ..pointer });
        let pointer = Pointer { button, held: pointer.held.or(Some(button)), clicks, ..pointer };
        let target = self.target(host, pointer);
        let mut press = Press { began: pointer, target, captor: None, drag: None };
        let leads = self.presses.is_empty();
        host.edit().focus.by_pointer = true;
        if leads && button == Button::Primary {
            press.drag = Drag::on_chrome(&mut host.edit(), target, pointer.position());
        }
        if press.drag.is_none() {
            if leads && button == Button::Primary {
                self.active.mark(&mut host.edit(), ElementState::ACTIVE, Some(target));
            }
            let dismissed = controls::dismiss_outside(&mut host.edit(), target);
            let outcome = host.dispatch_pointer(target, on::pointerdown, pointer);
            press.captor = outcome.captor;
            if leads && !outcome.prevented {
                focus_around(host, target);
                if button == Button::Primary
                    && press.captor.is_none()
                    && host.document().tree.contains(target)
                {
                    press.drag = Drag::on_content(&mut host.edit(), target, pointer);
                    controls::pressed(host, target, pointer.position(), dismissed);
                }
            }
            if button == Button::Secondary {
                host.dispatch_pointer(target, on::contextmenu, pointer);
            }
        }
        if let Some(drag @ (Drag::Slider(..) | Drag::Thumb { .. })) = &mut press.drag {
            drag.moved(host, pointer.position());
        }
        self.presses
            .retain(|old| (old.began.pointer_type, old.began.button) != (pointer_type, button));
        self.presses.push(press);
    }

    pub fn up(&mut self, host: &Host, pointer_type: PointerType, button: Button) {
        let Some(pointer) = self.describe(pointer_type) else { return };
        let target = self.target(host, pointer);
        let ended = |press: &Press| {
            (press.began.pointer_type, press.began.button) == (pointer_type, button)
        };
        let press = self.presses.iter().position(ended).map(|index| self.presses.remove(index));
        let held = self.press(pointer_type).map(|press| press.began.button);
        let clicks = press.as_ref().map_or(0, |press| press.began.clicks);
        let pointer = Pointer { button, held, clicks, ..pointer };
        self.fingers.retain(|finger| finger.0 != pointer_type);
        if self.presses.is_empty() {
            self.active.mark(&mut host.edit(), ElementState::ACTIVE, None);
        }
        let heard = !press.as_ref().is_some_and(Press::is_owned_by_drag);
        if heard {
            host.dispatch_pointer(target, on::pointerup, pointer);
        }
        let Some(press) = press else { return };
        if let Some(drag) = press.drag {
            drag.released(host);
        }
        if heard {
            click(host, press.captor.unwrap_or(press.target), target, pointer);
        }
    }

    pub fn left(&mut self, host: &Host, pointer_type: PointerType) {
        if pointer_type != PointerType::Mouse {
            self.cancel(host, |press| press.began.pointer_type == pointer_type);
            self.fingers.retain(|finger| finger.0 != pointer_type);
        } else if self.press(pointer_type).is_none() {
            self.mouse = None;
            self.refresh_hover(host);
        }
    }

    /// Ends every press, as the window will not hear of their release.
    pub fn window_blurred(&mut self, host: &Host) {
        self.modifiers = Modifiers::default();
        self.cancel(host, |_| true);
    }

    fn cancel(&mut self, host: &Host, mut which: impl FnMut(&Press) -> bool) {
        for press in self.presses.extract_if(.., |press| which(press)) {
            host.dispatch_pointer(
                press.captor.unwrap_or(press.target),
                on::pointercancel,
                press.began,
            );
        }
        self.active.mark(&mut host.edit(), ElementState::ACTIVE, None);
    }

    pub fn wheel(&mut self, host: &Host, delta: Point) {
        let pointer = self.describe(PointerType::Mouse).unwrap_or_default();
        let target = host.edit().element_at(pointer.position());
        let turned = self.modifiers.shift && delta.x == 0.0;
        let delta = if turned { Point::new(delta.y, 0.0) } else { delta };
        let wheel = Wheel { delta_x: delta.x, delta_y: delta.y, pointer };
        if !host.dispatch_at(target, on::wheel, wheel, |wheel| &mut wheel.pointer).prevented {
            scroll::scroll_by(&mut host.edit(), target, delta);
        }
    }

    pub fn dropped(&mut self, host: &Host, paths: Vec<PathBuf>) {
        let target = host.edit().element_at(self.mouse.unwrap_or_default());
        if !host.dispatch(target, on::drop, Files { paths: paths.clone() }).prevented {
            controls::files_dropped(host, target, &paths);
        }
    }

    fn press(&self, pointer_type: PointerType) -> Option<&Press> {
        self.presses.iter().find(|press| press.began.pointer_type == pointer_type)
    }

    fn describe(&self, pointer_type: PointerType) -> Option<Pointer> {
        let Point { x, y } = match pointer_type {
            PointerType::Mouse => self.mouse?,
            PointerType::Touch(_) => self.fingers.iter().find(|finger| finger.0 == pointer_type)?.1,
        };
        let held = self.press(pointer_type).map(|press| press.began.button);
        Some(Pointer { x, y, held, pointer_type, modifiers: self.modifiers, ..Pointer::default() })
    }

    /// Where a pointer's events go. A finger stays with the element that it came down on.
    fn target(&self, host: &Host, pointer: Pointer) -> NodeId {
        let document = &mut *host.edit();
        let captor = self.press(pointer.pointer_type).and_then(|press| {
            press.captor.or((pointer.pointer_type != PointerType::Mouse).then_some(press.target))
        });
        captor
            .filter(|&node| document.tree.contains(node))
            .unwrap_or_else(|| document.element_at(pointer.position()))
    }

    fn count_clicks(&mut self, host: &Host, pointer: Pointer) -> u32 {
        let now = host.document().clock.now();
        let earlier = self.last_press.filter(|(last, time)| {
            last.button == pointer.button
                && now - *time < DOUBLE_CLICK_TIME
                && (last.x - pointer.x).hypot(last.y - pointer.y) <= DOUBLE_CLICK_DISTANCE
        });
        let clicks = earlier.map_or(1, |(last, _)| last.clicks + 1);
        self.last_press = Some((Pointer { clicks, ..pointer }, now));
        clicks
    }
}

/// Focuses the nearest element around a press that can take it, or nothing.
fn focus_around(host: &Host, target: NodeId) {
    let document = host.document();
    let focusable =
        document.ancestry(target).find(|&node| focus::tab_index(&document, node).is_some());
    let focusable = focusable.or(document
        .focused()
        .filter(|&node| document.is_inert(target) && !document.is_inert(node)));
    drop(document);
    focus::move_to(host, focusable);
    if focusable.is_none() {
        host.edit().focus.origin = Some(target);
    }
}

/// Clicks the nearest element that holds both ends of a press.
fn click(host: &Host, from: NodeId, to: NodeId, pointer: Pointer) {
    let Some(target) = host.document().common_ancestor(from, to) else { return };
    if pointer.button != Button::Primary {
        host.dispatch_pointer(target, on::auxclick, pointer);
    } else if controls::click(host, target, pointer) && pointer.clicks == 2 {
        host.dispatch_pointer(target, on::dblclick, pointer);
    }
}
