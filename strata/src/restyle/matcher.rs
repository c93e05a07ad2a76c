//! Answers the questions of selectors, and notes each one as a dependency.

use strata_layout::NodeId;
use strata_style::{
    Classes, ElementState, Tag,
    cascade::{Condition, Elements, Step},
    geom::Size,
    types::ContainerType,
};

use super::{
    records::{Facts, Records},
    siblings, user_agent,
};
use crate::document::Document;

pub(super) struct Matcher<'a> {
    pub document: &'a Document,
    records: &'a mut Records,
    /// The element whose style is being worked out.
    subject: NodeId,
    own_facts: Facts,
    /// Whether `starting:` classes apply.
    pub starting: bool,
    has_starting_rules: bool,
    /// Whether a selector has asked about more than the subject's classes, state and attributes.
    has_looked_around: bool,
}

/// What matching has found out besides the rules.
pub(super) struct Findings {
    pub has_starting_rules: bool,
    /// What was read of the subject, if nothing else was.
    pub only_facts: Option<Facts>,
}

impl<'a> Matcher<'a> {
    #[inline]
    pub fn new(document: &'a Document, records: &'a mut Records, subject: NodeId) -> Self {
        Self {
            document,
            records,
            subject,
            own_facts: Facts::empty(),
            starting: false,
            has_starting_rules: false,
            has_looked_around: false,
        }
    }

    #[inline]
    pub fn watch(&mut self, node: NodeId, facts: Facts) {
        if node == self.subject {
            self.own_facts |= facts;
        } else {
            self.records.watch(node, facts, self.subject);
        }
    }

    /// Files what was read of the subject itself.
    #[inline]
    pub fn finish(self) -> Findings {
        self.records.watch(self.subject, self.own_facts, self.subject);
        let only_facts = (!self.has_looked_around).then_some(self.own_facts);
        Findings { has_starting_rules: self.has_starting_rules, only_facts }
    }

    pub fn attribute_of(&mut self, node: NodeId, name: &str) -> Option<&'a str> {
        // A change of `dir` restyles the whole subtree, so `rtl:` need not watch every ancestor.
        if name != "dir" {
            self.watch(node, Facts::attribute(name));
        }
        self.document.attribute(node, name)
    }

    /// A list item's number.
    pub fn ordinal(&mut self, item: NodeId) -> i32 {
        let position = self.position(item, false);
        if self.tag(item) == Tag::Li { self.records.extras(item).ordinal } else { position }
    }
}

impl Elements for Matcher<'_> {
    type Id = NodeId;

    #[inline]
    fn tag(&self, element: NodeId) -> Tag {
        self.document.tree.tag(element).unwrap_or(Tag::Part)
    }

    fn has_classes(&self, element: NodeId, test: impl Fn(Classes) -> bool) -> bool {
        let own = self.document.element(element).map_or(&[][..], |element| element.classes());
        own.iter().copied().any(&test) || test(user_agent::of_tag(self.tag(element)))
    }

    fn step(&mut self, element: NodeId, step: Step) -> Option<NodeId> {
        self.has_looked_around = true;
        let tree = &self.document.tree;
        let family = match step {
            Step::Parent => return tree.parent(element),
            Step::FirstChild => element,
            Step::Previous | Step::Next => tree.parent(element)?,
        };
        self.watch(family, Facts::CHILDREN);
        match step {
            Step::FirstChild => siblings::end(tree, element, false),
            _ => siblings::beside(tree, element, step == Step::Previous),
        }
    }

    #[inline]
    fn has_state(&mut self, element: NodeId, flags: ElementState) -> bool {
        self.watch(element, Facts::state(flags));
        self.document.state(element).intersects(flags)
    }

    fn attribute(&mut self, element: NodeId, name: &str) -> Option<&str> {
        self.attribute_of(element, name)
    }

    fn is_outermost(&mut self, element: NodeId, from_end: bool) -> bool {
        self.has_looked_around = true;
        let Some(parent) = self.document.tree.parent(element) else { return true };
        self.watch(element, Facts::EDGE);
        siblings::ends(&self.document.tree, self.records, parent)[usize::from(from_end)]
            == Some(element)
    }

    fn position(&mut self, element: NodeId, from_end: bool) -> i32 {
        self.has_looked_around = true;
        let Some(parent) = self.document.tree.parent(element) else { return 1 };
        let count = siblings::count(self.document, self.records, parent);
        self.watch(element, Facts::POSITION);
        let position = *self.records.position(element);
        if from_end {
            self.watch(parent, Facts::CHILDREN);
            return count + 1 - position;
        }
        position
    }

    fn is_empty(&mut self, element: NodeId) -> bool {
        self.has_looked_around = true;
        self.watch(element, Facts::CHILDREN);
        let tree = &self.document.tree;
        tree.children(element).all(|child| {
            !siblings::is_element(tree, child) && tree.text(child).is_none_or(str::is_empty)
        })
    }

    fn media(&mut self, condition: Condition) -> bool {
        self.has_looked_around = true;
        self.records.media(condition, self.subject)
    }

    fn container(&mut self, element: NodeId, name: &str, needs_height: bool) -> Option<Size> {
        self.has_looked_around = true;
        let tree = &self.document.tree;
        let container = self.document.ancestry(element).skip(1).find(|&ancestor| {
            let style = tree.style(ancestor);
            let can_answer = match style.container_type() {
                ContainerType::Normal => false,
                ContainerType::InlineSize => !needs_height,
                ContainerType::Size => true,
            };
            can_answer && (name.is_empty() || style.container_name() == Some(name))
        })?;
        self.records.container(container, self.subject)
    }

    fn is_starting(&mut self) -> bool {
        self.has_looked_around = true;
        self.has_starting_rules = true;
        self.starting
    }
}
