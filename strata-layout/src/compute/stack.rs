//! Lets layout go as deep as the tree, whatever is left of the thread's stack.
//!
//! In a debug build each nested grid takes tens of kilobytes.

use crate::Tree;

/// How much of the caller's stack layout uses before it moves to one of its own.
const FIRST_BUDGET: usize = 256 << 10;
const SEGMENT: usize = 4 << 20;
/// Left free in a segment, for what the deepest box calls: shaping, and loading fonts.
const RESERVE: usize = 1 << 20;

/// Where the current stack was entered, and how much of it may be used.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    base: usize,
    bytes: usize,
}

impl Tree {
    /// Runs one level of a recursion.
    #[inline]
    pub(super) fn descend<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scratch.stack;
        let here = std::ptr::from_ref(&outer).addr();
        let budget = *self.scratch.stack.get_or_insert(Budget { base: here, bytes: FIRST_BUDGET });
        let result = match budget.base.abs_diff(here) < budget.bytes {
            true => work(self),
            false => on_new_stack(|| {
                let bytes = SEGMENT - RESERVE;
                self.scratch.stack =
                    Some(Budget { base: std::ptr::from_ref(&bytes).addr(), bytes });
                work(self)
            }),
        };
        self.scratch.stack = outer;
        result
    }
}

#[cold]
fn on_new_stack<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", unix)))]
    if let Ok(stack) = corosensei::stack::DefaultStack::new(SEGMENT) {
        return corosensei::on_stack(stack, work);
    }
    work()
}
