//! The colour of a trace at a point. The twins are in `trace.wgsl`.

use glam::{Vec2, Vec4, vec2};

use crate::lower::{ABSENT, Outline, Space, TraceKind, TracePaint, sdf_coverage};

#[inline]
pub fn trace_color(
    outline: &Outline,
    paint: &TracePaint,
    columns: &[Vec4],
    space: &Space,
    point: Vec2,
) -> Vec4 {
    let (point, [color, baseline_color]) = (
        point - vec2(outline.edges.x, 0.0),
        paint.colors.map(|color| Vec4::from(color.premultiplied())),
    );
    match paint.kind {
        TraceKind::Line { half_width } => {
            let density = space.density.min_element().max(0.25);
            let near = paint.columns_near(columns, point.x, half_width + 0.5 / density);
            let distances = near.map(|(index, column)| {
                column_distance(
                    column,
                    paint.column_width,
                    point - vec2(index as f32 * paint.column_width, 0.0),
                )
            });
            let distance = distances.fold(ABSENT, f32::min).sqrt();
            // The second edge matters in a line that is thinner than a pixel.
            color
                * (sdf_coverage((distance - half_width) * density)
                    - sdf_coverage((distance + half_width) * density))
        }
        TraceKind::Area { baseline } => {
            let Some((_, column)) =
                paint.columns_near(columns, point.x, 0.0).find(|(_, column)| column.y <= column.z)
            else {
                return Vec4::ZERO;
            };
            let beyond =
                (vec2(column.y.min(baseline), column.z.max(baseline)) - point.y) * space.density.y;
            let farthest = (baseline - outline.edges.y).max(outline.edges.w - baseline);
            baseline_color.lerp(color, ((point.y - baseline).abs() / farthest).min(1.0))
                * (sdf_coverage(beyond.x) - sdf_coverage(beyond.y))
        }
    }
}

/// The squared distance to the line within one column, whose left edge is at x = 0.
#[inline]
fn column_distance(column: Vec4, width: f32, point: Vec2) -> f32 {
    let [enter, top, bottom, exit] = column.into();
    if top > bottom {
        return ABSENT;
    }
    let middle = vec2(width, top + bottom) / 2.0;
    let start = if enter == ABSENT { middle } else { vec2(0.0, enter) };
    let end = if exit == ABSENT { middle } else { vec2(width, exit) };
    let distance = segment_distance(start, end, point);
    if top >= start.y.min(end.y) && bottom <= start.y.max(end.y) {
        return distance;
    }
    // The line turns inside the column, and reaches its extremes at the middle.
    distance.min((point - vec2(middle.x, point.y.max(top).min(bottom))).length_squared())
}

/// The squared distance to a segment.
#[inline]
fn segment_distance(start: Vec2, end: Vec2, point: Vec2) -> f32 {
    let (along, offset) = (end - start, point - start);
    (offset - along * (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0))
        .length_squared()
}
