//! Flex containers: their intrinsic sizes, and the layout of those in which nothing flexes.
//!
//! Most flex containers only line up and align their items. That needs no allocation, and no
//! question to an item whose size is given, so it is done here. The rest goes to taffy.

use strata_style::{
    geom::{EdgeInsets, Point, Rect, Size},
    types::{Align, Alignment, Dimension, FlexDirection, FlexWrap},
};

use super::{Constraint, Content, Mode, Outcome, Space, Widths, items, sizing::AutoWidth};
use crate::{
    Role, Tree,
    units::{STEP, resolve, sane, try_resolve},
};

pub(super) struct Item {
    slot: u32,
    /// The hypothetical size (CSS Flexbox §9.2).
    constraint: Constraint,
    height: f32,
    margin: EdgeInsets<f32>,
    auto_margin: EdgeInsets<bool>,
    align: Alignment,
}

/// What the items of a line want, taken together.
#[derive(Default)]
struct Demand {
    main: f32,
    auto_margins: u32,
    grows: bool,
    shrinks: bool,
    has_baselines: bool,
}

pub(super) fn is_row(direction: FlexDirection) -> bool {
    matches!(direction, FlexDirection::Row | FlexDirection::RowReverse)
}

impl Tree {
    pub(super) fn lay_out_flex(&mut self, content: &Content) -> Outcome {
        let style = self.computed(content.slot);
        let (row, wraps) = (is_row(style.flex_direction()), style.flex_wrap() != FlexWrap::NoWrap);
        let gap = match row {
            true => resolve(style.item_gap(), content.size.width),
            false => try_resolve(style.row_gap(), content.space().height).unwrap_or(0.0),
        };
        if row && wraps {
            return self.lay_out_items(content);
        }
        let mut items = self.scratch.flex_items.take();
        items.clear();
        let outcome = match self.size_items(content, row, &mut items) {
            None => self.lay_out_items(content),
            Some(mut demand) => {
                demand.main += gap * items.len().saturating_sub(1) as f32;
                let main =
                    if row { content.size.width } else { content.size.clamp(demand.main.max(0.0)) };
                let free = main - demand.main;
                if wraps && free < -STEP {
                    self.lay_out_items(content)
                } else if wraps
                    || demand.has_baselines
                    || free > STEP && demand.grows
                    || free < -STEP && demand.shrinks
                {
                    // taffy sizes a column by the items' flex fractions, where Chromium adds them up.
                    let size = if row {
                        content.size
                    } else {
                        content.size.with_height(main, content.size.definite)
                    };
                    self.lay_out_items(&Content { size, ..*content })
                } else {
                    self.line_up(content, &mut items, &demand, main, gap)
                }
            }
        };
        self.scratch.flex_items.give(items);
        outcome
    }

    /// `None` where an item needs the whole algorithm.
    fn size_items(
        &mut self,
        content: &Content,
        row: bool,
        items: &mut Vec<Item>,
    ) -> Option<Demand> {
        let space = content.space();
        let wraps = self.computed(content.slot).flex_wrap() != FlexWrap::NoWrap;
        let mut demand = Demand::default();
        for index in 0..self.boxed(content.slot).children.len() {
            let slot = self.boxed(content.slot).children[index].slot;
            if self.role(slot) != Role::Item {
                continue;
            }
            let entry = self.entry(slot);
            let (style, margin, auto_margin) =
                (&entry.computed, entry.margin(space.width), entry.auto_margin);
            let align = self.item_alignment(slot);
            demand.has_baselines |= align.keyword == Align::Baseline;
            demand.grows |= style.flex_grow() > 0.0;
            demand.shrinks |= style.flex_shrink() > 0.0;
            let available = (space.width - margin.horizontal()).max(0.0);
            let (constraint, height);
            if row {
                let follows_height = style.width() == Dimension::Auto && self.ratio(slot).is_some();
                if align.keyword == Align::Baseline
                    || style.flex_basis() != Dimension::Auto
                    || follows_height
                {
                    return None;
                }
                let available =
                    if style.width() == Dimension::Auto { f32::INFINITY } else { available };
                let width = self.used_width(slot, space, available, AutoWidth::Fit);
                (constraint, height) = (self.unlimited(slot, width, space.width), 0.0);
                demand.main += width + margin.horizontal();
                demand.auto_margins += u32::from(auto_margin.left) + u32::from(auto_margin.right);
            } else {
                let stretches =
                    stretches(align) && !(auto_margin.left || auto_margin.right || wraps);
                let width = self.used_width(
                    slot,
                    space,
                    available,
                    if stretches { AutoWidth::Stretch } else { AutoWidth::Fit },
                );
                constraint = self.column_item(slot, width, space);
                height = constraint.min_height;
                demand.main += height + margin.vertical();
                demand.auto_margins += u32::from(auto_margin.top) + u32::from(auto_margin.bottom);
            }
            items.push(Item { slot, constraint, height, margin, auto_margin, align });
        }
        Some(demand)
    }

    /// The hypothetical size of an item of a column (CSS Flexbox §9.2, §4.5).
    fn column_item(&mut self, slot: u32, width: f32, space: Space) -> Constraint {
        let own = self.constraint(slot, width, space);
        let basis = self.computed(slot).flex_basis();
        if basis == Dimension::Auto {
            let height = own
                .height()
                .unwrap_or_else(|| own.clamp(self.measure(slot, own.with_any_height()).height));
            return own.with_height(height, own.definite || space.height.is_some());
        }
        let heights = self.heights(slot, space);
        let base =
            self.outer_size(slot, basis, space.height, self.inset(slot, space.width).vertical());
        let entry = self.entry(slot);
        let has_auto_minimum =
            entry.computed.min_height() == Dimension::Auto && !entry.is_scroll_container;
        let height = match base {
            Some(base) if !has_auto_minimum => base,
            _ => {
                let content = self.content_height(slot, own.with_any_height());
                base.map_or(content, |base| {
                    base.max(content.min(heights.preferred.unwrap_or(content)))
                })
            }
        };
        own.with_height(
            height.clamp(heights.min, heights.max),
            base.is_some() || space.height.is_some(),
        )
    }

    /// Aligns items that keep their hypothetical main sizes (CSS Flexbox §9.4 to §9.6).
    fn line_up(
        &mut self,
        content: &Content,
        items: &mut [Item],
        demand: &Demand,
        main: f32,
        gap: f32,
    ) -> Outcome {
        let style = self.computed(content.slot);
        let (direction, justify) = (style.flex_direction(), style.justify_content());
        let row = is_row(direction);
        let reversed =
            matches!(direction, FlexDirection::RowReverse | FlexDirection::ColumnReverse);
        let cross = if row { self.size_row(content, items) } else { content.size.width };
        let mut outcome = Outcome { height: if row { cross } else { main }, ..Outcome::default() };
        if content.mode == Mode::Measure && !content.size.baselines {
            return outcome;
        }

        let free = main - demand.main;
        let auto =
            if demand.auto_margins > 0 { free.max(0.0) / demand.auto_margins as f32 } else { 0.0 };
        let (mut at, spacing) =
            distribute(justify, if auto > 0.0 { 0.0 } else { free }, items.len(), reversed);
        let backwards = reversed != (row && content.rtl);
        let space = content.space();
        let first = if reversed { items.len().saturating_sub(1) } else { 0 };
        for (index, item) in items.iter().enumerate() {
            let Item { slot, constraint, height, margin, auto_margin, align } = *item;
            let across = (
                [margin.left, margin.right],
                [auto_margin.left, auto_margin.right],
                constraint.width,
            );
            let down = ([margin.top, margin.bottom], [auto_margin.top, auto_margin.bottom], height);
            let (along, aside) = if row { (across, down) } else { (down, across) };

            let margins = [0, 1].map(|side| along.0[side] + if along.1[side] { auto } else { 0.0 });
            let outer = margins[0] + along.2 + margins[1];
            let on_main = sane(margins[0] + if backwards { main - at - outer } else { at });
            at += outer + gap + spacing;

            let free = cross - aside.0[0] - aside.2 - aside.0[1];
            let start = if content.rtl && !row { 1.0 } else { 0.0 };
            let share = match (aside.1, align.keyword) {
                (auto, _) if free < 0.0 && (align.safe || auto != [false, false]) => start,
                ([true, true], _) | ([false, false], Align::Center) => 0.5,
                ([true, false], _) => 1.0,
                ([false, true], _) => 0.0,
                (_, Align::End | Align::FlexEnd) => 1.0 - start,
                _ => start,
            };
            let on_cross = aside.0[0] + sane(free * share);

            let (x, y) = if row { (on_main, on_cross) } else { (on_cross, on_main) };
            let rect = Rect::new(x, y, constraint.width, height).translate(content.origin);
            let gives_baseline = content.size.baselines && index == first;
            if content.mode == Mode::Place || gives_baseline {
                let own = self.lay_out(
                    slot,
                    constraint.with_baselines(gives_baseline),
                    content.mode,
                    rect.y,
                );
                if gives_baseline {
                    outcome.first_baseline =
                        Some(rect.y + self.item_baseline(slot, &own).unwrap_or(height));
                    outcome.last_baseline = outcome.first_baseline;
                }
            }
            if content.mode == Mode::Place {
                self.position(slot, rect, space);
            }
        }
        if items.len() < self.boxed(content.slot).children.len() {
            self.pass_out_of_flow(content, outcome.height);
        }
        outcome
    }

    /// An item's `align-self`, with `auto` resolved.
    #[inline]
    pub(super) fn item_alignment(&self, slot: u32) -> Alignment {
        match self.computed(slot).align_self() {
            Alignment { keyword: Align::Auto, .. } => {
                self.computed(self.node(slot).holder).align_items()
            }
            own => own,
        }
    }

    /// In a wrapping column, Chromium fits an item to its line, which another item may have made
    /// wider than the container. The item keeps its height.
    pub(super) fn widen_to_lines(&mut self, content: &Content, mut items: &mut [items::Item]) {
        let (style, space) = (self.computed(content.slot), content.space());
        let direction = style.flex_direction();
        if is_row(direction) || style.flex_wrap() == FlexWrap::NoWrap {
            return;
        }
        let gap = try_resolve(style.row_gap(), space.height).unwrap_or(0.0);
        let outer = |tree: &Self, item: &items::Item| {
            let (rect, margin) = (item.rect, tree.entry(item.slot).margin(space.width));
            let (right, bottom) = (rect.right() + margin.right, rect.bottom() + margin.bottom);
            Rect::from_edges(rect.x - margin.left, rect.y - margin.top, right, bottom)
        };
        while !items.is_empty() {
            // A line ends where the next item does not come after the last.
            let follows = |pair: &&[items::Item]| {
                let [a, b] = [&pair[0], &pair[1]].map(|item| outer(self, item));
                let (above, below) =
                    if direction == FlexDirection::Column { (a, b) } else { (b, a) };
                above.bottom() + gap <= below.y + STEP
            };
            let count = 1 + items.windows(2).take_while(follows).count();
            let line;
            (line, items) = items.split_at_mut(count);
            let boxes = line.iter().map(|item| outer(self, item));
            let widest = boxes.max_by(|a, b| a.width.total_cmp(&b.width));
            let Some(widest) = widest.filter(|widest| widest.width > space.width) else { continue };
            for item in line {
                let own = outer(self, item);
                let free = widest.width - own.width;
                if free <= STEP || self.ratio(item.slot).is_some() {
                    continue;
                }
                let width =
                    self.used_width(item.slot, space, item.rect.width + free, AutoWidth::Fit);
                let growth = width - item.rect.width;
                if growth > STEP {
                    // The same share of the free room stays on its left, however it is aligned.
                    item.rect.x -= sane(growth * (own.x - widest.x) / free);
                    (item.rect.width, item.constraint.width) = (width, width);
                }
            }
        }
    }

    /// Moves items that taffy aligns differently from Chromium. `size` is the content box's.
    pub(super) fn correct_flex_alignment(
        &self,
        content: &Content,
        size: Size,
        items: &mut [items::Item],
    ) {
        let style = self.computed(content.slot);
        let (direction, wraps) = (style.flex_direction(), style.flex_wrap() != FlexWrap::NoWrap);
        let margin = |item: &items::Item| self.entry(item.slot).margin(size.width);

        // On overflow, `space-between` falls back to `flex-start`, which taffy takes to be safe.
        if style.justify_content().keyword == Align::SpaceBetween {
            let mut shift = None;
            for item in &mut *items {
                let (rect, margin) = (item.rect, margin(item));
                let own = match (direction, content.rtl) {
                    (FlexDirection::RowReverse, false) => {
                        Point::new((size.width - rect.right() - margin.right).min(0.0), 0.0)
                    }
                    (FlexDirection::RowReverse, true) => {
                        Point::new((margin.left - rect.x).max(0.0), 0.0)
                    }
                    (FlexDirection::ColumnReverse, _) => {
                        Point::new(0.0, (size.height - rect.bottom() - margin.bottom).min(0.0))
                    }
                    _ => break,
                };
                item.rect = rect.translate(if wraps { own } else { *shift.get_or_insert(own) });
            }
        }

        // An item that overflows is not centred by its auto margins (CSS Flexbox §9.6).
        for item in items.iter_mut().filter(|_| !wraps) {
            let (auto, margin) = (self.entry(item.slot).auto_margin, margin(item));
            match is_row(direction) {
                true if auto.top => item.rect.y = item.rect.y.max(margin.top),
                false if auto.left && !content.rtl => item.rect.x = item.rect.x.max(margin.left),
                _ => {}
            }
        }

        // In a column, an item's baseline is its left border edge (CSS Align 3 §9.1).
        let takes_part = |item: &items::Item| {
            let auto = self.entry(item.slot).auto_margin;
            self.item_alignment(item.slot).keyword == Align::Baseline && !(auto.left || auto.right)
        };
        let mut rest = if is_row(direction) || content.rtl { &mut [] } else { items };
        while let Some(first) = rest.iter().position(takes_part) {
            let edge = rest[first].rect.x - margin(&rest[first]).left;
            let is_on_line =
                |item: &items::Item| (item.rect.x - margin(item).left - edge).abs() <= STEP;
            let end = rest
                .iter()
                .position(|item| takes_part(item) && !is_on_line(item))
                .unwrap_or(rest.len());
            let line;
            (line, rest) = rest.split_at_mut(end);
            let x = line
                .iter()
                .filter(|item| takes_part(item))
                .map(|item| item.rect.x)
                .fold(f32::MIN, f32::max);
            line.iter_mut().filter(|item| takes_part(item)).for_each(|item| item.rect.x = x);
        }
    }

    /// A scroll container's baseline stays within it (CSS Align 3 §9.1).
    pub(super) fn item_baseline(&self, slot: u32, outcome: &Outcome) -> Option<f32> {
        let baseline = outcome.first_baseline?;
        Some(if self.entry(slot).is_scroll_container {
            baseline.min(outcome.height).max(0.0)
        } else {
            baseline
        })
    }

    /// Gives the items of a row their heights, and returns the row's.
    fn size_row(&mut self, content: &Content, items: &mut [Item]) -> f32 {
        let space = content.space();
        let known = content.size.height();
        let is_stretched = |tree: &Self, item: &Item| {
            stretches(item.align)
                && !(item.auto_margin.top || item.auto_margin.bottom)
                && tree.computed(item.slot).height() == Dimension::Auto
        };
        let mut highest = 0.0f32;
        for item in &mut *items {
            if known.is_none() || !is_stretched(self, item) {
                let own = self.constraint(item.slot, item.constraint.width, space);
                item.height = self.measure(item.slot, own).height;
                item.constraint = own.with_height(item.height, own.definite);
                highest = highest.max(item.height + item.margin.vertical());
            }
        }
        let cross = content.size.clamp(highest);
        for item in items.iter_mut().filter(|item| is_stretched(self, item)) {
            let limits = self.heights(item.slot, space);
            item.height = (cross - item.margin.vertical()).clamp(limits.min, limits.max);
            item.constraint = item.constraint.with_height(item.height, true);
        }
        cross
    }

    /// Gives a flex or grid container's out-of-flow children their static area.
    pub(super) fn pass_out_of_flow(&mut self, content: &Content, height: f32) {
        let area = Rect::new(
            content.origin.x,
            content.origin.y,
            content.size.width,
            content.size.clamp(height),
        );
        for index in 0..self.boxed(content.slot).children.len() {
            let child = self.boxed(content.slot).children[index].slot;
            if content.mode == Mode::Place && self.role(child) == Role::OutOfFlow {
                self.set_static_area(child, area);
            }
        }
    }

    /// Chromium's intrinsic widths, which are simpler than those of CSS Flexbox §9.9.
    pub(super) fn flex_widths(&mut self, slot: u32) -> Widths {
        let style = self.computed(slot);
        let (row, wraps) = (is_row(style.flex_direction()), style.flex_wrap() != FlexWrap::NoWrap);
        let [gap, row_gap] = [style.item_gap(), style.row_gap()].map(|gap| resolve(gap, 0.0));
        let height = self.own_height(slot);
        let limit = self.heights(slot, Space { width: 0.0, height: None }).max
            - self.inset(slot, 0.0).vertical();
        let limit = height.unwrap_or(limit);

        let (mut sum, mut widest) = (Widths::both(-gap), Widths::default());
        // The columns of a wrapping column: the width of those that are full, and the last one's size.
        let (mut full, mut last_width, mut last_height) = (0.0, 0.0f32, None::<f32>);
        for index in 0..self.boxed(slot).children.len() {
            let Some(child) =
                self.child_box(slot, index).filter(|&child| self.role(child) == Role::Item)
            else {
                continue;
            };
            let own = self.contribution(child, height);
            widest = widest.at_least(own);
            if row {
                let own = self.row_contribution(child, own, height);
                sum = Widths { min: sum.min + own.min, max: sum.max + own.max }.plus(gap);
            } else if wraps && limit.is_finite() {
                let margin = self.entry(child).margin(0.0);
                let space = Space { width: 0.0, height };
                let outer =
                    self.column_item(child, own.max - margin.horizontal(), space).min_height
                        + margin.vertical();
                last_height = Some(match last_height.map(|used| used + row_gap + outer) {
                    Some(used) if used <= limit + STEP => used,
                    Some(_) => {
                        full += std::mem::take(&mut last_width) + gap;
                        outer
                    }
                    None => outer,
                });
                last_width = last_width.max(own.max);
            }
        }
        match (row, wraps) {
            (true, false) => sum,
            (true, true) => Widths { min: widest.min, max: sum.max },
            (false, _) => Widths { min: widest.min, max: widest.max.max(full + last_width) },
        }
    }

    /// An item that cannot flex from its basis towards its contribution counts with its basis.
    fn row_contribution(&mut self, slot: u32, own: Widths, height: Option<f32>) -> Widths {
        let entry = self.entry(slot);
        let (style, margin) = (&entry.computed, entry.margin(0.0).horizontal());
        let (grows, shrinks) = (style.flex_grow() > 0.0, style.flex_shrink() > 0.0);
        let has_auto_minimum = style.min_width() == Dimension::Auto && !entry.is_scroll_container;
        let inset = self.inset(slot, 0.0).horizontal();
        let outer = |size| self.outer_size(slot, size, None, inset);
        let basis =
            if style.flex_basis() == Dimension::Auto { style.width() } else { style.flex_basis() };
        let Some(base) = outer(basis) else { return own };
        let (least, most) = (outer(style.min_width()), outer(style.max_width()));
        let least = if has_auto_minimum { own.min - margin } else { least.unwrap_or(0.0) };
        let least = match has_auto_minimum && least > base {
            true => least.min(self.content_width(slot, Space { width: 0.0, height }, 0.0)),
            false => least,
        };
        let hypothetical = base.min(most.unwrap_or(f32::INFINITY)).max(least) + margin;
        let choose = |own: f32| {
            let is_stuck = !shrinks && base + margin > own || !grows && base + margin < own;
            if is_stuck { hypothetical } else { own }
        };
        Widths { min: choose(own.min), max: choose(own.max) }
    }
}

fn stretches(align: Alignment) -> bool {
    matches!(align.keyword, Align::Auto | Align::Normal | Align::Stretch)
}

/// The room before the first item and between two, from the main-start edge (CSS Align 3 §5.3).
fn distribute(justify: Alignment, free: f32, count: usize, reversed: bool) -> (f32, f32) {
    let count = count as f32;
    let (start, end) = if reversed { (free, 0.0) } else { (0.0, free) };
    match justify.keyword {
        _ if justify.safe && free < 0.0 => (start, 0.0),
        Align::SpaceAround | Align::SpaceEvenly if free < 0.0 => (start, 0.0),
        Align::SpaceBetween if free > 0.0 && count > 1.0 => (0.0, free / (count - 1.0)),
        Align::SpaceAround => (free / count / 2.0, free / count),
        Align::SpaceEvenly => (free / (count + 1.0), free / (count + 1.0)),
        Align::Center => (sane(free / 2.0), 0.0),
        Align::FlexEnd => (free, 0.0),
        Align::Start => (start, 0.0),
        Align::End => (end, 0.0),
        _ => (0.0, 0.0),
    }
}
