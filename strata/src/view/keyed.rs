//! `for … , key = …`: a row stays mounted under its key, and as few rows move as can be.

use std::{any::Any, cell::Cell, hash::Hash, marker::PhantomData, panic::Location};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use strata_layout::NodeId;

use super::{
    region::{Region, marker},
    template::{Place, Site},
};
use crate::{
    reactive::{Live, Owner, Signal, binding},
    report::report,
};

/// Takes the items of a list, each time that they change.
pub struct Rows<S> {
    list: List,
    /// An `Items`. Its types can borrow from nothing, but only the binding's body can name them.
    items: Option<Box<dyn Any>>,
    written_at: &'static Location<'static>,
    space: PhantomData<S>,
}

struct Items<K, T> {
    keys: Vec<K>,
    values: Vec<Signal<T>>,
    has_duplicates: bool,
}

impl<S: 'static> Site<'_, S> {
    #[track_caller]
    pub fn keyed(&self, update: impl Fn(&mut Rows<S>) + 'static) {
        let list =
            List { region: Region::new(self.place), outer: Owner::nested(), rows: Vec::new() };
        let mut rows =
            Rows { list, items: None, written_at: Location::caller(), space: PhantomData };
        binding(move || update(&mut rows));
    }
}

impl<S> Rows<S> {
    pub fn update<T: PartialEq + 'static, K: Eq + Hash + 'static>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        key: impl Fn(&T) -> K,
        row: impl Fn(Live<T>, Site<S>),
    ) {
        let empty =
            || Items::<K, T> { keys: Vec::new(), values: Vec::new(), has_duplicates: false };
        let held = self.items.get_or_insert_with(|| Box::new(empty()));
        let Items::<K, T> { keys, values, has_duplicates } =
            held.downcast_mut().expect("a list keeps its types");
        let assign = |value: Signal<T>, item: T| {
            if value.peek_with(|old| *old != item) {
                value.set(item);
            }
        };

        // Up to the first key that differs only values change, which allocates nothing.
        let (mut items, mut same) = (items.into_iter().peekable(), 0);
        while let Some(item) = items.next_if(|item| keys.get(same) == Some(&key(item))) {
            assign(values[same], item);
            same += 1;
        }
        let items: Vec<T> = items.collect();
        if items.is_empty() && same == keys.len() {
            return;
        }
        let (old_keys, old_values) = (keys.split_off(same), values.split_off(same));
        keys.extend(items.iter().map(key));

        let sources = sources(&old_keys, &keys[same..]);
        if *has_duplicates || sources.contains(&NEW) {
            let duplicate = first_duplicate(keys);
            if let Some(index) = duplicate.filter(|_| !*has_duplicates) {
                report(format_args!(
                    "duplicate key in the list at {}: item {index} has the key of an earlier one",
                    self.written_at
                ));
            }
            *has_duplicates = duplicate.is_some();
        }

        values.reserve(items.len());
        let mut items = items.into_iter();
        self.list.arrange(same, &sources, &mut |visit| {
            let Some(item) = items.next() else { return };
            match visit {
                Visit::Kept(source) => {
                    assign(old_values[source], item);
                    values.push(old_values[source]);
                }
                Visit::New(place) => {
                    let value = Signal::in_owner(item);
                    values.push(value);
                    row(value.live(), Site::at(&place));
                }
            }
        });
    }
}

/// The source of a row that was not there before.
const NEW: usize = usize::MAX;

/// For each new key, the index of the old row that it keeps. Equal keys pair up in order.
fn sources<K: Eq + Hash>(old: &[K], new: &[K]) -> Vec<usize> {
    let mut sources = vec![NEW; new.len()];
    let (mut start, mut old_end, mut new_end) = (0, old.len(), new.len());
    while start < old_end.min(new_end) {
        if old[start] == new[start] {
            sources[start] = start;
            start += 1;
        } else if old[old_end - 1] == new[new_end - 1] {
            (old_end, new_end) = (old_end - 1, new_end - 1);
            sources[new_end] = old_end;
        } else if old_end == new_end
            && old[start] == new[new_end - 1]
            && old[old_end - 1] == new[start]
        {
            (old_end, new_end) = (old_end - 1, new_end - 1);
            (sources[start], sources[new_end]) = (old_end, start);
            start += 1;
        } else {
            let mut first = FxHashMap::with_capacity_and_hasher(old_end - start, FxBuildHasher);
            let mut next_equal = vec![NEW; old_end];
            for index in (start..old_end).rev() {
                next_equal[index] = first.insert(&old[index], index).unwrap_or(NEW);
            }
            for index in start..new_end {
                if let Some(found) = first.get_mut(&new[index]).filter(|found| **found != NEW) {
                    sources[index] = std::mem::replace(found, next_equal[*found]);
                }
            }
            break;
        }
    }
    sources
}

fn first_duplicate<K: Eq + Hash>(keys: &[K]) -> Option<usize> {
    let mut seen = FxHashSet::with_capacity_and_hasher(keys.len(), FxBuildHasher);
    keys.iter().position(|key| !seen.insert(key))
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Removed,
    Moved,
    Stays,
}

/// What becomes of each old row. The longest increasing run of sources stays where it is.
fn fates(old_count: usize, sources: &[usize]) -> Vec<Fate> {
    let mut fates = vec![Fate::Removed; old_count];
    // `tails[n]` is the least source that ends an increasing run of `n + 1`.
    let (mut tails, mut previous) = (Vec::with_capacity(old_count), vec![NEW; old_count]);
    for &source in sources.iter().filter(|&&source| source != NEW) {
        fates[source] = Fate::Moved;
        let length = match tails.last() {
            Some(&last) if last > source => tails.partition_point(|&tail| tail < source),
            _ => tails.len(),
        };
        previous[source] = length.checked_sub(1).map_or(NEW, |shorter| tails[shorter]);
        match tails.get_mut(length) {
            Some(tail) => *tail = source,
            None => tails.push(source),
        }
    }
    let mut source = tails.last().copied().unwrap_or(NEW);
    while source != NEW {
        fates[source] = Fate::Stays;
        source = previous[source];
    }
    fates
}

struct List {
    region: Region,
    /// Holds the rows. The binding can't, as it ends what it owns at each run.
    outer: Owner,
    rows: Vec<Row>,
}

/// A row's nodes run from its `first` up to the next row's.
#[derive(Clone, Copy)]
struct Row {
    first: NodeId,
    owner: Owner,
}

enum Visit<'a> {
    /// The row that had this index.
    Kept(usize),
    /// A row to be built here, under the current owner.
    New(Place<'a>),
}

impl List {
    /// Puts the rows from `start` on in the order of `sources`, which count from there. `visit` is
    /// called for each.
    fn arrange(&mut self, start: usize, sources: &[usize], visit: &mut dyn FnMut(Visit)) {
        let old = self.rows.split_off(start);
        let fates = fates(old.len(), sources);
        let moving = self.remove_and_gather(&old, &fates);
        let (host, parent) = (&self.region.host, self.region.parent);
        let staying = old.iter().zip(&fates).filter(|(_, fate)| **fate == Fate::Stays);
        let mut staying = staying.map(|(row, _)| row.first).peekable();
        self.rows.reserve(sources.len());
        for &source in sources {
            let before = staying.peek().copied().unwrap_or(self.region.end);
            let Some(&row) = old.get(source) else {
                let row = self.create(before, |place| visit(Visit::New(place)));
                self.rows.push(row);
                continue;
            };
            if fates[source] == Fate::Stays {
                staying.next();
            } else {
                let nodes = &moving[moving.partition_point(|&(row, _)| row < source)..];
                for &(_, node) in nodes.iter().take_while(|&&(row, _)| row == source) {
                    host.edit().insert(parent, node, Some(before));
                }
            }
            visit(Visit::Kept(source));
            self.rows.push(row);
        }
    }

    /// Removes the rows that go, and lists the nodes of those that move, by row.
    fn remove_and_gather(&self, rows: &[Row], fates: &[Fate]) -> Vec<(usize, NodeId)> {
        let mut moving = Vec::new();
        for (index, (row, fate)) in rows.iter().zip(fates).enumerate() {
            let stop = rows.get(index + 1).map_or(self.region.end, |next| next.first);
            match fate {
                Fate::Stays => {}
                Fate::Removed => {
                    row.owner.dispose();
                    self.region.remove(row.first, stop);
                }
                Fate::Moved => moving.extend(
                    std::iter::successors(Some(row.first), |&node| Some(self.region.next(node)))
                        .take_while(|&node| node != stop)
                        .map(|node| (index, node)),
                ),
            }
        }
        moving
    }

    fn create(&self, before: NodeId, build: impl FnOnce(Place)) -> Row {
        let Region { host, parent, start, .. } = &self.region;
        let previous = host.document().tree.previous_sibling(before).unwrap_or(*start);
        let owner = self.outer.child();
        owner.run(|| build(Place::new(host, *parent, Some(before), &Cell::new(0))));
        let first = Some(self.region.next(previous)).filter(|&first| first != before);
        Row { first: first.unwrap_or_else(|| marker(host, *parent, Some(before))), owner }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(old: &[u8], new: &[u8]) -> usize {
        fates(old.len(), &sources(old, new)).iter().filter(|&&fate| fate == Fate::Moved).count()
    }

    #[test]
    fn only_displaced_rows_move() {
        assert_eq!(moves(b"abcdef", b"aecdbf"), 2);
        assert_eq!(moves(b"abcdef", b"abdef"), 0);
        assert_eq!(moves(b"abcdef", b"fabcde"), 1);
        assert_eq!(moves(b"abcdef", b"bxcdeya"), 1);
    }

    #[test]
    fn every_old_row_that_can_be_kept_is_kept_once() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2000 {
            let mut keys = || (0..random.usize(..9)).map(|_| random.u8(..6)).collect::<Vec<_>>();
            let (old, new) = (keys(), keys());
            let sources = sources(&old, &new);
            let kept: Vec<_> = sources.iter().copied().filter(|&source| source != NEW).collect();
            assert_eq!(first_duplicate(&kept), None);
            assert!(sources.iter().zip(&new).all(|(&at, key)| at == NEW || old[at] == *key));
            let count = |keys: &[u8], key| keys.iter().filter(|&&other| other == key).count();
            let common: usize = (0..6).map(|key| count(&old, key).min(count(&new, key))).sum();
            assert_eq!(kept.len(), common, "{old:?} to {new:?}");
        }
    }
}
