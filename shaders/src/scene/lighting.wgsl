
// A point of a surface, with its textures applied.
struct Fragment {
    position: vec3f,
    normal: vec3f,
    // The normal before any normal map.
    smooth_normal: vec3f,
    color: vec3f,
    emissive: vec3f,
    reflectance: vec3f,
    grazing_reflectance: f32,
    roughness: f32,
    metalness: f32,
    occlusion: f32,
    flags: u32,
}

// The clear varnish over a fragment.
struct Coat {
    normal: vec3f,
    amount: f32,
    roughness: f32,
}

// The light of one lamp on a surface.
struct Incident {
    // Towards the lamp.
    light: vec3f,
    n_dot_l: f32,
    // The share of the lamp's colour that falls on the surface.
    strength: f32,
}

// The share of a lamp's light that reaches a point, filtered over three by three texels.
fn lit_share(lamp: Lamp, position: vec3f, normal: vec3f) -> f32 {
    let face = select(0u, cube_face(position - lamp.position), lamp.shadow_count > 1u);
    let view = shadow_views[lamp.first_shadow + face];
    var clip = view.view_projection * vec4f(position, 1.0);
    clip += view.view_projection * vec4f(normal * (view.normal_offset * clip.w), 0.0);
    let place = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * view.size;
    if !(clip.w > 0.0 && all(place >= vec2f(0.0)) && all(place <= vec2f(view.size))) {
        return 1.0;
    }
    let center = view.origin + clamp(place, vec2f(1.0), vec2f(view.size - 1.01));
    let texel = 1.0 / vec2f(textureDimensions(shadow_atlas));
    let depth = saturate(clip.z / clip.w);
    var sum = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let uv = (center + vec2f(f32(tap & 1u), f32(tap >> 1u)) - 0.5) * texel;
        sum += textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv, view.layer, depth);
    }
    return sum / 4.0;
}

fn incident(lamp: Lamp, f: Fragment, normal: vec3f) -> Incident {
    var light = lamp.axis;
    var strength = 1.0;
    if lamp.kind == LOCAL {
        let distance = max(length(lamp.position - f.position), 1e-9);
        light = (lamp.position - f.position) / distance;
        strength = distance_falloff(distance, lamp.inverse_range, lamp.decay)
            * smooth_ramp(lamp.cone_ramp, dot(light, lamp.axis));
    }
    let n_dot_l = saturate(dot(normal, light));
    strength *= n_dot_l;
    if strength > 0.0 && lamp.shadow_count > 0u && (f.flags & RECEIVES_SHADOW) != 0u {
        strength *= lit_share(lamp, f.position, f.smooth_normal);
    }
    return Incident(light, n_dot_l, strength);
}

fn environment_level(uv: vec2f, level: u32) -> vec3f {
    let size = max(globals.environment_size >> level, MIN_LEVEL_SIZE);
    let place = uv * f32(size - 1u) + vec2f(0.5, f32(level * globals.environment_size) + 0.5);
    return textureSampleLevel(environment, table_sampler, place / vec2f(textureDimensions(environment)), 0.0).rgb;
}

fn environment_radiance(direction: vec3f, roughness: f32) -> vec3f {
    let uv = octahedral_uv(direction);
    let blur = roughness * (2.0 - roughness) * f32(ENVIRONMENT_LEVELS - 1u);
    let level = min(u32(blur), ENVIRONMENT_LEVELS - 2u);
    return mix(environment_level(uv, level), environment_level(uv, level + 1u), blur - f32(level));
}

// The light that leaves a fragment towards the camera.
fn outgoing_radiance(f: Fragment) -> vec3f {
    let view = normalize(globals.eye.xyz - f.position * globals.eye.w);
    let n_dot_v = saturate(dot(f.normal, view));
    let alpha = f.roughness * f.roughness;
    let albedo = textureSampleLevel(specular_albedo, table_sampler, vec2f(f.roughness, n_dot_v), 0.0).xy;
    let diffuse_color = f.color * (1.0 - f.metalness);
    let head_on = mix(f.reflectance, f.color, f.metalness);
    let grazing = mix(f.grazing_reflectance, 1.0, f.metalness);
    // Puts back what a single bounce off the microfacets loses (Turquin 2019).
    let rebound = 1.0 + head_on * (1.0 / (albedo.x + albedo.y) - 1.0);
    let lobe = lobe_direction(f.normal, view, alpha);

    var diffuse_light = globals.ambient;
    var specular_light = globals.ambient;
    if globals.environment_size > 0u {
        diffuse_light += diffuse_radiance(globals.diffuse_harmonics, f.normal);
        specular_light += environment_radiance(lobe, f.roughness);
    }

    var direct = vec3f(0.0);
    for (var index = 0u; index < globals.light_count; index++) {
        let lamp = lamps[index];
        if lamp.kind == HEMISPHERE {
            diffuse_light += mix(lamp.ground, lamp.color, 0.5 + 0.5 * dot(f.normal, lamp.axis)) / PI;
            specular_light += mix(lamp.ground, lamp.color, sky_share(alpha, dot(lobe, lamp.axis))) / PI;
            continue;
        }
        let ray = incident(lamp, f, f.normal);
        if ray.strength <= 0.0 {
            continue;
        }
        let half = normalize_or_zero(ray.light + view);
        let v_dot_h = saturate(dot(view, half));
        let facets = d_ggx(alpha, saturate(dot(f.normal, half))) * v_smith(alpha, ray.n_dot_l, n_dot_v);
        let specular = f_schlick(head_on, grazing, v_dot_h) * rebound * facets;
        let diffuse = diffuse_color * (1.0 - f_schlick(f.reflectance, grazing, v_dot_h)) / PI;
        direct += lamp.color * (specular + diffuse) * ray.strength;
    }

    if f.occlusion < 1.0 {
        diffuse_light *= bounced_occlusion(f.occlusion, diffuse_color);
        specular_light *= bounced_occlusion(specular_occlusion(n_dot_v, f.occlusion, f.roughness), head_on);
    }
    let dielectric = specular_energy(f.reflectance, grazing, albedo);
    let reflected = mix(dielectric, specular_energy(f.color, grazing, albedo), f.metalness);
    return f.emissive + direct + diffuse_light * diffuse_color * (1.0 - dielectric) + specular_light * reflected;
}

// What the coat lets through of `beneath`, and what it reflects (KHR_materials_clearcoat).
fn coated_radiance(f: Fragment, coat: Coat, beneath: vec3f) -> vec3f {
    let view = normalize(globals.eye.xyz - f.position * globals.eye.w);
    let n_dot_v = saturate(dot(coat.normal, view));
    let alpha = coat.roughness * coat.roughness;
    let lobe = lobe_direction(coat.normal, view, alpha);
    let head_on = vec3f(COAT_REFLECTANCE);

    var surrounding = globals.ambient;
    if globals.environment_size > 0u {
        surrounding += environment_radiance(lobe, coat.roughness);
    }
    var direct = vec3f(0.0);
    for (var index = 0u; index < globals.light_count; index++) {
        let lamp = lamps[index];
        if lamp.kind == HEMISPHERE {
            surrounding += mix(lamp.ground, lamp.color, sky_share(alpha, dot(lobe, lamp.axis))) / PI;
            continue;
        }
        let ray = incident(lamp, f, coat.normal);
        let half = normalize_or_zero(ray.light + view);
        let facets = d_ggx(alpha, saturate(dot(coat.normal, half))) * v_smith(alpha, ray.n_dot_l, n_dot_v);
        direct += lamp.color * f_schlick(head_on, 1.0, saturate(dot(view, half))) * (facets * ray.strength);
    }

    let albedo = textureSampleLevel(specular_albedo, table_sampler, vec2f(coat.roughness, n_dot_v), 0.0).xy;
    let open = specular_occlusion(n_dot_v, f.occlusion, coat.roughness);
    let reflected = direct + surrounding * ((COAT_REFLECTANCE * albedo.x + albedo.y) * open);
    return beneath + (reflected - beneath * f_schlick(head_on, 1.0, n_dot_v)) * coat.amount;
}

// The sRGB-encoded colour that a radiance shows as, through the fog.
fn display_color(radiance: vec3f, position: vec3f) -> vec3f {
    // The ceiling keeps the tone mappers' squares finite.
    var color = clamp(radiance, vec3f(0.0), vec3f(1e9));
    switch globals.tone_mapping {
        case 1u: { color = tone_map_neutral(color); }
        case 2u: { color = tone_map_aces(color); }
        default: {}
    }
    let depth = -(globals.view * vec4f(position, 1.0)).z;
    return mix(srgb_encode(color), globals.fog_color, smooth_ramp(globals.fog_ramp, depth));
}
