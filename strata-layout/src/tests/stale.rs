//! Cases in which a layout could depend on the layouts before it, or on what was deferred.

use strata_style::{Tag, geom::Size};

use super::{Page, random::assert_fresh};

#[test]
fn a_scroll_range_takes_in_what_is_deferred_in_an_absolute_box() {
    let mut page = Page::new(300.0, 60.0);
    let wrapper = page.add(page.root(), "block");
    let popup = page.add(wrapper, "absolute w-20");
    page.add(popup, "block h-20");
    let row = page.add(popup, "block h-4");
    page.add(row, "block h-10");
    page.tree.layout();
    assert!(page.tree.is_deferred(row));
    assert_eq!(page.tree.scroll_range(page.root()).height, 80.0 + 40.0 - 60.0);
}

#[test]
fn measured_lines_are_as_high_as_placed_ones() {
    let mut page = Page::new(180.0, 10.0);
    page.tree.set_viewport(Size::new(180.0, 10.0), 1.25);
    page.add(page.root(), "block h-4");
    let card = page.add(page.root(), "block border");
    page.tree.layout();
    page.add_text(card, "well-known throughput of one rack");
    assert_fresh(&mut page.tree);
}

#[test]
fn an_absolute_box_stays_in_place_when_a_new_anonymous_box_is_around_it() {
    let mut page = Page::new(300.0, 60.0);
    let first = page.add(page.root(), "block");
    page.add_text(page.root(), "idle");
    let cell = page.add(page.root(), "table-cell");
    let badge = page.add(cell, "absolute bottom-0 size-4");
    page.tree.layout();
    page.set_classes(first, "table-row h-10");
    assert_eq!(page.rect(badge).y, 60.0 - 16.0);
    assert_fresh(&mut page.tree);
}

#[test]
fn a_marker_is_laid_out_again_when_another_takes_its_place() {
    let mut page = Page::new(300.0, 60.0);
    let item = page.add(page.root(), "list-item");
    let old = page.add_tag(item, Tag::Marker, "block");
    page.tree.layout();
    let new = page.add_tag(item, Tag::Marker, "block");
    page.tree.insert(item, new, Some(old));
    assert_fresh(&mut page.tree);
}

#[test]
fn a_table_part_that_is_a_flex_item_is_a_block() {
    let mut page = Page::new(300.0, 60.0);
    let flex = page.add(page.root(), "flex");
    let contents = page.add(flex, "contents");
    let row = page.add(contents, "table-row");
    let cover = page.add(row, "absolute inset-1");
    assert_eq!(page.rect(cover).size(), Size::new(292.0, 52.0));
    page.set_classes(flex, "flex text-2xl");
    assert_fresh(&mut page.tree);
}

#[test]
fn a_flex_item_with_a_width_shrinks_once_its_content_lets_it() {
    let mut page = Page::new(300.0, 60.0);
    let row = page.add(page.root(), "flex");
    page.add(row, "w-60 shrink-0");
    let item = page.add(row, "w-20");
    let text = page.add_text(item, "WWWWWWWWWWWW");
    assert_eq!(page.rect(item).width, 80.0);
    page.tree.set_text(text, "7");
    assert_eq!(page.rect(item).width, 60.0);
}

#[test]
fn a_marker_or_a_legend_that_is_a_caption_is_only_that() {
    for (outer, inner) in [(Tag::Div, Tag::Marker), (Tag::Fieldset, Tag::Legend)] {
        let mut page = Page::new(300.0, 60.0);
        let table = page.add_tag(page.root(), outer, "table");
        let caption = page.add_tag(table, inner, "table-caption");
        let text = page.add_text(caption, "well-known throughput of one rack");
        let block = page.add(caption, "block");
        page.add_text(block, "well-known throughput of one rack");
        page.tree.layout();
        page.tree.set_text(text, "queue depth");
        assert_fresh(&mut page.tree);
    }
}

#[test]
fn a_text_field_is_never_a_table_row() {
    let mut page = Page::new(300.0, 60.0);
    let group = page.add(page.root(), "table-row-group");
    let field = page.add_tag(group, Tag::Input, "table-row");
    page.tree.layout();
    let icon = page.add(field, "absolute right-0 size-4");
    assert_eq!(page.rect(icon).x, 300.0 - 16.0);
}

#[test]
fn an_absolute_box_with_no_size_adds_its_content_to_the_scroll_range() {
    let mut page = Page::new(300.0, 60.0);
    let outer = page.add(page.root(), "block");
    let container = page.add(outer, "relative");
    let wrapper = page.add(container, "block");
    let anchor = page.add(wrapper, "absolute size-0");
    page.add(anchor, "block size-20");
    assert_eq!(page.tree.scroll_range(page.root()).height, 20.0);
}

#[test]
fn a_scroll_range_takes_in_what_is_deferred_in_a_transformed_box() {
    for transform in [
        "translate-y-100",
        "scale-300",
        "translate-y-100 -scale-x-100",
        "translate-y-100 rotate-12",
    ] {
        let ranges = [false, true].map(|is_resolved| {
            let mut page = Page::new(300.0, 60.0);
            let panel = page.add(page.root(), &format!("block {transform}"));
            page.add(panel, "block h-100");
            let row = page.add(panel, "block h-4");
            page.add(row, "block h-10");
            page.tree.layout();
            assert!(page.tree.is_deferred(row));
            if is_resolved {
                page.tree.resolve(row);
            }
            page.tree.scroll_range(page.root())
        });
        assert_eq!(ranges[0], ranges[1], "{transform}");
    }
}

#[test]
fn the_range_of_a_moved_list_leaves_its_rows_deferred() {
    let mut page = Page::new(300.0, 60.0);
    let list = page.add(page.root(), "block translate-y-10");
    let rows: Vec<_> = (0..100).map(|_| page.add(list, "block h-6")).collect();
    rows.iter().for_each(|&row| _ = page.add_text(row, "idle"));
    assert_eq!(page.tree.scroll_range(page.root()).height, 2400.0 + 40.0 - 60.0);
    assert!(page.tree.is_deferred(rows[50]));
}

#[test]
fn a_table_in_a_grid_is_sized_with_the_borders_that_it_has_now() {
    let mut page = Page::new(300.0, 60.0);
    let grid = page.add(page.root(), "grid w-max");
    let table = page.add(grid, "table box-content border-2 border-collapse");
    page.tree.layout();
    page.set_classes(table, "table box-content border-2");
    assert_eq!(page.rect(grid).width, 4.0);
}

#[test]
fn a_rotated_box_with_no_height_adds_only_its_content_to_the_scroll_range() {
    let mut page = Page::new(300.0, 60.0);
    page.add(page.root(), "block h-16");
    let rotated = page.add(page.root(), "block rotate-45");
    let anchor = page.add(rotated, "block size-0");
    page.add_text(anchor, "idle");
    let range = page.tree.scroll_range(page.root());
    page.tree.resolve(anchor);
    assert_eq!(page.tree.scroll_range(page.root()), range);
}

/// The expected values are from Chromium 156.
#[test]
fn a_clamped_line_gets_an_ellipsis_if_any_box_in_flow_follows() {
    let in_flow = ["block", "inline", "inline-block", "flex h-2", "grid", "flow-root", "table"];
    let out_of_flow = ["absolute", "float-left", "hidden"];
    for classes in in_flow.into_iter().chain(out_of_flow) {
        let mut page = Page::new(300.0, 60.0);
        let card = page.add(page.root(), "line-clamp-1");
        let line = page.add(card, "block");
        page.add_text(line, "idle");
        let next = page.add(card, classes);
        let text = page.add_text(next, "");
        for content in ["", "7", " "] {
            page.tree.set_text(text, content);
            assert_fresh(&mut page.tree);
            let has_ellipsis = page.tree.fragments(line).len() == 2;
            assert_eq!(has_ellipsis, in_flow.contains(&classes), "{classes} with {content:?}");
        }
    }
}
