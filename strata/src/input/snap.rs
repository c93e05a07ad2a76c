//! Where a scroll comes to rest (CSS Scroll Snap 1).

use strata_layout::{NodeId, Rect};
use strata_style::{
    geom::Point,
    types::{Direction, ScrollSnapAlign, ScrollSnapStop, ScrollSnapType},
};

use super::scroll;
use crate::document::Document;

/// How near `proximity` snaps from, as a share of the scroller. This is Chromium's.
const PROXIMITY: f32 = 1.0 / 3.0;

/// The offsets on one axis that show a box as it asks: one, or a span if it overfills the scroller.
struct Stop {
    least: f32,
    most: f32,
    is_always: bool,
}

#[inline]
pub(super) fn snaps(document: &Document, node: NodeId) -> bool {
    document.tree.style(node).scroll_snap_type() != ScrollSnapType::None
}

/// The boxes that snap, with their places in the scroller.
fn areas(document: &mut Document, scroller: NodeId) -> Vec<(NodeId, Rect)> {
    let (tree, mut found, mut left) =
        (&mut document.tree, Vec::new(), vec![(scroller, Point::ZERO)]);
    while let Some((parent, origin)) = left.pop() {
        tree.reveal(parent);
        for &child in tree.box_children(parent) {
            let Some(layout) = tree.layout_node(child) else { continue };
            let (style, rect) = (tree.style(child), layout.rect.translate(origin));
            if style.scroll_snap_align() != ScrollSnapAlign::None {
                found.push((child, rect.inset(style.scroll_margin().map(|side| -side))));
            }
            if !style.overflow_x().is_scroll_container() {
                left.push((child, rect.origin()));
            }
        }
    }
    found
}

/// Where a scroll that is bound for `to` ends. If the user started it at `from`, it goes on in the
/// same direction, and does not pass a box that always stops it.
pub(super) fn resting_place(
    document: &mut Document,
    node: NodeId,
    from: Option<Point>,
    to: Point,
) -> Point {
    use ScrollSnapType::{MandatoryBoth, MandatoryX, MandatoryY, X, Y};
    let style = document.tree.style(node).clone();
    let kind = style.scroll_snap_type();
    let layout = document.tree.layout_node(node).filter(|_| kind != ScrollSnapType::None);
    let Some(port) = layout.map(|layout| layout.padding_box().inset(style.scroll_padding())) else {
        return to;
    };
    let (range, areas) = (document.tree.scroll_range(node), areas(document, node));
    let is_mandatory = matches!(kind, MandatoryX | MandatoryY | MandatoryBoth);
    let along = |across: bool| {
        let of = |point: Point| if across { point.x } else { point.y };
        let span =
            |rect: Rect| if across { (rect.x, rect.right()) } else { (rect.y, rect.bottom()) };
        if matches!((kind, across), (Y | MandatoryY, true) | (X | MandatoryX, false)) {
            return of(to);
        }
        let (port, range) = (span(port), span(range));
        let stops = areas.iter().map(|&(child, area)| {
            let (own, area) = (document.tree.style(child), span(area));
            let (start, end) = (area.0 - port.0, area.1 - port.1);
            let is_flipped = across && style.direction() == Direction::Rtl;
            let (least, most) = match own.scroll_snap_align() {
                _ if start < end => (start, end),
                ScrollSnapAlign::Center => (start.midpoint(end), start.midpoint(end)),
                align if (align == ScrollSnapAlign::Start) != is_flipped => (start, start),
                _ => (end, end),
            };
            let [least, most] = [least, most].map(|offset| offset.max(range.0).min(range.1));
            Stop { least, most, is_always: own.scroll_snap_stop() == ScrollSnapStop::Always }
        });
        let reach = if is_mandatory { f32::INFINITY } else { (port.1 - port.0) * PROXIMITY };
        choose(&stops.collect::<Vec<_>>(), from.map(of), of(to), reach)
    };
    Point::new(along(true), along(false))
}

fn choose(stops: &[Stop], from: Option<f32>, to: f32, reach: f32) -> f32 {
    let places = stops.iter().map(|stop| (to.max(stop.least).min(stop.most), stop.is_always));
    let near = |goal: f32| move |a: &f32, b: &f32| (a - goal).abs().total_cmp(&(b - goal).abs());
    let within_reach =
        places.clone().map(|place| place.0).filter(|place| (place - to).abs() <= reach);
    let Some(from) = from.filter(|&from| from != to) else {
        return within_reach.min_by(near(to)).unwrap_or(to);
    };
    let is_ahead = |place: &f32| (place - from) * (to - from).signum() > 0.5;
    let passed = places.filter(|&(place, is_always)| is_always && (place - to) * (to - from) < 0.0);
    let ahead = || within_reach.clone().filter(is_ahead).min_by(near(to));
    let behind = || within_reach.clone().filter(|_| reach.is_infinite()).min_by(near(to));
    let stopped = passed.map(|place| place.0).filter(is_ahead).min_by(near(from));
    stopped.or_else(ahead).or_else(behind).unwrap_or(to)
}

/// Takes note of a scroller that snaps.
#[inline]
pub(crate) fn restyled(document: &mut Document, node: NodeId) {
    if snaps(document, node) {
        document.glides.snapping.entry(node).or_default();
    }
}

/// Snaps the scrollers that are new, or whose content has changed size.
pub(crate) fn after_layout(document: &mut Document) {
    if document.glides.snapping.is_empty() {
        return;
    }
    let mut snapping = std::mem::take(&mut document.glides.snapping);
    snapping.retain(|&node, _| document.tree.contains(node) && snaps(document, node));
    for (&node, known) in &mut snapping {
        let range = document.tree.scroll_range(node);
        if std::mem::replace(known, range) != range {
            let place = resting_place(document, node, None, document.tree.scroll(node));
            scroll::jump_to(document, node, place);
        }
    }
    document.glides.snapping = snapping;
}
