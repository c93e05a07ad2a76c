//! Keeping the desktop's input method in step with the focused field.

use strata_layout::Rect;
use winit::{
    dpi::{LogicalPosition, LogicalSize},
    event::{Ime, WindowEvent},
    window::{ImePurpose, Window},
};

use crate::{
    controls::{self, Kind},
    embed::App,
};

#[derive(Default)]
pub(super) struct InputMethod {
    caret: Option<Rect>,
    is_secret: bool,
    /// Whether it holds unfinished text.
    is_composing: bool,
}

impl InputMethod {
    pub fn observe(&mut self, window: &Window, event: &WindowEvent) {
        match event {
            // Wayland forgets the caret's place each time.
            WindowEvent::Ime(Ime::Enabled) => self.place(window),
            WindowEvent::Ime(Ime::Preedit(text, _)) => self.is_composing = !text.is_empty(),
            WindowEvent::Ime(Ime::Commit(_) | Ime::Disabled) => self.is_composing = false,
            _ => {}
        }
    }

    /// Call after each frame.
    pub fn follow(&mut self, window: &Window, app: &App) {
        let caret = app.caret_bounds();
        let document = app.host.document();
        let is_secret =
            document.focused().and_then(|node| Kind::of(&document, node)) == Some(Kind::Password);
        if std::mem::replace(&mut self.is_secret, is_secret) != is_secret {
            let purpose = if is_secret { ImePurpose::Password } else { ImePurpose::Normal };
            window.set_ime_purpose(purpose);
        }
        // A click keeps the unfinished text. The input method must drop it, or it is typed twice.
        if self.is_composing && !controls::is_composing(&document) {
            window.set_ime_allowed(false);
            (self.is_composing, self.caret) = (false, None);
        }
        let old = std::mem::replace(&mut self.caret, caret);
        if old.is_some() != caret.is_some() {
            window.set_ime_allowed(caret.is_some());
        }
        if old != caret {
            self.place(window);
        }
    }

    fn place(&self, window: &Window) {
        if let Some(Rect { x, y, width, height }) = self.caret {
            window.set_ime_cursor_area(LogicalPosition::new(x, y), LogicalSize::new(width, height));
        }
    }
}
