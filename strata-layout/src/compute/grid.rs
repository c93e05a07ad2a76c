//! Grid containers, and the layout of those whose columns are equal.
//!
//! Most grids are `grid-cols-n` or `repeat(auto-fill, minmax(length, 1fr))`, with items that follow
//! each other and fill their cells. No column then depends on an item's size, so they are laid out
//! here, in an eighth of the time. The rest goes to taffy.

use strata_style::{
    ComputedStyle,
    geom::{Point, Rect},
    types::{
        Align, GridAutoFlow, GridLine, LengthPercentage, RepeatCount, TemplateTrack, TrackBreadth,
        TrackSize,
    },
};

use super::{Constraint, Content, Mode, Outcome, Space};
use crate::{
    Role, Tree,
    units::{resolve, sane},
};

/// An item, and its place.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    slot: u32,
    row: u32,
    column: u16,
    span: u16,
    /// Its area's height, or at first its own.
    height: f32,
}

/// Equal tracks along one axis.
#[derive(Clone, Copy)]
struct Tracks {
    count: u16,
    size: f32,
    gap: f32,
}

impl Tracks {
    /// Those of `repeat(n, minmax(0, 1fr))` in `room`.
    fn of(template: &[TemplateTrack], room: f32, gap: f32) -> Option<Self> {
        const SHARE: TrackSize = TrackSize {
            min: TrackBreadth::Length(LengthPercentage::ZERO),
            max: TrackBreadth::Fr(1.0),
        };
        let [TemplateTrack::Repeat(RepeatCount::Count(count @ 1..), tracks)] = template else {
            return None;
        };
        (tracks[..] == [SHARE]).then(|| Self::sharing(*count, room, gap))
    }

    fn sharing(count: u16, room: f32, gap: f32) -> Self {
        Self { count, size: (room - gap * f32::from(count - 1)).max(0.0) / f32::from(count), gap }
    }

    /// Chromium rounds each track down, and passes what is left over on to the next.
    fn start(self, track: u16) -> f32 {
        sane(f32::from(track) * self.size) + f32::from(track) * self.gap
    }

    fn spanning(self, first: u16, span: u16) -> f32 {
        self.start(first + span) - self.start(first) - self.gap
    }
}

fn stretches(align: Align) -> bool {
    matches!(align, Align::Auto | Align::Normal | Align::Stretch)
}

/// How many columns an item spans, if it has no other wish for its place.
fn plain_span(style: &ComputedStyle) -> Option<u16> {
    let is_plain = [style.grid_row_start(), style.grid_row_end()] == [GridLine::Auto; 2]
        && stretches(style.align_self().keyword)
        && stretches(style.justify_self().keyword);
    match (style.grid_column_start(), style.grid_column_end()) {
        _ if !is_plain => None,
        (GridLine::Auto, GridLine::Auto) => Some(1),
        (GridLine::Span(span @ 1..), GridLine::Auto | GridLine::Span(_)) => Some(span),
        _ => None,
    }
}

/// Whether an item is sure to add no column to a grid that flows by rows and has this many.
fn stays_within(style: &ComputedStyle, columns: u16) -> bool {
    let rows = [style.grid_row_start(), style.grid_row_end()];
    let (before, span) = match (style.grid_column_start(), style.grid_column_end()) {
        _ if rows.iter().any(|line| matches!(line, GridLine::Line(_))) => return false,
        (GridLine::Auto, GridLine::Auto) | (GridLine::Line(1), GridLine::Line(-1)) => (0, 1),
        (GridLine::Span(span), GridLine::Auto | GridLine::Span(_)) => (0, span),
        (GridLine::Line(line @ 1..), GridLine::Auto) => (line.unsigned_abs() - 1, 1),
        (GridLine::Line(line @ 1..), GridLine::Span(span)) => (line.unsigned_abs() - 1, span),
        _ => return false,
    };
    before.saturating_add(span.max(1)) <= columns
}

impl Tree {
    /// A grid's columns, if they are equal whatever its items' sizes are.
    fn even_columns(&self, grid: u32, width: f32, gap: f32) -> Option<Tracks> {
        let template = self.computed(grid).grid_template_columns();
        let [
            TemplateTrack::Repeat(repeat @ (RepeatCount::AutoFill | RepeatCount::AutoFit), tracks),
        ] = template
        else {
            return Tracks::of(template, width, gap);
        };
        let [TrackSize { min: TrackBreadth::Length(least), max: TrackBreadth::Fr(1.0) }] =
            tracks[..]
        else {
            return None;
        };
        // CSS Grid §7.2.3.2.
        let least = Some(resolve(least, width)).filter(|&least| least >= 1.0)?;
        let mut count = (((width + gap) / (least + gap)) as usize).max(1);
        if *repeat == RepeatCount::AutoFit {
            let children = &self.boxed(grid).children;
            let takes_next = |slot| {
                let style = self.computed(slot);
                self.role(slot) == Role::Item
                    && [style.grid_column_start(), style.grid_column_end()] == [GridLine::Auto; 2]
            };
            let is_filled = children.iter().take(count).all(|child| takes_next(child.slot));
            count = is_filled.then_some(count.min(children.len()))?;
        }
        let columns =
            Tracks::sharing(u16::try_from(count).ok().filter(|&count| count > 0)?, width, gap);
        Some(Tracks { size: columns.size.max(least), ..columns })
    }

    /// The widths of a grid's columns, if they are equal but for rounding.
    pub(super) fn rounded_columns(
        &self,
        grid: u32,
        width: f32,
        items: &[super::items::Item],
    ) -> Option<impl Iterator<Item = f32> + use<>> {
        let style = self.computed(grid);
        let gap = sane(style.item_gap().fixed()?.max(0.0));
        let columns = self.even_columns(grid, width, gap)?;
        let applies = sane(columns.size) != columns.size
            && matches!(style.grid_auto_flow(), GridAutoFlow::Row | GridAutoFlow::RowDense)
            && items.iter().all(|item| stays_within(self.computed(item.slot), columns.count));
        applies.then(|| (0..columns.count).map(move |column| columns.spanning(column, 1)))
    }

    pub(super) fn lay_out_grid(&mut self, content: &Content) -> Outcome {
        let mut cells = self.scratch.grid_cells.take();
        cells.clear();
        let height = self.lay_out_even_grid(content, &mut cells);
        self.scratch.grid_cells.give(cells);
        match height {
            Some(height) => Outcome { height, ..Outcome::default() },
            None => self.lay_out_items(content),
        }
    }

    /// Returns the content's height, or `None`, before it places anything, for any other grid.
    fn lay_out_even_grid(&mut self, content: &Content, cells: &mut Vec<Cell>) -> Option<f32> {
        let (style, size) = (self.computed(content.slot), content.size);
        let alignments = [
            style.align_items(),
            style.justify_items(),
            style.align_content(),
            style.justify_content(),
        ];
        let is_even = alignments.iter().all(|align| align.keyword == Align::Normal)
            && style.grid_auto_flow() == GridAutoFlow::Row
            && style.grid_auto_rows().is_empty()
            && !(content.rtl || size.baselines);
        let [gap_x, gap_y] =
            [style.item_gap(), style.row_gap()].map(|gap| Some(sane(gap.fixed()?.max(0.0))));
        let (gap_x, gap_y) = gap_x.zip(gap_y).filter(|_| is_even)?;
        let columns = self.even_columns(content.slot, size.width, gap_x)?;
        let rows = match style.grid_template_rows() {
            [] => None,
            template => Some(Tracks::of(template, size.height()?, gap_y)?),
        };
        self.find_cells(content.slot, columns.count, cells)?;

        let height = match rows {
            Some(rows) if cells.last().is_some_and(|last| last.row >= rows.count.into()) => {
                return None;
            }
            Some(rows) => {
                cells.iter_mut().for_each(|cell| cell.height = rows.size);
                size.min_height
            }
            None => {
                let sum = self.fit_rows(cells, columns, gap_y);
                // Rows would shrink to meet the limit.
                if sum > size.max_height {
                    return None;
                }
                // CSS Grid §11.8.
                if let Some(last) = cells.last().filter(|_| sum < size.min_height) {
                    let share = (size.min_height - sum) / (last.row + 1) as f32;
                    cells.iter_mut().for_each(|cell| cell.height += share);
                }
                size.clamp(sum)
            }
        };
        if content.mode == Mode::Place {
            let mut top = 0.0;
            for row in cells.chunk_by(|a, b| a.row == b.row) {
                row.iter().for_each(|&cell| self.place_in_cell(cell, columns, top, content.origin));
                top += row[0].height + gap_y;
            }
        }
        Some(height)
    }

    /// Places the items one after another (CSS Grid §8.5), unless one needs more than that.
    fn find_cells(&self, grid: u32, columns: u16, cells: &mut Vec<Cell>) -> Option<()> {
        let (mut row, mut column) = (0, 0);
        for child in &self.boxed(grid).children {
            let (slot, entry) = (child.slot, self.entry(child.slot));
            let fills = self.role(slot) == Role::Item
                && self.fills_its_room(slot)
                && !(entry.has_percent_margin || entry.auto_margin.to_array().contains(&true));
            let span = plain_span(&entry.computed).filter(|&span| fills && span <= columns)?;
            if span > columns - column {
                (row, column) = (row + 1, 0);
            }
            cells.push(Cell { slot, row, column, span, height: 0.0 });
            column += span;
        }
        Some(())
    }

    /// Makes each row as high as its highest item, and returns the height of all.
    fn fit_rows(&mut self, cells: &mut [Cell], columns: Tracks, gap: f32) -> f32 {
        let mut bottom = -gap;
        for row in cells.chunk_by_mut(|a, b| a.row == b.row) {
            let height = row.iter().fold(0.0, |highest: f32, &Cell { slot, column, span, .. }| {
                let own = self.constraint_in_cell(slot, columns.spanning(column, span));
                let height = own.height().unwrap_or_else(|| self.measure(slot, own).height);
                highest.max(height + self.entry(slot).margin(0.0).vertical())
            });
            row.iter_mut().for_each(|cell| cell.height = height);
            bottom += gap + height;
        }
        sane(bottom.max(0.0))
    }

    fn constraint_in_cell(&mut self, slot: u32, room: f32) -> Constraint {
        let width = room - self.entry(slot).margin(0.0).horizontal();
        let width = sane(width.max(self.inset(slot, 0.0).horizontal()));
        self.constraint(slot, width, Space { width: room, height: None })
    }

    fn place_in_cell(&mut self, cell: Cell, columns: Tracks, top: f32, origin: Point) {
        let (slot, margin) = (cell.slot, self.entry(cell.slot).margin(0.0));
        let room = columns.spanning(cell.column, cell.span);
        let own = self.constraint_in_cell(slot, room);
        let (width, height) =
            (room - margin.horizontal(), own.clamp(cell.height - margin.vertical()));
        let left = columns.start(cell.column) + margin.left;
        let top = top + margin.top;
        // Rounding edges, not sizes, keeps neighbours touching.
        let [left, top, right, bottom] =
            [left, top, left + width.max(own.width), top + height].map(sane);
        let rect = Rect::from_edges(left, top, right, bottom).translate(origin);
        self.lay_out(slot, own.with_height(sane(height), true), Mode::Place, rect.y);
        self.position(slot, rect, Space { width: sane(room), height: Some(sane(cell.height)) });
        self.find_overflow_early(slot);
    }
}
