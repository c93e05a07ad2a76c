//! Takes class names and CSS text apart.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Mutex, PoisonError},
};

use crate::compiled::Slice;

/// A copy that lasts for ever, made once for each distinct text.
pub(super) fn intern(text: &str) -> &'static str {
    static INTERNED: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
    interned.get(text).copied().unwrap_or_else(|| {
        let text = text.to_owned().leak();
        interned.insert(text);
        text
    })
}

pub(super) fn keep<T>(items: Vec<T>) -> Slice<T> {
    Slice(Box::leak(items.into_boxed_slice()))
}

/// The same in every process of one build.
pub(super) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(super) fn class_hash(name: &str) -> u32 {
    fingerprint(name) as u32
}

/// Splits at each `separator` that is outside brackets and quotes.
pub(super) fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut escaped) = (0_usize, None, false);
    text.split(move |character| {
        match character {
            _ if std::mem::take(&mut escaped) => {}
            '\\' => escaped = true,
            _ if quote.is_some() => quote = quote.filter(|&open| open != character),
            '"' | '\'' => quote = Some(character),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => return depth == 0 && character == separator,
        }
        false
    })
}

/// Splits `bg-black/50` into the name and its modifier.
pub(super) fn modifier(text: &str) -> (&str, Option<&str>) {
    let name = split(text, '/').next().unwrap_or(text);
    (name, text.get(name.len() + 1..))
}

pub(super) fn is_integer(text: &str) -> bool {
    text.parse::<u32>().is_ok_and(|number| number.to_string() == text)
}

/// A plain decimal that is not negative, such as `2.5`.
pub(super) fn decimal(text: &str) -> Option<f32> {
    text.parse::<f32>().ok().filter(|number| {
        number.is_finite() && number.is_sign_positive() && number.to_string() == text
    })
}

/// The CSS that `[…]` or `(--variable)` stands for, and any type hint in front of it.
pub(super) fn arbitrary(text: &str) -> Option<(Option<&str>, String)> {
    let variable = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let inner = variable.or_else(|| brackets(text))?;
    let is_hint = |hint: &str| hint.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let (hint, value) = match inner.split_once(':') {
        Some((hint, value)) if is_hint(hint) => (Some(hint), value),
        _ => (None, inner),
    };
    match variable {
        _ if value.is_empty() || split(value, ';').count() > 1 => None,
        Some(_) => value.starts_with("--").then(|| (hint, decode(&format!("var({value})")))),
        None => Some((hint, decode(value))),
    }
}

pub(super) fn brackets(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

/// Turns underscores into spaces, and spaces out the sums in `calc(100%-1rem)`.
pub(super) fn decode(text: &str) -> String {
    let mut out = String::new();
    // For each open bracket, the function that it is in.
    let mut functions: Vec<String> = Vec::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let function = functions.last().map_or("", String::as_str);
        let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | '%');
        let word = &out[out.trim_end_matches(is_in_word).len()..];
        match character {
            '\\' if characters.next_if_eq(&'_').is_some() => out.push('_'),
            '_' if function == "url" || (function == "var" && word.starts_with("--")) => {
                out.push('_')
            }
            '_' => out.push(' '),
            '+' | '-' if matches!(function, "calc" | "min" | "max" | "clamp") => {
                let is_number = word
                    .trim_start_matches('-')
                    .starts_with(|c: char| c.is_ascii_digit() || c == '.');
                let follows_operand = (is_number && !word.ends_with('e')) || out.ends_with(')');
                out.extend(if follows_operand {
                    vec![' ', character, ' ']
                } else {
                    vec![character]
                });
            }
            '(' => {
                functions.push(if word.is_empty() { function } else { word }.to_owned());
                out.push('(');
            }
            ')' => {
                functions.pop();
                out.push(')');
            }
            _ => out.push(character),
        }
    }
    out
}

/// The pairs in a list such as `"flex hidden=none"`. An underscore in a value is a space.
pub(super) fn words(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split_whitespace().map(|word| word.split_once('=').unwrap_or((word, word)))
}
