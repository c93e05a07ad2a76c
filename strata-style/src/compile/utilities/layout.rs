//! Boxes, sizes, spacing, flexbox, grids, tables and scrolling.

use super::{ANY, SIDES, Source, Source::*, Table};

const SIZES: Source = Words(
    "full=100% min=min-content max=max-content fit=fit-content dvw=100vw lvw=100vw svw=100vw
    dvh=100vh lvh=100vh svh=100vh",
);
const OFFSETS: &[Source] = &[Spacing, Fraction, Words("auto full=100%"), ANY, Negative];
const NOT_LAST: Option<&str> = Some(":where(& > :not(:last-child))");

pub(super) fn add(table: &mut Table) {
    boxes(table);
    sizes(table);
    spacing(table);
    flex_and_grid(table);
    alignment(table);
    scrolling(table);
}

fn boxes(table: &mut Table) {
    table.add("", "display:$", &[Words(
        "block inline inline-block flow-root flex inline-flex grid inline-grid contents list-item
        hidden=none table inline-table table-caption table-cell table-column table-column-group
        table-footer-group table-header-group table-row table-row-group",
    )]);
    table.add("", "position:$", &[Words("static relative absolute fixed sticky")]);
    table.add("", "visibility:$", &[Words("visible invisible=hidden collapse")]);
    table.add("", "isolation:$", &[Words("isolate isolation-auto=auto")]);
    table.fixed("sr-only", "position:absolute;width:1px;height:1px;padding:0;margin:-1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap;border-width:0");
    table.fixed("not-sr-only", "position:static;width:auto;height:auto;padding:0;margin:0;overflow:visible;clip-path:none;white-space:normal");
    table.add("@container", "container-type:$", &[Container]);
    table.add("box", "box-sizing:$-box", &[Words("border content")]);
    table.add("float", "float:$", &[Words("left right none start=inline-start end=inline-end")]);
    table.add(
        "clear",
        "clear:$",
        &[Words("left right both none start=inline-start end=inline-end")],
    );
    table.add("z", "z-index:$", &[Integer(""), Words("auto"), Token("--z-index"), ANY, Negative]);
    for (short, long) in &SIDES[..7] {
        table.add(&format!("inset-{short}"), &format!("inset{long}:$"), OFFSETS);
    }
    for side in ["top", "right", "bottom", "left"] {
        table.add(side, &format!("{side}:$"), OFFSETS);
    }
    table.add("start", "inset-inline-start:$", OFFSETS);
    table.add("end", "inset-inline-end:$", OFFSETS);
    table.add("table", "table-layout:$", &[Words("auto fixed")]);
    table.add("caption", "caption-side:$", &[Words("top bottom")]);
    table.add("border", "border-collapse:$", &[Words("collapse separate")]);
    const BOTH: &str = "border-spacing:var(--tw-border-spacing-x, 0) var(--tw-border-spacing-y, 0)";
    let [x, y] = ["x", "y"].map(|axis| format!("--tw-border-spacing-{axis}:$"));
    table.add("border-spacing", &format!("{BOTH};{x};{y}"), &[Spacing, ANY]);
    table.add("border-spacing-x", &format!("{BOTH};{x}"), &[Spacing, ANY]);
    table.add("border-spacing-y", &format!("{BOTH};{y}"), &[Spacing, ANY]);
    for edge in ["before", "after", "inside"] {
        table.add(
            &format!("break-{edge}"),
            "",
            &[Words("auto avoid all avoid-page avoid-column page left right")],
        );
    }
    table.add("columns", "columns:$", &[Integer(""), Words("auto"), Token("--container"), ANY]);
    table.fixed("contain-none", "");
}

fn sizes(table: &mut Table) {
    const WIDTHS: &[Source] =
        &[Spacing, Fraction, SIZES, Words("auto screen=100vw"), Token("--container"), ANY];
    const HEIGHTS: &[Source] = &[Spacing, Fraction, SIZES, Words("auto screen=100vh lh=1lh"), ANY];
    for (name, property, sources) in [
        ("w", "width", WIDTHS),
        ("inline", "width", WIDTHS),
        ("h", "height", HEIGHTS),
        ("block", "height", HEIGHTS),
    ] {
        for limit in ["", "min-", "max-"] {
            table.add(&format!("{limit}{name}"), &format!("{limit}{property}:$"), sources);
        }
        table.fixed(&format!("max-{name}-none"), &format!("max-{property}:none"));
    }
    table.add("max-w", "max-width:$", &[Token("--max-width")]);
    table.add("max-w-screen", "max-width:$", &[Token("--breakpoint")]);
    table.add("size", "width:$;height:$", &[Spacing, Fraction, SIZES, Words("auto"), ANY]);
    table.add("aspect", "aspect-ratio:$", &[Ratio, Words("auto square=1"), Token("--aspect"), ANY]);
    table.add("field-sizing", "field-sizing:$", &[Words("content fixed")]);
}

fn spacing(table: &mut Table) {
    table.sides("m*", "margin*:$", &[Spacing, Words("auto"), ANY, Negative]);
    table.sides("p*", "padding*:$", &[Spacing, ANY]);
    table.add("gap", "gap:$", &[Spacing, ANY]);
    table.add("gap-x", "column-gap:$", &[Spacing, ANY]);
    table.add("gap-y", "row-gap:$", &[Spacing, ANY]);
    for (axis, logical) in [("x", "inline"), ("y", "block")] {
        // The gap or line goes after each child, or before it where the order is reversed.
        let between = |family: &str, property: &str| {
            let reverse = format!("--tw-{family}-{axis}-reverse");
            let [start, end] =
                ["start", "end"].map(|side| property.replace('*', &format!("{logical}-{side}")));
            (
                format!("{reverse}:1"),
                format!(
                    "{reverse}:0;{start}:calc($ * var({reverse}));{end}:calc($ * (1 - var({reverse})))"
                ),
            )
        };
        let (reverse, css) = between("space", "margin-*");
        table.add_for(NOT_LAST, &format!("space-{axis}"), &css, &[Spacing, ANY, Negative]);
        table.add_for(NOT_LAST, &format!("space-{axis}-reverse"), &reverse, &[Bare("")]);
        let (reverse, css) = between("divide", "border-*-width");
        table.add_for(
            NOT_LAST,
            &format!("divide-{axis}"),
            &css,
            &[Bare("1px"), Integer("px"), ANY],
        );
        table.add_for(NOT_LAST, &format!("divide-{axis}-reverse"), &reverse, &[Bare("")]);
    }
    table.add_for(
        NOT_LAST,
        "divide",
        "border-style:$",
        &[Words("solid dashed dotted double none")],
    );
    table.add_for(NOT_LAST, "divide", "border-color:$", &[Color]);
}

fn flex_and_grid(table: &mut Table) {
    table.add(
        "flex",
        "flex-direction:$",
        &[Words("row row-reverse col=column col-reverse=column-reverse")],
    );
    table.add("flex", "flex-wrap:$", &[Words("wrap nowrap wrap-reverse")]);
    table.add("flex", "flex:$", &[Integer(""), Fraction, Words("auto none initial=0_auto"), ANY]);
    for factor in ["grow", "shrink"] {
        for prefix in ["", "flex-"] {
            table.add(
                &format!("{prefix}{factor}"),
                &format!("flex-{factor}:$"),
                &[Bare("1"), Integer(""), ANY],
            );
        }
    }
    table.add(
        "basis",
        "flex-basis:$",
        &[Spacing, Fraction, Words("auto full=100%"), Token("--container"), ANY],
    );
    table.add(
        "order",
        "order:$",
        &[Integer(""), Words("first=-9999 last=9999 none=0"), ANY, Negative],
    );
    table.add(
        "grid-flow",
        "grid-auto-flow:$",
        &[Words("row col=column dense=row_dense row-dense=row_dense col-dense=column_dense")],
    );
    for (short, axis) in [("col", "column"), ("row", "row")] {
        table.add(
            &format!("grid-{short}s"),
            &format!("grid-template-{axis}s:repeat($, minmax(0, 1fr))"),
            &[Integer("")],
        );
        table.add(
            &format!("grid-{short}s"),
            &format!("grid-template-{axis}s:$"),
            &[Words("none"), ANY],
        );
        table.add(
            &format!("auto-{short}s"),
            &format!("grid-auto-{axis}s:$"),
            &[Words("auto min=min-content max=max-content fr=minmax(0,1fr)"), Spacing, ANY],
        );
        table.add(
            &format!("{short}-span"),
            &format!("grid-{axis}:span $ / span $"),
            &[Integer(""), ANY],
        );
        table.fixed(&format!("{short}-span-full"), &format!("grid-{axis}:1 / -1"));
        for edge in ["", "-start", "-end"] {
            table.add(
                &format!("{short}{edge}"),
                &format!("grid-{axis}{edge}:$"),
                &[Integer(""), Words("auto"), ANY, Negative],
            );
        }
    }
}

fn alignment(table: &mut Table) {
    const COMMON: Source = Words("center stretch baseline center-safe=safe_center");
    const FLEX: Source = Words("start=flex-start end=flex-end end-safe=safe_flex-end");
    const GRID: Source = Words("start end end-safe=safe_end");
    const SPREAD: Source =
        Words("normal between=space-between around=space-around evenly=space-evenly");
    // CSS has no such value, so in a browser the class does nothing.
    table.fixed("justify-baseline", "");
    table.add("justify", "justify-content:$", &[COMMON, FLEX, SPREAD]);
    table.add("justify-items", "justify-items:$", &[COMMON, GRID, Words("normal")]);
    table.add("justify-self", "justify-self:$", &[COMMON, FLEX, Words("auto")]);
    table.add("content", "align-content:$", &[COMMON, FLEX, SPREAD]);
    table.add("items", "align-items:$", &[COMMON, FLEX]);
    table.add("self", "align-self:$", &[COMMON, FLEX, Words("auto")]);
    table.fixed("place-content-baseline", "place-content:baseline start");
    table.add("place-content", "place-content:$", &[COMMON, GRID, SPREAD]);
    table.add("place-items", "place-items:$", &[COMMON, GRID]);
    table.add("place-self", "place-self:$", &[COMMON, GRID, Words("auto")]);
}

fn scrolling(table: &mut Table) {
    for axis in ["", "-x", "-y"] {
        table.add(
            &format!("overflow{axis}"),
            &format!("overflow{axis}:$"),
            &[Words("auto hidden clip visible scroll")],
        );
        table.add(
            &format!("overscroll{axis}"),
            &format!("overscroll-behavior{axis}:$"),
            &[Words("auto contain none")],
        );
    }
    table.add("scroll", "scroll-behavior:$", &[Words("auto smooth")]);
    table.sides("scroll-m*", "scroll-margin*:$", &[Spacing, ANY, Negative]);
    table.sides("scroll-p*", "scroll-padding*:$", &[Spacing, ANY]);
    table.add("scrollbar", "scrollbar-width:$", &[Words("auto thin none")]);
    table.add("scrollbar-thumb", "scrollbar-thumb-color:$", &[Color]);
    table.add("scrollbar-track", "scrollbar-track-color:$", &[Color]);
    table.add("scrollbar-gutter", "", &[Words("auto stable both")]);
    table.fixed("snap-none", "scroll-snap-type:none");
    let axis = "scroll-snap-type:$ var(--tw-scroll-snap-strictness, proximity)";
    table.add("snap", axis, &[Words("x y both")]);
    table.add("snap", "--tw-scroll-snap-strictness:$", &[Words("mandatory proximity")]);
    table.add("snap", "scroll-snap-align:$", &[Words("start end center align-none=none")]);
    table.add("snap", "scroll-snap-stop:$", &[Words("normal always")]);
    const PANS: &str = "touch-action:var(--tw-pan-x,) var(--tw-pan-y,) var(--tw-pinch-zoom,)";
    table.add("touch", "touch-action:$", &[Words("auto none manipulation")]);
    table.add("touch", &format!("{PANS};--tw-pan-x:$"), &[Words("pan-x pan-left pan-right")]);
    table.add("touch", &format!("{PANS};--tw-pan-y:$"), &[Words("pan-y pan-up pan-down")]);
    table.add("touch", &format!("{PANS};--tw-pinch-zoom:$"), &[Words("pinch-zoom")]);
}
