//! Shapes a paragraph's text, and cuts it into pieces.

use std::ops::Range;

use strata_style::types::{VerticalAlign, WhiteSpaceCollapse};
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

use super::{
    Collector, Opportunity, Paragraph, Piece, PieceKind, TextStyle, breaks, collect::Item,
};
use crate::{
    Tree,
    text::{RunGlyph, Shaper, is_invisible},
};

struct Segmenter<'a> {
    collector: &'a Collector,
    paragraph: &'a mut Paragraph,
    /// The piece that a line would start with if it broke in front of the next content: it comes
    /// after the ends of elements, and before their starts.
    boundary: usize,
    /// Whether the style around that point lets lines wrap.
    wraps: bool,
    after_atomic: bool,
    /// How much of `Collector::sources` is behind.
    source: usize,
}

impl Tree {
    pub(super) fn segment(&self, slot: u32, collector: &mut Collector, paragraph: &mut Paragraph) {
        paragraph.pieces.clear();
        paragraph.glyphs.clear();
        (paragraph.has_elements, paragraph.fragments_match) = (false, false);
        breaks::find_opportunities(&collector.text, &mut collector.opportunities);
        let (text, base) = (collector.text.as_str(), u8::from(self.is_rtl(slot)));
        let is_rtl = |c| {
            matches!(
                bidi_class(c),
                BidiClass::R
                    | BidiClass::AL
                    | BidiClass::AN
                    | BidiClass::RLI
                    | BidiClass::RLE
                    | BidiClass::RLO
            )
        };
        paragraph.is_bidi = base == 1 || !text.is_ascii() && text.chars().any(is_rtl);
        let levels = if paragraph.is_bidi {
            BidiInfo::new(text, Level::new(base).ok()).levels
        } else {
            Vec::new()
        };
        let level_at = |at: usize| levels.get(at).map_or(base, Level::number);

        let mut segmenter = Segmenter {
            collector,
            paragraph,
            boundary: 0,
            wraps: false,
            after_atomic: false,
            source: 0,
        };
        for (index, item) in collector.items.iter().enumerate() {
            let style = self.text_style(item.node);
            if item.kind != PieceKind::Word {
                let parent = if item.node == slot { slot } else { self.node(item.node).parent };
                segmenter.element(item, level_at(item.text.start), self.text_style(parent).wraps);
                continue;
            }
            let continues =
                self.text_continues(style, item.text.end, &collector.items[index + 1..], text);
            let mut shaper = self.fonts.shaper();
            let mut start = item.text.start;
            while start < item.text.end {
                let level = level_at(start);
                let rest = &text.as_bytes()[start..item.text.end];
                let ends = |(index, byte): (usize, &u8)| {
                    matches!(byte, b'\n' | b'\t') || level_at(start + index) != level
                };
                let length = rest.iter().enumerate().position(ends).unwrap_or(rest.len());
                match length {
                    0 => segmenter.control(&mut shaper, item.node, style, start, level),
                    _ => {
                        let kerns = continues
                            && start + length == item.text.end
                            && level_at(item.text.end) == level;
                        segmenter.run(
                            &mut shaper,
                            item.node,
                            style,
                            start..start + length,
                            level,
                            kerns,
                        );
                    }
                }
                start += length.max(1);
            }
        }
    }

    /// Whether a text that ends at `end` is shaped together with the next one (CSS Text 3 §7.3).
    #[inline]
    fn text_continues(
        &self,
        style: &TextStyle,
        end: usize,
        following: &[Item],
        text: &str,
    ) -> bool {
        for item in following.iter().take_while(|item| item.text.start == end) {
            match item.kind {
                PieceKind::Word if item.text.is_empty() => {}
                PieceKind::Word => {
                    let next = self.text_style(item.node);
                    return (next.font, next.size) == (style.font, style.size)
                        && !text[end..].starts_with(['\n', '\t']);
                }
                PieceKind::Open | PieceKind::Close => {
                    let right = (item.kind == PieceKind::Close) != self.is_rtl(item.node);
                    let is_shifted =
                        self.computed(item.node).vertical_align() != VerticalAlign::Baseline;
                    if is_shifted || self.inline_edge(item.node, 0.0, right) != 0.0 {
                        return false;
                    }
                }
                _ => return false,
            }
        }
        false
    }
}

impl Segmenter<'_> {
    fn push(&mut self, node: u32, kind: PieceKind, level: u8) -> &mut Piece {
        let glyphs = self.paragraph.glyphs.len() as u32;
        let start = Opportunity::None;
        self.paragraph.pieces.push(Piece {
            node,
            kind,
            start,
            level,
            hyphen: false,
            width: 0.0,
            glyphs: glyphs..glyphs,
            end: 0,
        });
        self.paragraph.pieces.last_mut().expect("just pushed")
    }

    /// Notes that the piece just pushed is content, and whether a line may start in front of it.
    #[inline]
    fn add_content(&mut self, start: Opportunity, wraps: bool) {
        let pieces = &mut self.paragraph.pieces;
        pieces[self.boundary].start = start;
        (self.boundary, self.wraps, self.after_atomic) = (pieces.len(), wraps, false);
    }

    fn element(&mut self, item: &Item, level: u8, parent_wraps: bool) {
        self.paragraph.has_elements = true;
        self.push(item.node, item.kind, level);
        let index = self.paragraph.pieces.len() - 1;
        match item.kind {
            PieceKind::Atomic => {
                let can_start = self.wraps || self.boundary == index && parent_wraps;
                self.add_content(
                    if can_start { Opportunity::Soft } else { Opportunity::None },
                    parent_wraps,
                );
                self.after_atomic = true;
            }
            PieceKind::Bullet | PieceKind::Break | PieceKind::Block => {
                self.add_content(Opportunity::None, false)
            }
            PieceKind::Close | PieceKind::Float | PieceKind::OutOfFlow
                if self.boundary == index =>
            {
                self.boundary += 1;
                self.wraps |= item.kind == PieceKind::Close && parent_wraps;
            }
            _ => {}
        }
    }

    /// The offset in a node's own text for one in the paragraph's. Calls come in rising order.
    #[inline]
    fn source_offset(&mut self, at: usize) -> u32 {
        let (sources, at) = (&self.collector.sources, at as u32);
        while sources.get(self.source + 1).is_some_and(|&(from, _)| from <= at) {
            self.source += 1;
        }
        let (from, offset) = sources[self.source];
        offset + at.saturating_sub(from)
    }

    /// Adds a preserved line feed or tab.
    fn control(&mut self, shaper: &mut Shaper, node: u32, style: &TextStyle, at: usize, level: u8) {
        let offset = self.source_offset(at);
        let is_tab = self.collector.text.as_bytes()[at] == b'\t';
        self.push(node, if is_tab { PieceKind::Tab } else { PieceKind::Break }, level).end =
            offset + 1;
        if is_tab {
            let Paragraph { pieces, glyphs, .. } = self.paragraph;
            let first = glyphs.len();
            shaper.shape(style.font, style.size, " ", 0..1, false, glyphs);
            glyphs.truncate(first + 1);
            if let (Some(glyph), Some(piece)) = (glyphs.get_mut(first), pieces.last_mut()) {
                glyph.cluster = offset;
                glyph.advance += style.letter_spacing + style.word_spacing;
                piece.glyphs.end += 1;
            }
        }
        self.add_content(Opportunity::None, is_tab && style.wraps);
    }

    /// Adds text of one node and one direction. With `kerns`, it is kerned against what follows.
    #[inline]
    fn run(
        &mut self,
        shaper: &mut Shaper,
        node: u32,
        style: &TextStyle,
        range: Range<usize>,
        level: u8,
        kerns: bool,
    ) {
        let collector = self.collector;
        let text = collector.text.as_str();
        let first = self.paragraph.glyphs.len();
        shaper.shape(
            style.font,
            style.size,
            if kerns { text } else { &text[..range.end] },
            range.clone(),
            level % 2 == 1,
            &mut self.paragraph.glyphs,
        );
        let spaces = match style.collapse {
            WhiteSpaceCollapse::Collapse | WhiteSpaceCollapse::PreserveBreaks => PieceKind::Space,
            WhiteSpaceCollapse::Preserve if style.wraps => PieceKind::Hanging,
            _ => PieceKind::Word,
        };

        let mut last = None;
        for index in first..self.paragraph.glyphs.len() {
            let at = self.paragraph.glyphs[index].cluster as usize;
            let offset = self.source_offset(at);
            let is_space = text.as_bytes()[at] == b' ';
            if last.is_none_or(|(cluster, _)| cluster != at) {
                let kind = if is_space { spaces } else { PieceKind::Word };
                let start = self.opportunity(at, is_space, style, last.is_some());
                if start != Opportunity::None || last.is_none_or(|(_, old)| old != kind) {
                    if let Some(piece) = self.paragraph.pieces.last_mut().filter(|_| last.is_some())
                    {
                        piece.end = offset;
                        piece.hyphen = text[..at].ends_with('\u{ad}');
                    }
                    self.push(node, kind, level).glyphs = index as u32..index as u32;
                    self.add_content(start, style.wraps);
                }
                last = Some((at, kind));
            }

            let Paragraph { pieces, glyphs, .. } = self.paragraph;
            let ends_cluster = glyphs.get(index + 1).is_none_or(|next| next.cluster as usize != at);
            let glyph = &mut glyphs[index];
            glyph.cluster = offset;
            if ends_cluster
                && (glyph.advance != 0.0
                    || style.letter_spacing != 0.0 && !text[at..].starts_with(is_invisible))
            {
                glyph.advance += style.letter_spacing;
            }
            if glyph.id == RunGlyph::BLANK && glyph.advance != 0.0 {
                glyph.advance += style.word_spacing;
            }
            if let Some(piece) = pieces.last_mut() {
                piece.width += glyph.advance;
                piece.glyphs.end += 1;
            }
        }
        if last.is_some() {
            // The next text starts at the same offset, so this is measured from the last byte.
            let end = self.source_offset(range.end - 1) + 1;
            self.paragraph.pieces.last_mut().into_iter().for_each(|piece| piece.end = end);
        }
    }

    #[inline]
    fn opportunity(
        &self,
        at: usize,
        is_space: bool,
        style: &TextStyle,
        is_inside: bool,
    ) -> Opportunity {
        let text = self.collector.text.as_str();
        let wraps = if is_inside { style.wraps } else { self.wraps };
        let is_soft = match is_space {
            _ if !wraps => false,
            true => style.collapse == WhiteSpaceCollapse::BreakSpaces && text[..at].ends_with(' '),
            false => {
                self.after_atomic
                    || breaks::can_start(text, at, &self.collector.opportunities, style.word_break)
                        && (style.hyphenates || !text[..at].ends_with('\u{ad}'))
            }
        };
        match (is_soft, is_space) {
            (true, _) => Opportunity::Soft,
            (false, true) => Opportunity::None,
            (false, false) => style.in_words,
        }
    }
}
