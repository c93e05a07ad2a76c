//! The offsets of sticky boxes (CSS Position 3 §3.4).

use strata_layout::Tree;
use strata_style::{
    geom::{EdgeInsets, Point, Rect},
    types::{Direction, Display},
};

use super::{
    Compositor,
    boxes::{BoxId, Boxes, Flags},
    paint::{Subject, is_table, is_table_part},
    placement::{Compositing, is_scroller},
    reach::Anchor,
};

impl Compositor {
    /// Finds every sticky box's offset again.
    pub(super) fn stick(&mut self, tree: &mut Tree) {
        let boxes = &self.list.boxes;
        self.sticky.retain_mut(|(depth, id)| {
            *depth = boxes.ancestors(*id).count();
            boxes[*id].flags.contains(Flags::STICKY)
        });
        // A box moves with the sticky boxes around it, so those come first.
        self.sticky.sort_unstable();
        self.sticky.dedup();
        for index in 0..self.sticky.len() {
            let id = self.sticky[index].1;
            let stuck = offset(self.boxes(), tree, id).unwrap_or_default();
            let this = &self.boxes()[id];
            self.set_placement(
                id,
                this.placement,
                Compositing { stuck, ..this.compositing().clone() },
            );
        }
    }
}

fn offset(boxes: &Boxes, tree: &mut Tree, id: BoxId) -> Option<Point> {
    let is_box = |above: &BoxId| !boxes[*above].flags.contains(Flags::INLINE);
    let style_of = |above: BoxId| tree.style(boxes[above].node);
    let scroller = (boxes.containing_blocks(id).filter(is_box))
        .find(|&above| above == BoxId::ROOT || is_scroller(style_of(above)))?;
    // Cells, rows and row groups stay within their table.
    let container = boxes.containing_blocks(id).filter(is_box).find(|&above| {
        let display = style_of(above).display();
        !is_table_part(display) || is_table(display) || display == Display::TableCell
    })?;
    // A box's corner in the scroller's contents.
    let origin = |from: BoxId| -> Point {
        let between = boxes.ancestors(from).take_while(|&above| above != scroller);
        between.fold(Point::ZERO, |sum, above| sum + boxes[above].origin(Anchor::Flow))
    };

    let mut limit = boxes[container].content_box.translate(origin(container));
    if container == scroller {
        let inset = tree.style(boxes[id].node).inset();
        let range =
            tree.scroll_range_along(boxes[scroller].node, inset.left.or(inset.right).is_some());
        limit = Rect::new(
            limit.x + range.x,
            limit.y + range.y,
            limit.width + range.width,
            limit.height + range.height,
        );
    }
    let port = boxes[scroller].content_box.translate(boxes[scroller].compositing().scroll);
    let subject = Subject::new(tree, boxes[id].node);
    let own = subject.layout.map_or_else(|| subject.border_box(), |layout| layout.rect);
    let own = own.translate(origin(boxes[id].parent?));
    let margin = subject.layout.map_or(EdgeInsets::ZERO, |layout| layout.margin);
    let inset = subject.style.inset();

    let across = Axis {
        own: [own.x, own.right()],
        port: [port.x, port.right()],
        limit: [limit.x + margin.left, limit.right() - margin.right],
        inset: [inset.left, inset.right].map(|inset| Some(inset?.resolve(port.width))),
    };
    let down = Axis {
        own: [own.y, own.bottom()],
        port: [port.y, port.bottom()],
        limit: [limit.y + margin.top, limit.bottom() - margin.bottom],
        inset: [inset.top, inset.bottom].map(|inset| Some(inset?.resolve(port.height))),
    };
    let is_ltr = subject.style.direction() == Direction::Ltr;
    Some(Point::new(across.offset(is_ltr), down.offset(true)))
}

/// The low and the high edge of each thing, along one axis.
struct Axis {
    own: [f32; 2],
    port: [f32; 2],
    limit: [f32; 2],
    inset: [Option<f32>; 2],
}

impl Axis {
    /// `low_wins` decides where the box is too large for both insets to hold.
    fn offset(&self, low_wins: bool) -> f32 {
        let least =
            self.inset[0].map_or(f32::NEG_INFINITY, |inset| self.port[0] + inset - self.own[0]);
        let most = self.inset[1].map_or(f32::INFINITY, |inset| self.port[1] - inset - self.own[1]);
        let wanted = if low_wins { most.min(0.0).max(least) } else { least.max(0.0).min(most) };
        wanted
            .min((self.limit[1] - self.own[1]).max(0.0))
            .max((self.limit[0] - self.own[0]).min(0.0))
    }
}
