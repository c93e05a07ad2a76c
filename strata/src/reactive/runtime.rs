//! Runs the [`Graph`]'s computations. User code is only ever called with the graph unborrowed.

use std::{
    cell::{Cell, RefCell},
    panic::Location,
};

use super::{
    catch::guard,
    graph::{Graph, Id, Kind, State, Work},
};

/// What a `get` means where it is called.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    Untracked,
    /// In a component's body, which never runs again.
    Once,
    Tracked {
        reader: Id,
        run: u64,
        position: usize,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub owner: Option<Id>,
    pub reading: Reading,
}

thread_local! {
    static GRAPH: RefCell<Graph> = RefCell::default();
    static SCOPE: Cell<Scope> = const { Cell::new(Scope { owner: None, reading: Reading::Untracked }) };
    static RUNS: Cell<u64> = const { Cell::new(0) };
    static BINDINGS_RUN: Cell<usize> = const { Cell::new(0) };
    static DISPOSING: Cell<Vec<Id>> = const { Cell::new(Vec::new()) };
}

#[inline(always)]
pub(super) fn graph<R>(f: impl FnOnce(&mut Graph) -> R) -> R {
    GRAPH.with_borrow_mut(f)
}

/// How many signals, memos, bindings, effects, timers and owners this thread holds. A count that
/// keeps growing means that something outlives its use.
pub fn node_count() -> usize {
    graph(|graph| graph.len())
}

pub(super) fn is_alive(id: Id) -> bool {
    graph(|graph| graph.get(id).is_some())
}

pub(super) fn owner() -> Option<Id> {
    SCOPE.get().owner
}

pub(super) fn take_bindings_run() -> usize {
    BINDINGS_RUN.take()
}

/// Makes a node that ends with the current owner.
#[track_caller]
pub(super) fn create(kind: Kind, work: Option<Work>) -> Id {
    create_under(owner(), kind, work)
}

#[track_caller]
pub(super) fn create_under(owner: Option<Id>, kind: Kind, work: Option<Work>) -> Id {
    let at = Location::caller();
    graph(|graph| {
        let id = graph.create(kind, owner, at);
        graph.get(id).expect("just created").work = work;
        id
    })
}

/// Puts the outer scope back when dropped, so that a panic leaves the runtime usable.
pub(super) struct Entered(Scope);

pub(super) fn enter(owner: Option<Id>, reading: Reading) -> Entered {
    Entered(SCOPE.replace(Scope { owner, reading }))
}

impl Drop for Entered {
    fn drop(&mut self) {
        SCOPE.set(self.0);
    }
}

/// Whether a read here would matter, so that state can make its signals only once they are needed.
pub(crate) fn is_tracking() -> bool {
    !matches!(SCOPE.get().reading, Reading::Untracked)
}

/// Whether the running computation has read anything so far. One that reads nothing never reruns.
pub(crate) fn has_read() -> bool {
    matches!(SCOPE.get().reading, Reading::Tracked { position: 1.., .. })
}

/// Subscribes the running computation to `source`.
#[track_caller]
pub(super) fn track(source: Id) {
    let mut scope = SCOPE.get();
    match &mut scope.reading {
        Reading::Tracked { reader, run, position } => {
            *position = graph(|graph| graph.depend(*reader, source, *run, *position));
            SCOPE.set(scope);
        }
        Reading::Once if cfg!(debug_assertions) => panic!(
            "the value read at {} would go stale, because a component's body and its plain props \
             run only once: read it inside `{{…}}`, a `memo` or a `Live` prop, or call `peek`",
            Location::caller()
        ),
        Reading::Once | Reading::Untracked => {}
    }
}

/// Calls `f` as the computation `id`. Also says whether it read anything.
pub(super) fn run_tracked<R>(id: Id, kind: Kind, f: impl FnOnce() -> R) -> (R, bool) {
    let entered = begin_run(id, kind);
    let result = f();
    (result, end_run(id, entered))
}

fn begin_run(id: Id, kind: Kind) -> Entered {
    BINDINGS_RUN.set(BINDINGS_RUN.get() + usize::from(kind == Kind::Binding));
    RUNS.set(RUNS.get() + 1);
    enter(Some(id), Reading::Tracked { reader: id, run: RUNS.get(), position: 0 })
}

fn end_run(id: Id, _entered: Entered) -> bool {
    let Reading::Tracked { position, .. } = SCOPE.get().reading else { return false };
    graph(|graph| graph.forget_sources(id, position));
    position > 0
}

/// A node's work while it runs. It goes back when dropped, after a panic too.
struct Borrowed {
    id: Id,
    work: Option<Work>,
}

impl Borrowed {
    fn take(id: Id) -> Option<Self> {
        let work = graph(|graph| {
            let node = graph.get(id)?;
            node.running |= node.work.is_some();
            node.work.take()
        })?;
        Some(Self { id, work: Some(work) })
    }

    fn call(&mut self) -> bool {
        self.work.as_mut().is_some_and(|work| work(self.id))
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        graph(|graph| {
            if let Some(node) = graph.get(self.id) {
                node.running = false;
                node.work = self.work.take();
                if std::thread::panicking() && node.kind == Kind::Memo {
                    node.state = State::Stale;
                }
            }
        });
    }
}

/// Calls a node's work without tracking. What it creates belongs to the node's owner.
pub(super) fn call(id: Id) -> bool {
    let Some(mut work) = Borrowed::take(id) else { return false };
    let (owner, mut result) = (graph(|graph| graph.parent(id)), false);
    let _entered = enter(owner, Reading::Untracked);
    guard(owner, || result = work.call());
    result
}

/// Brings a memo, binding or effect up to date, running it only if something it read has changed.
pub(super) fn refresh(id: Id) {
    let state = || graph(|graph| graph.get(id).map(|node| (node.state, node.kind)));
    let mut position = 0;
    loop {
        match state() {
            None | Some((State::Fresh, _)) => return,
            Some((State::Stale, kind)) => return rerun(id, kind),
            Some((State::Suspect, _)) => {}
        }
        match graph(|graph| graph.next_doubtful_memo(id, &mut position)) {
            Some(source) => refresh(source),
            None => return set_fresh(id),
        }
    }
}

pub(super) fn set_fresh(id: Id) {
    graph(|graph| graph.get(id).map(|node| node.state = State::Fresh));
}

fn rerun(id: Id, kind: Kind) {
    dispose_children(id);
    set_fresh(id);
    let Some(mut work) = Borrowed::take(id) else { return };
    let (changed, read_any) = run_tracked(id, kind, || work.call());
    if !read_any {
        work.work = None;
    }
    if changed {
        graph(|graph| graph.notify(id));
    }
}

/// Selectors tell their readers by hand, so they go before any memo is trusted to be fresh.
pub(super) fn refresh_selectors() {
    while let Some(id) = graph(|graph| graph.dequeue(Kind::Selector)) {
        refresh(id);
    }
}

/// Ends all that a node owns. Every clean-up runs first, while the values it may read still exist.
#[inline]
fn dispose_children(id: Id) {
    if !graph(|graph| graph.has_children(id)) {
        return;
    }
    let mut owned = DISPOSING.take();
    // A clean-up may create more, so the list is final only once none is left to run.
    while graph(|graph| graph.descendants(id, &mut owned)) {
        for &node in &owned {
            if graph(|graph| graph.get(node).is_some_and(|node| node.kind == Kind::Cleanup)) {
                graph(|graph| graph.get(node).map(|node| node.kind = Kind::Plain));
                call(node);
            }
        }
    }
    for &node in &owned {
        drop(graph(|graph| graph.remove(node)));
    }
    DISPOSING.set(owned);
}

/// Ends a node and all that it owns.
pub(super) fn dispose(id: Id) {
    // At thread exit the graph itself may be what drops the caller.
    if GRAPH.try_with(|_| ()).is_ok() {
        dispose_children(id);
        drop(graph(|graph| graph.remove(id)));
    }
}
