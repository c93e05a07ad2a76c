//! The tree of boxes that a display list retains.

mod summing;

use std::ops::{Index, IndexMut};

use glam::Affine2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use strata_layout::{FreeSlots, NodeId, NodeMap};
use strata_style::geom::{Point, Rect, Size};

use super::{
    bounds::Bounds,
    chunk::{Chunk, through},
    placement::{Compositing, Placement},
    reach::{Anchor, Groups, Reach, Within},
    resampling::Resampled,
    scrollbar::Scrollbars,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct BoxId(u32);

impl BoxId {
    pub const ROOT: Self = Self(0);
}

bitflags::bitflags! {
    /// What is true of a box itself.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Flags: u16 {
        /// Its decoration must be painted before it is shown.
        const STALE_DECORATION = 1;
        /// Its contents must be painted before they are shown.
        const STALE_CONTENTS = 1 << 1;
        const STALE = Self::STALE_DECORATION.bits() | Self::STALE_CONTENTS.bits();
        /// All that it showed is damaged, and all that it shows after this update will be.
        const MOVED = 1 << 2;
        /// It is an inline element, and shares the coordinates of the box that holds its lines.
        const INLINE = 1 << 3;
        /// Some of its children are inline elements.
        const HAS_INLINES = 1 << 4;
        /// It is a stacking context in which something blends.
        const ISOLATES = 1 << 5;
        const STICKY = 1 << 6;
        /// What it paints follows the text of its descendants.
        const FOLLOWS_TEXT = 1 << 7;
        /// It is a part of a table whose background shows behind cells.
        const FOLLOWS_CELLS = 1 << 8;
        /// It has been found, while its parent's children are checked against a list.
        const KEPT = 1 << 9;
        /// The user can scroll it.
        const SCROLLS = 1 << 10;
        /// It shows a scrollbar.
        const SCROLLBARS = 1 << 11;
        /// It is an inline block that an ellipsis has replaced.
        const ELIDED = 1 << 12;
        /// A scroll cannot just move the pixels of its decoration.
        const ANCHORED_DECORATION = 1 << 13;
        /// Nor those of its contents.
        const ANCHORED_CONTENTS = 1 << 14;
        /// Its opacity goes into its colours, and needs no layer.
        const FADES_COLORS = 1 << 15;
        const ANCHORED = Self::ANCHORED_DECORATION.bits() | Self::ANCHORED_CONTENTS.bits();
    }
}

/// A box of the layout, or an inline element that is painted apart from its lines.
#[derive(Debug, Clone)]
pub(super) struct PaintBox {
    pub node: NodeId,
    pub parent: Option<BoxId>,
    /// Its place among its parent's children.
    pub index: u32,
    /// How many commands of its parent's contents are painted before it, if it is on a line.
    pub after: u32,
    /// The [`Reach::front`] of its children, which its overlay and scrollbars must cover.
    pub front: u32,
    pub flags: Flags,
    pub placement: Placement,
    pub compositing: Option<Box<Compositing>>,
    /// The geometry that the chunks were painted for.
    pub size: Size,
    pub content_box: Rect,
    /// The background and border, then nothing, then the outline.
    pub decoration: Chunk,
    /// Collapsed borders, then text and replaced content, then what lies over the children. These
    /// are clipped and scrolled.
    pub contents: Chunk,
    /// In the coordinates of its parent's contents.
    pub reach: Reach,
    /// The left and right of all that is drawn in its contents.
    pub inked_columns: [f32; 2],
    pub children: SmallVec<[BoxId; 4]>,
    pub groups: Option<Box<Groups>>,
}

impl PaintBox {
    /// Whether it is the containing block, or inside the one, of a descendant with this anchor.
    #[inline]
    pub fn holds(&self, anchor: Anchor) -> bool {
        anchor <= self.placement.holds
    }

    /// The anchor that a descendant has for the boxes above this one.
    #[inline]
    fn anchor_above(&self, anchor: Anchor) -> Anchor {
        if self.holds(anchor) { self.placement.anchor } else { anchor }
    }

    /// Maps bounds from the box's scrolled contents to its border box.
    #[inline]
    fn scroll_and_clip(&self, anchor: Anchor, bounds: Bounds) -> Bounds {
        match &self.compositing {
            Some(compositing) if self.holds(anchor) => {
                let scrolled = bounds.translate(-compositing.scroll);
                compositing.clip.map_or(scrolled, |clip| scrolled.intersect(clip.bounds.into()))
            }
            _ => bounds,
        }
    }

    /// Maps bounds from the box's border box to its parent's contents.
    #[inline]
    fn lift(&self, anchor: Anchor, mut bounds: Bounds) -> Bounds {
        if let Some(compositing) = &self.compositing {
            bounds = bounds.inflate(compositing.filter_reach());
            if let Some(clip_path) = compositing.clip_path {
                bounds = bounds.intersect(clip_path.bounds.into());
            }
            if let Some(transform) = &compositing.transform {
                let is_drawn = compositing.is_invertible();
                bounds = if is_drawn { through(bounds, transform) } else { Bounds::NOTHING };
            }
        }
        bounds.translate(self.origin(anchor))
    }

    /// Where the border box lies in the parent's contents, as a descendant with this anchor sees it.
    #[inline]
    pub fn origin(&self, anchor: Anchor) -> Point {
        match &self.compositing {
            Some(compositing) if self.holds(anchor) => self.placement.origin + compositing.stuck,
            _ => self.placement.origin,
        }
    }

    #[inline]
    pub fn compositing(&self) -> &Compositing {
        static NONE: Compositing = Compositing::NONE;
        self.compositing.as_deref().unwrap_or(&NONE)
    }

    /// Whether it shows nothing now, whatever it may paint later.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.decoration.commands.is_empty()
            && self.contents.commands.is_empty()
            && self.children.is_empty()
            && self.compositing.is_none()
            && !self.flags.contains(Flags::SCROLLBARS)
    }

    /// Whether it draws anything over its children.
    #[inline]
    pub fn has_cover(&self) -> bool {
        self.flags.contains(Flags::SCROLLBARS) || !self.contents.last().is_empty()
    }

    #[inline]
    pub fn border_box(&self) -> Rect {
        Rect::from_origin_size(Point::ZERO, self.size)
    }
}

/// Which of a box's two coordinate systems is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    BorderBox,
    /// The same until the box is scrolled.
    Contents,
}

/// The boxes. Freed ones keep their memory for the next.
#[derive(Debug, Clone, Default)]
pub(super) struct Boxes {
    slots: Vec<PaintBox>,
    free: FreeSlots,
    /// Empty between removals.
    freeing: Vec<BoxId>,
    of_node: NodeMap<BoxId>,
    /// Boxes whose whole reach is damaged at the end of the update.
    pub moved: Vec<BoxId>,
    /// The other boxes that have moved, whose ancestors' damage holds theirs.
    pub carried: Vec<BoxId>,
    pub resampled: FxHashMap<BoxId, Resampled>,
    /// The changed boxes that are scaled, or may have been.
    pub to_resample: Vec<BoxId>,
    pub scrollbars: FxHashMap<BoxId, Scrollbars>,
    /// Device pixels for each logical one.
    pub scale: f32,
}

impl Boxes {
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Every box that has a flag.
    pub fn with_flag(&self, flag: Flags) -> impl Iterator<Item = BoxId> {
        (0..)
            .zip(&self.slots)
            .filter(move |(_, this)| this.flags.contains(flag))
            .map(|(id, _)| BoxId(id))
    }

    pub fn find(&self, node: NodeId) -> Option<BoxId> {
        self.of_node.get(node).copied()
    }

    /// Makes a box that its parent does not list yet. The first is the root.
    pub fn create(&mut self, node: NodeId, parent: Option<BoxId>, flags: Flags) -> BoxId {
        let mut created = PaintBox {
            node,
            parent,
            index: 0,
            after: 0,
            front: 0,
            flags,
            placement: Placement::default(),
            compositing: None,
            size: Size::ZERO,
            content_box: Rect::ZERO,
            decoration: Chunk::default(),
            contents: Chunk::default(),
            reach: Reach { within: Within::CHANGED, ..Reach::default() },
            inked_columns: [f32::INFINITY, f32::NEG_INFINITY],
            children: SmallVec::new(),
            groups: None,
        };
        let id = if let Some(id) = self.free.take().map(BoxId) {
            let old = &mut self[id];
            std::mem::swap(&mut created.decoration, &mut old.decoration);
            std::mem::swap(&mut created.contents, &mut old.contents);
            std::mem::swap(&mut created.children, &mut old.children);
            *old = created;
            id
        } else {
            self.slots.push(created);
            BoxId(self.slots.len() as u32 - 1)
        };
        self.of_node.insert(node, id);
        id
    }

    /// Frees a box, which its parent must stop listing, and all below it.
    pub fn remove(&mut self, id: BoxId) {
        self.freeing.push(id);
        while let Some(id) = self.freeing.pop() {
            self.free.insert(id.0);
            let freed = &mut self.slots[id.0 as usize];
            self.freeing.extend(freed.children.drain(..).rev());
            if freed.flags.contains(Flags::SCROLLBARS) {
                self.scrollbars.remove(&id);
            }
            if !self.resampled.is_empty() {
                self.resampled.remove(&id);
            }
            freed.decoration.clear();
            freed.contents.clear();
            (freed.parent, freed.flags, freed.reach) = (None, Flags::empty(), Reach::default());
            (freed.compositing, freed.groups) = (None, None);
            if self.of_node.get(freed.node) == Some(&id) {
                self.of_node.remove(freed.node);
            }
        }
    }

    /// The box, its parent, and so on upwards.
    pub fn ancestors(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// Whether all that the box shows is damaged already.
    #[inline]
    pub fn has_moved(&self, id: BoxId) -> bool {
        self.is_carried(&self[id])
            || self.ancestors(id).any(|above| self[above].flags.contains(Flags::MOVED))
    }

    /// Whether the box's parent or the root has moved, which damages all that the box shows.
    #[inline]
    pub fn is_carried(&self, this: &PaintBox) -> bool {
        let has_moved = |id: BoxId| self[id].flags.contains(Flags::MOVED);
        this.parent.is_some_and(|parent| has_moved(parent) || has_moved(BoxId::ROOT))
    }

    /// The first child from `index` on whose reach is `wanted`. A group's reach must be wanted
    /// whenever a member's is.
    #[inline]
    pub fn next_child(
        &self,
        parent: &PaintBox,
        index: &mut usize,
        wanted: impl Fn(&Reach) -> bool,
    ) -> Option<BoxId> {
        loop {
            if let Some(groups) = &parent.groups {
                *index = groups.skip(*index, &wanted);
            }
            let child = *parent.children.get(*index)?;
            *index += 1;
            if wanted(&self[child].reach) {
                return Some(child);
            }
        }
    }

    /// Where bounds of a box show in the viewport. They show nowhere new, and so are nothing, if
    /// the box or an ancestor has moved.
    pub fn damage_in(
        &self,
        id: BoxId,
        space: Space,
        mut anchor: Anchor,
        mut bounds: Bounds,
    ) -> Bounds {
        for above in self.ancestors(id) {
            let this = &self[above];
            if this.flags.contains(Flags::MOVED) || bounds.is_empty() {
                return Bounds::NOTHING;
            }
            if above != id || space == Space::Contents {
                bounds = this.scroll_and_clip(anchor, bounds);
            }
            bounds = this.lift(anchor, bounds);
            anchor = this.anchor_above(anchor);
        }
        bounds.intersect(self[BoxId::ROOT].border_box().into())
    }

    /// A quick guess, which leaves out transforms and all that overflows the box. It says no for a
    /// deep box, as one walk down costs less than a walk up from each.
    pub fn seems_in_view(&self, id: BoxId) -> bool {
        const MOST_STEPS: usize = 32;
        let mut bounds = Bounds::from(self[id].border_box().translate(self[id].placement.origin));
        for above in self.ancestors(id).skip(1).take(MOST_STEPS) {
            let own = &self[above];
            bounds = own.scroll_and_clip(Anchor::Flow, bounds).translate(own.placement.origin);
            if above == BoxId::ROOT {
                return bounds.overlaps(own.border_box().into());
            }
        }
        id == BoxId::ROOT
    }

    /// The transform from a box's coordinates to the viewport's.
    pub fn to_viewport(&self, id: BoxId, space: Space) -> Affine2 {
        let (mut anchor, mut matrix) = (Anchor::Flow, Affine2::IDENTITY);
        for above in self.ancestors(id) {
            let this = &self[above];
            if this.holds(anchor) && (above != id || space == Space::Contents) {
                matrix.translation -= glam::Vec2::from(this.compositing().scroll);
            }
            if let Some(transform) = this.compositing().transform {
                matrix = transform * matrix;
            }
            matrix.translation += glam::Vec2::from(this.origin(anchor));
            anchor = this.anchor_above(anchor);
        }
        matrix
    }

    /// The containing blocks of a box, innermost first.
    pub fn containing_blocks(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        let containing_block = |&id: &BoxId| {
            self.ancestors(id).skip(1).find(|&above| self[above].holds(self[id].placement.anchor))
        };
        std::iter::successors(containing_block(&id), containing_block)
    }
}

impl Index<BoxId> for Boxes {
    type Output = PaintBox;

    #[inline]
    fn index(&self, id: BoxId) -> &PaintBox {
        &self.slots[id.0 as usize]
    }
}

impl IndexMut<BoxId> for Boxes {
    #[inline]
    fn index_mut(&mut self, id: BoxId) -> &mut PaintBox {
        &mut self.slots[id.0 as usize]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_box_stays_small() {
        assert!(size_of::<super::PaintBox>() <= 296, "{}", size_of::<super::PaintBox>());
    }
}
