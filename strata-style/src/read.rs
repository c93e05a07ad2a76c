//! Computes typed values from tokens.
//!
//! The macros run the same code to check a value, so whatever compiles can be computed.

mod color;
mod effects;
mod gradient;
mod layout;
mod motion;
mod numeric;
mod svg;
mod text;

use std::{cell::Cell, ops::Deref};

use smallvec::SmallVec;

pub(crate) use self::{color::WideColor, effects::*, layout::*, numeric::*, svg::*, text::*};
use crate::{ComputedStyle, cascade::Needs, compiled::Token, geom::Size, types::List};

/// What relative units refer to, apart from the font.
#[derive(Default)]
pub(crate) struct Context {
    pub viewport: Size,
    pub container: Size,
    /// Which of these the values read so far have used.
    pub needs: Cell<Needs>,
}

impl Context {
    pub fn need(&self, needs: Needs) {
        self.needs.set(self.needs.get() | needs);
    }
}

/// A type with a CSS syntax.
pub(crate) trait Read: Sized {
    /// The keywords that stand for `None` in an `Option<Self>`.
    const ABSENT: &[&str] = &["auto"];

    /// May leave the reader anywhere when it fails.
    fn read(reader: &mut Reader) -> Option<Self>;
}

/// A cursor in a value that has no variables left in it.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    tokens: &'a [Token],
    /// The style so far. A property that is not computed yet has its inherited or initial value.
    style: &'a ComputedStyle,
    context: &'a Context,
}

/// The length of the token or whole function that `tokens` starts with.
pub(crate) fn component_len(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        match token {
            Token::Open(_) | Token::VarOr(_) => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        depth <= 0
    });
    end.map_or(tokens.len(), |end| end + 1)
}

impl<'a> Reader<'a> {
    pub fn new(tokens: &'a [Token], style: &'a ComputedStyle, context: &'a Context) -> Self {
        Self { tokens, style, context }
    }

    /// Reads a value that must take up all the tokens.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        read(&mut self).filter(|_| self.is_done())
    }

    /// Reads a value, or stays in place.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    pub fn read<T: Read>(&mut self) -> Option<T> {
        self.attempt(T::read)
    }

    fn is_done(&self) -> bool {
        self.tokens.is_empty()
    }

    /// Takes the next token if `pick` makes something of it.
    fn take<T>(&mut self, pick: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        let (&first, rest) = self.tokens.split_first()?;
        let value = pick(first)?;
        self.tokens = rest;
        Some(value)
    }

    fn skip(&mut self, expected: Token) -> bool {
        self.take(|token| (token == expected).then_some(())).is_some()
    }

    fn word(&mut self, expected: &str) -> bool {
        self.keyword(&[(expected, ())]).is_some()
    }

    fn any_word(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.word(word))
    }

    /// Takes one of the keywords, which may be several words long.
    pub fn keyword<T: Copy>(&mut self, keywords: &[(&str, T)]) -> Option<T> {
        let Some(Token::Word(first)) = self.tokens.first() else { return None };
        if let Some(Token::Word(second)) = self.tokens.get(1) {
            let pair =
                keywords.iter().find(|(name, _)| name.split_once(' ') == Some((first, second)));
            if let Some(&(_, value)) = pair {
                self.tokens = &self.tokens[2..];
                return Some(value);
            }
        }
        let &(_, value) = keywords.iter().find(|(name, _)| name.eq_ignore_ascii_case(first))?;
        self.tokens = &self.tokens[1..];
        Some(value)
    }

    /// Takes a function, if `read` makes something of its name and all its arguments.
    fn function<T>(&mut self, read: impl FnOnce(&str, &mut Self) -> Option<T>) -> Option<T> {
        let Some(Token::Open(name)) = self.tokens.first() else { return None };
        let (function, rest) = self.tokens.split_at(component_len(self.tokens));
        let arguments = Self { tokens: function.get(1..function.len() - 1)?, ..*self };
        let value = arguments.whole(|arguments| read(name, arguments))?;
        self.tokens = rest;
        Some(value)
    }

    /// Reads an argument that follows a comma.
    fn after_comma<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|reader| reader.skip(Token::Comma).then(|| read(reader))?)
    }

    /// Reads items to the end. Empty ones are passed over: they are slots that no class filled.
    fn items<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<SmallVec<[T; 4]>> {
        let mut items = SmallVec::new();
        while !self.is_done() {
            if !self.skip(Token::Comma) {
                items.push(read(self)?);
                (self.is_done() || self.skip(Token::Comma)).then_some(())?;
            }
        }
        Some(items)
    }
}

impl<T: Read> Read for Option<T> {
    fn read(reader: &mut Reader) -> Option<Self> {
        if reader.any_word(T::ABSENT) { Some(None) } else { reader.read().map(Some) }
    }
}

impl<T: Read> Read for List<T> {
    fn read(reader: &mut Reader) -> Option<Self> {
        or_none(reader, comma_separated).map(Option::unwrap_or_default)
    }
}

impl Read for &'static str {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.take(|token| match token {
            Token::Word(name) | Token::Quoted(name) => Some(name),
            _ => None,
        })
    }
}

fn or_none<T>(
    reader: &mut Reader,
    read: impl FnOnce(&mut Reader) -> Option<T>,
) -> Option<Option<T>> {
    if reader.word("none") { Some(None) } else { read(reader).map(Some) }
}

pub(crate) fn comma_separated<T: Read>(reader: &mut Reader) -> Option<List<T>> {
    Some(reader.items(Reader::read)?.into_iter().collect())
}

/// Items with spaces between them, or `none`.
pub(crate) fn sequence<T: Read, L: Deref<Target = [T]> + FromIterator<T>>(
    reader: &mut Reader,
) -> Option<L> {
    let is_none = reader.any_word(&["none", "normal"]);
    Some(std::iter::from_fn(|| if is_none { None } else { reader.read() }).collect())
}

pub(crate) fn name(reader: &mut Reader) -> Option<Option<&'static str>> {
    or_none(reader, Read::read)
}
