//! Node handles, and side tables keyed by them.

use std::{fmt, num::NonZeroU32};

/// A handle to a node of a [`Tree`](crate::Tree). A removed node's handle never matches a new node.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId {
    pub(crate) slot: u32,
    pub(crate) generation: NonZeroU32,
}

impl NodeId {
    /// A small number that no other living node has. It is reused after the node's removal.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }

    /// The handle as one number.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.slot)
    }

    /// Undoes [`NodeId::to_bits`].
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { slot: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}v{}", self.slot, self.generation)
    }
}

/// A dense table of values for nodes.
///
/// A removed node's value stays until it is removed, or replaced by that of a node in the same slot.
#[derive(Clone, Debug)]
pub struct NodeMap<T> {
    slots: Vec<Option<(NonZeroU32, T)>>,
}

impl<T> Default for NodeMap<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> NodeMap<T> {
    /// An empty table.
    pub const fn new() -> Self {
        Self { slots: Vec::new() }
    }

    /// The node's value.
    #[inline]
    pub fn get(&self, node: NodeId) -> Option<&T> {
        let (generation, value) = self.slots.get(node.index())?.as_ref()?;
        (*generation == node.generation).then_some(value)
    }

    /// The node's value, to change.
    #[inline]
    pub fn get_mut(&mut self, node: NodeId) -> Option<&mut T> {
        let (generation, value) = self.slots.get_mut(node.index())?.as_mut()?;
        (*generation == node.generation).then_some(value)
    }

    /// Whether the node has a value.
    #[inline]
    pub fn contains(&self, node: NodeId) -> bool {
        self.get(node).is_some()
    }

    /// Sets the node's value.
    #[inline]
    pub fn insert(&mut self, node: NodeId, value: T) {
        self.insert_with(node, || value);
    }

    /// The same, for a large value. Made in its place, it is not copied, which stalls the processor.
    #[inline(always)]
    pub fn insert_with(&mut self, node: NodeId, make: impl FnOnce() -> T) -> &mut T {
        let slot = self.slot(node);
        *slot = None;
        &mut slot.get_or_insert_with(|| (node.generation, make())).1
    }

    /// The node's value, made first if it has none.
    #[inline(always)]
    pub fn get_or_insert_with(&mut self, node: NodeId, make: impl FnOnce() -> T) -> &mut T {
        let slot = self.slot(node);
        if slot.as_ref().is_some_and(|(generation, _)| *generation != node.generation) {
            *slot = None;
        }
        &mut slot.get_or_insert_with(|| (node.generation, make())).1
    }

    /// Drops the node's value.
    #[inline]
    pub fn remove(&mut self, node: NodeId) {
        if self.contains(node) {
            self.slots[node.index()] = None;
        }
    }

    /// Every entry, in slot order.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &T)> {
        (0..).zip(&self.slots).filter_map(|(slot, entry)| {
            entry
                .as_ref()
                .map(|(generation, value)| (NodeId { slot, generation: *generation }, value))
        })
    }

    /// Removes every entry.
    pub fn clear(&mut self) {
        self.slots.clear();
    }

    #[inline]
    fn slot(&mut self, node: NodeId) -> &mut Option<(NonZeroU32, T)> {
        if node.index() >= self.slots.len() {
            self.slots.resize_with(node.index() + 1, || None);
        }
        &mut self.slots[node.index()]
    }
}

impl<T> std::ops::Index<NodeId> for NodeMap<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, node: NodeId) -> &T {
        self.get(node).expect("the node has no entry")
    }
}

impl<T> std::ops::IndexMut<NodeId> for NodeMap<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, node: NodeId) -> &mut T {
        self.get_mut(node).expect("the node has no entry")
    }
}
