//! Scrollable overflow (CSS Overflow 3 §2.2).
//!
//! Overflow is worked out by the time that it is first asked for, and from then on kept up to date.

use strata_style::{
    Dirty,
    geom::{Point, Rect},
    types::Overflow,
};

use crate::{
    Changed, Role, Tree,
    boxes::{Flags, Inside, LayoutBox},
    tree::NONE,
};

/// The union of two rectangles, even if one has no area.
fn hull(a: Rect, b: Rect) -> Rect {
    Rect::from_edges(
        a.x.min(b.x),
        a.y.min(b.y),
        a.right().max(b.right()),
        a.bottom().max(b.bottom()),
    )
}

impl LayoutBox {
    #[inline]
    fn around_lines(&self, area: Rect) -> Rect {
        let rects = self.fragments().iter().map(|fragment| fragment.rect);
        rects.filter(|rect| !rect.is_empty()).fold(area, hull)
    }
}

impl Tree {
    /// Notes that a box's overflow may be different. `NONE` is passed over.
    #[inline]
    pub(crate) fn invalidate_overflow(&mut self, mut slot: u32) {
        while slot != NONE && self.node(slot).has_box() {
            let own = self.boxed_mut(slot);
            let (flags, old) = (own.flags, [own.overflow, own.unresolved]);
            own.flags -= Flags::KNOWS_OVERFLOW;
            if flags.contains(Flags::KNOWS_OVERFLOW) {
                self.queues.overflow.push((self.id(slot), old));
            }
            // An out-of-flow box counts towards its containing block.
            if !flags.contains(Flags::LEAKS_POSITIONED) {
                return;
            }
            slot = self.node(slot).holder;
        }
    }

    pub(crate) fn refresh_overflow(&mut self) {
        let mut next = 0;
        while let Some(&(node, [old, unresolved])) = self.queues.overflow.get(next) {
            next += 1;
            if !self.is_box(node) {
                continue;
            }
            self.ensure_overflow(node.slot);
            let own = self.boxed(node.slot);
            if own.overflow != old || own.unresolved != unresolved {
                let has_grown = own.overflow.contains_rect(old) && !old.is_empty();
                self.pass_overflow_up(node.slot, has_grown);
            }
        }
        self.queues.overflow.clear();
    }

    /// Tells those above of a box's new overflow. Growth is added to theirs, so that resolving one
    /// row of a long list does not visit the others. Their `unresolved` may then be too wide.
    fn pass_overflow_up(&mut self, mut slot: u32, has_grown: bool) {
        loop {
            if self.is_scroller(slot) {
                self.report(slot, Changed::SCROLL, Dirty::NONE);
            }
            let holder = self.node(slot).holder;
            if self.entry(slot).clips || !self.is_held(slot) {
                return;
            }
            let LayoutBox { flags, overflow, unresolved, .. } = *self.boxed(holder);
            let adds_up = has_grown
                && self.role(slot) != Role::OutOfFlow
                && flags & (Flags::KNOWS_OVERFLOW | Flags::DEFERRED) == Flags::KNOWS_OVERFLOW
                && !overflow.is_empty();
            if !adds_up {
                return self.invalidate_overflow(holder);
            }
            let mut inside = Rect::ZERO;
            let area = self.overflow_in_parent(slot, &mut inside);
            let holds = |outer: Rect, inner: Rect| inner.is_empty() || outer.contains_rect(inner);
            if holds(overflow, area) && holds(unresolved, inside) {
                return;
            }
            let outer = self.boxed_mut(holder);
            (outer.overflow, outer.unresolved) = (overflow.union(area), unresolved.union(inside));
            slot = holder;
        }
    }

    /// Finds the overflow of a small box that has just been placed, while it is in the processor's
    /// cache. The page's scrollbars would ask for it after the layout.
    #[inline]
    pub(super) fn find_overflow_early(&mut self, slot: u32) {
        let own = self.boxed(slot);
        if !own.flags.intersects(Flags::KNOWS_OVERFLOW | Flags::HOLDS_POSITIONED)
            && matches!(own.inside, Inside::Flow | Inside::Flex | Inside::Grid)
            && own.children.len() <= 8
        {
            // The parent is being placed too, and need not be told. A scroller reports its range.
            if !self.is_scroller(slot) {
                self.queues.overflow.pop_if(|(node, _)| node.slot == slot);
            }
            self.ensure_overflow(slot);
        }
    }

    #[inline]
    pub(super) fn ensure_overflow(&mut self, slot: u32) {
        let own = self.boxed(slot);
        match own.children.is_empty() {
            _ if own.flags.contains(Flags::KNOWS_OVERFLOW) => {}
            true => self.find_overflow(slot),
            false => self.descend(|tree| tree.find_overflow(slot)),
        }
    }

    /// The same as [`find_overflow`](Self::find_overflow), for a box that has no boxes in it, and is
    /// neither deferred nor a scroller.
    #[inline]
    pub(super) fn find_label_overflow(&mut self, slot: u32) {
        let own = self.boxed_mut(slot);
        own.overflow =
            own.around_lines(Rect::from_origin_size(Point::ZERO, own.geometry.rect.size()));
        (own.unresolved, own.flags) = (Rect::ZERO, own.flags | Flags::KNOWS_OVERFLOW);
    }

    fn find_overflow(&mut self, slot: u32) {
        let own = self.boxed(slot);
        let (geometry, flags) = (&own.geometry, own.flags);
        let is_scroller = self.is_scroller(slot);
        let mut overflow = match is_scroller {
            true => geometry.padding_box(),
            false => Rect::from_origin_size(Point::ZERO, geometry.rect.size()),
        };
        if flags.contains(Flags::DEFERRED) {
            let own = self.boxed_mut(slot);
            (own.overflow, own.flags) = (overflow, flags | Flags::KNOWS_OVERFLOW);
            return;
        }

        overflow = own.around_lines(overflow);
        let mut unresolved = Rect::ZERO;
        for index in 0..own.children.len() {
            let child = self.boxed(slot).children[index].slot;
            if self.role(child) != Role::OutOfFlow {
                overflow = overflow.union(self.overflow_in_parent(child, &mut unresolved));
            }
        }
        if flags.contains(Flags::HOLDS_POSITIONED) {
            self.visit_positioned(slot, slot, Point::ZERO, &mut |tree, child, offset| {
                let mut inside = Rect::ZERO;
                overflow =
                    overflow.union(tree.overflow_in_parent(child, &mut inside).translate(offset));
                unresolved = unresolved.union(inside.translate(offset));
            });
        }
        if is_scroller {
            overflow = hull(overflow, self.padded_content(slot));
        }
        let own = self.boxed_mut(slot);
        (own.overflow, own.unresolved) = (overflow, unresolved);
        own.flags |= Flags::KNOWS_OVERFLOW;
    }

    /// A scroller's padding, and the margins of its children, come after its content.
    fn padded_content(&self, slot: u32) -> Rect {
        let own = self.boxed(slot);
        let mut content = own.geometry.content_box();
        if let Some(lines) = own.paragraph.as_ref().filter(|_| own.flags.contains(Flags::HAS_LINES))
        {
            content = content.union(lines.bounds);
        }
        let children = own.children.iter().map(|child| &self.boxed(child.slot).geometry);
        let in_flow = children.filter(|child| child.role != Role::OutOfFlow);
        let margin_boxes =
            in_flow.map(|child| child.rect.inset(child.margin.map(|margin| -margin)));
        margin_boxes.fold(content, hull).inset(own.geometry.padding.map(|padding| -padding))
    }

    /// Visits the boxes in `slot`, which is at `offset`, whose containing block is `container`.
    /// Each comes with the offset of its parent.
    pub(super) fn visit_positioned(
        &mut self,
        container: u32,
        slot: u32,
        offset: Point,
        visit: &mut impl FnMut(&mut Self, u32, Point),
    ) {
        for index in 0..self.boxed(slot).children.len() {
            let child = self.boxed(slot).children[index].slot;
            if self.role(child) == Role::OutOfFlow
                && self
                    .containing_block(child)
                    .is_some_and(|element| self.box_of(element) == container)
            {
                visit(self, child, offset);
            }
            if self.flags(child).contains(Flags::LEAKS_POSITIONED) {
                let offset = offset + self.boxed(child).geometry.rect.origin();
                self.descend(|tree| tree.visit_positioned(container, child, offset, visit));
            }
        }
    }

    /// A box's border box and what overflows it visibly, relative to its parent.
    #[inline(always)]
    fn overflow_in_parent(&mut self, slot: u32, unresolved: &mut Rect) -> Rect {
        let (node, own) = (self.node(slot), self.boxed(slot));
        let (rect, entry) = (own.geometry.rect, &self.styles[node.style]);
        let is_open =
            [entry.computed.overflow_x(), entry.computed.overflow_y()] == [Overflow::Visible; 2];
        if !(is_open && own.flags.contains(Flags::KNOWS_OVERFLOW)) || entry.has_transform {
            return self.find_overflow_in_parent(slot, unresolved);
        }
        *unresolved = unresolved.union(own.unresolved.translate(rect.origin()));
        own.overflow.translate(rect.origin())
    }

    fn find_overflow_in_parent(&mut self, slot: u32, unresolved: &mut Rect) -> Rect {
        let rect = self.boxed(slot).geometry.rect;
        let mut area = Rect::from_origin_size(Point::ZERO, rect.size());
        if !self.entry(slot).clips {
            self.ensure_overflow(slot);
            let (own, style) = (self.boxed(slot), self.computed(slot));
            if style.overflow_x() == Overflow::Visible {
                (area.x, area.width) = (own.overflow.x, own.overflow.width);
            }
            if style.overflow_y() == Overflow::Visible {
                (area.y, area.height) = (own.overflow.y, own.overflow.height);
            }
            *unresolved =
                unresolved.union(self.transformed_unresolved(slot).translate(rect.origin()));
        }
        self.transformed(slot, area).translate(rect.origin())
    }

    /// Where a box's transform puts an area of it. One that is empty stays so.
    #[inline]
    fn transformed(&self, slot: u32, area: Rect) -> Rect {
        if self.entry(slot).has_transform
            && !area.is_empty()
            && let Some(matrix) =
                self.computed(slot).transform_matrix(self.boxed(slot).geometry.rect.size())
            && matrix.is_finite()
        {
            return area.transform(&matrix);
        }
        area
    }

    #[inline]
    pub(super) fn transformed_unresolved(&self, slot: u32) -> Rect {
        let own = self.boxed(slot);
        if own.unresolved.is_empty() || !self.entry(slot).has_transform {
            return own.unresolved;
        }
        match self.scale_and_shift(slot) {
            Some(_) => self.transformed(slot, own.unresolved),
            // The overflow turns as one rectangle, so growth at any side moves its corners.
            None => self.transformed(slot, own.unresolved.union(own.overflow)),
        }
    }

    /// A box's transform, unless it rotates or skews.
    pub(super) fn scale_and_shift(&self, slot: u32) -> Option<(Point, Point)> {
        let matrix = self.computed(slot).transform_matrix(self.boxed(slot).geometry.rect.size());
        let [scale_x, skew_y, skew_x, scale_y, x, y] = match matrix {
            Some(matrix) if matrix.is_finite() => matrix.to_cols_array(),
            _ => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        };
        (skew_x == 0.0 && skew_y == 0.0).then_some((Point::new(scale_x, scale_y), Point::new(x, y)))
    }
}
