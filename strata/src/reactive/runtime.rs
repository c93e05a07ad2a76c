//! Runs the [`Graph`]'s computations. User code is only ever called with the graph unborrowed.

use std::{
    cell::{Cell, RefCell},
    panic::Location,
};

use super::{
    catch::guard,
    graph::{Graph, Id, Kind, Run, State, Work},
};

/// What a `get` means where it is called.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Untracked,
    /// In a component's body, which never runs again.
    Once,
    /// In the computation that is also the owner.
    Tracked,
    /// In the first run of a binding that has needed no node so far, as a constant one never does.
    /// The owner is the one that the node will have.
    Unborn,
}

/// What is known of the running code. Each field is a cell of its own, because the processor stalls
/// on copying a whole whose parts were just written.
struct Scope {
    owner: Cell<Option<Id>>,
    reading: Cell<Reading>,
    /// The number of the innermost computation's run, among all runs.
    run: Cell<u64>,
    /// How many sources that run has read.
    position: Cell<u32>,
    /// Whether it has asked to be woken in another way.
    is_subscribed: Cell<bool>,
}

thread_local! {
    static GRAPH: RefCell<Graph> = const { RefCell::new(Graph::new()) };
    static SCOPE: Scope = const {
        Scope {
            owner: Cell::new(None),
            reading: Cell::new(Reading::Untracked),
            run: Cell::new(0),
            position: Cell::new(0),
            is_subscribed: Cell::new(false),
        }
    };
    static RUNS: Cell<u64> = const { Cell::new(0) };
    static BINDINGS_RUN: Cell<usize> = const { Cell::new(0) };
    static DISPOSING: Cell<Vec<Id>> = const { Cell::new(Vec::new()) };
}

/// `try_with` is inlined where `with` often is not, which saves a call for each of many small steps.
#[inline(always)]
pub(super) fn graph<R>(f: impl FnOnce(&mut Graph) -> R) -> R {
    GRAPH.try_with(|graph| f(&mut graph.borrow_mut())).expect("signals end with their thread")
}

/// How many signals, memos, bindings, effects, timers and owners this thread holds. A count that
/// keeps growing means that something outlives its use.
pub fn node_count() -> usize {
    graph(|graph| graph.len())
}

pub(super) fn is_alive(id: Id) -> bool {
    graph(|graph| graph.get(id).is_some())
}

#[inline]
pub(super) fn owner() -> Option<Id> {
    if SCOPE.with(|scope| scope.reading.get()) == Reading::Unborn {
        give_birth(Kind::Binding);
    }
    SCOPE.with(|scope| scope.owner.get())
}

/// Makes the running computation's node. Its location is a placeholder until [`Running::end_first`].
#[inline(never)]
fn give_birth(kind: Kind) {
    let owner = SCOPE.with(|scope| scope.owner.get());
    // An owner that has ended stands in for the node, which would have ended with it.
    let node = graph(|graph| match owner {
        Some(owner) if graph.get(owner).is_none() => owner,
        _ => graph.create(kind, owner, Location::caller()),
    });
    SCOPE.with(|scope| {
        scope.owner.set(Some(node));
        scope.reading.set(Reading::Tracked);
    });
}

/// The owner around the running binding, if that has no node.
#[inline]
pub(super) fn owner_of_unborn() -> Option<Id> {
    SCOPE.with(|scope| scope.owner.get().filter(|_| scope.reading.get() == Reading::Unborn))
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
        if work.is_some() {
            graph.get(id).expect("just created").work = work;
        }
        id
    })
}

/// Puts the outer scope back when dropped, so that a panic leaves the runtime usable.
pub(super) struct Entered(Option<Id>, Reading);

#[inline]
pub(super) fn enter(owner: Option<Id>, reading: Reading) -> Entered {
    SCOPE.with(|scope| Entered(scope.owner.replace(owner), scope.reading.replace(reading)))
}

impl Drop for Entered {
    #[inline]
    fn drop(&mut self) {
        SCOPE.with(|scope| {
            scope.owner.set(self.0);
            scope.reading.set(self.1);
        });
    }
}

/// Whether a read here would matter, so that state can make its signals only once they are needed.
pub(crate) fn is_tracking() -> bool {
    SCOPE.with(|scope| scope.reading.get() != Reading::Untracked)
}

/// Whether the running computation has read anything so far. One that reads nothing never reruns.
#[inline]
pub(crate) fn has_read() -> bool {
    SCOPE.with(|scope| {
        scope.reading.get() == Reading::Tracked
            && (scope.position.get() > 0 || scope.is_subscribed.get())
    })
}

/// The computation that a read here belongs to.
#[inline]
#[track_caller]
fn reader() -> Option<Id> {
    match SCOPE.with(|scope| scope.reading.get()) {
        Reading::Tracked | Reading::Unborn => owner(),
        Reading::Once if cfg!(debug_assertions) => panic!(
            "the value read at {} would go stale, because a component's body and its plain props \
             run only once: read it inside `{{…}}`, a `memo` or a `Live` prop, or call `peek`",
            Location::caller()
        ),
        Reading::Once | Reading::Untracked => None,
    }
}

/// Subscribes the running computation to `source`.
#[track_caller]
pub(super) fn track(source: Id) {
    let Some(reader) = reader() else { return };
    SCOPE.with(|Scope { run, position, .. }| {
        position.set(graph(|graph| graph.depend(reader, source, run.get(), position.get())));
    });
}

/// The run in progress, for a caller that will [wake](Graph::wake) it.
#[track_caller]
pub(super) fn subscribe() -> Option<Run> {
    let reader = reader()?;
    SCOPE.with(|scope| scope.is_subscribed.set(true));
    graph(|graph| graph.latest_run(reader))
}

/// Puts the outer computation's run back when dropped.
pub(super) struct Running {
    _entered: Entered,
    run: u64,
    position: u32,
    is_subscribed: bool,
}

impl Running {
    /// Starts a computation's first run.
    #[inline]
    pub fn first(kind: Kind) -> Self {
        let running = Self::begin(enter(owner(), Reading::Unborn), kind);
        if kind != Kind::Binding {
            give_birth(kind);
        }
        running
    }

    /// Ends a first run that has read something, and so can be followed by others.
    pub fn end_first(self, work: Work, at: &'static Location<'static>) {
        let (id, mut work) = (owner(), Some(work));
        drop(self);
        graph(|graph| graph.get(id?).map(|node| (node.work, node.made_at) = (work.take(), at)));
    }

    /// Ends a first run that has read nothing.
    #[inline]
    pub fn end_only(self) {
        let id = SCOPE
            .with(|scope| scope.owner.get().filter(|_| scope.reading.get() != Reading::Unborn));
        drop(self);
        if let Some(id) = id {
            drop(graph(|graph| graph.retire(id)));
        }
    }

    #[inline(always)]
    fn begin(entered: Entered, kind: Kind) -> Self {
        BINDINGS_RUN.set(BINDINGS_RUN.get() + usize::from(kind == Kind::Binding));
        RUNS.set(RUNS.get() + 1);
        SCOPE.with(|scope| Self {
            _entered: entered,
            run: scope.run.replace(RUNS.get()),
            position: scope.position.take(),
            is_subscribed: scope.is_subscribed.take(),
        })
    }

    /// Returns whether the run has read anything.
    fn end(self, id: Id) -> bool {
        let position = SCOPE.with(|scope| scope.position.get());
        graph(|graph| graph.forget_sources(id, position as usize));
        has_read()
    }
}

impl Drop for Running {
    #[inline]
    fn drop(&mut self) {
        SCOPE.with(|scope| {
            scope.run.set(self.run);
            scope.position.set(self.position);
            scope.is_subscribed.set(self.is_subscribed);
        });
    }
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
    graph(|graph| {
        if let Some(node) = graph.get(id) {
            (node.state, node.run_number) = (State::Fresh, node.run_number.wrapping_add(1));
        }
    });
    let Some(mut work) = Borrowed::take(id) else { return };
    let running = Running::begin(enter(Some(id), Reading::Tracked), kind);
    let changed = work.call();
    if !running.end(id) {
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
