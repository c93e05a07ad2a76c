//! Views: what [`rsx!`] makes and components return.
//!
//! ```
//! use strata::prelude::*;
//!
//! #[component]
//! fn Card(title: &'static str, footer: Option<View>, children: View) -> View {
//!     rsx! { <section class="rounded p-4"><h2>{title}</h2>{children}{footer}</section> }
//! }
//!
//! let count = signal(0);
//! let view = rsx! { <Card title="Clicks">{count} so far</Card> };
//! ```

#![expect(missing_docs, reason = "what only expansions name is documented where that helps")]

mod attributes;
mod branch;
mod call;
mod callback;
mod capture;
mod convert;
mod forward;
mod handler;
mod keyed;
#[doc(hidden)]
pub mod private;
mod props;
mod region;
mod show;
mod template;

use std::{fmt, marker::PhantomData, rc::Rc};

use strata_layout::NodeId;

pub use callback::Callback;
pub use forward::Attrs;
pub use strata_macros::{classes, component, rsx};
use template::{Place, Site, Step};

use crate::document::Host;

/// What the crate's prelude takes from this module.
pub mod prelude {
    pub use super::{Attrs, Callback, View, View3D, classes, component, rsx};
}

/// Markup that is ready to be shown.
///
/// A view builds nothing until it is mounted, and then under the context of that place. It is cheap
/// to clone, and can be mounted any number of times. The default view is empty.
pub struct View<S = Flat> {
    content: Option<Rc<Content<Fill>>>,
    space: PhantomData<S>,
}

/// Content for a `Canvas3D`: cameras, lights, meshes and groups of them.
pub type View3D = View<Spatial>;

/// Marks a [`View`] of elements and text.
#[derive(Debug)]
pub enum Flat {}

/// Marks a [`View3D`].
#[derive(Debug)]
pub enum Spatial {}

/// Fills the slot of a template that has this number.
type Fill = dyn Fn(u32, &Place);

struct Content<F: ?Sized> {
    template: &'static [Step],
    fill: F,
}

impl<S> View<S> {
    fn new(template: &'static [Step], fill: impl Fn(u32, Site<S>) + 'static) -> Self {
        let fill = move |slot, place: &Place| fill(slot, Site::at(place));
        Self { content: Some(Rc::new(Content { template, fill })), space: PhantomData }
    }

    fn in_space<Other>(self) -> View<Other> {
        View { content: self.content, space: PhantomData }
    }

    fn mount(&self, host: &Host, parent: NodeId, before: Option<NodeId>) {
        if let Some(Content { template, fill }) = self.content.as_deref() {
            template::mount(template, fill, host, parent, before);
        }
    }
}

#[cfg(feature = "3d")]
impl View3D {
    /// Lets 3D content put elements into its canvas.
    pub(crate) fn overlay(elements: View) -> Self {
        elements.in_space()
    }

    /// Lets a canvas mount its content, which registers through context and makes no boxes.
    pub(crate) fn embed(&self) -> View {
        self.clone().in_space()
    }
}

impl<S> Clone for View<S> {
    fn clone(&self) -> Self {
        Self { content: self.content.clone(), space: PhantomData }
    }
}

impl<S> Default for View<S> {
    fn default() -> Self {
        Self { content: None, space: PhantomData }
    }
}

/// Views are equal when one is a clone of the other.
impl<S> PartialEq for View<S> {
    fn eq(&self, other: &Self) -> bool {
        let address = |view: &Self| view.content.as_ref().map(|rc| Rc::as_ptr(rc).cast::<()>());
        address(self) == address(other)
    }
}

impl<S> fmt::Debug for View<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").finish_non_exhaustive()
    }
}

impl From<String> for View {
    fn from(text: String) -> Self {
        Self::new(&[Step::Slot], move |_, site: Site<Flat>| {
            site.place.text(&text);
        })
    }
}

impl From<&str> for View {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// Shows the views one after another.
impl<S: 'static> FromIterator<Self> for View<S> {
    fn from_iter<I: IntoIterator<Item = Self>>(views: I) -> Self {
        let views: Vec<_> = views.into_iter().collect();
        Self::new(&[Step::Slot], move |_, site: Site<S>| {
            views.iter().for_each(|view| site.place.mount(view));
        })
    }
}

/// Builds `view` at the end of `parent`. What it creates belongs to the current owner.
pub(crate) fn mount(view: View, host: &Host, parent: NodeId) {
    view.mount(host, parent, None);
}
