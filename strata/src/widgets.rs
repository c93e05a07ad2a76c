//! Parts for larger apps: long lists, loading, motion and error boundaries.
//!
//! ```
//! use strata::{prelude::*, testing::Harness};
//!
//! let mut app = Harness::builder().mount(|| {
//!     let list = list_ref();
//!     list.scroll_to_index(16_000_000, RowAlign::Start);
//!     rsx! {
//!         <VirtualList count=20_000_000 row_height=24.0 handle={list}
//!                      row={|index| rsx! { <p id={index}>Row {index}</p> }} />
//!     }
//! })?;
//! assert_eq!(app.bounds("#16000000").map(|row| row.y), Some(0.0));
//! assert!(app.count("p") < 30);
//! # Ok::<(), strata::Error>(())
//! ```

mod boundary;
mod list;
mod motion;
mod resource;
mod ripple;

pub use boundary::{ErrorBoundary, Failure, fail};
pub use list::{ListRef, RowAlign, RowKey, VirtualList, list_ref};
pub use motion::{Animate, Spring, Tween, spring, tween};
pub use resource::{Resource, background, resource};
pub use ripple::{ripple, tinted_ripple};
pub use strata_style::types::Easing;

/// What the crate's prelude takes from this module.
pub mod prelude {
    pub use super::{
        ErrorBoundary, ListRef, Resource, RowAlign, Spring, Tween, VirtualList, background, fail,
        list_ref, resource, ripple, spring, tinted_ripple, tween,
    };
}
