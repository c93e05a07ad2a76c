// The colour of a trace at a point.

// Each column's enter, top, bottom and exit. After a trace's columns come the top and bottom of
// what it can touch in each of its columns of pixels.
@group(0) @binding(2) var<storage> columns: array<vec4f>;

// Stands for an enter or exit that is missing.
const ABSENT = 1e30;

struct TracePaint {
    is_area: bool,
    // A line's half-width, or an area's baseline.
    measure: f32,
    color: vec4f,
    baseline_color: vec4f,
    column_width: f32,
    first: u32,
    count: u32,
}

fn trace_color(outline: Outline, paint: TracePaint, space: Space, given_point: vec2f) -> vec4f {
    let point = given_point - vec2(outline.edges.x, 0.0);
    let density = max(min(space.density.x, space.density.y), 0.25);
    let reach = select(paint.measure + 0.5 / density, 0.0, paint.is_area);
    let start = u32(max((point.x - reach) / paint.column_width, 0.0));
    let end = min(u32(max((point.x + reach) / paint.column_width + 1.0, 0.0)), paint.count);
    if start >= end {
        return vec4(0.0);
    }
    if paint.is_area {
        let column = columns[paint.first + start];
        let beyond = (vec2(min(column.y, paint.measure), max(column.z, paint.measure)) - point.y) * space.density.y;
        let farthest = max(paint.measure - outline.edges.y, outline.edges.w - paint.measure);
        let color = mix(paint.baseline_color, paint.color, saturate(abs(point.y - paint.measure) / farthest));
        return color * (sdf_coverage(beyond.x) - sdf_coverage(beyond.y));
    }
    var squared = ABSENT;
    for (var index = start; index < end; index++) {
        let place = point - vec2(f32(index) * paint.column_width, 0.0);
        squared = min(squared, column_distance(columns[paint.first + index], paint.column_width, place));
    }
    let distance = sqrt(squared);
    // The second edge matters in a line that is thinner than a pixel.
    return paint.color * (sdf_coverage((distance - paint.measure) * density) - sdf_coverage((distance + paint.measure) * density));
}

// The squared distance to the line within one column, whose left edge is at x = 0.
fn column_distance(column: vec4f, width: f32, point: vec2f) -> f32 {
    let top = column.y;
    let bottom = column.z;
    if top > bottom {
        return ABSENT;
    }
    let middle = vec2(width, top + bottom) / 2.0;
    let start = select(vec2(0.0, column.x), middle, column.x == ABSENT);
    let end = select(vec2(width, column.w), middle, column.w == ABSENT);
    let distance = segment_distance(start, end, point);
    if top >= min(start.y, end.y) && bottom <= max(start.y, end.y) {
        return distance;
    }
    // The line turns inside the column, and reaches its extremes at the middle.
    let to_extremes = point - vec2(middle.x, clamp(point.y, top, bottom));
    return min(distance, dot(to_extremes, to_extremes));
}

// The squared distance to a segment.
fn segment_distance(start: vec2f, end: vec2f, point: vec2f) -> f32 {
    let along = end - start;
    let offset = point - start;
    let apart = offset - along * saturate(dot(offset, along) / max(dot(along, along), 1e-12));
    return dot(apart, apart);
}

