//! Variants: what `hover:`, `md:` and the rest select, and their order.

use super::{
    Outcome, Problem, Theme, query,
    selector::Branch,
    suggest,
    text::{self, arbitrary, brackets, decode},
};
use crate::compiled::{Relation, Selector};

/// Tailwind's variants, in its order, each with its selector or at-rule. A variant that has neither
/// is the pseudo-class of its name, and one with `-*` takes a value.
const VARIANTS: &[(&str, &str)] = &[
    ("*", "& > *"),
    ("**", "& *"),
    ("not-*", ""),
    ("group-*", ""),
    ("peer-*", ""),
    ("first-letter", "&::first-letter"),
    ("first-line", "&::first-line"),
    ("marker", "& ::marker, &::marker"),
    ("selection", "& ::selection, &::selection"),
    ("file", "&::file-selector-button"),
    ("placeholder", "&::placeholder"),
    ("backdrop", "&::backdrop"),
    ("details-content", "&::details-content"),
    ("before", "&::before"),
    ("after", "&::after"),
    ("first", "&:first-child"),
    ("last", "&:last-child"),
    ("only", "&:only-child"),
    ("odd", "&:nth-child(odd)"),
    ("even", "&:nth-child(even)"),
    ("first-of-type", ""),
    ("last-of-type", ""),
    ("only-of-type", ""),
    ("visited", ""),
    ("target", ""),
    ("open", ""),
    ("default", ""),
    ("checked", ""),
    ("indeterminate", ""),
    ("placeholder-shown", ""),
    ("autofill", ""),
    ("optional", ""),
    ("required", ""),
    ("valid", ""),
    ("invalid", ""),
    ("user-valid", ""),
    ("user-invalid", ""),
    ("in-range", ""),
    ("out-of-range", ""),
    ("read-only", ""),
    ("empty", ""),
    ("focus-within", ""),
    ("hover", ""),
    ("focus", ""),
    ("focus-visible", ""),
    ("active", ""),
    ("enabled", ""),
    ("disabled", ""),
    ("inert", "&:is([inert], [inert] *)"),
    ("in-*", ""),
    ("has-*", ""),
    ("aria-*", "&[aria-$]"),
    ("data-*", "&[data-$]"),
    ("nth-*", "&:nth-child($)"),
    ("nth-last-*", "&:nth-last-child($)"),
    ("nth-of-type-*", "&:nth-of-type($)"),
    ("nth-last-of-type-*", "&:nth-last-of-type($)"),
    ("supports-*", "@supports ($)"),
    ("motion-safe", "@media (prefers-reduced-motion: no-preference)"),
    ("motion-reduce", "@media (prefers-reduced-motion: reduce)"),
    ("contrast-more", "@media (prefers-contrast: more)"),
    ("contrast-less", "@media (prefers-contrast: less)"),
    ("max-*", "@media (width < $)"),
    ("min-*", "@media (width >= $)"),
    ("@max-*", "@container # (width < $)"),
    ("@min-*", "@container # (width >= $)"),
    ("portrait", "@media (orientation: portrait)"),
    ("landscape", "@media (orientation: landscape)"),
    ("ltr", "&:where(:dir(ltr))"),
    ("rtl", "&:where(:dir(rtl))"),
    ("dark", "@media (prefers-color-scheme: dark)"),
    ("starting", "@starting-style"),
    ("print", "@media print"),
    ("forced-colors", "@media (forced-colors: active)"),
    ("inverted-colors", "@media (inverted-colors: inverted)"),
    ("pointer-none", "@media (pointer: none)"),
    ("pointer-coarse", "@media (pointer: coarse)"),
    ("pointer-fine", "@media (pointer: fine)"),
    ("any-pointer-none", "@media (any-pointer: none)"),
    ("any-pointer-coarse", "@media (any-pointer: coarse)"),
    ("any-pointer-fine", "@media (any-pointer: fine)"),
    ("noscript", "@media (scripting: none)"),
];

/// The low bits of a variant's order, which rank the values of one variant.
const VALUE_BITS: u32 = 24;
const HIGHEST_VALUE: u32 = (1 << VALUE_BITS) - 1;

pub(super) struct Variant {
    effect: Effect,
    pub order: u32,
}

enum Effect {
    /// Selects from what `&` has selected.
    Template(String),
    /// Adds a test of the selected element.
    Filter(Branch),
    /// Adds a test of the window or a container.
    Query(Selector),
}

/// What a class applies to.
#[derive(Clone)]
pub(super) struct Selection {
    pub branches: Vec<Branch>,
    pub queries: Vec<Selector>,
}

impl Selection {
    pub fn host() -> Self {
        Self { branches: vec![Branch::host()], queries: Vec::new() }
    }

    pub fn select(&mut self, template: &str) -> Outcome<()> {
        let branches = self.branches.iter().map(|branch| branch.then(template));
        self.branches = branches.collect::<Outcome<Vec<_>>>()?.concat();
        Ok(())
    }

    pub fn apply(&mut self, variant: &Variant) -> Outcome<()> {
        match &variant.effect {
            Effect::Template(template) => self.select(template)?,
            Effect::Query(query) => self.queries.push(*query),
            Effect::Filter(filter) => {
                self.select("&")?;
                self.branches
                    .iter_mut()
                    .for_each(|branch| *branch = branch.clone().and(filter.clone()));
            }
        }
        Ok(())
    }
}

impl Variant {
    pub fn parse(name: &str, theme: &Theme) -> Outcome<Self> {
        Self::find(name, theme)?.ok_or_else(|| {
            let plain = || {
                let fixed =
                    VARIANTS.iter().map(|(name, _)| *name).filter(|name| !name.ends_with("-*"));
                fixed
                    .chain(theme.keys("--breakpoint"))
                    .chain(theme.0.variants.keys().map(String::as_str))
            };
            let prefixes = ["", "group-", "peer-", "not-", "has-", "max-"];
            let names = prefixes
                .iter()
                .flat_map(|prefix| plain().map(move |name| format!("{prefix}{name}")));
            Problem::unknown("variant", name, suggest::closest(name, names))
        })
    }

    fn find(name: &str, theme: &Theme) -> Outcome<Option<Self>> {
        let place = VARIANTS.iter().position(|(other, _)| *other == name && !name.ends_with("-*"));
        if let Some(custom) = theme.0.variants.get(name) {
            return Self::new(custom, place.unwrap_or(VARIANTS.len()), 0, theme).map(Some);
        }
        if let Some(place) = place {
            let pseudo_class = format!("&:{name}");
            let template = Some(VARIANTS[place].1).filter(|template| !template.is_empty());
            return Self::new(template.unwrap_or(&pseudo_class), place, 0, theme).map(Some);
        }
        if let Some(selector) = brackets(name).map(decode) {
            let is_whole = selector.contains('&') || selector.starts_with('@');
            let template = if is_whole { selector.clone() } else { format!("&:is({selector})") };
            return Self::new(&template, VARIANTS.len() + 1, alphabetical(&selector), theme)
                .map(Some);
        }
        if theme.token_name("--breakpoint", name).is_some() {
            return Self::find(&format!("min-{name}"), theme);
        }
        if let Some(size) = name
            .strip_prefix('@')
            .filter(|size| !size.starts_with("min-") && !size.starts_with("max-"))
        {
            return Self::find(&format!("@min-{size}"), theme);
        }
        let mut families = VARIANTS.iter().enumerate().rev();
        let family = families.find_map(|(place, (family, _))| {
            Some((
                place,
                name.strip_prefix(family.strip_suffix('*').filter(|start| start.ends_with('-'))?)?,
            ))
        });
        family.map_or(Ok(None), |(place, value)| Self::with_value(place, value, theme))
    }

    fn new(template: &str, place: usize, value_order: u32, theme: &Theme) -> Outcome<Self> {
        let effect = match template.starts_with('@') {
            true => Effect::Query(query::at_rule(template, theme)?),
            false => Effect::Template(template.to_owned()),
        };
        Ok(Self { effect, order: (place as u32) << VALUE_BITS | value_order })
    }

    fn with_value(place: usize, value: &str, theme: &Theme) -> Outcome<Option<Self>> {
        let (family, template) = VARIANTS[place];
        if template.is_empty() {
            return Self::compound(place, value, theme);
        }
        let (value, container) =
            if family.starts_with('@') { text::modifier(value) } else { (value, None) };
        let free = brackets(value).map(decode);
        let is_word = !value.is_empty()
            && value.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        let mut order = alphabetical(value);
        let value = match family {
            "min-*" | "max-*" | "@min-*" | "@max-*" => {
                let namespace =
                    if family.starts_with('@') { "--container" } else { "--breakpoint" };
                let token = theme.token_name(namespace, value).map(|name| format!("var({name})"));
                let Some(size) = token.or(arbitrary(value).map(|(_, size)| size)) else {
                    return Ok(None);
                };
                let quarters = ((query::pixels(&size, theme)? * 4.0) as u32).min(HIGHEST_VALUE);
                order = if family.contains("max") { HIGHEST_VALUE - quarters } else { quarters };
                Some(size)
            }
            "aria-*" => free.or(is_word.then(|| format!("{value}=true"))),
            "data-*" | "supports-*" => free.or(is_word.then(|| value.to_owned())),
            _ => free.or(text::is_integer(value).then(|| value.to_owned())),
        };
        let template = template.replace('#', container.unwrap_or(""));
        value
            .map(|value| Self::new(&template.replace('$', &value), place, order, theme))
            .transpose()
    }

    /// `group-*`, `peer-*`, `in-*`, `has-*` and `not-*`, which test another variant.
    fn compound(place: usize, inner: &str, theme: &Theme) -> Outcome<Option<Self>> {
        let family = VARIANTS[place].0.trim_end_matches("-*");
        let is_marked = matches!(family, "group" | "peer");
        let (inner, label) = if is_marked { text::modifier(inner) } else { (inner, None) };
        if let Some(relative) =
            brackets(inner).map(decode).filter(|inner| family == "has" && !inner.contains('&'))
        {
            return Self::new(&format!("&:has({relative})"), place, HIGHEST_VALUE, theme).map(Some);
        }
        let Some(variant) = Self::find(inner, theme)? else { return Ok(None) };
        let order = (place as u32) << VALUE_BITS | variant.order >> (32 - VALUE_BITS);
        if let Effect::Query(query) = variant.effect {
            return Ok(
                (family == "not").then(|| Self { effect: Effect::Query(query::not(query)), order })
            );
        }
        let marker = label.map_or(family.to_owned(), |label| format!("{family}/{label}"));
        let selectors =
            is_marked.then(|| Selector::Class(text::class_hash(&marker))).into_iter().collect();
        let mut other = Selection {
            branches: vec![Branch { selectors, ..Branch::default() }],
            queries: Vec::new(),
        };
        other.apply(&variant)?;
        if other.branches.iter().any(|branch| branch.pseudo.is_some()) {
            return Ok(None);
        }
        let other = Branch::any(other.branches);
        let filter = match family {
            "group" => other.related(Relation::Ancestor),
            "peer" => other.related(Relation::Earlier),
            "has" => other.related(Relation::Descendant),
            "in" => Branch { specificity: 0, ..other.related(Relation::Ancestor) },
            _ => other.negated(),
        };
        Ok(Some(Self { effect: Effect::Filter(filter), order }))
    }
}

/// Orders values by their first letters.
fn alphabetical(value: &str) -> u32 {
    value.bytes().chain([0; 3]).take(3).fold(0, |order, byte| order << 8 | u32::from(byte))
}
