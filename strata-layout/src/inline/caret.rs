//! Between offsets in a text and places on its lines.

use std::ops::Range;

use strata_style::{
    geom::{Point, Rect},
    types::TextAlign,
};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Fragment, FragmentKind, NodeId, Tree};

/// A grapheme on a line.
struct Stop {
    text: Range<usize>,
    /// The x of its logical start and of its end.
    from: f32,
    to: f32,
}

impl Tree {
    /// The caret in front of a byte of a text node: the box that has the line, and a rectangle of
    /// no width in that box.
    pub fn caret(&self, text: NodeId, offset: usize) -> Option<(NodeId, Rect)> {
        let holder = self.box_parent(text)?;
        let mut best: Option<(usize, &Fragment)> = None;
        for fragment in self.text_fragments(holder).filter(|fragment| fragment.node == text) {
            let (start, end) =
                (fragment.source.text.start as usize, fragment.source.text.end as usize);
            // Where one fragment ends and another starts, the caret goes with the later one.
            let distance = 2 * (start.saturating_sub(offset) + offset.saturating_sub(end))
                + usize::from(offset != start);
            if best.is_none_or(|(least, _)| distance < least) {
                best = Some((distance, fragment));
            }
        }
        let Some((_, fragment)) = best else { return Some((holder, self.caret_in_empty(holder)?)) };
        let mut x = if fragment.source.rtl { fragment.rect.right() } else { fragment.rect.x };
        let mut reached = 0;
        self.visit_stops(holder, fragment, |stop| {
            if stop.text.end <= offset && stop.text.end > reached {
                (x, reached) = (stop.to, stop.text.end);
            }
        });
        Some((holder, Rect { x, width: 0.0, ..fragment.rect }))
    }

    fn caret_in_empty(&self, holder: NodeId) -> Option<Rect> {
        let (area, style) = (self.layout_node(holder)?.content_box(), self.text_style(holder.slot));
        let share = match (self.computed(holder.slot).text_align(), self.is_rtl(holder.slot)) {
            (TextAlign::Center, _) => 0.5,
            (TextAlign::Right, _)
            | (TextAlign::End, false)
            | (TextAlign::Start | TextAlign::Justify, true) => 1.0,
            _ => 0.0,
        };
        let (ascent, descent) = (style.metrics.ascent, style.metrics.descent);
        Some(Rect::new(
            area.x + share * area.width,
            area.y + style.above - ascent,
            0.0,
            ascent + descent,
        ))
    }

    /// The text node and the byte offset nearest to a point on a box's own lines.
    pub fn offset_at(&self, node: NodeId, point: Point) -> Option<(NodeId, usize)> {
        let outside = |at: f32, from: f32, to: f32| (from - at).max(at - to).max(0.0);
        let distance = |fragment: &Fragment| {
            let (rect, style) = (fragment.rect, self.text_style(fragment.node.slot));
            let top = rect.y + style.metrics.ascent - style.above;
            (outside(point.y, top, top + style.line_height), outside(point.x, rect.x, rect.right()))
        };
        let fragment = self.text_fragments(node).min_by(|a, b| {
            let (a, b) = (distance(a), distance(b));
            a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
        })?;
        let mut best = (f32::INFINITY, fragment.source.text.start as usize);
        self.visit_stops(node, fragment, |stop| {
            for (x, offset) in [(stop.from, stop.text.start), (stop.to, stop.text.end)] {
                if (x - point.x).abs() < best.0 {
                    best = ((x - point.x).abs(), offset);
                }
            }
        });
        Some((fragment.node, best.1))
    }

    /// Visits the rectangles that a range of a text node covers, each with the box that it is in.
    pub fn selection_rects(
        &self,
        text: NodeId,
        range: Range<usize>,
        mut visit: impl FnMut(NodeId, Rect),
    ) {
        let Some(holder) = self.box_parent(text) else { return };
        for fragment in self.text_fragments(holder).filter(|fragment| fragment.node == text) {
            let (mut left, mut right) = (f32::INFINITY, f32::NEG_INFINITY);
            if (fragment.source.text.start as usize) < range.end
                && fragment.source.text.end as usize > range.start
            {
                self.visit_stops(holder, fragment, |stop| {
                    if stop.text.start < range.end && stop.text.end > range.start {
                        (left, right) =
                            (left.min(stop.from.min(stop.to)), right.max(stop.from.max(stop.to)));
                    }
                });
            }
            if left < right {
                visit(holder, Rect { x: left, width: right - left, ..fragment.rect });
            }
        }
    }

    /// The fragments that show a node's own text: no ellipsis, and no hyphen.
    fn text_fragments(&self, holder: NodeId) -> impl Iterator<Item = &Fragment> {
        self.fragments(holder).iter().filter(|fragment| {
            let is_added = fragment.source.glyphs.is_empty() && fragment.rect.width > 0.0;
            matches!(fragment.kind, FragmentKind::Text { .. })
                && !is_added
                && self.contains(fragment.node)
        })
    }

    /// Visits a fragment's graphemes. Those of a ligature share its width equally.
    fn visit_stops(&self, holder: NodeId, fragment: &Fragment, mut visit: impl FnMut(Stop)) {
        let (Some(paragraph), Some(text)) =
            (&self.boxed(holder.slot).paragraph, self.text(fragment.node))
        else {
            return;
        };
        let source = &fragment.source;
        let (mut x, sign) =
            if source.rtl { (fragment.rect.right(), -1.0) } else { (fragment.rect.x, 1.0) };
        let logical = super::TextSource { rtl: false, ..source.clone() };
        let mut glyphs = logical.glyphs(paragraph).peekable();
        while let Some(first) = glyphs.next() {
            let mut width = first.advance;
            while let Some(glyph) = glyphs.next_if(|glyph| glyph.cluster == first.cluster) {
                width += glyph.advance;
            }
            let end = glyphs.peek().map_or(source.text.end, |next| next.cluster);
            let [start, end] =
                [first.cluster, end].map(|offset| text.floor_char_boundary(offset as usize));
            let cluster = text.get(start..end).unwrap_or_default();
            let step = sign * width / cluster.graphemes(true).count().max(1) as f32;
            let mut from = x;
            for (at, grapheme) in cluster.grapheme_indices(true) {
                visit(Stop {
                    text: start + at..start + at + grapheme.len(),
                    from,
                    to: from + step,
                });
                from += step;
            }
            x += sign * width;
        }
    }
}
