//! Values and their events, radio groups, constraints, and submitting and resetting (HTML §4.10).

use std::path::PathBuf;

use strata_layout::NodeId;
use strata_style::{ElementState, Tag};

use super::{Kind, Notice, activate, look, moment, range, select};
use crate::{
    document::{Document, Host},
    event::{FormData, Pointer, Value, on},
    input::focus,
    report::report,
};

/// What a control held when it was made.
pub(super) struct Defaults {
    value: Option<String>,
    checked: bool,
}

impl Defaults {
    pub fn of(document: &Document, node: NodeId) -> Self {
        let value = document.attribute(node, "value").map(str::to_owned);
        Self { value, checked: document.has_attribute(node, "checked") }
    }
}

pub(super) fn default_value(document: &Document, node: NodeId) -> Option<&str> {
    document.controls.built.get(&node)?.1.value.as_deref()
}

pub(crate) fn value_of(document: &Document, node: NodeId) -> Value {
    let stated = document.attribute(node, "value");
    let value = match Kind::of(document, node) {
        Some(Kind::Checkbox | Kind::Radio) => stated.unwrap_or("on").to_owned(),
        Some(Kind::Range) => range::slider_value(document, node).to_string(),
        Some(Kind::Select) => select::value(document, node),
        Some(Kind::Moment) => moment::value(document, node).unwrap_or_default(),
        Some(Kind::Color) => {
            let [r, g, b, _] = look::color_of(document, node).to_array();
            format!("#{r:02x}{g:02x}{b:02x}")
        }
        _ => stated.unwrap_or_default().to_owned(),
    };
    Value { value, checked: document.has_attribute(node, "checked") }
}

/// Tells of a change that the user made.
pub(super) fn edited(host: &Host, node: NodeId) {
    host.edit().set_state(node, ElementState::EDITED, true);
    let value = value_of(&host.document(), node);
    host.dispatch(node, on::bound, value.clone());
    host.dispatch(node, on::input, value);
}

/// Tells that the user has finished changing a value.
pub(crate) fn commit(host: &Host, node: NodeId) {
    host.edit().controls.fields.entry(node).and_modify(|field| field.before_edits = None);
    let value = value_of(&host.document(), node);
    host.dispatch(node, on::change, value);
}

/// A file input takes what is dropped on it or on its label. Its value is a path on each line.
pub(crate) fn files_dropped(host: &Host, target: NodeId, paths: &[PathBuf]) {
    let document = host.document();
    let takes_files = |&node: &NodeId| {
        Kind::of(&document, node) == Some(Kind::File) && !is_disabled(&document, node)
    };
    let around = document
        .ancestry(target)
        .map(|node| activate::labelled_control(&document, node).unwrap_or(node));
    let Some(node) = { around }.find(takes_files) else { return };
    let most = if document.has_attribute(node, "multiple") { usize::MAX } else { 1 };
    let value =
        paths.iter().take(most).map(|path| path.to_string_lossy()).collect::<Vec<_>>().join("\n");
    drop(document);
    host.edit().set_attribute(node, "value", Some(&value));
    edited(host, node);
    commit(host, node);
}

pub(super) fn is_disabled(document: &Document, node: NodeId) -> bool {
    document.state(node).contains(ElementState::DISABLED)
}

/// A fieldset disables its controls, but for those in its legend; a group disables its options.
pub(super) fn refresh_disabled(document: &mut Document, node: NodeId) {
    let container = match document.tree.tag(node) {
        Some(Tag::Button | Tag::Input | Tag::Select | Tag::Textarea | Tag::Fieldset) => {
            Tag::Fieldset
        }
        Some(Tag::Option | Tag::Optgroup) => Tag::Optgroup,
        _ => return,
    };
    let is_shut_in = |child| {
        document.tree.parent(child).is_some_and(|parent| {
            document.is(parent, container)
                && document.has_attribute(parent, "disabled")
                && !document.is(child, Tag::Legend)
        })
    };
    let disabled = document.has_attribute(node, "disabled")
        || document.controls.has_groups && document.ancestry(node).any(is_shut_in);
    document.set_state(node, ElementState::DISABLED, disabled);
}

fn form_of(document: &Document, node: NodeId) -> Option<NodeId> {
    match document.attribute(node, "form") {
        Some(id) => document.by_id(id),
        None => document.closest(node, Tag::Form),
    }
}

fn in_one_group(document: &Document, radio: NodeId, other: NodeId) -> bool {
    let name = document.attribute(radio, "name");
    Kind::of(document, other) == Some(Kind::Radio)
        && (radio == other || name.is_some())
        && document.attribute(other, "name") == name
        && form_of(document, other) == form_of(document, radio)
}

pub(super) fn refresh_checked(document: &mut Document, node: NodeId, kind: Kind) {
    let checked = document.has_attribute(node, "checked");
    let was_checked = document.state(node).contains(ElementState::CHECKED);
    let newly = checked && !was_checked;
    if kind == Kind::Radio && was_checked && !checked {
        document.controls.notices.push(Notice::Unticked(node));
    }
    document.set_state(node, ElementState::CHECKED, checked);
    document.set_state(
        node,
        ElementState::INDETERMINATE,
        document.has_attribute(node, "indeterminate"),
    );
    let Some(name) = document.attribute(node, "name").filter(|_| newly && kind == Kind::Radio)
    else {
        return;
    };
    let name = name.to_owned();
    let mut ticked = document.controls.ticked.remove(&name).unwrap_or_default();
    ticked.retain(|&other| other != node && document.has_attribute(other, "checked"));
    for other in
        ticked.extract_if(.., |&mut other| in_one_group(document, node, other)).collect::<Vec<_>>()
    {
        document.set_attribute(other, "checked", None);
        refresh_checked(document, other, kind);
        super::look::refresh(document, other, kind);
    }
    ticked.push(node);
    let all = &mut document.controls.ticked;
    if all.len() == all.capacity() {
        all.retain(|_, radios| radios.iter().any(|&radio| document.tree.contains(radio)));
        all.reserve(all.len());
    }
    all.insert(name, ticked);
}

fn group_is_ticked(document: &Document, radio: NodeId) -> bool {
    let ticked =
        document.attribute(radio, "name").and_then(|name| document.controls.ticked.get(name));
    let mut ticked = ticked.into_iter().flatten().chain([&radio]);
    ticked.any(|&other| {
        document.has_attribute(other, "checked") && in_one_group(document, radio, other)
    })
}

/// Whether Tab skips this element: a radio group is one stop.
pub(crate) fn is_passed_over(document: &Document, node: NodeId) -> bool {
    Kind::of(document, node) == Some(Kind::Radio)
        && ((!document.has_attribute(node, "checked") && group_is_ticked(document, node))
            || document.focused().is_some_and(|focused| in_one_group(document, node, focused)))
}

/// The arrow keys tick a radio button's neighbour. Returns whether the key was one.
pub(super) fn move_in_radio_group(host: &Host, node: NodeId, key: &str) -> bool {
    let forward = match key {
        "ArrowDown" | "ArrowRight" => true,
        "ArrowUp" | "ArrowLeft" => false,
        _ => return false,
    };
    let document = host.document();
    let usable = |&other: &NodeId| {
        in_one_group(&document, node, other) && focus::tab_index(&document, other).is_some()
    };
    let group: Vec<_> = document.subtree(document.tree.root()).filter(usable).collect();
    drop(document);
    if let Some(at) = group.iter().position(|&other| other == node) {
        let next = group[(at + if forward { 1 } else { group.len() - 1 }) % group.len()];
        focus::request(host, next);
        activate::click(host, next, Pointer::default());
    }
    true
}

/// Whether the value breaks `required`, `type`, `pattern`, `minlength`, `min`, `max` or `step`.
fn is_invalid(document: &Document, node: NodeId, kind: Kind) -> bool {
    if is_disabled(document, node) || document.has_attribute(node, "readonly") {
        return false;
    }
    let required = document.has_attribute(node, "required");
    let value = document.attribute(node, "value").unwrap_or_default();
    match kind {
        Kind::Checkbox => required && !document.has_attribute(node, "checked"),
        Kind::Radio => required && !group_is_ticked(document, node),
        Kind::Select => required && select::value(document, node).is_empty(),
        Kind::Moment => moment::value(document, node)
            .map_or(required, |value| !moment::is_in_range(document, node, &value)),
        _ if !kind.is_field() && kind != Kind::File => false,
        _ if value.is_empty() => required,
        Kind::Number => {
            let number = range::finite(document, node, "value");
            number.is_none_or(|number| range::Scale::of(document, node).nearest(number) != number)
        }
        _ => {
            let shortest = document
                .number(node, "minlength")
                .filter(|_| document.state(node).contains(ElementState::EDITED));
            shortest.is_some_and(|shortest| value.encode_utf16().count() < shortest)
                || document.attribute(node, "pattern").is_some_and(|by| !fits(value, by))
                || match document.attribute(node, "type") {
                    Some("email") if document.has_attribute(node, "multiple") => {
                        !value.split(',').all(is_email)
                    }
                    Some("email") => !is_email(value),
                    Some("url") => !is_url(value),
                    _ => false,
                }
        }
    }
}

/// HTML §4.10.5.1.5, and Chromium's international domains.
fn is_email(text: &str) -> bool {
    let Some((name, domain)) = text.trim().split_once('@') else { return false };
    let is_label = |label: &str| {
        (1..64).contains(&label.chars().count())
            && label.trim_matches('-') == label
            && label.chars().all(|c| c.is_alphanumeric() || c == '-')
    };
    !name.is_empty()
        && name.chars().all(|c| c.is_ascii_alphanumeric() || ".!#$%&'*+/=?^_`{|}~-".contains(c))
        && domain.split('.').all(is_label)
}

fn is_url(text: &str) -> bool {
    let text = text.trim();
    !text.contains(' ')
        && text.split_once(':').is_some_and(|(scheme, rest)| !scheme.is_empty() && !rest.is_empty())
}

/// As in a browser, a pattern that does not compile lets everything through.
fn fits(value: &str, pattern: &str) -> bool {
    match regex_lite::Regex::new(&format!("^(?:{pattern})$")) {
        Ok(whole) => whole.is_match(value),
        Err(cause) => {
            report(format_args!("the pattern `{pattern}` is ignored: {cause}"));
            true
        }
    }
}

pub(super) fn refresh_validity(document: &mut Document, node: NodeId, kind: Kind) {
    document.set_state(node, ElementState::INVALID, is_invalid(document, node, kind));
}

/// Any button of its group can satisfy a required radio button.
pub(super) fn refresh_required_radios(document: &mut Document) {
    let radios = document.controls.built.iter().filter(|(_, (kind, _))| *kind == Kind::Radio);
    let required =
        radios.map(|(&node, _)| node).filter(|&node| document.has_attribute(node, "required"));
    for node in required.collect::<Vec<_>>() {
        refresh_validity(document, node, Kind::Radio);
    }
}

fn members(document: &Document, form: NodeId) -> Vec<(NodeId, Kind)> {
    let controls = document
        .subtree(document.tree.root())
        .filter_map(|node| Some((node, Kind::of(document, node)?)));
    controls.filter(|&(node, _)| form_of(document, node) == Some(form)).collect()
}

/// Sends `submit`, unless a control is invalid: the first such one gets the focus instead.
pub(super) fn submit(host: &Host, submitter: NodeId) {
    let document = host.document();
    let Some(form) = form_of(&document, submitter) else { return };
    let members = members(&document, form);
    let validates = !document.has_attribute(form, "novalidate")
        && !document.has_attribute(submitter, "formnovalidate");
    let invalid = members
        .iter()
        .find(|&&(node, kind)| validates && is_invalid(&document, node, kind))
        .copied();
    let entries = members.iter().filter_map(|&(node, kind)| {
        let Value { value, checked } = value_of(&document, node);
        let counts = match kind {
            Kind::Checkbox | Kind::Radio => checked,
            _ if kind.is_button() => node == submitter,
            _ => true,
        };
        let name =
            document.attribute(node, "name").filter(|_| counts && !is_disabled(&document, node))?;
        let values = match kind {
            Kind::Select => {
                let chosen = select::all_chosen(&document, node).into_iter();
                chosen.map(|option| select::value_of(&document, option)).collect()
            }
            _ => vec![value],
        };
        Some(values.into_iter().map(move |value| (name.to_owned(), value)))
    });
    let data = FormData { entries: entries.flatten().collect() };
    let method = document.attribute(submitter, "formmethod").or(document.attribute(form, "method"));
    let dialog = document.closest(form, Tag::Dialog).filter(|_| method == Some("dialog"));
    drop(document);
    if let Some((first, _)) = invalid {
        members
            .iter()
            .for_each(|&(node, _)| host.edit().set_state(node, ElementState::EDITED, true));
        focus::request(host, first);
    } else if let (false, Some(dialog)) = (host.dispatch(form, on::submit, data).prevented, dialog)
    {
        host.edit().set_attribute(dialog, "open", None);
    }
}

/// Enter in a control clicks its form's first submit button (HTML §4.10.21.2).
pub(super) fn submit_implicitly(host: &Host, node: NodeId) -> bool {
    let Some(form) = ({ form_of(&host.document(), node) }) else { return false };
    let members = members(&host.document(), form);
    match members.iter().find(|(_, kind)| *kind == Kind::Submit) {
        Some(&(button, _)) => _ = activate::click(host, button, Pointer::default()),
        None if members
            .iter()
            .filter(|(_, kind)| kind.is_field() && *kind != Kind::Area)
            .count()
            <= 1 =>
        {
            submit(host, node)
        }
        None => {}
    }
    true
}

pub(super) fn reset(host: &Host, button: NodeId) {
    let Some(form) = ({ form_of(&host.document(), button) }) else { return };
    if host.dispatch(form, on::reset, ()).prevented {
        return;
    }
    let members = members(&host.document(), form);
    for (node, kind) in members {
        let mut document = host.edit();
        let Some((_, defaults)) = document.controls.built.get(&node) else { continue };
        let (value, checked) = (defaults.value.clone(), defaults.checked);
        match kind {
            Kind::Checkbox | Kind::Radio => {
                document.set_attribute(node, "checked", checked.then_some(""))
            }
            // The user can't have changed these, so their value is the app's.
            Kind::Hidden | Kind::Progress | Kind::Meter => continue,
            _ if kind.is_button() => continue,
            _ => document.set_attribute(node, "value", value.as_deref()),
        }
        select::reset(&mut document, node);
        document.set_state(node, ElementState::EDITED, false);
        let value = value_of(&document, node);
        drop(document);
        host.dispatch(node, on::bound, value);
    }
}
