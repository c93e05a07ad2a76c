//! What opens and closes: details, dialogs, popovers and tooltips, and the top layer that they use.

use std::time::Duration;

use strata_layout::{NodeId, Rect};
use strata_macros::classes;
use strata_style::{
    Declaration, ElementState, Tag,
    geom::{Point, Size},
    px,
};

use super::{Notice, add_part, add_text};
use crate::{
    document::{Document, Host},
    event::on,
    input::focus,
};

const TOOLTIP_DELAY: Duration = Duration::from_millis(500);
/// Between a popup and its anchor.
const GAP: f32 = 4.0;
/// Above every class list that markup can give.
const OWN_RANK: u16 = u16::MAX;

/// The boxes drawn over the page, lowest first (CSS Position 4 §3).
#[derive(Default)]
pub(crate) struct TopLayer {
    entries: Vec<Entry>,
    /// The anchor of a popover that is about to open.
    invoked: Option<(NodeId, NodeId)>,
    /// The hovered element that has a `title`, and when its tooltip is due.
    titled: Option<(NodeId, Option<Duration>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Modal,
    Popover,
    /// The list of a `<select>`, or a picker. Like a tooltip, it is a generated box that goes when it closes.
    List,
    Tooltip,
}

struct Entry {
    node: NodeId,
    purpose: Purpose,
    backdrop: Option<NodeId>,
    anchor: Option<NodeId>,
    /// The `left` and `top` that it was last given.
    offset: Point,
    return_focus: Option<NodeId>,
}

impl TopLayer {
    /// Whether a modal dialog keeps input from the node.
    pub fn blocks(&self, document: &Document, node: NodeId) -> bool {
        let modal = self.entries.iter().rposition(|entry| entry.purpose == Purpose::Modal);
        modal.is_some_and(|at| {
            !self.entries[at..].iter().any(|entry| document.is_within(node, entry.node))
        })
    }

    /// Whether the node is in the open list of a `<select>`.
    pub fn lists(&self, document: &Document, node: NodeId) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.purpose == Purpose::List && document.is_within(node, entry.node))
    }

    /// The modal dialog that is on top.
    pub fn modal(&self) -> Option<NodeId> {
        self.entries.iter().rfind(|entry| entry.purpose == Purpose::Modal).map(|entry| entry.node)
    }

    pub fn owner_of_backdrop(&self, node: NodeId) -> Option<NodeId> {
        self.entries.iter().find(|entry| entry.backdrop == Some(node)).map(|entry| entry.node)
    }

    pub fn tooltip_due(&self) -> Option<Duration> {
        self.titled?.1
    }

    pub(super) fn find(&self, purpose: Purpose, anchor: NodeId) -> Option<NodeId> {
        self.entries
            .iter()
            .find(|entry| entry.purpose == purpose && entry.anchor == Some(anchor))
            .map(|entry| entry.node)
    }
}

pub(super) fn raise(
    document: &mut Document,
    node: NodeId,
    purpose: Purpose,
    anchor: Option<NodeId>,
) {
    let backdrop = document.tree.parent(node).filter(|_| purpose == Purpose::Modal).map(|parent| {
        let backdrop = document.create_element(Tag::Backdrop);
        document.insert(parent, backdrop, Some(node));
        backdrop
    });
    let entry = Entry {
        node,
        purpose,
        backdrop,
        anchor,
        offset: Point::ZERO,
        return_focus: document.focused(),
    };
    if anchor.is_some() {
        set_offset(document, node, entry.offset);
    }
    document.top_layer.entries.push(entry);
    publish(document);
}

pub(super) fn lower(document: &mut Document, node: NodeId) {
    let Some(at) = document.top_layer.entries.iter().position(|entry| entry.node == node) else {
        return;
    };
    let entry = document.top_layer.entries.remove(at);
    let generated = matches!(entry.purpose, Purpose::List | Purpose::Tooltip).then_some(node);
    let had_focus = document.focused().is_none_or(|focused| document.is_within(focused, node));
    if generated.is_none() && had_focus {
        document.controls.notices.extend(entry.return_focus.map(Notice::Focus));
    }
    entry.backdrop.into_iter().chain(generated).for_each(|node| document.remove(node));
    publish(document);
}

fn publish(document: &mut Document) {
    let entries = document
        .top_layer
        .entries
        .iter()
        .flat_map(|entry| entry.backdrop.into_iter().chain([entry.node]));
    let nodes: Vec<_> = entries.filter(|&node| document.tree.contains(node)).collect();
    document.compositor.set_top_layer(&nodes);
}

/// Closes what has lost its element or its anchor.
pub(super) fn drop_removed(document: &mut Document) {
    while let Some(entry) = document.top_layer.entries.iter().find(|entry| {
        !document.tree.contains(entry.node)
            || entry.anchor.is_some_and(|anchor| !document.tree.contains(anchor))
    }) {
        close(document, entry.node);
    }
}

fn close(document: &mut Document, node: NodeId) {
    document.set_attribute(node, "open", None);
    if document.has_attribute(node, "popover") || document.is(node, Tag::Dialog) {
        refresh(document, node, false);
    }
    lower(document, node);
}

/// Follows the attribute `open` of a `<details>`, a `<dialog>` or a popover.
pub(super) fn refresh(document: &mut Document, node: NodeId, is_new: bool) {
    let open = document.has_attribute(node, "open");
    let toggled = open != document.state(node).contains(ElementState::OPEN);
    let (is_popover, is_dialog) =
        (document.has_attribute(node, "popover"), document.is(node, Tag::Dialog));
    let is_modal = open && is_dialog && document.has_attribute(node, "modal");
    let anchor = document
        .top_layer
        .invoked
        .take_if(|(popover, _)| *popover == node)
        .map(|(_, anchor)| anchor);
    if is_popover && (toggled || !open) {
        let placed = if anchor.is_some() {
            classes!("fixed inset-auto m-0")
        } else {
            classes!("fixed inset-0 m-auto size-fit")
        };
        document.set_classes(node, OWN_RANK, if open { placed } else { classes!("hidden") });
    }
    let raises = (is_modal && !document.state(node).contains(ElementState::MODAL))
        || (is_popover && open && toggled);
    document.set_state(node, ElementState::OPEN, open);
    document.set_state(node, ElementState::MODAL, is_modal);
    if raises {
        if document.attribute(node, "popover") != Some("manual") {
            close_popovers_above(document, |document, other| {
                document.is_within(node, other)
                    || anchor.is_some_and(|anchor| document.is_within(anchor, other))
            });
        }
        raise(document, node, if is_modal { Purpose::Modal } else { Purpose::Popover }, anchor);
        let wants_focus = is_modal
            || document.subtree(node).any(|node| document.has_attribute(node, "autofocus"));
        document.controls.notices.extend(wants_focus.then_some(Notice::Focus(node)));
    } else if !(is_modal || (is_popover && open)) {
        if toggled && auto_popovers(document).any(|other| other == node) {
            close_popovers_above(document, |_, other| other == node);
        }
        lower(document, node);
    }
    if toggled && !is_new {
        document.controls.notices.push(Notice::Toggled(node, open));
        document.controls.notices.extend((is_dialog && !open).then_some(Notice::Closed(node)));
    }
    if toggled && open && document.is(node, Tag::Details) {
        close_namesakes(document, node);
    }
}

/// The open popovers that close by themselves. Each was opened from the one before.
fn auto_popovers(document: &Document) -> impl DoubleEndedIterator<Item = NodeId> {
    let popovers =
        document.top_layer.entries.iter().filter(|entry| entry.purpose == Purpose::Popover);
    popovers
        .map(|entry| entry.node)
        .filter(|&node| document.attribute(node, "popover") != Some("manual"))
}

/// Closes them from the top, down to one that `stays` (HTML §6.12).
fn close_popovers_above(document: &mut Document, stays: impl Fn(&Document, NodeId) -> bool) {
    let above = auto_popovers(document).rev().take_while(|&node| !stays(document, node));
    for node in above.collect::<Vec<_>>() {
        close(document, node);
    }
}

/// Of the `<details>` that share a `name`, one is open at a time.
fn close_namesakes(document: &mut Document, node: NodeId) {
    let Some(name) = document.attribute(node, "name") else { return };
    let is_rival = |&other: &NodeId| {
        other != node
            && document.is(other, Tag::Details)
            && document.attribute(other, "name") == Some(name)
    };
    for other in document.subtree(document.tree.root()).filter(is_rival).collect::<Vec<_>>() {
        document.set_attribute(other, "open", None);
    }
}

/// Focuses an element; for a dialog or a popover, its `autofocus` element or else its first stop.
pub(super) fn focus_first(host: &Host, node: NodeId) {
    let document = host.document();
    let is_raised = document.top_layer.entries.iter().any(|entry| entry.node == node);
    let mut inside = document
        .subtree(node)
        .filter(|&node| is_raised && focus::tab_index(&document, node).is_some());
    let chosen = inside.find(|&node| document.has_attribute(node, "autofocus"));
    let first =
        chosen.or_else(|| Some(focus::tab_stops(&document, node).next().filter(|_| is_raised)?.1));
    drop(inside);
    drop(document);
    focus::request(host, first.unwrap_or(node));
}

pub(crate) fn show_popover(document: &mut Document, node: NodeId, anchor: Option<NodeId>) {
    document.top_layer.invoked = anchor.map(|anchor| (node, anchor));
    document.set_attribute(node, "open", Some(""));
}

/// Does what a button's `command` or `popovertarget` asks.
pub(super) fn invoke(document: &mut Document, button: NodeId) {
    let (target, action) = match document.attribute(button, "commandfor") {
        Some(id) => (Some(id), document.attribute(button, "command").unwrap_or_default()),
        None => (
            document.attribute(button, "popovertarget"),
            document.attribute(button, "popovertargetaction").unwrap_or("toggle"),
        ),
    };
    let Some(target) = target.and_then(|id| document.by_id(id)) else { return };
    match (action.trim_end_matches("-popover"), document.has_attribute(target, "open")) {
        ("show-modal", false) => {
            document.set_attribute(target, "modal", Some(""));
            document.set_attribute(target, "open", Some(""));
        }
        ("close" | "hide" | "toggle", true) => close(document, target),
        ("show" | "toggle", false) => show_popover(document, target, Some(button)),
        _ => {}
    }
}

/// Closes the dialog on top if it has `closedby="any"` and a press fell outside its box.
pub(super) fn dismiss_dialog(host: &Host, target: NodeId, point: Point) {
    let mut document = host.edit();
    let dialog = document.top_layer.modal().filter(|&dialog| {
        document.attribute(dialog, "closedby") == Some("any") && target == dialog
    });
    let outside =
        dialog.filter(|&dialog| document.bounds(dialog).is_some_and(|own| !own.contains(point)));
    drop(document);
    if let Some(dialog) = outside
        && !host.dispatch(dialog, on::cancel, ()).prevented
    {
        close(&mut host.edit(), dialog);
    }
}

/// Closes the popups that a press fell outside of. Returns the control whose list closed.
pub(crate) fn dismiss_outside(document: &mut Document, target: NodeId) -> Option<NodeId> {
    let mut select = None;
    let entries: Vec<_> = document
        .top_layer
        .entries
        .iter()
        .map(|entry| (entry.node, entry.purpose, entry.anchor))
        .collect();
    for (node, purpose, anchor) in entries.into_iter().rev() {
        let on_invoker = purpose == Purpose::Popover
            && anchor.is_some_and(|anchor| document.is_within(target, anchor));
        if purpose == Purpose::Modal || on_invoker || document.is_within(target, node) {
            break;
        }
        if document.attribute(node, "popover") != Some("manual") {
            select = select.or(anchor.filter(|_| purpose == Purpose::List));
            close(document, node);
        }
    }
    select
}

/// What Escape does.
pub(crate) fn close_topmost(host: &Host) {
    let document = host.document();
    let closable = |entry: &&Entry| document.attribute(entry.node, "popover") != Some("manual");
    let top =
        document.top_layer.entries.iter().rfind(closable).map(|entry| (entry.node, entry.purpose));
    let top = top.filter(|&(node, _)| document.attribute(node, "closedby") != Some("none"));
    drop(document);
    if let Some((node, purpose)) = top
        && (purpose != Purpose::Modal || !host.dispatch(node, on::cancel, ()).prevented)
    {
        close(&mut host.edit(), node);
    }
}

/// Starts the wait for the tooltip of the hovered element, and ends the last one's.
pub(crate) fn hover_moved(document: &mut Document, target: Option<NodeId>) {
    let titled = target.and_then(|target| {
        document.ancestry(target).find(|&node| document.has_attribute(node, "title"))
    });
    let old = document.top_layer.titled.map(|(node, _)| node);
    if titled != old {
        if let Some(tooltip) = old.and_then(|old| document.top_layer.find(Purpose::Tooltip, old)) {
            lower(document, tooltip);
        }
        document.top_layer.titled =
            titled.map(|node| (node, Some(document.clock.now() + TOOLTIP_DELAY)));
    }
}

fn show_due_tooltip(document: &mut Document) {
    let now = document.clock.now();
    let Some((node, due)) = &mut document.top_layer.titled else { return };
    let (node, is_due) = (*node, due.take_if(|due| *due <= now).is_some());
    if let Some(title) = document
        .attribute(node, "title")
        .filter(|title| is_due && !title.is_empty())
        .map(str::to_owned)
    {
        let look = classes!(
            "pointer-events-none fixed w-max max-w-80 rounded-sm bg-neutral-800 px-2 py-1 text-xs whitespace-pre-line text-white"
        );
        let tooltip = add_part(document, document.tree.root(), Tag::Part, look);
        add_text(document, tooltip, &title);
        raise(document, tooltip, Purpose::Tooltip, Some(node));
    }
}

/// Below the anchor, or above it if there is more room there and too little below.
fn beside(anchor: Rect, size: Size, window: Size) -> Point {
    let (above, below) = (anchor.y - GAP, window.height - anchor.bottom() - GAP);
    let y = if size.height > below && above > below {
        above - size.height
    } else {
        anchor.bottom() + GAP
    };
    Point::new(
        anchor.x.min(window.width - size.width).max(0.0),
        y.min(window.height - size.height).max(0.0),
    )
}

fn set_offset(document: &mut Document, node: NodeId, offset: Point) {
    document.set_declaration(node, Declaration::left(px(offset.x)));
    document.set_declaration(node, Declaration::top(px(offset.y)));
}

/// Moves each popup next to its anchor.
pub(super) fn place(document: &mut Document) {
    for at in 0..document.top_layer.entries.len() {
        let Entry { node, anchor, offset, .. } = document.top_layer.entries[at];
        let Some(anchor) = anchor.and_then(|anchor| document.bounds(anchor)) else { continue };
        // Untransformed, so that an opening animation does not shift it.
        let Some(now) = document.tree.page_rect(node) else { continue };
        let wanted = beside(anchor, now.size(), document.tree.viewport());
        if wanted != offset {
            document.top_layer.entries[at].offset = wanted;
            set_offset(document, node, wanted);
        }
    }
    show_due_tooltip(document);
}
