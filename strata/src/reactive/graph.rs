//! The arena of reactive nodes, with its two sets of edges. It runs no user code.
//!
//! Ownership edges form a tree and decide when a node ends. Dependency edges run from a value to
//! the computations that read it; each end knows its index at the other, so that one reader among
//! many leaves in constant time.

use std::{
    any::Any,
    num::{NonZeroU32, NonZeroU64},
    panic::Location,
    rc::Rc,
};

use smallvec::SmallVec;
use strata_layout::FreeSlots;

use super::queue::Queue;

/// A node, and which use of its slot is meant. It is one word, because the processor stalls on
/// copying a whole whose halves were just written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(NonZeroU64);

impl Id {
    #[inline]
    fn new(index: u32, generation: NonZeroU32) -> Self {
        Self(NonZeroU64::from(generation) | u64::from(index) << 32)
    }

    #[inline]
    fn index(self) -> u32 {
        (self.0.get() >> 32) as u32
    }
}

/// One run of a computation.
#[derive(Clone, Copy)]
pub(super) struct Run {
    id: Id,
    number: u32,
}

/// Stale computations run in this order, and oldest first within a kind. A binding's age counts
/// from its first read at the latest. A branch's condition is older than its content, so content
/// never sees a state in which it is about to be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Selector,
    Binding,
    Effect,
    Memo,
    /// A value, an owner, or a callback that something other than a dependency triggers.
    Plain,
    Cleanup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    Fresh,
    /// A memo that this node read may have changed.
    Suspect,
    Stale,
}

/// A node's work. Returns whether the node's value changed.
pub(super) type Work = Box<dyn FnMut(Id) -> bool>;

type Attachments = SmallVec<[Rc<dyn Any>; 2]>;

#[derive(Clone, Copy)]
struct Edge {
    node: u32,
    /// Where the edge back to us stands in that node's list.
    back: u32,
}

const NONE: u32 = u32::MAX;

pub(super) struct Node {
    generation: NonZeroU32,
    pub kind: Kind,
    pub state: State,
    pub running: bool,
    /// How often it ran during `flush`, to stop loops.
    pub runs: u8,
    pub flush: u32,
    /// Counts its reruns, and may wrap.
    pub run_number: u32,
    age: u64,
    /// The run that last read this node, so that reading it in a loop adds one edge.
    read_in: u64,
    pub made_at: &'static Location<'static>,
    pub value: Option<Rc<dyn Any>>,
    pub work: Option<Work>,
    pub attachments: Option<Box<Attachments>>,
    sources: SmallVec<[Edge; 2]>,
    readers: SmallVec<[Edge; 2]>,
    parent: u32,
    newest_child: u32,
    older: u32,
    newer: u32,
}

impl Node {
    fn blank(made_at: &'static Location<'static>) -> Self {
        Self {
            generation: NonZeroU32::MIN,
            kind: Kind::Plain,
            state: State::Fresh,
            running: false,
            runs: 0,
            flush: 0,
            run_number: 0,
            age: 0,
            read_in: 0,
            made_at,
            value: None,
            work: None,
            attachments: None,
            sources: SmallVec::new(),
            readers: SmallVec::new(),
            parent: NONE,
            newest_child: NONE,
            older: NONE,
            newer: NONE,
        }
    }
}

/// What a freed node held. Dropping it runs user code, so the caller does that.
pub(super) type Remains = (Option<Rc<dyn Any>>, Option<Work>, Option<Box<Attachments>>);

pub(super) struct Graph {
    nodes: Vec<Node>,
    free: FreeSlots,
    created: u64,
    queue: Queue<(Kind, u64, Id)>,
    marking: Vec<(u32, State)>,
}

impl Graph {
    pub const fn new() -> Self {
        Self {
            nodes: Vec::new(),
            free: FreeSlots::new(),
            created: 0,
            queue: Queue::new(),
            marking: Vec::new(),
        }
    }

    #[inline]
    pub fn create(&mut self, kind: Kind, owner: Option<Id>, at: &'static Location<'static>) -> Id {
        self.created += 1;
        let index = self.free.take().unwrap_or_else(|| self.grow(at));
        // A freed owner's generation has moved on, so it is not found even in this very slot.
        let (parent, older) = match owner.and_then(|id| Some((id.index(), self.get(id)?))) {
            Some((parent, node)) => (parent, std::mem::replace(&mut node.newest_child, index)),
            None => (NONE, NONE),
        };
        if older != NONE {
            self.at(older).newer = index;
        }
        // A freed node holds nothing and has no edges, so it is cheaper to fill in than to replace.
        let node = &mut self.nodes[index as usize];
        (node.kind, node.made_at, node.age) = (kind, at, self.created);
        (node.running, node.runs, node.flush) = (false, 0, 0);
        (node.parent, node.newest_child, node.older, node.newer) = (parent, NONE, older, NONE);
        Id::new(index, node.generation)
    }

    #[inline(never)]
    fn grow(&mut self, at: &'static Location<'static>) -> u32 {
        self.nodes.push(Node::blank(at));
        self.nodes.len() as u32 - 1
    }

    #[inline]
    pub fn get(&mut self, id: Id) -> Option<&mut Node> {
        self.nodes
            .get_mut(id.index() as usize)
            .filter(|node| node.generation.get() == id.0.get() as u32)
    }

    pub fn len(&self) -> usize {
        self.nodes.len() - self.free.count()
    }

    #[inline]
    fn at(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }

    #[inline]
    fn id(&self, index: u32) -> Id {
        Id::new(index, self.nodes[index as usize].generation)
    }

    pub fn parent(&mut self, id: Id) -> Option<Id> {
        let parent = self.get(id)?.parent;
        (parent != NONE).then(|| self.id(parent))
    }

    #[inline]
    pub fn has_children(&mut self, id: Id) -> bool {
        self.get(id).is_some_and(|node| node.newest_child != NONE)
    }

    pub fn latest_run(&mut self, id: Id) -> Option<Run> {
        Some(Run { id, number: self.get(id)?.run_number })
    }

    #[inline]
    pub fn is_latest(&mut self, run: Run) -> bool {
        self.get(run.id).is_some_and(|node| node.run_number == run.number)
    }

    /// The node's next source, from `position` on, that is a memo and may have changed.
    #[inline]
    pub fn next_doubtful_memo(&mut self, id: Id, position: &mut usize) -> Option<Id> {
        loop {
            let edge = *self.get(id)?.sources.get(*position)?;
            *position += 1;
            let source = self.at(edge.node);
            if source.kind == Kind::Memo && source.state != State::Fresh {
                return Some(self.id(edge.node));
            }
        }
    }

    /// Lists everything that `root` owns: newest first, and each node after what it owns. Returns
    /// whether a clean-up is among them.
    pub fn descendants(&mut self, root: Id, out: &mut Vec<Id>) -> bool {
        out.clear();
        let (mut index, mut has_cleanup) = (self.get(root).map_or(NONE, |n| n.newest_child), false);
        while index != NONE {
            while self.at(index).newest_child != NONE {
                index = self.at(index).newest_child;
            }
            loop {
                out.push(self.id(index));
                let Node { kind, older, parent, .. } = *self.at(index);
                has_cleanup |= kind == Kind::Cleanup;
                if older != NONE || parent == root.index() {
                    index = older;
                    break;
                }
                index = parent;
            }
        }
        has_cleanup
    }

    /// Frees a node that owns nothing.
    #[inline(always)]
    pub fn remove(&mut self, id: Id) -> Option<Remains> {
        let node = self.get(id)?;
        if !(node.sources.is_empty() && node.readers.is_empty()) {
            self.cut_edges(id);
        }
        let node = self.at(id.index());
        let remains = (node.value.take(), node.work.take(), node.attachments.take());
        self.free(id.index());
        Some(remains)
    }

    /// Frees a computation that has read nothing in its only run, unless it owns something.
    #[inline]
    pub fn retire(&mut self, id: Id) -> Option<Box<Attachments>> {
        let attachments = self.get(id).filter(|node| node.newest_child == NONE)?.attachments.take();
        self.free(id.index());
        attachments
    }

    /// The node must hold nothing, and have no dependency edges.
    #[inline(always)]
    fn free(&mut self, index: u32) {
        let node = self.at(index);
        node.generation = node.generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        node.state = State::Fresh;
        let (parent, older, newer) = (node.parent, node.older, node.newer);
        if older != NONE {
            self.at(older).newer = newer;
        }
        if newer != NONE {
            self.at(newer).older = older;
        } else if parent != NONE {
            self.at(parent).newest_child = older;
        }
        self.free.insert(index);
    }

    fn cut_edges(&mut self, id: Id) {
        self.forget_sources(id, 0);
        while let Some(edge) = self.at(id.index()).readers.pop() {
            // The reader's list keeps its length, as a run in progress may be counting along it.
            self.at(edge.node).sources[edge.back as usize].back = NONE;
        }
    }

    /// Records that `reader`, in the run numbered `run`, read `source` after `position` others.
    /// Returns the next position. A run that reads what the last one read changes no edge.
    #[inline]
    pub fn depend(&mut self, reader: Id, source: Id, run: u64, position: u32) -> u32 {
        if std::mem::replace(&mut self.at(source.index()).read_in, run) == run {
            return position;
        }
        let Some(node) = self.get(reader) else { return position };
        let known = node.sources.get(position as usize);
        if !known.is_some_and(|edge| edge.node == source.index() && edge.back != NONE) {
            self.forget_sources(reader, position as usize);
            let readers = &mut self.at(source.index()).readers;
            let back = readers.len() as u32;
            readers.push(Edge { node: reader.index(), back: position });
            self.at(reader.index()).sources.push(Edge { node: source.index(), back });
        }
        position + 1
    }

    /// Drops all but the first `keep` of the node's dependencies.
    #[inline]
    pub fn forget_sources(&mut self, id: Id, keep: usize) {
        while let Some(node) = self.get(id).filter(|node| node.sources.len() > keep) {
            let Some(edge) = node.sources.pop().filter(|edge| edge.back != NONE) else { continue };
            let readers = &mut self.at(edge.node).readers;
            readers.swap_remove(edge.back as usize);
            if let Some(&moved) = readers.get(edge.back as usize) {
                self.at(moved.node).sources[moved.back as usize].back = edge.back;
            }
        }
    }

    /// Marks the readers of a changed node stale, and whatever lies beyond a memo suspect.
    pub fn notify(&mut self, id: Id) {
        if self.get(id).is_none() {
            return;
        }
        let changed_memo = self.at(id.index()).kind == Kind::Memo;
        self.marking.push((id.index(), State::Stale));
        self.mark(changed_memo);
    }

    /// Marks a computation stale, unless it has run again or ended.
    pub fn wake(&mut self, run: Run) {
        if self.is_latest(run) {
            self.raise(run.id.index(), State::Stale);
            self.mark(false);
        }
    }

    fn mark(&mut self, changed_memo: bool) {
        while let Some((source, state)) = self.marking.pop() {
            for position in 0..self.at(source).readers.len() {
                let reader = self.at(source).readers[position].node;
                let node = self.at(reader);
                // A fresh reader of a memo that changes is the running one that is asking for it.
                if changed_memo && node.state == State::Fresh {
                    continue;
                }
                self.raise(reader, state);
            }
        }
    }

    /// Inlined, the cache misses of many readers overlap.
    #[inline(always)]
    fn raise(&mut self, index: u32, state: State) {
        let id = self.id(index);
        let node = self.at(index);
        let was_fresh = node.state == State::Fresh;
        node.state = node.state.max(state);
        match (node.kind, node.age) {
            _ if !was_fresh => {}
            (Kind::Memo, _) => self.marking.push((index, State::Suspect)),
            (kind, age) => self.queue.push((kind, age, id)),
        }
    }

    /// Queues a new effect for its first run.
    pub fn schedule(&mut self, id: Id) {
        self.raise(id.index(), State::Stale);
    }

    /// Takes the next queued computation, if its kind is no later than `last`.
    #[inline]
    pub fn dequeue(&mut self, last: Kind) -> Option<Id> {
        self.queue.pop_if(|(kind, ..)| *kind <= last).map(|(.., id)| id)
    }

    pub fn has_queued(&self) -> bool {
        !self.queue.is_empty()
    }
}
