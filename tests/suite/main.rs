//! The integration tests, in one binary so that they link once.

mod app;
mod backends;
mod charts;
mod compositor;
mod diagnostics;
mod faults;
mod fuzz;
mod limits;
mod markup;
mod media;
mod random_edits;
mod soak;
mod style;
mod support;
mod three;
mod widgets;

#[global_allocator]
static ALLOCATOR: strata::testing::CountingAllocator = strata::testing::CountingAllocator;
