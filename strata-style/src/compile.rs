//! Compiles classes and `style` attributes, for the macros.
//!
//! A class is split into its variants and its utility. The utility's row in a table gives CSS text,
//! which is lexed, expanded to longhands and checked by computing it; the variants give selectors.
//!
//! ```
//! use strata_style::compile::{Theme, classes};
//!
//! let errors = classes("p-4 bg-slate-90", &Theme::default()).unwrap_err();
//! assert_eq!(errors[0].message, "unknown class `bg-slate-90`; did you mean `bg-slate-900`?");
//! assert_eq!(errors[0].range, 4..15);
//! ```

mod declaration;
mod lex;
mod order;
mod query;
mod selector;
mod sheet;
mod shorthand;
mod suggest;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod utilities;
mod utility;
mod variant;

use std::ops::Range;

use self::sheet::SheetBuilder;
pub use self::theme::Theme;
use crate::{Classes, ComputedStyle, Declaration, SharedStyle, cascade};

const CRATE: &str = "::strata::__private::style";

/// A class, declaration or theme that does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// One lower-case line that names the offender and ends with any suggestion.
    pub message: String,
    /// The offender's bytes in the input.
    pub range: Range<usize>,
    /// What was probably meant.
    pub suggestion: Option<String>,
}

/// An [`Error`] that does not know its place yet.
#[derive(Clone, Debug)]
struct Problem {
    message: String,
    suggestion: Option<String>,
}

impl Problem {
    fn unknown(kind: &str, name: &str, suggestion: Option<String>) -> Self {
        Self { message: format!("unknown {kind} `{name}`"), suggestion }
    }

    /// `part` is a slice of `input`.
    fn at(self, part: &str, input: &str) -> Error {
        let start = part.as_ptr().addr() - input.as_ptr().addr();
        let message = match &self.suggestion {
            Some(suggestion) => format!("{}; did you mean `{suggestion}`?", self.message),
            None => self.message,
        };
        Error { message, range: start..start + part.len(), suggestion: self.suggestion }
    }
}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self { message, suggestion: None }
    }
}

type Outcome<T> = Result<T, Problem>;

/// The Rust source of a constant `Classes` expression for a `class` attribute.
pub fn classes(text: &str, theme: &Theme) -> Result<String, Vec<Error>> {
    class_list(text, theme).map(source)
}

/// The Rust source of a constant `Classes` expression for a `style` attribute.
pub fn inline_style(text: &str, theme: &Theme) -> Result<String, Vec<Error>> {
    style_list(text, theme).map(source)
}

fn source(classes: Classes) -> String {
    format!("{{ use {CRATE}::compiled::*; Classes::new(&{:?}) }}", classes.0)
}

/// The value that the source from [`classes`] makes. It is kept until the process ends, once for
/// each distinct text and theme.
pub fn class_list(text: &str, theme: &Theme) -> Result<Classes, Vec<Error>> {
    SheetBuilder::compile("class", text, theme, text.split_whitespace(), SheetBuilder::add_class)
}

/// The value that the source from [`inline_style`] makes, kept as [`class_list`] keeps its own.
pub fn style_list(text: &str, theme: &Theme) -> Result<Classes, Vec<Error>> {
    let declarations = text::split(text, ';').map(str::trim).filter(|part| !part.is_empty());
    SheetBuilder::compile("style", text, theme, declarations, SheetBuilder::add_inline)
}

/// The Rust source that, followed by `(value)`, makes the `Declaration` of `style:NAME={value}`.
pub fn declaration_constructor(name: &str) -> Result<String, Error> {
    let identifier = name.replace('-', "_");
    if name.starts_with("--") {
        declaration::check_variable(name, &Theme::default())
            .map_err(|problem| problem.at(name, name))?;
        Ok(format!("(|value| {CRATE}::Declaration::variable({name:?}, value))"))
    } else if Declaration::NAMES.contains(&identifier.as_str()) {
        Ok(format!("{CRATE}::Declaration::{identifier}"))
    } else {
        let names = Declaration::NAMES.iter().map(|name| name.replace('_', "-"));
        let problem = match shorthand::targets_of(name) {
            Some(_) => format!(
                "`style:{name}` takes no live value; switch classes, or use a variable: `[{name}:var(--x)]` with `style:--x={{…}}`"
            )
            .into(),
            None => Problem::unknown("property", name, suggest::closest(name, names)),
        };
        Err(problem.at(name, name))
    }
}

/// The style that `classes` give an inline box inside `parent`, for tests that have no document.
/// Classes with variants do not apply.
///
/// # Panics
///
/// If a class does not compile.
pub fn computed(classes: &str, parent: &ComputedStyle) -> SharedStyle {
    match class_list(classes, &Theme::default()) {
        Ok(classes) => cascade::without_document(classes, parent),
        Err(errors) => panic!("{}", errors[0]),
    }
}
