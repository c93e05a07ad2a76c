//! Compiles classes and `style` attributes, for the macros.

use std::ops::Range;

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

/// Tailwind's default design tokens, and those of an app's `strata.css`.
#[derive(Clone, Debug, Default)]
pub struct Theme {}

impl Theme {
    /// The default theme, extended by the text of a `strata.css`.
    pub fn parse(_css: &str) -> Result<Self, Error> {
        Ok(Self {})
    }
}

const EMPTY: &str = "::strata::__private::style::Classes::EMPTY";

/// The Rust source of a constant `Classes` expression for a `class` attribute.
pub fn classes(_text: &str, _theme: &Theme) -> Result<String, Vec<Error>> {
    Ok(EMPTY.into())
}

/// The Rust source of a constant `Classes` expression for a `style` attribute.
pub fn inline_style(_text: &str, _theme: &Theme) -> Result<String, Vec<Error>> {
    Ok(EMPTY.into())
}

/// The Rust source that, followed by `(value)`, makes the `Declaration` of `style:NAME={value}`.
pub fn declaration_constructor(name: &str) -> Result<String, Error> {
    Ok(format!("::strata::__private::style::Declaration::{}", name.replace('-', "_")))
}
