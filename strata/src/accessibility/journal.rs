//! What has happened to the document since the reader was last told.

use rustc_hash::FxHashSet;
use strata_layout::NodeId;
use strata_style::ElementState;

use crate::document::{Change, Document};

/// States that mean nothing to a reader. The focus goes with every update.
const UNSPOKEN: ElementState = ElementState::HOVER
    .union(ElementState::ACTIVE)
    .union(ElementState::FOCUS)
    .union(ElementState::FOCUS_VISIBLE)
    .union(ElementState::FOCUS_WITHIN);

#[derive(Default)]
pub(super) struct Journal {
    /// The nodes whose text, attributes, state or children changed.
    pub edited: FxHashSet<NodeId>,
    pub restyled: FxHashSet<NodeId>,
    /// The `id`s whose element came, went or changed, or one of whose labels did.
    pub ids: FxHashSet<String>,
    /// Whether an `id` or a `for` changed, from a value that is no longer known.
    pub renamed: bool,
}

impl Journal {
    pub fn note_ids(&mut self, document: &Document, node: NodeId) {
        for id in ["id", "for"].into_iter().filter_map(|name| document.attribute(node, name)) {
            if !self.ids.contains(id) {
                self.ids.insert(id.to_owned());
            }
        }
    }
}

#[inline]
fn with_journal(document: &mut Document, note: impl FnOnce(&mut Journal, &Document)) {
    if let Some(mut mirror) = document.accessibility.mirror.take() {
        note(&mut mirror.journal, document);
        document.accessibility.mirror = Some(mirror);
    }
}

/// Reads the document's journal, before it is cleared.
pub(crate) fn note_changes(document: &mut Document, restyled: &[NodeId]) {
    with_journal(document, |journal, document| {
        journal.restyled.extend(restyled);
        for &change in document.changes() {
            match change {
                Change::Inserted(root) => {
                    document.subtree(root).for_each(|node| journal.note_ids(document, node));
                }
                Change::Attribute(node, name) => {
                    journal.renamed |= matches!(name, "id" | "for");
                    journal.edited.insert(node);
                }
                Change::State(_, flipped) if UNSPOKEN.contains(flipped) => {}
                Change::State(node, _) | Change::Children(node) => _ = journal.edited.insert(node),
                Change::Created(_) | Change::Removed(_) | Change::Style(_) | Change::Text(_) => {}
            }
        }
    });
}

#[inline]
pub(crate) fn note_text(document: &mut Document, node: NodeId) {
    with_journal(document, |journal, _| _ = journal.edited.insert(node));
}

/// Call it while `root` is still there.
#[inline]
pub(crate) fn note_removal(document: &mut Document, root: NodeId) {
    with_journal(document, |journal, document| {
        document.subtree(root).for_each(|node| journal.note_ids(document, node));
    });
}
