//! Declarations.
use crate::types::Color;

/// One property and its value, as `style:width={…}` makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declaration(&'static str);

/// A length with its unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(f32);

/// Logical pixels.
pub fn px(value: f32) -> Length {
    Length(value)
}
/// A percentage: 100.0 is the whole.
pub fn percent(value: f32) -> Length {
    Length(value)
}
/// Multiples of 16 pixels.
pub fn rem(value: f32) -> Length {
    Length(value)
}

impl Declaration {
    /// `width`.
    pub fn width(_: Length) -> Self {
        Self("width")
    }
    /// `color`.
    pub fn color(_: Color) -> Self {
        Self("color")
    }
    /// Whether both set the same property, so that one replaces the other.
    pub fn same_property(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
