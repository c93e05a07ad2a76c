//! The free slots of an arena.

/// A set of slot numbers that gives out its lowest first.
///
/// What is made together then lies together, in order, however it was freed. A stack of free slots
/// shuffles an arena a little more at each use, until every step of a walk misses the cache.
///
/// ```
/// let mut free = strata_layout::FreeSlots::default();
/// [70, 3, 9000].into_iter().for_each(|slot| free.insert(slot));
/// assert_eq!([free.take(), free.take(), free.take(), free.take()], [Some(3), Some(70), Some(9000), None]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct FreeSlots {
    /// A bit for each slot of the word numbered `first`. No slot before that word is free.
    lowest: u64,
    first: usize,
    /// A bit for each later slot.
    words: Vec<u64>,
    /// A bit for each of those words that is not zero.
    summary: Vec<u64>,
    len: usize,
}

impl FreeSlots {
    /// An empty set.
    pub const fn new() -> Self {
        Self { lowest: 0, first: 0, words: Vec::new(), summary: Vec::new(), len: 0 }
    }

    /// How many slots are free.
    pub fn count(&self) -> usize {
        self.len
    }

    /// Adds a slot that is not in the set.
    #[inline]
    pub fn insert(&mut self, slot: u32) {
        let (word, bit) = (slot as usize / 64, 1 << (slot % 64));
        match self.words.get_mut(word) {
            Some(bits @ 1..) => *bits |= bit,
            _ if word == self.first => self.lowest |= bit,
            _ => self.start_word(word, bit),
        }
        self.len += 1;
    }

    fn start_word(&mut self, mut word: usize, mut bits: u64) {
        if word < self.first {
            std::mem::swap(&mut word, &mut self.first);
            std::mem::swap(&mut bits, &mut self.lowest);
        }
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
            self.summary.resize(word / 64 + 1, 0);
        }
        self.words[word] = bits;
        self.summary[word / 64] |= u64::from(bits != 0) << (word % 64);
    }

    /// Takes the lowest slot out.
    #[inline]
    pub fn take(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        if self.lowest == 0 {
            self.next_word();
        }
        Some(self.first as u32 * 64 + take_bit(&mut self.lowest))
    }

    #[cold]
    fn next_word(&mut self) {
        let mut group = self.first / 64;
        while self.summary[group] == 0 {
            group += 1;
        }
        self.first = group * 64 + take_bit(&mut self.summary[group]) as usize;
        self.lowest = std::mem::take(&mut self.words[self.first]);
    }
}

#[inline]
fn take_bit(word: &mut u64) -> u32 {
    std::mem::replace(word, *word & (*word - 1)).trailing_zeros()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn agrees_with_an_ordered_set() {
        let mut random = fastrand::Rng::with_seed(5);
        let (mut free, mut model) = (FreeSlots::default(), BTreeSet::new());
        for step in 0..40_000 {
            let slot = random.u32(..20_000);
            if random.u32(..40_000) < step {
                assert_eq!(free.take(), model.pop_first());
            } else if model.insert(slot) {
                free.insert(slot);
            }
            assert_eq!(free.count(), model.len());
        }
    }
}
