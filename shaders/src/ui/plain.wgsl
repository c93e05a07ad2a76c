// The entry points that need no side buffer, and what all share.

// The texture that a pass draws on.
struct Surface {
    // The device coordinates of its top left corner.
    origin: vec2f,
    size: vec2f,
}

// Rectangles are x, y, width and height. Colours are not premultiplied.
struct Instance {
    @location(0) bounds: vec4f,
    @location(1) color: vec4f,
    @location(2) border_radius: vec4f,
    @location(3) border_width: vec4f,
    @location(4) border_color: vec4f,
    @location(5) clip_rect: vec4f,
}

@group(0) @binding(0) var<uniform> surface: Surface;
@group(1) @binding(0) var source: texture_2d<f32>;

fn rect_edges(rect: vec4f) -> vec4f {
    return vec4(rect.xy, rect.xy + rect.zw);
}

fn straight_to_premultiplied(color: vec4f) -> vec4f {
    return vec4(color.rgb, 1.0) * color.a;
}

// One of the four vertices of a strip that covers these device pixels.
fn strip_vertex(vertex: u32, edges: vec4f) -> vec4f {
    let corner = select(edges.xy, edges.zw, vec2(vertex % 2 == 1, vertex >= 2));
    return vec4(((corner - surface.origin) / surface.size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}

// The background reaches under the border (CSS Backgrounds 3 §2.7).
fn border_over_background(border: vec4f, background: vec4f, outer: f32, inner: f32) -> vec4f {
    return background * outer + (border - background * border.a) * max(outer - inner, 0.0);
}

// A box that needs no detail: upright, with circular corners and a solid border of one colour.
struct Plain {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) edges: vec4f,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) radii: vec4f,
    @location(3) @interpolate(flat, either) widths: vec4f,
    @location(4) @interpolate(flat, either) border: vec4f,
}

@vertex
fn vertex_plain(@builtin(vertex_index) vertex: u32, instance: Instance) -> Plain {
    let edges = rect_edges(instance.bounds);
    let clip = rect_edges(instance.clip_rect);
    let position = strip_vertex(vertex, vec4(max(floor(edges.xy), clip.xy), min(ceil(edges.zw), clip.zw)));
    let color = straight_to_premultiplied(instance.color);
    let border = straight_to_premultiplied(instance.border_color);
    return Plain(position, edges, color, instance.border_radius, instance.border_width.wxyz, border);
}

@fragment
fn fragment_solid(quad: Plain) -> @location(0) vec4f {
    return quad.color;
}

@fragment
fn fragment_plain(quad: Plain) -> @location(0) vec4f {
    let point = quad.position.xy + surface.origin;
    // Most pixels lie past the border and the corners.
    let depth = (point.xyxy - quad.edges) * INWARDS;
    if all(depth >= max(quad.widths, max(quad.radii, quad.radii.wxyz)) + 1.0) {
        return quad.color;
    }
    let space = Space(mat2x2(1.0, 0.0, 0.0, 1.0), vec2(1.0));
    let outer = Outline(quad.edges, quad.radii, quad.radii, 1.0);
    let inner = Outline(quad.edges + quad.widths * INWARDS, quad.radii - quad.widths.xzzx, quad.radii - quad.widths.yyww, 1.0);
    let outer_coverage = outline_coverage(outer, point, space);
    return border_over_background(quad.border, quad.color, outer_coverage, outline_coverage(inner, point, space));
}

// The last step of a frame that was drawn in a kept texture: one triangle over the whole target.
@vertex
fn vertex_present(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4(select(vec2(-1.0), vec2(3.0), vec2(vertex == 1, vertex == 2)), 0.0, 1.0);
}

@fragment
fn fragment_present(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(position.xy), 0);
}
