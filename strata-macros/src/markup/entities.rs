//! Character references in bare text, such as `&nbsp;` and `&#169;`.

use crate::suggest::did_you_mean;

#[rustfmt::skip]
const NAMED: &[(&str, char)] = &[
    ("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("lbrace", '{'),
    ("rbrace", '}'), ("nbsp", '\u{a0}'), ("ensp", '\u{2002}'), ("emsp", '\u{2003}'),
    ("thinsp", '\u{2009}'), ("shy", '\u{ad}'), ("zwj", '\u{200d}'), ("zwnj", '\u{200c}'),
    ("copy", '©'), ("reg", '®'), ("trade", '™'), ("deg", '°'), ("micro", 'µ'), ("para", '¶'),
    ("sect", '§'), ("middot", '·'), ("bull", '•'), ("hellip", '…'), ("ndash", '–'), ("mdash", '—'),
    ("lsquo", '‘'), ("rsquo", '’'), ("ldquo", '“'), ("rdquo", '”'), ("laquo", '«'), ("raquo", '»'),
    ("lsaquo", '‹'), ("rsaquo", '›'), ("dagger", '†'), ("prime", '′'), ("permil", '‰'),
    ("cent", '¢'), ("pound", '£'), ("yen", '¥'), ("euro", '€'), ("times", '×'), ("divide", '÷'),
    ("minus", '−'), ("plus", '+'), ("plusmn", '±'), ("le", '≤'), ("ge", '≥'), ("ne", '≠'),
    ("asymp", '≈'), ("infin", '∞'), ("sup2", '²'), ("sup3", '³'), ("frac12", '½'), ("frac14", '¼'),
    ("frac34", '¾'), ("larr", '←'), ("uarr", '↑'), ("rarr", '→'), ("darr", '↓'), ("harr", '↔'),
    ("check", '✓'), ("hearts", '♥'), ("star", '☆'), ("starf", '★'),
];

/// The character that `&name;` stands for.
pub fn character(name: &str) -> Result<char, String> {
    let found = match name.strip_prefix('#') {
        Some(number) => match number.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16),
            None => number.parse(),
        }
        .ok()
        .and_then(char::from_u32),
        None => NAMED.iter().find(|(known, _)| *known == name).map(|&(_, character)| character),
    };
    found.ok_or_else(|| {
        let hint = did_you_mean(name, NAMED.iter().map(|(name, _)| *name))
            .unwrap_or_else(|| "write the character itself, in quotes".into());
        format!("unknown character reference `&{name};`: {hint}")
    })
}
