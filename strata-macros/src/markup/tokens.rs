//! Markup as a flat list of tokens. Round and square brackets are only punctuation here, so that
//! `(see <a>this</a>)` is text around an element.

use proc_macro2::{Delimiter, Group, Punct, Spacing, Span, TokenTree};
use syn::{Lit, LitStr};

pub struct Token {
    pub kind: Kind,
    pub span: Span,
    /// The index of the outermost token tree that this is, or lies in.
    pub tree: usize,
}

pub enum Kind {
    Word(String),
    Mark(char),
    Quoted(LitStr),
    /// Any literal but a string.
    Literal(Lit, String),
    /// Braces, or a fragment that a `macro_rules!` passed on.
    Braces(Group),
}

/// The white space between two tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Spaces(usize),
    Line,
}

pub fn flatten(trees: &[TokenTree]) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (index, tree) in trees.iter().enumerate() {
        push(tree.clone(), index, &mut tokens);
    }
    tokens
}

fn push(from: TokenTree, tree: usize, tokens: &mut Vec<Token>) {
    let span = from.span();
    let kind = match from {
        TokenTree::Ident(ident) => Kind::Word(ident.to_string()),
        TokenTree::Punct(punct) => Kind::Mark(punct.as_char()),
        TokenTree::Literal(literal) => match Lit::new(literal.clone()) {
            Lit::Str(string) => Kind::Quoted(string),
            other => Kind::Literal(other, literal.to_string()),
        },
        TokenTree::Group(group) => {
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ('(', ')'),
                Delimiter::Bracket => ('[', ']'),
                _ => return tokens.push(Token { kind: Kind::Braces(group), span, tree }),
            };
            tokens.push(Token { kind: Kind::Mark(open), span: group.span_open(), tree });
            group.stream().into_iter().for_each(|inner| push(inner, tree, tokens));
            return tokens.push(Token { kind: Kind::Mark(close), span: group.span_close(), tree });
        }
    };
    tokens.push(Token { kind, span, tree });
}

impl Token {
    pub fn is(&self, mark: char) -> bool {
        matches!(self.kind, Kind::Mark(own) if own == mark)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }

    pub fn write(&self, out: &mut String) {
        match &self.kind {
            Kind::Word(text) | Kind::Literal(_, text) => out.push_str(text),
            Kind::Mark(mark) => out.push(*mark),
            // In `"it's"fine`, Rust takes the last word for the literal's suffix.
            Kind::Quoted(string) => out.extend([string.value().as_str(), string.suffix()]),
            Kind::Braces(_) => {}
        }
    }

    /// A token in the same place, for an error to point at.
    pub fn marker(&self) -> TokenTree {
        let mut marker = Punct::new('.', Spacing::Alone);
        marker.set_span(self.span);
        marker.into()
    }

    pub fn gap_to(&self, next: &Token) -> Gap {
        let (end, start) = (self.span.end(), next.span.start());
        if start == self.span.start() || start < end {
            // Another macro put these together, so their places say nothing.
            let is_mark = |token: &Token| matches!(token.kind, Kind::Mark(_));
            Gap::Spaces(usize::from(!is_mark(self) && !is_mark(next)))
        } else if start.line > end.line {
            Gap::Line
        } else {
            Gap::Spaces(start.column - end.column)
        }
    }
}
