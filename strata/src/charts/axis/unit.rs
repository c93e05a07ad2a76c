//! Numbers as people read them.

use std::fmt::{self, Display};

/// How the values of an axis or a gauge are written.
///
/// ```
/// use strata::prelude::*;
///
/// assert_eq!(Unit::BYTES.display(1536.0).to_string(), "1.5 KiB");
/// assert_eq!(Unit::si("W").display(0.25).to_string(), "250 mW");
/// assert_eq!(Unit::RATIO.display(0.4213).to_string(), "42.1%");
/// assert_eq!(Unit::named("req/s").display(52_000.0).to_string(), "52k req/s");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    symbol: &'static str,
    prefixes: Prefixes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Prefixes {
    /// `k`, `M` and so on, which stay with the number.
    Short,
    Si,
    Binary,
    Time,
    /// No prefixes; this is the value that is written as 1.
    Fixed(f64),
    Custom(Formatter),
}

#[derive(Clone, Copy, Debug)]
struct Formatter(fn(f64) -> String);

impl PartialEq for Formatter {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}

/// A multiple of a unit, and what stands for it.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    pub size: f64,
    name: &'static str,
}

const SHORT: &[(f64, &str)] = &[(1.0, ""), (1e3, "k"), (1e6, "M"), (1e9, "G"), (1e12, "T")];
#[rustfmt::skip]
const SI: &[(f64, &str)] = &[
    (1e-12, "p"), (1e-9, "n"), (1e-6, "µ"), (1e-3, "m"), (1.0, ""),
    (1e3, "k"), (1e6, "M"), (1e9, "G"), (1e12, "T"), (1e15, "P"),
];
#[rustfmt::skip]
const BINARY: &[(f64, &str)] = &[
    (1.0, ""), (1024.0, "Ki"), ((1u64 << 20) as f64, "Mi"), ((1u64 << 30) as f64, "Gi"),
    ((1u64 << 40) as f64, "Ti"), ((1u64 << 50) as f64, "Pi"),
];
#[rustfmt::skip]
const TIME: &[(f64, &str)] = &[
    (1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1.0, "s"), (60.0, "min"), (3600.0, "h"), (86400.0, "d"),
];

impl Unit {
    /// Bare numbers: `950`, `12k`, `3.4M`.
    pub const NONE: Self = Self::named("");
    /// Values from 0 to 100, as percentages.
    pub const PERCENT: Self = Self { symbol: "%", prefixes: Prefixes::Fixed(1.0) };
    /// Values from 0 to 1, as percentages.
    pub const RATIO: Self = Self { symbol: "%", prefixes: Prefixes::Fixed(0.01) };
    /// `512 B`, `1.5 GiB`.
    pub const BYTES: Self = Self::binary("B");
    /// `512 B/s`, `1.5 MiB/s`.
    pub const BYTES_PER_SECOND: Self = Self::binary("B/s");
    /// Durations in seconds: `250 µs`, `3 s`, `1.5 h`.
    pub const SECONDS: Self = Self { symbol: "", prefixes: Prefixes::Time };

    /// A symbol that takes no prefix, such as `°C` or `req/s`.
    pub const fn named(symbol: &'static str) -> Self {
        Self { symbol, prefixes: Prefixes::Short }
    }

    /// A symbol with SI prefixes, such as `W` or `Hz`.
    pub const fn si(symbol: &'static str) -> Self {
        Self { symbol, prefixes: Prefixes::Si }
    }

    /// A symbol with prefixes that are powers of 1,024.
    pub const fn binary(symbol: &'static str) -> Self {
        Self { symbol, prefixes: Prefixes::Binary }
    }

    /// Whatever `format` makes of a finite value.
    pub const fn custom(format: fn(f64) -> String) -> Self {
        Self { symbol: "", prefixes: Prefixes::Custom(Formatter(format)) }
    }

    /// Shows a value to three significant digits. One that is not finite is a dash.
    pub fn display(self, value: f64) -> impl Display {
        self.display_within(value, f64::INFINITY)
    }

    /// Like [`display`](Self::display), with more digits if it takes them to show `resolution`.
    pub(super) fn display_within(self, value: f64, resolution: f64) -> impl Display {
        // What is about to be rounded up to 1,000 takes the next prefix.
        let prefix = self.prefix(value.abs() * 1.0005);
        self.under(prefix, value, resolution.min(value.abs() / 100.0), Zeros::Trimmed)
    }

    pub(super) fn symbol_length(self) -> usize {
        self.symbol.chars().count()
    }

    /// The prefix for values of up to this size.
    pub(super) fn prefix(self, magnitude: f64) -> Prefix {
        let table = match self.prefixes {
            Prefixes::Fixed(size) => return Prefix { size, name: "" },
            Prefixes::Short if magnitude >= 10_000.0 => SHORT,
            Prefixes::Short | Prefixes::Custom(_) => &SHORT[..1],
            Prefixes::Si => SI,
            Prefixes::Binary => BINARY,
            Prefixes::Time => TIME,
        };
        let (least, greatest) = (table[0].0, table[table.len() - 1].0);
        // Beyond the prefixes, an exponent says it all.
        let is_beyond = magnitude < least / 1e3 || magnitude >= greatest * 1e4;
        let magnitude = if is_beyond { 1.0 } else { magnitude };
        let &(size, name) = table.iter().rfind(|(size, _)| *size <= magnitude).unwrap_or(&table[0]);
        Prefix { size, name }
    }

    /// Shows `value` under `prefix`, down to the leading digit of `resolution`.
    pub(super) fn under(
        self,
        prefix: Prefix,
        value: f64,
        resolution: f64,
        zeros: Zeros,
    ) -> impl Display {
        let Prefix { size, name } = if value == 0.0 { self.prefix(0.0) } else { prefix };
        let (number, symbol) = (digits(value / size, resolution / size, zeros), self.symbol);
        fmt::from_fn(move |f| match self.prefixes {
            _ if !(value / size).is_finite() => f.write_str("–"),
            Prefixes::Custom(Formatter(format)) => f.write_str(&format(value)),
            Prefixes::Short if !symbol.is_empty() => write!(f, "{number}{name} {symbol}"),
            Prefixes::Short | Prefixes::Fixed(_) => write!(f, "{number}{name}{symbol}"),
            _ => write!(f, "{number} {name}{symbol}"),
        })
    }
}

/// What becomes of the zeros that end a fraction.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Zeros {
    Kept,
    Trimmed,
}

fn digits(number: f64, resolution: f64, zeros: Zeros) -> impl Display {
    // The nudge keeps 0.001, which is a little less than that, in its own decade.
    let decade = |number: f64| (number.abs().log10() + 1e-9).floor();
    let is_plain = (1e-4..1e7).contains(&number.abs());
    let power = if is_plain { 0.0 } else { decade(number) };
    let mut places = (power - decade(resolution)).clamp(0.0, 16.0) as usize;
    let mut shown = (number / 10f64.powf(power) * 10f64.powi(places as i32)).round();
    while zeros == Zeros::Trimmed && places > 0 && shown % 10.0 == 0.0 {
        (places, shown) = (places - 1, shown / 10.0);
    }
    fmt::from_fn(move |f| match is_plain {
        _ if number == 0.0 => f.write_str("0"),
        true => write!(f, "{number:.places$}"),
        false => write!(f, "{number:.places$e}"),
    })
}

impl Default for Unit {
    fn default() -> Self {
        Self::NONE
    }
}

/// The same as [`Unit::named`].
impl From<&'static str> for Unit {
    fn from(symbol: &'static str) -> Self {
        Self::named(symbol)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_keep_three_digits_under_the_nearest_prefix() {
        let cases = [
            (Unit::NONE, 0.0, "0"),
            (Unit::NONE, -1234.5678, "-1235"),
            (Unit::NONE, 0.012345, "0.0123"),
            (Unit::NONE, 999_999.0, "1M"),
            (Unit::NONE, 1.5e-9, "1.5e-9"),
            (Unit::NONE, f64::MAX, "1.8e308"),
            (Unit::NONE, f64::NAN, "–"),
            (Unit::PERCENT, 100.0, "100%"),
            (Unit::BYTES, 0.0, "0 B"),
            (Unit::BYTES_PER_SECOND, 3.0 * 1024.0 * 1024.0, "3 MiB/s"),
            (Unit::SECONDS, 0.00025, "250 µs"),
            (Unit::SECONDS, 0.0, "0 s"),
            (Unit::SECONDS, 5400.0, "1.5 h"),
            (Unit::si("Hz"), 2.4e9, "2.4 GHz"),
            (Unit::si("V"), 2e-30, "2e-30 V"),
            (Unit::custom(|value| format!("${value:.2}")), 3.0, "$3.00"),
        ];
        for (unit, value, expected) in cases {
            assert_eq!(unit.display(value).to_string(), expected);
        }
    }
}
