//! Inline layout (CSS 2.1 §9.4.2, §10.8; CSS Text 3).
//!
//! A block container's content is flattened once into a [`Paragraph`]: a list of shaped pieces that
//! no line break can split. For each width, the pieces are broken into lines and the lines aligned.

mod breaks;
mod caret;
mod collect;
mod even;
mod fragments;
mod line;
mod lines;
mod plain;
mod segment;
mod widths;

use std::ops::Range;

use smallvec::SmallVec;
use strata_style::{
    Dirty,
    geom::Rect,
    types::{
        Hyphens, LineHeight, OverflowWrap, TextTransform, TextWrapMode, WhiteSpaceCollapse,
        WordBreak,
    },
};

pub(crate) use self::{collect::Collector, line::LineBuffers};
use crate::{
    Changed, Fragment, Tree,
    boxes::Flags,
    pool::{recycle, recycle_small},
    text::{FontId, FontMetrics, FontRequest, RunGlyph},
    units::{sane, sane_font_size},
};

#[derive(Default)]
pub(crate) struct Paragraph {
    pieces: SmallVec<[Piece; 1]>,
    /// In logical order. Clusters are offsets into the text of the glyph's own node.
    glyphs: Vec<RunGlyph>,
    /// Whether any piece runs from right to left.
    is_bidi: bool,
    /// Whether there is more than text.
    has_elements: bool,
    /// Whether `fragments` was made from the glyphs as they are now.
    fragments_match: bool,
    /// The width of the text, if it was last placed as a plain line.
    plain_width: Option<f32>,
    pub fragments: SmallVec<[Fragment; 1]>,
    /// The area of the lines.
    pub bounds: Rect,
}

impl Paragraph {
    pub fn recycle(&mut self) {
        recycle_small(&mut self.pieces);
        recycle(&mut self.glyphs);
        recycle_small(&mut self.fragments);
    }
}

#[derive(Clone, Debug)]
struct Piece {
    node: u32,
    kind: PieceKind,
    /// Whether a line can start here.
    start: Opportunity,
    /// The bidi embedding level.
    level: u8,
    /// Whether a line that ends here gets a hyphen.
    hyphen: bool,
    /// Text has its width from the start. The others get theirs for each containing block.
    width: f32,
    glyphs: Range<u32>,
    /// Where the piece ends in its node's text.
    end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PieceKind {
    Word,
    /// A space that vanishes at the end of a line.
    Space,
    /// Preserved spaces that may overflow the end of a line.
    Hanging,
    Tab,
    /// The start of an inline element.
    Open,
    Close,
    /// A `<br>`, or a preserved line feed.
    Break,
    Atomic,
    Bullet,
    Block,
    Float,
    OutOfFlow,
}

impl PieceKind {
    fn is_text(self) -> bool {
        matches!(self, Self::Word | Self::Space | Self::Hanging | Self::Tab)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Opportunity {
    None,
    /// Only if the line has no other, and not for the min-content width: `overflow-wrap: break-word`.
    Emergency,
    /// Only if the line has no other: `overflow-wrap: anywhere`.
    Anywhere,
    Soft,
}

/// Where a text fragment comes from, for carets.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TextSource {
    glyphs: Range<u32>,
    /// The bytes of the node's text.
    text: Range<u32>,
    /// What justification or a tab stop adds to each space.
    stretch: f32,
    rtl: bool,
}

/// What inline layout needs of a style, resolved against the fonts.
#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    font: FontId,
    size: f32,
    pub metrics: FontMetrics,
    pub line_height: f32,
    /// From the top of an inline box, with its leading, down to the baseline.
    pub above: f32,
    /// Whether `line-height` is `normal`.
    follows_font: bool,
    letter_spacing: f32,
    word_spacing: f32,
    collapse: WhiteSpaceCollapse,
    wraps: bool,
    word_break: WordBreak,
    hyphenates: bool,
    /// What there is between two letters.
    in_words: Opportunity,
}

impl Tree {
    #[inline]
    pub(crate) fn text_style(&self, slot: u32) -> &TextStyle {
        let entry = self.entry(slot);
        entry.text.get_or_init(|| {
            let style = &entry.computed;
            let finite =
                |spacing: f32| if spacing.is_nan() { 0.0 } else { spacing.clamp(-1e4, 1e4) };
            let letter_spacing = finite(style.letter_spacing());
            let mut shaper = self.fonts.shaper();
            let (font, size) =
                (shaper.select(&FontRequest::of(style)), sane_font_size(style.font_size()));
            let metrics = shaper.face(shaper.primary_face(font)).metrics(size, self.scale);
            let normal = metrics.normal_line_height();
            let line_height =
                style.line_height().resolve(size).map_or(normal, |height| sane(height).max(0.0));
            let wraps = style.text_wrap_mode() == TextWrapMode::Wrap;
            TextStyle {
                font,
                size,
                metrics,
                line_height,
                above: metrics.baseline(line_height, self.scale),
                follows_font: style.line_height() == LineHeight::Normal,
                letter_spacing,
                word_spacing: finite(style.word_spacing()),
                collapse: style.white_space_collapse(),
                wraps,
                word_break: style.word_break(),
                hyphenates: style.hyphens() == Hyphens::Manual,
                in_words: match style.overflow_wrap() {
                    OverflowWrap::BreakWord if wraps => Opportunity::Emergency,
                    OverflowWrap::Anywhere if wraps => Opportunity::Anywhere,
                    _ => Opportunity::None,
                },
            }
        })
    }

    /// A bound for the width of `text` in a node's style, found without shaping its words.
    pub(crate) fn widest(&self, slot: u32, text: &str) -> f32 {
        let (style, mut shaper) = (self.text_style(slot), self.fonts.shaper());
        let spacing = style.letter_spacing.max(0.0) + style.word_spacing.max(0.0);
        let mut width = |letter| shaper.widest(style.font, letter) * style.size + spacing;
        match self.computed(slot).text_transform() {
            TextTransform::None => text.chars().map(width).sum(),
            _ => text.chars().fold(0.0, |sum, letter| {
                let upper: f32 = letter.to_uppercase().map(&mut width).sum();
                sum + upper.max(letter.to_lowercase().map(&mut width).sum())
            }),
        }
    }

    /// Runs `work` with a box's paragraph, which is out of the tree meanwhile.
    #[inline]
    fn with_paragraph<T>(
        &mut self,
        slot: u32,
        work: impl FnOnce(&mut Self, &mut Paragraph) -> T,
    ) -> T {
        let own = self.boxed_mut(slot);
        let mut paragraph = own.paragraph.take().unwrap_or_default();
        if own.flags.contains(Flags::STALE_TEXT) {
            own.flags -= Flags::STALE_TEXT;
            if !self.collect_word(slot, &mut paragraph) {
                self.collect(slot, &mut paragraph);
            }
        }
        let result = work(self, &mut paragraph);
        self.boxed_mut(slot).paragraph = Some(paragraph);
        result
    }

    /// For a box that no longer has lines.
    #[inline]
    pub(crate) fn clear_fragments(&mut self, slot: u32) {
        if let Some(paragraph) = &mut self.boxed_mut(slot).paragraph
            && !paragraph.fragments.is_empty()
        {
            paragraph.recycle();
            self.report(slot, Changed::FRAGMENTS, Dirty::NONE);
        }
    }
}
