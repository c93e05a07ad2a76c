//! From the syntax tree to Rust: a constant template, and one closure that fills its slots.

/// Like `quote!`, with names that the user's code can't see.
macro_rules! own {
    ($($tokens:tt)*) => { quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*) };
}

mod component;
mod element;
mod flow;
mod shape;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use strata_style::Tag;
use syn::{Error, Expr, LitStr, Result};

pub use shape::{borrows_items, needs_type};

use crate::{
    captures::{Captures, Rewriter, Use, generated},
    markup::{self, Node, Source, Value},
    style::Styles,
};

pub fn rsx(input: TokenStream) -> TokenStream {
    let stub = |error: Error| {
        let error = error.into_compile_error();
        quote!({ #error })
    };
    let mut expander = match Styles::load() {
        Ok(styles) => Expander {
            captures: Captures::default(),
            source: Source::of(Span::call_site()),
            styles,
            errors: Vec::new(),
            parent: None,
            in_canvas: false,
        },
        Err(error) => return stub(error),
    };
    let view = expander.nested(input);
    let errors = expander.errors.into_iter().reduce(|mut all, error| {
        all.combine(error);
        all
    });
    let (dependency, preamble) = (expander.styles.dependency(), expander.captures.preamble());
    errors.map_or_else(
        || {
            own!({
                #dependency
                #[allow(unused_imports)]
                use ::strata::__private::{self as __s, Forwarded as _, ForwardsTo as _, Owned as _, Otherwise as _, Unread as _};
                #preamble
                #view
            })
        },
        stub,
    )
}

pub struct Expander {
    pub captures: Captures,
    source: Source,
    styles: Styles,
    errors: Vec<Error>,
    /// The element around what is being expanded, where the markup shows it.
    parent: Option<Tag>,
    /// Whether a `<Canvas3D>` is around it.
    in_canvas: bool,
}

#[derive(Default)]
struct Template {
    steps: Vec<TokenStream>,
    slots: Vec<TokenStream>,
    /// How many elements are open.
    depth: usize,
}

impl Template {
    fn slot(&mut self, code: TokenStream) {
        self.steps.push(own!(__s::Step::Slot));
        self.slots.push(if self.depth == 0 { code } else { own!(let site = site.flat(); #code) });
    }
}

impl Expander {
    /// Expands a whole `rsx!`, which may stand in an expression of another.
    pub fn nested(&mut self, input: TokenStream) -> TokenStream {
        let parsed = markup::parse(input, &self.source);
        let nodes = self.check(parsed).unwrap_or_default();
        let parent = self.parent.take();
        let view = self.view(own!(__s::Space::ANY), nodes);
        self.parent = parent;
        view
    }

    fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    /// A closure with clones of what it captures.
    fn closure(&mut self, write: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        self.captures.open_closure(true);
        let closure = write(self);
        self.captures.close_closure(closure)
    }

    fn rust(&mut self, mut expr: Expr, usage: Use) -> Expr {
        Rewriter(self).rewrite(&mut expr, usage);
        expr
    }

    fn view(&mut self, space: TokenStream, nodes: Vec<Node>) -> TokenStream {
        // The space between `<Mesh /> <Mesh />` does not make them 2D.
        let is_text = matches!(nodes[..], [Node::Text(..)]);
        let flat = nodes.iter().find_map(|node| match node {
            Node::Element(element) => Some(element.name.span()),
            Node::Text(text, span) if is_text || !text.trim().is_empty() => Some(*span),
            _ => None,
        });
        let mut template = Template::default();
        let fill = self.closure(|this| {
            nodes.into_iter().for_each(|node| this.node(node, &mut template));
            let Some((last, others)) = template.slots.split_last() else {
                return own!(__s::no_slots);
            };
            let numbers = 0..others.len() as u32;
            own!(move |slot, site| match slot { #(#numbers => { #others; })* _ => { #last; } })
        });
        let steps = &template.steps;
        let steps = own!(const { &[#(#steps),*] });
        match flat {
            Some(span) => quote_spanned!(generated(span)=> #space.elements(#steps, #fill)),
            None => own!(#space.view(#steps, #fill)),
        }
    }

    fn node(&mut self, node: Node, template: &mut Template) {
        let code = match node {
            Node::Text(text, _) => return template.steps.push(own!(__s::Step::Text(#text))),
            Node::Element(element) => return self.element(element, template),
            Node::Component(component) => self.component(component),
            node => self.braces(node),
        };
        template.slot(code);
    }

    /// A reference to what `{expr}` or `{expr:spec}` shows. It lasts until the end of its statement.
    fn shown(&mut self, value: Value) -> TokenStream {
        let span = shape::start_of(&value.expr);
        let expr = self.rust(*value.expr, Use::Borrowed);
        let mut expr = shape::operand(&expr);
        let Some((spec, spec_span)) = value.spec else {
            return quote_spanned!(generated(span)=> &#expr);
        };
        if spec.ends_with('?') {
            // A signal's own `Debug` describes the handle.
            expr = quote_spanned!(generated(span)=> __s::Read(&#expr).value());
        }
        let format = format!("{{:{spec}}}");
        self.captures.mention_in_format(&format, spec_span, &[]);
        let format = LitStr::new(&format, spec_span);
        quote_spanned!(generated(span)=> &::core::format_args!(#format, #expr))
    }
}
