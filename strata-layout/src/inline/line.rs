//! Aligns what is on one line (CSS 2.1 §10.8).

use std::ops::Range;

use strata_style::{
    geom::{Point, Rect},
    types::VerticalAlign,
};

use super::{Paragraph, Piece, PieceKind};
use crate::{
    Fragment, Tree,
    compute::{Flow, Mode},
    text::RunGlyph,
    units::{STEP, resolve, sane},
};

/// A line whose pieces and room have been chosen.
pub(super) struct Line {
    pub pieces: Range<usize>,
    pub band: Range<f32>,
    pub y: f32,
    pub indent: f32,
    /// Whether `line-clamp` ends the text here.
    pub is_clamped: bool,
    /// Whether it has ended the text above.
    pub is_hidden: bool,
}

/// An inline block or an image that has been laid out.
#[derive(Clone, Copy)]
pub(super) struct Atomic {
    /// The border box within the margin box.
    pub rect: Rect,
    /// From the top of the margin box down to the baseline.
    pub above: f32,
    pub height: f32,
}

/// A baseline, below that of a group.
#[derive(Clone, Copy, Default)]
pub(super) struct Baseline {
    group: usize,
    shift: f32,
}

/// Boxes that move together: those of the line itself, or a subtree that is aligned by its extent.
#[derive(Clone, Copy)]
struct Group {
    align: VerticalAlign,
    /// The span that the subtree is in.
    span: usize,
    /// The extent around the group's baseline.
    top: f32,
    bottom: f32,
    /// The baseline's y, once the line is complete.
    y: f32,
}

/// An inline element's part of the line. The first stands for the block container.
pub(super) struct Span {
    pub node: u32,
    pub parent: usize,
    pub baseline: Baseline,
    /// The relative offsets of the element and of those around it.
    pub offset: Point,
    /// Whether the element's start and its end are on this line.
    pub edges: [bool; 2],
    /// How many leaves in it have not been placed.
    pub leaves: u32,
    /// Its fragment, while it is being filled.
    pub fragment: Option<usize>,
    pub is_started: bool,
}

/// Something on a line that holds nothing else. `Open` stands for the inside of an empty element.
#[derive(Clone)]
pub(super) struct Leaf {
    pub node: u32,
    pub kind: PieceKind,
    pub span: usize,
    pub level: u8,
    pub width: f32,
    pub glyphs: Range<u32>,
    pub end: u32,
    pub baseline: Baseline,
    /// An index into `LineBuffers::atomics`.
    pub atomic: usize,
}

#[derive(Default)]
pub(crate) struct LineBuffers {
    pub(super) atomics: Vec<Atomic>,
    next_atomic: usize,
    /// The elements that reach from the last line into the next.
    pub(super) open: Vec<u32>,
    groups: Vec<Group>,
    pub(super) spans: Vec<Span>,
    pub(super) leaves: Vec<Leaf>,
    pub(super) fragments: Vec<Fragment>,
    /// The glyphs of an ellipsis or a hyphen.
    pub(super) suffix: Vec<RunGlyph>,
    pub(super) bounds: Rect,
}

impl LineBuffers {
    pub(super) fn reset(&mut self) {
        self.atomics.clear();
        self.open.clear();
        (self.next_atomic, self.bounds) = (0, Rect::ZERO);
    }

    pub(super) fn y_of(&self, baseline: Baseline) -> f32 {
        self.groups[baseline.group].y + baseline.shift
    }

    #[inline]
    fn push_leaf(&mut self, leaf: Leaf) {
        let mut span = leaf.span;
        while span != 0 {
            self.spans[span].leaves += 1;
            span = self.spans[span].parent;
        }
        self.leaves.push(leaf);
    }

    fn fill_if_empty(&mut self, span: usize, level: u8) {
        let Span { node, baseline, leaves, .. } = self.spans[span];
        if span != 0 && leaves == 0 {
            let kind = PieceKind::Open;
            self.push_leaf(Leaf {
                node,
                kind,
                span,
                level,
                width: 0.0,
                glyphs: 0..0,
                end: 0,
                baseline,
                atomic: 0,
            });
        }
    }
}

impl Tree {
    /// Returns the line's bottom and its baseline, unless it is empty (CSS 2.1 §9.4.2).
    #[inline]
    pub(super) fn lay_out_line(
        &mut self,
        flow: &Flow,
        paragraph: &Paragraph,
        buffers: &mut LineBuffers,
        line: &Line,
    ) -> Option<(f32, f32)> {
        let slot = flow.content.slot;
        let strut = self.text_style(slot);
        let (top, bottom) = (-strut.above, strut.line_height - strut.above);
        let pieces = &paragraph.pieces[line.pieces.clone()];
        if flow.content.mode == Mode::Measure
            && !paragraph.has_elements
            && self.has_one_style(pieces, slot)
        {
            let has_content = paragraph.pieces.is_empty()
                || pieces.iter().any(|piece| piece.kind != PieceKind::Space);
            // Summed in the order of `align_groups`, so that both round alike.
            let baseline = line.y - top;
            return has_content.then_some((baseline + bottom, baseline));
        }
        buffers.groups.clear();
        buffers.groups.push(Group { align: VerticalAlign::Baseline, span: 0, top, bottom, y: 0.0 });
        let has_content =
            self.gather(flow, paragraph, buffers, line) || paragraph.pieces.is_empty();
        let bottom = self.align_groups(buffers, line.y);
        let (bottom, baseline) = (if has_content { bottom } else { line.y }, buffers.groups[0].y);
        if flow.content.mode == Mode::Place {
            self.add_fragments(flow, paragraph, buffers, line, line.y..bottom);
        }
        has_content.then_some((bottom, baseline))
    }

    /// Gives every group its baseline in a line that starts at `top`, and returns the line's bottom.
    #[inline]
    fn align_groups(&self, buffers: &mut LineBuffers, top: f32) -> f32 {
        let LineBuffers { groups, spans, .. } = buffers;
        // From the inside out, `y` is first the shift from the parent's baseline.
        for index in (1..groups.len()).rev() {
            let (group, parent) = (groups[index], &spans[groups[index].span]);
            let metrics = self.text_style(parent.node).metrics;
            let shift = parent.baseline.shift
                + match group.align {
                    VerticalAlign::TextTop => -metrics.ascent - group.top,
                    VerticalAlign::TextBottom => metrics.descent - group.bottom,
                    VerticalAlign::Middle => {
                        -sane((group.top + group.bottom) / 2.0)
                            - sane(metrics.x_height / 2.0 + STEP / 2.0)
                    }
                    _ => continue,
                };
            groups[index].y = shift;
            groups[parent.baseline.group].include(shift, -group.top, group.bottom - group.top);
        }
        for index in 1..groups.len() {
            let excess =
                (groups[index].bottom - groups[index].top - (groups[0].bottom - groups[0].top))
                    .max(0.0);
            match groups[index].align {
                VerticalAlign::Top => groups[0].bottom += excess,
                VerticalAlign::Bottom => groups[0].top -= excess,
                _ => {}
            }
        }
        groups[0].y = top - groups[0].top;
        let bottom = groups[0].y + groups[0].bottom;
        for index in 1..groups.len() {
            let group = groups[index];
            groups[index].y = match group.align {
                VerticalAlign::Top => top - group.top,
                VerticalAlign::Bottom => bottom - group.bottom,
                _ => groups[spans[group.span].baseline.group].y + group.y,
            };
        }
        bottom
    }

    /// Whether a line of plain text is as high as the container's own style makes it.
    #[inline]
    pub(super) fn has_one_style(&self, pieces: &[Piece], slot: u32) -> bool {
        let owner = if self.is_anonymous(self.id(slot)) { self.node(slot).parent } else { slot };
        !self.text_style(slot).follows_font
            && pieces.iter().all(|piece| self.node(piece.node).parent == owner)
    }

    /// Sorts a line's pieces into spans and leaves, and returns whether any takes room.
    fn gather(
        &self,
        flow: &Flow,
        paragraph: &Paragraph,
        buffers: &mut LineBuffers,
        line: &Line,
    ) -> bool {
        let base_level = u8::from(flow.content.rtl);
        buffers.leaves.clear();
        buffers.spans.clear();
        buffers.spans.push(Span {
            node: flow.content.slot,
            parent: 0,
            baseline: Baseline::default(),
            offset: Point::ZERO,
            edges: [false; 2],
            leaves: 0,
            fragment: None,
            is_started: true,
        });
        let mut span = 0;
        for index in 0..buffers.open.len() {
            span = self.open_span(flow, buffers, span, buffers.open[index], false);
        }

        let pieces = &paragraph.pieces[line.pieces.clone()];
        let is_visible = |kind| {
            matches!(kind, PieceKind::Word | PieceKind::Tab | PieceKind::Atomic | PieceKind::Bullet)
        };
        let visible =
            pieces.iter().rposition(|piece| is_visible(piece.kind)).map_or(0, |last| last + 1);
        let mut has_content = visible > 0;
        for (index, piece) in pieces.iter().enumerate() {
            let (node, mut kind, mut level) = (piece.node, piece.kind, piece.level);
            let mut baseline = buffers.spans[span].baseline;
            match kind {
                PieceKind::Open | PieceKind::Close => {
                    has_content |= piece.width != 0.0;
                    if kind == PieceKind::Open {
                        buffers.open.push(node);
                        span = self.open_span(flow, buffers, span, node, true);
                    } else {
                        buffers.open.pop();
                        buffers.fill_if_empty(span, level);
                        buffers.spans[span].edges[1] = true;
                        span = buffers.spans[span].parent;
                    }
                    continue;
                }
                PieceKind::Float | PieceKind::Block => continue,
                PieceKind::Space if index >= visible => continue,
                // UAX #9 L1: white space at the end of a line goes with the paragraph.
                PieceKind::Hanging | PieceKind::Break if index >= visible => {
                    (has_content, level) = (true, base_level)
                }
                PieceKind::Space | PieceKind::Hanging => kind = PieceKind::Word,
                PieceKind::Atomic => {
                    let Atomic { above, height, .. } = buffers.atomics[buffers.next_atomic];
                    baseline = self.align(buffers, span, node, above, height);
                }
                _ => {}
            }
            if kind == PieceKind::Word && self.text_style(node).follows_font {
                self.include_fallback_fonts(
                    paragraph,
                    piece,
                    &mut buffers.groups[baseline.group],
                    baseline.shift,
                );
            }
            if let Some(last) = buffers.leaves.last_mut()
                && (last.node, last.kind, last.level) == (node, PieceKind::Word, level)
                && kind == PieceKind::Word
            {
                (last.width, last.glyphs.end, last.end) =
                    (last.width + piece.width, piece.glyphs.end, piece.end);
                continue;
            }
            if kind.is_text() || kind == PieceKind::Bullet {
                let style = self.text_style(node);
                buffers.groups[baseline.group].include(
                    baseline.shift,
                    style.above,
                    style.line_height,
                );
            }
            let (glyphs, atomic) = (piece.glyphs.clone(), buffers.next_atomic);
            buffers.next_atomic += usize::from(kind == PieceKind::Atomic);
            buffers.push_leaf(Leaf {
                node,
                kind,
                span,
                level,
                width: piece.width,
                glyphs,
                end: piece.end,
                baseline,
                atomic,
            });
        }
        buffers.fill_if_empty(span, base_level);
        has_content
    }

    /// With `line-height: normal`, every font on a line makes room for itself (CSS Inline 3 §5.3).
    fn include_fallback_fonts(
        &self,
        paragraph: &Paragraph,
        piece: &Piece,
        group: &mut Group,
        shift: f32,
    ) {
        let size = self.text_style(piece.node).size;
        let glyphs = &paragraph.glyphs[piece.glyphs.start as usize..piece.glyphs.end as usize];
        for run in glyphs.chunk_by(|a, b| a.face == b.face) {
            let metrics = self.fonts.shaper().face(run[0].face).metrics(size, self.scale);
            let height = metrics.normal_line_height();
            group.include(shift, metrics.baseline(height, self.scale), height);
        }
    }

    fn open_span(
        &self,
        flow: &Flow,
        buffers: &mut LineBuffers,
        parent: usize,
        node: u32,
        starts: bool,
    ) -> usize {
        let style = self.text_style(node);
        let baseline = self.align(buffers, parent, node, style.above, style.line_height);
        let clones = self.clones_edges(node);
        buffers.spans.push(Span {
            node,
            parent,
            baseline,
            offset: buffers.spans[parent].offset + self.relative_offset(node, flow.content.space()),
            edges: [starts || clones, clones],
            leaves: 0,
            fragment: None,
            is_started: false,
        });
        buffers.spans.len() - 1
    }

    /// Applies `vertical-align` to a box in a span, and makes room for it.
    fn align(
        &self,
        buffers: &mut LineBuffers,
        span: usize,
        node: u32,
        above: f32,
        height: f32,
    ) -> Baseline {
        let parent = self.text_style(buffers.spans[span].node);
        let Baseline { group, shift } = buffers.spans[span].baseline;
        let device_pixel = 1.0 / self.scale;
        let own = match self.computed(node).vertical_align() {
            VerticalAlign::Baseline => 0.0,
            VerticalAlign::Sub => sane(parent.size / 5.0) + device_pixel,
            VerticalAlign::Super => -sane(parent.size / 3.0) - device_pixel,
            VerticalAlign::Length(length) => -resolve(length, self.text_style(node).line_height),
            align => {
                buffers.groups.push(Group {
                    align,
                    span,
                    top: -above,
                    bottom: height - above,
                    y: 0.0,
                });
                return Baseline { group: buffers.groups.len() - 1, shift: 0.0 };
            }
        };
        buffers.groups[group].include(shift + own, above, height);
        Baseline { group, shift: shift + own }
    }
}

impl Group {
    fn include(&mut self, shift: f32, above: f32, height: f32) {
        self.top = self.top.min(shift - above);
        self.bottom = self.bottom.max(shift - above + height);
    }
}
