//! The static data that the macros emit. It is no stable interface.
//!
//! A class list compiles to a [`Sheet`] of [`Rule`]s, whose values are typed [`Token`]s with theme
//! tokens, colours and absolute units already worked out. What is left for run time is what depends
//! on the element: variables and relative units.
//!
//! The `Debug` form of these types is their Rust source, given a glob import of this module.

use std::{fmt, ops::Deref};

pub use self::{
    Comparison::*, Condition::*, Extra::*, Operator::*, Relation::*, Selector::*, Target::*,
    Token::*, Unit::*,
};
use crate::property::Property;
pub use crate::{Classes, property::Property::*};

/// A slice that prints as the expression that makes it.
#[derive(PartialEq)]
pub struct Slice<T: 'static>(pub &'static [T]);

impl<T> Clone for Slice<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slice<T> {}

impl<T> Deref for Slice<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Slice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Slice(&{:?})", self.0)
    }
}

/// One compiled `class` or `style` attribute.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// A hash of the content, which stands for it in caches.
    pub id: u64,
    /// The text that it was compiled from.
    pub source: &'static str,
    /// Hashes of the class names, for selectors such as `.group`.
    pub names: Slice<u32>,
    /// The rules for the element itself, weakest first.
    pub rules: Slice<Rule>,
    /// What few sheets have.
    pub extras: Slice<Extra>,
}

/// A part of a [`Sheet`] that reaches beyond its own element's rules.
#[derive(Clone, Copy, Debug)]
pub enum Extra {
    /// Rules for the element's children.
    ForChildren(Slice<Rule>),
    /// Rules for all its descendants.
    ForDescendants(Slice<Rule>),
    /// Rules that may match anywhere in the document, and the id that `Host` means in them.
    ForDocument(u64, Slice<Rule>),
    /// The `@keyframes` of this name.
    Keyframes(&'static str, Slice<Keyframe>),
    /// A font's family name and the path of its file.
    FontFace(&'static str, &'static str),
}

/// Declarations, and when they apply.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// What must all hold of the element.
    pub selectors: Slice<Selector>,
    /// The `Tag` of the element's pseudo-element that the rule is for, or 0 for the element.
    pub pseudo: u8,
    /// Importance and specificity, then the variants' places in Tailwind's order, highest first.
    pub rank: Slice<u32>,
    /// What it sets, weakest first.
    pub declarations: Slice<Assign>,
}

impl Rule {
    /// The bit of `rank[0]` that marks `!important`.
    pub(crate) const IMPORTANT: u32 = 1 << 31;

    pub(crate) fn is_important(&self) -> bool {
        self.rank[0] & Self::IMPORTANT != 0
    }
}

/// Gives one value to some properties.
#[derive(Clone, Copy, Debug)]
pub struct Assign(pub Slice<Target>, pub Slice<Token>);

/// One step of `@keyframes`: its offset from 0 to 1, and what it sets.
#[derive(Clone, Copy, Debug)]
pub struct Keyframe(pub f32, pub Slice<Assign>);

/// What a declaration sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    /// The first property in left-to-right text, and the second in right-to-left text.
    Logical(Property, Property),
    /// A property.
    Longhand(Property),
    /// A variable. Those that start with `--tw-` are slots of one element, and are not inherited.
    Custom(&'static str),
}

/// One piece of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    /// A number with no unit.
    Number(f32),
    /// A number with a unit.
    Measure(f32, Unit),
    /// A colour in one of CSS's older notations, which gradients blend in sRGB.
    Rgba([u8; 4]),
    /// Any other colour, in sRGB but not clipped to its gamut.
    Wide([f32; 4]),
    /// A keyword or a name.
    Word(&'static str),
    /// A string.
    Quoted(&'static str),
    /// A property in `transition-property`.
    Named(Property),
    /// A variable.
    Var(&'static str),
    /// A variable, followed by its fallback and `Close`.
    VarOr(&'static str),
    /// A function's name in lower case, or `""` for a bracket; its arguments and `Close` follow.
    Open(&'static str),
    /// The end of a function.
    Close,
    /// `,`.
    Comma,
    /// `/`, or an operator of `calc()`.
    Sign(char),
}

/// The units that are left once absolute ones are converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the CSS unit of its name")]
pub enum Unit {
    Px,
    Percent,
    Em,
    Ch,
    Ex,
    Lh,
    Vw,
    Vh,
    Vmin,
    Vmax,
    Cqw,
    Cqh,
    Deg,
    Ms,
    Fr,
}

/// A test of one element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selector {
    /// It carries the sheet that holds this rule: CSS's `&`.
    Host,
    /// All of these hold.
    AllOf(Slice<Selector>),
    /// At least one of these holds.
    AnyOf(Slice<Selector>),
    /// Not all of these hold.
    Not(Slice<Selector>),
    /// All of these hold of some element in this relation to it.
    Related(Relation, Slice<Selector>),
    /// It has this `Tag`.
    Type(u8),
    /// It has the class whose name has this hash.
    Class(u32),
    /// It has one of these `ElementState` bits.
    State(u16),
    /// It has this attribute, with a value that passes the test.
    Attribute(&'static str, Operator, &'static str),
    /// `:nth-child(an+b)` and its kin.
    Nth {
        /// The step.
        a: i32,
        /// The offset.
        b: i32,
        /// Whether to count from the last sibling.
        from_end: bool,
        /// Whether to count only siblings with the same tag.
        of_type: bool,
    },
    /// It has no content.
    Empty,
    /// The window passes this test.
    Media(Condition),
    /// The nearest container, of this name unless it is `""`, passes this test.
    Container(&'static str, Condition),
    /// Its style is wanted as the start of its first transitions.
    Starting,
}

/// Where another element lies, seen from the one under test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    /// Its parent.
    Parent,
    /// Any ancestor.
    Ancestor,
    /// The sibling just before.
    Previous,
    /// Any sibling before.
    Earlier,
    /// Any child.
    Child,
    /// Any descendant.
    Descendant,
    /// The sibling just after.
    Next,
    /// Any sibling after.
    Later,
}

/// How an attribute's value is tested (Selectors 4, 6.1 and 6.2).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    /// `[a]`.
    Exists,
    /// `[a=b]`.
    Equals,
    /// `[a~=b]`.
    HasWord,
    /// `[a|=b]`.
    HasLanguage,
    /// `[a^=b]`.
    StartsWith,
    /// `[a$=b]`.
    EndsWith,
    /// `[a*=b]`.
    Contains,
}

/// A test of the window or of a container.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// Of its width.
    Wider(Comparison, f32),
    /// Of its height.
    Taller(Comparison, f32),
    /// It is at least as tall as it is wide.
    Portrait,
    /// The user prefers a dark colour scheme.
    Dark,
    /// The user prefers less motion.
    ReducedMotion,
}

/// How a size compares with a limit. "Less" is the negation of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// `>=`.
    AtLeast,
    /// `>`.
    Above,
}
