//! A stand-in for a screen reader, which holds each update to AccessKit's rules.

use std::{
    collections::{HashMap, HashSet},
    fmt::Write,
};

use accesskit::{
    Action, ActionData, ActionRequest, Affine, Node, NodeId, Role, TreeId, TreeUpdate,
};
use strata::{prelude::Rect, testing::Harness};

pub struct Reader {
    nodes: HashMap<NodeId, Node>,
    parents: HashMap<NodeId, NodeId>,
    root: NodeId,
    pub focus: NodeId,
}

impl Reader {
    pub fn attach(app: &mut Harness) -> Self {
        let update = app.app().accessibility_tree();
        let root = update.tree.as_ref().expect("the first update names the root").root;
        let mut reader = Self { nodes: HashMap::new(), parents: HashMap::new(), root, focus: root };
        reader.apply(update);
        reader
    }

    /// Runs a frame, and returns how many nodes were sent.
    pub fn listen(&mut self, app: &mut Harness) -> usize {
        app.frame();
        app.app().accessibility_update().map_or(0, |update| self.apply(update))
    }

    pub fn ask(
        &mut self,
        app: &mut Harness,
        target: NodeId,
        action: Action,
        data: Option<ActionData>,
    ) {
        assert!(self[target].supports_action(action), "{:?} offers no {action:?}", self[target]);
        let request =
            ActionRequest { action, target_tree: TreeId::ROOT, target_node: target, data };
        app.app().accessibility_action(request);
        self.listen(app);
    }

    fn apply(&mut self, update: TreeUpdate) -> usize {
        let sent: HashSet<_> = update.nodes.iter().map(|(id, _)| *id).collect();
        assert_eq!(sent.len(), update.nodes.len(), "a node was sent twice");
        self.nodes.extend(update.nodes);
        self.parents.clear();
        let mut open = vec![self.root];
        while let Some(id) = open.pop() {
            for &child in self.nodes.get(&id).expect("a child was never sent").children() {
                assert!(self.parents.insert(child, id).is_none(), "a node has two parents");
                open.push(child);
            }
        }
        self.nodes.retain(|id, _| *id == self.root || self.parents.contains_key(id));
        assert!(sent.iter().all(|id| self.nodes.contains_key(id)), "a node has no parent");
        assert!(self.nodes.contains_key(&update.focus), "the focused node is gone");
        for node in self.nodes.values() {
            let mut related = node.controls().iter().copied().chain(node.active_descendant());
            assert!(related.all(|id| self.nodes.contains_key(&id)), "{node:?} names a gone node");
        }
        self.focus = update.focus;
        sent.len()
    }

    pub fn find(&self, id: &str) -> Option<NodeId> {
        self.nodes.iter().find(|(_, node)| node.author_id() == Some(id)).map(|(id, _)| *id)
    }

    #[track_caller]
    pub fn id(&self, id: &str) -> NodeId {
        self.find(id).unwrap_or_else(|| panic!("there is no #{id} in\n{}", self.outline()))
    }

    #[track_caller]
    pub fn node(&self, id: &str) -> &Node {
        &self[self.id(id)]
    }

    /// In device pixels, from the window's corner.
    pub fn bounds(&self, id: NodeId) -> Option<Rect> {
        let path = std::iter::successors(Some(id), |id| self.parents.get(id).copied());
        let transforms = path.filter_map(|id| self[id].transform());
        let transform = transforms.fold(Affine::IDENTITY, |inner, outer| *outer * inner);
        let rect = transform.transform_rect_bbox(self[id].bounds()?);
        Some(Rect::from_edges(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32))
    }

    /// The text of a field's runs.
    pub fn text(&self, id: &str) -> String {
        let runs = self.node(id).children().iter().map(|&run| &self[run]);
        runs.filter(|run| run.role() == Role::TextRun).filter_map(Node::value).collect()
    }

    /// Every node in document order.
    pub fn in_order(&self) -> Vec<NodeId> {
        let (mut order, mut open) = (Vec::new(), vec![self.root]);
        while let Some(id) = open.pop() {
            order.push(id);
            open.extend(self[id].children().iter().rev());
        }
        order
    }

    /// All that is known but ids and places, so that two readers can be compared.
    pub fn outline(&self) -> String {
        let order = self.in_order();
        let place_of = |id| order.iter().position(|&other| other == id);
        let mut text = format!("focus on {:?}\n", place_of(self.focus));
        for &id in &order {
            let mut node = self[id].clone();
            let related = node.children().iter().chain(node.controls()).copied();
            let related: Vec<_> = related.chain(node.active_descendant()).map(place_of).collect();
            let caret = node.text_selection().map(|selection| {
                [selection.anchor, selection.focus]
                    .map(|end| (place_of(end.node), end.character_index))
            });
            let clears = [
                Node::clear_children,
                Node::clear_controls,
                Node::clear_active_descendant,
                Node::clear_text_selection,
                Node::clear_transform,
                Node::clear_bounds,
            ];
            clears.iter().for_each(|clear| clear(&mut node));
            _ = writeln!(text, "{node:?} {related:?} {caret:?}");
        }
        text
    }
}

impl std::ops::Index<NodeId> for Reader {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[&id]
    }
}
