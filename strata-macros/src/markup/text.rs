//! Text and its spacing. As in JSX, white space within a line is kept, lines of bare text are
//! joined by one space, and a line break beside a tag or braces is nothing.

use proc_macro2::Span;
use syn::{Error, Result};

use super::{
    Node, entities,
    parse::Parser,
    source::Comment,
    tokens::{Gap, Kind, Token},
};

/// What stands on one side of a gap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The start or end of a body of control flow, or of the macro call.
    Edge,
    /// The inner side of the parent's opening or closing tag.
    Parent,
    Tag,
    Braces,
    Bare,
    Quoted,
}

const EATEN: &str = "Rust takes what follows for a comment and drops it: put text that has `//` or \
                     `/*` in quotes, and write a comment as `<!-- … -->`";

impl Parser<'_> {
    /// Keeps the white space before the next token, if it means something.
    pub fn gap(&self, before: Side, after: Side, nodes: &mut Vec<Node>) -> Result<()> {
        let Some(last) = self.previous().filter(|_| before != Side::Edge) else { return Ok(()) };
        let sides = [before, after];
        // A comment on its own line, away from bare text, can only have been meant as one.
        let could_be_text = sides.contains(&Side::Bare) || sides == [Side::Parent; 2];
        match self.source.comment_after(last.span.end()) {
            Some(Comment::OwnLine) if !could_be_text => {}
            Some(_) => return Err(Error::new(last.span, EATEN)),
            None => {}
        }
        let Some(next) = self.peek(0).filter(|_| after != Side::Edge) else { return Ok(()) };
        let is_text = |side| matches!(side, Side::Bare | Side::Quoted);
        let spaces = match last.gap_to(next) {
            _ if has_own_space(last, next) => 0,
            Gap::Spaces(_) if sides.contains(&Side::Parent) && sides.contains(&Side::Quoted) => 0,
            Gap::Spaces(count) => count,
            Gap::Line => usize::from(sides.into_iter().all(is_text) && sides.contains(&Side::Bare)),
        };
        push_text(nodes, &" ".repeat(spaces), next.span);
        Ok(())
    }

    /// Takes one token of text, or one character reference.
    pub fn text(&mut self, nodes: &mut Vec<Node>) -> Result<()> {
        let Some(token) = self.peek(0) else { return Ok(()) };
        let span = token.span;
        if token.is('#') && span.source_text().is_some_and(|text| text.starts_with('/')) {
            return Err(Error::new(span, EATEN));
        }
        let mut text = String::new();
        match self.reference_length() {
            Some(length) => {
                let name = self.take_name(length);
                let inner = &name.text[1..name.text.len() - 1];
                text.push(entities::character(inner).map_err(|message| name.error(message))?);
            }
            None => {
                token.write(&mut text);
                self.skip(1);
            }
        }
        push_text(nodes, &text, span);
        Ok(())
    }

    fn reference_length(&self) -> Option<usize> {
        let length = if self.peek(1)?.is('#') { 4 } else { 3 };
        let name = self.peek(length - 2)?;
        (self.at("&")
            && (name.is_word() || length == 4 && matches!(name.kind, Kind::Literal(..)))
            && self.peek(length - 1)?.is(';')
            && (1..length).all(|ahead| self.touches_previous(ahead)))
        .then_some(length)
    }
}

/// Whether quoted text on either side of a gap brings its own space, as in `"Total: " {sum}`.
fn has_own_space(last: &Token, next: &Token) -> bool {
    matches!(&last.kind, Kind::Quoted(text) if text.value().ends_with(char::is_whitespace))
        || matches!(&next.kind, Kind::Quoted(text) if text.value().starts_with(char::is_whitespace))
}

pub fn push_text(nodes: &mut Vec<Node>, text: &str, span: Span) {
    match nodes.last_mut() {
        Some(Node::Text(last, _)) => last.push_str(text),
        _ if text.is_empty() => {}
        _ => nodes.push(Node::Text(text.into(), span)),
    }
}
