//! An area of the viewport, carried down the tree of boxes.

use glam::Mat2;
use strata_style::geom::Point;

use super::{
    bounds::Bounds,
    boxes::PaintBox,
    chunk::through,
    placement::snap,
    reach::{Anchor, Reach},
};

/// How the boxes of one anchor see the area.
#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    /// The part of the area that no clip hides, in the current coordinates.
    pub area: Bounds,
    /// From the current coordinates to those of the nearest transform.
    pub offset: Point,
    /// The innermost clip, as the walk numbers them. Zero is none.
    pub clip: u32,
}

impl Window {
    #[inline]
    pub fn shift(&mut self, by: Point) {
        self.area = self.area.translate(-by);
        self.offset += by;
    }
}

/// A window for each [`Anchor`].
#[derive(Debug, Clone, Copy)]
pub(super) struct View([Window; 3]);

impl View {
    pub fn new(area: Bounds) -> Self {
        Self([Window { area, offset: Point::ZERO, clip: 0 }; 3])
    }

    #[inline]
    pub fn window(&self, anchor: Anchor) -> Window {
        self.0[anchor as usize]
    }

    #[inline]
    pub fn sees(&self, reach: &Reach) -> bool {
        self.0.iter().zip(reach.bounds).any(|(window, bounds)| window.area.overlaps(bounds))
    }

    /// Goes from a parent's contents to a child's border box. Returns the offset at which the
    /// child's transform applies.
    #[inline]
    pub fn enter(&mut self, child: &PaintBox, scale: f32) -> Point {
        let mut own = self.window(child.placement.anchor);
        own.shift(child.origin(Anchor::Flow));
        let mut pivot = own.offset;
        let mut spread = 0.0;
        if let Some(compositing) = &child.compositing {
            if let Some(transform) = &compositing.transform {
                // Chromium starts a transform on a device pixel, and keeps the remainder only
                // where the transform just moves.
                pivot = snap(own.offset, scale);
                let keeps_remainder = transform.matrix2 == Mat2::IDENTITY;
                own.offset = if keeps_remainder { own.offset - pivot } else { Point::ZERO };
                own.area = through(own.area, &transform.inverse());
            }
            spread = compositing.filter_reach();
        }
        if spread > 0.0 {
            own.area = own.area.inflate(spread);
        }
        for (anchor, window) in Anchor::ALL.into_iter().zip(&mut self.0) {
            if child.holds(anchor) {
                *window = own;
            } else {
                window.shift(child.origin(anchor));
            }
        }
        pivot
    }

    /// Stops seeing the boxes whose anchor is `farthest` or nearer.
    pub fn shut(&mut self, farthest: Anchor) {
        self.0[..=farthest as usize].iter_mut().for_each(|window| window.area = Bounds::NOTHING);
    }

    /// Goes from a box's border box to its contents. `clip` numbers the box's clip, if it has one.
    #[inline]
    pub fn look_inside(&mut self, this: &PaintBox, clip: u32) {
        let Some(compositing) = &this.compositing else { return };
        let mut inside = self.window(Anchor::Flow);
        if let Some(shape) = &compositing.clip {
            (inside.area, inside.clip) = (inside.area.intersect(shape.bounds.into()), clip);
        }
        inside.shift(-compositing.scroll);
        self.0[..=this.placement.holds as usize].fill(inside);
    }
}
