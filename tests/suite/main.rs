//! The integration tests, in one binary so that they link once.

mod app;
mod backends;
mod charts;
mod compositor;
mod diagnostics;
mod layout;
mod markup;
mod media;
mod style;
mod support;
mod three;
mod widgets;
