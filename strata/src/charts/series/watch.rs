//! How a series, which belongs to no thread, reruns its readers: each thread that follows it keeps
//! a signal that stands for it.

use std::{
    cell::RefCell,
    sync::{Arc, Mutex, Weak},
    thread::{self, ThreadId},
};

use rustc_hash::FxHashMap;

use super::{Series, Shared};
use crate::reactive::{Owner, Sender, Signal, is_tracking, signal};

struct StandIn {
    /// Also keeps the address, which is the key, from being used again.
    series: Weak<Mutex<Shared>>,
    changed: Signal<()>,
    owner: Owner,
}

#[derive(Default)]
struct StandIns {
    by_address: FxHashMap<*const Mutex<Shared>, StandIn>,
    /// Those of dropped series are freed each time that the table has doubled from this size.
    swept: usize,
}

thread_local! {
    static STAND_INS: RefCell<StandIns> = RefCell::default();
}

fn stand_in(series: &Series) -> Option<Signal<()>> {
    STAND_INS.with_borrow(|all| Some(all.by_address.get(&Arc::as_ptr(&series.0))?.changed))
}

fn new_stand_in(series: &Series) -> Signal<()> {
    let owner = Owner::root();
    let changed = owner.run(|| signal(()));
    STAND_INS.with_borrow_mut(|all| {
        if all.by_address.len() > 2 * all.swept {
            let dropped = all.by_address.extract_if(|_, entry| entry.series.strong_count() == 0);
            dropped.for_each(|(_, entry)| entry.owner.dispose());
            all.swept = all.by_address.len();
        }
        let entry = StandIn { series: Arc::downgrade(&series.0), changed, owner };
        all.by_address.insert(Arc::as_ptr(&series.0), entry);
    });
    changed
}

/// The threads that follow one series.
pub(super) struct Watchers {
    threads: Vec<(ThreadId, Sender<()>)>,
    /// Whether anything has read it since the last notice. Until then, writers have nobody to tell.
    read: bool,
}

impl Watchers {
    pub fn new() -> Self {
        Self { threads: Vec::new(), read: false }
    }

    #[track_caller]
    pub fn subscribe(&mut self, series: &Series) {
        if !is_tracking() {
            return;
        }
        let changed = stand_in(series).unwrap_or_else(|| {
            let changed = new_stand_in(series);
            self.threads.retain(|(_, sender)| !sender.is_closed());
            self.threads.push((thread::current().id(), changed.sender()));
            changed
        });
        changed.get();
        self.read = true;
    }

    #[inline]
    pub fn notify(&mut self, series: &Series) {
        if !std::mem::take(&mut self.read) {
            return;
        }
        let here = thread::current().id();
        for (thread, sender) in &self.threads {
            // The writer's own thread sees the change at once, as it would a signal's.
            match (*thread == here).then(|| stand_in(series)).flatten() {
                Some(changed) => changed.set(()),
                None => sender.set(()),
            }
        }
    }
}
