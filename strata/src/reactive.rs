//! State that views follow: signals, memos, effects, context and ownership.
//!
//! Handles are `Copy` and belong to the thread that made them. Whatever a component creates ends
//! with that component. Reads see writes at once; bindings and effects run once, before the next
//! frame.
//!
//! ```
//! use strata::reactive::{flush, effect, memo, signal};
//!
//! let celsius = signal(20.0);
//! let fahrenheit = memo(move || celsius.get() * 1.8 + 32.0);
//! effect(move || println!("{} °F", fahrenheit.get()));
//! celsius.set(100.0);
//! assert_eq!(fahrenheit.get(), 212.0);
//! flush(); // A running app does this before each frame.
//! ```

mod catch;
mod channel;
mod clock;
mod effect;
mod graph;
mod inbox;
mod owner;
mod queue;
mod runtime;
mod selector;
mod task;
#[cfg(test)]
mod tests;
mod value;

pub use channel::{Feed, FeedError, Sender, feed};
pub use clock::{interval, on_frame};
pub use effect::{binding, effect, flush, untrack};
pub use inbox::wait_for_background_work;
pub use owner::{Owner, component_body, on_cleanup, provide_context, use_context};
pub use runtime::node_count;
pub use selector::{Selector, selector};
pub use task::{spawn_background, spawn_local};
pub use value::{Live, Memo, Signal, Stored, memo, signal, stored};

pub(crate) use catch::Catcher;
pub(crate) use clock::Clock;
pub(crate) use effect::has_pending_work;
pub(crate) use inbox::{has_mail, receive, set_waker};
pub(crate) use runtime::{has_read, is_tracking};
