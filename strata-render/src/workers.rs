//! The threads that share a frame's work.
//!
//! They are Strata's own. A frame must not wait for rayon's global pool, which the app may be
//! keeping busy.
//!
//! ```
//! let mut numbers = [1, 2, 3, 4];
//! strata_render::workers::share(numbers.chunks_mut(2), |pair| pair.reverse());
//! assert_eq!(numbers, [2, 1, 4, 3]);
//! ```

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    let pool = ThreadPoolBuilder::new().thread_name(|number| format!("strata-frame-{number}"));
    pool.build().expect("the system lets Strata start its threads")
});

/// How many there are.
pub fn count() -> usize {
    POOL.current_num_threads()
}

/// Works on all the parts at once. The caller's thread takes the first.
pub fn share<T: Send>(parts: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    let (mut parts, work) = (parts.into_iter().peekable(), &work);
    let Some(first) = parts.next() else { return };
    if parts.peek().is_none() {
        return work(first);
    }
    POOL.in_place_scope(|scope| {
        parts.for_each(|part| scope.spawn(move |_| work(part)));
        work(first);
    });
}

/// Has `work`'s parallel iterators and joins run on these threads. A job that is in a pool already,
/// such as loading a file, stays there.
pub(crate) fn run<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    if rayon::current_thread_index().is_some() { work() } else { POOL.install(work) }
}
