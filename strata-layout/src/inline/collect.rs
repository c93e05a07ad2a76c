//! Flattens a block container's content into one text, with white space processed (CSS Text 3 §4).

use std::ops::Range;

use strata_style::{
    Tag,
    types::{TextTransform, WhiteSpaceCollapse},
};

use super::{Paragraph, PieceKind};
use crate::{
    Bullet, Role, Tree,
    boxes::{Flags, Generates},
    tree::{Kind, NONE},
};

/// A node's part of the text.
pub(super) struct Item {
    pub node: u32,
    /// `Word` stands for a whole text.
    pub kind: PieceKind,
    pub text: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Collector {
    pub(super) text: String,
    pub(super) items: Vec<Item>,
    /// Offsets in `text` from which on it follows a node's own text, with the offsets there.
    pub(super) sources: Vec<(u32, u32)>,
    /// The offsets in `text` at which Unicode allows a line to start.
    pub(super) opportunities: Vec<bool>,
    /// The inline elements that have started and not ended.
    open: Vec<u32>,
    /// Whether a collapsible space would vanish here.
    after_space: bool,
}

impl Collector {
    /// Drops a collapsible space in front of a forced break, so that it does not kern.
    #[inline]
    fn trim_end(&mut self) {
        if self.after_space && self.text.ends_with(' ') {
            self.text.pop();
            let end = self.text.len();
            for item in self.items.iter_mut().rev().take_while(|item| item.text.end > end) {
                item.text = item.text.start.min(end)..end;
            }
            for (from, _) in
                self.sources.iter_mut().rev().take_while(|(from, _)| *from as usize > end)
            {
                *from = end as u32;
            }
        }
    }

    fn push(&mut self, node: u32, kind: PieceKind, text: &str) {
        if text == "\n" {
            self.trim_end();
        }
        let start = self.text.len();
        self.text.push_str(text);
        self.items.push(Item { node, kind, text: start..self.text.len() });
        if !text.is_empty() {
            self.after_space = text == "\n";
        }
    }

    #[inline]
    fn push_text(
        &mut self,
        node: u32,
        text: &str,
        collapse: WhiteSpaceCollapse,
        transform: TextTransform,
    ) {
        let start = self.text.len();
        self.sources.push((start as u32, 0));
        let is_plain = |byte: &u8| byte.is_ascii_graphic();
        if transform == TextTransform::None && text.as_bytes().iter().all(is_plain) {
            self.text.push_str(text);
            self.after_space &= text.is_empty();
        } else {
            self.process(text, collapse, transform);
        }
        self.items.push(Item { node, kind: PieceKind::Word, text: start..self.text.len() });
    }

    fn process(&mut self, text: &str, collapse: WhiteSpaceCollapse, transform: TextTransform) {
        use WhiteSpaceCollapse::*;
        let collapses = matches!(collapse, Collapse | PreserveBreaks);
        let mut lag = self.text.len();
        for (at, c) in text.char_indices() {
            if self.text.len().wrapping_sub(at) != lag {
                lag = self.text.len().wrapping_sub(at);
                self.sources.push((self.text.len() as u32, at as u32));
            }
            match c {
                '\n' if collapse != Collapse => {
                    self.text.push('\n');
                    self.after_space = true;
                }
                ' ' | '\t' | '\n' | '\r' | '\u{c}' | '\u{2028}' | '\u{2029}' if collapses => {
                    if !std::mem::replace(&mut self.after_space, true) {
                        self.text.push(' ');
                    }
                }
                // Control characters have no width, and some would end a bidi paragraph.
                _ if c != '\t' && c.is_control() => {}
                _ => {
                    self.after_space = false;
                    match transform {
                        _ if matches!(c, '\u{2028}' | '\u{2029}') => self.text.push(' '),
                        TextTransform::Uppercase => self.text.extend(c.to_uppercase()),
                        TextTransform::Lowercase => self.text.extend(c.to_lowercase()),
                        TextTransform::Capitalize if !self.is_in_word() => {
                            self.text.extend(c.to_uppercase())
                        }
                        _ => self.text.push(c),
                    }
                }
            }
        }
    }

    /// Whether a letter added now would continue a word, as in `don't` (UAX #29).
    fn is_in_word(&self) -> bool {
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let mut before = self.text.chars().rev();
        match before.next() {
            Some('\'' | '’') => before.next().is_some_and(is_letter),
            last => last.is_some_and(is_letter),
        }
    }

    /// Ends the inline elements that do not hold `node`.
    #[inline]
    fn close_up_to(&mut self, tree: &Tree, container: u32, node: u32) {
        if self.open.is_empty() {
            return;
        }
        let mut parent = if node == NONE { container } else { tree.node(node).parent };
        while parent != container && parent != NONE && tree.generates(parent) == Generates::Contents
        {
            parent = tree.node(parent).parent;
        }
        while let Some(element) = self.open.pop_if(|element| *element != parent) {
            self.push_isolate(tree, element, "\u{2069}");
            self.push(element, PieceKind::Close, "");
        }
    }

    /// An element with a direction of its own is isolated, as HTML's `dir` makes it.
    fn push_isolate(&mut self, tree: &Tree, element: u32, control: &str) {
        if tree.is(element, Tag::Bdi)
            || tree.is_rtl(element) != tree.is_rtl(tree.node(element).parent)
        {
            self.text.push_str(control);
        }
    }
}

impl Tree {
    pub(super) fn collect(&mut self, slot: u32, paragraph: &mut Paragraph) {
        let mut collector = std::mem::take(&mut self.scratch.collector);
        collector.text.clear();
        collector.items.clear();
        collector.sources.clear();
        collector.after_space = true;

        if self.bullet(slot).is_some() {
            collector.push(slot, PieceKind::Bullet, "\u{fffc}");
        }
        let (mut content, mut enter) = (self.content(slot), false);
        while let Some(node) = content.next(self, enter) {
            collector.close_up_to(self, slot, node);
            enter = self.collect_node(slot, node, &mut collector);
        }
        collector.close_up_to(self, slot, NONE);

        collector.trim_end();
        self.segment(slot, &mut collector, paragraph);
        self.scratch.collector = collector;
    }

    /// Returns whether the node's children are part of the paragraph too.
    #[inline]
    fn collect_node(&self, slot: u32, node: u32, collector: &mut Collector) -> bool {
        let own = self.node(node);
        if own.kind == Kind::Text && own.holder != NONE {
            let style = self.computed(node);
            collector.push_text(
                node,
                &self.texts[own.data],
                style.white_space_collapse(),
                style.text_transform(),
            );
            return false;
        } else if own.has_box() {
            // A stray part of a table is inside anonymous boxes.
            let mut child = node;
            while self.node(child).holder != slot {
                child = self.node(child).holder;
            }
            let mut earlier =
                collector.items.iter().rev().filter(|item| item.kind != PieceKind::Word);
            match self.role(child) {
                _ if self.flags(child).contains(Flags::ASIDE) => {}
                _ if child != node && earlier.next().is_some_and(|item| item.node == child) => {}
                Role::Atomic => collector.push(child, PieceKind::Atomic, "\u{fffc}"),
                Role::Float => collector.push(child, PieceKind::Float, ""),
                Role::OutOfFlow => collector.push(child, PieceKind::OutOfFlow, ""),
                Role::Block | Role::Item => collector.push(child, PieceKind::Block, "\n"),
            }
            return false;
        }
        match self.generates(node) {
            Generates::Contents => return true,
            Generates::Nothing | Generates::Box => {}
            Generates::Inline if self.is(node, Tag::Br) => {
                collector.push(node, PieceKind::Break, "\n")
            }
            Generates::Inline if self.is(node, Tag::Wbr) => collector.text.push('\u{200b}'),
            Generates::Inline if self.bullet(node).is_some() => {
                collector.push(node, PieceKind::Bullet, "\u{fffc}");
                collector.after_space = true;
            }
            Generates::Inline => {
                collector.push(node, PieceKind::Open, "");
                let isolate = match self.is_rtl(node) {
                    _ if self.is(node, Tag::Bdi) => "\u{2068}",
                    true => "\u{2067}",
                    false => "\u{2066}",
                };
                collector.push_isolate(self, node, isolate);
                collector.open.push(node);
                return true;
            }
        }
        false
    }

    /// The shape of a list marker that has no text.
    #[inline]
    pub(crate) fn bullet(&self, slot: u32) -> Option<Bullet> {
        use strata_style::types::ListStyleType;
        if !self.is(slot, Tag::Marker) || self.node(slot).first_child != NONE {
            return None;
        }
        match self.computed(slot).list_style_type() {
            ListStyleType::Disc => Some(Bullet::Disc),
            ListStyleType::Circle => Some(Bullet::Circle),
            ListStyleType::Square => Some(Bullet::Square),
            ListStyleType::DisclosureClosed if self.is_rtl(slot) => Some(Bullet::Left),
            ListStyleType::DisclosureClosed => Some(Bullet::Right),
            ListStyleType::DisclosureOpen => Some(Bullet::Down),
            _ => None,
        }
    }
}
