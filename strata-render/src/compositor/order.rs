//! Puts the boxes in an area into paint order (CSS 2.1 Appendix E).
//!
//! One walk visits the boxes that reach into the area, and links their parts into a chain for each
//! step of the order. Joining the chains gives the order, so only positioned boxes are sorted, and
//! only those in the area. Painting and hit-testing both read the result through a [`Reader`].

use std::{cell::Cell, ops::Range};

use strata_style::geom::Point;

use super::{
    DrawCommand,
    bounds::Bounds,
    boxes::{BoxId, Boxes, Flags, PaintBox},
    paint::push_clip,
    placement::Order,
    reach::Anchor,
    view::{View, Window},
};

/// A piece of a box that has one place in the paint order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Part {
    /// These commands of its decoration.
    Background(Range<u32>),
    /// These commands of its contents: the start of its lines, or replaced content.
    Lines(Range<u32>),
    /// These commands of its contents, which are not hit.
    Contents(Range<u32>),
    /// These commands of its decoration.
    Outline(Range<u32>),
    Scrollbars,
}

/// Takes what is in an area, in paint order.
pub(super) trait Reader {
    /// Whether it needs backgrounds, lines and groups that draw nothing.
    const READS_INVISIBLE: bool;

    /// A push or a pop.
    fn scope(&mut self, command: &DrawCommand, offset: Point);

    fn part(&mut self, id: BoxId, part: &Part, window: &Window);
}

#[derive(Debug)]
enum Step {
    Part(Part),
    /// The start of a box's transform, clip path and layer, with the transform's offset.
    Open(Point),
    Close,
}

#[derive(Debug)]
struct Link {
    id: BoxId,
    step: Step,
    window: Window,
    next: u32,
}

/// The first and the last of some links.
#[derive(Debug, Clone, Copy, Default)]
struct Chain(Option<(u32, u32)>);

/// The chains of a box that is painted all at once.
#[derive(Debug, Default)]
struct Steps {
    blocks: Chain,
    floats: Chain,
    lines: Chain,
    outlines: Chain,
}

/// A positioned box or a stacking context, waiting for the end of the context that it is in.
#[derive(Debug)]
struct Stacked {
    z_index: i32,
    tree_order: usize,
    chain: Chain,
}

#[derive(Debug, Clone, Copy)]
struct Clip {
    id: BoxId,
    offset: Point,
    /// The clip around it, which has a lower number.
    outer: u32,
}

#[derive(Debug, Default)]
struct Scratch {
    links: Vec<Link>,
    stacked: Vec<Stacked>,
    /// Clip number `n` is at `n - 1`.
    clips: Vec<Clip>,
}

thread_local! {
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// Hands `reader` all that reaches into `area`, but for what scrolls with the box `hollow`.
pub(super) fn read<R: Reader>(boxes: &Boxes, area: Bounds, hollow: Option<BoxId>, reader: &mut R) {
    if boxes.is_empty() {
        return;
    }
    let area = area.intersect(boxes[BoxId::ROOT].border_box().into());
    if area.is_empty() {
        return;
    }
    read_context(boxes, BoxId::ROOT, area, hollow, reader);
}

/// Hands `reader` all of a stacking context.
pub(super) fn read_box(boxes: &Boxes, id: BoxId, reader: &mut impl Reader) {
    read_context(boxes, id, Bounds::EVERYTHING, None, reader);
}

fn read_context<R: Reader>(
    boxes: &Boxes,
    id: BoxId,
    area: Bounds,
    hollow: Option<BoxId>,
    reader: &mut R,
) {
    let mut walk =
        Walk { boxes, hollow, reads_invisible: R::READS_INVISIBLE, scratch: SCRATCH.take() };
    walk.add_box(id, &View::new(area), &mut Steps::default());
    let mut next =
        walk.scratch.stacked.pop().and_then(|root| root.chain.0).map_or(u32::MAX, |ends| ends.0);
    let mut clip = 0;
    while let Some(link) = walk.scratch.links.get(next as usize) {
        walk.change_clip(clip, link.window.clip, reader);
        (clip, next) = (link.window.clip, link.next);
        match &link.step {
            Step::Part(part) => reader.part(link.id, part, &link.window),
            Step::Open(pivot) => open(&boxes[link.id], *pivot, link.window.offset, reader),
            Step::Close => close(&boxes[link.id], reader),
        }
    }
    walk.change_clip(clip, 0, reader);
    walk.scratch.links.clear();
    walk.scratch.clips.clear();
    SCRATCH.set(walk.scratch);
}

fn has_layer(this: &PaintBox) -> bool {
    let own = this.compositing();
    let fades_as_one = own.opacity < 1.0 && !this.flags.contains(Flags::FADES_COLORS);
    fades_as_one || own.effects.is_some() || this.flags.contains(Flags::ISOLATES)
}

/// Whether a box draws only its lines.
#[inline]
fn is_label(this: &PaintBox) -> bool {
    this.children.is_empty()
        && this.decoration.commands.is_empty()
        && this.contents.middle == (0..this.contents.commands.len() as u32)
}

fn is_group(this: &PaintBox) -> bool {
    has_layer(this) || this.compositing().distorts()
}

fn open(this: &PaintBox, pivot: Point, offset: Point, reader: &mut impl Reader) {
    let own = this.compositing();
    if let Some(transform) = own.transform {
        reader.scope(&DrawCommand::PushTransform { transform }, pivot);
    }
    if let Some(shape) = own.clip_path {
        reader.scope(&push_clip(shape), offset);
    }
    if has_layer(this) {
        reader.scope(
            &DrawCommand::PushLayer { opacity: own.opacity, effects: own.effects.clone() },
            offset,
        );
    }
}

fn close(this: &PaintBox, reader: &mut impl Reader) {
    if has_layer(this) {
        reader.scope(&DrawCommand::PopLayer, Point::ZERO);
    }
    if this.compositing().clip_path.is_some() {
        reader.scope(&DrawCommand::PopClip, Point::ZERO);
    }
    if this.compositing().transform.is_some() {
        reader.scope(&DrawCommand::PopTransform, Point::ZERO);
    }
}

struct Walk<'a> {
    boxes: &'a Boxes,
    hollow: Option<BoxId>,
    reads_invisible: bool,
    scratch: Scratch,
}

impl Walk<'_> {
    /// `outer` looks at the parent's contents, and `steps` belong to the nearest ancestor that is
    /// painted all at once.
    fn add_box(&mut self, id: BoxId, outer: &View, steps: &mut Steps) {
        let this = &self.boxes[id];
        let is_clear = this.compositing().opacity <= 0.0 && !self.reads_invisible;
        if is_clear || this.flags.contains(Flags::ELIDED) {
            return;
        }
        let mut view = *outer;
        let pivot = view.enter(this, self.boxes.scale);
        let slot = self.scratch.stacked.len();
        let z_index = match this.placement.order {
            Order::Block => {
                self.add_part(
                    &mut steps.blocks,
                    id,
                    Part::Background(this.decoration.first()),
                    &view,
                );
                return self.add_inside(id, &view, steps);
            }
            Order::Float | Order::Atomic => None,
            Order::Positioned => Some(0),
            Order::Context(z_index) => Some(z_index),
        };
        if let Some(z_index) = z_index {
            self.scratch.stacked.push(Stacked {
                z_index,
                tree_order: slot,
                chain: Chain::default(),
            });
        }
        let mut own = Steps::default();
        self.add_inside(id, &view, &mut own);
        let chain = self.join(id, &view, pivot, &own, slot + 1);
        match this.placement.order {
            Order::Float => self.append(&mut steps.floats, chain),
            Order::Atomic => self.append(&mut steps.lines, chain),
            _ => self.scratch.stacked[slot].chain = chain,
        }
    }

    /// Does as [`add_box`](Self::add_box) would, for a label, or for an item that has nothing but a
    /// background and a few labels.
    #[inline]
    fn add_plain(&mut self, id: BoxId, outer: &View, lines: &mut Chain) -> bool {
        let (boxes, mut window) = (self.boxes, outer.window(Anchor::Flow));
        let this = &boxes[id];
        if self.reads_invisible || !this.is_plainly_in_flow() {
            return false;
        } else if is_label(this) {
            self.add_label(id, window, lines);
            return true;
        }
        let is_card = this.placement.order == Order::Atomic
            && !this.placement.reverses
            && this.contents.commands.is_empty()
            && this.decoration.last().is_empty()
            && this.groups.is_none()
            && self.hollow != Some(id)
            && this
                .children
                .iter()
                .all(|&child| boxes[child].is_plainly_in_flow() && is_label(&boxes[child]));
        if is_card {
            window.shift(this.placement.origin);
            let background = this.decoration.first();
            if !background.is_empty() && this.decoration.ink.overlaps(window.area) {
                self.add_step(lines, id, Step::Part(Part::Background(background)), window);
            }
            this.children.iter().for_each(|&child| self.add_label(child, window, lines));
        }
        is_card
    }

    #[inline(always)]
    fn add_label(&mut self, id: BoxId, mut window: Window, lines: &mut Chain) {
        let PaintBox { contents, placement, .. } = &self.boxes[id];
        window.shift(placement.origin);
        if !contents.commands.is_empty() && contents.ink.overlaps(window.area) {
            self.add_step(lines, id, Step::Part(Part::Lines(contents.middle.clone())), window);
        }
    }

    /// Adds all of a box but its background. `view` looks at its border box.
    fn add_inside(&mut self, id: BoxId, view: &View, steps: &mut Steps) {
        let boxes = self.boxes;
        let this = &boxes[id];
        let mut inside = *view;
        if this.compositing().clip.is_some() {
            let Window { offset, clip: outer, .. } = view.window(Anchor::Flow);
            self.scratch.clips.push(Clip { id, offset, outer });
        }
        inside.look_inside(this, self.scratch.clips.len() as u32);
        if self.hollow == Some(id) {
            inside.shut(this.placement.holds);
        }

        // Inline blocks go between the commands of the lines that they are on.
        let Range { start, end } = this.contents.middle;
        let (mut index, mut painted, mut reversed) = (0, None, Chain::default());
        loop {
            let child = boxes.next_child(this, &mut index, |reach| inside.sees(reach));
            let from = painted.unwrap_or(start);
            let to = child.map_or(end, |child| boxes[child].after.clamp(from, end));
            if from < to || painted.is_none() && self.reads_invisible {
                let part = if painted.is_none() {
                    Part::Lines(from..to)
                } else {
                    Part::Contents(from..to)
                };
                self.add_part(&mut steps.lines, id, part, &inside);
            }
            painted = Some(to);
            let Some(child) = child else { break };
            let earlier = this.placement.reverses.then(|| std::mem::take(&mut steps.lines));
            if !self.add_plain(child, &inside, &mut steps.lines) {
                strata_layout::stack::descend(|| self.add_box(child, &inside, steps));
            }
            if let Some(earlier) = earlier {
                let mut item = std::mem::replace(&mut steps.lines, earlier);
                self.append(&mut item, reversed);
                reversed = item;
            }
        }
        self.append(&mut steps.lines, reversed);
        self.add_part(&mut steps.blocks, id, Part::Contents(this.contents.first()), &inside);
        if this.has_cover() {
            self.add_cover(id, view, &inside, &mut steps.outlines);
        }
        self.add_part(&mut steps.outlines, id, Part::Outline(this.decoration.last()), view);
    }

    /// Adds a box's overlay and scrollbars, which lie over the positioned boxes inside it too.
    fn add_cover(&mut self, id: BoxId, view: &View, inside: &View, outlines: &mut Chain) {
        let this = &self.boxes[id];
        let mut chain = Chain::default();
        self.add_part(&mut chain, id, Part::Contents(this.contents.last()), inside);
        if this.flags.contains(Flags::SCROLLBARS) {
            self.add_part(&mut chain, id, Part::Scrollbars, view);
        }
        let z_index = match this.placement.order {
            _ if chain.0.is_none() => return,
            // Only the top layer is higher.
            Order::Context(_) => i32::MAX - 1,
            _ if this.front == 0 => return self.append(outlines, chain),
            _ => (this.front - 1) as i32,
        };
        self.scratch.stacked.push(Stacked {
            z_index,
            tree_order: self.scratch.stacked.len(),
            chain,
        });
    }

    /// Joins the chains of a box that is painted all at once. What it stacks is from `first_stacked` on.
    fn join(
        &mut self,
        id: BoxId,
        view: &View,
        pivot: Point,
        steps: &Steps,
        first_stacked: usize,
    ) -> Chain {
        let this = &self.boxes[id];
        let is_context = matches!(this.placement.order, Order::Context(_));
        let stacked = if is_context { first_stacked..self.scratch.stacked.len() } else { 0..0 };
        let siblings = &mut self.scratch.stacked[stacked.clone()];
        siblings.sort_unstable_by_key(|stacked| (stacked.z_index, stacked.tree_order));
        let first_in_front =
            stacked.start + siblings.partition_point(|stacked| stacked.z_index < 0);

        // A group starts outside every clip that one of its descendants might escape.
        let group = (is_context && is_group(this))
            .then(|| Window { clip: view.window(Anchor::Fixed).clip, ..view.window(Anchor::Flow) });
        let mut chain = Chain::default();
        if let Some(window) = group {
            self.add_step(&mut chain, id, Step::Open(pivot), window);
        }
        self.add_part(&mut chain, id, Part::Background(this.decoration.first()), view);
        for behind in stacked.start..first_in_front {
            self.append(&mut chain, self.scratch.stacked[behind].chain);
        }
        for step in [steps.blocks, steps.floats, steps.lines, steps.outlines] {
            self.append(&mut chain, step);
        }
        for in_front in first_in_front..stacked.end {
            self.append(&mut chain, self.scratch.stacked[in_front].chain);
        }
        if let Some(window) = group {
            self.add_step(&mut chain, id, Step::Close, window);
        }
        if is_context {
            self.scratch.stacked.truncate(first_stacked);
        }
        chain
    }

    #[inline(always)]
    fn add_part(&mut self, chain: &mut Chain, id: BoxId, part: Part, view: &View) {
        let (this, window) = (&self.boxes[id], view.window(Anchor::Flow));
        let is_seen =
            |commands: &Range<u32>, ink: Bounds| !commands.is_empty() && ink.overlaps(window.area);
        let is_needed = match &part {
            Part::Background(_) | Part::Lines(_) if self.reads_invisible => true,
            Part::Background(commands) | Part::Outline(commands) => {
                is_seen(commands, this.decoration.ink)
            }
            Part::Lines(commands) | Part::Contents(commands) => {
                is_seen(commands, this.contents.ink)
            }
            Part::Scrollbars => true,
        };
        if is_needed {
            self.add_step(chain, id, Step::Part(part), window);
        }
    }

    #[inline]
    fn add_step(&mut self, chain: &mut Chain, id: BoxId, step: Step, window: Window) {
        let link = self.scratch.links.len() as u32;
        self.scratch.links.push(Link { id, step, window, next: u32::MAX });
        self.append(chain, Chain(Some((link, link))));
    }

    #[inline]
    fn append(&mut self, chain: &mut Chain, more: Chain) {
        match (&mut chain.0, more.0) {
            (Some((_, last)), Some((first, new_last))) => {
                self.scratch.links[*last as usize].next = first;
                *last = new_last;
            }
            (None, _) => *chain = more,
            (_, None) => {}
        }
    }

    /// Pops and pushes clips until `to` is the innermost in place of `from`.
    fn change_clip(&self, from: u32, to: u32, reader: &mut impl Reader) {
        if from > to {
            reader.scope(&DrawCommand::PopClip, Point::ZERO);
            self.change_clip(self.scratch.clips[from as usize - 1].outer, to, reader);
        } else if from < to {
            let Clip { id, offset, outer } = self.scratch.clips[to as usize - 1];
            self.change_clip(from, outer, reader);
            let shape = self.boxes[id].compositing().clip.expect("only boxes that clip are listed");
            reader.scope(&push_clip(shape), offset);
        }
    }
}
