//! Choosing one of many at the cost of two.

use std::{cell::RefCell, fmt, hash::Hash};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Stored,
    effect::run_now,
    graph::{Graph, Kind, Run},
    runtime::{self, graph},
    stored,
};

/// Answers "is this key the chosen one?". See [`selector`].
pub struct Selector<K> {
    watchers: Stored<RefCell<Watchers<K>>>,
}

struct Watchers<K> {
    chosen: Option<K>,
    /// The runs that have asked about each key.
    by_key: FxHashMap<K, SmallVec<[Run; 1]>>,
    /// Those that have asked since the choice last changed. Most rows go before it does.
    recent: Vec<(K, Run)>,
    /// The number of entries at which those of past runs are dropped.
    prune_at: usize,
}

const FIRST_PRUNE: usize = 64;

/// Follows `chosen`, so that a change reruns only the readers of the old key and of the new one.
///
/// ```
/// # use strata::reactive::{selector, signal};
/// let row = signal(3);
/// let selected = selector(move || row.get());
/// assert!(selected.is(3) && !selected.is(4));
/// ```
#[track_caller]
pub fn selector<K: Eq + Hash + 'static>(mut chosen: impl FnMut() -> K + 'static) -> Selector<K> {
    let watchers = stored(RefCell::new(Watchers {
        chosen: None,
        by_key: FxHashMap::default(),
        recent: Vec::new(),
        prune_at: FIRST_PRUNE,
    }));
    run_now(Kind::Selector, move || {
        let new = chosen();
        watchers.with(|watchers| watchers.borrow_mut().choose(new));
    });
    Selector { watchers }
}

impl<K: Eq + Hash + 'static> Selector<K> {
    /// Whether `key` is the chosen one. The caller reruns only when that answer changes.
    #[track_caller]
    pub fn is(self, key: K) -> bool {
        runtime::refresh_selectors();
        let run = runtime::subscribe();
        self.watchers.with(|watchers| {
            let watchers = &mut *watchers.borrow_mut();
            let is_chosen = watchers.chosen.as_ref() == Some(&key);
            if let Some(run) = run {
                watchers.prune();
                watchers.recent.push((key, run));
            }
            is_chosen
        })
    }
}

impl<K: Eq + Hash> Watchers<K> {
    fn choose(&mut self, new: K) {
        if self.chosen.as_ref() == Some(&new) {
            return;
        }
        for (key, run) in self.recent.drain(..) {
            let runs = self.by_key.entry(key).or_default();
            if runs.len() == runs.capacity() {
                graph(|graph| keep_latest(runs, graph));
                runs.reserve(runs.len());
            }
            runs.push(run);
        }
        for key in self.chosen.iter().chain([&new]) {
            if let Some(runs) = self.by_key.get_mut(key) {
                graph(|graph| {
                    keep_latest(runs, graph);
                    runs.iter().for_each(|&run| graph.wake(run));
                });
            }
        }
        self.chosen = Some(new);
    }

    #[inline]
    fn prune(&mut self) {
        if self.by_key.len() + self.recent.len() < self.prune_at {
            return;
        }
        self.recent.retain(|&(_, run)| graph(|graph| graph.is_latest(run)));
        self.by_key.retain(|_, runs| {
            graph(|graph| keep_latest(runs, graph));
            !runs.is_empty()
        });
        let kept = self.by_key.values().map(SmallVec::len).sum::<usize>() + self.recent.len();
        self.prune_at = (2 * kept).max(FIRST_PRUNE);
    }
}

fn keep_latest(runs: &mut SmallVec<[Run; 1]>, graph: &mut Graph) {
    runs.retain(|run| graph.is_latest(*run));
}

impl<K> Clone for Selector<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Selector<K> {}

impl<K> fmt::Debug for Selector<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selector").finish_non_exhaustive()
    }
}
