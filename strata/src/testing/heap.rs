//! An allocator that counts, for tests and benchmarks to install.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    ops::Sub,
    sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed},
};

/// The system's allocator, with counters. Strata never installs it by itself.
///
/// ```
/// use strata::testing::CountingAllocator;
///
/// #[global_allocator]
/// static ALLOCATOR: CountingAllocator = CountingAllocator;
///
/// let before = CountingAllocator::thread();
/// let kept = std::hint::black_box(vec![0u8; 100]);
/// let used = CountingAllocator::thread() - before;
/// assert_eq!((used.allocations, used.live_bytes), (1, 100));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

/// A reading of the [`CountingAllocator`]. One reading minus an earlier one is the use in between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeapUse {
    /// The calls that allocated or reallocated.
    pub allocations: usize,
    /// The bytes allocated, less the bytes freed.
    pub live_bytes: isize,
}

impl Sub for HeapUse {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            allocations: self.allocations.wrapping_sub(earlier.allocations),
            live_bytes: self.live_bytes.wrapping_sub(earlier.live_bytes),
        }
    }
}

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static LIVE_BYTES: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    // Constant and without a destructor, so that using it never allocates.
    static THREAD: Cell<HeapUse> = const { Cell::new(HeapUse { allocations: 0, live_bytes: 0 }) };
}

impl CountingAllocator {
    /// What the whole process has used.
    pub fn total() -> HeapUse {
        HeapUse { allocations: ALLOCATIONS.load(Relaxed), live_bytes: LIVE_BYTES.load(Relaxed) }
    }

    /// What this thread has used, which tests on other threads do not disturb.
    pub fn thread() -> HeapUse {
        THREAD.get()
    }
}

fn count(allocations: usize, bytes: isize) {
    ALLOCATIONS.fetch_add(allocations, Relaxed);
    LIVE_BYTES.fetch_add(bytes, Relaxed);
    let before = THREAD.get();
    THREAD.set(HeapUse {
        allocations: before.allocations.wrapping_add(allocations),
        live_bytes: before.live_bytes.wrapping_add(bytes),
    });
}

/// Counts an allocation, unless it failed.
fn counted(block: *mut u8, bytes: isize) -> *mut u8 {
    if !block.is_null() {
        count(1, bytes);
    }
    block
}

// SAFETY: every call goes to the system's allocator with its arguments unchanged.
#[expect(unsafe_code, reason = "`GlobalAlloc` has no safe form")]
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize)
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let growth = size as isize - layout.size() as isize;
        counted(unsafe { System.realloc(block, layout, size) }, growth)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
