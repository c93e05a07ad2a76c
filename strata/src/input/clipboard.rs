//! Where copied text goes.

use std::{cell::RefCell, rc::Rc};

use crate::reactive::use_context;

/// A clipboard. Windows use the system's; an [`App`](crate::embed::App) has one of its own unless
/// it is given another.
pub trait Clipboard {
    /// Replaces what it holds.
    fn write(&self, text: &str);

    /// Calls `done` with the text that it holds, now or later; not at all if it holds none.
    fn read(&self, done: Box<dyn FnOnce(String)>);
}

/// A clipboard that only this app sees.
#[derive(Default)]
pub(crate) struct PrivateClipboard(RefCell<String>);

impl Clipboard for PrivateClipboard {
    fn write(&self, text: &str) {
        self.0.replace(text.to_owned());
    }

    fn read(&self, done: Box<dyn FnOnce(String)>) {
        let text = self.0.borrow().clone();
        if !text.is_empty() {
            done(text);
        }
    }
}

/// The clipboard of the app that this component or handler belongs to.
///
/// # Panics
/// Outside an app.
#[track_caller]
pub fn clipboard() -> Rc<dyn Clipboard> {
    use_context().expect("only an app has a clipboard")
}
