//! Lets an element take the style of an earlier one that no selector can tell from it.
//!
//! The cascade shares styles too, but only after it has matched an element's rules.

use std::{hash::BuildHasher, rc::Rc};

use rustc_hash::FxBuildHasher;
use strata_layout::NodeId;
use strata_style::{
    Classes, ElementState, Tag,
    cascade::{Resolved, Scope},
};

use super::records::Facts;
use crate::document::Document;

/// Enough for the kinds of element in a row or a card.
const SLOTS: usize = 64;

/// All that there is to an element with no attributes and no declarations.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Likeness {
    tag: Tag,
    state: ElementState,
    classes: [Classes; 2],
    /// The style in the slot keeps this alive.
    inherited: *const Scope,
}

impl Likeness {
    #[inline]
    pub fn of(document: &Document, node: NodeId, tag: Tag, inherited: &Rc<Scope>) -> Option<Self> {
        let element = document.element(node).filter(|own| own.is_bare() && !tag.is_pseudo())?;
        let classes = match *element.classes() {
            [] => [Classes::EMPTY; 2],
            [only] => [only, Classes::EMPTY],
            [first, second] => [first, second],
            _ => return None,
        };
        Some(Self { tag, state: element.state(), classes, inherited: Rc::as_ptr(inherited) })
    }

    #[inline]
    fn slot(&self) -> usize {
        FxBuildHasher.hash_one(self) as usize % SLOTS
    }
}

/// A style that depended on nothing but a [`Likeness`].
pub(super) struct Twin {
    pub resolved: Rc<Resolved>,
    /// What it read of its element.
    pub facts: Facts,
    /// Whether it starts no motion and generates no content.
    pub is_inert: bool,
}

/// The recent ones.
pub(super) struct Twins([Option<(Likeness, Twin)>; SLOTS]);

impl Twins {
    #[inline]
    pub fn find(&self, likeness: &Likeness) -> Option<&Twin> {
        let (known, twin) = self.0[likeness.slot()].as_ref()?;
        (known == likeness).then_some(twin)
    }

    pub fn add(&mut self, likeness: Likeness, twin: Twin) {
        self.0[likeness.slot()] = Some((likeness, twin));
    }
}

impl Default for Twins {
    fn default() -> Self {
        Self([const { None }; SLOTS])
    }
}
