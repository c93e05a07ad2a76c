// Blurs, colour matrices, blend modes and masks, on premultiplied colour.

fn blur_weight(distance: f32, deviation: f32) -> f32 {
    return exp(-0.5 * distance * distance / (deviation * deviation));
}

struct BlurPaint {
    direction: vec2i,
    deviation: f32,
    radius: i32,
}

fn blur_color(paint: BlurPaint, texture: texture_2d<f32>, texels: Texels, place: vec2i) -> vec4f {
    var sum = vec4(0.0);
    var total = 0.0;
    for (var distance = -paint.radius; distance <= paint.radius; distance++) {
        let weight = blur_weight(f32(distance), paint.deviation);
        sum += weight * load(texture, texels, place + paint.direction * distance);
        total += weight;
    }
    return sum / total;
}

fn unpremultiplied(color: vec4f) -> vec3f {
    return min(color.rgb / max(color.a, 1e-6), vec3(1.0));
}

// From sRGB to linear light (IEC 61966-2-1).
fn linear_premultiplied(color: vec4f) -> vec4f {
    let encoded = unpremultiplied(color);
    let light = select(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, encoded <= vec3(0.04045));
    return vec4(light, 1.0) * color.a;
}

struct RecolorPaint {
    matrix: mat3x3f,
    offset: vec3f,
    opacity: f32,
}

fn recolor(paint: RecolorPaint, color: vec4f) -> vec4f {
    return vec4(saturate(paint.matrix * unpremultiplied(color) + paint.offset), 1.0) * (color.a * paint.opacity);
}

const ADD = 0;
const SUBTRACT = 1;
const INTERSECT = 2;

// CSS Masking 1 §7.8 and §7.10.1.
fn mask_color(composite: i32, luminance: bool, mask: vec4f, below: vec4f) -> vec4f {
    let value = select(mask.a, dot(mask.rgb, vec3(0.2125, 0.7154, 0.0721)), luminance);
    switch composite {
        case ADD: { return value + below * (1.0 - value); }
        case SUBTRACT: { return vec4(value * (1.0 - below.a)); }
        case INTERSECT: { return below * value; }
        default: { return value * (1.0 - below.a) + below * (1.0 - value); }
    }
}

const MULTIPLY = 1;
const SCREEN = 2;
const OVERLAY = 3;
const DARKEN = 4;
const LIGHTEN = 5;
const COLOR_DODGE = 6;
const COLOR_BURN = 7;
const HARD_LIGHT = 8;
const SOFT_LIGHT = 9;
const DIFFERENCE = 10;
const EXCLUSION = 11;
const HUE = 12;
const SATURATION = 13;
const COLOR = 14;
const LUMINOSITY = 15;
const PLUS_LIGHTER = 16;

// The colour that, drawn source-over on `below`, mixes `source` with it (Compositing and Blending 1 §6).
fn blend_color(mode: i32, source: vec4f, below: vec4f) -> vec4f {
    if mode == PLUS_LIGHTER {
        let sum = min(source + below, vec4(1.0));
        let alpha = (sum.a - below.a) / max(1.0 - below.a, 1e-6);
        return vec4((sum - below * (1.0 - alpha)).rgb, alpha);
    }
    let color = unpremultiplied(source);
    return vec4(mix(color, blend_function(mode, unpremultiplied(below), color), below.a), 1.0) * source.a;
}

// B(Cb, Cs) of Compositing and Blending 1 §10.
fn blend_function(mode: i32, b: vec3f, s: vec3f) -> vec3f {
    switch mode {
        case MULTIPLY: { return b * s; }
        case SCREEN: { return b + s - b * s; }
        case OVERLAY: { return hard_light(s, b); }
        case DARKEN: { return min(b, s); }
        case LIGHTEN: { return max(b, s); }
        case COLOR_DODGE: { return min(b / max(1.0 - s, vec3(1e-6)), vec3(1.0)); }
        case COLOR_BURN: { return 1.0 - min((1.0 - b) / max(s, vec3(1e-4)), vec3(1.0)); }
        case HARD_LIGHT: { return hard_light(b, s); }
        case SOFT_LIGHT: {
            let lifted = select(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, b <= vec3(0.25));
            return b + (2.0 * s - 1.0) * select(lifted - b, b * (1.0 - b), s <= vec3(0.5));
        }
        case DIFFERENCE: { return abs(b - s); }
        case EXCLUSION: { return b + s - 2.0 * b * s; }
        case HUE: { return with_luminosity(with_saturation(s, b), b); }
        case SATURATION: { return with_luminosity(with_saturation(b, s), b); }
        case COLOR: { return with_luminosity(s, b); }
        case LUMINOSITY: { return with_luminosity(b, s); }
        default: { return s; }
    }
}

fn hard_light(b: vec3f, s: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, s <= vec3(0.5));
}

fn min_element(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn max_element(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// A colour with the saturation of `model`.
fn with_saturation(color: vec3f, model: vec3f) -> vec3f {
    let range = max_element(color) - min_element(color);
    // Less than this is the noise of dividing by alpha, and would be blown up to a full hue.
    if range < 1e-3 {
        return vec3(0.0);
    }
    return (color - min_element(color)) * (max_element(model) - min_element(model)) / range;
}

// A colour with the luminosity of `model`, drawn towards grey as far as keeps it in range.
fn with_luminosity(color: vec3f, model: vec3f) -> vec3f {
    let weights = vec3(0.3, 0.59, 0.11);
    let goal = dot(model, weights);
    let tint = color - dot(color, weights);
    let room = min(goal / max(-min_element(tint), 1e-6), (1.0 - goal) / max(max_element(tint), 1e-6));
    return goal + tint * min(room, 1.0);
}

