//! Keeps a fault in one part of a view from taking the app with it.

use std::{fmt, rc::Rc};

use crate::{
    View, component,
    reactive::{Catcher, Owner, Signal, provide_context, signal, untrack, use_context},
    report::report,
    rsx,
    view::{
        Flat,
        private::{Space, Step},
    },
};

/// What an [`ErrorBoundary`] caught. It displays as the panic's or the error's message.
#[derive(Clone, Debug)]
pub struct Failure {
    message: Rc<str>,
    slot: Signal<Option<Rc<str>>>,
}

impl Failure {
    /// Builds the boundary's children again, with new state.
    pub fn retry(&self) {
        self.slot.set(None);
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}

/// Shows its children until one of their components, bindings, effects, handlers, timers or tasks
/// panics, gives an `Err` or calls [`fail`]. Then it ends them, reports the failure, and shows the
/// fallback.
///
/// ```
/// use strata::prelude::*;
///
/// # #[component] fn Gauges() -> View { View::default() }
/// let view = rsx! {
///     <ErrorBoundary fallback={|failure| rsx! {
///         <p role="alert">{failure}</p>
///         <button on:click={move |_| failure.retry()}>Retry</button>
///     }}>
///         <Gauges />
///     </ErrorBoundary>
/// };
/// ```
#[component]
pub fn ErrorBoundary(
    /// What stands in for the children. Its own failures go to the next boundary out.
    fallback: impl Fn(Failure) -> View,
    children: View,
) -> View {
    let slot = signal(None::<Rc<str>>);
    let catcher = Catcher(Rc::new(move |message: String| {
        let first = slot.peek();
        if first.as_deref() != Some(&*message) {
            report(format_args!("an error boundary caught: {message}"));
        }
        // What fails later may only be the wake of the first failure.
        if first.is_none() {
            slot.set(Some(message.into()));
        }
    }));
    let guarded = Space::<Flat>::ANY.view(&[Step::Slot], move |_, site| {
        let (owner, children) = (Owner::nested(), children.clone());
        owner.run(|| provide_context(catcher.clone()));
        owner.run_guarded(|| site.show(move |out| out.put(&children)));
    });
    let shown = move || match slot.get() {
        None => guarded.clone(),
        Some(message) => untrack(|| fallback(Failure { message, slot })),
    };
    rsx! { {shown()} }
}

/// Has the nearest [`ErrorBoundary`] show its fallback for `error`. Outside any, the error is only
/// reported. Unlike a panic, it returns.
pub fn fail(error: impl fmt::Display) {
    match use_context() {
        Some(Catcher(catch)) => catch(error.to_string()),
        None => report(format_args!("no error boundary caught: {error}")),
    }
}
