//! Sets a line's content from left to right, and makes its fragments.

use std::ops::Range;

use strata_style::{
    geom::{EdgeInsets, Point, Rect},
    types::{Overflow, TextAlign, TextOverflow},
};

use super::{
    LineBuffers, Paragraph, PieceKind, TextSource,
    line::{Leaf, Line},
};
use crate::{
    Fragment, FragmentKind, Tree,
    compute::{Flow, Mode},
    text::{RunGlyph, ShapedText},
    tree::Kind,
    units::{STEP, sane, step_up},
};

/// The state of a line while its leaves are set.
struct Pen {
    x: f32,
    /// The innermost span that has been entered.
    span: usize,
    /// What justification adds to each space.
    stretch: f32,
    /// What an ellipsis leaves of the line.
    visible: Range<f32>,
    /// The outer edge of what is shown.
    shown: Range<f32>,
    /// The line box's top and bottom.
    extent: Range<f32>,
}

impl Tree {
    pub(super) fn add_fragments(
        &mut self,
        flow: &Flow,
        paragraph: &Paragraph,
        buffers: &mut LineBuffers,
        line: &Line,
        extent: Range<f32>,
    ) {
        let (slot, rtl) = (flow.content.slot, flow.content.rtl);
        let room = line.band.end - line.band.start;
        let (mut width, mut hanging) = (line.indent, 0.0);
        for leaf in &buffers.leaves {
            *(if leaf.kind == PieceKind::Hanging { &mut hanging } else { &mut width }) +=
                leaf.width;
        }
        for span in &buffers.spans[1..] {
            let [left, right] = self.physical_edges(span.node, span.edges);
            let edge = |has_edge, right| {
                if has_edge {
                    self.inline_edge(span.node, flow.content.size.width, right)
                } else {
                    0.0
                }
            };
            width += edge(left, false) + edge(right, true);
        }
        let next =
            paragraph.pieces.get(line.pieces.end).filter(|next| next.kind != PieceKind::Block);
        let is_wrapped =
            next.is_some() && buffers.leaves.iter().all(|leaf| leaf.kind != PieceKind::Break);
        // CSS Text 3 §4.1.3: before a forced break, spaces hang only as far as they overflow.
        if !is_wrapped {
            let kept = hanging.min(room - width).max(0.0);
            (width, hanging) = (width + kept, hanging - kept);
        }

        let style = self.computed(slot);
        let truncates = style.text_overflow() == TextOverflow::Ellipsis
            && style.overflow_x() != Overflow::Visible;
        let has_ellipsis = line.is_clamped || truncates && width > room + STEP;
        let has_hyphen =
            !has_ellipsis && is_wrapped && paragraph.pieces[line.pieces.end - 1].hyphen;
        let suffix_node =
            if has_hyphen { paragraph.pieces[line.pieces.end - 1].node } else { slot };
        let suffix = match (has_ellipsis, has_hyphen) {
            (false, false) => 0.0,
            _ => self.shape_suffix(
                suffix_node,
                if has_hyphen { "-" } else { "…" },
                &mut buffers.suffix,
            ),
        };

        let free = room - step_up(width + if has_hyphen { suffix } else { 0.0 });
        let mut stretch = 0.0;
        let left = match style.text_align() {
            TextAlign::Justify
                if free >= 0.0
                    && is_wrapped
                    && let spaces @ 1.. = count_spaces(paragraph, &buffers.leaves) =>
            {
                stretch = free / spaces as f32;
                0.0
            }
            align => line_offset(align, free, rtl),
        };
        let start = line.band.start + left + if rtl { -hanging } else { line.indent };
        let start = start + if rtl && has_hyphen { suffix } else { 0.0 };
        let visible = match (has_ellipsis, rtl) {
            _ if line.is_hidden => f32::INFINITY..f32::NEG_INFINITY,
            (false, _) => f32::NEG_INFINITY..f32::INFINITY,
            // Chromium cuts a clamped line before it aligns it.
            (true, false) => f32::NEG_INFINITY..line.band.end + left - suffix,
            (true, true) => line.band.start + suffix..f32::INFINITY,
        };
        let mut pen =
            Pen { x: start, span: 0, stretch, visible, shown: line.band.end..start, extent };

        let first_fragment = buffers.fragments.len();
        if paragraph.is_bidi {
            reorder(&mut buffers.leaves);
        }
        for index in 0..buffers.leaves.len() {
            let leaf = buffers.leaves[index].clone();
            self.move_to_span(flow, buffers, &mut pen, leaf.span);
            self.add_leaf(flow, paragraph, buffers, &mut pen, &leaf, index);
            let mut span = leaf.span;
            while span != 0 {
                buffers.spans[span].leaves -= 1;
                span = buffers.spans[span].parent;
            }
        }
        self.move_to_span(flow, buffers, &mut pen, 0);
        if (has_ellipsis || has_hyphen) && !line.is_hidden {
            let x = if rtl { pen.shown.start - suffix } else { pen.shown.end };
            let origin = Point::new(x, buffers.y_of(buffers.spans[0].baseline));
            let fragment = self.text_fragment(
                suffix_node,
                origin,
                self.shaped(suffix_node, buffers.suffix.iter().copied()),
                TextSource::default(),
            );
            // The elements that `line-clamp` cuts off hold the ellipsis.
            for piece in
                buffers.fragments[first_fragment..].iter_mut().filter(|_| line.is_clamped && !rtl)
            {
                if matches!(piece.kind, FragmentKind::InlineBox { right_edge: false, .. }) {
                    piece.rect.width = piece.rect.width.max(x + suffix - piece.rect.x);
                }
            }
            buffers.fragments.push(fragment);
        }
        buffers.bounds =
            buffers.bounds.union(Rect::from_edges(start, pen.extent.start, pen.x, pen.extent.end));
    }

    /// Turns an element's start and end into its left and right.
    fn physical_edges(&self, element: u32, [start, end]: [bool; 2]) -> [bool; 2] {
        if self.is_rtl(element) { [end, start] } else { [start, end] }
    }

    /// Leaves and enters spans until the pen is directly in `target`.
    #[inline]
    fn move_to_span(&self, flow: &Flow, buffers: &mut LineBuffers, pen: &mut Pen, target: usize) {
        if pen.span == target {
            return;
        }
        // A span comes after its ancestors, so the later of the two is never around the other.
        if pen.span > target {
            self.leave_span(flow, buffers, pen);
            return self.move_to_span(flow, buffers, pen, target);
        }
        self.move_to_span(flow, buffers, pen, buffers.spans[target].parent);

        let baseline = buffers.y_of(buffers.spans[target].baseline);
        let span = &mut buffers.spans[target];
        let left_edge = self.physical_edges(span.node, span.edges)[0] && !span.is_started;
        let (entry, metrics) = (self.entry(span.node), self.text_style(span.node).metrics);
        let basis = flow.content.size.width;
        let (mut border, inset) = (entry.border, entry.border + entry.padding(basis));
        border.left = if left_edge { border.left } else { 0.0 };
        let x = pen.x + if left_edge { entry.margin(basis).left } else { 0.0 };
        let height = metrics.ascent + metrics.descent + inset.vertical();
        (span.is_started, span.fragment) = (true, Some(buffers.fragments.len()));
        buffers.fragments.push(Fragment {
            node: self.id(span.node),
            rect: Rect::new(x, baseline - metrics.ascent - inset.top, 0.0, height)
                .translate(span.offset),
            kind: FragmentKind::InlineBox { left_edge, right_edge: false, border },
            source: TextSource::default(),
        });
        (pen.x, pen.span) = (x + if left_edge { inset.left } else { 0.0 }, target);
    }

    fn leave_span(&self, flow: &Flow, buffers: &mut LineBuffers, pen: &mut Pen) {
        let span = &mut buffers.spans[pen.span];
        let has_edge = self.physical_edges(span.node, span.edges)[1] && span.leaves == 0;
        let (entry, basis) = (self.entry(span.node), flow.content.size.width);
        pen.x += if has_edge { entry.border.right + entry.padding(basis).right } else { 0.0 };
        if let Some(fragment) = span.fragment.take().map(|index| &mut buffers.fragments[index])
            && let FragmentKind::InlineBox { right_edge, border, .. } = &mut fragment.kind
        {
            fragment.rect.width = (pen.x + span.offset.x - fragment.rect.x).max(0.0);
            *right_edge = has_edge;
            border.right = if has_edge { border.right } else { 0.0 };
        }
        pen.x += if has_edge { entry.margin(basis).right } else { 0.0 };
        pen.span = span.parent;
    }

    #[inline]
    fn add_leaf(
        &mut self,
        flow: &Flow,
        paragraph: &Paragraph,
        buffers: &mut LineBuffers,
        pen: &mut Pen,
        leaf: &Leaf,
        index: usize,
    ) {
        let offset = buffers.spans[leaf.span].offset;
        let origin = Point::new(pen.x, buffers.y_of(leaf.baseline)) + offset;
        let mut source = TextSource::default();
        let (rect, kind) = match leaf.kind {
            _ if leaf.kind.is_text() => return self.add_text(paragraph, buffers, pen, leaf),
            PieceKind::Atomic => {
                let atomic = buffers.atomics[leaf.atomic];
                let rect = atomic.rect.translate(origin - Point::new(0.0, atomic.above));
                self.position(leaf.node, rect, flow.content.space());
                (self.boxed(leaf.node).geometry.rect, FragmentKind::Atomic)
            }
            PieceKind::Bullet if let Some(bullet) = self.bullet(leaf.node) => {
                let metrics = self.bullet_metrics(leaf.node);
                let x = if flow.content.rtl {
                    leaf.width - metrics.inset - metrics.size
                } else {
                    metrics.inset
                };
                (
                    Rect::new(x, -metrics.rise, metrics.size, metrics.size).translate(origin),
                    FragmentKind::Bullet(bullet),
                )
            }
            PieceKind::Break if self.node(leaf.node).kind == Kind::Text => {
                // A caret needs a fragment on an empty line.
                if index == 0 {
                    source.text = leaf.end - 1..leaf.end - 1;
                    buffers.fragments.push(self.text_fragment(
                        leaf.node,
                        origin,
                        self.shaped(leaf.node, std::iter::empty()),
                        source,
                    ));
                }
                return;
            }
            PieceKind::Break => {
                let metrics = self.text_style(leaf.node).metrics;
                let rect = Rect::new(
                    origin.x,
                    origin.y - metrics.ascent,
                    0.0,
                    metrics.ascent + metrics.descent,
                );
                (
                    rect,
                    FragmentKind::InlineBox {
                        left_edge: true,
                        right_edge: true,
                        border: EdgeInsets::ZERO,
                    },
                )
            }
            PieceKind::OutOfFlow => {
                // A box that would be a block in flow would start a line of its own.
                let (room, y) = match self.computed(leaf.node).static_display().is_inline_level() {
                    true => (origin.x..origin.x, pen.extent.start),
                    false if buffers.leaves[..index].iter().any(|leaf| leaf.width > 0.0) => {
                        (flow.room(), pen.extent.end)
                    }
                    false => (flow.room(), pen.extent.start),
                };
                return self.flow_past(flow, leaf.node, room, y + offset.y);
            }
            _ => return,
        };
        let (left, right) = (pen.x, pen.x + leaf.width);
        let is_first =
            if flow.content.rtl { index + 1 == buffers.leaves.len() } else { index == 0 };
        // CSS Overflow 3 §3.1: the first thing on a line is clipped, not replaced by the ellipsis.
        if left >= pen.visible.start && right <= pen.visible.end
            || is_first && pen.visible.start < pen.visible.end
        {
            pen.shown = pen.shown.start.min(left)..right;
            buffers.fragments.push(Fragment { node: self.id(leaf.node), rect, kind, source });
        }
        pen.x = right;
    }

    #[inline]
    fn add_text(
        &self,
        paragraph: &Paragraph,
        buffers: &mut LineBuffers,
        pen: &mut Pen,
        leaf: &Leaf,
    ) {
        let all = &paragraph.glyphs[leaf.glyphs.start as usize..leaf.glyphs.end as usize];
        let stretch = match leaf.kind {
            PieceKind::Tab => leaf.width - all.first().map_or(0.0, |glyph| glyph.advance),
            PieceKind::Word => pen.stretch,
            _ => 0.0,
        };
        let start = all.first().map_or(leaf.end, |glyph| glyph.cluster);
        let mut source = TextSource {
            glyphs: leaf.glyphs.clone(),
            text: start..leaf.end,
            stretch,
            rtl: leaf.level % 2 == 1,
        };
        let width = if stretch == 0.0 {
            leaf.width
        } else {
            source.glyphs(paragraph).map(|glyph| glyph.advance).sum()
        };
        let mut left = pen.x;
        pen.x += width;

        if left < pen.visible.start || pen.x > pen.visible.end {
            let (mut x, mut before, mut kept) = (left, 0, 0);
            for glyph in source.glyphs(paragraph) {
                if x < pen.visible.start - STEP {
                    (before, left) = (before + 1, x + glyph.advance);
                } else if x + glyph.advance <= pen.visible.end + STEP {
                    kept += 1;
                } else {
                    break;
                }
                x += glyph.advance;
            }
            if kept == 0 {
                return;
            }
            let first = if source.rtl {
                leaf.glyphs.end - before - kept
            } else {
                leaf.glyphs.start + before
            };
            source.glyphs = first..first + kept;
        }
        let origin =
            Point::new(left, buffers.y_of(leaf.baseline)) + buffers.spans[leaf.span].offset;
        // Text that has only moved keeps its glyphs.
        let old = paragraph
            .fragments
            .get(buffers.fragments.len())
            .filter(|old| paragraph.fragments_match && old.source == source);
        let shaped = match old.map(|old| &old.kind) {
            Some(FragmentKind::Text { shaped, .. }) if !source.glyphs.is_empty() => shaped.clone(),
            _ => self.shaped(leaf.node, source.glyphs(paragraph)),
        };
        let fragment = self.text_fragment(leaf.node, origin, shaped, source);
        pen.shown = pen.shown.start.min(left)..left + fragment.rect.width;
        buffers.fragments.push(fragment);
    }

    #[inline]
    pub(super) fn shaped(&self, node: u32, glyphs: impl Iterator<Item = RunGlyph>) -> ShapedText {
        let size = self.text_style(node).size;
        self.fonts.shaper().finish(size, glyphs)
    }

    #[inline(always)]
    pub(super) fn text_fragment(
        &self,
        node: u32,
        origin: Point,
        shaped: ShapedText,
        source: TextSource,
    ) -> Fragment {
        let style = self.text_style(node);

        let (ascent, descent) = (style.metrics.ascent, style.metrics.descent);
        Fragment {
            node: self.id(node),
            rect: Rect::new(origin.x, origin.y - ascent, shaped.width().max(0.0), ascent + descent),
            kind: FragmentKind::Text { shaped, baseline: origin.y },
            source,
        }
    }

    /// The inline elements around a block take in its area, but paint nothing there.
    pub(super) fn add_block_fragments(
        &self,
        flow: &Flow,
        buffers: &mut LineBuffers,
        extent: Range<f32>,
    ) {
        let room = flow.room();
        for &element in buffers.open.iter().filter(|_| flow.content.mode == Mode::Place) {
            let offset = self.inline_shift(flow, element)
                + self.relative_offset(element, flow.content.space());
            buffers.fragments.push(Fragment {
                node: self.id(element),
                rect: Rect::from_edges(room.start, extent.start, room.end, extent.end)
                    .translate(offset),
                kind: FragmentKind::AroundBlock,
                source: TextSource::default(),
            });
        }
    }
}

impl TextSource {
    /// The glyphs from left to right, with spaces stretched.
    #[inline]
    pub(super) fn glyphs<'a>(
        &self,
        paragraph: &'a Paragraph,
    ) -> impl Iterator<Item = RunGlyph> + use<'a> {
        let glyphs = paragraph
            .glyphs
            .get(self.glyphs.start as usize..self.glyphs.end as usize)
            .unwrap_or_default();
        let (rtl, stretch) = (self.rtl, self.stretch);
        (0..glyphs.len()).map(move |index| {
            let mut glyph = glyphs[if rtl { glyphs.len() - 1 - index } else { index }];
            if glyph.id == RunGlyph::BLANK {
                glyph.advance += stretch;
            }
            glyph
        })
    }
}

/// How much of a line's free room lies on its left. A line that overflows keeps to its start.
#[inline]
pub(super) fn line_offset(align: TextAlign, free: f32, rtl: bool) -> f32 {
    let is_at_right = match align {
        _ if free < 0.0 => rtl,
        TextAlign::Center => return sane(free / 2.0),
        TextAlign::Left => false,
        TextAlign::Right => true,
        TextAlign::End => !rtl,
        TextAlign::Start | TextAlign::Justify => rtl,
    };
    if is_at_right { free } else { 0.0 }
}

fn count_spaces(paragraph: &Paragraph, leaves: &[Leaf]) -> usize {
    let words = leaves.iter().filter(|leaf| leaf.kind == PieceKind::Word);
    let glyphs = words
        .flat_map(|leaf| &paragraph.glyphs[leaf.glyphs.start as usize..leaf.glyphs.end as usize]);
    glyphs.filter(|glyph| glyph.id == RunGlyph::BLANK).count()
}

/// UAX #9 L2: from the highest level down, reverses every run at that level or above.
fn reorder(leaves: &mut [Leaf]) {
    let highest = leaves.iter().map(|leaf| leaf.level).max().unwrap_or(0);
    for level in (1..=highest).rev() {
        leaves.split_mut(|leaf| leaf.level < level).for_each(<[Leaf]>::reverse);
    }
}
