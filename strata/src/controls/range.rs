//! Controls that hold a number: sliders, and the stepping of number fields (HTML §4.10.5.1.13).

use strata_layout::NodeId;
use strata_style::{ElementState, geom::Point, types::Direction};

use super::{Kind, bar, form};
use crate::document::{Document, Host};

pub(super) const THUMB: f32 = 16.0;

/// The values that `min`, `max` and `step` allow.
pub(super) struct Scale {
    pub min: f64,
    pub max: f64,
    /// `None` for `step="any"`.
    pub step: Option<f64>,
    /// What steps count from: `min`, or else the first value (HTML §4.10.5.3.8).
    base: f64,
}

pub(super) fn finite(document: &Document, node: NodeId, name: &str) -> Option<f64> {
    document.number(node, name).filter(|number: &f64| number.is_finite())
}

impl Scale {
    pub fn of(document: &Document, node: NodeId) -> Self {
        let (min, max) = match Kind::of(document, node) {
            Some(Kind::Range) => (0.0, 100.0),
            Some(Kind::Progress | Kind::Meter) => (0.0, 1.0),
            _ => (f64::NEG_INFINITY, f64::INFINITY),
        };
        let min = finite(document, node, "min").unwrap_or(min);
        let step = finite(document, node, "step").filter(|&step| step > 0.0).unwrap_or(1.0);
        let step = (document.attribute(node, "step") != Some("any")).then_some(step);
        let first = || form::default_value(document, node)?.trim().parse().ok();
        let base = finite(document, node, "min").or_else(first).filter(|base| base.is_finite());
        let max = finite(document, node, "max").unwrap_or(max).max(min);
        Self { min, max, step, base: base.unwrap_or(0.0) }
    }

    /// The allowed value nearest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        let value = value.clamp(self.min, self.max);
        let Some(step) = self.step else { return value };
        let steps = |value: f64| (value - self.base) / step;
        // A limit that is a whole number of steps may come out a hair short of that.
        let (least, most) = ((steps(self.min) - 1e-9).ceil(), (steps(self.max) + 1e-9).floor());
        let stepped = self.base + steps(value).round().min(most).max(least) * step;
        // Rounding hides the error of binary fractions: three steps of 0.1 make 0.3.
        let places = |number: f64| number.to_string().split('.').nth(1).map_or(0, str::len);
        let places = places(step).max(places(self.base));
        let tidy: f64 = format!("{stepped:.places$}").parse().unwrap_or(stepped);
        // Adding zero turns -0 into 0.
        (tidy + 0.0).clamp(self.min, self.max)
    }

    /// How far along the scale a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f32 {
        if self.max > self.min {
            ((value - self.min) / (self.max - self.min)).clamp(0.0, 1.0) as f32
        } else {
            0.0
        }
    }
}

pub(super) fn slider_value(document: &Document, node: NodeId) -> f64 {
    let scale = Scale::of(document, node);
    scale.nearest(finite(document, node, "value").unwrap_or(scale.min.midpoint(scale.max)))
}

pub(crate) fn is_slider(document: &Document, node: NodeId) -> bool {
    Kind::of(document, node) == Some(Kind::Range)
        && !document.state(node).contains(ElementState::DISABLED)
}

/// Returns whether the value changed.
pub(super) fn set(host: &Host, node: NodeId, value: f64) -> bool {
    let value = Scale::of(&host.document(), node).nearest(value);
    let changed = form::value_of(&host.document(), node).value.parse() != Ok(value);
    if changed {
        host.edit().set_attribute(node, "value", Some(&value.to_string()));
        form::edited(host, node);
    }
    changed
}

pub(crate) fn slide_to(host: &Host, node: NodeId, point: Point) {
    let mut document = host.edit();
    let Some(local) = document.local_point(node, point) else { return };
    let Some(track) = document.tree.layout_node(node).map(|layout| layout.content_box()) else {
        return;
    };
    let thumb = bar::thumb_width(&document, node).unwrap_or(THUMB);
    let share = f64::from((local.x - track.x - thumb / 2.0) / (track.width - thumb).max(1.0));
    let share =
        if document.tree.style(node).direction() == Direction::Rtl { 1.0 - share } else { share };
    let scale = Scale::of(&document, node);
    drop(document);
    set(host, node, scale.min + share * (scale.max - scale.min));
}

pub(super) fn key_down(host: &Host, node: NodeId, key: &str) -> bool {
    let (scale, value) = (Scale::of(&host.document(), node), slider_value(&host.document(), node));
    let step = scale.step.unwrap_or((scale.max - scale.min) / 100.0);
    let page = ((scale.max - scale.min) / 10.0).max(step);
    let rightwards =
        if host.document().tree.style(node).direction() == Direction::Rtl { -step } else { step };
    let target = match key {
        "ArrowUp" => value + step,
        "ArrowDown" => value - step,
        "ArrowRight" => value + rightwards,
        "ArrowLeft" => value - rightwards,
        "PageUp" => value + page,
        "PageDown" => value - page,
        "Home" => scale.min,
        "End" => scale.max,
        _ => return false,
    };
    if set(host, node, target) {
        form::commit(host, node);
    }
    true
}

pub(super) fn step_number(host: &Host, node: NodeId, steps: f64) {
    let document = host.document();
    let (scale, value) = (Scale::of(&document, node), finite(&document, node, "value"));
    let from = value.unwrap_or(0.0);
    // A value between two steps goes to the nearer one in that direction, and none goes backwards.
    let target = [from, from + steps * scale.step.unwrap_or(1.0)]
        .map(|target| scale.nearest(target))
        .into_iter()
        .find(|target| (target - from) * steps > 0.0)
        .or(value.is_none().then_some(from))
        .filter(|_| !document.has_attribute(node, "readonly"));
    drop(document);
    if target.is_some_and(|target| set(host, node, target)) {
        form::commit(host, node);
    }
}
