//! Lets an element take the style of an earlier one that no selector can tell from it.
//!
//! The cascade shares styles too, but only after it has matched an element's rules.

use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

use rustc_hash::{FxBuildHasher, FxHashMap};
use strata_style::{
    Classes, ElementState, Tag,
    cascade::{Resolved, Scope},
};

use super::records::Facts;
use crate::document::Element;

/// Enough for the kinds of element in a row or a card.
const MOST: usize = 112;

/// All that there is to an element with no attributes and no declarations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Likeness {
    tag: Tag,
    state: ElementState,
    classes: [Classes; 2],
    /// The twin keeps this alive.
    inherited: *const Scope,
}

/// Few twins differ in nothing but the rest.
impl Hash for Likeness {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.classes[0], self.inherited).hash(state);
    }
}

impl Likeness {
    #[inline]
    pub fn of(element: Option<&Element>, tag: Tag, inherited: &Rc<Scope>) -> Option<Self> {
        let element = element.filter(|own| own.is_bare() && !tag.is_pseudo())?;
        let classes = match *element.classes() {
            [] => [Classes::EMPTY; 2],
            [only] => [only, Classes::EMPTY],
            [first, second] => [first, second],
            _ => return None,
        };
        Some(Self { tag, state: element.state(), classes, inherited: Rc::as_ptr(inherited) })
    }
}

/// A style that depended on nothing but a [`Likeness`].
pub(super) struct Twin {
    pub resolved: Rc<Resolved>,
    /// What it read of its element.
    pub facts: Facts,
    /// Whether it starts no motion, generates no content and does not snap.
    pub is_inert: bool,
}

/// The recent ones.
pub(super) struct Twins(FxHashMap<Likeness, Twin>);

impl Twins {
    #[inline]
    pub fn find(&self, likeness: &Likeness) -> Option<&Twin> {
        self.0.get(likeness)
    }

    pub fn add(&mut self, likeness: Likeness, twin: Twin) {
        if self.0.len() == MOST {
            self.0.clear();
        }
        self.0.insert(likeness, twin);
    }
}

impl Default for Twins {
    fn default() -> Self {
        Self(FxHashMap::with_capacity_and_hasher(MOST, FxBuildHasher))
    }
}
