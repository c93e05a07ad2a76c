// The geometry of a box with shaped corners.
//
// A vector of sides runs left, top, right, bottom. One of corners runs clockwise from the top left.

const TAU = 6.283185307;
// Turns widths into the steps that take each edge inwards.
const INWARDS = vec4(1.0, 1.0, -1.0, -1.0);

struct Outline {
    edges: vec4f,
    radii_x: vec4f,
    radii_y: vec4f,
    // The K of `corner-shape: superellipse(K)`.
    curvature: f32,
}

// The coordinates that a quad is shaded in.
struct Space {
    to_local: mat2x2f,
    // The device pixels across one local unit, along each local axis.
    density: vec2f,
}

fn sdf_coverage(distance: f32) -> f32 {
    return saturate(0.5 - distance);
}

// The signed distance to one corner's curve, in device pixels. `outwards` is measured in radii from
// the corner's centre.
fn corner_distance(outwards: vec2f, per_radius: vec2f, curvature: f32, to_local: mat2x2f) -> f32 {
    // A concave corner is the convex one about the opposite centre.
    let place = max(select(outwards, 1.0 - outwards, curvature < 0.0), vec2(1e-6));
    var norm = length(place);
    var slope = place / norm;
    if curvature != 1.0 {
        // Dividing by the larger part first keeps the powers finite for any exponent.
        let exponent = exp2(abs(curvature));
        let larger = max(place.x, place.y);
        let powers = pow(place / larger, vec2(exponent));
        norm = larger * pow(powers.x + powers.y, 1.0 / exponent);
        slope = pow(place / norm, vec2(exponent - 1.0));
    }
    let distance = (norm - 1.0) / length((slope * per_radius) * to_local);
    return select(distance, -distance, curvature < 0.0);
}

// The largest signed distance to the curves of the corners in whose boxes a point lies.
fn corners_distance(outline: Outline, point: vec2f, to_local: mat2x2f) -> f32 {
    let depth = (point.xyxy - outline.edges) * INWARDS;
    let x = outline.radii_x - depth.xzzx;
    let y = outline.radii_y - depth.yyww;
    let within = min(min(x, y), min(outline.radii_x, outline.radii_y)) > vec4(0.0);
    var distance = -1e30;
    if any(within) {
        for (var i = 0; i < 4; i++) {
            if within[i] {
                let per_radius = 1.0 / vec2(outline.radii_x[i], outline.radii_y[i]);
                // Under a skew, the two diagonals stretch differently.
                let mirrored = per_radius * vec2(select(-1.0, 1.0, i % 2 == 0), 1.0);
                let place = vec2(x[i], y[i]) * per_radius;
                distance = max(distance, corner_distance(place, mirrored, outline.curvature, to_local));
            }
        }
    }
    return distance;
}

// The share of the device pixel around a local point that an outline covers.
fn outline_coverage(outline: Outline, point: vec2f, space: Space) -> f32 {
    let inside = saturate((point.xyxy - outline.edges) * INWARDS * space.density.xyxy + 0.5);
    let slabs = max(inside.xy + inside.zw - 1.0, vec2(0.0));
    return min(slabs.x * slabs.y, sdf_coverage(corners_distance(outline, point, space.to_local)));
}

// The line down the middle of a border.
fn midway(outer: Outline, inner: Outline) -> Outline {
    return Outline(
        (outer.edges + inner.edges) / 2.0,
        (outer.radii_x + inner.radii_x) / 2.0,
        (outer.radii_y + inner.radii_y) / 2.0,
        outer.curvature,
    );
}

// The length of each corner's quarter ellipse, by Ramanujan's first approximation.
fn arc_lengths(outline: Outline) -> vec4f {
    let a = outline.radii_x;
    let b = outline.radii_y;
    return TAU / 8.0 * (3.0 * (a + b) - sqrt((3.0 * a + b) * (a + 3.0 * b)));
}

