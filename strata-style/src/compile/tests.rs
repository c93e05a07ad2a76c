//! The expected values come from Tailwind and Chromium: see `reference/record.mjs`.

use super::{
    Theme, class_list, classes, computed, declaration_constructor, inline_style, style_list,
};
use crate::{ComputedStyle, cascade, types::*};

fn message(class: &str) -> String {
    class_list(class, &Theme::default()).unwrap_err().remove(0).message
}

/// The lines in which two styles differ by more than Chromium's rounding of what it prints.
fn differences(ours: &ComputedStyle, theirs: &ComputedStyle) -> Vec<String> {
    let is_close = |a: &str, b: &str| {
        let [a, b] =
            [a, b].map(|line| line.rsplit(' ').next().unwrap_or(line).trim_end_matches(','));
        match (a.parse::<f32>(), b.parse::<f32>(), Color::from_hex(a), Color::from_hex(b)) {
            (Ok(a), Ok(b), ..) => (a - b).abs() <= 1e-4 * a.abs().max(1.0),
            (.., Some(a), Some(b)) => {
                a.to_array().iter().zip(b.to_array()).all(|(a, b)| a.abs_diff(b) <= 1)
            }
            _ => false,
        }
    };
    let [ours, theirs] = [ours, theirs].map(|style| format!("{style:#?}"));
    let lines = ours.lines().zip(theirs.lines()).filter(|(a, b)| a != b && !is_close(a, b));
    lines.take(1).map(|(a, b)| format!("{} is not {}", a.trim(), b.trim())).collect()
}

#[test]
fn classes_compute_to_what_chromium_computes() {
    let parent = computed("text-[#123457]", &ComputedStyle::default());
    let mut lines = include_str!("../../reference/computed.tsv").lines();
    let spelt_out = style_list(lines.next().unwrap(), &Theme::default()).unwrap();
    let spelt_out = cascade::without_document(spelt_out, &parent);
    let canonical = |style: &ComputedStyle| {
        let (mut style, differing) = (style.clone(), style.differences(&spelt_out));
        for property in spelt_out.differences(&parent).iter().filter(|&p| !differing.contains(p)) {
            style.copy(property, &parent);
        }
        // Chromium prints only the blockified `display`.
        ComputedStyle { static_display: Display::Inline, ..style }
    };
    let mut failures = Vec::new();
    for line in lines {
        let (list, expected) = line.split_once('\t').unwrap();
        // Which single classes may fail to compile is the next test's matter.
        if !list.contains(' ') && class_list(list, &Theme::default()).is_err() {
            continue;
        }
        match style_list(expected, &Theme::default()) {
            Ok(expected) => {
                let expected = canonical(&cascade::without_document(expected, &parent));
                let ours = canonical(&computed(list, &parent));
                if ours != expected {
                    failures.extend(
                        differences(&ours, &expected).iter().map(|line| format!("{list}: {line}")),
                    );
                }
            }
            Err(errors) => failures.push(format!("{list}: {}", errors[0])),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn nearly_all_of_tailwind_compiles_and_the_rest_says_why_not() {
    let (mut compiled, mut total) = (0, 0);
    for line in include_str!("../../reference/families.txt").lines() {
        let (class, count) = line.split_once(' ').unwrap();
        let count: usize = count.parse().unwrap();
        total += count;
        match class_list(class, &Theme::default()) {
            Ok(_) => compiled += count,
            Err(errors) => assert!(errors[0].message.contains("Strata"), "{}", errors[0]),
        }
    }
    assert!(compiled * 100 >= total * 99, "{compiled} of {total}");
}

#[test]
fn the_manual_lists_every_family_that_is_left_out() {
    let manual = include_str!("../../../docs/styling.md");
    for start in super::utilities::LEFT_OUT.iter().flat_map(|(starts, _)| starts.split(' ')) {
        assert!(manual.contains(&format!("`{start}")), "{start}");
    }
}

#[test]
fn slips_get_a_suggestion() {
    for (class, expected) in [
        ("bg-slate-90", "bg-slate-900"),
        ("flx", "flex"),
        ("rounde", "rounded"),
        ("item-center", "items-center"),
        ("hover:txet-white/50", "text-white/50"),
        ("pdx-4", "px-4"),
        ("hovr:flex", "hover"),
        ("group-hovre:flex", "group-hover"),
        ("[colr:red]", "color"),
    ] {
        let errors = class_list(class, &Theme::default()).unwrap_err();
        assert_eq!(errors[0].suggestion.as_deref(), Some(expected), "{class}");
    }
    assert_eq!(declaration_constructor("widht").unwrap_err().suggestion.as_deref(), Some("width"));
}

#[test]
fn what_cannot_be_honoured_is_an_error_that_names_the_cause() {
    assert_eq!(
        message("w-[red]"),
        "in `w-[red]`, `red` is not a value that Strata supports for `width`"
    );
    assert_eq!(
        message("grid-cols-subgrid"),
        "`grid-cols-subgrid` needs subgrid, which Strata does not support"
    );
    assert_eq!(
        message("first-line:flex"),
        "Strata does not support the pseudo-element `::first-line`"
    );
    assert_eq!(message("animate-[wiggle_1s]"), "`strata.css` has no `@keyframes wiggle`");
    assert_eq!(message("bg-[#12]"), "in `bg-[#12]`, `#12` is not a colour");
    assert!(
        message("text-[wide]").ends_with("`wide` is not a value that Strata supports for `text-*`")
    );
    assert!(message("bg-opacity-50").contains("`bg-black/50`"));
    assert!(message("[--spacing:2px]").contains("fixed at build time"));
    for class in [
        "-p-4",
        "p-4/2",
        "p-",
        "w-1.3",
        "-m-auto",
        "z-1.5",
        "w-[]",
        "[a]",
        "!",
        "md:",
        "w-[1px;color:red]",
    ] {
        assert!(class_list(class, &Theme::default()).is_err(), "{class}");
    }
}

#[test]
fn each_error_has_its_own_range() {
    let ranges =
        |errors: Vec<super::Error>| errors.into_iter().map(|error| error.range).collect::<Vec<_>>();
    assert_eq!(ranges(classes("nope p-4\n  nada", &Theme::default()).unwrap_err()), [0..4, 11..15]);
    assert_eq!(
        ranges(inline_style("top: x; color: red; wat", &Theme::default()).unwrap_err()),
        [0..6, 20..23]
    );
}

/// CSS Values 4, 10.
#[test]
fn maths_functions_resolve_against_any_reference() {
    type Formula = fn(f32) -> f32;
    let cases: [(&str, Formula); 5] = [
        ("min(50%,200px)", |all| (all / 2.0).min(200.0)),
        ("max(100%-2rem,10rem)", |all| (all - 32.0).max(160.0)),
        ("clamp(4rem,25%+8px,20rem)", |all| (all / 4.0 + 8.0).clamp(64.0, 320.0)),
        ("calc(10px-min(10%,30px)*2)", |all| 10.0 - (all / 10.0).min(30.0) * 2.0),
        ("calc((100%-3*4px)/4)", |all| (all - 12.0) / 4.0),
    ];
    for (value, expected) in cases {
        let left = computed(&format!("left-[{value}]"), &ComputedStyle::default()).left().unwrap();
        for all in [0.0, 100.0, 333.0, 2000.0] {
            assert!((left.resolve(all) - expected(all)).abs() < 1e-3, "{value} of {all}");
        }
    }
    assert!(message("w-[min(50%,100%-2rem)]").contains("not a value that Strata supports"));
}

#[test]
fn corner_shapes_are_finite() {
    let shape = |class| computed(class, &ComputedStyle::default()).corner_shape();
    assert_eq!(
        ["corner-squircle", "corner-bevel", "corner-scoop", "-corner-1.5"].map(shape),
        [2.0, 0.0, -1.0, -1.5]
    );
    assert_eq!(shape("corner-[1e30]"), shape("corner-square"));
    assert!(shape("[corner-shape:superellipse(-infinity)]").is_finite());
}

#[test]
fn a_theme_adds_replaces_and_removes_tokens() {
    let theme = Theme::parse(
        "@import 'tailwindcss';
        /* The brand. */
        @theme {
            --color-*: initial;
            --color-brand: #123456;
            --spacing: 2px;
            --text-huge: 50px;
            --text-huge--line-height: 2;
            --font-display: Open Sans, serif;
        }
        @utility card { padding: --spacing(3); }",
    )
    .unwrap();
    let list = class_list("card bg-brand/50 text-huge font-display", &theme).unwrap();
    let style = cascade::without_document(list, &ComputedStyle::default());
    assert_eq!(style.background_color(), Color::rgba(0x12, 0x34, 0x56, 128));
    assert_eq!((style.padding_top(), style.font_size()), (LengthPercentage::Px(6.0), 50.0));
    assert_eq!(style.line_height(), LineHeight::Number(2.0));
    assert_eq!(style.font_family(), [FontFamily::Named("Open Sans"), FontFamily::Serif]);
    assert!(class_list("bg-red-500", &theme).is_err());
}

#[test]
fn mistakes_in_a_theme_point_at_their_place() {
    for (css, part) in [
        ("@theme { --a: 1px; color: red }", "color: red"),
        ("@theme { --a: var(--a) }", "--a: var(--a)"),
        ("@theme { --color-a: #12 }", "--color-a: #12"),
        ("@keyframes a { to { opacty: 0 } }", "opacty: 0"),
        (".card { color: red }", ".card"),
    ] {
        assert_eq!(&css[Theme::parse(css).unwrap_err().range], part);
    }
}

#[test]
fn mangled_input_never_panics() {
    let pieces = "[ ] ( ) : / - ! _ & , \\ ' é % * @ { } ; 0 1e39 -- var( calc( group- not- has- #";
    let pieces: Vec<_> = pieces.split(' ').collect();
    let mut seeds: Vec<_> =
        include_str!("../../reference/written.txt").split_whitespace().collect();
    seeds.extend([
        "group-has-[>a]/b:flex",
        "[@media(width>3px)]:flex",
        "@max-md/a:[&>b+i]:nth-[2n+1]:flex",
    ]);
    let mut random = fastrand::Rng::with_seed(7);
    let mut compiled = 0;
    for _ in 0..600 {
        let mut text = (*random.choice(&seeds).unwrap()).to_owned();
        let start = random.usize(..=text.len());
        text.replace_range(
            start..random.usize(start..=text.len().min(start + 3)),
            random.choice(&pieces).unwrap(),
        );
        if let Ok(list) = class_list(&text, &Theme::default()) {
            let printed = format!(
                "{:?}{:?}",
                list.0,
                cascade::without_document(list, &ComputedStyle::default())
            );
            assert!(!printed.contains("NaN") && !printed.contains("(inf"), "{text}");
            compiled += 1;
        }
        let _ = style_list(text.trim_matches(['[', ']']), &Theme::default());
        let _ = Theme::parse(&format!("@theme {{ --a: {text}; }} {text}"));
    }
    assert!(compiled > 20);
}

#[test]
fn only_a_row_collapses() {
    let display = |classes| computed(classes, &ComputedStyle::default()).display();
    assert_eq!(
        ["table-row collapse", "block collapse"].map(display),
        [Display::None, Display::Block]
    );
}

#[test]
fn hot_types_stay_small() {
    assert_eq!(size_of::<crate::Classes>(), 8);
    assert_eq!(size_of::<crate::compiled::Token>(), 24);
    assert_eq!(size_of::<ComputedStyle>(), 160);
}

#[test]
fn the_classes_of_a_part_leave_its_element_alone_but_can_hide_the_scrollbar() {
    let style = computed(
        "appearance-auto [&::-webkit-inner-spin-button]:appearance-none [&::-webkit-inner-spin-button]:m-2
        [&::-webkit-scrollbar]:hidden",
        &ComputedStyle::default(),
    );
    assert_eq!(
        (style.appearance(), style.scrollbar_width()),
        (Appearance::Auto, ScrollbarWidth::None)
    );
    assert_eq!(
        (style.display(), style.margin_top()),
        (Display::Inline, Some(LengthPercentage::ZERO))
    );
}
