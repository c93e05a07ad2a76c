//! The attributes of each SVG element (SVG 2, appendices G and H).

use strata_style::Tag;

/// Any SVG element takes these.
const PRESENTATION: &str = "\
    fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin \
    stroke-miterlimit stroke-dasharray stroke-dashoffset opacity color display visibility overflow \
    transform transform-origin clip-path clip-rule mask filter paint-order shape-rendering \
    stop-color stop-opacity flood-color flood-opacity color-interpolation-filters font-family \
    font-size font-style font-weight letter-spacing word-spacing text-anchor text-decoration \
    text-rendering dominant-baseline alignment-baseline baseline-shift xmlns xml:space \
    focusable marker-start marker-mid marker-end";

const PRIMITIVES: &str = "feBlend feColorMatrix feComposite feDropShadow feFlood feGaussianBlur \
                          feMerge feMorphology feOffset feComponentTransfer feDisplacementMap \
                          feTurbulence";

const TABLE: &[(&str, &str)] = &[
    ("svg", "version baseProfile enable-background"),
    ("svg symbol pattern marker", "viewBox preserveAspectRatio"),
    ("svg symbol pattern rect use mask filter", "x y width height"),
    ("use pattern linearGradient radialGradient textPath", "href xlink:href"),
    ("path", "d"),
    ("path circle ellipse line rect polygon polyline", "pathLength"),
    ("marker", "markerWidth markerHeight markerUnits refX refY orient"),
    ("textPath", "startOffset"),
    ("circle ellipse radialGradient", "cx cy"),
    ("circle radialGradient", "r"),
    ("rect ellipse", "rx ry"),
    ("line linearGradient", "x1 y1 x2 y2"),
    ("polygon polyline", "points"),
    ("text tspan", "x y dx dy rotate textLength lengthAdjust"),
    ("linearGradient radialGradient", "gradientUnits gradientTransform spreadMethod"),
    ("radialGradient", "fx fy fr"),
    ("stop", "offset"),
    ("clipPath", "clipPathUnits"),
    ("mask", "maskUnits maskContentUnits mask-type"),
    ("pattern", "patternUnits patternContentUnits patternTransform"),
    ("filter", "filterUnits primitiveUnits"),
    (PRIMITIVES, "x y width height in result"),
    ("feMergeNode", "in"),
    ("feBlend feComposite feDisplacementMap", "in2"),
    ("feDisplacementMap", "scale xChannelSelector yChannelSelector"),
    ("feTurbulence", "type baseFrequency numOctaves seed stitchTiles"),
    (
        "feFuncR feFuncG feFuncB feFuncA",
        "type tableValues slope intercept amplitude exponent offset",
    ),
    ("feBlend", "mode"),
    ("feColorMatrix", "type values"),
    ("feComposite", "operator k1 k2 k3 k4"),
    ("feMorphology", "operator radius"),
    ("feGaussianBlur feDropShadow", "stdDeviation"),
    ("feOffset feDropShadow", "dx dy"),
];

/// Whether a CSS property of this name is also an attribute (SVG 2 §6.6).
pub fn is_presentation(name: &str) -> bool {
    PRESENTATION.split(' ').chain(["mask-type", "enable-background"]).any(|known| known == name)
}

/// The SVG attributes of `tag`; with none, those that any SVG element takes.
pub fn names(tag: Option<Tag>) -> impl Iterator<Item = &'static str> {
    let common = tag.is_none_or(Tag::is_svg).then_some(PRESENTATION);
    let applies =
        move |tags: &str| tag.is_some_and(|tag| tags.split(' ').any(|name| name == tag.name()));
    let own = TABLE.iter().filter(move |(tags, _)| applies(tags)).map(|&(_, names)| names);
    common.into_iter().chain(own).flat_map(|names| names.split(' '))
}
