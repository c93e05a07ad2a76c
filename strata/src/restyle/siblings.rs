//! Which child is first, which is last and which is the nth, kept only for the parents that ask.

use strata_layout::{NodeId, Tree};
use strata_style::Tag;

use super::{
    generated,
    records::{Facts, Records},
};
use crate::document::Document;

/// Whether selectors see the node.
#[inline]
pub(super) fn is_element(tree: &Tree, node: NodeId) -> bool {
    tree.tag(node).is_some_and(|tag| !tag.is_pseudo())
}

fn first_element(tree: &Tree, from: Option<NodeId>, backwards: bool) -> Option<NodeId> {
    let step = |&node: &NodeId| {
        if backwards { tree.previous_sibling(node) } else { tree.next_sibling(node) }
    };
    std::iter::successors(from, step).find(|&node| is_element(tree, node))
}

/// The first or last child element.
pub(super) fn end(tree: &Tree, parent: NodeId, last: bool) -> Option<NodeId> {
    first_element(tree, if last { tree.last_child(parent) } else { tree.first_child(parent) }, last)
}

/// The element before or after.
pub(super) fn beside(tree: &Tree, node: NodeId, before: bool) -> Option<NodeId> {
    first_element(
        tree,
        if before { tree.previous_sibling(node) } else { tree.next_sibling(node) },
        before,
    )
}

pub(super) fn ends(tree: &Tree, records: &mut Records, parent: NodeId) -> [Option<NodeId>; 2] {
    *records
        .extras(parent)
        .ends
        .get_or_insert_with(|| [false, true].map(|last| end(tree, parent, last)))
}

/// The number of child elements. From now on each knows its position.
pub(super) fn count(document: &Document, records: &mut Records, parent: NodeId) -> i32 {
    records.extras(parent).count.unwrap_or_else(|| number(document, records, parent))
}

/// Marks what depends on a first child, last child or position that is no longer the same.
pub(super) fn refresh(document: &mut Document, records: &mut Records, parent: NodeId) {
    let extras = records.extras(parent);
    let (old_ends, was_counted) = (extras.ends.take(), extras.count.is_some());
    generated::restore(&mut document.tree, records, parent);
    if let Some(old_ends) = old_ends {
        for (old, new) in old_ends.into_iter().zip(ends(&document.tree, records, parent)) {
            [old, new]
                .into_iter()
                .flatten()
                .filter(|_| old != new)
                .for_each(|node| records.notify(node, Facts::EDGE));
        }
    }
    if was_counted {
        number(document, records, parent);
    }
}

/// Gives each child its position, and each `<li>` of an `<ol>` or `<ul>` its number (HTML, 4.4.8).
fn number(document: &Document, records: &mut Records, parent: NodeId) -> i32 {
    let tree = &document.tree;
    let integer = |node, name| document.attribute(node, name)?.trim().parse::<i32>().ok();
    let is_item = |node| tree.tag(node) == Some(Tag::Li);
    let is_reversed = document.attribute(parent, "reversed").is_some();
    let items = || tree.children(parent).filter(|&child| is_item(child)).count() as i32;
    let mut next_ordinal =
        integer(parent, "start").unwrap_or_else(|| if is_reversed { items() } else { 1 });

    let mut count = 0;
    for child in tree.children(parent).filter(|&child| is_element(tree, child)) {
        count += 1;
        let mut has_changed = std::mem::replace(records.position(child), count) != count;
        if is_item(child) {
            let ordinal = integer(child, "value").unwrap_or(next_ordinal);
            next_ordinal = ordinal.saturating_add(if is_reversed { -1 } else { 1 });
            has_changed |=
                std::mem::replace(&mut records.extras(child).ordinal, ordinal) != ordinal;
        }
        if has_changed {
            records.notify(child, Facts::POSITION);
        }
    }
    records.extras(parent).count = Some(count);
    count
}
