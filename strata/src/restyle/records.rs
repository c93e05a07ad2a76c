//! What the pass remembers of each element, and who depends on what.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use strata_layout::{NodeId, NodeMap, Tree};
use strata_style::{
    ElementState, Environment, SharedStyle,
    cascade::{Activity, Condition, Motion, Resolved, Scope},
    geom::Size,
    types::ContainerType,
};

bitflags::bitflags! {
    /// Things about one element that a style can depend on. The low half is `ElementState`.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Facts: u32 {
        /// Which children it has, and in what order.
        const CHILDREN = 1 << 16;
        /// Whether it is the first or last child.
        const EDGE = 1 << 17;
        /// Its place among its siblings, or its number in a list.
        const POSITION = 1 << 18;
        /// Its size as a container.
        const SIZE = 1 << 19;
        /// The rules that apply to it.
        const STYLE = 1 << 20;
    }
}

impl Facts {
    pub const fn state(flags: ElementState) -> Self {
        Self::from_bits_retain(flags.bits() as u32)
    }

    /// Attributes share the top eleven bits. Two that share one cost at most a needless look-up.
    pub const fn attribute(name: &str) -> Self {
        let last = if let Some(&last) = name.as_bytes().last() { last as usize } else { 0 };
        Self::from_bits_retain(1 << (21 + (name.len() * 3 + last) % 11))
    }
}

#[derive(Clone)]
pub(super) struct Styled {
    pub resolved: Rc<Resolved>,
    /// What the children were last styled from.
    pub scope: Rc<Scope>,
}

pub(super) struct Moving {
    pub motion: Motion,
    /// The style that the element would have if nothing were running.
    pub target: SharedStyle,
    pub activity: Activity,
}

struct Record {
    styled: Option<Styled>,
    parent: Option<NodeId>,
    extras: Option<Box<Extras>>,
    /// The facts about itself that its style has read.
    own_facts: Facts,
    /// Counts its restylings. What it read in an earlier one no longer matters.
    epoch: u32,
    /// Its place among its siblings, while its parent has a `count`.
    position: i32,
    is_marked: bool,
    is_subtree_marked: bool,
    /// Whether a child has `inherit` on a property that is not inherited by itself.
    has_heirs: bool,
    /// Whether its style is a copy that no other element has.
    has_own_style: bool,
}

impl Record {
    /// A constant is written in place, where the result of `default` is copied from the stack.
    const BLANK: Self = Self {
        styled: None,
        parent: None,
        extras: None,
        own_facts: Facts::empty(),
        epoch: 0,
        position: 0,
        is_marked: false,
        is_subtree_marked: false,
        has_heirs: false,
        has_own_style: false,
    };
}

/// What few elements need.
#[derive(Default)]
pub(super) struct Extras {
    watchers: Watchers,
    has_new_children: bool,
    /// The first and last child, once a selector has asked.
    pub ends: Option<[Option<NodeId>; 2]>,
    /// The number of children, once a selector or a list marker has asked.
    pub count: Option<i32>,
    /// Its number as a list item.
    pub ordinal: i32,
    /// Its `::marker`, `::before` and `::after`.
    pub generated: [Option<NodeId>; 3],
    moving: Option<Moving>,
    is_listed_as_moving: bool,
}

/// The other elements whose styles have read something.
#[derive(Default)]
struct Watchers {
    all: Vec<Watcher>,
    /// Everything that any of them has read.
    facts: Facts,
}

#[derive(Clone, Copy)]
struct Watcher {
    node: NodeId,
    epoch: u32,
    facts: Facts,
}

impl Watchers {
    fn add(&mut self, node: NodeId, facts: Facts, records: &NodeMap<Record>) {
        let epoch = records.get(node).map_or(0, |record| record.epoch);
        self.facts |= facts;
        if let Some(last) = self.all.last_mut().filter(|last| last.node == node) {
            *last = Watcher {
                node,
                epoch,
                facts: if last.epoch == epoch { last.facts | facts } else { facts },
            };
            return;
        }
        if self.all.len() == self.all.capacity() {
            self.all.retain(|watcher| watcher.is_current(records));
            self.all.reserve(self.all.len());
        }
        self.all.push(Watcher { node, epoch, facts });
    }
}

impl Watcher {
    fn is_current(&self, records: &NodeMap<Record>) -> bool {
        records.get(self.node).is_some_and(|record| record.epoch == self.epoch)
    }
}

/// What restyling an element has led to.
pub(super) struct Outcome {
    pub children_follow: bool,
    pub had_own_style: bool,
    pub has_extras: bool,
}

#[derive(Default)]
pub(super) struct Records {
    records: NodeMap<Record>,
    marks: Vec<NodeId>,
    with_new_children: Vec<NodeId>,
    environment: Environment,
    /// Who has read each media query, and who has used the viewport's size (`None`).
    window: Vec<(Option<Condition>, Watchers)>,
    /// The sizes of the containers that have been asked about.
    containers: FxHashMap<NodeId, Option<Size>>,
}

impl Records {
    #[inline]
    fn record(&mut self, node: NodeId) -> &mut Record {
        self.records.get_or_insert_with(node, || Record::BLANK)
    }

    #[inline]
    pub fn styled(&self, node: NodeId) -> Option<&Styled> {
        self.records.get(node)?.styled.as_ref()
    }

    pub fn extras(&mut self, node: NodeId) -> &mut Extras {
        self.record(node).extras.get_or_insert_default()
    }

    fn extras_if_any(&mut self, node: NodeId) -> Option<&mut Extras> {
        self.records.get_mut(node)?.extras.as_deref_mut()
    }

    pub fn position(&mut self, node: NodeId) -> &mut i32 {
        &mut self.record(node).position
    }

    pub fn was_styled_in(&self, node: NodeId, parent: Option<NodeId>) -> bool {
        self.records
            .get(node)
            .is_some_and(|record| record.styled.is_some() && record.parent == parent)
    }

    /// Asks for the element to be restyled.
    pub fn mark(&mut self, node: NodeId) {
        self.marks.push(node);
    }

    /// Asks for the element and all below it to be restyled. It must be in the tree.
    pub fn mark_subtree(&mut self, node: NodeId) {
        self.record(node).is_subtree_marked = true;
        self.mark(node);
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn is_marked(&self, node: NodeId) -> bool {
        self.records.get(node).is_some_and(|record| record.is_marked)
    }

    /// Moves the marked elements that are on the page into `batch`, with their depths.
    pub fn take_marks(&mut self, tree: &Tree, batch: &mut Vec<(usize, NodeId)>) {
        let mut marks = std::mem::take(&mut self.marks);
        let depth_in = |parent| {
            let (above, top) = tree.ancestors(parent).enumerate().last()?;
            (top == tree.root()).then_some(above + 1)
        };
        // New rows come one after another.
        let (mut parent, mut depth) = (None, None);
        for node in marks.drain(..).filter(|&node| tree.contains(node)) {
            if std::mem::replace(&mut parent, tree.parent(node)) != parent {
                depth = parent.and_then(depth_in);
            }
            if let Some(depth) = depth.or((node == tree.root()).then_some(0))
                && !std::mem::replace(&mut self.record(node).is_marked, true)
            {
                batch.push((depth, node));
            }
        }
        self.marks = marks;
    }

    /// Forgets what the element's style has read. Returns whether its whole subtree must follow.
    #[inline]
    pub fn begin(&mut self, node: NodeId, parent: Option<NodeId>) -> bool {
        let Some(record) = self.records.get_mut(node) else {
            self.records.insert_with(node, || Record { parent, epoch: 1, ..Record::BLANK });
            return false;
        };
        record.epoch = record.epoch.wrapping_add(1);
        (record.own_facts, record.is_marked) = (Facts::empty(), false);
        let has_moved =
            std::mem::replace(&mut record.parent, parent) != parent && record.styled.is_some();
        std::mem::take(&mut record.is_subtree_marked) || has_moved
    }

    #[inline]
    pub fn finish(
        &mut self,
        node: NodeId,
        mut new: Styled,
        is_new_style: bool,
        is_own_style: bool,
    ) -> Outcome {
        let record = self.record(node);
        let mut outcome = Outcome {
            children_follow: true,
            had_own_style: std::mem::replace(&mut record.has_own_style, is_own_style),
            has_extras: record.extras.is_some(),
        };
        let mut has_new_rules = false;
        if let Some(old) = record.styled.take() {
            has_new_rules = !Rc::ptr_eq(&old.resolved, &new.resolved);
            if Rc::ptr_eq(&old.scope, &new.scope) || old.scope == new.scope {
                // The children's cache keys hold the old scope's address.
                new.scope = old.scope;
                outcome.children_follow = is_new_style && record.has_heirs;
            }
        }
        record.styled = Some(new);
        if has_new_rules && outcome.has_extras {
            self.notify(node, Facts::STYLE);
        }
        outcome
    }

    /// Whether the element has had no style, and nothing depends on it.
    #[inline]
    pub fn is_blank(&self, node: NodeId) -> bool {
        self.records.get(node).is_none_or(|record| {
            record.styled.is_none() && record.extras.is_none() && !record.is_subtree_marked
        })
    }

    /// Does as [`begin`](Self::begin) and [`finish`](Self::finish), for a blank element.
    #[inline]
    pub fn set_first(
        &mut self,
        node: NodeId,
        parent: NodeId,
        resolved: &Rc<Resolved>,
        facts: Facts,
    ) {
        let record = self.record(node);
        record.styled = Some(Styled { resolved: resolved.clone(), scope: resolved.scope.clone() });
        (record.parent, record.own_facts) = (Some(parent), facts);
        (record.epoch, record.is_marked) = (record.epoch.wrapping_add(1), false);
    }

    pub fn note_heir(&mut self, parent: NodeId) {
        self.record(parent).has_heirs = true;
    }

    pub fn note_children(&mut self, parent: NodeId) {
        if self
            .extras_if_any(parent)
            .is_some_and(|extras| !std::mem::replace(&mut extras.has_new_children, true))
        {
            self.with_new_children.push(parent);
        }
        self.notify(parent, Facts::CHILDREN);
    }

    /// Each noted parent once, if anything is kept about its children.
    pub fn next_with_new_children(&mut self) -> Option<NodeId> {
        let parent = self.with_new_children.pop()?;
        self.extras(parent).has_new_children = false;
        Some(parent)
    }

    /// Notes that the style of `reader` depends on `facts` about `node`.
    #[inline]
    pub fn watch(&mut self, node: NodeId, facts: Facts, reader: NodeId) {
        if node == reader {
            self.record(node).own_facts |= facts;
        } else {
            let mut watchers = std::mem::take(&mut self.extras(node).watchers);
            watchers.add(reader, facts, &self.records);
            self.extras(node).watchers = watchers;
        }
    }

    /// Marks every element whose style has read one of `facts` about `node`.
    pub fn notify(&mut self, node: NodeId, facts: Facts) {
        let Some(record) = self.records.get_mut(node) else { return };
        if record.own_facts.intersects(facts) {
            record.own_facts = Facts::empty();
            self.marks.push(node);
        }
        if let Some(extras) =
            record.extras.as_mut().filter(|extras| extras.watchers.facts.intersects(facts))
        {
            let mut watchers = std::mem::take(&mut extras.watchers);
            self.wake(&mut watchers, facts);
            self.extras(node).watchers = watchers;
        }
    }

    /// Those that are woken sign up again as they are restyled.
    fn wake(&mut self, watchers: &mut Watchers, facts: Facts) {
        let woken = watchers.all.extract_if(.., |watcher| watcher.facts.intersects(facts));
        self.marks.extend(
            woken.filter(|watcher| watcher.is_current(&self.records)).map(|watcher| watcher.node),
        );
        watchers.facts = watchers.facts.difference(facts);
    }

    fn watch_window(&mut self, condition: Option<Condition>, reader: NodeId) {
        let at =
            self.window.iter().position(|(other, _)| *other == condition).unwrap_or_else(|| {
                self.window.push((condition, Watchers::default()));
                self.window.len() - 1
            });
        self.window[at].1.add(reader, Facts::SIZE, &self.records);
    }

    pub fn watch_viewport(&mut self, reader: NodeId) {
        self.watch_window(None, reader);
    }

    pub fn media(&mut self, condition: Condition, reader: NodeId) -> bool {
        self.watch_window(Some(condition), reader);
        condition.holds_in(&self.environment)
    }

    pub fn set_environment(&mut self, new: Environment) {
        let old = std::mem::replace(&mut self.environment, new);
        let mut window = std::mem::take(&mut self.window);
        for (condition, watchers) in &mut window {
            if condition.map_or(old.viewport != new.viewport, |test| {
                test.holds_in(&old) != test.holds_in(&new)
            }) {
                self.wake(watchers, Facts::SIZE);
            }
        }
        self.window = window;
    }

    /// The container's size at the last layout.
    pub fn container(&mut self, container: NodeId, reader: NodeId) -> Option<Size> {
        self.watch(container, Facts::SIZE, reader);
        *self.containers.entry(container).or_default()
    }

    /// Marks whoever has read a size that has changed. Returns whether any size is the first.
    pub fn measure_containers(&mut self, tree: &Tree) -> bool {
        let mut is_first = false;
        let mut containers = std::mem::take(&mut self.containers);
        containers.retain(|&node, known| {
            let kind = tree.contains(node).then(|| tree.style(node).container_type());
            let Some(kind) = kind.filter(|&kind| kind != ContainerType::Normal) else {
                return false;
            };
            let Some(content) = tree.layout_node(node).map(|layout| layout.content_box()) else {
                return true;
            };
            let size = Some(Size::new(
                content.width,
                if kind == ContainerType::Size { content.height } else { 0.0 },
            ));
            if *known != size {
                is_first |= std::mem::replace(known, size).is_none();
                self.notify(node, Facts::SIZE);
            }
            true
        });
        self.containers = containers;
        is_first
    }

    #[inline]
    pub fn moving(&self, node: NodeId) -> Option<&Moving> {
        self.records.get(node)?.extras.as_ref()?.moving.as_ref()
    }

    /// An endless animation rests while layout has put off a box around it as out of sight.
    pub fn activity(&self, tree: &Tree, node: NodeId) -> Activity {
        let is_unseen = || tree.ancestors(node).skip(1).any(|above| tree.is_deferred(above));
        match self.moving(node).filter(|_| tree.contains(node)).map(|moving| moving.activity) {
            Some(Activity::Endless) if is_unseen() => Activity::Idle,
            activity => activity.unwrap_or_default(),
        }
    }

    pub fn take_motion(&mut self, node: NodeId) -> Motion {
        let moving = self.extras_if_any(node).and_then(|extras| extras.moving.take());
        moving.map(|moving| moving.motion).unwrap_or_default()
    }

    /// Returns whether the element has to be added to the list of those that move.
    pub fn set_moving(&mut self, node: NodeId, moving: Moving) -> bool {
        let extras = self.extras(node);
        extras.moving = Some(moving);
        !std::mem::replace(&mut extras.is_listed_as_moving, true)
    }

    /// Returns whether the element has to stay on that list.
    pub fn keep_moving(&mut self, node: NodeId) -> bool {
        let extras = self.extras(node);
        extras.is_listed_as_moving =
            extras.moving.as_ref().is_some_and(|moving| moving.activity != Activity::Idle);
        extras.is_listed_as_moving
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_record_stays_small() {
        assert_eq!(size_of::<super::Record>(), 48);
    }
}
