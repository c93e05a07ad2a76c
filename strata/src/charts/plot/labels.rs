//! The ticks of both axes: labels, which are ordinary text, and the lines of the grid.

use strata_style::{geom::Rect, px};

use super::Chart;
use crate::{
    View,
    charts::{
        axis::Tick,
        surface::{self, Surface},
    },
    event::NodeRef,
    reactive::{Live, Memo, memo},
    rsx,
};

/// A generous width of a digit, in ems.
const DIGIT: f32 = 0.6;
/// How far a label may reach past the area's right edge, in ems.
const OVERHANG: f32 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Ticks {
    chart: Chart,
    x: Memo<Vec<Tick>>,
    y: Memo<Vec<Tick>>,
}

impl Ticks {
    pub fn new(chart: Chart, axes: Live<bool>) -> Self {
        let characters = move || chart.size.get().width / (chart.font_size.get() * DIGIT);
        let x_plan = memo(move || {
            (axes.get() && chart.has_range.get()).then(|| {
                let (axis, view) = (chart.x.get(), chart.view.get());
                axis.plan(view, axis.labels_fitting(view, characters().into()))
            })
        });
        let y_plan = memo(move || {
            axes.get().then(|| chart.y.get().plan_fitted(chart.y_extent.get(), chart.y_parts()))
        });
        let [x, y] = [x_plan, y_plan]
            .map(|plan| memo(move || plan.get().map(|plan| plan.ticks()).unwrap_or_default()));
        Self { chart, x, y }
    }

    pub fn paint_grid(self, area: NodeRef) {
        let Self { chart, x, y } = self;
        let inputs = move || {
            let has_ticks = !x.with(Vec::is_empty) || !y.with(Vec::is_empty);
            has_ticks.then(|| (chart.grid.get(), chart.y_extent.get(), chart.device_scale.get()))
        };
        surface::paint(area, inputs, move |inputs, mut surface: Surface| {
            let Some((.., scale)) = *inputs else { return };
            let (area, color) = (surface.area, surface.style.color());
            let thickness = scale.floor().max(1.0) / scale;
            y.peek_with(|ticks| {
                for top in ticks.iter().map(|tick| chart.top(tick.position)) {
                    let line = Rect::new(0.0, top - thickness / 2.0, area.width, thickness);
                    if chart.shows_top(top) {
                        surface.rect(line, color.with_opacity(0.1));
                    }
                }
            });
            x.peek_with(|ticks| {
                for left in ticks.iter().map(|tick| chart.left(tick.position)) {
                    let line = Rect::new(left - thickness / 2.0, 0.0, thickness, area.height + 4.0);
                    if chart.shows_left(left) {
                        surface.rect(line, color.with_opacity(0.06));
                    }
                }
            });
        });
    }

    pub fn x_labels(self) -> View {
        let Self { chart, x, .. } = self;
        let left = move |tick: Live<Tick>| chart.left(tick.with(|tick| tick.position));
        let is_shown = move |tick: Live<Tick>| {
            let half = tick.with(|tick| tick.label.chars().count()) as f32 * DIGIT / 2.0;
            let reach = (half - OVERHANG).max(0.0) * chart.font_size.get();
            chart.shows_left(left(tick)) && chart.shows_left(left(tick) + reach)
        };
        rsx! {
            <div data-part="x-axis" aria-hidden="true" class="pointer-events-none absolute inset-x-0 top-full text-current/60">
                {for tick in x.get(), key = tick.position.to_bits() {
                    {if is_shown(tick) {
                        <div class="absolute top-[0.5em] flex w-0 justify-center whitespace-nowrap"
                             style:left={px(left(tick).round())}>{tick.get().label}</div>
                    }}
                }}
            </div>
        }
    }

    pub fn y_labels(self) -> View {
        let Self { chart, y, .. } = self;
        let top = move |tick: Live<Tick>| chart.top(tick.with(|tick| tick.position));
        let longest = memo(move || {
            let length = |tick: &Tick| tick.label.chars().count();
            y.with(|ticks| ticks.iter().map(length).max().unwrap_or(0))
        });
        // Wide enough for most labels, so that plots line up and a new range moves nothing.
        let width = move || (longest.get() as f32 * DIGIT).max(3.5) + 0.75;
        rsx! {
            <div data-part="y-axis" aria-hidden="true" class="relative shrink-0 text-current/60"
                 style:width={px((width() * chart.font_size.get()).round())}>
                {for tick in y.get(), key = tick.position.to_bits() {
                    {if chart.shows_top(top(tick)) {
                        <div class="absolute right-[0.75em] flex h-0 items-center whitespace-nowrap"
                             style:top={px(top(tick).round())}>{tick.get().label}</div>
                    }}
                }}
            </div>
        }
    }
}
