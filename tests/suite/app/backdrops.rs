//! A change near a blurred backdrop redraws little, and the frame equals one that is drawn whole.

use fastrand::Rng;
use strata::{
    prelude::*,
    testing::{Backend, Harness},
};
use strata_style::compile::{Theme, class_list};

use crate::support::backends;

const PANES: &str = "backdrop-blur-xs, backdrop-blur-[2px] rounded-3xl, backdrop-blur-sm bg-white/20, \
    backdrop-blur-[1px] backdrop-invert, backdrop-blur-[5px] rotate-6, backdrop-blur-xs opacity-80, \
    backdrop-blur-[3px] scale-110 overflow-hidden, backdrop-blur-[2px] blur-[1px], opacity-70, blur-[2px]";

/// A pane with two dots in it, and perhaps another pane between them.
fn pane(random: &mut Rng, dots: &mut Vec<Signal<Color>>, depth: u32) -> View {
    let looks: Vec<_> = PANES.split(", ").collect();
    let look = class_list(looks[random.usize(..looks.len())].trim(), &Theme::default()).unwrap();
    let [left, top] = [(); 2].map(|()| px(random.f32() * 160.0 - 40.0));
    let [width, height] = [(); 2].map(|()| px(30.0 + random.f32() * 200.0));
    let inner = (depth > 0 && random.bool()).then(|| pane(random, dots, depth - 1));
    let [under, over] = [(); 2].map(|()| dot(random, dots));
    rsx! {
        <div class="absolute" class={look} style:left={left} style:top={top} style:width={width} style:height={height}>
            {under}{inner}{over}
        </div>
    }
}

fn dot(random: &mut Rng, dots: &mut Vec<Signal<Color>>) -> View {
    let [left, top] = [(); 2].map(|()| percent(random.f32() * 100.0));
    let color = signal(Color::BLACK);
    dots.push(color);
    rsx! { <div class="absolute size-3" style:left={left} style:top={top} style:background-color={color} /> }
}

fn check(backend: Backend, seed: u64) {
    let (mut random, mut dots) = (Rng::with_seed(seed), Vec::new());
    let mut content: Vec<_> = (0..8).map(|_| dot(&mut random, &mut dots)).collect();
    content.extend((0..random.u32(1..5)).map(|_| pane(&mut random, &mut dots, 2)));
    let builder = Harness::builder().size(260, 260).scale([1.0, 1.0, 1.5][seed as usize % 3]);
    let view = || rsx! { <div class="relative h-screen bg-conic from-lime-300 to-sky-700">{content}</div> };
    let mut app = builder.backend(backend).mount(view).unwrap();
    app.settle();
    for round in 0..6 {
        for _ in 0..random.u32(1..4) {
            dots[random.usize(..dots.len())].set(Color::rgb(random.u8(..), random.u8(..), 0));
        }
        let patched = app.screenshot();
        app.app().repaint_all();
        assert!(patched == app.screenshot(), "{backend:?}, seed {seed}, round {round}");
    }
}

#[test]
fn random_changes_among_backdrops_equal_a_whole_frame() {
    let factor = std::env::var("STRATA_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    for backend in backends() {
        let seeds = factor * if backend == Backend::Software { 30 } else { 4 };
        (0..seeds).for_each(|seed| check(backend, seed));
    }
}

#[test]
fn a_change_under_a_blurred_page_redraws_only_its_surroundings() {
    for backend in backends() {
        let is_on = signal(false);
        let mut app = Harness::builder()
            .size(400, 400)
            .backend(backend)
            .mount(|| {
                rsx! {
                    <div class="absolute top-50 left-50 size-2.5" class:bg-black={is_on} />
                    <div class="fixed inset-0 backdrop-blur-xs" />
                }
            })
            .unwrap();
        app.settle();
        is_on.set(true);
        // A deviation of 4 pixels reaches 16.
        assert_eq!(app.frame().pixels_damaged, (16 + 10 + 16) * (16 + 10 + 16));
    }
}
