//! Property names, and how a shorthand's value is shared out among its longhands.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{
    Theme,
    declaration::{Longhand, accepts, is_css_wide},
    lex::lex,
    text,
};
use crate::{
    compiled::{Target, Token},
    property::Property,
    read::component_len,
};

#[derive(Clone, Copy)]
enum Syntax {
    /// The whole value goes to each part.
    Whole,
    /// One value for each part; as in `margin`, missing ones repeat earlier ones.
    InOrder,
    /// As `InOrder`, with vertical radii after a slash.
    Radii,
    /// The parts in any order. This has the value of each one that is left out.
    AnyOrder(&'static [&'static str]),
    /// Several `AnyOrder` values, with commas between them.
    Layers(&'static [&'static str]),
    /// Grid lines with slashes between them.
    Lines,
    Flex,
    WhiteSpace,
}

struct Shorthand {
    syntax: Syntax,
    /// For each part of the value, what it sets.
    parts: Vec<Vec<Target>>,
}

#[derive(Default)]
struct Table(BTreeMap<String, Shorthand>);

impl Table {
    /// `parts` are names that are in the table already.
    fn add(&mut self, name: &str, syntax: Syntax, parts: &str) {
        let parts = parts.split(' ').map(|part| self.0[part].parts.concat()).collect();
        self.0.insert(name.to_owned(), Shorthand { syntax, parts });
    }

    fn logical(&mut self, name: &str, ltr: &str, rtl: &str) {
        if let [Target::Longhand(ltr), Target::Longhand(rtl)] =
            [ltr, rtl].map(|name| self.0[name].parts[0][0])
        {
            self.0.insert(
                name.to_owned(),
                Shorthand { syntax: Syntax::Whole, parts: vec![vec![Target::Logical(ltr, rtl)]] },
            );
        }
    }

    /// Adds `margin`, `margin-inline` and so on for the pattern `margin*`.
    fn sides(&mut self, pattern: &str) {
        let name = |side: &str| pattern.replace('*', side);
        let names =
            |sides: &[&str]| sides.iter().map(|side| name(side)).collect::<Vec<_>>().join(" ");
        self.logical(&name("-inline-start"), &name("-left"), &name("-right"));
        self.logical(&name("-inline-end"), &name("-right"), &name("-left"));
        self.add(&name("-block-start"), Syntax::Whole, &name("-top"));
        self.add(&name("-block-end"), Syntax::Whole, &name("-bottom"));
        self.add(&name("-inline"), Syntax::InOrder, &names(&["-inline-start", "-inline-end"]));
        self.add(&name("-block"), Syntax::InOrder, &names(&["-top", "-bottom"]));
        self.add(&name(""), Syntax::InOrder, &names(&["-top", "-right", "-bottom", "-left"]));
    }
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    use Syntax::*;
    let mut table = Table::default();
    for &property in Property::ALL {
        let shorthand = Shorthand { syntax: Whole, parts: vec![vec![Target::Longhand(property)]] };
        table.0.insert(property.identifier().replace('_', "-"), shorthand);
    }
    let aliases =
        "inline-size=width block-size=height min-inline-size=min-width min-block-size=min-height
        max-inline-size=max-width max-block-size=max-height word-wrap=overflow-wrap grid-row-gap=row-gap grid-column-gap=column-gap
        inset-top=top inset-right=right inset-bottom=bottom inset-left=left";
    text::words(aliases).for_each(|(alias, name)| table.add(alias, Whole, name));
    for pattern in [
        "margin*",
        "padding*",
        "inset*",
        "scroll-margin*",
        "scroll-padding*",
        "border*-width",
        "border*-style",
        "border*-color",
    ] {
        table.sides(pattern);
    }
    const LINE: &[&str] = &["medium", "none", "currentcolor"];
    for side in [
        "",
        "-top",
        "-right",
        "-bottom",
        "-left",
        "-inline",
        "-block",
        "-inline-start",
        "-inline-end",
        "-block-start",
        "-block-end",
    ] {
        table.add(
            &format!("border{side}"),
            AnyOrder(LINE),
            &format!("border{side}-width border{side}-style border{side}-color"),
        );
    }
    for (block, edge) in [("start", "top"), ("end", "bottom")] {
        let (left, right) =
            (format!("border-{edge}-left-radius"), format!("border-{edge}-right-radius"));
        table.logical(&format!("border-{block}-start-radius"), &left, &right);
        table.logical(&format!("border-{block}-end-radius"), &right, &left);
    }
    for (name, syntax, parts) in [
        (
            "border-radius",
            Radii,
            "border-top-left-radius border-top-right-radius border-bottom-right-radius border-bottom-left-radius",
        ),
        ("border-spacing", InOrder, "border-spacing-x border-spacing-y"),
        ("gap", InOrder, "row-gap column-gap"),
        ("grid-gap", InOrder, "row-gap column-gap"),
        ("overflow", InOrder, "overflow-x overflow-y"),
        ("overscroll-behavior", InOrder, "overscroll-behavior-x overscroll-behavior-y"),
        ("place-content", InOrder, "align-content justify-content"),
        ("place-items", InOrder, "align-items justify-items"),
        ("place-self", InOrder, "align-self justify-self"),
        ("scrollbar-color", InOrder, "scrollbar-thumb-color scrollbar-track-color"),
        ("grid-row", Lines, "grid-row-start grid-row-end"),
        ("grid-column", Lines, "grid-column-start grid-column-end"),
        ("grid-area", Lines, "grid-row-start grid-column-start grid-row-end grid-column-end"),
        ("columns", AnyOrder(&["auto", "auto"]), "column-count column-width"),
        ("flex", Flex, "flex-grow flex-shrink flex-basis"),
        ("flex-flow", AnyOrder(&["row", "nowrap"]), "flex-direction flex-wrap"),
        ("white-space", WhiteSpace, "white-space-collapse text-wrap-mode"),
        ("text-wrap", AnyOrder(&["wrap", "auto"]), "text-wrap-mode text-wrap-style"),
        ("outline", AnyOrder(LINE), "outline-width outline-style outline-color"),
        ("list-style", AnyOrder(&["disc", "outside"]), "list-style-type list-style-position"),
        ("text-stroke", AnyOrder(&["0", "currentcolor"]), "text-stroke-width text-stroke-color"),
        (
            "text-decoration",
            AnyOrder(&["none", "solid", "currentcolor", "auto"]),
            "text-decoration-line text-decoration-style text-decoration-color text-decoration-thickness",
        ),
        (
            "background",
            Layers(&["", "", "0 0", "auto", "repeat", "padding-box", "border-box"]),
            "background-color background-image background-position background-size background-repeat \
             background-origin background-clip",
        ),
        (
            "mask",
            Layers(&["", "0 0", "auto", "repeat", "border-box", "border-box"]),
            "mask-image mask-position mask-size mask-repeat mask-origin mask-clip",
        ),
        (
            "transition",
            Layers(&["0s", "ease", "0s", "all"]),
            "transition-duration transition-timing-function transition-delay transition-property",
        ),
        (
            "animation",
            Layers(&["0s", "ease", "0s", "1", "normal", "none", "running", "none"]),
            "animation-duration animation-timing-function animation-delay animation-iteration-count \
             animation-direction animation-fill-mode animation-play-state animation-name",
        ),
    ] {
        table.add(name, syntax, parts);
    }
    table.0.retain(|name, _| {
        !matches!(&**name, "inset-top" | "inset-right" | "inset-bottom" | "inset-left")
    });
    table
});

pub(super) fn names() -> impl Iterator<Item = String> {
    TABLE.0.keys().cloned()
}

/// All that the property of this name sets.
pub(super) fn targets_of(name: &str) -> Option<Vec<Target>> {
    TABLE.0.get(name).map(|shorthand| shorthand.parts.concat())
}

pub(super) fn expand(name: &str, value: &[Token]) -> Option<Vec<Longhand>> {
    let Shorthand { syntax, parts } = TABLE.0.get(name).filter(|_| !value.is_empty())?;
    let value = &match name {
        _ if is_css_wide(value) => value.to_vec(),
        "font-family" => join_names(value),
        "transition" | "transition-property" => name_properties(value)?,
        _ => value.to_vec(),
    };
    let values = match syntax {
        _ if is_css_wide(value) => vec![value.clone(); parts.len()],
        Syntax::Whole => vec![value.clone()],
        Syntax::InOrder => in_order(value, parts.len())?,
        Syntax::Radii => {
            let axes = split(value, Token::Sign('/')).into_iter().map(|axis| in_order(axis, 4));
            let axes: Vec<_> = axes.collect::<Option<_>>()?;
            (0..4)
                .map(|corner| axes.iter().flat_map(|axis| axis[corner].clone()).collect())
                .collect()
        }
        Syntax::AnyOrder(defaults) => any_order(value, parts, defaults)?,
        Syntax::Layers(defaults) => layers(value, parts, defaults)?,
        Syntax::Lines => {
            let mut lines: Vec<_> =
                split(value, Token::Sign('/')).into_iter().map(<[_]>::to_vec).collect();
            (lines.len() <= parts.len()).then_some(())?;
            lines.resize(parts.len(), vec![Token::Word("auto")]);
            lines
        }
        Syntax::Flex => flex(value)?,
        Syntax::WhiteSpace => white_space(value)?,
    };
    // Where both sides get one value, the direction does not matter.
    let is_symmetric =
        values.len() == 2 && values[0] == values[1] || parts.iter().all(|part| part.len() == 2);
    let longhands = parts.iter().zip(&values).flat_map(|(targets, value)| {
        targets.iter().map(move |&target| match target {
            Target::Logical(property, _) if is_symmetric => {
                Longhand { target: Target::Longhand(property), value: value.clone() }
            }
            _ => Longhand { target, value: value.clone() },
        })
    });
    Some(longhands.collect())
}

fn components(mut value: &[Token]) -> Vec<&[Token]> {
    std::iter::from_fn(|| {
        // `safe center` is one value.
        let is_pair = matches!(value, [Token::Word("safe" | "unsafe"), Token::Word(_), ..]);
        value
            .split_off(..if is_pair { 2 } else { component_len(value) })
            .filter(|part| !part.is_empty())
    })
    .collect()
}

fn split(value: &[Token], separator: Token) -> Vec<&[Token]> {
    let (mut parts, mut start, mut end) = (Vec::new(), 0, 0);
    for component in components(value) {
        end += component.len();
        if component == [separator] {
            parts.push(&value[start..end - 1]);
            start = end;
        }
    }
    parts.push(&value[start..]);
    parts
}

fn in_order(value: &[Token], count: usize) -> Option<Vec<Vec<Token>>> {
    let mut values: Vec<_> = components(value).into_iter().map(<[_]>::to_vec).collect();
    (1..=count).contains(&values.len()).then_some(())?;
    for index in values.len()..count {
        values.push(values[index.saturating_sub(2)].clone());
    }
    Some(values)
}

fn any_order(value: &[Token], parts: &[Vec<Target>], defaults: &[&str]) -> Option<Vec<Vec<Token>>> {
    let property = |part: usize| match parts[part][0] {
        Target::Longhand(property) | Target::Logical(property, _) => property,
        Target::Custom(_) => unreachable!("no shorthand sets a variable"),
    };
    let has_variable = |value: &[Token]| {
        value.iter().any(|token| matches!(token, Token::Var(_) | Token::VarOr(_)))
    };
    let (with_variables, plain): (Vec<_>, Vec<_>) =
        components(value).into_iter().partition(|part| has_variable(part));
    let mut values: Vec<Option<Vec<Token>>> = vec![None; parts.len()];
    let mut rest = &plain[..];
    while !rest.is_empty() {
        // The longest run that a part which is still open accepts.
        let mut runs =
            (1..=rest.len()).rev().flat_map(|len| (0..parts.len()).map(move |part| (len, part)));
        let (len, part) = runs.find(|&(len, part)| {
            values[part].is_none() && accepts(property(part), &rest[..len].concat())
        })?;
        values[part] = Some(rest.split_off(..len)?.concat());
    }
    for component in with_variables {
        // A gradient is an image whatever is in it; otherwise the first open part takes it.
        let is_image = matches!(component[0], Token::Open(name) if name.ends_with("gradient"));
        let is_for_images =
            |part| matches!(property(part), Property::BackgroundImage | Property::MaskImage);
        let part = (0..parts.len())
            .find(|&part| values[part].is_none() && (!is_image || is_for_images(part)))?;
        values[part] = Some(component.to_vec());
    }
    let or_default =
        |(value, default): (Option<_>, _)| value.or_else(|| lex(default, &Theme::default()).ok());
    values.into_iter().zip(defaults.iter().copied()).map(or_default).collect()
}

fn layers(value: &[Token], parts: &[Vec<Target>], defaults: &[&str]) -> Option<Vec<Vec<Token>>> {
    let layers = split(value, Token::Comma).into_iter().map(|layer| {
        // One box is both the origin and the clip.
        let is_box = |token: &&Token| {
            matches!(token, Token::Word("border-box" | "padding-box" | "content-box"))
        };
        let boxes: Vec<_> = layer.iter().filter(is_box).copied().collect();
        any_order(&[layer, if boxes.len() == 1 { &boxes } else { &[] }].concat(), parts, defaults)
    });
    let layers: Vec<_> = layers.collect::<Option<_>>()?;
    let list = |part: usize| {
        let items: Vec<_> =
            layers.iter().map(|layer| &layer[part][..]).filter(|item| !item.is_empty()).collect();
        if items.is_empty() { vec![Token::Word("unset")] } else { items.join(&Token::Comma) }
    };
    Some((0..parts.len()).map(list).collect())
}

/// CSS Flexbox 1, 7.1.
fn flex(value: &[Token]) -> Option<Vec<Vec<Token>>> {
    let number = |number| vec![Token::Number(number)];
    if value == [Token::Word("none")] {
        return Some(vec![number(0.0), number(0.0), vec![Token::Word("auto")]]);
    }
    let (mut factors, mut basis) = (Vec::new(), None);
    for component in components(value) {
        if factors.len() < 2 && matches!(component, [Token::Number(_) | Token::Var(_)]) {
            factors.push(component.to_vec());
        } else if basis.replace(component.to_vec()).is_some() {
            return None;
        }
    }
    factors.resize(2, number(1.0));
    factors.push(basis.unwrap_or(vec![Token::Measure(0.0, crate::compiled::Unit::Percent)]));
    Some(factors)
}

/// CSS Text 4, 3.
fn white_space(value: &[Token]) -> Option<Vec<Vec<Token>>> {
    let [Token::Word(keyword)] = *value else { return None };
    let parts = match keyword {
        "normal" => ["collapse", "wrap"],
        "nowrap" => ["collapse", "nowrap"],
        "pre" => ["preserve", "nowrap"],
        "pre-wrap" => ["preserve", "wrap"],
        "pre-line" => ["preserve-breaks", "wrap"],
        "break-spaces" => ["break-spaces", "wrap"],
        _ => return None,
    };
    Some(parts.map(|word| vec![Token::Word(word)]).into())
}

/// Makes one name of `Open Sans`.
fn join_names(value: &[Token]) -> Vec<Token> {
    let mut joined = Vec::new();
    for &token in value {
        match (joined.last_mut(), token) {
            (Some(Token::Word(name)), Token::Word(word)) => {
                *name = text::intern(&format!("{name} {word}"))
            }
            _ => joined.push(token),
        }
    }
    joined
}

/// Replaces the names in a transition with the longhands that they stand for.
fn name_properties(value: &[Token]) -> Option<Vec<Token>> {
    let mut named = Vec::new();
    for &token in value {
        let targets = if let Token::Word(name) = token { targets_of(name) } else { None };
        named.extend(targets.is_none().then_some(token));
        for target in targets.into_iter().flatten() {
            match target {
                Target::Longhand(property) => named.push(Token::Named(property)),
                Target::Logical(ltr, rtl) => named.extend([ltr, rtl].map(Token::Named)),
                Target::Custom(_) => return None,
            }
        }
    }
    Some(named)
}
