//! Transitions and keyframe animations of one element.
//!
//! Times are seconds on any clock that never runs backwards.

mod animation;
mod interpolate;
mod transition;

use self::{animation::Animation, transition::Transition};
pub(crate) use self::{
    animation::{Keyframes, Step},
    interpolate::{Interpolate, Mix},
};
use crate::{ComputedStyle, SharedStyle, cascade::Resolved, property::Property, types::Display};

/// Whether anything moves, and for how long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// Nothing does.
    #[default]
    Idle,
    /// Only animations that never end do.
    Endless,
    /// Something does that will come to an end.
    Finite,
}

impl ComputedStyle {
    /// Sets a property to its value `t` of the way between two styles. One that cannot blend flips
    /// half-way, except that `display` is never `none` in between (CSS Display 4, 2.9).
    fn blend_or_flip(&mut self, property: Property, from: &Self, to: &Self, t: f32) {
        if self.blend(property, from, to, t).is_none() {
            let flips_at = match (property, from.display(), to.display()) {
                (Property::Display, Display::None, _) => f32::MIN_POSITIVE,
                (Property::Display, _, Display::None) => 1.0,
                _ => 0.5,
            };
            self.copy(property, if t < flips_at { from } else { to });
        }
    }
}

/// What is running on one element.
#[derive(Default)]
pub struct Motion {
    transitions: Vec<Transition>,
    animations: Vec<Animation>,
}

impl Motion {
    /// Whether a style with these properties can start anything.
    #[inline]
    pub fn is_possible(style: &ComputedStyle) -> bool {
        !style.transition_duration().is_empty() || !style.animation_name().is_empty()
    }

    /// Takes note of a new style, `after`. Transitions start from `before`, if there is one.
    ///
    /// With `hold_endless`, animations that never end are not started. Returns whether it held any.
    pub fn retarget(
        &mut self,
        before: Option<&SharedStyle>,
        after: &SharedStyle,
        resolved: &Resolved,
        now: f64,
        hold_endless: bool,
    ) -> bool {
        match before {
            Some(before) => transition::retarget(&mut self.transitions, before, after, now),
            None => self.transitions.clear(),
        }
        if after.display() == Display::None {
            self.animations.clear();
            if !self.transitions.iter().any(|transition| transition.property == Property::Display) {
                self.transitions.clear();
            }
            return false;
        }
        let is_held = |keyframes: &Keyframes| {
            hold_endless && animation::iterations(after, keyframes).is_infinite()
        };
        let listed = resolved.keyframes.iter().filter(|keyframes| !is_held(keyframes));
        animation::retarget(&mut self.animations, listed, after, now);
        self.animations.len() < resolved.keyframes.len()
    }

    /// Whether [`apply`](Self::apply) has anything to do.
    pub fn has_effect(&self) -> bool {
        !self.transitions.is_empty() || !self.animations.is_empty()
    }

    /// Turns `style`, a copy of `target`, into what it is at `now`.
    pub fn apply(
        &mut self,
        style: &mut ComputedStyle,
        target: &ComputedStyle,
        now: f64,
    ) -> Activity {
        self.transitions.retain(|transition| !transition.is_over(now));
        let mut activity =
            if self.transitions.is_empty() { Activity::Idle } else { Activity::Finite };
        for transition in &self.transitions {
            transition.apply(style, now);
        }
        for animation in &self.animations {
            activity = activity.max(animation.apply(style, target, now));
        }
        style.clamp_overshoot();
        activity
    }
}
