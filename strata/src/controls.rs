//! Form controls and the other elements that have behaviour of their own.

mod bind;

pub use bind::{bind_checked, bind_value};
