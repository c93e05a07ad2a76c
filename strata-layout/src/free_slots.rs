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
    /// A bit for each slot.
    words: Vec<u64>,
    /// A bit for each word that is not zero.
    summary: Vec<u64>,
    /// The words are zero before this index.
    first: usize,
    len: usize,
}

impl FreeSlots {
    /// An empty set.
    pub const fn new() -> Self {
        Self { words: Vec::new(), summary: Vec::new(), first: 0, len: 0 }
    }

    /// How many slots are free.
    pub fn count(&self) -> usize {
        self.len
    }

    /// Adds a slot that is not in the set.
    #[inline]
    pub fn insert(&mut self, slot: u32) {
        let word = slot as usize / 64;
        match self.words.get_mut(word) {
            Some(bits @ 1..) => *bits |= 1 << (slot % 64),
            _ => self.start_word(word, 1 << (slot % 64)),
        }
        self.len += 1;
    }

    fn start_word(&mut self, word: usize, bits: u64) {
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
            self.summary.resize(word / 64 + 1, 0);
        }
        self.words[word] = bits;
        self.summary[word / 64] |= 1 << (word % 64);
        self.first = self.first.min(word);
    }

    /// Takes the lowest slot out.
    #[inline]
    pub fn take(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        // All but a word's last slot leave the summary as it is.
        let Some(word) =
            self.words.get_mut(self.first).filter(|word| **word & word.wrapping_sub(1) != 0)
        else {
            return Some(self.take_any());
        };
        Some(self.first as u32 * 64 + take_bit(word))
    }

    #[inline(never)]
    fn take_any(&mut self) -> u32 {
        if self.words[self.first] == 0 {
            self.find_first();
        }
        let bit = take_bit(&mut self.words[self.first]);
        if self.words[self.first] == 0 {
            self.summary[self.first / 64] &= !(1 << (self.first % 64));
        }
        self.first as u32 * 64 + bit
    }

    fn find_first(&mut self) {
        let mut group = self.first / 64;
        while self.summary[group] == 0 {
            group += 1;
        }
        self.first = group * 64 + self.summary[group].trailing_zeros() as usize;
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
