//! The plot: a box with axes, in which traces and marks lie over each other.

mod annotation;
mod chart;
mod input;
mod labels;
mod readout;
mod trace;

pub use annotation::{Band, Threshold};
pub use trace::Trace;

use chart::Chart;
use labels::Ticks;
use readout::{Cursor, Legend, Tooltip};

use super::{
    Axis, Health, HealthBadge, Timeline,
    timeline::{self, Mode},
};
use crate::{
    View, classes, component,
    event::{PointerEvent, node_ref},
    reactive::{Live, binding, memo, provide_context},
    rsx,
    view::Attrs,
};

/// Draws its [`Trace`]s, [`Threshold`]s and [`Band`]s against two axes.
///
/// It takes a `div`'s attributes. Its labels and grid have the text's colour and font, so they follow
/// the page into dark mode. It is as wide as its container, and 160 pixels high unless sized.
///
/// ```
/// use strata::prelude::*;
///
/// let load = Series::new(10_000);
/// let view = rsx! {
///     <Plot class="h-56" x={Axis::time()} y={Axis::linear().min(0.0).unit(Unit::RATIO)} window=60.0>
///         <Trace series={load} label="CPU" kind={TraceKind::Area} class="text-violet-500" />
///         <Threshold y=0.9 label="Limit" />
///     </Plot>
/// };
/// ```
#[component]
pub fn Plot(
    /// The horizontal axis.
    #[prop(default)]
    x: Live<Axis>,
    /// The vertical axis. Its free ends follow what is in view.
    #[prop(default)]
    y: Live<Axis>,
    /// How much of the x axis it shows, up to the newest sample. The default is all the data. With a
    /// `timeline`, this sets that one's window.
    window: Option<Live<f64>>,
    /// The range and cursor that it shares with other plots.
    timeline: Option<Timeline>,
    /// Whether it has ticks and a grid. Without them, the traces fill the box.
    #[prop(default = true)]
    axes: Live<bool>,
    /// Whether it lists the traces that have a label, with their values. A click hides one.
    #[prop(default = true)]
    legend: Live<bool>,
    /// Whether the pointer and the keys zoom, pan and show a tooltip.
    #[prop(default = true)]
    interactive: Live<bool>,
    /// Unless this is live, the plot says so and its traces fade.
    health: Option<Live<Health>>,
    #[prop(attrs)] rest: Attrs,
    children: View,
) -> View {
    let timeline = timeline.unwrap_or_else(|| timeline::timeline(None));
    if let Some(window) = window {
        binding(move || timeline.set_window(window.get()));
    }
    let chart = Chart::new(x, y, timeline, axes);
    provide_context(chart);

    let area = node_ref();
    chart.measure(area);
    let ticks = Ticks::new(chart, axes);
    ticks.paint_grid(area);
    let input = input::Input::new(chart, interactive);
    let health = health.unwrap_or_else(|| Live::constant(Health::Live));
    let is_well = memo(move || health.with(Health::is_live));
    let is_moved = move || interactive.get() && timeline.mode() != Mode::Following;
    rsx! {
        <div role="figure" class="flex min-h-0 min-w-0 flex-col gap-1 text-xs tabular-nums select-none" {..rest}>
            {if legend.get() { <Legend chart={chart} is_well={is_well} /> }}
            <div class="flex min-h-0 grow basis-40" class={if axes.get() { "pt-[0.75em] pr-[1em] pb-[2em]" } else { "" }}>
                {if axes.get() { <>{ticks.y_labels()}</> }}
                <div ref={area} data-part="area" class="relative min-w-0 grow"
                     class={if interactive.get() { "cursor-crosshair touch-pan-y" } else { "" }}
                     tabindex={interactive.get().then_some(0)}
                     on:pointerdown={move |event| input.press(&event)}
                     on:pointermove={move |event| input.moved(&event)}
                     on:pointerup={move |event| input.release(&event)}
                     on:pointercancel={move |_| input.cancel()}
                     on:pointerleave={move |_| input.leave()}
                     on:dblclick={move |_| input.reset()}
                     on:wheel={move |event| input.wheel(&event)}
                     on:keydown={move |event| input.key(&event)}>
                    {if axes.get() { <>{ticks.x_labels()}</> }}
                    <div class="absolute inset-0" class:opacity-40={!is_well.get()}>{children}</div>
                    <Cursor chart={chart} />
                    {input.selection()}
                    {if !is_well.get() {
                        <div class="pointer-events-none absolute inset-0 flex items-center justify-center">
                            <HealthBadge health={health} class="backdrop-blur-sm" />
                        </div>
                    } else if axes.get() && !chart.has_range.get() {
                        <div class="absolute inset-0 flex items-center justify-center text-current/50">No data</div>
                    }}
                    {if is_moved() { <Controls timeline={timeline} /> }}
                    <Tooltip chart={chart} />
                </div>
            </div>
        </div>
    }
}

/// The ways back from a zoom or a pause.
#[component]
fn Controls(timeline: Timeline) -> View {
    let button = classes!(
        "cursor-pointer rounded bg-slate-900/80 px-2 py-0.5 text-white ring-1 ring-white/20 hover:bg-slate-700"
    );
    rsx! {
        <div class="absolute top-1 right-1 flex gap-1"
             on:pointerdown={move |event: PointerEvent| event.stop_propagation()}>
            {if !timeline.is_live() {
                <button type="button" class={button} on:click={move |_| timeline.resume()}>Live</button>
            }}
            <button type="button" class={button} on:click={move |_| timeline.reset()}>Reset</button>
        </div>
    }
}
