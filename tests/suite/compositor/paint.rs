//! Paint properties that the pictures from Chromium do not cover.

use strata::{prelude::*, testing::Harness};

use super::{BLACK, BLUE, RED, WHITE, mount};

#[test]
fn nothing_blends_with_the_bare_page() {
    let picture = mount(rsx! {
        <div class="size-10 bg-[#f00] mix-blend-difference" />
        <div class="bg-[#f0f]"><div class="size-10 bg-[#f00] mix-blend-difference" /></div>
        <div class="bg-[#f0f]">
            <div class="isolate"><div class="size-10 bg-[#f00] mix-blend-difference" /></div>
        </div>
    })
    .screenshot();
    assert_eq!([20, 60, 100].map(|y| picture.pixel(20, y)), [RED, BLUE, RED]);
}

#[test]
fn spaced_copies_touch_both_edges() {
    let picture = mount(rsx! {
        <div class="h-5 w-25 bg-linear-to-r from-black to-black bg-size-[30px_20px] bg-repeat-space" />
    })
    .screenshot();
    assert_eq!(
        [1, 32, 50, 67, 98].map(|x| picture.pixel(x, 10)),
        [BLACK, WHITE, BLACK, WHITE, BLACK]
    );
}

#[test]
fn a_row_shows_its_background_only_behind_its_cells() {
    let picture = mount(rsx! {
        <table class="border-separate border-spacing-2">
            <tbody><tr class="bg-black"><td class="p-5" /><td class="p-5" /></tr></tbody>
        </table>
    })
    .screenshot();
    assert_eq!([20, 52, 70].map(|x| picture.pixel(x, 20)), [BLACK, WHITE, BLACK]);
}

#[test]
fn an_underline_leaves_room_for_a_descender() {
    let red_pixels = |text: &'static str| {
        let view = rsx! { <p class="font-mono text-5xl text-white underline decoration-[#f00]">{text}</p> };
        mount(view).screenshot().pixels().iter().filter(|&&pixel| pixel == RED).count()
    };
    let (unbroken, broken) = (red_pixels("ooo"), red_pixels("opo"));
    // The stem of the p is as wide as the line is thick, and has that much room on either side.
    assert!((unbroken * 3 / 4..unbroken * 9 / 10).contains(&broken), "{broken} of {unbroken}");
}

#[test]
fn a_scrollbar_follows_the_offset_and_takes_no_room() {
    let view =
        rsx! { <div id="list" class="size-25 overflow-auto"><div id="tall" class="h-100" /></div> };
    let mut app =
        Harness::builder().scrollbars(true).mount(|| view).expect("software always mounts");
    let thumb_at = |app: &mut Harness| [12, 88].map(|y| app.screenshot().pixel(95, y) != WHITE);
    assert_eq!(thumb_at(&mut app), [true, false]);
    app.scroll_to("#list", 0.0, 300.0);
    assert_eq!(thumb_at(&mut app), [false, true]);
    assert_eq!(app.bounds("#tall").map(|own| own.width), Some(100.0));
}

#[test]
fn a_transform_with_no_inverse_hides_only_its_own_box() {
    let picture = mount(rsx! {
        <div class="size-10 scale-y-0 bg-black" />
        <div class="size-10 scale-[1e38] rotate-45 bg-transparent"><div class="scale-[1e38]">x</div></div>
        <div class="relative size-10 bg-[#f00]" />
    })
    .screenshot();
    assert_eq!([picture.pixel(20, 20), picture.pixel(20, 100)], [WHITE, RED]);
}

#[test]
fn a_column_shows_its_background_behind_the_cells_that_start_in_it() {
    let picture = mount(rsx! {
        <table class="border-separate border-spacing-2">
            <colgroup><col /><col class="bg-black" /></colgroup>
            <tbody>
                <tr><td class="p-5" /><td class="p-5" /></tr>
                <tr><td colspan=2 class="p-5" /></tr>
            </tbody>
        </table>
    })
    .screenshot();
    assert_eq!([20, 52, 70].map(|y| picture.pixel(70, y)), [BLACK, WHITE, WHITE]);
    assert_eq!(picture.pixel(20, 20), WHITE);
}

#[test]
fn an_underline_runs_straight_on_under_raised_and_smaller_text() {
    let picture = mount(rsx! {
        <p class="font-mono text-4xl text-white underline decoration-[#f00]">oo<sup>oooo</sup></p>
    })
    .screenshot();
    let rows = |x| (0..60).filter(|&y| picture.pixel(x, y) == RED).collect::<Vec<_>>();
    assert_eq!(rows(20).len(), 3);
    assert_eq!(rows(80), rows(20));
}
