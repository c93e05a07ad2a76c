//! After any edits, a page of every feature looks exactly as a new one with the same state does.
//!
//! `STRATA_FUZZ=100` makes 100 times as many edits.

pub mod page;

use fastrand::Rng;
use strata::{
    embed::{SwapchainFormat, WgpuSurfacePresenter},
    prelude::*,
    testing::{Backend, Harness, Screenshot},
};

use crate::support::{Reports, gpu};
use page::{KNOBS, Knobs, Page};

/// All that a picture depends on.
#[derive(Clone, Copy, Debug)]
struct State {
    knobs: [u32; KNOBS],
    size: (u32, u32),
    scale: f32,
    dark: bool,
    scrolled: f32,
    mouse: (f32, f32),
}

impl State {
    fn mount(self, backend: Backend) -> (Harness, Knobs) {
        let mut made = None;
        let builder = Harness::builder().size(self.size.0, self.size.1).scale(self.scale);
        let app = builder.dark(self.dark).backend(backend).mount(|| {
            let knobs = *made.insert(Knobs(self.knobs.map(signal)));
            rsx! { <Page knobs={knobs} /> }
        });
        (app.unwrap(), made.unwrap())
    }

    fn edit(&mut self, random: &mut Rng, app: &mut Harness, knobs: Knobs) {
        match random.u8(..24) {
            0 => {
                self.size = (random.u32(380..480), random.u32(380..440));
                app.resize(self.size.0, self.size.1);
            }
            1 => {
                self.dark = !self.dark;
                app.app().set_dark(self.dark);
            }
            2 => self.scrolled = random.u8(..60).into(),
            3 | 4 => self.mouse = (random.f32() * 380.0, random.f32() * 380.0),
            _ => {
                let at = random.usize(..KNOBS);
                self.knobs[at] = random.u32(..1000);
                knobs.0[at].set(self.knobs[at]);
            }
        }
    }

    fn settle(self, app: &mut Harness) -> Screenshot {
        app.settle();
        app.scroll_to("#scroller", 0.0, self.scrolled);
        // Charts read the pointer when it moves.
        app.move_mouse(self.mouse.0, self.mouse.1 + 0.25);
        app.move_mouse(self.mouse.0, self.mouse.1);
        app.settle();
        app.screenshot()
    }
}

/// `finish` takes a new app that has settled in software, and gives its pixels on `backend`.
fn check(backend: Backend, rounds: u64, mut finish: impl FnMut(&mut Harness) -> Vec<[u8; 4]>) {
    let factor = std::env::var("STRATA_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    let reports = Reports::listen();
    for seed in 0..2 * factor {
        let mut random = Rng::with_seed(seed + 1000 * backend as u64);
        let mut state = State {
            knobs: [(); KNOBS].map(|()| random.u32(..1000)),
            size: (420, 400),
            scale: [1.0, 1.25][seed as usize % 2],
            dark: false,
            scrolled: 0.0,
            mouse: (0.0, 0.0),
        };
        let (mut app, knobs) = state.mount(backend);
        for round in 0..rounds {
            for _ in 0..random.usize(1..8) {
                state.edit(&mut random, &mut app, knobs);
                if random.bool() {
                    app.frame();
                }
            }
            let edited = state.settle(&mut app);
            let (mut fresh, _) = state.mount(Backend::Software);
            state.settle(&mut fresh);
            let fresh = finish(&mut fresh);
            let differing = edited.pixels().iter().zip(&fresh).position(|(a, b)| a != b);
            if let Some(at) = differing {
                let path = format!("{}/edits-{backend:?}", env!("CARGO_TARGET_TMPDIR"));
                edited.save_png(format!("{path}-edited.png")).unwrap();
                let (bytes, kind) = (fresh.as_flattened(), image::ColorType::Rgba8);
                image::save_buffer(
                    format!("{path}-fresh.png"),
                    bytes,
                    edited.width(),
                    edited.height(),
                    kind,
                )
                .unwrap();
                let (x, y) = (at as u32 % edited.width(), at as u32 / edited.width());
                panic!("seed {seed}, round {round}: {x},{y} differs; see {path}-*.png\n{state:?}");
            }
        }
    }
    assert_eq!(reports.take(), [""; 0]);
}

#[test]
fn incremental_equals_fresh_in_software() {
    check(Backend::Software, 20, |fresh| fresh.screenshot().pixels().to_vec());
}

#[test]
fn incremental_equals_fresh_on_the_gpu() {
    let Some(gpu) = gpu() else { return };
    // One for all the new apps, as making its pipelines takes far longer than a frame.
    let mut presenter = WgpuSurfacePresenter::new(gpu, SwapchainFormat::Rgba8Unorm);
    check(Backend::Gpu, 8, |fresh| {
        let app = fresh.app();
        app.repaint_all();
        app.encode(&mut presenter).and_then(|()| app.submit(&mut presenter)).unwrap();
        presenter.read_pixels().unwrap()
    });
}
