//! Turns the table of properties into [`Property`] and [`ComputedStyle`].

use std::rc::Rc;

use smallvec::SmallVec;

use crate::{
    Angle, Dirty,
    compiled::Token,
    geom::Point,
    motion::{Interpolate, Mix},
    read::{self, Context, Read, Reader},
    types::*,
};

macro_rules! stored {
    ([$item:ty]) => { List<$item> };
    ([$item:ty; $inline:literal]) => { SmallVec<[$item; $inline]> };
    (($type:ty)) => { $type };
    ($type:ty) => { $type };
}

macro_rules! accessor {
    ($(#[$doc:meta])* $group:ident.$name:ident: [$item:ty $(; $inline:literal)?]) => {
        $(#[$doc])*
        #[inline]
        pub fn $name(&self) -> &[$item] {
            &self.$group.$name
        }
    };
    ($(#[$doc:meta])* $group:ident.$name:ident: $type:tt) => {
        $(#[$doc])*
        #[inline]
        pub fn $name(&self) -> stored!($type) {
            self.$group.$name
        }
    };
}

macro_rules! reader {
    () => {
        Read::read
    };
    ($read:path) => {
        $read
    };
}

macro_rules! is_inherited {
    (inherited) => {
        true
    };
    (reset) => {
        false
    };
}

/// Stores a value, unsharing its group only if the value is new.
macro_rules! store {
    ($group:expr, $name:ident, $value:expr) => {{
        let value = $value;
        if $group.$name != value {
            Rc::make_mut(&mut $group).$name = value;
        }
    }};
}

pub(crate) use store;

macro_rules! properties {
    ($($kind:ident $group:ident: $Group:ident {$(
        $(#[$doc:meta])*
        $Name:ident $name:ident: $type:tt = $initial:expr => $($dirty:ident)|+ $(, $read:path)?;
    )*})*) => {
        $(
            #[derive(Clone, Debug, PartialEq)]
            pub(crate) struct $Group {
                $(pub(crate) $name: stored!($type),)*
            }
        )*

        /// A longhand property. They are computed in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(clippy::enum_variant_names, reason = "CSS has a `transition-property`")]
        pub enum Property {
            $($(#[doc = concat!("`", stringify!($name), "`.")] $Name,)*)*
        }

        impl Property {
            pub(crate) const ALL: &[Self] = &[$($(Self::$Name,)*)*];

            /// The CSS name, with underscores for hyphens.
            pub(crate) const fn identifier(self) -> &'static str {
                match self { $($(Self::$Name => stringify!($name),)*)* }
            }

            pub(crate) const fn is_inherited(self) -> bool {
                match self { $($(Self::$Name)|* => is_inherited!($kind),)* }
            }
        }

        /// The value of every property for one element, with relative units resolved.
        ///
        /// The default is Tailwind's preflight on an inline box.
        #[derive(Clone, Debug, PartialEq)]
        pub struct ComputedStyle {
            $(pub(crate) $group: Rc<$Group>,)*
            pub(crate) decorations: List<TextDecoration>,
            pub(crate) static_display: Display,
        }

        impl ComputedStyle {
            pub(crate) fn new_initial() -> Self {
                Self {
                    $($group: Rc::new($Group { $($name: $initial,)* }),)*
                    decorations: List::EMPTY,
                    static_display: Display::Inline,
                }
            }

            $($(accessor! {
                #[doc = concat!("The computed `", stringify!($name), "`.")]
                $(#[$doc])*
                $group.$name: $type
            })*)*

            pub(crate) fn diff_properties(old: &Self, new: &Self) -> Dirty {
                let mut dirty = Dirty::NONE;
                $(if !Rc::ptr_eq(&old.$group, &new.$group) {
                    $(if old.$group.$name != new.$group.$name {
                        dirty |= $(Dirty::$dirty)|+;
                        if is_inherited!($kind) { dirty |= Dirty::INHERITED; }
                    })*
                })*
                dirty
            }

            /// The properties whose values differ.
            pub(crate) fn differences(&self, other: &Self) -> PropertySet {
                let mut set = PropertySet::EMPTY;
                $(if !Rc::ptr_eq(&self.$group, &other.$group) {
                    $(if self.$group.$name != other.$group.$name { set.insert(Property::$Name); })*
                })*
                set
            }

            /// Computes a property from its tokens. `None` if they are no value for it.
            pub(crate) fn assign(&mut self, property: Property, tokens: &[Token], context: &Context) -> Option<()> {
                let reader = Reader::new(tokens, self, context);
                match property {$($(
                    Property::$Name => store!(self.$group, $name, reader.whole::<stored!($type)>(reader!($($read)?))?),
                )*)*}
                Some(())
            }

            /// Sets a property to its value in `source`.
            pub(crate) fn copy(&mut self, property: Property, source: &Self) {
                match property {$($(
                    Property::$Name => store!(self.$group, $name, Clone::clone(&source.$group.$name)),
                )*)*}
            }

            /// Sets a property to the value `t` of the way between two styles. `None` if there are
            /// no values between them.
            pub(crate) fn blend(&mut self, property: Property, from: &Self, to: &Self, t: f32) -> Option<()> {
                let mix = Mix { t, colors: [from.color(), to.color()] };
                match property {$($(
                    Property::$Name => store!(self.$group, $name, from.$group.$name.interpolate(&to.$group.$name, mix)?),
                )*)*}
                Some(())
            }

            /// Becomes equal to `source`, keeping the groups that it does not share with anyone.
            pub(crate) fn overwrite(&mut self, source: &Self) {
                $(match Rc::get_mut(&mut self.$group) {
                    Some(group) => group.clone_from(&source.$group),
                    None => self.$group = source.$group.clone(),
                })*
                self.decorations = source.decorations.clone();
                self.static_display = source.static_display;
            }
        }
    };
}

mod table;

pub use table::{ComputedStyle, Property};

/// A set of properties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropertySet([u64; Property::ALL.len().div_ceil(64)]);

impl PropertySet {
    pub(crate) const EMPTY: Self = Self([0; _]);
    pub(crate) const FULL: Self = Self([u64::MAX; _]);

    pub(crate) fn insert(&mut self, property: Property) {
        self.0[property as usize / 64] |= 1 << (property as usize % 64);
    }

    pub(crate) fn contains(&self, property: Property) -> bool {
        self.0[property as usize / 64] & (1 << (property as usize % 64)) != 0
    }

    /// In the order in which they are computed.
    pub(crate) fn iter(self) -> impl Iterator<Item = Property> {
        self.0.into_iter().enumerate().flat_map(|(word, bits)| {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).filter_map(move |bits| {
                Property::ALL.get(word * 64 + bits.trailing_zeros() as usize).copied()
            })
        })
    }
}
