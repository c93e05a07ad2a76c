//! How far blurred backdrops spread a frame's damage.
//!
//! A change behind a blur shows in the pixels around it. To draw those, the blur needs what lies
//! behind the pixels around them in turn. So each rectangle of damage grows, and is drawn offscreen
//! from a still larger area.

use super::PixelRect;

/// A backdrop, each of whose pixels depends on those within `reach`, inside its window.
#[derive(Debug, Clone, Copy)]
pub struct Spread {
    pub window: PixelRect,
    pub reach: i32,
}

fn grown(rect: PixelRect, &Spread { window, reach }: &Spread) -> PixelRect {
    let under = rect.intersect(window);
    if under.is_empty() { rect } else { rect.union(under.inflate(reach).intersect(window)) }
}

#[derive(Debug, Default)]
pub struct Backdrops {
    /// Those in the area that is being lowered, in paint order.
    pub found: Vec<Spread>,
    /// The frame's damage before it grew.
    causes: Vec<PixelRect>,
    /// Rectangles that must be damaged, each with the area that it is drawn from.
    needs: Vec<(PixelRect, PixelRect)>,
}

impl Backdrops {
    pub fn start_frame(&mut self, damage: &[PixelRect]) {
        damage.clone_into(&mut self.causes);
        self.needs.clear();
    }

    /// The area to draw a rectangle of damage from, as far as is known.
    pub fn area_for(&self, damage: PixelRect) -> PixelRect {
        let own = self.needs.iter().filter(|(shown, _)| shown.overlaps(damage));
        own.fold(damage, |all, (_, area)| all.union(*area))
    }

    /// Says whether `damage`, drawn from `area`, was enough for the backdrops that were found.
    pub fn check(&mut self, damage: PixelRect, area: PixelRect) -> bool {
        if self.found.is_empty() {
            return true;
        }
        let own = self.causes.iter().filter(|cause| cause.overlaps(damage));
        let shown = own.fold(damage, |all, &cause| all.union(self.found.iter().fold(cause, grown)));
        let needed = self.found.drain(..).rev().fold(shown, |rect, spread| grown(rect, &spread));
        self.needs.push((shown, needed));
        shown == damage && area.contains(needed)
    }

    /// All that has turned out to need damage.
    pub fn shown(&self) -> impl Iterator<Item = PixelRect> {
        self.needs.iter().map(|&(shown, _)| shown)
    }
}
