//! Many items under keys, each of which changes by itself.

#[cfg(feature = "3d")]
mod instances;

use std::{
    borrow,
    cell::{Cell, RefCell},
    fmt,
    hash::Hash,
    rc::{Rc, Weak},
};

use rustc_hash::FxHashMap;

use crate::reactive::{
    Live, Owner, Signal, Stored, binding, is_tracking, on_cleanup, signal, stored, untrack,
};

/// Items under keys, in the order in which they came. See [`store`].
pub struct Store<K, T>(Stored<Rc<Shared<K, T>>>);

struct Shared<K, T> {
    by_key: RefCell<FxHashMap<K, Row<K, T>>>,
    /// Removed rows stay here until an index is next needed, so that a removal moves nothing.
    order: RefCell<Vec<Row<K, T>>>,
    next_id: Cell<u64>,
    followers: RefCell<Vec<Rc<Changes<K, T>>>>,
    /// Set when a row comes or goes.
    members: Signal<()>,
    /// Set at every change.
    changed: Signal<()>,
    /// Owns the rows' signals.
    owner: Owner,
}

/// The rows that came, changed or went since a follower last looked, by id.
type Changes<K, T> = RefCell<FxHashMap<u64, Row<K, T>>>;

/// One item of a [`Store`]. Whatever reads its value reruns when that item changes, and for no
/// other. After its removal it keeps its last value.
pub struct Row<K, T>(Rc<Item<K, T>>);

struct Item<K, T> {
    key: K,
    value: RefCell<T>,
    id: u64,
    /// Its place in the order, or `None` once it is removed.
    index: Cell<Option<usize>>,
    /// Made for the first reader, as most rows of a large store never have one.
    signal: Cell<Option<(Owner, Signal<()>)>>,
    store: Weak<Shared<K, T>>,
}

/// Makes an empty [`Store`], which ends with the current component.
///
/// Adding, changing or removing an item takes constant time, and clones and compares no other.
///
/// ```
/// use strata::prelude::*;
///
/// let loads = store::<&str, f64>();
/// loads.extend([("db", 0.2), ("web", 0.7)]);
/// let view = rsx! {
///     {for host in loads.rows(), key = *host.key() {
///         <p>{host.get().key()}: {host.value():.1}</p>
///     }}
/// };
/// loads.update("db", |load| *load = 0.9); // One text changes.
/// ```
#[track_caller]
pub fn store<K: Eq + Hash + Clone + 'static, T: 'static>() -> Store<K, T> {
    Store(stored(Rc::new(Shared {
        by_key: RefCell::default(),
        order: RefCell::default(),
        next_id: Cell::new(0),
        followers: RefCell::default(),
        members: signal(()),
        changed: signal(()),
        owner: Owner::nested(),
    })))
}

impl<K: Eq + Hash + Clone + 'static, T: 'static> Store<K, T> {
    /// Sets the item under `key`. A new one goes last.
    pub fn insert(self, key: K, value: T) {
        if let Some(row) = self.find(&key) {
            return row.update(|old| *old = value);
        }
        let Some(shared) = self.writable() else { return };
        let row = Row(Rc::new(Item {
            key: key.clone(),
            value: RefCell::new(value),
            id: shared.next_id.replace(shared.next_id.get() + 1),
            index: Cell::new(Some(shared.order.borrow().len())),
            signal: Cell::new(None),
            store: Rc::downgrade(&shared),
        }));
        shared.order.borrow_mut().push(row.clone());
        shared.by_key.borrow_mut().insert(key, row.clone());
        shared.announce(&row);
        shared.members.set(());
    }

    /// Sets many items.
    pub fn extend(self, items: impl IntoIterator<Item = (K, T)>) {
        items.into_iter().for_each(|(key, value)| self.insert(key, value));
    }

    /// Changes the item under `key` in place. Returns whether there is one.
    pub fn update<Q>(self, key: &Q, f: impl FnOnce(&mut T)) -> bool
    where
        K: borrow::Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.find(key).map(|row| row.update(f)).is_some()
    }

    /// Removes the item under `key`. Returns whether there was one.
    pub fn remove<Q>(self, key: &Q) -> bool
    where
        K: borrow::Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let Some(shared) = self.writable() else { return false };
        let Some(row) = shared.by_key.borrow_mut().remove(key) else { return false };
        row.0.index.set(None);
        shared.announce(&row);
        row.0.signal.take().into_iter().for_each(|(owner, _)| owner.dispose());
        shared.members.set(());
        if shared.order.borrow().len() > 2 * shared.len() {
            shared.compact();
        }
        true
    }

    /// Removes the items for which `keep` is false.
    pub fn retain(self, mut keep: impl FnMut(&K, &T) -> bool) {
        let rows = self.writable().map(|shared| shared.rows()).unwrap_or_default();
        for row in rows.iter().filter(|row| !row.peek_with(|value| keep(row.key(), value))) {
            self.remove(row.key());
        }
    }

    /// How many items there are.
    #[track_caller]
    pub fn len(self) -> usize {
        self.watch_members().len()
    }

    /// Whether there are none.
    #[track_caller]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Every row, for a keyed `for`. The caller reruns only when one comes or goes.
    #[track_caller]
    pub fn rows(self) -> Vec<Row<K, T>> {
        self.watch_members().rows()
    }

    /// The row at `index`, for a `VirtualList` or the instance of a `Hit`.
    #[track_caller]
    pub fn row_at(self, index: usize) -> Option<Row<K, T>> {
        let shared = self.watch_members();
        shared.compact();
        shared.order.borrow().get(index).cloned()
    }

    /// The row under `key`. The caller reruns when any row comes or goes.
    #[track_caller]
    pub fn row<Q>(self, key: &Q) -> Option<Row<K, T>>
    where
        K: borrow::Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.watch_members();
        self.find(key)
    }

    /// Lends the item under `key` to `f`. The caller reruns when that item comes, changes or goes.
    #[track_caller]
    pub fn with<Q, R>(self, key: &Q, f: impl FnOnce(&T) -> R) -> Option<R>
    where
        K: borrow::Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        match self.find(key) {
            Some(row) => Some(row.with_value(f)),
            None => {
                self.watch_members();
                None
            }
        }
    }

    /// A copy of the item under `key`.
    #[track_caller]
    pub fn get<Q>(self, key: &Q) -> Option<T>
    where
        K: borrow::Borrow<Q>,
        Q: Eq + Hash + ?Sized,
        T: Clone,
    {
        self.with(key, T::clone)
    }

    /// Lends every item to `f`, in order. The caller reruns after any change.
    #[track_caller]
    pub fn for_each(self, mut f: impl FnMut(&K, &T)) {
        let shared = self.0.get();
        shared.changed.get();
        shared.each_row(|row| row.peek_with(|value| f(row.key(), value)));
    }

    /// Calls `f` before each frame with the rows that came, changed or went since the last, until
    /// the current owner ends.
    pub(super) fn follow(self, mut f: impl FnMut(&[Row<K, T>]) + 'static) {
        let (shared, changes) = (self.0.get(), Rc::<Changes<K, T>>::default());
        shared.followers.borrow_mut().push(changes.clone());
        on_cleanup({
            let (shared, changes) = (shared.clone(), changes.clone());
            move || shared.followers.borrow_mut().retain(|other| !Rc::ptr_eq(other, &changes))
        });
        let mut rows = Vec::new();
        binding(move || {
            shared.changed.get();
            let mut changes = changes.borrow_mut();
            rows.extend(changes.drain().map(|(_, row)| row));
            // Draining costs the capacity, which one great change must not leave large for good.
            if changes.capacity() > 8 * rows.len().max(1024) {
                changes.shrink_to(2 * rows.len());
            }
            drop(changes);
            if !rows.is_empty() {
                untrack(|| f(&rows));
                rows.clear();
            }
        });
    }

    fn find<Q>(self, key: &Q) -> Option<Row<K, T>>
    where
        K: borrow::Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.writable()?.by_key.borrow().get(key).cloned()
    }

    /// `None` once the store has ended, after which writes do nothing.
    fn writable(self) -> Option<Rc<Shared<K, T>>> {
        self.0.is_alive().then(|| self.0.get())
    }

    #[track_caller]
    fn watch_members(self) -> Rc<Shared<K, T>> {
        let shared = self.0.get();
        shared.members.get();
        shared
    }
}

impl<K: 'static, T: 'static> Shared<K, T> {
    fn len(&self) -> usize {
        self.by_key.borrow().len()
    }

    fn rows(&self) -> Vec<Row<K, T>> {
        self.compact();
        self.order.borrow().clone()
    }

    fn each_row(&self, f: impl FnMut(&Row<K, T>)) {
        self.compact();
        self.order.borrow().iter().for_each(f);
    }

    fn compact(&self) {
        if self.order.borrow().len() > self.len() {
            let mut order = self.order.borrow_mut();
            order.retain(Row::is_present);
            order.iter().enumerate().for_each(|(index, row)| row.0.index.set(Some(index)));
        }
    }

    fn announce(&self, row: &Row<K, T>) {
        if !self.changed.is_alive() {
            return;
        }
        if let Some((_, signal)) = row.0.signal.get() {
            signal.set(());
        }
        for changes in &*self.followers.borrow() {
            changes.borrow_mut().entry(row.0.id).or_insert_with(|| row.clone());
        }
        self.changed.set(());
    }
}

impl<K: 'static, T: 'static> Row<K, T> {
    /// Its key.
    pub fn key(&self) -> &K {
        &self.0.key
    }

    /// A copy of its value.
    #[track_caller]
    pub fn value(&self) -> T
    where
        T: Clone,
    {
        self.with_value(T::clone)
    }

    /// Lends its value to `f`.
    #[track_caller]
    pub fn with_value<R>(&self, f: impl FnOnce(&T) -> R) -> R {
        if is_tracking()
            && self.is_present()
            && let Some(store) = self.0.store.upgrade().filter(|store| store.owner.is_alive())
        {
            let (owner, changed) = self.0.signal.get().unwrap_or_else(|| {
                let owner = store.owner.child();
                (owner, owner.run(|| signal(())))
            });
            self.0.signal.set(Some((owner, changed)));
            changed.get();
        }
        self.peek_with(f)
    }

    /// Changes its value in place.
    pub fn update(&self, f: impl FnOnce(&mut T)) {
        f(&mut self.0.value.borrow_mut());
        if let Some(store) = self.0.store.upgrade().filter(|_| self.is_present()) {
            store.announce(self);
        }
    }

    pub(super) fn peek_with<R>(&self, f: impl FnOnce(&T) -> R) -> R {
        f(&self.0.value.borrow())
    }

    pub(super) fn is_present(&self) -> bool {
        self.0.index.get().is_some()
    }

    /// Rises in the store's order, and is never used again.
    pub(super) fn id(&self) -> u64 {
        self.0.id
    }
}

/// The item of a keyed `for` over [`Store::rows`].
impl<K: 'static, T: 'static> Live<Row<K, T>> {
    /// A copy of the row's value.
    #[track_caller]
    pub fn value(self) -> T
    where
        T: Clone,
    {
        self.get().value()
    }

    /// Lends the row's value to `f`.
    #[track_caller]
    pub fn with_value<R>(self, f: impl FnOnce(&T) -> R) -> R {
        self.get().with_value(f)
    }
}

impl<K, T> Clone for Store<K, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, T> Copy for Store<K, T> {}

impl<K, T> PartialEq for Store<K, T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K, T> fmt::Debug for Store<K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").finish_non_exhaustive()
    }
}

impl<K, T> Clone for Row<K, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Rows are equal when they are the same item, whatever its value is now.
impl<K, T> PartialEq for Row<K, T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<K: fmt::Debug, T> fmt::Debug for Row<K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Row").field(&self.0.key).finish()
    }
}
