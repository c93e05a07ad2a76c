//! Braces among children: values, `if`, `match` and `for`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use syn::{Expr, Ident, Pat};

use super::{Expander, shape};
use crate::{
    captures::{Binding, Captures, Use, bound_by, generated},
    markup::{Arm, Branch, For, Match, Node},
};

/// Expands one body of an `if` or a `match`, given its number and what its pattern binds.
type Body = fn(&mut Expander, u32, Bound, Vec<Node>) -> TokenStream;

/// The variables of an arm's pattern.
struct Bound {
    names: Vec<Ident>,
    /// Whether a `&str` among them is part of a string that ends with the match.
    borrows_text: bool,
}

impl Expander {
    pub(super) fn braces(&mut self, node: Node) -> TokenStream {
        let (method, closure) = match node {
            Node::For(repeat) if repeat.key.is_some() => {
                (own!(keyed), self.closure(|this| this.keyed(*repeat)))
            }
            Node::If(_) | Node::Match(_) if !is_plain_rust(&node, &mut self.captures) => {
                let choose = self.closure(|this| {
                    let choice = this.choice(node, Self::mounted_arm, own!(arms.none()));
                    own!(move |arms| { let space = arms.space(); #choice })
                });
                (own!(branch), choose)
            }
            node => {
                let show = self.closure(|this| {
                    let output = this.output(node);
                    own!(move |out| { #output })
                });
                (own!(show), show)
            }
        };
        own!(site.#method(#closure))
    }

    /// Statements that put the node into `out`.
    fn output(&mut self, node: Node) -> TokenStream {
        match node {
            Node::Text(text, span) => {
                let (out, text) = (own!(out), syn::LitStr::new(&text, span));
                quote_spanned!(generated(span)=> #out.put(#text);)
            }
            Node::Value(value) => {
                let (out, span) = (own!(out), shape::start_of(&value.expr));
                let shown = self.shown(value);
                quote_spanned!(generated(span)=> #out.put(#shown);)
            }
            Node::For(repeat) => self.unkeyed(*repeat),
            choice => {
                let body: Body =
                    |this, _, _, nodes| nodes.into_iter().map(|node| this.output(node)).collect();
                self.choice(choice, body, TokenStream::new())
            }
        }
    }

    /// The `if` or `match` itself, with `body` for each of its bodies.
    fn choice(&mut self, node: Node, body: Body, otherwise: TokenStream) -> TokenStream {
        match node {
            Node::If(branches) => {
                let is_complete = branches.last().is_some_and(|last| last.condition.is_none());
                let mut chain: Vec<_> = (0..)
                    .zip(branches)
                    .map(|(index, branch)| self.branch(index, branch, body))
                    .collect();
                chain.extend((!is_complete).then(|| own!({ #otherwise })));
                own!(#(#chain)else*)
            }
            Node::Match(choice) => {
                let Match { value, arms } = *choice;
                let borrows_text = shape::borrows_text(&value);
                let binds = arms.iter().any(|arm| !bound_by(&arm.pattern).is_empty());
                let value = self.rust(value, if binds { Use::Moved } else { Use::Borrowed });
                let arms: Vec<_> = (0..)
                    .zip(arms)
                    .map(|(index, arm)| self.arm(index, arm, borrows_text, body))
                    .collect();
                own!(match #value { #(#arms)* })
            }
            _ => unreachable!("only `if` and `match` choose"),
        }
    }

    fn branch(&mut self, index: u32, branch: Branch, body: Body) -> TokenStream {
        let names = names_in(branch.condition.as_ref());
        let borrows_text = branch.condition.as_ref().is_some_and(shape::borrows_text);
        let start = self.captures.enter();
        let condition = branch.condition.map(|condition| self.rust(condition, Use::Moved));
        let (condition, body) =
            (condition.iter(), body(self, index, Bound { names, borrows_text }, branch.body));
        self.captures.leave(start);
        own!(#(if #condition)* { #body })
    }

    fn arm(&mut self, index: u32, arm: Arm, borrows_text: bool, body: Body) -> TokenStream {
        let Arm { pattern, guard, body: nodes } = arm;
        let start = self.captures.enter();
        self.captures.bind(bound_by(&pattern), Binding::Local);
        let names = [bound_by(&pattern), names_in(guard.as_ref())].concat();
        let guard = guard.map(|guard| self.rust(guard, Use::Moved));
        let (guard, body) = (guard.iter(), body(self, index, Bound { names, borrows_text }, nodes));
        self.captures.leave(start);
        own!(#pattern #(if #guard)* => { #body })
    }

    /// An arm that stays mounted, with a `Live` for each binding that it uses.
    fn mounted_arm(&mut self, index: u32, bound: Bound, body: Vec<Node>) -> TokenStream {
        let start = self.captures.enter();
        self.captures.bind(bound.names, Binding::Shared);
        let view = self.view(own!(space), body);
        let used = self.captures.leave(start);
        let (values, pattern) =
            used.iter().fold((own!(()), own!(())), |(values, pattern), name| {
                let owned = match bound.borrows_text {
                    true => quote_spanned!(generated(name.span())=> #name.__owned()),
                    false => quote_spanned!(generated(name.span())=> __s::probe(&#name).own(#name)),
                };
                let values = own!({
                    let value = #owned;
                    let same = __s::probe(&value).same();
                    (value, same, #values)
                });
                (values, own!((#name, #pattern)))
            });
        own!(arms.arm(#index, #values, |#pattern| #view);)
    }

    fn unkeyed(&mut self, repeat: For) -> TokenStream {
        let For { pattern, items, body, .. } = repeat;
        let borrows = shape::borrows_items(&items);
        let items = self.rust(items, Use::Moved);
        let start = self.captures.enter();
        self.captures
            .bind(bound_by(&pattern), if borrows { Binding::Held } else { Binding::Shared });
        let view = self.view(own!(space), body);
        let held = self.captures.leave(start).into_iter().filter(|_| borrows);
        let held = held.map(|name| own!(let #name = __s::probe(&#name).hold(#name);));
        own!(let space = out.space(); for #pattern in #items { #(#held)* out.put(&#view); })
    }

    fn keyed(&mut self, repeat: For) -> TokenStream {
        let For { pattern, items, key, body } = repeat;
        let (span, borrows) = (generated(shape::start_of(&items)), shape::borrows_items(&items));
        let mut items = self.rust(items, Use::Moved).into_token_stream();
        if borrows {
            let owned = owned_item(&pattern);
            items = own!(::core::iter::IntoIterator::into_iter(#items).map(|item| #owned));
        }

        let start = self.captures.enter();
        self.captures.bind(bound_by(&pattern), Binding::Shared);
        let key = key.map(|key| self.key(key));
        let in_key = self.captures.leave(start);
        self.captures.bind(bound_by(&pattern), Binding::Shared);
        let view = self.view(own!(site), body);
        let in_body = self.captures.leave(start);

        let row = match &pattern {
            Pat::Ident(_) if in_body.is_empty() => own!(|_, site| #view),
            Pat::Ident(name) => own!(|#name, site| #view),
            _ => {
                let parts = in_body.iter().map(|name| {
                    let pattern = only(&pattern, std::slice::from_ref(name));
                    own!(let #name = __s::project(item, |#pattern| __s::Capture::capture(#name));)
                });
                own!(|item, site| { #(#parts)* #view })
            }
        };
        let (rows, key_pattern) = (own!(rows), only(&pattern, &in_key));
        let update = quote_spanned!(span=> #rows.update(#items, |#key_pattern| #key, #row));
        own!(move |rows| { #update; })
    }

    /// A key that borrows nothing from its item.
    fn key(&mut self, key: Expr) -> TokenStream {
        if let Expr::Tuple(parts) = key {
            let parts: Vec<_> = parts.elems.into_iter().map(|part| self.key(part)).collect();
            return own!((#(#parts,)*));
        }
        let span = generated(shape::start_of(&key));
        let key = shape::operand(&self.rust(key, Use::Borrowed));
        quote_spanned!(span=> #key.__owned())
    }
}

/// A copy of `item` that borrows nothing, be it a value, a reference or a tuple of those.
fn owned_item(pattern: &Pat) -> TokenStream {
    match pattern {
        Pat::Tuple(tuple) if !tuple.elems.iter().any(|part| matches!(part, Pat::Rest(_))) => {
            let owned = tuple.elems.iter().map(owned_item);
            let names: Vec<_> = (0..tuple.elems.len())
                .map(|index| {
                    quote::format_ident!("part{index}", span = proc_macro2::Span::mixed_site())
                })
                .collect();
            own!({ let (#(#names,)*) = item; (#({ let item = #names; #owned },)*) })
        }
        Pat::Wild(_) => own!({
            _ = item;
        }),
        _ => own!(item.__owned()),
    }
}

fn names_in(condition: Option<&Expr>) -> Vec<Ident> {
    condition.into_iter().flat_map(shape::patterns_in).flat_map(bound_by).collect()
}

/// The pattern with `_` for each variable that is not in `kept`, so that none is unused.
fn only(pattern: &Pat, kept: &[Ident]) -> Pat {
    struct Blank(Vec<Ident>);
    impl syn::visit_mut::VisitMut for Blank {
        fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
            self.visit_pat_mut(&mut field.pat);
            if matches!(*field.pat, Pat::Wild(_)) {
                field.colon_token = Some(syn::Token![:](proc_macro2::Span::mixed_site()));
            }
        }

        fn visit_pat_mut(&mut self, pattern: &mut Pat) {
            match pattern {
                Pat::Ident(name) if name.subpat.is_none() && self.0.contains(&name.ident) => {
                    *pattern = syn::parse_quote!(_);
                }
                _ => syn::visit_mut::visit_pat_mut(self, pattern),
            }
        }
    }
    let mut pattern = pattern.clone();
    let others = bound_by(&pattern).into_iter().filter(|name| !kept.contains(name)).collect();
    syn::visit_mut::VisitMut::visit_pat_mut(&mut Blank(others), &mut pattern);
    pattern
}

/// Whether an `if` or `match` only computes a value, and has nothing to keep mounted: its bodies are
/// all text, or they are Rust that uses a pattern's bindings as the plain values that they are there.
fn is_plain_rust(choice: &Node, captures: &mut Captures) -> bool {
    let bodies: Vec<(Vec<Ident>, &[Node])> = match choice {
        Node::If(branches) => branches
            .iter()
            .map(|branch| (names_in(branch.condition.as_ref()), &*branch.body))
            .collect(),
        Node::Match(choice) => {
            choice.arms.iter().map(|arm| (bound_by(&arm.pattern), &*arm.body)).collect()
        }
        _ => return false,
    };
    let (mut has_rust, mut has_bindings) = (false, false);
    for (names, body) in bodies {
        match body {
            [] | [Node::Text(..)] => {}
            [Node::Value(value)]
                if value.is_rust_body
                    && !captures.uses_as_live(value.expr.to_token_stream(), &names) =>
            {
                has_rust = true;
                has_bindings |= !names.is_empty();
            }
            _ => return false,
        }
    }
    !has_rust || has_bindings
}
