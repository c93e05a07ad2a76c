//! Tables that remember when each row changed, so that any number of readers can catch up.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};

/// Rows that share a summary stamp, which lets a reader skip them together.
const BLOCK: usize = 64;

#[derive(Debug)]
pub(crate) struct Tracked<T> {
    rows: Vec<T>,
    stamps: Vec<u64>,
    block_stamps: Vec<u64>,
}

impl<T> Default for Tracked<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), stamps: Vec::new(), block_stamps: Vec::new() }
    }
}

impl<T: bytemuck::Pod> Tracked<T> {
    /// Writes a row at version `now`, which is above 0, unless it already holds `value`.
    #[inline]
    pub fn set(&mut self, index: usize, value: T, now: u64) {
        let (row, stamp) = self.run_mut(index..index + 1, now);
        if stamp[0] == 0 || bytemuck::bytes_of(&row[0]) != bytemuck::bytes_of(&value) {
            (row[0], stamp[0]) = (value, now);
        }
    }

    /// Lends a run of rows with their stamps. Whoever changes a row sets its stamp to `now`.
    pub fn run_mut(&mut self, run: Range<usize>, now: u64) -> (&mut [T], &mut [u64]) {
        if run.is_empty() {
            return (&mut [], &mut []);
        }
        if self.rows.len() < run.end {
            self.rows.resize(run.end, T::zeroed());
            self.stamps.resize(run.end, 0);
            self.block_stamps.resize(run.end.div_ceil(BLOCK), 0);
        }
        self.block_stamps[run.start / BLOCK..run.end.div_ceil(BLOCK)].fill(now);
        (&mut self.rows[run.clone()], &mut self.stamps[run])
    }

    /// Visits the runs of rows that changed after `version`. Runs at most `gap` rows apart are joined.
    pub fn changed_since(&self, version: u64, gap: usize, mut visit: impl FnMut(Range<usize>)) {
        let mut run: Option<Range<usize>> = None;
        for (block, stamps) in self.stamps.chunks(BLOCK).enumerate() {
            if self.block_stamps[block] <= version {
                continue;
            }
            for (index, _) in (block * BLOCK..).zip(stamps).filter(|(_, stamp)| **stamp > version) {
                match &mut run {
                    Some(run) if index <= run.end + gap => run.end = index + 1,
                    _ => run.replace(index..index + 1).into_iter().for_each(&mut visit),
                }
            }
        }
        run.into_iter().for_each(visit);
    }
}

impl<T> Deref for Tracked<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.rows
    }
}

/// Hands out runs of rows, first fit.
#[derive(Debug, Default)]
pub(super) struct RunAllocator {
    /// The end of each free run, by its start.
    free: BTreeMap<u32, u32>,
    end: u32,
}

impl RunAllocator {
    pub fn allocate(&mut self, count: u32) -> Range<u32> {
        let fit = self.free.iter().find(|(start, end)| count > 0 && *end - *start >= count);
        let Some((&start, &end)) = fit else {
            self.end += count;
            return self.end - count..self.end;
        };
        self.free.remove(&start);
        if start + count < end {
            self.free.insert(start + count, end);
        }
        start..start + count
    }

    pub fn release(&mut self, mut run: Range<u32>) {
        if run.is_empty() {
            return;
        }
        run.end = self.free.remove(&run.end).unwrap_or(run.end);
        if let Some((&start, &end)) = self.free.range(..run.start).next_back()
            && end == run.start
        {
            self.free.remove(&start);
            run.start = start;
        }
        if run.end == self.end {
            self.end = run.start;
        } else {
            self.free.insert(run.start, run.end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_that_copies_the_changed_runs_stays_equal() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut table, mut copy, mut seen) = (Tracked::<u32>::default(), vec![0; 500], 0);
        for now in 1..400 {
            for _ in 0..rng.usize(..6) {
                table.set(rng.usize(..500), rng.u32(..4), now);
            }
            if rng.bool() {
                let gap = rng.usize(..4);
                table
                    .changed_since(seen, gap, |run| copy[run.clone()].copy_from_slice(&table[run]));
                seen = now;
                assert_eq!(copy[..table.len()], *table);
            }
        }
    }

    #[test]
    fn runs_never_overlap_and_all_come_back() {
        let mut rng = fastrand::Rng::with_seed(2);
        let (mut allocator, mut held) = (RunAllocator::default(), Vec::<Range<u32>>::new());
        for _ in 0..2000 {
            if held.is_empty() || rng.bool() {
                let run = allocator.allocate(rng.u32(..9));
                assert!(run.clone().all(|row| held.iter().all(|other| !other.contains(&row))));
                held.push(run);
            } else {
                allocator.release(held.swap_remove(rng.usize(..held.len())));
            }
        }
        held.into_iter().for_each(|run| allocator.release(run));
        assert_eq!((allocator.end, allocator.free.len()), (0, 0));
    }
}
