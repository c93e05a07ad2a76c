//! Templates and how they are mounted.
//!
//! A template is the static part of one `rsx!`, as a list of steps in document order. Mounting runs
//! through it once. At each [`Step::Slot`] it calls the view's one closure with the slot's number
//! and the place that it has reached, so that nothing needs a placeholder.

use std::{cell::Cell, marker::PhantomData, slice};

use strata_layout::NodeId;
use strata_style::{Classes, Tag};

use super::{Flat, View};
use crate::{
    document::{Document, Host},
    reactive::component_body,
};

#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Step {
    /// Starts an element with these literal attributes, and with its weakest class list.
    Open(Tag, &'static [(&'static str, &'static str)], Classes),
    Classes(Layer, Classes),
    Text(&'static str),
    /// A child, or an attribute of the open element, that takes code.
    Slot,
    Close,
}

/// Where a class list comes from. A later layer wins, and within a layer a later attribute.
#[derive(Clone, Copy)]
pub enum Layer {
    Class,
    Toggle,
    Style,
}

/// Where the next node goes.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub(super) host: &'a Host,
    pub(super) parent: NodeId,
    pub(super) before: Option<NodeId>,
    /// How many class lists the open element has so far.
    lists: &'a Cell<u16>,
}

impl<'a> Place<'a> {
    pub(super) fn new(
        host: &'a Host,
        parent: NodeId,
        before: Option<NodeId>,
        lists: &'a Cell<u16>,
    ) -> Self {
        Self { host, parent, before, lists }
    }

    pub(super) fn text(&self, text: &str) -> NodeId {
        self.host.edit().add_text(self.parent, text, self.before)
    }

    pub(super) fn mount<S>(&self, view: &View<S>) {
        view.mount(self.host, self.parent, self.before);
    }

    pub(super) fn next_rank(&self, layer: Layer) -> u16 {
        const PER_LAYER: u16 = 1 << 14;
        layer as u16 * PER_LAYER + self.lists.replace((self.lists.get() + 1) % PER_LAYER)
    }

    #[inline]
    pub(super) fn add_classes(&self, layer: Layer, classes: Classes) {
        self.host.edit().set_classes(self.parent, self.next_rank(layer), classes);
    }
}

/// How deep the template's own elements nest.
fn depth(template: &[Step]) -> usize {
    let (mut open, mut deepest) = (0, 0);
    for step in template {
        match step {
            Step::Open(..) => (open, deepest) = (open + 1, deepest.max(open + 1)),
            Step::Close => open -= 1,
            _ => {}
        }
    }
    deepest
}

/// Builds a template at a place, unless the page has no room for it.
pub(super) fn mount(
    template: &[Step],
    fill: &dyn Fn(u32, &Place),
    host: &Host,
    parent: NodeId,
    before: Option<NodeId>,
) {
    let lists = Cell::new(0);
    let top = Place::new(host, parent, before, &lists);
    let build = || {
        if let [Step::Slot] = template {
            return fill(0, &top);
        }
        let (mut place, mut steps, mut slot) = (top, template.iter(), 0);
        while build_up_to_slot(&mut host.edit(), &mut steps, &mut place, &top) {
            fill(slot, &place);
            slot += 1;
        }
    };
    host.within_limits(parent, template.len() / 2, || depth(template), || component_body(build));
}

/// Returns false at the end of the template.
fn build_up_to_slot<'a>(
    document: &mut Document,
    steps: &mut slice::Iter<Step>,
    place: &mut Place<'a>,
    top: &Place<'a>,
) -> bool {
    for step in steps {
        match *step {
            Step::Open(tag, attributes, classes) => {
                let node = document.create_element_with(tag, attributes, classes);
                document.insert_new(place.parent, node, place.before);
                place.lists.set(1);
                (place.parent, place.before) = (node, None);
            }
            Step::Classes(layer, classes) => {
                document.set_classes(place.parent, place.next_rank(layer), classes);
            }
            // 3D tags on one line have spaces between them, which are no text of their canvas.
            Step::Text(" ") if document.tree.tag(place.parent) == Some(Tag::Canvas) => {}
            Step::Text(text) => _ = document.add_text(place.parent, text, place.before),
            Step::Slot => return true,
            Step::Close => match document.tree.parent(place.parent) {
                Some(outer) if outer != top.parent => place.parent = outer,
                _ => (place.parent, place.before) = (top.parent, top.before),
            },
        }
    }
    false
}

/// A [`Place`] that takes content of the space `S`. Expansions fill slots through its methods.
pub struct Site<'a, S> {
    /// A copy of what was just written would stall the processor.
    pub(super) place: &'a Place<'a>,
    space: PhantomData<S>,
}

impl<'a, S> Site<'a, S> {
    pub(super) fn at(place: &'a Place<'a>) -> Self {
        Self { place, space: PhantomData }
    }

    /// Like [`Space::view`], for a view that is mounted here and never again. It allocates nothing.
    pub fn view(&self, template: &'static [Step], fill: impl Fn(u32, Site<S>)) {
        let Place { host, parent, before, .. } = *self.place;
        mount(template, &|slot, place| fill(slot, Site::at(place)), host, parent, before);
    }

    /// The same for [`Space::elements`].
    pub fn elements(&self, template: &'static [Step], fill: impl Fn(u32, Site<S>))
    where
        Flat: ElementsIn<S>,
    {
        self.view(template, fill);
    }

    /// The same place, known to be in an element.
    pub fn flat(&self) -> Site<'a, Flat> {
        Site::at(self.place)
    }
}

/// Makes views for a place of the space `S`, so that what does not fit is an error on its own tag.
pub struct Space<S>(PhantomData<S>);

impl<S> Clone for Space<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Space<S> {}

impl<S> Space<S> {
    pub const ANY: Self = Self(PhantomData);

    /// A view whose roots are all slots.
    pub fn view(self, template: &'static [Step], fill: impl Fn(u32, Site<S>) + 'static) -> View<S> {
        View::new(template, fill)
    }

    /// A view with an element or text among its roots.
    pub fn elements(
        self,
        template: &'static [Step],
        fill: impl Fn(u32, Site<S>) + 'static,
    ) -> View<S>
    where
        Flat: ElementsIn<S>,
    {
        View::new(template, fill)
    }
}

/// The `fill` of every template that has no slots.
pub fn no_slots<S>(_: u32, _: Site<S>) {}

#[diagnostic::on_unimplemented(
    message = "elements and text can't stand in 3D content",
    label = "this is 2D",
    note = "move it out of the `<Canvas3D>`"
)]
pub trait ElementsIn<S> {}

#[diagnostic::do_not_recommend]
impl ElementsIn<Flat> for Flat {}
