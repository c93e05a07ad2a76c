//! Shadows, filters, transforms and motion.

use super::{ANY, Kind, POSITIONS, Source, Source::*, Table};

const SHADOWS: &str = "box-shadow:var(--tw-inset-shadow,), var(--tw-inset-ring-shadow,), \
    var(--tw-ring-offset-shadow,), var(--tw-ring-shadow,), var(--tw-shadow,)";

const DROP_SHADOW: &str = "--tw-drop-shadow:var(--tw-drop-shadow-size)";

const TRANSFORM: &str = "var(--tw-rotate-x,) var(--tw-rotate-y,) var(--tw-rotate-z,) var(--tw-skew-x,) var(--tw-skew-y,)";

const ANGLES: &[Source] = &[Integer("deg"), ANY, Negative];

const BLEND_MODES: Source = Words(
    "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light
    difference exclusion hue saturation color luminosity",
);

pub(super) fn add(table: &mut Table) {
    table.add("opacity", "opacity:$", &[Decimal("%"), Token("--opacity"), ANY]);
    table.add("mix-blend", "mix-blend-mode:$", &[BLEND_MODES, Words("plus-lighter")]);
    table.add("bg-blend", "background-blend-mode:$", &[BLEND_MODES]);
    table.add("will-change", "", &[Words("auto scroll contents transform"), ANY]);
    shadows(table);
    filters(table, "", "drop-shadow");
    filters(table, "backdrop-", "opacity");
    table.add("backdrop-clip", "backdrop-clip:$", &[Words("text border=border-box")]);
    transforms(table);
    motion(table);
}

fn shadows(table: &mut Table) {
    const WIDTHS: &[Source] = &[Bare("1px"), Integer("px"), Free(Kind::Length)];
    table.add(
        "shadow",
        &format!("{SHADOWS};--tw-shadow:$"),
        &[Shadow("--shadow"), Words("none=initial")],
    );
    table.add(
        "inset-shadow",
        &format!("{SHADOWS};--tw-inset-shadow:$"),
        &[Shadow("--inset-shadow"), Words("none=initial")],
    );
    table.add("text-shadow", "text-shadow:$", &[Shadow("--text-shadow"), Words("none")]);
    let filters = filter("", "drop-shadow");
    let css = format!("{filters};{DROP_SHADOW};--tw-drop-shadow-size:$");
    table.add("drop-shadow", &css, &[Shadow("--drop-shadow")]);
    table.fixed("drop-shadow-none", &format!("{filters};--tw-drop-shadow:initial"));
    for kind in ["shadow", "inset-shadow", "text-shadow", "drop-shadow"] {
        let color = format!(
            "--tw-{kind}-color:color-mix(in oklab, $ var(--tw-{kind}-alpha, 100%), transparent)"
        );
        let revive = if kind == "drop-shadow" { DROP_SHADOW } else { "" };
        table.add(kind, &format!("{color};{revive}"), &[Color]);
        table.fixed(&format!("{kind}-initial"), &format!("--tw-{kind}-color:initial"));
    }
    table.add("ring", "--tw-ring-color:$", &[Color]);
    table.fixed("ring-inset", "--tw-ring-inset:inset");
    let ring = "--tw-ring-shadow:var(--tw-ring-inset,) 0 0 0 calc($ + var(--tw-ring-offset-width, 0px)) var(--tw-ring-color, currentcolor)";
    table.add("ring", &format!("{SHADOWS};{ring}"), WIDTHS);
    table.add("ring-offset", "--tw-ring-offset-color:$", &[Color]);
    let offset = "--tw-ring-offset-width:$;--tw-ring-offset-shadow:var(--tw-ring-inset,) 0 0 0 $ var(--tw-ring-offset-color, #fff)";
    table.add("ring-offset", offset, &WIDTHS[1..]);
    table.add("inset-ring", "--tw-inset-ring-color:$", &[Color]);
    table.add("inset-ring", &format!("{SHADOWS};--tw-inset-ring-shadow:inset 0 0 0 $ var(--tw-inset-ring-color, currentcolor)"), WIDTHS);
}

/// The declaration that puts the slots of `filter` or `backdrop-filter` together.
fn filter(prefix: &str, last: &str) -> String {
    let slots = [
        "blur",
        "brightness",
        "contrast",
        "grayscale",
        "hue-rotate",
        "invert",
        "saturate",
        "sepia",
        last,
    ];
    slots
        .iter()
        .fold(format!("{prefix}filter:"), |css, slot| format!("{css} var(--tw-{prefix}{slot},)"))
}

fn filters(table: &mut Table, prefix: &str, last: &str) {
    const AMOUNTS: &[Source] = &[Integer("%"), ANY];
    const SHARES: &[Source] = &[Bare("100%"), Integer("%"), ANY];
    let all = filter(prefix, last);
    table.fixed(&format!("{prefix}filter"), &all);
    table.add(&format!("{prefix}filter"), &format!("{prefix}filter:$"), &[Words("none"), ANY]);
    table.fixed(&format!("{prefix}blur-none"), &format!("{all};--tw-{prefix}blur:initial"));
    for (name, sources) in [
        ("blur", &[Token("--blur"), ANY] as &[_]),
        ("brightness", AMOUNTS),
        ("contrast", AMOUNTS),
        ("saturate", AMOUNTS),
        ("opacity", AMOUNTS),
        ("grayscale", SHARES),
        ("invert", SHARES),
        ("sepia", SHARES),
        ("hue-rotate", ANGLES),
    ] {
        if all.contains(name) {
            table.add(
                &format!("{prefix}{name}"),
                &format!("{all};--tw-{prefix}{name}:{name}($)"),
                sources,
            );
        }
    }
}

fn transforms(table: &mut Table) {
    const OFFSETS: &[Source] = &[Spacing, Fraction, Words("full=100%"), ANY, Negative];
    const FACTORS: &[Source] = &[Integer("%"), ANY, Negative];
    for (name, rest, sources) in [("translate", "0", OFFSETS), ("scale", "1", FACTORS)] {
        let both = format!("{name}:var(--tw-{name}-x, {rest}) var(--tw-{name}-y, {rest})");
        table.add(name, &format!("{both};--tw-{name}-x:$;--tw-{name}-y:$"), sources);
        table.add(name, &format!("{name}:$"), &[Words("none"), ANY]);
        table.add(&format!("{name}-x"), &format!("{both};--tw-{name}-x:$"), sources);
        table.add(&format!("{name}-y"), &format!("{both};--tw-{name}-y:$"), sources);
        table.add(&format!("{name}-z"), &format!("{both} $"), sources);
        table.fixed(&format!("{name}-3d"), &both);
    }
    table.add("rotate", "rotate:$", &[Integer("deg"), Words("none"), ANY, Negative]);
    for (name, axis) in
        [("rotate", "x"), ("rotate", "y"), ("rotate", "z"), ("skew", "x"), ("skew", "y")]
    {
        table.add(
            &format!("{name}-{axis}"),
            &format!("transform:{TRANSFORM};--tw-{name}-{axis}:{name}{axis}($)"),
            ANGLES,
        );
    }
    table.add(
        "skew",
        &format!("transform:{TRANSFORM};--tw-skew-x:skewx($);--tw-skew-y:skewy($)"),
        ANGLES,
    );
    table.add(
        "transform",
        &format!("transform:$ {TRANSFORM}"),
        &[Bare(""), Words("cpu= gpu=translatez(0)")],
    );
    table.add("transform", "transform:$", &[Words("none"), ANY]);
    table.add("origin", "transform-origin:$", &[POSITIONS, ANY]);
    table.add(
        "",
        "",
        &[Words("transform-flat transform-border backface-visible perspective-none")],
    );
}

fn motion(table: &mut Table) {
    const COLORS: &str = "color background-color border-color outline-color text-decoration-color fill stroke background-image";
    const MOVES: &str = "transform translate scale rotate";
    let transition = |properties: &str| {
        format!(
            "transition-property:{properties};\
             transition-timing-function:var(--tw-ease, var(--default-transition-timing-function));\
             transition-duration:var(--tw-duration, var(--default-transition-duration))"
        )
    };
    table.fixed(
        "transition",
        &transition(&format!(
            "{COLORS} {MOVES} opacity box-shadow filter backdrop-filter display pointer-events"
        )),
    );
    table.fixed("transition-colors", &transition(COLORS));
    table.fixed("transition-transform", &transition(MOVES));
    table.add(
        "transition",
        &transition("$"),
        &[Words("all opacity shadow=box-shadow"), Token("--transition-property"), ANY],
    );
    table.fixed("transition-none", "transition-property:none");
    table.add("transition", "transition-behavior:$", &[Words("normal discrete=allow-discrete")]);
    table.add("duration", "--tw-duration:$;transition-duration:$", &[Integer("ms"), ANY]);
    table.fixed("duration-initial", "--tw-duration:initial");
    table.add(
        "ease",
        "--tw-ease:$;transition-timing-function:$",
        &[Words("linear"), Token("--ease"), ANY],
    );
    table.fixed("ease-initial", "--tw-ease:initial");
    table.add("delay", "transition-delay:$", &[Integer("ms"), ANY]);
    table.add("animate", "animation:$", &[Words("none"), Token("--animate"), ANY]);
}
