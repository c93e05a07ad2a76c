//! A field's text as runs of characters, through which a reader follows and moves the caret.

use std::ops::Range;

use accesskit::{Node, Role, TextPosition, TextSelection};
use strata_layout::NodeId;
use unicode_segmentation::UnicodeSegmentation;

use super::mirror::part_of;
use crate::{
    controls::{Kind, assist},
    document::Document,
};

/// AccessKit counts a run's characters, and a character's bytes, in a byte.
const MOST: usize = u8::MAX as usize;

/// A line, or a piece of a long one: where it starts, and how long each of its characters is.
struct Run {
    start: usize,
    lengths: Vec<u8>,
}

impl Run {
    fn offset_of(&self, character: usize) -> usize {
        self.start + self.lengths.iter().take(character).map(|&n| usize::from(n)).sum::<usize>()
    }

    fn range(&self) -> Range<usize> {
        self.start..self.offset_of(MOST)
    }

    fn character_at(&self, offset: usize) -> usize {
        let mut end = self.start;
        let ends = self.lengths.iter().map(|&length| {
            end += usize::from(length);
            end
        });
        ends.take_while(|&end| end <= offset).count()
    }
}

/// There is always a run for the caret to be in, even on an empty last line.
fn runs(text: &str) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut run = Run { start: 0, lengths: Vec::new() };
    let mut rest = text;
    while let Some(grapheme) = rest.graphemes(true).next() {
        let length = grapheme.floor_char_boundary(MOST);
        run.lengths.push(length as u8);
        rest = &rest[length..];
        if grapheme.ends_with('\n') || (run.lengths.len() == MOST && !rest.is_empty()) {
            let next = Run { start: text.len() - rest.len(), lengths: Vec::new() };
            runs.push(std::mem::replace(&mut run, next));
        }
    }
    runs.push(run);
    runs
}

/// Appends a field's runs to its node, which is the only one in `nodes`.
pub(super) fn add_runs(
    document: &Document,
    field: NodeId,
    nodes: &mut Vec<Node>,
    id: impl Fn(usize) -> accesskit::NodeId,
) {
    const BULLET: &str = "•";
    let text = document.attribute(field, "value").unwrap_or_default();
    let is_secret = Kind::of(document, field) == Some(Kind::Password);
    let runs = runs(text);
    for (index, run) in runs.iter().enumerate() {
        let (mut node, own) = (Node::new(Role::TextRun), &text[run.range()]);
        if is_secret {
            node.set_value(BULLET.repeat(run.lengths.len()));
            node.set_character_lengths(vec![BULLET.len() as u8; run.lengths.len()]);
        } else {
            let words = own.unicode_word_indices().map(|(at, _)| run.character_at(run.start + at));
            node.set_word_starts(words.map(|start| start as u8).collect::<Vec<_>>());
            node.set_value(own);
            node.set_character_lengths(run.lengths.clone());
        }
        if index > 0 && !text[..run.start].ends_with('\n') {
            node.set_previous_on_line(id(index));
            nodes[index].set_next_on_line(id(index + 1));
        }
        nodes.push(node);
    }
    nodes[0].set_children((1..=runs.len()).map(&id).collect::<Vec<_>>());

    let position = |offset: usize| {
        let index = runs.partition_point(|run| run.start <= offset) - 1;
        TextPosition { node: id(index + 1), character_index: runs[index].character_at(offset) }
    };
    let (anchor, head) = assist::cursor(document, field).selection;
    nodes[0].set_text_selection(TextSelection { anchor: position(anchor), focus: position(head) });
}

/// The byte offsets of a selection's two ends in a field's value.
pub(super) fn offsets(
    document: &Document,
    field: NodeId,
    ends: TextSelection,
) -> Option<(usize, usize)> {
    let runs = runs(document.attribute(field, "value").unwrap_or_default());
    let offset = |end: TextPosition| {
        Some(runs.get(part_of(end.node).checked_sub(1)?)?.offset_of(end.character_index))
    };
    offset(ends.anchor).zip(offset(ends.focus))
}
