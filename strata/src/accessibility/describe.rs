//! What a reader is told of one node: its role, name, states, value and actions.

use accesskit::{
    Action, AriaCurrent, AutoComplete, HasPopup, Invalid, Live, Node, Orientation, Role,
    SortDirection, Toggled,
};
use strata_layout::NodeId;
use strata_style::{ElementState, Tag};

use super::{mirror::Mirror, place, roles};
use crate::{
    controls::{self, Kind, assist},
    document::Document,
    event::EventKind,
    input::focus,
    semantics,
};

pub(super) type Setter<T> = fn(&mut Node, T);
type Flag = fn(&mut Node);

/// The attributes that name other elements by `id`.
const REFERENCES: [&str; 6] = [
    "aria-labelledby",
    "aria-describedby",
    "aria-controls",
    "aria-activedescendant",
    "aria-errormessage",
    "popovertarget",
];

/// How many of a set's nodes are looked at for an item that states its size.
const FIRST_ITEM_WITHIN: usize = 256;

pub(super) fn holds_a_set(document: &Document, node: NodeId) -> bool {
    matches!(
        semantics::role(document, node),
        Some("list" | "listbox" | "menu" | "menubar" | "radiogroup" | "tablist" | "tree" | "feed")
    )
}

/// The `id`s whose elements, or labels, the node's description depends on.
pub(super) fn ids_read_by(document: &Document, node: NodeId) -> impl Iterator<Item = &str> {
    let own = Kind::of(document, node).and_then(|_| document.attribute(node, "id"));
    let lists = REFERENCES.into_iter().filter_map(move |name| document.attribute(node, name));
    lists.flat_map(str::split_whitespace).chain(own)
}

/// All but its children and its place.
pub(super) fn describe(document: &Document, mirror: &Mirror, node: NodeId) -> Node {
    if let Some(text) = document.tree.text(node) {
        let mut out = Node::new(Role::Label);
        out.set_value(semantics::collapsed(text));
        return out;
    }
    let role = roles::of(document, node);
    let out = Node::new(role.unwrap_or(Role::GenericContainer));
    let mut element = Element { document, mirror, node, out };
    element.texts();
    element.aria_states();
    element.aria_numbers();
    element.relations();
    element.native_states();
    element.native_value();
    element.actions();
    let mut out = element.out;
    // A reader passes over generic boxes, so one that has something to offer must not be one.
    let is_notable = out.label().is_some()
        || out.live().is_some()
        || [Action::Click, Action::Focus].into_iter().any(|action| out.supports_action(action));
    match role {
        None if place::is_scroll_view(document, node) => out.set_role(Role::ScrollView),
        None if is_notable => out.set_role(Role::Group),
        _ => {}
    }
    out
}

/// Whether the element shows more than itself now, if it is one that can.
pub(super) fn is_expanded(document: &Document, node: NodeId) -> Option<bool> {
    let opened = controls::details_of(document, node).or_else(|| {
        document.attribute(node, "popovertarget").and_then(|popover| document.by_id(popover))
    });
    match (document.attribute(node, "aria-expanded"), opened) {
        (Some(stated), _) => stated.parse().ok(),
        (_, Some(opened)) => Some(document.has_attribute(opened, "open")),
        _ if document.is(node, Tag::Select) => Some(assist::cursor(document, node).is_open),
        _ => None,
    }
}

struct Element<'a> {
    document: &'a Document,
    mirror: &'a Mirror,
    node: NodeId,
    out: Node,
}

impl<'a> Element<'a> {
    fn get(&self, name: &str) -> Option<&'a str> {
        self.document.attribute(self.node, name)
    }

    /// Sets a property from an attribute that takes one of some words.
    fn keyword<T: Copy>(&mut self, name: &str, set: Setter<T>, words: &[(&str, T)]) {
        if let Some(&(_, value)) = words.iter().find(|(word, _)| Some(*word) == self.get(name)) {
            set(&mut self.out, value);
        }
    }

    fn texts(&mut self) {
        let Self { document, node, .. } = *self;
        let name = match node == document.tree.root() {
            true => document.accessibility.title.clone(),
            false => semantics::name(document, node),
        };
        let description = semantics::description(document, node);
        if !description.is_empty() && description != name {
            self.out.set_description(description);
        }
        if !name.is_empty() {
            self.out.set_label(name);
        }
        let copied: [(&str, Setter<Box<str>>); 8] = [
            ("id", Node::set_author_id),
            ("href", Node::set_url),
            ("lang", Node::set_language),
            ("aria-placeholder", Node::set_placeholder),
            ("placeholder", Node::set_placeholder),
            ("aria-valuetext", Node::set_value),
            ("aria-keyshortcuts", Node::set_keyboard_shortcut),
            ("aria-roledescription", Node::set_role_description),
        ];
        for (attribute, set) in copied {
            self.get(attribute).into_iter().for_each(|text| set(&mut self.out, text.into()));
        }
    }

    fn aria_states(&mut self) {
        let flags: [(&str, Flag); 7] = [
            ("aria-atomic", Node::set_live_atomic),
            ("aria-busy", Node::set_busy),
            ("aria-disabled", Node::set_disabled),
            ("aria-modal", Node::set_modal),
            ("aria-multiselectable", Node::set_multiselectable),
            ("aria-readonly", Node::set_read_only),
            ("aria-required", Node::set_required),
        ];
        for (attribute, set) in flags {
            if self.get(attribute) == Some("true") {
                set(&mut self.out);
            }
        }
        match self.out.role() {
            Role::Alert => self.out.set_live(Live::Assertive),
            Role::Status | Role::Log => self.out.set_live(Live::Polite),
            Role::TextInput if self.get("aria-multiline") == Some("true") => {
                self.out.set_role(Role::MultilineTextInput);
            }
            _ => {}
        }
        let toggles =
            [("true", Toggled::True), ("false", Toggled::False), ("mixed", Toggled::Mixed)];
        self.keyword("aria-pressed", Node::set_toggled, &toggles);
        self.keyword("aria-checked", Node::set_toggled, &toggles);
        self.keyword("aria-selected", Node::set_selected, &[("true", true), ("false", false)]);
        let words = [("off", Live::Off), ("polite", Live::Polite), ("assertive", Live::Assertive)];
        self.keyword("aria-live", Node::set_live, &words);
        let words = [("horizontal", Orientation::Horizontal), ("vertical", Orientation::Vertical)];
        self.keyword("aria-orientation", Node::set_orientation, &words);
        {
            use Invalid::*;
            let words = [("true", True), ("grammar", Grammar), ("spelling", Spelling)];
            self.keyword("aria-invalid", Node::set_invalid, &words);
        }
        {
            use SortDirection::*;
            let words = [("ascending", Ascending), ("descending", Descending), ("other", Other)];
            self.keyword("aria-sort", Node::set_sort_direction, &words);
        }
        {
            use AutoComplete::*;
            let words = [("inline", Inline), ("list", List), ("both", Both)];
            self.keyword("aria-autocomplete", Node::set_auto_complete, &words);
        }
        {
            use HasPopup::*;
            let words = [
                ("true", Menu),
                ("menu", Menu),
                ("listbox", Listbox),
                ("tree", Tree),
                ("grid", Grid),
                ("dialog", Dialog),
            ];
            self.keyword("aria-haspopup", Node::set_has_popup, &words);
        }
        use AriaCurrent::*;
        let words = [
            ("true", True),
            ("page", Page),
            ("step", Step),
            ("location", Location),
            ("date", Date),
            ("time", Time),
        ];
        self.keyword("aria-current", Node::set_aria_current, &words);
    }

    fn aria_numbers(&mut self) {
        let Self { document, node, .. } = *self;
        let heading = document.tree.tag(node).and_then(|tag| tag.name().strip_prefix('h'));
        if let Some(level) = heading.and_then(|digit| digit.parse::<usize>().ok()) {
            self.out.set_level(level - 1);
        }
        // ARIA counts places from one, and AccessKit from zero.
        let counts: [(&str, usize, Setter<usize>); 10] = [
            ("aria-level", 1, Node::set_level),
            ("aria-posinset", 1, Node::set_position_in_set),
            ("aria-rowindex", 1, Node::set_row_index),
            ("aria-colindex", 1, Node::set_column_index),
            ("aria-rowcount", 0, Node::set_row_count),
            ("aria-colcount", 0, Node::set_column_count),
            ("aria-rowspan", 0, Node::set_row_span),
            ("aria-colspan", 0, Node::set_column_span),
            ("rowspan", 0, Node::set_row_span),
            ("colspan", 0, Node::set_column_span),
        ];
        for (attribute, first, set) in counts {
            let count =
                document.number::<usize>(node, attribute).and_then(|n| n.checked_sub(first));
            count.into_iter().for_each(|count| set(&mut self.out, count));
        }
        // ARIA has each item state the size of its set, and AccessKit the set itself.
        if holds_a_set(document, node) {
            let mut inside = document.subtree(node).take(FIRST_ITEM_WITHIN);
            let size = inside.find_map(|item| document.number(item, "aria-setsize"));
            size.into_iter().for_each(|size| self.out.set_size_of_set(size));
        }
        let values: [(&str, Setter<f64>); 3] = [
            ("aria-valuenow", Node::set_numeric_value),
            ("aria-valuemin", Node::set_min_numeric_value),
            ("aria-valuemax", Node::set_max_numeric_value),
        ];
        for (attribute, set) in values {
            let value = document.number::<f64>(node, attribute).filter(|value| value.is_finite());
            value.into_iter().for_each(|value| set(&mut self.out, value));
        }
    }

    /// Only nodes that the reader has can be named.
    fn relations(&mut self) {
        let Self { document, mirror, node, .. } = *self;
        let relations: [(&str, Setter<accesskit::NodeId>); 3] = [
            ("aria-controls", Node::push_controlled),
            ("aria-activedescendant", Node::set_active_descendant),
            ("aria-errormessage", Node::set_error_message),
        ];
        for (attribute, set) in relations {
            let targets = semantics::referenced(document, node, attribute);
            targets.filter_map(|target| mirror.id_of(target)).for_each(|id| set(&mut self.out, id));
        }
    }

    fn native_states(&mut self) {
        let Self { document, node, .. } = *self;
        let (state, out) = (document.state(node), &mut self.out);
        let flags: [(bool, Flag); 5] = [
            (state.contains(ElementState::DISABLED), Node::set_disabled),
            (document.has_attribute(node, "readonly"), Node::set_read_only),
            (document.has_attribute(node, "required"), Node::set_required),
            (document.top_layer.modal() == Some(node), Node::set_modal),
            // An empty field that is required is not announced as wrong before it has been used.
            (state.contains(ElementState::INVALID | ElementState::EDITED), |out| {
                out.set_invalid(Invalid::True);
            }),
        ];
        flags.into_iter().filter(|(is_on, _)| *is_on).for_each(|(_, set)| set(out));
        if let Some(expanded) = is_expanded(document, node) {
            out.set_expanded(expanded);
        }
        let is_checked = state.contains(ElementState::CHECKED);
        match Kind::of(document, node) {
            Some(Kind::Checkbox) if state.contains(ElementState::INDETERMINATE) => {
                out.set_toggled(Toggled::Mixed);
            }
            Some(Kind::Checkbox | Kind::Radio) => out.set_toggled(is_checked.into()),
            None if document.is(node, Tag::Option) => out.set_selected(is_checked),
            _ => {}
        }
    }

    fn native_value(&mut self) {
        let Self { document, mirror, node, .. } = *self;
        let out = &mut self.out;
        if let Some(number) = assist::number(document, node) {
            let properties: [(Option<f64>, Setter<f64>); 4] = [
                (number.value, Node::set_numeric_value),
                (number.min, Node::set_min_numeric_value),
                (number.max, Node::set_max_numeric_value),
                (number.step, Node::set_numeric_value_step),
            ];
            for (value, set) in properties {
                value.into_iter().for_each(|value| set(out, value));
            }
        }
        match Kind::of(document, node) {
            Some(Kind::Select) => {
                out.set_has_popup(HasPopup::Listbox);
                out.set_value(assist::chosen_label(document, node));
                let highlighted = assist::cursor(document, node).highlighted;
                if let Some(option) = highlighted.and_then(|option| mirror.id_of(option)) {
                    out.set_active_descendant(option);
                }
            }
            Some(Kind::File | Kind::Moment | Kind::Color) => {
                out.set_value(controls::value_of(document, node).value)
            }
            _ => {}
        }
    }

    fn actions(&mut self) {
        let Self { document, node, .. } = *self;
        let (kind, out) = (Kind::of(document, node), &mut self.out);
        out.add_action(Action::ScrollIntoView);
        if place::is_scroll_view(document, node) || node == document.tree.root() {
            use Action::*;
            let actions = [ScrollUp, ScrollDown, ScrollLeft, ScrollRight, SetScrollOffset];
            actions.into_iter().for_each(|action| out.add_action(action));
        }
        if document.state(node).contains(ElementState::DISABLED) {
            return;
        }
        let listens = |kind| document.element(node).is_some_and(|e| e.listeners(kind).count() > 0);
        let is_field = kind.is_some_and(Kind::is_field);
        let is_writable = !out.is_read_only();
        let steps = is_writable && matches!(out.role(), Role::Slider | Role::SpinButton);
        let is_clickable = listens(EventKind::click)
            || ["Enter", " "].into_iter().any(|key| controls::clicks_on(document, node, key))
            || matches!(document.tree.tag(node), Some(Tag::Select | Tag::Option));
        let is_focusable = focus::tab_index(document, node).is_some();
        let offers = [
            (Action::Click, is_clickable),
            (Action::Focus, is_focusable),
            (Action::Blur, is_focusable),
            (Action::Expand, out.is_expanded() == Some(false)),
            (Action::Collapse, out.is_expanded() == Some(true)),
            (Action::Increment, steps),
            (Action::Decrement, steps),
            (
                Action::SetValue,
                is_writable
                    && (is_field || matches!(kind, Some(Kind::Range | Kind::Moment | Kind::Color))),
            ),
            (Action::ReplaceSelectedText, is_writable && is_field),
            (Action::SetTextSelection, is_field),
            (Action::ShowContextMenu, listens(EventKind::contextmenu)),
        ];
        offers
            .into_iter()
            .filter(|(_, is_on)| *is_on)
            .for_each(|(action, _)| out.add_action(action));
    }
}
