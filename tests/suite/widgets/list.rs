use std::{cell::Cell, collections::VecDeque, rc::Rc};

use strata::{
    embed::Input,
    event::{Button, PointerType},
    prelude::*,
    testing::Harness,
};

use super::{mount, ms};

fn top(app: &mut Harness, id: impl std::fmt::Display) -> f32 {
    app.bounds(format!("#{id}")).unwrap_or_else(|| panic!("row {id} is not mounted")).y
}

fn visible(app: &mut Harness, list: ListRef) -> std::ops::Range<usize> {
    app.frame();
    list.visible()
}

/// Rows of 24 pixels.
fn fixed(count: usize, recycle: bool) -> (Harness, ListRef) {
    let (mut app, list) = mount(|| {
        let list = list_ref();
        let row = |index: Live<usize>| rsx! { <p id={index} class="h-full">Row {index}</p> };
        (
            list,
            rsx! { <VirtualList id="list" count={count} row_height=24.0 handle={list} recycle={recycle} row={row} /> },
        )
    });
    app.move_mouse(100.0, 100.0);
    (app, list)
}

fn height_of(id: usize) -> f32 {
    [20.0, 75.0, 33.0, 48.0, 120.0, 21.0, 26.0][id % 7]
}

/// Measured rows, each of which has its item for its id and takes its height from that.
fn keyed(items: Vec<usize>, follows: bool) -> (Harness, (ListRef, Signal<VecDeque<usize>>)) {
    let (mut app, handles) = mount(|| {
        let (list, items) = (list_ref(), signal(VecDeque::from(items)));
        let row = move |index: Live<usize>| {
            let item = memo(move || items.with(|items| items[index.get()]));
            rsx! { <p id={item} style:height={px(height_of(item.get()))}>{item}</p> }
        };
        let view = rsx! {
            <VirtualList id="list" count={items.with(VecDeque::len)} handle={list} follow_tail={follows}
                         row_key={move |index: usize| items.with(|items| items[index])} row={row} />
        };
        ((list, items), view)
    });
    app.move_mouse(100.0, 100.0);
    (app, handles)
}

#[test]
fn a_list_looks_like_all_of_its_rows_in_a_scroller() {
    for recycle in [false, true] {
        let (mut app, _) = fixed(200, recycle);
        let (mut plain, ()) = mount(|| {
            let rows = rsx! { {for index in 0..200 { <p class="h-6">Row {index}</p> }} };
            ((), rsx! { <div id="list" class="h-screen overflow-auto">{rows}</div> })
        });
        for offset in [0.0, 1.0, 37.0, 36.0, 2000.0, 1890.0, 1e6, 0.0] {
            app.scroll_to("#list", 0.0, offset);
            plain.scroll_to("#list", 0.0, offset);
            assert!(app.screenshot() == plain.screenshot(), "at {offset}");
        }
    }
}

#[test]
fn at_row_sixteen_million_it_moves_by_single_pixels() {
    let (mut app, list) = fixed(20_000_000, false);
    list.scroll_to_index(16_000_000, RowAlign::Start);
    assert_eq!(top(&mut app, 16_000_000), 0.0);
    // Far enough for the scroller's offset to be put back on its track several times.
    for pixels in (1..=700).chain((-60..700).rev()) {
        let (row, into) = (i32::div_euclid(pixels, 24), i32::rem_euclid(pixels, 24));
        let before = top(&mut app, 16_000_000 + row);
        app.wheel(0.0, if before > -into as f32 { 1.0 } else { -1.0 });
        assert_eq!(top(&mut app, 16_000_000 + row), -into as f32);
    }
    assert!(app.count("p") <= 16);
}

#[test]
fn at_a_fractional_scale_a_huge_list_draws_its_rows_as_a_short_one_does() {
    let pictures = [(1000, 400), (20_000_000, 16_000_000)].map(|(count, start)| {
        let list = list_ref();
        let row =
            |index: Live<usize>| rsx! { <p class="h-full border-b">Row {index.get() % 100}</p> };
        let view = rsx! { <VirtualList count={count} row_height=24.0 handle={list} row={row} /> };
        let mut app = Harness::builder().size(100, 80).scale(1.25).mount(|| view).unwrap();
        list.scroll_to_index(start, RowAlign::Start);
        [0.0, 4.0, 12.0, 400.0, 4.0].map(|pixels| {
            list.scroll_by(pixels);
            app.screenshot()
        })
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn a_scroll_frame_costs_only_the_rows_that_enter() {
    let (mut app, _) = fixed(100_000, false);
    app.wheel(0.0, 2401.0);
    app.frame();
    app.wheel(0.0, 2.0);
    let within_a_row = app.frame();
    assert_eq!((within_a_row.nodes_styled, within_a_row.nodes_laid_out), (0, 0));
    app.wheel(0.0, 24.0);
    let one_row = app.frame();
    // The row, its holder, and the box that the rows are in, with the ancestors that place it.
    assert_eq!(one_row.nodes_styled, 3);
    assert!(one_row.nodes_laid_out <= 5, "{one_row:?}");
    assert!(one_row.commands_rebuilt <= 4, "{one_row:?}");
    assert!(app.is_idle());
}

#[test]
fn rows_that_leave_end_unless_they_are_recycled() {
    for (recycle, most_built) in [(false, 200), (true, 16)] {
        let (built, alive) = (Rc::new(Cell::new(0)), Rc::new(()));
        let (counter, token) = (built.clone(), Rc::downgrade(&alive));
        let row = move |index: Live<usize>| {
            counter.set(counter.get() + 1);
            stored(token.upgrade());
            rsx! { <p id={index}>{index}</p> }
        };
        let (mut app, list) = mount(|| {
            let list = list_ref();
            (
                list,
                rsx! { <VirtualList count=1000 row_height=24.0 handle={list} recycle={recycle} row={row} /> },
            )
        });
        for _ in 0..48 {
            list.scroll_by(48.0);
            app.frame();
        }
        assert_eq!(top(&mut app, 96), 0.0);
        assert_eq!(Rc::strong_count(&alive) - 1, app.count("p"));
        assert!(built.get() <= most_built, "{} were built", built.get());
    }
}

#[test]
fn scroll_to_index_aligns_fixed_and_measured_rows() {
    let (fixed, measured) = (fixed(1_000_000, false), keyed((0..1_000_000).collect(), false));
    let even: fn(usize) -> f32 = |_| 24.0;
    let cases = [(fixed.0, fixed.1, even), (measured.0, measured.1.0, height_of)];
    for (mut app, list, height) in cases {
        for (index, align, share) in [
            (500_004, RowAlign::Start, 0.0),
            (70, RowAlign::End, 1.0),
            (900_000, RowAlign::Center, 0.5),
            (900_000, RowAlign::Nearest, 0.5),
            (900_050, RowAlign::Nearest, 1.0),
            (899_000, RowAlign::Nearest, 0.0),
            (0, RowAlign::End, 0.0),
            (999_999, RowAlign::Start, 1.0),
        ] {
            list.scroll_to_index(index, align);
            let miss = top(&mut app, index) - share * (300.0 - height(index));
            assert!(miss.abs() <= 0.5, "row {index} at {align:?} is off by {miss}");
        }
        assert!(list.is_at_end());
    }
}

#[test]
fn measured_rows_move_exactly_as_far_as_the_wheel_and_reach_the_top() {
    let (mut app, (list, _)) = keyed((0..5000).collect(), false);
    list.scroll_to_index(60, RowAlign::Start);
    while visible(&mut app, list).start > 8 {
        let row = list.visible().start;
        let before = top(&mut app, row);
        app.wheel(0.0, -97.0);
        assert_eq!(top(&mut app, row), before + 97.0);
    }
    for _ in 0..8 {
        app.wheel(0.0, -97.0);
        app.frame();
    }
    assert_eq!(top(&mut app, 0), 0.0);
    assert!(app.is_idle());
}

#[test]
fn a_row_that_changes_height_moves_only_what_is_below_the_top_of_the_view() {
    let (mut app, (list, tall)) = mount(|| {
        let (list, tall) = (list_ref(), signal(0));
        let row = move |index: Live<usize>| {
            rsx! { <p id={index} class="h-10" class:h-32={tall.get() == index.get()} /> }
        };
        ((list, tall), rsx! { <VirtualList count=500 handle={list} row={row} /> })
    });
    list.scroll_to_index(100, RowAlign::Start);
    app.frame();
    tall.set(99);
    assert_eq!((top(&mut app, 100), top(&mut app, 102)), (0.0, 80.0));
    tall.set(101);
    assert_eq!((top(&mut app, 100), top(&mut app, 102)), (0.0, 168.0));
}

#[test]
fn it_keeps_its_place_when_rows_come_and_go_above() {
    let (mut app, (list, items)) = keyed((100_000..101_000).collect(), false);
    list.scroll_to_index(500, RowAlign::Start);
    list.scroll_by(7.0);
    assert_eq!(top(&mut app, 100_500), -7.0);
    let edits: [fn(&mut VecDeque<usize>); 5] = [
        |items| (0..50_000).rev().for_each(|item| items.push_front(item)),
        |items| items.insert(40, 77_777),
        |items| drop(items.drain(..50_100)),
        |items| items.rotate_left(200),
        |items| {
            *items = (200_000..260_000).chain(items.drain(..)).chain(300_000..300_900).collect()
        },
    ];
    for edit in edits {
        items.update(edit);
        assert_eq!(top(&mut app, 100_500), -7.0);
    }
}

#[test]
fn at_the_very_top_new_rows_show_unless_it_is_a_log() {
    for (follows, first) in [(false, 7), (true, 100)] {
        let (mut app, (list, items)) = keyed((100..200).collect(), follows);
        list.scroll_to_index(0, RowAlign::Start);
        app.frame();
        items.update(|items| items.push_front(7));
        assert_eq!(top(&mut app, first), 0.0);
    }
}

#[test]
fn it_follows_the_tail_until_the_user_leaves_it() {
    let (mut app, (list, items)) = keyed(Vec::new(), true);
    let append = |count| items.update(|items| items.extend(items.len()..items.len() + count));
    let bottom = |app: &mut Harness, id| top(app, id) + height_of(id);
    for count in [30, 1, 3, 200_000] {
        append(count);
        assert_eq!(bottom(&mut app, items.peek_with(VecDeque::len) - 1), 300.0);
    }
    let last = items.peek_with(VecDeque::len) - 1;
    app.resize(400, 200);
    assert_eq!(bottom(&mut app, last), 200.0);
    app.wheel(0.0, -10.0);
    append(100);
    assert_eq!(bottom(&mut app, last), 210.0);
    assert!(!list.is_at_end());
    app.click("#list");
    app.press("End");
    app.frame();
    append(5);
    assert_eq!(bottom(&mut app, last + 105), 200.0);
}

#[test]
fn keys_scroll_it_even_after_the_focused_row_has_left() {
    let (mut app, list) = mount(|| {
        let list = list_ref();
        let row = |index: Live<usize>| rsx! { <button id={index} class="block">{index}</button> };
        (
            list,
            rsx! { <VirtualList id="list" count=30_000_000 row_height=30.0 handle={list} row={row} /> },
        )
    });
    app.frame();
    for _ in 0..26 {
        app.press("Tab");
        app.frame();
    }
    assert!(app.is_focused("#24") && list.visible().contains(&24));
    app.press("End");
    assert_eq!(visible(&mut app, list), 29_999_990..30_000_000);
    assert!(app.is_focused("#list"));
    app.press("ArrowUp");
    assert_eq!(top(&mut app, 29_999_990), 40.0);
    app.press("Home");
    assert_eq!(visible(&mut app, list), 0..10);
}

#[test]
fn the_thumb_reaches_all_of_a_huge_list() {
    let (mut app, list) = fixed(20_000_000, false);
    app.move_mouse(395.0, 12.0);
    app.mouse_down(Button::Primary);
    app.move_mouse(395.0, 150.0);
    assert!(visible(&mut app, list).start.abs_diff(10_000_000) < 100);
    app.move_mouse(395.0, 299.0);
    assert_eq!(visible(&mut app, list).end, 20_000_000);
    app.move_mouse(395.0, 0.0);
    assert_eq!(visible(&mut app, list).start, 0);
}

#[test]
fn a_fling_in_a_huge_list_goes_as_far_as_in_a_short_one() {
    let distances = [(5000, 1000), (20_000_000, 9_000_000)].map(|(count, start)| {
        let (mut app, list) = fixed(count, false);
        let finger = PointerType::Touch(1);
        list.scroll_to_index(start, RowAlign::Start);
        app.frame();
        app.app().input(Input::PointerMove(finger, Point::new(50.0, 290.0)));
        app.app().input(Input::PointerDown(finger, Button::Primary));
        for y in [230.0, 170.0, 110.0] {
            app.advance(ms(16));
            app.app().input(Input::PointerMove(finger, Point::new(50.0, y)));
        }
        app.app().input(Input::PointerUp(finger, Button::Primary));
        app.settle();
        list.visible().start - start
    });
    assert!(distances[0] > 30 && distances[0].abs_diff(distances[1]) <= 1, "{distances:?}");
}

#[test]
fn a_header_stays_above_the_rows_and_a_hidden_list_keeps_its_place() {
    let (mut app, (list, hidden)) = mount(|| {
        let (list, hidden) = (list_ref(), signal(false));
        let view = rsx! {
            <VirtualList count=1000 row_height=24.0 handle={list} hidden={hidden}
                         header={<h1 id="head" class="h-10">Name</h1>}
                         row={|index| rsx! { <p id={index} /> }} />
        };
        ((list, hidden), view)
    });
    list.scroll_to_index(500, RowAlign::Start);
    assert_eq!((top(&mut app, "head"), top(&mut app, 500)), (0.0, 40.0));
    hidden.set(true);
    app.frame();
    hidden.set(false);
    assert_eq!(top(&mut app, 500), 40.0);
    list.scroll_to_end();
    assert_eq!(top(&mut app, 999), 276.0);
}

#[test]
fn absurd_counts_and_heights_give_a_bounded_list() {
    for height in [Some(f32::NAN), Some(-3.0), Some(0.0), Some(f32::INFINITY), None] {
        let (mut app, list) = mount(|| {
            let (list, height) = (list_ref(), height.map(Live::constant));
            (
                list,
                rsx! { <VirtualList count={usize::MAX} row_height={height} handle={list} row={|_| rsx! { <p /> }} /> },
            )
        });
        list.scroll_by(f64::INFINITY);
        list.scroll_by(f64::NAN);
        app.settle();
        assert!((1..=4096).contains(&app.count("p")), "{height:?}");
    }
}

#[test]
fn after_random_edits_and_scrolls_the_rows_tile_the_view_in_order() {
    let mut random = fastrand::Rng::with_seed(16);
    let (mut app, (list, items)) = keyed((0..300).collect(), false);
    let mut unused = 300..;
    for step in 0..250 {
        let count = items.peek_with(VecDeque::len);
        let at = random.usize(..=count);
        match random.u8(..7) {
            0 => items.update(|items| {
                unused.by_ref().take(random.usize(..90)).for_each(|item| items.insert(at, item));
            }),
            1 => items.update(|items| drop(items.drain(at..count.min(at + random.usize(..90))))),
            2 => items.update(|items| random.shuffle(items.make_contiguous())),
            3 => list.scroll_to_index(at, RowAlign::Center),
            4 => app.resize(400, random.u32(120..400)),
            _ => app.wheel(0.0, random.i32(-500..500) as f32),
        }
        let (shown, port) = (visible(&mut app, list), app.bounds("#list").unwrap());
        let mut edge = None;
        for item in items.peek().range(shown) {
            let y = top(&mut app, item);
            assert!(edge.map_or(y <= 0.5, |edge| edge == y), "step {step}: {y} after {edge:?}");
            edge = Some(y + height_of(*item));
        }
        assert!(edge.unwrap_or(0.0) >= port.height - 0.5, "step {step}: a gap below {edge:?}");
        assert!(app.is_idle(), "step {step}");
    }
}
