//! Keeps each box's [`Reach`] up to date, with what follows from it.

use super::{BoxId, Boxes, Flags, PaintBox};
use crate::compositor::{
    bounds::Bounds,
    fading::can_fade_colors,
    placement::{Order, Placement},
    reach::{Anchor, Reach, Within},
    resampling::is_scaled,
};

impl PaintBox {
    /// Whether it is drawn as it is, where the flow has put it.
    #[inline]
    pub fn is_plainly_in_flow(&self) -> bool {
        matches!(
            self.placement,
            Placement { order: Order::Block | Order::Atomic, anchor: Anchor::Flow, .. }
        ) && self.compositing.is_none()
            && !self.flags.intersects(Flags::ELIDED | Flags::SCROLLBARS)
    }

    /// Does as [`Boxes::sum_up`] would, for such a box whose children reach `inside` and are all in
    /// flow too.
    #[inline(always)]
    fn sum_up_plainly(&mut self, inside: &Reach) -> bool {
        let origin = self.placement.origin;
        let [held, out_of_flow @ ..] = inside.bounds;
        let is_plain = self.is_plainly_in_flow()
            && (Flags::MOVED | Flags::STALE).contains(self.flags)
            && (self.front, inside.front) == (0, 0)
            && out_of_flow.iter().all(|bounds| bounds.is_empty());
        if is_plain {
            let contents = self.contents.ink.union(inside.flow_ink);
            let ink = contents.union(self.decoration.ink);
            let held = held.union(ink).union(self.border_box().into());
            self.inked_columns = [contents.left, contents.right];
            self.reach = Reach {
                bounds: [held.translate(origin), Bounds::NOTHING, Bounds::NOTHING],
                flow_ink: ink.translate(origin),
                within: inside.within,
                front: 0,
            };
            if self.flags.intersects(Flags::STALE) {
                self.reach.within |= Within::STALE;
            }
        }
        is_plain
    }
}

impl Boxes {
    /// Notes that the box's reach, and so its ancestors', must be found again.
    #[inline]
    pub fn mark_changed(&mut self, mut id: BoxId) {
        while !self[id].reach.changed() {
            self[id].reach.within |= Within::CHANGED;
            let PaintBox { parent: Some(parent), index, .. } = self[id] else { return };
            if let Some(groups) = &mut self[parent].groups {
                groups.mark_changed(index as usize);
            }
            id = parent;
        }
    }

    /// Finds the reach of every changed box from `id` down.
    pub fn refresh(&mut self, id: BoxId) {
        let mut index = 0;
        while let Some(child) = self.next_child(&self[id], &mut index, Reach::changed) {
            let this = &mut self[child];
            if !(this.children.is_empty() && this.sum_up_plainly(&Reach::default())) {
                self.refresh(child);
            }
        }
        self.sum_up(id);
    }

    fn sum_up(&mut self, id: BoxId) {
        let mut groups = self[id].groups.take();
        let children = &self[id].children;
        let reach_of = |range: std::ops::Range<usize>| {
            children
                .iter()
                .take(range.end)
                .skip(range.start)
                .map(|&child| self[child].reach)
                .collect()
        };
        let mut inside: Reach = match &mut groups {
            Some(groups) => groups.refresh(&reach_of),
            None => reach_of(0..children.len()),
        };

        let this = &mut self[id];
        this.groups = groups;
        if this.sum_up_plainly(&inside) {
            return;
        }
        inside.add(Anchor::Flow, this.contents.ink);
        let mut reach = Reach { within: inside.within, ..Reach::default() };
        let mut held = this.decoration.ink.union(this.border_box().into());
        for (anchor, bounds) in inside.parts() {
            if this.holds(anchor) {
                held = held.union(this.scroll_and_clip(anchor, bounds));
            } else {
                reach.add(anchor, this.lift(anchor, bounds));
            }
        }
        reach.add(this.placement.anchor, this.lift(Anchor::Flow, held));
        let held_ink = inside.inked_parts().filter(|&(anchor, _)| this.holds(anchor));
        let ink = held_ink.fold(this.contents.ink, |all, (_, ink)| all.union(ink));
        this.inked_columns = [ink.left, ink.right];
        reach.flow_ink = match this.placement.anchor {
            Anchor::Flow if this.compositing.is_none() => {
                ink.union(this.decoration.ink).translate(this.placement.origin)
            }
            _ => reach.bounds[Anchor::Flow as usize],
        };

        if this.flags.intersects(Flags::STALE) {
            reach.within |= Within::STALE;
        }
        if this.flags.intersects(Flags::ANCHORED) || this.compositing().distorts() {
            reach.within |= Within::ANCHORED;
        }
        let is_context = matches!(this.placement.order, Order::Context(_));
        let isolates = is_context && inside.within.contains(Within::BLENDS);
        if is_context {
            reach.within.set(Within::BLENDS, this.compositing().blends());
        }
        reach.front = match this.placement.order {
            Order::Context(z_index) => u32::try_from(z_index).map_or(0, |z_index| z_index + 1),
            Order::Positioned => inside.front.max(1),
            _ => inside.front,
        };
        this.reach = reach;

        let may_resample = this.compositing.is_some();
        let restacks_cover = std::mem::replace(&mut this.front, inside.front) != inside.front
            && this.has_cover()
            && !is_context;
        let old = this.flags;
        this.flags.set(Flags::ISOLATES, isolates);
        this.flags.set(Flags::FADES_COLORS, can_fade_colors(this));
        if restacks_cover || this.flags != old {
            self.moved.push(id);
        }
        let was_split = || self.resampled.values().any(|inside| inside.scaled == id);
        if may_resample && (is_scaled(&self[id]) || was_split()) {
            self.to_resample.push(id);
        }
    }
}
