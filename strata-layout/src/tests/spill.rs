//! A sideways scroll range is exact, and finding it leaves the usual rows deferred.

use fastrand::Rng;
use strata_style::{Tag, geom::Size};

use super::Page;
use crate::{NodeId, Rect};

const DISPLAYS: &str = "block block block flex flex flex flex flex_flex-col flex_flex-wrap inline inline inline-block \
    inline-flex grid_grid-cols-3 grid_grid-cols-[40px_1fr_auto] grid_grid-cols-[auto_2fr_30px_1fr] list-item hidden \
    contents table-cell";
const EXTRAS: &str = "flex-1 flex-1 flex-1_min-w-0 flex-2_min-w-0 flex-1_truncate grow shrink-0 flex-none basis-10 w-4 w-8 \
    w-16 w-16 w-40 w-64 w-full w-1/2 w-fit min-w-0 min-w-24 max-w-10 max-w-40 max-w-full box-content px-1 px-4 pl-6 pl-20 pr-20 border-2 mx-2 \
    ml-auto mx-auto -mr-2 gap-2 gap-6 justify-end justify-between items-center items-end self-end justify-self-end \
    justify-items-end text-right text-center whitespace-nowrap whitespace-nowrap whitespace-pre whitespace-pre-wrap \
    truncate overflow-hidden overflow-x-clip uppercase tracking-widest font-mono font-bold text-2xl text-xs tabular-nums \
    break-all indent-4 relative_left-4 float-right order-first col-span-2 flex-row-reverse [direction:rtl] @container list-inside list-inside";
const TEXTS: [&str; 9] = [
    " ",
    "7",
    "1x1",
    "42.5 ms",
    "queue depth",
    " of WWWW ",
    "a\tb\nc ",
    "WWWWWWWWWWWW",
    "well-known größe of one rack",
];

fn classes(random: &mut Rng) -> String {
    let mut pick = |all: &'static str| random.choice(all.split_whitespace().collect::<Vec<_>>());
    let picked = [DISPLAYS, EXTRAS, EXTRAS, EXTRAS].map(|all| pick(all).unwrap());
    let spaced = |class: &str| match class.split_once('[') {
        Some((head, tail)) => format!("{}[{tail}", head.replace('_', " ")),
        None => class.replace('_', " "),
    };
    picked[..random.usize(1..=4)].iter().map(|class| spaced(class) + " ").collect()
}

fn grow(page: &mut Page, parent: NodeId, depth: u32, random: &mut Rng) {
    for _ in 0..random.u32(1..4) {
        let tag = match random.u32(..16) {
            pick if depth == 0 || pick < 5 => {
                page.add_text(parent, TEXTS[random.usize(..TEXTS.len())]);
                continue;
            }
            5 => Tag::Button,
            6 if random.bool() => Tag::Img,
            7 if random.bool() => Tag::Marker,
            _ => Tag::Div,
        };
        let child = page.add_tag(parent, tag, &classes(random));
        if tag == Tag::Img {
            page.set_classes(child, "block size-10 max-w-full");
            page.tree.set_replaced(child, Some(Size::new(90.0, 20.0).into()));
        } else if tag == Tag::Marker {
            page.set_classes(child, "inline");
        } else {
            grow(page, child, depth - 1, random);
        }
    }
}

/// The range of a page with a random box far down, and whether that box stayed deferred.
fn range(seed: u64, resolve: bool) -> (f32, bool) {
    let mut random = Rng::with_seed(seed);
    let mut page = Page::new(random.u32(60..600) as f32, 100.0);
    page.set_classes(page.root(), ["block", "block [direction:rtl]"][seed as usize % 2]);
    page.add(page.root(), "block h-100");
    let own = page.add(page.root(), &classes(&mut random));
    grow(&mut page, own, random.u32(1..4), &mut random);
    // Without an end below it, the box would be laid out for the height of the page.
    page.add(page.root(), "block h-[1000000px]");
    page.work();
    for node in page.tree.descendants(own).filter(|_| resolve).collect::<Vec<_>>() {
        page.tree.reveal(node);
    }
    (page.tree.scroll_range(page.root()).width, page.tree.is_deferred(own))
}

#[test]
fn deferring_does_not_change_the_range() {
    let seeds = std::env::var("STRATA_SEEDS").map_or(1000, |count| count.parse().unwrap());
    let mut spared = 0;
    for seed in 0..seeds {
        let (deferred, is_spared) = range(seed, false);
        assert_eq!(deferred, range(seed, true).0, "seed {seed}");
        spared += u64::from(is_spared);
    }
    assert!(spared > seeds / 10, "{spared}");
}

#[test]
fn usual_rows_stay_deferred() {
    let long = "a sentence that is a good deal longer than the room that any of these rows has for it, and then some";
    let rows: [(&str, &[(&str, &str)]); 7] = [
        ("flex h-6", &[("w-20", "12345"), ("w-40 whitespace-nowrap", "pretty orange keyboard")]),
        (
            "flex gap-2 px-3",
            &[("w-8", "7"), ("flex-1 truncate", long), ("w-20 text-right", "123.45")],
        ),
        ("flex justify-between", &[("font-bold", "Pressure"), ("tabular-nums", "101.3 kPa")]),
        ("flex gap-4", &[("size-10 shrink-0", ""), ("flex-1", long)]),
        (
            "grid grid-cols-3 gap-4",
            &[("block", "pump-17"), ("truncate", long), ("block", "Running")],
        ),
        ("flex flex-wrap gap-1", &[("px-2", "production"); 9]),
        ("flex flex-col p-4", &[("text-xl", "Title"), ("block", long)]),
    ];
    for (row, cells) in rows {
        let mut page = Page::new(400.0, 100.0);
        page.add(page.root(), "block h-100");
        let own = page.add(page.root(), row);
        for (classes, text) in cells {
            let cell = page.add(own, classes);
            page.add_text(cell, text);
        }
        page.add(page.root(), "block h-1000");
        assert_eq!(page.tree.scroll_range(page.root()).width, 0.0);
        assert!(page.tree.is_deferred(own), "{row}");
    }
}

#[test]
fn only_the_widest_rows_of_a_wide_list_are_laid_out() {
    let mut page = Page::new(400.0, 100.0);
    for index in 0..1000 {
        let row = page.add(page.root(), "flex h-6");
        for width in ["w-100", if index == 500 { "w-50" } else { "w-25" }] {
            let cell = page.add(row, &format!("flex-none {width}"));
            page.add_text(cell, "text");
        }
    }
    assert_eq!(page.tree.scroll_range(page.root()), Rect::new(0.0, 0.0, 200.0, 23_900.0));
    assert!(page.tree.counters().nodes_laid_out < 50);
}

#[test]
fn an_inline_block_that_fills_its_line_sticks_out_by_the_padding_before_it() {
    let mut page = Page::new(200.0, 100.0);
    page.add(page.root(), "block h-100");
    let row = page.add(page.root(), "block");
    let span = page.add(row, "inline pl-4");
    let block = page.add(span, "inline-block");
    page.add_text(block, "more short words than fit on one line of it");
    page.add(page.root(), "block h-1000");
    assert_eq!(page.tree.scroll_range(page.root()).width, 16.0);
}

#[test]
fn spare_room_at_the_start_hides_no_overflow() {
    let mut page = Page::new(400.0, 100.0);
    page.add(page.root(), "block h-100");
    let row = page.add(page.root(), "flex w-100 justify-end");
    let cell = page.add(row, "block w-10");
    page.add(cell, "block h-4 w-40");
    page.add(page.root(), "block h-1000");
    assert_eq!(page.tree.scroll_range(page.root()).width, 120.0);
}
