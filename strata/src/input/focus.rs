//! Which element has the keyboard, and how it moves (HTML §6.6).

use strata_layout::NodeId;
use strata_style::{ElementState, Tag, types::Visibility};

use super::scroll::{self, Align};
use crate::{
    controls,
    document::{Document, Host},
    event::on,
};

#[derive(Default)]
pub(crate) struct Focus {
    /// The focused element and its ancestors. It outlasts them, to clear `focus-within`.
    path: Vec<NodeId>,
    /// The sibling in front of each of those, which marks its place once it is removed.
    earlier: Vec<Option<NodeId>>,
    /// Where Tab starts from when nothing has the focus: the last place clicked or focused.
    pub origin: Option<NodeId>,
    /// Whether a pointer, not a key, was used last. That hides focus rings.
    pub by_pointer: bool,
    pub window_inactive: bool,
}

impl Document {
    pub fn focused(&self) -> Option<NodeId> {
        self.focus.path.first().copied().filter(|&node| self.tree.contains(node))
    }
}

/// The element's `tabindex`, stated or implied, if it can take the focus now.
pub(crate) fn tab_index(document: &Document, node: NodeId) -> Option<i32> {
    let implied = match document.tree.tag(node)? {
        Tag::Button | Tag::Input | Tag::Select | Tag::Textarea => Some(0),
        Tag::A => document.attribute(node, "href").map(|_| 0),
        Tag::Summary => controls::details_of(document, node).map(|_| 0),
        Tag::Dialog => Some(-1),
        _ => None,
    };
    let index = document.number(node, "tabindex").or(implied)?;
    let usable = !document.state(node).contains(ElementState::DISABLED)
        && document.tree.style(node).visibility() == Visibility::Visible
        && document.is_displayed(node)
        && !document.is_inert(node);
    usable.then_some(index)
}

/// Moves the focus without scrolling, and sends the events.
pub(crate) fn move_to(host: &Host, target: Option<NodeId>) {
    let old = host.document().focused();
    if old == target && (old.is_some() || host.document().focus.path.is_empty()) {
        return;
    }
    set_path(&mut host.edit(), None);
    if let Some(old) = old {
        controls::focus_lost(host, old);
        host.dispatch(old, on::blur, ());
        host.dispatch(old, on::focusout, ());
    }
    // A handler may have moved the focus itself, or removed the target.
    let free = host.document().focused().is_none();
    if let Some(target) = target.filter(|&target| free && host.document().tree.contains(target)) {
        set_path(&mut host.edit(), Some(target));
        host.dispatch(target, on::focus, ());
        host.dispatch(target, on::focusin, ());
    }
}

fn set_path(document: &mut Document, target: Option<NodeId>) {
    let all = ElementState::FOCUS | ElementState::FOCUS_VISIBLE | ElementState::FOCUS_WITHIN;
    let mut path = std::mem::take(&mut document.focus.path);
    path.drain(..).for_each(|node| document.set_state(node, all, false));
    if let Some(target) = target {
        path.extend(document.ancestry(target));
        path.iter().for_each(|&node| document.set_state(node, ElementState::FOCUS_WITHIN, true));
        document.set_state(target, ElementState::FOCUS, true);
        let is_field = document.controls.is_field(target);
        let visible = !document.focus.by_pointer || is_field;
        document.set_state(target, ElementState::FOCUS_VISIBLE, visible);
        if is_field {
            document.selection.clear();
        }
        document.focus.earlier.clear();
        document
            .focus
            .earlier
            .extend(path.iter().map(|&node| document.tree.previous_sibling(node)));
        document.focus.origin = Some(target);
        document.highlights.restart_blink();
    }
    document.focus.path = path;
}

/// Focuses an element as `focus()` does: only if it can take it, and scrolling it into view.
pub(crate) fn request(host: &Host, node: NodeId) {
    host.update_styles();
    if tab_index(&host.document(), node).is_some() {
        move_to(host, Some(node));
        host.update_styles();
        scroll::into_view(&mut host.edit(), node, Align::Nearest);
    }
}

/// Takes the focus from an element that was removed, hidden or disabled.
pub(crate) fn fix_up(host: &Host) {
    let lost = {
        let document = host.document();
        let first = document.focus.path.first();
        first.is_some_and(|&node| {
            !document.tree.contains(node) || tab_index(&document, node).is_none()
        })
    };
    if lost {
        let origin = place_of_removed(&host.document());
        if origin.is_some() {
            host.edit().focus.origin = origin;
        }
        move_to(host, None);
    }
}

/// The last node in front of where the focused element was, if it has been removed.
fn place_of_removed(document: &Document) -> Option<NodeId> {
    let Focus { path, earlier, .. } = &document.focus;
    let kept = path.iter().position(|&node| document.tree.contains(node))?;
    let sibling = earlier[kept.checked_sub(1)?];
    sibling.and_then(|sibling| document.subtree(sibling).last()).or(Some(path[kept]))
}

/// The elements under `root` that Tab stops at, each with its place in document order.
pub(crate) fn tab_stops(
    document: &Document,
    root: NodeId,
) -> impl Iterator<Item = (usize, NodeId, i32)> {
    document.subtree(root).enumerate().filter_map(move |(place, node)| {
        let index = tab_index(document, node).filter(|&index| index >= 0)?;
        (!controls::is_passed_over(document, node)).then_some((place, node, index))
    })
}

/// Moves to the next stop, or the previous. Positive indices come first, and the ends meet.
pub(crate) fn tab(host: &Host, backwards: bool) {
    let rank = |place: usize, index: i32| (if index > 0 { index } else { i32::MAX }, place);
    let next = {
        let document = host.document();
        let root = document.tree.root();
        let from = document.focused().or(document.focus.origin).and_then(|from| {
            let place = document.subtree(root).position(|node| node == from)?;
            Some(rank(place, tab_index(&document, from).unwrap_or(0)))
        });
        let stops =
            tab_stops(&document, root).map(|(place, node, index)| (rank(place, index), node));
        match backwards {
            false => stops.min_by_key(|&(rank, _)| (from.is_some_and(|from| rank <= from), rank)),
            true => stops.max_by_key(|&(rank, _)| (from.is_none_or(|from| rank < from), rank)),
        }
    };
    if let Some((_, next)) = next {
        request(host, next);
        controls::tabbed_into(&mut host.edit(), next);
    }
}
