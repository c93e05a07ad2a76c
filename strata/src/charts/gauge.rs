//! One value on a dial.

use std::{f32::consts::PI, ops::RangeInclusive};

use strata_style::px;

use super::{
    Canvas2D, ColorMap, Context2D, Health, LineCap, Path2D, StrokeStyle, Unit, surface::on_layout,
    timeline::set_if_changed,
};
use crate::{
    View, component,
    event::node_ref,
    reactive::{Live, memo, signal},
    rsx,
    view::Attrs,
};

/// The dial runs from the lower left, over the top, to the lower right.
const START: f32 = 0.75 * PI;
const SWEEP: f32 = 1.5 * PI;

/// A value as an arc, with its figure in the middle. It takes a `div`'s attributes, and is 128 pixels
/// square unless sized. `accent-*` colours the arc.
#[component]
pub fn Gauge(
    /// `None` and NaN show a dash.
    #[prop(into)]
    value: Live<Option<f64>>,
    /// The values at the ends of the arc.
    #[prop(default = 0.0..=1.0)]
    range: Live<RangeInclusive<f64>>,
    /// How the figure is written.
    #[prop(into, default)]
    unit: Live<Unit>,
    /// What it measures.
    #[prop(into, default)]
    label: Live<String>,
    /// Colours the arc by the value. The map's own range applies.
    colors: Option<Live<ColorMap>>,
    /// Unless this is live, the gauge turns grey and says why.
    health: Option<Live<Health>>,
    #[prop(attrs)] rest: Attrs,
) -> View {
    let value = memo(move || value.get().filter(|value| value.is_finite()));
    let trouble = memo(move || match health?.get() {
        Health::Live => None,
        Health::Waiting => Some("Waiting"),
        Health::Stale => Some("Stale"),
        Health::Disconnected(_) => Some("Disconnected"),
    });
    let draw = move |canvas: &mut Context2D| {
        let size = canvas.size();
        let side = size.width.min(size.height);
        let (width, radius) = (side * 0.09, side * 0.45);
        let arc =
            |sweep| Path2D::new().arc(size.width / 2.0, size.height / 2.0, radius, START, sweep);
        let line = StrokeStyle::new(width).cap(LineCap::Round);
        canvas.stroke(&arc(SWEEP), line.clone(), canvas.color().with_opacity(0.12));

        let (Some(value), (start, end)) = (value.get(), range.get().into_inner()) else { return };
        let part = (((value - start) / (end - start)) as f32).clamp(0.0, 1.0);
        let color = match (trouble.get(), colors) {
            (Some(_), _) => canvas.color().with_opacity(0.3),
            (None, Some(colors)) => colors.get().at(value),
            (None, None) => canvas.accent_color(),
        };
        // A hair of an arc still has its round ends.
        canvas.stroke(&arc(SWEEP * part.max(1e-4)), line, color);
    };
    let figure = memo(move || unit.get().display(value.get().unwrap_or(f64::NAN)).to_string());
    let (face, side) = (node_ref(), signal(0.0));
    on_layout(face, move |size, _| set_if_changed(side, size.width.min(size.height)));
    // A long figure shrinks to stay inside the arc.
    let font_size =
        move || side.get() * 1.25 / figure.with(|text| text.chars().count().max(7)) as f32;
    rsx! {
        <div role="meter" class="relative size-32 shrink-0 text-xs"
             aria-label={label} aria-valuenow={value} aria-valuetext={figure}
             aria-valuemin={*range.get().start()} aria-valuemax={*range.get().end()} {..rest}>
            <Canvas2D class="absolute inset-0 size-full" draw={draw} />
            <div ref={face} class="absolute inset-0 flex flex-col items-center justify-center whitespace-nowrap">
                <span class="leading-tight font-semibold tabular-nums" style:font-size={px(font_size().round())}
                      class:opacity-40={trouble.get().is_some()}>{figure}</span>
                <span class="text-current/60">{label}</span>
                <span class="absolute bottom-0 font-medium text-amber-600 dark:text-amber-400">{trouble}</span>
            </div>
        </div>
    }
}
