//! Deep trees and absurd lengths.

use strata_style::geom::{Point, Size};

use super::Page;

#[test]
fn a_tree_512_deep_fits_a_small_stack_and_takes_linear_work() {
    let kinds = [
        "block",
        "inline",
        "inline-block",
        "flex flex-1",
        "flex flex-col",
        "grid",
        "table-cell",
        "block float-left",
    ];
    let run = move || {
        for classes in kinds {
            let mut page = Page::new(400.0, 300.0);
            let innermost = (0..512).fold(page.root(), |parent, _| page.add(parent, classes));
            let text = page.add_text(innermost, "deep");
            assert!(page.work().0 <= 2 * 512 + 1, "{classes}");
            assert_eq!(page.rect(text).origin(), Point::new(0.0, 2.0), "{classes}");
            page.tree.set_text(text, "deeper");
            assert!(page.work().0 <= 4 * 512, "{classes}");
            page.tree.scroll_range(page.root());
            page.tree.remove(page.tree.first_child(page.root()).unwrap());
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_grid_may_have_more_rows_than_taffy_supports() {
    let mut page = Page::new(400.0, 300.0);
    let grid = page.add(page.root(), "grid gap-1");
    let rows: Vec<_> = (0..10_003).map(|_| page.add(grid, "h-5")).collect();
    for index in [9_999, 10_000, 10_002] {
        assert_eq!(page.rect(rows[index]).y, index as f32 * 24.0);
    }
    assert_eq!(page.rect(grid).height, 10_003.0 * 24.0 - 4.0);
}

#[test]
fn a_long_grid_keeps_its_spans_and_its_templates() {
    // The grid, its first item, the others, their number, and the last one's corner.
    for (grid, first, others, count, last) in [
        ("grid-cols-[repeat(auto-fill,300px)]", "", "", 12_000, (0.0, 120_000.0)),
        ("grid-rows-[30px]", "", "", 12_000, (0.0, 120_020.0)),
        ("grid-cols-2", "col-span-full", "col-span-full", 12_000, (0.0, 120_000.0)),
        ("grid-cols-2", "col-span-2", "", 24_001, (0.0, 120_010.0)),
        ("grid-cols-2 auto-rows-[10px]", "row-span-3", "row-span-3", 8_000, (0.0, 120_000.0)),
    ] {
        let mut page = Page::new(400.0, 300.0);
        let parent = page.add(page.root(), &format!("grid {grid}"));
        page.add(parent, &format!("h-2.5 {first}"));
        let classes = format!("h-2.5 {others}");
        let items: Vec<_> = (0..count).map(|_| page.add(parent, &classes)).collect();
        assert_eq!(page.rect(items[count - 1]).origin(), Point::new(last.0, last.1), "{grid}");
    }
}

#[test]
fn a_grid_may_have_more_columns_than_taffy_supports() {
    // The grid, the number of items after the first, the last one's corner, and the grid's width.
    for (grid, count, last, width) in [
        ("gap-1", 12_000, (168_000.0, 0.0), 400.0),
        ("w-max grid-rows-2", 24_001, (120_000.0, 10.0), 120_010.0),
        ("grid-cols-[30px]", 12_000, (120_020.0, 0.0), 400.0),
        ("[direction:rtl]", 12_000, (390.0 - 120_000.0, 0.0), 400.0),
    ] {
        let mut page = Page::new(400.0, 300.0);
        let parent = page.add(page.root(), &format!("grid grid-flow-col {grid}"));
        let items: Vec<_> = (0..=count).map(|_| page.add(parent, "size-2.5")).collect();
        assert_eq!(page.rect(items[count]).origin(), Point::new(last.0, last.1), "{grid}");
        assert_eq!(page.rect(parent).width, width, "{grid}");
    }
}

#[test]
fn absurd_lengths_give_finite_boxes() {
    let displays = [
        "block",
        "inline",
        "flex",
        "flex flex-col flex-wrap",
        "grid",
        "table",
        "table-cell",
        "inline-block",
    ];
    let extremes = "w-[1e38px] h-[1e38px] w-[1e38%] -m-[1e38px] m-[1e38%] p-[1e38px] border-[1e38px] gap-[1e38px] \
        text-[0px] text-[1e38px] leading-0 leading-[1e38] tracking-[1e38px] -tracking-[1e38px] -indent-[1e38px] \
        aspect-[1e-38] aspect-[1e38] flex-[1e38] grid-cols-[1e38fr_1e38px] col-span-9999 scale-[1e38] max-w-0 \
        absolute -inset-[1e38px] float-left overflow-auto text-balance text-justify line-clamp-1 border-spacing-[1e38px]";
    let extremes: Vec<_> = extremes.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..150 {
        let mut page = Page::new(400.0, 300.0);
        let odd = [0.0, -1.0, f32::NAN, f32::INFINITY, 1.5, 400.0];
        let [width, height, scale] = [(); 3].map(|()| random.choice(odd).unwrap());
        page.tree.set_viewport(Size::new(width, height), scale);
        let mut nodes = vec![page.root()];
        for _ in 0..6 {
            let classes = [&displays[..], &extremes, &extremes]
                .map(|choices| *random.choice(choices).unwrap());
            let node = page.add(*random.choice(&nodes).unwrap(), &classes.join(" "));
            page.add_text(node, "one\ttwo 3");
            page.tree
                .set_replaced(node, (random.u32(..8) == 0).then(|| Size::new(width, scale).into()));
            nodes.push(node);
        }
        for node in nodes {
            page.tree.set_scroll(node, Point::new(height, 1e38));
            let rect = page.tree.page_rect(node).unwrap_or_default();
            let numbers = [rect.x, rect.y, rect.width, rect.height, page.tree.scroll(node).y];
            let is_sane = numbers.iter().all(|number| number.is_finite())
                && rect.width >= 0.0
                && rect.height >= 0.0;
            assert!(is_sane, "{rect:?} for {:?}", page.classes.get(node));
        }
    }
}
