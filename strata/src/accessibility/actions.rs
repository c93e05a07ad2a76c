//! What a reader asks for, done through the paths that a key or a click takes.

use accesskit::{Action, ActionData, ScrollUnit};
use strata_layout::NodeId;
use strata_style::{ElementState, Tag, geom::Point};

use super::{describe::is_expanded, text};
use crate::{
    controls::{self, Kind, assist},
    document::Host,
    event::{Keystroke, Pointer, on},
    input::{
        focus,
        scroll::{self, Align},
    },
};

pub(super) fn perform(host: &Host, node: NodeId, action: Action, data: Option<ActionData>) {
    let is_element = host.document().element(node).is_some();
    let is_disabled = host.document().state(node).contains(ElementState::DISABLED);
    let expanded = is_expanded(&host.document(), node);
    match (action, data) {
        (Action::ScrollIntoView, _) => scroll::into_view(&mut host.edit(), node, Align::Nearest),
        _ if !is_element => {}
        (Action::ScrollUp, unit) => scroll_by(host, node, Point::new(0.0, -1.0), unit),
        (Action::ScrollDown, unit) => scroll_by(host, node, Point::new(0.0, 1.0), unit),
        (Action::ScrollLeft, unit) => scroll_by(host, node, Point::new(-1.0, 0.0), unit),
        (Action::ScrollRight, unit) => scroll_by(host, node, Point::new(1.0, 0.0), unit),
        (Action::SetScrollOffset, Some(ActionData::SetScrollOffset(to))) => {
            scroll::jump_to(&mut host.edit(), node, Point::new(to.x as f32, to.y as f32));
        }
        _ if is_disabled => {}
        (Action::Click, _) => click(host, node),
        (Action::Expand, _) if expanded == Some(false) => click(host, node),
        (Action::Collapse, _) if expanded == Some(true) => click(host, node),
        (Action::Focus, _) => _ = take_focus(host, node),
        (Action::Blur, _) if host.document().focused() == Some(node) => focus::move_to(host, None),
        (Action::ShowContextMenu, _) => {
            host.dispatch_pointer(node, on::contextmenu, pointer_on(host, node));
        }
        (Action::Increment, _) => press(host, node, "ArrowUp"),
        (Action::Decrement, _) => press(host, node, "ArrowDown"),
        (Action::SetValue, Some(ActionData::Value(text))) => assist::set_value(host, node, &text),
        (Action::SetValue, Some(ActionData::NumericValue(number))) => {
            assist::set_value(host, node, &number.to_string());
        }
        (Action::ReplaceSelectedText, Some(ActionData::Value(text))) => {
            assist::replace_selection(host, node, &text);
        }
        (Action::SetTextSelection, Some(ActionData::SetTextSelection(selection))) => {
            let document = &mut *host.edit();
            if let Some((anchor, head)) = text::offsets(document, node, selection) {
                assist::select_text(document, node, anchor, head);
            }
        }
        _ => {}
    }
}

/// Returns whether the element is still there, as the handlers of the focus may remove it.
fn take_focus(host: &Host, node: NodeId) -> bool {
    host.edit().focus.by_pointer = false;
    focus::request(host, node);
    host.document().tree.contains(node)
}

fn pointer_on(host: &Host, node: NodeId) -> Pointer {
    let middle = host.edit().bounds(node).unwrap_or_default().center();
    Pointer { x: middle.x, y: middle.y, ..Pointer::default() }
}

fn click(host: &Host, node: NodeId) {
    if host.document().is(node, Tag::Option) {
        assist::choose_option(host, node);
    } else if take_focus(host, node) {
        assist::toggle_list(&mut host.edit(), node);
        controls::click(host, node, pointer_on(host, node));
    }
}

/// A slider that markup has made hears of a step as of an arrow key, as it does in Chromium.
fn press(host: &Host, node: NodeId, key: &str) {
    let key = Keystroke { key: key.into(), code: key.into(), ..Keystroke::default() };
    if matches!({ Kind::of(&host.document(), node) }, Some(Kind::Range | Kind::Number)) {
        controls::key_down(host, node, &key, None);
    } else {
        host.dispatch(node, on::keydown, key.clone());
        host.dispatch(node, on::keyup, key);
    }
}

fn scroll_by(host: &Host, node: NodeId, direction: Point, unit: Option<ActionData>) {
    let document = &mut *host.edit();
    let Some(port) = document.tree.layout_node(node).map(|layout| layout.padding_box()) else {
        return;
    };
    let delta = match unit {
        Some(ActionData::ScrollUnit(ScrollUnit::Item)) => direction * scroll::LINE,
        _ => Point::new(direction.x * port.width, direction.y * port.height),
    };
    scroll::scroll_by(document, node, delta);
}
