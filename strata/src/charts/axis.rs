//! Axes: their scales, ranges and ticks.

mod scale;
#[cfg(test)]
mod tests;
mod ticks;
mod time;
mod unit;

use std::{
    fmt::{self, Display},
    ops::RangeInclusive,
};

use jiff::tz::TimeZone;

pub(super) use scale::{Extent, Scale};
pub(super) use ticks::Tick;
pub use unit::Unit;

use super::series::Extremes;

/// One axis of a [`Plot`](super::Plot). An end that is not fixed follows the data.
///
/// ```
/// use strata::prelude::*;
///
/// let memory = Axis::linear().min(0.0).unit(Unit::BYTES);
/// let latency = Axis::log().range(1e-4..=10.0).unit(Unit::SECONDS);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axis {
    kind: Kind,
    unit: Unit,
    min: Option<f64>,
    max: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    #[default]
    Linear,
    Log,
    Local,
    Utc,
}

/// The ticks for a range, which hold while the view scrolls by less than one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TickPlan {
    axis: Axis,
    extent: Extent,
    spacing: f64,
}

impl Axis {
    /// Evenly spaced values. This is the default.
    pub fn linear() -> Self {
        Self::default()
    }

    /// Evenly spaced powers of ten. Values that are not positive are gaps.
    pub fn log() -> Self {
        Self { kind: Kind::Log, ..Self::default() }
    }

    /// Seconds since 1970, shown in the system's time zone.
    pub fn time() -> Self {
        Self { kind: Kind::Local, ..Self::default() }
    }

    /// Seconds since 1970, shown in UTC.
    pub fn utc() -> Self {
        Self { kind: Kind::Utc, ..Self::default() }
    }

    /// Sets how values are written. On a time axis it takes the place of dates and times.
    pub fn unit(self, unit: impl Into<Unit>) -> Self {
        let kind = if self.is_time() { Kind::Linear } else { self.kind };
        Self { kind, unit: unit.into(), ..self }
    }

    /// Fixes the lower end. A value that the axis can't show leaves it free.
    pub fn min(self, min: f64) -> Self {
        Self { min: self.can_show(min), ..self }
    }

    /// Fixes the upper end.
    pub fn max(self, max: f64) -> Self {
        Self { max: self.can_show(max), ..self }
    }

    /// Fixes both ends.
    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        self.min(*range.start()).max(*range.end())
    }

    /// Shows a value as a tooltip does.
    pub fn display(self, value: f64) -> impl Display {
        self.display_within(value, f64::INFINITY)
    }

    /// Shows a value with the digits that it takes to tell places within `view` apart.
    pub(super) fn display_in(self, value: f64, view: Extent) -> impl Display {
        let scale = self.scale();
        let nearby = scale.value(scale.position(value) + view.length() / 100.0);
        self.display_within(value, (nearby - value).abs())
    }

    fn display_within(self, value: f64, resolution: f64) -> impl Display {
        fmt::from_fn(move |f| match self.zone() {
            Some(zone) if value.is_finite() => time::display(value, &zone).fmt(f),
            _ => self.unit.display_within(value, resolution).fmt(f),
        })
    }

    fn can_show(&self, value: f64) -> Option<f64> {
        self.scale().position(value).is_finite().then_some(value)
    }

    pub(super) fn scale(&self) -> Scale {
        if self.kind == Kind::Log { Scale::Log } else { Scale::Linear }
    }

    fn is_time(&self) -> bool {
        matches!(self.kind, Kind::Local | Kind::Utc)
    }

    fn zone(&self) -> Option<TimeZone> {
        match self.kind {
            Kind::Local => Some(TimeZone::system()),
            Kind::Utc => Some(TimeZone::UTC),
            Kind::Linear | Kind::Log => None,
        }
    }

    /// The values of `data`, but for the ends that are fixed.
    pub(super) fn bound(&self, data: Extremes) -> Extremes {
        let all = self.min.into_iter().chain(self.max).fold(data, Extremes::with);
        Extremes { min: self.min.unwrap_or(all.min), max: self.max.unwrap_or(all.max) }
    }

    pub(super) fn is_free(&self) -> bool {
        self.min.is_none() && self.max.is_none()
    }

    pub(super) fn is_fixed(&self) -> bool {
        self.min.is_some() && self.max.is_some()
    }

    /// The extent that shows these values.
    pub(super) fn extent(&self, values: Extremes) -> Extent {
        if values.min == values.max && self.is_time() {
            return self.limit(Extent { start: values.min, end: values.max });
        }
        self.limit(self.scale().extent(values.min, values.max))
    }

    /// How many labels of `extent` fit side by side in a line of so many characters.
    pub(super) fn labels_fitting(&self, extent: Extent, characters: f64) -> f64 {
        let fitting = |length: f64| characters / (length + 3.0);
        if !self.is_time() {
            let digits = (extent.magnitude() / extent.length()).log10().max(0.0).round();
            return fitting(digits + 4.0 + self.unit.symbol_length() as f64);
        }
        // Labels grow seconds, and then milliseconds, as the step shrinks. A short one must not be
        // traded for a longer one that does not fit.
        let with_step_over = |seconds: f64, length| fitting(length).min(extent.length() / seconds);
        with_step_over(31.0, 5.0).max(with_step_over(0.51, 7.0)).max(fitting(10.0))
    }

    /// Makes an extent one that this axis can show.
    pub(super) fn limit(&self, extent: Extent) -> Extent {
        if !self.is_time() {
            return self.scale().limit(extent);
        }
        let [start, end] =
            [extent.start, extent.end].map(|end| end.clamp(time::RANGE.start, time::RANGE.end));
        let shortest = if start == end { 60.0 } else { 0.004 };
        let extent = Extent { start: start.min(end), end: start.max(end) };
        Scale::Linear.limit(extent.at_least(shortest))
    }

    /// The extent that shows `data`, which is in positions. With `parts`, the free ends are on
    /// ticks that part it in about so many.
    pub(super) fn fit(&self, data: Extremes, parts: Option<f64>) -> Extent {
        let [min, max] = [self.min, self.max].map(|end| end.map(|end| self.scale().position(end)));
        let all = min.into_iter().chain(max).fold(data, Extremes::with);
        let all = if all.is_empty() { Extremes { min: 0.0, max: 1.0 } } else { all };
        let (start, end) = (min.unwrap_or(all.min), max.unwrap_or(all.max));
        let mut extent = self.limit(Extent { start, end });
        let pin = |extent: Extent| match (min, max) {
            (Some(_), Some(_)) => extent,
            _ => Extent { start: min.unwrap_or(extent.start), end: max.unwrap_or(extent.end) },
        };
        extent = self.limit(pin(extent));
        let step = match (self.kind, parts) {
            (Kind::Linear, Some(parts)) => ticks::linear_step(extent, parts, self.unit),
            (Kind::Log, Some(_)) if extent.length() >= 0.7 => 1.0,
            (Kind::Log, Some(_)) => ticks::round_step(extent.length() / 10.0),
            _ => return extent,
        };
        self.limit(pin(round_out(extent, step)))
    }

    /// The ticks of an extent that [`fit`](Self::fit) made for so many `parts`.
    pub(super) fn plan_fitted(&self, extent: Extent, parts: f64) -> TickPlan {
        // Rounding the ends outwards added up to two parts, and they should still be on ticks.
        let plans = [parts, parts + 2.0].map(|parts| self.plan(extent, parts));
        let ends_on_ticks =
            |plan: &TickPlan| (plan.extent.length() / extent.length() - 1.0).abs() < 1e-6;
        let is_rounded = self.kind == Kind::Linear && !self.is_fixed();
        plans.into_iter().find(ends_on_ticks).filter(|_| is_rounded).unwrap_or(plans[0])
    }

    /// Ticks that part `extent` in at most `parts`. Some may lie outside it.
    pub(super) fn plan(&self, extent: Extent, parts: f64) -> TickPlan {
        let rough = extent.length() / parts.clamp(1.0, 200.0);
        let spacing = match self.kind {
            Kind::Linear => ticks::linear_step(extent, extent.length() / rough, self.unit),
            // Rounded, so that scrolling does not change it.
            _ => f64::from_bits(rough.to_bits() >> 44 << 44),
        };
        TickPlan { axis: *self, extent: round_out(extent, spacing), spacing }
    }
}

/// Moves both ends outwards to multiples of `step`.
fn round_out(extent: Extent, step: f64) -> Extent {
    let (first, last) = ((extent.start / step + 1e-9).floor(), (extent.end / step - 1e-9).ceil());
    Extent { start: first * step, end: last * step }
}

impl TickPlan {
    pub fn ticks(&self) -> Vec<Tick> {
        let Self { axis, extent, spacing } = *self;
        match (axis.zone(), axis.kind) {
            (Some(zone), _) => time::ticks(extent, spacing, &zone),
            (None, Kind::Log) => ticks::logarithmic(extent, spacing, axis.unit),
            (None, _) => ticks::linear(extent, spacing, axis.unit),
        }
    }
}
