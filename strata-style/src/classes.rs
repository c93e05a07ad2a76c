//! Compiled class lists.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use crate::compiled::{Sheet, Slice};

/// A compiled list of classes, as `classes!` and `class="…"` make it. The default is empty.
#[derive(Clone, Copy)]
pub struct Classes(pub(crate) &'static Sheet);

impl Classes {
    /// No classes.
    pub const EMPTY: Self = Self(&Sheet {
        id: 0,
        source: "",
        names: Slice(&[]),
        rules: Slice(&[]),
        extras: Slice(&[]),
    });

    #[doc(hidden)]
    pub const fn new(sheet: &'static Sheet) -> Self {
        Self(sheet)
    }

    /// The text that the list was compiled from.
    pub const fn source(self) -> &'static str {
        self.0.source
    }
}

impl Default for Classes {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl PartialEq for Classes {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Eq for Classes {}

impl Hash for Classes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.id.hash(state);
    }
}

impl fmt::Debug for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "classes!({:?})", self.source())
    }
}
