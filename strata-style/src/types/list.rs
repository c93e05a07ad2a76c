use std::{fmt, ops::Deref, sync::Arc};

/// An immutable list that is cheap to clone, and allocates nothing when empty.
#[derive(Clone, PartialEq)]
pub struct List<T>(Option<Arc<[T]>>);

impl<T> List<T> {
    /// The list with no items.
    pub const EMPTY: Self = Self(None);
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter().peekable();
        Self(items.peek().is_some().then(|| items.collect()))
    }
}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}
