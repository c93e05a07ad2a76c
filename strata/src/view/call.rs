//! Calling a component. Its props are found through the function's type, so its name is all that
//! has to be in scope.

use std::fmt::Display;

use super::{Flat, Spatial, View, template::Site};
use crate::{
    reactive::{Owner, component_body},
    widgets::fail,
};

/// The props of a component, with all that are required given.
pub trait Props {
    /// The builder with none given.
    type Empty;

    fn empty() -> Self::Empty;
}

/// Whether a required prop has been given.
pub struct Given<const YES: bool>;

/// The builder of a component that takes no props.
pub struct NoProps;

impl NoProps {
    pub fn __finish(self) {}
}

/// A function of no arguments, or of its [`Props`].
#[diagnostic::on_unimplemented(
    message = "this is not a component",
    note = "mark its function with `#[component]`"
)]
pub trait Component<Arguments> {
    type Empty;
    type Props;
    type View;

    fn empty() -> Self::Empty;
    fn run(self, props: Self::Props) -> Self::View;
}

#[diagnostic::do_not_recommend]
impl<V, F: FnOnce() -> V> Component<()> for F {
    type Empty = NoProps;
    type Props = ();
    type View = V;

    fn empty() -> NoProps {
        NoProps
    }

    fn run(self, (): ()) -> V {
        self()
    }
}

#[diagnostic::do_not_recommend]
impl<V, P: Props, F: FnOnce(P) -> V> Component<(P,)> for F {
    type Empty = P::Empty;
    type Props = P;
    type View = V;

    fn empty() -> P::Empty {
        P::empty()
    }

    fn run(self, props: P) -> V {
        self(props)
    }
}

#[diagnostic::on_unimplemented(
    message = "this component's content does not belong here",
    label = "it returns `{Self}`",
    note = "a `View3D` goes inside a `<Canvas3D>`, and a `View` outside it"
)]
pub trait FitsIn<S> {
    fn into_view(self) -> View<S>;
}

macro_rules! spaces {
    ($($space:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl FitsIn<$space> for View<$space> {
            fn into_view(self) -> Self {
                self
            }
        }

        #[diagnostic::do_not_recommend]
        impl<E: Display> FitsIn<$space> for Result<View<$space>, E> {
            fn into_view(self) -> View<$space> {
                self.map_err(fail).unwrap_or_default()
            }
        }
    )*};
}

spaces!(Flat, Spatial);

impl<S> Site<'_, S> {
    pub fn component<A, C: Component<A>>(
        &self,
        component: C,
        props: impl FnOnce(C::Empty) -> C::Props,
    ) where
        C::View: FitsIn<S>,
    {
        Owner::nested().run(|| {
            let view = component_body(|| component.run(props(C::empty())).into_view());
            self.place.mount(&view);
        });
    }
}
