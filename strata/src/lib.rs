//! Native apps and 3D dashboards from markup with Tailwind classes.

extern crate self as strata;

mod controls;
mod document;
pub mod event;
pub mod reactive;
pub mod report;
mod restyle;
pub mod three;
pub mod view;
