//! What stands in braces: a value, or control flow.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    Block, Error, Expr, ExprBlock, Lit, LitStr, Pat, Result, Stmt, Token,
    parse::{ParseStream, Parser as _, discouraged::Speculative},
    token::Brace,
};

use super::{Arm, Branch, For, Given, Match, Node, Source, Value, parse::Parser};

/// Parses braces among an element's children.
pub fn child(tokens: TokenStream, source: &Source) -> Result<Vec<Node>> {
    if is_tag(&tokens) {
        return super::parse(tokens, source);
    }
    let parser = |input: ParseStream| {
        if input.is_empty() {
            return Ok(Vec::new());
        }
        let ahead = input.fork();
        match control_flow(&ahead, source)? {
            Some(flow) if ahead.is_empty() => {
                input.advance_to(&ahead);
                Ok(vec![flow])
            }
            _ => Ok(vec![node(value(input)?)]),
        }
    };
    parser.parse2(tokens)
}

/// Parses the braces after `name=`.
pub fn attribute(group: &Group, source: &Source) -> Result<Given> {
    if group.stream().is_empty() {
        return Err(Error::new(group.span(), "expected a value between the braces"));
    }
    if is_tag(&group.stream()) {
        return super::parse(group.stream(), source).map(Given::Markup);
    }
    let value = value.parse2(group.stream())?;
    Ok(match *value.expr {
        Expr::Lit(literal) if value.spec.is_none() => Given::Literal(literal.lit),
        _ => Given::Value(value),
    })
}

fn node(value: Value) -> Node {
    match &*value.expr {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) if value.spec.is_none() => {
            Node::Text(text.value(), text.span())
        }
        _ => Node::Value(value),
    }
}

/// Tells `<p>` from `<T as Trait>::f()`.
fn is_tag(tokens: &TokenStream) -> bool {
    matches!(tokens.clone().into_iter().next(), Some(TokenTree::Punct(p)) if p.as_char() == '<')
        && syn::parse2::<Expr>(tokens.clone()).is_err()
}

fn starts_markup(input: ParseStream) -> bool {
    let is_method_call = || {
        let ahead = input.fork();
        ahead.parse::<LitStr>().is_ok()
            && ahead.peek(Token![.])
            && ahead.peek2(syn::Ident)
            && (ahead.peek3(syn::token::Paren) || ahead.peek3(Token![::]))
    };
    input.peek(Token![<]) || input.peek(Brace) || input.peek(LitStr) && !is_method_call()
}

fn value(input: ParseStream) -> Result<Value> {
    let ahead = input.fork();
    if let Ok(expr) = ahead.parse::<Expr>()
        && (ahead.is_empty() || ahead.peek(Token![:]))
    {
        input.advance_to(&ahead);
        let spec = (!input.is_empty()).then(|| format_spec(input)).transpose()?;
        return Ok(Value { expr: Box::new(expr), spec, is_rust_body: false });
    }
    let tokens: TokenStream = input.fork().parse()?;
    let stmts: Vec<Stmt> =
        input.call(Block::parse_within).map_err(|error| match closing_tag(tokens) {
            Some(span) => Error::new(
                span,
                "this body is Rust, because it does not start with `<`, `\"` or `{`: \
             put its text in quotes, or its markup in `rsx! { … }`",
            ),
            None => error,
        })?;
    let block = Block { brace_token: Brace::default(), stmts };
    let expr = Expr::Block(ExprBlock { attrs: Vec::new(), label: None, block });
    Ok(Value { expr: Box::new(expr), spec: None, is_rust_body: false })
}

/// Finds `</` or `/>`, which no Rust has.
fn closing_tag(tokens: TokenStream) -> Option<Span> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let closes = tokens.windows(2).any(|pair| {
        matches!(pair, [TokenTree::Punct(a), TokenTree::Punct(b)]
            if matches!((a.as_char(), b.as_char()), ('<', '/') | ('/', '>')))
    });
    closes.then(|| tokens[0].span())
}

fn format_spec(input: ParseStream) -> Result<(String, Span)> {
    let colon: Token![:] = input.parse()?;
    if input.peek(LitStr) {
        return input.parse().map(|spec: LitStr| (spec.value(), spec.span()));
    }
    let tokens: TokenStream = input.parse()?;
    Ok((tokens.into_iter().map(|token| token.to_string()).collect(), colon.span))
}

fn control_flow(input: ParseStream, source: &Source) -> Result<Option<Node>> {
    Ok(Some(if input.peek(Token![if]) {
        Node::If(branches(input, source)?)
    } else if input.peek(Token![match]) {
        Node::Match(Box::new(matching(input, source)?))
    } else if input.peek(Token![for]) {
        Node::For(Box::new(repetition(input, source)?))
    } else {
        return Ok(None);
    }))
}

fn braced(input: ParseStream) -> Result<TokenStream> {
    let span = if input.is_empty() { input.cursor().prev_span() } else { input.span() };
    let error = Error::new(span, "expected a body in braces");
    match input.parse() {
        Ok(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => Ok(group.stream()),
        _ => Err(error),
    }
}

fn body(tokens: TokenStream, source: &Source) -> Result<Vec<Node>> {
    let peek = |input: ParseStream| Ok((starts_markup(input), input.parse::<TokenStream>()?));
    match peek.parse2(tokens)? {
        (true, tokens) => super::parse(tokens, source),
        (false, tokens) => rust_body(tokens, source),
    }
}

fn rust_body(tokens: TokenStream, source: &Source) -> Result<Vec<Node>> {
    let mut nodes = child(tokens, source)?;
    if let [Node::Value(value)] = &mut *nodes {
        value.is_rust_body = true;
    }
    Ok(nodes)
}

fn branches(input: ParseStream, source: &Source) -> Result<Vec<Branch>> {
    let mut branches = Vec::new();
    loop {
        let condition = match input.parse::<Option<Token![if]>>()? {
            Some(_) => Some(input.call(Expr::parse_without_eager_brace)?),
            None => None,
        };
        let is_last = condition.is_none();
        branches.push(Branch { condition, body: body(braced(input)?, source)? });
        if is_last || input.parse::<Option<Token![else]>>()?.is_none() {
            return Ok(branches);
        }
    }
}

fn matching(input: ParseStream, source: &Source) -> Result<Match> {
    input.parse::<Token![match]>()?;
    let value = input.call(Expr::parse_without_eager_brace)?;
    let arms = |input: ParseStream| {
        std::iter::from_fn(|| (!input.is_empty()).then(|| arm(input, source))).collect()
    };
    Ok(Match { value, arms: arms.parse2(braced(input)?)? })
}

fn arm(input: ParseStream, source: &Source) -> Result<Arm> {
    let pattern = input.call(Pat::parse_multi_with_leading_vert)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<Token![=>]>()?;
    let continues = input.peek2(Token![<]) || input.peek2(Brace) || is_quoted_text_next(input);
    let body = if input.peek(Brace) && !continues {
        body(braced(input)?, source)?
    } else if starts_markup(input) {
        let (nodes, length) = Parser::new(input.fork().parse()?, source).arm()?;
        (0..length).try_for_each(|_| input.parse::<TokenTree>().map(drop))?;
        nodes
    } else {
        match control_flow(input, source)? {
            Some(flow) => vec![flow],
            None => rust_body(input.parse::<Expr>()?.into_token_stream(), source)?,
        }
    };
    input.parse::<Option<Token![,]>>()?;
    Ok(Arm { pattern, guard, body })
}

/// Tells `{a} "text",` from a block followed by the pattern of the next arm.
fn is_quoted_text_next(input: ParseStream) -> bool {
    input.peek2(LitStr)
        && !(input.peek3(Token![=>]) || input.peek3(Token![|]) || input.peek3(Token![if]))
}

fn repetition(input: ParseStream, source: &Source) -> Result<For> {
    input.parse::<Token![for]>()?;
    let pattern = input.call(Pat::parse_multi_with_leading_vert)?;
    input.parse::<Token![in]>()?;
    let items = input.call(Expr::parse_without_eager_brace)?;
    let mut key = None;
    if input.parse::<Option<Token![,]>>()?.is_some() {
        let error = input.error("expected `key = expression`");
        if !input.parse::<syn::Ident>().is_ok_and(|word| word == "key") {
            return Err(error);
        }
        input.parse::<Token![=]>()?;
        key = Some(input.call(Expr::parse_without_eager_brace)?);
    }
    Ok(For { pattern, items, key, body: body(braced(input)?, source)? })
}
