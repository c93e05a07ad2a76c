//! An app's time, and the callbacks that wait on it.

use std::{
    cell::{Cell, RefCell},
    cmp::Reverse,
    collections::BinaryHeap,
    rc::Rc,
    time::Duration,
};

use super::{
    graph::{Id, Kind},
    runtime::{self, is_alive},
    use_context,
};

/// Keeps a zero period from stopping time.
const SHORTEST_PERIOD: Duration = Duration::from_millis(1);

/// Time since the app began. A window moves it with the system's clock, and a test by hand.
#[derive(Clone, Default)]
pub(crate) struct Clock(Rc<Timers>);

#[derive(Default)]
struct Timers {
    now: Cell<Duration>,
    /// When each is next due, and its period.
    intervals: RefCell<BinaryHeap<Reverse<(Duration, Id, Duration)>>>,
    each_frame: RefCell<Vec<Id>>,
    /// Each finite motion holds a clone.
    motions: Rc<()>,
}

impl Clock {
    #[track_caller]
    pub fn of_app() -> Self {
        use_context().expect("timers can start only inside an app")
    }

    pub fn now(&self) -> Duration {
        self.0.now.get()
    }

    /// When the next interval is due.
    pub fn next_due(&self) -> Option<Duration> {
        let mut intervals = self.0.intervals.borrow_mut();
        while intervals.peek().is_some_and(|Reverse((_, id, _))| !is_alive(*id)) {
            intervals.pop();
        }
        intervals.peek().map(|Reverse((due, ..))| *due)
    }

    /// Moves to `now` and fires each due interval once: ticks missed during a stall are skipped.
    pub fn advance_to(&self, now: Duration) {
        let now = now.max(self.now());
        self.0.now.set(now);
        // A hidden window begins no frames, and its springs would pile up.
        self.0.each_frame.borrow_mut().retain(|&id| is_alive(id));
        while self.next_due().is_some_and(|due| due <= now) {
            let Some(Reverse((due, id, period))) = self.0.intervals.borrow_mut().pop() else {
                break;
            };
            let late = Duration::from_nanos(((now - due).as_nanos() % period.as_nanos()) as u64);
            let next = (now - late).saturating_add(period);
            self.0.intervals.borrow_mut().push(Reverse((next, id, period)));
            runtime::call(id);
        }
    }

    /// Whether an [`on_frame`] callback is waiting.
    pub fn wants_frames(&self) -> bool {
        self.0.each_frame.borrow().iter().any(|&id| is_alive(id))
    }

    /// Says, until it is dropped, that something moves which will come to rest.
    pub fn finite_motion(&self) -> Rc<()> {
        self.0.motions.clone()
    }

    pub fn has_finite_motion(&self) -> bool {
        Rc::strong_count(&self.0.motions) > 1
    }

    /// Calls the [`on_frame`] callbacks.
    pub fn begin_frame(&self) {
        let callbacks = &self.0.each_frame;
        callbacks.borrow_mut().retain(|&id| is_alive(id));
        let count = callbacks.borrow().len();
        for position in 0..count {
            let id = callbacks.borrow()[position];
            runtime::call(id);
        }
    }
}

/// Calls `f` once in every `period`, until the current component ends. The app sleeps in between.
///
/// # Panics
/// Outside an app.
#[track_caller]
pub fn interval(period: Duration, mut f: impl FnMut() + 'static) {
    let (clock, period) = (Clock::of_app(), period.max(SHORTEST_PERIOD));
    let work = Box::new(move |_| {
        f();
        false
    });
    let id = runtime::create(Kind::Plain, Some(work));
    let mut intervals = clock.0.intervals.borrow_mut();
    if intervals.len() == intervals.capacity() {
        // Ended timers that are not due for hours would otherwise pile up behind a live one.
        intervals.retain(|Reverse((_, id, _))| is_alive(*id));
        let live = intervals.len();
        intervals.reserve(live);
    }
    intervals.push(Reverse((clock.now().saturating_add(period), id, period)));
}

/// Calls `f` at the start of every frame, with the time since its last call, until the current
/// component ends. The app draws continuously meanwhile; to stop sooner, call this inside an
/// [`effect`](super::effect) that decides whether anything moves.
///
/// # Panics
/// Outside an app.
#[track_caller]
pub fn on_frame(mut f: impl FnMut(Duration) + 'static) {
    let clock = Clock::of_app();
    let (time, mut last) = (clock.clone(), clock.now());
    let work = Box::new(move |_| {
        f(time.now() - std::mem::replace(&mut last, time.now()));
        false
    });
    clock.0.each_frame.borrow_mut().push(runtime::create(Kind::Plain, Some(work)));
}
