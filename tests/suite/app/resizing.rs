//! A resized window looks as a new one of that size does, whichever shortcuts its labels take.

use fastrand::Rng;
use strata::{prelude::*, testing::Harness};

/// Cards of labels. Most classes keep one of the shortcuts from applying.
fn cards(seed: u64, suffix: Signal<&'static str>) -> View {
    const PAGES: [Classes; 4] = [
        classes!("grid grid-cols-3 gap-px"),
        classes!("grid h-screen grid-cols-4 overflow-auto"),
        classes!("flex flex-wrap *:grow"),
        classes!("px-[3%]"),
    ];
    const EXTRAS: [Classes; 32] = [
        classes!("text-center"),
        classes!("text-right"),
        classes!("[direction:rtl]"),
        classes!("mx-auto"),
        classes!("mx-2 -my-1"),
        classes!("-mx-4"),
        classes!("ml-[10%]"),
        classes!("px-[8%]"),
        classes!("border-2 px-3"),
        classes!("bg-amber-200"),
        classes!("h-10 content-center"),
        classes!("h-1/2"),
        classes!("w-14"),
        classes!("max-w-20"),
        classes!("relative left-[5%]"),
        classes!("absolute right-0"),
        classes!("float-right"),
        classes!("justify-self-end"),
        classes!("justify-items-center"),
        classes!("overflow-auto whitespace-nowrap"),
        classes!("truncate"),
        classes!("line-clamp-1"),
        classes!("columns-2"),
        classes!("list-item list-disc"),
        classes!("underline"),
        classes!("rounded-[30%] bg-lime-200"),
        classes!("text-transparent [-webkit-text-stroke:3px_red]"),
        classes!("shadow-md outline"),
        classes!("z-10 -mr-6"),
        classes!("table-cell bg-rose-200"),
        classes!("bg-linear-to-r from-red-500 to-blue-500 bg-clip-text text-transparent"),
        classes!("aspect-3/1"),
    ];
    let mut random = Rng::with_seed(seed);
    let page = PAGES[random.usize(..PAGES.len())];
    let mut extra = || *EXTRAS.get(random.usize(..2 * EXTRAS.len())).unwrap_or(&Classes::EMPTY);
    let cards: View = (0..12)
        .map(|index| {
            let [card, first, second] = [(); 3].map(|()| extra());
            let name = ["ch7", "rack load", "throughput"][index % 3];
            rsx! {
                <div class="border bg-sky-100 text-center text-xs" class={card}>
                    <div class={first}>{name}</div>
                    <div class={second}>{index * 37}{suffix}</div>
                    <div>{format!("{index}{suffix}")}</div>
                </div>
            }
        })
        .collect();
    rsx! { <div class={page}>{cards}</div> }
}

#[test]
fn resized_labels_equal_fresh_ones() {
    for seed in 0..40 {
        let (mut random, suffix) = (Rng::with_seed(!seed), signal(""));
        let mount = |width| {
            let builder = Harness::builder().size(width, 240).scale([1.0, 1.25][seed as usize % 2]);
            builder.scrollbars(true).mount(|| cards(seed, suffix)).unwrap()
        };
        let mut app = mount(400);
        for _ in 0..6 {
            app.frame();
            let width = random.u32(120..420);
            app.resize(width, 240);
            if random.u8(..4) == 0 {
                suffix.set(["", "%", " ms at most"][random.usize(..3)]);
            }
            let (resized, fresh) = (app.screenshot(), mount(width).screenshot());
            assert!(resized.pixels() == fresh.pixels(), "seed {seed} at {width}");
        }
    }
}

#[test]
fn a_label_that_had_no_width_gains_its_background() {
    let view = || {
        rsx! {
            <div class="flex">
                <div class="min-w-0 flex-1"><div class="bg-[#ff0000]">Hi</div></div>
                <div class="w-48 shrink-0" />
            </div>
        }
    };
    let mut app = Harness::builder().size(192, 40).mount(view).unwrap();
    app.frame();
    app.resize(300, 40);
    assert_eq!(app.screenshot().pixels()[5 * 300 + 100], [255, 0, 0, 255]);
}

#[test]
fn a_row_far_below_the_view_gives_a_sideways_scrollbar() {
    let page = |wide: usize| {
        let view = move || {
            rsx! {
                {for row in 0..100 {
                    <div class="flex h-6"><div class="shrink-0" class:w-150={row == wide} /></div>
                }}
            }
        };
        Harness::builder().size(200, 100).scrollbars(true).mount(view).unwrap().screenshot()
    };
    assert!(page(50) == page(0));
    assert!(page(50) != page(100));
}
