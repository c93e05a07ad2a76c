//! After any edits, the incremental layout equals a fresh one.

use fastrand::Rng;
use strata_style::{
    ComputedStyle, Tag, compile,
    geom::{Point, Size},
};

use super::Page;
use crate::{
    Changed, ControlSize, Fragment, Frame, LayoutNode, NodeId, NodeMap, Rect, Replaced, Tree,
};

const DISPLAYS: &str = "block block block block block inline inline inline flex flex flex_flex-col flex_flex-col \
    flex_flex-wrap flex_flex-col_flex-wrap grid_grid-cols-2 grid_grid-cols-[auto_1fr] inline-block inline-flex \
    flow-root contents hidden table table_border-collapse table_table-fixed_w-40 table-row table-row table-cell \
    table-cell table-row-group table-caption table-column list-item";
const EXTRAS: &str = "p-1 p-2 px-[5%] m-2 mt-4 mb-3 -mt-1 mx-auto border border-2 border-l-4 w-16 w-1/2 w-full w-fit \
    w-[calc(50%+4px)] min-w-24 min-w-fit max-w-40 h-6 h-10 h-10 h-full min-h-16 max-h-12 aspect-video overflow-hidden \
    overflow-auto relative relative_top-2 absolute absolute_inset-1 absolute_right-0_bottom-0 fixed_top-1 translate-x-2 \
    float-left float-right clear-both flex-1 grow shrink-0 order-first items-center items-baseline justify-between \
    self-end gap-2 col-span-2 text-xs text-2xl font-bold text-center text-justify whitespace-pre whitespace-nowrap \
    truncate line-clamp-2 break-all text-balance align-top align-middle indent-4 [direction:rtl] text-sky-500 \
    bg-sky-500 content-center collapse box-decoration-clone @container text-pretty";
const TEXTS: [&str; 9] = [
    "",
    " ",
    "7",
    "42.5 ms",
    "queue depth",
    "a\tb\nc ",
    " idle",
    "well-known throughput of one rack",
    "x\u{202e}yz w",
];
const TAGS: [Tag; 7] =
    [Tag::Br, Tag::Button, Tag::Fieldset, Tag::Legend, Tag::Marker, Tag::Img, Tag::Input];

struct Editor {
    page: Page,
    random: Rng,
}

impl Editor {
    fn pick<T: Copy>(&mut self, choices: impl Iterator<Item = T>) -> Option<T> {
        self.random.choice(choices.collect::<Vec<_>>())
    }

    fn classes(&mut self) -> String {
        let mut classes = vec![self.pick(DISPLAYS.split_whitespace()).unwrap()];
        for _ in 0..self.random.usize(..4) {
            classes.extend(self.pick(EXTRAS.split_whitespace()));
        }
        classes.join(" ").replace('_', " ").replace("auto 1fr", "auto_1fr")
    }

    fn node(&mut self, accept: impl Fn(&Tree, NodeId) -> bool) -> Option<NodeId> {
        let tree = &self.page.tree;
        self.random.choice(
            tree.descendants(tree.root()).filter(|&node| accept(tree, node)).collect::<Vec<_>>(),
        )
    }

    fn edit(&mut self) -> Option<()> {
        let root = self.page.root();
        let element = self.node(|tree, node| tree.tag(node).is_some())?;
        let text = *self.random.choice(&TEXTS)?;
        match self.random.u32(..20) {
            0..5 => {
                let tag =
                    if self.random.u32(..5) == 0 { *self.random.choice(&TAGS)? } else { Tag::Div };
                let classes = self.classes();
                let node = self.page.add_tag(element, tag, &classes);
                self.page
                    .tree
                    .set_replaced(node, (tag == Tag::Img).then(|| Size::new(40.0, 20.0).into()));
                self.page.tree.set_control_size(
                    node,
                    (tag == Tag::Input).then_some(ControlSize::Field { columns: 4 }),
                );
            }
            5..8 => _ = self.page.add_text(element, text),
            8..11 => {
                let node = self.node(|tree, node| tree.text(node).is_some())?;
                self.page.tree.set_text(node, text);
            }
            11..13 => {
                let extra = self.pick(EXTRAS.split_whitespace())?.replace('_', " ");
                let classes = format!("{} {extra}", self.page.classes.get(element)?);
                self.page.set_classes(element, &classes);
            }
            13 => {
                let kept = self.page.classes.get(element)?.split(' ').next()?.to_owned();
                let classes = if self.random.bool() { kept } else { self.classes() };
                self.page.set_classes(element, &classes);
            }
            14..16 => {
                let node = self
                    .node(|tree, node| !tree.ancestors(element).any(|ancestor| ancestor == node))?;
                let before =
                    self.random.choice(self.page.tree.children(element).collect::<Vec<_>>());
                self.page.tree.insert(element, node, before);
                self.page.restyle(node);
            }
            16 => {
                let node =
                    self.node(|tree, node| node != root && tree.descendants(node).count() < 5)?;
                self.page.tree.remove(node);
            }
            17 => {
                let size =
                    Size::new(self.random.u32(150..400) as f32, self.random.u32(0..120) as f32);
                self.page.tree.set_viewport(size, self.page.tree.scale());
            }
            18 if element != root && self.random.bool() => {
                let content = Replaced {
                    width: Some(self.random.u32(..60) as f32),
                    height: None,
                    ratio: Some(2.0),
                };
                self.page
                    .tree
                    .set_replaced(element, self.page.tree.replaced(element).map(|_| content));
                self.page.tree.set_span(element, self.random.u16(1..3), self.random.u16(..3));
            }
            _ => _ = self.page.tree.set_scroll(element, Point::new(0.0, 30.0)),
        }
        Some(())
    }
}

/// A tree with the same content and no history, and the copy of each node.
fn copy(tree: &Tree) -> (Tree, NodeMap<NodeId>) {
    let (mut fresh, mut copies) = (Tree::new(tree.fonts().clone()), NodeMap::new());
    fresh.set_viewport(tree.viewport(), tree.scale());
    for node in tree.descendants(tree.root()) {
        let new = match (tree.tag(node), tree.text(node)) {
            (Some(Tag::Page), _) => fresh.root(),
            (Some(tag), _) => fresh.create_element(tag),
            (None, text) => fresh.create_text(text.unwrap()),
        };
        if tree.tag(node).is_some() {
            let attributes = tree.attributes_of(node.slot);
            fresh.set_style(new, tree.style(node));
            fresh.set_replaced(new, attributes.replaced);
            fresh.set_control_size(new, attributes.control);
            fresh.set_span(new, attributes.column_span, attributes.row_span);
        }
        if let Some(parent) = tree.parent(node) {
            fresh.insert(copies[parent], new, None);
        }
        copies.insert(node, new);
    }
    (fresh, copies)
}

/// Lays out, and compares every box with that of a tree with no history.
pub(super) fn assert_fresh(tree: &mut Tree) {
    tree.layout();
    let (mut fresh, copies) = copy(tree);
    let (root, twin) = (tree.root(), fresh.root());
    assert_same(tree, root, &mut fresh, twin, &copies);
}

fn assert_same(
    tree: &mut Tree,
    node: NodeId,
    fresh: &mut Tree,
    twin: NodeId,
    copies: &NodeMap<NodeId>,
) {
    let ranges = (tree.scroll_range(node), fresh.scroll_range(twin));
    assert_eq!(tree.layout_node(node), fresh.layout_node(twin), "{node:?}");
    let renamed = |fragment: &Fragment| Fragment {
        node: copies.get(fragment.node).copied().unwrap_or(twin),
        ..fragment.clone()
    };
    assert_eq!(
        tree.fragments(node).iter().map(renamed).collect::<Vec<_>>(),
        fresh.fragments(twin),
        "{node:?}"
    );
    let frame = |frame: &Frame| {
        (
            frame.rect,
            frame.gap.clone(),
            frame.borders.iter().map(|border| border.rect).collect::<Vec<_>>(),
        )
    };
    assert_eq!(tree.frame(node).map(frame), fresh.frame(twin).map(frame), "{node:?}");
    let (children, twins) = (tree.box_children(node).to_vec(), fresh.box_children(twin).to_vec());
    assert_eq!(children.len(), twins.len(), "the children of {node:?}");
    for (child, twin) in children.into_iter().zip(twins) {
        assert_eq!(
            copies.get(child).filter(|_| tree.tag(child).is_some()),
            fresh.tag(twin).and(Some(&twin))
        );
        assert_eq!(tree.box_parent(child), Some(node));
        let bounds = (tree.is_deferred(child) && !tree.entry(child.slot).clips)
            .then(|| tree.deferred_bounds(child));
        assert_same(tree, child, fresh, twin, copies);
        if let Some(bounds) = bounds {
            assert_within(tree, child, bounds);
        }
    }
    assert_eq!(ranges.0, ranges.1, "the scroll range of {node:?}");
}

fn assert_within(tree: &Tree, node: NodeId, bounds: Rect) {
    let children =
        tree.box_children(node).iter().map(|&child| (child, tree.layout_node(child).unwrap().rect));
    for rect in children
        .clone()
        .map(|(_, rect)| rect)
        .chain(tree.fragments(node).iter().map(|fragment| fragment.rect))
    {
        assert!(
            rect.is_empty() || bounds.contains_rect(rect),
            "{rect:?} in {node:?} is outside {bounds:?}"
        );
    }
    for (child, rect) in children.filter(|(child, _)| !tree.entry(child.slot).clips) {
        assert_within(tree, child, bounds.translate(-rect.origin()));
    }
}

/// What painting would have kept of a box.
type Seen = (Option<LayoutNode>, Option<Frame>, Vec<NodeId>, Vec<Fragment>);

/// Checks that every difference from what was last seen is in the queue of changes.
fn assert_reported(tree: &mut Tree, seen: &mut NodeMap<Seen>) {
    let mut changes = NodeMap::new();
    while let Some(change) = tree.pop_change() {
        changes.insert(change.node, change.what);
    }
    let (before, mut nodes) = (std::mem::take(seen), vec![tree.root()]);
    while let Some(node) = nodes.pop() {
        let children = tree.box_children(node);
        let now = (
            tree.layout_node(node).copied(),
            tree.frame(node).cloned(),
            children.to_vec(),
            tree.fragments(node).to_vec(),
        );
        if let Some(old) = before.get(node) {
            let what = changes.get(node).copied().unwrap_or_default();
            assert!(
                what.contains(Changed::GEOMETRY) || (old.0, &old.1) == (now.0, &now.1),
                "{node:?} moved unannounced"
            );
            assert!(
                what.contains(Changed::CHILDREN) || old.2 == now.2,
                "{node:?} has new children unannounced"
            );
            assert!(
                what.contains(Changed::FRAGMENTS) || old.3 == now.3,
                "{node:?} has new fragments unannounced"
            );
        }
        nodes.extend(children);
        seen.insert(node, now);
    }
}

/// Shows the tree if a check fails.
impl Drop for Editor {
    fn drop(&mut self) {
        let tree = &self.page.tree;
        for node in tree.descendants(tree.root()).filter(|_| std::thread::panicking()) {
            let (indent, what) = (
                2 * tree.ancestors(node).count(),
                tree.text(node).or(self.page.classes.get(node).map(String::as_str)),
            );
            eprintln!("{:indent$}{node:?} {:?} {what:?}", "", tree.tag(node));
        }
    }
}

fn check(seed: u64) {
    let mut editor = Editor { page: Page::new(300.0, 60.0), random: Rng::with_seed(seed) };
    editor.page.tree.set_viewport(Size::new(300.0, 60.0), [1.0, 1.0, 1.25, 2.0][seed as usize % 4]);
    if seed.is_multiple_of(5) {
        // Lines anywhere on the page then depend on what follows them.
        let style = compile::computed("line-clamp-2", &ComputedStyle::initial());
        editor.page.tree.set_style(editor.page.root(), &style);
    }
    let mut seen = NodeMap::new();
    for step in 0..60 {
        for _ in 0..editor.random.u32(1..4) {
            editor.edit();
        }
        let tree = &mut editor.page.tree;
        tree.layout();
        assert_reported(tree, &mut seen);
        // Comparing resolves every box, so some runs go on for long without it.
        if (step + 1) % [1, 3, 20][seed as usize % 3] == 0 {
            assert_fresh(tree);
        }
    }
}

#[test]
fn incremental_layout_equals_fresh_layout() {
    // `STRATA_SEEDS=5000` makes a longer search.
    let seeds =
        std::env::var("STRATA_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(60);
    let failed: Vec<u64> = (0..seeds)
        .filter(|&seed| std::panic::catch_unwind(|| check(seed)).is_err())
        .take(4)
        .collect();
    assert!(failed.is_empty(), "seeds {failed:?} failed");
}
