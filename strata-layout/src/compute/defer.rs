//! Leaves the inside of a box that is far down the page until something asks for it.
//!
//! Content can overflow its box, so a deferred box needs bounds for what it might paint. They come
//! from a walk that adds up every length in its subtree, and shapes nothing. A subtree with
//! something that can be anywhere, such as a transformed or an out-of-flow box, is not deferred.
//! At the end of the lines a scroller needs a closer bound, which [`spill`](super::spill) finds.

use strata_style::{
    ComputedStyle, Dirty,
    geom::{Point, Rect},
    types::*,
};

use super::{Constraint, Mode, Outcome};
use crate::{
    Changed, NodeId, Tree,
    boxes::Flags,
    tree::{Entry, Kind, NONE},
};

/// A larger subtree is laid out, so that an edit never walks many nodes. Its children can be deferred.
const MOST_NODES: u32 = 256;
/// In em, a bound for the advance of one byte of text, and for the height of a line's ink.
const GLYPH_SIZE: f32 = 1.5;

/// The most that an element of some style can add to the extent of a subtree, on each axis.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    own: Point,
    /// For each child.
    gap: Point,
    /// Percentages and equal tracks multiply what is there.
    factor: Point,
    line_height: f32,
    /// For each byte of text.
    advance: f32,
    breaks_anywhere: bool,
    has_size: bool,
    /// A bit for the direction of its lines, if neither it nor its content moves into their spare room.
    packs: u8,
    starts_content: bool,
}

/// The [`Reach`] of a whole subtree.
#[derive(Clone, Copy)]
struct Sum {
    lengths: Point,
    factor: Point,
    /// Whether all of the root's spare room is at the end of its lines.
    is_packed: bool,
}

impl Reach {
    fn of(entry: &Entry) -> Option<Self> {
        let style: &ComputedStyle = &entry.computed;
        let is_bounded = matches!(entry.position, Position::Static | Position::Relative)
            && !(style.contains_fixed() || entry.has_percent_margin || entry.has_percent_padding)
            && style.aspect_ratio().is_none()
            && style.grid_template_rows().is_empty()
            && style.grid_auto_rows().is_empty()
            && style.grid_auto_columns().is_empty()
            && !matches!(entry.display, Display::Table | Display::InlineTable)
            && ![style.grid_row_start(), style.grid_row_end()]
                .iter()
                .any(|line| *line != GridLine::Auto);
        if !is_bounded {
            return None;
        }
        let shadows = style
            .box_shadow()
            .iter()
            .map(|layer| layer.shadow)
            .chain(style.text_shadow().iter().copied());
        let shadow = shadows.fold(0.0f32, |most, shadow| {
            let offset = shadow.offset_x.abs().max(shadow.offset_y.abs());
            most.max(offset + 1.5 * shadow.blur_radius + shadow.spread_radius.abs())
        });
        let outline = match style.outline_style() {
            BorderStyle::None => 0.0,
            _ => style.outline_width() + style.outline_offset().abs(),
        };
        let lines = style.text_decorations().iter();
        let lines: f32 = lines
            .map(|line| {
                line.underline_offset.unwrap_or(0.0).abs() + 3.0 * line.thickness.unwrap_or(0.0)
            })
            .sum();
        let ink = shadow.max(outline) + lines + style.text_stroke_width();

        let mut edges = entry.margin(0.0).map(f32::abs) + entry.padding(0.0) + entry.border;
        let insets =
            style.inset().map(|side| side.map_or(Some(0.0), |side| side.fixed().map(f32::abs)));
        edges.left += insets.left? + insets.right? + style.text_indent().fixed()?.abs();
        edges.top += insets.top? + insets.bottom?;
        if let VerticalAlign::Length(length) = style.vertical_align() {
            edges.top += length.fixed()?.abs();
        }
        let mut own = Point::new(edges.horizontal() + ink, edges.vertical() + ink);
        let mut factor = Point::new(1.0, 1.0);
        for size in [style.width(), style.min_width(), style.flex_basis()] {
            add_size(size, &mut own.x, &mut factor.x)?;
        }
        for size in [style.height(), style.min_height(), style.flex_basis()] {
            add_size(size, &mut own.y, &mut factor.y)?;
        }
        if style.has_columns() {
            return None;
        }
        let mut gap = Point::new(style.item_gap().fixed()?, style.row_gap().fixed()?);
        gap += Point::new(style.border_spacing_x(), style.border_spacing_y()) * 2.0;
        for column in style.grid_template_columns() {
            let (count, tracks) = match column {
                TemplateTrack::Single(track) => (1, std::slice::from_ref(track)),
                TemplateTrack::Repeat(RepeatCount::Count(count), tracks) => (*count, &tracks[..]),
                TemplateTrack::Repeat(_, tracks) => (1, &tracks[..]),
            };
            for breadth in tracks.iter().flat_map(|track| [track.min, track.max]) {
                match breadth {
                    TrackBreadth::Length(length) => {
                        own.x += f32::from(count) * (length.fixed()? + gap.x)
                    }
                    TrackBreadth::Fr(share) => factor.x += f32::from(count) * share.max(1.0),
                    _ => own.x += f32::from(count) * gap.x,
                }
            }
        }

        let em = style.font_size() * GLYPH_SIZE;
        let is_length = |size| matches!(size, Dimension::Length(LengthPercentage::Px(_)));
        let starts_content = starts_content(style);
        // A width is in the sum, wherever the content is within it.
        let holds_content = is_length(style.width())
            && style.max_width() == Dimension::Auto
            && entry.display != Display::Inline;
        Some(Self {
            own,
            gap,
            factor,
            line_height: style.line_height().resolve(style.font_size()).unwrap_or(em).max(em),
            advance: em + style.letter_spacing().abs() + style.word_spacing().abs(),
            breaks_anywhere: style.word_break() == WordBreak::BreakAll
                || style.overflow_wrap() != OverflowWrap::Normal,
            has_size: is_length(style.width()) && is_length(style.height()),
            packs: u8::from(
                factor.x == 1.0 && is_at_start(style) && (starts_content || holds_content),
            ) << u8::from(style.direction() == Direction::Rtl),
            starts_content,
        })
    }
}

fn is_at_start(style: &ComputedStyle) -> bool {
    let is_forward = |side: LengthOrAuto| side.is_some_and(|side| side.resolve(0.0) >= 0.0);
    is_forward(style.margin().left)
        && is_forward(style.margin().right)
        && style.inset().left.or(style.inset().right).is_none()
        && (style.flex_grow(), style.float()) == (0.0, Float::None)
        && [style.align_self().keyword, style.justify_self().keyword] == [Align::Auto; 2]
}

fn starts_content(style: &ComputedStyle) -> bool {
    style.text_align() == TextAlign::Start
        && [style.justify_content(), style.justify_items()] == [Alignment::NORMAL; 2]
        && style.flex_direction() == FlexDirection::Row
        && matches!(style.display(), Display::Block | Display::Inline | Display::Flex)
}

fn add_size(size: Dimension, sum: &mut f32, factor: &mut f32) -> Option<()> {
    match size {
        Dimension::Length(LengthPercentage::Px(px)) => *sum += px.abs(),
        Dimension::Length(LengthPercentage::Percent(share)) => *factor += share.abs(),
        Dimension::Length(LengthPercentage::Calc(_)) => return None,
        _ => {}
    }
    Some(())
}

impl Tree {
    /// Defers a box's inside if that is worth it, and then returns the box's outcome.
    #[inline]
    pub(super) fn try_defer(&mut self, slot: u32, constraint: Constraint) -> Option<Outcome> {
        let flags = self.flags(slot);
        let is_far = self.scratch.page_y > self.viewport.height || flags.contains(Flags::DEFERRED);
        let is_leaf = self.node(slot).first_child == NONE || self.node(slot).is_replaced;
        if !is_far || is_leaf || flags.contains(Flags::RESOLVED) {
            return None;
        }
        let reach = self.reach(slot)?;
        let outcome = Some(self.measure(slot, constraint)).filter(|outcome| !outcome.has_floats)?;
        self.set_bounds(slot, reach, constraint.width, outcome.height);
        Some(outcome)
    }

    fn set_bounds(&mut self, slot: u32, sum: Sum, width: f32, height: f32) {
        let x = (width + sum.lengths.x) * sum.factor.x - width;
        let y = (height + sum.lengths.y) * sum.factor.y - height;
        let (x, y) = if self.entry(slot).clips { (0.0, 0.0) } else { (x, y) };
        let end = match x == 0.0 || sum.is_packed && sum.lengths.x <= width {
            true => 0.0,
            false => self.spill(slot, width, sum.is_packed).map_or(x, |spill| spill.min(x)),
        };
        let (left, right) = if self.is_rtl(slot) { (end, x) } else { (x, end) };
        let bounds = Rect::from_edges(-left, -y, width + right, height + y);
        let own = self.boxed_mut(slot);
        own.flags = (own.flags - Flags::STALE_BOUNDS) | Flags::DEFERRED;
        if std::mem::replace(&mut own.unresolved, bounds) != bounds {
            self.report(slot, Changed::GEOMETRY, Dirty::NONE);
            self.invalidate_overflow(self.node(slot).holder);
        }
    }

    /// Estimates a deferred box's bounds again, after an edit inside it.
    pub(crate) fn refresh_bounds(&mut self, slot: u32) {
        let own = self.boxed_mut(slot);
        let is_stale = own.flags.contains(Flags::DEFERRED | Flags::STALE_BOUNDS);
        own.flags -= Flags::STALE_BOUNDS;
        if let Some((constraint, outcome)) = own.cache.placed.filter(|_| is_stale) {
            match self.reach(slot) {
                Some(reach) => self.set_bounds(slot, reach, constraint.width, outcome.height),
                None => self.lay_out_deferred(slot),
            }
        }
    }

    fn reach(&self, root: u32) -> Option<Sum> {
        let reach_of = |style: u32| {
            let entry = &self.styles[style];
            entry.reach.get_or_init(|| Reach::of(entry)).as_ref()
        };
        let own = reach_of(self.node(root).style)?;
        let (mut sum, mut factor) = (own.own, Point::new(own.factor.x, 1.0));
        let (mut lines, mut line_height, mut nodes) = (0, own.line_height, 0);
        let mut packs = if own.starts_content { own.packs } else { 0 };
        let mut slot = self.node(root).first_child;
        while slot != NONE {
            let node = self.node(slot);
            let parent = reach_of(self.node(node.parent).style)?;
            let mut enter = false;
            if node.kind == Kind::Text {
                let text = &self.texts[node.data];
                let breaks = text.breaks as usize;
                lines += if parent.breaks_anywhere { text.len() } else { breaks + 1 };
                sum += parent.gap + Point::new(text.len() as f32 * parent.advance, 0.0);
                if text.may_have_tabs {
                    sum.x += breaks as f32 * parent.advance * self.computed(slot).tab_size();
                }
            } else if node.kind != Kind::Marker && self.styles[node.style].display != Display::None
            {
                let own =
                    reach_of(node.style).filter(|own| own.has_size || !node.has_attributes)?;
                sum += own.own + parent.gap + Point::new(2.0 * own.advance, 0.0);
                factor = Point::new(factor.x * own.factor.x, factor.y * own.factor.y);
                line_height = line_height.max(own.line_height);
                lines += 1;
                packs &= own.packs;
                enter = !node.is_replaced;
            }
            nodes += 1;
            if nodes > MOST_NODES {
                return None;
            }
            slot = self.following(slot, root, enter);
        }
        sum.y += lines as f32 * line_height;
        // Bounds this wide would save nothing. The comparison also turns NaN away.
        (sum.x * factor.x < 1e6 && sum.y * factor.y < 1e5).then_some(Sum {
            lengths: sum,
            factor,
            is_packed: packs != 0,
        })
    }

    pub(super) fn lay_out_deferred(&mut self, slot: u32) {
        let own = self.boxed(slot);
        if let Some((constraint, _)) =
            own.cache.placed.filter(|_| own.flags.contains(Flags::DEFERRED))
        {
            self.compute(slot, constraint, Mode::Place, None);
            self.invalidate_overflow(slot);
        }
    }

    /// Lays out the inside of a deferred box. The box stays resolved; its children may be deferred.
    pub fn resolve(&mut self, node: NodeId) {
        self.layout();
        if self.is_deferred(node) {
            self.lay_out_deferred(node.slot);
            self.finish();
        }
    }

    /// Brings the boxes up to date, and resolves the node and all its ancestors.
    pub fn reveal(&mut self, node: NodeId) {
        self.layout();
        self.reveal_ancestors(node);
        self.finish();
    }

    pub(super) fn reveal_ancestors(&mut self, node: NodeId) {
        while let Some(outermost) =
            self.ancestors(node).filter(|&node| self.is_deferred(node)).last()
        {
            self.lay_out_deferred(outermost.slot);
            if self.is_deferred(outermost) {
                break;
            }
        }
    }
}
