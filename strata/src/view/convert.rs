//! The conversions from what markup gives to what a prop holds.

use std::{any::Any, marker::PhantomData};

use super::attributes::AttributeText;
use crate::reactive::{Live, Signal};

/// Converts nothing.
pub struct Just<T>(PhantomData<T>);
/// Converts by `Into`.
pub struct Convert<T>(PhantomData<T>);
/// Converts what `C` does, or passes on an `Option`.
pub struct Maybe<C>(PhantomData<C>);
/// Converts to the text of an attribute.
pub struct Text;

/// Marks a signal or a `Live`.
pub struct IsHandle;
/// Marks any other value.
pub struct IsValue;

/// What the macro could find out about a value: one of the marks, or `()` for nothing. Without it,
/// a signal given for a generic `Live<T>` could as well be the `T`.
pub trait Hint<Source> {}
impl<Source> Hint<Source> for () {}
impl Hint<Self> for IsHandle {}
impl Hint<Self> for IsValue {}

pub trait Conversion {
    type To;
}

/// `M` only keeps the implementations apart.
#[diagnostic::on_unimplemented(message = "this prop does not take a `{V}`")]
pub trait Converts<V, M>: Conversion {
    fn convert(value: V) -> Self::To;
}

impl<T> Conversion for Just<T> {
    type To = T;
}

impl<T> Converts<T, ()> for Just<T> {
    fn convert(value: T) -> T {
        value
    }
}

impl<T> Conversion for Convert<T> {
    type To = T;
}

impl<T, V: Into<T>> Converts<V, ()> for Convert<T> {
    fn convert(value: V) -> T {
        value.into()
    }
}

impl<C: Conversion> Conversion for Maybe<C> {
    type To = Option<C::To>;
}

#[diagnostic::do_not_recommend]
impl<V, M, C: Converts<V, M>> Converts<V, (M,)> for Maybe<C> {
    fn convert(value: V) -> Self::To {
        Some(C::convert(value))
    }
}

#[diagnostic::do_not_recommend]
impl<T, C: Conversion<To = T>> Converts<Option<T>, ()> for Maybe<C> {
    fn convert(value: Option<T>) -> Option<T> {
        value
    }
}

impl Conversion for Text {
    type To = Option<String>;
}

impl<M, V: AttributeText<M>> Converts<V, M> for Text {
    fn convert(value: V) -> Option<String> {
        let mut text = String::new();
        value.write(&mut text).then_some(text)
    }
}

/// What a prop of the type `Out` accepts. `Source` is [`IsHandle`] or [`IsValue`].
#[diagnostic::on_unimplemented(message = "a prop of type `{Out}` does not take a `{V}`")]
pub trait Follows<V, Out, Source, M> {
    fn follow(value: V) -> Out;
}

#[diagnostic::do_not_recommend]
impl<V, M, T: 'static, C, Out> Follows<V, Out, IsValue, (M,)> for C
where
    C: Converts<V, M, To = T>,
    Out: From<Live<T>>,
{
    fn follow(value: V) -> Out {
        Live::constant(C::convert(value)).into()
    }
}

#[diagnostic::do_not_recommend]
impl<T, C: Conversion<To = T>> Follows<Option<Live<T>>, Option<Live<T>>, IsValue, ()> for C {
    fn follow(value: Option<Live<T>>) -> Option<Live<T>> {
        value
    }
}

#[diagnostic::do_not_recommend]
impl<F, V, M, T: 'static, C, Out> Follows<F, Out, IsValue, fn(M)> for C
where
    F: Fn() -> V + 'static,
    C: Converts<V, M, To = T>,
    Out: From<Live<T>>,
{
    fn follow(compute: F) -> Out {
        Live::derive(move || C::convert(compute())).into()
    }
}

/// What one run of a live prop's expression may give.
#[diagnostic::on_unimplemented(message = "this prop does not take a `{V}`")]
pub trait Reads<V, Source, M>: Conversion {
    fn read(value: V) -> Self::To;
}

#[diagnostic::do_not_recommend]
impl<V, M, C: Converts<V, M>> Reads<V, IsValue, M> for C {
    fn read(value: V) -> C::To {
        C::convert(value)
    }
}

/// The conversions that need a signal read for them. [`Text`] reads it by formatting it.
pub trait OfValues {}
impl<T> OfValues for Just<T> {}
impl<T> OfValues for Convert<T> {}
impl<C> OfValues for Maybe<C> {}

macro_rules! handles {
    ($($handle:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: 'static, Out: From<Live<T>>> Follows<$handle<T>, Out, IsHandle, ()> for Just<T> {
            fn follow(handle: $handle<T>) -> Out {
                Live::from(handle).into()
            }
        }

        #[diagnostic::do_not_recommend]
        impl<V, T: 'static, Out> Follows<$handle<V>, Out, IsHandle, ()> for Convert<T>
        where
            V: Into<T> + Clone + 'static,
            Out: From<Live<T>>,
        {
            fn follow(handle: $handle<V>) -> Out {
                converted(Live::from(handle), V::into).into()
            }
        }

        #[diagnostic::do_not_recommend]
        impl<V, M, T: 'static, C, Out> Follows<$handle<V>, Out, IsHandle, (M,)> for Maybe<C>
        where
            V: Clone + 'static,
            Self: Converts<V, M, To = T>,
            Out: From<Live<T>>,
        {
            fn follow(handle: $handle<V>) -> Out {
                converted(Live::from(handle), Self::convert).into()
            }
        }

        #[diagnostic::do_not_recommend]
        impl<V: 'static, M> Follows<$handle<V>, Live<Option<String>>, IsHandle, M> for Text
        where
            $handle<V>: AttributeText<M>,
        {
            fn follow(handle: $handle<V>) -> Live<Option<String>> {
                Live::derive(move || Self::convert(handle))
            }
        }

        #[diagnostic::do_not_recommend]
        impl<V: Clone + 'static, M, C> Reads<$handle<V>, IsHandle, M> for C
        where
            C: Converts<V, M> + OfValues,
        {
            fn read(handle: $handle<V>) -> C::To {
                C::convert(handle.get())
            }
        }
    )*};
}

handles!(Signal, Live);

fn converted<V: Clone + 'static, T: 'static>(handle: Live<V>, convert: fn(V) -> T) -> Live<T> {
    let same_type = (&handle as &dyn Any).downcast_ref().copied();
    same_type.unwrap_or_else(|| Live::derive(move || convert(handle.get())))
}
