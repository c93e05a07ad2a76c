//! The widths of a table's columns (CSS Tables 3 §3.8, §3.9).

use strata_style::types::{Dimension, LengthPercentage, TableLayout};

use super::Table;
use crate::{
    Tree,
    compute::{Widths, cache::Reliance},
    units::{is_percentage, sane},
};

/// What Chromium takes for the width of a table that cannot be wide enough.
const WIDEST: f32 = 1_000_000.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    min: f32,
    max: f32,
    /// The share of the table's width that it asks for.
    percent: Option<f32>,
    /// Whether it has a width in pixels.
    is_constrained: bool,
    /// Whether it exists only because a cell spans into it. Then it has no width and no spacing.
    pub is_merged: bool,
    /// The cells that set `min` and `max`.
    widest: [u32; 2],
    pub x: f32,
    pub width: f32,
}

impl Column {
    fn is_auto(&self) -> bool {
        self.percent.is_none() && !self.is_constrained
    }

    /// A given width wins over what other cells would like, but not over what they need.
    fn include(&mut self, cell: Self, slot: u32) {
        self.widest[0] = if cell.min > self.min { slot } else { self.widest[0] };
        self.widest[1] = if cell.max > self.max { slot } else { self.widest[1] };
        self.max = match (self.is_constrained, cell.is_constrained) {
            (true, false) => self.max.max(cell.min),
            (false, true) => self.min.max(cell.max),
            _ => self.max.max(cell.max),
        };
        self.min = self.min.max(cell.min);
        self.percent = self.percent.into_iter().chain(cell.percent).reduce(f32::max);
        self.is_constrained |= cell.is_constrained;
    }
}

impl Tree {
    fn is_fixed_table(&self, slot: u32) -> bool {
        let style = self.computed(slot);
        style.table_layout() == TableLayout::Fixed
            && !matches!(style.width(), Dimension::Auto | Dimension::MaxContent)
    }

    /// What a cell or a `<col>` asks of its columns, with this much content.
    fn column_demand(&self, slot: u32, content: Widths) -> Column {
        let style = self.computed(slot);
        let inset = self.inset(slot, 0.0).horizontal();
        let outer = |size| self.outer_size(slot, size, None, inset);
        let width = outer(style.width());
        let mut widths = Widths { min: content.min, max: width.unwrap_or(content.max) };
        widths = widths.at_most(Widths::both(outer(style.max_width()).unwrap_or(f32::INFINITY)));
        widths = widths.at_least(Widths::both(outer(style.min_width()).unwrap_or(0.0)));
        Column {
            min: widths.min,
            max: widths.max.max(widths.min),
            percent: match style.width() {
                Dimension::Length(LengthPercentage::Percent(share)) if share > 0.0 => {
                    Some(share.min(1.0))
                }
                _ => None,
            },
            is_constrained: width.is_some(),
            ..Column::default()
        }
    }

    pub(super) fn measure_columns(&mut self, table: &mut Table) {
        let is_fixed = self.is_fixed_table(table.slot);
        table.columns.iter_mut().for_each(|column| column.is_merged = !is_fixed);
        for (slot, columns) in &table.column_boxes {
            let demand = self.column_demand(*slot, Widths::default());
            if !demand.is_auto() {
                table.columns[columns.clone()].fill(demand);
            }
        }

        let mut widest_span = 1;
        for cell in table.cells.iter().take_while(|cell| !is_fixed || cell.rows.start == 0) {
            let (span, columns) = (cell.columns.len(), &mut table.columns[cell.columns.clone()]);
            columns[0].is_merged = false;
            if is_fixed {
                let mut demand = self.column_demand(cell.slot, Widths::default());
                demand.max =
                    sane((demand.max - table.spacing.x * (span - 1) as f32).max(0.0) / span as f32);
                demand.percent = demand.percent.map(|share| share / span as f32);
                demand.min = 0.0;
                columns
                    .iter_mut()
                    .filter(|column| column.is_auto())
                    .for_each(|column| *column = demand);
            } else if span == 1 {
                let content = self.peek_intrinsic(cell.slot);
                columns[0].include(self.column_demand(cell.slot, content), cell.slot);
            } else {
                widest_span = widest_span.max(span);
            }
        }

        // The other cells of a column can change without effect, as long as they stay narrower.
        for cell in table.cells.iter().filter(|cell| !is_fixed && cell.columns.len() == 1) {
            let Column { min, max, is_constrained, widest, .. } = table.columns[cell.columns.start];
            let is_limited = self.computed(cell.slot).max_width() != Dimension::Auto;
            let matters = is_constrained || is_limited || widest.contains(&cell.slot);
            let reliance =
                if matters { Reliance::Exact } else { Reliance::AtMost(Widths { min, max }) };
            self.rely(cell.slot, reliance);
        }

        if widest_span > 1 {
            let mut spanning: Vec<_> =
                table.cells.iter().filter(|cell| cell.columns.len() > 1).collect();
            spanning.sort_by_key(|cell| cell.columns.len());
            for cell in spanning {
                let content = self.intrinsic(cell.slot);
                spread(
                    self.column_demand(cell.slot, content),
                    &mut table.columns[cell.columns.clone()],
                    table.spacing.x,
                );
            }
        }

        let mut left = 1.0f32;
        for share in table
            .columns
            .iter_mut()
            .filter_map(|column| column.percent.as_mut())
            .filter(|_| !is_fixed)
        {
            *share = share.min(left);
            left -= *share;
        }
    }

    /// The widths of all columns together, and the width that lets every percentage hold.
    pub(super) fn grid_widths_of(&self, table: &Table) -> (Widths, f32) {
        let columns = &table.columns;
        if self.is_fixed_table(table.slot) {
            let given = columns
                .iter()
                .filter(|column| column.percent.is_none())
                .map(|column| column.max)
                .sum();
            let fills = is_percentage(self.computed(table.slot).width());
            return (Widths { min: given, max: if fills { WIDEST } else { given } }, 0.0);
        }
        let (mut widths, mut shares, mut others, mut needed) =
            (Widths::default(), 0.0, 0.0, 0.0f32);
        for column in columns {
            widths = Widths { min: widths.min + column.min, max: widths.max + column.max };
            match column.percent.filter(|share| *share > 0.0) {
                Some(share) => (shares, needed) = (shares + share, needed.max(column.max / share)),
                None => others += column.max,
            }
        }
        if shares > 0.0 && others > 0.0 {
            needed = needed.max(if shares < 0.9999 { others / (1.0 - shares) } else { WIDEST });
        }
        (widths, sane(needed.min(WIDEST)))
    }

    /// Shares out a content box that starts at `left`.
    pub(super) fn size_columns(&self, table: &mut Table, width: f32, left: f32) {
        let target = (width - table.gaps()).max(0.0);
        match self.is_fixed_table(table.slot) {
            true => distribute_fixed(&mut table.columns, target),
            false => distribute(&mut table.columns, target, true),
        }
        let (rtl, mut at) = (self.is_rtl(table.slot), 0.0);
        for column in &mut table.columns {
            at += if column.is_merged { 0.0 } else { table.spacing.x };
            let (start, end) = (sane(at), sane(at + column.width));
            at += column.width;
            (column.x, column.width) = (left + if rtl { width - end } else { start }, end - start);
        }
    }
}

/// Makes columns wide enough for a cell that spans them.
fn spread(cell: Column, columns: &mut [Column], spacing: f32) {
    let gaps = spacing
        * columns.iter().filter(|column| !column.is_merged).count().saturating_sub(1) as f32;
    let taken: f32 = columns.iter().filter_map(|column| column.percent).sum();
    if let Some(surplus) = cell.percent.map(|share| share - taken).filter(|surplus| *surplus > 0.0)
    {
        let is_free = |column: &Column| column.percent.is_none() && !column.is_merged;
        columns.iter_mut().for_each(|column| column.width = 0.0);
        _ = grow(columns, surplus, is_free, |column| column.max)
            || grow(columns, surplus, is_free, |_| 1.0);
        columns
            .iter_mut()
            .filter(|column| is_free(column))
            .for_each(|column| column.percent = Some(column.width));
    }
    distribute(columns, (cell.min - gaps).max(0.0), true);
    columns.iter_mut().for_each(|column| column.min = column.min.max(column.width));
    distribute(columns, (cell.max - gaps).max(0.0), cell.is_constrained);
    columns.iter_mut().for_each(|column| column.max = column.max.max(column.min).max(column.width));
}

/// Adds `extra` to the chosen columns by weight, and returns whether any had weight.
fn grow(
    columns: &mut [Column],
    extra: f32,
    is_chosen: impl Fn(&Column) -> bool,
    weight: impl Fn(&Column) -> f32,
) -> bool {
    let takes = |column: &Column| is_chosen(column) && !column.is_merged;
    let total: f32 = columns.iter().filter(|column| takes(column)).map(&weight).sum();
    for column in columns.iter_mut().filter(|column| total > 0.0 && takes(column)) {
        column.width += extra * weight(column) / total;
    }
    total > 0.0
}

/// CSS Tables 3 §3.9.3: interpolates between the two guesses around `target`.
fn distribute(columns: &mut [Column], target: f32, grows_constrained: bool) {
    let guess = |column: &Column, stage: usize| match column.percent {
        Some(share) if stage >= 1 => column.min.max(share * target),
        None if stage >= 3 || stage == 2 && column.is_constrained => column.max,
        _ => column.min,
    };
    let sums =
        [0, 1, 2, 3].map(|stage| columns.iter().map(|column| guess(column, stage)).sum::<f32>());
    let above = sums.iter().position(|sum| *sum >= target);
    for column in &mut *columns {
        column.width = match above {
            Some(0) => column.min,
            Some(stage) => {
                let (low, high) = (guess(column, stage - 1), guess(column, stage));
                low + (high - low) * (target - sums[stage - 1]) / (sums[stage] - sums[stage - 1])
            }
            None => guess(column, 3),
        };
    }
    if above.is_none() {
        let extra = target - sums[3];
        let is_given = |column: &Column| grows_constrained && column.percent.is_none();
        _ = grow(columns, extra, Column::is_auto, |column| column.max)
            || grow(columns, extra, Column::is_auto, |_| 1.0)
            || grow(columns, extra, is_given, |column| column.max)
            || grow(columns, extra, is_given, |_| 1.0)
            || grow(columns, extra, |_| true, |column| column.percent.unwrap_or(0.0));
    }
}

/// Given widths come first, then percentages, and the other columns share the rest equally.
fn distribute_fixed(columns: &mut [Column], target: f32) {
    let is_given = |column: &Column| column.percent.is_none() && column.is_constrained;
    let given: f32 =
        columns.iter().filter(|column| is_given(column)).map(|column| column.max).sum();
    let shares: f32 = columns.iter().filter_map(|column| column.percent).sum();
    let for_shares = (shares * target).min(target - given).max(0.0);
    for column in &mut *columns {
        column.width = match column.percent {
            Some(share) => for_shares * share / shares,
            None if column.is_constrained => column.max,
            None => 0.0,
        };
    }
    let extra = (target - given - for_shares).max(0.0);
    _ = grow(columns, extra, Column::is_auto, |_| 1.0)
        || grow(columns, extra, is_given, |column| column.max)
        || grow(columns, extra, |_| true, |column| column.percent.unwrap_or(0.0))
        || grow(columns, extra, |_| true, |_| 1.0);
}
