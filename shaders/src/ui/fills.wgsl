// The colour of a gradient or a picture at a point.

// Where a source's pixels are.
struct Texels {
    // The numbers of its first column and row, and of those after its last.
    bounds: vec4i,
    // The place of its first pixel in the texture.
    origin: vec2i,
}

// Transparent outside the source.
fn load(texture: texture_2d<f32>, texels: Texels, place: vec2i) -> vec4f {
    let inside = all(place >= texels.bounds.xy) && all(place < texels.bounds.zw);
    let index = select(vec2(0), place - texels.bounds.xy + texels.origin, inside);
    return textureLoad(texture, index, 0) * f32(inside);
}

const LINEAR = 0;
const RADIAL = 1;

struct GradientPaint {
    kind: i32,
    tile_origin: vec2f,
    tile_period: vec2f,
    start: vec2f,
    slope: vec2f,
    range: vec2f,
    repeating: bool,
}

fn gradient_color(paint: GradientPaint, texture: texture_2d<f32>, ramp: Texels, point: vec2f) -> vec4f {
    var place = point - paint.tile_origin;
    place -= paint.tile_period * floor(place / max(paint.tile_period, vec2(1e-6)));
    place -= paint.start;
    var offset: f32;
    switch paint.kind {
        case LINEAR: { offset = dot(place, paint.slope); }
        case RADIAL: { offset = length(place * paint.slope); }
        // The nudge keeps `atan2` from its undefined centre.
        default: { offset = fract(atan2(place.x, 1e-9 - place.y) / TAU - paint.slope.x); }
    }
    let along = (offset - paint.range.x) * paint.range.y;
    let column = select(saturate(along), fract(along), paint.repeating) * f32(ramp.bounds.z - 1);
    return load(texture, ramp, vec2(i32(column + 0.5), 0));
}

const CLAMP = 1;
const REPEAT = 2;
const MIRROR = 3;

const NEAREST = 0;
const BILINEAR = 1;

struct PicturePaint {
    origin: vec2f,
    scale: vec2f,
    offset: vec2f,
    window: vec4i,
    extend: vec2i,
    sampling: i32,
    tint: vec4f,
}

// The column or row that stands for one outside a window.
fn extended(index: i32, start: i32, end: i32, extend: i32) -> i32 {
    if extend == CLAMP {
        return clamp(index, start, end - 1);
    }
    if extend < REPEAT {
        return index;
    }
    let period = (end - start) * select(1, 2, extend == MIRROR);
    let folded = ((index - start) % period + period) % period;
    return start + select(folded, min(folded, period - 1 - folded), extend == MIRROR);
}

fn picture_texel(paint: PicturePaint, texture: texture_2d<f32>, texels: Texels, place: vec2i) -> vec4f {
    let x = extended(place.x, paint.window.x, paint.window.z, paint.extend.x);
    let y = extended(place.y, paint.window.y, paint.window.w, paint.extend.y);
    return load(texture, texels, vec2(x, y));
}

// Done by hand, because a sampler would read the neighbours in an atlas.
fn bilinear(paint: PicturePaint, texture: texture_2d<f32>, texels: Texels, place: vec2f) -> vec4f {
    let first = vec2i(floor(place - 0.5));
    let share = fract(place - 0.5);
    let a = picture_texel(paint, texture, texels, first);
    let b = picture_texel(paint, texture, texels, first + vec2(1, 0));
    let c = picture_texel(paint, texture, texels, first + vec2(0, 1));
    let d = picture_texel(paint, texture, texels, first + vec2(1, 1));
    return mix(mix(a, c, share.y), mix(b, d, share.y), share.x);
}

fn picture_color(paint: PicturePaint, texture: texture_2d<f32>, texels: Texels, space: Space, point: vec2f) -> vec4f {
    let place = (point - paint.origin) * paint.scale + paint.offset;
    if paint.sampling == NEAREST {
        return picture_texel(paint, texture, texels, vec2i(floor(place + 1.0 / 1024.0))) * paint.tint;
    }
    let samples = select(4, 1, paint.sampling == BILINEAR);
    var sum = vec4(0.0);
    for (var i = 0; i < samples; i++) {
        let quarter = (vec2f(vec2(i % 2, i / 2)) - 0.5) * select(0.5, 0.0, samples == 1);
        sum += bilinear(paint, texture, texels, place + space.to_local * quarter * paint.scale);
    }
    return sum / f32(samples) * paint.tint;
}

