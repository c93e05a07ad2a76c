//! The text of a macro call, for what the tokens leave out.

use proc_macro2::{LineColumn, Span};

/// The lines of a macro call. It is empty where the compiler has none to give.
#[derive(Default)]
pub struct Source {
    first_line: usize,
    lines: Vec<String>,
}

/// Where a Rust comment stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comment {
    SameLine,
    OwnLine,
}

impl Source {
    pub fn of(span: Span) -> Self {
        span.source_text().map_or_else(Self::default, |text| Self::new(&text, span.start()))
    }

    pub fn new(text: &str, start: LineColumn) -> Self {
        let padded = " ".repeat(start.column) + text;
        Self { first_line: start.line, lines: padded.lines().map(String::from).collect() }
    }

    /// The comment, if any, that comes next after `position`.
    pub fn comment_after(&self, position: LineColumn) -> Option<Comment> {
        let mut lines = self.lines.get(position.line.checked_sub(self.first_line)?..)?.iter();
        let first = lines.next()?;
        let start = first.char_indices().nth(position.column).map_or(first.len(), |(at, _)| at);
        let (place, next) = std::iter::once((Comment::SameLine, &first[start..]))
            .chain(lines.map(|line| (Comment::OwnLine, line.as_str())))
            .map(|(place, text)| (place, text.trim_start()))
            .find(|(_, text)| !text.is_empty())?;
        (next.starts_with("//") || next.starts_with("/*")).then_some(place)
    }
}
