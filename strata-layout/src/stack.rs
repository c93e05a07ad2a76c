//! Lets a recursion go as deep as the tree, whatever is left of the thread's stack.
//!
//! In a debug build each nested grid or component takes kilobytes.
//!
//! ```
//! fn depth(left: u32) -> u32 {
//!     if left == 0 { 0 } else { 1 + strata_layout::stack::descend(|| depth(left - 1)) }
//! }
//! assert_eq!(depth(100_000), 100_000);
//! ```

use std::cell::Cell;

use crate::Tree;

/// How much of the caller's stack a recursion uses before it moves to one of its own.
const FIRST_BUDGET: usize = 256 << 10;
const SEGMENT: usize = 4 << 20;
/// Left free in a segment, for what the deepest level calls: components, shaping, loading fonts.
const RESERVE: usize = 1 << 20;

/// Where the current stack was entered, and how much of it may be used.
#[derive(Clone, Copy)]
struct Budget {
    base: usize,
    bytes: usize,
}

thread_local! {
    static BUDGET: Cell<Option<Budget>> = const { Cell::new(None) };
}

/// Puts the outer level's budget back, after a panic too.
struct Level(Option<Budget>);

impl Drop for Level {
    #[inline]
    fn drop(&mut self) {
        BUDGET.set(self.0);
    }
}

/// Runs one level of a recursion, on a new stack if the present one may be running out.
#[inline]
pub fn descend<T>(work: impl FnOnce() -> T) -> T {
    let level = Level(BUDGET.get());
    let here = std::ptr::from_ref(&level).addr();
    let budget = level.0.unwrap_or(Budget { base: here, bytes: FIRST_BUDGET });
    if budget.base.abs_diff(here) < budget.bytes {
        BUDGET.set(Some(budget));
        return work();
    }
    on_new_stack(|| {
        let bytes = SEGMENT - RESERVE;
        BUDGET.set(Some(Budget { base: std::ptr::from_ref(&bytes).addr(), bytes }));
        work()
    })
}

impl Tree {
    #[inline]
    pub(crate) fn descend<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        descend(|| work(self))
    }
}

#[cold]
fn on_new_stack<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", unix)))]
    {
        use corosensei::stack::DefaultStack;
        thread_local! {
            /// Siblings at the depth where the stack changes would each map one otherwise.
            static SPARE: Cell<Option<DefaultStack>> = const { Cell::new(None) };
        }
        if let Some(mut stack) = SPARE.take().or_else(|| DefaultStack::new(SEGMENT).ok()) {
            let result = corosensei::on_stack(&mut stack, work);
            SPARE.set(Some(stack));
            return result;
        }
    }
    work()
}
