//! Breaks a paragraph into lines, and adds them to the flow (CSS Text 3 §5).

use strata_style::{
    Dirty, Tag,
    geom::{Point, Rect},
    types::{Float, TextWrapStyle},
};

use super::{
    LineBuffers, Opportunity, Paragraph, PieceKind,
    line::{Atomic, Line},
};
use crate::{
    Changed, ControlSize, Tree,
    boxes::{Generates, Inside},
    compute::{Flow, Mode},
    tree::{Kind, NONE},
    units::{STEP, resolve},
};

/// Where a line ends.
pub(super) struct Fit {
    pub end: usize,
    overflows: bool,
    /// The first float on the line that has no place yet, with the width in front of it.
    float: Option<(usize, f32)>,
}

impl Tree {
    pub(crate) fn lay_out_lines(&mut self, flow: &mut Flow) {
        let slot = flow.content.slot;
        self.with_paragraph(slot, |tree, paragraph| {
            if tree.place_plain_line(flow, paragraph) {
                return;
            }
            let mut buffers = tree.scratch.lines.take();
            buffers.reset();
            if paragraph.has_elements {
                tree.size_elements(flow, paragraph, &mut buffers);
            }
            tree.fill_lines(flow, paragraph, &mut buffers);
            if flow.content.mode == Mode::Place {
                (paragraph.bounds, paragraph.fragments_match) = (buffers.bounds, true);
                paragraph.plain_width = None;
                if paragraph.fragments[..] != buffers.fragments[..] {
                    paragraph.fragments.clear();
                    paragraph.fragments.extend(buffers.fragments.drain(..));
                    tree.report(slot, Changed::FRAGMENTS, Dirty::NONE);
                }
                buffers.fragments.clear();
            }
            tree.scratch.lines.give(buffers);
        });
    }

    /// Gives every piece its width in this containing block, and lays out the inline blocks.
    fn size_elements(&mut self, flow: &Flow, paragraph: &mut Paragraph, buffers: &mut LineBuffers) {
        let space = flow.content.space();
        for piece in &mut paragraph.pieces {
            if piece.kind != PieceKind::Atomic {
                piece.width = self.piece_width(piece, space.width);
                continue;
            }
            let (slot, margin) = (piece.node, self.entry(piece.node).margin(space.width));
            let inside = self.boxed(slot).inside;
            let constraint =
                self.shrink_to_fit(slot, space).with_baselines(inside != Inside::Replaced);
            let outcome = self.lay_out(slot, constraint, flow.content.mode, flow.next_y());
            // CSS 2.1 §10.8.1: without a baseline, the bottom margin edge stands for it.
            let baseline = match (self.attributes_of(slot).control, inside) {
                (Some(ControlSize::Fixed(_) | ControlSize::Track(_)), _)
                    if !self.is(slot, Tag::Select) =>
                {
                    Some(outcome.height)
                }
                (None, Inside::Replaced) if self.is(slot, Tag::Input) => Some(outcome.height),
                (Some(ControlSize::Area { .. }), _) => None,
                (_, Inside::Flow) if self.is_button_like(slot) => outcome
                    .last_baseline
                    .or(Some(outcome.height - self.inset(slot, space.width).bottom)),
                (_, Inside::Flow) => {
                    outcome.last_baseline.filter(|_| !self.entry(slot).is_scroll_container)
                }
                _ => outcome.first_baseline,
            };
            piece.width = constraint.width + margin.horizontal();
            buffers.atomics.push(Atomic {
                rect: Rect::new(margin.left, margin.top, constraint.width, outcome.height),
                above: margin.top + baseline.unwrap_or(outcome.height + margin.bottom),
                height: outcome.height + margin.vertical(),
            });
        }
    }

    fn is_button_like(&self, slot: u32) -> bool {
        matches!(self.node(slot).kind, Kind::Element(Tag::Button | Tag::Input | Tag::Select))
    }

    pub(super) fn fill_lines(
        &mut self,
        flow: &mut Flow,
        paragraph: &mut Paragraph,
        buffers: &mut LineBuffers,
    ) {
        let slot = flow.content.slot;
        let style = self.computed(slot);
        let (mut indent, wrap_style) =
            (resolve(style.text_indent(), flow.content.size.width), style.text_wrap_style());
        let strut = self.text_style(slot).line_height;
        let mut evened = match wrap_style {
            TextWrapStyle::Auto => Vec::new(),
            _ if flow.context.floats.reach(flow.next_y() + flow.offset.y) => Vec::new(),
            _ => self.even_lines(slot, paragraph, flow.content.size.width, indent),
        }
        .into_iter();

        let (mut start, mut floats_from) = (0, 0);
        let count = paragraph.pieces.len();
        // A part of a form control is a line high even when it is empty.
        let mut needs_line = count == 0 && self.is(slot, Tag::Part);
        while start < count || std::mem::take(&mut needs_line) {
            let mut y = flow.next_y();
            let basis = flow.content.size.width;
            let cloned: f32 =
                buffers.open.iter().map(|&element| self.cloned_edges(element, basis)).sum();
            let (band, mut end) = loop {
                let band = flow.band(y, strut);
                let width = band.end - band.start;
                let fit = self.fit(paragraph, start, width, indent + cloned, floats_from);
                if let Some((index, used)) = fit.float {
                    let float = paragraph.pieces[index].node;
                    let space = flow.content.space();
                    let outer = self.shrink_to_fit(float, space).width
                        + self.entry(float).margin(space.width).horizontal();
                    if used == 0.0 || used + outer <= width + STEP {
                        self.flow_float(flow, float, y, self.inline_shift(flow, float));
                        floats_from = index + 1;
                        continue;
                    }
                }
                match flow.next_opening(y, strut) {
                    Some(below)
                        if fit.overflows && self.text_style(slot).wraps && band != flow.room() =>
                    {
                        y = below
                    }
                    _ => break (band, fit.end),
                }
            };
            // An even line is never longer than a full one.
            end = evened.next().filter(|&even| even > start).map_or(end, |even| even.min(end));

            let is_last = flow.context.clamp.as_ref().is_some_and(|clamp| clamp.lines_left == 1);
            let is_clamped = is_last && self.continues(flow, paragraph, end);
            let is_hidden = flow.context.clamp.as_ref().is_some_and(|clamp| clamp.lines_left == 0);
            let line = Line { pieces: start..end, band, y, indent, is_clamped, is_hidden };
            if let Some((bottom, baseline)) = self.lay_out_line(flow, paragraph, buffers, &line) {
                flow.add_line(bottom, baseline);
                indent = 0.0;
                if let Some(clamp) = &mut flow.context.clamp {
                    clamp.lines_left = clamp.lines_left.saturating_sub(1);
                    clamp.bottom = clamp.bottom.or(is_clamped.then_some(flow.offset.y + bottom));
                }
            }
            for index in floats_from.max(start)..end {
                let piece = &paragraph.pieces[index];
                if piece.kind == PieceKind::Float {
                    let y = flow.next_y();
                    self.flow_float(flow, piece.node, y, self.inline_shift(flow, piece.node));
                }
            }
            if let Some(last) =
                paragraph.pieces[start..end].iter().rfind(|piece| piece.kind == PieceKind::Break)
                && self.is(last.node, Tag::Br)
            {
                flow.clear(self.computed(last.node).clear());
            }
            (start, floats_from) = (end, floats_from.max(end));

            if let Some(block) =
                paragraph.pieces.get(start).filter(|piece| piece.kind == PieceKind::Block)
            {
                let extent = self.flow_block(flow, block.node, self.inline_shift(flow, block.node));
                self.add_block_fragments(flow, buffers, extent);
                (start, indent) = (start + 1, 0.0);
            }
        }
    }

    /// How far the relatively positioned inline elements around a box move it.
    pub(super) fn inline_shift(&self, flow: &Flow, slot: u32) -> Point {
        let (mut shift, mut ancestor) = (Point::ZERO, self.node(slot).parent);
        while !self.node(ancestor).has_box() {
            if self.generates(ancestor) == Generates::Inline {
                shift += self.relative_offset(ancestor, flow.content.space());
            }
            ancestor = self.node(ancestor).parent;
        }
        shift
    }

    /// Whether anything is in flow after piece `end`, within the box that clamps lines. As in
    /// Chromium an empty box counts, so no edit inside a later box changes the answer.
    fn continues(&self, flow: &Flow, paragraph: &Paragraph, end: usize) -> bool {
        let is_blank = |kind| {
            matches!(
                kind,
                PieceKind::Open | PieceKind::Close | PieceKind::Space | PieceKind::OutOfFlow
            )
        };
        if paragraph.pieces[end..].iter().any(|piece| !is_blank(piece.kind)) {
            return true;
        }
        let root = flow.context.clamp.as_ref().map_or(NONE, |clamp| clamp.root);
        let mut node = self.following(flow.content.slot, root, false);
        while node != NONE {
            let generates = self.generates(node);
            let style = self.computed(node);
            let is_in_flow = match generates {
                Generates::Nothing => self.node(node).kind == Kind::Text && self.needs_line(node),
                Generates::Contents => false,
                Generates::Inline => true,
                Generates::Box => {
                    !style.position().is_out_of_flow() && style.float() == Float::None
                }
            };
            if is_in_flow {
                return true;
            }
            node = self.following(node, root, generates == Generates::Contents);
        }
        false
    }

    /// Takes as many pieces from `start` as fit into `width`, and gives tabs their widths.
    #[inline]
    pub(super) fn fit(
        &self,
        paragraph: &mut Paragraph,
        start: usize,
        width: f32,
        indent: f32,
        floats_from: usize,
    ) -> Fit {
        let (mut x, mut spaces, mut has_content) = (indent, 0.0, false);
        let (mut soft, mut emergency, mut float) = (None, None, None);
        let mut overflows = false;
        let mut end = paragraph.pieces.len();
        for index in start..end {
            if paragraph.pieces[index].kind == PieceKind::Tab {
                paragraph.pieces[index].width =
                    self.tab_width(paragraph, &paragraph.pieces[index], x + spaces);
            }
            let piece = &paragraph.pieces[index];
            if has_content && piece.start != Opportunity::None {
                if overflows {
                    end = index;
                    break;
                }
                let last = &paragraph.pieces[index - 1];
                let hyphen = if last.hyphen {
                    self.shape_suffix(last.node, "-", &mut Vec::new())
                } else {
                    0.0
                };
                if piece.start != Opportunity::Soft {
                    emergency = Some(index);
                } else if soft.is_none() || x + hyphen <= width + STEP {
                    soft = Some(index);
                }
            }
            match piece.kind {
                PieceKind::Space | PieceKind::Hanging => {
                    spaces += piece.width;
                    has_content |= piece.kind == PieceKind::Hanging;
                    continue;
                }
                PieceKind::Word | PieceKind::Tab | PieceKind::Atomic | PieceKind::Bullet => {
                    x += std::mem::take(&mut spaces) + piece.width;
                    has_content = true;
                }
                PieceKind::Open | PieceKind::Close => x += piece.width,
                PieceKind::Float if index >= floats_from => {
                    _ = float.get_or_insert((index, if has_content { x } else { 0.0 }))
                }
                PieceKind::Float | PieceKind::OutOfFlow => {}
                PieceKind::Block => {
                    end = index;
                    break;
                }
                PieceKind::Break => {
                    let closes = paragraph.pieces[index + 1..]
                        .iter()
                        .take_while(|piece| piece.kind == PieceKind::Close);
                    end = index + 1 + closes.count();
                    break;
                }
            }
            if x > width + STEP {
                if let Some(earlier) = soft.or(emergency) {
                    end = earlier;
                    break;
                }
                overflows = true;
            }
        }
        Fit { end, overflows, float: float.filter(|(index, _)| *index < end) }
    }
}
