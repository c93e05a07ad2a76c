
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) second_uv: vec2f,
    @location(4) tangent: vec4f,
    @location(5) color: vec4f,
    // A row of the placements, and in the top byte the shift of an outline or the shadow view.
    @location(6) draw: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) tangent: vec4f,
    @location(4) color: vec4f,
    @location(5) @interpolate(flat, either) mesh: u32,
}

fn linear_part(placement: Placement) -> mat3x3f {
    return mat3x3f(placement.columns[0].xyz, placement.columns[1].xyz, placement.columns[2].xyz);
}

fn to_world(placement: Placement, position: vec3f) -> vec3f {
    let c = placement.columns;
    return linear_part(placement) * position + vec3f(c[0].w, c[1].w, c[2].w);
}

fn normalize_or_zero(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn place(vertex: Vertex, view_projection: mat4x4f) -> Varyings {
    let placement = placements[vertex.draw & 0xffffffu];
    let position = to_world(placement, vertex.position);
    return Varyings(
        view_projection * vec4f(position, 1.0),
        position,
        normalize_or_zero(normal_matrix(linear_part(placement)) * vertex.normal),
        vec4f(vertex.uv, vertex.second_uv),
        vec4f(normalize_or_zero(linear_part(placement) * vertex.tangent.xyz), vertex.tangent.w),
        vertex.color * vec4f(placement.tint, 1.0),
        placement.mesh,
    );
}

@vertex
fn mesh_vertex(vertex: Vertex) -> Varyings {
    return place(vertex, globals.view_projection);
}

@vertex
fn shadow_vertex(vertex: Vertex) -> Varyings {
    return place(vertex, shadow_views[vertex.draw >> 24u].view_projection);
}

@vertex
fn outline_vertex(vertex: Vertex) -> Varyings {
    var out = place(vertex, globals.view_projection);
    let reach = 2.0 * surfaces[out.mesh].outline_width * globals.scale / globals.size;
    out.clip = nudge(out.clip, vec2f(1.0, 0.0), f32(vertex.draw >> 24u), reach);
    return out;
}

// One end of a line, or a point.
struct StrokeEnd {
    position: vec3f,
    color: vec4f,
    uvs: vec4f,
}

// Each line or point is an instance. The vertex index holds the row above the corner's four bits.
fn stroke(index: u32, start: StrokeEnd, end: StrokeEnd, size: f32) -> Varyings {
    let placement = placements[index >> 4u];
    let corner = index & 15u;
    let a = to_world(placement, start.position);
    let b = to_world(placement, end.position);
    let width = clamp(surfaces[placement.mesh].stroke_width * size, 0.0, WIDEST_STROKE);
    var out: Varyings;
    out.clip = stroke_corner(
        globals.view_projection * vec4f(a, 1.0),
        globals.view_projection * vec4f(b, 1.0),
        corner,
        width * globals.scale / globals.size,
    );
    out.position = select(a, b, corner >= 5u);
    out.uvs = select(start.uvs, end.uvs, corner >= 5u);
    out.color = select(start.color, end.color, corner >= 5u) * vec4f(placement.tint, 1.0);
    out.mesh = placement.mesh;
    return out;
}

@vertex
fn stroke_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) start: vec3f,
    @location(1) start_color: vec4f,
    @location(2) start_uvs: vec4f,
    @location(3) end: vec3f,
    @location(4) end_color: vec4f,
    @location(5) end_uvs: vec4f,
) -> Varyings {
    return stroke(index, StrokeEnd(start, start_color, start_uvs), StrokeEnd(end, end_color, end_uvs), 1.0);
}

// Whether the elements of a buffer of points have these fields.
override COLORED = false;
override SIZED = false;

@vertex
fn buffered_point_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) color: vec4f,
    @location(2) size: f32,
) -> Varyings {
    let point = StrokeEnd(position, select(vec4f(1.0), color, COLORED), vec4f());
    return stroke(index, point, point, select(1.0, size, SIZED));
}
