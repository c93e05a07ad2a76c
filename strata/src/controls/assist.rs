//! The controls as a screen reader reads and works them.

use strata_layout::NodeId;

pub(crate) use super::enter::{replace_selection, select_text, set_value};
use super::{
    Kind, form,
    overlay::Purpose,
    range::{self, Scale},
    select,
};
use crate::document::{Document, Host};

/// What moves inside a control without any attribute changing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Cursor {
    /// A field's anchor and caret, as byte offsets.
    pub selection: (usize, usize),
    /// Whether a select shows its list, and the option that the list is on.
    pub is_open: bool,
    pub highlighted: Option<NodeId>,
}

pub(crate) fn cursor(document: &Document, node: NodeId) -> Cursor {
    let selection = document.controls.fields.get(&node).map(|field| {
        let (range, head) = (field.editor.selection(), field.editor.head());
        (range.start + range.end - head, head)
    });
    let is_open = document.top_layer.find(Purpose::List, node).is_some();
    let list = document.controls.selects.get(&node).filter(|_| is_open);
    let highlighted = list.and_then(|select| select.highlighted);
    Cursor { selection: selection.unwrap_or_default(), is_open, highlighted }
}

pub(crate) struct Number {
    pub value: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: Option<f64>,
}

pub(crate) fn number(document: &Document, node: NodeId) -> Option<Number> {
    let kind = Kind::of(document, node)?;
    let (scale, stated) = (Scale::of(document, node), range::finite(document, node, "value"));
    let (value, step) = match kind {
        Kind::Range => (Some(range::slider_value(document, node)), scale.step),
        Kind::Number => (stated, scale.step),
        Kind::Progress | Kind::Meter => (stated.map(|n| n.clamp(scale.min, scale.max)), None),
        _ => return None,
    };
    let [min, max] = [scale.min, scale.max].map(|limit| limit.is_finite().then_some(limit));
    Some(Number { value, min, max, step })
}

pub(crate) fn chosen_label(document: &Document, node: NodeId) -> String {
    select::chosen(document, node)
        .map(|option| select::label_of(document, option))
        .unwrap_or_default()
}

/// Opens or closes a select's list. Any other element is left alone.
pub(crate) fn toggle_list(document: &mut Document, node: NodeId) {
    match cursor(document, node).is_open {
        true => select::close_popup(document, node),
        false if document.controls.selects.contains_key(&node) => {
            select::pressed(document, node, None)
        }
        false => {}
    }
}

pub(crate) fn choose_option(host: &Host, option: NodeId) {
    let document = host.document();
    let owner =
        select::owner_of(&document, option).filter(|&owner| !form::is_disabled(&document, owner));
    let owner = owner.filter(|_| select::is_offered(&document, option));
    drop(document);
    if let Some(owner) = owner {
        select::close_popup(&mut host.edit(), owner);
        select::choose(host, owner, option);
    }
}
