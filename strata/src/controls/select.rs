//! `<select>`: the chosen option's label and the list that drops from it, or a box of options.

use std::time::Duration;

use strata_layout::{ControlSize, NodeId};
use strata_macros::classes;
use strata_style::{Declaration, ElementState, Tag, px, types::Appearance};

use super::{
    Kind, add_part, add_text, form, icons,
    overlay::{self, Purpose},
    picker,
};
use crate::{
    document::{Document, Host},
    event::{Keystroke, Pointer, on},
    input::scroll,
    reactive::use_context,
};

/// Letters typed within this time of each other spell one name.
const TYPE_AHEAD: Duration = Duration::from_secs(1);

pub(super) struct Select {
    /// Holds every label, out of sight, so that the widest decides the width.
    widths: NodeId,
    label: NodeId,
    frame: NodeId,
    arrow: NodeId,
    /// The open list's rows, each with its option.
    rows: Vec<(NodeId, NodeId)>,
    pub highlighted: Option<NodeId>,
    typed: (String, Duration),
    /// The option that the user chose last. Others may have its value too.
    picked: Option<NodeId>,
    /// The options that were `selected` before the user first changed that.
    defaults: Option<Vec<NodeId>>,
}

/// The `<select>` that this node is, or is an option of. Its own parts don't count.
pub(super) fn owner_of(document: &Document, node: NodeId) -> Option<NodeId> {
    let is_content = |&node: &NodeId| {
        matches!(document.tree.tag(node), None | Some(Tag::Option | Tag::Optgroup))
    };
    document
        .ancestry(node)
        .find(|node| !is_content(node))
        .filter(|&node| document.is(node, Tag::Select))
}

pub(super) fn options(document: &Document, select: NodeId) -> impl Iterator<Item = NodeId> {
    document.subtree(select).filter(|&node| document.is(node, Tag::Option))
}

fn text_of(document: &Document, option: NodeId) -> String {
    crate::semantics::collapsed(&document.text_content(option))
}

pub(super) fn label_of(document: &Document, option: NodeId) -> String {
    document.attribute(option, "label").map_or_else(|| text_of(document, option), str::to_owned)
}

pub(super) fn value_of(document: &Document, option: NodeId) -> String {
    document.attribute(option, "value").map_or_else(|| text_of(document, option), str::to_owned)
}

pub(super) fn is_offered(document: &Document, option: NodeId) -> bool {
    !form::is_disabled(document, option) && !document.has_attribute(option, "hidden")
}

/// The option with the select's `value`; without one, the last `selected` or the first enabled.
pub(super) fn chosen(document: &Document, select: NodeId) -> Option<NodeId> {
    let drops = rows_shown(document, select).is_none();
    let is_default = |&option: &NodeId| drops && !form::is_disabled(document, option);
    match document.attribute(select, "value") {
        Some(value) => {
            let picked = document.controls.selects.get(&select).and_then(|select| select.picked);
            (picked.filter(|&picked| document.is_within(picked, select)).into_iter())
                .chain(options(document, select))
                .find(|&option| value_of(document, option) == value)
        }
        None => (options(document, select)
            .filter(|&option| document.has_attribute(option, "selected"))
            .last())
        .or_else(|| options(document, select).find(is_default)),
    }
}

/// The number of rows, if the options stand in a box and not in a list that drops.
fn rows_shown(document: &Document, select: NodeId) -> Option<u16> {
    let size = document.number(select, "size").filter(|&size: &u16| size > 0);
    match document.has_attribute(select, "multiple") {
        true => size.or(Some(4)),
        false => size.filter(|&size| size > 1),
    }
}

/// Every chosen option. Only `multiple` allows more than one.
pub(super) fn all_chosen(document: &Document, select: NodeId) -> Vec<NodeId> {
    if document.has_attribute(select, "multiple") && !document.has_attribute(select, "value") {
        let is_selected = |&option: &NodeId| document.has_attribute(option, "selected");
        return options(document, select).filter(is_selected).collect();
    }
    chosen(document, select).into_iter().collect()
}

pub(super) fn value(document: &Document, select: NodeId) -> String {
    chosen(document, select).map(|option| value_of(document, option)).unwrap_or_default()
}

pub(super) fn selected_attribute_changed(document: &mut Document, option: NodeId) {
    if let Some(select) =
        owner_of(document, option).filter(|_| document.has_attribute(option, "selected"))
    {
        document.set_attribute(select, "value", None);
    }
}

pub(super) fn refresh(document: &mut Document, node: NodeId) {
    if !document.controls.selects.contains_key(&node) {
        let frame = add_part(document, node, Tag::Part, Default::default());
        let [widths, label] = [
            classes!("invisible h-0 overflow-clip"),
            classes!("overflow-clip [text-overflow:inherit]"),
        ]
        .map(|classes| {
            let part = add_part(document, frame, Tag::Part, classes);
            add_text(document, part, "")
        });
        let arrow = add_part(document, frame, Tag::Part, Default::default());
        icons::draw_arrow(document, arrow);
        let select = Select {
            widths,
            label,
            frame,
            arrow,
            rows: Vec::new(),
            highlighted: None,
            typed: Default::default(),
            picked: None,
            defaults: None,
        };
        document.controls.selects.insert(node, select);
        follow_appearance(document, node);
    }
    let (all, chosen) = (options(document, node).collect::<Vec<_>>(), chosen(document, node));
    let listed = |&option: &NodeId| {
        // Chromium makes room for the indent that an option has under its group.
        let is_grouped = document.tree.parent(option) != Some(node);
        format!("{}{}", if is_grouped { "    " } else { "" }, label_of(document, option))
    };
    let labels = all.iter().map(listed).collect::<Vec<_>>().join("\n");
    let Select { widths, label, .. } = document.controls.selects[&node];
    document.tree.set_text(widths, &labels);
    let shown = chosen.map(|option| label_of(document, option)).filter(|label| !label.is_empty());
    document.tree.set_text(label, shown.as_deref().unwrap_or(" "));
    let chosen = all_chosen(document, node);
    for option in all {
        document.set_state(option, ElementState::CHECKED, chosen.contains(&option));
    }
    form::refresh_validity(document, node, Kind::Select);
}

/// Shows the arrow, and makes room for it, unless `appearance` is `none`.
pub(super) fn follow_appearance(document: &mut Document, node: NodeId) {
    let Some(&Select { frame, arrow, .. }) = document.controls.selects.get(&node) else { return };
    let rows = rows_shown(document, node);
    document.tree.set_control_size(node, rows.map(|rows| ControlSize::Area { columns: 0, rows }));
    let (frame_classes, arrow_classes) = match document.tree.style(node).appearance() {
        _ if rows.is_some() => (classes!("hidden"), classes!("hidden")),
        Appearance::None => {
            (classes!("whitespace-pre [text-overflow:inherit]"), classes!("hidden"))
        }
        Appearance::Auto => (
            classes!("relative py-px ps-1 pe-4 whitespace-pre [text-overflow:inherit]"),
            classes!("absolute inset-y-0 end-0 my-auto"),
        ),
    };
    document.set_classes(frame, 0, frame_classes);
    document.set_classes(arrow, 0, arrow_classes);
}

/// A press opens a select's list, unless that same press has just closed it.
pub(super) fn pressed(document: &mut Document, target: NodeId, just_closed: Option<NodeId>) {
    if let Some(node) =
        document.closest(target, Tag::Select).filter(|&node| Some(node) != just_closed)
    {
        open_list(document, node);
    }
}

/// An empty box for a list or a picker.
pub(super) fn add_popup(document: &mut Document) -> NodeId {
    let look = classes!(
        "fixed max-h-[min(20rem,90vh)] w-max max-w-screen overflow-y-auto overscroll-contain rounded-md border \
         border-neutral-300 bg-white py-1 text-sm text-neutral-900 shadow-lg select-none \
         dark:border-neutral-600 dark:bg-neutral-800 dark:text-neutral-100"
    );
    let popup = add_part(document, document.tree.root(), Tag::Part, look);
    // The control keeps the focus.
    document.listen(popup, on::pointerdown, |event| event.prevent_default());
    popup
}

fn open_list(document: &mut Document, node: NodeId) {
    if rows_shown(document, node).is_some() {
        return;
    }
    let Some(bounds) = document.bounds(node).filter(|_| !form::is_disabled(document, node)) else {
        return;
    };
    let list = add_popup(document);
    document.set_declaration(list, Declaration::min_width(px(bounds.width)));
    let is_listed = |&item: &NodeId| {
        matches!(document.tree.tag(item), Some(Tag::Option | Tag::Optgroup))
            && !document.has_attribute(item, "hidden")
    };
    let mut rows = Vec::new();
    for item in document.subtree(node).filter(is_listed).collect::<Vec<_>>() {
        let row = add_part(document, list, Tag::Part, classes!("min-h-7 px-3 py-1 whitespace-pre"));
        add_text(document, row, &label_of(document, item));
        match (document.is(item, Tag::Optgroup), is_offered(document, item)) {
            (true, _) => document.set_classes(row, 1, classes!("font-semibold")),
            (false, false) => document.set_classes(row, 1, classes!("opacity-50")),
            (false, true) => rows.push((row, item)),
        }
    }
    listen_to_list(document, node, &rows);
    document
        .controls
        .selects
        .entry(node)
        .and_modify(|select| (select.rows, select.highlighted) = (rows, None));
    overlay::raise(document, list, Purpose::List, Some(node));
    highlight(document, node, chosen(document, node));
    document.controls.notices.push(super::Notice::Listed(node));
}

fn listen_to_list(document: &mut Document, node: NodeId, rows: &[(NodeId, NodeId)]) {
    let host = || use_context::<Host>().expect("input is dispatched inside its app");
    for &(row, option) in rows {
        document.listen(row, on::pointermove, move |_| {
            highlight(&mut host().edit(), node, Some(option))
        });
        document.listen(row, on::click, move |_| {
            close_popup(&mut host().edit(), node);
            choose(&host(), node, option);
        });
    }
}

fn highlight(document: &mut Document, node: NodeId, option: Option<NodeId>) {
    let Some(select) = document.controls.selects.get_mut(&node) else { return };
    let old = std::mem::replace(&mut select.highlighted, option);
    let row_of = |option| select.rows.iter().find(|row| Some(row.1) == option).map(|row| row.0);
    for (row, classes) in
        [(row_of(old), Default::default()), (row_of(option), classes!("bg-blue-600 text-white"))]
    {
        row.into_iter().for_each(|row| document.set_classes(row, 1, classes));
    }
}

/// Scrolls the open list to its highlighted row.
pub(super) fn reveal_highlight(document: &mut Document, node: NodeId) {
    let select = document.controls.selects.get(&node);
    let row =
        select.and_then(|select| select.rows.iter().find(|row| Some(row.1) == select.highlighted));
    if let Some(row) = row.map(|row| row.0).or_else(|| picker::highlighted(document, node)) {
        scroll::into_view(document, row, scroll::Align::Nearest);
    }
}

pub(super) fn close_popup(document: &mut Document, node: NodeId) {
    if let Some(list) = document.top_layer.find(Purpose::List, node) {
        overlay::lower(document, list);
    }
}

pub(super) fn choose(host: &Host, node: NodeId, option: NodeId) {
    let is_new =
        host.document().tree.contains(option) && all_chosen(&host.document(), node) != [option];
    if is_new {
        let mut document = host.edit();
        let value = value_of(&document, option);
        document.set_attribute(node, "value", Some(&value));
        document.controls.selects.entry(node).and_modify(|select| select.picked = Some(option));
        refresh(&mut document, node);
        drop(document);
        form::edited(host, node);
        form::commit(host, node);
    }
}

/// Undoes the user's choices, apart from the `value`.
pub(super) fn reset(document: &mut Document, node: NodeId) {
    let Some(select) = document.controls.selects.get_mut(&node) else { return };
    select.picked = None;
    if let Some(defaults) = select.defaults.take() {
        for option in options(document, node).collect::<Vec<_>>() {
            document.set_attribute(option, "selected", defaults.contains(&option).then_some(""));
        }
    }
    refresh(document, node);
}

/// A click on an option in a box. With `multiple`, Control toggles it and Shift extends to it.
pub(super) fn clicked(host: &Host, target: NodeId, pointer: Pointer) {
    let mut document = host.edit();
    let option = document.closest(target, Tag::Option).filter(|&one| is_offered(&document, one));
    let Some((option, node)) = option.and_then(|one| Some((one, owner_of(&document, one)?))) else {
        return;
    };
    let (toggles, extends) = (pointer.modifiers.command(), pointer.modifiers.shift);
    if !(document.has_attribute(node, "multiple") && (toggles || extends)) {
        drop(document);
        return choose(host, node, option);
    }
    let (all, old): (Vec<_>, _) = (options(&document, node).collect(), all_chosen(&document, node));
    let selected =
        all.iter().copied().filter(|&one| document.has_attribute(one, "selected")).collect();
    document
        .controls
        .selects
        .entry(node)
        .and_modify(|select| _ = select.defaults.get_or_insert(selected));
    let [from, to] = [old.first().unwrap_or(&option), &option]
        .map(|end| all.iter().position(|one| one == end).unwrap_or(0));
    for (index, &one) in all.iter().enumerate() {
        let is_chosen = match toggles {
            true => old.contains(&one) != (one == option),
            false => (from.min(to)..=from.max(to)).contains(&index) && is_offered(&document, one),
        };
        document.set_attribute(one, "selected", is_chosen.then_some(""));
    }
    document.set_attribute(node, "value", None);
    drop(document);
    form::edited(host, node);
    form::commit(host, node);
}

/// Returns whether the select used the key.
pub(super) fn key_down(host: &Host, node: NodeId, key: &Keystroke, text: Option<&str>) -> bool {
    let mut document = host.edit();
    let is_open = document.top_layer.find(Purpose::List, node).is_some();
    let current = if is_open {
        document.controls.selects[&node].highlighted
    } else {
        chosen(&document, node)
    };
    let offered: Vec<_> =
        options(&document, node).filter(|&option| is_offered(&document, option)).collect();
    let at = offered.iter().position(|&option| Some(option) == current);
    let now = document.clock.now();
    let Some(Select { typed: (typed, last), .. }) = document.controls.selects.get_mut(&node) else {
        return false;
    };
    if now - *last > TYPE_AHEAD || text.is_none() && key.key != "Shift" {
        typed.clear();
    }
    let next = match key.key.as_str() {
        " " if !typed.is_empty() => type_ahead(&mut document, node, &offered, at, " "),
        "Enter" | " " | "Tab" if is_open => {
            close_popup(&mut document, node);
            drop(document);
            current.into_iter().for_each(|option| choose(host, node, option));
            return true;
        }
        name @ ("Enter" | " " | "ArrowDown" | "ArrowUp")
            if !is_open && (key.modifiers.alt || !name.starts_with("Arrow")) =>
        {
            open_list(&mut document, node);
            return true;
        }
        "ArrowDown" | "ArrowRight" => offered.get(at.map_or(0, |at| at + 1)).copied(),
        "ArrowUp" | "ArrowLeft" => at.and_then(|at| offered.get(at.checked_sub(1)?)).copied(),
        "Home" | "PageUp" => offered.first().copied(),
        "End" | "PageDown" => offered.last().copied(),
        _ => match text {
            Some(text) => type_ahead(&mut document, node, &offered, at, text),
            None => return false,
        },
    };
    match next {
        Some(option) if is_open => {
            highlight(&mut document, node, Some(option));
            reveal_highlight(&mut document, node);
        }
        Some(option) => {
            if rows_shown(&document, node).is_some() {
                scroll::into_view(&mut document, option, scroll::Align::Nearest);
            }
            drop(document);
            choose(host, node, option);
        }
        None => {}
    }
    true
}

/// The next option whose label starts with what has been typed. One letter repeated cycles.
fn type_ahead(
    document: &mut Document,
    node: NodeId,
    offered: &[NodeId],
    at: Option<usize>,
    text: &str,
) -> Option<NodeId> {
    let (now, text) = (document.clock.now(), text.to_lowercase());
    let (typed, last) = &mut document.controls.selects.get_mut(&node)?.typed;
    *last = now;
    if *typed == text {
        typed.clear();
    }
    let start = at.map_or(0, |at| at + usize::from(typed.is_empty()));
    typed.push_str(&text);
    let typed = typed.clone();
    let mut onwards = offered.iter().cycle().skip(start).take(offered.len()).copied();
    onwards.find(|&option| label_of(document, option).to_lowercase().starts_with(&typed))
}
