//! One argument of a component.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{
    Attribute, Error, Expr, GenericArgument, Ident, Pat, PatType, PathArguments, Result, Token,
    Type, ext::IdentExt, visit_mut::VisitMut,
};

use super::Anonymous;
use crate::{captures::generated, html, style::Styles, suggest::did_you_mean};

pub struct Prop {
    pub name: Ident,
    /// The name in markup, which has no leading underscore.
    pub setter: Ident,
    pub ty: Type,
    pub fallback: Fallback,
    pattern: Pat,
    default: Option<Expr>,
    into: bool,
    /// Attributes other than `#[prop]` and docs.
    attributes: Vec<Attribute>,
    docs: String,
}

/// What happens when markup leaves the prop out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fallback {
    Required,
    Default,
    /// It gathers what no other prop takes.
    Attrs,
}

/// The first type argument, if `ty` is called `name`; `()` if it has none.
fn argument_of(ty: &Type, name: &str) -> Option<Type> {
    let last = match ty {
        Type::Group(group) => return argument_of(&group.elem, name),
        Type::Path(path) => path.path.segments.last().filter(|last| last.ident == name)?,
        _ => return None,
    };
    match &last.arguments {
        PathArguments::AngleBracketed(arguments) => match arguments.args.first()? {
            GenericArgument::Type(argument) => Some(argument.clone()),
            _ => None,
        },
        _ => Some(syn::parse_quote!(())),
    }
}

impl Prop {
    pub fn new(argument: PatType, anonymous: &mut Anonymous, errors: &mut Vec<Error>) -> Self {
        let PatType { attrs, pat, mut ty, .. } = argument;
        anonymous.visit_type_mut(&mut ty);
        let name = match &*pat {
            Pat::Ident(pattern) => pattern.ident.clone(),
            other => {
                errors.push(Error::new_spanned(
                    other,
                    "a prop needs a plain name: take it apart in the body",
                ));
                format_ident!("unnamed{}", errors.len())
            }
        };
        let written = name.unraw().to_string();
        let setter =
            html::method(written.trim_start_matches('_'), name.span()).unwrap_or(name.clone());
        let optional = argument_of(&ty, "Option").is_some()
            || setter == "children"
                && ["View", "View3D"].iter().any(|view| argument_of(&ty, view).is_some())
            || setter == "class" && ty.to_token_stream().to_string().contains("Classes");
        let mut prop = Self {
            name,
            setter,
            ty: *ty,
            fallback: if optional { Fallback::Default } else { Fallback::Required },
            pattern: *pat,
            default: None,
            into: false,
            attributes: Vec::new(),
            docs: String::new(),
        };
        errors.extend(attrs.into_iter().filter_map(|attribute| prop.read(attribute).err()));
        prop
    }

    fn read(&mut self, attribute: Attribute) -> Result<()> {
        if let syn::Meta::NameValue(doc) = &attribute.meta
            && let Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) = &doc.value
            && doc.path.is_ident("doc")
        {
            self.docs += &line.value();
            return Ok(());
        }
        if !attribute.path().is_ident("prop") {
            self.attributes.push(attribute);
            return Ok(());
        }
        attribute.parse_nested_meta(|option| {
            match option.path.to_token_stream().to_string().as_str() {
                "into" => self.into = true,
                "attrs" => self.fallback = Fallback::Attrs,
                "default" => {
                    self.fallback = Fallback::Default;
                    if option.input.parse::<Option<Token![=]>>()?.is_some() {
                        self.default = Some(self.default_value(option.input.parse()?)?);
                    }
                }
                other => {
                    let hint = did_you_mean(other, ["default", "into", "attrs"]);
                    let hint = hint.as_deref().unwrap_or("use `default`, `into` or `attrs`");
                    return Err(option.error(format!("unknown prop option `{other}`: {hint}")));
                }
            }
            Ok(())
        })
    }

    fn default_value(&self, value: Expr) -> Result<Expr> {
        match &value {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) if self.setter == "class" => {
                let styles = Styles::load()?;
                let (dependency, classes) = (styles.dependency(), styles.classes(text)?);
                Ok(Expr::Verbatim(quote!({ #dependency const { #classes } })))
            }
            _ => Ok(value),
        }
    }

    /// The builder's parameter that says whether this prop is given.
    pub fn flag(&self) -> Ident {
        format_ident!("__HAS_{}", self.name.unraw(), span = Span::call_site())
    }

    /// The setter's kind, and the type and value of its comparison.
    pub fn kind(&self) -> (TokenStream, TokenStream, TokenStream) {
        let inner = argument_of(&self.ty, "Option").unwrap_or_else(|| self.ty.clone());
        if let Some(value) = argument_of(&inner, "Live").or_else(|| argument_of(&inner, "Memo")) {
            let conversion = self.conversion(&value);
            let same = quote!(__s::Probe::<#value>::OF.same());
            return (quote!(__s::Reactive<#conversion>), quote!(__s::Same<#value>), same);
        }
        let kind = match argument_of(&inner, "Callback") {
            Some(event) => quote!(__s::Handler<#event>),
            None if self.converts(&self.ty) || argument_of(&self.ty, "Option").is_some() => {
                let conversion = self.conversion(&self.ty);
                quote!(__s::Plain<#conversion>)
            }
            None => {
                let ty = &self.ty;
                quote!(__s::Exact<#ty>)
            }
        };
        (kind, quote!(()), quote!(()))
    }

    fn converts(&self, ty: &Type) -> bool {
        self.into || ["String", "View"].iter().any(|name| argument_of(ty, name).is_some())
    }

    fn conversion(&self, ty: &Type) -> TokenStream {
        match argument_of(ty, "Option").map(|inner| self.conversion(&inner)) {
            Some(inner) => quote!(__s::Maybe<#inner>),
            None if self.converts(ty) => quote!(__s::Convert<#ty>),
            None => quote!(__s::Just<#ty>),
        }
    }

    /// The statement that gives the body this prop.
    pub fn unpack(&self, values: &Ident, index: usize) -> TokenStream {
        let Self { pattern, ty, attributes, .. } = self;
        let (index, span) = (syn::Index::from(index), generated(self.name.span()));
        let otherwise = match (&self.default, self.fallback) {
            (_, Fallback::Required) => quote!(::core::unreachable!()),
            (None, _) => quote_spanned!(span=> ::core::default::Default::default()),
            (Some(value), _) => {
                let (kind, compare, same) = self.kind();
                let give = match value {
                    Expr::Closure(closure) if !closure.inputs.is_empty() => quote!(closure(#value)),
                    _ if crate::expand::needs_type(value) => {
                        quote!(live(|prop| prop.exact(#value)))
                    }
                    _ => quote!(fixed(#value, ())),
                };
                quote_spanned!(span=> {
                    #[allow(unused_imports)]
                    use ::strata::__private::{self as __s, Otherwise as _};
                    __s::Setter::<#kind, #ty, _, #compare>::alone(#same).#give.unwrap()
                })
            }
        };
        quote_spanned! {span=>
            #(#attributes)*
            let #pattern: #ty = match #values.#index {
                ::core::option::Option::Some(value) => value,
                ::core::option::Option::None => #otherwise,
            };
        }
    }

    /// Its line in the component's documentation.
    pub fn doc(&self) -> String {
        let tidy = |tokens: &dyn ToTokens| {
            let spaced = tokens.to_token_stream().to_string();
            [(" <", "<"), ("< ", "<"), (" >", ">"), ("& ", "&"), (" :: ", "::")]
                .iter()
                .fold(spaced, |text, (from, to)| text.replace(from, to))
        };
        let default = match (&self.default, self.fallback) {
            (Some(Expr::Verbatim(_)), _) | (None, Fallback::Default) => ", optional".into(),
            (Some(value), _) => format!(", by default `{}`", tidy(value)),
            (None, Fallback::Attrs) => ", the other attributes and events".into(),
            (None, Fallback::Required) => String::new(),
        };
        format!(" - `{}: {}`{default}.{}", self.setter.unraw(), tidy(&self.ty), self.docs)
    }
}
