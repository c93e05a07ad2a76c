//! Rows of one style take shortcuts. They must look as rows do whose styles differ unseen.

use strata::{prelude::*, testing::Harness};

const LISTS: [Classes; 6] = [
    classes!(""),
    classes!("flex flex-col *:flex-none"),
    classes!("grid grid-cols-2"),
    classes!("[direction:rtl] px-3"),
    classes!("justify-items-center"),
    classes!("*:first:float-left *:first:h-96 *:first:w-8"),
];
const ROWS: [Classes; 12] = [
    classes!(""),
    classes!("flex flex-row-reverse"),
    classes!("relative left-2 -mb-1"),
    classes!("relative z-10 shadow-md"),
    classes!("mx-auto max-w-24"),
    classes!("ml-[10%] border-2"),
    classes!("overflow-hidden rounded-lg"),
    classes!("overflow-auto whitespace-nowrap"),
    classes!("opacity-50"),
    classes!("inline-block"),
    classes!("table-cell border"),
    classes!("bg-clip-text text-transparent"),
];

fn mount(list: Classes, row: Classes, differ: bool) -> Harness {
    let view = move || {
        rsx! {
            <div id="list" class="h-screen overflow-y-auto" class={list}>
                {for index in 0..40 {
                    <div class="h-5 bg-sky-200 text-xs" class={row} class:select-none={differ && index % 2 == 0}>
                        <span class="bg-amber-200">{"rack ".repeat(1 + index % 3)}</span>{index}
                    </div>
                }}
            </div>
        }
    };
    Harness::builder().size(160, 70).mount(view).expect("software is always there")
}

#[test]
fn alike_rows_look_as_distinct_ones_do() {
    for (list, row) in LISTS.into_iter().flat_map(|list| ROWS.map(|row| (list, row))) {
        let (mut alike, mut distinct) = (mount(list, row, false), mount(list, row, true));
        for top in [0.0, 230.0, 10_000.0, 120.0] {
            alike.scroll_to("#list", 0.0, top);
            distinct.scroll_to("#list", 0.0, top);
            assert!(alike.screenshot() == distinct.screenshot(), "{row:?} in {list:?} at {top}");
        }
    }
}
