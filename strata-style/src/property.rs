//! Turns the table of properties into [`Property`] and [`ComputedStyle`].

use std::rc::Rc;

use crate::{Dirty, geom::Point, types::*};

macro_rules! stored {
    ([$item:ty]) => { List<$item> };
    (($type:ty)) => { $type };
    ($type:ty) => { $type };
}

macro_rules! accessor {
    ($(#[$doc:meta])* $group:ident.$name:ident: [$item:ty]) => {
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

        /// The value of every property for one element, with relative units resolved.
        ///
        /// The default is Tailwind's preflight on an inline box.
        #[derive(Clone, Debug, PartialEq)]
        pub struct ComputedStyle {
            $(pub(crate) $group: Rc<$Group>,)*
            pub(crate) decorations: List<TextDecoration>,
        }

        impl ComputedStyle {
            pub(crate) fn new_initial() -> Self {
                Self { $($group: Rc::new($Group { $($name: $initial,)* }),)* decorations: List::EMPTY }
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
                        if stringify!($kind) == "inherited" { dirty |= Dirty::INHERITED; }
                    })*
                })*
                dirty
            }
        }
    };
}

mod table;

pub use table::ComputedStyle;
