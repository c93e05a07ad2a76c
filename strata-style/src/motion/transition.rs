//! CSS Transitions 1, 3.

use std::rc::Rc;

use crate::{
    ComputedStyle, SharedStyle,
    computed::cycled,
    property::Property,
    types::{Easing, TransitionBehavior},
};

/// One property on its way from its value in one style to its value in another.
pub(super) struct Transition {
    pub property: Property,
    from: SharedStyle,
    to: SharedStyle,
    /// Where a change back would have to go to count as a reversal.
    origin: SharedStyle,
    /// The part of the full duration that this transition takes, after reversals.
    shortening: f32,
    start: f64,
    duration: f32,
    easing: Easing,
}

impl Transition {
    fn progress(&self, now: f64) -> f32 {
        if now < self.start {
            return 0.0;
        }
        self.easing.at(((now - self.start) as f32 / self.duration).min(1.0))
    }

    pub fn is_over(&self, now: f64) -> bool {
        (now - self.start) as f32 >= self.duration
    }

    pub fn apply(&self, style: &mut ComputedStyle, now: f64) {
        match self.progress(now) {
            0.0 => style.copy(self.property, &self.from),
            t => style.blend_or_flip(self.property, &self.from, &self.to, t),
        }
    }
}

pub(super) fn retarget(
    running: &mut Vec<Transition>,
    before: &SharedStyle,
    after: &SharedStyle,
    now: f64,
) {
    running.retain(|transition| {
        !transition.is_over(now) && timing(after, transition.property).is_some()
    });
    for property in before.differences(after).iter() {
        let at = running.iter().position(|transition| transition.property == property);
        let old = at.map(|at| running.swap_remove(at));
        running.extend(start(property, old, before, after, now));
    }
}

fn start(
    property: Property,
    old: Option<Transition>,
    before: &SharedStyle,
    after: &SharedStyle,
    now: f64,
) -> Option<Transition> {
    let (duration, delay, easing) = timing(after, property)?;
    let mut from = before.clone();
    if let Some(old) = &old {
        old.apply(Rc::make_mut(&mut from), now);
    }
    let differs = |a: &ComputedStyle| a.differences(after).contains(property);
    if duration + delay <= 0.0 || !differs(&from) {
        return None;
    }
    if after.transition_behavior() != TransitionBehavior::AllowDiscrete {
        ComputedStyle::clone(after).blend(property, &from, after, 0.5)?;
    }

    // Going back takes only as long as the way there has taken (section 3.1).
    let (origin, shortening) = match old {
        Some(old) if !differs(&old.origin) => {
            let done = old.progress(now) * old.shortening + (1.0 - old.shortening);
            (old.to, done.abs().min(1.0))
        }
        _ => (from.clone(), 1.0),
    };
    let delay = if delay < 0.0 { delay * shortening } else { delay };
    let (start, duration) = (now + f64::from(delay), duration * shortening);
    Some(Transition {
        property,
        from,
        to: after.clone(),
        origin,
        shortening,
        start,
        duration,
        easing,
    })
}

/// The duration, delay and easing, if the style lists the property.
fn timing(style: &ComputedStyle, property: Property) -> Option<(f32, f32, Easing)> {
    let index = match style.transition_property() {
        [] => 0,
        listed => listed.iter().rposition(|set| set.contains(property))?,
    };
    Some((
        cycled(style.transition_duration(), index).unwrap_or_default().0.max(0.0),
        cycled(style.transition_delay(), index).unwrap_or_default().0,
        cycled(style.transition_timing_function(), index).unwrap_or(Easing::EASE),
    ))
}
