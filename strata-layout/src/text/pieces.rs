//! The table of a font's shaped pieces.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// A piece of text, with the context that it is shaped in.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    text: &'a str,
    /// Keeps keys apart that are spelt alike: `now|.` at the end of a node is not `now.`.
    kind: u8,
}

impl<'a> Key<'a> {
    /// The piece is the first `length` bytes of `text`.
    #[inline]
    pub fn new(text: &'a str, length: usize, rtl: bool) -> Self {
        let kind = match text.as_bytes().get(length) {
            _ if rtl => 1,
            None | Some(b' ' | b'0'..=b'9') => 0,
            Some(_) => 2,
        };
        Self { text, kind }
    }

    /// The key as one number, if it is short. Every digit of a number is a look-up of its own.
    #[inline]
    fn packed(self) -> Option<u64> {
        let tag = u64::from(self.kind) + 1;
        let pack = |packed: u64, byte: u8| packed << 8 | u64::from(byte);
        (self.text.len() < 8).then(|| self.text.bytes().fold(tag, pack))
    }
}

/// Where the glyphs of each piece are.
#[derive(Default)]
pub(super) struct Pieces {
    short: FxHashMap<u64, Range<u32>>,
    long: [FxHashMap<Box<str>, Range<u32>>; 3],
}

impl Pieces {
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Range<u32>> {
        match key.packed() {
            Some(packed) => self.short.get(&packed).cloned(),
            None => self.long[usize::from(key.kind)].get(key.text).cloned(),
        }
    }

    pub fn insert(&mut self, key: Key, glyphs: Range<u32>) {
        match key.packed() {
            Some(packed) => self.short.insert(packed, glyphs),
            None => self.long[usize::from(key.kind)].insert(key.text.into(), glyphs),
        };
    }
}
