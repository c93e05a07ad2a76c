//! Choosing one of many at the cost of two.

use std::{fmt, hash::Hash};

use rustc_hash::FxHashMap;

use super::{
    Stored,
    effect::run_now,
    graph::{Id, Kind},
    runtime::{self, graph},
    stored,
};

/// Answers "is this key the chosen one?". See [`selector`].
pub struct Selector<K> {
    watchers: Stored<Watchers<K>>,
}

struct Watchers<K> {
    chosen: Option<K>,
    /// A valueless node for each key that was asked about.
    triggers: FxHashMap<K, Id>,
    /// The number of triggers at which those that nobody reads are freed.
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
    let watchers =
        stored(Watchers { chosen: None, triggers: FxHashMap::default(), prune_at: FIRST_PRUNE });
    run_now(Kind::Selector, move || {
        let new = Some(chosen());
        watchers.update(|watchers| {
            if watchers.chosen == new {
                return;
            }
            for key in watchers.chosen.iter().chain(&new) {
                if let Some(&trigger) = watchers.triggers.get(key) {
                    graph(|graph| graph.notify(trigger));
                }
            }
            watchers.chosen = new;
        });
    });
    Selector { watchers }
}

impl<K: Eq + Hash + 'static> Selector<K> {
    /// Whether `key` is the chosen one. The caller reruns only when that answer changes.
    #[track_caller]
    pub fn is(self, key: K) -> bool {
        runtime::refresh_selectors();
        let chosen = self.watchers.with(|watchers| watchers.chosen.as_ref() == Some(&key));
        let owner = Some(self.watchers.handle.id);
        let mut trigger = None;
        self.watchers.update(|watchers| {
            watchers.prune();
            let create = || runtime::create_under(owner, Kind::Plain, None);
            trigger = Some(*watchers.triggers.entry(key).or_insert_with(create));
        });
        if let Some(trigger) = trigger {
            runtime::track(trigger);
        }
        chosen
    }
}

impl<K> Watchers<K> {
    fn prune(&mut self) {
        if self.triggers.len() < self.prune_at {
            return;
        }
        self.triggers.retain(|_, &mut trigger| {
            let read = graph(|graph| graph.has_readers(trigger));
            if !read {
                runtime::dispose(trigger);
            }
            read
        });
        self.prune_at = (self.triggers.len() * 2).max(FIRST_PRUNE);
    }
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
