//! The floats of one block formatting context (CSS 2.1 §9.5).

use std::ops::Range;

use strata_style::{geom::Rect, types::Clear};

use crate::units::STEP;

/// Margin boxes, in the coordinates of the formatting root's border box.
#[derive(Default)]
pub(crate) struct Floats {
    /// The floats that later content may still meet, with whether each is on the right.
    active: Vec<(Rect, bool)>,
    /// The lowest bottom edge on the left and on the right.
    bottoms: [Option<f32>; 2],
    /// No float goes above an earlier one.
    top: Option<f32>,
    pub count: usize,
}

impl Floats {
    /// Whether any float reaches below `y`.
    #[inline]
    pub fn reach(&self, y: f32) -> bool {
        self.clearance(Clear::Both).is_some_and(|bottom| bottom > y)
    }

    /// The y that a box with this `clear` must not be above.
    #[inline]
    pub fn clearance(&self, clear: Clear) -> Option<f32> {
        match (clear, self.bottoms) {
            (Clear::Both, [Some(left), Some(right)]) => Some(left.max(right)),
            (Clear::Both, [left, right]) => left.or(right),
            (Clear::Left, [left, _]) => left,
            (Clear::Right, [_, right]) => right,
            _ => None,
        }
    }

    fn beside(&self, y: f32, height: f32) -> impl Iterator<Item = &(Rect, bool)> {
        let bottom = y + height.max(STEP);
        self.active
            .iter()
            .filter(move |(rect, _)| rect.y < bottom && rect.bottom() > y && rect.height > 0.0)
    }

    /// What the floats leave of `room`, from `y` down over `height`.
    #[inline]
    pub fn band(&self, room: Range<f32>, y: f32, height: f32) -> Range<f32> {
        self.beside(y, height).fold(room, |room, (rect, is_right)| match is_right {
            true => room.start..room.end.min(rect.x),
            false => room.start.max(rect.right())..room.end,
        })
    }

    /// The next y at which that band can be wider.
    pub fn next_opening(&self, y: f32, height: f32) -> Option<f32> {
        self.beside(y, height).map(|(rect, _)| rect.bottom()).reduce(f32::min)
    }

    /// Puts a margin box as high as it can go from `rect.y`, and returns where it is.
    pub fn add(&mut self, mut rect: Rect, room: Range<f32>, is_right: bool) -> Rect {
        rect.y = rect.y.max(self.top.unwrap_or(rect.y));
        let from = rect.y;
        let band = loop {
            let band = self.band(room.clone(), rect.y, 0.0);
            match self.next_opening(rect.y, 0.0) {
                Some(y) if band != room && rect.width > band.end - band.start + STEP => rect.y = y,
                _ => break band,
            }
        };
        rect.x = if is_right { band.end - rect.width } else { band.start };
        // Lines can be beside floats that are above the newest, but never far above. Without this,
        // a long run of floats would take quadratic time.
        if self.active.len() > 256 {
            self.active.retain(|(old, _)| old.bottom() > from);
        }
        self.active.push((rect, is_right));
        let bottom = &mut self.bottoms[usize::from(is_right)];
        *bottom = Some(bottom.map_or(rect.bottom(), |bottom| bottom.max(rect.bottom())));
        self.top = Some(rect.y);
        self.count += 1;
        rect
    }
}
