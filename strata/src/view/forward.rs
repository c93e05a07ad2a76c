//! Attributes that a component passes on to an element.

use std::{fmt, rc::Rc};

use strata_style::Classes;

use super::{
    Callback, Flat,
    attributes::AttributeText,
    convert::{Just, Text},
    props::{Handler, Reactive, Setter},
    template::{Layer, Site},
};
use crate::{
    event::{self, Event, EventType, Listener},
    reactive::Live,
};

/// The attributes, classes, events and `ref` that a component was given and has no prop for.
///
/// Take them with `#[prop(attrs)] rest: Attrs`, and put them on an element with `{..rest}`.
#[derive(Clone, Default)]
pub struct Attrs(Vec<Apply>);

type Apply = Rc<dyn Fn(&Site<Flat>)>;

impl Attrs {
    pub(super) fn apply(&self, site: &Site<Flat>) {
        self.0.iter().for_each(|apply| apply(site));
    }
}

impl fmt::Debug for Attrs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attrs").field("count", &self.0.len()).finish()
    }
}

/// The builder of a component that has a `#[prop(attrs)]`.
#[diagnostic::on_unimplemented(
    message = "this component takes no such attribute",
    note = "to forward attributes, give it `#[prop(attrs)] rest: Attrs` and put `{{..rest}}` on an \
            element"
)]
pub trait Forwards: Sized {
    fn __attrs(&mut self) -> &mut Attrs;
}

/// Takes what could only be an attribute, such as `aria-label`.
pub trait ForwardsTo: Sized {
    fn __forward(mut self, apply: impl Fn(&Site<Flat>) + 'static) -> Self
    where
        Self: Forwards,
    {
        push(&mut self, apply);
        self
    }
}

impl<B> ForwardsTo for B {}

fn push(builder: &mut impl Forwards, apply: impl Fn(&Site<Flat>) + 'static) {
    builder.__attrs().0.push(Rc::new(apply));
}

pub type LiveSetter<C, T, B> = Setter<Reactive<C>, Live<T>, B, fn(&T, &T) -> bool>;

fn text(builder: &mut impl Forwards, name: &'static str, value: Live<Option<String>>) {
    push(builder, move |site| site.attribute(name, move |out| AttributeText::write(&value, out)));
}

fn flag(builder: &mut impl Forwards, name: &'static str, on: Live<bool>) {
    push(builder, move |site| site.flag(name, move || on.get()));
}

fn classes(builder: &mut impl Forwards, layer: Layer, classes: Live<Classes>) {
    push(builder, move |site| site.classes(layer, move || classes.get()));
}

fn listen<D: Clone + 'static>(
    builder: &mut impl Forwards,
    event: EventType<D>,
    to: Option<Callback<Event<D>>>,
) {
    if let Some(callback) = to {
        push(builder, move |site| site.on(Listener::new(event, move |event| callback.call(event))));
    }
}

pub type EventSetter<D, B> = Setter<Handler<Event<D>>, Option<Callback<Event<D>>>, B>;

macro_rules! setters {
    (
        text { $($text:ident = $text_name:literal)* }
        flags { $($flag:ident = $flag_name:literal)* }
        events { $($method:ident = $event:ident: $data:ty,)* }
    ) => {
        /// Names that could be a prop or an attribute. A prop's own method is inherent, so it wins.
        pub trait Forwarded: Forwards {
            fn class(self) -> LiveSetter<Just<Classes>, Classes, Self> {
                Setter::new(self, |to, value| classes(to, Layer::Class, value), PartialEq::eq)
            }

            $(fn $text(self) -> LiveSetter<Text, Option<String>, Self> {
                Setter::new(self, |to, value| text(to, $text_name, value), PartialEq::eq)
            })*

            $(fn $flag(self) -> LiveSetter<Just<bool>, bool, Self> {
                Setter::new(self, |to, on| flag(to, $flag_name, on), PartialEq::eq)
            })*

            $(fn $method(self) -> EventSetter<$data, Self> {
                Setter::new(self, |to, callback| listen(to, event::on::$event, callback), ())
            })*
        }
    };
}

strata_macros::forwarded_names!(setters);

impl<B: Forwards> Forwarded for B {}
