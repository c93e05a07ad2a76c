//! Turns edits into queued work.

use std::rc::Rc;

use strata_style::{ComputedStyle, Dirty, SharedStyle, Tag, types::Display};

use super::{Kind, NONE, Node, Tree};
use crate::{
    Changed,
    boxes::{Flags, Generates},
};

impl Tree {
    pub(super) fn text_changed(&mut self, slot: u32, keeps_boxes: bool) {
        let Node { holder, parent, .. } = *self.node(slot);
        if keeps_boxes && holder != NONE {
            self.invalidate(holder, Flags::STALE_TEXT);
        } else if parent != NONE {
            self.children_changed(parent);
        }
    }

    /// From here on, the nodes that there are may have boxes.
    pub(crate) fn start_round(&mut self) {
        self.round = self.round.checked_add(1).unwrap_or_else(|| {
            self.nodes.iter_mut().for_each(|node| node.born = 0);
            1
        });
    }

    /// Queues the box that the children of `element` belong to.
    #[inline]
    pub(super) fn children_changed(&mut self, element: u32) {
        // An element made since the last layout has no box, and inserting it queued the one around it.
        if self.nodes.get(element as usize).is_some_and(|node| node.born != self.round) {
            self.queue_box_around(element);
        }
    }

    fn queue_box_around(&mut self, mut element: u32) {
        let mut has_boxes = true;
        while element != NONE {
            let node = self.node(element);
            if node.has_box() {
                if has_boxes {
                    self.invalidate(element, Flags::STALE_CHILDREN | Flags::STALE_TEXT);
                } else if self.queues.bounded.replace(element) != Some(element) {
                    self.invalidate_bounds(element);
                }
                return;
            }
            has_boxes &= node.holder != NONE;
            element = node.parent;
        }
    }

    pub(super) fn attributes_changed(&mut self, slot: u32, same_kind: bool) {
        if !same_kind {
            self.drop_boxes(slot);
        }
        self.layout_changed(slot, !same_kind);
    }

    #[inline(always)]
    pub(crate) fn restyle(&mut self, slot: u32, style: &SharedStyle) {
        let node = *self.node(slot);
        if Rc::ptr_eq(&self.styles[node.style].computed, style) {
            return;
        }
        self.node_mut(slot).style = self.styles.acquire(style);
        if node.has_box() || node.holder != NONE {
            let old = self.styles[node.style].computed.clone();
            self.style_changed(slot, &old, style);
        } else {
            self.children_changed(node.parent);
        }
        self.styles.release(node.style);
    }

    #[inline(never)]
    fn style_changed(&mut self, slot: u32, old: &ComputedStyle, new: &ComputedStyle) {
        let mut dirty = ComputedStyle::diff(old, new);
        let is_marker = self.is(slot, Tag::Marker);
        if slot != Self::ROOT && (old.display() != new.display() || is_marker) {
            self.drop_boxes(slot);
            if self.generates(slot) == Generates::Nothing {
                self.forget_scroll_offsets(slot);
            }
            return self.layout_changed(slot, true);
        }
        let has_box = self.node(slot).has_box();
        if has_box
            && self.flags(slot).contains(Flags::COLLAPSED_BORDERS)
            && (old.border_styles() != new.border_styles()
                || old.border_colors() != new.border_colors())
        {
            dirty |= Dirty::LAYOUT;
            self.report(self.table_of(slot), Changed::GEOMETRY, Dirty::PAINT);
        }
        if new.display() == Display::TableRow && old.visibility() != new.visibility() {
            dirty |= Dirty::LAYOUT;
        }
        if dirty.contains(Dirty::LAYOUT) {
            self.layout_changed(slot, dirty.contains(Dirty::BOX_TREE));
        }
        if !has_box {
            return self.inline_style_changed(slot, dirty);
        }

        let own = self.boxed(slot);
        let inherits = dirty.contains(Dirty::INHERITED);
        let mut what = Changed::STYLE;
        what.set(Changed::FRAGMENTS, inherits && own.flags.contains(Flags::HAS_LINES));
        if inherits && own.flags.contains(Flags::HAS_ANONYMOUS) {
            self.restyle_anonymous_children(slot);
        }
        if !dirty.is_empty() {
            self.report(slot, what, dirty);
            self.invalidate_bounds(slot);
        }
        let clips_anew =
            (old.overflow_x(), old.overflow_y()) != (new.overflow_x(), new.overflow_y());
        if clips_anew
            || dirty.contains(Dirty::COMPOSITE) && (old.has_transform() || new.has_transform())
        {
            self.invalidate_overflow(self.node(slot).holder);
        }
    }

    /// An inline element's style shows in its own fragments and in those of its texts.
    fn inline_style_changed(&mut self, slot: u32, dirty: Dirty) {
        let mut node = slot;
        while node != NONE && !dirty.is_empty() {
            let Node { holder, kind, first_child, next, .. } = *self.node(node);
            if holder != NONE && (node == slot || kind == Kind::Text) {
                self.report(holder, Changed::FRAGMENTS, dirty);
                self.invalidate_bounds(holder);
                if dirty.contains(Dirty::LAYOUT) {
                    self.invalidate(holder, Flags::STALE_TEXT);
                }
            }
            node = if node == slot { first_child } else { next };
        }
    }

    /// Something that sizes or places the node is different.
    fn layout_changed(&mut self, slot: u32, restructure: bool) {
        let node = *self.node(slot);
        if restructure || !node.has_box() && node.holder == NONE {
            self.children_changed(node.parent);
        }
        if !node.has_box() {
            return;
        }
        self.boxed_mut(slot).cache.clear();
        let children = if restructure { Flags::STALE_CHILDREN } else { Flags::empty() };
        self.invalidate(slot, children | Flags::STALE_TEXT | Flags::UNTRACKED);
    }

    fn forget_scroll_offsets(&mut self, root: u32) {
        let mut slot = root;
        while slot != NONE && !self.scroll_offsets.is_empty() {
            self.scroll_offsets.remove(&slot);
            slot = self.following(slot, root, true);
        }
    }
}
