//! Backgrounds, borders, outlines, masks and SVG paint.

use super::{ANY, Kind, POSITIONS, Source, Source::*, Table};

const STOPS: &str = "var(--tw-gradient-from, #0000) var(--tw-gradient-from-position, 0%), \
    var(--tw-gradient-via-stop,), var(--tw-gradient-to, #0000) var(--tw-gradient-to-position, 100%)";

const MASK: &str = "mask-composite:intersect;mask-image:var(--tw-mask-left,), var(--tw-mask-right,), \
    var(--tw-mask-bottom,), var(--tw-mask-top,), var(--tw-mask-linear,), var(--tw-mask-radial,), \
    var(--tw-mask-conic,)";

const DIRECTIONS: Source =
    Words("t=top tr=top_right r=right br=bottom_right b=bottom bl=bottom_left l=left tl=top_left");

pub(super) fn add(table: &mut Table) {
    table.add("bg", "background-color:$", &[Color]);
    layers(table, "bg", "background");
    table.fixed("bg-clip-text", "background-clip:text");
    table.fixed("bg-scroll", "");
    gradients(table);
    layers(table, "mask", "mask");
    masks(table);
    borders(table);
    corners(table);
    table.add("fill", "fill:$", &[Color, Words("none")]);
    table.add("stroke", "stroke:$", &[Color, Words("none")]);
    table.add("stroke", "stroke-width:$", &[Integer(""), Free(Kind::Number), Free(Kind::Length)]);
    table.add("object", "object-fit:$", &[Words("contain cover fill none scale-down")]);
    table.add("object", "object-position:$", &[POSITIONS, ANY]);
}

/// What backgrounds and masks have in common.
fn layers(table: &mut Table, prefix: &str, property: &str) {
    let mut add = |suffix: &str, css: &str, sources| {
        table.add(&format!("{prefix}{suffix}"), &format!("{property}{css}"), sources)
    };
    add("", "-image:$", &[Words("none"), Free(Kind::Image)] as &[_]);
    add("", "-position:$", &[POSITIONS, Free(Kind::Position)]);
    add("", "-size:$", &[Words("auto cover contain"), Free(Kind::Size)]);
    add(
        "",
        "-repeat:$",
        &[Words("repeat no-repeat repeat-x repeat-y repeat-round=round repeat-space=space")],
    );
    add("-position", "-position:$", &[ANY]);
    add("-size", "-size:$", &[ANY]);
    add("-clip", "-clip:$-box", &[Words("border padding content")]);
    add("-origin", "-origin:$-box", &[Words("border padding content")]);
}

fn gradients(table: &mut Table) {
    table.add("bg", "background-image:$", &[Token("--background-image")]);
    let image = |kind: &str, geometry: &str| {
        format!("background-image:{kind}-gradient({geometry}, {STOPS})")
    };
    table.add("bg-linear-to", &image("linear", "to $ @"), &[DIRECTIONS, Mixing]);
    table.add("bg-gradient-to", &image("linear", "to $ in oklab"), &[DIRECTIONS]);
    table.add("bg-linear", &image("linear", "$ @"), &[Integer("deg"), Negative, Mixing]);
    table.add("bg-radial", &image("radial", "@"), &[Bare(""), Mixing]);
    table.add(
        "bg-conic",
        &image("conic", "from $ @"),
        &[Bare("0deg"), Integer("deg"), Negative, Mixing],
    );
    for kind in ["linear", "radial", "conic"] {
        table.add(
            &format!("bg-{kind}"),
            &format!("background-image:{kind}-gradient($)"),
            &[Free(Kind::Stops)],
        );
        table.add(&format!("bg-{kind}"), &image(kind, "$"), &[ANY]);
    }
    table.add("from", "--tw-gradient-from:$", &[Color]);
    table.add("via", "--tw-gradient-via-stop:$ var(--tw-gradient-via-position, 50%)", &[Color]);
    table.fixed("via-none", "--tw-gradient-via-stop:initial");
    table.add("to", "--tw-gradient-to:$", &[Color]);
    for stop in ["from", "via", "to"] {
        table.add(
            stop,
            &format!("--tw-gradient-{stop}-position:$"),
            &[Percent, Free(Kind::Length)],
        );
    }
}

fn masks(table: &mut Table) {
    table.add("mask", "mask-image:$", &[ANY]);
    table.add("mask", "mask-composite:$", &[Words("add subtract intersect exclude")]);
    table.add("mask", "mask-mode:$", &[Words("alpha luminance match=match-source")]);
    table.add("mask", "--tw-mask-radial-shape:$", &[Words("circle ellipse")]);
    table.add(
        "mask-radial",
        "--tw-mask-radial-size:$",
        &[Words("closest-corner closest-side farthest-corner farthest-side"), ANY],
    );
    table.add("mask-radial-at", "--tw-mask-radial-position:$", &[POSITIONS, ANY]);
    for kind in ["linear", "conic"] {
        table.add(
            &format!("mask-{kind}"),
            &format!("--tw-mask-{kind}-position:$"),
            &[Integer("deg"), Free(Kind::Angle), Negative],
        );
        table.add(
            &format!("mask-{kind}"),
            &format!("{MASK};--tw-mask-{kind}:{kind}-gradient($)"),
            &[Free(Kind::Stops)],
        );
    }
    let families = "t=top r=right b=bottom l=left x=left,right y=top,bottom linear radial conic";
    for (family, layers) in crate::compile::text::words(families) {
        for stop in ["from", "to"] {
            let css = |part: &str| {
                layers.split(',').fold(MASK.to_owned(), |css, layer| {
                    format!("{css};{};--tw-mask-{layer}-{stop}-{part}:$", mask_layer(layer))
                })
            };
            table.add(
                &format!("mask-{family}-{stop}"),
                &css("position"),
                &[Percent, Spacing, Free(Kind::Length), Free(Kind::Number)],
            );
            table.add(&format!("mask-{family}-{stop}"), &css("color"), &[Color]);
        }
    }
}

/// The slot of one of a mask's gradients, which runs from opaque to clear.
fn mask_layer(layer: &str) -> String {
    let slot = format!("--tw-mask-{layer}");
    let start = match layer {
        "linear" => format!("linear-gradient(var({slot}-position, 0deg)"),
        "conic" => format!("conic-gradient(from var({slot}-position, 0deg)"),
        "radial" => format!(
            "radial-gradient(var({slot}-shape, ellipse) var({slot}-size, farthest-corner) at var({slot}-position, center)"
        ),
        side => format!("linear-gradient(to {side}"),
    };
    format!(
        "{slot}:{start}, var({slot}-from-color, #000) var({slot}-from-position, 0%), \
         var({slot}-to-color, #0000) var({slot}-to-position, 100%))"
    )
}

fn borders(table: &mut Table) {
    table.sides("border-*", "border*-color:$", &[Color]);
    table.sides("border-*", "border*-width:$", &[Bare("1px"), Integer("px"), ANY]);
    table.add("border", "border-style:$", &[Words("solid dashed dotted double hidden none")]);
    table.add("outline", "outline-color:$", &[Color]);
    table.add(
        "outline",
        "outline-style:var(--tw-outline-style, solid);outline-width:$",
        &[Bare("1px"), Integer("px"), Free(Kind::Length)],
    );
    table.add(
        "outline",
        "--tw-outline-style:$;outline-style:$",
        &[Words("solid dashed dotted double none")],
    );
    table.fixed("outline-hidden", "--tw-outline-style:none;outline:none");
    table.add("outline-offset", "outline-offset:$", &[Integer("px"), ANY, Negative]);
}

fn corners(table: &mut Table) {
    const RADII: &[Source] = &[Token("--radius"), Words("none=0 full=calc(infinity*1px)"), ANY];
    table.add("rounded", "border-radius:$", RADII);
    let sides = "t=top-left,top-right r=top-right,bottom-right b=bottom-right,bottom-left
        l=top-left,bottom-left s=start-start,end-start e=start-end,end-end tl=top-left tr=top-right
        br=bottom-right bl=bottom-left ss=start-start se=start-end ee=end-end es=end-start";
    for (side, corners) in crate::compile::text::words(sides) {
        let css: String =
            corners.split(',').map(|corner| format!("border-{corner}-radius:$;")).collect();
        table.add(&format!("rounded-{side}"), &css, RADII);
    }
    table.add(
        "corner",
        "corner-shape:$",
        &[Words("round squircle bevel scoop notch square"), Decimal(""), ANY, Negative],
    );
}
