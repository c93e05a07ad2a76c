//! Giving props to a component.
//!
//! `#[component]` makes a builder with one method for each prop, and picks from the prop's type a
//! *kind* that says what the prop accepts. The method returns a [`Setter`] of that kind. `rsx!`,
//! which knows only the value's syntax, then calls one of the methods that every setter has:
//!
//! | Method | The value is |
//! | --- | --- |
//! | `fixed` | an expression that can't read a signal |
//! | `closure` | a closure with arguments, which a `Callback` infers |
//! | `live` | any other expression, in a closure that passes it to [`Give::give`] |
//! | `markup` | children, or tags in braces |

use std::marker::PhantomData;

use super::{
    Callback, View,
    branch::Same,
    convert::{Conversion, Converts, Follows, Hint, IsValue, Reads},
    handler::{Handles, Outcome},
    template::Space,
};
use crate::reactive::Live;

/// Takes exactly a `T`, with Rust's coercions.
pub struct Exact<T>(PhantomData<T>);
/// Takes what `C` converts.
pub struct Plain<C>(PhantomData<C>);
/// Takes what `C` converts, or a signal or an expression of that, for a `Live` or an `Option` of it.
pub struct Reactive<C>(PhantomData<C>);
/// Takes a closure or a `Callback`, for a `Callback` or an `Option` of it.
pub struct Handler<E>(PhantomData<E>);

/// Converts the value of a live expression while what it borrows from is still there.
pub struct Give<K>(PhantomData<K>);

impl<T> Give<Exact<T>> {
    pub fn give(self, value: T) -> T {
        value
    }

    /// For a value such as `collect()`, whose type comes from the prop.
    pub fn exact(self, value: T) -> T {
        value
    }
}

impl<C: Conversion> Give<Plain<C>> {
    pub fn give<V, M>(self, value: V) -> C::To
    where
        C: Converts<V, M>,
    {
        C::convert(value)
    }

    pub fn exact(self, value: C::To) -> C::To {
        value
    }
}

impl<C: Conversion> Give<Reactive<C>> {
    pub fn give<V, Source, M>(self, value: V) -> C::To
    where
        C: Reads<V, Source, M>,
    {
        C::read(value)
    }

    pub fn exact(self, value: C::To) -> C::To {
        value
    }
}

/// Sets one prop of type `T`, and then gives back the builder `B`. A live prop compares its values
/// with `same`.
pub struct Setter<K, T, B, Compare = ()> {
    builder: B,
    store: fn(&mut B, T),
    same: Compare,
    /// Invariant, or a closure given for a generic prop would not see that prop's bounds.
    kind: PhantomData<*mut (K, T)>,
}

impl<K, T, B, Compare> Setter<K, T, B, Compare> {
    pub fn new(builder: B, store: fn(&mut B, T), same: Compare) -> Self {
        Self { builder, store, same, kind: PhantomData }
    }

    fn set(mut self, value: T) -> B {
        (self.store)(&mut self.builder, value);
        self.builder
    }

    pub fn markup<S>(self, view: impl FnOnce(Space<S>) -> View<S>) -> B
    where
        T: TakesMarkup<S>,
    {
        self.set(T::from_view(view(Space::ANY)))
    }
}

impl<K, T, Compare> Setter<K, T, Option<T>, Compare> {
    /// Converts a prop's default as if markup had given it.
    pub fn alone(same: Compare) -> Self {
        Self::new(None, |slot, value| *slot = Some(value), same)
    }
}

impl<T, B> Setter<Exact<T>, T, B> {
    pub fn fixed(self, value: T, _: impl Sized) -> B {
        self.set(value)
    }

    pub fn closure(self, value: T) -> B {
        self.set(value)
    }

    pub fn live(self, value: impl FnOnce(Give<Exact<T>>) -> T) -> B {
        self.set(value(Give(PhantomData)))
    }
}

impl<T, C: Conversion<To = T>, B> Setter<Plain<C>, T, B> {
    pub fn fixed<V, M>(self, value: V, _: impl Sized) -> B
    where
        C: Converts<V, M>,
    {
        self.set(C::convert(value))
    }

    pub fn closure<V, M>(self, value: V) -> B
    where
        C: Converts<V, M>,
    {
        self.set(C::convert(value))
    }

    pub fn live(self, value: impl FnOnce(Give<Plain<C>>) -> T) -> B {
        self.set(value(Give(PhantomData)))
    }
}

impl<T: 'static, C: Conversion<To = T>, Out: From<Live<T>>, B>
    Setter<Reactive<C>, Out, B, Same<T>>
{
    pub fn fixed<V, Source, M>(self, value: V, _: impl Hint<Source>) -> B
    where
        C: Follows<V, Out, Source, M>,
    {
        self.set(C::follow(value))
    }

    pub fn closure<V, M>(self, value: V) -> B
    where
        C: Follows<V, Out, IsValue, M>,
    {
        self.set(C::follow(value))
    }

    #[track_caller]
    pub fn live(self, value: impl Fn(Give<Reactive<C>>) -> T + 'static) -> B {
        let live = Live::computed(move || value(Give(PhantomData)), self.same);
        self.set(live.into())
    }
}

impl<E: 'static, Out: From<Callback<E>>, B> Setter<Handler<E>, Out, B> {
    pub fn fixed<M>(self, value: impl IntoCallback<E, Out, M>, _: impl Sized) -> B {
        self.set(value.into_callback())
    }

    pub fn closure<R: Outcome>(self, mut handler: impl FnMut(E) -> R + 'static) -> B {
        self.set(Callback::new(move |event| handler(event).settle()).into())
    }

    pub fn live(self, value: impl FnOnce(GiveCallback<E, Out>) -> Out) -> B {
        self.set(value(GiveCallback(PhantomData)))
    }
}

pub struct GiveCallback<E, Out>(PhantomData<(E, Out)>);

impl<E, Out> GiveCallback<E, Out> {
    pub fn give<M>(self, value: impl IntoCallback<E, Out, M>) -> Out {
        value.into_callback()
    }

    pub fn exact(self, value: Out) -> Out {
        value
    }
}

#[diagnostic::on_unimplemented(message = "a prop of type `{Out}` does not take a `{Self}`")]
pub trait IntoCallback<E, Out, M> {
    fn into_callback(self) -> Out;
}

#[diagnostic::do_not_recommend]
impl<E: 'static, M: NotOptional, H: Handles<E, M>, Out> IntoCallback<E, Out, (M,)> for H
where
    Out: From<Callback<E>>,
{
    fn into_callback(self) -> Out {
        Callback::new(self.boxed()).into()
    }
}

#[diagnostic::do_not_recommend]
impl<E> IntoCallback<E, Self, ()> for Option<Callback<E>> {
    fn into_callback(self) -> Self {
        self
    }
}

/// The markers of [`Handles`] for all but an `Option`, which has to stay one.
pub trait NotOptional {}
impl NotOptional for () {}
impl NotOptional for fn() {}
impl<E> NotOptional for fn(E) {}

#[diagnostic::on_unimplemented(message = "a prop of type `{Self}` does not take markup")]
pub trait TakesMarkup<S> {
    fn from_view(view: View<S>) -> Self;
}

impl<S> TakesMarkup<S> for View<S> {
    fn from_view(view: Self) -> Self {
        view
    }
}

impl<S> TakesMarkup<S> for Option<View<S>> {
    fn from_view(view: View<S>) -> Self {
        Some(view)
    }
}
