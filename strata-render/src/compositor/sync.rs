//! Applies the layout tree's changes to the boxes, and damages what they showed before.

use strata_layout::{Change, Changed, FragmentKind, NodeId, Role, Tree};
use strata_style::{
    Dirty,
    geom::Point,
    types::{Display, Position},
};

use super::{
    Compositor,
    boxes::{BoxId, Flags, PaintBox, Space},
    paint::{self, Subject},
    placement::{
        Compositing, Order, Placement, composite, is_layered_inline, may_composite, place,
    },
    reach::{Anchor, Groups},
    scrollbar,
    scrolling::Scroll,
};

/// A box to bring up to date.
#[derive(Debug, Clone, Copy)]
pub(super) struct Job {
    pub id: BoxId,
    pub what: Changed,
    pub style: Dirty,
}

impl Job {
    fn everything(id: BoxId) -> Self {
        Self { id, what: Changed::all(), style: Dirty::all() }
    }
}

impl Compositor {
    /// Drains the tree's queue, and returns whether there was anything to do.
    pub(super) fn sync(&mut self, tree: &mut Tree) -> bool {
        let mut changes = std::mem::take(&mut self.changes);
        while let Some(change) = tree.pop_change() {
            if change.what.contains(Changed::REMOVED) {
                self.drawings.remove(change.node);
            } else if self.boxes().find(change.node).is_some() {
                changes.push(change);
            }
        }
        let is_first = self.boxes().is_empty();
        if is_first {
            let root = self.boxes_mut().create(tree.root(), None, Flags::empty());
            self.run(tree, Job::everything(root));
        }
        let mut all = Changed::empty();
        for Change { node, what, style } in changes.drain(..) {
            all |= what;
            // Inline elements are brought up to date with the box that holds their lines.
            if let Some(id) = self.boxes().find(node)
                && !self.boxes()[id].flags.contains(Flags::INLINE)
            {
                let job = Job { id, what, style };
                if !self.carry(tree, job) {
                    if !has_box(tree, node) {
                        continue;
                    }
                    self.run(tree, job);
                }
                self.repaint_followers(tree, job);
            }
        }
        self.changes = changes;

        if !self.top_layer.is_empty() && !all.is_empty() {
            self.run(tree, Job { id: BoxId::ROOT, what: Changed::CHILDREN, style: Dirty::NONE });
        }
        if is_first || !all.difference(Changed::FRAGMENTS).is_empty() {
            self.stick(tree);
        }
        is_first || !all.is_empty()
    }

    /// Does a job and all that it leads to.
    fn run(&mut self, tree: &mut Tree, job: Job) {
        self.jobs.push(job);
        let mut model = None;
        while let Some(job) = self.jobs.pop() {
            let is_new = job.what == Changed::all();
            if is_new && model.is_some_and(|model| self.set_up_like(tree, job.id, model)) {
                continue;
            }
            if is_new && !tree.is_deferred(self.boxes()[job.id].node) {
                self.mark_moved(job.id);
            }
            model = is_new.then_some(job.id);
            self.update_box(tree, job);
            if self.boxes()[job.id].flags.intersects(Flags::SCROLLS | Flags::SCROLLBARS) {
                self.update_scrollbars(tree, job.id);
            }
        }
    }

    /// Sets up a new deferred box as [`update_box`](Self::update_box) has set up `model`, if that is
    /// a plain sibling with the same style. Most rows of a long list have one.
    #[inline]
    fn set_up_like(&mut self, tree: &Tree, id: BoxId, model: BoxId) -> bool {
        let (&PaintBox { node, parent, .. }, model) = (&self.boxes()[id], &self.boxes()[model]);
        let is_plain = Flags::STALE.contains(model.flags) && model.compositing.is_none();
        if !(is_plain && model.parent == parent && tree.is_deferred(node)) {
            return false;
        }
        let subject = Subject::new(tree, node);
        let Some(layout) = subject.layout else { return false };
        let is_alike = std::ptr::eq(subject.style, &**tree.style(model.node))
            && matches!(
                (model.placement.order, layout.role),
                (Order::Block, Role::Block) | (Order::Atomic, Role::Item) | (Order::Positioned, _)
            )
            && !(tree.has_collapsed_borders(node) || self.top_layer.contains(&node));
        if is_alike {
            let placement = Placement { origin: layout.rect.origin(), ..model.placement };
            let this = &mut self.boxes_mut()[id];
            this.placement = placement;
            (this.size, this.content_box) = (layout.rect.size(), layout.content_box());
            self.mark_stale(id, &subject, Flags::STALE);
        }
        is_alike
    }

    fn update_box(&mut self, tree: &Tree, job @ Job { id, what, style }: Job) {
        let subject = Subject::new(tree, self.boxes()[id].node);
        let this = &mut self.list.boxes[id];
        let geometry =
            subject.layout.map_or(Default::default(), |own| (own.rect.size(), own.content_box()));
        let is_reshaped = geometry != (this.size, this.content_box)
            || subject.layout.is_none()
            || (what.contains(Changed::GEOMETRY) && tree.frame(subject.node).is_some());
        let is_restyled = style.intersects(Dirty::PAINT | Dirty::BOX_TREE);
        if is_reshaped {
            // A new decoration damages all of the box anyway. If it counts as moved, its
            // descendants need not climb to the root to place their own damage.
            let covers_children = this.size != geometry.0
                && !(this.decoration.commands.is_empty() || this.children.is_empty());
            (this.size, this.content_box) = geometry;
            self.boxes_mut().mark_changed(id);
            if id == BoxId::ROOT || covers_children {
                self.mark_moved(id);
            }
        }
        if what.contains(Changed::STYLE) || subject.layout.is_none() {
            self.update_flags(id, &subject);
            self.repaint_collapsed_borders(id, &subject);
        }
        if is_reshaped || what.intersects(Changed::STYLE | Changed::GEOMETRY | Changed::SCROLL) {
            self.update_placement(id, &subject, is_reshaped || is_restyled);
        }

        let is_rebuilt = what.intersects(Changed::CHILDREN | Changed::FRAGMENTS);
        let mut stale = Flags::empty();
        if is_reshaped || is_restyled {
            stale = Flags::STALE;
        } else if is_rebuilt || (what.contains(Changed::GEOMETRY) && tree.is_deferred(subject.node))
        {
            stale = Flags::STALE_CONTENTS;
        }
        let is_childless =
            || self.boxes()[id].children.is_empty() && tree.is_deferred(subject.node);
        if is_rebuilt && !is_childless() {
            self.update_children(&subject, job);
            self.find_elided(&subject, id);
        }
        self.paint_now_or_later(id, &subject, stale);
    }

    fn update_flags(&mut self, id: BoxId, subject: &Subject) {
        let flags = &mut self.list.boxes[id].flags;
        let is_sticky = subject.style.position() == Position::Sticky;
        if is_sticky && !flags.contains(Flags::STICKY) {
            self.sticky.push((0, id));
        }
        flags.set(Flags::STICKY, is_sticky);
        flags.set(Flags::SCROLLS, scrollbar::axes(subject) != [false; 2]);
        flags.set(Flags::FOLLOWS_TEXT, paint::follows_text(subject.style));
        flags.set(Flags::FOLLOWS_CELLS, paint::follows_cells(subject));
        self.has_followers |= flags.intersects(Flags::FOLLOWS_TEXT | Flags::FOLLOWS_CELLS);
    }

    fn update_placement(&mut self, id: BoxId, subject: &Subject, is_repainted: bool) {
        let (placement, this) = (place(subject), &self.boxes()[id]);
        if this.compositing.is_some()
            || may_composite(subject, &placement)
            || self.top_layer.contains(&subject.node)
        {
            self.update_compositing(id, subject, placement, is_repainted);
        } else if this.placement != placement {
            // Rows far down a list are placed and moved unseen. Painting one damages what it shows.
            if this.is_blank() && subject.tree.is_deferred(subject.node) {
                self.boxes_mut().mark_changed(id);
            } else {
                self.mark_moved(id);
            }
            self.boxes_mut()[id].placement = placement;
        }
    }

    #[inline(never)]
    fn update_compositing(
        &mut self,
        id: BoxId,
        subject: &Subject,
        mut placement: Placement,
        is_repainted: bool,
    ) {
        let mut compositing = composite(subject, &mut placement);
        if self.top_layer.contains(&subject.node) {
            placement.origin += page_origin(subject.tree, subject.tree.box_parent(subject.node));
            placement.order = Order::Context(i32::MAX);
            placement.anchor = placement.anchor.max(Anchor::Absolute);
        }
        let this = &self.list.boxes[id];
        let old = this.compositing();
        if this.flags.contains(Flags::STICKY) {
            compositing.stuck = old.stuck;
        }
        if id != BoxId::ROOT {
            let kept = old.effects.as_ref().filter(|_| !is_repainted);
            compositing.effects = paint::effects(subject, kept, &mut self.pictures);
        }
        self.set_placement(id, placement, compositing);
    }

    pub(super) fn set_placement(
        &mut self,
        id: BoxId,
        placement: Placement,
        compositing: Compositing,
    ) {
        let this = &self.boxes()[id];
        let composites_alike = *this.compositing() == compositing;
        if this.placement == placement && composites_alike {
            return;
        }
        let old = this.compositing();
        if this.placement == placement
            && *old == (Compositing { scroll: old.scroll, ..compositing.clone() })
        {
            self.scrolled.push(Scroll { id, from: old.scroll, inked_columns: this.inked_columns });
            self.boxes_mut().mark_changed(id);
        } else {
            self.mark_moved(id);
        }
        let this = &mut self.boxes_mut()[id];
        this.placement = placement;
        match &mut this.compositing {
            _ if composites_alike => {}
            Some(kept) => **kept = compositing,
            None => this.compositing = Some(Box::new(compositing)),
        }
    }

    /// Damages all that a box shows now, and all that it will show at the end of the update.
    pub(super) fn mark_moved(&mut self, id: BoxId) {
        let this = &self.boxes()[id];
        if !this.flags.contains(Flags::MOVED) {
            let is_covered = self.boxes().is_carried(this);
            if !is_covered {
                self.damage_reach(id);
            }
            let boxes = self.boxes_mut();
            boxes[id].flags |= Flags::MOVED;
            if is_covered { boxes.carried.push(id) } else { boxes.moved.push(id) }
        }
        self.boxes_mut().mark_changed(id);
    }

    pub(super) fn damage_reach(&mut self, id: BoxId) {
        let boxes = &self.list.boxes;
        match boxes[id].parent {
            Some(parent) => boxes[id].reach.inked_parts().for_each(|(anchor, bounds)| {
                let shown = boxes.damage_in(parent, Space::Contents, anchor, bounds);
                if !shown.is_empty() {
                    self.damage.add_damage(shown.to_rect());
                }
            }),
            None if id == BoxId::ROOT => self.damage.add_damage(boxes[id].border_box()),
            None => {}
        }
    }

    fn update_children(&mut self, subject: &Subject, job: Job) {
        let Subject { tree, node, .. } = *subject;
        let flags = self.boxes()[job.id].flags;
        let has_inlines = subject.layout.is_none()
            || tree.fragments(node).iter().any(|fragment| {
                matches!(fragment.kind, FragmentKind::InlineBox { .. })
                    && is_layered_inline(tree.style(fragment.node))
            });
        if !(has_inlines
            || flags.contains(Flags::HAS_INLINES)
            || job.what.contains(Changed::CHILDREN))
        {
            return;
        }
        self.boxes_mut()[job.id].flags.set(Flags::HAS_INLINES, has_inlines);

        let mut wanted = std::mem::take(&mut self.wanted);
        if has_inlines {
            list_with_inlines(subject, &mut wanted);
        } else {
            wanted.extend_from_slice(tree.box_children(node));
        }
        if !self.top_layer.is_empty() {
            wanted.retain(|child| !self.top_layer.contains(child));
            if job.id == BoxId::ROOT {
                wanted.extend(self.top_layer.iter().filter(|&&top| has_box(tree, top)));
            }
        }
        self.set_children(tree, job.id, &wanted);
        wanted.clear();
        self.wanted = wanted;

        if has_inlines || job.id == BoxId::ROOT {
            self.queue_dependent_children(job);
        }
    }

    /// An inline block that has no fragment is behind an ellipsis.
    fn find_elided(&mut self, subject: &Subject, id: BoxId) {
        let (tree, boxes) = (subject.tree, &mut self.list.boxes);
        if boxes[id].children.is_empty() || !(self.has_elided || tree.has_lines(subject.holder())) {
            return;
        }
        let fragments = tree.fragments(subject.holder()).iter();
        for fragment in fragments.filter(|fragment| matches!(fragment.kind, FragmentKind::Atomic)) {
            if let Some(child) =
                boxes.find(fragment.node).filter(|&child| boxes[child].parent == Some(id))
            {
                boxes[child].flags |= Flags::KEPT;
            }
        }
        for index in 0..boxes[id].children.len() {
            let child = self.boxes()[id].children[index];
            let PaintBox { node, flags, .. } = &mut self.boxes_mut()[child];
            let is_elided = !flags.contains(Flags::KEPT)
                && tree.layout_node(*node).is_some_and(|layout| layout.role == Role::Atomic);
            flags.remove(Flags::KEPT);
            if flags.contains(Flags::ELIDED) != is_elided {
                flags.toggle(Flags::ELIDED);
                self.has_elided = true;
                self.mark_moved(child);
            }
        }
    }

    /// Layout does not report inline elements, nor the top layer's place on the page.
    fn queue_dependent_children(&mut self, job: Job) {
        let boxes = &self.list.boxes;
        for &id in &boxes[job.id].children {
            if boxes[id].flags.contains(Flags::INLINE) {
                self.jobs.push(Job { id, what: Changed::CHILDREN, ..job });
            } else if self.top_layer.contains(&boxes[id].node) {
                self.jobs.push(Job { id, what: Changed::GEOMETRY, style: Dirty::NONE });
            }
        }
    }

    fn set_children(&mut self, tree: &Tree, parent: BoxId, wanted: &[NodeId]) {
        let mut children = std::mem::take(&mut self.boxes_mut()[parent].children);
        let mut listed = std::mem::take(&mut self.listed);
        let boxes = &mut self.list.boxes;
        let (first_job, may_be_inline) =
            (self.jobs.len(), boxes[parent].flags.contains(Flags::HAS_INLINES));
        listed.extend(wanted.iter().map(|&node| {
            let is_inline = may_be_inline && tree.layout_node(node).is_none();
            let kind = if is_inline { Flags::INLINE } else { Flags::empty() };
            let is_same = |&id: &BoxId| {
                boxes[id].parent == Some(parent) && boxes[id].flags & Flags::INLINE == kind
            };
            if let Some(id) = boxes.find(node).filter(is_same) {
                boxes[id].flags |= Flags::KEPT;
                return id;
            }
            let id = boxes.create(node, Some(parent), kind);
            self.jobs.push(Job::everything(id));
            id
        }));
        let is_changed = children[..] != listed[..];
        for &old in &children {
            if !self.boxes()[old].flags.contains(Flags::KEPT) {
                if !self.boxes()[old].is_blank() {
                    self.damage_reach(old);
                }
                self.boxes_mut().remove(old);
            }
        }
        if is_changed {
            if !children.is_empty() {
                self.damage_reordered(&listed);
            }
            children.clear();
            children.extend_from_slice(&listed);
        }
        for (index, id) in (0..).zip(listed.drain(..)) {
            let child = &mut self.boxes_mut()[id];
            child.index = index;
            child.flags.remove(Flags::KEPT);
        }
        self.listed = listed;

        let this = &mut self.boxes_mut()[parent];
        if !Groups::pay_for(children.len()) {
            this.groups = None;
        } else if is_changed {
            this.groups.get_or_insert_default().reset(children.len());
        }
        this.children = children;
        if is_changed {
            self.boxes_mut().mark_changed(parent);
        }
        // Jobs are popped, and boxes made in tree order lie in memory as they are walked.
        self.jobs[first_job..].reverse();
    }

    /// Damages enough of the kept children that the rest are in their old order.
    fn damage_reordered(&mut self, children: &[BoxId]) {
        let old_index = |compositor: &Self, id: BoxId| {
            let child = &compositor.boxes()[id];
            child.flags.contains(Flags::KEPT).then_some(child.index)
        };
        let mut floor = 0;
        for (position, &id) in children.iter().enumerate() {
            let Some(index) = old_index(self, id) else { continue };
            let next = children.get(position + 1).and_then(|&next| old_index(self, next));
            if index < floor || next.is_some_and(|next| (floor..index).contains(&next)) {
                self.mark_moved(id);
            } else {
                floor = index;
            }
        }
    }
}

pub(super) fn has_box(tree: &Tree, node: NodeId) -> bool {
    tree.contains(node) && tree.layout_node(node).is_some()
}

/// A box's corner on the unscrolled page.
fn page_origin(tree: &Tree, node: Option<NodeId>) -> Point {
    std::iter::successors(node, |&node| tree.box_parent(node))
        .filter_map(|node| tree.layout_node(node))
        .fold(Point::ZERO, |origin, layout| origin + layout.rect.origin())
}

/// Lists the boxes and the layered inline elements directly inside `subject`, in tree order.
fn list_with_inlines(subject: &Subject, list: &mut Vec<NodeId>) {
    let Subject { tree, node, .. } = *subject;
    let holder = subject.holder();
    let is_anonymous = |node: &NodeId| tree.tag(*node).is_none();
    if node == holder {
        list.extend(tree.box_children(holder).iter().copied().filter(is_anonymous));
    }
    let element = tree.ancestors(node).find(|node| !is_anonymous(node)).unwrap_or(node);
    list_within(tree, holder, element, list);
}

fn list_within(tree: &Tree, holder: NodeId, element: NodeId, list: &mut Vec<NodeId>) {
    for child in tree.children(element).filter(|&child| tree.tag(child).is_some()) {
        let (style, is_held) = (tree.style(child), tree.box_parent(child) == Some(holder));
        if is_held && (tree.layout_node(child).is_some() || is_layered_inline(style)) {
            list.push(child);
        } else if is_held || style.display() == Display::Contents {
            list_within(tree, holder, child, list);
        }
    }
}
