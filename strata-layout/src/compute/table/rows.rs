//! The heights of a table's rows, and the cells in them (CSS Tables 3 §3.10).

use strata_style::{
    geom::{Point, Rect},
    types::{Dimension, Display, VerticalAlign, Visibility},
};

use super::{Cell, Row, Table};
use crate::{
    Tree,
    compute::{Constraint, Mode, Space},
    tree::NONE,
    units::{is_percentage, sane, try_resolve},
};

impl Tree {
    /// The share of a cell's free height that is above its content, or `None` for the baseline.
    fn cell_alignment(&self, cell: u32) -> Option<f32> {
        match self.computed(cell).vertical_align() {
            VerticalAlign::Top => Some(0.0),
            VerticalAlign::Middle => Some(0.5),
            VerticalAlign::Bottom => Some(1.0),
            _ => None,
        }
    }

    fn cell_constraint(&self, table: &Table, cell: &Cell) -> Constraint {
        let (across, all) =
            (table.horizontal(cell.columns.clone()), table.horizontal(0..table.columns.len()));
        self.unlimited(cell.slot, across.end - across.start, all.end - all.start)
    }

    /// Stacks the rows from `top` on, over at least `least`, and returns where they end.
    pub(super) fn size_rows(
        &mut self,
        table: &mut Table,
        top: f32,
        least: f32,
        wants_baseline: bool,
    ) -> f32 {
        let given = |size| {
            if let Dimension::Length(length) = size {
                try_resolve(length, Some(least))
            } else {
                None
            }
        };
        for row in &mut table.rows {
            let height = given(self.computed(row.slot).height());
            (row.height, row.is_constrained) = (height.unwrap_or(0.0).max(0.0), height.is_some());
        }
        for index in 0..table.cells.len() {
            let cell = &table.cells[index];
            let on_baseline = self.cell_alignment(cell.slot).is_none();
            let constraint = self.cell_constraint(table, cell).with_baselines(on_baseline);
            let natural = self.measure(cell.slot, constraint);
            let row = &mut table.rows[cell.rows.start];
            row.baseline = row.baseline.into_iter().chain(natural.first_baseline).reduce(f32::max);
            table.cells[index].natural = natural;
        }

        for spans_rows in [false, true] {
            for cell in table.cells.iter().filter(|cell| (cell.rows.len() > 1) == spans_rows) {
                let rows = &mut table.rows[cell.rows.clone()];
                let inset = self.inset(cell.slot, 0.0).vertical();
                let height =
                    self.outer_size(cell.slot, self.computed(cell.slot).height(), None, inset);
                let needed = (cell.natural.height + baseline_shift(&rows[0], cell))
                    .max(height.unwrap_or(0.0));
                rows[0].is_constrained |= !spans_rows && height.is_some();
                heighten(rows, needed - table.spacing.y * (rows.len() - 1) as f32, false);
            }
        }

        // Spare height goes to the body, not to the header or the footer.
        let gaps = if table.rows.is_empty() {
            0.0
        } else {
            table.spacing.y * (table.rows.len() + 1) as f32
        };
        let spare = least - gaps - table.rows.iter().map(|row| row.height).sum::<f32>();
        if spare > 0.0 {
            let is_body = |slot| slot == NONE || self.entry(slot).display == Display::TableRowGroup;
            let bodies =
                table.groups.iter().filter(|group| is_body(group.slot) && !group.rows.is_empty());
            let rows =
                bodies.map(|group| group.rows.clone()).reduce(|first, last| first.start..last.end);
            let count = table.rows.len();
            let rows = &mut table.rows[rows.unwrap_or(0..count)];
            heighten(rows, spare + rows.iter().map(|row| row.height).sum::<f32>(), true);
        }

        let mut y = top + if table.rows.is_empty() { 0.0 } else { table.spacing.y };
        for row in &mut table.rows {
            row.y = y;
            // CSS 2.1 §17.5.5: a collapsed row takes no room, but its cells still size their columns.
            if self.computed(row.slot).visibility() == Visibility::Collapse {
                row.height = 0.0;
            } else {
                y += row.height + table.spacing.y;
            }
        }
        // A row with no cell on the baseline has it at the lowest content edge (CSS 2.1 §17.5.3).
        if let Some(row) =
            table.rows.first_mut().filter(|row| wants_baseline && row.baseline.is_none())
        {
            let cells = table.cells.iter().take_while(|cell| cell.rows.start == 0);
            let inset = cells.map(|cell| self.inset(cell.slot, 0.0).bottom).reduce(f32::min);
            row.baseline = Some(row.height - inset.unwrap_or(0.0));
        }
        y.max(top + least)
    }

    /// How far a cell's content moves down. Content that is sized by the cell stays at the top.
    #[inline]
    pub(in crate::compute) fn cell_shift(&self, cell: u32, constraint: &Constraint) -> f32 {
        let mut children = self.boxed(cell).children.iter();
        let follows_cell = constraint.shift != 0.0
            && constraint.definite
            && children.any(|child| is_percentage(self.computed(child.slot).height()));
        if follows_cell { 0.0 } else { constraint.shift }
    }

    /// Lays out a cell in a row whose top left corner is `origin`.
    pub(super) fn place_cell(&mut self, table: &Table, cell: &Cell, origin: Point, space: Space) {
        let across = table.horizontal(cell.columns.clone());
        let down = table.vertical(cell.rows.clone()).unwrap_or_default();
        let rect = Rect::from_edges(across.start, down.start, across.end, down.end);
        let shift = match self.cell_alignment(cell.slot) {
            Some(share) => sane((rect.height - cell.natural.height).max(0.0) * share),
            None => baseline_shift(&table.rows[cell.rows.start], cell),
        };
        // CSS Tables 3 §3.10.2: percentages refer to a cell's height if it or its table has one.
        let has_height = |slot| matches!(self.computed(slot).height(), Dimension::Length(_));
        let definite = has_height(cell.slot) || has_height(table.slot);
        let constraint = Constraint {
            shift,
            ..self.cell_constraint(table, cell).with_height(rect.height, definite)
        };
        self.lay_out(cell.slot, constraint, Mode::Place, rect.y);
        self.position(cell.slot, rect.translate(-origin), space);
    }
}

/// How far a cell's content moves down to meet its row's baseline.
fn baseline_shift(row: &Row, cell: &Cell) -> f32 {
    row.baseline.zip(cell.natural.first_baseline).map_or(0.0, |(row, own)| row - own)
}

/// Makes rows `total` high together, if they are lower. Rows without a given height grow first.
fn heighten(rows: &mut [Row], total: f32, shares_among_empty: bool) {
    let extra = total - rows.iter().map(|row| row.height).sum::<f32>();
    if extra <= 0.0 {
        return;
    }
    let weights: [fn(&Row) -> f32; 4] = [
        |row| if row.is_constrained { 0.0 } else { row.height },
        |row| f32::from(u8::from(!row.is_constrained)),
        |row| row.height,
        |_| 1.0,
    ];
    let sum = |weight: &fn(&Row) -> f32| rows.iter().map(weight).sum::<f32>();
    let Some(weight) = weights.iter().find(|weight| sum(weight) > 0.0) else { return };
    let is_empty = rows.iter().all(|row| row.height == 0.0);
    let (sum, mut seen, mut given) = (sum(weight), 0.0, 0.0);
    let skipped = if is_empty && !shares_among_empty { rows.len() - 1 } else { 0 };
    let count = rows.len();
    for (index, row) in rows.iter_mut().enumerate().skip(skipped) {
        seen += weight(row);
        let so_far = if index + 1 == count { extra } else { sane(extra * seen / sum).min(extra) };
        row.height += so_far - std::mem::replace(&mut given, so_far);
    }
}
