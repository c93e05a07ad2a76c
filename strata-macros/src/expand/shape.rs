//! What can be told of an expression from its syntax.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{Block, Expr, ExprLit, Lit, LitStr, Stmt, visit::Visit};

pub fn start_of(tokens: &impl ToTokens) -> Span {
    tokens.to_token_stream().into_iter().next().map_or_else(Span::call_site, |token| token.span())
}

/// `expr`, safe to put after `&` or before `.`.
pub fn operand(expr: &Expr) -> TokenStream {
    match expr {
        Expr::Path(_) | Expr::Field(_) | Expr::Call(_) | Expr::MethodCall(_) => {
            expr.to_token_stream()
        }
        _ => quote::quote_spanned!(crate::captures::generated(start_of(expr))=> (#expr)),
    }
}

pub fn string(expr: &Expr) -> Option<&LitStr> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text),
        Expr::Group(group) => string(&group.expr),
        _ => None,
    }
}

/// Whether evaluating it calls nothing, and so reads no signal.
pub fn is_inert(expr: &Expr) -> bool {
    struct Calls(bool);
    impl Visit<'_> for Calls {
        fn visit_expr(&mut self, expr: &Expr) {
            match expr {
                Expr::Closure(_) => {}
                Expr::Call(call) if is_constructor(&call.func) => {
                    syn::visit::visit_expr(self, expr)
                }
                Expr::Call(_) | Expr::MethodCall(_) | Expr::Verbatim(_) => self.0 = true,
                _ => syn::visit::visit_expr(self, expr),
            }
        }

        fn visit_macro(&mut self, call: &syn::Macro) {
            self.0 |= !call.path.is_ident("rsx") && !call.path.is_ident("classes");
        }
    }
    let mut calls = Calls(false);
    calls.visit_expr(expr);
    !calls.0
}

fn is_constructor(function: &Expr) -> bool {
    let Expr::Path(path) = function else { return false };
    path.path
        .segments
        .last()
        .is_some_and(|last| last.ident.to_string().starts_with(char::is_uppercase))
}

/// Whether only its destination says what type it has, as for `collect()`.
pub fn needs_type(expr: &Expr) -> bool {
    match expr {
        Expr::MethodCall(call) if call.turbofish.is_none() => {
            match call.method.to_string().as_str() {
                "collect" | "into" | "sum" | "product" | "parse" | "try_into" => true,
                "unwrap" | "expect" | "unwrap_or_default" => needs_type(&call.receiver),
                _ => false,
            }
        }
        Expr::Call(call) => call.func.to_token_stream().to_string() == "Default :: default",
        _ => false,
    }
}

/// Visits each expression that can be the value of `expr`, through blocks, `if` and `match`.
pub fn each_result(expr: &mut Expr, visit: &mut dyn FnMut(&mut Expr)) {
    fn block(block: &mut Block, visit: &mut dyn FnMut(&mut Expr)) {
        if let Some(Stmt::Expr(last, None)) = block.stmts.last_mut() {
            each_result(last, visit);
        }
    }
    match expr {
        Expr::Block(inner) => block(&mut inner.block, visit),
        Expr::Group(group) => each_result(&mut group.expr, visit),
        Expr::Paren(paren) => each_result(&mut paren.expr, visit),
        Expr::Match(choice) => {
            choice.arms.iter_mut().for_each(|arm| each_result(&mut arm.body, visit))
        }
        Expr::If(choice) => {
            block(&mut choice.then_branch, visit);
            choice.else_branch.iter_mut().for_each(|(_, other)| each_result(other, visit));
        }
        _ => visit(expr),
    }
}

/// Gives each `if` among the results of `expr` an `else`.
pub fn complete_ifs(expr: &mut Expr, otherwise: &Expr) {
    if let Expr::If(choice) = expr {
        match &mut choice.else_branch {
            Some((_, other)) => complete_ifs(other, otherwise),
            none => *none = Some((Default::default(), Box::new(syn::parse_quote!({ #otherwise })))),
        }
    }
}

/// Makes the closures among the results `move`, as they outlive the call. If there are any, says
/// how many arguments they take.
pub fn move_closures(expr: &mut Expr) -> Option<usize> {
    let mut found = None;
    each_result(expr, &mut |result| {
        if let Expr::Closure(closure) = result {
            closure.capture.get_or_insert_default();
            found = Some(closure.inputs.len());
        }
    });
    found
}

/// Whether the items of a collection, an iterator or an `Option` may be references into something
/// that ends before the markup for them does.
pub fn borrows_items(items: &Expr) -> bool {
    fn is_temporary_or_variable(expr: &Expr) -> bool {
        match expr {
            Expr::Array(_) | Expr::Lit(_) => false,
            Expr::Path(_) => crate::captures::Rewriter::variable(expr).is_some(),
            Expr::Field(field) => is_temporary_or_variable(&field.base),
            Expr::Index(index) => is_temporary_or_variable(&index.expr),
            _ => true,
        }
    }
    match items {
        Expr::Reference(reference) => is_temporary_or_variable(&reference.expr),
        Expr::Paren(paren) => borrows_items(&paren.expr),
        Expr::MethodCall(call) => match call.method.to_string().as_str() {
            "iter" | "keys" | "values" | "lines" | "chunks" | "windows" | "as_slice" | "as_ref"
            | "as_deref" | "first" | "last" => is_temporary_or_variable(&call.receiver),
            "get" if !call.args.is_empty() => is_temporary_or_variable(&call.receiver),
            name if name.contains("split") => is_temporary_or_variable(&call.receiver),
            "zip" | "chain" => borrows_items(&call.receiver) || call.args.iter().any(borrows_items),
            "enumerate" | "rev" | "skip" | "take" | "filter" | "step_by" | "skip_while"
            | "take_while" | "into_iter" | "flatten" | "find" | "next" | "nth" | "min" | "max"
            | "min_by_key" | "max_by_key" => borrows_items(&call.receiver),
            _ => false,
        },
        _ => false,
    }
}

/// Whether the value that is matched holds slices of a string.
pub fn borrows_text(value: &Expr) -> bool {
    match value {
        Expr::Let(test) => borrows_text(&test.expr),
        Expr::Binary(both) => borrows_text(&both.left) || borrows_text(&both.right),
        Expr::Tuple(tuple) => tuple.elems.iter().any(borrows_text),
        Expr::MethodCall(call) => {
            let name = call.method.to_string();
            ["as_str", "as_deref", "trim", "strip_", "split", "rsplit", "lines"]
                .iter()
                .any(|start| name.starts_with(start))
                || borrows_text(&call.receiver)
        }
        _ => false,
    }
}

/// The patterns of the `let`s in a condition.
pub fn patterns_in(condition: &Expr) -> Vec<&syn::Pat> {
    match condition {
        Expr::Let(test) => vec![&test.pat],
        Expr::Binary(both) => [patterns_in(&both.left), patterns_in(&both.right)].concat(),
        _ => Vec::new(),
    }
}
