//! What markup has said of one element.

use std::{any::Any, rc::Rc};

use smallvec::SmallVec;
use strata_style::{Classes, Declaration, ElementState};

use crate::event::EventKind;

/// Takes the `Event` of the type that goes with its kind.
pub(crate) type Handler = Rc<dyn Fn(&dyn Any)>;

/// An element with only literal attributes, up to two class lists and one listener allocates nothing.
pub(crate) struct Element {
    pub(super) state: ElementState,
    pub(super) born: u32,
    classes: SmallVec<[Classes; 2]>,
    ranks: SmallVec<[u16; 8]>,
    literals: &'static [(&'static str, &'static str)],
    listeners: SmallVec<[(EventKind, Handler); 1]>,
    extras: Option<Box<Extras>>,
}

#[derive(Default)]
struct Extras {
    declarations: Vec<Declaration>,
    /// These override the literals; `None` removes one.
    attributes: Vec<(&'static str, Option<String>)>,
}

impl Element {
    #[inline]
    pub(super) fn new(born: u32, literals: &'static [(&'static str, &'static str)]) -> Self {
        let (classes, ranks, listeners) = Default::default();
        Self {
            state: ElementState::empty(),
            born,
            classes,
            ranks,
            literals,
            listeners,
            extras: None,
        }
    }

    /// Its class lists, weakest first.
    pub fn classes(&self) -> &[Classes] {
        &self.classes
    }

    /// What `style:` attributes have set.
    pub fn declarations(&self) -> &[Declaration] {
        self.extras.as_ref().map_or(&[], |extras| &extras.declarations)
    }

    pub fn state(&self) -> ElementState {
        self.state
    }

    /// Whether it has neither attributes nor declarations.
    pub fn is_bare(&self) -> bool {
        self.literals.is_empty()
            && self.live_attributes().is_empty()
            && self.declarations().is_empty()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        match self.live_attributes().iter().find(|(other, _)| *other == name) {
            Some((_, value)) => value.as_deref(),
            None => self.literals.iter().find(|(other, _)| *other == name).map(|&(_, value)| value),
        }
    }

    /// Every attribute that is set, with its value.
    pub fn attributes(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let live = self.live_attributes();
        let literals = self.literals.iter().filter(|(name, _)| live.iter().all(|(n, _)| n != name));
        let live = live.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
        literals.map(|&(name, value)| (name, value)).chain(live)
    }

    pub fn listeners(&self, kind: EventKind) -> impl Iterator<Item = &Handler> {
        self.listeners.iter().filter(move |(other, _)| *other == kind).map(|(_, handler)| handler)
    }

    fn live_attributes(&self) -> &[(&'static str, Option<String>)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.attributes)
    }

    pub(super) fn take_listeners(&mut self) -> impl Iterator<Item = Handler> {
        std::iter::from_fn(|| Some(self.listeners.pop()?.1))
    }

    pub(super) fn add_listener(&mut self, kind: EventKind, handler: Handler) {
        self.listeners.push((kind, handler));
    }

    pub(super) fn remove_listener(&mut self, handler: &Handler) {
        self.listeners.retain(|(_, other)| !Rc::ptr_eq(other, handler));
    }

    /// Returns whether anything changed, as the other setters do.
    pub(super) fn set_classes(&mut self, rank: u16, classes: Classes) -> bool {
        match (self.ranks.binary_search(&rank), classes == Classes::default()) {
            (Ok(at), false) => return std::mem::replace(&mut self.classes[at], classes) != classes,
            (Ok(at), true) => {
                self.ranks.remove(at);
                self.classes.remove(at);
            }
            (Err(at), false) => {
                self.ranks.insert(at, rank);
                self.classes.insert(at, classes);
            }
            (Err(_), true) => return false,
        }
        true
    }

    pub(super) fn declare(&mut self, declaration: Declaration) -> bool {
        let all = &mut self.extras.get_or_insert_default().declarations;
        match all.iter_mut().find(|other| other.same_property(&declaration)) {
            Some(old) if *old == declaration => return false,
            Some(old) => *old = declaration,
            None => all.push(declaration),
        }
        true
    }

    pub(super) fn set_attribute(&mut self, name: &'static str, value: Option<&str>) -> bool {
        if self.attribute(name) == value {
            return false;
        }
        let all = &mut self.extras.get_or_insert_default().attributes;
        match (all.iter_mut().find(|(other, _)| *other == name), value) {
            (Some((_, Some(old))), Some(value)) => value.clone_into(old),
            (Some((_, old)), value) => *old = value.map(str::to_owned),
            (None, value) => all.push((name, value.map(str::to_owned))),
        }
        true
    }
}
