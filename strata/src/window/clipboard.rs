//! The desktop's clipboard.

use std::cell::RefCell;

use crate::{embed::Clipboard, reactive::spawn_background, report::report};

/// On Linux what was copied lasts only while the connection that offers it is open.
#[derive(Default)]
pub(super) struct SystemClipboard(RefCell<Option<arboard::Clipboard>>);

impl Clipboard for SystemClipboard {
    fn write(&self, text: &str) {
        let open = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        if let Err(cause) = open.and_then(|open| self.0.borrow_mut().insert(open).set_text(text)) {
            report(format_args!("cannot copy: {cause}"));
        }
    }

    /// Off this thread, because the program that owns the text may take seconds to answer.
    fn read(&self, done: Box<dyn FnOnce(String)>) {
        spawn_background(
            || arboard::Clipboard::new()?.get_text(),
            move |text| match text {
                Ok(text) => done(text),
                Err(arboard::Error::ContentNotAvailable) => {}
                Err(cause) => report(format_args!("cannot paste: {cause}")),
            },
        );
    }
}
