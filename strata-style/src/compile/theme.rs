//! Design tokens, and the rest of `strata.css`.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

use cssparser::{Parser, Token as Css};

use super::{Error, Outcome, Problem, declaration, lex, selector, sheet, text};

const SHADES: [u16; 11] = [50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 950];

/// Tailwind's default design tokens, and what an app's `strata.css` adds. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Theme(pub(super) Arc<Definitions>);

#[derive(Clone, Debug, Default)]
pub(super) struct Definitions {
    /// A hash of `strata.css`.
    pub id: u64,
    tokens: BTreeMap<String, String>,
    /// The tokens that stay variables at run time.
    live: BTreeSet<String>,
    /// For each name, the offsets and declarations of its steps.
    pub keyframes: BTreeMap<String, Vec<(f32, String)>>,
    /// The declarations of each `@utility`.
    pub utilities: BTreeMap<String, String>,
    /// The selector or query of each `@custom-variant`.
    pub variants: BTreeMap<String, String>,
    /// The declarations of `:root`.
    pub root: String,
    /// The family and path of each `@font-face`.
    pub fonts: Vec<(String, String)>,
}

static DEFAULT: LazyLock<Theme> = LazyLock::new(|| {
    let mut definitions = Definitions::default();
    for (hue, shades) in
        include_str!("palette.txt").lines().filter_map(|line| line.split_once(": "))
    {
        for (shade, value) in SHADES.iter().zip(shades.split(", ")) {
            definitions.tokens.insert(format!("--color-{hue}-{shade}"), format!("oklch({value})"));
        }
    }
    for item in items(include_str!("theme.css")) {
        definitions.add(item).expect("the default theme is valid");
    }
    Theme(Arc::new(definitions))
});

impl Default for Theme {
    fn default() -> Self {
        DEFAULT.clone()
    }
}

impl Theme {
    /// The default theme, extended by the text of a `strata.css`.
    pub fn parse(css: &str) -> Result<Self, Error> {
        let (file, css) = (css, css.strip_prefix('\u{feff}').unwrap_or(css));
        if let Some(at) = too_deep(css) {
            let problem = Problem::from(format!("brackets nest deeper than {DEEPEST}"));
            return Err(problem.at(&css[at..=at], file));
        }
        let mut definitions =
            Definitions { id: text::fingerprint(css), ..Definitions::clone(&DEFAULT.0) };
        for item in items(css) {
            definitions.add(item).map_err(|(problem, part)| problem.at(part, file))?;
        }
        let theme = Self(Arc::new(definitions));
        for item in items(css) {
            theme.check(item).map_err(|(problem, part)| problem.at(part, file))?;
        }
        Ok(theme)
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.tokens.get(name).map(String::as_str)
    }

    /// Whether `name` is a token whose value is put in at build time.
    pub(super) fn is_fixed(&self, name: &str) -> bool {
        self.0.tokens.contains_key(name) && !self.0.live.contains(name)
    }

    /// Whether `strata.css` gives the token a value of its own.
    pub(super) fn overrides(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| DEFAULT.get(name) != Some(value))
    }

    /// The token that `key` names in `namespace`, as `lg` does in `--radius`.
    pub(super) fn token_name(&self, namespace: &str, key: &str) -> Option<String> {
        let name = if key.is_empty() {
            namespace.to_owned()
        } else {
            format!("{namespace}-{}", key.replace('.', "_"))
        };
        let is_foreign = key.contains("--")
            || matches!(
                (namespace, key.split('-').next()),
                ("--font", Some("weight")) | ("--text", Some("shadow"))
            );
        (!is_foreign && self.0.tokens.contains_key(&name)).then_some(name)
    }

    /// The value of `font-family` for a font token, then the features that come with it.
    pub(super) fn font(&self, name: &str) -> String {
        let features = self.get(&format!("{name}--font-feature-settings"));
        features.iter().fold(format!("var({name})"), |css, features| {
            format!("{css};font-feature-settings:{features}")
        })
    }

    /// The keys in a namespace.
    pub(super) fn keys<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a str> {
        let keys = self
            .0
            .tokens
            .keys()
            .filter_map(move |name| name.strip_prefix(namespace)?.strip_prefix('-'));
        keys.filter(move |key| self.token_name(namespace, key).is_some())
    }

    /// The value of `theme(--color-red-500)` or `theme(colors.red.500)`.
    pub(super) fn by_path(&self, path: &str) -> Option<String> {
        let name = match path.split_once('.') {
            Some(("spacing", steps)) => {
                return Some(format!("--spacing({})", text::decimal(steps)?));
            }
            Some(("colors", key)) => format!("--color-{}", key.replace('.', "-")),
            Some(("screens", key)) => format!("--breakpoint-{key}"),
            Some(("borderRadius", key)) => format!("--radius-{key}"),
            _ => path.to_owned(),
        };
        self.get(&name).map(str::to_owned)
    }

    /// Compiles an item once, so that a mistake shows in `strata.css` and not at each use.
    fn check<'a>(&self, item: Item<'a>) -> Result<(), (Problem, &'a str)> {
        let here = |outcome: Outcome<()>| outcome.map_err(|problem| (problem, item.head));
        match (item.keyword(), item.body) {
            (("@custom-variant", rest), _) => here(match custom_variant(rest) {
                Some((_, query)) if query.starts_with('@') => {
                    super::query::at_rule(query, self).map(drop)
                }
                Some((_, selector)) => selector::Branch::host().then(selector).map(drop),
                None => Ok(()),
            }),
            (("@font-face" | "@import", _), _) => Ok(()),
            (("@theme", _), Some(body)) => {
                items(body).into_iter().try_for_each(|inner| match inner.declaration() {
                    Some((_, value)) => {
                        lex::lex(value, self).map(drop).map_err(|problem| (problem, inner.head))
                    }
                    None => self.check(inner),
                })
            }
            (_, Some(body)) => items(body).into_iter().try_for_each(|inner| self.check(inner)),
            (_, None) => here(declaration::lower(sheet::importance(item.head).0, self).map(drop)),
        }
    }
}

/// Blocks, selectors and queries are read by recursion.
const DEEPEST: usize = 64;

/// Where the brackets first nest too deeply.
fn too_deep(css: &str) -> Option<usize> {
    let mut depth = 0_usize;
    css.bytes().position(|byte| {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > DEEPEST
    })
}

/// A declaration or statement, or a rule with its block.
#[derive(Clone, Copy)]
struct Item<'a> {
    head: &'a str,
    body: Option<&'a str>,
}

impl<'a> Item<'a> {
    fn keyword(self) -> (&'a str, &'a str) {
        let (keyword, rest) = self.head.split_once(char::is_whitespace).unwrap_or((self.head, ""));
        (keyword, rest.trim())
    }

    fn declaration(self) -> Option<(&'a str, &'a str)> {
        let (name, value) = self.head.split_once(':').filter(|_| self.body.is_none())?;
        Some((name.trim(), value.trim()))
    }

    fn error<T>(self, message: &str) -> Result<T, (Problem, &'a str)> {
        Err((format!("`{}` {message}", self.head).into(), self.head))
    }
}

fn items(css: &str) -> Vec<Item<'_>> {
    let mut parser = Parser::new(css);
    let mut items = Vec::new();
    while !parser.is_exhausted() {
        parser.skip_whitespace();
        let start = parser.position();
        let ends = cssparser::Delimiter::Semicolon | cssparser::Delimiter::CurlyBracketBlock;
        let _ = parser.parse_until_before::<_, _, ()>(ends, |inner| Ok(lex::rest(inner)));
        let head = parser.slice_from(start).trim_end();
        let body = match parser.next() {
            Ok(Css::CurlyBracketBlock) => {
                lex::nested(&mut parser, |inner| Ok(lex::rest(inner))).ok()
            }
            _ => None,
        };
        items.extend((!head.is_empty()).then_some(Item { head, body }));
    }
    items
}

/// A block's declarations on one line, without its comments.
fn declarations(body: &str) -> Result<String, (Problem, &str)> {
    let line = |item| match item {
        Item { head, body: None } => Ok(format!("{head};")),
        _ => item.error("is a nested rule, which Strata does not support"),
    };
    items(body).into_iter().map(line).collect()
}

fn custom_variant(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once('(')?;
    Some((name.trim(), rest.strip_suffix(')')?.trim()))
}

impl Definitions {
    fn add<'a>(&mut self, item: Item<'a>) -> Result<(), (Problem, &'a str)> {
        match (item.keyword(), item.body) {
            (("@import", "\"tailwindcss\"" | "'tailwindcss'"), None) => {}
            (("@theme", options), Some(body)) => {
                for inner in items(body) {
                    match inner.declaration() {
                        Some((name, value)) if name.starts_with("--") => {
                            self.define(name, value, options)
                        }
                        _ if inner.keyword().0 == "@keyframes" => self.add(inner)?,
                        _ => return inner.error("is neither a `--token` nor `@keyframes`"),
                    }
                }
            }
            (("@keyframes", name), Some(body)) => {
                _ = self.keyframes.insert(name.to_owned(), steps(body)?)
            }
            (("@utility", name), Some(body)) if !name.contains('*') => {
                self.utilities.insert(name.to_owned(), declarations(body)?);
            }
            (("@custom-variant", rest), None) => match custom_variant(rest) {
                Some((name, selector)) => {
                    _ = self.variants.insert(name.to_owned(), selector.to_owned())
                }
                None => return item.error("needs a name and a selector in brackets"),
            },
            ((":root", ""), Some(body)) => self.root += &declarations(body)?,
            (("@font-face", ""), Some(body)) => match font_face(body) {
                Some(font) => self.fonts.push(font),
                None => return item.error("needs a `font-family` and a `src: url(…)`"),
            },
            _ => {
                return item.error(
                    "is not supported; `strata.css` takes `@theme`, `@keyframes`, `@font-face`, `@utility`, `@custom-variant` and `:root`",
                );
            }
        }
        Ok(())
    }

    fn define(&mut self, name: &str, value: &str, options: &str) {
        match name.strip_suffix('*') {
            Some(namespace) => self.tokens.retain(|name, _| !name.starts_with(namespace)),
            None if value == "initial" => _ = self.tokens.remove(name),
            None => {
                self.tokens.insert(name.to_owned(), value.to_owned());
                if name.starts_with("--color-") && !options.contains("inline") {
                    self.live.insert(name.to_owned());
                }
            }
        }
    }
}

fn steps(body: &str) -> Result<Vec<(f32, String)>, (Problem, &str)> {
    let mut steps = Vec::new();
    for step in items(body) {
        for offset in step.head.split(',').map(str::trim) {
            let percent = match offset {
                "from" => Some(0.0),
                "to" => Some(100.0),
                _ => offset.strip_suffix('%').and_then(|number| number.parse::<f32>().ok()),
            };
            match (percent, step.body) {
                (Some(percent @ 0.0..=100.0), Some(body)) => {
                    steps.push((percent / 100.0, declarations(body)?))
                }
                _ => return step.error("is not a keyframe"),
            }
        }
    }
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(steps)
}

/// The weight and slant come from the font's file.
fn font_face(body: &str) -> Option<(String, String)> {
    let items = items(body);
    let value = |wanted| {
        items.iter().find_map(|item| item.declaration().filter(|(name, _)| *name == wanted))
    };
    let path = Parser::new(value("src")?.1).expect_url().ok()?.to_string();
    Some((value("font-family")?.1.trim_matches(['"', '\'']).to_owned(), path))
}
