//! Handing a panic to the nearest error boundary.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    rc::Rc,
};

use super::{Owner, graph::Id, runtime, use_context};

/// In the context below an error boundary. It takes the failure's message.
#[derive(Clone)]
pub(crate) struct Catcher(pub Rc<dyn Fn(String)>);

/// Calls `f`. Its panic goes to the catcher above `node`, or goes on if there is none.
pub(super) fn guard(node: Option<Id>, f: impl FnOnce()) {
    let Err(panic) = catch_unwind(AssertUnwindSafe(f)) else { return };
    let _entered = runtime::enter(node, runtime::Reading::Untracked);
    let Some(Catcher(catch)) = use_context() else { resume_unwind(panic) };
    let text = panic.downcast_ref::<String>().map(String::as_str);
    catch(text.or(panic.downcast_ref().copied()).unwrap_or("a panic without a message").into());
}

impl Owner {
    /// Like [`run`](Self::run), but an error boundary above this owner catches a panic.
    pub(crate) fn run_guarded(self, f: impl FnOnce()) {
        self.run(|| guard(runtime::owner(), f));
    }
}
