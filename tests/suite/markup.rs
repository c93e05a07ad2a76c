//! `rsx!` and `#[component]`, through a running app.

mod attributes;
mod captures;
mod components;
mod flow;
mod spatial;
mod text;

use strata::{prelude::*, testing::Harness};

/// Mounts the view inside `#root`.
fn mount(view: impl FnOnce() -> View + 'static) -> Harness {
    let root = || {
        let view = view();
        rsx! { <div id="root">{view}</div> }
    };
    Harness::builder().size(300, 300).mount(root).unwrap()
}

fn text_of(view: View) -> String {
    mount(|| view).text("#root")
}
