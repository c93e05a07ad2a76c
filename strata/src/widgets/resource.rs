//! Data that takes time to arrive.

use std::{
    cell::{Cell, RefCell},
    fmt,
    future::poll_fn,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    rc::Rc,
    sync::Arc,
    task::{Poll, Waker},
};

use crate::reactive::{Memo, Signal, binding, memo, signal, spawn_background, spawn_local};

/// The latest answer to a question that is asked again whenever it changes. See [`resource`].
///
/// Whatever calls one of its reading methods reruns when that method's result may have changed.
pub struct Resource<T, E> {
    value: Signal<Option<T>>,
    error: Signal<Option<E>>,
    pending: Memo<bool>,
    reloads: Signal<()>,
}

/// Loads data with the future that `load` returns, now and whenever a signal that `load` read
/// changes. What the future itself reads is not followed.
///
/// A new load drops the one under way, so a stale answer never replaces a newer one. The future
/// runs on the app's thread: give blocking work to [`background`], and work that needs a runtime to
/// that runtime's `spawn`, and await what those return.
///
/// ```
/// use strata::prelude::*;
///
/// #[component]
/// fn Preview(path: Live<String>) -> View {
///     let file = resource(move || {
///         let path = path.get();
///         background(move || std::fs::read_to_string(path).map_err(|error| error.to_string()))
///     });
///     rsx! { <pre class:opacity-50={file.is_pending()}>{file.error().or(file.get())}</pre> }
/// }
/// ```
#[track_caller]
pub fn resource<T: 'static, E: 'static, F: Future<Output = Result<T, E>> + 'static>(
    mut load: impl FnMut() -> F + 'static,
) -> Resource<T, E> {
    let (value, error, loading, reloads) = (signal(None), signal(None), signal(true), signal(()));
    binding(move || {
        reloads.get();
        loading.set(true);
        let answer = load();
        // The task belongs to this run, and ends with it.
        spawn_local(async move {
            let failure = answer.await.map(|answer| value.set(Some(answer))).err();
            if failure.is_some() || error.peek_with(Option::is_some) {
                error.set(failure);
            }
            loading.set(false);
        });
    });
    Resource { value, error, pending: memo(move || loading.get()), reloads }
}

impl<T: 'static, E: 'static> Resource<T, E> {
    /// The latest value that was loaded. It stays through later loads, and through their errors.
    #[track_caller]
    pub fn get(self) -> Option<T>
    where
        T: Clone,
    {
        self.value.get()
    }

    /// Lends the latest value to `f`.
    #[track_caller]
    pub fn with<R>(self, f: impl FnOnce(Option<&T>) -> R) -> R {
        self.value.with(|value| f(value.as_ref()))
    }

    /// Why the latest load to finish failed, if it did.
    #[track_caller]
    pub fn error(self) -> Option<E>
    where
        E: Clone,
    {
        self.error.get()
    }

    /// Lends the error to `f`.
    #[track_caller]
    pub fn with_error<R>(self, f: impl FnOnce(Option<&E>) -> R) -> R {
        self.error.with(|error| f(error.as_ref()))
    }

    /// Whether a load is under way.
    #[track_caller]
    pub fn is_pending(self) -> bool {
        self.pending.get()
    }

    /// Loads again, dropping any load that is under way.
    pub fn reload(self) {
        self.reloads.set(());
    }
}

impl<T, E> Clone for Resource<T, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, E> Copy for Resource<T, E> {}

impl<T, E> fmt::Debug for Resource<T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Resource").field(&self.value).finish()
    }
}

/// Runs `work` on another thread, for a future on the app's thread to await.
/// [`Harness::settle`](crate::testing::Harness::settle) waits for it.
///
/// If the future is dropped while `work` still waits for a thread, `work` never runs. A panic in
/// `work` goes on in the future.
pub async fn background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let wanted = Arc::new(());
    let is_wanted = Arc::downgrade(&wanted);
    let slot = Rc::new((Cell::new(None), RefCell::new(Waker::noop().clone())));
    let filled = slot.clone();
    spawn_background(
        move || is_wanted.upgrade().map(|_| catch_unwind(AssertUnwindSafe(work))),
        move |outcome| {
            filled.0.set(outcome);
            filled.1.borrow().wake_by_ref();
        },
    );
    let outcome = poll_fn(|context| {
        slot.1.borrow_mut().clone_from(context.waker());
        slot.0.take().map_or(Poll::Pending, Poll::Ready)
    });
    outcome.await.unwrap_or_else(|panic| resume_unwind(panic))
}
