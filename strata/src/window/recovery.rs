//! What a window does about a frame that failed.

use std::time::{Duration, Instant};

use crate::{
    Error,
    embed::{GpuError, PresentError},
};

/// The first wait for a swapchain that gives no buffer. It doubles with each frame in a row.
const FIRST_RETRY: Duration = Duration::from_millis(8);
/// Feeds are drained at each try, and the user waits this long at most once buffers are back.
const LONGEST_RETRY: Duration = Duration::from_millis(250);
/// The waits before each new surface. A driver that is resetting refuses devices for a moment.
const REBUILDS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(2)];
/// Failures farther apart are unrelated, such as one at each wake from sleep. Good frames alone
/// prove nothing: a device may fail at every other one.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Remedy {
    /// Draws the same damage on the same surface, after a wait.
    Retry(Duration),
    /// Makes a new surface, and a new device if that is lost, after a wait.
    Rebuild(Duration),
    /// Draws in software for as long as the window has a side longer than this.
    Outgrown(u32),
    /// Leaves this backend for good.
    GiveUp,
}

#[derive(Default)]
pub(super) struct Recovery {
    retry: Option<Duration>,
    failures: usize,
    last_failure: Option<Instant>,
}

impl Recovery {
    pub fn presented(&mut self) {
        self.retry = None;
    }

    pub fn remedy(&mut self, error: &Error, now: Instant) -> Remedy {
        match error {
            Error::Present(PresentError::Unavailable) => {
                let wait = self.retry.map_or(FIRST_RETRY, |last| (2 * last).min(LONGEST_RETRY));
                Remedy::Retry(*self.retry.insert(wait))
            }
            Error::Present(PresentError::TooLarge { limit, .. }) => Remedy::Outgrown(*limit),
            Error::Present(PresentError::Gpu(GpuError::OutOfMemory)) => Remedy::GiveUp,
            _ => {
                let last = self.last_failure.replace(now);
                let is_related = last.is_some_and(|last| now - last < FORGOTTEN_AFTER);
                self.failures = if is_related { self.failures + 1 } else { 0 };
                REBUILDS.get(self.failures).map_or(Remedy::GiveUp, |&wait| Remedy::Rebuild(wait))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swapchain_without_buffers_is_tried_ever_less_often_until_it_presents() {
        let (mut recovery, now) = (Recovery::default(), Instant::now());
        let busy = PresentError::Unavailable.into();
        for wait in [8, 16, 32, 64, 128, 250, 250] {
            assert_eq!(recovery.remedy(&busy, now), Remedy::Retry(Duration::from_millis(wait)));
        }
        recovery.presented();
        assert_eq!(recovery.remedy(&busy, now), Remedy::Retry(FIRST_RETRY));
    }

    #[test]
    fn only_failures_that_come_close_together_add_up() {
        let (mut recovery, start) = (Recovery::default(), Instant::now());
        let remedies = [0, 3600, 7200, 7210, 7220].map(|seconds| {
            recovery.presented();
            recovery.remedy(&PresentError::SurfaceLost.into(), start + Duration::from_secs(seconds))
        });
        let [soon, later] = REBUILDS;
        let [a, b, c, d] = [soon, soon, soon, later].map(Remedy::Rebuild);
        assert_eq!(remedies, [a, b, c, d, Remedy::GiveUp]);
    }

    #[test]
    fn a_gpu_out_of_memory_is_left_at_once() {
        let full = PresentError::Gpu(GpuError::OutOfMemory).into();
        assert_eq!(Recovery::default().remedy(&full, Instant::now()), Remedy::GiveUp);
    }
}
