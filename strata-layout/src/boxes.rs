//! The box tree (CSS Display 3).
//!
//! A box belongs to a node, and its parent is that node's `holder`. Texts and inline elements have
//! no boxes: they are fragments of the box that holds their lines. A block container keeps lines
//! and blocks side by side, so anonymous boxes are needed only in flex, grid and table layout.

mod build;

use strata_style::{
    Dirty, Tag,
    geom::{EdgeInsets, Rect},
    types::{Display, ListStylePosition},
};

use crate::{
    Changed, ControlSize, Fragment, Frame, LayoutNode, NodeId, Role, Tree,
    compute::Cache,
    inline::Paragraph,
    pool::recycle,
    tree::{Kind, NONE},
};

/// The algorithm that lays out a box's inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Inside {
    #[default]
    Flow,
    Flex,
    Grid,
    Replaced,
    Table,
    /// This and those below are laid out by their table.
    RowGroup,
    Row,
    Columns,
}

impl Inside {
    pub fn is_table_part(self) -> bool {
        matches!(self, Self::RowGroup | Self::Row | Self::Columns)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        /// `children` must be built before it is read.
        const STALE_CHILDREN = 1;
        /// The paragraph must be collected and shaped before it is read.
        const STALE_TEXT = 1 << 1;
        /// `unresolved` must be estimated again.
        const STALE_BOUNDS = 1 << 2;
        /// The box is in `Queues::dirty`.
        const DIRTY = 1 << 3;
        /// `children` has been built at least once.
        const BUILT = 1 << 4;
        /// The parent relies on an answer that is not in the cache, so any change concerns it.
        const UNTRACKED = 1 << 5;
        /// The inside has not been laid out.
        const DEFERRED = 1 << 6;
        /// The inside has been laid out, and stays so.
        const RESOLVED = 1 << 7;
        /// Some of the content is inline.
        const HAS_LINES = 1 << 8;
        const HAS_ANONYMOUS = 1 << 9;
        /// Floats have come out of the box into its parent's formatting context.
        const HAS_FLOATS = 1 << 10;
        /// The box is between an out-of-flow box and its containing block, or is that block.
        const HOLDS_POSITIONED = 1 << 11;
        /// Such a containing block is outside the box.
        const LEAKS_POSITIONED = 1 << 12;
        /// An outside list marker or a fieldset's legend, which is not part of its parent's content.
        const ASIDE = 1 << 13;
        const HAS_ASIDE = 1 << 14;
        const COLLAPSED_BORDERS = 1 << 15;
        /// `overflow` and `unresolved` are up to date.
        const KNOWS_OVERFLOW = 1 << 16;
        /// More than the intrinsic widths of a dirty box may have changed.
        const STALE_LAYOUT = 1 << 17;
    }
}

#[derive(Default)]
pub(crate) struct LayoutBox {
    pub geometry: LayoutNode,
    pub inside: Inside,
    pub flags: Flags,
    pub children: Vec<NodeId>,
    pub cache: Cache,
    /// The scrollable overflow (CSS Overflow 3 §2.2), without the insides of deferred boxes.
    pub overflow: Rect,
    /// Holds the insides of the deferred boxes in this one, or its own if it is deferred. Ink past
    /// the end of their lines is left out.
    pub unresolved: Rect,
    pub paragraph: Option<Box<Paragraph>>,
    pub rare: Option<Box<Rare>>,
}

/// What few boxes need.
#[derive(Default)]
pub(crate) struct Rare {
    /// The nodes that an anonymous box wraps.
    pub members: Vec<NodeId>,
    pub frame: Option<Frame>,
    /// The share of collapsed borders that a table or a cell makes room for.
    pub collapsed_border: EdgeInsets<f32>,
    /// The width at which a table's columns get their percentages, if that exceeds its max-content width.
    pub width_for_percentages: f32,
    /// Where an out-of-flow box would be in flow, relative to its parent (CSS Position 3 §3.5).
    pub static_area: Rect,
    /// A grid's tracks, kept while it has out-of-flow children.
    pub tracks: Option<taffy::DetailedGridInfo>,
}

impl LayoutBox {
    pub fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    pub fn collapsed_border(&self) -> EdgeInsets<f32> {
        self.rare.as_ref().map_or(EdgeInsets::ZERO, |rare| rare.collapsed_border)
    }

    pub fn fragments(&self) -> &[Fragment] {
        self.paragraph.as_ref().map_or(&[], |paragraph| &paragraph.fragments)
    }
}

/// What an element contributes to the box tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Generates {
    Nothing,
    /// Only what its children do.
    Contents,
    /// Fragments on lines.
    Inline,
    Box,
}

impl Tree {
    #[inline]
    pub(crate) fn boxed(&self, slot: u32) -> &LayoutBox {
        &self.boxes[self.node(slot).data]
    }

    #[inline]
    pub(crate) fn boxed_mut(&mut self, slot: u32) -> &mut LayoutBox {
        let data = self.node(slot).data;
        &mut self.boxes[data]
    }

    #[inline]
    pub(crate) fn flags(&self, slot: u32) -> Flags {
        self.boxed(slot).flags
    }

    #[inline]
    pub(crate) fn role(&self, slot: u32) -> Role {
        self.boxed(slot).geometry.role
    }

    /// Whether a handle that was kept for later still names a box.
    #[inline]
    pub(crate) fn is_box(&self, node: NodeId) -> bool {
        self.contains(node) && self.node(node.slot).has_box()
    }

    #[inline]
    pub(crate) fn child_box(&self, slot: u32, index: usize) -> Option<u32> {
        self.boxed(slot).children.get(index).map(|child| child.slot)
    }

    #[inline]
    pub(crate) fn generates(&self, slot: u32) -> Generates {
        let node = self.node(slot);
        let Kind::Element(tag) = node.kind else { return Generates::Nothing };
        let entry = &self.styles[node.style];
        match (entry.display, tag) {
            (Display::None, _) => Generates::Nothing,
            (_, Tag::Br | Tag::Wbr) => Generates::Inline,
            (Display::Contents, _) if node.is_replaced => Generates::Nothing,
            (Display::Contents, _) => Generates::Contents,
            (_, Tag::Marker) if self.is_outside_marker(slot) => Generates::Box,
            (Display::Inline, Tag::Button | Tag::Fieldset | Tag::Select) => Generates::Box,
            (Display::Inline, _)
                if !node.is_replaced && self.attributes_of(slot).control.is_none() =>
            {
                Generates::Inline
            }
            _ => Generates::Box,
        }
    }

    pub(crate) fn is_outside_marker(&self, slot: u32) -> bool {
        self.is(slot, Tag::Marker)
            && self.computed(slot).list_style_position() == ListStylePosition::Outside
    }

    /// Whether the box keeps its floats and its children's margins to itself (CSS 2.1 §9.4.1).
    #[inline]
    pub(crate) fn is_formatting_root(&self, slot: u32) -> bool {
        let (own, entry) = (self.boxed(slot), self.entry(slot));
        own.inside != Inside::Flow
            || own.geometry.role != Role::Block
            || entry.is_formatting_root
            || own.flags.contains(Flags::ASIDE)
            || self.attributes_of(slot).control.is_some()
            || matches!(
                self.node(slot).kind,
                Kind::Element(Tag::Page | Tag::Button | Tag::Fieldset | Tag::Select)
            )
    }

    /// Whether it is a control on whose inside `display` has no effect. A checkbox has no parts.
    #[inline]
    fn arranges_own_parts(&self, slot: u32) -> bool {
        matches!(self.node(slot).kind, Kind::Element(Tag::Input | Tag::Select | Tag::Textarea))
            && !matches!(self.attributes_of(slot).control, Some(ControlSize::Fixed(_)))
    }

    pub(crate) fn create_box(&mut self, slot: u32) {
        let inside = match self.entry(slot).display {
            _ if slot == Self::ROOT => Inside::Flow,
            _ if self.node(slot).is_replaced => Inside::Replaced,
            _ if self.arranges_own_parts(slot) => Inside::Flow,
            Display::Flex | Display::InlineFlex => Inside::Flex,
            Display::Grid | Display::InlineGrid => Inside::Grid,
            Display::Table | Display::InlineTable => Inside::Table,
            Display::TableRowGroup | Display::TableHeaderGroup | Display::TableFooterGroup => {
                Inside::RowGroup
            }
            Display::TableRow => Inside::Row,
            Display::TableColumn | Display::TableColumnGroup => Inside::Columns,
            _ => Inside::Flow,
        };
        self.node_mut(slot).data = self.boxes.acquire();
        let own = self.boxed_mut(slot);
        own.geometry = LayoutNode::default();
        own.inside = inside;
        own.flags = Flags::STALE_CHILDREN | Flags::STALE_TEXT;
        self.node_mut(slot).changed = Changed::empty();
        self.report(slot, Changed::all() - Changed::REMOVED, Dirty::all());
    }

    /// Drops the boxes of a node and of all that it holds.
    pub(crate) fn drop_boxes(&mut self, root: u32) {
        let mut slot = root;
        while slot != NONE {
            let node = self.node_mut(slot);
            let was_in_use = std::mem::replace(&mut node.holder, NONE) != NONE || node.has_box();
            if node.has_box() {
                self.drop_box(slot);
            }
            slot = self.following(slot, root, was_in_use);
        }
    }

    /// Drops one box, and the anonymous boxes that it made.
    pub(crate) fn drop_box(&mut self, slot: u32) {
        if self.flags(slot).contains(Flags::HAS_ANONYMOUS) {
            for index in 0..self.boxed(slot).children.len() {
                let child = self.boxed(slot).children[index];
                if self.is_anonymous(child) {
                    self.free(child.slot);
                }
            }
        }
        let own = self.boxed_mut(slot);
        recycle(&mut own.children);
        own.cache.clear();
        if let Some(paragraph) = &mut own.paragraph {
            paragraph.recycle();
        }
        if let Some(rare) = &mut own.rare {
            recycle(&mut rare.members);
            (rare.frame, rare.tracks) = (None, None);
        }
        let data = std::mem::replace(&mut self.node_mut(slot).data, NONE);
        self.boxes.release(data);
    }

    pub(crate) fn is_anonymous(&self, node: NodeId) -> bool {
        self.contains(node) && self.node(node.slot).kind == Kind::Anonymous
    }

    /// The table that a cell or another part belongs to, or the table itself.
    pub(crate) fn table_of(&self, mut slot: u32) -> u32 {
        while self.boxed(slot).inside != Inside::Table && self.is_held(slot) {
            slot = self.node(slot).holder;
        }
        slot
    }

    /// Whether the node's holder is still a box. Between an edit and the next layout it may not be.
    #[inline]
    pub(crate) fn is_held(&self, slot: u32) -> bool {
        let holder = self.node(slot).holder;
        holder != NONE && self.node(holder).has_box()
    }
}
