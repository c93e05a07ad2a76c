//! Controlling a window that is open.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::{Arc, Weak},
};

use winit::window::{Fullscreen, Window};

use crate::{
    embed::GpuContext,
    reactive::{Owner, provide_context, use_context},
};

/// An open window. Where there is none, as under test, its methods do nothing.
#[derive(Clone, Default)]
pub struct WindowHandle(Rc<State>);

type CloseHandler = (Option<Owner>, Rc<dyn Fn() -> bool>);

#[derive(Default)]
struct State {
    window: RefCell<Weak<Window>>,
    /// Owns the window's view.
    owner: Cell<Option<Owner>>,
    closed: Cell<bool>,
    gpu: RefCell<Option<GpuContext>>,
    /// A title that the screen reader has yet to hear.
    new_title: Cell<Option<String>>,
    /// Whether the desktop has just begun to move it.
    dragged: Cell<bool>,
    close_handlers: RefCell<Vec<CloseHandler>>,
}

/// The window that this component or handler is in.
pub fn use_window() -> WindowHandle {
    use_context().unwrap_or_default()
}

impl WindowHandle {
    /// Call as the window's view is being built.
    pub(super) fn attach(&self, window: &Arc<Window>) {
        self.0.window.replace(Arc::downgrade(window));
        self.0.owner.set(Owner::current());
        provide_context(self.clone());
    }

    /// Ends the view at once, because the signals that it reads are about to end.
    pub(super) fn end(&self) {
        self.close();
        if let Some(owner) = self.0.owner.take() {
            owner.dispose();
        }
    }

    pub(super) fn request_close(&self) {
        self.0.close_handlers.borrow_mut().retain(|(owner, _)| owner.is_none_or(Owner::is_alive));
        let handlers = self.0.close_handlers.borrow().clone();
        if handlers.iter().all(|(_, may_close)| may_close()) {
            self.close();
        }
    }

    pub(super) fn take_new_title(&self) -> Option<String> {
        self.0.new_title.take()
    }

    pub(super) fn take_drag(&self) -> bool {
        self.0.dragged.take()
    }

    pub(super) fn set_gpu(&self, gpu: Option<&GpuContext>) {
        self.0.gpu.replace(gpu.cloned());
    }

    /// The device that draws it now: `None` in software, and while a lost one is being replaced.
    ///
    /// ```
    /// # use strata::prelude::*;
    /// let adapter = use_window().gpu().and_then(|gpu| Some(gpu.adapter()?.get_info().name));
    /// println!("drawn by {}", adapter.as_deref().unwrap_or("the processor"));
    /// ```
    pub fn gpu(&self) -> Option<GpuContext> {
        self.0.gpu.borrow().clone()
    }

    fn with_window(&self, f: impl FnOnce(&Window)) {
        if let Some(window) = self.0.window.borrow().upgrade() {
            f(&window);
        }
    }

    /// Whether it has not been closed.
    pub fn is_open(&self) -> bool {
        !self.0.closed.get()
    }

    /// Closes it, without asking. The app ends with its last window.
    pub fn close(&self) {
        self.0.closed.set(true);
        // They usually hold this handle.
        self.0.close_handlers.take();
    }

    /// Asks `may_close` when the user tries to close it, until the current component ends.
    pub fn on_close_request(&self, may_close: impl Fn() -> bool + 'static) {
        self.0.close_handlers.borrow_mut().push((Owner::current(), Rc::new(may_close)));
    }

    /// Changes the text in its title bar.
    pub fn set_title(&self, title: &str) {
        self.with_window(|window| window.set_title(title));
        self.0.new_title.set(Some(title.to_owned()));
    }

    /// Puts it over the whole screen, or back.
    pub fn set_fullscreen(&self, fullscreen: bool) {
        self.with_window(|window| {
            window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)))
        });
    }

    /// Lets the user move it until the mouse button comes up. Call it from `on:pointerdown`.
    /// That press then ends with `pointercancel`, and clicks nothing.
    pub fn drag(&self) {
        // A desktop that cannot do this leaves the window where it is.
        self.with_window(|window| self.0.dragged.set(window.drag_window().is_ok()));
    }
}
