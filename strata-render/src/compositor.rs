//! Turns a laid-out tree into a retained display list, and finds what changed.
//!
//! ```
//! use strata_layout::{Tree, text::Fonts};
//! use strata_render::compositor::Compositor;
//! use strata_style::geom::Size;
//!
//! let mut tree = Tree::new(Fonts::new());
//! tree.set_viewport(Size::new(400.0, 300.0), 1.0);
//! let text = tree.create_text("41");
//! tree.insert(tree.root(), text, None);
//!
//! let mut compositor = Compositor::new();
//! compositor.build_display_list(&mut tree);
//! compositor.take_damage();
//!
//! tree.set_text(text, "42");
//! compositor.build_display_list(&mut tree);
//! assert!(compositor.take_damage().bounding_damage().is_some_and(|damage| damage.width < 100.0));
//! ```
//!
//! # How it works
//!
//! The list mirrors the tree of boxes. Each box keeps three things apart:
//!
//! - its *chunks*, the commands that it draws, in its own coordinates;
//! - its *placement*: position, stacking level, transform, clip, scroll offset and effects;
//! - its *reach*, the bounds of all that its subtree draws.
//!
//! Moving, scrolling or fading a box changes only its placement. Any other change makes a chunk
//! *stale*, and a stale chunk is painted when its estimated bounds come into view. The paint order
//! is not stored: [`DisplayList::visit`] finds it for the boxes that reach into the area asked for.
//!
//! A box whose placement changes damages its old and its new reach. A repainted chunk damages the
//! commands that differ. The damage of a scroll also says which of its pixels have only moved.

mod bounds;
mod boxes;
mod carried;
mod chunk;
mod command;
mod drawings;
mod fading;
mod followers;
mod hit;
mod label;
mod list;
mod order;
mod paint;
mod placement;
mod reach;
mod recording;
mod regions;
mod repaint;
mod resampling;
mod scrollbar;
mod scrolling;
mod sticky;
mod sync;
mod view;

use glam::Affine2;
use strata_layout::{Change, Changed, NodeId, Tree};
use strata_style::{
    Dirty,
    geom::{Point, Rect, Size},
    types::Color,
};

use self::{
    boxes::{BoxId, Boxes, Flags, Space},
    chunk::Chunk,
    drawings::{Drawing, Drawings, Pictures},
    followers::CollapsedBorders,
    paint::Subject,
    scrolling::Scroll,
    sync::{Job, has_box},
};
pub use self::{
    command::*,
    drawings::{Content, Painter},
    list::DisplayList,
    regions::{WindowRegions, window_regions},
    scrollbar::Scrollbar,
};
use crate::{damage::DamageTracker, image::ImageSource};

/// Keeps the display list of one [`Tree`] up to date, and answers questions about the picture.
///
/// It drains the tree's queue of changes, so a tree has one compositor at a time. A new one starts
/// from scratch. Every method that takes the tree first brings the list up to date.
#[derive(Default)]
pub struct Compositor {
    list: DisplayList,
    damage: DamageTracker,
    commands_rebuilt: u64,
    drawings: Drawings,
    pictures: Pictures,
    top_layer: Vec<NodeId>,
    /// The nodes that have entered, left or moved in the top layer since the last update.
    top_layer_changes: Vec<NodeId>,
    shows_scrollbars: bool,
    /// The sticky boxes with their depths, and some that were sticky.
    sticky: Vec<(usize, BoxId)>,
    /// Whether a box has ever painted from other boxes.
    has_followers: bool,
    /// Whether an ellipsis has ever replaced an inline block.
    has_elided: bool,
    collapsed_borders: CollapsedBorders,
    /// What the next update does besides the tree's queue.
    changes: Vec<Change>,

    // Empty between updates, and kept for their memory.
    jobs: Vec<Job>,
    wanted: Vec<NodeId>,
    listed: Vec<BoxId>,
    stale: Vec<(BoxId, Flags)>,
    atomics: Vec<(BoxId, u32)>,
    scrolled: Vec<Scroll>,
    fresh: Chunk,
}

impl Compositor {
    /// A compositor that has seen no tree.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays the tree out, repaints what has changed and is in view, and adds to the damage.
    pub fn build_display_list(&mut self, tree: &mut Tree) -> &DisplayList {
        tree.layout();
        if self.boxes().scale != tree.scale() {
            self.start_over();
            self.boxes_mut().scale = tree.scale();
        }
        self.prepare_top_layer(tree);
        if !self.sync(tree) {
            return &self.list;
        }
        self.boxes_mut().refresh(BoxId::ROOT);
        while self.repaint(tree) {
            self.sync(tree);
            self.boxes_mut().refresh(BoxId::ROOT);
        }

        self.resample(tree);
        self.damage_scrolls();
        for index in 0..self.boxes().moved.len() {
            self.damage_reach(self.boxes().moved[index]);
        }
        let boxes = self.boxes_mut();
        while let Some(id) = boxes.moved.pop().or_else(|| boxes.carried.pop()) {
            boxes[id].flags.remove(Flags::MOVED);
        }
        self.drawings.sweep(tree);
        &self.list
    }

    /// The list as it was last built.
    pub fn display_list(&self) -> &DisplayList {
        &self.list
    }

    /// Takes the damage that has built up since the last call.
    pub fn take_damage(&mut self) -> DamageTracker {
        std::mem::take(&mut self.damage)
    }

    /// The running total of commands painted.
    pub fn commands_rebuilt(&self) -> u64 {
        self.commands_rebuilt
    }

    /// Whether there is damage to take, or a setter has changed something since the last build.
    pub fn needs_build(&self) -> bool {
        self.boxes().is_empty()
            || !(self.changes.is_empty()
                && self.top_layer_changes.is_empty()
                && self.damage.is_empty())
    }

    /// The topmost element at a point of the viewport that takes pointer events, or else the root.
    pub fn hit_test(&mut self, tree: &mut Tree, point: Point) -> Option<NodeId> {
        self.build_display_list(tree);
        hit::test(self.boxes(), tree, point).map(|hit| hit.element)
    }

    /// The scrollbar at a point of the viewport, in the viewport's coordinates, if nothing covers it.
    pub fn scrollbar_at(&mut self, tree: &mut Tree, point: Point) -> Option<Scrollbar> {
        self.build_display_list(tree);
        hit::test(self.boxes(), tree, point)?.scrollbar
    }

    /// The rectangle around a node in the viewport, as `getBoundingClientRect` gives it. A node
    /// that is not displayed has none.
    pub fn bounding_client_rect(&mut self, tree: &mut Tree, node: NodeId) -> Option<Rect> {
        let (rect, to_viewport) = self.locate(tree, node)?;
        Some(rect.transform(&to_viewport))
    }

    /// A point of the viewport, measured from the corner of the node's border box.
    pub fn to_local(&mut self, tree: &mut Tree, node: NodeId, point: Point) -> Option<Point> {
        let (rect, to_viewport) = self.locate(tree, node)?;
        let from_viewport = Some(to_viewport.inverse()).filter(Affine2::is_finite)?;
        Some(point.transform(&from_viewport) - rect.origin())
    }

    /// Sets what a replaced element shows.
    pub fn set_content(&mut self, node: NodeId, content: Option<Content>) {
        self.drawings.entry(node).content = content;
        self.queue(node, Changed::FRAGMENTS);
    }

    /// Sets what is drawn behind a box's text, such as a selection. The commands scroll and are
    /// clipped with the box's contents, and share the coordinates of its fragments.
    pub fn set_underlay(&mut self, node: NodeId, commands: &[DrawCommand]) {
        self.set_commands(node, commands, |drawing| &mut drawing.underlay);
    }

    /// Like [`set_underlay`](Self::set_underlay), but over the box's text and all its descendants.
    pub fn set_overlay(&mut self, node: NodeId, commands: &[DrawCommand]) {
        self.set_commands(node, commands, |drawing| &mut drawing.overlay);
    }

    /// Sets the boxes that are painted over the whole page, lowest first, free of their ancestors'
    /// clips and effects (CSS Position 4 §3).
    pub fn set_top_layer(&mut self, nodes: &[NodeId]) {
        if self.top_layer != nodes {
            self.top_layer_changes.append(&mut self.top_layer);
            self.top_layer_changes.extend_from_slice(nodes);
            for &node in nodes {
                self.top_layer.retain(|&listed| listed != node);
                self.top_layer.push(node);
            }
        }
    }

    /// Sets what is drawn over everything, in the viewport's coordinates, until the scale or a
    /// picture changes. It takes no part in hit-testing.
    pub fn set_annotations(&mut self, commands: impl IntoIterator<Item = DrawCommand>) {
        let recording = &mut self.list.recording;
        recording.reach().for_each(|old| self.damage.add_damage(old.to_rect()));
        recording.clear();
        commands.into_iter().for_each(|command| recording.push(command));
        recording.reach().for_each(|new| self.damage.add_damage(new.to_rect()));
    }

    /// Sets the colour under the whole page, which starts white.
    pub fn set_page_color(&mut self, color: Color) {
        if std::mem::replace(&mut self.list.page_color, color) != color && !self.boxes().is_empty()
        {
            self.damage_reach(BoxId::ROOT);
        }
    }

    /// Shows or hides the overlay scrollbars. They start hidden.
    pub fn set_scrollbars_visible(&mut self, visible: bool) {
        if std::mem::replace(&mut self.shows_scrollbars, visible) != visible {
            let boxes = &self.list.boxes;
            let change =
                |id| Change { node: boxes[id].node, what: Changed::SCROLL, style: Dirty::NONE };
            self.changes.extend(boxes.with_flag(Flags::SCROLLS).map(change));
        }
    }

    /// Takes the path of a background or mask picture that painting needs. Each is asked for once.
    pub fn pop_image_request(&mut self) -> Option<&'static str> {
        self.pictures.requests.pop()
    }

    /// Answers [`pop_image_request`](Self::pop_image_request) with the picture and its natural size.
    pub fn set_image(&mut self, path: &'static str, image: ImageSource, size: Size) {
        self.pictures.insert(path, image, size);
        self.start_over();
    }

    /// Forgets the retained list, so that the next build paints and damages everything.
    fn start_over(&mut self) {
        self.list.clear();
        self.sticky.clear();
        self.changes.clear();
    }

    #[inline]
    fn boxes(&self) -> &Boxes {
        &self.list.boxes
    }

    #[inline]
    fn boxes_mut(&mut self) -> &mut Boxes {
        &mut self.list.boxes
    }

    fn queue(&mut self, node: NodeId, what: Changed) {
        let change = Change { node, what, style: Dirty::NONE };
        if self.boxes().find(node).is_some() && self.changes.last() != Some(&change) {
            self.changes.push(change);
        }
    }

    fn set_commands(
        &mut self,
        node: NodeId,
        commands: &[DrawCommand],
        slot: fn(&mut Drawing) -> &mut Vec<DrawCommand>,
    ) {
        let kept = slot(self.drawings.entry(node));
        if kept != commands {
            commands.clone_into(kept);
            chunk::balance(kept, 0);
            self.queue(node, Changed::FRAGMENTS);
        }
    }

    /// Has the boxes that enter or leave the top layer change their parent.
    fn prepare_top_layer(&mut self, tree: &mut Tree) {
        for &node in &self.top_layer {
            if tree.contains(node) {
                tree.reveal(node);
            }
        }
        while let Some(node) = self.top_layer_changes.pop() {
            self.queue(tree.root(), Changed::CHILDREN);
            if let Some(parent) = has_box(tree, node).then(|| tree.box_parent(node)).flatten() {
                self.queue(parent, Changed::CHILDREN);
                self.queue(node, Changed::GEOMETRY);
            }
        }
    }

    /// A node's border box, or the rectangle around its fragments, and its transform to the viewport.
    fn locate(&mut self, tree: &mut Tree, node: NodeId) -> Option<(Rect, Affine2)> {
        if !tree.contains(node) {
            return None;
        }
        tree.reveal(node);
        self.build_display_list(tree);
        let (boxes, subject) = (self.boxes(), Subject::new(tree, node));
        if subject.layout.is_some() {
            return Some((
                subject.border_box(),
                boxes.to_viewport(boxes.find(node)?, Space::BorderBox),
            ));
        }
        let holder = tree.box_parent(node)?;
        let painter = paint::inline_painter(boxes, tree, holder, node).or(boxes.find(holder))?;
        Some((subject.fragment_bounds()?, boxes.to_viewport(painter, Space::Contents)))
    }
}
