//! Form controls and the other elements that have behaviour of their own.
//!
//! Attributes are the one record of a control's state: markup and the user both write `value`,
//! `checked` and `open`, and [`sync`] makes the element's state flags and inner parts follow.

mod activate;
#[cfg(feature = "accessibility")]
pub(crate) mod assist;
mod bar;
mod bind;
mod editor;
mod enter;
mod field;
mod field_input;
mod form;
mod icons;
mod look;
mod moment;
mod overlay;
mod picker;
mod range;
mod select;

use rustc_hash::FxHashMap;
use strata_layout::{ControlSize, NodeId};
use strata_style::{Classes, ElementState, Tag, geom::Point};

pub(crate) use activate::{click, clicks_on, details_of, labelled_control};
pub use bind::{bind_checked, bind_value};
pub(crate) use editor::word_around;
pub(crate) use field::{caret_in, composed_in, field_around, focused_field, selected_in};
pub(crate) use field_input::{
    compose, drag_in_field, is_composing, press_in_field, tabbed_into, type_text,
};
pub(crate) use form::{commit, files_dropped, is_passed_over, value_of};
pub(crate) use look::restyled;
pub(crate) use overlay::{TopLayer, close_topmost, dismiss_outside, hover_moved, show_popover};
pub(crate) use range::{is_slider, slide_to};

use crate::{
    document::{Change, Document, Host},
    event::{Keystroke, Toggle, on},
    input::{focus, snap},
};

/// What an element does, as its tag and its `type` say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Line,
    Password,
    Number,
    Area,
    /// A date, a time, both, or a month.
    Moment,
    Color,
    Checkbox,
    Radio,
    Range,
    File,
    Hidden,
    Submit,
    Reset,
    Button,
    Select,
    Progress,
    Meter,
}

impl Kind {
    pub fn of(document: &Document, node: NodeId) -> Option<Self> {
        document.element(node)?;
        let input_type = document.attribute(node, "type").unwrap_or_default();
        Some(match (document.tree.tag(node)?, input_type) {
            (Tag::Input | Tag::Button, "reset") => Self::Reset,
            (Tag::Input | Tag::Button, "button") => Self::Button,
            (Tag::Input, "submit") | (Tag::Button, _) => Self::Submit,
            (Tag::Input, "password") => Self::Password,
            (Tag::Input, "number") => Self::Number,
            (Tag::Input, "date" | "time" | "datetime-local" | "month") => Self::Moment,
            (Tag::Input, "color") => Self::Color,
            (Tag::Input, "checkbox") => Self::Checkbox,
            (Tag::Input, "radio") => Self::Radio,
            (Tag::Input, "range") => Self::Range,
            (Tag::Input, "file") => Self::File,
            (Tag::Input, "hidden") => Self::Hidden,
            (Tag::Input, _) => Self::Line,
            (Tag::Textarea, _) => Self::Area,
            (Tag::Select, _) => Self::Select,
            (Tag::Progress, _) => Self::Progress,
            (Tag::Meter, _) => Self::Meter,
            _ => return None,
        })
    }

    pub fn is_field(self) -> bool {
        matches!(self, Self::Line | Self::Password | Self::Number | Self::Area)
    }

    pub fn is_button(self) -> bool {
        matches!(self, Self::Submit | Self::Reset | Self::Button)
    }
}

/// What the controls of one document keep besides their attributes.
#[derive(Default)]
pub(crate) struct Controls {
    /// Whether the page has ever had a `<fieldset>` or an `<optgroup>`.
    pub has_groups: bool,
    /// The kind that each control's inner parts were built for, and what a form reset restores.
    built: FxHashMap<NodeId, (Kind, form::Defaults)>,
    fields: FxHashMap<NodeId, field::Field>,
    selects: FxHashMap<NodeId, select::Select>,
    moments: FxHashMap<NodeId, moment::Moment>,
    /// The parts that show the value of a slider or a progress bar that has no native look.
    bars: FxHashMap<NodeId, bar::Bar>,
    picker: Option<picker::Picker>,
    /// The ticked radio buttons under each name.
    ticked: FxHashMap<String, Vec<NodeId>>,
    notices: Vec<Notice>,
}

/// An event that [`sync`] owes. It can't send it, as the document is borrowed.
enum Notice {
    Unticked(NodeId),
    Toggled(NodeId, bool),
    Closed(NodeId),
    Focus(NodeId),
    /// A select opened its list, which can be scrolled once it has its style.
    Listed(NodeId),
}

impl Controls {
    pub fn is_field(&self, node: NodeId) -> bool {
        self.fields.contains_key(&node)
    }

    pub fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    fn forget(&mut self, node: NodeId) {
        if self.built.remove(&node).is_some() {
            self.fields.remove(&node);
            self.selects.remove(&node);
            self.moments.remove(&node);
            self.bars.remove(&node);
        }
    }
}

/// Follows the journal. Runs before restyling.
pub(crate) fn sync(document: &mut Document) {
    let mut selects = Vec::new();
    let (mut read, mut radios_changed) = (0, false);
    while let Some(&change) = document.changes().get(read) {
        read += 1;
        radios_changed |= matches!(change, Change::Created(node) | Change::Attribute(node, "checked")
            if document.attribute(node, "type") == Some("radio"));
        let inside_control = match change {
            Change::Removed(node) => {
                document.controls.forget(node);
                None
            }
            Change::Created(node) => {
                refresh(document, node, None);
                Some(node).filter(|&node| document.is(node, Tag::Select))
            }
            Change::Attribute(node, name) => {
                refresh(document, node, Some(name));
                Some(node)
            }
            Change::Children(node) if !document.controls.selects.is_empty() => Some(node),
            Change::Text(node) => {
                field::default_text_changed(document, node);
                Some(node)
            }
            _ => None,
        };
        selects.extend(inside_control.and_then(|node| select::owner_of(document, node)));
    }
    selects.sort_by_key(|select| select.index());
    selects.dedup();
    selects.into_iter().for_each(|select| select::refresh(document, select));
    if radios_changed {
        form::refresh_required_radios(document);
    }
    overlay::drop_removed(document);
}

/// Follows one element: all of it when it is new, or else the attribute that `changed`.
fn refresh(document: &mut Document, node: NodeId, changed: Option<&str>) {
    let Some(tag) = document.element(node).and_then(|_| document.tree.tag(node)) else { return };
    match changed {
        Some("colspan" | "rowspan" | "span") => {
            let span =
                |name| document.number::<u32>(node, name).map(|n| n.min(u16::MAX.into()) as u16);
            let (columns, rows) =
                (span("colspan").or(span("span")).unwrap_or(1), span("rowspan").unwrap_or(1));
            document.tree.set_span(node, columns, rows);
        }
        Some("autofocus") if document.has_attribute(node, "autofocus") => {
            document.controls.notices.push(Notice::Focus(node));
        }
        Some("disabled") => {
            let affected: Vec<_> = document.subtree(node).collect();
            for node in affected {
                form::refresh_disabled(document, node);
                if let Some(&(kind, _)) = document.controls.built.get(&node) {
                    form::refresh_validity(document, node, kind);
                }
            }
        }
        Some("selected") => select::selected_attribute_changed(document, node),
        None => form::refresh_disabled(document, node),
        _ => {}
    }
    if matches!(tag, Tag::Details | Tag::Dialog) || document.has_attribute(node, "popover") {
        overlay::refresh(document, node, changed.is_none());
    }
    if tag == Tag::Button {
        return;
    }
    let Some(kind) = Kind::of(document, node) else { return };
    if document.controls.built.get(&node).is_none_or(|(built, _)| *built != kind) {
        rebuild(document, node, kind);
    }
    match kind {
        Kind::Line | Kind::Password | Kind::Number | Kind::Area => {
            field::refresh(document, node, kind)
        }
        Kind::Moment => moment::refresh(document, node),
        Kind::Color => look::refresh_swatch(document, node),
        Kind::Checkbox | Kind::Radio => form::refresh_checked(document, node, kind),
        Kind::File | Kind::Submit | Kind::Reset | Kind::Button => {
            look::refresh_label(document, node, kind)
        }
        Kind::Progress => document.set_state(
            node,
            ElementState::INDETERMINATE,
            !document.has_attribute(node, "value"),
        ),
        Kind::Range | Kind::Meter | Kind::Hidden | Kind::Select => {}
    }
    form::refresh_validity(document, node, kind);
    look::refresh(document, node, kind);
}

/// Clears away the parts of the kind that a control was. A field keeps its text and caret, so
/// that a password can be shown and hidden.
fn rebuild(document: &mut Document, node: NodeId, kind: Kind) {
    if kind == Kind::Area {
        field::take_default_text(document, node);
    }
    let old = document.controls.built.remove(&node);
    let stays_a_field = kind.is_field() && old.as_ref().is_some_and(|(old, _)| old.is_field());
    if old.is_some() && !stays_a_field {
        document.controls.fields.remove(&node);
        document.controls.moments.remove(&node);
        document.controls.bars.remove(&node);
        while let Some(part) = document.tree.first_child(node) {
            document.remove(part);
        }
        document.tree.set_control_size(node, None::<ControlSize>);
        document.tree.set_replaced(node, None);
        document.compositor.set_content(node, None);
    }
    let defaults = old.map_or_else(|| form::Defaults::of(document, node), |(_, defaults)| defaults);
    document.controls.built.insert(node, (kind, defaults));
}

/// Appends an inner part to a control.
fn add_part(document: &mut Document, parent: NodeId, tag: Tag, classes: Classes) -> NodeId {
    let part = document.create_element(tag);
    document.set_classes(part, 0, classes);
    document.insert(parent, part, None);
    part
}

fn add_text(document: &mut Document, parent: NodeId, text: &str) -> NodeId {
    document.add_text(parent, text, None)
}

/// Sends the events that [`sync`] owes.
pub(crate) fn send_notices(host: &Host) {
    let notices = std::mem::take(&mut host.edit().controls.notices);
    for notice in notices {
        match notice {
            Notice::Unticked(node) => {
                let value = value_of(&host.document(), node);
                host.dispatch(node, on::bound, value);
            }
            Notice::Toggled(node, open) => _ = host.dispatch(node, on::toggle, Toggle { open }),
            Notice::Closed(node) => _ = host.dispatch(node, on::close, ()),
            Notice::Focus(node) if host.document().tree.contains(node) => {
                overlay::focus_first(host, node)
            }
            Notice::Focus(_) => {}
            Notice::Listed(node) => select::reveal_highlight(&mut host.edit(), node),
        }
    }
    focus::fix_up(host);
}

/// What depends on layout: where popups go, and keeping the caret in view.
pub(crate) fn after_layout(document: &mut Document) {
    overlay::place(document);
    field::reveal_caret(document);
    snap::after_layout(document);
}

/// Gives a key, and the text that it types, to the focused control. Returns whether it used it.
pub(crate) fn key_down(host: &Host, node: NodeId, key: &Keystroke, text: Option<&str>) -> bool {
    let kind = Kind::of(&host.document(), node);
    match kind {
        _ if picker::key_down(host, node, key) => true,
        Some(Kind::Moment) => moment::key_down(host, node, key, text),
        Some(kind) if kind.is_field() => field_input::key_down(host, node, kind, key, text),
        Some(Kind::Select) => select::key_down(host, node, key, text),
        Some(Kind::Radio | Kind::Checkbox | Kind::Range) if key.key == "Enter" => {
            form::submit_implicitly(host, node)
        }
        Some(Kind::Range) => range::key_down(host, node, &key.key),
        Some(Kind::Radio) => form::move_in_radio_group(host, node, &key.key),
        _ => false,
    }
}

/// What a press of the primary button does at once. `just_closed` is a control whose list it closed.
pub(crate) fn pressed(host: &Host, target: NodeId, point: Point, just_closed: Option<NodeId>) {
    overlay::dismiss_dialog(host, target, point);
    let mut document = host.edit();
    select::pressed(&mut document, target, just_closed);
    if Some(target) != just_closed && moment::pressed(&mut document, target, point) {
        picker::open(&mut document, target);
    }
    let field = field_around(&document, target).map(|node| &document.controls.fields[&node]);
    let parts = field.map_or([None; 2], |field| [field.spinner, field.cross]);
    let [arrows, cross] =
        parts.map(|part| document.bounds(part?).filter(|part| part.contains(point)));
    drop(document);
    if let Some(arrows) = arrows {
        range::step_number(host, target, if point.y < arrows.center().y { 1.0 } else { -1.0 });
    } else if cross.is_some() {
        enter::set_value(host, target, "");
    }
}

pub(crate) fn focus_lost(host: &Host, node: NodeId) {
    moment::rewind(&mut host.edit(), node);
    select::close_popup(&mut host.edit(), node);
    field_input::finish_editing(host, node);
}
