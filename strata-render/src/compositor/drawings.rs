//! What boxes show besides what their style says.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use strata_layout::{LayoutNode, NodeId, Tree};
use strata_style::{ComputedStyle, geom::Size};

use super::{DrawCommand, paint::Gradients};
use crate::{image::ImageSource, scene3d::Scene3D};

/// Paints a box from its geometry and style, in coordinates whose origin is its border box's corner.
pub type Painter = Rc<dyn Fn(&LayoutNode, &ComputedStyle, &mut Vec<DrawCommand>)>;

/// What a replaced element shows.
#[derive(Clone)]
pub enum Content {
    /// A 3D scene that fills the content box.
    Scene(Scene3D),
    /// A picture, placed in the content box by `object-fit` and `object-position`.
    Image(ImageSource),
    /// Commands that are made again whenever the box's size or style changes. A replaced element
    /// whose `overflow` is not `visible` cuts them to its content box.
    Painter(Painter),
}

#[derive(Default)]
pub(super) struct Drawing {
    pub content: Option<Content>,
    pub underlay: Vec<DrawCommand>,
    pub overlay: Vec<DrawCommand>,
}

#[derive(Default)]
pub(super) struct Drawings {
    of_node: FxHashMap<NodeId, Drawing>,
    /// The number of drawings after the last sweep.
    swept: usize,
}

impl Drawings {
    #[inline]
    pub fn get(&self, node: NodeId) -> Option<&Drawing> {
        self.of_node.get(&node)
    }

    pub fn entry(&mut self, node: NodeId) -> &mut Drawing {
        self.of_node.entry(node).or_default()
    }

    pub fn remove(&mut self, node: NodeId) {
        self.of_node.remove(&node);
    }

    /// Layout reports only the removal of replaced elements, so the others' drawings are dropped
    /// each time that the table has doubled.
    pub fn sweep(&mut self, tree: &Tree) {
        if self.of_node.len() > 2 * self.swept {
            self.of_node.retain(|&node, _| tree.contains(node));
            self.swept = self.of_node.len();
        }
    }
}

/// The pictures of backgrounds and masks.
#[derive(Default)]
pub(super) struct Pictures {
    /// `None` has been asked for.
    by_path: FxHashMap<&'static str, Option<(ImageSource, Size)>>,
    pub requests: Vec<&'static str>,
    pub gradients: Gradients,
}

impl Pictures {
    /// A picture and its natural size. One that is not here yet is asked for.
    pub fn get(&mut self, path: &'static str) -> Option<(ImageSource, Size)> {
        let request = || {
            self.requests.push(path);
            None
        };
        self.by_path.entry(path).or_insert_with(request).clone()
    }

    pub fn insert(&mut self, path: &'static str, image: ImageSource, size: Size) {
        self.by_path.insert(path, Some((image, size)));
    }
}
