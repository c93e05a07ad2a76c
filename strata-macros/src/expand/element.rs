//! Elements and their attributes.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};
use strata_style::{Tag, compile};
use syn::{Error, Expr, Lit, LitStr, Result};

use super::{Expander, Template, shape};
use crate::{
    captures::{Use, generated},
    html::{self, Takes},
    markup::{Attribute, Element, Given, Name, Value},
};

/// What an attribute turns into.
pub(super) enum Applied {
    /// A name and its text, which is `None` for a flag that is off.
    Literal(String, Option<String>),
    /// The list of a literal `class`.
    Class(TokenStream),
    /// A layer and a constant class list.
    Classes(TokenStream, TokenStream),
    /// A call on `site`.
    Code(TokenStream),
}

impl Applied {
    pub fn into_code(self) -> TokenStream {
        match self {
            Self::Literal(name, Some(text)) => {
                own!(site.literal(#name, ::core::option::Option::Some(#text)))
            }
            Self::Literal(name, None) => own!(site.literal(#name, ::core::option::Option::None)),
            Self::Class(classes) => Self::Classes(own!(__s::Layer::Class), classes).into_code(),
            Self::Classes(layer, classes) => own!(site.add_classes(#layer, const { #classes })),
            Self::Code(code) => code,
        }
    }
}

/// A call of one of `site`'s methods, whose type errors point at `span`.
fn call(method: &str, arguments: TokenStream, span: Span) -> Applied {
    let (site, method) = (own!(site), syn::Ident::new(method, generated(span)));
    Applied::Code(quote_spanned!(generated(span)=> #site.#method(#arguments)))
}

/// Reports each attribute that is given twice, where the second could only hide the first.
pub(super) fn repeated(attributes: &[Attribute]) -> impl Iterator<Item = Error> {
    let names: Vec<_> = attributes.iter().filter_map(Attribute::name).collect();
    let may_repeat =
        |name: &str| matches!(name, "class" | "style" | "ref") || name.starts_with("on:");
    (0..names.len()).filter_map(move |at| {
        let name = names[at];
        (!may_repeat(&name.text) && names[..at].iter().any(|earlier| earlier.text == name.text))
            .then(|| name.error(format!("`{}` is given twice: remove one", name.text)))
    })
}

impl Expander {
    pub(super) fn element(&mut self, element: Element, template: &mut Template) {
        let Element { name, mut attributes, children } = element;
        let tag = html::tag(&name.text, self.parent).map_err(|message| name.error(message));
        let Some(tag) = self.check(tag) else { return };
        self.errors.extend(repeated(&attributes));
        if tag.is_svg() {
            self.lift_svg_properties(&mut attributes);
        }
        // A binding has to see the control's `type` and `value`.
        attributes.sort_by_key(|a| a.name().is_some_and(|name| name.text.starts_with("bind:")));

        template.depth += 1;
        let (open, mut literals, mut forwarded) = (template.steps.len(), Vec::new(), false);
        let mut weakest = None;
        for attribute in attributes {
            forwarded |= matches!(attribute, Attribute::Spread(_));
            let applied = self.attribute(Some(tag), attribute);
            match self.check(applied) {
                Some(Applied::Literal(name, text)) if !forwarded => {
                    literals.extend(text.map(|text| own!((#name, #text))));
                }
                Some(Applied::Class(classes))
                    if weakest.is_none() && template.steps.len() == open =>
                {
                    weakest = Some(classes);
                }
                Some(Applied::Class(classes)) => {
                    template.steps.push(own!(__s::Step::Classes(__s::Layer::Class, #classes)));
                }
                Some(Applied::Classes(layer, classes)) => {
                    template.steps.push(own!(__s::Step::Classes(#layer, #classes)));
                }
                Some(applied) => template.slot(applied.into_code()),
                None => {}
            }
        }
        let variant = format_ident!("{}", format!("{tag:?}"));
        let weakest = weakest.unwrap_or_else(|| own!(__s::style::Classes::EMPTY));
        let step = own!(__s::Step::Open(__s::style::Tag::#variant, &[#(#literals),*], #weakest));
        template.steps.insert(open, step);

        let parent = self.parent.replace(tag);
        children.into_iter().for_each(|child| self.node(child, template));
        self.parent = parent;
        template.steps.push(own!(__s::Step::Close));
        template.depth -= 1;
    }

    /// Turns the properties in `style="…"` that only SVG has, such as `stop-color`, into attributes.
    fn lift_svg_properties(&self, attributes: &mut Vec<Attribute>) {
        let mut lifted = Vec::new();
        for attribute in attributes.iter_mut() {
            let Attribute::Named(name, Given::Literal(Lit::Str(style))) = attribute else {
                continue;
            };
            if name.text != "style" {
                continue;
            }
            let (text, span, mut kept) = (style.value(), style.span(), Vec::new());
            for declaration in text.split(';') {
                match declaration.split_once(':').map(|(name, value)| (name.trim(), value.trim())) {
                    Some((property, value))
                        if html::is_presentation(property)
                            && self.styles.inline(&LitStr::new(declaration, span)).is_err() =>
                    {
                        let name = Name { text: property.into(), tokens: name.tokens.clone() };
                        lifted.push((name, LitStr::new(value, span)));
                    }
                    _ => kept.push(declaration),
                }
            }
            *style = LitStr::new(&kept.join(";"), span);
        }
        for (name, value) in lifted {
            attributes.retain(|other| other.name().is_none_or(|other| other.text != name.text));
            attributes.push(Attribute::Named(name, Given::Literal(Lit::Str(value))));
        }
    }

    /// `tag` is `None` for an attribute that a component forwards.
    pub(super) fn attribute(&mut self, tag: Option<Tag>, attribute: Attribute) -> Result<Applied> {
        let (name, given) = match attribute {
            Attribute::Named(name, given) => (name, given),
            Attribute::Spread(attrs) => {
                let span = shape::start_of(&attrs);
                let attrs = shape::operand(&self.rust(*attrs, Use::Borrowed));
                return Ok(call("spread", quote_spanned!(generated(span)=> &#attrs), span));
            }
        };
        if let Given::Markup(_) = given {
            return Err(name.error(format!("`{}` takes no markup", name.text)));
        }
        match (name.text.split_once(':'), name.text.as_str()) {
            (Some(("class", class)), _) => self.toggle(&name, class, given),
            (Some(("style", property)), _) => self.declaration(&name, property, given),
            (Some(("on", event)), _) => self.listener(&name, event, given),
            (Some(("bind", what)), _) => {
                html::check_binding(tag, what).map_err(|message| name.error(message))?;
                self.handle(&format!("bind_{what}"), &name, given, "signal")
            }
            (_, "ref") => self.handle("node_ref", &name, given, "node"),
            (_, "class" | "style") => self.class_list(&name, given),
            _ => self.plain_attribute(tag, &name, given),
        }
    }

    fn plain_attribute(&mut self, tag: Option<Tag>, name: &Name, given: Given) -> Result<Applied> {
        let takes = html::attribute(tag, &name.text).map_err(|message| name.error(message))?;
        let key = &name.text;
        let mut value = match given {
            Given::Value(value) => value,
            Given::Literal(literal) => {
                let text = literal_text(&literal, takes);
                let checked = text.as_ref().map_or(Ok(()), |text| takes.check(key, text));
                checked.map_err(|message| Error::new(literal.span(), message))?;
                return Ok(Applied::Literal(key.clone(), text.map(|text| takes.normalise(text))));
            }
            _ => return Ok(Applied::Literal(key.clone(), Some(Takes::when_bare(key).into()))),
        };
        let span = shape::start_of(&value.expr);
        if takes == Takes::Flag {
            let on = self.current(own!(bool), plain(name, Given::Value(value), "condition")?);
            return Ok(call("flag", own!(#key, #on), span));
        }
        shape::each_result(&mut value.expr, &mut |result| {
            if let Some(text) = shape::string(result) {
                self.check(takes.check(key, &text.value()).map_err(|m| Error::new(text.span(), m)));
            }
        });
        let write = self.closure(|this| {
            let (shown, out) = (this.shown(value), own!(out));
            quote_spanned!(generated(span)=> move |#out| __s::AttributeText::write(#shown, #out))
        });
        Ok(call("attribute", own!(#key, #write), span))
    }

    /// A closure that gives the `wanted` type from a value or a signal.
    fn current(&mut self, wanted: TokenStream, expr: Expr) -> TokenStream {
        let span = generated(shape::start_of(&expr));
        self.closure(|this| {
            let expr = this.rust(expr, Use::Moved);
            quote_spanned!(span=> move || __s::Current::<#wanted, _>::current(#expr))
        })
    }

    /// Compiles each string that `expr` can give, as classes or as an inline style.
    pub(super) fn compile_literals(&mut self, expr: &mut Expr, inline: bool) {
        shape::complete_ifs(expr, &syn::parse_quote!(""));
        shape::each_result(expr, &mut |result| {
            if let Some(text) = shape::string(result) {
                let compiled =
                    if inline { self.styles.inline(text) } else { self.styles.classes(text) };
                let classes = self.check(compiled);
                *result = Expr::Verbatim(own!(const { #classes }));
            } else if let Expr::Macro(call) = result
                && call.mac.path.is_ident("format")
            {
                let instead = match inline {
                    true => "use `style:name={value}` for each property that changes",
                    false => "use `class:name={condition}`, or an `if` or `match` of literals",
                };
                let message =
                    format!("this is compiled with the app, so it can't be formatted: {instead}");
                self.errors.push(Error::new_spanned(call, message));
            }
        });
    }

    fn class_list(&mut self, name: &Name, given: Given) -> Result<Applied> {
        let inline = name.text == "style";
        let layer = if inline { own!(__s::Layer::Style) } else { own!(__s::Layer::Class) };
        match given {
            Given::Literal(Lit::Str(text)) if inline => {
                Ok(Applied::Classes(layer, self.styles.inline(&text)?))
            }
            Given::Literal(Lit::Str(text)) => Ok(Applied::Class(self.styles.classes(&text)?)),
            Given::Value(Value { mut expr, spec: None, .. }) => {
                let span = shape::start_of(&expr);
                self.compile_literals(&mut expr, inline);
                let classes = self.current(own!(__s::style::Classes), *expr);
                Ok(call("classes", own!(#layer, #classes), span))
            }
            _ => Err(name.error(format!("`{0}` takes a string, as in `{0}=\"…\"`", name.text))),
        }
    }

    fn toggle(&mut self, name: &Name, class: &str, given: Given) -> Result<Applied> {
        let classes =
            self.styles.classes(&LitStr::new(class, name.span())).map_err(|e| name.error(e))?;
        if let Given::Nothing = given {
            return Ok(Applied::Classes(own!(__s::Layer::Toggle), classes));
        }
        let on = self.current(own!(bool), plain(name, given, "condition")?);
        Ok(call("toggle", own!(const { #classes }, #on), name.span()))
    }

    fn declaration(&mut self, name: &Name, property: &str, given: Given) -> Result<Applied> {
        if let Given::Literal(Lit::Str(text)) = &given {
            let style = LitStr::new(&format!("{property}: {}", text.value()), text.span());
            return Ok(Applied::Classes(own!(__s::Layer::Style), self.styles.inline(&style)?));
        }
        if let Given::Literal(Lit::Int(number)) = &given {
            // CSS, unlike Rust, takes `1` for a fraction too.
            let style = LitStr::new(&format!("{property}: {number}"), number.span());
            if let Ok(classes) = self.styles.inline(&style) {
                return Ok(Applied::Classes(own!(__s::Layer::Style), classes));
            }
        }
        let constructor = compile::declaration_constructor(property).map_err(|e| name.error(e))?;
        let constructor: TokenStream = constructor.parse()?;
        let expr = plain(name, given, "value")?;
        let span = shape::start_of(&expr);
        let declare = self.closure(|this| {
            let expr = this.rust(expr, Use::Moved);
            quote_spanned!(generated(span)=> move || #constructor(__s::Read(#expr).value()))
        });
        Ok(call("declare", declare, span))
    }

    fn listener(&mut self, name: &Name, event: &str, given: Given) -> Result<Applied> {
        html::check_event(event).map_err(|message| name.error(message))?;
        let event = syn::Ident::new(event, generated(name.span()));
        let mut handler = plain(name, given, "move |event| …")?;
        let (span, is_inert) = (shape::start_of(&handler), shape::is_inert(&handler));
        shape::move_closures(&mut handler);
        shape::each_result(&mut handler, &mut |result| {
            let wrapper = match result {
                Expr::Closure(closure) if !closure.inputs.is_empty() => "listener",
                _ => "any_listener",
            };
            let wrapper = syn::Ident::new(wrapper, generated(span));
            *result = Expr::Call(syn::ExprCall {
                attrs: Vec::new(),
                func: syn::parse_quote_spanned!(generated(span)=> __s::#wrapper),
                paren_token: syn::token::Paren(generated(span)),
                args: [Expr::Verbatim(own!(__s::on::#event)), result.clone()].into_iter().collect(),
            });
        });
        if is_inert {
            let handler = self.rust(handler, Use::Moved);
            return Ok(call("on", own!(#handler), span));
        }
        let make = self.closure(|this| {
            let handler = this.rust(handler, Use::Moved);
            own!(move || #handler)
        });
        Ok(call("on_live", own!(__s::on::#event, #make), span))
    }

    /// An attribute that takes a handle once: `ref` and `bind:`.
    fn handle(
        &mut self,
        method: &str,
        name: &Name,
        given: Given,
        example: &str,
    ) -> Result<Applied> {
        let expr = plain(name, given, example)?;
        let span = shape::start_of(&expr);
        if shape::is_inert(&expr) {
            return Ok(call(method, self.rust(expr, Use::Moved).into_token_stream(), span));
        }
        let apply = self.closure(|this| {
            let code =
                call(method, this.rust(expr, Use::Moved).into_token_stream(), span).into_code();
            own!(move |site| #code)
        });
        Ok(call("again", apply, span))
    }
}

/// The expression of an attribute that needs one, and takes no format spec.
fn plain(name: &Name, given: Given, example: &str) -> Result<Expr> {
    match given {
        Given::Value(Value { expr, spec: None, .. }) => Ok(*expr),
        Given::Value(value) => Err(value.error(format!("`{}` takes no format spec", name.text))),
        Given::Literal(lit) if !matches!(lit, Lit::Str(_)) => {
            Ok(Expr::Lit(syn::ExprLit { attrs: Vec::new(), lit }))
        }
        _ => Err(name.error(format!("`{0}` takes braces, as in `{0}={{{example}}}`", name.text))),
    }
}

fn literal_text(literal: &Lit, takes: Takes) -> Option<String> {
    Some(match literal {
        Lit::Bool(on) if takes == Takes::Flag => return on.value.then(String::new),
        Lit::Str(text) => text.value(),
        Lit::Int(number) => number.base10_digits().into(),
        Lit::Float(number) => number.base10_digits().into(),
        Lit::Char(character) => character.value().into(),
        other => other.to_token_stream().to_string(),
    })
}
