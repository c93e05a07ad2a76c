//! Motion that takes a set time.

use std::time::Duration;

use strata_style::types::Easing;

use super::{Animate, Mover, animate::is_finite, follow};
use crate::reactive::Live;

/// Follows `target`, taking `duration` for each change, with CSS's `ease`. It starts at the first
/// target, sets out from where it is when the target changes under way, and asks for no frames at
/// rest.
///
/// # Panics
/// Outside an app.
#[track_caller]
pub fn tween<T: Animate>(duration: Duration, target: impl FnMut() -> T + 'static) -> Live<T> {
    Tween { duration, easing: Easing::EASE }.follow(target)
}

/// How a tween moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween {
    /// The time that each change takes.
    pub duration: Duration,
    /// How its progress follows that time.
    pub easing: Easing,
}

impl Tween {
    /// A tween at an even speed.
    pub const fn linear(duration: Duration) -> Self {
        Self { duration, easing: Easing::CubicBezier([0.0, 0.0, 1.0, 1.0]) }
    }

    /// Like [`tween`], with this easing.
    #[track_caller]
    pub fn follow<T: Animate>(self, target: impl FnMut() -> T + 'static) -> Live<T> {
        follow(target, |start: &T| Leg { tween: self, from: None, to: start.clone() })
    }
}

struct Leg<T> {
    tween: Tween,
    /// Where and when it set out.
    from: Option<(T, Duration)>,
    to: T,
}

impl<T: Animate> Mover<T> for Leg<T> {
    fn aim(&mut self, target: &T, now: Duration) {
        let here = self.value_at(now).unwrap_or_else(|| self.to.clone());
        let has_a_way = is_finite(&here) && is_finite(target) && here != *target;
        (self.from, self.to) = (has_a_way.then_some((here, now)), target.clone());
    }

    fn value_at(&mut self, now: Duration) -> Option<T> {
        let (from, start) = self.from.as_ref()?;
        let time = now.saturating_sub(*start).div_duration_f32(self.tween.duration);
        let progress = (time < 1.0).then(|| self.tween.easing.at(time))?;
        progress.is_finite().then(|| from.mix(&self.to, progress))
    }
}
