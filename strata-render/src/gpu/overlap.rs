//! Finds out whether a draw may be moved ahead of later batches.

use std::ops::RangeInclusive;

use crate::lower::PixelRect;

/// The grid has at most this many cells each way.
const SIDE: usize = 32;
/// Cells smaller than 64 pixels would hold each line of text many times over.
const MIN_CELL_SHIFT: u32 = 6;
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
    fn rows(&self, pixels: PixelRect) -> impl Iterator<Item = RangeInclusive<usize>> + use<> {
        let (local, columns) = (pixels.translate(-self.bounds.origin()), self.columns);
        let [left, top, right, bottom] = [local.left, local.top, local.right - 1, local.bottom - 1]
            .map(|edge| edge as usize >> self.shift);
        (top..bottom + 1).map(move |row| row * columns + left..=row * columns + right)
    }

    #[inline]
    pub fn insert(&mut self, pixels: PixelRect, batch: u32) {
        // No draw is ever moved ahead of the first batch.
        if batch == 0 {
            return;
        }
        for row in self.rows(pixels) {
            for cell in &mut self.cells[row] {
                self.entries.push(Entry { pixels, batch, older: cell.newest });
                *cell = Cell {
                    newest: self.entries.len() as u32 - 1,
                    last_batch: cell.last_batch.max(batch),
                };
            }
        }
    }

    /// Whether a rectangle shares a pixel with one in a batch after `batch`.
    #[inline]
    pub fn is_covered_after(&self, pixels: PixelRect, batch: u32) -> bool {
        let cells = self.rows(pixels).flat_map(|row| &self.cells[row]);
        cells.filter(|cell| cell.last_batch > batch).any(|cell| {
            std::iter::successors(self.entries.get(cell.newest as usize), |entry| {
                self.entries.get(entry.older as usize)
            })
            .any(|entry| entry.batch > batch && entry.pixels.overlaps(pixels))
        })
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
                let expected =
                    all.iter().any(|&(other, later)| later > batch && other.overlaps(pixels));
                assert_eq!(grid.is_covered_after(pixels, batch), expected);
                grid.insert(pixels, batch);
                all.push((pixels, batch));
            }
        }
    }
}
