//! The widths of pieces, and a paragraph's intrinsic widths.

use strata_style::types::{BoxDecorationBreak, Clear, ListStylePosition};

use super::{Opportunity, Paragraph, Piece, PieceKind};
use crate::{
    Bullet, Tree,
    compute::Widths,
    text::RunGlyph,
    units::{resolve, sane, step_up},
};

/// Chromium's measures of a bullet.
pub(crate) struct BulletMetrics {
    /// The room that it takes on the line.
    pub advance: f32,
    /// From the start of that room to the shape.
    pub inset: f32,
    /// From the shape's top down to the baseline.
    pub rise: f32,
    pub size: f32,
}

impl Tree {
    pub(crate) fn bullet_metrics(&self, marker: u32) -> BulletMetrics {
        let style = self.text_style(marker);
        if matches!(self.bullet(marker), Some(Bullet::Right | Bullet::Left | Bullet::Down)) {
            let size = sane(0.66 * style.size);
            let gap = match self.computed(marker).list_style_position() {
                ListStylePosition::Outside => 8.0,
                ListStylePosition::Inside => 0.4 * style.size,
            };
            return BulletMetrics {
                advance: size + sane(gap / self.scale),
                inset: 0.0,
                rise: size,
                size,
            };
        }
        let ascent = (style.metrics.ascent * self.scale).round() as i32;
        let (offset, size) = (ascent * 2 / 3, (ascent * 2 / 3 + 1) / 2);
        let logical = |pixels: i32| pixels as f32 / self.scale;
        let (advance, inset) = match self.computed(marker).list_style_position() {
            ListStylePosition::Outside => (logical(offset + 8), logical(1)),
            ListStylePosition::Inside => (logical(size + 1) + style.size, 0.0),
        };
        BulletMetrics {
            advance,
            inset,
            rise: logical(ascent - 3 * (ascent - offset) / 2),
            size: logical(size),
        }
    }

    /// An inline element's margin, border and padding, on the left or the right.
    pub(super) fn inline_edge(&self, element: u32, basis: f32, right: bool) -> f32 {
        let entry = self.entry(element);
        let sides = entry.margin(basis) + entry.border + entry.padding(basis);
        if right { sides.right } else { sides.left }
    }

    /// Whether an inline element has both its edges on every line.
    pub(super) fn clones_edges(&self, element: u32) -> bool {
        self.computed(element).box_decoration_break() == BoxDecorationBreak::Clone
    }

    /// The room that such an element needs on each of its lines.
    pub(super) fn cloned_edges(&self, element: u32, basis: f32) -> f32 {
        if self.clones_edges(element) {
            self.inline_edge(element, basis, false) + self.inline_edge(element, basis, true)
        } else {
            0.0
        }
    }

    /// The width of a piece that is not a box, in a containing block `basis` wide.
    pub(super) fn piece_width(&self, piece: &Piece, basis: f32) -> f32 {
        match piece.kind {
            PieceKind::Open if self.clones_edges(piece.node) => {
                self.cloned_edges(piece.node, basis)
            }
            PieceKind::Close if self.clones_edges(piece.node) => 0.0,
            PieceKind::Open => self.inline_edge(piece.node, basis, self.is_rtl(piece.node)),
            PieceKind::Close => self.inline_edge(piece.node, basis, !self.is_rtl(piece.node)),
            PieceKind::Bullet => self.bullet_metrics(piece.node).advance,
            _ => piece.width,
        }
    }

    /// Shapes an ellipsis or a hyphen in a node's font, and returns its width.
    pub(super) fn shape_suffix(&self, node: u32, text: &str, glyphs: &mut Vec<RunGlyph>) -> f32 {
        let style = self.text_style(node);
        glyphs.clear();
        self.fonts.shaper().shape(style.font, style.size, text, 0..text.len(), false, glyphs);
        glyphs.iter().map(|glyph| glyph.advance).sum()
    }

    /// The width of a tab that is `x` from the content edge (CSS Text 3 §4.1.2).
    pub(super) fn tab_width(&self, paragraph: &Paragraph, tab: &Piece, x: f32) -> f32 {
        let space =
            paragraph.glyphs.get(tab.glyphs.start as usize).map_or(0.0, |glyph| glyph.advance);
        let interval = space * self.computed(tab.node).tab_size().min(1e4);
        if interval > 0.0 {
            let width = interval - x.rem_euclid(interval);
            if width < space / 2.0 { width + interval } else { width }
        } else {
            0.0
        }
    }

    pub(crate) fn paragraph_widths(&mut self, slot: u32) -> Widths {
        self.with_paragraph(slot, |tree, paragraph| {
            let indent = resolve(tree.computed(slot).text_indent(), 0.0);
            let height = if paragraph.has_elements { tree.own_height(slot) } else { None };
            let mut widths = Widths::default();
            // The current unbreakable run and the current line, and the spaces at their ends.
            let (mut run, mut spaces, mut floats) = (Widths::both(indent), Widths::default(), 0.0);
            for piece in &paragraph.pieces {
                if piece.start > Opportunity::Emergency {
                    widths.min = widths.min.max(run.min);
                    (run.min, spaces.min) = (0.0, 0.0);
                }
                let own = match piece.kind {
                    PieceKind::Word => Widths::both(piece.width),
                    PieceKind::Space => {
                        spaces = spaces.plus(piece.width);
                        continue;
                    }
                    PieceKind::Hanging => {
                        spaces.min += piece.width;
                        run.max += piece.width;
                        continue;
                    }
                    PieceKind::Tab => {
                        Widths::both(tree.tab_width(paragraph, piece, run.max + spaces.max))
                    }
                    PieceKind::Open | PieceKind::Close => {
                        run = run.plus(tree.piece_width(piece, 0.0));
                        continue;
                    }
                    PieceKind::Bullet => Widths::both(tree.piece_width(piece, 0.0)),
                    PieceKind::Atomic => tree.contribution(piece.node, height),
                    PieceKind::OutOfFlow => continue,
                    PieceKind::Float => {
                        let own = tree.contribution(piece.node, height);
                        if tree.computed(piece.node).clear() != Clear::None {
                            widths.max = widths.max.max(run.max + std::mem::take(&mut floats));
                        }
                        widths.min = widths.min.max(own.min);
                        floats += own.max.max(0.0);
                        continue;
                    }
                    PieceKind::Break | PieceKind::Block => {
                        widths = widths.at_least(Widths { min: run.min, max: run.max + floats });
                        (run, spaces) = Default::default();
                        if piece.kind == PieceKind::Block {
                            let own = tree.contribution(piece.node, height);
                            let beside =
                                if tree.is_formatting_root(piece.node) { floats } else { 0.0 };
                            widths =
                                widths.at_least(Widths { min: own.min, max: own.max + beside });
                            floats = 0.0;
                        }
                        continue;
                    }
                };
                run = Widths {
                    min: run.min + spaces.min + own.min,
                    max: run.max + spaces.max + own.max,
                };
                spaces = Widths::default();
            }
            let widths = widths.at_least(Widths { min: run.min, max: run.max + floats });
            Widths { min: step_up(widths.min), max: step_up(widths.max) }
        })
    }
}
