//! Plotted series. A backend shades only the few pixels of each column that the line can touch.

use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2, vec4};
use strata_style::geom::{Point, Rect};
use strata_style::types::BorderRadius;

use super::boxes::finite;
use super::{Lowering, Paint, TraceKind, TracePaint};
use crate::compositor::{TraceColumn, TraceStyle};

/// A column with no line in it: its top lies below its bottom. Shaders cannot rely on NaN.
const GAP: Vec4 = vec4(ABSENT, ABSENT, -ABSENT, ABSENT);
/// Stands for an `enter` or `exit` that is missing.
pub const ABSENT: f32 = 1e30;
/// Values are kept this near their bounds, where distances to a steep line stay accurate.
const MAX_OVERSHOOT: f32 = 32_768.0;
/// Each pixel looks at every column under the line's width, so the number of those is limited.
const MAX_COLUMNS_ACROSS: f32 = 128.0;

impl Lowering {
    pub(super) fn draw_trace(
        &mut self,
        bounds: Rect,
        columns: &[TraceColumn],
        column_width: f32,
        style: TraceStyle,
        offset: Point,
    ) {
        let transform = self.state.transform;
        let (outline, unit) = (
            transform.fold(self.snap(bounds, &BorderRadius::ZERO, offset)),
            self.plan.scale * transform.zoom,
        );
        let (bounds, column_width) = (transform.pixels(outline.edges), finite(column_width * unit));
        let pixels = bounds.intersect(self.visible());
        if pixels.is_empty() || outline.is_empty() || column_width < 1e-3 {
            return;
        }
        let (top, height) = (outline.edges.y, outline.size().y);
        let place = |ys: Vec4| {
            (ys * unit).max(Vec4::splat(-MAX_OVERSHOOT)).min(Vec4::splat(height + MAX_OVERSHOOT))
                + top
        };
        let (kind, colors) = match style {
            TraceStyle::Line { width, color } => (
                TraceKind::Line {
                    half_width: finite(width * unit).clamp(0.0, MAX_COLUMNS_ACROSS * column_width)
                        / 2.0,
                },
                [color; 2],
            ),
            TraceStyle::Area { baseline, color, baseline_color } => (
                TraceKind::Area { baseline: place(Vec4::splat(finite(baseline))).x },
                [color, baseline_color],
            ),
        };

        let first = self.plan.columns.len();
        let shown = ((outline.size().x / column_width).ceil() as usize).min(columns.len());
        self.plan.columns.extend(columns[..shown].iter().map(|column| {
            let given = vec4(column.enter, column.top, column.bottom, column.exit);
            if column.top <= column.bottom {
                Vec4::select(given.is_nan_mask(), GAP, place(given))
            } else {
                GAP
            }
        }));
        let paint = TracePaint {
            kind,
            colors,
            column_width,
            first: first as u32,
            count: shown as u32,
            first_x: pixels.left,
        };
        let rows = pixels.edges().yw();
        self.plan.columns.reserve(pixels.width() as usize);
        for x in pixels.columns() {
            let extent = if transform.is_folded() {
                self.trace_extent(&paint, x as f32 + 0.5 - outline.edges.x)
            } else {
                rows
            };
            let extent = extent.clamp(rows.xx(), rows.yy());
            self.plan.columns.push(vec4(extent.x, extent.y.max(extent.x), 0.0, 0.0));
        }
        self.push_quad(bounds, outline, transform.space, Paint::Trace(paint));
    }

    /// The rows that a trace can touch at this distance from its left edge. They may be fractional.
    #[inline]
    fn trace_extent(&self, paint: &TracePaint, x: f32) -> Vec2 {
        let (reach, baseline) = match paint.kind {
            TraceKind::Line { half_width } => (half_width + 0.5, vec2(ABSENT, -ABSENT)),
            TraceKind::Area { baseline } => (0.0, Vec2::splat(baseline)),
        };
        let near = paint.columns_near(&self.plan.columns, x, reach).map(|(_, column)| column);
        // Unlike `f32::min`, the vector forms take one instruction each.
        let ends = (Vec4::splat(baseline.x), Vec4::splat(baseline.y));
        let (top, bottom) =
            near.fold(ends, |ends, column| (ends.0.min(column), ends.1.max(column)));
        let extent = vec2(top.y, bottom.z);
        // A pixel is drawn if its centre is in the range, which so needs half a pixel to spare.
        extent + vec2(-1.0, 1.0) * reach.max(0.5)
    }
}

impl TracePaint {
    /// The columns within `reach` of a distance from the left edge, each with its number.
    #[inline]
    pub fn columns_near<'a>(
        &self,
        all: &'a [Vec4],
        x: f32,
        reach: f32,
    ) -> impl Iterator<Item = (u32, Vec4)> + use<'a> {
        let end = (((x + reach) / self.column_width + 1.0) as u32).min(self.count);
        let start = (((x - reach) / self.column_width) as u32).min(end);
        (start..end)
            .zip(all[(self.first + start) as usize..(self.first + end) as usize].iter().copied())
    }

    /// The range of y in which the centres of a pixel column's inked pixels lie.
    #[inline]
    pub fn extent(&self, all: &[Vec4], x: i32) -> Vec2 {
        all[(self.first + self.count) as usize + (x - self.first_x) as usize].xy()
    }
}
