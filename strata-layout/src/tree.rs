//! The one tree: its nodes, and the edits to them.
//!
//! A [`Node`] is a few links. Its text, its style and its box are in pools, and an element gets a
//! box only when its parent's inside is laid out. Edits do no layout: they queue the boxes that
//! they touch.

mod attributes;
mod invalidate;
mod navigate;
mod results;
mod styles;
mod text;

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;
use strata_style::{
    ComputedStyle, Dirty, SharedStyle, Tag,
    geom::{Point, Size},
};

pub use attributes::{ControlSize, Replaced};
pub use navigate::Children;

pub(crate) use attributes::Attributes;
pub(crate) use styles::{Entry, Styles};

use crate::{
    Changed, FreeSlots, NodeId, boxes::LayoutBox, compute::Scratch, pool::Pool, text::Fonts,
    update::Queues,
};

/// The slot that stands for no node and no box.
pub(crate) const NONE: u32 = u32::MAX;

/// With a byte of its own for the variant, a test of it is one comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    Element(Tag),
    Text,
    Marker,
    /// A box that CSS generates. It has no place among the elements.
    Anonymous,
    Free,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    generation: NonZeroU32,
    pub parent: u32,
    pub first_child: u32,
    last_child: u32,
    previous: u32,
    pub next: u32,
    /// A box's parent box, or the box whose lines hold a text or an inline element.
    pub holder: u32,
    pub style: u32,
    /// A slot of `Tree::texts` for a text, and otherwise of `Tree::boxes`.
    pub data: u32,
    pub kind: Kind,
    pub has_attributes: bool,
    pub is_replaced: bool,
    /// What its box has in the queue of changes.
    pub changed: Changed,
    pub restyled: Dirty,
    /// The [`Tree::round`] that it was made in, or zero.
    born: u16,
}

impl Node {
    #[inline]
    pub fn has_box(&self) -> bool {
        self.data != NONE && self.kind != Kind::Text
    }
}

/// Elements and texts, and the boxes that CSS makes of them.
///
/// # Panics
///
/// Methods panic on a node that has been removed, unless they say otherwise.
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    free_nodes: FreeSlots,
    pub(crate) texts: Pool<text::Text>,
    pub(crate) styles: Styles,
    pub(crate) boxes: Pool<LayoutBox>,
    pub(crate) attributes: FxHashMap<u32, Attributes>,
    pub(crate) scroll_offsets: FxHashMap<u32, Point>,
    pub(crate) fonts: Fonts,
    pub(crate) viewport: Size,
    pub(crate) scale: f32,
    /// The version of the fonts that the boxes were laid out with.
    pub(crate) font_version: u32,
    pub(crate) queues: Queues,
    pub(crate) scratch: Scratch,
    pub(crate) nodes_laid_out: u64,
    /// Counts the layouts that had edits. It wraps to one.
    round: u16,
}

impl Default for Tree {
    fn default() -> Self {
        Self::new(Fonts::new())
    }
}

impl Tree {
    pub(crate) const ROOT: u32 = 0;

    /// A tree with only its root, in an empty viewport.
    pub fn new(fonts: Fonts) -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            free_nodes: FreeSlots::default(),
            texts: Pool::default(),
            styles: Styles::new(ComputedStyle::initial()),
            boxes: Pool::default(),
            attributes: FxHashMap::default(),
            scroll_offsets: FxHashMap::default(),
            fonts,
            viewport: Size::ZERO,
            scale: 1.0,
            font_version: 0,
            queues: Queues::default(),
            scratch: Scratch::default(),
            nodes_laid_out: 0,
            round: 1,
        };
        tree.create_element(Tag::Page);
        tree
    }

    /// The page: a block and a scroll container of the viewport's size, whatever its style.
    #[inline]
    pub fn root(&self) -> NodeId {
        self.id(Self::ROOT)
    }

    /// The fonts that text is shaped with. Fonts added to them apply from the next layout.
    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    /// The number of living nodes, with the root and anonymous boxes.
    pub fn node_count(&self) -> usize {
        self.nodes.len() - self.free_nodes.count()
    }

    /// Makes an element with the initial style and no parent.
    #[inline]
    pub fn create_element(&mut self, tag: Tag) -> NodeId {
        self.create(Kind::Element(tag), NONE)
    }

    /// Makes a text node with no parent.
    #[inline(always)]
    pub fn create_text(&mut self, text: &str) -> NodeId {
        let data = self.texts.acquire();
        self.texts[data].set(text);
        self.create(Kind::Text, data)
    }

    /// Makes a node that only marks a place among its siblings.
    #[inline]
    pub fn create_marker(&mut self) -> NodeId {
        self.create(Kind::Marker, NONE)
    }

    #[inline(always)]
    pub(crate) fn create(&mut self, kind: Kind, data: u32) -> NodeId {
        let mut node = Node {
            generation: NonZeroU32::MIN,
            parent: NONE,
            first_child: NONE,
            last_child: NONE,
            previous: NONE,
            next: NONE,
            holder: NONE,
            style: Styles::INITIAL,
            data,
            kind,
            has_attributes: false,
            is_replaced: false,
            changed: Changed::empty(),
            restyled: Dirty::NONE,
            born: self.round,
        };
        let slot = self.free_nodes.take().unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(slot as usize) {
            Some(free) => {
                node.generation = free.generation;
                *free = node;
            }
            None => self.nodes.push(node),
        }
        NodeId { slot, generation: node.generation }
    }

    /// Whether the node has not been removed.
    #[inline]
    pub fn contains(&self, node: NodeId) -> bool {
        self.nodes.get(node.index()).is_some_and(|own| own.generation == node.generation)
    }

    /// An element's tag. Texts, markers and anonymous boxes have none.
    #[inline]
    pub fn tag(&self, node: NodeId) -> Option<Tag> {
        if let Kind::Element(tag) = self.node(self.slot(node)).kind { Some(tag) } else { None }
    }

    /// A text node's text.
    #[inline]
    pub fn text(&self, node: NodeId) -> Option<&str> {
        let node = self.node(self.slot(node));
        (node.kind == Kind::Text).then(|| &*self.texts[node.data])
    }

    /// Replaces a text node's text, and returns whether it differs.
    ///
    /// # Panics
    ///
    /// If the node is not a text node.
    pub fn set_text(&mut self, node: NodeId, text: &str) -> bool {
        let slot = self.slot(node);
        let Node { kind, data, .. } = *self.node(slot);
        assert_eq!(kind, Kind::Text, "only a text node has text");
        let own = &mut self.texts[data];
        if **own == *text {
            return false;
        }
        let keeps_boxes = !is_white_space(own) && !is_white_space(text);
        own.set(text);
        self.text_changed(slot, keeps_boxes);
        true
    }

    /// Puts `child` into `parent`, in front of `before` or else last. A child that is in the tree moves.
    ///
    /// # Panics
    ///
    /// If `parent` is not an element, or `before` is not one of its children.
    #[inline(always)]
    pub fn insert(&mut self, parent: NodeId, child: NodeId, before: Option<NodeId>) {
        let (parent, child) = (self.slot(parent), self.slot(child));
        let Node { kind, last_child, .. } = *self.node(parent);
        assert!(matches!(kind, Kind::Element(_)), "only an element has children");
        debug_assert!(
            self.ancestors(self.id(parent)).all(|node| node.slot != child),
            "a node cannot hold itself"
        );
        if before.is_none() && self.node(child).parent == NONE {
            self.attach(parent, child, last_child, NONE);
        } else {
            self.move_before(parent, child, before.map_or(NONE, |before| self.slot(before)));
        }
    }

    fn move_before(&mut self, parent: u32, child: u32, next: u32) {
        assert!(
            next == NONE || self.node(next).parent == parent,
            "`before` is not a child of `parent`"
        );
        let old = *self.node(child);
        if next == child || (old.parent == parent && old.next == next) {
            return;
        }
        if old.parent == parent {
            self.unlink(child);
        } else if old.parent != NONE {
            self.detach(self.id(child));
        }

        let previous =
            if next == NONE { self.node(parent).last_child } else { self.node(next).previous };
        self.attach(parent, child, previous, next);
    }

    #[inline(always)]
    fn attach(&mut self, parent: u32, child: u32, previous: u32, next: u32) {
        let node = self.node_mut(child);
        (node.parent, node.previous, node.next) = (parent, previous, next);
        self.link(parent, previous, child);
        self.link(parent, child, next);
        self.children_changed(parent);
    }

    /// Takes a node from its parent. It lives on, and can be inserted again.
    pub fn detach(&mut self, node: NodeId) {
        let slot = self.slot(node);
        let parent = self.node(slot).parent;
        if parent != NONE {
            self.drop_boxes(slot);
            self.unlink(slot);
            self.children_changed(parent);
        }
    }

    /// Frees a node and all that it holds. A node that is gone already is passed over.
    ///
    /// # Panics
    ///
    /// If the node is the root.
    pub fn remove(&mut self, node: NodeId) {
        self.remove_with(node, |_, _| {});
    }

    /// Like [`remove`](Self::remove), and tells `freed` of each element that goes.
    #[inline]
    pub fn remove_with(&mut self, node: NodeId, mut freed: impl FnMut(NodeId, Tag)) {
        if !self.contains(node) {
            return;
        }
        assert_ne!(node.slot, Self::ROOT, "the root cannot be removed");
        let parent = self.node(node.slot).parent;
        if parent != NONE {
            self.unlink(node.slot);
            self.children_changed(parent);
        }
        let mut slot = node.slot;
        while slot != NONE {
            let Node { first_child, next, parent, kind, .. } = *self.node(slot);
            if first_child == NONE {
                if let Kind::Element(tag) = kind {
                    freed(self.id(slot), tag);
                }
                self.free(slot);
                slot = if next == NONE { parent } else { next };
            } else {
                self.node_mut(slot).first_child = NONE;
                slot = first_child;
            }
        }
    }

    #[inline]
    pub(crate) fn free(&mut self, slot: u32) {
        let Node { kind, data, style, has_attributes, .. } = *self.node(slot);
        if kind == Kind::Text {
            self.texts[data].recycle();
            self.texts.release(data);
        } else {
            if data != NONE {
                self.drop_box(slot);
            }
            if has_attributes || !self.scroll_offsets.is_empty() {
                self.forget_attributes(slot);
            }
            self.styles.release(style);
        }
        self.free_nodes.insert(slot);
        let node = self.node_mut(slot);
        node.generation = node.generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        (node.next, node.kind, node.data, node.holder) = (NONE, Kind::Free, NONE, NONE);
    }

    fn forget_attributes(&mut self, slot: u32) {
        if self.node(slot).is_replaced {
            self.queues.removed.push(self.id(slot));
        }
        if self.node(slot).has_attributes {
            self.attributes.remove(&slot);
        }
        self.scroll_offsets.remove(&slot);
    }

    fn unlink(&mut self, slot: u32) {
        let node = self.node_mut(slot);
        let Node { parent, previous, next, .. } = *node;
        (node.parent, node.previous, node.next) = (NONE, NONE, NONE);
        self.link(parent, previous, next);
    }

    /// Makes two children of `parent` neighbours. `NONE` is the start or the end of the list.
    #[inline]
    fn link(&mut self, parent: u32, previous: u32, next: u32) {
        match previous {
            NONE => self.node_mut(parent).first_child = next,
            _ => self.node_mut(previous).next = next,
        }
        match next {
            NONE => self.node_mut(parent).last_child = previous,
            _ => self.node_mut(next).previous = previous,
        }
    }

    /// The style of an element or an anonymous box. A text has its parent's.
    #[inline]
    pub fn style(&self, node: NodeId) -> &SharedStyle {
        &self.styles[self.style_slot(self.slot(node))].computed
    }

    /// Gives an element its style, and queues whatever work the difference calls for.
    #[inline]
    pub fn set_style(&mut self, node: NodeId, style: &SharedStyle) {
        self.restyle(self.slot(node), style);
    }

    /// Styles the elements within `root` in document order, from `first` on, for as long as `style`
    /// has one for the element with that tag and parent. Returns the first for which it has none.
    #[inline]
    pub fn set_styles<'a>(
        &mut self,
        first: NodeId,
        root: NodeId,
        mut style: impl FnMut(NodeId, Tag, NodeId) -> Option<&'a SharedStyle>,
    ) -> Option<NodeId> {
        let mut slot = self.slot(first);
        while slot != NONE {
            if let Node { kind: Kind::Element(tag), parent, generation, .. } = *self.node(slot) {
                let node = NodeId { slot, generation };
                match self.optional_id(parent).and_then(|parent| style(node, tag, parent)) {
                    Some(style) => self.restyle(slot, style),
                    None => return Some(node),
                }
            }
            slot = self.following(slot, root.slot, true);
        }
        None
    }

    /// The viewport's size in logical pixels.
    pub fn viewport(&self) -> Size {
        self.viewport
    }

    /// Device pixels for each logical one.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    #[inline]
    #[track_caller]
    pub(crate) fn slot(&self, node: NodeId) -> u32 {
        assert!(self.contains(node), "{node:?} has been removed");
        node.slot
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> NodeId {
        NodeId { slot, generation: self.node(slot).generation }
    }

    #[inline]
    pub(crate) fn optional_id(&self, slot: u32) -> Option<NodeId> {
        (slot != NONE).then(|| self.id(slot))
    }

    #[inline]
    pub(crate) fn node(&self, slot: u32) -> &Node {
        &self.nodes[slot as usize]
    }

    #[inline]
    pub(crate) fn node_mut(&mut self, slot: u32) -> &mut Node {
        &mut self.nodes[slot as usize]
    }

    /// The style of any node, with what layout derives from it.
    #[inline]
    pub(crate) fn entry(&self, slot: u32) -> &Entry {
        &self.styles[self.style_slot(slot)]
    }

    #[inline]
    pub(crate) fn computed(&self, slot: u32) -> &ComputedStyle {
        &self.entry(slot).computed
    }

    #[inline]
    pub(crate) fn is(&self, slot: u32, tag: Tag) -> bool {
        self.node(slot).kind == Kind::Element(tag)
    }

    #[inline]
    pub(crate) fn style_slot(&self, slot: u32) -> u32 {
        let node = self.node(slot);
        if node.kind == Kind::Text && node.parent != NONE {
            self.node(node.parent).style
        } else {
            node.style
        }
    }
}

/// Whether a text has only what `white-space: normal` collapses.
pub(crate) fn is_white_space(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_whitespace())
}
