//! The glyph images that both backends draw from.

mod recent;

use glam::IVec2;
use rustc_hash::FxHashMap;
use strata_layout::text::FontFace;
use swash::scale::ScaleContext;

use super::glyph_raster::{RasterPixels, Strike, rasterize};
use super::{GlyphId, PixelRect};
use crate::compositor::GlyphStyle;
use crate::image::Image;

/// About 40,000 glyphs of body text.
const BUDGET: usize = 8 << 20;
/// What an entry costs besides its pixels.
const OVERHEAD: usize = 80;
/// Larger masks are drawn as pictures, so that they cannot fill the GPU's glyph atlas.
const MAX_MASK_SIDE: u32 = 256;
/// A glyph's position is rounded to a quarter of a pixel.
pub const SUBPIXELS: i32 = 4;

/// Past its budget, the cache is emptied between two frames. That keeps the masks in one block and
/// their numbers dense, and a screenful of glyphs takes only milliseconds to draw again.
#[derive(Default)]
pub struct GlyphCache {
    context: ScaleContext,
    strikes: FxHashMap<StrikeKey, StrikeId>,
    /// The longest side of a texture.
    max_side: u32,
    ids: FxHashMap<u64, Found>,
    recent: recent::Recent,
    entries: Vec<Entry>,
    /// Every mask, row by row, and then [`Self::PADDING`].
    coverage: Vec<u8>,
    images: FxHashMap<u32, Image>,
    bytes: usize,
    /// The bytes that the first frame of this epoch needed.
    working_set: Option<usize>,
    epoch: u64,
    rasterized: u32,
}

type StrikeKey = (u64, u64, u64, u64, u64);

#[derive(Debug, Clone, Copy)]
pub struct StrikeId(u32);

impl StrikeId {
    #[inline]
    fn key(self, glyph: u16, subpixel: IVec2) -> u64 {
        let subpixel = (subpixel.y * SUBPIXELS + subpixel.x) as u64;
        u64::from(self.0) << 32 | u64::from(glyph) << 8 | subpixel
    }
}

/// What placing a glyph needs to know of it.
#[derive(Debug, Clone, Copy)]
pub struct Found {
    pub id: GlyphId,
    /// The pixels, measured from the glyph's origin.
    pub bounds: PixelRect,
    /// Whether it can be drawn as a mask. Otherwise it is a picture.
    pub fits_atlas: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    /// The pixels, measured from the glyph's origin.
    pub bounds: PixelRect,
    /// Whether the glyph has colours of its own, and so no mask.
    pub colored: bool,
    /// The pixels of all the masks before it.
    pub start: usize,
}

impl GlyphCache {
    /// A mask is followed by at least this many bytes, so that a row can be read in whole vectors.
    pub const PADDING: usize = 16;

    pub(super) fn new(max_side: u32) -> Self {
        Self { max_side, ..Self::default() }
    }

    pub(super) fn start_frame(&mut self) {
        self.rasterized = 0;
        // A scene that needs more than the budget must not be rasterised again in every frame.
        let working_set = *self.working_set.get_or_insert(self.bytes);
        if self.bytes > BUDGET.max(2 * working_set) {
            let context = std::mem::take(&mut self.context);
            *self = Self { context, epoch: self.epoch + 1, ..Self::new(self.max_side) };
        }
    }

    /// Changes whenever the [`GlyphId`]s start again.
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// The number of glyphs that this frame has added.
    pub(super) fn rasterized(&self) -> u32 {
        self.rasterized
    }

    #[inline]
    pub(super) fn strike(&mut self, face: &FontFace, strike: &Strike) -> StrikeId {
        let (kind, amount) = match strike.style {
            GlyphStyle::Fill => (0, 0.0),
            GlyphStyle::Stroke { width } => (1, width),
            GlyphStyle::Shadow { blur_radius } => (2, blur_radius),
        };
        let kind = 2 * kind + u8::from(strike.hinted);
        let [a, b, c, d] = strike.matrix.to_cols_array();
        let pair = |low: f32, high: f32| u64::from(high.to_bits()) << 32 | u64::from(low.to_bits());
        let look = u64::from(kind) << 8 | u64::from(strike.tone);
        let key = (face.id(), pair(strike.size, amount), pair(a, b), pair(c, d), look);
        match self.strikes.get(&key) {
            Some(id) => *id,
            None => self.add_strike(key),
        }
    }

    #[cold]
    fn add_strike(&mut self, key: StrikeKey) -> StrikeId {
        let id = StrikeId(self.strikes.len() as u32);
        self.strikes.insert(key, id);
        self.bytes += OVERHEAD;
        id
    }

    /// `subpixel` counts [`SUBPIXELS`] to the right and down.
    #[inline]
    pub(super) fn glyph(
        &mut self,
        face: &FontFace,
        (id, strike): (StrikeId, &Strike),
        glyph: u16,
        subpixel: IVec2,
    ) -> Found {
        let key = id.key(glyph, subpixel);
        loop {
            match self.ids.get(&key) {
                Some(found) => return *found,
                None => self.add(key, face, strike, glyph, subpixel),
            }
        }
    }

    #[cold]
    fn add(&mut self, key: u64, face: &FontFace, strike: &Strike, glyph: u16, subpixel: IVec2) {
        let (id, mut entry) = (GlyphId(self.entries.len() as u32), Entry::default());
        if let Some(raster) =
            rasterize(&mut self.context, face, strike, glyph, subpixel.as_vec2() / SUBPIXELS as f32)
        {
            entry.bounds = PixelRect::of_size(raster.size).translate(raster.offset);
            match raster.pixels {
                RasterPixels::Coverage(coverage) => {
                    entry.start = self.coverage.len().saturating_sub(Self::PADDING);
                    self.coverage.truncate(entry.start);
                    self.coverage.extend_from_slice(&coverage);
                    self.coverage.extend([0; Self::PADDING]);
                    self.bytes += coverage.len();
                }
                RasterPixels::Color(image) => {
                    entry.colored = true;
                    self.bytes += size_of_val(image.pixels());
                    self.images.insert(id.0, image);
                }
            }
        }
        self.bytes += OVERHEAD;
        self.rasterized += 1;
        self.entries.push(entry);
        // An atlas wastes much of its one texture. Later glyphs are pictures, so it never fills.
        let fits_atlas = !(entry.colored || entry.bounds.is_empty())
            && entry.bounds.width().max(entry.bounds.height()) <= MAX_MASK_SIDE
            && entry.start < (self.max_side as usize / 2).pow(2)
            && u16::try_from(id.0).is_ok();
        self.ids.insert(key, Found { id, bounds: entry.bounds, fits_atlas });
    }

    #[inline]
    pub fn entry(&self, id: GlyphId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    /// What the drawing threads need of the cache.
    pub fn masks(&self) -> GlyphMasks<'_> {
        GlyphMasks { entries: &self.entries, coverage: &self.coverage }
    }

    /// The glyph as a picture: white, unless it has colours of its own.
    pub(super) fn image(&mut self, id: GlyphId) -> Image {
        let (mask, [width, height]) =
            GlyphMasks { entries: &self.entries, coverage: &self.coverage }.get(id);
        let image = self.images.entry(id.0).or_insert_with(|| {
            self.bytes += 4 * (width * height) as usize;
            Image::from_fn(width, height, |x, y| [mask[(y * width + x) as usize]; 4])
        });
        image.clone()
    }
}

/// The masks of a [`GlyphCache`].
#[derive(Clone, Copy)]
pub struct GlyphMasks<'a> {
    entries: &'a [Entry],
    coverage: &'a [u8],
}

impl<'a> GlyphMasks<'a> {
    /// Every mask, each from its [`Entry::start`], and then [`GlyphCache::PADDING`].
    pub fn block(&self) -> &'a [u8] {
        self.coverage
    }

    #[inline]
    pub fn size(&self, id: GlyphId) -> [u32; 2] {
        self.entries[id.0 as usize].bounds.size()
    }

    /// The bytes from the start of a mask onwards, and its size.
    #[inline]
    pub fn get(&self, id: GlyphId) -> (&'a [u8], [u32; 2]) {
        let entry = &self.entries[id.0 as usize];
        (&self.coverage[entry.start..], entry.bounds.size())
    }
}

impl std::fmt::Debug for GlyphCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "GlyphCache({} glyphs, {} bytes)", self.entries.len(), self.bytes)
    }
}
