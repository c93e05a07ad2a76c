//! Overlay scrollbars, which take no room from the content.

use strata_layout::{NodeId, Tree};
use strata_style::{
    geom::{Point, Rect},
    types::{BorderRadius, Color, ColorScheme, Direction, Overflow, ScrollbarWidth},
};

use super::{
    Border, Compositor, DrawCommand, Shape,
    boxes::{BoxId, Flags, Space},
    paint::Subject,
    placement::is_scroller,
    reach::Anchor,
};

const WIDTH: f32 = 10.0;
const THIN_WIDTH: f32 = 8.0;
/// The room between the thumb's paint and the edges of the part that can be grabbed.
const THUMB_MARGIN: f32 = 2.0;
const SHORTEST_THUMB: f32 = 24.0;

/// One of a scroller's scrollbars.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scrollbar {
    /// The scroller.
    pub node: NodeId,
    /// Whether it scrolls up and down.
    pub vertical: bool,
    /// The strip that the thumb moves along.
    pub track: Rect,
    /// The part that is dragged.
    pub thumb: Rect,
}

/// A scroller's scrollbars, in the coordinates of its border box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Scrollbars {
    bars: [Option<Scrollbar>; 2],
    thumb_color: Color,
    track_color: Option<Color>,
}

impl Scrollbars {
    pub fn bars(&self) -> impl Iterator<Item = Scrollbar> + use<> {
        self.bars.into_iter().flatten()
    }

    pub fn commands(&self) -> impl Iterator<Item = DrawCommand> {
        self.bars().flat_map(|bar| {
            let shape = Shape::new(bar.thumb.inflate(-THUMB_MARGIN), BorderRadius::all(WIDTH));
            let track =
                self.track_color.map(|color| DrawCommand::DrawRect { bounds: bar.track, color });
            let thumb =
                DrawCommand::DrawBox { shape, color: self.thumb_color, border: Border::default() };
            track.into_iter().chain([thumb])
        })
    }

    fn new(subject: &Subject, range: Rect) -> Option<Self> {
        let Subject { tree, node, style, .. } = *subject;
        let port = subject.layout?.padding_box();
        let width =
            if style.scrollbar_width() == ScrollbarWidth::Thin { THIN_WIDTH } else { WIDTH };
        let [may_across, may_down] = axes(subject);
        let (across, down) = (may_across && range.width >= 1.0, may_down && range.height >= 1.0);
        let corner = if across && down { width } else { 0.0 };
        let is_rtl = style.direction() == Direction::Rtl;
        let scrolled: Point = tree.scroll(node) - range.origin();

        let x = if is_rtl { port.x + corner } else { port.x };
        let track = Rect::new(x, port.bottom() - width, port.width - corner, width);
        let (start, length) = thumb(track.width, port.width, scrolled.x, range.width);
        let horizontal = Scrollbar {
            node,
            vertical: false,
            track,
            thumb: Rect { x: x + start, width: length, ..track },
        };

        let x = if is_rtl { port.x } else { port.right() - width };
        let track = Rect::new(x, port.y, width, port.height - corner);
        let (start, length) = thumb(track.height, port.height, scrolled.y, range.height);
        let thumb = Rect { y: track.y + start, height: length, ..track };
        let vertical = Scrollbar { node, vertical: true, track, thumb };

        let fits = |bar: &Scrollbar| port.inflate(0.01).contains_rect(bar.track);
        let grey = if style.color_scheme() == ColorScheme::Dark { 200 } else { 120 };
        (across || down).then(|| Self {
            bars: [
                across.then_some(horizontal).filter(fits),
                down.then_some(vertical).filter(fits),
            ],
            thumb_color: style
                .scrollbar_thumb_color()
                .unwrap_or(Color::rgba(grey, grey, grey, 150)),
            track_color: style.scrollbar_track_color(),
        })
    }
}

/// A thumb's start and length on a track.
fn thumb(track: f32, port: f32, scrolled: f32, range: f32) -> (f32, f32) {
    let length = (track * port / (port + range)).max(SHORTEST_THUMB).min(track);
    ((track - length) * scrolled / range, length)
}

/// Whether a box may show a scrollbar across, and down.
pub(super) fn axes(subject: &Subject) -> [bool; 2] {
    let Subject { tree, node, style, layout } = *subject;
    if layout.is_none() || !(is_scroller(style) || node == tree.root()) {
        return [false; 2];
    }
    [style.overflow_x(), style.overflow_y()].map(|overflow| {
        overflow != Overflow::Hidden && style.scrollbar_width() != ScrollbarWidth::None
    })
}

impl Compositor {
    pub(super) fn update_scrollbars(&mut self, tree: &mut Tree, id: BoxId) {
        let boxes = &mut self.list.boxes;
        let node = boxes[id].node;
        let mut new = None;
        if self.shows_scrollbars
            && boxes[id].flags.contains(Flags::SCROLLS)
            && !tree.is_deferred(node)
        {
            let [sideways, _] = axes(&Subject::new(tree, node));
            let range = tree.scroll_range_along(node, sideways);
            let subject = Subject::new(tree, node);
            new = Scrollbars::new(&subject, range).filter(|_| subject.is_visible());
        }
        let old = match new {
            Some(new) => boxes.scrollbars.insert(id, new),
            None => boxes.scrollbars.remove(&id),
        };
        boxes[id].flags.set(Flags::SCROLLBARS, new.is_some());
        if old != new {
            let drawn = [old.as_ref(), new.as_ref()].into_iter().flatten();
            for bounds in drawn.flat_map(Scrollbars::commands).filter_map(|part| part.bounds()) {
                let damage = boxes.damage_in(id, Space::BorderBox, Anchor::Flow, bounds.into());
                self.damage.add_damage(damage.to_rect());
            }
        }
    }
}
