//! The parts of a surface that must be drawn again.
//!
//! ```
//! use strata_layout::Rect;
//! use strata_render::damage::DamageTracker;
//!
//! let mut damage = DamageTracker::new();
//! damage.add_damage(Rect::new(0.0, 0.0, 10.0, 10.0));
//! damage.add_damage(Rect::new(500.0, 300.0, 20.0, 10.0));
//! assert_eq!(damage.rects().len(), 2);
//! assert_eq!(damage.bounding_damage(), Some(Rect::new(0.0, 0.0, 520.0, 310.0)));
//! ```

mod scrolled;

use smallvec::SmallVec;
use strata_style::geom::Rect;

pub use self::scrolled::Scrolled;

/// Each rectangle costs a walk of the display list and a set of draws, so their number is small.
const MAX_RECTS: usize = 8;

/// Two rectangles become one when that adds fewer pixels than this, which cost less than a walk.
const CHEAP_AREA: f32 = 256.0;

/// Stands in for an infinite edge. It is past any surface, and sums of it are still whole numbers.
const FAR: f32 = 4_194_304.0;

/// A few rectangles, in logical pixels, that cover everything added and do not overlap.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct DamageTracker {
    rects: Rects,
    /// A part of `rects` that can be had by moving old pixels.
    scrolled: Option<Scrolled>,
}

impl DamageTracker {
    /// No damage.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rectangle. An empty one, or one with a NaN in it, adds nothing.
    pub fn add_damage(&mut self, rect: Rect) {
        let rect = finite(rect);
        self.rects.add(rect);
        if let Some(scrolled) = &mut self.scrolled {
            scrolled.spoil(rect);
        }
    }

    /// Adds all of another tracker's damage, which came later.
    pub fn merge(&mut self, other: &Self) {
        match &other.scrolled {
            Some(later) if self.add_scroll(later.clone()) => {
                other.rects().iter().for_each(|&rect| self.rects.add(rect));
            }
            _ => other.rects().iter().for_each(|&rect| self.add_damage(rect)),
        }
    }

    /// Adds a scroller's port, and returns whether its pixels can be moved. Only one port's can.
    pub(crate) fn add_scroll(&mut self, mut later: Scrolled) -> bool {
        let port = later.port();
        match &self.scrolled {
            Some(earlier) if earlier.port() != port => {
                self.add_damage(port);
                return false;
            }
            Some(earlier) => later.follow(earlier),
            None => self.rects.0.iter().for_each(|&rect| later.spoil_both_ends(rect)),
        }
        self.scrolled = Some(later);
        self.rects.add(port);
        true
    }

    /// Takes the means to save work. It serves one frame only: pixels must not be moved twice.
    pub(crate) fn take_scrolled(&mut self) -> Option<Scrolled> {
        self.scrolled.take()
    }

    /// The smallest rectangle around all the damage.
    pub fn bounding_damage(&self) -> Option<Rect> {
        self.rects().iter().copied().reduce(Rect::union)
    }

    /// The rectangles: at most eight, in no order.
    pub fn rects(&self) -> &[Rect] {
        &self.rects.0
    }

    /// Whether one of the rectangles holds all of `rect`.
    pub fn covers(&self, rect: Rect) -> bool {
        self.rects.covers(rect)
    }

    /// Whether there is no damage.
    pub fn is_empty(&self) -> bool {
        self.rects().is_empty()
    }

    /// Forgets the damage.
    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
struct Rects(SmallVec<[Rect; MAX_RECTS]>);

impl Rects {
    fn add(&mut self, mut rect: Rect) {
        if rect.is_empty() || self.covers(rect) {
            return;
        }
        while let Some(partner) = self.partner(rect) {
            rect = rect.union(self.0.swap_remove(partner));
        }
        self.0.push(rect);
    }

    fn covers(&self, rect: Rect) -> bool {
        self.0.iter().any(|held| held.contains_rect(rect))
    }

    /// The rectangle that `rect` must join: one that it overlaps, else the one that wastes least,
    /// if that is little or there is no room for another.
    fn partner(&self, rect: Rect) -> Option<usize> {
        if let Some(overlapped) = self.0.iter().position(|held| held.intersects(rect)) {
            return Some(overlapped);
        }
        let waste = |held: &Rect| held.union(rect).area() - held.area() - rect.area();
        let (nearest, waste) =
            self.0.iter().map(waste).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        (waste < CHEAP_AREA || self.0.len() == MAX_RECTS).then_some(nearest)
    }
}

fn finite(rect: Rect) -> Rect {
    let span = |start: f32, length: f32| {
        if start.abs() <= FAR && length <= FAR {
            return (start, length);
        }
        let end = if length == f32::INFINITY { FAR } else { (start + length).clamp(-FAR, FAR) };
        let start = start.clamp(-FAR, FAR);
        (start, end - start)
    };
    let ((x, width), (y, height)) = (span(rect.x, rect.width), span(rect.y, rect.height));
    Rect::new(x, y, width, height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_stay_few_and_apart_and_cover_what_was_added() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut number = |limit| random.u32(1..limit) as f32;
            let added: Vec<_> = (0..seed % 40 + 1)
                .map(|_| Rect::new(number(2000), number(1000), number(120), number(60)))
                .collect();
            let mut damage = DamageTracker::new();
            added.iter().for_each(|&rect| damage.add_damage(rect));

            let rects = damage.rects();
            assert!(rects.len() <= MAX_RECTS);
            assert!(added.iter().all(|&rect| damage.covers(rect)), "seed {seed}");
            for (index, rect) in rects.iter().enumerate() {
                assert!(rects[..index].iter().all(|other| !other.intersects(*rect)), "seed {seed}");
            }
            assert_eq!(damage.bounding_damage(), added.into_iter().reduce(Rect::union));
        }
    }

    #[test]
    fn broken_rectangles_add_nothing_and_infinite_ones_add_everything() {
        let mut damage = DamageTracker::new();
        damage.add_damage(Rect::new(f32::NAN, 0.0, 5.0, 5.0));
        damage.add_damage(Rect::new(0.0, 0.0, f32::NAN, 5.0));
        damage.add_damage(Rect::new(0.0, 0.0, -5.0, 5.0));
        assert_eq!(damage.bounding_damage(), None);

        let (start, length) = (f32::NEG_INFINITY, f32::INFINITY);
        damage.add_damage(Rect::new(start, start, length, length));
        assert!(damage.covers(Rect::new(0.0, 0.0, 8000.0, 8000.0)));
    }
}
