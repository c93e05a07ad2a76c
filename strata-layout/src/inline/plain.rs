//! The commonest paragraph: one text that fits on one line. It needs no breaking and no aligning.

use std::ops::Range;

use strata_style::{
    ComputedStyle, Dirty,
    geom::{Point, Rect},
    types::TextTransform,
};

use super::{
    Opportunity, Paragraph, Piece, PieceKind, TextSource, breaks::can_start, fragments::line_offset,
};
use crate::{
    Changed, Fragment, FragmentKind, Tree,
    compute::{Flow, Mode},
    tree::{Kind, NONE},
    units::step_up,
};

/// With a negative width, a line could overflow before its end.
fn is_simple(piece: &Piece) -> bool {
    matches!(piece.kind, PieceKind::Word | PieceKind::Space) && piece.width >= 0.0
}

/// Where a line of this width starts, if it fits in the band.
#[inline]
fn line_start(style: &ComputedStyle, band: Range<f32>, width: f32) -> Option<f32> {
    let free = band.end - band.start - step_up(width);
    (free >= 0.0).then(|| band.start + line_offset(style.text_align(), free, false))
}

impl Tree {
    /// Makes a paragraph as [`collect`](Self::collect) would, if it is one ASCII word or number.
    #[inline]
    pub(super) fn collect_word(&self, slot: u32, paragraph: &mut Paragraph) -> bool {
        let node = self.node(slot).first_child;
        let only = (node != NONE).then(|| self.node(node));
        let Some(own) =
            only.filter(|own| (own.kind, own.next, own.holder) == (Kind::Text, NONE, slot))
        else {
            return false;
        };
        let (text, style) = (&*self.texts[own.data], self.text_style(slot));
        let breaks = || (1..text.len()).any(|at| can_start(text, at, &[], style.word_break));
        let is_word = text.bytes().all(|byte| byte.is_ascii_graphic())
            && (style.letter_spacing, style.word_spacing) == (0.0, 0.0)
            && style.in_words == Opportunity::None
            && self.computed(slot).text_transform() == TextTransform::None
            && !(self.is_rtl(slot) || style.wraps && breaks());
        if !is_word {
            return false;
        }
        let Paragraph { pieces, glyphs, .. } = paragraph;
        glyphs.clear();
        self.fonts.shaper().shape(style.font, style.size, text, 0..text.len(), false, glyphs);
        pieces.clear();
        pieces.push(Piece {
            node,
            kind: PieceKind::Word,
            start: Opportunity::None,
            level: 0,
            hyphen: false,
            width: glyphs.iter().fold(0.0, |width, glyph| width + glyph.advance),
            glyphs: 0..glyphs.len() as u32,
            end: text.len() as u32,
        });
        (paragraph.is_bidi, paragraph.has_elements, paragraph.fragments_match) = Default::default();
        !paragraph.glyphs.is_empty()
    }

    /// Moves a box's plain line to its place in a new band, if it still fits there.
    #[inline]
    pub(crate) fn slide_plain_line(&mut self, slot: u32, band: Range<f32>) -> bool {
        let (style, data) = (&self.styles[self.node(slot).style].computed, self.node(slot).data);
        let Some(Paragraph {
            plain_width: Some(width),
            fragments_match: true,
            fragments,
            bounds,
            ..
        }) = self.boxes[data].paragraph.as_deref_mut()
        else {
            return false;
        };
        let Some(x) = line_start(style, band, *width).filter(|_| !bounds.is_empty()) else {
            return false;
        };
        (bounds.x, bounds.width) = (x, (x + *width) - x);
        if std::mem::replace(&mut fragments[0].rect.x, x) != x {
            self.report(slot, Changed::FRAGMENTS, Dirty::NONE);
        }
        true
    }

    /// Adds a paragraph to the flow as [`fill_lines`](Self::fill_lines) would, if it is such a line.
    #[inline]
    pub(super) fn place_plain_line(&mut self, flow: &mut Flow, paragraph: &mut Paragraph) -> bool {
        let slot = flow.content.slot;
        let (Some(first), Some(last)) = (paragraph.pieces.first(), paragraph.pieces.last()) else {
            return false;
        };
        let (node, style) = (first.node, self.computed(slot));
        let is_plain = !(paragraph.has_elements || paragraph.is_bidi)
            && (first.kind, last.kind, last.node) == (PieceKind::Word, PieceKind::Word, node)
            && paragraph.pieces.iter().all(is_simple)
            && flow.context.clamp.is_none()
            && style.text_indent().fixed() == Some(0.0)
            && self.has_one_style(std::slice::from_ref(first), slot);
        if !is_plain {
            return false;
        }
        let width = paragraph.pieces.iter().fold(0.0, |width, piece| width + piece.width);
        let (strut, top) = (self.text_style(slot), flow.next_y());
        let Some(x) = line_start(style, flow.band(top, strut.line_height), width) else {
            return false;
        };
        let origin = Point::new(x, top + strut.above);
        let bottom = origin.y + (strut.line_height - strut.above);
        let ascent = strut.metrics.ascent;
        flow.add_line(bottom, origin.y);
        if flow.content.mode == Mode::Measure {
            return true;
        }
        paragraph.bounds =
            Rect::ZERO.union(Rect::from_edges(origin.x, top, origin.x + width, bottom));

        let glyphs = first.glyphs.start..last.glyphs.end;
        let is_changed = match &mut paragraph.fragments[..] {
            [Fragment { rect, kind: FragmentKind::Text { baseline, .. }, source, .. }]
                if paragraph.fragments_match && source.glyphs == glyphs =>
            {
                let has_moved = (rect.x, *baseline) != (origin.x, origin.y);
                (rect.x, rect.y, *baseline) = (origin.x, origin.y - ascent, origin.y);
                has_moved
            }
            _ => {
                let text = paragraph.glyphs[glyphs.start as usize].cluster..last.end;
                let source = TextSource { glyphs, text, ..TextSource::default() };
                let shaped = self.shaped(node, source.glyphs(paragraph));
                let fragment = self.text_fragment(node, origin, shaped, source);
                let is_changed = paragraph.fragments[..] != *std::slice::from_ref(&fragment);
                if is_changed {
                    paragraph.fragments.clear();
                    paragraph.fragments.push(fragment);
                }
                is_changed
            }
        };
        (paragraph.fragments_match, paragraph.plain_width) = (true, Some(width));
        if is_changed {
            self.report(slot, Changed::FRAGMENTS, Dirty::NONE);
        }
        true
    }
}
