// Glyphs in bulk, as `gpu/text/bulk.rs` of `strata-render` packs them.

// Every mask, row by row, with a byte for each pixel.
@group(1) @binding(1) var<storage> masks: array<u32>;

struct GlyphInstance {
    @location(0) bounds: vec4i,
    @location(1) clip: vec4u,
    @location(2) start: u32,
    @location(3) color: vec4f,
}

struct Glyph {
    @builtin(position) position: vec4f,
    // The byte that the mask would have for the texture's first pixel, and the bytes in a row.
    @location(0) @interpolate(flat, either) rows: vec2i,
    @location(1) @interpolate(flat, either) color: vec4f,
}

@vertex
fn vertex_glyph(@builtin(vertex_index) vertex: u32, glyph: GlyphInstance) -> Glyph {
    let clip = vec4f(glyph.clip);
    let edges = clamp(rect_edges(vec4f(glyph.bounds)), clip.xyxy, clip.zwzw);
    let first = i32(glyph.start) - glyph.bounds.y * glyph.bounds.z - glyph.bounds.x;
    return Glyph(strip_vertex(vertex, edges + surface.origin.xyxy), vec2(first, glyph.bounds.z), glyph.color);
}

// It is not premultiplied, so that it blends and rounds as glyphon's does.
@fragment
fn fragment_glyph(glyph: Glyph) -> @location(0) vec4f {
    let pixel = vec2i(glyph.position.xy);
    let byte = u32(glyph.rows.x + pixel.y * glyph.rows.y + pixel.x);
    let coverage = f32((masks[byte / 4] >> (byte % 4 * 8)) & 0xff) / 255.0;
    return vec4(glyph.color.rgb, glyph.color.a * coverage);
}
