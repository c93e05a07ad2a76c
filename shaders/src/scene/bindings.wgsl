
// The structs mirror those of the same names in `strata_render`, which document their fields.

struct Globals {
    view_projection: mat4x4f,
    view: mat4x4f,
    eye: vec4f,
    diffuse_harmonics: array<vec4f, 9>,
    ambient: vec3f,
    environment_size: u32,
    fog_color: vec3f,
    tone_mapping: u32,
    fog_ramp: vec2f,
    size: vec2f,
    scale: f32,
    light_count: u32,
}

struct Placement {
    columns: array<vec4f, 3>,
    tint: vec3f,
    mesh: u32,
}

struct Surface {
    color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    reflectance: vec3f,
    grazing_reflectance: f32,
    outline_color: vec3f,
    outline_width: f32,
    roughness: f32,
    metalness: f32,
    stroke_width: f32,
    flags: u32,
    clearcoat: f32,
    clearcoat_roughness: f32,
}

const UNLIT = 1u;
const RECEIVES_SHADOW = 2u;
const BLENDS = 4u;
const WIDEST_STROKE = 4096.0f;
const COAT_REFLECTANCE = 0.04f;

struct Lamp {
    position: vec3f,
    kind: u32,
    axis: vec3f,
    inverse_range: f32,
    color: vec3f,
    decay: f32,
    ground: vec3f,
    first_shadow: u32,
    cone_ramp: vec2f,
    shadow_count: u32,
}

const HEMISPHERE = 0u;
const LOCAL = 2u;

struct ShadowView {
    view_projection: mat4x4f,
    origin: vec2f,
    size: f32,
    layer: u32,
    normal_offset: f32,
}

struct MapLayout {
    linear: array<vec4f, 10>,
    offset: array<vec4f, 10>,
    present: u32,
    normal_scale: f32,
    occlusion_strength: f32,
    clearcoat_normal_scale: f32,
}

const ENVIRONMENT_LEVELS = 6u;
const MIN_LEVEL_SIZE = 32u;

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage> placements: array<Placement>;
@group(0) @binding(2) var<storage> surfaces: array<Surface>;
@group(0) @binding(3) var<storage> lamps: array<Lamp>;
@group(0) @binding(4) var<storage> shadow_views: array<ShadowView>;

@group(1) @binding(0) var<uniform> maps: MapLayout;
@group(1) @binding(1) var color_map: texture_2d<f32>;
@group(1) @binding(2) var color_sampler: sampler;
@group(1) @binding(3) var metal_roughness_map: texture_2d<f32>;
@group(1) @binding(4) var metal_roughness_sampler: sampler;
@group(1) @binding(5) var normal_map: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_map: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emissive_map: texture_2d<f32>;
@group(1) @binding(10) var emissive_sampler: sampler;
@group(1) @binding(11) var specular_map: texture_2d<f32>;
@group(1) @binding(12) var specular_sampler: sampler;
@group(1) @binding(13) var specular_color_map: texture_2d<f32>;
@group(1) @binding(14) var specular_color_sampler: sampler;
@group(1) @binding(15) var coat_map: texture_2d<f32>;
@group(1) @binding(16) var coat_sampler: sampler;
@group(1) @binding(17) var coat_roughness_map: texture_2d<f32>;
@group(1) @binding(18) var coat_roughness_sampler: sampler;
@group(1) @binding(19) var coat_normal_map: texture_2d<f32>;
@group(1) @binding(20) var coat_normal_sampler: sampler;

@group(2) @binding(0) var shadow_atlas: texture_depth_2d_array;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;
// Its levels lie below one another, each in the corner of a square as wide as the texture.
@group(2) @binding(2) var environment: texture_2d<f32>;
@group(2) @binding(3) var specular_albedo: texture_2d<f32>;
@group(2) @binding(4) var table_sampler: sampler;
