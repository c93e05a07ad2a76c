//! One series in a plot.

use strata_style::{
    Classes,
    geom::{Point, Rect},
    px,
    types::Color,
};

use super::Chart;
use crate::{
    View,
    charts::{
        Sample, Series, TraceKind,
        axis::Scale,
        decimate::Grid,
        series::{Extremes, Samples},
        stroke::{Course, Ink, Pen, Slot},
        surface::{self, Surface},
        timeline::enlist,
    },
    classes, component,
    event::node_ref,
    reactive::{Live, Signal, memo, signal},
    rsx,
};

/// The colours of traces that have none of their own. Neighbours differ in hue and in lightness.
const PALETTE: [Classes; 8] = [
    classes!("text-sky-600 dark:text-sky-400"),
    classes!("text-amber-500 dark:text-amber-400"),
    classes!("text-emerald-600 dark:text-emerald-400"),
    classes!("text-violet-500 dark:text-violet-400"),
    classes!("text-rose-500 dark:text-rose-400"),
    classes!("text-lime-600 dark:text-lime-400"),
    classes!("text-fuchsia-500 dark:text-fuchsia-400"),
    classes!("text-slate-500 dark:text-slate-400"),
];

/// How far beyond a trace's end, in pixels, the cursor still finds its last sample.
const REACH: f32 = 8.0;

/// A trace, as its plot knows it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Traced {
    /// No other trace of the plot has ever had it.
    pub id: u64,
    /// The lowest number that no other trace of the plot had when this one came.
    number: usize,
    pub label: Live<String>,
    pub shown: Signal<bool>,
    series: Live<Series>,
    kind: Live<TraceKind>,
    max_gap: Live<f64>,
    color: Option<Live<Color>>,
    class: Live<Classes>,
}

impl Traced {
    /// What the y axis must show of it.
    pub fn visible_extremes(&self, grid: &Grid, scale: Scale) -> Extremes {
        if !self.shown.get() {
            return Extremes::NONE;
        }
        let (kind, max_gap) = (self.kind.get(), self.max_gap.get());
        self.series.get().read(scale, |samples| kind.extremes(samples, grid, scale, max_gap))
    }

    /// The sample that stands for it now: the one at the cursor, or else at the view's end.
    pub fn current(&self, chart: Chart) -> Option<Sample> {
        match chart.timeline.marker() {
            Some(x) => self.near(chart, x, false),
            None => self.near(chart, chart.timeline.shown().max, true),
        }
    }

    /// The sample nearest to `x`, unless the trace has no data there. If it `lingers`, its last
    /// sample also stands for what follows.
    pub fn near(&self, chart: Chart, x: f64, lingers: bool) -> Option<Sample> {
        let found =
            self.series.get().read(Scale::Linear, |samples| samples.nearest(x).zip(samples.ends()));
        let (sample, (first, last)) = found?;
        let is_far = || (chart.left_of(x) - chart.left_of(sample.x)).abs() > REACH;
        let is_outside = x < first || !lingers && x > last;
        let is_missing = (x - sample.x).abs() > self.max_gap.get() || is_outside && is_far();
        (!is_missing).then_some(sample)
    }

    /// The x of a peak or trough that is within reach of the pointer, and its distance in pixels.
    /// Among many samples for each pixel, the pointer could not find it otherwise.
    pub fn peak_near(&self, chart: Chart, pointer: Point) -> Option<(f64, f32)> {
        let [start, end] = [-2.0, 2.0].map(|side| chart.x_at(pointer.x + side));
        let distance = |y: f64| (chart.top_of(y) - pointer.y).abs();
        // Nothing reactive may run while the series is locked, as it might read the series too.
        let (series, scale) = (self.series.get(), chart.y.get().scale());
        let around = |samples: Samples| samples.count_before(start)..samples.count_before(end);
        let Extremes { min, max } = series.read(scale, |samples| samples.extremes(around(samples)));
        let y = if distance(min) < distance(max) { min } else { max };
        let distance = Some(distance(y)).filter(|distance| *distance <= 2.0 * REACH)?;
        let peak = series.read(scale, |samples| samples.find_extreme(around(samples), y))?;
        Some((peak.x, distance))
    }

    /// An element with the trace's classes, which `draw` paints with the trace's ink.
    fn inked<I: 'static>(
        self,
        mut inputs: impl FnMut() -> I + 'static,
        mut draw: impl FnMut(&I, Ink, Surface) + 'static,
    ) -> View {
        let (element, Self { number, class, color, .. }) = (node_ref(), self);
        surface::paint(
            element,
            move || (inputs(), color.map(Live::get)),
            move |(inputs, color), surface| draw(inputs, Ink::of(surface.style, *color), surface),
        );
        // The palette's colour is inherited, so that a plain class beats its `dark:` variant too.
        rsx! {
            <div class="contents" class={PALETTE[number % PALETTE.len()]}>
                <div ref={element} class="absolute inset-0" class={class} />
            </div>
        }
    }
}

/// A sample of a trace's colour, for legends and tooltips.
#[component]
pub(super) fn Swatch(trace: Traced) -> View {
    let mark = trace.inked(
        move || trace.kind.get(),
        |kind, ink, mut surface| {
            let area = surface.area;
            match kind {
                TraceKind::Line | TraceKind::Step => {
                    let line = Rect { y: area.center().y - 1.5, height: 3.0, ..area };
                    surface.rounded_rect(line, 1.5, ink.line);
                }
                TraceKind::Area | TraceKind::Bar => surface.rounded_rect(area, 2.0, ink.line),
                TraceKind::Scatter => surface.dot(area.center(), area.width * 0.4, ink.line),
            }
        },
    );
    rsx! { <div class="relative size-2.5 shrink-0">{mark}</div> }
}

/// Marks a trace's sample at the cursor.
#[component]
pub(super) fn Dot(trace: Traced, at: Live<Point>) -> View {
    let mark = trace.inked(
        || (),
        |(), ink, mut surface| {
            surface.dot(surface.area.center(), 6.0, ink.line.with_opacity(0.25));
            surface.dot(surface.area.center(), 3.0, ink.line);
        },
    );
    rsx! {
        <div class="absolute size-3" style:left={px(at.get().x - 6.0)} style:top={px(at.get().y - 6.0)}>{mark}</div>
    }
}

/// Draws a [`Series`] in a [`Plot`](super::Plot), at a cost that depends on the plot's width and not
/// on the number of samples.
#[component]
pub fn Trace(
    /// The samples.
    series: Live<Series>,
    /// Its name in the legend and the tooltip.
    #[prop(into, default)]
    label: Live<String>,
    /// A line, unless set.
    #[prop(default)]
    kind: Live<TraceKind>,
    /// Samples further apart than this on the x axis are not joined, so an outage is a gap.
    #[prop(default = f64::INFINITY)]
    max_gap: Live<f64>,
    /// A colour that is known only at run time. It wins over classes.
    #[prop(into)]
    color: Option<Live<Color>>,
    /// `text-*` or `stroke-*` sets the colour, `stroke-2` the width, and `fill-*` that of an area or
    /// of bars.
    class: Live<Classes>,
) -> View {
    let Some(chart) = Chart::around("Trace") else { return View::default() };
    let is_free =
        |number: &usize| chart.traces.peek_with(|all| all.iter().all(|t| t.number != *number));
    let number = (0..).find(is_free).unwrap_or_default();
    chart.traces_made.update(|made| *made += 1);
    let id = chart.traces_made.get();
    let trace =
        Traced { id, number, label, shown: signal(true), series, kind, max_gap, color, class };
    enlist(chart.traces, trace);
    chart.timeline.include(memo(move || {
        let (kind, scale) = (kind.get(), chart.x.get().scale());
        series.get().read(Scale::Linear, |samples| kind.x_range(samples, scale))
    }));

    let slot = move || {
        chart.traces.with(|all| {
            let bars = all.iter().filter(|bar| bar.shown.get() && bar.kind.get() == TraceKind::Bar);
            let index = bars.clone().take_while(|bar| **bar != trace).count();
            Slot { index, count: bars.count() }
        })
    };
    let inputs = move || {
        trace.shown.get().then(|| {
            let (series, kind) = (series.get(), kind.get());
            series.track();
            let course = Course {
                kind,
                max_gap: max_gap.get(),
                grid: chart.grid.get(),
                y_scale: chart.y.get().scale(),
                y_extent: chart.y_extent.get(),
                device_scale: chart.device_scale.get(),
                slot: if kind == TraceKind::Bar { slot() } else { Slot::ALONE },
            };
            (series, course)
        })
    };
    let mut pen = Pen::default();
    trace.inked(inputs, move |inputs, ink, mut surface| {
        if let Some((series, course)) = inputs {
            series.read(course.y_scale, |samples| pen.draw(samples, course, ink, &mut surface));
        }
    })
}
