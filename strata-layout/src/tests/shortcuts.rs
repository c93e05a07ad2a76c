//! Each quick way to lay something out gives what the general way gives.

use fastrand::Rng;
use strata_style::geom::Size;

use super::Page;
use crate::{FragmentKind, NodeId, Rect, units::STEP};

/// Each of the choices with a chance of one in `odds`.
fn some_of(random: &mut Rng, choices: &str, odds: u32) -> String {
    let chosen = choices.split_whitespace().filter(|_| random.u32(..odds) == 0);
    chosen.collect::<Vec<_>>().join(" ")
}

#[test]
fn an_even_grid_is_laid_out_as_taffy_lays_it_out() {
    const GRID: &str = "grid-rows-4 grid-rows-4 h-60 h-60 h-8 min-h-40 max-h-20 gap-1 gap-x-[3.3px] \
        gap-y-5 gap-x-60 p-2 border";
    const ITEM: &str = "p-1 px-12 border m-1 -mx-1 -mt-2 mb-5 h-7 h-24 min-h-12 max-h-5 col-span-2 flex \
        overflow-hidden box-content relative top-1/4";
    // Content that is stretched where there is no room to spare stays as it is.
    let rects = |seed, is_for_taffy| {
        let (mut random, mut page) = (Rng::with_seed(seed), Page::new(413.0, 3000.0));
        let (columns, classes) = (random.u32(2..8), some_of(&mut random, GRID, 5));
        let inert = if is_for_taffy { "justify-stretch" } else { "" };
        let grid = page.add(page.root(), &format!("grid grid-cols-{columns} {classes} {inert}"));
        let mut nodes = vec![grid];
        for _ in 0..random.u32(..12) {
            let item = page.add(grid, &format!("block {}", some_of(&mut random, ITEM, 7)));
            let inner = page.add(item, ["block", "block h-1/2"][random.usize(..2)]);
            page.add_text(inner, &"rack load ".repeat(random.usize(..4)));
            nodes.extend([item, inner]);
        }
        (nodes.into_iter().map(|node| page.rect(node)).collect::<Vec<_>>(), classes)
    };
    for seed in 0..400 {
        let ((own, classes), (expected, _)) = (rects(seed, false), rects(seed, true));
        for (own, expected) in own.iter().zip(&expected) {
            let edges = |rect: &Rect| [rect.x, rect.y, rect.right(), rect.bottom()];
            // taffy adds the tracks up one by one, and so may round to the next step.
            let is_near =
                edges(own).iter().zip(edges(expected)).all(|(a, b)| (a - b).abs() <= STEP);
            assert!(is_near, "seed {seed}, {classes}: {own:?} is not {expected:?}");
        }
    }
}

#[test]
fn a_stack_of_labels_is_stretched_as_a_new_one_is_laid_out() {
    const CLASSES: &str = "text-center text-right mx-2 -mx-3 mx-auto ml-[5%] my-2 px-2 px-[5%] \
        border-4 h-12 h-1/2 content-center w-24 max-w-28 relative left-[5%] float-left \
        justify-self-end justify-items-center [direction:rtl] overflow-auto line-clamp-1 columns-2";
    let build = |seed, width| {
        let (mut random, mut page) = (Rng::with_seed(seed), Page::new(width, 600.0));
        let mut nodes = vec![page.root()];
        for index in 0..4 {
            let classes = format!("block {}", some_of(&mut random, CLASSES, 16));
            let node = page.add(nodes[index.min(1)], &classes);
            if index > 0 {
                page.add_text(node, ["741.25%", "ch042", "two words"][random.usize(..3)]);
            }
            nodes.push(node);
        }
        (page, nodes)
    };
    let facts = |page: &mut Page, nodes: &[NodeId]| -> Vec<_> {
        let of = |&node: &NodeId| {
            let (rect, range) = (page.rect(node), page.tree.scroll_range(node));
            let lines: Vec<_> = page.tree.fragments(node).iter().map(|own| own.rect).collect();
            (rect, range, lines)
        };
        nodes.iter().map(of).collect()
    };
    for seed in 0..600 {
        let ((mut page, nodes), mut random) = (build(seed, 200.0), Rng::with_seed(!seed));
        for _ in 0..5 {
            let width = random.u32(120..900) as f32 / 4.0;
            page.tree.set_viewport(Size::new(width, 600.0), 1.0);
            let (mut fresh, twins) = build(seed, width);
            assert_eq!(facts(&mut page, &nodes), facts(&mut fresh, &twins), "seed {seed}");
        }
    }
}

#[test]
fn a_label_is_laid_out_as_any_paragraph_is_at_each_width() {
    const CLASSES: &str = "text-center text-right px-2 px-[5%] border-4 h-12 content-center \
        whitespace-nowrap break-all wrap-break-word tracking-wide uppercase indent-2 leading-0 \
        overflow-auto columns-2";
    const TEXTS: [&str; 6] = ["741.25%", "ch042", "well-known", "f(x)[0]", "two words", "é"];
    let glyphs = |page: &Page, block: NodeId| -> Vec<_> {
        let each = page.tree.fragments(block).iter();
        each.map(|own| (own.rect, own.source.clone(), FragmentKind::clone(&own.kind))).collect()
    };
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let classes = format!("block {}", some_of(&mut random, CLASSES, 6));
        let text = TEXTS[random.usize(..TEXTS.len())];
        let mut page = Page::new(200.0, 600.0);
        let block = page.add(page.root(), &classes);
        page.add_text(block, text);
        for _ in 0..6 {
            let size = Size::new(random.u32(80..800) as f32 / 4.0, 600.0);
            page.tree.set_viewport(size, 1.0);
            // A second node among its content takes a paragraph the general way.
            let mut fresh = Page::new(size.width, size.height);
            let twin = fresh.add(fresh.root(), &classes);
            fresh.add_text(twin, text);
            fresh.add(twin, "hidden");
            assert_eq!(page.rect(block), fresh.rect(twin), "{classes}");
            assert_eq!(glyphs(&page, block), glyphs(&fresh, twin), "{classes}");
            assert_eq!(page.tree.scroll_range(block), fresh.tree.scroll_range(twin), "{classes}");
            let root = page.root();
            assert_eq!(page.tree.scroll_range(root), fresh.tree.scroll_range(root), "{classes}");
        }
    }
}
