//! The types of computed values: what layout and painting read from a style.
//!
//! ```
//! use strata_style::types::{Color, LengthPercentage};
//!
//! assert_eq!(Color::from_hex("#0ea5e9"), Some(Color::rgb(14, 165, 233)));
//! assert_eq!(LengthPercentage::Percent(0.25).resolve(200.0), 50.0);
//! ```

mod color;
mod effects;
mod grid;
mod image;
mod keywords;
mod length;
mod list;
mod motion;
mod radius;
mod text;
mod touch;

pub use self::{
    color::*, effects::*, grid::*, image::*, keywords::*, length::*, list::*, motion::*, radius::*,
    text::*, touch::*,
};
