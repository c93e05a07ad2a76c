//! Draws items into some rows of a surface.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use smallvec::SmallVec;

use super::fills::Texels;
use super::patch::PlacedPatch;
use super::rows::{self, solid_columns};
use super::span;
use super::trace::trace_color;
use crate::image::Pixel;
use crate::lower::{
    Clip, Draw, GlyphMasks, Item, Paint, PixelRect, PlacedGlyph, Plan, Quad, Source, Space,
    TracePaint, floor,
};

/// Everything that a pass reads.
pub struct Inputs<'a> {
    pub plan: &'a Plan,
    pub masks: GlyphMasks<'a>,
    /// One for each quad.
    pub patches: &'a [Option<PlacedPatch>],
    pub slots: &'a [Vec<Pixel>],
    /// The pixels and size of each scene's picture.
    pub scenes: &'a [(&'a [Pixel], [u32; 2])],
}

impl Inputs<'_> {
    fn texels(&self, source: Source) -> Texels<'_> {
        let (pixels, bounds) = match source {
            Source::Image(index) => {
                let image = &self.plan.images[index];
                (image.pixels(), PixelRect::of_size([image.width(), image.height()]))
            }
            Source::Scene(index) => {
                (self.scenes[index].0, PixelRect::of_size(self.scenes[index].1))
            }
            Source::Surface(id) => {
                let surface = &self.plan.surfaces[id.0];
                surface
                    .slot
                    .map_or_else(Default::default, |slot| (&self.slots[slot][..], surface.bounds))
            }
        };
        Texels { pixels, bounds }
    }
}

/// Whole rows of a surface.
pub struct Band<'a> {
    pub pixels: &'a mut [Pixel],
    pub bounds: PixelRect,
}

impl Band<'_> {
    pub fn draw(&mut self, inputs: &Inputs, items: &[Item]) {
        for item in items {
            let pixels = item.pixels.intersect(self.bounds);
            if pixels.is_empty() {
                continue;
            }
            match &item.draw {
                Draw::Clear(color) => {
                    let color = span::premultiply(*color);
                    self.runs(pixels).for_each(|(_, run)| run.fill(color));
                }
                Draw::Fill(_, color) => {
                    let color = span::premultiply(*color);
                    self.runs(pixels).for_each(|(_, run)| span::fill(run, color));
                }
                Draw::Glyphs(range, color) => {
                    let glyphs = &inputs.plan.glyphs[range.start as usize..range.end as usize];
                    let color = span::premultiply(*color);
                    dispatch!(*span::LEVEL, simd => self.draw_glyphs(simd, inputs.masks, glyphs, pixels, color));
                }
                Draw::Quad(index) => {
                    let quad = &inputs.plan.quads[*index as usize];
                    if let Paint::Trace(paint) = &quad.paint {
                        self.draw_trace(inputs.plan, quad, paint, pixels);
                    } else if let Some(patch) = &inputs.patches[*index as usize] {
                        self.draw_clipped(inputs.plan, quad, pixels, |run, left, y| {
                            patch.draw_row(run, left, y)
                        });
                    } else {
                        let sources = quad.paint.sources().map(|source| {
                            source.map(|source| inputs.texels(source)).unwrap_or_default()
                        });
                        self.draw_clipped(inputs.plan, quad, pixels, |run, left, y| {
                            rows::draw_row(quad, &sources, run, left, y)
                        });
                    }
                }
            }
        }
    }

    /// Each row of a rectangle, with its number.
    #[inline]
    pub fn runs(&mut self, pixels: PixelRect) -> impl Iterator<Item = (i32, &mut [Pixel])> {
        let (stride, start) = (self.bounds.width() as usize, self.index(pixels.left, pixels.top));
        pixels
            .rows()
            .zip(self.pixels[start..].chunks_mut(stride))
            .map(move |(y, row)| (y, &mut row[..pixels.width() as usize]))
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.bounds.top) as usize * self.bounds.width() as usize
            + (x - self.bounds.left) as usize
    }

    #[inline(always)]
    fn draw_glyphs<S: Simd>(
        &mut self,
        simd: S,
        masks: GlyphMasks,
        glyphs: &[PlacedGlyph],
        clip: PixelRect,
        color: Pixel,
    ) {
        let stride = self.bounds.width() as usize;
        for glyph in glyphs {
            let (mask, [width, height]) = masks.get(glyph.id);
            let pixels =
                PixelRect::new(glyph.x, glyph.y, glyph.x + width as i32, glyph.y + height as i32)
                    .intersect(clip);
            if pixels.is_empty() {
                continue;
            }
            let from =
                (pixels.top - glyph.y) as usize * width as usize + (pixels.left - glyph.x) as usize;
            let to = self.index(pixels.left, pixels.top);
            for row in 0..pixels.height() as usize {
                let (run, mask) =
                    (&mut self.pixels[to + row * stride..], &mask[from + row * width as usize..]);
                span::fill_masked(simd, run, mask, pixels.width() as usize, color);
            }
        }
    }

    fn draw_trace(&mut self, plan: &Plan, quad: &Quad, paint: &TracePaint, pixels: PixelRect) {
        let Quad { outline, space, .. } = quad;
        let clips: SmallVec<[_; 4]> =
            plan.clip_chain(quad.clip).filter(|clip| !clip.safe.contains(pixels)).collect();
        let uncut = clips.is_empty()
            && *space == Space::DEVICE
            && PixelRect::around(outline.edges).edges() == outline.edges;
        for x in pixels.columns() {
            let rows = floor(paint.extent(&plan.columns, x) + 0.5);
            for y in rows.x.max(pixels.top)..rows.y.min(pixels.bottom) {
                let (point, index) = (space.point(x, y), self.index(x, y));
                let coverage = if uncut {
                    1.0
                } else {
                    space.coverage(outline, point) * clip_coverage(&clips, x, y)
                };
                let color = trace_color(outline, paint, &plan.columns, space, point) * coverage;
                self.pixels[index] = span::over(span::pack(color), self.pixels[index]);
            }
        }
    }

    /// Calls `draw_row` with runs, their first columns and their rows. Where the quad's clips cover
    /// a pixel only partly, the result is mixed with what was there before.
    #[inline]
    fn draw_clipped(
        &mut self,
        plan: &Plan,
        quad: &Quad,
        pixels: PixelRect,
        draw_row: impl Fn(&mut [Pixel], i32, i32),
    ) {
        if quad.clip.is_none() {
            return self.runs(pixels).for_each(|(y, run)| draw_row(run, pixels.left, y));
        }
        let clips: SmallVec<[_; 4]> =
            plan.clip_chain(quad.clip).filter(|clip| !clip.safe.contains(pixels)).collect();
        let convex = clips.iter().all(|clip| clip.outline.is_convex());
        for (y, run) in self.runs(pixels) {
            let whole =
                solid_columns(pixels.columns(), |x| convex && clip_coverage(&clips, x, y) >= 1.0);
            let local = |columns: Range<i32>| {
                (columns.start - pixels.left) as usize..(columns.end - pixels.left) as usize
            };
            draw_row(&mut run[local(whole.clone())], whole.start, y);
            for edge in [pixels.left..whole.start, whole.end..pixels.right] {
                for (x, pixel) in edge.clone().zip(&mut run[local(edge)]) {
                    let coverage = (clip_coverage(&clips, x, y) * 255.0 + 0.5) as u8;
                    if coverage > 0 {
                        let mut drawn = [*pixel];
                        draw_row(&mut drawn, x, y);
                        *pixel = span::mix(*pixel, drawn[0], coverage);
                    }
                }
            }
        }
    }
}

#[inline]
fn clip_coverage(clips: &[&Clip], x: i32, y: i32) -> f32 {
    clips.iter().map(|clip| clip.space.coverage(&clip.outline, clip.space.point(x, y))).product()
}
