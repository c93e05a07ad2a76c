//! Work that finishes later: futures on the app's thread, and jobs off it.

use std::{
    panic::{AssertUnwindSafe, Location, catch_unwind},
    sync::{Arc, LazyLock, Mutex},
    task::{Context, Waker},
};

use super::{
    graph::Kind,
    inbox::{BackgroundJob, Doorbell, lock},
    runtime,
};
use crate::report::{self, report};

/// Apart from the rasteriser's threads, so that a slow disk never holds up a frame.
static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
    let pool = rayon::ThreadPoolBuilder::new().thread_name(|n| format!("strata-background-{n}"));
    pool.build().expect("the system can start threads")
});

/// Runs a future on the app's thread, from the next frame until it or its component ends.
///
/// It can use signals, and await anything that needs no particular runtime.
pub fn spawn_local(future: impl Future<Output = ()> + 'static) {
    let mut future = Box::pin(future);
    let mut waker = None;
    let poll = Box::new(move |id| {
        let waker = waker.get_or_insert_with(|| Waker::from(Doorbell::new(id)));
        if future.as_mut().poll(&mut Context::from_waker(waker)).is_ready() {
            runtime::dispose(id);
        }
        false
    });
    Doorbell::new(runtime::create(Kind::Plain, Some(poll))).ring();
}

/// Runs `work` on another thread, and gives its result to `done` on this one, unless the current
/// component has ended by then. [`Harness::settle`](crate::testing::Harness::settle) waits for it.
#[track_caller]
pub fn spawn_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    done: impl FnOnce(T) + 'static,
) {
    let started_at = Location::caller();
    let result = Arc::new(Mutex::new((None, Vec::new())));
    let mut waiting = Some((result.clone(), done));
    let finish = Box::new(move |id| {
        if let Some((result, done)) = waiting.take() {
            let (outcome, reports) = std::mem::take(&mut *lock(&result));
            reports.into_iter().for_each(report);
            match outcome {
                Some(value) => done(value),
                None => report(format_args!("the background job started at {started_at} panicked")),
            }
        }
        runtime::dispose(id);
        false
    });
    let bell = Doorbell::new(runtime::create(Kind::Plain, Some(finish)));
    let job = BackgroundJob::start();
    POOL.spawn(move || {
        let outcome = report::collect(|| catch_unwind(AssertUnwindSafe(work)).ok());
        *lock(&result) = outcome;
        bell.ring();
        drop(job);
    });
}
