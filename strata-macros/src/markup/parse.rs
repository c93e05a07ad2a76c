//! Tags and attributes.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::{Error, Lit, LitBool, Path, PathArguments, Result, Token, parse::ParseStream};

use super::{
    Attribute, Component, Element, Given, Name, Node, Source, braces,
    text::{Side, push_text},
    tokens::{Gap, Kind, Token, flatten},
};
use crate::html::is_void;

/// Deeper markup is past the limit of the tree, and could overflow the compiler's stack.
const DEEPEST: usize = 512;

pub struct Parser<'a> {
    trees: Vec<TokenTree>,
    tokens: Vec<Token>,
    position: usize,
    /// The names of the tags that are open, outermost first. A fragment's is empty.
    open: Vec<Name>,
    pub source: &'a Source,
}

impl<'a> Parser<'a> {
    pub fn new(input: TokenStream, source: &'a Source) -> Self {
        let trees: Vec<_> = input.into_iter().collect();
        Self { tokens: flatten(&trees), trees, position: 0, open: Vec::new(), source }
    }

    pub fn peek(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.position + ahead)
    }

    pub fn previous(&self) -> Option<&Token> {
        self.tokens.get(self.position.checked_sub(1)?)
    }

    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }

    pub fn at(&self, marks: &str) -> bool {
        marks.chars().enumerate().all(|(ahead, mark)| self.peek(ahead).is_some_and(|t| t.is(mark)))
    }

    fn eat(&mut self, marks: &str) -> bool {
        let found = self.at(marks);
        self.skip(if found { marks.len() } else { 0 });
        found
    }

    pub fn touches_previous(&self, ahead: usize) -> bool {
        let at = self.position + ahead;
        self.tokens.get(at).is_some_and(|next| self.tokens[at - 1].gap_to(next) == Gap::Spaces(0))
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        let token = self.peek(0).or(self.tokens.last());
        Error::new(token.map_or_else(Span::call_site, |token| token.span), message)
    }

    pub fn take_name(&mut self, length: usize) -> Name {
        let tokens = &self.tokens[self.position..self.position + length];
        let mut text = String::new();
        tokens.iter().for_each(|token| token.write(&mut text));
        self.position += length;
        Name { text, tokens: tokens.iter().map(Token::marker).collect() }
    }

    pub fn all(mut self) -> Result<Vec<Node>> {
        self.nodes(|_| false)
    }

    /// Parses the body of a `match` arm. Also says how many token trees that took.
    pub fn arm(mut self) -> Result<(Vec<Node>, usize)> {
        let nodes = self.nodes(|parser| match parser.peek(0).map(|token| &token.kind) {
            Some(Kind::Quoted(_)) => parser.peek(1).is_some_and(|next| {
                next.is('=') || next.is('|') || matches!(&next.kind, Kind::Word(w) if w == "if")
            }),
            Some(Kind::Braces(_)) => false,
            _ => !parser.at("<"),
        })?;
        Ok((nodes, self.peek(0).map_or(self.trees.len(), |token| token.tree)))
    }

    fn nodes(&mut self, ends: fn(&Self) -> bool) -> Result<Vec<Node>> {
        let edge = if self.open.is_empty() { Side::Edge } else { Side::Parent };
        let (mut nodes, mut before) = (Vec::new(), edge);
        loop {
            let side = match self.peek(0).map(|token| &token.kind) {
                None => Side::Edge,
                _ if ends(self) => edge,
                Some(Kind::Braces(_)) => Side::Braces,
                Some(Kind::Quoted(_)) => Side::Quoted,
                _ if self.at_tag() => Side::Tag,
                _ => Side::Bare,
            };
            self.gap(before, side, &mut nodes)?;
            let found = match self.peek(0).map(|token| &token.kind) {
                _ if matches!(side, Side::Edge | Side::Parent) => return Ok(nodes),
                Some(Kind::Braces(group)) => {
                    let found = braces::child(group.stream(), self.source)?;
                    self.skip(1);
                    found
                }
                _ if side == Side::Tag => self.tag()?,
                _ => self.text(&mut nodes).map(|()| Vec::new())?,
            };
            for node in found {
                match node {
                    Node::Text(text, span) => push_text(&mut nodes, &text, span),
                    node => nodes.push(node),
                }
            }
            before = side;
        }
    }

    /// Tells a tag from the text in `a < b` and `<5 ms`.
    fn at_tag(&self) -> bool {
        self.at("<")
            && self.peek(1).is_some_and(|next| {
                let spaced = self.tokens[self.position].gap_to(next) == Gap::Spaces(1);
                next.is_word() && !spaced || "/!>:".chars().any(|mark| next.is(mark))
            })
    }

    fn tag(&mut self) -> Result<Vec<Node>> {
        if self.at("<!") {
            return self.comment().map(|()| Vec::new());
        }
        if self.eat("</") {
            let name = self.tag_name();
            let problem = if is_void(&name.text) { "takes no closing tag" } else { "is not open" };
            return Err(name.error(format!("`<{0}>` {problem}: remove `</{0}>`", name.text)));
        }
        self.skip(1);
        let start = self.position;
        let name = self.tag_name();
        if name.text.is_empty() && self.eat(">") {
            return self.children(name);
        }
        let is_component = name.text.contains("::") || name.text.starts_with(char::is_uppercase);
        let path = is_component.then(|| self.path(start)).transpose()?;
        let mut attributes = Vec::new();
        while !self.at(">") && !self.at("/>") {
            attributes.push(self.attribute(&name)?);
        }
        let children = if self.eat("/>") || self.eat(">") && is_void(&name.text) {
            Vec::new()
        } else {
            self.children(name.clone())?
        };
        Ok(vec![match path {
            Some(path) => Node::Component(Component { path, attributes, children }),
            None => Node::Element(Element { name, attributes, children }),
        }])
    }

    fn comment(&mut self) -> Result<()> {
        let error = self.error("a comment is written `<!-- … -->`");
        if !self.eat("<!--") {
            return Err(error);
        }
        while !self.eat("-->") {
            let last = self.previous().map(|token| token.span.end());
            if last.is_some_and(|end| self.source.comment_after(end).is_some()) {
                self.position -= 1;
                return Err(
                    self.error("Rust drops the rest of this line: put the comment in quotes")
                );
            }
            self.peek(0).ok_or_else(|| error.clone())?;
            self.skip(1);
        }
        Ok(())
    }

    /// Takes `div`, `my-tag` or `ui::Card`; nothing for a fragment.
    fn tag_name(&mut self) -> Name {
        let is_joiner = |token: &Token| token.is(':') || token.is('-');
        let length = (0..)
            .take_while(|&ahead| match self.peek(ahead) {
                Some(token) if token.is_word() => {
                    ahead == 0 || is_joiner(&self.tokens[self.position + ahead - 1])
                }
                token => token.is_some_and(is_joiner),
            })
            .count();
        let mut name = self.take_name(length);
        name.text.truncate(name.text.trim_end_matches(':').len());
        if length == 0 {
            name.tokens.extend(self.previous().map(Token::marker));
        }
        name
    }

    fn skip_generics(&mut self) {
        let mut depth = usize::from(self.eat("<"));
        while depth > 0 && self.peek(0).is_some() {
            if !self.eat("->") {
                depth = depth + usize::from(self.at("<")) - usize::from(self.at(">"));
                self.skip(1);
            }
        }
    }

    /// The path that began at `start`, with any generic arguments.
    fn path(&mut self, start: usize) -> Result<Path> {
        self.skip_generics();
        let trees = &self.trees[self.tokens[start].tree..=self.tokens[self.position - 1].tree];
        let mut path: Path = match trees {
            // Inside round brackets, the path is no tree of its own.
            [TokenTree::Group(_)] => {
                let length = self.position - start;
                self.position = start;
                let name = self.take_name(length);
                syn::LitStr::new(&name.text, name.span()).parse()?
            }
            _ => syn::parse2(trees.iter().cloned().collect())?,
        };
        for segment in &mut path.segments {
            if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                arguments.colon2_token.get_or_insert_default();
            }
        }
        Ok(path)
    }

    fn children(&mut self, name: Name) -> Result<Vec<Node>> {
        if self.open.len() == DEEPEST {
            return Err(name.error(format!("markup can be nested at most {DEEPEST} deep")));
        }
        self.open.push(name.clone());
        let children = self.nodes(|parser| parser.at("</"))?;
        self.open.pop();
        let unclosed = || {
            name.error(format!(
                "`<{0}>` is never closed: add `</{0}>` or end it with `/>`",
                name.text
            ))
        };
        if !self.eat("</") {
            return Err(unclosed());
        }
        let closing = self.tag_name();
        self.skip_generics();
        if closing.text == name.text {
            return self.eat(">").then_some(children).ok_or_else(|| self.error("expected `>`"));
        }
        Err(if is_void(&closing.text) {
            closing.error(format!("`<{0}>` takes no closing tag: remove `</{0}>`", closing.text))
        } else if self.open.iter().any(|outer| outer.text == closing.text) {
            unclosed()
        } else {
            closing.error(format!("expected `</{}>`, found `</{}>`", name.text, closing.text))
        })
    }

    fn attribute(&mut self, tag: &Name) -> Result<Attribute> {
        match self.peek(0).map(|token| &token.kind) {
            Some(Kind::Word(_)) => {}
            Some(Kind::Braces(group)) => {
                let spread = |input: ParseStream| {
                    input.parse::<Token![..]>().map_err(|_| {
                        Error::new(group.span(), "expected `name={value}` or `{..attrs}`")
                    })?;
                    input.parse()
                };
                let attrs = syn::parse::Parser::parse2(spread, group.stream())?;
                self.skip(1);
                return Ok(Attribute::Spread(attrs));
            }
            None | Some(Kind::Mark('<')) => {
                return Err(tag.error(format!("`<{}` has no end: add `>` or `/>`", tag.text)));
            }
            _ => return Err(self.error("expected an attribute, `>` or `/>`")),
        }
        let name = self.attribute_name();
        let given = if self.eat("=") { self.given(&name)? } else { Given::Nothing };
        Ok(Attribute::Named(name, given))
    }

    fn attribute_name(&mut self) -> Name {
        let (start, mut depth) = (self.position, 0_usize);
        self.skip(1);
        while let Some(token) = self.peek(0).filter(|_| self.touches_previous(0)) {
            match token.kind {
                Kind::Mark('[' | '(') => depth += 1,
                Kind::Mark(']' | ')') if depth > 0 => depth -= 1,
                Kind::Mark('=' | '>') | Kind::Braces(_) if depth == 0 => break,
                _ if depth == 0 && self.at("/>") => break,
                _ => {}
            }
            self.skip(1);
        }
        let length = self.position - start;
        self.position = start;
        self.take_name(length)
    }

    fn given(&mut self, name: &Name) -> Result<Given> {
        let negative = self.eat("-");
        let token = self.peek(0).ok_or_else(|| self.error("expected a value"))?;
        let given = match &token.kind {
            Kind::Literal(Lit::Int(_) | Lit::Float(_), digits) if negative => {
                let mut literal: proc_macro2::Literal = format!("-{digits}").parse()?;
                literal.set_span(token.span);
                Given::Literal(Lit::new(literal))
            }
            Kind::Literal(literal, _) if !negative => Given::Literal(literal.clone()),
            Kind::Quoted(string) if !negative => Given::Literal(Lit::Str(string.clone())),
            Kind::Word(word) if !negative && (word == "true" || word == "false") => {
                Given::Literal(Lit::Bool(LitBool::new(word == "true", token.span)))
            }
            Kind::Braces(group) if !negative => braces::attribute(group, self.source)?,
            _ => {
                return Err(self.error(format!(
                    "expected a literal or braces, as in `{0}=\"text\"` or `{0}={{expression}}`",
                    name.text
                )));
            }
        };
        self.skip(1);
        Ok(given)
    }
}
