//! What the parts of one plot share: its traces, its size, and what its axes show.

use strata_style::geom::{Point, Size};

use super::trace::Traced;
use crate::{
    charts::{
        Axis, Timeline,
        axis::Extent,
        decimate::Grid,
        series::Extremes,
        stroke::{Fit, Vertical},
        surface::{device_scale, on_layout},
        timeline::{Mode, set_if_changed},
    },
    event::NodeRef,
    reactive::{Live, Memo, Signal, Stored, memo, signal, stored, use_context},
    report::report,
};

/// The least distance between ticks on the y axis, in ems.
const Y_TICK_ROOM: f32 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Chart {
    pub x: Live<Axis>,
    pub y: Live<Axis>,
    pub timeline: Timeline,
    pub traces: Signal<Vec<Traced>>,
    pub traces_made: Stored<u64>,
    /// Values that the y axis shows whatever the data is.
    pub levels: Signal<Vec<Live<f64>>>,
    /// Of the area within the axes.
    pub size: Signal<Size>,
    pub font_size: Signal<f32>,
    pub device_scale: Live<f32>,
    /// Where the pointer is within the area.
    pub pointer: Signal<Option<Point>>,
    /// Whether there is anything for the x axis to show.
    pub has_range: Memo<bool>,
    /// What the x axis is asked to show. The grid shows a pixel or so more.
    pub view: Memo<Extent>,
    pub grid: Memo<Grid>,
    pub y_extent: Memo<Extent>,
}

impl Chart {
    pub fn new(x: Live<Axis>, y: Live<Axis>, timeline: Timeline, axes: Live<bool>) -> Self {
        let (traces, levels) = (signal(Vec::<Traced>::new()), signal(Vec::<Live<f64>>::new()));
        let (size, font_size, device_scale) = (signal(Size::ZERO), signal(12.0), device_scale());
        let wanted = move || match timeline.mode() {
            Mode::Following => x.get().bound(timeline.shown()),
            Mode::Zoomed(_) | Mode::Held(_) => timeline.shown(),
        };
        let mut fit = Fit::default();
        let view = memo(move || {
            let (axis, wanted) = (x.get(), wanted());
            let shows_all = timeline.is_live() && timeline.window().is_none();
            let extent = axis.extent(wanted);
            if shows_all && axis.is_free() && !wanted.is_empty() {
                fit.steady(extent)
            } else {
                extent
            }
        });
        let mut previous = None;
        let grid = memo(move || {
            let columns = (size.get().width * device_scale.get()).round() as usize;
            *previous.insert(Grid::covering(view.get(), x.get().scale(), columns, previous))
        });
        let y_extent = memo(move || {
            let axis = y.get();
            let mut data = Extremes::NONE;
            if !axis.is_fixed() {
                let (scale, grid) = (axis.scale(), grid.get());
                let of_trace = |trace: &Traced| trace.visible_extremes(&grid, scale);
                data = traces.with(|all| all.iter().map(of_trace).fold(data, Extremes::union));
                let of_level = |level: &Live<f64>| scale.position(level.get());
                data = levels.with(|all| all.iter().map(of_level).fold(data, Extremes::with));
            }
            axis.fit(data, axes.get().then(|| y_parts(size.get(), font_size.get())))
        });
        Self {
            x,
            y,
            timeline,
            traces,
            traces_made: stored(0),
            levels,
            size,
            font_size,
            device_scale,
            pointer: signal(None),
            has_range: memo(move || !wanted().is_empty()),
            view,
            grid,
            y_extent,
        }
    }

    /// The plot that the component `name` is in.
    pub fn around(name: &str) -> Option<Self> {
        let chart = use_context();
        if chart.is_none() {
            report(format_args!("a `<{name}>` shows nothing outside a `<Plot>`"));
        }
        chart
    }

    /// Keeps the size and the font size those of `area`.
    pub fn measure(self, area: NodeRef) {
        on_layout(area, move |size, style| {
            set_if_changed(self.size, size);
            set_if_changed(self.font_size, style.font_size().max(1.0));
        });
    }

    /// How many parts the y axis has room for.
    pub fn y_parts(self) -> f64 {
        y_parts(self.size.get(), self.font_size.get())
    }

    /// How far from the area's left edge a position on the x axis lies.
    pub fn left(self, position: f64) -> f32 {
        let grid = self.grid.get();
        (grid.extent().fraction(position) * grid.columns as f64) as f32 / self.device_scale.get()
    }

    /// Like [`left`](Self::left), for a value.
    pub fn left_of(self, x: f64) -> f32 {
        self.left(self.x.get().scale().position(x))
    }

    /// The position on the x axis that lies this far from the area's left edge.
    pub fn position_at(self, left: f32) -> f64 {
        let grid = self.grid.get();
        grid.extent().at(f64::from(left * self.device_scale.get()) / grid.columns as f64)
    }

    /// Like [`position_at`](Self::position_at), as a value.
    pub fn x_at(self, left: f32) -> f64 {
        self.x.get().scale().value(self.position_at(left))
    }

    /// Where the cursor goes for a pointer: to a peak that it is on, or else to the nearest sample.
    pub fn cursor_for(self, pointer: Point) -> f64 {
        let x = self.x_at(pointer.x);
        let nearest = |a: &(f64, f32), b: &(f64, f32)| a.1.total_cmp(&b.1);
        let found = self.traces.with(|all| {
            let shown = all.iter().filter(|trace| trace.shown.get());
            let peaks = shown.clone().filter_map(|trace| trace.peak_near(self, pointer));
            let samples = shown.filter_map(|trace| trace.near(self, x, false));
            let samples =
                samples.map(|sample| (sample.x, (self.left_of(sample.x) - pointer.x).abs()));
            peaks.min_by(nearest).or_else(|| samples.min_by(nearest))
        });
        found.map(|(x, _)| x).filter(|&x| self.shows_left(self.left_of(x))).unwrap_or(x)
    }

    /// How far from the area's top edge a position on the y axis lies.
    pub fn top(self, position: f64) -> f32 {
        Vertical::new(self.y_extent.get(), self.size.get().height).y(position)
    }

    /// Like [`top`](Self::top), for a value.
    pub fn top_of(self, y: f64) -> f32 {
        self.top(self.y.get().scale().position(y))
    }

    pub fn shows_left(self, left: f32) -> bool {
        (-0.5..=self.size.get().width + 0.5).contains(&left)
    }

    pub fn shows_top(self, top: f32) -> bool {
        (0.0..=self.size.get().height).contains(&top)
    }

    /// Stops following, and shows as much of `extent` as the x axis can.
    pub fn hold(self, extent: Extent) {
        let axis = self.x.peek();
        let (extent, scale) = (axis.limit(extent), axis.scale());
        self.timeline.set_range(scale.value(extent.start)..=scale.value(extent.end));
    }
}

fn y_parts(size: Size, font_size: f32) -> f64 {
    f64::from(size.height / (font_size * Y_TICK_ROOM)).clamp(2.0, 10.0)
}
