//! CSS Animations 1, with the timing model of Web Animations 1, 4.

use std::rc::Rc;

use super::Activity;
use crate::{
    ComputedStyle,
    computed::cycled,
    property::PropertySet,
    types::{AnimationDirection, AnimationFillMode, AnimationPlayState, Easing},
};

/// A `@keyframes` rule, computed for one style.
pub(crate) struct Keyframes {
    pub name: &'static str,
    /// Its place in `animation-name`.
    pub index: usize,
    /// In order of offset.
    pub steps: Vec<Step>,
    /// All that any step sets.
    pub properties: PropertySet,
}

pub(crate) struct Step {
    pub offset: f32,
    pub style: ComputedStyle,
    pub properties: PropertySet,
    /// The easing from here to the next step, if not the animation's.
    pub easing: Option<Easing>,
}

pub(super) struct Animation {
    keyframes: Rc<Keyframes>,
    start: f64,
    paused_at: Option<f64>,
}

/// An animation keeps its clock for as long as its name stays listed.
pub(super) fn retarget<'a>(
    running: &mut Vec<Animation>,
    listed: impl Iterator<Item = &'a Rc<Keyframes>>,
    style: &ComputedStyle,
    now: f64,
) {
    let mut place = 0;
    for keyframes in listed {
        let found = running[place..].iter().position(|old| old.keyframes.name == keyframes.name);
        let at = found.map_or(running.len(), |found| place + found);
        if found.is_none() {
            running.push(Animation { keyframes: keyframes.clone(), start: now, paused_at: None });
        }
        running.swap(place, at);
        let animation = &mut running[place];
        animation.keyframes = keyframes.clone();
        if cycled(style.animation_play_state(), keyframes.index) == Some(AnimationPlayState::Paused)
        {
            animation.paused_at.get_or_insert(now);
        } else if let Some(paused_at) = animation.paused_at.take() {
            animation.start += now - paused_at;
        }
        place += 1;
    }
    running.truncate(place);
}

pub(super) fn iterations(style: &ComputedStyle, keyframes: &Keyframes) -> f64 {
    cycled(style.animation_iteration_count(), keyframes.index).map_or(1.0, |count| count.0.into())
}

impl Animation {
    pub fn apply(&self, style: &mut ComputedStyle, target: &ComputedStyle, now: f64) -> Activity {
        use AnimationFillMode::{Backwards, Both, Forwards};
        let index = self.keyframes.index;
        let duration = f64::from(cycled(target.animation_duration(), index).unwrap_or_default().0);
        let delay = f64::from(cycled(target.animation_delay(), index).unwrap_or_default().0);
        let count = iterations(target, &self.keyframes);
        let fill = cycled(target.animation_fill_mode(), index).unwrap_or_default();

        let time = self.paused_at.unwrap_or(now) - self.start - delay;
        let is_over = time >= 0.0 && (duration <= 0.0 || time >= duration * count);
        let (iteration, progress, shows) = if time < 0.0 {
            (0.0, 0.0, matches!(fill, Backwards | Both))
        } else if is_over {
            let count = if count.is_finite() { count } else { 1.0 };
            let last = (count.ceil() - 1.0).max(0.0);
            (last, count - last, matches!(fill, Forwards | Both))
        } else {
            ((time / duration).floor(), (time / duration).fract(), true)
        };
        if shows {
            let is_odd = iteration % 2.0 == 1.0;
            let backwards = match cycled(target.animation_direction(), index).unwrap_or_default() {
                AnimationDirection::Normal => false,
                AnimationDirection::Reverse => true,
                AnimationDirection::Alternate => is_odd,
                AnimationDirection::AlternateReverse => !is_odd,
            };
            self.sample(style, target, if backwards { 1.0 - progress } else { progress } as f32);
        }
        match (is_over || self.paused_at.is_some(), count.is_finite()) {
            (true, _) => Activity::Idle,
            (false, true) => Activity::Finite,
            (false, false) => Activity::Endless,
        }
    }

    /// Where the keyframes have no first or last step for a property, `target` stands in.
    fn sample(&self, style: &mut ComputedStyle, target: &ComputedStyle, progress: f32) {
        let easing = cycled(target.animation_timing_function(), self.keyframes.index)
            .unwrap_or(Easing::EASE);
        for property in self.keyframes.properties.iter() {
            let (mut from, mut to) = ((0.0, target, easing), (1.0, target));
            for step in
                self.keyframes.steps.iter().filter(|step| step.properties.contains(property))
            {
                if step.offset > progress {
                    to = (step.offset, &step.style);
                    break;
                }
                from = (step.offset, &step.style, step.easing.unwrap_or(easing));
            }
            let t =
                if to.0 > from.0 { from.2.at((progress - from.0) / (to.0 - from.0)) } else { 0.0 };
            style.blend_or_flip(property, from.1, to.1, t);
        }
    }
}
