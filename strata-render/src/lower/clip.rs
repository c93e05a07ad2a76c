//! Clips. Most only narrow a rectangle of pixels; the rest join a chain of outlines.

use glam::Vec4Swizzles;

use super::{Clip, ClipId, INWARDS, Lowering, Outline, PixelRect, Scope};

#[derive(Debug, Clone, Copy)]
pub struct ClipState {
    /// The box around what all the open clips let through.
    pub pixels: PixelRect,
    /// The innermost clip that cuts more than that.
    pub shape: Option<ClipId>,
}

impl ClipState {
    pub const NONE: Self = Self { pixels: PixelRect::EVERYTHING, shape: None };
}

impl Clip {
    /// Whether the clip is sure to cut nothing from these pixels.
    #[inline]
    fn spares(&self, pixels: PixelRect) -> bool {
        let PixelRect { left, top, right, bottom } = pixels;
        let corners = [(left, top), (right - 1, top), (left, bottom - 1), (right - 1, bottom - 1)];
        let covered = |(x, y)| self.space.coverage(&self.outline, self.space.point(x, y)) >= 1.0;
        self.safe.contains(pixels) || self.outline.is_convex() && corners.into_iter().all(covered)
    }
}

impl Lowering {
    pub(super) fn push_clip(&mut self, local: Outline) {
        self.scopes.push((Scope::Clip, self.state));
        let transform = &self.state.transform;
        let outline = transform.fold(local);
        let bounds =
            if outline.is_empty() { PixelRect::EMPTY } else { transform.pixels(outline.edges) };
        let whole_pixels =
            transform.is_folded() && outline.is_rect() && outline.edges == bounds.edges();
        self.state.clip.pixels = self.state.clip.pixels.intersect(bounds);
        if whole_pixels || self.visible().is_empty() {
            return;
        }
        let straight = outline.corner_reach().yw();
        let safe = outline.edges + glam::vec4(0.0, straight.x, 0.0, straight.y) * INWARDS;
        let safe = if transform.is_folded() {
            PixelRect::around(safe).inflate(-1)
        } else {
            PixelRect::EMPTY
        };
        let parent = self.cutting_clip(bounds);
        self.state.clip.shape = Some(ClipId(self.plan.clips.len() as u32));
        self.plan.clips.push(Clip { outline, space: transform.space, parent, safe });
    }

    /// The innermost of the open shaped clips that may cut something within `bounds`.
    #[inline]
    pub(super) fn cutting_clip(&self, bounds: PixelRect) -> Option<ClipId> {
        let mut id = self.state.clip.shape?;
        let pixels = bounds.intersect(self.state.clip.pixels);
        while let clip = &self.plan.clips[id.0 as usize]
            && clip.spares(pixels)
        {
            id = clip.parent?;
        }
        Some(id)
    }
}
