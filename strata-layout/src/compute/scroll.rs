//! Scroll offsets, and the ranges that they stay within.

use strata_style::{
    Dirty,
    geom::{Point, Rect},
    types::{FlexDirection, FlexWrap},
};

use crate::{
    Changed, NodeId, Role, Tree,
    boxes::{Flags, Inside},
    units::{STEP, sane},
};

/// Whether there is nothing of `bounds` that is not between two corners.
#[inline]
fn is_within(bounds: Rect, start: Point, end: Point) -> bool {
    // A bound that ends at the very edge may have been rounded past it.
    let is_within = bounds.x >= start.x - STEP / 2.0
        && bounds.y >= start.y
        && bounds.right() <= end.x + STEP / 2.0
        && bounds.bottom() <= end.y;
    is_within || bounds.is_empty()
}

impl Tree {
    /// How far a box is scrolled. Right-to-left and reversed boxes have negative offsets.
    #[inline]
    pub fn scroll(&self, node: NodeId) -> Point {
        self.scroll_offsets.get(&self.slot(node)).copied().unwrap_or_default()
    }

    /// Scrolls a box as near to `offset` as it goes, and returns whether it moved.
    pub fn set_scroll(&mut self, node: NodeId, offset: Point) -> bool {
        self.reveal(node);
        let moved =
            self.scroll_within_range(self.slot(node), Point::new(sane(offset.x), sane(offset.y)));
        self.finish();
        moved
    }

    /// The least and the greatest scroll offset, as a rectangle's corners.
    pub fn scroll_range(&mut self, node: NodeId) -> Rect {
        self.scroll_range_along(node, true)
    }

    /// The same. Without `sideways` it may lay out less, and only its top and bottom are exact.
    pub fn scroll_range_along(&mut self, node: NodeId, sideways: bool) -> Rect {
        self.reveal(node);
        let range = self.exact_range(self.slot(node), sideways, true);
        self.finish();
        range
    }

    #[inline]
    pub(super) fn is_scroller(&self, slot: u32) -> bool {
        let node = self.node(slot);
        node.has_box() && (slot == Self::ROOT || self.styles[node.style].is_scroll_container)
    }

    fn scroll_within_range(&mut self, slot: u32, wanted: Point) -> bool {
        let mut offset = Point::ZERO;
        if wanted != Point::ZERO {
            let known = self.exact_range(slot, false, false);
            let outside = |at, from, to| at < from || at > to;
            let (x, y) = (
                outside(wanted.x, known.x, known.right()),
                outside(wanted.y, known.y, known.bottom()),
            );
            let range = self.exact_range(slot, x, y);
            offset = Point::new(
                wanted.x.clamp(range.x, range.right()),
                wanted.y.clamp(range.y, range.bottom()),
            );
        }
        let old = match offset == Point::ZERO {
            true => self.scroll_offsets.remove(&slot),
            false => self.scroll_offsets.insert(slot, offset),
        };
        let moved = old.unwrap_or_default() != offset;
        if moved {
            self.report(slot, Changed::SCROLL, Dirty::NONE);
        }
        moved
    }

    /// The scroll range, after resolving every box that could extend it on the chosen axes.
    fn exact_range(&mut self, slot: u32, x: bool, y: bool) -> Rect {
        if !self.is_scroller(slot) || !self.flags(slot).contains(Flags::RESOLVED) {
            return Rect::ZERO;
        }
        let (from_right, from_bottom) = self.scroll_origin(slot);
        loop {
            self.ensure_overflow(slot);
            let own = self.boxed(slot);
            let (port, area) = (self.scrollport(slot), own.overflow);
            let edge = |matters: bool, edge: f32, far: f32| if matters { edge } else { far };
            let start = Point::new(
                edge(x && from_right, area.x, f32::MIN),
                edge(y && from_bottom, area.y, f32::MIN),
            );
            let end = Point::new(
                edge(x && !from_right, area.right(), f32::MAX),
                edge(y && !from_bottom, area.bottom(), f32::MAX),
            );
            if !self.resolve_outside(slot, start, end) {
                let (left, right) = if from_right {
                    (area.x - port.x, 0.0)
                } else {
                    (0.0, area.right() - port.right())
                };
                let (top, bottom) = if from_bottom {
                    (area.y - port.y, 0.0)
                } else {
                    (0.0, area.bottom() - port.bottom())
                };
                // Chromium's ranges are whole device pixels.
                let [left, top, right, bottom] = [left, top, right, bottom]
                    .map(|edge| (sane(edge) * self.scale).round() / self.scale);
                return Rect::from_edges(
                    left.min(0.0),
                    top.min(0.0),
                    right.max(0.0),
                    bottom.max(0.0),
                );
            }
            self.place_positioned();
        }
    }

    fn scrollport(&self, slot: u32) -> Rect {
        self.boxed(slot).geometry.padding_box()
    }

    /// Whether scrolling starts at the right, and whether it starts at the bottom.
    fn scroll_origin(&self, slot: u32) -> (bool, bool) {
        let style = self.computed(slot);
        let wrap = style.flex_wrap() == FlexWrap::WrapReverse;
        let (x, y) = match style.flex_direction() {
            _ if self.boxed(slot).inside != Inside::Flex => (false, false),
            FlexDirection::Row => (false, wrap),
            FlexDirection::RowReverse => (true, wrap),
            FlexDirection::Column => (wrap, false),
            FlexDirection::ColumnReverse => (wrap, true),
        };
        (x != self.is_rtl(slot), y)
    }

    /// Resolves the boxes in `slot` whose bounds are not between two corners. Returns whether there were any.
    fn resolve_outside(&mut self, slot: u32, start: Point, end: Point) -> bool {
        let own = self.boxed(slot);
        if is_within(own.unresolved, start, end) {
            return false;
        } else if own.flags.contains(Flags::DEFERRED) {
            self.lay_out_deferred(slot);
            return !self.flags(slot).contains(Flags::DEFERRED);
        }
        let mut any = false;
        for index in 0..self.boxed(slot).children.len() {
            let child = self.boxed(slot).children[index].slot;
            if self.role(child) != Role::OutOfFlow {
                any |= self.resolve_child_outside(child, start, end);
            }
        }
        if self.flags(slot).contains(Flags::HOLDS_POSITIONED) {
            self.visit_positioned(slot, slot, Point::ZERO, &mut |tree, child, offset| {
                any |= tree.resolve_child_outside(child, start - offset, end - offset);
            });
        }
        // Where there were none, the bounds were too wide.
        self.invalidate_overflow(slot);
        any
    }

    /// The same, with the corners relative to the box's parent.
    #[inline]
    fn resolve_child_outside(&mut self, slot: u32, start: Point, end: Point) -> bool {
        let own = self.boxed(slot);
        let [start, end] = [start, end].map(|corner| corner - own.geometry.rect.origin());
        if own.unresolved.is_empty() || self.entry(slot).clips {
            return false;
        }
        let [start, end] = match self.entry(slot).has_transform {
            false if is_within(own.unresolved, start, end) => return false,
            false => [start, end],
            true if is_within(self.transformed_unresolved(slot), start, end) => return false,
            true => match self.scale_and_shift(slot) {
                Some((scale, shift)) => {
                    let [a, b] = [start - shift, end - shift]
                        .map(|corner| Point::new(corner.x / scale.x, corner.y / scale.y));
                    [Point::new(a.x.min(b.x), a.y.min(b.y)), Point::new(a.x.max(b.x), a.y.max(b.y))]
                }
                None => {
                    [own.overflow.origin(), Point::new(own.overflow.right(), own.overflow.bottom())]
                }
            },
        };
        self.descend(|tree| tree.resolve_outside(slot, start, end))
    }

    /// Keeps scrolled boxes within their ranges.
    pub(crate) fn clamp_scroll_offsets(&mut self) {
        let mut scrolled = self.scratch.ids.take();
        scrolled.clear();
        scrolled.extend(self.scroll_offsets.keys().map(|&slot| self.id(slot)));
        for &node in &scrolled {
            self.reveal_ancestors(node);
            if self.is_box(node) {
                self.scroll_within_range(node.slot, self.scroll(node));
            }
        }
        self.scratch.ids.give(scrolled);
    }
}
