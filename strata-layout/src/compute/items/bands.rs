//! Lays out a grid with too many rows for taffy as several, one below the other. Columns that are
//! sized by their content may differ between them.

use std::ops::Range;

use strata_style::types::{GridAutoFlow, GridLine};
use taffy::{LayoutInput, LayoutOutput, RunMode};

use super::Container;
use crate::units::resolve;

/// taffy piles any further rows of a grid into the last.
const MOST_ROWS: usize = 10_000;
/// From this row on, a band ends wherever no item reaches across.
const ENOUGH_ROWS: usize = 9_000;

impl Container<'_> {
    pub(super) fn run_in_bands(&mut self, mut input: LayoutInput) -> LayoutOutput {
        let style = self.tree.computed(self.slot);
        let by_row = matches!(style.grid_auto_flow(), GridAutoFlow::Row | GridAutoFlow::RowDense);
        let gap = resolve(style.row_gap(), 0.0);
        if !(self.is_grid && by_row && self.rows_at_most() > MOST_ROWS) {
            return self.run(input);
        }
        let columns = self.count_columns(input);
        self.band = self.band_from(0, columns);
        if self.band.end == self.items.len() {
            return self.run(input);
        }
        (self.style, input.known_dimensions.height) = (None, None);
        let mut output = self.run(input);
        let mut later = self.style(super::CONTAINER).clone();
        later.grid_template_rows.clear();
        self.style = Some(later);
        while self.band.end < self.items.len() {
            self.band = self.band_from(self.band.end, columns);
            let (top, height) = (output.size.height + gap, self.run(input).size.height);
            self.items[self.band.clone()].iter_mut().for_each(|item| item.rect.y += top);
            output.size.height = top + height;
        }
        output
    }

    fn rows_at_most(&self) -> usize {
        self.items.iter().map(|item| self.row_span(item.slot)).sum()
    }

    fn row_span(&self, slot: u32) -> usize {
        let style = self.tree.computed(slot);
        extent(style.grid_row_start(), style.grid_row_end(), 1).1
    }

    /// Asks taffy, which resolves `auto-fill`, with the first item alone.
    fn count_columns(&mut self, input: LayoutInput) -> usize {
        self.band = 0..1;
        self.run(LayoutInput { run_mode: RunMode::PerformLayout, ..input });
        self.tracks.take().map_or(1, |tracks| usize::from(tracks.columns.explicit_tracks).max(1))
    }

    /// The items from `first` on that fill one band, by the sparse placement of CSS Grid §8.5.
    fn band_from(&self, first: usize, columns: usize) -> Range<usize> {
        // The first free row of each column.
        let mut free = vec![0; columns];
        let (mut row, mut column, mut bottom) = (0, 0, 0);
        for (index, item) in self.items.iter().enumerate().skip(first) {
            let style = self.tree.computed(item.slot);
            let (start, span) = extent(style.grid_column_start(), style.grid_column_end(), columns);
            let span = span.min(columns);
            let start = start.map(|start| start.min(columns - span));
            let fits = |at: &usize, row| free[*at..at + span].iter().all(|&free| free <= row);
            column = loop {
                let mut places = column..columns + 1 - span;
                match places.find(|at| start.is_none_or(|start| start == *at) && fits(at, row)) {
                    Some(at) => break at,
                    None => (row, column) = (row + 1, 0),
                }
            };
            let end = row + self.row_span(item.slot);
            if index > first && (row >= ENOUGH_ROWS.max(bottom) || end > MOST_ROWS) {
                return first..index;
            }
            free[column..column + span].fill(end);
            (column, bottom) = (column + span, bottom.max(end));
        }
        first..self.items.len()
    }
}

/// The first track that an item asks for, if any, and how many it spans, among `tracks` explicit ones.
fn extent(start: GridLine, end: GridLine, tracks: usize) -> (Option<usize>, usize) {
    let line = |line: i16| match usize::from(line.unsigned_abs()) {
        from_end if line < 0 => (tracks + 1).saturating_sub(from_end),
        from_start => from_start.saturating_sub(1),
    };
    let span = |edge| if let GridLine::Span(span) = edge { usize::from(span).max(1) } else { 1 };
    match (start, end) {
        (GridLine::Line(start), GridLine::Line(end)) => {
            (Some(line(start).min(line(end))), line(start).abs_diff(line(end)).max(1))
        }
        (GridLine::Line(start), end) => (Some(line(start)), span(end)),
        (start, GridLine::Line(end)) => (Some(line(end).saturating_sub(span(start))), span(start)),
        (GridLine::Auto, end) => (None, span(end)),
        (start, _) => (None, span(start)),
    }
}
