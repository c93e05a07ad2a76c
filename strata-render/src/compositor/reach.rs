//! Summaries of subtrees, by which every walk skips what it does not need.

use std::ops::Range;

use super::bounds::Bounds;

/// The kind of containing block that a box hangs from (CSS 2.1 §10.1). The boxes in between
/// neither clip nor scroll it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Anchor {
    #[default]
    Flow,
    Absolute,
    Fixed,
}

impl Anchor {
    pub const ALL: [Self; 3] = [Self::Flow, Self::Absolute, Self::Fixed];
}

bitflags::bitflags! {
    /// What is true of some box in a subtree.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Within: u8 {
        /// It has changed since the summary was made.
        const CHANGED = 1;
        /// It must be painted before it is shown.
        const STALE = 1 << 1;
        /// It blends with a stacking context outside the subtree.
        const BLENDS = 1 << 2;
        /// A scroll cannot just move its pixels.
        const ANCHORED = 1 << 3;
    }
}

/// All that a subtree can paint or be hit on.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Reach {
    /// Kept apart by the containing block outside the subtree that they move with.
    pub bounds: [Bounds; 3],
    /// The part of the bounds of [`Anchor::Flow`] in which something is drawn.
    pub flow_ink: Bounds,
    pub within: Within,
    /// One more than the highest `z-index` that it adds to the stacking context around it, or zero
    /// if it adds nothing in front.
    pub front: u32,
}

impl Reach {
    #[inline]
    pub fn add(&mut self, anchor: Anchor, bounds: Bounds) {
        self.bounds[anchor as usize] = self.bounds[anchor as usize].union(bounds);
    }

    /// The bounds that are not empty.
    #[inline]
    pub fn parts(self) -> impl Iterator<Item = (Anchor, Bounds)> {
        Anchor::ALL.into_iter().zip(self.bounds).filter(|(_, bounds)| !bounds.is_empty())
    }

    /// The same, without what can only be hit.
    #[inline]
    pub fn inked_parts(mut self) -> impl Iterator<Item = (Anchor, Bounds)> {
        self.bounds[Anchor::Flow as usize] = self.flow_ink;
        self.parts()
    }

    #[inline]
    pub fn changed(&self) -> bool {
        self.within.contains(Within::CHANGED)
    }
}

impl FromIterator<Reach> for Reach {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |sum, part| Self {
            bounds: std::array::from_fn(|anchor| sum.bounds[anchor].union(part.bounds[anchor])),
            flow_ink: sum.flow_ink.union(part.flow_ink),
            within: sum.within | part.within,
            front: sum.front.max(part.front),
        })
    }
}

const GROUP_BITS: usize = 4;
const GROUP: usize = 1 << GROUP_BITS;

/// The reach of runs of 16 siblings, of 16 such runs, and so on. Siblings that follow each other
/// mostly lie near each other, so finding or updating one of many is logarithmic.
#[derive(Debug, Clone, Default)]
pub(super) struct Groups {
    /// The smallest groups come first.
    levels: Vec<Vec<Reach>>,
}

impl Groups {
    /// Whether this many siblings are worth grouping.
    pub fn pay_for(siblings: usize) -> bool {
        siblings > GROUP
    }

    /// Makes room for a new list of siblings, all counted as changed.
    pub fn reset(&mut self, siblings: usize) {
        let changed = Reach { within: Within::CHANGED, ..Reach::default() };
        let (mut count, mut depth) = (siblings, 0);
        while count > GROUP || depth == 0 {
            count = count.div_ceil(GROUP);
            if depth == self.levels.len() {
                self.levels.push(Vec::new());
            }
            self.levels[depth].clear();
            self.levels[depth].resize(count, changed);
            depth += 1;
        }
        self.levels.truncate(depth);
    }

    pub fn mark_changed(&mut self, sibling: usize) {
        for (level, groups) in self.levels.iter_mut().enumerate() {
            groups[sibling >> (GROUP_BITS * (level + 1))].within |= Within::CHANGED;
        }
    }

    /// The first sibling from `sibling` on that does not begin a group that `wanted` rejects.
    #[inline]
    pub fn skip(&self, mut sibling: usize, wanted: impl Fn(&Reach) -> bool) -> usize {
        while sibling.is_multiple_of(GROUP) {
            let rejected = self.levels.iter().enumerate().rev().find_map(|(level, groups)| {
                let size = GROUP << (GROUP_BITS * level);
                let group = groups.get(sibling / size).filter(|_| sibling.is_multiple_of(size))?;
                (!wanted(group)).then_some(size)
            });
            let Some(size) = rejected else { break };
            sibling += size;
        }
        sibling
    }

    /// Sums up the changed groups again, and returns the reach of all the siblings. The ranges
    /// given to `reach_of` may run past the last sibling.
    pub fn refresh(&mut self, reach_of: &impl Fn(Range<usize>) -> Reach) -> Reach {
        refresh(&mut self.levels, 0..GROUP, reach_of)
    }
}

fn refresh(
    levels: &mut [Vec<Reach>],
    members: Range<usize>,
    reach_of: &impl Fn(Range<usize>) -> Reach,
) -> Reach {
    let Some((groups, below)) = levels.split_last_mut() else { return reach_of(members) };
    (members.start..members.end.min(groups.len()))
        .map(|index| {
            if groups[index].changed() {
                groups[index] = refresh(below, index * GROUP..(index + 1) * GROUP, reach_of);
            }
            groups[index]
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use strata_style::geom::Rect;

    use super::*;

    fn row(y: f32) -> Reach {
        let mut reach = Reach::default();
        reach.add(Anchor::Flow, Rect::new(0.0, y, 100.0, 10.0).into());
        reach
    }

    #[test]
    fn groups_find_what_a_scan_finds_and_read_few_siblings() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut groups = Groups::default();
        for count in [17, 256, 257, 5000, 40] {
            let mut rows: Vec<_> = (0..count).map(|index| row(index as f32 * 10.0)).collect();
            groups.reset(count);
            for edit in 0..20 {
                let moved = random.usize(..count);
                rows[moved] = row(random.usize(..count * 10) as f32);
                groups.mark_changed(moved);
                let read = Cell::new(0);
                let all = groups.refresh(&|range| {
                    read.set(read.get() + range.len());
                    rows[range.start..range.end.min(count)].iter().copied().collect()
                });
                assert_eq!(all.bounds, rows.iter().copied().collect::<Reach>().bounds);
                assert!(edit == 0 || read.get() == GROUP);

                let area = row(random.usize(..count * 10) as f32).bounds[0];
                let wanted = |reach: &Reach| reach.bounds[0].overlaps(area);
                let looked_at: Vec<_> = std::iter::successors(Some(groups.skip(0, wanted)), |at| {
                    Some(groups.skip(at + 1, wanted))
                })
                .take_while(|&at| at < count)
                .collect();
                assert!(looked_at.len() <= GROUP * (edit + 3));
                assert!((0..count).all(|at| !wanted(&rows[at]) || looked_at.contains(&at)));
            }
        }
    }
}
