//! One window's elements: the node tree, what markup has said of each element, and a journal of
//! changes for the next frame's passes.

mod element;
mod host;
mod limits;
mod query;

use strata_layout::{NodeId, NodeMap, Tree};
use strata_render::compositor::Compositor;
use strata_style::{Classes, Declaration, ElementState, Tag};

pub(crate) use element::Element;
pub use host::Host;

use crate::{
    accessibility,
    controls::{Controls, TopLayer},
    event::{Event, EventType, Handler, Observers},
    input::{focus::Focus, highlight::Highlights, scroll::Glides, selection::Selection},
    reactive::Clock,
};

/// Something that happened to the document. The node may be gone by the time a pass reads of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    /// An element that needs more than style was made: a control, an image, an `<svg>`. A button
    /// is one once the page has had a group that may disable it.
    Created(NodeId),
    /// Such an element, other than a button, was removed.
    Removed(NodeId),
    /// A new or moved subtree was put in place. Nothing is journalled for what is new inside it.
    Inserted(NodeId),
    /// The element gained, lost or reordered children.
    Children(NodeId),
    /// The element's classes or inline declarations changed.
    Style(NodeId),
    /// These flags of the element's state flipped.
    State(NodeId, ElementState),
    Attribute(NodeId, &'static str),
    /// The content of a text node changed, in an element that shows its text in a way of its own.
    Text(NodeId),
}

pub(crate) struct Document {
    pub tree: Tree,
    pub compositor: Compositor,
    pub clock: Clock,
    pub controls: Controls,
    pub top_layer: TopLayer,
    pub focus: Focus,
    pub selection: Selection,
    pub highlights: Highlights,
    pub glides: Glides,
    pub observers: Observers,
    #[cfg(feature = "accessibility")]
    pub accessibility: accessibility::Accessibility,
    limits: limits::Limits,
    elements: NodeMap<Element>,
    changes: Vec<Change>,
    /// Counts the clearings of the journal. An element born in this batch has never been styled.
    batch: u32,
    /// The listeners of removed elements. Dropping them runs user code, so the frame does it.
    orphans: Vec<Handler>,
}

fn has_behaviour(tag: Tag) -> bool {
    use Tag::*;
    matches!(tag, Input | Textarea | Select | Option | Optgroup | Fieldset | Progress)
        || matches!(tag, Meter | Details | Dialog | Img | Svg)
}

/// Attributes that mean something as soon as their element is made, whatever its tag.
fn acts_at_once(name: &str) -> bool {
    matches!(name, "autofocus" | "disabled" | "popover" | "colspan" | "rowspan" | "span")
}

impl Document {
    pub fn new(tree: Tree) -> Self {
        let mut elements = NodeMap::default();
        elements.insert(tree.root(), Element::new(0, &[], Classes::EMPTY));
        let changes = vec![Change::Inserted(tree.root())];
        Self {
            tree,
            compositor: Compositor::new(),
            clock: Clock::default(),
            controls: Controls::default(),
            top_layer: TopLayer::default(),
            focus: Focus::default(),
            selection: Selection::default(),
            highlights: Highlights::default(),
            glides: Glides::default(),
            observers: Observers::default(),
            #[cfg(feature = "accessibility")]
            accessibility: Default::default(),
            limits: limits::Limits::default(),
            elements,
            changes,
            batch: 0,
            orphans: Vec::new(),
        }
    }

    /// Makes an element that has no parent yet.
    pub fn create_element(&mut self, tag: Tag) -> NodeId {
        self.create_element_with(tag, &[], Classes::EMPTY)
    }

    /// The same, with literal attributes and a class list of rank 0.
    #[inline(always)]
    pub fn create_element_with(
        &mut self,
        tag: Tag,
        attributes: &'static [(&'static str, &'static str)],
        classes: Classes,
    ) -> NodeId {
        let node = self.tree.create_element(tag);
        self.elements.insert_with(node, || Element::new(self.batch, attributes, classes));
        if has_behaviour(tag) || tag == Tag::Button && self.controls.has_groups {
            self.changes.push(Change::Created(node));
            self.controls.has_groups |= matches!(tag, Tag::Fieldset | Tag::Optgroup);
        }
        for &(name, _) in attributes.iter().filter(|(name, _)| acts_at_once(name)) {
            self.changes.push(Change::Attribute(node, name));
        }
        node
    }

    /// Makes a text in `parent`, in front of `before` or last.
    pub fn add_text(&mut self, parent: NodeId, text: &str, before: Option<NodeId>) -> NodeId {
        let node = self.tree.create_text(if self.limits.admits(text) { text } else { "" });
        self.insert_new(parent, node, before);
        node
    }

    /// Puts `child` into `parent`, in front of `before` or last. It may come from another place.
    pub fn insert(&mut self, parent: NodeId, child: NodeId, before: Option<NodeId>) {
        if let Some(old_parent) = self.tree.parent(child) {
            self.note(old_parent, Change::Children(old_parent));
        }
        self.limits.forget_depth();
        self.insert_new(parent, child, before);
    }

    /// The same, for a child that has no parent.
    #[inline(always)]
    pub fn insert_new(&mut self, parent: NodeId, child: NodeId, before: Option<NodeId>) {
        self.tree.insert(parent, child, before);
        if self.is_settled(parent) {
            self.changes.pop_if(|last| *last == Change::Children(parent));
            self.changes.extend([Change::Inserted(child), Change::Children(parent)]);
        }
    }

    /// Frees a node and all below it. Does nothing if it is gone already.
    pub fn remove(&mut self, node: NodeId) {
        if !self.tree.contains(node) {
            return;
        }
        if let Some(parent) = self.tree.parent(node) {
            self.note(parent, Change::Children(parent));
        }
        accessibility::note_removal(self, node);
        self.tree.remove_with(node, |current, tag| {
            if has_behaviour(tag) {
                self.changes.push(Change::Removed(current));
            }
            if let Some(element) = self.elements.get_mut(current) {
                element.take_listeners(&mut self.orphans);
                self.elements.remove(current);
            }
        });
    }

    pub fn set_text(&mut self, node: NodeId, text: &str) {
        let text = if self.limits.admits(text) { text } else { "" };
        let Some(parent) = self.tree.parent(node) else {
            self.tree.set_text(node, text);
            return;
        };
        if self.tree.text(node).is_some_and(|old| old.is_empty() != text.is_empty()) {
            self.note(parent, Change::Children(parent));
        }
        accessibility::note_text(self, node);
        let own_way = |tag: Tag| tag.is_svg() || matches!(tag, Tag::Option | Tag::Textarea);
        if self.tree.tag(parent).is_some_and(own_way) {
            self.note(parent, Change::Text(node));
        }
        self.tree.set_text(node, text);
    }

    /// Sets one of the element's class lists. Lists with a higher `rank` win.
    #[inline(always)]
    pub fn set_classes(&mut self, node: NodeId, rank: u16, classes: Classes) {
        if self.elements.get_mut(node).is_some_and(|element| element.set_classes(rank, classes)) {
            self.note(node, Change::Style(node));
        }
    }

    /// Sets a property, as `style:width={…}` does.
    pub fn set_declaration(&mut self, node: NodeId, declaration: Declaration) {
        if self.elements.get_mut(node).is_some_and(|element| element.declare(declaration)) {
            self.note(node, Change::Style(node));
        }
    }

    /// Sets an attribute, or removes it. A boolean attribute that is on has the empty value.
    pub fn set_attribute(&mut self, node: NodeId, name: &'static str, value: Option<&str>) {
        // A `src` holds a file, which has limits of its own.
        if value.is_some_and(|value| name != "src" && !self.limits.admits(value)) {
            // This puts a field back to its old value, after too long a paste.
            return self.note(node, Change::Attribute(node, name));
        }
        let Some(element) = self.elements.get_mut(node) else { return };
        if element.set_attribute(name, value) && (self.is_settled(node) || acts_at_once(name)) {
            self.changes.push(Change::Attribute(node, name));
        }
    }

    pub fn set_state(&mut self, node: NodeId, flags: ElementState, on: bool) {
        let Some(element) = self.elements.get_mut(node) else { return };
        let before = element.state;
        element.state.set(flags, on);
        let flipped = before ^ element.state;
        if !flipped.is_empty() {
            self.note(node, Change::State(node, flipped));
        }
    }

    /// Calls `handler` for each such event at `node`.
    pub fn listen<D: Clone + 'static>(
        &mut self,
        node: NodeId,
        event: EventType<D>,
        handler: impl Fn(Event<D>) + 'static,
    ) {
        self.add_listener(node, Handler::new(event, None, handler));
    }

    pub fn add_listener(&mut self, node: NodeId, handler: Handler) {
        if let Some(element) = self.elements.get_mut(node) {
            self.observers.listener_added(node, handler.kind());
            element.add_listener(handler);
        }
    }

    pub fn remove_listener(&mut self, node: NodeId, handler: &Handler) {
        if let Some(element) = self.elements.get_mut(node) {
            element.remove_listener(handler);
        }
    }

    /// For a pass that edits the tree while it reads the elements.
    pub fn tree_and_elements(&mut self) -> (&mut Tree, &NodeMap<Element>) {
        (&mut self.tree, &self.elements)
    }

    /// What has happened since the passes last ran.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether the next frame has anything to do on the document's account.
    pub fn is_dirty(&self) -> bool {
        !self.changes.is_empty() || self.controls.has_notices() || self.compositor.needs_build()
    }

    /// Call once every pass has read the journal.
    pub fn clear_changes(&mut self) {
        self.changes.clear();
        self.limits.start_batch();
        self.batch = self.batch.wrapping_add(1);
    }

    #[inline]
    fn is_settled(&self, element: NodeId) -> bool {
        self.element(element).is_some_and(|element| element.born != self.batch)
    }

    #[inline(always)]
    fn note(&mut self, element: NodeId, change: Change) {
        if self.is_settled(element) && self.changes.last() != Some(&change) {
            self.changes.push(change);
        }
    }
}
