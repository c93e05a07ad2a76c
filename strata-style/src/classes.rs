//! Compiled class lists.

/// A compiled list of classes, as `classes!` and `class="…"` make it. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Classes(&'static str);

impl Classes {
    /// No classes.
    pub const EMPTY: Self = Self("");
}
