// Functions that need no bindings. Each has a twin in Rust under the same name.

const PI = 3.14159265;

// The GGX distribution of microfacet normals (Walter et al. 2007).
fn d_ggx(alpha: f32, n_dot_h: f32) -> f32 {
    let k = alpha / (1.0 + n_dot_h * n_dot_h * (alpha * alpha - 1.0));
    return k * k / PI;
}

// Height-correlated Smith masking, over 4 (n·l) (n·v) (Heitz 2014).
fn v_smith(alpha: f32, n_dot_l: f32, n_dot_v: f32) -> f32 {
    let a2 = alpha * alpha;
    let view = n_dot_l * sqrt(mix(a2, 1.0, n_dot_v * n_dot_v));
    let light = n_dot_v * sqrt(mix(a2, 1.0, n_dot_l * n_dot_l));
    // Both cosines are zero on a silhouette.
    return 0.5 / max(view + light, 1e-6);
}

// Fresnel reflectance (Schlick 1994).
fn f_schlick(head_on: vec3f, grazing: f32, v_dot_h: f32) -> vec3f {
    let m = 1.0 - v_dot_h;
    return mix(head_on, vec3f(grazing), m * m * m * m * m);
}

// All that the specular lobe reflects of uniform light, over any number of bounces
// (Fdez-Agüera 2019).
fn specular_energy(head_on: vec3f, grazing: f32, albedo: vec2f) -> vec3f {
    let mean_fresnel = mix(head_on, vec3f(1.0), 1.0 / 21.0);
    let lost = 1.0 - albedo.x - albedo.y;
    return (head_on * albedo.x + grazing * albedo.y) / (1.0 - mean_fresnel * lost);
}

// Power-law fading, with a window that reaches zero at the range (Karis 2013). The floor keeps a
// surface that touches the light finite.
fn distance_falloff(distance: f32, inverse_range: f32, decay: f32) -> f32 {
    let reach = distance * inverse_range;
    let window = saturate(1.0 - reach * reach * reach * reach);
    return window * window / max(pow(distance, decay), 0.01);
}

// A smoothstep, given as its start and the reciprocal of its width.
fn smooth_ramp(ramp: vec2f, value: f32) -> f32 {
    let t = saturate((value - ramp.x) * ramp.y);
    return t * t * (3.0 - 2.0 * t);
}

// The share of a specular lobe that sees the sky of a hemisphere light. `height` is the cosine
// between the lobe and the zenith. It runs from a sharp horizon to a matte surface's gradient.
fn sky_share(alpha: f32, height: f32) -> f32 {
    let blur = 2.0 * alpha / (1.0 + alpha);
    return saturate(0.5 + 0.5 * height / sqrt(mix(blur * blur, 1.0, height * height)));
}

// The middle of the specular lobe, which leans towards the normal as a surface gets rough.
fn lobe_direction(normal: vec3f, view: vec3f, alpha: f32) -> vec3f {
    return normalize(mix(reflect(-view, normal), normal, alpha * alpha));
}

// The mean radiance over the hemisphere around `n` (Ramamoorthi and Hanrahan 2001).
fn diffuse_radiance(c: array<vec4f, 9>, n: vec3f) -> vec3f {
    let sum = c[0] + c[1] * n.x + c[2] * n.y + c[3] * n.z
        + c[4] * (n.x * n.y) + c[5] * (n.y * n.z) + c[6] * (n.z * n.x)
        + c[7] * (n.x * n.x - n.y * n.y) + c[8] * (3.0 * n.z * n.z - 1.0);
    return max(sum.rgb, vec3f(0.0));
}

// Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering", section 4.10.2.
fn specular_occlusion(n_dot_v: f32, occlusion: f32, roughness: f32) -> f32 {
    return saturate(pow(max(n_dot_v + occlusion, 1e-6), exp2(-16.0 * roughness - 1.0)) + occlusion - 1.0);
}

// Occlusion, less the light that bounces back out of a crevice (Jimenez et al. 2016).
fn bounced_occlusion(occlusion: f32, albedo: vec3f) -> vec3f {
    let cubic = albedo * 2.0404 - 0.3324;
    let square = albedo * -4.7951 + 0.6417;
    let linear = albedo * 2.7552 + 0.6903;
    return max(((cubic * occlusion + square) * occlusion + linear) * occlusion, vec3f(occlusion));
}

// The Khronos PBR Neutral tone mapper.
fn tone_map_neutral(radiance: vec3f) -> vec3f {
    let darkest = min(min(min(radiance.r, radiance.g), radiance.b), 0.08);
    let color = radiance - (darkest - 6.25 * darkest * darkest);
    // Up to the knee at 0.76, the rest changes nothing.
    let peak = max(max(max(color.r, color.g), color.b), 0.76);
    let limit = 1.0 - 0.0576 / (peak - 0.52);
    return mix(vec3f(limit), color * (limit / peak), 1.0 / (0.15 * (peak - limit) + 1.0));
}

// Stephen Hill's fit of the ACES transforms, brightened as three.js does.
fn tone_map_aces(radiance: vec3f) -> vec3f {
    let to_aces = mat3x3f(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    let to_srgb = mat3x3f(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
    let c = (radiance / 0.6) * to_aces;
    return ((c * (c + 0.0245786) - 0.000090537) / (c * (c * 0.983729 + 0.432951) + 0.238081)) * to_srgb;
}

// IEC 61966-2-1, after clamping.
fn srgb_encode(linear: vec3f) -> vec3f {
    let c = saturate(linear);
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}

// Where a direction lies on an octahedral map, from 0 to 1.
fn octahedral_uv(direction: vec3f) -> vec2f {
    let flat = direction.xz / dot(abs(direction), vec3f(1.0));
    let folded = (1.0 - abs(flat.yx)) * select(vec2f(1.0), vec2f(-1.0), flat < vec2f(0.0));
    return select(flat, folded, direction.y < 0.0) * 0.5 + 0.5;
}

// The face of a cube that a direction points at, in the order +X, -X, +Y, -Y, +Z, -Z.
fn cube_face(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

// Roughens a surface by how fast its view-space normal turns across the screen, which stops
// highlights from sparkling. The floor leaves a mirror a highlight.
fn filtered_roughness(roughness: f32, normal_dx: vec3f, normal_dy: vec3f) -> f32 {
    let turn = max(abs(normal_dx), abs(normal_dy));
    return min(max(roughness, 0.045) + max(max(turn.x, turn.y), turn.z), 1.0);
}

// The tangent and bitangent of a surface without stored ones, from the steps of its position and
// texture coordinates to the pixels right of and below this one (Schüler 2013).
fn tangent_frame(normal: vec3f, dx: vec3f, dy: vec3f, uv_dx: vec2f, uv_dy: vec2f) -> mat2x3f {
    let across = cross(normal, dy);
    let down = cross(dx, normal);
    let tangent = across * uv_dx.x + down * uv_dy.x;
    let bitangent = -(across * uv_dx.y + down * uv_dy.y);
    let scale = inverseSqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-36));
    return mat2x3f(tangent * scale, bitangent * scale);
}

// Transforms normals, up to a positive factor: the cofactors need no division.
fn normal_matrix(m: mat3x3f) -> mat3x3f {
    return mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * sign(determinant(m));
}

// Moves a clip-space point on the screen, at `eighths` of a turn from `along`. `reach` is the
// distance in clip units on each axis.
fn nudge(point: vec4f, along: vec2f, eighths: f32, reach: vec2f) -> vec4f {
    let angle = eighths * PI / 4.0;
    let direction = along * cos(angle) + vec2f(-along.y, along.x) * sin(angle);
    return vec4f(point.xy + direction * reach * point.w, point.zw);
}

// Slides `point` towards `other` until it is no longer in front of the near plane.
fn cut_at_near_plane(point: vec4f, other: vec4f) -> vec4f {
    let inside = vec2f(point.w - point.z, other.w - other.z);
    let cut = mix(point, other, inside.x / (inside.x - inside.y));
    return select(point, cut.xyww, inside.x < 0.0 && inside.y > 0.0);
}

// One of the ten corners of the triangle strip that draws a line with round ends. The first five
// lie around `a`. Equal ends make a dot.
fn stroke_corner(a: vec4f, b: vec4f, corner: u32, reach: vec2f) -> vec4f {
    let start = cut_at_near_plane(a, b);
    let end = cut_at_near_plane(b, a);
    let span = (end.xy / end.w - start.xy / start.w) / reach;
    let along = select(vec2f(1.0, 0.0), normalize(span), dot(span, span) > 1e-6);
    let at_end = corner >= 5u;
    let eighths = f32(4u + u32(at_end) - (corner + 1u) / 2u) * select(-1.0, 1.0, corner % 2u == 1u);
    return nudge(select(start, end, at_end), along, eighths, reach);
}
