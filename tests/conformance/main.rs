//! Draws every case on both backends and judges it against its reference. See `README.md`.

#[path = "../suite/support/machine.rs"]
mod machine;

mod judge;
mod reference;

use std::path::Path;

use strata::{
    prelude::*,
    testing::{Backend, Harness},
};

use reference::{Reference, Step};

macro_rules! cases {
    ($($name:ident $path:literal)*) => {
        #[allow(clippy::approx_constant, reason = "the scenes write their angles as decimals")]
        mod views {
            use strata::prelude::*;
            $(pub fn $name() -> View {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"))
            })*
        }
        cases!(@tests software Software $($name $path)*);
        cases!(@tests gpu Gpu $($name $path)*);
    };
    (@tests $module:ident $backend:ident $($name:ident $path:literal)*) => {
        mod $module {
            $(#[test]
            fn $name() {
                super::check(stringify!($name), $path, super::views::$name, super::Backend::$backend);
            })*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

fn check(name: &str, path: &str, view: fn() -> View, backend: Backend) {
    if !machine::backends().contains(&backend) {
        return;
    }
    let known =
        include_str!("known-failures.txt").lines().any(|line| line.split(':').next() == Some(name));
    match (draw_and_judge(name, Path::new(path), view, backend), known) {
        (Err(reason), false) => panic!("{name} on {backend:?}: {reason}"),
        (Ok(()), true) => panic!("{name} passes on {backend:?}: take it out of known-failures.txt"),
        _ => {}
    }
}

fn draw_and_judge(
    name: &str,
    path: &Path,
    view: fn() -> View,
    backend: Backend,
) -> Result<(), String> {
    let reference = Reference::beside(path);
    let mut app = Harness::builder()
        .size(reference.size.0, reference.size.1)
        .scale(reference.scale)
        .dark(reference.dark)
        .backend(backend)
        .mount(view)
        .expect("the case mounts");
    app.settle();
    for step in &reference.steps {
        match step {
            Step::Hover(id) => app.hover(id),
            Step::Click(id) => app.click(id),
            Step::Press(key) => app.press(key),
            Step::Scroll(id, x, y) => app.scroll_to(id, *x, *y),
        }
        app.settle();
    }

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("conformance");
    std::fs::create_dir_all(&folder).expect("the target folder is writable");
    let picture = folder.join(format!("{name}-{backend:?}.png").to_lowercase());
    let boxes = judge::boxes(&reference, |id| app.bounds(id));
    app.screenshot().save_png(&picture).expect("the target folder is writable");
    boxes?;
    let open = |path: &Path| image::open(path).expect("the picture decodes").into_rgba8();
    judge::pixels(&open(&path.with_extension("png")), &open(&picture), &reference)
}
