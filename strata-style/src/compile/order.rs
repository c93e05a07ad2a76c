//! Tailwind's order among classes with the same variants. The later class wins.

use std::{cmp::Reverse, sync::LazyLock};

use super::{text, utilities::SIDES};
use crate::property::Property;

/// The properties by which classes that can conflict are sorted. `*` stands for each side in turn.
const PROPERTIES: &str = "position inset* top right bottom left grid-column grid-column-start
    grid-column-end grid-row grid-row-start grid-row-end margin* display height max-height width
    max-width flex flex-shrink flex-grow flex-basis border-spacing translate --tw-translate-x
    --tw-translate-y scale --tw-scale-x --tw-scale-y --tw-rotate-x --tw-rotate-y --tw-rotate-z
    --tw-skew-x --tw-skew-y animation scroll-margin* scroll-padding* place-content place-items gap
    place-self overflow overscroll-behavior border-radius border-start-start-radius
    border-start-end-radius border-end-end-radius border-end-start-radius border*-width
    border*-style border*-color padding* font-size text-wrap white-space outline";

/// The longhands that the list leaves out follow it, in any fixed order.
static PLACES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let listed = PROPERTIES.split_whitespace().flat_map(|name| {
        let sides = if name.contains('*') { &SIDES[..] } else { &SIDES[..1] };
        sides.iter().map(move |(_, side)| name.replace('*', side))
    });
    listed
        .chain(Property::ALL.iter().map(|property| property.identifier().replace('_', "-")))
        .collect()
});

/// Classes sort by the properties that they set, so that `pt-2` refines `p-4`; then the one with
/// more declarations goes first; then the names decide.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Order {
    places: Vec<usize>,
    declarations: Reverse<usize>,
    name: String,
}

impl Order {
    pub fn of(name: &str, css: &str) -> Self {
        let properties: Vec<_> =
            text::split(css, ';').filter_map(|declaration| declaration.split_once(':')).collect();
        let place =
            |(property, _): &(&str, _)| PLACES.iter().position(|other| other == property.trim());
        let mut places: Vec<_> = properties.iter().filter_map(place).chain([usize::MAX]).collect();
        places.sort_unstable();
        places.dedup();
        // Runs of digits compare as numbers.
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let padded = runs.map(|run| {
            format!(
                "{:0>1$}",
                String::from_utf8_lossy(run),
                if run[0].is_ascii_digit() { 10 } else { 0 }
            )
        });
        Self { places, declarations: Reverse(properties.len()), name: padded.collect() }
    }
}
