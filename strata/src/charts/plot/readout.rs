//! What tells a plot's values: the legend, the cursor and the tooltip.

use std::fmt::Display;

use strata_style::{geom::Point, px};

use super::{
    Chart,
    trace::{Dot, Swatch, Traced},
};
use crate::{
    View, component,
    reactive::{Live, memo},
    rsx,
};

/// The distance from the pointer to the tooltip.
const CLEARANCE: f32 = 14.0;

fn value(chart: Chart, trace: Live<Traced>) -> impl Display {
    let y = trace.get().current(chart).map_or(f64::NAN, |sample| sample.y);
    chart.y.get().display_in(y, chart.y_extent.get())
}

fn traces(chart: Chart, keep: fn(&Traced) -> bool) -> Live<Vec<Traced>> {
    memo(move || chart.traces.with(|all| all.iter().copied().filter(keep).collect()))
}

#[component]
pub(super) fn Legend(chart: Chart, is_well: Live<bool>) -> View {
    let labelled = traces(chart, |trace| !trace.label.with(String::is_empty));
    rsx! {
        {if !labelled.with(Vec::is_empty) {
            <div data-part="legend" class="flex shrink-0 flex-wrap gap-x-3">
                {for trace in labelled.get(), key = trace.id {
                    <button type="button" class="flex max-w-full cursor-pointer items-center gap-1.5 aria-[pressed=false]:opacity-40"
                            aria-pressed={trace.get().shown}
                            on:click={move |_| trace.peek().shown.update(|shown| *shown = !*shown)}>
                        <Swatch trace={trace.peek()} />
                        <span class="truncate text-current/70">{trace.get().label}</span>
                        <span class="min-w-[4em] text-left font-medium whitespace-nowrap"
                              class:opacity-40={!is_well.get()}>{value(chart, trace)}</span>
                    </button>
                }}
            </div>
        }}
    }
}

#[component]
pub(super) fn Cursor(chart: Chart) -> View {
    let left = memo(move || {
        Some(chart.left_of(chart.timeline.marker()?)).filter(|&left| chart.shows_left(left))
    });
    let shown = traces(chart, |trace| trace.shown.get());
    let place = move |trace: Traced| {
        let sample = trace.current(chart)?;
        let at = Point::new(chart.left_of(sample.x), chart.top_of(sample.y));
        (chart.shows_left(at.x) && chart.shows_top(at.y)).then_some(at)
    };
    rsx! {
        {if let Some(left) = left.get() {
            <div data-part="cursor" class="pointer-events-none absolute inset-y-0 w-px bg-current/40"
                 style:left={px(left.get() - 0.5)} />
            <div class="pointer-events-none absolute">
                {for trace in shown.get(), key = trace.id {
                    {if let Some(at) = place(trace.get()) { <Dot trace={trace.peek()} at={at} /> }}
                }}
            </div>
        }}
    }
}

#[component]
pub(super) fn Tooltip(chart: Chart) -> View {
    let shown = traces(chart, |trace| trace.shown.get());
    let x = memo(move || chart.pointer.get().and_then(|_| chart.timeline.cursor()));
    let pointer = move || chart.pointer.get().unwrap_or_default();
    let is_right = move || pointer().x > chart.size.get().width / 2.0;
    let is_low = move || pointer().y > chart.size.get().height / 2.0;
    rsx! {
        {if let Some(x) = x.get() {
            <div class="pointer-events-none absolute z-10 flex size-0 items-start"
                 class:justify-end={is_right()} class:items-end={is_low()}
                 style:left={px(pointer().x.round() + if is_right() { -CLEARANCE } else { CLEARANCE })}
                 style:top={px(pointer().y.round())}>
                <div role="tooltip" class="shrink-0 rounded-lg bg-slate-900/95 px-2.5 py-2 whitespace-nowrap text-white shadow-lg ring-1 ring-white/15">
                    <div class="mb-1 text-slate-400">{chart.x.get().display_in(x.get(), chart.view.get())}</div>
                    {for trace in shown.get(), key = trace.id {
                        <div class="flex items-center gap-1.5">
                            <Swatch trace={trace.peek()} />
                            <span class="grow pr-3 text-slate-300">{trace.get().label}</span>
                            <span class="font-medium">{value(chart, trace)}</span>
                        </div>
                    }}
                </div>
            </div>
        }}
    }
}
