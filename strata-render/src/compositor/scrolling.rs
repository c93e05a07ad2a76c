//! Finds the pixels that a scroll only moves, so that a backend need not draw them again.
//!
//! A pixel is kept if all that shows in it either moves with the scroller or has one colour across
//! the port. Kept pixels must equal fresh ones exactly, so whatever is shaded with rounding that
//! depends on its place is *anchored*, and is drawn again.

use strata_style::{
    geom::{EdgeInsets, Point, Rect},
    types::{BorderStyle, Color},
};

use super::{
    Compositor, DrawCommand, GlyphStyle, ShadowKind, Shape,
    bounds::Bounds,
    boxes::{BoxId, Boxes, Flags, PaintBox, Space},
    chunk::Ink,
    placement::layout_step,
    reach::{Anchor, Reach, Within},
    recording::is_pop,
    view::View,
};
use crate::damage::Scrolled;

/// Larger glyphs may be drawn as sampled pictures.
const LARGEST_COPIED_TEXT: f32 = 256.0;
/// Pixels are moved only while the port stays the same, so its sides go in steps this large.
const COLUMN_STEP: f32 = 64.0;

/// Whether a command's pixels may differ once it has moved by whole pixels.
#[inline]
pub(super) fn is_anchored(command: &DrawCommand) -> bool {
    match command {
        DrawCommand::DrawRect { .. }
        | DrawCommand::DrawViewport3D { .. }
        | DrawCommand::PushClip { .. }
        | DrawCommand::PopClip => false,
        DrawCommand::DrawImage { tile, .. } | DrawCommand::DrawGradient { tile, .. } => {
            [tile.bounds.y, tile.bounds.height]
                .into_iter()
                .any(|length| layout_step(length) != length)
        }
        DrawCommand::DrawBox { border, .. } => {
            let is_patterned = |style| matches!(style, BorderStyle::Dashed | BorderStyle::Dotted);
            border.styles.to_array().into_iter().any(is_patterned)
        }
        DrawCommand::DrawBoxShadow { shadow, .. } => {
            (shadow.offset_y * 4.0).fract() != 0.0 || (shadow.spread_radius * 4.0).fract() != 0.0
        }
        DrawCommand::DrawGlyphs { text, style, .. } => {
            *style != GlyphStyle::Fill || text.font_size() > LARGEST_COPIED_TEXT
        }
        _ => true,
    }
}

/// A box that has scrolled and not moved, as it was before.
pub(super) struct Scroll {
    pub id: BoxId,
    pub from: Point,
    pub inked_columns: [f32; 2],
}

impl Scroll {
    /// The part of the port that can change: the columns in which the contents draw or drew.
    fn port(&self, this: &PaintBox) -> Bounds {
        let own = this.compositing();
        let [left, right] = [0, 1].map(|side| {
            [self.inked_columns[side] - self.from.x, this.inked_columns[side] - own.scroll.x]
        });
        let left = ((left[0].min(left[1]) - 1.0) / COLUMN_STEP).floor() * COLUMN_STEP;
        let right = ((right[0].max(right[1]) + 1.0) / COLUMN_STEP).ceil() * COLUMN_STEP;
        let whole = Bounds::from(own.clip.map_or(this.border_box(), |clip| clip.bounds));
        whole.intersect(Bounds { left, right, ..Bounds::EVERYTHING })
    }
}

impl Compositor {
    /// Damages the ports of the boxes that this update has scrolled.
    pub(super) fn damage_scrolls(&mut self) {
        let is_alone = self.scrolled.len() == 1;
        while let Some(scroll @ Scroll { id, from, .. }) = self.scrolled.pop() {
            let boxes = self.boxes();
            let own = scroll.port(&boxes[id]);
            let port = boxes.damage_in(id, Space::BorderBox, Anchor::Flow, own).to_rect();
            let by = from - boxes[id].compositing().scroll;
            match is_alone.then(|| self.find_scrolled(id, port, by)).flatten() {
                Some(scrolled) => {
                    let area = scrolled.port();
                    self.damage.add_scroll(scrolled);
                    around(port, area).into_iter().for_each(|rim| self.damage.add_damage(rim));
                }
                None => self.damage.add_damage(port),
            }
        }
    }

    fn find_scrolled(&self, id: BoxId, port: Rect, by: Point) -> Option<Scrolled> {
        let boxes = self.boxes();
        // At other scales, and sideways, rounding puts some edges and glyphs on other pixels.
        if by.x != 0.0 || ![1.0, 2.0, 4.0].contains(&boxes.scale) {
            return None;
        }
        let area = movable_area(boxes, id, port)?;
        let mut still = Still::new(area, by.y);
        self.list.visit_around(area, Some(id), |command, offset| still.add(command, offset));
        let mut scrolled = still.scrolled;

        let mut view = View::new(area.into());
        let ancestors: smallvec::SmallVec<[BoxId; 32]> = boxes.ancestors(id).collect();
        for &above in ancestors.iter().rev() {
            view.enter(&boxes[above], boxes.scale);
            view.look_inside(&boxes[above], 0);
        }
        spoil_anchored(boxes, id, &view, &mut scrolled);
        Some(scrolled)
    }
}

/// The strips of `outer` on the four sides of `inner`.
fn around(outer: Rect, inner: Rect) -> [Rect; 4] {
    [
        Rect::from_edges(outer.x, outer.y, outer.right(), inner.y),
        Rect::from_edges(outer.x, inner.bottom(), outer.right(), outer.bottom()),
        Rect::from_edges(outer.x, inner.y, inner.x, inner.bottom()),
        Rect::from_edges(inner.right(), inner.y, outer.right(), inner.bottom()),
    ]
}

/// The whole pixels of a port, unless something bends or cuts them.
fn movable_area(boxes: &Boxes, id: BoxId, port: Rect) -> Option<Rect> {
    let corner = |id| Point::from(boxes.to_viewport(id, Space::BorderBox).translation);
    let pixels = port.scale(boxes.scale);
    let (right, bottom) = (pixels.right().floor(), pixels.bottom().floor());
    let area = Rect::from_edges(pixels.x.ceil(), pixels.y.ceil(), right, bottom);
    let area = area.scale(1.0 / boxes.scale);
    let is_plain = |above: BoxId| {
        let own = boxes[above].compositing();
        let rounded = own.clip.filter(|clip| !clip.radius.is_zero());
        !own.distorts() && rounded.is_none_or(|clip| fills(&clip, area.translate(-corner(above))))
    };
    (!area.is_empty() && boxes.ancestors(id).all(is_plain)).then_some(area)
}

/// Whether `area` lies inside a shape and clear of its corners.
fn fills(shape: &Shape, area: Rect) -> bool {
    let [x, y] =
        [shape.radius.x, shape.radius.y].map(|radii| radii.into_iter().fold(0.0, f32::max));
    // A curve is placed by edges that have been snapped.
    let [x, y] = [x, y].map(|radius| if radius > 0.0 { radius + 1.0 } else { 0.0 });
    [EdgeInsets::new(y, 0.0, y, 0.0), EdgeInsets::new(0.0, x, 0.0, x)]
        .into_iter()
        .any(|corners| shape.bounds.inset(corners).contains_rect(area))
}

/// Reads the commands that do not scroll, and spoils the pixels in which they are uneven.
struct Still {
    scrolled: Scrolled,
    /// Gathers all that is inside a push that may make it uneven.
    uneven: Ink,
    /// How many layers that only fade are open.
    faded: usize,
}

impl Still {
    fn new(area: Rect, by: f32) -> Self {
        Self { scrolled: Scrolled::new(area, by), uneven: Ink::default(), faded: 0 }
    }

    fn add(&mut self, command: &DrawCommand, offset: Point) {
        let area = self.scrolled.port().translate(-offset);
        if self.uneven.is_open() || !self.takes_as_even(command, area) {
            self.uneven.add(command, offset);
        }
        if let Some(ink) = self.uneven.take().filter(|ink| !ink.is_empty()) {
            // Snapping can move an edge outwards.
            self.scrolled.spoil_both_ends(ink.inflate(1.0).to_rect());
        }
    }

    /// Whether a command does the same to every pixel of `area`.
    fn takes_as_even(&mut self, command: &DrawCommand, area: Rect) -> bool {
        let mut covers = |shape: Shape, color: Color| {
            let is_even = fills(&shape, area);
            if is_even && color.is_opaque() && self.faded == 0 {
                self.scrolled.forget_spoiled();
            }
            is_even
        };
        match *command {
            DrawCommand::DrawRect { bounds, color } => covers(bounds.into(), color),
            DrawCommand::DrawBox { shape, color, border } => {
                covers(shape.inset(border.widths), color)
            }
            DrawCommand::DrawBoxShadow { shape, kind: ShadowKind::Outer, .. } => {
                fills(&shape, area)
            }
            DrawCommand::PushClip { bounds, radius } => fills(&Shape::new(bounds, radius), area),
            DrawCommand::PushLayer { effects: None, .. } => {
                self.faded += 1;
                true
            }
            DrawCommand::PopLayer => {
                self.faded -= 1;
                true
            }
            _ => is_pop(command),
        }
    }
}

/// Spoils what is anchored in a box's contents, at which `view` looks.
fn spoil_anchored(boxes: &Boxes, id: BoxId, view: &View, scrolled: &mut Scrolled) {
    let shown = |id, space, anchor, bounds: Bounds| {
        boxes.damage_in(id, space, anchor, bounds).inflate(1.0).to_rect()
    };
    let this = &boxes[id];
    if this.flags.contains(Flags::ANCHORED_CONTENTS) {
        scrolled.spoil(shown(id, Space::Contents, Anchor::Flow, this.contents.ink));
    }
    let is_wanted = |reach: &Reach| reach.within.contains(Within::ANCHORED) && view.sees(reach);
    let mut index = 0;
    while let Some(child) = boxes.next_child(this, &mut index, is_wanted) {
        let own = &boxes[child];
        if own.compositing().distorts() {
            for (anchor, all) in own.reach.parts() {
                scrolled.spoil(shown(id, Space::Contents, anchor, all));
            }
            continue;
        }
        if own.flags.contains(Flags::ANCHORED_DECORATION) {
            scrolled.spoil(shown(child, Space::BorderBox, Anchor::Flow, own.decoration.ink));
        }
        let mut inside = *view;
        inside.enter(own, boxes.scale);
        inside.look_inside(own, 0);
        strata_layout::stack::descend(|| spoil_anchored(boxes, child, &inside, scrolled));
    }
}
