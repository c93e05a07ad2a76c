//! Finds out how far a draw may be moved ahead of later batches.

use std::ops::Range;

use crate::lower::PixelRect;

/// The grid has at most this many cells each way.
const SIDE: usize = 32;
/// Cells smaller than 64 pixels would hold each line of text many times over.
const MIN_CELL_SHIFT: u32 = 6;
/// Any older rectangles in a cell are taken to overlap, which bounds the work for each draw.
const MOST_TESTED: usize = 64;
const NONE: u32 = u32::MAX;

/// Rectangles, each with the number of its batch, listed in every cell of a grid that they touch.
#[derive(Debug, Default)]
pub struct Overlaps {
    bounds: PixelRect,
    shift: u32,
    columns: usize,
    cells: Vec<Cell>,
    entries: Vec<Entry>,
}

#[derive(Debug, Clone, Copy)]
struct Cell {
    newest: u32,
    last_batch: u32,
}

#[derive(Debug)]
struct Entry {
    pixels: PixelRect,
    batch: u32,
    /// The last batch of this entry and the older ones in its cell.
    highest: u32,
    older: u32,
}

impl Overlaps {
    /// Empties the grid, and lays it over the bounds of all rectangles to come.
    pub fn reset(&mut self, bounds: PixelRect) {
        self.bounds = bounds;
        self.shift = bounds
            .width()
            .max(bounds.height())
            .div_ceil(SIDE as u32)
            .next_power_of_two()
            .ilog2()
            .max(MIN_CELL_SHIFT);
        let [columns, rows] = bounds.size().map(|side| side.div_ceil(1 << self.shift) as usize);
        self.columns = columns;
        self.cells.clear();
        self.cells.resize(columns * rows, Cell { newest: NONE, last_batch: 0 });
        self.entries.clear();
    }

    /// The cells that a rectangle touches, row by row.
    #[inline]
    fn rows(&self, pixels: PixelRect) -> impl Iterator<Item = Range<usize>> + use<> {
        let (local, columns) = (pixels.translate(-self.bounds.origin()), self.columns);
        let [left, top, right, bottom] = [local.left, local.top, local.right - 1, local.bottom - 1]
            .map(|edge| edge as usize >> self.shift);
        (top..bottom + 1).map(move |row| row * columns + left..row * columns + right + 1)
    }

    #[inline]
    pub fn insert(&mut self, pixels: PixelRect, batch: u32) {
        // No draw is ever moved ahead of the first batch.
        if batch == 0 {
            return;
        }
        for row in self.rows(pixels) {
            for cell in &mut self.cells[row] {
                let highest = cell.last_batch.max(batch);
                self.entries.push(Entry { pixels, batch, highest, older: cell.newest });
                *cell = Cell { newest: self.entries.len() as u32 - 1, last_batch: highest };
            }
        }
    }

    /// The last batch, from `least` on, with a rectangle that shares a pixel with this one. In a
    /// crowd it may be a later one.
    #[inline]
    pub fn last_under(&self, pixels: PixelRect, least: u32) -> u32 {
        let mut last = least;
        for row in self.rows(pixels) {
            for cell in &self.cells[row] {
                last = self.last_in(cell, pixels, last);
            }
        }
        last
    }

    #[inline]
    fn last_in(&self, cell: &Cell, pixels: PixelRect, mut last: u32) -> u32 {
        let (mut next, mut tested) = (cell.newest, 0);
        while let Some(entry) = self.entries.get(next as usize)
            && entry.highest > last
        {
            if tested == MOST_TESTED {
                return entry.highest;
            }
            if entry.batch > last && entry.pixels.overlaps(pixels) {
                last = entry.batch;
            }
            (next, tested) = (entry.older, tested + 1);
        }
        last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_as_a_search_of_every_rectangle_does() {
        let (mut random, mut grid) = (fastrand::Rng::with_seed(3), Overlaps::default());
        for side in [50, 700, 5000] {
            let bounds = PixelRect::new(-20, 30, side - 20, side + 30);
            grid.reset(bounds);
            let mut all: Vec<(PixelRect, u32)> = Vec::new();
            for _ in 0..300 {
                let (x, y, batch) =
                    (random.i32(bounds.columns()), random.i32(bounds.rows()), random.u32(..6));
                let pixels =
                    PixelRect::new(x, y, x + random.i32(1..side / 8), y + random.i32(1..side / 8))
                        .intersect(bounds);
                let under = all.iter().filter(|(other, _)| other.overlaps(pixels));
                let expected = under.fold(batch, |last, &(_, later)| last.max(later));
                let found = grid.last_under(pixels, batch);
                let is_crowded = side == 50 && all.len() > MOST_TESTED;
                assert!(found == expected || is_crowded && found > expected);
                grid.insert(pixels, batch);
                all.push((pixels, batch));
            }
        }
    }
}
