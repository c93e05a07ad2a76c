//! After any edits, the incremental frame equals a fresh one.
//!
//! `STRATA_SEEDS=100..2000` runs other seeds than the usual few.

use std::{cell::OnceCell, ops::Range, rc::Rc};

use fastrand::Rng;
use strata::{
    prelude::*,
    testing::{Backend, Harness, Screenshot},
};

use super::random_page::{Element, Page, Shown};
use crate::support::backends;

const FRAMES: usize = 12;

struct Running {
    app: Harness,
    elements: Rc<[Signal<Element>]>,
    size: (u32, u32),
}

#[derive(Clone, Copy, Debug)]
struct Screen {
    backend: Backend,
    scale: f32,
}

impl Screen {
    fn mount(self, page: &Page) -> Running {
        let made = OnceCell::new();
        let builder = Harness::builder().size(page.size.0, page.size.1).dark(page.dark);
        let app = builder.scale(self.scale).backend(self.backend).scrollbars(true).mount(|| {
            let elements: Rc<[_]> = page.elements.iter().cloned().map(signal).collect();
            made.get_or_init(|| elements.clone());
            rsx! { <Shown elements={elements} index=0 /> }
        });
        let elements = made.into_inner().expect("mounting runs the view");
        Running { app: app.expect("the backend is available"), elements, size: page.size }
    }

    /// The first page that looks different after those before it than it does on its own, and the
    /// two pictures.
    fn first_difference(self, pages: &[Page]) -> Option<(usize, [Screenshot; 2])> {
        let mut running = self.mount(&pages[0]);
        running.show(&pages[0]);
        pages.iter().enumerate().skip(1).find_map(|(index, page)| {
            let pictures = [running.show(page), self.mount(page).show(page)];
            (pictures[0] != pictures[1]).then_some((index, pictures))
        })
    }

    /// Takes from a failing history all that the failure does not need.
    fn shrink(self, mut pages: Vec<Page>) -> Vec<Page> {
        let mut attempt = |simplify: &dyn Fn(&mut Vec<Page>)| {
            let mut simpler = pages.clone();
            simplify(&mut simpler);
            if simpler != pages && self.first_difference(&simpler).is_some() {
                pages = simpler;
            }
        };
        for keep in [2, 3, 5] {
            attempt(&|pages| drop(pages.drain(..pages.len().saturating_sub(keep))));
        }
        for which in (0..Page::SIMPLIFICATIONS).chain(0..Page::SIMPLIFICATIONS) {
            attempt(&|pages| pages.iter_mut().for_each(|page| page.simplify(which)));
        }
        pages
    }
}

impl Running {
    fn show(&mut self, page: &Page) -> Screenshot {
        for (signal, element) in self.elements.iter().zip(&page.elements) {
            if signal.peek() != *element {
                signal.set(element.clone());
            }
        }
        if std::mem::replace(&mut self.size, page.size) != page.size {
            self.app.resize(page.size.0, page.size.1);
        }
        self.app.app().set_dark(page.dark);
        // An edit can clamp a scroll offset, so each is set again.
        for id in page.subtree(0) {
            if let Some((left, top)) = page.elements[id].scroll {
                self.app.scroll_to(format!("#e{id}").as_str(), left, top);
            }
        }
        self.app.scroll_to("html", 0.0, page.scroll);
        if let Some((x, y)) = page.mouse {
            self.app.move_mouse(x, y);
        }
        self.app.screenshot()
    }
}

fn history(seed: u64) -> Vec<Page> {
    let mut random = Rng::with_seed(seed);
    let edited = |page: &Page, random: &mut Rng| {
        let mut page = page.clone();
        (0..random.usize(1..4)).for_each(|_| page.edit(random));
        page
    };
    let first = Page::random(&mut random);
    std::iter::successors(Some(first), |page| Some(edited(page, &mut random)))
        .take(FRAMES)
        .collect()
}

/// A report, if the seed fails.
fn check(backend: Backend, seed: u64) -> Option<String> {
    let screen = Screen { backend, scale: [1.0, 1.25, 1.0, 2.0, 1.5][seed as usize % 5] };
    let mut pages = history(seed);
    pages.truncate(screen.first_difference(&pages)?.0 + 1);
    let pages = screen.shrink(pages);
    let (_, [incremental, fresh]) = screen.first_difference(&pages)?;

    let stem = format!("{}/edits-{backend:?}-{seed}", env!("CARGO_TARGET_TMPDIR"));
    incremental.save_png(format!("{stem}-incremental.png")).expect("the folder is writable");
    fresh.save_png(format!("{stem}-fresh.png")).expect("the folder is writable");
    let pairs = incremental.pixels().iter().zip(fresh.pixels()).zip(0..);
    let wrong: Vec<_> = pairs.filter(|((a, b), _)| a != b).collect();
    let ((got, wanted), at) = wrong[0];
    let (x, y) = (at % fresh.width(), at / fresh.width());
    let pages: Vec<_> = pages.iter().map(Page::to_string).collect();
    Some(format!(
        "seed {seed}, {screen:?}: {} pixels differ; ({x}, {y}) is {got:?}, not {wanted:?}\n{}\n{stem}-*.png",
        wrong.len(),
        pages.join("\n"),
    ))
}

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(range) = std::env::var("STRATA_SEEDS") else { return usual };
    let ends =
        range.split_once("..").and_then(|(start, end)| start.parse().ok().zip(end.parse().ok()));
    let (start, end) = ends.expect("STRATA_SEEDS is a range, such as 0..100");
    start..end
}

fn check_all(backend: Backend, usual: Range<u64>) {
    // A thread for each seed, so that a panic names its seed and spoils no other.
    let run = |seed| {
        let outcome = std::thread::spawn(move || check(backend, seed)).join();
        outcome.unwrap_or_else(|_| Some(format!("seed {seed} panicked")))
    };
    let failures: Vec<_> = seeds(usual).filter_map(run).take(6).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

#[test]
fn the_incremental_frame_equals_a_fresh_one_in_software() {
    check_all(Backend::Software, 0..60);
}

#[test]
fn the_incremental_frame_equals_a_fresh_one_on_the_gpu() {
    if backends().contains(&Backend::Gpu) {
        check_all(Backend::Gpu, 60..70);
    }
}
