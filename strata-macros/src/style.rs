//! Class and style literals, compiled by `strata-style` under the app's `strata.css`.

use std::{cell::RefCell, path::PathBuf, rc::Rc};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use strata_style::compile::{self, Theme};
use syn::{Error, LitStr, Result};

thread_local! {
    /// The last `strata.css` and what it parsed to: a crate's macros all use the same one.
    static PARSED: RefCell<Option<(String, Rc<Theme>)>> = const { RefCell::new(None) };
}

pub struct Styles {
    theme: Rc<Theme>,
    file: Option<PathBuf>,
}

impl Styles {
    /// Reads the `strata.css` beside the manifest of the crate being compiled, if there is one.
    pub fn load() -> Result<Self> {
        Self::load_from(std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from))
    }

    fn load_from(folder: Option<PathBuf>) -> Result<Self> {
        let file = folder.map(|folder| folder.join("strata.css")).filter(|file| file.exists());
        let fail = |message: String| Error::new(Span::call_site(), message);
        let css = file.as_ref().map(std::fs::read_to_string).transpose();
        let css = css.map_err(|error| fail(format!("can't read strata.css: {error}")))?;
        let css = css.unwrap_or_default();
        let theme = PARSED.with_borrow_mut(|parsed| match parsed {
            Some((text, theme)) if *text == css => Ok(theme.clone()),
            _ => {
                let theme = Theme::parse(&css).map_err(|error| {
                    let before = css.bytes().take(error.range.start);
                    let line = 1 + before.filter(|&byte| byte == b'\n').count();
                    fail(format!("strata.css, line {line}: {error}"))
                })?;
                Ok(parsed.insert((css, Rc::new(theme))).1.clone())
            }
        });
        theme.map(|theme| Self { theme, file })
    }

    /// An item that makes cargo rebuild the crate when `strata.css` is edited.
    pub fn dependency(&self) -> Option<TokenStream> {
        let path = self.file.as_ref()?.to_str()?;
        Some(quote!(
            const _: &[u8] = ::core::include_bytes!(#path);
        ))
    }

    pub fn classes(&self, text: &LitStr) -> Result<TokenStream> {
        constant(compile::classes(&text.value(), &self.theme), text)
    }

    pub fn inline(&self, text: &LitStr) -> Result<TokenStream> {
        constant(compile::inline_style(&text.value(), &self.theme), text)
    }
}

fn constant(
    compiled: std::result::Result<String, Vec<compile::Error>>,
    text: &LitStr,
) -> Result<TokenStream> {
    let errors = match compiled {
        Ok(source) => return Ok(source.parse()?),
        Err(errors) => errors,
    };
    let located = errors.into_iter().map(|error| {
        // Only a nightly compiler can point into a literal.
        let part = text.token().subspan(error.range.start + 1..error.range.end + 1);
        Error::new(part.unwrap_or(text.span()), error)
    });
    let all = located.reduce(|mut all, error| {
        all.combine(error);
        all
    });
    Err(all.unwrap_or_else(|| Error::new(text.span(), "this does not compile")))
}

pub fn classes_macro(input: TokenStream) -> TokenStream {
    let expansion = || {
        let text: LitStr = syn::parse2(input).map_err(|error| {
            Error::new(error.span(), "expected one string literal, as in `classes!(\"p-4\")`")
        })?;
        let styles = Styles::load()?;
        let (dependency, classes) = (styles.dependency(), styles.classes(&text)?);
        Ok(quote!({ #dependency const { #classes } }))
    };
    expansion().unwrap_or_else(|error: Error| {
        let error = error.into_compile_error();
        quote!({ #error ::strata::__private::style::Classes::EMPTY })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_theme_is_read_again_when_it_changes() {
        let folder = std::env::temp_dir().join(format!("strata-theme-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        let load = |css: &str| {
            std::fs::write(folder.join("strata.css"), css).unwrap();
            Styles::load_from(Some(folder.clone()))
        };
        let class = LitStr::new("bg-brand", Span::call_site());
        assert!(load("").unwrap().classes(&class).is_err());
        let branded = load("\u{feff}@theme {\r\n--color-brand: #123456;\r\n}").unwrap();
        assert!(branded.classes(&class).is_ok());
        assert!(branded.dependency().unwrap().to_string().contains("strata.css"));
        let error = load("\n@thme {}").err().unwrap().to_string();
        assert!(error.starts_with("strata.css, line 2: "), "{error}");
        std::fs::remove_dir_all(folder).unwrap();
    }
}
