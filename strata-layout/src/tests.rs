//! Tests that build trees from Tailwind classes.

mod limits;
mod random;
mod shortcuts;
mod spill;
mod stale;
mod text;
mod work;

use std::{collections::HashMap, rc::Rc};

use strata_style::{ComputedStyle, SharedStyle, Tag, compile, geom::Size};

use crate::{NodeId, NodeMap, Rect, Tree, text::Fonts};

/// A tree that keeps its styles up to date, as the framework's restyle pass does.
struct Page {
    tree: Tree,
    classes: NodeMap<String>,
    /// Each entry keeps the parent's style alive, so that its address stays unique.
    styles: HashMap<(String, *const ComputedStyle), (SharedStyle, SharedStyle)>,
}

impl Page {
    fn new(width: f32, height: f32) -> Self {
        thread_local!(static FONTS: Fonts = Fonts::new());
        Self::with_fonts(FONTS.with(Fonts::clone), width, height)
    }

    fn with_fonts(fonts: Fonts, width: f32, height: f32) -> Self {
        let mut tree = Tree::new(fonts);
        tree.set_viewport(Size::new(width, height), 1.0);
        tree.set_style(tree.root(), &compile::computed("block", &ComputedStyle::initial()));
        Self { tree, classes: NodeMap::new(), styles: HashMap::new() }
    }

    fn root(&self) -> NodeId {
        self.tree.root()
    }

    fn add(&mut self, parent: NodeId, classes: &str) -> NodeId {
        self.add_tag(parent, Tag::Div, classes)
    }

    fn add_tag(&mut self, parent: NodeId, tag: Tag, classes: &str) -> NodeId {
        let node = self.tree.create_element(tag);
        self.tree.insert(parent, node, None);
        self.set_classes(node, classes);
        node
    }

    fn add_text(&mut self, parent: NodeId, text: &str) -> NodeId {
        let node = self.tree.create_text(text);
        self.tree.insert(parent, node, None);
        node
    }

    fn set_classes(&mut self, node: NodeId, classes: &str) {
        self.classes.insert(node, classes.to_owned());
        self.restyle(node);
    }

    fn restyle(&mut self, root: NodeId) {
        for node in self.tree.descendants(root).collect::<Vec<_>>() {
            let (Some(classes), Some(parent)) = (self.classes.get(node), self.tree.parent(node))
            else {
                continue;
            };
            let parent = self.tree.style(parent);
            let entry = self.styles.entry((classes.clone(), Rc::as_ptr(parent)));
            let (style, _) =
                entry.or_insert_with(|| (compile::computed(classes, parent), parent.clone()));
            self.tree.set_style(node, style);
        }
    }

    fn rect(&mut self, node: NodeId) -> Rect {
        self.tree.page_rect(node).expect("the node is displayed")
    }

    /// Lays out, and returns how many boxes and runs that took.
    fn work(&mut self) -> (u64, u64) {
        let before = self.tree.counters();
        self.tree.layout();
        let after = self.tree.counters();
        (after.nodes_laid_out - before.nodes_laid_out, after.runs_shaped - before.runs_shaped)
    }

    fn changed(&mut self) -> Vec<NodeId> {
        let mut nodes: Vec<_> =
            std::iter::from_fn(|| self.tree.pop_change()).map(|change| change.node).collect();
        nodes.sort();
        nodes
    }
}
