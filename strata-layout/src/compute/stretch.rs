//! Gives a box that is laid out another width, where that changes no height. Resizing a window does
//! this to most boxes.

use strata_style::{Dirty, Tag, types::Position};

use super::Constraint;
use crate::{
    Changed, Role, Tree,
    boxes::{Flags, Inside},
};

impl Tree {
    /// Lays a box out for a constraint that differs from its last only in the width, if it holds a
    /// plain line that still fits, or a stack of such labels. Its outcome then stays as it was.
    #[inline]
    pub(super) fn stretch(&mut self, slot: u32, constraint: Constraint) -> bool {
        let is_done = self.stretch_inside(slot, constraint);
        if is_done {
            self.children_placed(slot);
        }
        is_done
    }

    #[inline(always)]
    fn stretch_inside(&mut self, slot: u32, constraint: Constraint) -> bool {
        let (node, own) = (self.node(slot), self.boxed(slot));
        let unwanted = Flags::STALE_CHILDREN | Flags::HAS_ASIDE | Flags::COLLAPSED_BORDERS;
        let (flags, entry) = (own.flags, &self.styles[node.style]);
        let is_plain = own.inside == Inside::Flow
            && flags & (Flags::RESOLVED | unwanted) == Flags::RESOLVED
            && !(entry.computed.has_columns() || self.is(slot, Tag::Fieldset));
        if !is_plain {
            return false;
        }
        let inset = entry.border + entry.padding(constraint.basis);
        let room = inset.left..inset.left + (constraint.width - inset.horizontal()).max(0.0);
        let is_done = match flags.contains(Flags::HAS_LINES) {
            true => !flags.contains(Flags::STALE_TEXT) && self.slide_plain_line(slot, room),
            false => self.stretch_labels(slot, room.start, room.end),
        };
        if is_done {
            self.nodes_laid_out += 1;
            if let Some((placed, _)) = &mut self.boxed_mut(slot).cache.placed {
                placed.width = constraint.width;
            }
        }
        is_done
    }

    /// It may give up half-way. The general way then finds those labels done.
    #[inline(never)]
    fn stretch_labels(&mut self, parent: u32, left: f32, right: f32) -> bool {
        for index in 0..self.boxed(parent).children.len() {
            let slot = self.boxed(parent).children[index].slot;
            let (own, entry) = (self.boxed(slot), self.entry(slot));
            let fills = own.flags.contains(Flags::HAS_LINES)
                && own.geometry.role == Role::Block
                && entry.position == Position::Static
                && !(entry.has_percent_margin || entry.is_scroll_container)
                && self.fills_its_room(slot)
                && !self.has_own_width(slot)
                && self.block_alignment(parent, slot).is_none();
            let Some((placed, _)) = own.cache.placed.filter(|_| fills) else { return false };
            let margin = own.geometry.margin;
            let width = (right - margin.right) - (left + margin.left);
            if !self.stretch_inside(slot, Constraint { width, ..placed }) {
                return false;
            }
            self.boxed_mut(slot).geometry.rect.width = width;
            self.report(slot, Changed::GEOMETRY, Dirty::NONE);
            // The parent's overflow is found again anyway.
            self.find_label_overflow(slot);
        }
        true
    }
}
