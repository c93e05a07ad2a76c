//! The pixels that a scroll has only moved.

use strata_style::geom::{Point, Rect};

use super::Rects;

/// A part of the damage that equals the previous frame, moved up or down.
#[derive(Debug, Clone, PartialEq)]
pub struct Scrolled {
    /// The area within which pixels move. Its edges lie on device pixels.
    port: Rect,
    /// How far down they go.
    by: f32,
    /// Where those land that stay in the port.
    kept: Rect,
    /// The parts of `kept` that must be drawn all the same.
    stale: Rects,
}

impl Scrolled {
    pub(crate) fn new(port: Rect, by: f32) -> Self {
        let kept = port.translate(Point::new(0.0, by)).intersect(port).unwrap_or_default();
        Self { port, by, kept, stale: Rects::default() }
    }

    pub(crate) fn port(&self) -> Rect {
        self.port
    }

    /// Where the moved pixels land, how far down they go, and which of them are stale. `None` if
    /// most are, as moving them then saves nothing.
    pub(crate) fn worth_moving(&self) -> Option<(Rect, f32, &[Rect])> {
        let stale: f32 = self.stale.0.iter().map(|rect| rect.area()).sum();
        (self.kept.area() - stale > self.port.area() / 2.0).then_some((
            self.kept,
            self.by,
            &self.stale.0,
        ))
    }

    pub(crate) fn spoil(&mut self, rect: Rect) {
        self.stale.add(rect.intersect(self.kept).unwrap_or_default());
    }

    /// For what does not move with the pixels: its place, and the place to which its pixels go.
    pub(crate) fn spoil_both_ends(&mut self, rect: Rect) {
        self.spoil(rect);
        self.spoil(rect.translate(Point::new(0.0, self.by)));
    }

    /// For when something opaque covers all that has spoiled pixels so far.
    pub(crate) fn forget_spoiled(&mut self) {
        self.stale = Rects::default();
    }

    /// Takes in an earlier scroll of the same port.
    pub(super) fn follow(&mut self, earlier: &Self) {
        let arrived = earlier.kept.translate(Point::new(0.0, self.by));
        self.kept = self.kept.intersect(arrived).unwrap_or_default();
        earlier.stale.0.iter().for_each(|&rect| self.spoil_both_ends(rect));
        self.by += earlier.by;
    }
}
