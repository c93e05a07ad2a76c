//! Computations that run for what they do: effects and the bindings of views.

use std::{cell::Cell, panic::Location};

use super::{
    catch::guard,
    graph::{Id, Kind},
    runtime::{self, Reading, Running, graph},
};
use crate::report::report;

/// A computation that is due more often than this in one flush is feeding itself.
const MOST_RERUNS: u8 = 100;

thread_local! {
    static FLUSHES: Cell<u32> = const { Cell::new(0) };
}

/// Runs `f` before the next frame, and again whenever something that it read has changed.
///
/// Effects run after bindings, so they see the elements of the current state. What `f` creates,
/// and its [`on_cleanup`](super::on_cleanup) callbacks, end before its next run.
#[track_caller]
pub fn effect(mut f: impl FnMut() + 'static) {
    let work = Box::new(move |_| {
        f();
        false
    });
    let id = runtime::create(Kind::Effect, Some(work));
    graph(|graph| graph.schedule(id));
}

/// Like [`effect`], but runs at once, and later before any effect. Views are built from these.
///
/// If `f` reads no signal it is dropped, and nothing stays allocated.
#[track_caller]
pub fn binding(f: impl FnMut() + 'static) {
    run_now(Kind::Binding, f);
}

#[inline(always)]
#[track_caller]
pub(super) fn run_now(kind: Kind, mut f: impl FnMut() + 'static) {
    let running = Running::first(kind);
    f();
    let work = move |_| {
        f();
        false
    };
    if runtime::has_read() {
        running.end_first(Box::new(work), Location::caller());
    } else {
        running.end_only();
    }
}

/// Calls `f` without subscribing to what it reads.
pub fn untrack<R>(f: impl FnOnce() -> R) -> R {
    let _entered = runtime::enter(runtime::owner(), Reading::Untracked);
    f()
}

/// Runs every binding and effect that is due. Returns how many bindings ran since the last flush.
///
/// An app does this before each frame; call it only in tests that mount none.
pub fn flush() -> usize {
    FLUSHES.set(FLUSHES.get().wrapping_add(1));
    while let Some(id) = graph(|graph| graph.dequeue(Kind::Effect)) {
        if !stop_if_looping(id) {
            guard(Some(id), || runtime::refresh(id));
        }
    }
    runtime::take_bindings_run()
}

fn stop_if_looping(id: Id) -> bool {
    let looping = graph(|graph| {
        let node = graph.get(id)?;
        if std::mem::replace(&mut node.flush, FLUSHES.get()) != FLUSHES.get() {
            node.runs = 0;
        }
        node.runs = node.runs.saturating_add(1);
        (node.runs > MOST_RERUNS + 1).then_some((node.made_at, node.runs == MOST_RERUNS + 2))
    });
    let Some((made_at, first_time)) = looping else { return false };
    if first_time {
        report(format_args!(
            "the effect at {made_at} was stopped after {MOST_RERUNS} reruns in one frame: \
             it keeps changing a signal that it reads"
        ));
    }
    runtime::set_fresh(id);
    true
}

/// Whether [`flush`] has anything to do.
pub(crate) fn has_pending_work() -> bool {
    graph(|graph| graph.has_queued())
}
