//! Scrolling: by amounts that chain to outer scrollers, to places, and gradually.

use std::time::Duration;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use strata_layout::{NodeId, Rect};
use strata_style::{
    geom::Point,
    types::{Overflow, OverscrollBehavior, Position, ScrollBehavior, TouchAction},
};

use super::snap;
use crate::document::Document;

/// What an arrow key or one notch of a wheel scrolls in Chromium.
pub(crate) const LINE: f32 = 40.0;
/// The share of a scroller that a page key moves, so that some lines stay in view.
const PAGE: f32 = 0.875;
const SMOOTH_SCROLL: Duration = Duration::from_millis(300);
/// A trackpad scrolls in many small steps, so snapping waits this long for another.
const SNAP_DELAY: Duration = Duration::from_millis(120);
const FLING: Duration = Duration::from_millis(900);

/// The scrolls that are under way.
#[derive(Default)]
pub(crate) struct Glides {
    all: Vec<Glide>,
    /// The scroller whose thumb was dragged, until a virtual list takes note. To such a list, that
    /// names a place, where all other scrolling names a distance.
    pub dragged: Option<NodeId>,
    /// The scrollers that snap, each with the scroll range for which it last did.
    pub(super) snapping: FxHashMap<NodeId, Rect>,
}

struct Glide {
    node: NodeId,
    from: Point,
    to: Point,
    start: Duration,
    length: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Nearest,
    Top,
}

impl Glides {
    pub fn is_moving(&self) -> bool {
        !self.all.is_empty()
    }

    /// Moves a glide along with content that was moved under it.
    pub fn shift(&mut self, node: NodeId, by: Point) {
        for glide in self.all.iter_mut().filter(|glide| glide.node == node) {
            (glide.from, glide.to) = (glide.from + by, glide.to + by);
        }
    }

    pub fn stop(&mut self, node: NodeId) {
        self.all.retain(|glide| glide.node != node);
    }
}

/// Moves every glide to where it is now. Each eases out along a cubic.
pub(crate) fn advance(document: &mut Document) {
    let (tree, now) = (&mut document.tree, document.clock.now());
    document.glides.all.retain(|glide| {
        let left = 1.0 - now.saturating_sub(glide.start).div_duration_f32(glide.length).min(1.0);
        let alive = tree.contains(glide.node);
        if alive {
            tree.set_scroll(glide.node, glide.to + (glide.from - glide.to) * left.powi(3));
        }
        alive && left > 0.0
    });
}

fn glide(document: &mut Document, node: NodeId, to: Point, length: Duration) {
    let (from, start) = (document.tree.scroll(node), document.clock.now());
    document.glides.stop(node);
    if from != to {
        document.glides.all.push(Glide { node, from, to, start, length });
    }
}

/// Carries a touch scroll on at `velocity`, in pixels a second, until it comes to rest.
pub(crate) fn fling(document: &mut Document, node: NodeId, velocity: Point) {
    let (x, y) = user_axes(document, node);
    let velocity = Point::new(if x { velocity.x } else { 0.0 }, if y { velocity.y } else { 0.0 });
    // A cubic ease-out starts at three times its mean speed.
    let to = document.tree.scroll(node) + velocity * (FLING.as_secs_f32() / 3.0);
    let from = Some(document.tree.scroll(node));
    let rest = snap::resting_place(document, node, from, to);
    glide(document, node, rest, if rest == to { FLING } else { SMOOTH_SCROLL });
}

/// Has a scroller that the user just moved away from `from` glide on to where it snaps.
fn snap_soon(document: &mut Document, node: NodeId, from: Point) {
    if snap::snaps(document, node) {
        let to = snap::resting_place(document, node, Some(from), document.tree.scroll(node));
        glide(document, node, to, SMOOTH_SCROLL);
        let started = document.glides.all.iter_mut().filter(|glide| glide.node == node);
        started.for_each(|glide| glide.start += SNAP_DELAY);
    }
}

pub(crate) fn jump_to(document: &mut Document, node: NodeId, offset: Point) -> bool {
    document.glides.stop(node);
    document.tree.set_scroll(node, offset)
}

/// Scrolls as a program asks to, honouring `scroll-behavior` and snapping.
pub(crate) fn scroll_to(document: &mut Document, node: NodeId, offset: Point) {
    let offset = snap::resting_place(document, node, None, offset);
    if document.tree.style(node).scroll_behavior() == ScrollBehavior::Smooth {
        let to = clamp(offset, document.tree.scroll_range_along(node, offset.x != 0.0));
        glide(document, node, to, SMOOTH_SCROLL);
    } else {
        jump_to(document, node, offset);
    }
}

fn clamp(offset: Point, range: Rect) -> Point {
    Point::new(offset.x.max(range.x).min(range.right()), offset.y.max(range.y).min(range.bottom()))
}

/// Along which axes the user may scroll this element.
fn user_axes(document: &Document, node: NodeId) -> (bool, bool) {
    if node == document.tree.root() {
        return (true, true);
    }
    let scrolls = |overflow| matches!(overflow, Overflow::Auto | Overflow::Scroll);
    let style = document.tree.style(node);
    (scrolls(style.overflow_x()), scrolls(style.overflow_y()))
}

/// The element and the ancestors whose scrolling moves it, innermost first.
fn chain(document: &Document, node: NodeId) -> SmallVec<[NodeId; 32]> {
    let mut escaping = Position::Static;
    let mut found = SmallVec::new();
    for ancestor in document.ancestry(node).filter(|&node| document.element(node).is_some()) {
        let style = document.tree.style(ancestor);
        let contains = match escaping {
            Position::Absolute => style.contains_absolute() || ancestor == document.tree.root(),
            Position::Fixed => style.contains_fixed(),
            _ => true,
        };
        if contains {
            escaping = style.position();
            found.push(ancestor);
        }
    }
    found
}

/// Scrolls the innermost scroller around `node` that can still move by `amount(scroller's size)`.
/// Returns that scroller.
fn scroll_chain(
    document: &mut Document,
    node: NodeId,
    amount: impl Fn(Rect) -> Point,
) -> Option<NodeId> {
    let root = document.tree.root();
    for node in chain(document, node).into_iter().chain([root]) {
        let (x, y) = user_axes(document, node);
        let Some(port) = document.tree.layout_node(node).filter(|_| x || y) else { continue };
        let wanted = amount(port.padding_box());
        let delta = Point::new(if x { wanted.x } else { 0.0 }, if y { wanted.y } else { 0.0 });
        let from = document.tree.scroll(node);
        if jump_to(document, node, from + delta) {
            snap_soon(document, node, from);
            return Some(node);
        }
        let style = document.tree.style(node);
        if (wanted.x != 0.0 && style.overscroll_behavior_x() != OverscrollBehavior::Auto)
            || (wanted.y != 0.0 && style.overscroll_behavior_y() != OverscrollBehavior::Auto)
        {
            break;
        }
    }
    None
}

/// What `touch-action` allows a finger that comes down on `node`, as far out as the nearest
/// scroller (Pointer Events 3 §8.2).
pub(super) fn touch_action(document: &Document, node: NodeId) -> TouchAction {
    let mut allowed = TouchAction::all();
    for ancestor in document.ancestry(node).filter(|&node| document.element(node).is_some()) {
        allowed &= document.tree.style(ancestor).touch_action();
        if user_axes(document, ancestor) != (false, false) {
            break;
        }
    }
    allowed
}

pub(crate) fn scroll_by(document: &mut Document, node: NodeId, delta: Point) -> Option<NodeId> {
    scroll_chain(document, node, |_| delta)
}

/// The default action of the arrow, page, Home, End and space keys.
pub(crate) fn scroll_by_key(document: &mut Document, node: NodeId, key: &str, shift: bool) {
    let (lines, pages) = match key {
        "ArrowLeft" => (Point::new(-1.0, 0.0), 0.0),
        "ArrowRight" => (Point::new(1.0, 0.0), 0.0),
        "ArrowUp" => (Point::new(0.0, -1.0), 0.0),
        "ArrowDown" => (Point::new(0.0, 1.0), 0.0),
        "PageUp" => (Point::ZERO, -PAGE),
        " " if shift => (Point::ZERO, -PAGE),
        "PageDown" | " " => (Point::ZERO, PAGE),
        "Home" => (Point::ZERO, -1e9),
        "End" => (Point::ZERO, 1e9),
        _ => return,
    };
    scroll_chain(document, node, |port| lines * LINE + Point::new(0.0, pages * port.height));
}

/// How far a port must move to show as much of a span as it can (CSSOM View, "nearest").
fn shortfall((start, end): (f32, f32), (port_start, port_end): (f32, f32)) -> f32 {
    let (before, after) = (start - port_start, end - port_end);
    if before * after <= 0.0 {
        0.0
    } else if before.abs() < after.abs() {
        before
    } else {
        after
    }
}

pub(crate) fn into_view(document: &mut Document, node: NodeId, align: Align) {
    if let Some(bounds) = document.bounds(node) {
        let margin = document.tree.style(node).scroll_margin();
        reveal(document, node, bounds.inset(margin.map(|side| -side)), align);
    }
}

/// Scrolls the ancestors of `node` to show `area`, which is in the window's coordinates.
pub(crate) fn reveal(document: &mut Document, node: NodeId, mut area: Rect, align: Align) {
    for scroller in chain(document, node).into_iter().skip(1) {
        let style = document.tree.style(scroller);
        let padding = style.scroll_padding();
        let scrolls = !matches!(style.overflow_y(), Overflow::Visible | Overflow::Clip);
        if !scrolls && scroller != document.tree.root() {
            continue;
        }
        let Some(layout) = document.tree.layout_node(scroller) else { continue };
        let port = layout.padding_box().inset(padding);
        let Some(corner) = document.local_point(scroller, area.origin()) else { continue };
        let x = shortfall((corner.x, corner.x + area.width), (port.x, port.right()));
        let y = match align {
            Align::Nearest => {
                shortfall((corner.y, corner.y + area.height), (port.y, port.bottom()))
            }
            Align::Top => corner.y - port.y,
        };
        let from = document.tree.scroll(scroller);
        let to =
            clamp(from + Point::new(x, y), document.tree.scroll_range_along(scroller, x != 0.0));
        if to != from {
            scroll_to(document, scroller, to);
            area = area.translate(from - to);
        }
    }
}
