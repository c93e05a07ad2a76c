//! Entering a value as the user would, for a control's own buttons and for screen readers.

use strata_layout::NodeId;

use super::{
    Kind,
    editor::{Cause, Unit},
    field_input, form, range,
};
use crate::document::{Document, Host};

pub(crate) fn select_text(document: &mut Document, node: NodeId, anchor: usize, head: usize) {
    field_input::select_with(document, node, |field| {
        field.editor.move_to(anchor, false);
        field.editor.move_to(head, true);
    });
}

pub(crate) fn replace_selection(host: &Host, node: NodeId, text: &str) {
    let has_selection = (host.document().controls.fields.get(&node))
        .is_some_and(|field| !field.editor.selection().is_empty());
    if !text.is_empty() {
        field_input::insert(host, node, text, Cause::Other);
    } else if has_selection {
        field_input::edit_with(host, node, |editor| editor.delete(Unit::Grapheme, false));
    }
}

/// Sets an input's value as the user would, with `input` and `change`.
pub(crate) fn set_value(host: &Host, node: NodeId, text: &str) {
    if host.document().controls.is_field(node) {
        let length = host.document().attribute(node, "value").map_or(0, str::len);
        select_text(&mut host.edit(), node, 0, length);
        replace_selection(host, node, text);
        field_input::finish_editing(host, node);
    } else if matches!({ Kind::of(&host.document(), node) }, Some(Kind::Moment | Kind::Color)) {
        host.edit().set_attribute(node, "value", Some(text));
        form::edited(host, node);
        form::commit(host, node);
    } else if range::is_slider(&host.document(), node)
        && text.parse().is_ok_and(|value: f64| value.is_finite() && range::set(host, node, value))
    {
        form::commit(host, node);
    }
}
