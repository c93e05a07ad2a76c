//! Fingerprints of all that goes into a style.

use std::{
    hash::{BuildHasher, Hash},
    rc::Rc,
};

use rustc_hash::FxBuildHasher;

use super::Subject;
use crate::{Declaration, compiled::Token, geom::Size};

/// Keys stand for their inputs: among a million live styles, the chance that two share one is about
/// one in forty million.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Key {
    #[inline]
    pub fn new(subject: &Subject) -> Self {
        let kind = subject.tag as u64 | subject.toggle.map_or(0, |toggle| toggle as u64 + 1) << 8;
        Self(kind).with(0).with(Rc::as_ptr(subject.scope).addr() as u64)
    }

    /// A folded multiply: every bit of the input reaches every bit of the key.
    #[inline]
    pub fn with(self, word: u64) -> Self {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        Self(product as u64 ^ (product >> 64) as u64)
    }

    pub fn with_key(self, other: Self) -> Self {
        self.with(other.0)
    }

    pub fn with_size(self, size: Size) -> Self {
        self.with(u64::from(size.width.to_bits()) << 32 | u64::from(size.height.to_bits()))
    }

    fn with_hash(self, value: impl Hash) -> Self {
        self.with(FxBuildHasher.hash_one(value))
    }

    #[inline]
    pub fn with_declarations(self, declarations: &[Declaration]) -> Self {
        declarations.iter().fold(self, |key, declaration| {
            declaration.tokens().iter().fold(key.with_hash(declaration.targets()), |key, token| {
                key.with_hash(std::mem::discriminant(token)).with(match *token {
                    Token::Number(number) => number.to_bits().into(),
                    Token::Measure(number, unit) => {
                        u64::from(number.to_bits()) | (unit as u64) << 32
                    }
                    Token::Rgba(channels) => u32::from_le_bytes(channels).into(),
                    _ => unreachable!("a declaration holds numbers and colours"),
                })
            })
        })
    }
}
