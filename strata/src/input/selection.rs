//! Selecting and copying the page's own text.

use std::ops::Range;

use strata_layout::NodeId;
use strata_style::{
    Tag,
    geom::Point,
    types::{Display, UserSelect, WhiteSpaceCollapse},
};

use crate::{controls::word_around, document::Document, event::Pointer};

/// A text node, and a byte offset in it.
pub(crate) type Position = (NodeId, usize);

/// Where the selection began and where it ends, in either order.
#[derive(Default)]
pub(crate) struct Selection(Option<(Position, Position)>);

impl Selection {
    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn has_an_end_in(&self, document: &Document, root: NodeId) -> bool {
        self.0.is_some_and(|(a, b)| document.is_within(a.0, root) || document.is_within(b.0, root))
    }
}

/// The place in the text under `node` that is nearest to a point of the window.
pub(crate) fn position_at(document: &mut Document, node: NodeId, point: Point) -> Option<Position> {
    let mut holder = document.line_holder(node)?;
    loop {
        let local = document.content_point(holder, point)?;
        document.tree.resolve(holder);
        let tree = &document.tree;
        let distance = |rect: strata_layout::Rect| {
            let gap = |at: f32, start: f32, end: f32| (start - at).max(at - end).max(0.0);
            // A miss above or below counts for far more than one to the side, as lines run across.
            gap(local.y, rect.y, rect.bottom()) * 1e3 + gap(local.x, rect.x, rect.right())
        };
        let lines = tree.fragments(holder).iter().map(|part| (distance(part.rect), None));
        let children = tree.box_children(holder).iter();
        let boxes = children
            .filter_map(|&child| Some((distance(tree.layout_node(child)?.rect), Some(child))));
        match boxes.chain(lines).min_by(|a, b| a.0.total_cmp(&b.0))?.1 {
            Some(child) => holder = child,
            None => return tree.offset_at(holder, local),
        }
    }
}

fn is_selectable(document: &Document, node: NodeId) -> bool {
    let apart =
        |tag: Tag| tag.is_pseudo() || tag.is_svg() || matches!(tag, Tag::Select | Tag::Textarea);
    document.tree.style(node).user_select() != UserSelect::None
        && !document.ancestry(node).any(|node| document.tree.tag(node).is_some_and(apart))
}

/// Starts a selection at a press, and returns whether dragging extends it.
pub(crate) fn press(document: &mut Document, target: NodeId, pointer: Pointer) -> bool {
    let in_button = document
        .ancestry(target)
        .any(|node| matches!(document.tree.tag(node), Some(Tag::Button | Tag::Canvas)));
    if in_button || !is_selectable(document, target) {
        return false;
    }
    let anchor =
        document.selection.0.take().map(|(anchor, _)| anchor).filter(|_| pointer.modifiers.shift);
    let Some(at @ (node, offset)) = position_at(document, target, pointer.position()) else {
        return false;
    };
    let is_whole = |&node: &NodeId| document.tree.style(node).user_select() == UserSelect::All;
    let whole = document.ancestry(target).take_while(is_whole).last();
    document.selection.0 = match (whole, pointer.clicks) {
        (Some(whole), _) => contents(document, whole),
        (None, 0 | 1) => Some((anchor.unwrap_or(at), at)),
        (None, 2) => {
            let word = word_around(document.tree.text(node).unwrap_or_default(), offset);
            Some(((node, word.start), (node, word.end)))
        }
        (None, _) => {
            let is_block = |&node: &NodeId| document.tree.layout_node(node).is_some();
            document.ancestry(node).find(is_block).and_then(|block| contents(document, block))
        }
    };
    whole.is_none() && pointer.clicks < 2
}

pub(crate) fn extend_to(document: &mut Document, point: Point) {
    let target = document.element_at(point);
    if let Some(head) = position_at(document, target, point)
        && let Some((_, end)) = &mut document.selection.0
    {
        *end = head;
    }
}

pub(crate) fn select_all(document: &mut Document) {
    document.selection.0 = contents(document, document.tree.root());
}

fn contents(document: &Document, root: NodeId) -> Option<(Position, Position)> {
    let mut texts =
        document.subtree(root).filter_map(|node| Some((node, document.tree.text(node)?.len())));
    let first = texts.next()?;
    Some(((first.0, 0), texts.last().unwrap_or(first)))
}

/// The selected part of each text node, and each `<br>` among them, in document order.
pub(crate) fn ranges(document: &Document) -> Vec<(NodeId, Range<usize>)> {
    let mut found = Vec::new();
    let Some((anchor, head)) = document.selection.0.filter(|(anchor, head)| anchor != head) else {
        return found;
    };
    let Some(root) = document.common_ancestor(anchor.0, head.0) else { return found };
    let mut ends = vec![anchor, head];
    ends.sort_by_key(|&(_, offset)| offset);
    for node in document.subtree(root) {
        let inside = ends.len() == 1;
        let mut here = ends.extract_if(.., |end| end.0 == node).map(|(_, offset)| offset);
        let start = if inside { Some(0) } else { here.next() };
        let end = here.next().unwrap_or(usize::MAX);
        drop(here);
        let text =
            document.tree.text(node).or((document.tree.tag(node) == Some(Tag::Br)).then_some(""));
        if let (Some(start), Some(text)) = (start, text)
            && is_selectable(document, node)
            && document.is_displayed(node)
        {
            // The text may have changed since it was selected.
            found.push((node, text.floor_char_boundary(start)..text.floor_char_boundary(end)));
        }
        if ends.is_empty() {
            break;
        }
    }
    found
}

/// The selection as plain text: a line for each block, and a tab between a row's cells.
pub(crate) fn text(document: &Document) -> String {
    let tree = &document.tree;
    let block_of = |node| {
        document.ancestry(node).skip(1).find(|&node| tree.style(node).display() != Display::Inline)
    };
    let (mut all, mut last_block) = (String::new(), None);
    for (node, range) in ranges(document) {
        let Some(text) = tree.text(node) else {
            all.push('\n');
            continue;
        };
        if let (Some(old), Some(new)) = (last_block, block_of(node))
            && old != new
        {
            all.truncate(all.trim_end_matches(' ').len());
            let same_row = tree.style(new).display() == Display::TableCell
                && tree.parent(old) == tree.parent(new);
            all.push(if same_row { '\t' } else { '\n' });
        }
        last_block = block_of(node);
        let collapses = tree.style(node).white_space_collapse() == WhiteSpaceCollapse::Collapse;
        for character in text[range].chars() {
            if !(collapses && character.is_ascii_whitespace()) {
                all.push(character);
            } else if !all.is_empty() && !all.ends_with([' ', '\t', '\n']) {
                all.push(' ');
            }
        }
    }
    all
}
