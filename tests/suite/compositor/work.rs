//! A frame costs what changed.

use strata::{prelude::*, testing::Harness};

fn full_screen(view: View) -> Harness {
    Harness::builder().size(1920, 1080).mount(|| view).expect("software always mounts")
}

#[test]
fn one_changed_text_among_a_thousand_tiles_repaints_and_damages_only_itself() {
    let value = signal(1.5);
    let mut app = full_screen(rsx! {
        <div class="grid h-screen grid-cols-40 grid-rows-25 gap-0.5">
            {for tile in 0..1000 {
                <div class="flex flex-col items-center justify-center rounded-sm border bg-sky-100">
                    <div class="text-[10px]">{format!("ch{tile}")}</div>
                    <div id={format!("v{tile}")} class="text-xs">
                        {if tile == 617 { value.get() } else { 0.0 }:.2}
                    </div>
                </div>
            }}
        </div>
    });
    assert_eq!(app.frame().commands_rebuilt, 3000);

    value.set(870.25);
    let stats = app.frame();
    assert_eq!(stats.commands_rebuilt, 1);
    // A glyph's ink may stand out of its line.
    let text = app.bounds("#v617").expect("it is displayed").inflate(12.0);
    assert!((1..=text.area() as usize).contains(&stats.pixels_damaged), "{stats:?}");
    assert!(stats.draw_calls <= 12, "{stats:?}");
    assert!(!app.frame().presented);
}

#[test]
fn fading_turning_and_restacking_repaint_nothing() {
    let step = signal(0);
    let looks = [
        classes!("scale-100"),
        classes!("scale-100 opacity-50"),
        classes!("rotate-12 opacity-40"),
        classes!("translate-x-8"),
        classes!("z-10 translate-x-8 blur-xs"),
    ];
    let mut app = super::mount(rsx! {
        <div class="relative m-10 size-16 border bg-sky-200" class={looks[step.get()]}>
            <p>Text <b>and</b></p>
        </div>
    });
    for next in 1..looks.len() {
        step.set(next);
        let stats = app.frame();
        assert_eq!(stats.commands_rebuilt, 0, "step {next}");
        assert!((1..130 * 130).contains(&stats.pixels_damaged), "step {next}: {stats:?}");
    }
}

fn rows(ids: Signal<Vec<u32>>) -> Harness {
    full_screen(rsx! {
        <div id="list" class="h-screen overflow-y-auto">
            {for id in ids.get(), key = *id {
                <div id={format!("r{}", id.get())} class="flex h-6 border-b">
                    <div class="w-20">{id}</div>
                    <div class="w-100">Row</div>
                </div>
            }}
        </div>
    })
}

const ROWS_IN_VIEW: usize = 1080 / 24;
const COMMANDS_IN_A_ROW: usize = 3;

#[test]
fn rows_are_painted_as_they_come_into_view_and_only_once() {
    let mut app = rows(signal((0..10_000).collect()));
    let stats = app.frame();
    assert!(stats.commands_rebuilt <= (ROWS_IN_VIEW + 2) * COMMANDS_IN_A_ROW, "{stats:?}");
    assert!(stats.nodes_laid_out < 1000, "{stats:?}");

    app.scroll_to("#list", 0.0, 240.0);
    assert_eq!(app.frame().commands_rebuilt, 10 * COMMANDS_IN_A_ROW);
    app.scroll_to("#list", 0.0, 0.0);
    let stats = app.frame();
    assert_eq!((stats.commands_rebuilt, stats.nodes_laid_out), (0, 0));

    assert_eq!(app.bounds("#r9000 div"), Some(Rect::new(0.0, 216_000.0, 80.0, 23.0)));
    let stats = app.frame();
    assert_eq!((stats.commands_rebuilt, stats.presented), (0, false));
}

#[test]
fn swapping_two_of_ten_thousand_rows_damages_the_one_in_view() {
    let ids = signal((0..10_000).collect::<Vec<_>>());
    let mut app = rows(ids);
    app.frame();
    ids.update(|ids| ids.swap(1, 9998));
    let stats = app.frame();
    assert_eq!(stats.commands_rebuilt, COMMANDS_IN_A_ROW);
    assert!(stats.pixels_damaged <= 1920 * 2 * 24, "{stats:?}");

    ids.update(|ids| ids.swap(2, 20));
    assert_eq!(app.frame().commands_rebuilt, 0);
    ids.update(|ids| ids.swap(500, 600));
    assert!(!app.frame().presented);
}

#[test]
fn a_changed_line_of_a_long_text_damages_that_line() {
    let number = signal(1);
    let mut app =
        super::mount(rsx! { <p>First line<br>Second {number}<br>Third line<br>Last line</p> });
    number.set(2);
    assert!(app.frame().pixels_damaged < 100 * 32);
}

#[test]
fn a_page_without_effects_uses_no_layer() {
    let view = rsx! {
        <div class="isolate m-4 translate-x-2 overflow-hidden rounded-lg p-2 shadow-lg ring-1">
            <p class="relative z-10 bg-linear-to-r from-white to-sky-200 underline">Plain</p>
        </div>
    };
    let stats = full_screen(view).frame();
    assert_eq!((stats.presented, stats.layers), (true, 0));
}

#[test]
fn a_table_repaints_its_collapsed_borders_only_when_they_change() {
    let (filled, red) = (signal(false), signal(false));
    let mut app = super::mount(rsx! {
        <table>
            <tbody class="divide-y-4">
                <tr class:bg-sky-100={filled} class:"border-[#f00]"={red}><td class="p-2" /></tr>
                {for _ in 0..8 { <tr><td class="p-2" /></tr> }}
            </tbody>
        </table>
    });
    filled.set(true);
    assert_eq!(app.frame().commands_rebuilt, 1);
    red.set(true);
    assert_eq!(app.screenshot().pixel(8, 18), super::RED);
}
