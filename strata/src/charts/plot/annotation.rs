//! Lines and shaded ranges at fixed values.

use std::ops::RangeInclusive;

use strata_style::{Classes, geom::Rect, px};

use super::Chart;
use crate::{
    View,
    charts::{Axis, timeline::enlist},
    component,
    reactive::{Live, memo},
    report::report,
    rsx,
};

/// A dashed line across a [`Plot`](super::Plot): a limit at `y`, which the axis then always shows,
/// or an event at `x`.
#[component]
pub fn Threshold(
    /// Where it crosses the y axis.
    y: Option<Live<f64>>,
    /// Where it crosses the x axis.
    x: Option<Live<f64>>,
    /// What it means.
    #[prop(into, default)]
    label: Live<String>,
    /// It is a border in the text's colour: `text-amber-500 border-solid`.
    class: Live<Classes>,
) -> View {
    let Some(chart) = Chart::around("Threshold") else { return View::default() };
    match (x, y) {
        (_, Some(y)) => enlist(chart.levels, y),
        (None, None) => report("a `<Threshold>` needs an `x` or a `y`"),
        _ => {}
    }
    let top = memo(move || Some(chart.top_of(y?.get())).filter(|&top| chart.shows_top(top)));
    let left = memo(move || Some(chart.left_of(x?.get())).filter(|&left| chart.shows_left(left)));
    rsx! {
        <div class="contents text-rose-500 dark:text-rose-400">
            {if let Some(top) = top.get() {
                <div data-part="threshold" class="absolute inset-x-0 h-0 border-t border-dashed" class={class}
                     style:top={px(top.get() - 0.5)}>
                    <span class="absolute left-1 whitespace-nowrap"
                          class={if top.get() > 1.5 * chart.font_size.get() { "bottom-px" } else { "top-0" }}>{label}</span>
                </div>
            }}
            {if let Some(left) = left.get() {
                <div data-part="threshold" class="absolute inset-y-0 w-0 border-l border-dashed" class={class}
                     style:left={px(left.get() - 0.5)}>
                    <span class="absolute top-0 whitespace-nowrap"
                          class={if left.get() > chart.size.get().width / 2.0 { "right-1" } else { "left-1" }}>{label}</span>
                </div>
            }}
        </div>
    }
}

/// Shades a range of a [`Plot`](super::Plot). An axis that is left out is covered from end to end,
/// and an infinite end reaches the edge.
#[component]
pub fn Band(
    /// Its range on the y axis.
    y: Option<Live<RangeInclusive<f64>>>,
    /// Its range on the x axis.
    x: Option<Live<RangeInclusive<f64>>>,
    /// What it means.
    #[prop(into, default)]
    label: Live<String>,
    /// It is a box that is tinted with the text's colour: `text-emerald-500`, or any `bg-*`.
    class: Live<Classes>,
) -> View {
    let Some(chart) = Chart::around("Band") else { return View::default() };
    let bounds = memo(move || {
        let size = chart.size.get();
        let [left, right] = ends(x, size.width, chart.x.get(), |at| chart.left(at))?;
        let [top, bottom] = ends(y, size.height, chart.y.get(), |at| chart.top(at))?;
        Some(Rect::from_edges(left, top, right, bottom))
    });
    rsx! {
        <div class="contents text-amber-600 dark:text-amber-400">
            {if let Some(bounds) = bounds.get() {
                <div data-part="band" class="absolute overflow-hidden bg-current/10" class={class}
                     style:left={px(bounds.get().x)} style:top={px(bounds.get().y)}
                     style:width={px(bounds.get().width)} style:height={px(bounds.get().height)}>
                    <span class="absolute top-0 right-1 whitespace-nowrap">{label}</span>
                </div>
            }}
        </div>
    }
}

/// The pixels of `range` that lie within 0 to `length`, if any do.
fn ends(
    range: Option<Live<RangeInclusive<f64>>>,
    length: f32,
    axis: Axis,
    pixel: impl Fn(f64) -> f32,
) -> Option<[f32; 2]> {
    let Some((start, end)) = range.map(|range| range.get().into_inner()) else {
        return Some([0.0, length]);
    };
    let scale = axis.scale();
    let [a, b] = [start, end].map(|value| {
        let shown = value.clamp(scale.floor().next_up(), f64::MAX);
        pixel(scale.position(shown)).clamp(0.0, length)
    });
    ((a - b).abs() > 0.0).then_some([a.min(b), a.max(b)])
}
