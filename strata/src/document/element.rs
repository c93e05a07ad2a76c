//! What markup has said of one element.

use smallvec::SmallVec;
use strata_style::{Classes, Declaration, ElementState};

use crate::event::{EventKind, Handler};

/// How many class lists fit in an element.
const OWN_LISTS: usize = 2;

/// An element with only literal attributes, up to two class lists and one listener allocates nothing.
pub(crate) struct Element {
    pub(super) state: ElementState,
    pub(super) born: u32,
    /// How many class lists there are. If they don't fit here, all are among the extras.
    list_count: u16,
    classes: [Classes; OWN_LISTS],
    ranks: [u16; OWN_LISTS],
    literals: &'static [(&'static str, &'static str)],
    first_listener: Option<Handler>,
    extras: Option<Box<Extras>>,
}

#[derive(Default)]
struct Extras {
    classes: Vec<Classes>,
    ranks: Vec<u16>,
    declarations: Vec<Declaration>,
    /// These override the literals; `None` removes one.
    attributes: Vec<(&'static str, Option<String>)>,
    later_listeners: Vec<Handler>,
}

impl Element {
    #[inline]
    pub(super) fn new(
        born: u32,
        literals: &'static [(&'static str, &'static str)],
        classes: Classes,
    ) -> Self {
        Self {
            state: ElementState::empty(),
            born,
            list_count: u16::from(classes != Classes::EMPTY),
            classes: [classes; OWN_LISTS],
            ranks: [0; OWN_LISTS],
            literals,
            first_listener: None,
            extras: None,
        }
    }

    /// Its class lists, weakest first.
    #[inline]
    pub fn classes(&self) -> &[Classes] {
        let spilled = || self.extras.as_ref().map_or(&[][..], |extras| &extras.classes);
        self.classes.get(..self.list_count.into()).unwrap_or_else(spilled)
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
        let later = self.extras.iter().flat_map(|extras| &extras.later_listeners);
        self.first_listener.iter().chain(later).filter(move |handler| handler.kind() == kind)
    }

    fn live_attributes(&self) -> &[(&'static str, Option<String>)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.attributes)
    }

    #[inline]
    pub(super) fn take_listeners(&mut self, into: &mut Vec<Handler>) {
        if let Some(first) = self.first_listener.take() {
            into.push(first);
            self.extras.iter_mut().for_each(|extras| into.append(&mut extras.later_listeners));
        }
    }

    pub(super) fn add_listener(&mut self, handler: Handler) {
        match self.first_listener {
            None => self.first_listener = Some(handler),
            Some(_) => self.extras.get_or_insert_default().later_listeners.push(handler),
        }
    }

    pub(super) fn remove_listener(&mut self, handler: &Handler) {
        let mut all = Vec::new();
        self.take_listeners(&mut all);
        all.into_iter().filter(|other| other != handler).for_each(|kept| self.add_listener(kept));
    }

    /// Returns whether anything changed, as the other setters do.
    #[inline]
    pub(super) fn set_classes(&mut self, rank: u16, classes: Classes) -> bool {
        let count = usize::from(self.list_count);
        if count >= OWN_LISTS || self.ranks[..count].iter().any(|&other| other >= rank) {
            return self.change_classes(rank, classes);
        }
        (self.ranks[count], self.classes[count]) = (rank, classes);
        self.list_count += u16::from(classes != Classes::EMPTY);
        classes != Classes::EMPTY
    }

    fn change_classes(&mut self, rank: u16, classes: Classes) -> bool {
        let spilled = || self.extras.as_ref().map_or(&[][..], |extras| &extras.ranks);
        let ranks = self.ranks.get(..self.list_count.into()).unwrap_or_else(spilled);
        let mut lists: SmallVec<[_; 16]> =
            ranks.iter().copied().zip(self.classes().iter().copied()).collect();
        match (ranks.binary_search(&rank), classes == Classes::EMPTY) {
            (Ok(at), false) if lists[at].1 == classes => return false,
            (Ok(at), false) => lists[at].1 = classes,
            (Ok(at), true) => _ = lists.remove(at),
            (Err(at), false) => lists.insert(at, (rank, classes)),
            (Err(_), true) => return false,
        }
        self.list_count = lists.len() as u16;
        if lists.len() <= OWN_LISTS {
            for (at, list) in lists.into_iter().enumerate() {
                (self.ranks[at], self.classes[at]) = list;
            }
        } else {
            let Extras { ranks, classes, .. } = &mut **self.extras.get_or_insert_default();
            ranks.clear();
            classes.clear();
            ranks.extend(lists.iter().map(|list| list.0));
            classes.extend(lists.iter().map(|list| list.1));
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
