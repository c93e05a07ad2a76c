//! Variables in the arguments of macros.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    Expr, ExprLit, Ident, Lit, Macro, Pat, Token, parse::ParseStream, punctuated::Punctuated,
    visit_mut::VisitMut,
};

use super::{Captures, Rewriter, Use};

/// These borrow their arguments, and read variables that their format string names.
const FORMATTING: &[&str] = &[
    "format",
    "format_args",
    "print",
    "println",
    "eprint",
    "eprintln",
    "write",
    "writeln",
    "panic",
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "unreachable",
    "todo",
    "trace",
    "debug",
    "info",
    "warn",
    "error",
    "anyhow",
    "bail",
];

const WITHOUT_VARIABLES: &[&str] = &["cfg", "stringify", "concat", "env", "option_env", "classes"];

impl Rewriter<'_> {
    /// Rewrites the arguments in place, or returns what replaces the call.
    pub(super) fn macro_call(&mut self, call: &mut Macro) -> Option<TokenStream> {
        let name = call.path.segments.last()?.ident.to_string();
        let understood = match name.as_str() {
            "rsx" => return Some(self.0.nested(call.tokens.clone())),
            "matches" => self.matches(call),
            "vec" => self.vec(call),
            "dbg" => self.arguments(call, Use::Moved),
            name if FORMATTING.contains(&name) => self.arguments(call, Use::Borrowed),
            name if WITHOUT_VARIABLES.contains(&name) => return None,
            _ => None,
        };
        match understood {
            Some(tokens) => call.tokens = tokens,
            None => self.0.captures.mention_any(call.tokens.clone()),
        }
        None
    }

    fn arguments(&mut self, call: &Macro, usage: Use) -> Option<TokenStream> {
        let mut arguments =
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
        let mut names = Vec::new();
        for argument in &mut arguments {
            match argument {
                Expr::Assign(named) => {
                    names.push(named.left.to_token_stream().to_string());
                    self.rewrite(&mut named.right, usage);
                }
                _ => self.rewrite(argument, usage),
            }
        }
        let format = arguments.iter().find_map(|argument| match argument {
            Expr::Lit(ExprLit { lit: Lit::Str(format), .. }) => Some(format),
            _ => None,
        });
        if let Some(format) = format {
            self.0.captures.mention_in_format(&format.value(), format.span(), &names);
        }
        Some(arguments.into_token_stream())
    }

    fn vec(&mut self, call: &Macro) -> Option<TokenStream> {
        let items = &call.tokens;
        let mut array: Expr = syn::parse2(quote!([#items])).ok()?;
        self.visit_expr_mut(&mut array);
        match array.into_token_stream().into_iter().next()? {
            TokenTree::Group(brackets) => Some(brackets.stream()),
            _ => None,
        }
    }

    fn matches(&mut self, call: &Macro) -> Option<TokenStream> {
        let parser = |input: ParseStream| {
            let value: Expr = input.parse()?;
            input.parse::<Token![,]>()?;
            let pattern = input.call(Pat::parse_multi_with_leading_vert)?;
            let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
            input.parse::<Option<Token![,]>>()?;
            Ok((value, pattern, guard))
        };
        let (mut value, mut pattern, mut guard) = call.parse_body_with(parser).ok()?;
        self.rewrite(&mut value, Use::moved_unless(super::bound_by(&pattern).is_empty()));
        self.scoped(|this| {
            this.visit_pat_mut(&mut pattern);
            guard.iter_mut().for_each(|guard| this.visit_expr_mut(guard));
        });
        let guard = guard.iter();
        Some(quote!(#value, #pattern #(if #guard)*))
    }
}

impl Captures {
    /// Notes the variables in `"{name:width$}"`, except for the named arguments.
    pub fn mention_in_format(&mut self, format: &str, span: Span, named: &[String]) {
        let in_word = |character: char| character.is_alphanumeric() || character == '_';
        for field in format.replace("{{", "").split('{').skip(1) {
            let field = field.split('}').next().unwrap_or_default();
            let (value, spec) = field.split_once(':').unwrap_or((field, ""));
            let counts =
                spec.rsplit('$').skip(1).filter_map(|text| text.rsplit(|c| !in_word(c)).next());
            for name in counts.map(|name| name.trim_start_matches('0')).chain([value]) {
                if let Ok(mut name) = syn::parse_str::<Ident>(name)
                    && named.iter().all(|other| name != other)
                {
                    name.set_span(span);
                    self.mention(&name);
                }
            }
        }
    }

    /// Notes whatever may be a variable, in a macro whose syntax is unknown.
    fn mention_any(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let is_one_of = |at: Option<usize>, marks: &str| matches!(at.and_then(|at| tokens.get(at)), Some(TokenTree::Punct(p)) if marks.contains(p.as_char()));
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.mention_any(group.stream()),
                TokenTree::Ident(name)
                    if !is_one_of(at.checked_sub(1), ".'")
                        && !is_one_of(Some(at + 1), ":!=")
                        && syn::parse2::<Ident>(name.to_token_stream()).is_ok()
                        && self.is_declared(name) =>
                {
                    self.mention(name);
                }
                _ => {}
            }
        }
    }
}
