//! Decoded pictures, each loaded once for all that use it.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
    sync::Arc,
};

use rustc_hash::{FxHashMap, FxHashSet};
use strata_layout::NodeId;

use super::{
    decode::{Error, Picture, decode},
    source::Source,
    svg::SvgFonts,
};
use crate::{reactive::spawn_background, report::report};

/// How many bytes of pictures that nothing shows are kept, in case they come back.
const SPARE_BYTES: usize = 32 << 20;
/// What an entry weighs besides its picture, so that failures count too.
const ENTRY_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum User {
    Element(NodeId),
    Background(&'static str),
}

#[derive(Clone)]
pub(super) enum State {
    Loading,
    Ready(Picture),
    Broken,
}

struct Entry {
    state: State,
    users: FxHashSet<User>,
    /// Its key among the spare entries, if nothing uses it.
    spare: Option<u64>,
}

/// Decodes a picture on another thread. A failure is reported, and gives `None`.
pub(super) fn load(
    source: Source,
    fonts: Arc<SvgFonts>,
    done: impl FnOnce(Option<Picture>) + 'static,
) {
    let work = move || {
        let picture = catch_unwind(AssertUnwindSafe(|| decode(&source.read()?, &fonts)));
        let picture = picture.unwrap_or(Err(Error::Crashed));
        picture.map_err(|error| format!("can't show the image {source}: {error}"))
    };
    spawn_background(work, |picture| done(picture.map_err(report).ok()));
}

#[derive(Default)]
pub(super) struct Library {
    entries: FxHashMap<Source, Entry>,
    /// Entries without users and their weights, oldest first.
    spare: BTreeMap<u64, (Source, usize)>,
    spare_bytes: usize,
    arrived: Rc<RefCell<Vec<(Source, State)>>>,
}

impl Library {
    pub fn acquire(
        &mut self,
        source: &Source,
        user: User,
        fonts: impl FnOnce() -> Arc<SvgFonts>,
    ) -> State {
        let entry = self.entries.entry(source.clone()).or_insert_with(|| {
            let (key, arrived) = (source.clone(), Rc::downgrade(&self.arrived));
            load(source.clone(), fonts(), move |picture| {
                if let Some(arrived) = arrived.upgrade() {
                    arrived.borrow_mut().push((key, picture.map_or(State::Broken, State::Ready)));
                }
            });
            Entry { state: State::Loading, users: FxHashSet::default(), spare: None }
        });
        if let Some((_, weight)) = entry.spare.take().and_then(|key| self.spare.remove(&key)) {
            self.spare_bytes -= weight;
        }
        entry.users.insert(user);
        entry.state.clone()
    }

    pub fn release(&mut self, source: &Source, user: User) {
        if let Some(entry) = self.entries.get_mut(source) {
            entry.users.remove(&user);
            self.retire_if_unused(source);
        }
    }

    /// Takes one picture that has finished loading, with those that wait for it.
    pub fn pop_arrival(&mut self) -> Option<(State, Vec<User>)> {
        let (source, state) = self.arrived.borrow_mut().pop()?;
        let entry = self.entries.get_mut(&source).expect("an entry stays while it loads");
        entry.state = state.clone();
        let users = entry.users.iter().copied().collect();
        self.retire_if_unused(&source);
        Some((state, users))
    }

    fn retire_if_unused(&mut self, source: &Source) {
        let Some(entry) = self.entries.get_mut(source).filter(|entry| entry.users.is_empty())
        else {
            return;
        };
        let picture = match &entry.state {
            State::Loading => return,
            _ if !source.may_return() => return drop(self.entries.remove(source)),
            State::Ready(picture) => picture.weight,
            State::Broken => 0,
        };
        let weight = picture + source.weight() + ENTRY_BYTES;
        let key = self.spare.last_key_value().map_or(0, |(last, _)| last + 1);
        entry.spare = Some(key);
        self.spare.insert(key, (source.clone(), weight));
        self.spare_bytes += weight;
        while self.spare_bytes > SPARE_BYTES
            && let Some((_, (oldest, weight))) = self.spare.pop_first()
        {
            self.entries.remove(&oldest);
            self.spare_bytes -= weight;
        }
    }
}
