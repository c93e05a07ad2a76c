//! Normal flow: blocks below each other, with collapsing margins (CSS 2.1 §8.3.1, §9.4.1).

use std::ops::Range;

use strata_style::{
    Tag,
    geom::{EdgeInsets, Point, Rect},
    types::{Align, Clear, Display, Float},
};

use super::{
    Constraint, Content, Mode, Outcome, Space, columns::Columns, floats::Floats, sizing::AutoWidth,
};
use crate::{
    ControlSize, Role, Tree,
    boxes::{Flags, Inside},
    tree::{Kind, Node},
    units::{STEP, sane},
};

/// Margins that touch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Margins {
    positive: f32,
    negative: f32,
}

impl Margins {
    fn with(self, margin: f32) -> Self {
        self.join(Self { positive: margin, negative: margin })
    }

    fn join(self, other: Self) -> Self {
        Self {
            positive: self.positive.max(other.positive),
            negative: self.negative.min(other.negative),
        }
    }

    fn size(self) -> f32 {
        self.positive + self.negative
    }
}

/// What the boxes of one block formatting context share.
#[derive(Default)]
pub(crate) struct BlockContext {
    pub floats: Floats,
    pub clamp: Option<LineClamp>,
}

/// The state of `line-clamp`.
pub(crate) struct LineClamp {
    pub root: u32,
    pub lines_left: u32,
    /// The bottom of the last line that is shown, once there is more than that.
    pub bottom: Option<f32>,
}

/// A block container while it is being filled. Coordinates are those of its border box.
pub(crate) struct Flow<'a> {
    pub content: &'a Content,
    pub context: &'a mut BlockContext,
    /// The border box's place in the formatting root.
    pub offset: Point,
    /// The bottom of the content so far, without the margins after it.
    y: f32,
    margins: Margins,
    /// The margins above the first content. Until there is some, `margins` collapses with the
    /// container's own top margin.
    top: Option<Margins>,
    first_baseline: Option<f32>,
    last_baseline: Option<f32>,
    columns: Option<&'a mut Columns>,
    /// How far the current column is from the first.
    column_x: f32,
    last_block: Option<SizedBlock>,
}

/// A block whose constraint and place across its room follow from its style and tag.
struct SizedBlock {
    style: u32,
    kind: Kind,
    room: Range<f32>,
    constraint: Constraint,
    x: f32,
}

impl Flow<'_> {
    /// Where content would start after these margins.
    fn after(&self, margins: Margins) -> f32 {
        if self.top.is_some() { self.y + margins.size() } else { self.y }
    }

    /// Where a line would start.
    pub fn next_y(&self) -> f32 {
        self.after(self.margins)
    }

    /// Ends the collapsing of margins with content that reaches down to `bottom`.
    fn advance(&mut self, above: Margins, bottom: f32, below: Margins) {
        let top = self.after(above);
        self.top.get_or_insert(above);
        (self.y, self.margins) = (bottom, below);
        if let Some(step) = self.columns.as_mut().and_then(|columns| columns.add(top..bottom)) {
            // Margins vanish at a break (CSS Fragmentation 3 §5.2).
            (self.y, self.margins, self.top) = (self.content.origin.y, Margins::default(), None);
            self.context.floats = Floats::default();
            self.column_x += step;
        }
    }

    pub fn add_line(&mut self, bottom: f32, baseline: f32) {
        self.advance(self.margins, bottom, Margins::default());
        self.first_baseline.get_or_insert(baseline);
        self.last_baseline = Some(baseline);
    }

    /// Moves below floats after a line, as `clear` on a `<br>` does.
    pub fn clear(&mut self, clear: Clear) {
        self.y = self.cleared(clear, self.y);
    }

    pub fn room(&self) -> Range<f32> {
        let start = self.content.origin.x + self.column_x;
        start..start + self.content.size.width
    }

    /// What the floats leave of the content box.
    #[inline]
    pub fn band(&self, y: f32, height: f32) -> Range<f32> {
        let (room, Point { x: dx, y: dy }) = (self.room(), self.offset);
        if !self.context.floats.reach(y + dy) {
            return room;
        }
        let band = self.context.floats.band(room.start + dx..room.end + dx, y + dy, height);
        band.start - dx..band.end - dx
    }

    pub fn next_opening(&self, y: f32, height: f32) -> Option<f32> {
        let opening = self.context.floats.next_opening(y + self.offset.y, height)?;
        Some(opening - self.offset.y).filter(|opening| *opening > y)
    }

    /// `y`, or the bottom of the floats that `clear` names.
    fn cleared(&self, clear: Clear, y: f32) -> f32 {
        self.context.floats.clearance(clear).map_or(y, |bottom| y.max(bottom - self.offset.y))
    }
}

impl Tree {
    pub(super) fn lay_out_flow(
        &mut self,
        content: &Content,
        inset: EdgeInsets<f32>,
        context: Option<(&mut BlockContext, Point)>,
    ) -> Outcome {
        let alignment = self.content_alignment(content.slot);
        let own = if alignment == 0.0 { None } else { self.control_size(content.slot) };
        if alignment == 0.0 || content.size.min_height == 0.0 && own.is_none() {
            return self.fill(content, inset, context, None);
        }
        let measured = Content { mode: Mode::Measure, ..*content };
        let natural = self.fill(&measured, inset, None, None).height;
        let mut free = content.size.clamp(own.map_or(natural, |own| own.height)) - natural;
        if !self.is(content.slot, Tag::Input) {
            free = free.max(0.0);
        }
        let mut origin = content.origin + Point::new(0.0, sane(free * alignment));
        if self.is(content.slot, Tag::Input) && own.is_some() {
            // The leading is rounded, so the baseline depends on which line height is centred.
            let (text, height) =
                (self.text_style(content.slot), self.field_line_height(content.slot));
            origin.y += (text.line_height - height) / 2.0
                + text.metrics.baseline(height, self.scale)
                - text.above;
        }
        Outcome { height: natural, ..self.fill(&Content { origin, ..*content }, inset, None, None) }
    }

    /// The share of the free height that goes above a block container's content.
    #[inline]
    fn content_alignment(&self, slot: u32) -> f32 {
        let control = self.attributes_of(slot).control;
        let is_field =
            matches!(control, Some(ControlSize::Field { .. } | ControlSize::Number { .. }));
        match self.computed(slot).align_content().keyword {
            _ if control.is_some() && !is_field && self.is(slot, Tag::Select) => 0.0,
            _ if is_field
                || matches!(self.node(slot).kind, Kind::Element(Tag::Button | Tag::Select)) =>
            {
                0.5
            }
            _ if self.entry(slot).display == Display::TableCell => 0.0,
            Align::Center | Align::SpaceAround | Align::SpaceEvenly => 0.5,
            Align::End | Align::FlexEnd => 1.0,
            _ => 0.0,
        }
    }

    pub(super) fn fill(
        &mut self,
        content: &Content,
        inset: EdgeInsets<f32>,
        context: Option<(&mut BlockContext, Point)>,
        columns: Option<&mut Columns>,
    ) -> Outcome {
        let slot = content.slot;
        let is_root = self.is_formatting_root(slot);
        let mut own_context = BlockContext::default();
        if let Some(lines) = self.computed(slot).line_clamp().filter(|lines| *lines > 0) {
            own_context.clamp =
                Some(LineClamp { root: slot, lines_left: lines as u32, bottom: None });
        }
        let (context, offset) = context.unwrap_or((&mut own_context, Point::ZERO));
        let floats_before = context.floats.count;
        let open_top = !is_root && inset.top == 0.0;
        let mut flow = Flow {
            content,
            context,
            offset,
            y: content.origin.y,
            margins: Margins::default(),
            top: (!open_top).then(Margins::default),
            first_baseline: None,
            last_baseline: None,
            columns,
            column_x: 0.0,
            last_block: None,
        };

        if self.flags(slot).contains(Flags::HAS_LINES) {
            self.lay_out_lines(&mut flow);
        } else {
            if content.mode == Mode::Place {
                self.clear_fragments(slot);
            }
            for index in 0..self.boxed(slot).children.len() {
                let child = self.boxed(slot).children[index].slot;
                match self.role(child) {
                    Role::OutOfFlow => self.flow_past(&flow, child, flow.room(), flow.next_y()),
                    Role::Float => {
                        let y = flow.next_y();
                        self.flow_float(&mut flow, child, y, Point::ZERO);
                    }
                    _ if self.flags(child).contains(Flags::ASIDE) => {}
                    _ => _ = self.flow_block(&mut flow, child, Point::ZERO),
                }
            }
        }

        let open_bottom = !is_root && inset.bottom == 0.0;
        let mut bottom = if open_bottom { flow.y } else { flow.next_y() };
        if is_root {
            bottom = flow.cleared(Clear::Both, bottom);
        }
        let clamped = flow.context.clamp.as_ref().and_then(|clamp| Some(clamp.bottom? - offset.y));
        bottom = clamped.filter(|clamped| *clamped > content.origin.y).unwrap_or(bottom);
        let height = (bottom - content.origin.y).max(0.0);
        let fits = content.size.clamp(height) == height;
        let keeps_margin =
            open_bottom && fits && content.size.height().is_none() && flow.top.is_some();
        Outcome {
            height,
            first_baseline: flow.first_baseline,
            last_baseline: flow.last_baseline,
            top: flow.top.unwrap_or(flow.margins),
            bottom: if keeps_margin { flow.margins } else { Margins::default() },
            collapses_through: flow.top.is_none() && open_bottom && fits,
            has_floats: !is_root && flow.context.floats.count > floats_before,
        }
    }

    /// Notes where an out-of-flow box would have been.
    pub(crate) fn flow_past(&mut self, flow: &Flow, child: u32, room: Range<f32>, y: f32) {
        if flow.content.mode == Mode::Place {
            self.set_static_area(child, Rect::new(room.start, y, room.end - room.start, 0.0));
        }
    }

    /// Adds a block-level box, which inline ancestors move by `shift`. Returns its top and bottom.
    #[inline]
    pub(crate) fn flow_block(&mut self, flow: &mut Flow, child: u32, shift: Point) -> Range<f32> {
        let Content { mode, size, .. } = *flow.content;
        let space = flow.content.space();
        let margin = self.entry(child).margin(space.width);
        let clear = self.computed(child).clear();
        let is_root = self.is_formatting_root(child);
        let own_top = flow.margins.with(margin.top);
        let estimate = flow.after(own_top);
        let meets_floats = flow.context.floats.reach(flow.y.min(estimate) + flow.offset.y);

        let mut room = flow.room().start + margin.left..flow.room().end - margin.right;
        let mut y = flow.cleared(clear, estimate);
        if is_root && meets_floats {
            (room, y) = self.avoid_floats(flow, child, room, y);
        }
        let (constraint, x) = self.size_block(flow, child, room);

        // A box that shares floats or a line budget with its parent cannot be cached.
        let mut shares = !is_root && (meets_floats || flow.context.clamp.is_some());
        let may_share = shares || !is_root && self.flags(child).contains(Flags::HAS_FLOATS);
        let mut outcome =
            self.lay_out(child, constraint, if may_share { Mode::Measure } else { mode }, y);
        shares |= outcome.has_floats;
        let above = own_top.join(outcome.top);
        if !is_root {
            y = flow.cleared(clear, flow.after(above));
        }
        let is_pushed = y > flow.after(above);
        if may_share || shares {
            self.boxed_mut(child).flags.set(Flags::HAS_FLOATS, outcome.has_floats);
            outcome = if shares {
                let own = self.boxed_mut(child);
                own.flags |= Flags::UNTRACKED;
                own.cache.placed.take_if(|_| mode == Mode::Place);
                self.compute(
                    child,
                    constraint,
                    mode,
                    Some((flow.context, flow.offset + Point::new(x, y))),
                )
            } else {
                self.lay_out(child, constraint, mode, y)
            };
        }

        let below = outcome.bottom.with(margin.bottom);
        if outcome.collapses_through && !is_pushed {
            flow.margins = above.join(below);
        } else {
            let above = if is_pushed { flow.margins } else { above };
            flow.advance(above, y + outcome.height, below);
        }
        if size.baselines {
            flow.first_baseline =
                flow.first_baseline.or(outcome.first_baseline.map(|baseline| y + baseline));
            let last = match self.boxed(child).inside {
                Inside::Table => None,
                Inside::Flow
                    if self.entry(child).is_scroll_container && !self.is_part_of_control(child) =>
                {
                    Some(outcome.height + margin.bottom)
                }
                _ => outcome.last_baseline,
            };
            flow.last_baseline = last.map(|baseline| y + baseline).or(flow.last_baseline);
        }
        if mode == Mode::Place {
            let rect = Rect::new(x, y, constraint.width, outcome.height);
            self.position(child, rect.translate(shift), space);
            self.find_overflow_early(child);
        }
        y..y + outcome.height
    }

    fn is_part_of_control(&self, slot: u32) -> bool {
        matches!(self.node(slot).kind, Kind::Element(Tag::Part | Tag::Placeholder))
    }

    /// A block's constraint and left edge. The rows of a list mostly have those of the one before.
    #[inline]
    fn size_block(&mut self, flow: &mut Flow, child: u32, room: Range<f32>) -> (Constraint, f32) {
        let Node { style, kind, .. } = *self.node(child);
        let fills = self.fills_its_room(child);
        if let Some(last) = &flow.last_block
            && fills
            && (last.style, last.kind, &last.room) == (style, kind, &room)
        {
            return (last.constraint, last.x);
        }
        let constraint = self.block_constraint(flow, child, &room);
        let constraint = constraint.with_baselines(flow.content.size.baselines);
        let x = self.block_x(flow, child, &room, constraint.width);
        if fills
            && !self.has_own_width(child)
            && self.block_alignment(flow.content.slot, child).is_none()
        {
            flow.last_block = Some(SizedBlock { style, kind, room, constraint, x });
        }
        (constraint, x)
    }

    #[inline]
    fn block_constraint(&mut self, flow: &Flow, child: u32, room: &Range<f32>) -> Constraint {
        let space = flow.content.space();
        let auto = if self.block_alignment(flow.content.slot, child).is_some() {
            AutoWidth::Fit
        } else {
            AutoWidth::Fill
        };
        let width = self.used_width(child, space, (room.end - room.start).max(0.0), auto);
        self.constraint(child, width, space)
    }

    /// The share of the free width that `justify-self` puts before a block (CSS Align 3 §6.1.1).
    #[inline]
    pub(super) fn block_alignment(&self, parent: u32, child: u32) -> Option<f32> {
        let align = match self.computed(child).justify_self().keyword {
            Align::Auto => self.computed(parent).justify_items().keyword,
            own => own,
        };
        match align {
            Align::Start | Align::FlexStart | Align::Baseline => Some(0.0),
            Align::Center => Some(0.5),
            Align::End | Align::FlexEnd => Some(1.0),
            _ => None,
        }
    }

    /// CSS 2.1 §10.3.3.
    #[inline]
    fn block_x(&self, flow: &Flow, child: u32, room: &Range<f32>, width: f32) -> f32 {
        let free = room.end - room.start - width;
        if free == 0.0 {
            return room.start;
        }
        let auto = self.entry(child).auto_margin;
        let (start, end) =
            if flow.content.rtl { (auto.right, auto.left) } else { (auto.left, auto.right) };
        let before = match (start, end) {
            (true, true) => sane(free / 2.0).max(0.0),
            (true, false) => free.max(0.0),
            (false, true) => 0.0,
            (false, false) => {
                sane(free * self.block_alignment(flow.content.slot, child).unwrap_or(0.0))
            }
        };
        if flow.content.rtl { room.end - width - before } else { room.start + before }
    }

    /// Finds the highest place from `y` on where a formatting root fits beside the floats.
    fn avoid_floats(
        &mut self,
        flow: &Flow,
        child: u32,
        room: Range<f32>,
        mut y: f32,
    ) -> (Range<f32>, f32) {
        let within = |band: Range<f32>| {
            let full = flow.room();
            let start =
                if band.start > full.start { room.start.max(band.start) } else { room.start };
            start..if band.end < full.end { room.end.min(band.end) } else { room.end }
        };
        loop {
            let top = within(flow.band(y, 0.0));
            let constraint = self.block_constraint(flow, child, &top);
            let height = self.measure(child, constraint).height;
            let band = within(flow.band(y, height));
            let width = self.block_constraint(flow, child, &band).width;
            match flow.next_opening(y, height) {
                Some(next) if band != room && width > band.end - band.start + STEP => y = next,
                _ => return (band, y),
            }
        }
    }

    /// The constraint of a float or an inline block, which is as wide as its content.
    pub(crate) fn shrink_to_fit(&mut self, child: u32, space: Space) -> Constraint {
        let available = (space.width - self.entry(child).margin(space.width).horizontal()).max(0.0);
        let width = self.used_width(child, space, available, AutoWidth::Fit);
        self.constraint(child, width, space)
    }

    /// Adds a float no higher than `y`. Inline ancestors move it by `shift`.
    pub(crate) fn flow_float(&mut self, flow: &mut Flow, child: u32, y: f32, shift: Point) {
        let space = flow.content.space();
        let margin = self.entry(child).margin(space.width);
        let constraint = self.shrink_to_fit(child, space);
        let height = self.lay_out(child, constraint, flow.content.mode, y).height;
        let style = self.computed(child);
        let (room, offset) = (flow.room(), flow.offset);
        let y = flow.cleared(style.clear(), y) + offset.y;
        let outer =
            Rect::new(0.0, y, constraint.width + margin.horizontal(), height + margin.vertical());
        let room = room.start + offset.x..room.end + offset.x;
        let outer = flow.context.floats.add(outer, room, style.float() == Float::Right);
        if flow.content.mode == Mode::Place {
            let rect =
                Rect::new(outer.x + margin.left, outer.y + margin.top, constraint.width, height);
            self.position(child, rect.translate(shift - offset), space);
        }
    }
}
