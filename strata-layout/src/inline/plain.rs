//! The commonest paragraph: one text that fits on one line. It needs no breaking and no aligning.

use strata_style::{
    Dirty,
    geom::{Point, Rect},
};

use super::{Paragraph, Piece, PieceKind, TextSource, fragments::line_offset};
use crate::{Changed, Fragment, FragmentKind, Tree, compute::Flow, units::step_up};

/// With a negative width, a line could overflow before its end.
fn is_simple(piece: &Piece) -> bool {
    matches!(piece.kind, PieceKind::Word | PieceKind::Space) && piece.width >= 0.0
}

impl Tree {
    /// Places a paragraph as [`fill_lines`](Self::fill_lines) would, if it is such a line.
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
        let band = flow.band(top, strut.line_height);
        let free = band.end - band.start - step_up(width);
        if free < 0.0 {
            return false;
        }
        let origin = Point::new(
            band.start + line_offset(style.text_align(), free, false),
            top + strut.above,
        );
        let bottom = origin.y + (strut.line_height - strut.above);
        let ascent = strut.metrics.ascent;
        flow.add_line(bottom, origin.y);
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
                let is_changed = paragraph.fragments != std::slice::from_ref(&fragment);
                if is_changed {
                    paragraph.fragments.clear();
                    paragraph.fragments.reserve_exact(1);
                    paragraph.fragments.push(fragment);
                }
                is_changed
            }
        };
        paragraph.fragments_match = true;
        if is_changed {
            self.report(slot, Changed::FRAGMENTS, Dirty::NONE);
        }
        true
    }
}
