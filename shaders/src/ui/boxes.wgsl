// The colour of a box, a shadow or a wave at a point. Colours are premultiplied.

struct BoxPaint {
    color: vec4f,
    inner: Outline,
    widths: vec4f,
    side_colors: mat4x4f,
    // For each side: from one dash to the next (0 if solid), a dash's length, and 1 for round dots.
    periods: vec4f,
    lengths: vec4f,
    dots: vec4f,
}

fn box_color(outline: Outline, paint: BoxPaint, space: Space, point: vec2f) -> vec4f {
    let outer = outline_coverage(outline, point, space);
    let inner = outline_coverage(paint.inner, point, space);
    var border = vec4(0.0);
    if inner < outer {
        border = border_color(outline, paint, space, point);
    }
    return border_over_background(border, paint.color, outer, inner);
}

// Two sides meet on the line from the outer corner through the inner one.
fn border_color(outline: Outline, paint: BoxPaint, space: Space, point: vec2f) -> vec4f {
    let depth = (point.xyxy - outline.edges) * INWARDS;
    let widths = paint.widths;
    let upright = select(2, 0, depth.x * widths.z < depth.z * widths.x);
    let level = select(3, 1, depth.y * widths.w < depth.w * widths.y);
    let mitre = vec2(widths[upright], widths[level]);
    var share = f32(mitre.x > 0.0);
    if min(mitre.x, mitre.y) > 0.0 {
        share = sdf_coverage((depth[upright] * mitre.y - depth[level] * mitre.x) / length(mitre.yx / space.density));
    }
    return mix(
        paint.side_colors[level] * dash_coverage(outline, paint, level, space, point),
        paint.side_colors[upright] * dash_coverage(outline, paint, upright, space, point),
        share,
    );
}

fn dash_coverage(outline: Outline, paint: BoxPaint, side: i32, space: Space, point: vec2f) -> f32 {
    let period = paint.periods[side];
    if period <= 0.0 {
        return 1.0;
    }
    let half_dash = paint.lengths[side] / 2.0;
    let middle = midway(outline, paint.inner);
    let axis = (side + 1) % 2;
    // The distances along the border from the middle of the first dash, and across it.
    var place = vec2(point[axis] - outline.edges[axis] - half_dash, point[side % 2] - middle.edges[side]);
    if any(min(outline.radii_x, outline.radii_y) > vec4(0.0)) {
        place = perimeter_place(middle, side, point) - vec2((1.0 - paint.dots[side]) * half_dash, 0.0);
    }
    let along = abs(place.x - period * floor(place.x / period + 0.5));
    let distance = select(along, length(vec2(along, place.y)), paint.dots[side] > 0.0);
    return sdf_coverage((distance - half_dash) * space.density[axis]);
}

// The distances along an outline, clockwise from the end of its top left corner, and across it.
fn perimeter_place(outline: Outline, side: i32, point: vec2f) -> vec2f {
    let depth = (point.xyxy - outline.edges) * INWARDS;
    let arcs = arc_lengths(outline);
    let x = outline.radii_x;
    let y = outline.radii_y;
    // Corner `i` is followed by straight part `i`: the top, right, bottom and left.
    let lead_in = vec4(x.x, y.y, x.z, y.w);
    let straight = (outline.edges.zw - outline.edges.xy).xyxy - lead_in - vec4(x.y, y.z, x.w, y.x);
    let steps = straight + arcs.yzwx;
    let starts = vec4(0.0, steps.x, steps.x + steps.y, steps.x + steps.y + steps.z);
    for (var corner = 0; corner < 4; corner++) {
        let radii = vec2(x[corner], y[corner]);
        let inside = radii - vec2(depth.xzzx[corner], depth.yyww[corner]);
        if all(min(radii, inside) > vec2(0.0)) {
            let place = select(inside / radii, (inside / radii).yx, corner % 2 == 0);
            let before = (corner + 3) % 4;
            let left = atan2(place.y, place.x) / (TAU / 4.0);
            let across = length(inside) * (1.0 - 1.0 / length(place));
            return vec2(starts[before] + steps[before] - left * arcs[corner], across);
        }
    }
    let part = (side + 3) % 4;
    return vec2(starts[part] + depth[part] - lead_in[part], depth[side]);
}

struct ShadowPaint {
    color: vec4f,
    shape: Outline,
    deviation: f32,
    inset: bool,
}

fn shadow_color(outline: Outline, paint: ShadowPaint, space: Space, point: vec2f) -> vec4f {
    let inside = outline_coverage(outline, point, space);
    let shown = select(1.0 - inside, inside, paint.inset);
    if shown <= 0.0 {
        return vec4(0.0);
    }
    var shade: f32;
    // A pixel's own width blurs by about 0.29, so anything less is no blur.
    if paint.deviation < 0.29 {
        shade = outline_coverage(paint.shape, point, space);
    } else {
        shade = blurred_coverage(paint.shape, point, paint.deviation);
    }
    return paint.color * shown * select(shade, 1.0 - shade, paint.inset);
}

// The standard normal distribution, from Abramowitz and Stegun's formula 7.1.27 for erf.
fn normal_cdf(x: vec4f) -> vec4f {
    let t = min(abs(x), vec4(8.0)) * sqrt(0.5);
    let base = 1.0 + t * (0.278393 + t * (0.230389 + t * (0.000972 + t * 0.078108)));
    let tail = 0.5 / (base * base * base * base);
    return select(1.0 - tail, tail, x < vec4(0.0));
}

// An outline under a Gaussian blur: its rectangle, which has a closed form, less its corners.
fn blurred_coverage(outline: Outline, point: vec2f, deviation: f32) -> f32 {
    let depth = (point.xyxy - outline.edges) * INWARDS / deviation;
    let inside = normal_cdf(depth);
    var coverage = (inside.x + inside.z - 1.0) * (inside.y + inside.w - 1.0);
    for (var corner = 0; corner < 4; corner++) {
        let radii = vec2(outline.radii_x[corner], outline.radii_y[corner]) / deviation;
        let place = vec2(depth.xzzx[corner], depth.yyww[corner]);
        if all(radii > vec2(0.0)) && all(place - radii < vec2(3.0)) && all(place > vec2(-3.0)) {
            coverage -= blurred_corner(place, radii, outline.curvature);
        }
    }
    return saturate(coverage);
}

// The blur of what a corner cuts from its rectangle, summed in eight strips. Lengths are in
// deviations, inwards from the rectangle's corner.
fn blurred_corner(given_place: vec2f, given_radii: vec2f, curvature: f32) -> f32 {
    // The strips run across the nearest part of the curve, not along it.
    let swap = (given_place.y * given_radii.x < given_place.x * given_radii.y) == (curvature >= 0.0);
    let place = select(given_place, given_place.yx, swap);
    let radii = select(given_radii, given_radii.yx, swap);
    let start = max(place.y - 3.0, 0.0);
    let strip = (min(place.y + 3.0, radii.y) - start) / 8.0;
    let exponent = exp2(abs(curvature));
    let outside = normal_cdf(vec4(-place.x));
    var sum = 0.0;
    for (var first = 0.0; first < 8.0; first += 4.0) {
        let y = start + (vec4(0.0, 1.0, 2.0, 3.0) + first) * strip;
        let down = clamp((y + strip / 2.0) / radii.y, vec4(1e-6), vec4(1.0 - 1e-6));
        let height = select(1.0 - down, down, curvature < 0.0);
        let width = pow(max(1.0 - pow(height, vec4(exponent)), vec4(1e-9)), vec4(1.0 / exponent));
        let cut = radii.x * select(1.0 - width, width, curvature < 0.0);
        sum += dot(normal_cdf(y + strip - place.y) - normal_cdf(y - place.y), normal_cdf(cut - place.x) - outside);
    }
    return sum;
}

struct WavePaint {
    color: vec4f,
    thickness: f32,
    wavelength: f32,
}

fn wave_color(outline: Outline, paint: WavePaint, space: Space, point: vec2f) -> vec4f {
    let height = max(outline.edges.w - outline.edges.y - paint.thickness, 0.0) / 2.0;
    let angle = fract((point.x - outline.edges.x) / paint.wavelength) * TAU;
    let off_curve = point.y - (outline.edges.y + outline.edges.w) / 2.0 - height * sin(angle);
    let slope = height * TAU / paint.wavelength * cos(angle);
    let distance = abs(off_curve) / length(vec2(1.0, slope)) - paint.thickness / 2.0;
    return paint.color * min(sdf_coverage(distance * space.density.y), outline_coverage(outline, point, space));
}

