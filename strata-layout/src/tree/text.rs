//! The content of a text node.

use std::ops::Deref;

use compact_str::CompactString;

/// A longer text is not searched, and may break anywhere.
const LONGEST_SEARCHED: usize = 1024;
/// A freed text with more room than this gives it back.
const KEPT_BYTES: usize = 256;
const TAB: u32 = 1 << 16;
/// What each byte adds to one sum, of the places to break and of the [`TAB`]s.
static COUNTS: [u32; 256] = {
    let (mut counts, mut byte) = ([0; 256], 0);
    while byte < counts.len() {
        counts[byte] = !(byte as u8).is_ascii_alphanumeric() as u32;
        byte += 1;
    }
    counts[b'\t' as usize] += TAB;
    counts
};

/// A string, with what deferring reads of it. Those facts are found while the bytes are at hand:
/// fetching them again took a tenth of the time of mounting a long list.
#[derive(Default)]
pub(crate) struct Text {
    /// Most texts are short enough to lie in here.
    string: CompactString,
    /// At least the number of places at which a line can break.
    pub breaks: u32,
    pub may_have_tabs: bool,
}

impl Text {
    #[inline]
    pub fn set(&mut self, text: &str) {
        self.string.clear();
        self.string.push_str(text);
        (self.breaks, self.may_have_tabs) = match text.len() {
            ..=LONGEST_SEARCHED => {
                let counts: u32 = text.bytes().map(|byte| COUNTS[usize::from(byte)]).sum();
                (counts % TAB, counts >= TAB)
            }
            length => (length as u32, text.contains('\t')),
        };
    }

    #[inline]
    pub fn recycle(&mut self) {
        if self.string.capacity() > KEPT_BYTES {
            self.string = CompactString::default();
        }
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.string
    }
}
