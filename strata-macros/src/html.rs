//! The elements, attributes and events that Strata honours. Each check's error is its message.

mod attributes;
mod events;
#[cfg(feature = "3d")]
mod shader;
mod svg;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use strata_style::Tag;
use syn::Ident;

pub use attributes::{Takes, attribute};
pub use events::check_event;
pub use svg::is_presentation;

use crate::suggest::did_you_mean;

pub type Checked<T = ()> = Result<T, String>;

/// `what`, followed by a suggestion if there is one.
fn unknown<'a>(what: String, written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match did_you_mean(written, known) {
        Some(hint) => format!("{what}: {hint}"),
        None => what,
    }
}

pub fn is_void(name: &str) -> bool {
    Tag::from_name(name).is_some_and(Tag::is_void)
}

/// The element called `name`, if it can stand in `parent`.
pub fn tag(name: &str, parent: Option<Tag>) -> Checked<Tag> {
    let Some(tag) = Tag::from_name(name) else {
        let instead = match name {
            "html" | "body" | "head" => "the window is the page, so keep only what is in the body",
            "style" | "link" => "use classes, and `strata.css` for theme tokens",
            "script" | "noscript" => "use Rust, in `on:click={…}` and the like",
            "template" | "slot" => "use a component",
            "video" | "audio" | "iframe" | "embed" | "object" => "Strata embeds no media or pages",
            "source" => "an `<img>` shows its own `src`",
            _ => {
                let known = Tag::ALL.iter().map(|tag| tag.name());
                return Err(unknown(format!("unknown element `<{name}>`"), name, known));
            }
        };
        return Err(format!("`<{name}>` is not supported: {instead}"));
    };
    if tag.is_svg() && !cfg!(feature = "svg") {
        return Err(format!("`<{name}>` needs the cargo feature `svg` of strata"));
    }
    match parent.map(Tag::is_svg) {
        Some(false) if tag.is_svg() && tag != Tag::Svg => {
            Err(format!("`<{name}>` draws nothing here: put it in an `<svg>`"))
        }
        Some(true) if !tag.is_svg() => {
            Err(format!("`<{name}>` can't be drawn in an `<svg>`: move it out"))
        }
        _ => Ok(tag),
    }
}

pub fn check_binding(tag: Option<Tag>, what: &str) -> Checked {
    match (what, tag) {
        ("value", None | Some(Tag::Input | Tag::Textarea | Tag::Select)) => Ok(()),
        ("checked", None | Some(Tag::Input)) => Ok(()),
        ("value", _) => Err("`bind:value` goes on `<input>`, `<textarea>` or `<select>`".into()),
        ("checked", _) => Err("`bind:checked` goes on `<input>`".into()),
        _ => Err(format!("`bind:{what}` does not exist: use `bind:value` or `bind:checked`")),
    }
}

/// Checks a string that one of the 3D elements will parse.
pub fn check_3d_literal(component: &str, prop: &str, text: &str) -> Checked {
    const COLOURED: &[&str] = &[
        "AmbientLight",
        "HemisphereLight",
        "DirectionalLight",
        "PointLight",
        "SpotLight",
        "StandardMaterial",
        "BasicMaterial",
        "ShaderMaterial",
        "Fog",
        "Line",
        "Points",
        "Grid",
        "Mesh",
        "Instances",
        "Model",
        "Node",
    ];
    let is_colour = || strata_style::types::Color::from_hex(text).is_some();
    match (component, prop) {
        #[cfg(feature = "3d")]
        ("ShaderMaterial", "wgsl" | "vertex" | "fragment") => shader::check(prop, text),
        ("Canvas3D", "tone_mapping") => Takes::OneOf("none neutral aces").check(prop, text),
        ("Canvas3D", "environment")
            if !(matches!(text, "none" | "studio") || text.ends_with(".hdr") || is_colour()) =>
        {
            Err("`environment` takes `\"none\"`, `\"studio\"`, a colour or an `.hdr` file".into())
        }
        (_, "color" | "emissive" | "ground_color" | "outline" | "fallback")
            if COLOURED.contains(&component) && !is_colour() =>
        {
            Err(format!("`{text}` is not a colour: write it as `\"#rrggbb\"`"))
        }
        _ => Ok(()),
    }
}

/// The name of the method that sets a prop or attribute, raw if that is a keyword.
pub fn method(name: &str, span: Span) -> Option<Ident> {
    let mut ident: Ident =
        syn::parse_str(name).or_else(|_| syn::parse_str(&format!("r#{name}"))).ok()?;
    ident.set_span(span);
    Some(ident)
}

/// Calls `callback!` with the names that could be either a prop or something to forward.
pub fn forwarded_names(callback: TokenStream) -> TokenStream {
    let span = Span::call_site();
    let entries = |flags: bool| -> TokenStream {
        let names = attributes::html_names().filter(|&(_, takes)| (takes == Takes::Flag) == flags);
        let methods = names.filter_map(|(name, _)| Some((method(name, span)?, name)));
        methods.map(|(method, name)| quote!(#method = #name)).collect()
    };
    let (text, flags) = (entries(false), entries(true));
    let events = events::all().map(|(name, data)| {
        let (method, name) = (Ident::new(&format!("on_{name}"), span), Ident::new(name, span));
        let data: TokenStream = data.parse().expect("it is a type");
        quote!(#method = #name: #data,)
    });
    quote!(#callback! { text { #text } flags { #flags } events { #(#events)* } })
}
