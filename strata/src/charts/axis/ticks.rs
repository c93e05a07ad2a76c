//! Round values along linear and log axes.

use super::{Extent, Scale, Unit, unit::Zeros};

/// A labelled place on an axis.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::charts) struct Tick {
    pub position: f64,
    pub label: String,
}

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
    steps.into_iter().find(|step| *step >= rough * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

/// The step that parts `extent` in at most `parts`, and is round under the unit's prefix.
pub(super) fn linear_step(extent: Extent, parts: f64, unit: Unit) -> f64 {
    let size = unit.prefix(extent.magnitude()).size;
    round_step(extent.length() / parts / size) * size
}

/// The multiples of `step` within `extent`.
pub(super) fn multiples(extent: Extent, step: f64) -> impl Iterator<Item = f64> {
    // An end that was itself rounded to a multiple must count as one.
    let slack = 1e-9 + extent.magnitude() / step * 4.0 * f64::EPSILON;
    let (first, last) = ((extent.start / step - slack).ceil(), (extent.end / step + slack).floor());
    (first as i64..=last as i64).map(move |multiple| multiple as f64 * step)
}

pub(super) fn linear(extent: Extent, step: f64, unit: Unit) -> Vec<Tick> {
    let largest = multiples(extent, step).fold(0.0, |largest, value| value.abs().max(largest));
    let mut prefix = unit.prefix(largest);
    // The step is round under the prefix that it was chosen for, which may be a neighbouring one.
    let is_round = |size: f64| (round_step(step / size) * size / step - 1.0).abs() < 1e-6;
    for other in [largest + step, largest / 2.0, largest * 2.0] {
        if !is_round(prefix.size) {
            prefix = unit.prefix(other);
        }
    }
    let label = |value| unit.under(prefix, value, step, Zeros::Kept).to_string();
    multiples(extent, step).map(|position| Tick { position, label: label(position) }).collect()
}

/// Ticks that are about `spacing` decades apart, or more.
pub(super) fn logarithmic(extent: Extent, spacing: f64, unit: Unit) -> Vec<Tick> {
    if spacing < 0.15 && extent.length() < 1.0 {
        // Within a decade the axis is nearly linear. Its ticks are closest at the upper end.
        let [start, end] = [extent.start, extent.end].map(|end| Scale::Log.value(end));
        let values = Scale::Linear.limit(Extent { start, end });
        let parts = values.length() / (values.end * (1.0 - Scale::Log.value(-spacing)));
        let mut ticks = linear(values, linear_step(values, parts, unit), unit);
        ticks.iter_mut().for_each(|tick| tick.position = tick.position.log10());
        ticks.retain(|tick| tick.position.is_finite());
        return ticks;
    }
    let digits: &[f64] = match spacing {
        ..=0.31 => &[1.0, 2.0, 5.0],
        ..=0.5 => &[1.0, 3.0],
        _ => &[1.0],
    };
    let decades = Extent { start: extent.start.floor(), ..extent };
    multiples(decades, round_step(spacing.max(1.0)))
        .flat_map(|decade| digits.iter().map(move |digit| decade + digit.log10()))
        .filter(|position| (extent.start - 1e-9..=extent.end + 1e-9).contains(position))
        .map(|position| Tick {
            position,
            label: unit.display(Scale::Log.value(position)).to_string(),
        })
        .collect()
}
