//! Whole apps, through the harness and in real windows.

mod alike_rows;
mod allocations;
mod backdrops;
mod editing;
mod events;
mod focus;
mod forms;
mod numbers;
mod overlays;
mod pickers;
mod random_input;
mod resizing;
mod scrolled_pixels;
mod scrolling;
mod threads;
mod window;
mod work;

use std::{cell::RefCell, rc::Rc};

use strata::{prelude::*, testing::Harness};

fn mount(view: impl FnOnce() -> View) -> Harness {
    let mut app = Harness::builder().size(400, 300).mount(view).unwrap();
    app.settle();
    app
}

/// What handlers were called with, in order.
#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    fn add(&self, entry: impl ToString) {
        self.0.borrow_mut().push(entry.to_string());
    }

    fn take(&self) -> String {
        self.0.take().join(", ")
    }
}
