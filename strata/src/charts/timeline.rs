//! The range and the cursor that plots share.

use std::{ops::RangeInclusive, time::Duration};

use super::{
    Axis, Series,
    series::{Extremes, unix_now},
};
use crate::{
    View, component,
    event::InputEvent,
    reactive::{Live, Memo, Signal, effect, interval, memo, on_cleanup, signal, untrack},
    rsx,
    view::Attrs,
};

/// What part of the x axis some plots show, and what moment the user is looking at.
///
/// It follows the newest samples until it is paused, zoomed or scrubbed. Anything else, such as a 3D
/// view, joins in by reading [`sample`](Self::sample) or [`time`](Self::time).
///
/// ```
/// use strata::prelude::*;
///
/// #[component]
/// fn Pump(flow: Series, heat: Series) -> View {
///     let time = timeline(60.0);
///     rsx! {
///         <Plot timeline={time}><Trace series={flow} /></Plot>
///         <Plot timeline={time}><Trace series={heat} /></Plot>
///         <Scrubber timeline={time} />
///         <Gauge value={time.sample(&heat)} range={0.0..=120.0} unit="°C" />
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    window: Signal<Option<f64>>,
    mode: Signal<Mode>,
    cursor: Signal<Option<f64>>,
    playhead: Signal<Option<f64>>,
    now: Signal<f64>,
    /// The x range of each trace.
    sources: Signal<Vec<Live<Extremes>>>,
    data: Memo<Extremes>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    /// Follows the newest sample, with the app's window.
    Following,
    /// Follows the newest sample, with the length that the user zoomed to.
    Zoomed(f64),
    Held(Extremes),
}

/// Makes a [`Timeline`] that shows the last `window` of the x axis, or with `None` all the data.
#[track_caller]
pub fn timeline(window: impl Into<Option<f64>>) -> Timeline {
    let (sources, now) = (signal(Vec::<Live<Extremes>>::new()), signal(f64::NAN));
    let data = memo(move || {
        let clock = Extremes::NONE.with(now.get());
        sources.with(|all| all.iter().map(|source| source.get()).fold(clock, Extremes::union))
    });
    let (window, mode) = (signal(window.into()), signal(Mode::Following));
    Timeline { window, mode, cursor: signal(None), playhead: signal(None), now, sources, data }
}

impl Timeline {
    /// Changes how much it shows while it follows the data, in place of any zoom.
    pub fn set_window(self, window: impl Into<Option<f64>>) {
        self.window.set(window.into());
        if self.is_following() {
            self.mode.set(Mode::Following);
        }
    }

    /// Moves the live edge to at least `x`, whether or not samples have come.
    pub fn set_now(self, x: f64) {
        self.now.set(if x.is_finite() { x } else { f64::NAN });
    }

    /// Calls [`set_now`](Self::set_now) with the system's time once in every `period`, so that the
    /// trace of a silent source scrolls away. This ends with the current component.
    pub fn with_clock(self, period: Duration) -> Self {
        self.set_now(unix_now());
        interval(period, move || self.set_now(unix_now()));
        self
    }

    /// What is in view. `None` while there is nothing to follow.
    pub fn range(self) -> Option<RangeInclusive<f64>> {
        let shown = self.shown();
        (!shown.is_empty()).then_some(shown.min..=shown.max)
    }

    /// Stops following, and shows `range`. One that is not finite changes nothing.
    pub fn set_range(self, range: RangeInclusive<f64>) {
        if range.start().is_finite() && range.end().is_finite() {
            self.mode.set(Mode::Held(Extremes::NONE.with(*range.start()).with(*range.end())));
            set_if_changed(self.playhead, None);
        }
    }

    /// Whether it follows the newest samples.
    pub fn is_live(self) -> bool {
        !matches!(self.mode.get(), Mode::Held(_))
    }

    /// Holds what is in view. Samples still arrive.
    pub fn pause(self) {
        if let Some(range) = untrack(|| self.range()) {
            self.set_range(range);
        }
    }

    /// Follows the newest samples again, at the present zoom.
    pub fn resume(self) {
        let Mode::Held(held) = self.mode.peek() else { return };
        let (length, data) = (held.max - held.min, self.data.peek());
        let is_zoomed = match self.window.peek() {
            Some(window) => (length / window - 1.0).abs() > 1e-3,
            None => held.min > data.min,
        };
        self.mode.set(if is_zoomed { Mode::Zoomed(length) } else { Mode::Following });
        self.playhead.set(None);
    }

    /// Pauses, or resumes.
    pub fn toggle(self) {
        if self.is_following() { self.pause() } else { self.resume() }
    }

    /// Undoes any zoom, and follows the newest samples again.
    pub fn reset(self) {
        self.mode.set(Mode::Following);
        self.playhead.set(None);
    }

    /// Pauses at `x`, and moves the view as little as shows it.
    pub fn scrub_to(self, x: f64) {
        let Some(range) = untrack(|| self.range()).filter(|_| x.is_finite()) else {
            return;
        };
        let distance = x - x.clamp(*range.start(), *range.end());
        self.set_range(range.start() + distance..=range.end() + distance);
        self.playhead.set(Some(x));
    }

    /// Where the pointer is, over any of its plots.
    pub fn cursor(self) -> Option<f64> {
        self.cursor.get()
    }

    /// Shows the cursor at `x` in all its plots, or hides it.
    pub(super) fn set_cursor(self, x: Option<f64>) {
        set_if_changed(self.cursor, x.filter(|x| x.is_finite()));
    }

    /// The moment that the user is looking at: the cursor, or else where it was scrubbed to or
    /// paused. `None` means the present.
    pub fn time(self) -> Option<f64> {
        self.marker().or_else(|| match self.mode.get() {
            Mode::Held(held) => Some(held.max),
            Mode::Following | Mode::Zoomed(_) => None,
        })
    }

    /// The value of `series` at [`time`](Self::time). `None` in a gap.
    #[track_caller]
    pub fn sample(self, series: &Series) -> Option<f64> {
        series.value_at(self.time().unwrap_or(f64::INFINITY))
    }

    /// Where the plots draw a line.
    pub(super) fn marker(self) -> Option<f64> {
        self.cursor.get().or_else(|| self.playhead.get())
    }

    pub(super) fn mode(self) -> Mode {
        self.mode.get()
    }

    /// The length that it follows with. `None` shows all.
    pub(super) fn window(self) -> Option<f64> {
        let window = match self.mode.get() {
            Mode::Zoomed(length) => Some(length),
            _ => self.window.get(),
        };
        window.filter(|window| window.is_finite() && *window > 0.0)
    }

    pub(super) fn shown(self) -> Extremes {
        if let Mode::Held(held) = self.mode.get() {
            return held;
        }
        let data = self.data.get();
        match self.window() {
            Some(window) if !data.is_empty() => Extremes { min: data.max - window, ..data },
            _ => data,
        }
    }

    /// Takes an x range into account until the current component ends.
    pub(super) fn include(self, source: Live<Extremes>) {
        enlist(self.sources, source);
    }

    fn is_following(self) -> bool {
        !matches!(self.mode.peek(), Mode::Held(_))
    }

    /// Hides the cursor if it is still at `x`, and not where another plot has put it since.
    pub(super) fn release_cursor(self, x: f64) {
        if self.cursor.is_alive() && self.cursor.peek() == Some(x) {
            self.set_cursor(None);
        }
    }
}

/// Keeps `item` in `list` until the current component ends.
pub(super) fn enlist<T: Copy + PartialEq + 'static>(list: Signal<Vec<T>>, item: T) {
    list.update(|list| list.push(item));
    on_cleanup(move || {
        if list.is_alive() {
            list.update(|list| {
                if let Some(index) = list.iter().rposition(|other| *other == item) {
                    list.remove(index);
                }
            });
        }
    });
}

pub(super) fn set_if_changed<T: PartialEq + 'static>(signal: Signal<T>, value: T) {
    if signal.peek_with(|old| *old != value) {
        signal.set(value);
    }
}

/// A pause button and a slider over all the data of a [`Timeline`]. It takes a `div`'s attributes.
#[component]
pub fn Scrubber(
    /// What it pauses and scrubs.
    timeline: Timeline,
    /// How the moment is written. The default is local time.
    #[prop(default = Axis::time())]
    axis: Live<Axis>,
    #[prop(attrs)] rest: Attrs,
) -> View {
    const STEPS: f64 = 1000.0;
    let paused_at = memo(move || match timeline.mode() {
        Mode::Held(held) => Some(timeline.playhead.get().unwrap_or(held.max)),
        Mode::Following | Mode::Zoomed(_) => None,
    });
    let slider = signal(STEPS);
    effect(move || {
        let part = paused_at.get().map_or(1.0, |x| {
            let data = timeline.data.get();
            ((x - data.min) / (data.max - data.min)).clamp(0.0, 1.0)
        });
        set_if_changed(slider, if part.is_nan() { STEPS } else { (part * STEPS).round() });
    });
    let scrub = move |event: InputEvent| {
        let (data, step) = (timeline.data.peek(), event.value.parse().unwrap_or(STEPS));
        timeline.scrub_to(data.min + (data.max - data.min) * step / STEPS);
    };
    rsx! {
        <div class="flex items-center gap-3 text-xs" {..rest}>
            <button type="button"
                    class="w-16 shrink-0 cursor-pointer rounded-md bg-current/10 py-1 font-medium hover:bg-current/20"
                    on:click={move |_| timeline.toggle()}>
                {if timeline.is_live() { "Pause" } else { "Resume" }}
            </button>
            <input type="range" min="0" max="1000" aria-label="Time" class="min-w-0 grow accent-sky-500"
                   bind:value={slider} on:input={scrub} />
            <span class="w-40 shrink-0 text-right whitespace-nowrap text-current/70 tabular-nums">
                {match paused_at.get() {
                    Some(x) => <>{axis.get().display(x.get())}</>,
                    None => <>Live</>,
                }}
            </span>
        </div>
    }
}
