//! Lays out a grid that is too long for taffy as several, one after the other. The tracks across
//! its flow may differ between them where they are sized by their content.
//!
//! The names here are those of a grid that flows by rows. In one that flows by columns, a "row" is
//! a column.

use std::ops::Range;

use strata_style::types::{GridAutoFlow, GridLine};
use taffy::{AvailableSpace, LayoutInput, LayoutOutput, RunMode};

use super::{CONTAINER, Container};
use crate::units::{resolve, sane};

/// taffy piles any further rows of a grid into the last.
const MOST_ROWS: usize = 10_000;
/// From this row on, a band ends wherever no item reaches across.
const ENOUGH_ROWS: usize = 9_000;

impl Container<'_> {
    pub(super) fn run_in_bands(&mut self, mut input: LayoutInput) -> LayoutOutput {
        self.band = 0..self.items.len();
        if self.fits_one_band() {
            return self.run(input);
        }
        let columns = self.count_columns(input);
        self.band = self.band_from(0, columns);
        if self.band.end == self.items.len() {
            return self.run(input);
        }
        let by_row = self.flows_by_row();
        if by_row {
            input.known_dimensions.height = None;
            if let Some(style) = &mut self.style {
                (style.min_size, style.max_size) = (taffy::Size::auto(), taffy::Size::auto());
            }
        }
        let first_style = self.style.clone();
        let mut output = self.run_band(input, 0.0);
        let mut later = self.style(CONTAINER).clone();
        if by_row { &mut later.grid_template_rows } else { &mut later.grid_template_columns }
            .clear();
        self.style = Some(later);
        let style = self.tree.computed(self.slot);
        let gap = resolve(if by_row { style.row_gap() } else { style.item_gap() }, 0.0);
        while self.band.end < self.items.len() {
            self.band = self.band_from(self.band.end, columns);
            let start = gap + if by_row { output.size.height } else { output.size.width };
            let size = self.run_band(input, start).size;
            output.size = output.size.f32_max(match by_row {
                true => taffy::Size { height: start + size.height, ..size },
                false => taffy::Size { width: start + size.width, ..size },
            });
        }
        self.style = first_style;
        output
    }

    /// Lays out the band `start` along the flow, and returns an output with its size.
    fn run_band(&mut self, mut input: LayoutInput, start: f32) -> LayoutOutput {
        let band = self.band.clone();
        let Some(whole) = input.known_dimensions.width.filter(|_| !self.flows_by_row()) else {
            let output = self.run(input);
            self.items[band].iter_mut().for_each(|item| item.rect.y += start);
            return output;
        };
        let share = sane(whole * band.len() as f32 / self.items.len() as f32);
        input.known_dimensions.width = Some(share);
        input.available_space.width = AvailableSpace::Definite(share);
        let mut output = self.run(input);
        let tracks = self.tracks.iter().flat_map(|tracks| &tracks.columns.positions);
        let (left, right) = tracks.fold((0.0f32, share), |(left, right), track| {
            (left.min(track.start), right.max(track.end))
        });
        output.size.width = right - left;
        let shift = if self.tree.is_rtl(self.slot) { whole - share - start } else { start };
        self.items[band].iter_mut().for_each(|item| item.rect.x += shift);
        output
    }

    fn flows_by_row(&self) -> bool {
        let flow = self.tree.computed(self.slot).grid_auto_flow();
        matches!(flow, GridAutoFlow::Row | GridAutoFlow::RowDense)
    }

    /// The lines that an item starts and ends at: of its rows, and of its columns.
    fn lines(&self, slot: u32) -> [(GridLine, GridLine); 2] {
        let style = self.tree.computed(slot);
        let rows = (style.grid_row_start(), style.grid_row_end());
        let columns = (style.grid_column_start(), style.grid_column_end());
        if self.flows_by_row() { [rows, columns] } else { [columns, rows] }
    }

    /// Whether the grid is sure to be short enough for taffy.
    pub(super) fn fits_one_band(&self) -> bool {
        self.items.iter().map(|item| self.row_span(item.slot)).sum::<usize>() <= MOST_ROWS
    }

    fn row_span(&self, slot: u32) -> usize {
        let [(start, end), _] = self.lines(slot);
        extent(start, end, 1).1
    }

    /// Asks taffy, which resolves `auto-fill`, with the first item alone.
    fn count_columns(&mut self, input: LayoutInput) -> usize {
        self.band = 0..1;
        self.run(LayoutInput { run_mode: RunMode::PerformLayout, ..input });
        let by_row = self.flows_by_row();
        let across =
            self.tracks.take().map(|tracks| if by_row { tracks.columns } else { tracks.rows });
        across.map_or(1, |tracks| usize::from(tracks.explicit_tracks).max(1))
    }

    /// The items from `first` on that fill one band, by the sparse placement of CSS Grid §8.5.
    fn band_from(&self, first: usize, columns: usize) -> Range<usize> {
        // The first free row of each column.
        let mut free = vec![0; columns];
        let (mut row, mut column, mut bottom) = (0, 0, 0);
        for (index, item) in self.items.iter().enumerate().skip(first) {
            let [_, (start, end)] = self.lines(item.slot);
            let (start, span) = extent(start, end, columns);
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
pub(super) fn extent(start: GridLine, end: GridLine, tracks: usize) -> (Option<usize>, usize) {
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
