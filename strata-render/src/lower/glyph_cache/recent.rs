//! The quick way to place a line whose glyphs have been drawn before.
//!
//! Two small tables stand in front of the cache's hash maps. A key has one slot, which it takes over.

use glam::{IVec2, Mat2};
use rustc_hash::FxHashMap;
use strata_layout::text::{FontFace, Glyph};

use super::{Found, GlyphCache, SUBPIXELS, StrikeId};
use crate::compositor::GlyphStyle;
use crate::lower::{GlyphId, PixelRect, PlacedGlyph, glyph_raster::Strike};

/// A face's first thousand glyphs do not meet each other.
const GLYPH_SLOTS: usize = 4096;
const STRIKE_SLOTS: usize = 16;
/// A key has a glyph's number and its subpixel below this bit, and the strike above.
const STRIKE_SHIFT: u32 = 16 + SUBPIXELS.ilog2();

pub(super) struct Recent {
    glyphs: Box<[Mask; GLYPH_SLOTS]>,
    strikes: [Option<(PlainKey, StrikeId)>; STRIKE_SLOTS],
}

/// A face, a size and a tone.
type PlainKey = (u64, u32, u8);

#[derive(Clone, Copy)]
struct Mask {
    key: u32,
    id: GlyphId,
    /// Measured from the glyph's origin.
    edges: [i16; 4],
}

impl Mask {
    const NONE: Self = Self { key: u32::MAX, id: GlyphId(0), edges: [0; 4] };

    /// Returns false if the glyph is off the baseline, or is no known mask.
    #[cold]
    fn take_over(
        &mut self,
        key: u32,
        strike: StrikeId,
        glyph: &Glyph,
        all: &FxHashMap<u64, Found>,
    ) -> bool {
        let subpixel = IVec2::new(key as i32 & (SUBPIXELS - 1), 0);
        let Some(&Found { id, bounds, fits_atlas: true }) =
            all.get(&strike.key(glyph.id, subpixel))
        else {
            return false;
        };
        let edges = [bounds.left, bounds.top, bounds.right, bounds.bottom];
        let fits = edges.iter().all(|&edge| i16::try_from(edge).is_ok());
        if fits {
            *self = Self { key, id, edges: edges.map(|edge| edge as i16) };
        }
        fits && glyph.y == 0.0
    }
}

impl Default for Recent {
    fn default() -> Self {
        Self { glyphs: Box::new([Mask::NONE; GLYPH_SLOTS]), strikes: Default::default() }
    }
}

impl GlyphCache {
    /// The strike of filled, upright text.
    #[inline]
    pub(in crate::lower) fn plain_strike(
        &mut self,
        face: &FontFace,
        size: f32,
        tone: u8,
    ) -> StrikeId {
        let key = (face.id(), size.to_bits(), tone);
        let slot =
            (size as usize + 5 * usize::from(tone) + 3 * usize::from(key.0 as u8)) % STRIKE_SLOTS;
        match self.recent.strikes[slot] {
            Some((known, id)) if known == key => id,
            _ => {
                let (matrix, style) = (Mat2::IDENTITY, GlyphStyle::Fill);
                let id = self.strike(face, &Strike { size, matrix, style, tone, hinted: true });
                self.recent.strikes[slot] = Some((key, id));
                id
            }
        }
    }

    /// Places glyphs along a level baseline and returns the box around them, if all lie on it and
    /// are known masks. `column` counts [`SUBPIXELS`].
    #[inline]
    pub(in crate::lower) fn place_known(
        &mut self,
        strike: StrikeId,
        glyphs: &[Glyph],
        column: impl Fn(&Glyph) -> i32,
        row: i32,
        placed: &mut Vec<PlacedGlyph>,
    ) -> Option<PixelRect> {
        let strike_key =
            (strike.0 < u32::MAX >> STRIKE_SHIFT).then_some(strike.0 << STRIKE_SHIFT)?;
        let (start, first_slot) = (placed.len(), strike.0 as usize * 1361);
        let (mut hull, mut are_known) = (PixelRect::INSIDE_OUT, true);
        let slots = &mut *self.recent.glyphs;
        placed.extend(glyphs.iter().map(|glyph| {
            let column = column(glyph);
            let (x, subpixel) = (column >> SUBPIXELS.ilog2(), column & (SUBPIXELS - 1));
            let own_key = u32::from(glyph.id) * SUBPIXELS as u32 + subpixel as u32;
            let mask = &mut slots[(first_slot + own_key as usize) % GLYPH_SLOTS];
            let key = strike_key | own_key;
            if mask.key != key || glyph.y != 0.0 {
                are_known &= mask.take_over(key, strike, glyph, &self.ids);
            }
            let [left, top, right, bottom] = mask.edges.map(i32::from);
            hull = hull.hull(PixelRect::new(x + left, top, x + right, bottom));
            PlacedGlyph { id: mask.id, x: x + left, y: row + top }
        }));
        if !are_known {
            placed.truncate(start);
        }
        (are_known && !glyphs.is_empty()).then(|| hull.translate(IVec2::new(0, row)))
    }
}
