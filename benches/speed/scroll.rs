//! A scripted scroll through 5,000 rows, all of them mounted.

use strata::{prelude::*, testing::CountingAllocator};

use crate::screen::{Frame, Screen, Target, point, wheel};

const ROWS: usize = 5000;
const STATES: [&str; 3] = ["Running", "Degraded", "Stopped"];

fn table() -> View {
    rsx! {
        <div class="h-screen overflow-y-auto bg-slate-950 text-sm text-slate-100">
            {for row in 0..ROWS {
                <div class="flex h-8 items-center gap-4 border-b border-slate-800 px-4 hover:bg-slate-800">
                    <span class="w-16 text-slate-400 tabular-nums">{row}</span>
                    <span class="w-64 truncate">pump-{row * 7919 % 10_007}.hall-{row % 12}</span>
                    <span class="rounded-full bg-sky-500/15 px-2 text-sky-300">{STATES[row % 3]}</span>
                    <span class="ml-auto tabular-nums">{(row * 31 % 977) as f32 / 7.0:.2} kPa</span>
                </div>
            }}
        </div>
    }
}

pub fn run(target: &Target) {
    let empty = CountingAllocator::total();
    let mut screen = Screen::new(target, [1280, 800], table);
    let mounted = CountingAllocator::total();
    point(&mut screen.app, 600.0, 400.0);
    for (name, step) in [("down, into new rows", 53.0), ("and back", -53.0)] {
        (0..600).for_each(|_| screen.frame(|app| wheel(app, step)));
        let sum = |count: fn(&Frame) -> usize| screen.frames.iter().map(count).sum::<usize>();
        let counts = format!(
            "  in 600 frames: {} bindings, {} styled, {} laid out, {} shaped, {} commands, {} draws",
            sum(|frame| frame.stats.bindings_run),
            sum(|frame| frame.stats.nodes_styled),
            sum(|frame| frame.stats.nodes_laid_out),
            sum(|frame| frame.stats.runs_shaped),
            sum(|frame| frame.stats.commands_rebuilt),
            sum(|frame| frame.stats.draw_calls),
        );
        screen.report(&format!("5,000 rows, {name}"));
        println!("{counts}");
    }
    let megabytes = |from, to: strata::testing::HeapUse| (to - from).live_bytes as f64 / 1e6;
    println!(
        "  heap: {:.1} MB mounted, {:.1} MB more after scrolling",
        megabytes(empty, mounted),
        megabytes(mounted, CountingAllocator::total())
    );
}
