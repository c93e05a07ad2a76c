//! Fonts, text, lists and form controls.

use super::{ANY, Kind, Source::*, Table};

const NUMERIC: &str = "font-variant-numeric:var(--tw-ordinal,) var(--tw-slashed-zero,) \
    var(--tw-numeric-figure,) var(--tw-numeric-spacing,) var(--tw-numeric-fraction,)";

pub(super) fn add(table: &mut Table) {
    fonts(table);
    lines(table);
    decoration(table);
    controls(table);
}

fn fonts(table: &mut Table) {
    table.add(
        "font",
        "--tw-font-weight:$;font-weight:$",
        &[Token("--font-weight"), Free(Kind::Number)],
    );
    table.add("font", "font-family:$", &[FontFamily, ANY]);
    table.add("font-features", "font-feature-settings:$", &[ANY]);
    table.fixed("font-stretch-normal", "");
    table.add("", "font-style:$", &[Words("italic not-italic=normal")]);
    table.add("", "", &[Words("antialiased subpixel-antialiased")]);
    table.add("text", "color:$", &[Color]);
    table.add("text", "font-size:$", &[FontSize]);
    table.add(
        "leading",
        "--tw-leading:$;line-height:$",
        &[Words("none=1"), Token("--leading"), Spacing, ANY],
    );
    table.add(
        "tracking",
        "--tw-tracking:$;letter-spacing:$",
        &[Token("--tracking"), ANY, Negative],
    );
    table.fixed("normal-nums", "font-variant-numeric:normal");
    for (slot, values) in [
        ("ordinal", &[Words("ordinal")]),
        ("slashed-zero", &[Words("slashed-zero")]),
        ("numeric-figure", &[Words("lining-nums oldstyle-nums")]),
        ("numeric-spacing", &[Words("proportional-nums tabular-nums")]),
        ("numeric-fraction", &[Words("diagonal-fractions stacked-fractions")]),
    ] {
        table.add("", &format!("--tw-{slot}:$;{NUMERIC}"), values);
    }
}

fn lines(table: &mut Table) {
    table.add("text", "text-align:$", &[Words("left center right justify start end")]);
    table.add("text", "text-overflow:$", &[Words("ellipsis clip")]);
    table.add("text", "text-wrap:$", &[Words("wrap nowrap balance pretty")]);
    table.fixed("overflow-ellipsis", "text-overflow:ellipsis");
    table.fixed("truncate", "overflow:hidden;text-overflow:ellipsis;white-space:nowrap");
    table.add("line-clamp", "overflow:hidden;display:flow-root;line-clamp:$", &[Integer(""), ANY]);
    table.fixed("line-clamp-none", "overflow:visible;display:block;line-clamp:none");
    table.add("", "text-transform:$", &[Words("uppercase lowercase capitalize normal-case=none")]);
    table.add("indent", "text-indent:$", &[Spacing, ANY, Negative]);
    table.add("tab", "tab-size:$", &[Integer(""), ANY]);
    table.add(
        "align",
        "vertical-align:$",
        &[Words("baseline top middle bottom text-top text-bottom sub super"), ANY],
    );
    table.add(
        "whitespace",
        "white-space:$",
        &[Words("normal nowrap pre pre-line pre-wrap break-spaces")],
    );
    table.fixed("break-normal", "overflow-wrap:normal;word-break:normal");
    table.fixed("break-words", "overflow-wrap:break-word");
    table.add("break", "word-break:$", &[Words("all=break-all keep=keep-all")]);
    table.add("wrap", "overflow-wrap:$", &[Words("normal break-word anywhere")]);
    table.add("hyphens", "hyphens:$", &[Words("none manual")]);
    table.add("list", "list-style-position:$", &[Words("inside outside")]);
    table.add("list", "list-style-type:$", &[Words("none disc decimal"), ANY]);
    table.fixed("list-image-none", "");
    table.add(
        "content",
        "--tw-content:$;content:var(--tw-content)",
        &[Words("none"), Token("--content"), ANY],
    );
}

fn decoration(table: &mut Table) {
    table.add(
        "",
        "text-decoration-line:$",
        &[Words("underline overline line-through no-underline=none")],
    );
    table.add("decoration", "text-decoration-color:$", &[Color]);
    table.add("decoration", "text-decoration-style:$", &[Words("solid double dotted dashed wavy")]);
    table.add(
        "decoration",
        "text-decoration-thickness:$",
        &[Integer("px"), Words("auto from-font"), Free(Kind::Length)],
    );
    table.add(
        "underline-offset",
        "text-underline-offset:$",
        &[Integer("px"), Words("auto"), ANY, Negative],
    );
    for prefix in ["box-decoration", "decoration"] {
        table.add(prefix, "box-decoration-break:$", &[Words("slice clone")]);
    }
    table.add("text-stroke", "text-stroke-color:$", &[Color]);
    table.add(
        "text-stroke",
        "text-stroke-width:$",
        &[Bare("1px"), Decimal("px"), Free(Kind::Length)],
    );
}

fn controls(table: &mut Table) {
    table.add_for(Some("&::placeholder"), "placeholder", "color:$", &[Color]);
    table.add("caret", "caret-color:$", &[Color]);
    table.add("accent", "accent-color:$", &[Color, Words("auto")]);
    table.add("appearance", "appearance:$", &[Words("none auto")]);
    table.add(
        "scheme",
        "color-scheme:$",
        &[Words("normal light dark light-dark=light_dark only-light=light only-dark=dark")],
    );
    table.add("resize", "resize:$", &[Bare("both"), Words("none x=horizontal y=vertical")]);
    table.add("select", "user-select:$", &[Words("none text all auto")]);
    table.add("pointer-events", "pointer-events:$", &[Words("none auto")]);
    table.add("forced-color-adjust", "", &[Words("auto none")]);
    table.add(
        "cursor",
        "cursor:$",
        &[
            Words(
                "auto default none context-menu help pointer progress wait cell crosshair text
            vertical-text alias copy move no-drop not-allowed grab grabbing all-scroll col-resize
            row-resize n-resize e-resize s-resize w-resize ne-resize nw-resize se-resize sw-resize
            ew-resize ns-resize nesw-resize nwse-resize zoom-in zoom-out",
            ),
            ANY,
        ],
    );
}
