//! A map with a budget in bytes.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Keeps everything that a frame uses, and between frames drops the least recently used entries.
pub struct Cache<K, V> {
    entries: FxHashMap<K, Entry<V>>,
    budget: usize,
    bytes: usize,
    frame: u64,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    last_used: u64,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { entries: FxHashMap::default(), budget, bytes: 0, frame: 0 }
    }

    /// Over the budget, drops old entries down to three quarters of it. What the previous frame used
    /// stays, or a large scene would be rebuilt in every frame.
    pub fn start_frame(&mut self) {
        if self.bytes > self.budget
            && self.entries.values().any(|entry| entry.last_used < self.frame)
        {
            let mut by_age: Vec<_> =
                self.entries.values().map(|entry| (entry.last_used, entry.bytes)).collect();
            by_age.sort_unstable();
            let mut left = self.bytes;
            let newest_dropped = by_age.into_iter().find_map(|(last_used, bytes)| {
                left -= bytes;
                (left <= self.budget / 4 * 3).then_some(last_used)
            });
            let oldest_kept = newest_dropped.map_or(self.frame, |frame| self.frame.min(frame + 1));
            self.keep_since(oldest_kept, |_, _| false);
        }
        self.frame += 1;
    }

    /// Drops what the current frame has not used, unless it `may_return`.
    #[cfg(feature = "3d")]
    pub fn drop_unused(&mut self, may_return: impl Fn(&K, &V) -> bool) {
        self.keep_since(self.frame, may_return);
    }

    fn keep_since(&mut self, frame: u64, also: impl Fn(&K, &V) -> bool) {
        self.entries.retain(|key, entry| entry.last_used >= frame || also(key, &entry.value));
        self.bytes = self.entries.values().map(|entry| entry.bytes).sum();
    }

    /// `make` returns a value, and the bytes that it holds outside itself.
    #[inline]
    pub fn get_or_insert(&mut self, key: K, make: impl FnOnce() -> (V, usize)) -> &mut V {
        let entry = self.entries.entry(key).or_insert_with(|| {
            let (value, held) = make();
            let bytes = held + size_of::<(K, Entry<V>)>();
            self.bytes += bytes;
            Entry { value, bytes, last_used: 0 }
        });
        entry.last_used = self.frame;
        &mut entry.value
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.entries.get(key).map(|entry| &entry.value)
    }
}

impl<K, V> std::fmt::Debug for Cache<K, V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cache({} entries, {} of {} bytes)", self.entries.len(), self.bytes, self.budget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stays_in_budget_and_keeps_what_every_frame_uses() {
        let (mut random, mut cache) = (fastrand::Rng::with_seed(1), Cache::new(20_000));
        let mut made = 0;
        for _ in 0..500 {
            cache.start_frame();
            assert!(cache.bytes <= 20_000);
            cache.get_or_insert(0, || (made += 1, 1000));
            for _ in 0..5 {
                cache.get_or_insert(random.u32(1..), || ((), random.usize(..2000)));
            }
        }
        assert_eq!(made, 1);
    }

    #[test]
    fn keeps_a_working_set_that_is_over_budget() {
        let (mut cache, mut made) = (Cache::new(100), 0);
        for _ in 0..3 {
            cache.start_frame();
            (0..10).for_each(|key| *cache.get_or_insert(key, || (made += 1, 1000)));
        }
        assert_eq!(made, 10);
    }
}
