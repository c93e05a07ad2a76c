//! Boxes and shadows as cached nine-slice pictures.
//!
//! Between its corners, an upright box looks the same in every column, and likewise in every row.
//! So it is shaded with all but one of those columns and rows taken out. Boxes of one style then
//! share a small picture whatever their size and place.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use rayon::prelude::*;

use super::{rows, span};
use crate::compositor::blur_reach;
use crate::image::Pixel;
use crate::lower::{Cache, Dashes, INWARDS, Outline, Paint, PixelRect, Plan, Quad, Space};

const BUDGET: usize = 16 << 20;
/// A larger patch would take longer to shade than most damage, and crowd the cache.
const MAX_PIXELS: u64 = 1 << 19;
/// Patches this large are shaded on several threads.
const PARALLEL_PIXELS: usize = 1 << 13;

/// The bits of all that a shrunken quad's pixels depend on.
type Key = [u32; 34];

pub struct Patches {
    cache: Cache<Key, Arc<[Pixel]>>,
    placed: Vec<Option<PlacedPatch>>,
}

pub struct PlacedPatch {
    pixels: Arc<[Pixel]>,
    slices: Slices,
}

#[derive(Clone, Copy)]
struct Slices {
    /// The pixels of the whole quad.
    bounds: PixelRect,
    /// The column and the row of the patch that stand for several.
    cut: IVec2,
    /// How many more of them the quad has.
    removed: IVec2,
}

impl Patches {
    pub fn new() -> Self {
        Self { cache: Cache::new(BUDGET), placed: Vec::new() }
    }

    /// Finds or shades the patch of every quad that can have one.
    pub fn prepare(&mut self, plan: &Plan) {
        self.cache.start_frame();
        self.placed.clear();
        self.placed.extend(plan.quads.iter().map(|quad| {
            let (slices, shrunken, key) = shrink(quad)?;
            let pixels = self.cache.get_or_insert(key, || {
                let pixels = shade(&shrunken, slices.size());
                (pixels.clone(), size_of_val(&*pixels))
            });
            Some(PlacedPatch { pixels: pixels.clone(), slices })
        }));
    }

    /// One for each quad of the plan.
    pub fn placed(&self) -> &[Option<PlacedPatch>] {
        &self.placed
    }
}

impl Slices {
    fn size(&self) -> IVec2 {
        IVec2::new(self.bounds.width() as i32, self.bounds.height() as i32) - self.removed
    }

    /// Moves an outline to the patch's coordinates.
    fn shrink(&self, outline: &mut Outline) {
        let edges = outline.edges - self.bounds.edges().xyxy();
        let (cut, removed) = (self.cut.as_vec2().xyxy(), self.removed.as_vec2().xyxy());
        outline.edges = Vec4::select(edges.cmpgt(cut), (edges - removed).max(cut), edges);
    }
}

/// The edges of the part of an outline in which neither its sides nor its corners have any effect.
fn plain_part(outline: &Outline, blur: f32) -> Vec4 {
    outline.edges + (outline.corner_reach() + blur) * INWARDS
}

fn shrink(quad: &Quad) -> Option<(Slices, Quad, Key)> {
    if quad.space != Space::DEVICE {
        return None;
    }
    let mut shrunken = *quad;
    let (ink, other, blur, lengths, colors) = match &mut shrunken.paint {
        Paint::Box(paint) if paint.dashes == Dashes::default() => {
            let [left, top, right, bottom] = paint.side_colors;
            (
                quad.outline.edges,
                &mut paint.inner,
                0.0,
                paint.widths,
                [paint.color, left, top, right, bottom],
            )
        }
        Paint::Shadow(paint) => {
            let blur = blur_reach(paint.deviation);
            let ink =
                if paint.inset { quad.outline.edges } else { paint.shape.edges - blur * INWARDS };
            // The negative number keeps shadows apart from boxes, which have widths here.
            (
                ink,
                &mut paint.shape,
                blur,
                Vec4::new(paint.deviation, f32::from(paint.inset), -1.0, 0.0),
                [paint.color; 5],
            )
        }
        _ => return None,
    };
    let bounds = PixelRect::around(ink);
    let mut plain = plain_part(other, blur);
    if !quad.outline.is_empty() {
        let own = plain_part(&quad.outline, 0.0);
        plain = (plain.xy().max(own.xy()), plain.zw().min(own.zw())).into();
    }
    let inside = |place: Vec2| {
        place.as_ivec2().max(bounds.origin()).min(IVec2::new(bounds.right, bounds.bottom))
    };
    let (start, end) = (inside(plain.xy().ceil()), inside(plain.zw().floor()));
    let removed = (end - start - 1).max(IVec2::ZERO);
    let cut = IVec2::select(removed.cmpgt(IVec2::ZERO), start - bounds.origin(), IVec2::ZERO);
    let slices = Slices { bounds, cut, removed };
    if slices.size().min_element() <= 0 || slices.size().as_u64vec2().element_product() > MAX_PIXELS
    {
        return None;
    }
    slices.shrink(other);
    slices.shrink(&mut shrunken.outline);

    let own = &shrunken.outline;
    let vectors =
        [own.edges, own.radii_x, own.radii_y, other.edges, other.radii_x, other.radii_y, lengths];
    let mut key = [own.curvature.to_bits(); 34];
    key[..28].copy_from_slice(bytemuck::cast_slice(&vectors));
    key[28..33].copy_from_slice(&colors.map(|color| u32::from_le_bytes(color.to_array())));
    Some((slices, shrunken, key))
}

fn shade(quad: &Quad, size: IVec2) -> Arc<[Pixel]> {
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let draw = |(y, run): (usize, &mut [Pixel])| {
        rows::draw_row(quad, &Default::default(), run, 0, y as i32)
    };
    if pixels.len() >= PARALLEL_PIXELS {
        crate::workers::run(|| pixels.par_chunks_mut(size.x as usize).enumerate().for_each(draw));
    } else {
        pixels.chunks_mut(size.x as usize).enumerate().for_each(draw);
    }
    pixels.into()
}

impl PlacedPatch {
    /// Draws the quad over a run that starts at column `left` of row `y`.
    #[inline]
    pub fn draw_row(&self, run: &mut [Pixel], left: i32, y: i32) {
        let Slices { bounds, cut, removed } = self.slices;
        let (x, y, width) = (left - bounds.left, y - bounds.top, self.slices.size().x as usize);
        let in_patch =
            |place: i32, cut: i32, removed: i32| (place - (place - cut).clamp(0, removed)) as usize;
        let row = &self.pixels[in_patch(y, cut.y, removed.y) * width..][..width];

        let (before, rest) = run.split_at_mut(((cut.x - x).max(0) as usize).min(run.len()));
        let stretched = (cut.x + removed.x + 1 - x - before.len() as i32).max(0) as usize;
        let (middle, after) = rest.split_at_mut(stretched.min(rest.len()));
        let resumed = in_patch(x + (before.len() + middle.len()) as i32, cut.x, removed.x);
        span::blend(before, &row[(x as usize).min(width)..][..before.len()], 255);
        span::fill(middle, row[cut.x as usize]);
        span::blend(after, &row[resumed..][..after.len()], 255);
    }
}
