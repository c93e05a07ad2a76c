//! A plot the size of a word.

use std::ops::RangeInclusive;

use strata_style::types::Color;

use super::{
    Axis, Series, TraceKind,
    axis::Scale,
    decimate::Grid,
    series::Extremes,
    stroke::{Course, Fit, Ink, Pen, Slot},
    surface::{self, Surface},
};
use crate::{View, component, event::node_ref, reactive::Live, rsx, view::Attrs};

/// A [`Series`] with no axes, in one element: 96 by 24 pixels unless sized, and in the text's colour.
///
/// It takes a `div`'s attributes, and the classes of a [`Trace`](super::Trace). While out of view it
/// draws nothing.
#[component]
pub fn Sparkline(
    /// The samples.
    series: Live<Series>,
    /// A line, unless set.
    #[prop(default)]
    kind: Live<TraceKind>,
    /// How much of the x axis it shows, up to the newest sample. The default is all.
    window: Option<Live<f64>>,
    /// The values at its bottom and top edges. The default is the extremes in view.
    range: Option<Live<RangeInclusive<f64>>>,
    /// Samples further apart than this are not joined.
    #[prop(default = f64::INFINITY)]
    max_gap: Live<f64>,
    /// A colour that is known only at run time. It wins over classes.
    #[prop(into)]
    color: Option<Live<Color>>,
    #[prop(attrs)] rest: Attrs,
) -> View {
    let (canvas, device_scale) = (node_ref(), surface::device_scale());
    surface::natural_size(canvas, 96.0, 24.0);
    let inputs = move || {
        let series = series.get();
        series.track();
        let y = range.map_or(Axis::linear(), |range| Axis::linear().range(range.get()));
        let window = window.map(Live::get).filter(|window| window.is_finite() && *window > 0.0);
        (series, kind.get(), window, y, max_gap.get(), color.map(Live::get), device_scale.get())
    };
    let (mut pen, mut fit, mut previous) = (Pen::default(), Fit::default(), None);
    surface::paint(canvas, inputs, move |inputs, mut surface: Surface| {
        let (ref series, kind, window, y, max_gap, color, device_scale) = *inputs;
        series.read(Scale::Linear, |samples| {
            let data = kind.x_range(samples, Scale::Linear);
            let view = match window {
                Some(window) => Axis::linear().extent(Extremes { min: data.max - window, ..data }),
                None => fit.steady(Axis::linear().extent(data)),
            };
            let columns = (surface.area.width * device_scale).round() as usize;
            let grid = *previous.insert(Grid::covering(view, Scale::Linear, columns, previous));
            let y_extent = y.fit(kind.extremes(samples, &grid, Scale::Linear, max_gap), None);
            let (y_scale, slot) = (Scale::Linear, Slot::ALONE);
            let course = Course { kind, max_gap, grid, y_scale, y_extent, device_scale, slot };
            pen.draw(samples, &course, Ink::of(surface.style, color), &mut surface);
        });
    });
    rsx! { <canvas role="img" class="overflow-visible" {..rest} ref={canvas} /> }
}
