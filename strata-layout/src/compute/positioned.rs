//! Absolutely positioned and fixed boxes (CSS Position 3).
//!
//! They are placed after everything in flow, because nothing there depends on them. Flags on the
//! boxes between one and its containing block lead back to it when any of those changes.

use std::ops::Range;

use strata_style::{
    geom::{Point, Rect},
    types::{Align, Dimension, FlexDirection, FlexWrap, Position},
};

use super::{Mode, Space, sizing::AutoWidth};
use crate::{
    FragmentKind, Role, Tree,
    boxes::{Flags, Generates, Inside},
    tree::NONE,
    units::{resolve, sane},
};

/// One axis of an out-of-flow box, from left to right or from top to bottom.
struct Axis {
    /// The inset-modified containing block, less the margins.
    room: Range<f32>,
    /// The share of the free room that goes in front of the box.
    share: f32,
    /// Whether both insets are given.
    is_pinned: bool,
}

impl Axis {
    /// CSS Position 3 §4.1. `place` is the static position, with the box's alignment in it.
    fn new(
        block: Range<f32>,
        insets: [Option<f32>; 2],
        margins: [f32; 2],
        place: (Range<f32>, f32),
    ) -> Self {
        let (room, share) = match (insets, place) {
            ([Some(start), Some(end)], (_, share)) => (block.start + start..block.end - end, share),
            ([Some(start), None], _) => (block.start + start..block.end, 0.0),
            ([None, Some(end)], _) => (block.start..block.end - end, 1.0),
            ([None, None], (area, 0.0)) => (area.start..block.end, 0.0),
            ([None, None], (area, 1.0)) => (block.start..area.end, 1.0),
            ([None, None], (area, share)) => {
                let middle = (area.start + area.end) / 2.0;
                let half = (middle - block.start).min(block.end - middle);
                (middle - half..middle + half, share)
            }
        };
        let is_pinned = insets.iter().all(Option::is_some);
        Self { room: room.start + margins[0]..room.end - margins[1], share, is_pinned }
    }

    fn available(&self) -> f32 {
        (self.room.end - self.room.start).max(0.0)
    }

    /// Where a box of this size starts. `overflow` is the share for auto margins with no room.
    fn start(&self, size: f32, auto_margins: [bool; 2], overflow: f32) -> f32 {
        let free = self.room.end - self.room.start - size;
        let share = match auto_margins {
            _ if !self.is_pinned => self.share,
            [true, true] if free < 0.0 => overflow,
            [true, true] => 0.5,
            [true, false] => 1.0,
            [false, true] => 0.0,
            [false, false] => self.share,
        };
        self.room.start + sane(free * share)
    }
}

fn share_of(align: Align) -> Option<f32> {
    match align {
        Align::Start | Align::FlexStart | Align::Baseline | Align::SpaceBetween => Some(0.0),
        Align::Center | Align::SpaceAround | Align::SpaceEvenly => Some(0.5),
        Align::End | Align::FlexEnd => Some(1.0),
        Align::Auto | Align::Normal | Align::Stretch => None,
    }
}

impl Tree {
    /// Notes where an out-of-flow box would be in its parent, which is being laid out.
    pub(crate) fn set_static_area(&mut self, slot: u32, area: Rect) {
        self.boxed_mut(slot).rare_mut().static_area = area;
        let parent = self.node(slot).holder;
        self.boxed_mut(parent).flags |= Flags::HOLDS_POSITIONED;
    }

    pub(crate) fn place_positioned(&mut self) {
        loop {
            if let Some(node) = self.queues.containers.pop() {
                if self.is_box(node) {
                    self.place_positioned_in(node.slot);
                }
            } else if let Some(node) = self.queues.positioned.pop() {
                if self.is_box(node) && self.role(node.slot) == Role::OutOfFlow {
                    self.place_out_of_flow(node.slot);
                }
            } else {
                return;
            }
        }
    }

    fn place_positioned_in(&mut self, slot: u32) {
        for index in 0..self.boxed(slot).children.len() {
            let child = self.boxed(slot).children[index].slot;
            if self.role(child) == Role::OutOfFlow {
                self.place_out_of_flow(child);
            }
            if self.flags(child).contains(Flags::LEAKS_POSITIONED) {
                self.descend(|tree| tree.place_positioned_in(child));
            }
        }
    }

    /// The element that is an out-of-flow box's containing block, or `None` for the viewport.
    pub(super) fn containing_block(&self, slot: u32) -> Option<u32> {
        let is_fixed = self.entry(slot).position == Position::Fixed;
        let mut ancestor = self.node(slot).parent;
        while ancestor != Self::ROOT {
            let (node, entry) = (self.node(ancestor), self.entry(ancestor));
            let is_positioned = !is_fixed && entry.position != Position::Static;
            let contains = match node.has_box() {
                true => is_positioned || entry.computed.contains_fixed(),
                false => is_positioned && self.generates(ancestor) == Generates::Inline,
            };
            if contains {
                return Some(ancestor);
            }
            ancestor = node.parent;
        }
        (!is_fixed).then_some(Self::ROOT)
    }

    /// The box that an element is, or that has its fragments.
    pub(super) fn box_of(&self, slot: u32) -> u32 {
        if self.node(slot).has_box() { slot } else { self.node(slot).holder }
    }

    /// The area of a containing block, relative to [`Self::box_of`] it (CSS 2.1 §10.1).
    fn containing_area(&self, element: u32, slot: u32) -> Rect {
        let own = self.boxed(self.box_of(element));
        if element == Self::ROOT {
            return own.geometry.rect;
        } else if self.node(element).has_box() {
            let area = own.geometry.padding_box();
            return self.grid_area(element, slot, area).unwrap_or(area);
        }
        let pieces = own.fragments().iter().filter(|fragment| fragment.node.slot == element).map(
            |fragment| match fragment.kind {
                FragmentKind::InlineBox { border, .. } => fragment.rect.inset(border),
                _ => fragment.rect,
            },
        );
        let mut filled = pieces.clone().filter(|piece| piece.width > 0.0);
        let first = filled.next().or(pieces.clone().next()).unwrap_or_default();
        let last = filled.next_back().unwrap_or(first);
        let (left, right) =
            if self.is_rtl(element) { (last.x, first.right()) } else { (first.x, last.right()) };
        Rect::from_edges(left, first.y, right.max(left), last.bottom())
    }

    /// The shares of the static area's free room to the left of and above an out-of-flow box.
    fn static_alignment(&self, slot: u32, parent: u32) -> Point {
        let (own, container) = (self.computed(slot), self.computed(parent));
        let or_items = |own, items| if own == Align::Auto { items } else { own };
        let align = or_items(own.align_self().keyword, container.align_items().keyword);
        // `start` and `end` do not follow a reversed flex axis.
        let flipped = |align, reversed: bool| match share_of(align).unwrap_or(0.0) {
            share if reversed && !matches!(align, Align::Start | Align::End) => 1.0 - share,
            share => share,
        };
        let (x, y) = match self.boxed(parent).inside {
            // CSS Flexbox §4.1: as if it were the only item.
            Inside::Flex => {
                use FlexDirection::*;
                let direction = container.flex_direction();
                let main = flipped(
                    container.justify_content().keyword,
                    matches!(direction, RowReverse | ColumnReverse),
                );
                let cross = flipped(align, container.flex_wrap() == FlexWrap::WrapReverse);
                if matches!(direction, Row | RowReverse) { (main, cross) } else { (cross, main) }
            }
            Inside::Grid => {
                let justify =
                    or_items(own.justify_self().keyword, container.justify_items().keyword);
                (flipped(justify, false), flipped(align, false))
            }
            _ => (
                flipped(own.justify_self().keyword, false),
                flipped(own.align_self().keyword, false),
            ),
        };
        Point::new(if self.is_rtl(parent) { 1.0 - x } else { x }, y)
    }

    fn place_out_of_flow(&mut self, slot: u32) {
        let parent = self.node(slot).holder;
        if !self.flags(parent).contains(Flags::RESOLVED) {
            return;
        }
        let element = self.containing_block(slot).unwrap_or(Self::ROOT);
        let container = self.box_of(element);
        let mut block = self.containing_area(element, slot);
        let (mut between, mut is_new_path) = (parent, false);
        while between != container && between != NONE {
            let own = self.boxed_mut(between);
            is_new_path |= !own.flags.contains(Flags::LEAKS_POSITIONED);
            own.flags |= Flags::HOLDS_POSITIONED | Flags::LEAKS_POSITIONED;
            block = block.translate(-own.geometry.rect.origin());
            between = self.node(between).holder;
        }
        self.boxed_mut(container).flags |= Flags::HOLDS_POSITIONED;
        if is_new_path {
            // The container's overflow lacks this box, whose geometry may well stay as it is.
            self.invalidate_overflow(parent);
        }

        let space = Space { width: block.width, height: Some(block.height) };
        let entry = self.entry(slot);
        let (margin, auto) = (entry.margin(block.width), entry.auto_margin);
        let style = &entry.computed;
        let across =
            [style.left(), style.right()].map(|side| side.map(|side| resolve(side, block.width)));
        let down =
            [style.top(), style.bottom()].map(|side| side.map(|side| resolve(side, block.height)));
        let (justify, align) =
            (share_of(style.justify_self().keyword), share_of(style.align_self().keyword));
        let has_auto_height = style.height() == Dimension::Auto;
        let start = if self.is_rtl(element) { 1.0 } else { 0.0 };

        let mut area = self.boxed(slot).rare.as_ref().map_or(Rect::ZERO, |rare| rare.static_area);
        if parent == element && self.boxed(parent).inside == Inside::Grid {
            area = block;
        }
        let shares = self.static_alignment(slot, parent);
        let margins = [margin.left, margin.right];
        let mut x =
            Axis::new(block.x..block.right(), across, margins, (area.x..area.right(), shares.x));
        let margins = [margin.top, margin.bottom];
        let mut y =
            Axis::new(block.y..block.bottom(), down, margins, (area.y..area.bottom(), shares.y));
        if x.is_pinned {
            x.share = justify.map_or(start, |share| (share - start).abs());
        }
        if y.is_pinned {
            y.share = align.unwrap_or(0.0);
        }

        let can_stretch = !matches!(self.boxed(slot).inside, Inside::Replaced | Inside::Table);
        let stretches_x = can_stretch && x.is_pinned && justify.is_none();
        let has_ratio = self.ratio(slot).is_some();
        let stretches_y = can_stretch && y.is_pinned && align.is_none() && has_auto_height;
        let has_width = stretches_x || self.computed(slot).width() != Dimension::Auto;
        let width = match self.width_for_height(slot, y.available(), space) {
            Some(width) if stretches_y && !has_width => {
                self.clamp_width(slot, width, space, x.available())
            }
            _ => {
                let follows_height = has_ratio && !has_auto_height;
                let auto = if stretches_x && !follows_height {
                    AutoWidth::Stretch
                } else {
                    AutoWidth::Fit
                };
                self.used_width(slot, space, x.available(), auto)
            }
        };
        let mut constraint = self.constraint(slot, width, space);
        if stretches_y && !has_ratio {
            constraint = constraint.with_height(constraint.clamp(y.available()), true);
        }
        let height = self.lay_out(slot, constraint, Mode::Place, 0.0).height;
        let origin = (
            x.start(width, [auto.left, auto.right], start),
            y.start(height, [auto.top, auto.bottom], 0.5),
        );
        self.position(slot, Rect::new(origin.0, origin.1, width, height), space);
    }
}
