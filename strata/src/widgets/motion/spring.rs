//! A damped oscillator, solved exactly, so that its path is the same at any frame rate.

use std::{f64::consts::TAU, time::Duration};

use super::{Animate, Mover, follow};
use crate::reactive::Live;

/// A spring is at rest once its swing is this share of what it was: a fifth of a pixel in 2,000.
const AT_REST: f64 = 1e-4;
/// With less damping than this leaves, a spring would swing for minutes.
const MOST_BOUNCE: f32 = 0.95;

/// Follows `target` on the default [`Spring`]. It starts at the first target, keeps its speed when
/// the target changes under way, and asks for no frames at rest.
///
/// ```
/// use strata::prelude::*;
///
/// #[component]
/// fn Bar(load: Live<f32>) -> View {
///     let shown = spring(move || load.get() * 100.0);
///     rsx! { <div class="h-2 bg-sky-500" style:width={percent(shown.get())} /> }
/// }
/// ```
///
/// # Panics
/// Outside an app.
#[track_caller]
pub fn spring<T: Animate>(target: impl FnMut() -> T + 'static) -> Live<T> {
    Spring::default().follow(target)
}

/// How a spring moves. By default it has a period of 400 ms and no bounce.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// The time of one swing if nothing damped it. Most of the way is done in half of that.
    pub period: Duration,
    /// One less the damping ratio: 0 never overshoots, 0.3 is lively, and 0.95 is the most.
    pub bounce: f32,
}

impl Default for Spring {
    fn default() -> Self {
        Self { period: Duration::from_millis(400), bounce: 0.0 }
    }
}

impl Spring {
    /// Like [`spring`], on this spring.
    #[track_caller]
    pub fn follow<T: Animate>(self, target: impl FnMut() -> T + 'static) -> Live<T> {
        let bounce = if self.bounce > 0.0 { self.bounce.min(MOST_BOUNCE) } else { 0.0 };
        follow(target, |start: &T| {
            let mut still = start.to_parts();
            still.as_mut().fill(0.0);
            Oscillator::<T> {
                frequency: TAU / self.period.as_secs_f64(),
                damping: 1.0 - f64::from(bounce),
                target: start.to_parts(),
                offset: still,
                velocity: still,
                at: Duration::ZERO,
                first_swing: 0.0,
            }
        })
    }
}

struct Oscillator<T: Animate> {
    /// Undamped, in radians a second.
    frequency: f64,
    damping: f64,
    target: T::Parts,
    /// From the target. Unlike a position, it goes on shrinking however large the target is.
    offset: T::Parts,
    velocity: T::Parts,
    /// The time that the offset and the velocity are for.
    at: Duration,
    /// The swing when the target last changed.
    first_swing: f64,
}

impl<T: Animate> Oscillator<T> {
    /// How far from the target its energy could still take it.
    fn swing(&self) -> f64 {
        let parts = self.offset.as_ref().iter().zip(self.velocity.as_ref());
        parts.map(|(x, v)| x.powi(2) + (v / self.frequency).powi(2)).sum::<f64>().sqrt()
    }

    fn position(&self) -> T::Parts {
        let mut position = self.target;
        position.as_mut().iter_mut().zip(self.offset.as_ref()).for_each(|(part, x)| *part += x);
        position
    }

    /// Returns whether it is still moving then.
    fn advance(&mut self, now: Duration) -> bool {
        let time = now.saturating_sub(std::mem::replace(&mut self.at, now)).as_secs_f64();
        let decay = self.damping * self.frequency;
        let ringing = self.frequency * (1.0 - self.damping.powi(2)).sqrt();
        // With critical damping, sin(ωt)/ω becomes t.
        let sine = if ringing > 0.0 { (ringing * time).sin() / ringing } else { time };
        let (cosine, envelope) = ((ringing * time).cos(), (-decay * time).exp());
        for (offset, velocity) in self.offset.as_mut().iter_mut().zip(self.velocity.as_mut()) {
            let (x, v) = (*offset, *velocity);
            *offset = envelope * (x * cosine + (v + decay * x) * sine);
            *velocity = envelope * (v * cosine - (decay * v + self.frequency.powi(2) * x) * sine);
        }
        // A NaN, from a part that is not finite or a period of zero, fails this too.
        let is_moving = self.swing() > self.first_swing * AT_REST;
        if !is_moving {
            self.offset.as_mut().fill(0.0);
            self.velocity.as_mut().fill(0.0);
        }
        is_moving
    }
}

impl<T: Animate> Mover<T> for Oscillator<T> {
    fn aim(&mut self, target: &T, now: Duration) {
        self.advance(now);
        let position = self.position();
        (self.target, self.offset) = (target.to_parts_near(position), position);
        self.offset.as_mut().iter_mut().zip(self.target.as_ref()).for_each(|(x, part)| *x -= part);
        self.first_swing = self.swing();
    }

    fn value_at(&mut self, now: Duration) -> Option<T> {
        self.advance(now).then(|| T::from_parts(self.position()))
    }
}
