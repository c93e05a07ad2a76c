//! Paints the stale boxes that are in view.

use strata_layout::{Change, Changed, Tree};
use strata_style::Dirty;

use super::{
    Compositor,
    bounds::Bounds,
    boxes::{BoxId, Boxes, Flags, Space},
    chunk::Chunk,
    paint::{self, Brush, Subject},
    reach::{Anchor, Reach, Within},
    scrolling::is_anchored,
    view::View,
};

impl Compositor {
    /// Paints a box that seems to be in view at once, while its data is in the processor's cache.
    pub(super) fn paint_now_or_later(&mut self, id: BoxId, subject: &Subject, mut stale: Flags) {
        let this = &self.boxes()[id];
        // These paint from other boxes, which may not be up to date yet.
        let waits = Flags::INLINE | Flags::HAS_INLINES | Flags::FOLLOWS_TEXT | Flags::FOLLOWS_CELLS;
        if stale.is_empty() {
            return;
        }
        if this.flags.intersects(waits)
            || subject.tree.is_deferred(subject.node)
            || !self.boxes().seems_in_view(id)
        {
            return self.mark_stale(id, subject, stale);
        }
        if this.decoration.ink.is_empty() && !paint::has_decoration(subject) {
            stale -= Flags::STALE_DECORATION;
        }
        self.paint_box(id, subject, stale);
    }

    /// Has chunks painted once they are in view. Until then their ink is an estimate.
    pub(super) fn mark_stale(&mut self, id: BoxId, subject: &Subject, stale: Flags) {
        let this = &mut self.list.boxes[id];
        let mut marked = Flags::empty();
        let mut mark = |flag: Flags, chunk: &mut Chunk, estimate: Bounds| {
            chunk.ink = chunk.ink.union(estimate);
            marked.set(flag, !chunk.ink.is_empty());
        };
        if stale.contains(Flags::STALE_DECORATION) {
            mark(
                Flags::STALE_DECORATION,
                &mut this.decoration,
                paint::estimate_decoration(subject),
            );
        }
        if stale.contains(Flags::STALE_CONTENTS) {
            let estimate = paint::estimate_contents(subject, self.drawings.get(subject.node));
            mark(Flags::STALE_CONTENTS, &mut this.contents, estimate);
        }
        if !marked.is_empty() {
            this.flags |= marked;
            self.boxes_mut().mark_changed(id);
        }
    }

    /// Paints what is stale and in view, and returns whether there was any. Resolving a deferred
    /// box can bring more.
    pub(super) fn repaint(&mut self, tree: &mut Tree) -> bool {
        let mut stale = std::mem::take(&mut self.stale);
        let viewport = View::new(self.boxes()[BoxId::ROOT].border_box().into());
        find_stale(self.boxes(), BoxId::ROOT, &viewport, &mut stale);
        let found_any = !stale.is_empty();
        for (id, flags) in stale.drain(..) {
            let node = self.boxes()[id].node;
            let is_inline = self.boxes()[id].flags.contains(Flags::INLINE);
            if flags.contains(Flags::STALE_CONTENTS) && !is_inline && tree.is_deferred(node) {
                self.boxes_mut()[id].contents.ink =
                    super::chunk::ink(&self.boxes()[id].contents.commands);
                self.boxes_mut()[id].flags.remove(Flags::STALE_CONTENTS);
                self.boxes_mut().mark_changed(id);
                tree.resolve(node);
                let what = Changed::CHILDREN | Changed::FRAGMENTS;
                self.changes.extend((!tree.is_deferred(node)).then_some(Change {
                    node,
                    what,
                    style: Dirty::NONE,
                }));
            } else {
                self.paint_box(id, &Subject::new(tree, node), flags);
            }
        }
        self.stale = stale;
        found_any
    }

    fn paint_box(&mut self, id: BoxId, subject: &Subject, stale: Flags) {
        if stale.contains(Flags::STALE_DECORATION) {
            let mut brush = Brush { out: &mut self.fresh.commands, pictures: &mut self.pictures };
            self.fresh.middle = brush.decoration(subject);
            self.replace_chunk(id, Space::BorderBox);
        }
        if stale.contains(Flags::STALE_CONTENTS) && !self.paint_label(id, subject) {
            let mut brush = Brush { out: &mut self.fresh.commands, pictures: &mut self.pictures };
            let boxes = &self.list.boxes;
            let mut lines = paint::Lines::new(subject, boxes, id, &mut self.atomics);
            self.fresh.middle =
                brush.contents(subject, self.drawings.get(subject.node), &mut lines);
            let hit_area = lines.area;
            self.replace_chunk(id, Space::Contents);
            let contents = &mut self.boxes_mut()[id].contents;
            contents.ink = contents.ink.union(hit_area);
            while let Some((atomic, after)) = self.atomics.pop() {
                if std::mem::replace(&mut self.boxes_mut()[atomic].after, after) != after {
                    self.mark_moved(atomic);
                }
            }
        }
        self.boxes_mut()[id].flags.remove(stale);
        self.boxes_mut().mark_changed(id);
    }

    fn replace_chunk(&mut self, id: BoxId, space: Space) {
        self.commands_rebuilt += self.fresh.commands.len() as u64;
        let boxes = &mut self.list.boxes;
        let anchored = match space {
            Space::BorderBox => Flags::ANCHORED_DECORATION,
            Space::Contents => Flags::ANCHORED_CONTENTS,
        };
        boxes[id].flags.set(anchored, self.fresh.commands.iter().any(is_anchored));
        let ink = super::chunk::ink(&self.fresh.commands);
        if !boxes.has_moved(id) {
            let this = &boxes[id];
            let old = if space == Space::BorderBox { &this.decoration } else { &this.contents };
            old.compare(&self.fresh, ink, |bounds| {
                self.damage.add_damage(boxes.damage_in(id, space, Anchor::Flow, bounds).to_rect());
            });
        }
        let this = &mut boxes[id];
        let kept =
            if space == Space::BorderBox { &mut this.decoration } else { &mut this.contents };
        kept.replace(&mut self.fresh, ink);
    }
}

fn find_stale(boxes: &Boxes, id: BoxId, outer: &View, found: &mut Vec<(BoxId, Flags)>) {
    let this = &boxes[id];
    let mut view = *outer;
    let mut unseen = Flags::empty();
    view.enter(this, boxes.scale);
    unseen.set(
        Flags::STALE_DECORATION,
        !view.window(Anchor::Flow).area.overlaps(this.decoration.ink),
    );
    view.look_inside(this, 0);
    unseen.set(Flags::STALE_CONTENTS, !view.window(Anchor::Flow).area.overlaps(this.contents.ink));
    let stale = (this.flags & Flags::STALE) - unseen;
    if !stale.is_empty() {
        found.push((id, stale));
    }
    let is_wanted = |reach: &Reach| reach.within.contains(Within::STALE) && view.sees(reach);
    let mut index = 0;
    while let Some(child) = boxes.next_child(this, &mut index, is_wanted) {
        find_stale(boxes, child, &view, found);
    }
}
