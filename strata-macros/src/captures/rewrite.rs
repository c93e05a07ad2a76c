//! Walks the user's Rust: notes the variables that it names, and clones those that it would move.

use quote::{ToTokens, quote_spanned};
use syn::{
    BinOp, Block, Expr, Member, Pat, Stmt, UnOp,
    visit_mut::{self, VisitMut},
};

use super::{Binding, bound_by, capture, generated};
use crate::expand::{Expander, borrows_items};

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Moved,
    Borrowed,
}

pub struct Rewriter<'a>(pub &'a mut Expander);

/// Whether a method of this name takes `self` by value, in the standard library or by convention.
fn consumes(method: &str) -> bool {
    const STARTS: &[&str] = &["into", "unwrap", "expect", "map", "or_", "ok_or", "with_"];
    const NAMES: &[&str] = &[
        "and",
        "and_then",
        "or",
        "xor",
        "ok",
        "err",
        "filter",
        "filter_map",
        "flatten",
        "flat_map",
        "transpose",
        "zip",
        "chain",
        "rev",
        "skip",
        "step_by",
        "enumerate",
        "collect",
        "sum",
        "fold",
        "cloned",
        "copied",
        "is_some_and",
        "is_none_or",
        "is_ok_and",
        "try_into",
        "build",
    ];
    NAMES.contains(&method) || STARTS.iter().any(|start| method.starts_with(start))
}

/// The variable at the root of `a`, `a.b` or `a[i].b`.
fn root_of(place: &Expr) -> Option<&syn::Ident> {
    match place {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        Expr::Field(field) => root_of(&field.base),
        Expr::Index(index) if !matches!(*index.index, Expr::Range(_)) => root_of(&index.expr),
        Expr::Group(group) => root_of(&group.expr),
        Expr::Paren(paren) => root_of(&paren.expr),
        _ => None,
    }
}

impl Rewriter<'_> {
    pub fn rewrite(&mut self, expr: &mut Expr, usage: Use) {
        let span = root_of(expr).map(syn::Ident::span);
        if self.walk(expr)
            && usage == Use::Moved
            && let Some(span) = span
        {
            *expr = Expr::Verbatim(capture(expr, span));
        }
    }

    /// The variable that `expr` is a place in, if it is one.
    pub fn variable(expr: &Expr) -> Option<&syn::Ident> {
        root_of(expr).filter(|name| super::is_variable(name))
    }

    /// Returns whether `expr` is a place in a variable that must not be moved from.
    fn walk(&mut self, expr: &mut Expr) -> bool {
        self.rename_self(expr);
        match expr {
            Expr::Path(_) => {
                let Some(name) = root_of(expr).cloned() else { return false };
                let binding = self.0.captures.mention(&name);
                if binding == Binding::Held {
                    *expr = Expr::Verbatim(quote_spanned!(generated(name.span())=> #name.lend()));
                }
                return binding != Binding::Local;
            }
            Expr::Field(field) => return self.walk(&mut field.base),
            Expr::Group(group) => return self.walk(&mut group.expr),
            Expr::Paren(paren) => return self.walk(&mut paren.expr),
            Expr::Index(index) => {
                self.rewrite(&mut index.index, Use::Moved);
                return self.walk(&mut index.expr);
            }
            Expr::Reference(reference) => _ = self.walk(&mut reference.expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                _ = self.walk(&mut unary.expr)
            }
            Expr::Assign(assign) => {
                self.walk(&mut assign.left);
                self.rewrite(&mut assign.right, Use::Moved);
            }
            Expr::Binary(binary) => {
                use BinOp::*;
                let compares = matches!(binary.op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_));
                let assigns = binary.op.to_token_stream().to_string().ends_with('=');
                self.rewrite(&mut binary.left, Use::moved_unless(compares || assigns));
                self.rewrite(&mut binary.right, Use::moved_unless(compares));
            }
            Expr::MethodCall(call) => {
                let method = call.method.to_string();
                let moves =
                    consumes(&method) || self.0.captures.locals.has_consuming_method(&method);
                let usage = Use::moved_unless(!moves);
                let lends = method == "with" || borrows_items(&call.receiver);
                self.rewrite(&mut call.receiver, usage);
                for argument in &mut call.args {
                    match argument {
                        Expr::Closure(_) if lends => self.closure(argument, Binding::Lent),
                        _ => self.rewrite(argument, Use::Moved),
                    }
                }
            }
            Expr::Call(call) => {
                let name = root_of(&call.func).filter(|_| matches!(*call.func, Expr::Path(_)));
                if name.is_none_or(|name| self.0.captures.may_be_variable(name)) {
                    self.walk(&mut call.func);
                }
                call.args.iter_mut().for_each(|argument| self.rewrite(argument, Use::Moved));
            }
            Expr::Closure(_) | Expr::Async(_) => self.closure(expr, Binding::Local),
            Expr::If(branch) => {
                self.scoped(|this| {
                    this.visit_expr_mut(&mut branch.cond);
                    this.visit_block_mut(&mut branch.then_branch);
                });
                branch.else_branch.iter_mut().for_each(|(_, other)| self.visit_expr_mut(other));
            }
            Expr::While(_) => self.scoped(|this| visit_mut::visit_expr_mut(this, expr)),
            Expr::Let(test) => {
                self.visit_expr_mut(&mut test.expr);
                self.visit_pat_mut(&mut test.pat);
            }
            Expr::ForLoop(repeat) => self.scoped(|this| {
                this.visit_expr_mut(&mut repeat.expr);
                this.visit_pat_mut(&mut repeat.pat);
                this.visit_block_mut(&mut repeat.body);
            }),
            Expr::Macro(call) => {
                if let Some(expansion) = self.macro_call(&mut call.mac) {
                    *expr = Expr::Verbatim(expansion);
                }
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        false
    }

    /// A field of `self` is captured by itself, as `self` is usually borrowed.
    fn rename_self(&mut self, expr: &mut Expr) {
        let is_self = |expr: &Expr| matches!(expr, Expr::Path(path) if path.path.is_ident("self"));
        let Some(span) = root_of(expr).map(syn::Ident::span) else { return };
        let (name, value) = match &*expr {
            Expr::Field(field) if is_self(&field.base) => {
                let member = match &field.member {
                    Member::Named(name) => syn::ext::IdentExt::unraw(name).to_string(),
                    Member::Unnamed(index) => index.index.to_string(),
                };
                (format!("self_{member}"), capture(expr, span))
            }
            _ if is_self(expr) => ("self_".into(), quote_spanned!(generated(span)=> #expr.clone())),
            _ => return,
        };
        let name = self.0.captures.rename_self(&name, span, value);
        *expr = Expr::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path: name.into() });
    }

    /// Walks a closure or an `async` block.
    fn closure(&mut self, expr: &mut Expr, arguments: Binding) {
        let moves = match expr {
            Expr::Closure(closure) => closure.capture.is_some(),
            _ => matches!(expr, Expr::Async(block) if block.capture.is_some()),
        };
        if moves {
            self.0.captures.open_closure(false);
        }
        self.scoped(|this| match expr {
            Expr::Closure(closure) => {
                this.0.captures.bind(closure.inputs.iter().flat_map(bound_by), arguments);
                this.visit_expr_mut(&mut closure.body);
            }
            _ => visit_mut::visit_expr_mut(this, expr),
        });
        if moves {
            *expr = Expr::Verbatim(self.0.captures.close_closure(&*expr));
        }
    }

    pub(super) fn scoped(&mut self, f: impl FnOnce(&mut Self)) {
        let start = self.0.captures.enter();
        f(self);
        self.0.captures.leave(start);
    }
}

impl Use {
    pub(super) fn moved_unless(borrowed: bool) -> Self {
        if borrowed { Self::Borrowed } else { Self::Moved }
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        self.rewrite(expr, Use::Moved);
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        self.0.captures.bind(bound_by(pattern), Binding::Local);
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr_mut(&mut guarded.guard);
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(|this| visit_mut::visit_arm_mut(this, arm));
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::Local(local) => {
                local.init.iter_mut().for_each(|init| self.visit_local_init_mut(init));
                self.visit_pat_mut(&mut local.pat);
            }
            Stmt::Macro(call) => {
                if let Some(expansion) = self.macro_call(&mut call.mac) {
                    *statement = Stmt::Expr(Expr::Verbatim(expansion), call.semi_token);
                }
            }
            Stmt::Expr(expr, _) => self.visit_expr_mut(expr),
            Stmt::Item(_) => {}
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        self.visit_expr_mut(&mut field.expr);
        if field.colon_token.is_none() && !matches!(field.expr, Expr::Path(_)) {
            field.colon_token = Some(Default::default());
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
}
