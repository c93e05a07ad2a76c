//! `#[component]`: the function takes one value of props, and that value has a builder.

mod prop;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{
    Error, FnArg, GenericParam, Generics, Ident, ItemFn, Result, ReturnType, Type, ext::IdentExt,
    parse_quote, visit_mut::VisitMut,
};

use prop::{Fallback, Prop};

pub fn expand(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let mut function: ItemFn = match syn::parse2(input.clone()) {
        Ok(function) => function,
        Err(error) => {
            let error = Error::new(error.span(), "`#[component]` goes on a function");
            return error.into_compile_error().into_iter().chain(input).collect();
        }
    };
    let mut errors = Vec::from_iter(check(&arguments, &function).err());
    let mut generics = function.sig.generics.clone();
    let mut anonymous = Anonymous::default();
    let inputs = std::mem::take(&mut function.sig.inputs);
    let typed = inputs.into_iter().filter_map(|input| match input {
        FnArg::Typed(argument) => Some(argument),
        FnArg::Receiver(_) => None,
    });
    let props: Vec<_> =
        typed.map(|argument| Prop::new(argument, &mut anonymous, &mut errors)).collect();
    if let Some(second) = props.iter().filter(|prop| prop.fallback == Fallback::Attrs).nth(1) {
        errors.push(Error::new(second.name.span(), "only one prop can be `#[prop(attrs)]`"));
    }
    function.attrs.push(parse_quote!(#[allow(non_snake_case)]));
    let errors = errors.into_iter().map(Error::into_compile_error);
    if props.is_empty() {
        return quote!(#(#errors)* #function);
    }

    generics.params.extend(anonymous.0);
    bound_generics(&mut generics, &props);
    let name = format_ident!("__{}Props", function.sig.ident, span = Span::call_site());
    let builder =
        Builder { name: &name, function: &function, generics: &generics, props: &props }.items();

    let arguments = generics.split_for_impl().1;
    let values = Ident::new("values", Span::mixed_site());
    let unpack = props.iter().enumerate().map(|(index, prop)| prop.unpack(&values, index));
    let unpack: Vec<syn::Stmt> = unpack.map(|statement| parse_quote!(#statement)).collect();
    function.block.stmts.splice(0..0, unpack);
    function.sig.inputs.push(parse_quote!(#name { values: #values, .. }: #name #arguments));
    function.sig.generics = generics.clone();
    let lines =
        ["", " # Props", ""].map(String::from).into_iter().chain(props.iter().map(Prop::doc));
    if function.attrs.iter().any(|attribute| attribute.path().is_ident("doc")) {
        function.attrs.extend(lines.map(|line| parse_quote!(#[doc = #line])));
    }
    quote!(#(#errors)* #function #builder)
}

fn check(arguments: &TokenStream, function: &ItemFn) -> Result<()> {
    let signature = &function.sig;
    let name = signature.ident.unraw().to_string();
    let fail = |tokens: &dyn ToTokens, message: &str| Err(Error::new_spanned(tokens, message));
    if !arguments.is_empty() {
        fail(arguments, "`#[component]` takes no arguments")
    } else if !name.starts_with(char::is_uppercase) {
        let words = name.split('_').map(|word| {
            let mut letters = word.chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
        });
        let name: String = words.collect();
        fail(&signature.ident, &format!("a component's name is capitalised: call it `{name}`"))
    } else if let Some(asyncness) = &signature.asyncness {
        fail(asyncness, "a component can't be `async`: start its work with `spawn_local`")
    } else if let Some(receiver) = signature.receiver() {
        fail(receiver, "a component is a free function: it takes no `self`")
    } else if matches!(signature.output, ReturnType::Default) {
        fail(&signature.ident, "a component returns its markup: add `-> View`")
    } else {
        Ok(())
    }
}

/// Gives each `impl Trait` and each elided lifetime of a prop a name.
#[derive(Default)]
struct Anonymous(Vec<GenericParam>);

impl VisitMut for Anonymous {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::ImplTrait(anonymous) => {
                let (name, bounds) = (format_ident!("__Impl{}", self.0.len()), &anonymous.bounds);
                self.0.push(parse_quote!(#name: #bounds));
                *ty = parse_quote!(#name);
            }
            // A view outlives the call, so what it borrows has to be static.
            Type::Reference(reference) => {
                reference.lifetime.get_or_insert_with(|| parse_quote!('static));
                self.visit_type_mut(&mut reference.elem);
            }
            Type::FnPtr(_) => {}
            _ => syn::visit_mut::visit_type_mut(self, ty),
        }
    }

    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }
}

/// Adds the bounds that markup needs of whatever it captures.
fn bound_generics(generics: &mut Generics, props: &[Prop]) {
    let mut added = Vec::new();
    for parameter in generics.type_params() {
        let name = Ident::new(&parameter.ident.to_string(), Span::call_site());
        let is_prop =
            props.iter().any(|prop| matches!(&prop.ty, Type::Path(ty) if ty.path.is_ident(&name)));
        let clone = is_prop.then(|| quote!(+ ::core::clone::Clone));
        added.push(parse_quote!(#name: 'static #clone));
    }
    generics.make_where_clause().predicates.extend::<Vec<syn::WherePredicate>>(added);
}

/// The props' type. It has a `bool` parameter for each required prop, which says if that is given.
struct Builder<'a> {
    name: &'a Ident,
    function: &'a ItemFn,
    generics: &'a Generics,
    props: &'a [Prop],
}

impl Builder<'_> {
    fn required(&self) -> impl Iterator<Item = &Prop> {
        self.props.iter().filter(|prop| prop.fallback == Fallback::Required)
    }

    /// The type, with `state` for the parameter of each required prop.
    fn with(&self, state: impl Fn(&Prop) -> TokenStream) -> TokenStream {
        let own = self.generics.params.iter().map(|parameter| match parameter {
            GenericParam::Lifetime(parameter) => parameter.lifetime.to_token_stream(),
            GenericParam::Type(parameter) => parameter.ident.to_token_stream(),
            GenericParam::Const(parameter) => parameter.ident.to_token_stream(),
        });
        let (name, states) = (self.name, self.required().map(state));
        quote!(#name<#(#own,)* #(#states),*>)
    }

    fn items(&self) -> TokenStream {
        let Self { name, props, .. } = *self;
        let (visibility, component) = (&self.function.vis, &self.function.sig.ident);
        let (own, _, bounds) = self.generics.split_for_impl();
        let mut declared = self.generics.clone();
        declared.params.extend(
            self.required()
                .map(Prop::flag)
                .map(|flag| -> GenericParam { parse_quote!(const #flag: bool = true) }),
        );
        let all = declared.split_for_impl().0;
        let (any, full) =
            (self.with(|prop| prop.flag().into_token_stream()), self.with(|_| quote!(true)));
        let empty = self.with(|_| quote!(false));
        let types = props.iter().map(|prop| &prop.ty);
        let parameters = self.generics.type_params().map(|parameter| &parameter.ident);
        let nones = props.iter().map(|_| quote!(::core::option::Option::None));
        let setters = props.iter().enumerate().map(|(index, prop)| self.setter(index, prop));

        let (checks, conditions): (Vec<_>, Vec<_>) = self
            .required()
            .map(|prop| {
                let (flag, prop) = (prop.flag(), prop.name.unraw());
                let message = format!("`<{component}>` is missing the prop `{prop}`");
                let label = format!("add `{prop}={{{{…}}}}`");
                let check = format_ident!("Has_{prop}", span = Span::call_site());
                let items = quote! {
                    #[diagnostic::on_unimplemented(message = #message, label = #label)]
                    pub trait #check {}
                    #[diagnostic::do_not_recommend]
                    impl #check for __s::Given<true> {}
                };
                (items, quote!(__s::Given<#flag>: #check))
            })
            .unzip();
        let forwards =
            props.iter().position(|prop| prop.fallback == Fallback::Attrs).map(|index| {
                let index = syn::Index::from(index);
                quote! {
                    #[diagnostic::do_not_recommend]
                    impl #all __s::Forwards for #any #bounds {
                        fn __attrs(&mut self) -> &mut __s::Attrs {
                            self.values.#index.get_or_insert_default()
                        }
                    }
                }
            });

        quote! {
            #[doc(hidden)]
            #[allow(clippy::type_complexity, private_bounds, non_upper_case_globals)]
            #visibility struct #name #declared #bounds {
                values: (#(::core::option::Option<#types>,)*),
                types: ::core::marker::PhantomData<fn(#(#parameters),*)>,
            }

            #[allow(
                clippy::all, dead_code, missing_docs, non_camel_case_types, non_upper_case_globals,
                private_bounds, private_interfaces, unused_imports
            )]
            const _: () = {
                use ::strata::__private::{self as __s, Otherwise as _};

                impl #own __s::Props for #full #bounds {
                    type Empty = #empty;

                    fn empty() -> Self::Empty {
                        #name { values: (#(#nones,)*), types: __s::PhantomData }
                    }
                }

                impl #all #any #bounds {
                    #(#setters)*

                    pub fn __finish(self) -> #full where #(#conditions),* {
                        #name { values: self.values, types: self.types }
                    }
                }

                #(#checks)*
                #forwards
            };
        }
    }

    fn setter(&self, index: usize, prop: &Prop) -> Option<TokenStream> {
        let (name, method, ty) = (self.name, &prop.setter, &prop.ty);
        let next = self.with(|other| match other.name == prop.name {
            true => quote!(true),
            false => other.flag().into_token_stream(),
        });
        let (index, (kind, compare, same)) = (syn::Index::from(index), prop.kind());
        (prop.fallback != Fallback::Attrs).then(|| {
            quote! {
                pub fn #method(self) -> __s::Setter<#kind, #ty, #next, #compare> {
                    __s::Setter::new(
                        #name { values: self.values, types: self.types },
                        |props, value| props.values.#index = ::core::option::Option::Some(value),
                        #same,
                    )
                }
            }
        })
    }
}
