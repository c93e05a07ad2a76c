//! Turns the samples in view into draw commands.

use std::sync::Arc;

use strata_render::compositor::{DrawCommand, TraceColumn, TraceStyle};
use strata_style::{
    ComputedStyle,
    geom::{Point, Rect},
    types::{Color, SvgPaint},
};

use super::{
    axis::{Extent, Scale},
    decimate::{Decimator, Grid, Line},
    series::{Extremes, Samples},
    surface::Surface,
};

/// How a series is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TraceKind {
    /// Straight from each sample to the next.
    #[default]
    Line,
    /// Each value holds until the next sample.
    Step,
    /// A line, filled down to zero.
    Area,
    /// A bar from zero to each sample. The bars of several traces stand side by side.
    Bar,
    /// A dot for each sample.
    Scatter,
}

impl TraceKind {
    fn line(self, scale: Scale, max_gap: f64) -> Line {
        let joins = !matches!(self, Self::Bar | Self::Scatter);
        Line { scale, steps: self == Self::Step, max_gap: if joins { max_gap } else { 0.0 } }
    }

    /// What a y axis must show, as positions.
    pub(super) fn extremes(
        self,
        samples: Samples,
        grid: &Grid,
        scale: Scale,
        max_gap: f64,
    ) -> Extremes {
        let found = self.line(scale, max_gap).extremes(samples, grid);
        let stands_on_zero = matches!(self, Self::Area | Self::Bar) && !found.is_empty();
        if stands_on_zero { found.with(scale.position(0.0)) } else { found }
    }

    /// What an x axis must show, as values.
    pub(super) fn x_range(self, samples: Samples, scale: Scale) -> Extremes {
        let first =
            if scale == Scale::Log { samples.count_before(scale.floor().next_up()) } else { 0 };
        if first == samples.len() {
            return Extremes::NONE;
        }
        let (min, max) = (samples.at(first).x, samples.at(samples.len() - 1).x);
        let has_width = self == Self::Bar && scale == Scale::Linear && min < max;
        let half =
            if has_width { (max / 2.0 - min / 2.0) / (samples.len() - 1) as f64 } else { 0.0 };
        Extremes { min: min - half, max: max + half }
    }
}

/// Keeps the length of a view of all the data while that wavers, as a full ring's does. Columns keep
/// their samples only while it is the same.
#[derive(Default)]
pub(super) struct Fit {
    length: f64,
}

impl Fit {
    pub fn steady(&mut self, data: Extent) -> Extent {
        self.length = match data.length() / self.length {
            0.97..=1.0 => self.length,
            1.0..=1.02 => data.length() * 1.01,
            _ => data.length(),
        };
        Extent { start: (data.end - self.length).min(data.start), end: data.end }
    }
}

/// From positions on a y axis to pixels.
#[derive(Clone, Copy)]
pub(super) struct Vertical {
    start: f64,
    bottom: f64,
    pixels_each: f64,
}

impl Vertical {
    /// Keeps a line along either end of the axis whole.
    const MARGIN: f32 = 1.0;

    pub fn new(extent: Extent, height: f32) -> Self {
        let pixels_each = f64::from((height - 2.0 * Self::MARGIN).max(0.0)) / extent.length();
        Self { start: extent.start, bottom: f64::from(height - Self::MARGIN), pixels_each }
    }

    /// What is far out of view is brought nearer, but stays out.
    #[inline]
    pub fn y(&self, position: f64) -> f32 {
        const OUT: f64 = 64.0;
        let y = self.bottom - (position - self.start) * self.pixels_each;
        y.clamp(-OUT, self.bottom + OUT) as f32
    }
}

/// A trace's colours and width.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub line: Color,
    fill: Option<Color>,
    width: f32,
}

impl Ink {
    pub fn of(style: &ComputedStyle, color: Option<Color>) -> Self {
        let resolve = |paint| match paint {
            SvgPaint::None => Color::TRANSPARENT,
            SvgPaint::CurrentColor => color.unwrap_or(style.color()),
            SvgPaint::Color(color) => color,
        };
        Self {
            line: color.or(style.stroke().map(resolve)).unwrap_or(style.color()),
            fill: style.fill().map(resolve),
            width: style.stroke_width().unwrap_or(1.5).min(32.0),
        }
    }
}

/// One of the traces whose bars stand side by side.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub index: usize,
    pub count: usize,
}

impl Slot {
    pub const ALONE: Self = Self { index: 0, count: 1 };
}

/// What to draw, and where.
pub(super) struct Course {
    pub kind: TraceKind,
    pub max_gap: f64,
    pub grid: Grid,
    pub y_scale: Scale,
    pub y_extent: Extent,
    pub device_scale: f32,
    pub slot: Slot,
}

impl Course {
    fn left(&self, x: f64) -> f32 {
        let part = self.grid.extent().fraction(self.grid.scale.position(x));
        (part.clamp(-100.0, 100.0) * self.grid.columns as f64) as f32 / self.device_scale
    }

    /// Where areas and bars stand: on zero, or on the end of the axis that is nearest to it.
    fn baseline(&self) -> f64 {
        self.y_scale.position(0.0).max(self.y_extent.start).min(self.y_extent.end)
    }
}

/// Draws one trace, frame after frame, in the same memory.
#[derive(Default)]
pub(super) struct Pen {
    decimator: Decimator,
    /// The display list and the renderer hold on to those of the latest frames.
    buffers: Vec<Arc<Vec<TraceColumn>>>,
}

impl Pen {
    pub fn draw(&mut self, samples: Samples, course: &Course, ink: Ink, surface: &mut Surface) {
        let vertical = Vertical::new(course.y_extent, surface.area.height);
        match course.kind {
            TraceKind::Line | TraceKind::Step | TraceKind::Area => {
                self.line(samples, course, vertical, ink, surface);
            }
            TraceKind::Bar => bars(samples, course, vertical, ink, surface),
            TraceKind::Scatter => dots(samples, course, vertical, ink, surface),
        }
    }

    fn line(
        &mut self,
        samples: Samples,
        course: &Course,
        vertical: Vertical,
        ink: Ink,
        surface: &mut Surface,
    ) {
        let line = course.kind.line(course.y_scale, course.max_gap);
        let decimated = self.decimator.columns(samples, &course.grid, line);
        let spare = self.buffers.iter_mut().position(|buffer| Arc::get_mut(buffer).is_some());
        let mut columns = spare.map(|spare| self.buffers.swap_remove(spare)).unwrap_or_default();
        let buffer = Arc::make_mut(&mut columns);
        buffer.clear();
        buffer.extend(decimated.iter().map(|column| TraceColumn {
            enter: vertical.y(column.enter),
            top: vertical.y(column.max),
            bottom: vertical.y(column.min),
            exit: vertical.y(column.exit),
        }));

        let mut draw = |style| {
            let (columns, column_width) = (columns.clone(), 1.0 / course.device_scale);
            let bounds = surface.area;
            surface.out.push(DrawCommand::DrawTrace { bounds, columns, column_width, style });
        };
        if course.kind == TraceKind::Area {
            draw(TraceStyle::Area {
                baseline: vertical.y(course.baseline()),
                color: ink.fill.unwrap_or(ink.line.with_opacity(0.3)),
                baseline_color: ink.fill.unwrap_or(ink.line.with_opacity(0.03)),
            });
        }
        draw(TraceStyle::Line { width: ink.width, color: ink.line });
        if self.buffers.len() < 4 {
            self.buffers.push(columns);
        }
    }
}

fn bars(samples: Samples, course: &Course, vertical: Vertical, ink: Ink, surface: &mut Surface) {
    let Course { grid, slot, y_scale, .. } = course;
    let (area, color) = (surface.area, ink.fill.unwrap_or(ink.line));
    let mut bar = |left: f32, width: f32, values: Extremes, radius: f32| {
        let positions = [values.min, values.max].map(|value| y_scale.position(value));
        let reach = positions.into_iter().fold(Extremes::NONE, Extremes::with);
        if reach.is_empty() {
            return;
        }
        let reach = reach.with(course.baseline());
        let bounds =
            Rect::from_edges(left, vertical.y(reach.max), left + width, vertical.y(reach.min));
        if let Some(bounds) = bounds.translate(area.origin()).intersect(area) {
            surface.rounded_rect(bounds, radius, color);
        }
    };

    let visible = grid.visible(samples);
    if visible.len() * slot.count.max(2) > grid.columns {
        // Too many to tell apart: each column shows its tallest, or else the bar before it.
        let width = 1.0 / course.device_scale;
        let mut held = Extremes::NONE;
        return grid.for_each(0..grid.columns, samples, |column, inside| {
            let own = samples.extremes(inside.clone());
            let values = if inside.is_empty() { held } else { own };
            held = if inside.is_empty() { Extremes::NONE } else { own };
            bar(column as f32 * width, width, values, 0.0);
        });
    }
    let left = |index: usize| course.left(samples.at(index).x);
    for index in visible.start.saturating_sub(1)..(visible.end + 1).min(samples.len()) {
        let neighbours =
            [index.checked_sub(1), Some(index + 1).filter(|&next| next < samples.len())];
        let gaps = neighbours.into_iter().flatten().map(|other| (left(other) - left(index)).abs());
        let room = gaps.filter(|gap| *gap > 0.0).reduce(f32::min).unwrap_or(area.width / 4.0) * 0.8;
        let width = room / slot.count.max(1) as f32;
        let start = left(index) - room / 2.0 + slot.index as f32 * width;
        let values = Extremes::NONE.with(samples.at(index).y);
        bar(start, width.max(1.0 / course.device_scale), values, (width / 6.0).min(3.0).floor());
    }
}

fn dots(samples: Samples, course: &Course, vertical: Vertical, ink: Ink, surface: &mut Surface) {
    /// A column with more samples shows its extremes, and this many of the rest.
    const MOST: usize = 6;
    let (area, radius) = (surface.area, ink.width + 1.0);
    let color = ink.fill.unwrap_or(ink.line.with_opacity(0.8));
    let mut dot = |left: f32, value: f64| {
        let center = Point::new(left, vertical.y(course.y_scale.position(value)));
        if (0.0..=area.height).contains(&center.y) {
            surface.dot(area.origin() + center, radius, color);
        }
    };
    course.grid.for_each(0..course.grid.columns, samples, |column, inside| {
        let middle = (column as f32 + 0.5) / course.device_scale;
        if inside.len() > MOST {
            let Extremes { min, max } = samples.extremes(inside.clone());
            [min, max].into_iter().for_each(|value| dot(middle, value));
        }
        let stride = inside.len().div_ceil(MOST).max(1);
        inside.step_by(stride).for_each(|index| dot(middle, samples.at(index).y));
    });
}
