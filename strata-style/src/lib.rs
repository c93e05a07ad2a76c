//! Geometry, colour, computed style and Tailwind utilities for Strata.
//!
//! At build time, [`compile`] turns class names into [`Classes`]. At run time, [`cascade`] turns an
//! element's classes into a [`ComputedStyle`], made of the values in [`types`] and [`geom`].

pub mod cascade;
mod classes;
pub mod compile;
#[doc(hidden)]
pub mod compiled;
mod computed;
mod declaration;
pub mod geom;
mod motion;
mod property;
mod read;
mod selector;
mod state;
mod tag;
pub mod types;

pub use classes::Classes;
pub use computed::{Dirty, SharedStyle};
pub use declaration::{Angle, Declaration, Length, Value, deg, em, percent, px, rem, vh, vw};
pub use property::ComputedStyle;
pub use state::{ElementState, Environment};
pub use tag::Tag;
