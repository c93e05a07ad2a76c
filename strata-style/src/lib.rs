//! Geometry, colour, computed style and Tailwind utilities for Strata.

mod classes;
pub mod compile;
mod computed;
mod declaration;
pub mod geom;
mod property;
mod state;
mod tag;
pub mod types;

pub use classes::Classes;
pub use computed::{Dirty, SharedStyle};
pub use declaration::{Declaration, Length, percent, px, rem};
pub use property::ComputedStyle;
pub use state::{ElementState, Environment};
pub use tag::Tag;
