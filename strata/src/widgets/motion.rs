//! Values that glide to wherever a target goes.

mod animate;
mod spring;
mod tween;

use std::{cell::RefCell, rc::Rc, time::Duration};

pub use animate::Animate;
pub use spring::{Spring, spring};
pub use tween::{Tween, tween};

use crate::reactive::{Clock, Live, Owner, binding, memo, on_cleanup, on_frame, signal};

/// A way to get from one value to another. Times are on the app's clock.
trait Mover<T> {
    /// Heads for `target` from wherever it is at `now`.
    fn aim(&mut self, target: &T, now: Duration);
    /// The value at `now`, or `None` once it has arrived.
    fn value_at(&mut self, now: Duration) -> Option<T>;
}

/// Calls a function in each frame for as long as it returns `true`. Unlike an `on_frame` callback,
/// it is known to end, so a harness that settles waits for it.
pub(super) struct Ticker {
    owner: Owner,
    clock: Clock,
    running: Option<Owner>,
}

impl Ticker {
    /// It ends with the current component.
    #[track_caller]
    pub fn new() -> Self {
        Self { owner: Owner::nested(), clock: Clock::of_app(), running: None }
    }

    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    /// Starts calling `step` with the time, unless an earlier one is still being called.
    pub fn run(&mut self, mut step: impl FnMut(Duration) -> bool + 'static) {
        if self.running.is_some_and(Owner::is_alive) {
            return;
        }
        let (running, clock) = (*self.running.insert(self.owner.child()), self.clock.clone());
        running.run(|| {
            let motion = clock.finite_motion();
            on_cleanup(move || drop(motion));
            on_frame(move |_| {
                if !step(clock.now()) {
                    running.dispose();
                }
            });
        });
    }
}

#[track_caller]
fn follow<T: Animate, M: Mover<T> + 'static>(
    target: impl FnMut() -> T + 'static,
    resting_at: impl FnOnce(&T) -> M,
) -> Live<T> {
    let target = memo(target);
    let value = signal(target.peek());
    let mover = Rc::new(RefCell::new(target.peek_with(resting_at)));
    let (mut ticker, mut is_first) = (Ticker::new(), true);
    binding(move || {
        let goal = target.get();
        if std::mem::take(&mut is_first) {
            return;
        }
        mover.borrow_mut().aim(&goal, ticker.now());
        let mover = mover.clone();
        let step = move |now| {
            let under_way = mover.borrow_mut().value_at(now);
            let is_moving = under_way.is_some();
            let next = under_way.unwrap_or_else(|| target.peek());
            if value.peek_with(|value| *value != next) {
                value.set(next);
            }
            is_moving
        };
        if step(ticker.now()) {
            ticker.run(step);
        }
    });
    value.live()
}
