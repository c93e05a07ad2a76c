//! The parts of a telemetry dashboard: plots of streaming data, gauges, heatmaps, tables, and a
//! canvas for everything else.
//!
//! ```
//! use std::time::Duration;
//! use strata::prelude::*;
//!
//! #[component]
//! fn Boiler() -> View {
//!     let (history, heat) = (Series::new(3600), reading(Duration::from_secs(3)));
//!     let (writer, sender) = (history.clone(), heat.sender());
//!     std::thread::spawn(move || {
//!         while !sender.is_closed() {
//!             let celsius = 70.0 + unix_now().sin();
//!             writer.push_now(celsius);
//!             sender.set(celsius);
//!             std::thread::sleep(Duration::from_secs(1));
//!         }
//!     });
//!     rsx! {
//!         <Gauge value={heat.last()} health={heat.health()} range={0.0..=120.0} unit="°C" />
//!         <Plot x={Axis::time()} y={Axis::linear().unit("°C")} window=300.0>
//!             <Trace series={history} label="Boiler" />
//!         </Plot>
//!     }
//! }
//! ```
//!
//! Data lives in a [`Series`] (a history), a [`Reading`] (one value that may go stale) or a [`Store`]
//! (many items under keys).

mod axis;
mod canvas;
mod color_map;
mod decimate;
mod gauge;
mod heatmap;
mod plot;
mod reading;
mod series;
mod sparkline;
mod store;
mod stroke;
mod surface;
mod table;
mod timeline;

pub use axis::{Axis, Unit};
pub use canvas::{
    Canvas2D, Context2D, LineCap, LineJoin, Paint, Path2D, StrokeStyle, TextAlign, TextBaseline,
    TextStyle,
};
pub use color_map::{ColorLegend, ColorMap};
pub use gauge::Gauge;
pub use heatmap::{Heatmap, HeatmapCell};
pub use plot::{Band, Plot, Threshold, Trace};
pub use reading::{Health, HealthBadge, Reading, ReadingSender, reading};
pub use series::{Sample, Series, unix_now};
pub use sparkline::Sparkline;
pub use store::{Row, Store, store};
pub use strata_render::{
    canvas2d::{CanvasCommand, FillRule},
    image::Image,
};
pub use stroke::TraceKind;
pub use table::{DataTable, RowFilter, Sort, TableColumn};
pub use timeline::{Scrubber, Timeline, timeline};

pub use crate::media::load_image;

/// What the crate's prelude takes from this module.
pub mod prelude {
    pub use super::{
        Axis, Band, Canvas2D, ColorLegend, ColorMap, Context2D, DataTable, FillRule, Gauge, Health,
        HealthBadge, Heatmap, HeatmapCell, LineCap, LineJoin, Paint, Path2D, Plot, Reading,
        ReadingSender, RowFilter, Scrubber, Series, Sort, Sparkline, Store, StrokeStyle,
        TableColumn, TextAlign, TextBaseline, TextStyle, Threshold, Timeline, Trace, TraceKind,
        Unit, load_image, reading, store, timeline, unix_now,
    };
}
