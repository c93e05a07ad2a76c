//! Native apps and 3D dashboards from markup with Tailwind classes.
//!
//! ```no_run
//! use strata::prelude::*;
//!
//! fn main() -> strata::Result<()> {
//!     strata::launch(|| {
//!         let count = signal(0);
//!         rsx! {
//!             <button class="m-8 rounded-lg bg-sky-600 px-4 py-2 text-white hover:bg-sky-500"
//!                     on:click={move |_| count.update(|n| *n += 1)}>
//!                 Clicked {count} times
//!             </button>
//!         }
//!     })
//! }
//! ```
//!
//! [`view`] has the markup, [`reactive`] the state, [`event`] the input and `three` the 3D
//! elements. A view runs in a [`window`], under [`testing`], or [`embed`]ded in another program.

extern crate self as strata;

#[cfg_attr(not(feature = "accessibility"), path = "no_accessibility.rs")]
mod accessibility;
pub mod charts;
mod controls;
mod document;
pub mod embed;
mod error;
pub mod event;
mod input;
mod media;
pub mod prelude;
pub mod reactive;
pub mod report;
mod restyle;
mod semantics;
pub mod testing;
#[cfg(feature = "3d")]
pub mod three;
pub mod view;
pub mod widgets;
pub mod window;

pub use error::{Error, Result};
#[doc(hidden)]
pub use view::private as __private;
pub use view::{View, View3D, classes, component, rsx};
pub use window::launch;

/// Compiles the code in the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($page:ident)*) => {$(
            #[doc = include_str!(concat!("../../docs/", stringify!($page), ".md"))]
            mod $page {}
        )*};
    }
    pages!(accessibility charts guide images input markup motion renderer state styling);
    pages!(testing widgets windows);

    #[doc = include_str!("../../docs/3d.md")]
    mod three {}

    #[doc = include_str!("../../README.md")]
    mod readme {}
}
