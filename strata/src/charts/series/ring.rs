//! The newest samples in the order of their x, with their summaries.
//!
//! An *index* counts from the oldest sample, and a *slot* from the start of the memory.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

use super::{
    Sample,
    summary::{Aligned, Extremes, Summary},
};
use crate::charts::axis::Scale;

/// Samples are summarised in runs of at most this many, while they are still in the cache.
const RUN: usize = 512;

pub(in crate::charts) struct Ring {
    slots: Aligned<Sample>,
    capacity: usize,
    /// The slot of the oldest sample.
    start: usize,
    /// How many of the newest samples the summaries have yet to see.
    unsummarised: usize,
    /// Samples that belong before the newest. They wait, so that many share one merge.
    late: Vec<Sample>,
    finite: Summary,
    /// Made when a log axis first asks.
    positive: Option<Summary>,
    epoch: u64,
}

fn new_epoch() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Ring {
    pub fn new(capacity: usize) -> Self {
        Self {
            slots: Aligned::new(),
            capacity: capacity.max(1),
            start: 0,
            unsummarised: 0,
            late: Vec::new(),
            finite: Summary::above(Scale::Linear.floor()),
            positive: None,
            epoch: new_epoch(),
        }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn len(&self) -> usize {
        (self.slots.len() + self.late.len()).min(self.capacity)
    }

    pub fn newest(&self) -> Option<Sample> {
        Some(self.slots[self.slot(self.slots.len().checked_sub(1)?)])
    }

    /// Takes a sample whose x is finite.
    #[inline]
    pub fn push(&mut self, sample: Sample) {
        if self.newest().is_some_and(|newest| sample.x < newest.x) {
            self.late.push(sample);
            // A merge moves at most the whole ring, so this bounds the moves for each sample.
            if self.late.len() > RUN.max(self.slots.len() / 16) {
                self.merge_late();
            }
            return;
        }
        let len = self.slots.len();
        if len < self.capacity {
            self.slots.grow(len + 1, self.capacity);
            self.slots[len] = sample;
        } else {
            self.slots[self.start] = sample;
            self.start = self.slot(1);
        }
        self.unsummarised += 1;
        if self.unsummarised >= RUN {
            self.summarise();
        }
    }

    /// The samples in order, with the summary of those that `scale` can show.
    pub fn samples(&mut self, scale: Scale) -> Samples<'_> {
        self.merge_late();
        if scale == Scale::Log && self.positive.is_none() {
            self.positive = Some(Summary::above(scale.floor()));
            self.unsummarised = self.slots.len();
        }
        self.summarise();
        let summary = self.positive.as_ref().filter(|_| scale == Scale::Log);
        let summary = summary.unwrap_or(&self.finite);
        Samples { slots: &self.slots, start: self.start, summary, epoch: self.epoch }
    }

    #[inline]
    fn slot(&self, index: usize) -> usize {
        wrap(self.start + index, self.slots.len())
    }

    fn summarise(&mut self) {
        let len = self.slots.len();
        let unseen = len.saturating_sub(std::mem::take(&mut self.unsummarised))..len;
        for written in pieces(unseen, self.start, len) {
            for summary in std::iter::once(&mut self.finite).chain(&mut self.positive) {
                summary.refresh(&self.slots, written.clone(), self.capacity);
            }
        }
    }

    fn merge_late(&mut self) {
        if self.late.is_empty() {
            return;
        }
        self.summarise();
        let mut late = std::mem::take(&mut self.late);
        late.sort_by(|a, b| a.x.total_cmp(&b.x));

        // What does not fit is the oldest of both.
        let len = self.slots.len();
        let (mut dropped, mut first_late) = (0, 0);
        for _ in self.capacity..len + late.len() {
            match late.get(first_late) {
                Some(next) if dropped == len || next.x < self.slots[self.slot(dropped)].x => {
                    first_late += 1
                }
                _ => dropped += 1,
            }
        }
        self.slots.grow((len + late.len()).min(self.capacity), self.capacity);
        self.start = self.slot(dropped);

        let (mut unmoved, mut free) = (len - dropped, self.slots.len());
        for &sample in late[first_late..].iter().rev() {
            while unmoved > 0 && self.slots[self.slot(unmoved - 1)].x > sample.x {
                (unmoved, free) = (unmoved - 1, free - 1);
                let (from, to) = (self.slot(unmoved), self.slot(free));
                self.slots[to] = self.slots[from];
            }
            free -= 1;
            let to = self.slot(free);
            self.slots[to] = sample;
        }
        self.unsummarised = self.slots.len() - free;
        self.epoch = new_epoch();
        late.clear();
        self.late = late;
    }
}

#[inline]
fn wrap(slot: usize, len: usize) -> usize {
    if slot >= len { slot - len } else { slot }
}

/// The slots of a range of indices: those before the end of the memory, and those after its start.
#[inline]
fn pieces(indices: Range<usize>, start: usize, len: usize) -> [Range<usize>; 2] {
    let (from, to) = (start + indices.start, start + indices.end);
    [from.min(len)..to.min(len), from.saturating_sub(len)..to.saturating_sub(len)]
}

/// A [`Ring`] that is in order and summarised.
#[derive(Clone, Copy)]
pub(in crate::charts) struct Samples<'a> {
    slots: &'a [Sample],
    start: usize,
    summary: &'a Summary,
    /// Stays the same while samples only join at the new end and leave at the old one. No two rings
    /// share one.
    pub epoch: u64,
}

impl Samples<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn at(&self, index: usize) -> Sample {
        self.slots[wrap(self.start + index, self.len())]
    }

    /// The x of the oldest and of the newest.
    pub fn ends(&self) -> Option<(f64, f64)> {
        let last = self.len().checked_sub(1)?;
        Some((self.at(0).x, self.at(last).x))
    }

    /// How many samples lie before `x`.
    pub fn count_before(&self, x: f64) -> usize {
        self.bisect(x, 0..self.len())
    }

    /// Like [`count_before`](Self::count_before), in a time that grows with the error of `guess`.
    #[inline]
    pub fn count_before_near(&self, x: f64, guess: usize) -> usize {
        let guess = guess.min(self.len());
        let (mut low, mut high, mut step) = (guess, guess, 1);
        while high < self.len() && self.at(high).x < x {
            (low, high, step) = (high + 1, (high + step).min(self.len()), step * 2);
        }
        while low > 0 && self.at(low - 1).x >= x {
            (high, low, step) = (low - 1, low.saturating_sub(step), step * 2);
        }
        self.bisect(x, low..high)
    }

    #[inline]
    fn bisect(&self, x: f64, Range { mut start, mut end }: Range<usize>) -> usize {
        while start < end {
            let middle = start.midpoint(end);
            if self.at(middle).x < x { start = middle + 1 } else { end = middle }
        }
        start
    }

    /// The sample nearest to `x`.
    pub fn nearest(&self, x: f64) -> Option<Sample> {
        let last = self.len().checked_sub(1)?;
        let index = self.count_before(x);
        let (before, after) = (self.at(index.saturating_sub(1)), self.at(index.min(last)));
        Some(if x - before.x < after.x - x { before } else { after })
    }

    /// The extremes of the values that can be drawn.
    #[inline]
    pub fn extremes(&self, indices: Range<usize>) -> Extremes {
        let mut found = Extremes::NONE;
        for slots in pieces(indices, self.start, self.len()) {
            if !slots.is_empty() {
                found = found.union(self.summary.extremes(self.slots, slots));
            }
        }
        found
    }

    /// A sample whose value is `y`, which is one of the extremes of `indices`.
    pub fn find_extreme(&self, mut indices: Range<usize>, y: f64) -> Option<Sample> {
        while indices.len() > 1 {
            let middle = indices.start.midpoint(indices.end);
            let Extremes { min, max } = self.extremes(indices.start..middle);
            if min == y || max == y { indices.end = middle } else { indices.start = middle }
        }
        indices.next().map(|index| self.at(index)).filter(|sample| sample.y == y)
    }

    /// Brings into the cache what queries of `width` samples that end at these indices will read.
    /// These loads do not wait for each other, and those of the queries would.
    pub fn prefetch<const N: usize>(&self, ends: [usize; N], width: usize) {
        let ends = ends.map(|index| wrap(self.start + index.min(self.len()), self.len()));
        std::hint::black_box(self.summary.touch(self.slots, &ends, width));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_holds_the_newest_samples_in_order_and_knows_every_range_s_extremes() {
        for seed in 0..60 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let capacity = [1, 2, 7, 64, 100, 1000, 1536][rng.usize(..7)];
            let (mut ring, mut model, mut now) = (Ring::new(capacity), Vec::<Sample>::new(), 0.0);
            for _ in 0..25 {
                let lateness = [0, 0, 3, 3000][rng.usize(..4)];
                let most = [5, 100, 1200][rng.usize(..3)];
                for _ in 0..rng.usize(..most) {
                    now += f64::from(rng.u8(..3));
                    let y = [f64::NAN, f64::INFINITY].get(rng.usize(..20)).copied();
                    let y = y.unwrap_or_else(|| rng.f64() - 0.3);
                    let sample = Sample { x: now - f64::from(rng.u32(..=lateness)), y };
                    ring.push(sample);
                    model.push(sample);
                }
                model.sort_by(|a, b| a.x.total_cmp(&b.x));
                model.drain(..model.len().saturating_sub(capacity));
                assert_eq!(ring.len(), model.len());

                let scale = if rng.u8(..4) == 0 { Scale::Log } else { Scale::Linear };
                let samples = ring.samples(scale);
                let held: Vec<_> = (0..samples.len()).map(|index| samples.at(index)).collect();
                let bits = bytemuck::cast_slice::<Sample, u64>;
                assert!(bits(&held) == bits(&model), "seed {seed}");
                for _ in 0..10 {
                    let end = rng.usize(..=model.len());
                    let range = rng.usize(..=end)..end;
                    let values = model[range.clone()].iter().map(|sample| sample.y);
                    let shown = values.filter(|&y| scale.position(y).is_finite());
                    let expected = shown.fold(Extremes::NONE, Extremes::with);
                    assert_eq!(samples.extremes(range), expected, "seed {seed}");

                    let x = now - rng.f64() * 2000.0;
                    let before = model.partition_point(|sample| sample.x < x);
                    assert_eq!(samples.count_before_near(x, rng.usize(..2000)), before);
                }
            }
        }
    }

    #[test]
    fn appending_never_moves_the_samples() {
        let mut ring = Ring::new(5000);
        ring.push(Sample { x: 0.0, y: 0.0 });
        let address = ring.slots.as_ptr();
        (1..20_000).for_each(|n| ring.push(Sample { x: f64::from(n), y: 0.0 }));
        assert_eq!((ring.slots.as_ptr(), ring.slots.len()), (address, 5000));
    }

    #[test]
    fn a_capacity_beyond_the_memory_is_only_a_bound() {
        let mut ring = Ring::new(usize::MAX);
        (0..1000).for_each(|n| ring.push(Sample { x: f64::from(n % 700), y: f64::from(n) }));
        assert_eq!(ring.samples(Scale::Linear).extremes(0..1000).max, 999.0);
    }
}
