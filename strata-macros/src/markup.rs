//! The syntax tree of `rsx!`, and its parser.

mod braces;
mod entities;
mod parse;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{Expr, Lit, Pat, Path};

pub use source::Source;

/// Parses the body of an `rsx!`, stopping at the first mistake.
pub fn parse(input: TokenStream, source: &Source) -> syn::Result<Vec<Node>> {
    parse::Parser::new(input, source).all()
}

pub enum Node {
    Element(Element),
    Component(Component),
    Text(String, Span),
    Value(Value),
    /// An `if` chain, in which only the last branch can lack a condition.
    If(Vec<Branch>),
    Match(Box<Match>),
    For(Box<For>),
}

pub struct Element {
    pub name: Name,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node>,
}

pub struct Component {
    pub path: Path,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node>,
}

/// A name that may span several tokens, such as `class:ring-2`.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub tokens: TokenStream,
}

impl Name {
    pub fn span(&self) -> Span {
        self.tokens.clone().into_iter().next().map_or_else(Span::call_site, |token| token.span())
    }

    pub fn error(&self, message: impl std::fmt::Display) -> syn::Error {
        syn::Error::new_spanned(&self.tokens, message)
    }
}

pub enum Attribute {
    Named(Name, Given),
    /// `{..rest}`
    Spread(Box<Expr>),
}

impl Attribute {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Named(name, _) => Some(name),
            Self::Spread(_) => None,
        }
    }
}

/// What follows an attribute's name.
pub enum Given {
    Nothing,
    Literal(Lit),
    Value(Value),
    Markup(Vec<Node>),
}

/// `{expr}` or `{expr:spec}`
pub struct Value {
    pub expr: Box<Expr>,
    pub spec: Option<(String, Span)>,
    /// Whether it is the whole body of a branch, with no braces of its own.
    pub is_rust_body: bool,
}

impl Value {
    pub fn error(&self, message: impl std::fmt::Display) -> syn::Error {
        syn::Error::new_spanned(self.expr.to_token_stream(), message)
    }
}

pub struct Branch {
    pub condition: Option<Expr>,
    pub body: Vec<Node>,
}

pub struct Match {
    pub value: Expr,
    pub arms: Vec<Arm>,
}

pub struct Arm {
    pub pattern: Pat,
    pub guard: Option<Expr>,
    pub body: Vec<Node>,
}

pub struct For {
    pub pattern: Pat,
    pub items: Expr,
    pub key: Option<Expr>,
    pub body: Vec<Node>,
}
