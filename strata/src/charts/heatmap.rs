//! A grid of coloured values.

use strata_render::{
    compositor::{DrawCommand, Shape},
    image::Image,
};
use strata_style::{
    geom::{Rect, Size},
    percent,
    types::BorderRadius,
};

use super::{
    ColorMap, Unit,
    surface::{self, Surface},
    timeline::set_if_changed,
};
use crate::{
    View, component,
    event::{PointerEvent, node_ref},
    reactive::{Live, memo, signal},
    rsx,
    view::{Attrs, Callback},
};

/// Cells of at least this many pixels are drawn apart.
const TILE: f32 = 10.0;
/// The longest side of a picture of cells.
const MOST_PIXELS: f32 = 4096.0;

/// One place in a [`Heatmap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeatmapCell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Dimensions {
    rows: usize,
    columns: usize,
}

/// A grid of values, each in its colour, with a tooltip. It takes a `div`'s attributes, and is 160
/// pixels high unless sized.
///
/// Where several cells share a pixel, it shows the greatest, so that no hot cell is lost.
#[component]
pub fn Heatmap(
    /// Row by row, from the top left. NaN leaves its cell empty.
    values: Live<Vec<f64>>,
    /// The cells in a row.
    columns: Live<usize>,
    /// The colours, and the range of values that they cover.
    #[prop(default)]
    colors: Live<ColorMap>,
    /// How the tooltip writes a value.
    #[prop(into, default)]
    unit: Live<Unit>,
    /// Names that are spread evenly down the left side. With one for each row, the tooltip has it.
    #[prop(default)]
    row_labels: Live<Vec<String>>,
    /// The same, along the bottom.
    #[prop(default)]
    column_labels: Live<Vec<String>>,
    /// A cell was clicked.
    on_pick: Option<Callback<HeatmapCell>>,
    #[prop(attrs)] rest: Attrs,
) -> View {
    let dimensions = memo(move || {
        let columns = columns.get().max(1);
        Dimensions { rows: values.with(Vec::len).div_ceil(columns), columns }
    });
    let (grid, device_scale) = (node_ref(), surface::device_scale());
    let inputs = move || values.with(|_| (dimensions.get(), colors.get(), device_scale.get()));
    surface::paint(grid, inputs, move |&(dimensions, colors, device_scale), surface| {
        values.peek_with(|values| draw(values, dimensions, &colors, device_scale, surface));
    });

    let hovered = signal(None);
    let cell_at = move |event: &PointerEvent| {
        let (size, Dimensions { rows, columns }) = (surface::content_box(grid)?, dimensions.peek());
        let place =
            |part: f32, count: usize| ((part * count as f32) as usize).min(count.max(1) - 1);
        let row = place(event.offset_y / size.height, rows);
        let column = place(event.offset_x / size.width, columns);
        (row * columns + column < values.peek_with(Vec::len)).then_some(HeatmapCell { row, column })
    };
    let pick = move |event: PointerEvent| {
        if let Some((on_pick, cell)) = on_pick.zip(cell_at(&event)) {
            on_pick.call(cell);
        }
    };
    let part = |index: usize, count: usize| percent(100.0 * index as f32 / count.max(1) as f32);
    let name = move |HeatmapCell { row, column }| {
        let Dimensions { rows, columns } = dimensions.get();
        let label = |labels: Live<Vec<String>>, index: usize, count: usize| {
            labels.with(|all| all.get(index).filter(|_| all.len() == count).cloned())
        };
        let row = label(row_labels, row, rows).unwrap_or_else(|| format!("Row {row}"));
        let column =
            label(column_labels, column, columns).unwrap_or_else(|| format!("column {column}"));
        format!("{row}, {column}")
    };
    let value = move |cell: HeatmapCell| {
        let index = cell.row * dimensions.get().columns + cell.column;
        unit.get().display(values.with(|values| values.get(index).copied().unwrap_or(f64::NAN)))
    };
    rsx! {
        <div role="figure" class="flex min-h-0 min-w-0 flex-col text-xs tabular-nums select-none" {..rest}>
            <div class="grid min-h-0 grow basis-40 grid-cols-[auto_minmax(0,1fr)] grid-rows-[minmax(0,1fr)_auto]">
                <div class="flex flex-col text-right whitespace-nowrap text-current/60">
                    {for label in row_labels.get() {
                        <div class="flex min-h-0 flex-1 items-center justify-end pr-2">{label}</div>
                    }}
                </div>
                <div ref={grid} data-part="area" class="relative" on:click={pick}
                     on:pointermove={move |event| set_if_changed(hovered, cell_at(&event))}
                     on:pointerleave={move |_| hovered.set(None)}>
                    {if let Some(cell) = hovered.get() {
                        <div class="pointer-events-none absolute z-10 rounded-xs outline-2"
                             style:left={part(cell.get().column, dimensions.get().columns)}
                             style:top={part(cell.get().row, dimensions.get().rows)}
                             style:width={part(1, dimensions.get().columns)}
                             style:height={part(1, dimensions.get().rows)}>
                            <div role="tooltip" class="absolute rounded-lg bg-slate-900/95 px-2.5 py-1.5 whitespace-nowrap text-white shadow-lg ring-1 ring-white/15"
                                 class={if cell.get().column * 2 < dimensions.get().columns { "left-full ml-2" } else { "right-full mr-2" }}
                                 class={if cell.get().row * 2 < dimensions.get().rows { "top-0" } else { "bottom-0" }}>
                                <span class="pr-3 text-slate-300">{name(cell.get())}</span>
                                <span class="font-medium">{value(cell.get())}</span>
                            </div>
                        </div>
                    }}
                </div>
                <div class="col-start-2 flex whitespace-nowrap text-current/60">
                    {for label in column_labels.get() {
                        <div class="flex min-w-0 flex-1 justify-center pt-1">{label}</div>
                    }}
                </div>
            </div>
        </div>
    }
}

fn draw(
    values: &[f64],
    of: Dimensions,
    colors: &ColorMap,
    device_scale: f32,
    mut surface: Surface,
) {
    let area = surface.area;
    let cell = Size::new(area.width / of.columns as f32, area.height / of.rows as f32);
    if cell.width >= TILE && cell.height >= TILE {
        for (index, &value) in values.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            let (column, row) = ((index % of.columns) as f32, (index / of.columns) as f32);
            let tile = Rect::new(column * cell.width, row * cell.height, cell.width, cell.height);
            surface.rounded_rect(
                tile.translate(area.origin()).inflate(-1.0),
                2.0,
                colors.at(value),
            );
        }
        return;
    }
    let fitting = |cells: usize, length: f32| {
        cells.min((length * device_scale).clamp(1.0, MOST_PIXELS) as usize)
    };
    let (width, height) = (fitting(of.columns, area.width), fitting(of.rows, area.height));
    let mut greatest = vec![f64::NAN; width * height];
    for (row, values) in values.chunks(of.columns).enumerate() {
        let pixels = &mut greatest[row * height / of.rows * width..][..width];
        for (column, &value) in values.iter().enumerate() {
            let pixel = &mut pixels[column * width / of.columns];
            *pixel = pixel.max(value);
        }
    }
    let color = |&value: &f64| if value.is_nan() { [0; 4] } else { colors.at(value).to_array() };
    let bytes = greatest.iter().flat_map(color).collect();
    if let Ok(image) = Image::from_rgba(width as u32, height as u32, bytes) {
        let shape = Shape::new(area, BorderRadius::default());
        let (tile, image) = (area.into(), image.into());
        surface.out.push(DrawCommand::DrawImage { shape, tile, image, pixelated: true });
    }
}
