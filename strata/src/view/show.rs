//! `{expr}` as a child.

use std::{
    cell::RefCell,
    fmt::{self, Display, Write},
    marker::PhantomData,
};

use smallvec::SmallVec;
use strata_layout::NodeId;

use super::{
    Flat, View,
    region::{Region, marker},
    template::{Site, Space},
};
use crate::{
    document::Host,
    reactive::{Live, Owner, Signal, Stored, binding, has_read},
    widgets::fail,
};

/// One huge text must not hold its memory for good.
const KEPT_SCRATCH: usize = 1 << 20;

thread_local! {
    /// Text is formatted here, so that an update allocates nothing.
    static SCRATCH: RefCell<String> = const { RefCell::new(String::new()) };
}

pub(super) fn with_scratch<R>(f: impl FnOnce(&mut String) -> R) -> R {
    SCRATCH.with(|scratch| match scratch.try_borrow_mut() {
        Ok(mut text) => {
            text.clear();
            let result = f(&mut text);
            if text.capacity() > KEPT_SCRATCH {
                *text = String::new();
            }
            result
        }
        Err(_) => f(&mut String::new()),
    })
}

type Views = SmallVec<[View; 1]>;

/// Collects what one run of a slot shows: `views`, and then `text`.
pub struct Output<'a, S> {
    text: &'a mut String,
    views: &'a mut Views,
    space: PhantomData<S>,
}

impl<S> Output<'_, S> {
    pub fn put<M>(&mut self, value: &(impl Show<S, M> + ?Sized)) {
        value.show(self);
    }

    pub fn space(&self) -> Space<S> {
        Space::ANY
    }
}

impl<S> Site<'_, S> {
    /// Shows what `f` puts out, and again whenever a signal that it read changes.
    #[track_caller]
    pub fn show(&self, f: impl Fn(&mut Output<S>) + 'static) {
        let place = self.place;
        let mut shown = Shown::Nothing(place.host.clone(), place.parent, place.before);
        binding(move || {
            shown.update(&|text, views| f(&mut Output { text, views, space: PhantomData }));
        });
    }
}

enum Shown {
    Nothing(Host, NodeId, Option<NodeId>),
    Text(Host, NodeId),
    Views(Region),
}

impl Shown {
    fn update(&mut self, produce: &dyn Fn(&mut String, &mut Views)) {
        let mut views = Views::new();
        with_scratch(|text| {
            produce(text, &mut views);
            match self {
                Self::Nothing(host, parent, before) if views.is_empty() => {
                    let node = host.edit().add_text(*parent, text, *before);
                    *self = Self::Text(host.clone(), node);
                }
                Self::Text(host, node) if views.is_empty() => host.edit().set_text(*node, text),
                _ => end_text(text, &mut views),
            }
        });
        match self {
            Self::Views(region) => region.clear(),
            _ if views.is_empty() => return,
            // What never changes needs no markers.
            Self::Nothing(host, parent, before) if !has_read() => {
                let mount = |view: &View| view.mount(host, *parent, *before);
                return Owner::lasting().run(|| views.iter().for_each(mount));
            }
            Self::Nothing(host, parent, before) => {
                *self = Self::Views(Region::after(host, marker(host, *parent, *before)));
            }
            Self::Text(host, node) => {
                host.edit().set_text(*node, "");
                *self = Self::Views(Region::after(host, *node));
            }
        }
        if let Self::Views(region) = self {
            // The binding ends this owner before its next run.
            Owner::nested().run(|| views.iter().for_each(|view| region.append(view)));
        }
    }
}

fn end_text(text: &mut String, views: &mut Views) {
    if !text.is_empty() {
        views.push(text.as_str().into());
        text.clear();
    }
}

/// What can stand in braces. `M` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be shown here",
    note = "among elements, braces take anything `Display`, a `View`, or a signal, `Option` or \
            `Vec` of those; in a `<Canvas3D>` they take a `View3D`"
)]
pub trait Show<S, M> {
    fn show(&self, out: &mut Output<S>);
}

impl<T: Display + ?Sized> Show<Flat, ()> for T {
    fn show(&self, out: &mut Output<Flat>) {
        // A `Display` that fails has still written what it could.
        _ = write!(out.text, "{self}");
    }
}

impl<S, M, T: Parts<S, M> + ?Sized> Show<S, (M,)> for T {
    fn show(&self, out: &mut Output<S>) {
        self.parts(out);
    }
}

/// What can be shown without being `Display`.
pub trait Parts<S, M> {
    fn parts(&self, out: &mut Output<S>);
}

impl<S> Parts<S, ()> for View<S> {
    fn parts(&self, out: &mut Output<S>) {
        end_text(out.text, out.views);
        out.views.push(self.clone().in_space());
    }
}

impl<S> Parts<S, ()> for () {
    fn parts(&self, _: &mut Output<S>) {}
}

impl<S, M, T: Parts<S, M> + ?Sized> Parts<S, [M; 0]> for &T {
    fn parts(&self, out: &mut Output<S>) {
        T::parts(self, out);
    }
}

impl<S, M, T: Show<S, M>, F: Fn() -> T> Parts<S, fn(M)> for F {
    fn parts(&self, out: &mut Output<S>) {
        self().show(out);
    }
}

impl<S, M, T: Show<S, M>, E: Display> Parts<S, (M,)> for Result<T, E> {
    fn parts(&self, out: &mut Output<S>) {
        match self {
            Ok(value) => value.show(out),
            Err(error) => fail(error),
        }
    }
}

macro_rules! sequences {
    ($($sequence:ty $(: $length:ident)?),*) => {$(
        impl<S, M, T: Show<S, M> $(, const $length: usize)?> Parts<S, (M,)> for $sequence {
            fn parts(&self, out: &mut Output<S>) {
                self.iter().for_each(|item| item.show(out));
            }
        }
    )*};
}

sequences!(Option<T>, Vec<T>, [T], [T; N]: N);

macro_rules! handles {
    ($($handle:ident),*) => {$(
        impl<S, M, T: Parts<S, M> + 'static> Parts<S, (M,)> for $handle<T> {
            fn parts(&self, out: &mut Output<S>) {
                self.with(|value| value.parts(out));
            }
        }

        handles!($handle: Display Binary Octal LowerHex UpperHex LowerExp UpperExp);
    )*};
    ($handle:ident: $($format:ident)*) => {$(
        /// Formats the value, reading it as `get` does.
        impl<T: fmt::$format + 'static> fmt::$format for $handle<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.with(|value| value.fmt(f))
            }
        }
    )*};
}

handles!(Signal, Live, Stored);
