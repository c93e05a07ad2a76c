//! Cloning what markup captures.
//!
//! Every closure of an expansion is `move`, and may run many times. So each gets clones of its own
//! of the variables that it names, and wherever an expression would move one, it moves a clone.

mod locals;
mod macros;
mod rewrite;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Ident, Pat, visit::Visit};

use locals::Locals;
pub use rewrite::{Rewriter, Use};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// Declared by the user's own Rust within the markup, and subject to Rust's rules.
    Local,
    /// Declared outside the macro, or by a pattern of its control flow.
    Shared,
    /// A closure's argument that may be borrowed. It is `Local`, but `Held` inside nested markup.
    Lent,
    /// An item that a loop borrowed. The variable holds a copy, which lends it again.
    Held,
}

struct Closure {
    /// How many variables were in scope where it starts.
    outer: usize,
    /// Whether the macro wrote it, and not the user.
    generated: bool,
    captures: Vec<Ident>,
    /// The captures that it turns from `Lent` to `Held`.
    holds: Vec<Ident>,
}

#[derive(Default)]
pub struct Captures {
    scope: Vec<Variable>,
    closures: Vec<Closure>,
    /// `self` and its fields under other names, as `self` can't be declared again.
    selves: Vec<(Ident, TokenStream)>,
    locals: Locals,
}

struct Variable {
    name: Ident,
    binding: Binding,
    used: bool,
}

/// The place of `span`, but hygienic and known to lints as the macro's own.
pub fn generated(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

/// A clone of `place`.
pub fn capture(place: &impl ToTokens, span: Span) -> TokenStream {
    quote_spanned!(generated(span)=> ::strata::__private::Capture::capture(&#place))
}

/// Tells a variable from a constant, a unit struct or a variant, by Rust's naming rules.
fn is_variable(name: &Ident) -> bool {
    !name.to_string().trim_start_matches('_').starts_with(char::is_uppercase)
}

/// The variables that a pattern binds.
pub fn bound_by(pattern: &Pat) -> Vec<Ident> {
    struct Names(Vec<Ident>);
    impl Visit<'_> for Names {
        fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
            if is_variable(&pattern.ident) && !self.0.contains(&pattern.ident) {
                self.0.push(pattern.ident.clone());
            }
            syn::visit::visit_pat_ident(self, pattern);
        }

        fn visit_expr(&mut self, _: &syn::Expr) {}
    }
    let mut names = Names(Vec::new());
    names.visit_pat(pattern);
    names.0
}

impl Captures {
    /// Marks where a scope starts, for [`Self::leave`].
    pub fn enter(&self) -> usize {
        self.scope.len()
    }

    /// Ends a scope, and returns those of its variables that were used.
    pub fn leave(&mut self, start: usize) -> Vec<Ident> {
        self.scope.drain(start..).filter(|variable| variable.used).map(|v| v.name).collect()
    }

    pub fn bind(&mut self, names: impl IntoIterator<Item = Ident>, binding: Binding) {
        self.scope.extend(names.into_iter().map(|name| Variable { name, binding, used: false }));
    }

    pub fn open_closure(&mut self, generated: bool) {
        let (captures, holds) = Default::default();
        self.closures.push(Closure { outer: self.scope.len(), generated, captures, holds });
    }

    /// Puts the clones that the innermost closure needs in front of it.
    pub fn close_closure(&mut self, closure: impl ToTokens) -> TokenStream {
        let Closure { captures, holds, generated, .. } = self.closures.pop().expect("one is open");
        if captures.is_empty() {
            return closure.into_token_stream();
        }
        let span = Span::mixed_site();
        let clones = captures.iter().map(|name| match capture(name, name.span()) {
            clone if holds.contains(name) => quote_spanned!(span=> __s::probe(&#name).hold(#clone)),
            clone => clone,
        });
        if generated {
            quote_spanned!(span=> { #(let #captures = #clones;)* #closure })
        } else {
            quote_spanned!(span=> { #(#[allow(unused_mut)] let mut #captures = #clones;)* #closure })
        }
    }

    /// Declares what stands for `self`, in front of the whole expansion.
    pub fn preamble(&self) -> TokenStream {
        self.selves.iter().map(|(name, value)| quote!(let #name = #value;)).collect()
    }

    fn position(&self, name: &Ident) -> Option<usize> {
        self.scope.iter().rposition(|variable| variable.name == *name)
    }

    /// Whether a name that could as well be a function's may be a variable's.
    fn may_be_variable(&mut self, name: &Ident) -> bool {
        self.position(name).is_some() || self.locals.may_include(name)
    }

    /// Whether a word in an unknown macro is surely a variable's name.
    fn is_declared(&mut self, name: &Ident) -> bool {
        self.position(name).is_some() || self.locals.surely_include(name)
    }

    /// Notes a use of a variable, and says how it is to be treated there.
    pub fn mention(&mut self, name: &Ident) -> Binding {
        if !is_variable(name) {
            return Binding::Local;
        }
        let position = self.position(name);
        let mut binding = position.map_or(Binding::Shared, |position| {
            self.scope[position].used = true;
            self.scope[position].binding
        });
        for closure in self.closures.iter_mut().filter(|c| position.is_none_or(|at| at < c.outer)) {
            binding = match binding {
                Binding::Local | Binding::Lent if !closure.generated => continue,
                Binding::Local => Binding::Shared,
                Binding::Lent => {
                    closure.holds.push(name.clone());
                    Binding::Held
                }
                other => other,
            };
            if !closure.captures.contains(name) {
                closure.captures.push(name.clone());
            }
        }
        if binding == Binding::Lent { Binding::Local } else { binding }
    }

    /// Whether code treats `names` as `Live`: it reads one, holds markup, or passes one to a
    /// function that takes a `Live`.
    pub fn uses_as_live(&mut self, code: TokenStream, names: &[Ident]) -> bool {
        use proc_macro2::TokenTree::{Group, Ident, Punct};
        let tokens: Vec<_> = code.into_iter().collect();
        let is_name = |token| matches!(token, Ident(name) if names.contains(&name));
        (0..tokens.len()).any(|at| match &tokens[at..] {
            [Group(group), ..] => self.uses_as_live(group.stream(), names),
            [Ident(name), Punct(_), Group(_), ..] => name == "rsx",
            [Ident(name), Punct(_), Ident(method), Group(arguments), ..]
                if names.contains(name) =>
            {
                method == "with"
                    || (method == "get" || method == "peek") && arguments.stream().is_empty()
            }
            [Ident(function), Group(arguments), ..] => {
                arguments.stream().into_iter().any(is_name) && self.locals.takes_live(function)
            }
            _ => false,
        })
    }

    fn rename_self(&mut self, name: &str, span: Span, value: TokenStream) -> Ident {
        let name = Ident::new(name, generated(span));
        if self.selves.iter().all(|(other, _)| *other != name) {
            self.selves.push((name.clone(), value));
        }
        name
    }
}
