//! Virtual lists, resources, motion, error boundaries and the accessibility tree.

mod accessibility;
mod boundary;
mod list;
mod motion;
mod resource;
mod ripple;

use std::time::Duration;

use strata::{View, testing::Harness};

/// Mounts a view in a 400x300 window, and gives back the handles that it was made with.
fn mount<T>(view: impl FnOnce() -> (T, View)) -> (Harness, T) {
    let mut handles = None;
    let app = Harness::builder().size(400, 300).scrollbars(true).mount(|| {
        let (made, view) = view();
        handles = Some(made);
        view
    });
    (app.unwrap(), handles.unwrap())
}

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}
