// A dielectric, lit by one light beside the camera and a little from all around.

struct Uniforms {
    model_view: mat4x4f,
    projection: mat4x4f,
    base_color: vec4f,
    roughness: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) normal: vec3f) -> Varyings {
    let m = uniforms.model_view;
    let seen = m * vec4f(position, 1.0);
    let seen_normal = normal_matrix(mat3x3f(m[0].xyz, m[1].xyz, m[2].xyz)) * normal;
    return Varyings(uniforms.projection * seen, seen.xyz, normalize(seen_normal));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let view = normalize(-in.position);
    let light = normalize(vec3f(0.4, 0.6, 0.7));
    let half = normalize(light + view);
    let n_dot_l = saturate(dot(normal, light));
    let roughness = filtered_roughness(uniforms.roughness, dpdx(normal), dpdy(normal));
    let alpha = roughness * roughness;
    let fresnel = f_schlick(vec3f(0.04), 1.0, saturate(dot(view, half)));
    let facets = d_ggx(alpha, saturate(dot(normal, half))) * v_smith(alpha, n_dot_l, saturate(dot(normal, view)));
    let color = uniforms.base_color.rgb;
    let radiance = (color * (1.0 - fresnel) / PI + fresnel * facets) * (2.5 * n_dot_l) + color * 0.2;
    return vec4f(srgb_encode(tone_map_neutral(radiance)), uniforms.base_color.a);
}

