//! A pyramid of minima and maxima over a slice of samples.
//!
//! ```text
//! level 1   [            64 samples             ] …
//! level 0   [ 8 ][ 8 ][ 8 ][ 8 ][ 8 ][ 8 ][ 8 ][ 8 ] …
//! ```
//!
//! A node is computed when its last sample is written. A query uses only nodes that lie wholly in
//! its range, so one that is half overwritten is never read.

use std::{
    marker::PhantomData,
    ops::{Deref, DerefMut, Range},
};

use bytemuck::{Pod, Zeroable};

use super::Sample;

/// The children of a node.
const FAN: usize = 8;

/// The least and the greatest of some values.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(in crate::charts) struct Extremes {
    pub min: f64,
    pub max: f64,
}

impl Extremes {
    /// Those of no values.
    pub const NONE: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY };

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    /// A NaN changes nothing.
    #[inline]
    pub fn with(self, value: f64) -> Self {
        self.union(Self { min: value, max: value })
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        // Unlike `f64::min`, these compile to one instruction each.
        Self {
            min: if other.min < self.min { other.min } else { self.min },
            max: if other.max > self.max { other.max } else { self.max },
        }
    }
}

/// The children of one node, which fill exactly two cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(128))]
struct Group([[f64; 2]; FAN]);

/// A growing slice of 16-byte items that is aligned to whole [`Group`]s.
pub(super) struct Aligned<T> {
    groups: Vec<Group>,
    len: usize,
    item: PhantomData<T>,
}

impl<T> Aligned<T> {
    pub fn new() -> Self {
        Self { groups: Vec::new(), len: 0, item: PhantomData }
    }

    /// Lengthens the slice to at least `len`. The first call asks for room for `most` items, so that
    /// no later one copies; the system commits those pages only as they are written.
    #[inline]
    pub fn grow(&mut self, len: usize, most: usize) {
        if len > self.groups.len() * FAN {
            if self.groups.is_empty() {
                // Where that much is refused, it grows by doubling.
                _ = self.groups.try_reserve_exact(most.div_ceil(FAN));
                #[cfg(target_os = "linux")]
                prefer_huge_pages(self.groups.spare_capacity_mut());
            }
            self.groups.resize(len.div_ceil(FAN), Group::zeroed());
        }
        self.len = self.len.max(len);
    }
}

/// With small pages, a zoom of a long series spends half of its time walking page tables. The first
/// two megabytes keep them, so that a series with few samples commits little memory.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "`madvise` has no safe form for the heap")]
fn prefer_huge_pages<T>(room: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let Range { start, end } = room.as_mut_ptr_range();
    let first = (start.addr() + HUGE_PAGE).next_multiple_of(HUGE_PAGE);
    let length = end.addr().saturating_sub(first) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `room`, and this advice changes none of its contents.
        unsafe { libc::madvise(start.with_addr(first).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

impl<T: Pod> Deref for Aligned<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &bytemuck::cast_slice(&self.groups)[..self.len]
    }
}

impl<T: Pod> DerefMut for Aligned<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.groups)[..self.len]
    }
}

/// Summarises the finite values above `floor`.
pub(super) struct Summary {
    floor: f64,
    levels: Vec<Aligned<Extremes>>,
}

impl Summary {
    pub fn above(floor: f64) -> Self {
        Self { floor, levels: Vec::new() }
    }

    /// Computes the nodes whose last sample is in `written`.
    pub fn refresh(&mut self, slots: &[Sample], mut written: Range<usize>, mut capacity: usize) {
        for depth in 0.. {
            (written, capacity) = (written.start / FAN..written.end / FAN, capacity / FAN);
            if written.is_empty() {
                break;
            }
            if depth == self.levels.len() {
                self.levels.push(Aligned::new());
            }
            self.levels[depth].grow(written.end, capacity);
            for node in written.clone() {
                let children = node * FAN..(node + 1) * FAN;
                self.levels[depth][node] = match depth.checked_sub(1) {
                    None => self.scan(&slots[children], Extremes::NONE),
                    Some(below) => merge(&self.levels[below][children], Extremes::NONE),
                };
            }
        }
    }

    /// The extremes of `slots[range]`, from at most 16 items of each level.
    #[inline]
    pub fn extremes(&self, slots: &[Sample], mut range: Range<usize>) -> Extremes {
        let whole = |range: &Range<usize>| range.start.div_ceil(FAN)..range.end / FAN;
        if range.len() <= 2 * FAN {
            return self.scan(&slots[range], Extremes::NONE);
        }
        let mut nodes = whole(&range);
        let mut found = self.scan(&slots[range.start..nodes.start * FAN], Extremes::NONE);
        found = self.scan(&slots[nodes.end * FAN..range.end], found);
        for level in &self.levels {
            range = nodes;
            if range.len() <= 2 * FAN {
                return merge(&level[range], found);
            }
            nodes = whole(&range);
            found = merge(&level[range.start..nodes.start * FAN], found);
            found = merge(&level[nodes.end * FAN..range.end], found);
        }
        found
    }

    /// Reads the cache lines that queries of `width` samples need around these ends. Each loop is
    /// short, so that the processor has many of its loads under way at once.
    #[inline]
    pub fn touch(&self, slots: &[Sample], ends: &[usize], mut width: usize) -> u64 {
        let mut seen = 0;
        let mut read = |items: &[[u64; 2]], shift: u32| {
            let groups = items.as_chunks::<FAN>().0;
            for group in ends.iter().filter_map(|end| groups.get(end >> shift)) {
                seen ^= group[0][0] ^ group[FAN / 2][0];
            }
        };
        read(bytemuck::cast_slice(slots), FAN.ilog2());
        for (level, depth) in self.levels.iter().zip(2..) {
            width /= FAN;
            if width < FAN {
                break;
            }
            read(bytemuck::cast_slice(level), FAN.ilog2() * depth);
        }
        seen
    }

    #[inline]
    fn scan(&self, samples: &[Sample], found: Extremes) -> Extremes {
        let counted = |y: f64| if (y > self.floor) & (y < f64::INFINITY) { y } else { f64::NAN };
        samples.iter().map(|sample| counted(sample.y)).fold(found, Extremes::with)
    }
}

#[inline]
fn merge(nodes: &[Extremes], found: Extremes) -> Extremes {
    nodes.iter().copied().fold(found, Extremes::union)
}
