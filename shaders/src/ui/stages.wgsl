// The other entry points. They unpack what `gpu/instance.rs` of `strata-render` packs.

// What does not fit an instance. A shaped clip is one of these too.
struct Detail {
    to_local: vec4f,
    translation: vec2f,
    density: vec2f,
    edges: vec4f,
    radii_x: vec4f,
    radii_y: vec4f,
    curvature: f32,
    // The index of the innermost clip, or 0, which is always a quad's. Idle lanes of llvmpipe read
    // zeros, and would follow a chain that ended in anything else for ever.
    clip: i32,
    options: vec2i,
    values: array<vec4f, 10>,
}

@group(0) @binding(1) var<storage> details: array<Detail>;
@group(2) @binding(0) var below: texture_2d<f32>;

struct Detailed {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) index: i32,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) widths: vec4f,
}

@vertex
fn vertex_detailed(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32, instance: Instance) -> Detailed {
    let position = strip_vertex(vertex, rect_edges(instance.clip_rect));
    return Detailed(position, i32(index), straight_to_premultiplied(instance.color), instance.border_width.wxyz);
}

// A detail's geometry, and the pixel being shaded in its space.
struct Place {
    outline: Outline,
    space: Space,
    point: vec2f,
}

fn detail_place(index: i32, position: vec4f) -> Place {
    let detail = &details[index];
    let to_local = mat2x2(detail.to_local.xy, detail.to_local.zw);
    let point = to_local * (position.xy + surface.origin) + detail.translation;
    return Place(Outline(detail.edges, detail.radii_x, detail.radii_y, detail.curvature), Space(to_local, detail.density), point);
}

fn detail_value(quad: Detailed, index: i32) -> vec4f {
    return details[quad.index].values[index];
}

// A box's inner edge or a shadow's shape is in the first three values.
fn detail_outline(quad: Detailed) -> Outline {
    return Outline(detail_value(quad, 0), detail_value(quad, 1), detail_value(quad, 2), details[quad.index].curvature);
}

// The two sources are in the last four values.
fn detail_texels(quad: Detailed, which: i32) -> Texels {
    return Texels(vec4i(detail_value(quad, 6 + 2 * which)), vec2i(detail_value(quad, 7 + 2 * which).xy));
}

fn device_pixel(quad: Detailed) -> vec2i {
    return vec2i(floor(quad.position.xy + surface.origin));
}

fn clip_coverage(quad: Detailed) -> f32 {
    var coverage = 1.0;
    for (var index = details[quad.index].clip; index > 0; index = details[index].clip) {
        let place = detail_place(index, quad.position);
        coverage *= outline_coverage(place.outline, place.point, place.space);
    }
    return coverage;
}

@fragment
fn fragment_box(quad: Detailed) -> @location(0) vec4f {
    let place = detail_place(quad.index, quad.position);
    let colors = mat4x4(detail_value(quad, 3), detail_value(quad, 4), detail_value(quad, 5), detail_value(quad, 6));
    let paint = BoxPaint(
        quad.color, detail_outline(quad), quad.widths, colors,
        detail_value(quad, 7), detail_value(quad, 8), detail_value(quad, 9),
    );
    return box_color(place.outline, paint, place.space, place.point) * clip_coverage(quad);
}

@fragment
fn fragment_shadow(quad: Detailed) -> @location(0) vec4f {
    let place = detail_place(quad.index, quad.position);
    let paint = ShadowPaint(quad.color, detail_outline(quad), detail_value(quad, 3).x, details[quad.index].options.x != 0);
    return shadow_color(place.outline, paint, place.space, place.point) * clip_coverage(quad);
}

@fragment
fn fragment_wave(quad: Detailed) -> @location(0) vec4f {
    let place = detail_place(quad.index, quad.position);
    let paint = WavePaint(quad.color, detail_value(quad, 0).x, detail_value(quad, 0).y);
    return wave_color(place.outline, paint, place.space, place.point) * clip_coverage(quad);
}

// Four vertices for each column of pixels, around the rows that the trace can touch there. The
// triangles between two columns, and those past the last, have no area.
@vertex
fn vertex_trace(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32, instance: Instance) -> Detailed {
    let last = u32(instance.clip_rect.z) - 1;
    let column = min(vertex / 4, last);
    let options = details[index].options;
    let extent = columns[u32(options.x + options.y) + column].xy;
    let x = instance.clip_rect.x + f32(column);
    let edges = vec4(x, floor(extent.x + 0.5), x + 1.0, floor(extent.y + 0.5));
    // `strip_vertex` goes row by row, and this strip column by column.
    let corner = select(3u, (vertex & 1) * 2 + ((vertex / 2) & 1), vertex / 4 <= last);
    return Detailed(strip_vertex(corner, edges), i32(index), vec4(0.0), vec4(0.0));
}

@fragment
fn fragment_trace(quad: Detailed) -> @location(0) vec4f {
    let place = detail_place(quad.index, quad.position);
    let range = vec2u(details[quad.index].options);
    let style = detail_value(quad, 0);
    let paint = TracePaint(style.x != 0.0, style.y, detail_value(quad, 1), detail_value(quad, 2), style.z, range.x, range.y);
    let color = trace_color(place.outline, paint, place.space, place.point);
    return color * outline_coverage(place.outline, place.point, place.space) * clip_coverage(quad);
}

@fragment
fn fragment_gradient(quad: Detailed) -> @location(0) vec4f {
    let place = detail_place(quad.index, quad.position);
    let options = details[quad.index].options;
    let tile = detail_value(quad, 0);
    let course = detail_value(quad, 1);
    let paint = GradientPaint(options.x, tile.xy, tile.zw, course.xy, course.zw, detail_value(quad, 2).xy, options.y != 0);
    let color = gradient_color(paint, source, detail_texels(quad, 0), place.point);
    return color * outline_coverage(place.outline, place.point, place.space) * clip_coverage(quad);
}

@fragment
fn fragment_picture(quad: Detailed) -> @location(0) vec4f {
    let place = detail_place(quad.index, quad.position);
    let mapping = detail_value(quad, 0);
    let paint = PicturePaint(
        detail_value(quad, 2).xy, mapping.xy, mapping.zw, vec4i(detail_value(quad, 1)),
        details[quad.index].options, i32(detail_value(quad, 2).z), detail_value(quad, 3),
    );
    let color = picture_color(paint, source, detail_texels(quad, 0), place.space, place.point);
    return color * outline_coverage(place.outline, place.point, place.space) * clip_coverage(quad);
}

@fragment
fn fragment_blur(quad: Detailed) -> @location(0) vec4f {
    let paint = BlurPaint(details[quad.index].options, detail_value(quad, 0).x, i32(detail_value(quad, 0).y));
    return blur_color(paint, source, detail_texels(quad, 0), device_pixel(quad));
}

@fragment
fn fragment_recolor(quad: Detailed) -> @location(0) vec4f {
    let matrix = mat3x3(detail_value(quad, 0).xyz, detail_value(quad, 1).xyz, detail_value(quad, 2).xyz);
    let paint = RecolorPaint(matrix, detail_value(quad, 3).xyz, detail_value(quad, 3).w);
    return recolor(paint, load(source, detail_texels(quad, 0), device_pixel(quad)));
}

@fragment
fn fragment_blend(quad: Detailed) -> @location(0) vec4f {
    let upper = load(source, detail_texels(quad, 0), device_pixel(quad)) * detail_value(quad, 0).x;
    let lower = load(below, detail_texels(quad, 1), device_pixel(quad));
    return blend_color(details[quad.index].options.x, upper, lower) * clip_coverage(quad);
}

@fragment
fn fragment_mask(quad: Detailed) -> @location(0) vec4f {
    let options = details[quad.index].options;
    let mask = load(source, detail_texels(quad, 0), device_pixel(quad));
    return mask_color(options.x, options.y != 0, mask, load(below, detail_texels(quad, 1), device_pixel(quad)));
}

@fragment
fn fragment_present_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return linear_premultiplied(textureLoad(source, vec2i(position.xy), 0));
}
