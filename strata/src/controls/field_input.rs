//! What keys, the pointer and input methods do to a text field.

use strata_layout::NodeId;
use strata_style::{Tag, geom::Point, types::Direction};

use super::{
    Kind,
    editor::{Cause, Editor, Unit, word_around},
    enter,
    field::{self, Field, focused_field},
    form,
    overlay::Purpose,
    picker, range,
};
use crate::{
    document::{Document, Host},
    event::{Keystroke, Pointer},
    input::clipboard::clipboard,
};

/// Changes the selection, and has the next frame show the caret.
pub(super) fn select_with(document: &mut Document, node: NodeId, change: impl FnOnce(&mut Field)) {
    if let Some(field) = document.controls.fields.get_mut(&node) {
        (field.goal_x, field.stays_up, field.caret_moved) = (None, false, true);
        change(field);
        document.highlights.restart_blink();
    }
}

/// Changes the text, if the field allows that, and sends `input` if it now differs.
pub(super) fn edit_with(host: &Host, node: NodeId, change: impl FnOnce(&mut Editor)) {
    host.update_styles();
    let mut guard = host.edit();
    let document = &mut *guard;
    let Some(kind) = Kind::of(document, node).filter(|_| !document.has_attribute(node, "readonly"))
    else {
        return;
    };
    select_with(document, node, |field| change(&mut field.editor));
    let Some(mut field) = document.controls.fields.remove(&node) else { return };
    let old = document.attribute(node, "value").unwrap_or_default();
    let changed = old != field.editor.text();
    if changed {
        field.before_edits.get_or_insert_with(|| old.to_owned());
    }
    document.set_attribute(node, "value", Some(field.editor.text()));
    document.controls.fields.insert(node, field);
    field::refresh(document, node, kind);
    drop(guard);
    if changed {
        form::edited(host, node);
        picker::open(&mut host.edit(), node);
    }
}

pub(super) fn insert(host: &Host, node: NodeId, text: &str, cause: Cause) {
    let (Some(kind), limit) = ({ Kind::of(&host.document(), node) }, {
        host.document().number::<usize>(node, "maxlength")
    }) else {
        return;
    };
    let mut text = field::sanitized(text, kind, " ").into_owned();
    if kind == Kind::Number {
        text.retain(|character| character.is_ascii_digit() || "+-.eE".contains(character));
    }
    edit_with(host, node, |editor| {
        editor.compose("", None);
        if let Some(limit) = limit.filter(|_| kind != Kind::Number) {
            // `maxlength` counts UTF-16 code units.
            let units = |text: &str| text.encode_utf16().count();
            let mut length = units(editor.text()) - units(&editor.text()[editor.selection()]);
            let overflow = text.char_indices().find(|(_, character)| {
                length += character.len_utf16();
                length > limit
            });
            text.truncate(overflow.map_or(text.len(), |(at, _)| at));
        }
        if !text.is_empty() {
            editor.insert(&text, cause);
        }
    });
}

/// Types an input method's finished text into the focused field.
pub(crate) fn type_text(host: &Host, text: &str) {
    if let Some(node) = { focused_field(&host.document()) } {
        insert(host, node, text, Cause::Typing);
    }
}

pub(crate) fn compose(host: &Host, text: &str, caret: Option<usize>) {
    if let Some(node) = { focused_field(&host.document()) } {
        edit_with(host, node, |editor| editor.compose(&text.replace(['\r', '\n'], " "), caret));
    }
}

pub(crate) fn is_composing(document: &Document) -> bool {
    focused_field(document)
        .is_some_and(|node| document.controls.fields[&node].editor.composition().is_some())
}

/// Sends `change` if the user's edits since the last one have left another value.
pub(super) fn finish_editing(host: &Host, node: NodeId) {
    let owed = host.edit().controls.fields.get_mut(&node).is_some_and(|field| {
        field.editor.finish_composition();
        field.before_edits.take().is_some_and(|old| old != field.editor.text())
    });
    if host.document().focused() != Some(node) {
        field::rewind(&mut host.edit(), node);
    }
    if owed {
        form::commit(host, node);
    }
}

/// Tab selects all of a one-line field.
pub(crate) fn tabbed_into(document: &mut Document, node: NodeId) {
    if document.is(node, Tag::Input) {
        select_with(document, node, |field| field.editor.select(0..usize::MAX));
    }
}

pub(crate) fn press_in_field(document: &mut Document, node: NodeId, pointer: Pointer) {
    let Some(local) = document.content_point(node, pointer.position()) else { return };
    if pointer.clicks < 2 {
        return move_to_point(document, node, local, pointer.modifiers.shift);
    }
    let Some(offset) = field::offset_at(document, node, local) else { return };
    // Words would give away the shape of a password.
    let has_words = Kind::of(document, node) != Some(Kind::Password);
    select_with(document, node, |field| match pointer.clicks {
        2 if has_words => field.editor.select(word_around(field.editor.text(), offset)),
        _ => field.editor.select(field.paragraph_at(offset)),
    });
}

pub(crate) fn drag_in_field(document: &mut Document, node: NodeId, point: Point) {
    if let Some(local) = document.content_point(node, point) {
        move_to_point(document, node, local, true);
    }
}

/// Moves the caret to a point in the field's scrolled coordinates. At a wrap it takes the nearer line.
fn move_to_point(document: &mut Document, node: NodeId, point: Point, extend: bool) {
    let Some(offset) = field::offset_at(document, node, point) else { return };
    select_with(document, node, |field| field.editor.move_to(offset, extend));
    let [below, above] = [false, true].map(|stays_up| {
        select_with(document, node, |field| field.stays_up = stays_up);
        field::caret_in_field(document, node).map(|caret| (caret.center().y - point.y).abs())
    });
    select_with(document, node, |field| field.stays_up = above < below);
}

/// Returns whether the field used the key.
pub(super) fn key_down(
    host: &Host,
    node: NodeId,
    kind: Kind,
    key: &Keystroke,
    text: Option<&str>,
) -> bool {
    let modifiers = key.modifiers;
    let by_word = if cfg!(target_os = "macos") { modifiers.alt } else { modifiers.ctrl };
    let unit = match (by_word, kind) {
        (false, _) => Unit::Grapheme,
        (true, Kind::Password) => Unit::All,
        (true, _) => Unit::Word,
    };
    // AltGr arrives as Control with Alt on Windows, and types.
    let is_command = modifiers.command() && !modifiers.alt;
    match (key.shortcut_name().as_str(), is_command, modifiers.shift) {
        ("a", true, _) => {
            select_with(&mut host.edit(), node, |field| field.editor.select(0..usize::MAX))
        }
        ("c" | "insert", true, _) => _ = copy(host, node, kind),
        ("x", true, _) | ("delete", false, true) if copy(host, node, kind) => {
            edit_with(host, node, |editor| editor.delete(unit, true));
        }
        ("v", true, _) | ("insert", false, true) => {
            let host = host.clone();
            clipboard().read(Box::new(move |text| insert(&host, node, &text, Cause::Other)));
        }
        ("z", true, false) => edit_with(host, node, Editor::undo),
        ("z", true, true) | ("y", true, _) => edit_with(host, node, Editor::redo),
        (name @ ("backspace" | "delete"), ..) => {
            edit_with(host, node, |editor| editor.delete(unit, name == "delete"))
        }
        ("enter", ..) if kind == Kind::Area => insert(host, node, "\n", Cause::Other),
        ("enter", ..) => {
            finish_editing(host, node);
            form::submit_implicitly(host, node);
        }
        (name @ ("arrowup" | "arrowdown"), ..) if kind == Kind::Number => {
            range::step_number(host, node, if name == "arrowup" { 1.0 } else { -1.0 });
        }
        ("escape", ..) if can_be_cleared(&host.document(), node) => {
            enter::set_value(host, node, "")
        }
        _ => match text {
            Some(text) => insert(host, node, text, Cause::Typing),
            None => return move_caret(&mut host.edit(), node, key, unit),
        },
    }
    true
}

/// Whether it is a search field with text to clear, and shows no suggestions to close first.
fn can_be_cleared(document: &Document, node: NodeId) -> bool {
    let field = &document.controls.fields[&node];
    field.cross.is_some()
        && !field.editor.text().is_empty()
        && !document.has_attribute(node, "readonly")
        && document.top_layer.find(Purpose::List, node).is_none()
}

/// Returns whether anything was selected that may be copied.
fn copy(host: &Host, node: NodeId, kind: Kind) -> bool {
    let document = host.document();
    let editor = &document.controls.fields[&node].editor;
    let selected = editor.text()[editor.selection()].to_owned();
    drop(document);
    let copies = kind != Kind::Password && !selected.is_empty();
    if copies {
        clipboard().write(&selected);
    }
    copies
}

/// Left and Right move through the text in its logical order, as Chromium's do.
fn move_caret(document: &mut Document, node: NodeId, key: &Keystroke, unit: Unit) -> bool {
    let (name, extend) = (key.key.as_str(), key.modifiers.shift);
    let right_to_left = document.tree.style(node).direction() == Direction::Rtl;
    let forward = match name {
        "ArrowLeft" | "ArrowRight" => (name == "ArrowRight") != right_to_left,
        "Home" | "ArrowUp" | "PageUp" => false,
        "End" | "ArrowDown" | "PageDown" => true,
        _ => return false,
    };
    // On macOS, Command with Left or Right does what Home or End does.
    let to_line_end = cfg!(target_os = "macos")
        && key.modifiers.meta
        && matches!(name, "ArrowLeft" | "ArrowRight");
    let name = match (to_line_end, forward) {
        (true, true) => "End",
        (true, false) => "Home",
        (false, _) => name,
    };
    let mut step =
        |unit| select_with(document, node, |field| field.editor.step(unit, forward, extend));
    match name {
        "ArrowLeft" | "ArrowRight" => step(unit),
        _ if key.modifiers.command() && !to_line_end => step(Unit::All),
        _ => match across_lines(document, node, name, forward, right_to_left) {
            Some((point, goal_x)) => {
                move_to_point(document, node, point, extend);
                document.controls.fields.entry(node).and_modify(|field| field.goal_x = goal_x);
            }
            None => {
                select_with(document, node, |field| field.editor.step(Unit::All, forward, extend))
            }
        },
    }
    true
}

/// Where Home, End and the vertical keys lead, and the column to keep. `None` is past the text.
fn across_lines(
    document: &mut Document,
    node: NodeId,
    key: &str,
    forward: bool,
    right_to_left: bool,
) -> Option<(Point, Option<f32>)> {
    let caret =
        document.is(node, Tag::Textarea).then(|| field::caret_in_field(document, node))??;
    let sign = if forward { 1.0 } else { -1.0 };
    if matches!(key, "Home" | "End") {
        let far = if right_to_left { -1e6 } else { 1e6 } * sign;
        return Some((Point::new(far, caret.center().y), None));
    }
    let x = document.controls.fields.get(&node)?.goal_x.unwrap_or(caret.x);
    let line = document
        .tree
        .style(node)
        .line_height()
        .resolve(document.tree.style(node).font_size())
        .unwrap_or(caret.height);
    let page = document.tree.layout_node(node)?.content_box().height.max(line);
    let y = caret.center().y + sign * if key.starts_with("Page") { page } else { line };
    let top = document.tree.layout_node(node)?.content_box().y;
    let bottom = document.tree.layout_node(document.tree.last_child(node)?)?.rect.bottom();
    (top..bottom).contains(&y).then_some((Point::new(x, y), Some(x)))
}
