//! Finds a box's child boxes, and makes the anonymous ones (CSS Flexbox §4, CSS 2.1 §17.2.1).

use strata_style::{
    ComputedStyle, Dirty, SharedStyle, Tag,
    types::{Display, Float, WhiteSpaceCollapse},
};

use super::{Flags, Generates, Inside};
use crate::{
    Changed, NodeId, Role, Tree,
    tree::{Kind, NONE, is_white_space},
};

struct Builder {
    slot: u32,
    inside: Inside,
    children: Vec<NodeId>,
    /// The anonymous box that takes the next node that cannot be a child itself.
    wrapper: Option<u32>,
    /// How much of the old children has been searched for anonymous boxes to use again.
    searched: usize,
    flags: Flags,
    has_new_box: bool,
    has_order: bool,
    has_marker: bool,
}

impl Tree {
    /// Brings a box's list of children up to date.
    #[inline]
    pub(crate) fn ensure_children(&mut self, slot: u32) {
        if self.flags(slot).contains(Flags::STALE_CHILDREN) {
            self.build_children(slot);
        }
    }

    fn build_children(&mut self, slot: u32) {
        let mut builder = Builder {
            slot,
            inside: self.boxed(slot).inside,
            children: self.scratch.ids.take(),
            wrapper: None,
            searched: 0,
            flags: Flags::BUILT | Flags::STALE_TEXT,
            has_new_box: false,
            has_order: false,
            has_marker: false,
        };
        builder.children.clear();
        if builder.inside != Inside::Replaced {
            let mut content = self.content(slot);
            let mut enter = false;
            while let Some(node) = content.next(self, enter) {
                enter = self.add_child(&mut builder, node);
            }
        }
        if self.is(slot, Tag::Marker) || self.is(slot, Tag::Part) && builder.children.is_empty() {
            builder.flags.set(Flags::HAS_LINES, builder.inside == Inside::Flow);
        }
        while let Some(unused) = self.next_old_anonymous(&mut builder) {
            self.free(unused);
        }
        if builder.has_order {
            builder.children.sort_by_key(|child| match self.role(child.slot) {
                Role::Item => self.computed(child.slot).order(),
                _ => 0,
            });
        }

        let own = self.boxed_mut(slot);
        own.flags -=
            Flags::STALE_CHILDREN | Flags::HAS_LINES | Flags::HAS_ANONYMOUS | Flags::HAS_ASIDE;
        own.flags |= builder.flags;
        if builder.has_new_box || own.children != builder.children {
            own.children.clone_from(&builder.children);
            self.report(slot, Changed::CHILDREN, Dirty::NONE);
        }
        if builder.flags.contains(Flags::HAS_ANONYMOUS) {
            for &child in &builder.children {
                if self.is_anonymous(child) {
                    self.build_children(child.slot);
                }
            }
        }
        self.scratch.ids.give(builder.children);
    }

    /// Whether a text in a block container is more than white space that collapses away.
    #[inline]
    pub(crate) fn needs_line(&self, text: u32) -> bool {
        let node = self.node(text);
        node.holder != NONE
            && (!is_white_space(&self.texts[node.data])
                || self.computed(text).white_space_collapse() != WhiteSpaceCollapse::Collapse)
    }

    /// Returns whether the node's children are content of the same box.
    #[inline]
    fn add_child(&mut self, builder: &mut Builder, node: u32) -> bool {
        let in_flow = builder.inside == Inside::Flow;
        if self.node(node).kind == Kind::Text {
            let is_blank = is_white_space(&self.texts[self.node(node).data]);
            if self.attributes_of(self.node(node).parent).hides_text {
                self.node_mut(node).holder = NONE;
            } else if in_flow {
                self.node_mut(node).holder = builder.slot;
                if self.needs_line(node) {
                    builder.flags |= Flags::HAS_LINES;
                }
                builder.wrapper = builder.wrapper.filter(|_| is_blank);
            } else if is_blank && builder.wrapper.is_none() {
                self.node_mut(node).holder = NONE;
            } else {
                self.wrap(builder, node);
            }
            return false;
        }
        match self.generates(node) {
            Generates::Nothing => return false,
            Generates::Contents => {}
            Generates::Inline if in_flow => {
                builder.flags |= Flags::HAS_LINES;
                builder.wrapper = None;
            }
            Generates::Box if self.accepts(builder.inside, node) => {
                self.add_box(builder, node);
                builder.wrapper = None;
                return false;
            }
            Generates::Inline | Generates::Box => {
                self.wrap(builder, node);
                return false;
            }
        }
        self.node_mut(node).holder = builder.slot;
        !(self.is(node, Tag::Br) || self.is(node, Tag::Wbr))
    }

    /// Whether a box can be a child without an anonymous box in between.
    #[inline]
    fn accepts(&self, parent: Inside, child: u32) -> bool {
        use Display::*;
        let entry = self.entry(child);
        let is_opaque = self.node(child).is_replaced || self.arranges_own_parts(child);
        let display = if is_opaque { Block } else { entry.display };
        let in_table = matches!(
            display,
            TableCaption
                | TableColumn
                | TableColumnGroup
                | TableHeaderGroup
                | TableRowGroup
                | TableFooterGroup
                | TableRow
        );
        entry.position.is_out_of_flow()
            || match parent {
                Inside::Flow => !in_table && display != TableCell,
                Inside::Table => in_table,
                Inside::RowGroup => display == TableRow,
                Inside::Row => display == TableCell,
                Inside::Columns => display == TableColumn,
                Inside::Flex | Inside::Grid | Inside::Replaced => true,
            }
    }

    #[inline]
    fn add_box(&mut self, builder: &mut Builder, node: u32) {
        let entry = self.entry(node);
        let is_floated = entry.computed.float() != Float::None;
        // A table places all its children by itself.
        let has_asides = || matches!(builder.inside, Inside::Flow | Inside::Flex | Inside::Grid);
        let is_legend = self.is(node, Tag::Legend)
            && has_asides()
            && self.is(builder.slot, Tag::Fieldset)
            && !(is_floated
                || entry.position.is_out_of_flow()
                || builder.flags.contains(Flags::HAS_ASIDE));
        // Only one marker hangs outside a box. Any others are ordinary children.
        let is_marker = self.is_outside_marker(node)
            && has_asides()
            && !std::mem::replace(&mut builder.has_marker, true);
        let is_aside = is_legend || is_marker;
        let role = match builder.inside {
            _ if is_aside => Role::Block,
            _ if entry.position.is_out_of_flow() => Role::OutOfFlow,
            Inside::Flex | Inside::Grid => Role::Item,
            Inside::Flow if is_floated => Role::Float,
            Inside::Flow if entry.display.is_inline_level() => Role::Atomic,
            _ => Role::Block,
        };
        builder.has_order |= role == Role::Item && entry.computed.order() != 0;
        let has_place_on_line = role == Role::OutOfFlow
            && builder.inside == Inside::Flow
            && entry.computed.static_display().is_inline_level();
        if role == Role::Atomic || has_place_on_line {
            builder.flags |= Flags::HAS_LINES;
        } else if is_aside {
            builder.flags |= Flags::HAS_ASIDE;
        }

        if !self.node(node).has_box() {
            self.create_box(node);
            builder.has_new_box = true;
            // No table would lay out such a part, so it is blockified (CSS Display 3 §2.7).
            if (role == Role::Item || is_aside) && self.boxed(node).inside.is_table_part() {
                self.boxed_mut(node).inside = Inside::Flow;
            }
        }
        self.node_mut(node).holder = builder.slot;
        builder.children.push(self.id(node));
        let own = self.boxed_mut(node);
        if own.geometry.role != role || own.flags.contains(Flags::ASIDE) != is_aside {
            own.geometry.role = role;
            own.flags.set(Flags::ASIDE, is_aside);
            own.cache.clear();
            self.report(node, Changed::GEOMETRY, Dirty::NONE);
        }
        // An anonymous box may be new to this child, and lack the flags that lead to what it holds.
        if self.flags(node).contains(Flags::LEAKS_POSITIONED)
            && self.node(builder.slot).kind == Kind::Anonymous
        {
            self.queues.containers.push(self.id(node));
        }
    }

    fn wrap(&mut self, builder: &mut Builder, node: u32) {
        let display = match builder.inside {
            Inside::Flex | Inside::Grid => Display::Block,
            Inside::Flow => Display::Table,
            Inside::Table | Inside::RowGroup => Display::TableRow,
            Inside::Row => Display::TableCell,
            Inside::Columns | Inside::Replaced => return self.drop_boxes(node),
        };
        let wrapper = builder.wrapper.unwrap_or_else(|| {
            let wrapper = self.next_old_anonymous(builder).unwrap_or_else(|| {
                let wrapper = self.create(Kind::Anonymous, NONE).slot;
                let owner = self.node(builder.slot);
                self.node_mut(wrapper).parent =
                    if owner.kind == Kind::Anonymous { owner.parent } else { builder.slot };
                self.node_mut(wrapper).style =
                    self.styles.acquire(&self.anonymous_style(builder.slot, display));
                wrapper
            });
            self.add_box(builder, wrapper);
            builder.flags |= Flags::HAS_ANONYMOUS;
            let own = self.boxed_mut(wrapper);
            own.cache.clear();
            own.rare_mut().members.clear();
            wrapper
        });
        builder.wrapper = Some(wrapper);
        let member = self.id(node);
        self.boxed_mut(wrapper).rare_mut().members.push(member);
    }

    fn next_old_anonymous(&self, builder: &mut Builder) -> Option<u32> {
        let own = self.boxed(builder.slot);
        if !own.flags.contains(Flags::HAS_ANONYMOUS) {
            return None;
        }
        let found =
            own.children[builder.searched..].iter().position(|&child| self.is_anonymous(child));
        builder.searched = found.map_or(own.children.len(), |found| builder.searched + found + 1);
        found.map(|_| own.children[builder.searched - 1].slot)
    }

    fn anonymous_style(&self, parent: u32, display: Display) -> SharedStyle {
        let entry = self.entry(parent);
        let make = || SharedStyle::new(ComputedStyle::anonymous(&entry.computed, display));
        if display == Display::Block { entry.anonymous.get_or_init(make).clone() } else { make() }
    }

    pub(crate) fn restyle_anonymous_children(&mut self, slot: u32) {
        for index in 0..self.boxed(slot).children.len() {
            let child = self.boxed(slot).children[index];
            if self.is_anonymous(child) {
                let style = self.anonymous_style(slot, self.entry(child.slot).display);
                self.restyle(child.slot, &style);
            }
        }
    }

    /// A cursor in front of the nodes that make up a box's content.
    #[inline]
    pub(crate) fn content(&self, slot: u32) -> Content {
        Content { slot, member: 0, root: slot, current: NONE }
    }
}

/// Walks an element's descendants, or the members of an anonymous box and theirs. It holds no
/// borrow, so the tree can change on the way.
pub(crate) struct Content {
    slot: u32,
    member: usize,
    root: u32,
    current: u32,
}

impl Content {
    /// The next node. `enter` says whether to go into the last one.
    #[inline]
    pub fn next(&mut self, tree: &Tree, enter: bool) -> Option<u32> {
        let is_anonymous = tree.node(self.slot).kind == Kind::Anonymous;
        self.current = match self.current {
            NONE => tree.node(self.slot).first_child,
            current => tree.following(current, self.root, enter),
        };
        if self.current == NONE && is_anonymous {
            self.root = tree.boxed(self.slot).rare.as_ref()?.members.get(self.member)?.slot;
            self.current = self.root;
            self.member += 1;
        }
        (self.current != NONE).then_some(self.current)
    }
}
