//! How other threads get the app's attention: each receiver has a [`Doorbell`].

use std::{
    cell::Cell,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    task::Wake,
};

use super::{graph::Id, runtime};

#[derive(Default)]
struct Inbox {
    state: Mutex<InboxState>,
    changed: Condvar,
}

#[derive(Default)]
struct InboxState {
    /// Each bell stands here at most once, so an app that is not drawing collects no backlog.
    rung: Vec<Arc<Doorbell>>,
    background_jobs: usize,
    waker: Option<Box<dyn Fn() + Send>>,
}

thread_local! {
    static INBOX: Arc<Inbox> = Arc::default();
    static ANSWERING: Cell<Vec<Arc<Doorbell>>> = const { Cell::new(Vec::new()) };
}

/// Locks past poisoning: nothing here is left half-changed by a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Asks, from any thread, for one node's work to be called on the thread that owns it.
pub(super) struct Doorbell {
    receiver: Id,
    inbox: std::sync::Weak<Inbox>,
    rung: AtomicBool,
}

impl Doorbell {
    pub fn new(receiver: Id) -> Arc<Self> {
        Arc::new(Self { receiver, inbox: INBOX.with(Arc::downgrade), rung: AtomicBool::new(false) })
    }

    pub fn ring(self: &Arc<Self>) {
        if self.rung.swap(true, Ordering::SeqCst) {
            return;
        }
        let Some(inbox) = self.inbox.upgrade() else { return };
        let mut state = lock(&inbox.state);
        state.rung.push(self.clone());
        if state.rung.len() == 1 {
            state.waker.iter().for_each(|wake| wake());
            inbox.changed.notify_all();
        }
    }
}

impl Wake for Doorbell {
    fn wake(self: Arc<Self>) {
        self.ring();
    }
}

/// Counts as work that [`wait_for_background_work`] waits for, until it is dropped.
pub(super) struct BackgroundJob(Arc<Inbox>);

impl BackgroundJob {
    pub fn start() -> Self {
        let inbox = INBOX.with(Arc::clone);
        lock(&inbox.state).background_jobs += 1;
        Self(inbox)
    }
}

impl Drop for BackgroundJob {
    fn drop(&mut self) {
        lock(&self.0.state).background_jobs -= 1;
        self.0.changed.notify_all();
    }
}

/// Sets what wakes this thread when something arrives for it.
pub(crate) fn set_waker(waker: impl Fn() + Send + 'static) {
    INBOX.with(|inbox| lock(&inbox.state).waker = Some(Box::new(waker)));
}

/// Whether [`receive`] has anything to do.
pub(crate) fn has_mail() -> bool {
    INBOX.with(|inbox| !lock(&inbox.state).rung.is_empty())
}

/// Takes in what other threads have sent, and polls the tasks that can go on.
pub(crate) fn receive() {
    let mut bells = ANSWERING.take();
    INBOX.with(|inbox| std::mem::swap(&mut lock(&inbox.state).rung, &mut bells));
    for bell in bells.drain(..) {
        bell.rung.store(false, Ordering::SeqCst);
        runtime::call(bell.receiver);
    }
    ANSWERING.set(bells);
}

/// Blocks until this thread's background jobs are done, such as those that load pictures, so that
/// the next frame has their results. Returns whether anything has arrived for that frame.
pub fn wait_for_background_work() -> bool {
    INBOX.with(|inbox| {
        let idle = inbox.changed.wait_while(lock(&inbox.state), |state| state.background_jobs > 0);
        !idle.unwrap_or_else(PoisonError::into_inner).rung.is_empty()
    })
}
