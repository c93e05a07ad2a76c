//! `@media`, `@container` and `@supports` conditions.

use super::{Outcome, Theme, declaration, lex, selector::NEVER, shorthand, text};
use crate::compiled::{Comparison, Condition, Selector, Slice};

const ALWAYS: Selector = Selector::AllOf(Slice(&[]));

/// A size in a query, where an `em` is 16 pixels.
pub(super) fn pixels(length: &str, theme: &Theme) -> Outcome<f32> {
    let pixels = lex::read(&lex::lex(length, theme)?, |reader| reader.length());
    Ok(pixels.ok_or_else(|| format!("`{length}` is not a length"))?)
}

pub(super) fn not(selector: Selector) -> Selector {
    match selector {
        NEVER => ALWAYS,
        ALWAYS => NEVER,
        _ => Selector::Not(text::keep(vec![selector])),
    }
}

/// The test that an at-rule's prelude, such as `@media (width >= 40rem)`, stands for.
pub(super) fn at_rule(prelude: &str, theme: &Theme) -> Outcome<Selector> {
    let end = prelude.find([' ', '(']).unwrap_or(prelude.len());
    let (keyword, condition) = (&prelude[..end], prelude[end..].trim());
    match keyword {
        "@starting-style" => Ok(Selector::Starting),
        "@media" => logic(condition, &|feature| media_feature(feature, theme, &Selector::Media)),
        "@supports" => {
            logic(condition, &|feature| Ok(if supports(feature, theme) { ALWAYS } else { NEVER }))
        }
        "@container" => {
            let (name, condition) = condition.split_at(condition.find('(').unwrap_or(0));
            let name = text::intern(name.trim());
            logic(condition, &|feature| {
                media_feature(feature, theme, &|test| Selector::Container(name, test))
            })
        }
        _ => Err(format!("Strata does not support `{keyword}`").into()),
    }
}

/// `and`, `or` and `not` over features.
fn logic(condition: &str, feature: &dyn Fn(&str) -> Outcome<Selector>) -> Outcome<Selector> {
    let spaced =
        condition.replace(")and(", ") and (").replace(")or(", ") or (").replace("not(", "not (");
    let terms: Vec<_> =
        text::split(&spaced, ' ').filter(|term| !matches!(*term, "" | "only")).collect();
    let is_any = terms.contains(&"or");
    let term = |term: &str| match term.strip_prefix('(').and_then(|term| term.strip_suffix(')')) {
        Some(inner) if inner.starts_with('(') || inner.starts_with("not ") => logic(inner, feature),
        inner => feature(inner.unwrap_or(term).trim()),
    };
    match terms[..] {
        ["not", ..] => logic(&terms[1..].join(" "), feature).map(not),
        [] => Err("the condition is empty".to_owned().into()),
        [only] => term(only),
        _ => {
            let operands = terms.iter().filter(|term| !matches!(**term, "and" | "or"));
            let operands =
                text::keep(operands.map(|operand| term(operand)).collect::<Outcome<_>>()?);
            Ok(if is_any { Selector::AnyOf(operands) } else { Selector::AllOf(operands) })
        }
    }
}

fn supports(feature: &str, theme: &Theme) -> bool {
    match feature.contains(':') {
        true => declaration::lower(feature, theme).is_ok(),
        false => shorthand::targets_of(feature).is_some(),
    }
}

fn media_feature(
    feature: &str,
    theme: &Theme,
    test: &dyn Fn(Condition) -> Selector,
) -> Outcome<Selector> {
    let is_sign = |c: char| matches!(c, ':' | '<' | '>' | '=');
    let (name, rest) = feature.split_at(feature.find(is_sign).unwrap_or(feature.len()));
    let (sign, value) = rest.split_at(rest.len() - rest.trim_start_matches(is_sign).len());
    let (name, value) = (name.trim(), value.trim());
    let (axis, sign) = match (name.split_once('-'), sign) {
        (Some(("min", axis)), ":") => (axis, ">="),
        (Some(("max", axis)), ":") => (axis, "<="),
        _ => (name, sign),
    };
    let compare = |comparison| {
        let limit = pixels(value, theme)?;
        Outcome::Ok(test(if axis == "width" {
            Condition::Wider(comparison, limit)
        } else {
            Condition::Taller(comparison, limit)
        }))
    };
    Ok(match (axis, sign, value) {
        ("width" | "height", ">=", _) => compare(Comparison::AtLeast)?,
        ("width" | "height", ">", _) => compare(Comparison::Above)?,
        ("width" | "height", "<", _) => not(compare(Comparison::AtLeast)?),
        ("width" | "height", "<=", _) => not(compare(Comparison::Above)?),
        ("orientation", _, "portrait") => test(Condition::Portrait),
        ("orientation", _, "landscape") => not(test(Condition::Portrait)),
        ("prefers-color-scheme", _, "dark") => test(Condition::Dark),
        ("prefers-color-scheme", _, "light") => not(test(Condition::Dark)),
        ("prefers-reduced-motion", _, "reduce" | "") => test(Condition::ReducedMotion),
        ("prefers-reduced-motion", _, "no-preference") => not(test(Condition::ReducedMotion)),
        // A Strata window is on a screen with a mouse, in its own colours.
        ("screen" | "all", ..)
        | ("hover" | "any-hover", _, "hover" | "")
        | ("pointer" | "any-pointer", _, "fine" | "")
        | ("forced-colors" | "inverted-colors", _, "none")
        | ("prefers-contrast", _, "no-preference") => ALWAYS,
        ("print" | "hover" | "any-hover" | "pointer" | "any-pointer", ..)
        | ("forced-colors" | "inverted-colors" | "prefers-contrast" | "scripting", ..) => NEVER,
        _ => return Err(format!("Strata does not support the query `{feature}`").into()),
    })
}
