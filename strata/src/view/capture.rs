//! How expansions take hold of values whose types the macro can't see.
//!
//! Where [`Probe`] has both an inherent method and a trait method of one name, the inherent one
//! wins for the types that it covers.

use std::{borrow::Borrow, fmt, marker::PhantomData, rc::Rc};

use super::{
    branch::Same,
    convert::{IsHandle, IsValue},
};
use crate::reactive::{Live, Signal};

#[diagnostic::on_unimplemented(
    message = "markup clones what it captures, and `{Self}` is not `Clone`",
    note = "derive `Clone`, or keep the value in `stored(…)` or an `Rc`"
)]
pub trait Capture {
    fn capture(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone> Capture for T {
    #[inline]
    fn capture(&self) -> Self {
        self.clone()
    }
}

pub struct Probe<T>(PhantomData<T>);

pub fn probe<T>(_: &T) -> Probe<T> {
    Probe(PhantomData)
}

impl<T> Probe<T> {
    pub const OF: Self = Self(PhantomData);
}

impl<T: PartialEq> Probe<T> {
    pub fn same(self) -> Same<T> {
        T::eq
    }
}

impl<T: Clone> Probe<&T> {
    /// Turns a pattern's binding into a value that outlives the match.
    pub fn own(self, value: &T) -> T {
        value.clone()
    }
}

impl<T: ToOwned + ?Sized> Probe<&T> {
    /// Lets an item that a loop borrowed outlive the loop, and still be used as a reference.
    pub fn hold(self, value: &T) -> Held<T> {
        Held(Rc::new(value.to_owned()))
    }
}

/// Reads a signal, and leaves any other value as it is.
pub struct Read<T>(pub T);

macro_rules! handles {
    ($($handle:ident),*) => {$(
        impl<T: 'static> Probe<$handle<T>> {
            pub fn source(self) -> IsHandle {
                IsHandle
            }
        }

        impl<T: Clone + 'static> Read<$handle<T>> {
            pub fn value(self) -> T {
                self.0.get()
            }
        }

        impl<T: Clone + 'static> Read<&$handle<T>> {
            pub fn value(self) -> T {
                self.0.get()
            }
        }
    )*};
}

handles!(Signal, Live);

/// What [`Probe`] does for every other type.
pub trait Otherwise<T>: Sized {
    fn same(self) -> Same<T> {
        |_, _| false
    }

    fn own(self, value: T) -> T {
        value
    }

    fn hold(self, value: T) -> Kept<T> {
        Kept(value)
    }

    fn source(self) -> IsValue {
        IsValue
    }
}

impl<T> Otherwise<T> for Probe<T> {}

/// What [`Read`] does for every other type.
pub trait Unread<T> {
    fn value(self) -> T;
}

impl<T> Unread<T> for Read<T> {
    fn value(self) -> T {
        self.0
    }
}

pub struct Held<T: ToOwned + ?Sized>(Rc<T::Owned>);

impl<T: ToOwned + ?Sized> Held<T> {
    pub fn lend(&self) -> &T {
        (*self.0).borrow()
    }
}

impl<T: ToOwned + ?Sized> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[derive(Clone)]
pub struct Kept<T>(T);

impl<T: Clone> Kept<T> {
    pub fn lend(&self) -> T {
        self.0.clone()
    }
}

// A format string names a variable without `lend`.
macro_rules! formats {
    ($($format:ident)*) => {$(
        impl<T: ToOwned + fmt::$format + ?Sized> fmt::$format for Held<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.lend().fmt(f)
            }
        }

        impl<T: fmt::$format> fmt::$format for Kept<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

formats!(Display Debug Binary Octal LowerHex UpperHex LowerExp UpperExp);

/// A place, a reference or a value, as an owned value. It is called as a method, for auto-ref.
pub trait Owned: ToOwned {
    fn __owned(&self) -> Self::Owned {
        self.to_owned()
    }
}

impl<T: ToOwned + ?Sized> Owned for T {}

/// One binding of the pattern that takes a keyed row's item apart.
#[track_caller]
pub fn project<T: 'static, Part: PartialEq + 'static>(
    item: Live<T>,
    part: impl Fn(&T) -> Part + 'static,
) -> Live<Part> {
    crate::reactive::memo(move || item.with(&part))
}
