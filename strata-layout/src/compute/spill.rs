//! How far the inside of a deferred box can stick out at the end of its lines.
//!
//! A scroller's sideways range is exact, so it lays out every box that might extend it. This bound
//! spares the usual rows and cards from that. It builds no boxes and shapes no words, and gives up
//! on whatever it does not know, such as floats, negative margins and mixed directions.

use strata_style::{ComputedStyle, Tag, geom::EdgeInsets, types::*};

use crate::{
    Tree,
    boxes::{Flags, Generates},
    stack::descend,
    tree::{Kind, is_white_space},
    units::is_percentage,
};

/// Upper bounds for a margin box, or for what a box holds.
#[derive(Clone, Copy, Default)]
struct Extent {
    /// For its min-content width.
    min: f32,
    /// For its max-content width.
    max: f32,
    /// For the room in which it sticks out by no more than `out`. What the room lacks adds to that.
    need: f32,
    out: f32,
}

impl Extent {
    fn fixed(width: f32) -> Self {
        Self { min: width, max: width, need: width, out: 0.0 }
    }

    fn above(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.max(other.max),
            need: self.need.max(other.need),
            out: self.out.max(other.out),
        }
    }

    fn beside(self, other: Self) -> Self {
        Self {
            min: self.min + other.min,
            max: self.max + other.max,
            need: self.need + other.need,
            out: self.out.max(other.out),
        }
    }

    fn out_of(self, room: f32) -> f32 {
        self.out + (self.need - room).max(0.0)
    }
}

/// Lines and blocks, one below the other.
#[derive(Default)]
struct Stack {
    whole: Extent,
    /// What has come since a line could last break, and since it had to.
    word: Extent,
    line: f32,
    /// Whether a line may start with the next piece.
    may_break: bool,
    /// Whether only spaces have come since an inline element's margin or padding.
    is_at_edge: bool,
}

impl Stack {
    fn add_inline(&mut self, piece: Extent) {
        if std::mem::take(&mut self.may_break) {
            self.word = Extent::default();
        }
        self.is_at_edge = false;
        self.extend_word(piece);
    }

    /// An edge can stay with the word on either side of it, even across a space.
    fn add_edge(&mut self, width: f32) {
        if width > 0.0 {
            (self.may_break, self.is_at_edge) = (false, true);
            self.extend_word(Extent::fixed(width));
        }
    }

    fn extend_word(&mut self, piece: Extent) {
        (self.word, self.line) = (self.word.beside(piece), self.line + piece.max);
        self.whole = self.whole.above(Extent { max: self.line, ..self.word });
    }

    fn add_block(&mut self, block: Extent) {
        *self = Self { whole: self.whole.above(block), ..Self::default() };
    }
}

/// A flex item or a grid column.
struct Cell {
    extent: Extent,
    /// Its margin box's width before it grows, if that does not follow from its content.
    basis: Option<f32>,
    grow: f32,
    /// A bound for the width that it keeps in any case.
    floor: f32,
}

/// Cells side by side.
#[derive(Default)]
struct Row {
    whole: Extent,
    grow: f32,
    /// The free room that each unit of `grow` must get.
    share: f32,
}

impl Row {
    fn add(&mut self, Cell { extent, basis, grow, floor }: Cell, gap: f32) {
        let start = basis.unwrap_or(extent.max).max(floor);
        let mut out = extent.out;
        match basis {
            Some(basis) if grow > 0.0 => self.share = self.share.max((extent.need - basis) / grow),
            Some(basis) => out = extent.out_of(basis),
            None => {}
        }
        // What sticks out of the earlier cells may end in this one.
        self.whole.out -= gap + basis.unwrap_or(0.0);
        let max = start.max(extent.max);
        self.whole = self.whole.beside(Extent { min: max, max, need: start, out });
        self.whole = self.whole.beside(Extent::fixed(gap));
        self.grow += grow;
    }

    fn finish(self) -> Extent {
        Extent { need: self.whole.need + self.share * self.grow.max(1.0), ..self.whole }
    }
}

struct Walk<'a> {
    tree: &'a Tree,
    direction: Direction,
}

impl Tree {
    /// A bound for the scrollable overflow past the end edge of a box of this width. One that
    /// `is_packed` has all its spare room at that edge.
    pub(super) fn spill(&self, slot: u32, width: f32, is_packed: bool) -> Option<f32> {
        if self.flags(slot).contains(Flags::COLLAPSED_BORDERS) {
            return None;
        }
        let walk = Walk { tree: self, direction: self.computed(slot).direction() };
        let own = walk.border_box(slot, false)?;
        let spare = if is_packed { (width - own.max).max(0.0) } else { 0.0 };
        Some((own.out_of(width) - spare).max(0.0))
    }
}

impl Walk<'_> {
    fn end(&self, edges: EdgeInsets<f32>) -> f32 {
        if self.direction == Direction::Rtl { edges.left } else { edges.right }
    }

    fn inset(&self, slot: u32) -> EdgeInsets<f32> {
        let entry = self.tree.entry(slot);
        entry.border + entry.padding(0.0)
    }

    /// The texts and elements in `slot` that are displayed.
    fn children(&self, slot: u32) -> impl Iterator<Item = u32> {
        let tree = self.tree;
        tree.children(tree.id(slot)).map(|child| child.slot).filter(|&child| {
            tree.node(child).kind == Kind::Text || tree.generates(child) != Generates::Nothing
        })
    }

    /// A box as its content and its padding make it. One that `hugs` may be only as wide as that,
    /// whatever room there is.
    fn border_box(&self, slot: u32, hugs: bool) -> Option<Extent> {
        let (style, inset) = (self.tree.computed(slot), self.inset(slot));
        let is_unknown = self.tree.node(slot).has_attributes
            || matches!(self.tree.node(slot).kind, Kind::Element(Tag::Fieldset | Tag::Select))
            || style.text_indent() != LengthPercentage::ZERO
            || hugs && style.container_type() != ContainerType::Normal;
        let content = descend(|| match style.display() {
            _ if is_unknown => None,
            Display::Flex | Display::InlineFlex => self.flex(slot, hugs),
            Display::Grid | Display::InlineGrid => self.grid(slot, hugs),
            _ => {
                let mut stack = Stack::default();
                self.flow(slot, hugs, &mut stack).map(|()| stack.whole)
            }
        })?;
        let mut own = content.beside(Extent::fixed(inset.horizontal()));
        own.out = (own.out - self.end(inset)).max(0.0);
        if style.overflow_x() != Overflow::Visible {
            (own.need, own.out) = (inset.horizontal(), 0.0);
        }
        Some(own)
    }

    /// A length of the style's as the width of a border box.
    fn outer(&self, slot: u32, size: Dimension) -> Option<f32> {
        self.tree.outer_size(slot, size, None, self.inset(slot).horizontal())
    }

    /// The margins of an element that neither they nor anything else take out of its place.
    fn margins(&self, slot: u32) -> Option<f32> {
        use Display::{Block, FlowRoot, Inline, InlineBlock, ListItem};
        let (style, margin) = (self.tree.computed(slot), self.tree.entry(slot).margin(0.0));
        let is_in_place = style.direction() == self.direction
            && margin.left.min(margin.right) >= 0.0
            && (style.float(), style.order()) == (Float::None, 0)
            && style.inset().left.or(style.inset().right).is_none()
            && (style.display().is_flex_or_grid()
                || matches!(style.display(), Block | FlowRoot | ListItem | Inline | InlineBlock));
        is_in_place.then(|| margin.horizontal())
    }

    fn margin_box(&self, slot: u32, hugs: bool) -> Option<Extent> {
        let (style, margins) = (self.tree.computed(slot), self.margins(slot)?);
        let limit = |size, none| match size {
            Dimension::Auto => Some(none),
            size => self.outer(slot, size),
        };
        let least = limit(style.min_width(), 0.0)?;
        let most = match style.max_width() {
            Dimension::Length(LengthPercentage::Percent(1.0)) if margins == 0.0 => f32::INFINITY,
            size => limit(size, f32::INFINITY)?.max(least),
        };
        let within = |width: f32| width.min(most).max(least);
        let mut own = if let Some(width) = self.outer(slot, style.width()).map(within) {
            let is_closed =
                self.tree.node(slot).is_replaced || style.overflow_x() != Overflow::Visible;
            let out = if is_closed { 0.0 } else { self.border_box(slot, false)?.out_of(width) };
            Extent { out, ..Extent::fixed(width) }
        } else {
            let hugs = hugs || self.tree.is(slot, Tag::Button);
            let own = self.border_box(slot, hugs)?;
            let need = if hugs { own.need.max(own.min) } else { own.need };
            let [min, max, need] = [own.min, own.max, need].map(within);
            Extent { min, max, need, out: own.out_of(most) }
        };
        match style.width() {
            Dimension::Length(LengthPercentage::Percent(share @ ..=1.0))
                if style.box_sizing() == BoxSizing::BorderBox =>
            {
                if share < 1.0 && own.need > 0.0 {
                    own.need = Some(own.need / share).filter(|_| !hugs && share > 0.0)?;
                }
                own.out += margins;
            }
            size if size == Dimension::Auto || self.outer(slot, size).is_some() => {}
            _ => return None,
        }
        Some(own.beside(Extent::fixed(margins)))
    }

    fn flow(&self, slot: u32, hugs: bool, stack: &mut Stack) -> Option<()> {
        let tree = self.tree;
        if tree.bullet(slot).is_some() {
            stack.add_edge(tree.bullet_metrics(slot).advance);
        }
        for child in self.children(slot) {
            if tree.node(child).kind == Kind::Text {
                self.text(child, stack)?;
            } else if tree.generates(child) == Generates::Inline {
                let edges = self.margins(child)? + self.inset(child).horizontal();
                if tree.computed(child).box_decoration_break() == BoxDecorationBreak::Clone {
                    return None;
                }
                stack.add_edge(edges);
                descend(|| self.flow(child, hugs, stack))?;
                stack.add_edge(edges);
            } else if tree.entry(child).display.is_inline_level() {
                let is_relative = is_percentage(tree.computed(child).width());
                let own = self.margin_box(child, true).filter(|_| !is_relative)?;
                // It may take a whole line's width, whatever else is on that line.
                stack.add_inline(Extent { need: own.need.max(own.max), ..own });
            } else {
                let is_aligned = tree.computed(child).justify_self().keyword != Align::Auto
                    || tree.computed(slot).justify_items() != Alignment::NORMAL;
                stack.add_block(self.margin_box(child, hugs || is_aligned)?);
            }
        }
        Some(())
    }

    fn text(&self, slot: u32, stack: &mut Stack) -> Option<()> {
        let (text, style) = (&self.tree.texts[self.tree.node(slot).data], self.tree.computed(slot));
        let wraps = style.text_wrap_mode() == TextWrapMode::Wrap;
        let collapses = style.white_space_collapse() == WhiteSpaceCollapse::Collapse;
        if !collapses && (wraps || text.may_have_tabs) {
            return None;
        }
        for word in text.split_inclusive(|letter| wraps && letter == ' ') {
            let piece = Extent::fixed(self.tree.widest(slot, word));
            match is_white_space(word) {
                true => stack.extend_word(piece),
                false => stack.add_inline(piece),
            }
            stack.may_break |= wraps && word.ends_with(' ') && !stack.is_at_edge;
        }
        Some(())
    }

    fn flex(&self, slot: u32, hugs: bool) -> Option<Extent> {
        let (tree, style) = (self.tree, self.tree.computed(slot));
        let gap = style.item_gap().fixed()?;
        let wraps = style.flex_wrap() != FlexWrap::NoWrap;
        let is_row = match style.flex_direction() {
            FlexDirection::Row => true,
            FlexDirection::Column | FlexDirection::ColumnReverse if !wraps => false,
            _ => return None,
        };
        let (mut row, mut stack, mut is_first) = (Row::default(), Extent::default(), true);
        let mut children = self.children(slot).peekable();
        while let Some(child) = children.next() {
            let is_text = |&slot: &u32| tree.node(slot).kind == Kind::Text;
            let cell = if is_text(&child) {
                // Neighbouring texts are one item, and white space alone is none.
                let (mut lines, mut is_blank) = (Stack::default(), true);
                for text in std::iter::successors(Some(child), |_| children.next_if(is_text)) {
                    self.text(text, &mut lines)?;
                    is_blank &= is_white_space(&tree.texts[tree.node(text).data]);
                }
                if is_blank {
                    continue;
                }
                Cell { extent: lines.whole, basis: None, grow: 0.0, floor: 0.0 }
            } else if is_row {
                self.flex_item(child, hugs, wraps || hugs && row.grow > 0.0)?
            } else {
                let is_stretched = style.align_items() == Alignment::NORMAL && fills(tree, child);
                let extent = self.margin_box(child, hugs || !is_stretched)?;
                Cell { extent, basis: None, grow: 0.0, floor: 0.0 }
            };
            stack = stack.above(cell.extent);
            row.add(cell, if std::mem::take(&mut is_first) { 0.0 } else { gap });
        }
        let row = row.finish();
        Some(match (is_row, wraps) {
            (true, false) => row,
            (true, true) => Extent { max: row.max, need: stack.max, ..stack },
            (false, _) => stack,
        })
    }

    /// With `is_squeezed`, an item cannot count on growing.
    fn flex_item(&self, slot: u32, hugs: bool, is_squeezed: bool) -> Option<Cell> {
        let (entry, margins) = (self.tree.entry(slot), self.margins(slot)?);
        let (style, grow) = (&entry.computed, entry.computed.flex_grow());
        let has_width = self.outer(slot, style.width()).is_some();
        let basis = match style.flex_basis() {
            _ if is_percentage(style.width()) => return None,
            Dimension::Auto => None,
            Dimension::Length(LengthPercentage::Px(0.0) | LengthPercentage::Percent(0.0))
                if !(has_width || is_squeezed) && grow >= 1.0 =>
            {
                Some(self.inset(slot).horizontal() + margins)
            }
            _ => return None,
        };
        let extent = self.margin_box(slot, hugs || basis.is_none())?;
        let floor = match style.min_width() {
            Dimension::Auto if entry.is_scroll_container => 0.0,
            Dimension::Auto => extent.min,
            size => self.outer(slot, size)? + margins,
        };
        Some(Cell { extent, basis: basis.or(has_width.then_some(extent.max)), grow, floor })
    }

    /// A grid of one row, whose items each take the next column.
    fn grid(&self, slot: u32, hugs: bool) -> Option<Extent> {
        let (tree, style) = (self.tree, self.tree.computed(slot));
        let (mut row, mut items) = (Row::default(), self.children(slot));
        let (mut gap, later_gap) = (0.0, style.item_gap().fixed()?);
        for template in style.grid_template_columns() {
            let (count, tracks) = match template {
                TemplateTrack::Single(track) => (1, std::slice::from_ref(track)),
                TemplateTrack::Repeat(RepeatCount::Count(count), tracks) => (*count, &tracks[..]),
                TemplateTrack::Repeat(..) => return None,
            };
            for track in (0..count).flat_map(|_| tracks) {
                let extent = match items.next() {
                    Some(item) if tree.node(item).kind == Kind::Text => return None,
                    Some(item) if !is_placed_in_turn(tree.computed(item)) => return None,
                    Some(item) => {
                        let is_stretched =
                            style.justify_items() == Alignment::NORMAL && fills(tree, item);
                        self.margin_box(item, !is_stretched || track.max == TrackBreadth::Auto)?
                    }
                    None => Extent::default(),
                };
                let (basis, grow, floor) = match (track.min, track.max) {
                    (TrackBreadth::Length(min), TrackBreadth::Length(max)) if min == max => {
                        (Some(min.fixed()?), 0.0, 0.0)
                    }
                    (TrackBreadth::Auto, TrackBreadth::Auto) => (None, 0.0, 0.0),
                    _ if hugs => return None,
                    (TrackBreadth::Auto, TrackBreadth::Fr(share @ 1.0..)) => {
                        (Some(0.0), share, extent.min)
                    }
                    (TrackBreadth::Length(min), TrackBreadth::Fr(share @ 1.0..)) => {
                        (Some(0.0), share, min.fixed()?)
                    }
                    _ => return None,
                };
                row.add(Cell { extent, basis, grow, floor }, gap);
                gap = later_gap;
            }
        }
        items.next().is_none().then(|| row.finish())
    }
}

/// Whether nothing of an item's own keeps it from being stretched across its room.
fn fills(tree: &Tree, item: u32) -> bool {
    let entry = tree.entry(item);
    let alignments = [entry.computed.align_self(), entry.computed.justify_self()];
    alignments.iter().all(|alignment| alignment.keyword == Align::Auto)
        && !(entry.auto_margin.left || entry.auto_margin.right)
}

fn is_placed_in_turn(style: &ComputedStyle) -> bool {
    (style.grid_column_start(), style.grid_column_end()) == (GridLine::Auto, GridLine::Auto)
}
