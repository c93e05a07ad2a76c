//! What the reader has been told, and how that is brought up to date.
//!
//! Each element and text that is shown has an [`Entry`]. An update marks the entries that the
//! journal and layout touch, settles which exist, and then describes and places the marked ones.
//! A node is sent only if it then differs.

use accesskit::{Node, Role, TreeId, TreeUpdate};
use rustc_hash::{FxHashMap, FxHashSet};
use strata_layout::{Change, Changed, NodeId};
use strata_style::Tag;

use super::{
    describe,
    journal::Journal,
    place::{self, Placement},
    text,
};
use crate::{
    controls::{Kind, assist},
    document::Document,
    semantics,
};

/// An AccessKit id is its entry's serial number, and below that the index among the entry's nodes.
const PART_BITS: u32 = 28;

pub(super) fn part_of(id: accesskit::NodeId) -> usize {
    (id.0 % (1 << PART_BITS)) as usize
}

struct Entry {
    serial: u64,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    /// Its own node, and then either a field's runs of text or a scroller's contents. Those hold
    /// the children, so that a scroll changes two nodes however many it moves.
    nodes: Vec<Node>,
    has_contents: bool,
    is_warped: bool,
}

impl Entry {
    fn id(&self, part: usize) -> accesskit::NodeId {
        accesskit::NodeId((self.serial << PART_BITS) + part as u64)
    }
}

#[derive(Default)]
pub(super) struct Mirror {
    pub journal: Journal,
    entries: FxHashMap<NodeId, Entry>,
    by_serial: FxHashMap<u64, NodeId>,
    next_serial: u64,
    /// The entries whose description depends on an element that an `id` names.
    referrers: FxHashSet<NodeId>,
    /// The entries that don't simply move with their parent.
    floating: FxHashSet<NodeId>,
    /// The open modal dialog and its ancestors. All else is kept from the reader.
    modal_path: Vec<NodeId>,
    /// The focused entry, and its caret or its open list.
    focused: Option<(NodeId, assist::Cursor)>,

    // Empty between updates.
    to_describe: FxHashSet<NodeId>,
    to_place: FxHashSet<NodeId>,
    boxes: Vec<Change>,
}

impl Mirror {
    pub const ROOT: accesskit::NodeId = accesskit::NodeId(0);

    pub fn new(document: &mut Document) -> Self {
        document.tree.watch_changes(true);
        let mut mirror = Self::default();
        mirror.add(document, document.tree.root(), None);
        mirror
    }

    pub fn node_of(&self, id: accesskit::NodeId) -> Option<NodeId> {
        self.by_serial.get(&(id.0 >> PART_BITS)).copied()
    }

    pub fn id_of(&self, node: NodeId) -> Option<accesskit::NodeId> {
        self.entries.get(&node).map(|entry| entry.id(0))
    }

    pub fn focus(&self) -> accesskit::NodeId {
        self.focused.as_ref().and_then(|(node, _)| self.id_of(*node)).unwrap_or(Self::ROOT)
    }

    pub fn update(&mut self, document: &mut Document) -> TreeUpdate {
        self.follow_modal(document);
        self.read_journal(document);
        self.restructure(document);
        self.follow_ids(document);
        self.follow_focus(document);
        self.read_layout(document);

        let mut nodes = Vec::new();
        for node in std::mem::take(&mut self.to_describe) {
            self.to_place.remove(&node);
            self.describe(document, node, &mut nodes);
        }
        for node in std::mem::take(&mut self.to_place) {
            // Generated text, such as a list item's number, changes with no word in the journal.
            match document.tree.contains(node) && document.tree.text(node).is_some() {
                true => self.describe(document, node, &mut nodes),
                false => self.place(document, node, &mut nodes),
            }
        }
        TreeUpdate { nodes, tree: None, tree_id: TreeId::ROOT, focus: self.focus() }
    }

    fn follow_modal(&mut self, document: &Document) {
        let modal = document.top_layer.modal();
        if modal != self.modal_path.first().copied() {
            self.modal_path = modal.into_iter().flat_map(|node| document.ancestry(node)).collect();
            self.to_describe.extend(self.entries.keys());
        }
    }

    /// Whether the node has an entry, if its parent has one.
    fn is_shown(&self, document: &Document, node: NodeId) -> bool {
        let tree = &document.tree;
        let Some(parent) = tree.parent(node) else { return true };
        let in_a_select = document.is(parent, Tag::Select) || document.is(parent, Tag::Optgroup);
        let is_leaf = matches!(tree.tag(parent), Some(Tag::Svg | Tag::Img | Tag::Option))
            || (Kind::of(document, parent).is_some() && !document.is(parent, Tag::Button));
        let is_offered = || match (tree.text(node), tree.tag(node)) {
            (_, Some(Tag::Option | Tag::Optgroup)) => {
                in_a_select && !document.has_attribute(node, "hidden")
            }
            _ if is_leaf || in_a_select => false,
            (Some(text), _) => {
                let is_folded =
                    document.is(parent, Tag::Details) && !document.has_attribute(parent, "open");
                !is_folded && !text.trim_ascii().is_empty()
            }
            (_, None | Some(Tag::Part | Tag::Backdrop)) => false,
            _ => !semantics::is_hidden(document, node) && !document.has_attribute(node, "inert"),
        };
        is_offered()
            && (self.modal_path.contains(&node) || !document.top_layer.blocks(document, node))
    }

    fn read_journal(&mut self, document: &Document) {
        let edited = std::mem::take(&mut self.journal.edited);
        let restyled = std::mem::take(&mut self.journal.restyled);
        for node in edited.into_iter().filter(|&node| document.tree.contains(node)) {
            self.mark_edited(document, node);
        }
        for node in restyled.into_iter().filter(|&node| document.tree.contains(node)) {
            match self.entries.get(&node) {
                Some(entry) if self.is_shown(document, node) => {
                    if entry.has_contents != place::has_contents(document, node) {
                        self.to_describe.insert(node);
                    }
                    self.to_place.insert(node);
                }
                // It has come or gone, or it is hidden and may still be part of a name.
                _ => self.mark_edited(document, node),
            }
        }
    }

    /// Marks the node, its parent if it has come or gone, and all that it may help to name.
    fn mark_edited(&mut self, document: &Document, node: NodeId) {
        self.to_describe.insert(node);
        if document.is(node, Tag::Details) {
            // Its summary is what tells whether it is open.
            self.to_describe.extend(document.tree.children(node));
        }
        if self.entries.contains_key(&node) != self.is_shown(document, node) {
            self.to_describe.extend(document.tree.parent(node));
        }
        let states_a_size = document.has_attribute(node, "aria-setsize");
        for above in document.ancestry(node) {
            self.journal.note_ids(document, above);
            self.to_describe.extend(semantics::named_by(document, above));
            let own = self.entries.get(&above).and_then(|entry| entry.nodes.first());
            if own.is_some_and(|own| own.size_of_set().is_some())
                || (states_a_size && describe::holds_a_set(document, above))
            {
                self.to_describe.insert(above);
            }
        }
    }

    /// Parents go first, so that an element that has moved takes all that it holds along.
    fn restructure(&mut self, document: &Document) {
        self.to_describe.retain(|node| self.entries.contains_key(node));
        let mut work: Vec<_> = self.to_describe.iter().copied().collect();
        work.sort_by_cached_key(|&node| std::cmp::Reverse(document.ancestry(node).count()));
        while let Some(node) = work.pop() {
            if !self.entries.contains_key(&node) || !document.tree.contains(node) {
                continue;
            }
            let shown = |&child: &NodeId| self.is_shown(document, child);
            let children: Vec<_> = document.tree.children(node).filter(shown).collect();
            let Some(entry) = self.entries.get_mut(&node).filter(|old| old.children != children)
            else {
                continue;
            };
            for child in std::mem::replace(&mut entry.children, children.clone()) {
                let stays = document.tree.contains(child)
                    && document.tree.parent(child) == Some(node)
                    && self.is_shown(document, child);
                if !stays && self.parent_of(child) == Some(node) {
                    self.forget(document, child);
                }
            }
            for child in children {
                if self.parent_of(child) != Some(node) {
                    self.forget(document, child);
                    self.add(document, child, Some(node));
                    work.push(child);
                }
            }
        }
    }

    fn parent_of(&self, node: NodeId) -> Option<NodeId> {
        self.entries.get(&node)?.parent
    }

    fn add(&mut self, document: &Document, node: NodeId, parent: Option<NodeId>) {
        let serial = self.next_serial;
        self.next_serial += 1;
        self.by_serial.insert(serial, node);
        let (children, nodes) = Default::default();
        let entry =
            Entry { serial, parent, children, nodes, has_contents: false, is_warped: false };
        self.entries.insert(node, entry);
        self.to_describe.insert(node);
        self.journal.note_ids(document, node);
    }

    fn forget(&mut self, document: &Document, root: NodeId) {
        let mut gone = vec![root];
        while let Some(node) = gone.pop() {
            let Some(entry) = self.entries.remove(&node) else { continue };
            self.by_serial.remove(&entry.serial);
            self.referrers.remove(&node);
            self.floating.remove(&node);
            self.journal.note_ids(document, node);
            gone.extend(
                entry.children.into_iter().filter(|&own| self.parent_of(own) == Some(node)),
            );
        }
    }

    fn follow_ids(&mut self, document: &Document) {
        let Journal { ids, renamed, .. } = std::mem::take(&mut self.journal);
        if renamed || !ids.is_empty() {
            let is_stale = |node: &&NodeId| {
                renamed || describe::ids_read_by(document, **node).any(|id| ids.contains(id))
            };
            self.to_describe.extend(self.referrers.iter().filter(is_stale));
        }
    }

    /// A focused element that is hidden from the reader leaves the focus with its ancestor.
    fn follow_focus(&mut self, document: &Document) {
        let mut path = document.focused().into_iter().flat_map(|node| document.ancestry(node));
        let node = path.find(|node| self.entries.contains_key(node));
        let focused = node.map(|node| (node, assist::cursor(document, node)));
        let old = std::mem::replace(&mut self.focused, focused);
        if old != focused {
            self.to_describe.extend([old, focused].into_iter().flatten().map(|(node, _)| node));
        }
    }

    fn read_layout(&mut self, document: &mut Document) {
        let mut boxes = std::mem::take(&mut self.boxes);
        document.compositor.build_display_list(&mut document.tree);
        document.tree.take_watched(&mut boxes);
        if !boxes.is_empty() {
            self.to_place.extend(&self.floating);
        }
        self.to_place.insert(document.tree.root());
        for Change { node, what, .. } in boxes.drain(..) {
            if !document.tree.contains(node) {
                continue;
            }
            let is_anonymous = document.tree.tag(node).is_none();
            let Some(node) =
                document.ancestry(node).find(|&node| document.tree.tag(node).is_some())
            else {
                continue;
            };
            let Some(was_warped) = self.entries.get(&node).map(|entry| entry.is_warped) else {
                continue;
            };
            self.to_place.insert(node);
            if was_warped || place::is_warped(document, node) {
                self.mark_below(node, |_| true);
            } else if is_anonymous || what.intersects(Changed::FRAGMENTS | Changed::CHILDREN) {
                self.mark_below(node, |inline| document.tree.layout_node(inline).is_none());
            }
        }
        self.boxes = boxes;
    }

    fn mark_below(&mut self, root: NodeId, descends: impl Fn(NodeId) -> bool) {
        let mut open = vec![root];
        while let Some(entry) = open.pop().and_then(|node| self.entries.get(&node)) {
            self.to_place.extend(&entry.children);
            open.extend(entry.children.iter().filter(|&&child| descends(child)));
        }
    }

    fn describe(&mut self, document: &mut Document, node: NodeId, out: &mut Changes) {
        let Some(entry) = self.entries.get(&node) else { return };
        let children: Vec<_> = entry.children.iter().filter_map(|&own| self.id_of(own)).collect();
        let has_contents = place::has_contents(document, node);
        let mut nodes = vec![describe::describe(document, self, node)];
        if has_contents {
            nodes.push(Node::new(Role::GenericContainer));
            nodes[0].set_children([entry.id(1)]);
            nodes[1].set_children(children);
        } else if document.controls.is_field(node) {
            text::add_runs(document, node, &mut nodes, |part| entry.id(part));
        } else if !children.is_empty() {
            nodes[0].set_children(children);
        }
        match describe::ids_read_by(document, node).next() {
            Some(_) => self.referrers.insert(node),
            None => self.referrers.remove(&node),
        };

        let placement = self.placement(document, node);
        let Some(entry) = self.entries.get_mut(&node) else { return };
        placement.apply(&mut nodes[..=usize::from(has_contents)]);
        let differs = |&(part, node): &(usize, &Node)| entry.nodes.get(part) != Some(node);
        let changed = nodes.iter().enumerate().filter(differs);
        out.extend(changed.map(|(part, node)| (entry.id(part), node.clone())));
        (entry.nodes, entry.has_contents) = (nodes, has_contents);
    }

    fn place(&mut self, document: &mut Document, node: NodeId, out: &mut Changes) {
        if !self.entries.contains_key(&node) {
            return;
        }
        let placement = self.placement(document, node);
        let Some(entry) = self.entries.get_mut(&node) else { return };
        let changed = placement.apply(&mut entry.nodes[..=usize::from(entry.has_contents)]);
        for part in (0..changed.len()).filter(|&part| changed[part]) {
            out.push((entry.id(part), entry.nodes[part].clone()));
        }
    }

    fn placement(&mut self, document: &mut Document, node: NodeId) -> Placement {
        match place::floats(document, node) {
            true => self.floating.insert(node),
            false => self.floating.remove(&node),
        };
        let is_warped = place::is_warped(document, node);
        self.entries.entry(node).and_modify(|entry| entry.is_warped = is_warped);
        Placement::of(document, node)
    }
}

type Changes = Vec<(accesskit::NodeId, Node)>;
