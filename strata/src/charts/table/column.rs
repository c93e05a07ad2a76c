//! What a table shows of each item, and which items it shows.

use std::{cmp::Ordering, fmt, rc::Rc};

use crate::{View, charts::Unit, reactive::Live};

/// One column of a [`DataTable`](super::DataTable) of `T`s.
pub struct TableColumn<T> {
    pub(super) title: Rc<str>,
    pub(super) width: f32,
    pub(super) content: Content<T>,
    pub(super) cell: Option<Cell<T>>,
}

pub(super) enum Content<T> {
    Text(Rc<dyn Fn(&T) -> String>),
    Number(Rc<dyn Fn(&T) -> f64>, Unit),
}

/// A column's own markup, and the way to copy an item for it.
pub(super) type Cell<T> = (Rc<dyn Fn(Live<T>) -> View>, fn(&T) -> T);

impl<T: 'static> TableColumn<T> {
    /// A column of text, which the table's filter searches. It sorts without regard to case, and
    /// with `node9` before `node10`.
    pub fn text(title: &str, text: impl Fn(&T) -> String + 'static) -> Self {
        Self {
            title: title.into(),
            width: 160.0,
            content: Content::Text(Rc::new(text)),
            cell: None,
        }
    }

    /// A column of numbers. NaN shows a dash, and sorts last in both directions.
    pub fn number(
        title: &str,
        unit: impl Into<Unit>,
        number: impl Fn(&T) -> f64 + 'static,
    ) -> Self {
        let content = Content::Number(Rc::new(number), unit.into());
        Self { title: title.into(), width: 100.0, content, cell: None }
    }

    /// Sets the width that it has until the user changes it.
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Shows markup in place of the text or number, which still sorts and filters. As the table
    /// scrolls and sorts, one cell is used for different items.
    pub fn cell(self, view: impl Fn(Live<T>) -> View + 'static) -> Self
    where
        T: Clone,
    {
        Self { cell: Some((Rc::new(view), T::clone)), ..self }
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.content, Content::Number(..))
    }

    pub(super) fn sort_key(&self, item: &T) -> SortKey {
        match &self.content {
            Content::Text(text) => SortKey::Text(text(item).to_lowercase().into()),
            Content::Number(number, _) => Some(number(item))
                .filter(|number| !number.is_nan())
                .map_or(SortKey::None, SortKey::Number),
        }
    }
}

impl<T> Clone for TableColumn<T> {
    fn clone(&self) -> Self {
        let content = match &self.content {
            Content::Text(text) => Content::Text(text.clone()),
            Content::Number(number, unit) => Content::Number(number.clone(), *unit),
        };
        Self { title: self.title.clone(), width: self.width, content, cell: self.cell.clone() }
    }
}

impl<T> fmt::Debug for TableColumn<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TableColumn").field(&self.title).finish()
    }
}

/// The order of a [`DataTable`](super::DataTable).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    /// The column's index.
    pub column: usize,
    /// Whether the greatest comes first.
    pub descending: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum SortKey {
    Number(f64),
    Text(Rc<str>),
    None,
}

impl SortKey {
    pub fn compare(&self, other: &Self, descending: bool) -> Ordering {
        let rising = match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
            (Self::Text(a), Self::Text(b)) => natural_order(a.as_bytes(), b.as_bytes()),
            _ => return (*self == Self::None).cmp(&(*other == Self::None)),
        };
        if descending { rising.reverse() } else { rising }
    }
}

/// Compares runs of digits as numbers.
fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    fn parts(text: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
        text.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|part| {
            let digits = &part[part.iter().take_while(|&&digit| digit == b'0').count()..];
            (if part[0].is_ascii_digit() { b'0' } else { part[0] }, digits.len(), digits)
        })
    }
    parts(a).cmp(parts(b))
}

/// Which items a [`DataTable`](super::DataTable) shows. A string converts to one.
pub struct RowFilter<T> {
    words: Vec<String>,
    test: Option<Test<T>>,
}

type Test<T> = Rc<dyn Fn(&T) -> bool>;

impl<T> RowFilter<T> {
    /// The items that have each word of `text` in one of their text columns, in any case.
    pub fn text(text: &str) -> Self {
        Self { words: text.split_whitespace().map(str::to_lowercase).collect(), test: None }
    }

    /// Only those of these items that pass `test`. Read signals before it, not in it.
    pub fn and(self, test: impl Fn(&T) -> bool + 'static) -> Self
    where
        T: 'static,
    {
        let earlier = self.test;
        let both =
            move |item: &T| earlier.as_ref().is_none_or(|earlier| earlier(item)) && test(item);
        Self { words: self.words, test: Some(Rc::new(both)) }
    }

    pub(super) fn keeps(&self, item: &T, columns: &[TableColumn<T>]) -> bool {
        self.test.as_ref().is_none_or(|test| test(item))
            && self.words.iter().all(|word| {
                columns.iter().any(|column| match &column.content {
                    Content::Text(text) => text(item).to_lowercase().contains(word),
                    Content::Number(..) => false,
                })
            })
    }
}

/// Every item.
impl<T> Default for RowFilter<T> {
    fn default() -> Self {
        Self::text("")
    }
}

impl<T> From<&str> for RowFilter<T> {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl<T> From<String> for RowFilter<T> {
    fn from(text: String) -> Self {
        Self::text(&text)
    }
}

impl<T> Clone for RowFilter<T> {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), test: self.test.clone() }
    }
}

impl<T> fmt::Debug for RowFilter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RowFilter").field("words", &self.words).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_sort_as_numbers() {
        let mut names = ["node10", "node9b", "node", "node09", "a100", "node-1"];
        names.sort_by(|a, b| natural_order(a.as_bytes(), b.as_bytes()));
        assert_eq!(names, ["a100", "node", "node-1", "node09", "node9b", "node10"]);
    }
}
