//! The rows that a table shows, kept sorted as single items change.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::SortKey;
use crate::charts::Row;

/// Up to this many changes are placed one by one. More share one pass over the rows.
const FEW: usize = 8;

struct Entry<K, T> {
    key: SortKey,
    /// Breaks ties, so that equal rows stay in the store's order.
    id: u64,
    row: Row<K, T>,
}

pub(super) struct Order<K, T> {
    entries: Vec<Entry<K, T>>,
    /// The key under which each shown row stands in `entries`.
    keys: FxHashMap<u64, SortKey>,
    descending: bool,
    /// Spare memory for a batch of changes.
    arriving: Vec<Entry<K, T>>,
    leaving: FxHashSet<u64>,
    departed: Vec<(SortKey, u64)>,
}

impl<K: 'static, T: 'static> Order<K, T> {
    pub fn new(descending: bool) -> Self {
        Self {
            entries: Vec::new(),
            keys: FxHashMap::default(),
            descending,
            arriving: Vec::new(),
            leaving: FxHashSet::default(),
            departed: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn row(&self, index: usize) -> Option<&Row<K, T>> {
        self.entries.get(index).map(|entry| &entry.row)
    }

    pub fn index_of(&self, row: &Row<K, T>) -> Option<usize> {
        Some(self.place(self.keys.get(&row.id())?, row.id()))
    }

    fn place(&self, key: &SortKey, id: u64) -> usize {
        let is_before = |entry: &Entry<K, T>| {
            entry.key.compare(key, self.descending).then(entry.id.cmp(&id)) == Ordering::Less
        };
        self.entries.partition_point(is_before)
    }

    /// Moves rows to where `key` puts them; `None` hides one. Returns whether any had a new key.
    pub fn revise(&mut self, rows: &[Row<K, T>], key: impl Fn(&T) -> Option<SortKey>) -> bool {
        for row in rows {
            let (id, new) = (row.id(), row.is_present().then(|| row.peek_with(&key)).flatten());
            if self.keys.get(&id) == new.as_ref() {
                continue;
            }
            let old = match &new {
                Some(new) => self.keys.insert(id, new.clone()),
                None => self.keys.remove(&id),
            };
            self.departed.extend(old.map(|old| (old, id)));
            self.arriving.extend(new.map(|key| Entry { key, id, row: row.clone() }));
        }
        let changes = self.departed.len().max(self.arriving.len());
        if changes > FEW {
            if !self.departed.is_empty() {
                self.leaving.extend(self.departed.drain(..).map(|(_, id)| id));
                self.entries.retain(|entry| !self.leaving.contains(&entry.id));
                self.leaving.clear();
            }
            self.entries.append(&mut self.arriving);
            // The stable sort finds the run that is in order already, and merges the rest into it.
            self.entries
                .sort_by(|a, b| a.key.compare(&b.key, self.descending).then(a.id.cmp(&b.id)));
        }
        while let Some((key, id)) = self.departed.pop() {
            self.entries.remove(self.place(&key, id));
        }
        while let Some(entry) = self.arriving.pop() {
            self.entries.insert(self.place(&entry.key, entry.id), entry);
        }
        changes > 0
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, rc::Rc};

    use super::*;
    use crate::{
        charts::store,
        reactive::{Owner, flush},
    };

    #[test]
    fn after_any_edits_it_is_the_filtered_store_in_order() {
        let owner = Owner::root();
        owner.run(|| {
            let (mut rng, items) = (fastrand::Rng::with_seed(3), store::<u8, u8>());
            let key = |value: &u8| (*value < 40).then(|| SortKey::Number(f64::from(*value)));
            let order = Rc::new(RefCell::new(Order::new(true)));
            items.follow({
                let order = order.clone();
                move |rows| _ = order.borrow_mut().revise(rows, key)
            });
            for _ in 0..300 {
                let most = if rng.bool() { 6 } else { 80 };
                for _ in 0..rng.usize(..most) {
                    match rng.u8(..4) {
                        0 => _ = items.remove(&rng.u8(..100)),
                        _ => items.insert(rng.u8(..100), rng.u8(..50)),
                    }
                }
                flush();
                let mut expected = items.rows();
                expected.retain(|row| row.value() < 40);
                expected.sort_by_key(|row| std::cmp::Reverse(row.value()));
                let order = order.borrow();
                assert_eq!(order.len(), expected.len());
                for (index, row) in expected.iter().enumerate() {
                    assert_eq!((order.row(index), order.index_of(row)), (Some(row), Some(index)));
                }
            }
        });
        owner.dispose();
    }
}
