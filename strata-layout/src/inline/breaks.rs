//! Where a line may start (UAX #14, with Chromium's rules for ASCII).

use strata_style::types::WordBreak;

/// Marks the offsets of a text that is not ASCII at which Unicode allows a line to start.
pub(super) fn find_opportunities(text: &str, opportunities: &mut Vec<bool>) {
    opportunities.clear();
    if !text.is_ascii() {
        opportunities.resize(text.len() + 1, false);
        for (at, _) in unicode_linebreak::linebreaks(text) {
            opportunities[at] = true;
        }
    }
}

/// Whether a line may start at `at`, which is the start of a cluster that is not white space.
#[inline]
pub(super) fn can_start(
    text: &str,
    at: usize,
    opportunities: &[bool],
    word_break: WordBreak,
) -> bool {
    let bytes = text.as_bytes();
    let (Some(&last), Some(&next)) = (bytes.get(at.wrapping_sub(1)), bytes.get(at)) else {
        return false;
    };
    if matches!(last, b' ' | b'\t') {
        return true;
    }
    let usual = match last.is_ascii() && next.is_ascii() {
        true => between_ascii(bytes.get(at.wrapping_sub(2)), last, next),
        false => opportunities[at],
    };
    let around =
        || text[..at].chars().next_back().zip(text[at..].chars().next()).unwrap_or_default();
    match word_break {
        WordBreak::Normal => usual,
        WordBreak::KeepAll => {
            usual
                && !matches!(around(), (last, next) if last.is_alphanumeric() && next.is_alphanumeric())
        }
        WordBreak::BreakAll => {
            let (last, next) = around();
            let opens = matches!(last, '(' | '[' | '{' | '"' | '\'' | '$' | '\u{a0}');
            let closes = matches!(
                next,
                ')' | ']' | '}' | '"' | '\'' | '.' | ',' | ':' | ';' | '!' | '?' | '/' | '\u{a0}'
            );
            usual || !opens && !closes && (next.is_ascii() || next.is_alphanumeric())
        }
    }
}

/// Browsers break ASCII less often than Unicode would, so that paths and code stay whole.
#[inline]
fn between_ascii(before: Option<&u8>, last: u8, next: u8) -> bool {
    match (last, next) {
        (b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9', _) => false,
        (_, b'!' | b')' | b',' | b'.' | b'/' | b':' | b';' | b'?' | b']' | b'}') => false,
        // A hyphen in front of a number is a minus sign, unless it follows a word.
        (b'-', b'0'..=b'9') => before.is_some_and(u8::is_ascii_alphanumeric),
        (b'-', _) => next != b'$',
        (b'?', _) => !matches!(next, b'"' | b'\''),
        (b'$' | b'\'' | b'(' | b'/' | b'<' | b'@' | b'[' | b'^'..=b'`' | b'{', _) => false,
        (_, next) => matches!(next, b'(' | b'<' | b'[' | b'{'),
    }
}
