//! What an edit costs.

use strata_style::geom::{Point, Size};

use super::Page;
use crate::{NodeId, Rect, boxes::LayoutBox, text::Fonts, tree::Node};

/// A screen of tiles, with each tile and the text of its value.
fn tiles(container: &str, tile: &str) -> (Page, Vec<(NodeId, NodeId)>) {
    let mut page = Page::with_fonts(Fonts::new(), 1920.0, 1080.0);
    let grid = page.add(page.root(), container);
    let mut tiles = Vec::new();
    for index in 0..200 {
        let tile = page.add(grid, tile);
        let label = page.add(tile, "block text-[10px]");
        page.add_text(label, &format!("ch{index:03}"));
        let value = page.add(tile, "block text-xs");
        tiles.push((tile, page.add_text(value, "0.00%")));
    }
    page.work();
    page.changed();
    (page, tiles)
}

/// A scroller with rows of 24 pixels, each with the text of its label.
fn rows(count: usize, list: &str) -> (Page, NodeId, Vec<(NodeId, NodeId)>) {
    let mut page = Page::new(800.0, 480.0);
    let list = page.add(page.root(), list);
    let rows = (0..count).map(|index| {
        let row = page.add(list, "flex h-6 shrink-0 items-center text-sm");
        let label = page.add(row, "block w-100");
        (row, page.add_text(label, &format!("row number {index}")))
    });
    let rows = rows.collect();
    (page, list, rows)
}

const LISTS: [&str; 2] = ["block h-120 overflow-auto", "flex flex-col h-120 overflow-auto"];

#[test]
fn a_changed_number_lays_out_no_ancestor_whose_size_holds() {
    let centred = "flex flex-col items-center justify-center border";
    for (container, tile, boxes) in [
        ("grid h-200 grid-cols-20 grid-rows-10 gap-0.5", centred, 2),
        ("flex flex-wrap", "flex size-20 flex-col items-center", 2),
        ("flex w-4000", "block flex-1", 1),
        ("grid grid-cols-20", "block p-1", 1),
        ("block", "block", 1),
    ] {
        let (mut page, tiles) = tiles(container, tile);
        let (tile, text) = tiles[77];
        page.tree.reveal(text);
        page.changed();
        page.tree.set_text(text, "741.25%");
        assert_eq!(page.work(), (boxes, 0), "{container}");
        assert_eq!(page.changed(), [page.tree.last_child(tile).unwrap()], "{container}");
    }
}

#[test]
fn a_cell_that_is_not_its_column_s_widest_changes_alone() {
    let mut page = Page::new(800.0, 600.0);
    let table = page.add(page.root(), "table");
    let texts = ["1000000", "7", "25"].map(|text| {
        let row = page.add(table, "table-row");
        let cell = page.add(row, "table-cell");
        page.add_text(cell, text)
    });
    let width = page.rect(table).width;
    page.tree.set_text(texts[1], "512");
    assert_eq!(page.work(), (1, 0));
    page.tree.set_text(texts[1], "100000000");
    assert!(page.rect(table).width > width);
}

#[test]
fn changing_numbers_miss_no_cache() {
    let (mut page, tiles) = tiles("grid grid-cols-20", "block");
    let mut random = fastrand::Rng::with_seed(1);
    for (_, text) in tiles {
        page.tree.set_text(text, &format!("{:.2}%", random.f32() * 1000.0));
    }
    assert_eq!(page.work(), (200, 0));
}

#[test]
fn an_untouched_tree_has_no_work() {
    let (mut page, tiles) = tiles("grid grid-cols-20", "block");
    page.tree.set_text(tiles[0].1, "0.00%");
    page.restyle(page.root());
    assert!(!page.tree.is_dirty());
    assert_eq!(page.work(), (0, 0));
}

#[test]
fn a_change_of_colour_lays_out_nothing() {
    let (mut page, tiles) = tiles("grid grid-cols-20", "flex");
    page.set_classes(tiles[3].0, "flex bg-sky-500 text-white");
    assert_eq!(page.work(), (0, 0));
    assert_eq!(page.changed().len(), 3);
}

#[test]
fn rows_far_down_are_laid_out_only_when_asked() {
    for list in LISTS {
        let (mut page, list, rows) = rows(10_000, list);
        assert!(page.work().0 < 50);
        let (row, text) = rows[5_000];
        assert!(page.tree.is_deferred(row));
        assert_eq!(
            page.tree.layout_node(row).unwrap().rect,
            Rect::new(0.0, 120_000.0, 800.0, 24.0)
        );

        page.tree.set_text(text, "unheard-of words");
        assert_eq!(page.work(), (0, 0));
        assert_eq!(page.rect(text).y, 120_003.0);
        assert!(!page.tree.is_deferred(row));

        let before = page.tree.counters().nodes_laid_out;
        assert_eq!(page.tree.scroll_range(list), Rect::new(0.0, 0.0, 0.0, 240_000.0 - 480.0));
        assert!(page.tree.counters().nodes_laid_out - before < 30);
    }
}

#[test]
fn inserting_moving_or_removing_a_row_lays_out_only_the_list() {
    for list in LISTS {
        let (mut page, list, rows) = rows(10_000, list);
        page.work();
        page.tree.remove(rows[4].0);
        assert_eq!(page.work(), (1, 0));
        page.tree.insert(list, rows[1].0, Some(rows[9_000].0));
        assert_eq!(page.work(), (1, 0));
        let new = page.add(list, "flex h-6 shrink-0");
        page.tree.insert(list, new, Some(rows[0].0));
        assert_eq!(page.work(), (2, 0));
        assert_eq!(page.rect(rows[9_999].0).y, 9_999.0 * 24.0);
    }
}

#[test]
fn content_that_overflows_a_deferred_box_can_be_scrolled_to() {
    let mut page = Page::new(400.0, 100.0);
    page.add(page.root(), "block h-100");
    let low = page.add(page.root(), "flow-root h-10");
    let tall = page.add(low, "block h-50 w-150");
    page.work();
    assert!(page.tree.is_deferred(low));
    assert!(page.tree.set_scroll(page.root(), Point::new(1e9, 1e9)));
    assert_eq!(page.tree.scroll(page.root()), Point::new(200.0, 500.0));

    page.tree.remove(tall);
    page.work();
    assert_eq!(page.tree.scroll(page.root()), Point::new(0.0, 340.0));
}

#[test]
fn a_resize_leaves_the_insides_of_boxes_that_keep_their_size() {
    let (mut page, _) = tiles("flex flex-wrap", "block size-20");
    page.tree.set_viewport(Size::new(1700.0, 1080.0), 1.0);
    assert_eq!(page.work(), (2, 0));
}

#[test]
fn removed_nodes_give_their_slots_back() {
    let (mut page, list, rows) = rows(100, "flex");
    page.add_text(list, "in an anonymous item");
    page.work();
    let slots = page.tree.nodes.len();
    page.tree.remove(list);
    page.work();
    assert_eq!(page.tree.node_count(), 1);
    assert!(!page.tree.contains(rows[0].1));
    let new: Vec<_> = (1..slots).map(|_| page.tree.create_marker()).collect();
    assert_eq!(page.tree.nodes.len(), slots);
    assert!(!new.contains(&list));
}

#[test]
fn nodes_are_small() {
    assert_eq!(size_of::<Option<NodeId>>(), 8);
    assert_eq!(size_of::<Node>(), 44);
    assert!(size_of::<LayoutBox>() <= 344, "{}", size_of::<LayoutBox>());
}

#[test]
fn an_element_never_counts_as_new_again() {
    let mut page = Page::new(400.0, 100.0);
    let list = page.add(page.root(), "block");
    for _ in 0..=u16::MAX {
        let marker = page.tree.create_marker();
        page.tree.layout();
        page.tree.insert(list, marker, None);
        assert!(page.tree.queues.has_edits());
        page.tree.remove(marker);
    }
}
