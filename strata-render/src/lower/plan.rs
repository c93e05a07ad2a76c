//! What a backend is given to draw.
//!
//! A plan is a row of passes. Each pass draws items onto one surface, source-over and in order, and
//! may read surfaces that earlier passes finished. Every effect is made of such passes.
//!
//! A surface is a rectangle in device coordinates, like the items on it, so moving its edges
//! changes none of its pixels.

use std::ops::Range;

use strata_style::types::Color;

use super::{Outline, Paint, PixelRect, Space};
use crate::image::Image;
use crate::scene3d::Scene3D;

/// An index into [`Plan::surfaces`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct SurfaceId(pub usize);

impl SurfaceId {
    /// The frame itself, which keeps its pixels outside the damage.
    pub const TARGET: Self = Self(0);
}

/// An index into [`Plan::clips`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClipId(pub u32);

/// An index into the glyph cache, good until its epoch changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GlyphId(pub u32);

#[derive(Debug, Default)]
pub struct Plan {
    pub scale: f32,
    /// The parts of the target that are drawn. They do not overlap.
    pub damage: Vec<PixelRect>,
    /// What happens to the target's old pixels before any pass.
    pub shift: Option<Shift>,
    pub surfaces: Vec<Surface>,
    /// The size that each piece of storage for offscreen surfaces must have.
    pub slots: Vec<[u32; 2]>,
    pub passes: Vec<Pass>,
    pub items: Vec<Item>,
    pub quads: Vec<Quad>,
    pub clips: Vec<Clip>,
    pub glyphs: Vec<PlacedGlyph>,
    /// The data of traces. See [`TracePaint`](super::TracePaint).
    pub columns: Vec<glam::Vec4>,
    pub images: Vec<Image>,
    /// The 3D scenes to render first, each with its size.
    pub scenes: Vec<(Scene3D, [u32; 2])>,
    free_slots: Vec<usize>,
}

/// Fills `to` with the pixels that lay `by` rows above it.
#[derive(Debug, Clone, Copy)]
pub struct Shift {
    pub to: PixelRect,
    pub by: i32,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Surface {
    pub bounds: PixelRect,
    /// An index into [`Plan::slots`]. The target has none, nor has a surface that nothing draws on.
    pub slot: Option<usize>,
    last_pass: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct Pass {
    pub surface: SurfaceId,
    pub items: Range<usize>,
    /// Whether the surface starts transparent, because this is the first pass on it.
    pub clears: bool,
}

#[derive(Debug, Clone)]
pub struct Item {
    /// The only pixels that the item may change. They lie inside its surface.
    pub pixels: PixelRect,
    pub draw: Draw,
}

#[derive(Debug, Clone)]
pub enum Draw {
    /// Replaces the pixels.
    Clear(Color),
    /// A rectangle of whole pixels.
    Fill(PixelRect, Color),
    /// An index into [`Plan::quads`].
    Quad(u32),
    /// A range of [`Plan::glyphs`].
    Glyphs(Range<u32>, Color),
}

/// Anything that is shaded pixel by pixel.
#[derive(Debug, Clone, Copy)]
pub struct Quad {
    /// The edge of the paint, in `space`.
    pub outline: Outline,
    pub space: Space,
    pub clip: Option<ClipId>,
    pub paint: Paint,
}

/// A clip that is more than a rectangle of whole pixels.
#[derive(Debug, Clone, Copy)]
pub struct Clip {
    pub outline: Outline,
    pub space: Space,
    /// The next clip that also applies.
    pub parent: Option<ClipId>,
    /// Pixels that this clip is known to leave whole.
    pub safe: PixelRect,
}

/// A glyph's mask, and where its top left pixel goes.
#[derive(Debug, Clone, Copy)]
pub struct PlacedGlyph {
    pub id: GlyphId,
    pub x: i32,
    pub y: i32,
}

/// Pixels that a paint reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// An index into [`Plan::images`]. Its pixels are numbered from its own corner.
    Image(usize),
    /// An index into [`Plan::scenes`]. Its pixels are numbered from its own corner.
    Scene(usize),
    Surface(SurfaceId),
}

impl Plan {
    /// Takes out the first item on the target if it gives all of that one colour. A GPU clears to
    /// that colour far faster than it loads the old pixels and draws over them.
    pub fn take_background(&mut self) -> Option<Color> {
        let whole = self.bounds(SurfaceId::TARGET);
        let pass = self.passes.iter_mut().find(|pass| pass.surface == SurfaceId::TARGET)?;
        let first = self.items[pass.items.clone()].first().filter(|item| item.pixels == whole)?;
        let color = match first.draw {
            Draw::Clear(color) => color,
            Draw::Fill(_, color) if color.is_opaque() => color,
            _ => return None,
        };
        pass.items.start += 1;
        Some(color)
    }

    /// Whether a scene's picture that this plan did not use may be wanted again. It is not if the
    /// plan covers the whole target, or shows that scene at another size.
    #[cfg(feature = "3d")]
    pub fn may_want_again(&self, id: crate::scene3d::SceneId, sees_all: bool) -> bool {
        !sees_all && self.scenes.iter().all(|(scene, _)| scene.id() != id)
    }

    /// Has a part of the damage filled by a shift.
    pub(super) fn set_shift(&mut self, shift: Shift) {
        self.shift = Some(shift);
        let whole = self.damage.len();
        for index in 0..whole {
            self.damage.extend(self.damage[index].without(shift.to));
        }
        self.damage.drain(..whole);
    }

    /// Adds damage, merged with whatever it overlaps.
    pub(super) fn add_damage(&mut self, mut pixels: PixelRect) {
        if pixels.is_empty() {
            return;
        }
        while let Some(index) = self.damage.iter().position(|other| other.overlaps(pixels)) {
            pixels = pixels.union(self.damage.swap_remove(index));
        }
        self.damage.push(pixels);
    }

    /// Forgets everything but the damage, the shift and the scale.
    pub(super) fn restart(&mut self, target: PixelRect) {
        self.surfaces.clear();
        self.passes.clear();
        self.items.clear();
        self.quads.clear();
        self.clips.clear();
        self.glyphs.clear();
        self.columns.clear();
        self.images.clear();
        self.scenes.clear();
        self.add_surface(target);
    }

    pub(super) fn add_surface(&mut self, bounds: PixelRect) -> SurfaceId {
        self.surfaces.push(Surface { bounds, ..Surface::default() });
        SurfaceId(self.surfaces.len() - 1)
    }

    #[inline]
    pub(super) fn add_quad(&mut self, quad: Quad) -> Draw {
        self.quads.push(quad);
        Draw::Quad(self.quads.len() as u32 - 1)
    }

    pub(super) fn add_image(&mut self, image: Image) -> Source {
        self.images.push(image);
        Source::Image(self.images.len() - 1)
    }

    pub(super) fn add_pass(&mut self, surface: SurfaceId, items: &[Item]) {
        let start = self.items.len();
        self.items.extend_from_slice(items);
        if self.items.len() > start {
            self.passes.push(Pass { surface, items: start..self.items.len(), clears: false });
        }
    }

    pub fn bounds(&self, surface: SurfaceId) -> PixelRect {
        self.surfaces[surface.0].bounds
    }

    pub fn quad(&self, item: &Item) -> Option<&Quad> {
        if let Draw::Quad(index) = item.draw { Some(&self.quads[index as usize]) } else { None }
    }

    /// A clip and all that enclose it.
    pub fn clip_chain(&self, innermost: Option<ClipId>) -> impl Iterator<Item = &Clip> + Clone {
        let clip = |id: Option<ClipId>| id.map(|id| &self.clips[id.0 as usize]);
        std::iter::successors(clip(innermost), move |inner| clip(inner.parent))
    }

    /// Lets surfaces share storage where the last use of one precedes the first of another.
    pub(super) fn assign_slots(&mut self) {
        self.slots.clear();
        self.free_slots.clear();
        if self.surfaces.len() == 1 {
            return;
        }
        let Self { surfaces, passes, items, quads, slots, free_slots, .. } = self;
        let read_by = |pass: &Pass| {
            let paints = items[pass.items.clone()].iter().filter_map(|item| match item.draw {
                Draw::Quad(index) => Some(quads[index as usize].paint.sources()),
                _ => None,
            });
            paints.flatten().filter_map(|source| match source {
                Some(Source::Surface(id)) => Some(id),
                _ => None,
            })
        };
        for (index, pass) in passes.iter().enumerate() {
            for id in read_by(pass).chain([pass.surface]) {
                surfaces[id.0].last_pass = Some(index);
            }
        }
        for (index, pass) in passes.iter_mut().enumerate() {
            let surface = &mut surfaces[pass.surface.0];
            pass.clears = pass.surface != SurfaceId::TARGET && surface.slot.is_none();
            if pass.clears {
                let slot = free_slots.pop().unwrap_or_else(|| {
                    slots.push([0, 0]);
                    slots.len() - 1
                });
                let [width, height] = slots[slot];
                slots[slot] =
                    [width.max(surface.bounds.width()), height.max(surface.bounds.height())];
                surface.slot = Some(slot);
            }
            for id in read_by(pass).chain([pass.surface]) {
                let surface = &mut surfaces[id.0];
                if surface.last_pass.take_if(|last| *last == index).is_some() {
                    free_slots.extend(surface.slot);
                }
            }
        }
    }
}
