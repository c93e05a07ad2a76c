//! Turns a laid-out tree into a retained display list, and finds what changed.

#![allow(unused, reason = "the box tree is not in yet")]

mod bounds;
mod command;
mod list;
mod recording;

use std::rc::Rc;

use strata_layout::{LayoutNode, NodeId, Tree};
use strata_style::{
    ComputedStyle,
    geom::{Point, Rect, Size},
};

pub use self::command::*;
pub use self::list::DisplayList;
use crate::{damage::DamageTracker, image::ImageSource, scene3d::Scene3D};

/// Paints a box from its geometry and style, in coordinates whose origin is its border box's corner.
pub type Painter = Rc<dyn Fn(&LayoutNode, &ComputedStyle, &mut Vec<DrawCommand>)>;

/// What a replaced element shows.
#[derive(Clone)]
pub enum Content {
    /// A 3D scene that fills the content box.
    Scene(Scene3D),
    /// A picture, placed in the content box by `object-fit` and `object-position`.
    Image(ImageSource),
    /// Commands that are made again whenever the box's size or style changes.
    Painter(Painter),
}

/// One of a scroller's overlay scrollbars, in the page's coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scrollbar {
    /// The scroller.
    pub node: NodeId,
    /// Whether it scrolls up and down.
    pub vertical: bool,
    /// The strip that the thumb moves along.
    pub track: Rect,
    /// The part that is dragged.
    pub thumb: Rect,
}

/// Keeps the display list of one [`Tree`] up to date.
#[derive(Default)]
pub struct Compositor {
    list: DisplayList,
    damage: DamageTracker,
}

impl Compositor {
    /// A compositor that has seen no tree.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays the tree out, repaints what changed and is in view, and adds to the damage.
    pub fn build_display_list(&mut self, tree: &mut Tree) -> &DisplayList {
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
        0
    }

    /// Whether a setter has changed something since the list was last built.
    pub fn needs_build(&self) -> bool {
        false
    }

    /// The topmost element at a point of the viewport that takes pointer events.
    pub fn hit_test(&mut self, tree: &mut Tree, point: Point) -> Option<NodeId> {
        None
    }

    /// The rectangle around a node in the viewport, as `getBoundingClientRect` gives it.
    pub fn bounding_client_rect(&mut self, tree: &mut Tree, node: NodeId) -> Option<Rect> {
        None
    }

    /// A point of the viewport, measured from the corner of the node's border box.
    pub fn to_local(&mut self, tree: &mut Tree, node: NodeId, point: Point) -> Option<Point> {
        None
    }

    /// The scrollbar at a point of the viewport, if nothing covers it.
    pub fn scrollbar_at(&mut self, tree: &mut Tree, point: Point) -> Option<Scrollbar> {
        None
    }

    /// Sets what a replaced element shows.
    pub fn set_content(&mut self, node: NodeId, content: Option<Content>) {}

    /// Sets what is drawn behind a box's text, such as a selection. The commands scroll and are
    /// clipped with the box's contents, and share the coordinates of its fragments.
    pub fn set_underlay(&mut self, node: NodeId, commands: &[DrawCommand]) {}

    /// Like [`set_underlay`](Self::set_underlay), but over the box's text and in-flow children.
    pub fn set_overlay(&mut self, node: NodeId, commands: &[DrawCommand]) {}

    /// Sets the boxes that are painted over the whole page, lowest first, free of their ancestors'
    /// clips and effects (CSS Position 4 §3).
    pub fn set_top_layer(&mut self, nodes: &[NodeId]) {}

    /// Shows or hides the overlay scrollbars. They start hidden.
    pub fn set_scrollbars_visible(&mut self, visible: bool) {}

    /// Takes the path of a background or mask picture that painting needs. Each is asked for once.
    pub fn pop_image_request(&mut self) -> Option<&'static str> {
        None
    }

    /// Answers [`pop_image_request`](Self::pop_image_request) with the picture and its natural size.
    pub fn set_image(&mut self, path: &'static str, image: ImageSource, size: Size) {}
}
