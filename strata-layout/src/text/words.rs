//! Shaping through a cache of words.
//!
//! Text is cut before every space and digit. A piece is shaped together with the character that
//! follows it, so kerning across the cut is kept: `74.2%` is looked up as `7|4`, `4.|2` and `2%`.
//! Numbers therefore need only a few hundred entries, which are made in batches. Entries are in
//! em, and serve every size, colour and letter spacing.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    FontFace, FontRequest, ShapedText,
    library::{Library, Match},
    pieces::{Key, Pieces},
};

/// The cache starts afresh at this many glyphs, about 8 MB with their keys.
const GLYPH_BUDGET: usize = 200_000;
/// Longer pieces, such as hashes and addresses, seldom come again.
const LONGEST_KEY: usize = 48;

/// A glyph of a text, in logical order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RunGlyph {
    pub id: u16,
    /// An index for [`Shaper::face`].
    pub face: u16,
    /// Where the glyph's characters start in the text, in bytes.
    pub cluster: u32,
    pub advance: f32,
    pub dx: f32,
    pub dy: f32,
}

impl RunGlyph {
    /// The id of a glyph that has an advance and no ink.
    pub const BLANK: u16 = u16::MAX;
}

/// A resolved [`FontRequest`]. It holds until fonts are added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FontId(u32);

struct Font {
    request: FontRequest,
    primary: Match,
    /// False where a feature looks at whole numbers, as fractions do.
    cuts_numbers: bool,
    /// Where the glyphs of a piece are in `Shaper::glyphs`.
    pieces: Pieces,
    /// What [`Shaper::widest`] has found for ASCII, or zero.
    widest: [f32; 128],
}

pub(crate) struct Shaper {
    pub(super) library: Library,
    ids: FxHashMap<FontRequest, FontId>,
    fonts: Vec<Font>,
    glyphs: Vec<RunGlyph>,
    /// How often the cache missed.
    pub runs_shaped: u64,
    /// Goes up when every [`FontId`] becomes invalid.
    pub version: u32,
}

impl Shaper {
    pub(super) fn new() -> Self {
        Self {
            library: Library::new(&sys_locale::get_locale().unwrap_or_default()),
            ids: FxHashMap::default(),
            fonts: Vec::new(),
            glyphs: Vec::new(),
            runs_shaped: 0,
            version: 0,
        }
    }

    pub(super) fn forget_fonts(&mut self) {
        self.ids.clear();
        self.fonts.clear();
        self.glyphs.clear();
        self.version += 1;
    }

    pub fn select(&mut self, request: &FontRequest) -> FontId {
        if let Some(&id) = self.ids.get(request) {
            return id;
        }
        let id = FontId(self.fonts.len() as u32);
        self.fonts.push(Font {
            primary: self.library.primary(request),
            cuts_numbers: !request.features.iter().any(|(tag, _)| matches!(tag, b"frac" | b"afrc")),
            request: request.clone(),
            pieces: Default::default(),
            widest: [0.0; 128],
        });
        self.ids.insert(request.clone(), id);
        id
    }

    /// The index of the face whose metrics stand for the font.
    pub fn primary_face(&self, font: FontId) -> u16 {
        self.fonts[font.0 as usize].primary.face
    }

    pub fn face(&self, index: u16) -> &FontFace {
        &self.library.faces[usize::from(index)]
    }

    /// Makes glyphs that are in visual order ready to draw.
    pub fn finish(&self, font_size: f32, glyphs: impl Iterator<Item = RunGlyph>) -> ShapedText {
        ShapedText::new(font_size, &self.library.faces, glyphs)
    }

    /// Appends the glyphs of `text[range]`, in pixels, with clusters that index `text`.
    /// The last glyph is kerned against what follows in `text`.
    pub fn shape(
        &mut self,
        font: FontId,
        size: f32,
        text: &str,
        range: Range<usize>,
        rtl: bool,
        out: &mut Vec<RunGlyph>,
    ) {
        let cuts_numbers = self.fonts[font.0 as usize].cuts_numbers && !rtl;
        let mut start = range.start;
        while start < range.end {
            let (length, mut lookahead) = next_piece(&text[start..range.end], cuts_numbers);
            if start + length == range.end && !rtl {
                let next = text[range.end..]
                    .chars()
                    .next()
                    .filter(|next| cuts_numbers || !next.is_ascii_digit());
                lookahead = next.map_or(0, char::len_utf8);
            }
            let key = &text[start..start + length + lookahead];
            let cached = self.fonts[font.0 as usize].pieces.get(Key::new(key, length, rtl));
            let glyphs = cached.unwrap_or_else(|| self.miss(font, key, length, rtl));
            out.extend(self.glyphs[glyphs.start as usize..glyphs.end as usize].iter().map(
                |glyph| RunGlyph {
                    cluster: glyph.cluster + start as u32,
                    advance: glyph.advance * size,
                    dx: glyph.dx * size,
                    dy: glyph.dy * size,
                    ..*glyph
                },
            ));
            start += length;
        }
    }

    /// In em, a bound for what a character adds to the width of any text.
    #[inline]
    pub fn widest(&mut self, font: FontId, letter: char) -> f32 {
        match self.fonts[font.0 as usize].widest.get(letter as usize) {
            Some(&known) if known > 0.0 => known,
            _ => self.find_widest(font, letter),
        }
    }

    fn find_widest(&mut self, font: FontId, letter: char) -> f32 {
        // Kerning and alternates add a little, and the joined forms of other scripts more.
        let context = if letter.is_ascii() { 0.125 } else { 0.5 };
        let mut bytes = [0; 4];
        let key = &*if letter.is_control() { ' ' } else { letter }.encode_utf8(&mut bytes);
        let cached = self.fonts[font.0 as usize].pieces.get(Key::new(key, key.len(), false));
        let alone = cached.unwrap_or_else(|| self.miss(font, key, key.len(), false));
        let glyphs = &self.glyphs[alone.start as usize..alone.end as usize];
        let width = glyphs.iter().fold(context, |width, glyph| width + glyph.advance);
        if let Some(known) = self.fonts[font.0 as usize].widest.get_mut(letter as usize) {
            *known = width;
        }
        width
    }

    /// The glyphs of a text that is not cut into pieces, in em.
    #[cfg(test)]
    pub fn shape_whole(&mut self, font: FontId, text: &str) -> Vec<RunGlyph> {
        let (Font { request, primary, .. }, mut glyphs) =
            (&self.fonts[font.0 as usize], Vec::new());
        self.library.shape(request, primary, text, false, &mut glyphs);
        glyphs
    }

    #[cold]
    fn miss(&mut self, font: FontId, key: &str, length: usize, rtl: bool) -> Range<u32> {
        if self.glyphs.len() > GLYPH_BUDGET {
            self.glyphs.clear();
            self.glyphs.shrink_to(GLYPH_BUDGET);
            self.fonts.iter_mut().for_each(|font| font.pieces = Pieces::default());
        }
        self.runs_shaped += 1;
        if !rtl && self.fonts[font.0 as usize].cuts_numbers {
            self.add_other_digits(font, key, length);
        }
        self.add(font, key, length, rtl)
    }

    /// Shapes the first `length` bytes of `key`, in the context of the rest.
    fn add(&mut self, font: FontId, key: &str, length: usize, rtl: bool) -> Range<u32> {
        let Font { request, primary, pieces, .. } = &mut self.fonts[font.0 as usize];
        let start = self.glyphs.len();
        self.library.shape(request, primary, key, rtl, &mut self.glyphs);
        if length < key.len() {
            let cut =
                self.glyphs[start..].iter().position(|glyph| glyph.cluster as usize >= length);
            self.glyphs.truncate(start + cut.unwrap_or(0));
            // A ligature swallowed the character that belongs to the next piece.
            if cut.is_none() {
                self.library.shape(request, primary, &key[..length], rtl, &mut self.glyphs);
            }
        }
        let range = start as u32..self.glyphs.len() as u32;
        if key.len() <= LONGEST_KEY {
            pieces.insert(Key::new(key, length, rtl), range.clone());
        }
        range
    }

    /// Caches what a piece of a number becomes when the number changes.
    fn add_other_digits(&mut self, font: FontId, key: &str, length: usize) {
        let first = key.starts_with(|c: char| c.is_ascii_digit());
        let last = length < key.len() && key.ends_with(|c: char| c.is_ascii_digit());
        let middle = &key[usize::from(first)..key.len() - usize::from(last)];
        match (first, last) {
            (true, true) if matches!(middle, "" | "." | "," | ":") => {
                self.add_digit_pairs(font, middle)
            }
            (true, false) | (false, true) if middle.len() <= 4 => {
                for digit in 0..10 {
                    let other =
                        if first { format!("{digit}{middle}") } else { format!("{middle}{digit}") };
                    if other != key {
                        self.add(font, &other, length, false);
                    }
                }
            }
            _ => return,
        }
        // A number that gains a digit needs the plain pairs.
        if self.fonts[font.0 as usize].pieces.get(Key::new("00", 1, false)).is_none() {
            self.add_digit_pairs(font, "");
        }
    }

    /// Caches all hundred pairs of digits around `middle`, from one shaped run.
    fn add_digit_pairs(&mut self, font: FontId, middle: &str) {
        let Font { request, primary, pieces, .. } = &mut self.fonts[font.0 as usize];
        let text: String =
            (0..100).map(|pair| format!("{}{middle}{} ", pair / 10, pair % 10)).collect();
        let mut run = Vec::new();
        self.library.shape(request, primary, &text, false, &mut run);
        if run.len() != text.len() {
            return;
        }
        let length = 1 + middle.len();
        for (key, glyphs) in text.split_terminator(' ').zip(run.chunks(length + 2)) {
            let start = self.glyphs.len() as u32;
            self.glyphs.extend(
                (0..).zip(&glyphs[..length]).map(|(cluster, glyph)| RunGlyph { cluster, ..*glyph }),
            );
            pieces.insert(Key::new(key, length, false), start..start + length as u32);
        }
    }
}

/// The length of the first piece of `text`, and of the context that it is shaped with.
#[inline]
fn next_piece(text: &str, cuts_numbers: bool) -> (usize, usize) {
    // The lead bytes of U+4000 to U+9FFF. Han ideographs neither join nor kern, and have no spaces.
    let is_ideograph = |byte: u8| (0xe4..=0xe9).contains(&byte);
    let bytes = text.as_bytes();
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        if byte == b' ' || cuts_numbers && byte.is_ascii_digit() {
            return (at, 1);
        } else if is_ideograph(byte) {
            return (at, 0);
        }
    }
    (bytes.len(), 0)
}
