//! From the text of declarations to checked longhands.

use super::{Outcome, Problem, Theme, lex, shorthand, suggest, text};
use crate::{
    ComputedStyle,
    cascade::Variables,
    compiled::{Target, Token},
    property::Property,
    read::Context,
};

/// Properties whose right effect in a Strata window is none: they tune a browser's rendering,
/// printing or space-taking scrollbars.
const WITHOUT_EFFECT: &[&str] = &[
    "-webkit-box-orient",
    "-webkit-font-smoothing",
    "-webkit-overflow-scrolling",
    "-webkit-tap-highlight-color",
    "-webkit-text-size-adjust",
    "-webkit-touch-callout",
    "-webkit-user-drag",
    "break-after",
    "break-before",
    "break-inside",
    "enable-background",
    "forced-color-adjust",
    "print-color-adjust",
    "scrollbar-gutter",
    "text-rendering",
    "text-size-adjust",
    "will-change",
];

/// Declarations that ask for what Strata always does.
const ALWAYS_TRUE: &[(&str, &str)] = &[
    ("backface-visibility", "visible"),
    ("background-attachment", "scroll"),
    ("column-fill", "balance"),
    ("contain", "none"),
    ("content-visibility", "visible"),
    ("font-stretch", "normal"),
    ("list-style-image", "none"),
    ("overflow-anchor", "none"),
    ("perspective", "none"),
    ("transform-style", "flat"),
    ("writing-mode", "horizontal-tb"),
    ("zoom", "1"),
];

/// Values that come to the same as another one.
const SYNONYMS: &[(&str, &str, &str)] = &[
    ("animation-duration", "auto", "0s"),
    ("appearance", "button", "auto"),
    ("appearance", "menulist", "auto"),
    ("appearance", "textfield", "auto"),
    ("color-scheme", "dark only", "dark"),
    ("color-scheme", "light only", "light"),
    ("display", "-webkit-box", "flow-root"),
    ("font-style", "oblique", "italic"),
    ("grid-auto-flow", "dense", "row dense"),
    ("image-rendering", "crisp-edges", "pixelated"),
    ("list-style-type", "lower-latin", "lower-alpha"),
    ("list-style-type", "upper-latin", "upper-alpha"),
    ("mask-composite", "xor", "exclude"),
    ("overflow", "overlay", "auto"),
    ("pointer-events", "all", "auto"),
    ("position", "-webkit-sticky", "sticky"),
    ("scroll-snap-type", "both", "both proximity"),
    ("scroll-snap-type", "x", "x proximity"),
    ("scroll-snap-type", "y", "y proximity"),
];

#[derive(Clone)]
pub(super) struct Longhand {
    pub target: Target,
    pub value: Vec<Token>,
}

/// Compiles `name: value; …`.
pub(super) fn lower(css: &str, theme: &Theme) -> Outcome<Vec<Longhand>> {
    let mut longhands = Vec::new();
    let mut origins = Vec::new();
    for declaration in text::split(css, ';').map(str::trim).filter(|part| !part.is_empty()) {
        let (name, value) =
            declaration.split_once(':').ok_or_else(|| format!("`{declaration}` has no `:`"))?;
        let (name, value) = (name.trim(), value.trim());
        longhands.extend(expand(name, value, theme)?);
        origins.resize(longhands.len(), (name, value));
    }

    let mut variables = Variables::default();
    for Longhand { target, value } in &longhands {
        if let Target::Custom(name) = target {
            variables.declare(name, value);
        }
    }
    for (Longhand { target, value }, (name, text)) in longhands.iter().zip(origins) {
        let (Target::Longhand(property) | Target::Logical(property, _)) = *target else { continue };
        // What a variable from elsewhere holds is known only at run time.
        if variables
            .substitute(value, &mut Vec::new())
            .is_some_and(|value| !accepts(property, value))
        {
            return Err(invalid(name, text));
        }
    }
    Ok(longhands)
}

fn invalid(name: &str, value: &str) -> Problem {
    match value.contains("var(--tw-") {
        true => format!("its value is not one that Strata supports for `{name}`").into(),
        false => format!("`{value}` is not a value that Strata supports for `{name}`").into(),
    }
}

fn expand(name: &str, value: &str, theme: &Theme) -> Outcome<Vec<Longhand>> {
    if name.starts_with("--") {
        check_variable(name, theme)?;
        return Ok(vec![Longhand {
            target: Target::Custom(text::intern(name)),
            value: lex::lex(value, theme)?,
        }]);
    }
    let name = name.to_ascii_lowercase();
    let is_for_other_browsers =
        ["-moz-", "-ms-", "-o-"].iter().any(|prefix| name.starts_with(prefix));
    if is_for_other_browsers
        || WITHOUT_EFFECT.contains(&&*name)
        || ALWAYS_TRUE.contains(&(&name, value))
    {
        return Ok(Vec::new());
    }
    let name = name.strip_prefix("-webkit-").unwrap_or(&name);
    if (name, value) == ("word-break", "break-word") {
        return expand("overflow-wrap", "anywhere", theme);
    }
    if shorthand::targets_of(name).is_none() {
        let message = format!("Strata does not support the property `{name}`");
        return Err(Problem { message, suggestion: suggest::closest(name, shorthand::names()) });
    }
    let same =
        SYNONYMS.iter().find(|(property, written, _)| (*property, *written) == (name, value));
    let value = same.map_or(value, |(.., meant)| meant);
    shorthand::expand(name, &lex::lex(value, theme)?).ok_or_else(|| invalid(name, value))
}

pub(super) fn check_variable(name: &str, theme: &Theme) -> Outcome<()> {
    match theme.is_fixed(name) {
        true => Err(format!(
            "`{name}` is a theme token that is fixed at build time; set it in `strata.css`"
        )
        .into()),
        false => Ok(()),
    }
}

/// `inherit`, `initial` or `unset`.
pub(super) fn is_css_wide(value: &[Token]) -> bool {
    matches!(value, [Token::Word("inherit" | "initial" | "unset")])
}

pub(super) fn accepts(property: Property, value: &[Token]) -> bool {
    is_css_wide(value)
        || ComputedStyle::default().assign(property, value, &Context::default()).is_some()
}
