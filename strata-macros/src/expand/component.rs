//! Components and their props.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::{Error, Expr, ExprLit, Ident, LitBool, Result};

use super::{Expander, element::repeated, shape};
use crate::{
    captures::{Rewriter, Use, generated},
    html,
    markup::{Attribute, Component, Given, Name, Node, Value},
};

/// The method that sets the attribute, unless its name could only be forwarded.
fn setter(name: &Name) -> Option<Ident> {
    let text = name.text.replacen("on:", "on_", 1);
    let is_name = text.trim_start_matches("r#").chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_name && !matches!(text.as_str(), "ref" | "style"))
        .then(|| html::method(&text, name.span()))?
}

impl Expander {
    pub(super) fn component(&mut self, component: Component) -> TokenStream {
        let Component { path, attributes, children } = component;
        let last = &path.segments.last().expect("a path has a segment").ident;
        let (tag, span) = (last.to_string(), last.span());
        let outer = (self.parent.take(), self.in_canvas);
        self.in_canvas |= tag == "Canvas3D";
        if tag == "Canvas3D" && !cfg!(feature = "3d") {
            let message = "`<Canvas3D>` needs the cargo feature `3d` of strata";
            self.errors.push(Error::new(span, message));
        }
        self.errors.extend(repeated(&attributes));

        let mut props = own!(props);
        for attribute in attributes {
            let next = match (attribute.name().and_then(setter), attribute) {
                (Some(setter), Attribute::Named(name, given)) => {
                    if setter == "children" && !children.is_empty() {
                        self.errors.push(name.error("`children` is also given between the tags"));
                    }
                    self.prop(&tag, &name, given).map(|give| own!(#props.#setter().#give))
                }
                (_, attribute) => self.forward(&props, attribute),
            };
            props = self.check(next).unwrap_or(props);
        }
        if !children.is_empty() {
            let (setter, give) = (Ident::new("children", span), self.markup(children, span));
            props = own!(#props.#setter().#give);
        }
        (self.parent, self.in_canvas) = outer;
        let (site, empty) = (own!(site), own!(props));
        quote_spanned!(generated(span)=> #site.component(#path, |#empty| #props.__finish()))
    }

    fn forward(&mut self, props: &TokenStream, attribute: Attribute) -> Result<TokenStream> {
        let span = attribute.name().map_or_else(Span::call_site, Name::span);
        let mut result = Ok(());
        let apply = self.closure(|this| {
            let code = this.attribute(None, attribute).map_err(|error| result = Err(error));
            let code = code.map(|applied| applied.into_code()).unwrap_or_default();
            own!(move |site| { #code; })
        });
        result.map(|()| quote_spanned!(generated(span)=> #props.__forward(#apply)))
    }

    fn markup(&mut self, nodes: Vec<Node>, span: Span) -> TokenStream {
        let (space, view) = (own!(space), self.view(own!(space), nodes));
        quote_spanned!(generated(span)=> markup(|#space| #view))
    }

    /// The call on a prop's setter that gives it its value.
    fn prop(&mut self, tag: &str, name: &Name, given: Given) -> Result<TokenStream> {
        let literal = |lit| Expr::Lit(ExprLit { attrs: Vec::new(), lit });
        let mut expr = match given {
            Given::Markup(nodes) => return Ok(self.markup(nodes, name.span())),
            Given::Nothing => literal(syn::Lit::Bool(LitBool::new(true, name.span()))),
            Given::Literal(lit) => literal(lit),
            Given::Value(Value { expr, spec: None, .. }) => *expr,
            Given::Value(Value { expr, spec: Some((spec, span)), .. }) => {
                let format = syn::LitStr::new(&format!("{{:{spec}}}"), span);
                syn::parse_quote_spanned!(generated(span)=> ::std::format!(#format, #expr))
            }
        };
        let (span, is_inert) = (generated(shape::start_of(&expr)), shape::is_inert(&expr));
        if name.text == "class" {
            self.compile_literals(&mut expr, false);
        }
        shape::each_result(&mut expr, &mut |result| {
            // Elsewhere, a `<Line color="warning">` may well be the app's own component.
            if let Some(text) = shape::string(result)
                && (self.in_canvas || tag == "ShaderMaterial" || text.value().starts_with('#'))
            {
                let checked = html::check_3d_literal(tag, &name.text, &text.value());
                self.check(checked.map_err(|message| Error::new(text.span(), message)));
            }
        });
        Ok(self.give(expr, is_inert, span))
    }

    fn give(&mut self, mut expr: Expr, is_inert: bool, span: Span) -> TokenStream {
        if let Some(arguments) = shape::move_closures(&mut expr) {
            let closure = self.rust(expr, Use::Moved);
            return match arguments {
                0 => quote_spanned!(span=> fixed(#closure, ())),
                _ => quote_spanned!(span=> closure(#closure)),
            };
        }
        if is_inert {
            let source = match Rewriter::variable(&expr) {
                Some(_) => {
                    let place = self.rust(expr.clone(), Use::Borrowed);
                    own!(__s::probe(&#place).source())
                }
                None => own!(()),
            };
            let value = self.rust(expr, Use::Moved);
            return quote_spanned!(span=> fixed(#value, #source));
        }
        let method = Ident::new(if shape::needs_type(&expr) { "exact" } else { "give" }, span);
        let compute = self.closure(|this| {
            let (prop, value) = (own!(prop), this.rust(expr, Use::Moved));
            quote_spanned!(span=> move |#prop| #prop.#method(#value))
        });
        quote_spanned!(span=> live(#compute))
    }
}
