//! CSS 2.1 Appendix E, and what clips and scrolls what.

use strata::prelude::*;

use super::{BLACK, BLUE, GREEN, RED, WHITE, mount};

#[track_caller]
fn assert_pixels(view: View, expected: &[(u32, u32, [u8; 4])]) {
    let picture = mount(view).screenshot();
    for &(x, y, color) in expected {
        assert_eq!(picture.pixel(x, y), color, "at ({x}, {y})");
    }
}

#[test]
fn the_seven_layers_stack_in_their_order_whatever_the_tree_says() {
    // Each layer is 20 pixels narrower than the one below it, and comes earlier in the tree.
    let view = rsx! {
        <div class="isolate h-10 w-35 bg-[#010000] leading-none">
            <div class="absolute z-10 h-10 w-5 bg-[#070000]" />
            <div class="absolute h-10 w-10 bg-[#060000]" />
            <div class="h-0"><div class="inline-block h-10 w-15 bg-[#050000] align-top" /></div>
            <div class="float-left h-10 w-20 bg-[#040000]" />
            <div class="h-10 w-25 bg-[#030000]" />
            <div class="absolute top-0 -z-10 h-10 w-30 bg-[#020000]" />
        </div>
    };
    let layers: Vec<_> =
        (1..=7).map(|layer| (150 - 20 * layer, 20, [layer as u8, 0, 0, 255])).collect();
    assert_pixels(view, &layers);
}

#[test]
fn a_stacking_context_keeps_its_children_under_a_later_one() {
    let pair = |parent: Classes| {
        rsx! {
            <div class={parent}><div class="absolute z-50 size-10 bg-[#f00]" /></div>
            <div class="relative size-10 bg-[#00f]" />
        }
    };
    assert_pixels(pair(classes!("relative")), &[(5, 5, RED)]);
    for parent in [classes!("isolate"), classes!("relative z-0"), classes!("scale-100")] {
        assert_pixels(pair(parent), &[(5, 5, BLUE)]);
    }
}

#[test]
fn flex_items_take_a_z_index_and_paint_by_their_order() {
    let row = |first: Classes| {
        rsx! {
            <div class="flex">
                <div class="-mr-10 size-10 bg-[#f00]" class={first} />
                <div class="-mr-10 size-10 bg-[#00f]" />
            </div>
        }
    };
    assert_pixels(row(classes!("")), &[(5, 5, BLUE)]);
    assert_pixels(row(classes!("z-10")), &[(5, 5, RED)]);
    assert_pixels(row(classes!("order-last")), &[(5, 5, RED)]);
}

#[test]
fn an_inline_block_is_painted_between_the_spans_around_it() {
    let view = rsx! {
        <span class="bg-[#f00] pl-15"></span>
        <span class="-mx-10 inline-block h-6 w-20 bg-[#0f0] align-top" />
        <span class="bg-[#00f] pl-5"></span>
    };
    assert_pixels(view, &[(10, 12, RED), (50, 12, GREEN), (70, 12, BLUE), (90, 12, GREEN)]);
}

#[test]
fn a_positioned_span_rises_above_its_line() {
    let view = rsx! {
        <span class="relative left-5 bg-[#f00] pl-5"></span><span class="bg-[#00f] pl-10"></span>
    };
    assert_pixels(view, &[(10, 12, WHITE), (30, 12, RED), (50, 12, BLUE)]);
}

#[test]
fn opacity_fades_a_group_as_one() {
    let view = rsx! {
        <div class="size-10 bg-[#f00] opacity-20"><div class="size-5 bg-black" /></div>
    };
    assert_pixels(view, &[(5, 5, [204, 204, 204, 255]), (30, 30, [255, 204, 204, 255])]);
}

#[test]
fn a_clip_holds_only_what_it_is_the_containing_block_of() {
    let clip = |clip: Classes| {
        rsx! {
            <div class="size-10 overflow-hidden" class={clip}>
                <div class="h-2 w-40 bg-black" />
                <div class="absolute top-3 h-2 w-40 bg-[#f00]" />
                <div class="fixed top-6 h-2 w-40 bg-[#00f]" />
            </div>
        }
    };
    let outside =
        |absolute, fixed| [(20, 4, BLACK), (90, 4, WHITE), (90, 16, absolute), (90, 28, fixed)];
    assert_pixels(clip(classes!("")), &outside(RED, BLUE));
    assert_pixels(clip(classes!("isolate")), &outside(RED, BLUE));
    assert_pixels(clip(classes!("relative")), &outside(WHITE, BLUE));
    assert_pixels(clip(classes!("translate-x-0")), &outside(WHITE, WHITE));
}

#[test]
fn a_box_escapes_a_clip_from_inside_a_faded_group() {
    let view = rsx! {
        <div class="size-10 overflow-hidden">
            <div class="opacity-20">
                <div class="h-2 w-40 bg-black" />
                <div class="absolute top-3 h-2 w-40 bg-black" />
            </div>
        </div>
    };
    assert_pixels(view, &[(90, 4, WHITE), (90, 16, [204, 204, 204, 255])]);
}

#[test]
fn scrolling_moves_what_the_scroller_contains() {
    let mut app = mount(rsx! {
        <div id="list" class="h-20 overflow-auto">
            <div id="row" class="h-100"><div id="stuck" class="sticky top-1 h-5" /></div>
            <div id="escaped" class="absolute top-7 size-5" />
            <div id="fixed" class="fixed top-9 size-5" />
        </div>
        <div class="h-100" />
    });
    app.scroll_to("#list", 0.0, 100.0);
    app.scroll_to("html", 0.0, 10.0);
    let tops = ["#row", "#stuck", "#escaped", "#fixed"].map(|id| app.bounds(id).map(|own| own.y));
    assert_eq!(tops, [-110.0, -6.0, 18.0, 36.0].map(Some));
}

#[test]
fn a_sticky_box_leaves_with_its_containing_block() {
    let mut app = mount(rsx! {
        <div class="h-25"><div id="stuck" class="sticky top-0 mb-1 h-5" /></div>
        <div class="h-200" />
    });
    for (scroll, top) in [(50.0, 0.0), (76.0, 0.0), (90.0, -14.0)] {
        app.scroll_to("html", 0.0, scroll);
        assert_eq!(app.bounds("#stuck").map(|own| own.y), Some(top));
    }
}

#[test]
fn a_fixed_box_shows_though_its_parent_is_far_out_of_sight() {
    let view = rsx! {
        {for _ in 0..100 { <div class="h-10" /> }}
        <div class="h-10 overflow-hidden"><div class="fixed top-0 size-5 bg-[#f00]" /></div>
    };
    assert_pixels(view, &[(5, 5, RED)]);
}

#[test]
fn a_modal_dialog_is_free_of_its_ancestors() {
    let dialog = node_ref();
    let mut app = mount(rsx! {
        <div class="size-5 overflow-hidden opacity-10">
            <dialog ref={dialog} class="size-20 bg-[#0f0] outline-none backdrop:bg-black" />
        </div>
        <div class="fixed inset-0 z-50 bg-[#f00]" />
    });
    dialog.show_modal();
    let picture = app.screenshot();
    assert_eq!([picture.pixel(40, 40), picture.pixel(150, 150)], [GREEN, BLACK]);
    dialog.close();
    assert_eq!(app.screenshot().pixel(40, 40), RED);
}

#[test]
fn boxes_nested_to_the_limit_are_painted() {
    fn nest(depth: usize) -> View {
        match depth {
            0 => rsx! { <div class="size-5 bg-[#f00]" /> },
            _ => rsx! { <div class="relative overflow-hidden">{nest(depth - 1)}</div> },
        }
    }
    assert_pixels(nest(500), &[(5, 5, RED)]);
}
