//! Native apps and 3D dashboards from markup with Tailwind classes.

extern crate self as strata;

mod restyle;
pub mod three;
pub mod view;
