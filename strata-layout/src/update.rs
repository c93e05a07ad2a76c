//! Brings the boxes up to date after edits.
//!
//! A box's cache holds every question that its parent has asked it, with the answers. When the box
//! changes, the questions are asked again, and the parent hears of it only if an answer differs.

use std::collections::BinaryHeap;

use strata_style::{
    Dirty,
    geom::{Rect, Size},
};

use crate::{
    Change, Changed, NodeId, Role, Tree,
    boxes::Flags,
    compute::{Constraint, Effect, Mode, Space},
    tree::{Kind, NONE},
    units::sane,
};

#[derive(Default)]
pub(crate) struct Queues {
    /// Boxes whose content or style has changed.
    dirty: Vec<NodeId>,
    /// The same during a layout, deepest first.
    by_depth: BinaryHeap<(u32, NodeId)>,
    /// Deferred boxes whose bounds are stale.
    bounds: Vec<NodeId>,
    /// A box at and above which all are in `bounds` already.
    pub bounded: Option<u32>,
    /// Out-of-flow boxes to place.
    pub positioned: Vec<NodeId>,
    /// Boxes whose out-of-flow descendants must be placed.
    pub containers: Vec<NodeId>,
    /// Boxes whose overflow was known, with what it and their `unresolved` were.
    pub overflow: Vec<(NodeId, [Rect; 2])>,
    changed: Vec<NodeId>,
    pub removed: Vec<NodeId>,
    /// Copies of the changes that have been popped, while somebody watches.
    watched: Option<Vec<Change>>,
}

impl Queues {
    pub fn has_edits(&self) -> bool {
        !(self.dirty.is_empty() && self.bounds.is_empty() && self.overflow.is_empty())
    }
}

impl Tree {
    /// Whether [`Tree::layout`] has work to do, or [`Tree::pop_change`] may have an entry.
    pub fn is_dirty(&self) -> bool {
        self.queues.has_edits()
            || !(self.queues.changed.is_empty() && self.queues.removed.is_empty())
            || !self.node(Self::ROOT).has_box()
            || self.font_version != self.fonts.shaper().version
    }

    /// Sets the viewport's size in logical pixels, and the device pixels for each of them.
    pub fn set_viewport(&mut self, size: Size, scale: f32) {
        let size = Size::new(sane(size.width).max(0.0), sane(size.height).max(0.0));
        let scale = if scale > 0.0 { scale.clamp(1.0 / 64.0, 64.0) } else { 1.0 };
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.start_afresh();
        }
        if std::mem::replace(&mut self.viewport, size) != size {
            self.invalidate(Self::ROOT, Flags::UNTRACKED);
        }
    }

    /// Drops every box and cache, so that the next layout owes nothing to earlier ones.
    fn start_afresh(&mut self) {
        self.styles.refresh(self.scale);
        self.drop_boxes(Self::ROOT);
    }

    /// Brings the boxes up to date with the edits.
    pub fn layout(&mut self) {
        self.queues.bounded = None;
        let version = self.fonts.shaper().version;
        if std::mem::replace(&mut self.font_version, version) != version {
            self.start_afresh();
        }
        if !self.node(Self::ROOT).has_box() {
            self.create_box(Self::ROOT);
            self.invalidate(Self::ROOT, Flags::UNTRACKED);
        }

        if !self.queues.has_edits() {
            return;
        }

        self.start_round();
        let mut dirty = std::mem::take(&mut self.queues.dirty);
        for &node in &dirty {
            if self.is_box(node)
                && self.flags(node.slot).contains(Flags::BUILT)
                && !self.is_anonymous(node)
            {
                self.ensure_children(node.slot);
            }
        }
        // Building children restyles none of them, so nothing has joined the queue.
        for node in dirty.drain(..) {
            if self.is_box(node) {
                let depth = self.invalidate_bounds(node.slot);
                self.queues.by_depth.push((depth, node));
            }
        }
        self.queues.dirty = dirty;

        while let Some((depth, node)) = self.queues.by_depth.pop() {
            let (slot, parent) = (node.slot, self.node(node.slot).holder);
            if !self.flags(slot).contains(Flags::DIRTY) {
                continue;
            }
            self.boxed_mut(slot).flags -= Flags::DIRTY;
            match self.revise(slot) {
                Effect::None => {}
                _ if slot == Self::ROOT => self.lay_out_page(),
                _ if self.role(slot) == Role::OutOfFlow => self.queues.positioned.push(node),
                effect => {
                    let flags = &mut self.boxed_mut(parent).flags;
                    let is_queued = flags.contains(Flags::DIRTY);
                    *flags |= Flags::DIRTY;
                    if effect == Effect::Layout {
                        *flags |= Flags::STALE_LAYOUT;
                    }
                    if !is_queued {
                        self.queues.by_depth.push((depth - 1, self.id(parent)));
                    }
                }
            }
        }
        while let Some(node) = self.queues.bounds.pop() {
            if self.is_box(node) {
                self.refresh_bounds(node.slot);
            }
        }
        self.finish();
        self.clamp_scroll_offsets();
        self.finish();
    }

    fn lay_out_page(&mut self) {
        let Size { width, height } = self.viewport;
        // The page stands for `<body>`, whose height is not one that percentages can refer to.
        self.lay_out(Self::ROOT, Constraint::fixed(width, height, false), Mode::Place, 0.0);
        self.position(
            Self::ROOT,
            Rect::new(0.0, 0.0, width, height),
            Space { width, height: None },
        );
    }

    /// The steps that need every box in flow to be in place.
    pub(crate) fn finish(&mut self) {
        self.place_positioned();
        self.refresh_overflow();
    }

    /// Notes that a box's inside has changed. `NONE` and nodes without a box are passed over.
    #[inline]
    pub(crate) fn invalidate(&mut self, slot: u32, stale: Flags) {
        if slot == NONE || !self.node(slot).has_box() {
            return;
        }
        let own = self.boxed_mut(slot);
        let is_queued = own.flags.contains(Flags::DIRTY);
        own.flags |= stale | Flags::DIRTY | Flags::STALE_LAYOUT;
        if !is_queued {
            self.queues.dirty.push(self.id(slot));
        }
        if stale.contains(Flags::STALE_CHILDREN) && self.node(slot).kind == Kind::Anonymous {
            self.invalidate(self.node(slot).parent, stale);
        }
    }

    /// Queues the deferred boxes at and above `slot`, and returns how many boxes there are in all.
    #[inline]
    pub(crate) fn invalidate_bounds(&mut self, mut slot: u32) -> u32 {
        let mut depth = 0;
        while slot != NONE && self.node(slot).has_box() {
            let own = self.boxed_mut(slot);
            if own.flags & (Flags::DEFERRED | Flags::STALE_BOUNDS) == Flags::DEFERRED {
                own.flags |= Flags::STALE_BOUNDS;
                self.queues.bounds.push(self.id(slot));
            }
            slot = self.node(slot).holder;
            depth += 1;
        }
        depth
    }

    #[inline]
    pub(crate) fn report(&mut self, slot: u32, what: Changed, style: Dirty) {
        let own = self.node_mut(slot);
        if !own.has_box() {
            return;
        }
        let is_queued = !own.changed.is_empty();
        own.changed |= what;
        own.restyled |= style;
        if !is_queued {
            self.queues.changed.push(self.id(slot));
        }
    }

    /// Takes the next entry from the queue of changes, in no particular order. A box has at most
    /// one entry at a time, and that of a new box has every flag but [`Changed::REMOVED`].
    #[inline]
    pub fn pop_change(&mut self) -> Option<Change> {
        let change = self.next_change()?;
        if let Some(watched) = &mut self.queues.watched {
            watched.push(change);
        }
        Some(change)
    }

    /// Starts or stops keeping a copy of each popped change, for a second reader.
    pub fn watch_changes(&mut self, on: bool) {
        self.queues.watched = on.then(|| self.queues.watched.take().unwrap_or_default());
    }

    /// Moves the copies kept since the last call to the end of `changes`.
    pub fn take_watched(&mut self, changes: &mut Vec<Change>) {
        if let Some(watched) = &mut self.queues.watched {
            changes.append(watched);
        }
    }

    #[inline]
    fn next_change(&mut self) -> Option<Change> {
        if let Some(node) = self.queues.removed.pop() {
            return Some(Change { node, what: Changed::REMOVED, style: Dirty::NONE });
        }
        loop {
            let node = self.queues.changed.pop()?;
            if self.is_box(node) {
                let own = self.node_mut(node.slot);
                let (what, style) =
                    (std::mem::take(&mut own.changed), std::mem::take(&mut own.restyled));
                if !what.is_empty() {
                    return Some(Change { node, what, style });
                }
            }
        }
    }
}
