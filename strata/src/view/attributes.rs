//! The attributes of an element that take code. The site's parent is that element.

use std::{
    cell::{Cell, RefCell},
    fmt::{Display, Write},
    rc::Rc,
    str::FromStr,
};

use strata_style::{Classes, Declaration};

use super::{
    Attrs, Flat,
    handler::listener,
    show::with_scratch,
    template::{Layer, Place, Site},
};
use crate::{
    controls,
    document::Document,
    event::{EventType, Listener, NodeRef},
    reactive::{Live, Signal, binding},
};

impl Site<'_, Flat> {
    /// Applies what `value` returns, and again whenever a signal that it read changes.
    #[track_caller]
    fn follow<T>(
        &self,
        value: impl Fn() -> T + 'static,
        apply: impl Fn(&mut Document, strata_layout::NodeId, T) + 'static,
    ) {
        let (host, node) = (self.place.host.clone(), self.place.parent);
        binding(move || {
            let value = value();
            apply(&mut host.edit(), node, value);
        });
    }

    /// `write` returns false to remove the attribute.
    #[track_caller]
    pub fn attribute(&self, name: &'static str, write: impl Fn(&mut String) -> bool + 'static) {
        let (host, node) = (self.place.host.clone(), self.place.parent);
        binding(move || {
            with_scratch(|text| {
                let present = write(text);
                host.edit().set_attribute(node, name, present.then_some(text));
            });
        });
    }

    /// A literal that has to override what was forwarded before it.
    pub fn literal(&self, name: &'static str, value: Option<&str>) {
        self.place.host.edit().set_attribute(self.place.parent, name, value);
    }

    #[track_caller]
    pub fn flag(&self, name: &'static str, on: impl Fn() -> bool + 'static) {
        self.attribute(name, move |_| on());
    }

    pub fn add_classes(&self, layer: Layer, classes: Classes) {
        self.place.add_classes(layer, classes);
    }

    #[track_caller]
    pub fn classes(&self, layer: Layer, classes: impl Fn() -> Classes + 'static) {
        let rank = self.place.next_rank(layer);
        self.follow(classes, move |document, node, list| document.set_classes(node, rank, list));
    }

    #[track_caller]
    pub fn toggle(&self, classes: Classes, on: impl Fn() -> bool + 'static) {
        self.classes(Layer::Toggle, move || if on() { classes } else { Classes::EMPTY });
    }

    #[track_caller]
    pub fn declare(&self, declaration: impl Fn() -> Declaration + 'static) {
        self.follow(declaration, Document::set_declaration);
    }

    pub fn on<D>(&self, listener: Listener<D>) {
        self.place.host.edit().add_listener(self.place.parent, listener.0);
    }

    /// For a handler that is made by code that may read signals.
    #[track_caller]
    pub fn on_live<D: Clone + 'static>(
        &self,
        event: EventType<D>,
        make: impl Fn() -> Listener<D> + 'static,
    ) {
        let current = Rc::new(RefCell::new(listener(event, drop)));
        let called = current.clone();
        binding(move || drop(current.replace(make())));
        self.on(Listener::new(event, move |event| called.borrow().forward(&event)));
    }

    pub fn bind_value<T: FromStr + Display + PartialEq + 'static>(&self, signal: Signal<T>) {
        controls::bind_value(self.place.host, self.place.parent, signal);
    }

    pub fn bind_checked(&self, signal: Signal<bool>) {
        controls::bind_checked(self.place.host, self.place.parent, signal);
    }

    pub fn node_ref(&self, node: impl Into<Option<NodeRef>>) {
        if let Some(node) = node.into() {
            node.attach(self.place.host, self.place.parent);
        }
    }

    /// Runs `apply` again whenever a signal that it read changes, ending what its last run set up.
    #[track_caller]
    pub fn again(&self, apply: impl Fn(&Site<Flat>) + 'static) {
        let (host, node) = (self.place.host.clone(), self.place.parent);
        binding(move || apply(&Site::at(&Place::new(&host, node, None, &Cell::new(0)))));
    }

    pub fn spread(&self, attrs: &Attrs) {
        attrs.apply(self);
    }
}

/// A value of type `T`, or something that has one now. `M` only keeps the implementations apart.
#[diagnostic::on_unimplemented(message = "expected `{T}` or a signal of it, found `{Self}`")]
pub trait Current<T, M> {
    fn current(self) -> T;
}

#[diagnostic::do_not_recommend]
impl<T> Current<T, ()> for T {
    fn current(self) -> T {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Default, M, V: Current<T, M>> Current<T, (M,)> for Option<V> {
    fn current(self) -> T {
        self.map(V::current).unwrap_or_default()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Copy> Current<T, [(); 0]> for &T {
    fn current(self) -> T {
        *self
    }
}

#[diagnostic::do_not_recommend]
impl<T, F: Fn() -> T> Current<T, fn()> for F {
    fn current(self) -> T {
        self()
    }
}

/// The text of an attribute.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be an attribute's value",
    note = "an attribute takes anything `Display`, an `Option` of it, or a signal of either"
)]
pub trait AttributeText<M> {
    /// Returns false if there is no value.
    fn write(&self, out: &mut String) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: Display + ?Sized> AttributeText<()> for T {
    fn write(&self, out: &mut String) -> bool {
        write!(out, "{self}").is_ok()
    }
}

#[diagnostic::do_not_recommend]
impl<M, T: AttributeText<M>> AttributeText<(M,)> for Option<T> {
    fn write(&self, out: &mut String) -> bool {
        self.as_ref().is_some_and(|value| value.write(out))
    }
}

macro_rules! handles {
    ($($handle:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T, M, V: Current<T, M> + Clone + 'static> Current<T, (M,)> for $handle<V> {
            fn current(self) -> T {
                self.get().current()
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Display + 'static> AttributeText<((),)> for $handle<Option<T>> {
            fn write(&self, out: &mut String) -> bool {
                self.with(|value| value.write(out))
            }
        }
    )*};
}

handles!(Signal, Live);
