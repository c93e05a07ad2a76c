//! Reduces a line of any length to four numbers for each pixel column.
//!
//! Columns lie on multiples of their width, counted from x = 0 and not from the view's edge. A view
//! that scrolls therefore moves by whole columns, each of which keeps its samples: the line does not
//! shimmer, and only the columns at its ends are computed again.

#[cfg(test)]
mod tests;

use std::ops::Range;

use strata_render::workers;

use super::{
    axis::{Extent, Scale},
    series::{Extremes, Samples},
};

/// No screen is wider; this bounds the work for an absurdly wide box.
const MOST_COLUMNS: usize = 1 << 15;
/// In a series this long, much of a column's time is spent waiting for memory.
const UNCACHED: usize = 1 << 19;
/// Fewer such columns are not worth waking a thread for.
const COLUMNS_PER_THREAD: usize = 256;
const MOST_THREADS: usize = 6;

/// The pixel columns of a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    pub scale: Scale,
    /// A column's width, as a difference of positions.
    step: f64,
    /// The first column starts at this multiple of `step`.
    first: i64,
    pub columns: usize,
}

impl Grid {
    /// Columns that hold both ends of `view`. They keep the width of the `previous` ones if the view
    /// has only moved.
    pub fn covering(view: Extent, scale: Scale, columns: usize, previous: Option<Self>) -> Self {
        let columns = columns.clamp(2, MOST_COLUMNS);
        // However the grid falls, this many widths reach into at most `columns` columns.
        let widths = columns as f64 - 1.5;
        let rounding = 4.0 * f64::EPSILON * view.magnitude();
        let kept = previous.map(|previous| previous.step);
        let kept = kept.filter(|step| (step * widths - view.length()).abs() <= rounding);
        let step = kept.unwrap_or(view.length() / widths);
        let mut grid = Self { scale, step, first: (view.end / step) as i64, columns };
        // The quotient is rounded, so the edges decide which column the end is in.
        let end = scale.value(view.end);
        grid.first += i64::from(grid.edge(1) <= end) - i64::from(grid.edge(0) > end);
        grid.first -= columns as i64 - 1;
        grid
    }

    /// From the left edge of the first column to the right edge of the last.
    pub fn extent(&self) -> Extent {
        Extent { start: self.position(0), end: self.position(self.columns) }
    }

    #[inline]
    fn position(&self, column: usize) -> f64 {
        (self.first + column as i64) as f64 * self.step
    }

    /// The x at which a column starts.
    #[inline]
    pub fn edge(&self, column: usize) -> f64 {
        self.scale.value(self.position(column))
    }

    /// How many of the edges, the last one included, lie at or before `x`.
    fn edges_up_to(&self, x: f64) -> usize {
        let (mut low, mut high) = (0, self.columns + 1);
        while low < high {
            let middle = low.midpoint(high);
            if self.edge(middle) <= x { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// The indices of the samples in view.
    pub fn visible(&self, samples: Samples) -> Range<usize> {
        samples.count_before(self.edge(0))..samples.count_before(self.edge(self.columns))
    }

    /// Calls `f` with each of `columns` and the indices of its samples.
    pub fn for_each(
        &self,
        columns: Range<usize>,
        samples: Samples,
        mut f: impl FnMut(usize, Range<usize>),
    ) {
        /// The columns whose memory is fetched together. It fits the first-level cache.
        const BATCH: usize = 32;
        let mut start = samples.count_before(self.edge(columns.start));
        let total = samples.count_before(self.edge(columns.end)).saturating_sub(start);
        let mut per_column = total as f64 / columns.len().max(1) as f64;
        for first in columns.clone().step_by(BATCH) {
            let (count, base) = (BATCH.min(columns.end - first), start);
            let offset = |columns: usize| (columns as f64 * per_column + 0.5) as usize;
            if per_column > 32.0 {
                let ends: [_; BATCH] = std::array::from_fn(|n| base + offset(count.min(n + 1)));
                samples.prefetch(ends, per_column as usize);
            }
            for n in 0..count {
                let guess = start + offset(n + 1) - offset(n);
                let end = samples.count_before_near(self.edge(first + n + 1), guess).max(start);
                f(first + n, start..end);
                start = end;
            }
            per_column = (start - base) as f64 / count as f64;
        }
    }
}

/// How a line gets from one sample to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    /// The y axis's scale.
    pub scale: Scale,
    /// Whether it holds each value until the next sample.
    pub steps: bool,
    /// Samples further apart are not joined.
    pub max_gap: f64,
}

/// A line's course through one column, as positions on the y axis. All are NaN in a gap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub enter: f64,
    pub min: f64,
    pub max: f64,
    pub exit: f64,
}

impl Column {
    const GAP: Self = Self { enter: f64::NAN, min: f64::NAN, max: f64::NAN, exit: f64::NAN };
}

impl Line {
    /// The extremes of what is in view, as positions.
    pub fn extremes(&self, samples: Samples, grid: &Grid) -> Extremes {
        let inside = grid.visible(samples);
        let enter = self.crossing(samples, grid, 0, inside.start);
        let exit = self.crossing(samples, grid, grid.columns, inside.end);
        let column = self.column(samples, inside, enter, exit);
        Extremes::NONE.with(column.min).with(column.max)
    }

    /// Computes the columns from `first` on.
    fn fill(&self, samples: Samples, grid: &Grid, first: usize, columns: &mut [Column]) {
        let mut enter = None;
        grid.for_each(first..first + columns.len(), samples, |column, inside| {
            let left = enter.unwrap_or_else(|| self.crossing(samples, grid, column, inside.start));
            let right = *enter.insert(self.crossing(samples, grid, column + 1, inside.end));
            columns[column - first] = self.column(samples, inside, left, right);
        });
    }

    /// Where the line crosses the left edge of `column`, after `before` samples. NaN if it doesn't.
    #[inline]
    fn crossing(&self, samples: Samples, grid: &Grid, column: usize, before: usize) -> f64 {
        if before == 0 || before == samples.len() {
            return f64::NAN;
        }
        let (a, b) = (samples.at(before - 1), samples.at(before));
        let (from, to) = (self.scale.position(a.y), self.scale.position(b.y));
        if b.x - a.x > self.max_gap {
            return f64::NAN;
        }
        if self.steps {
            return from;
        }
        let (left, right) = (grid.scale.position(a.x), grid.scale.position(b.x));
        let part = (grid.position(column) - left) / (right - left);
        from + (to - from) * part.clamp(0.0, 1.0)
    }

    #[inline]
    fn column(&self, samples: Samples, inside: Range<usize>, enter: f64, exit: f64) -> Column {
        let values = samples.extremes(inside.clone());
        let found = Extremes::NONE.with(enter).with(exit);
        let Extremes { min, max } =
            found.with(self.scale.position(values.min)).with(self.scale.position(values.max));
        if min > max {
            return Column::GAP;
        }
        // A line that begins or ends in the column does so at its sample.
        let or_sample = |crossing: f64, index: Option<usize>| {
            if !crossing.is_nan() {
                return crossing;
            }
            let own = index.map_or(f64::NAN, |index| self.scale.position(samples.at(index).y));
            if own.is_nan() { min.midpoint(max) } else { own }
        };
        let (enter, exit) =
            (or_sample(enter, inside.clone().next()), or_sample(exit, inside.clone().next_back()));
        Column { enter, min, max, exit }
    }
}

/// The columns of one line, kept from frame to frame.
#[derive(Default)]
pub(super) struct Decimator {
    columns: Vec<Column>,
    source: Option<Source>,
    /// How many columns have been computed.
    #[cfg(test)]
    computed: usize,
}

/// What the kept columns were made from.
#[derive(Clone, Copy)]
struct Source {
    grid: Grid,
    line: Line,
    epoch: u64,
    newest: f64,
}

impl Decimator {
    /// One entry for each column of `grid`.
    pub fn columns(&mut self, samples: Samples, grid: &Grid, line: Line) -> &[Column] {
        self.columns.resize(grid.columns, Column::GAP);
        let kept = self.keep(samples, grid, line).unwrap_or(0..0);
        for stale in [0..kept.start, kept.end..grid.columns] {
            let (first, columns) = (stale.start, &mut self.columns[stale]);
            let is_heavy = columns.len() >= 2 * COLUMNS_PER_THREAD && samples.len() >= UNCACHED;
            let threads = if is_heavy { workers::count().min(MOST_THREADS) } else { 1 };
            let share = columns.len().div_ceil(threads).max(COLUMNS_PER_THREAD);
            let parts = columns.chunks_mut(share).zip((first..).step_by(share));
            workers::share(parts, |(part, first)| line.fill(samples, grid, first, part));
        }
        #[cfg(test)]
        (self.computed += grid.columns - kept.len());
        let source = |(_, newest)| Source { grid: *grid, line, epoch: samples.epoch, newest };
        self.source = samples.ends().map(source);
        &self.columns
    }

    /// Moves the columns that still hold to their new places, and returns those.
    fn keep(&mut self, samples: Samples, grid: &Grid, line: Line) -> Option<Range<usize>> {
        let (old, (oldest, _)) = (self.source?, samples.ends()?);
        let only_moved = Grid { first: grid.first, ..old.grid } == *grid;
        if !only_moved || old.line != line || old.epoch != samples.epoch {
            return None;
        }
        // A column holds if the samples on either side of it were there, and still are.
        let shift = grid.first - old.grid.first;
        let start = (grid.edges_up_to(oldest) as i64).max(-shift);
        let end = (grid.edges_up_to(old.newest) as i64 - 1).min(grid.columns as i64 - shift);
        (start < end).then(|| {
            let from = (start + shift) as usize..(end + shift) as usize;
            self.columns.copy_within(from, start as usize);
            start as usize..end as usize
        })
    }
}
