//! A scroll moves the pixels that it can, and the frame equals one that is drawn whole.

use fastrand::Rng;
use strata::{
    prelude::*,
    testing::{Backend, Harness},
};
use strata_style::compile::{Theme, class_list};

use crate::{random_edits::page::png, support::backends};

const PAGES: &str = "bg-white, bg-slate-100, bg-black/20, bg-linear-to-b from-sky-200 to-rose-200, \
    opacity-80, rounded-2xl overflow-hidden bg-amber-100, blur-[1px], scale-95, pt-[3.3px]";
const PORTS: &str = "bg-white, border-2, bg-sky-500/30, shadow-lg, bg-lime-100 shadow-lg ring-2, \
    rounded-xl border, opacity-70 bg-white, inset-shadow-sm, h-auto overflow-visible, h-[200.4px] p-1";
const ROWS: &str = "p-1, border-b, h-[23.7px] bg-sky-200/60, m-1 rounded-lg border shadow-md, opacity-60, \
    rounded-full overflow-hidden bg-rose-200/50 *:bg-black/20, bg-linear-to-b from-lime-300 to-sky-300, \
    rotate-2 bg-amber-200, blur-[2px], sticky top-0 bg-white/70 backdrop-blur-xs, border border-dashed, \
    underline text-shadow-sm, relative -top-3 z-10 bg-white ring, mix-blend-multiply bg-teal-200, \
    *:fixed *:top-20 *:left-30, shadow-[0_1.3px_3px_red] m-2, opacity-50 bg-red-200 rounded, *:opacity-50, \
    bg-radial from-lime-300 to-sky-800, bg-conic bg-size-[9px_7.25px] from-red-500, \
    bg-linear-30 bg-size-[20px_7.3px] from-black";
const FITS: &str =
    "h-4.25, size-5 rounded object-cover, size-7 object-contain, size-4 object-none, h-auto";
const COVERS: &str = "hidden, hidden, fixed top-10 left-10 size-12 rounded-full bg-sky-500/50, \
    fixed inset-0 bg-black/20, absolute top-24 left-5 rotate-6 bg-white shadow-lg, \
    fixed top-30 inset-x-0 h-8 backdrop-blur-sm, absolute top-8 left-20 -z-10 size-10 bg-red-500";

fn choices(looks: &str) -> Vec<Classes> {
    looks.split(", ").map(|look| class_list(look, &Theme::default()).unwrap()).collect()
}

/// Returns how many of the frames that scrolled drew less than half of the window.
fn check(backend: Backend, seed: u64) -> usize {
    let mut random = Rng::with_seed(seed);
    let [pages, ports, rows, covers] = [PAGES, PORTS, ROWS, COVERS].map(choices);
    // The first looks are the plainest, and come most often.
    let pick = |random: &mut Rng, looks: &[Classes]| {
        let among = random.usize(1..=looks.len());
        looks[random.usize(..among)]
    };
    let [page, port, cover] = [&pages, &ports, &covers].map(|all| signal(pick(&mut random, all)));
    // With too many kinds of row, every page would be drawn whole.
    let usual = [rows[0], rows[random.usize(..6)], rows[random.usize(..rows.len())]];
    let looks: Vec<_> = (0..40).map(|_| signal(pick(&mut random, &usual))).collect();
    let (count, fits, picture) = (signal(0), stored(choices(FITS)), stored(png(37, 23, 0)));
    let scale = [1.0, 1.0, 2.0, 1.0, 1.5][seed as usize % 5];
    let builder = Harness::builder().size(240, 240).scale(scale).scrollbars(random.bool());
    let mut app = builder.backend(backend).mount(|| rsx! {
        <div class={page}>
            <p class="text-xs">Frame {count}</p>
            <div id="port" class="mx-1 h-52 overflow-auto" class={port} class:"*:w-fit"={seed % 2 == 1}>
                {for (index, look) in looks.iter().copied().enumerate() {
                    <div class={look}>
                        <span>Row {index}, {count.get() * (index % 3)}</span>
                        {if seed % 3 == 0 { <img class="inline" class={fits.with(|fits| fits[index % fits.len()])} src={picture.get()} /> }}
                        {if seed % 5 == 1 && index % 8 == 3 {
                            <Canvas3D class="h-7.25 w-9" environment="none">
                                <PerspectiveCamera position={[1.0, 1.0, 2.0]} />
                                <Mesh><BoxGeometry /><BasicMaterial color="#ff0000" /></Mesh>
                            </Canvas3D>
                        }}
                        {if seed % 4 == 2 { <svg class="inline size-4.25" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" /></svg> }}
                    </div>
                }}
            </div>
        </div>
        <div class={cover}>Over</div>
    }).unwrap();
    app.settle();

    let (mut offset, mut cheap) = (0, 0);
    for round in 0..12 {
        for _ in 0..random.usize(1..3) {
            offset = (offset + random.i32(-25..45)).max(0);
            // Only one of them can scroll, or the page by a little.
            app.scroll_to("#port", 0.0, offset as f32);
            app.scroll_to("html", 0.0, offset as f32);
            match random.u8(..16) {
                0 => page.set(pick(&mut random, &pages)),
                1 => port.set(pick(&mut random, &ports)),
                2 => cover.set(pick(&mut random, &covers)),
                3 | 4 => looks[random.usize(..12)].set(pick(&mut random, &rows)),
                5 => count.update(|count| *count += 1),
                6 => _ = app.bounds("#port"),
                _ => {}
            }
        }
        let drawn = app.frame().pixels_damaged as f32;
        cheap += usize::from(drawn > 0.0 && drawn < (240.0 * scale).powi(2) / 2.0);
        let moved = app.screenshot();
        app.app().repaint_all();
        let whole = app.screenshot();
        let differing = moved.pixels().iter().zip(whole.pixels()).position(|(a, b)| a != b);
        let place = differing.map(|at| (at as u32 % whole.width(), at as u32 / whole.width()));
        let colors = place.map(|(x, y)| [moved.pixel(x, y), whole.pixel(x, y)]);
        assert_eq!(place, None, "{backend:?}, seed {seed}, round {round}: {colors:?}");
    }
    cheap
}

#[test]
fn a_scrolled_frame_equals_a_whole_one() {
    let factor = std::env::var("STRATA_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    for backend in backends() {
        let seeds = factor * if backend == Backend::Software { 30 } else { 6 };
        let cheap: usize = (0..seeds).map(|seed| check(backend, seed)).sum();
        assert!(cheap as u64 > seeds, "{backend:?}: only {cheap} frames moved pixels");
    }
}

#[test]
fn a_scroll_draws_little_more_than_the_strip_that_it_uncovers() {
    for backend in backends() {
        let mut app = Harness::builder().size(400, 600).backend(backend).mount(|| rsx! {
            <div id="port" class="h-screen overflow-auto bg-slate-900 text-white">
                {for row in 0..200 {
                    <p class="m-1 rounded bg-slate-700 shadow">Row {row}</p>
                    <p class="bg-linear-45 from-sky-800"><img class="size-6 rounded object-contain" src={png(37, 23, 0)}></p>
                }}
            </div>
        }).unwrap();
        app.scroll_to("#port", 0.0, 100.0);
        app.settle();
        app.scroll_to("#port", 0.0, 80.0);
        assert_eq!(app.frame().pixels_damaged, 400 * 20);
    }
}
