//! A slab whose freed values keep their buffers, so that reusing a slot allocates nothing.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use crate::FreeSlots;

#[derive(Default)]
pub(crate) struct Pool<T> {
    values: Vec<T>,
    free: FreeSlots,
}

impl<T: Default> Pool<T> {
    /// A slot that holds a default value, or whatever was left in it when it was released.
    #[inline]
    pub fn acquire(&mut self) -> u32 {
        self.free.take().unwrap_or_else(|| {
            self.values.push(T::default());
            self.values.len() as u32 - 1
        })
    }

    #[inline]
    pub fn release(&mut self, slot: u32) {
        self.free.insert(slot);
    }

    /// Every value, released ones too.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: u32) -> &T {
        &self.values[slot as usize]
    }
}

impl<T> IndexMut<u32> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.values[slot as usize]
    }
}

/// A larger buffer is freed, so that one big node does not pin its memory.
const KEPT_BYTES: usize = 4096;

/// Empties a buffer for reuse.
#[inline]
pub(crate) fn recycle<T>(buffer: &mut Vec<T>) {
    if buffer.capacity() * size_of::<T>() > KEPT_BYTES {
        *buffer = Vec::new();
    }
    buffer.clear();
}

#[inline]
pub(crate) fn recycle_small<T>(buffer: &mut SmallVec<[T; 1]>) {
    buffer.clear();
    if buffer.capacity() * size_of::<T>() > KEPT_BYTES {
        buffer.shrink_to_fit();
    }
}

/// Spare buffers for an algorithm that may be entered again while it runs.
#[derive(Default)]
pub(crate) struct Spares<T>(Vec<T>);

impl<T: Default> Spares<T> {
    /// A default value, or one that was given back.
    #[inline]
    pub fn take(&mut self) -> T {
        self.0.pop().unwrap_or_default()
    }

    #[inline]
    pub fn give(&mut self, value: T) {
        self.0.push(value);
    }
}
