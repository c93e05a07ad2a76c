//! The table of utilities.
//!
//! A row has a class prefix, CSS with `$` where the value goes, and the sources that the value may
//! come from. Rows with one prefix are tried in order. Slots (`--tw-*`) let several classes build
//! one property, as `ring-2` and `shadow-lg` do.

mod effects;
mod layout;
mod paint;
mod text;

use std::{collections::BTreeMap, sync::LazyLock};

/// Where the value of a utility may come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// The prefix alone has this value.
    Bare(&'static str),
    /// `name` or `name=value`, with underscores for spaces.
    Words(&'static str),
    /// A theme token in this namespace.
    Token(&'static str),
    /// Steps of `--spacing`, or `px`.
    Spacing,
    /// `1/2`, as a percentage.
    Fraction,
    /// `4/3`, as a ratio.
    Ratio,
    /// A whole number, which gets this unit.
    Integer(&'static str),
    /// Any number, which gets this unit.
    Decimal(&'static str),
    /// `50%`.
    Percent,
    /// A colour of any kind, with an opacity after a slash.
    Color,
    /// A font family of the theme.
    FontFamily,
    /// A font size, with a line height after a slash.
    FontSize,
    /// Shadows from this namespace or in brackets, with an opacity after a slash.
    Shadow(&'static str),
    /// A container type, with a name after a slash.
    Container,
    /// `[…]` or `(--variable)`.
    Free(Kind),
    /// Not a source: the class may start with a minus.
    Negative,
    /// Not a source: a colour space after a slash replaces the `@` in the CSS.
    Mixing,
}

/// The kinds of arbitrary value that one prefix has to tell apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Any,
    Angle,
    Color,
    Image,
    Length,
    Number,
    Position,
    Shadow,
    Size,
    /// All the arguments of a gradient.
    Stops,
}

impl Kind {
    /// The hints that choose it, as in `text-(length:--size)`.
    pub fn hints(self) -> &'static [&'static str] {
        match self {
            Self::Angle => &["angle"],
            Self::Color => &["color"],
            Self::Image => &["image", "url"],
            Self::Length => &["length", "percentage", "line-width", "size"],
            Self::Number => &["number", "integer", "weight"],
            Self::Position => &["position", "percentage"],
            Self::Shadow => &["shadow"],
            Self::Size => &["size", "length", "bg-size"],
            Self::Any | Self::Stops => &[],
        }
    }
}

const ANY: Source = Source::Free(Kind::Any);

/// The suffix of each side in a class, and in a property.
pub(super) const SIDES: [(&str, &str); 11] = [
    ("", ""),
    ("x", "-inline"),
    ("y", "-block"),
    ("s", "-inline-start"),
    ("e", "-inline-end"),
    ("bs", "-block-start"),
    ("be", "-block-end"),
    ("t", "-top"),
    ("r", "-right"),
    ("b", "-bottom"),
    ("l", "-left"),
];

const POSITIONS: Source = Source::Words(
    "center top right bottom left top-left=left_top top-right=right_top bottom-left=left_bottom
    bottom-right=right_bottom left-top=left_top right-top=right_top left-bottom=left_bottom
    right-bottom=right_bottom",
);

/// Tailwind's families that Strata leaves out: how their classes start, and what they are.
pub(super) const LEFT_OUT: &[(&str, &str)] = &[
    ("backface-hidden perspective- transform-3d", "3D transforms with perspective"),
    ("bg-fixed bg-local", "background attachment"),
    ("break-after-column break-before-column", "forced column breaks"),
    ("contain-", "containment"),
    ("font-stretch-", "font widths"),
    ("grid-cols-subgrid grid-rows-subgrid", "subgrid"),
    ("hyphens-auto", "automatic hyphenation"),
    ("items-baseline-last self-baseline-last", "alignment by the last baseline"),
    ("list-image-", "images as list markers"),
    (
        "mask-clip-fill mask-clip-stroke mask-clip-view mask-no-clip mask-origin-fill mask-origin-stroke mask-origin-view mask-type-",
        "SVG mask boxes",
    ),
    ("mix-blend-plus-darker", "this blend mode"),
    ("transform-content transform-fill transform-stroke transform-view", "`transform-box`"),
    ("zoom-", "`zoom`"),
];

pub(super) struct Row {
    pub css: String,
    pub sources: &'static [Source],
    /// What it styles, if not the element itself.
    pub selector: Option<&'static str>,
}

#[derive(Default)]
struct Table(BTreeMap<String, Vec<Row>>);

impl Table {
    fn add(&mut self, prefix: &str, css: &str, sources: &'static [Source]) {
        self.add_for(None, prefix, css, sources);
    }

    fn add_for(
        &mut self,
        selector: Option<&'static str>,
        prefix: &str,
        css: &str,
        sources: &'static [Source],
    ) {
        let rows = self.0.entry(prefix.trim_end_matches('-').to_owned()).or_default();
        rows.push(Row { css: css.to_owned(), sources, selector });
    }

    /// A class that takes no value.
    fn fixed(&mut self, name: &str, css: &str) {
        self.add(name, css, &[Source::Bare("")]);
    }

    /// A row for each side, whose suffixes replace the `*` in the prefix and in the CSS.
    fn sides(&mut self, prefix: &str, css: &str, sources: &'static [Source]) {
        for (short, long) in SIDES {
            self.add(&prefix.replace('*', short), &css.replace('*', long), sources);
        }
    }
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    for add in [layout::add, text::add, paint::add, effects::add] {
        add(&mut table);
    }
    table
});

pub(super) fn rows(prefix: &str) -> &'static [Row] {
    TABLE.0.get(prefix).map_or(&[], Vec::as_slice)
}

pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static Row)> {
    TABLE.0.iter().flat_map(|(prefix, rows)| rows.iter().map(move |row| (prefix.as_str(), row)))
}

/// Why a class that Tailwind has, or once had, does not compile.
pub(super) fn left_out(class: &str) -> Option<String> {
    if let Some((family, amount)) =
        class.split_once("-opacity-").filter(|(family, _)| *family != "backdrop")
    {
        return Some(format!(
            "`{class}` is from Tailwind v3; put the opacity on the colour, as in `{family}-black/{amount}`"
        ));
    }
    let (_, what) = LEFT_OUT
        .iter()
        .find(|(starts, _)| starts.split(' ').any(|start| class.starts_with(start)))?;
    Some(format!("`{class}` needs {what}, which Strata does not support"))
}
