//! The macros of Strata. Use them through `strata::prelude`.

mod captures;
mod component;
mod expand;
mod html;
mod markup;
mod style;
mod suggest;

use proc_macro::TokenStream;

/// Compiles markup into a `View` or a `View3D`.
///
/// Elements and attributes have their HTML and SVG names, and capitalised tags are components.
/// What stands in braces is live: it reruns when a signal that it read changes. `docs/markup.md`
/// has the whole syntax.
#[proc_macro]
pub fn rsx(input: TokenStream) -> TokenStream {
    expand::rsx(input.into()).into()
}

/// Makes a function usable as a tag in `rsx!`, with its arguments as props.
///
/// | On an argument | Meaning |
/// | --- | --- |
/// | `#[prop(default)]`, `#[prop(default = value)]` | It may be left out |
/// | `#[prop(into)]` | It takes whatever converts by `Into` |
/// | `#[prop(attrs)]` | This `Attrs` takes the attributes and events that no prop does |
///
/// An `Option`, `children` and `class` may always be left out.
#[proc_macro_attribute]
pub fn component(arguments: TokenStream, function: TokenStream) -> TokenStream {
    component::expand(arguments.into(), function.into()).into()
}

/// Compiles a string of Tailwind classes into a constant `Classes`.
#[proc_macro]
pub fn classes(input: TokenStream) -> TokenStream {
    style::classes_macro(input.into()).into()
}

/// Calls the given macro with the names that a component can forward.
#[doc(hidden)]
#[proc_macro]
pub fn forwarded_names(callback: TokenStream) -> TokenStream {
    html::forwarded_names(callback.into()).into()
}
