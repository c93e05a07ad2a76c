
// Only pipelines that need it may discard, because that turns early depth testing off.
override MASKED = false;
// Without maps, the compiler drops their code, and the coordinates and tangents that feed it.
override MAPPED = true;
// Likewise for a clear coat.
override COATED = false;

fn has_map(slot: u32) -> bool {
    return MAPPED && (maps.present & (1u << slot)) != 0u;
}

fn map_uv(slot: u32, uvs: vec4f) -> vec2f {
    let uv = select(uvs.xy, uvs.zw, maps.offset[slot].z != 0.0);
    return maps.linear[slot].xy * uv.x + maps.linear[slot].zw * uv.y + maps.offset[slot].xy;
}

fn base_color(in: Varyings) -> vec4f {
    // Multisampling extrapolates to the centre of a pixel that a triangle only grazes.
    var color = surfaces[in.mesh].color * max(in.color, vec4f(0.0));
    if has_map(0u) {
        color *= textureSample(color_map, color_sampler, map_uv(0u, in.uvs));
    }
    return color;
}

// Tilts a normal by a texel of a normal map, which was read at `uv`.
fn mapped_normal(in: Varyings, normal: vec3f, uv: vec2f, texel: vec4f, scale: f32) -> vec3f {
    let tilt = texel.xyz * 2.0 - 1.0;
    var frame = tangent_frame(normal, dpdx(in.position), dpdy(in.position), dpdx(uv), dpdy(uv));
    if in.tangent.w != 0.0 {
        let bitangent = cross(in.normal, in.tangent.xyz) * in.tangent.w;
        frame = mat2x3f(normalize_or_zero(in.tangent.xyz), normalize_or_zero(bitangent));
    }
    return normalize_or_zero(frame * (tilt.xy * scale) + normal * tilt.z);
}

fn mapped_coat(in: Varyings, normal: vec3f, side: f32) -> Coat {
    var coat = Coat(normal, surfaces[in.mesh].clearcoat, surfaces[in.mesh].clearcoat_roughness);
    if COATED && has_map(7u) {
        coat.amount *= textureSample(coat_map, coat_sampler, map_uv(7u, in.uvs)).r;
    }
    if COATED && has_map(8u) {
        coat.roughness *= textureSample(coat_roughness_map, coat_roughness_sampler, map_uv(8u, in.uvs)).g;
    }
    if COATED && has_map(9u) {
        let uv = map_uv(9u, in.uvs);
        let texel = textureSample(coat_normal_map, coat_normal_sampler, uv);
        coat.normal = mapped_normal(in, normal, uv, texel, maps.clearcoat_normal_scale * side);
    }
    return coat;
}

@fragment
fn mesh_fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let surface = surfaces[in.mesh];
    let color = base_color(in);
    let side = select(-1.0, 1.0, front);
    let normal = normalize_or_zero(in.normal) * side;
    var f = Fragment(
        in.position,
        normal,
        normal,
        color.rgb,
        surface.emissive,
        surface.reflectance,
        surface.grazing_reflectance,
        surface.roughness,
        surface.metalness,
        1.0,
        surface.flags,
    );
    if has_map(1u) {
        let texel = textureSample(metal_roughness_map, metal_roughness_sampler, map_uv(1u, in.uvs));
        f.roughness *= texel.g;
        f.metalness *= texel.b;
    }
    if has_map(2u) {
        let uv = map_uv(2u, in.uvs);
        let texel = textureSample(normal_map, normal_sampler, uv);
        f.normal = mapped_normal(in, normal, uv, texel, maps.normal_scale * side);
    }
    if has_map(3u) {
        let texel = textureSample(occlusion_map, occlusion_sampler, map_uv(3u, in.uvs));
        f.occlusion = mix(1.0, texel.r, maps.occlusion_strength);
    }
    if has_map(4u) {
        f.emissive *= textureSample(emissive_map, emissive_sampler, map_uv(4u, in.uvs)).rgb;
    }
    if has_map(5u) {
        let strength = textureSample(specular_map, specular_sampler, map_uv(5u, in.uvs)).a;
        f.reflectance *= strength;
        f.grazing_reflectance *= strength;
    }
    if has_map(6u) {
        f.reflectance *= textureSample(specular_color_map, specular_color_sampler, map_uv(6u, in.uvs)).rgb;
    }
    var coat = mapped_coat(in, normal, side);
    let seen_normal = (globals.view * vec4f(normal, 0.0)).xyz;
    f.roughness = filtered_roughness(f.roughness, dpdx(seen_normal), dpdy(seen_normal));
    coat.roughness = filtered_roughness(coat.roughness, dpdx(seen_normal), dpdy(seen_normal));

    if MASKED && color.a < surface.alpha_cutoff {
        discard;
    }
    var radiance = color.rgb;
    if (surface.flags & UNLIT) == 0u {
        radiance = outgoing_radiance(f);
        if COATED {
            radiance = coated_radiance(f, coat, radiance);
        }
    }
    let alpha = select(1.0, saturate(color.a), (surface.flags & BLENDS) != 0u);
    return vec4f(display_color(radiance, in.position) * alpha, alpha);
}

fn cut_holes(in: Varyings) {
    if MASKED && base_color(in).a < surfaces[in.mesh].alpha_cutoff {
        discard;
    }
}

@fragment
fn outline_fragment(in: Varyings) -> @location(0) vec4f {
    cut_holes(in);
    return vec4f(surfaces[in.mesh].outline_color, 1.0);
}

@fragment
fn shadow_fragment(in: Varyings) {
    cut_holes(in);
}
