//! The pass that gives every element its style.
//!
//! While an element's selectors are matched, each fact that they read, of it or of another element,
//! is noted in [`records`]. A change in the document's journal marks exactly the elements that read
//! the changed fact. Restyling a marked element goes on to its children only if what they inherit
//! has changed.

mod generated;
mod matcher;
mod records;
mod siblings;
#[cfg(test)]
mod tests;
mod twins;
mod user_agent;

use std::{rc::Rc, time::Duration};

use strata_layout::{NodeId, Tree};
pub(crate) use strata_style::cascade::Activity;
use strata_style::{
    ElementState, Environment, SharedStyle, Tag,
    cascade::{Cascade, Motion, Needs, Resolved, Scope, Subject},
    types::{Color, ScrollSnapType},
};

use self::{
    matcher::Matcher,
    records::{Facts, Moving, Records, Styled},
    twins::{Likeness, Twin, Twins},
};
use crate::{
    document::{Change, Document},
    input::snap,
    report::report,
};

#[derive(Default)]
pub(crate) struct Restyle {
    cascade: Cascade,
    records: Records,
    twins: Twins,
    /// What the page inherits.
    outermost: Rc<Scope>,
    /// The marked elements being worked through, each with its depth.
    batch: Vec<(usize, NodeId)>,
    restyled: Vec<NodeId>,
    nodes_styled: u64,
    /// How many of the cascade's page-wide rules and fonts have been acted on.
    global_rules: usize,
    font_faces: usize,
    /// In seconds.
    now: f64,
    /// The elements whose style changes with time.
    moving: Vec<NodeId>,
    activity: Activity,
    /// The elements whose endless animations wait to start, while these are held.
    held: Option<Vec<NodeId>>,
    /// Whether the next run only corrects for containers that had no size yet.
    is_settling: bool,
}

impl Restyle {
    pub fn set_environment(&mut self, environment: Environment) {
        self.cascade.viewport = environment.viewport;
        self.records.set_environment(environment);
    }

    /// Brings every style up to date with the document's journal and with the time.
    pub fn run(&mut self, document: &mut Document, now: Duration) {
        self.restyled.clear();
        if now.as_secs_f64() != self.now {
            self.now = now.as_secs_f64();
            for &node in &self.moving {
                if self.records.activity(&document.tree, node) != Activity::Idle {
                    self.records.mark(node);
                }
            }
        }
        self.read_journal(document);
        while self.records.has_marks() {
            self.restyle_marked(document);
            if self.global_rules != self.cascade.global_rules() {
                self.global_rules = self.cascade.global_rules();
                self.twins = Twins::default();
                self.records.mark_subtree(document.tree.root());
            }
        }
        self.load_fonts(&document.tree);
        self.moving.retain(|&node| document.tree.contains(node) && self.records.keep_moving(node));
        self.is_settling = false;
        self.measure_activity(&document.tree);
    }

    /// Looks at the containers' new sizes. Returns whether a style may have changed with them.
    pub fn after_layout(&mut self, document: &Document) -> bool {
        self.is_settling = self.records.measure_containers(&document.tree);
        self.measure_activity(&document.tree);
        self.records.has_marks()
    }

    /// The elements that the last run gave a new style.
    pub fn restyled(&self) -> &[NodeId] {
        &self.restyled
    }

    /// How many times an element's style has been worked out or looked up.
    pub fn nodes_styled(&self) -> u64 {
        self.nodes_styled
    }

    /// What transitions and animations are running.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    fn measure_activity(&mut self, tree: &Tree) {
        let each = self.moving.iter().map(|&node| self.records.activity(tree, node));
        self.activity = each.max().unwrap_or_default();
    }

    /// Keeps endless animations from starting, or lets them start.
    pub fn hold_endless(&mut self, hold: bool) {
        if hold {
            self.held.get_or_insert_default();
        } else {
            self.held.take().into_iter().flatten().for_each(|node| self.records.mark(node));
        }
    }

    /// The background and the text colour that `selection:` classes give the element's text.
    pub fn selection_colors(
        &mut self,
        document: &Document,
        element: NodeId,
    ) -> (Option<Color>, Option<Color>) {
        let origin = generated::origin(&document.tree, element).unwrap_or(element);
        let Some(Styled { resolved, scope }) = self.records.styled(origin).cloned() else {
            return (None, None);
        };
        if !resolved.styles_pseudo(Tag::Selection) {
            return (None, None);
        }
        let parent = document.tree.style(origin);
        let subject =
            Subject { origin: Some(&resolved), ..Subject::new(Tag::Selection, &scope, parent) };
        let style = &self
            .cascade
            .resolve(&mut Matcher::new(document, &mut self.records, origin), origin, &subject)
            .style;
        (
            Some(style.background_color()),
            Some(style.color()).filter(|&color| color != parent.color()),
        )
    }

    fn read_journal(&mut self, document: &mut Document) {
        let (records, tree) = (&mut self.records, &document.tree);
        for &change in document.changes() {
            match change {
                Change::Inserted(node)
                    if tree.contains(node)
                        && tree.tag(node).is_some()
                        && !records.was_styled_in(node, tree.parent(node)) =>
                {
                    records.mark(node)
                }
                Change::Style(node) => {
                    let Some(element) = document.element(node) else { continue };
                    let is_far_reaching = |old: &Styled| {
                        self.cascade.is_far_reaching(&old.resolved, element.classes())
                    };
                    if records.styled(node).is_some_and(is_far_reaching) {
                        records.mark_subtree(tree.root());
                    }
                    records.mark(node);
                }
                Change::State(node, flags) => records.notify(node, Facts::state(flags)),
                Change::Attribute(node, name) if tree.contains(node) => {
                    match name {
                        "dir" => records.mark_subtree(node),
                        "start" | "reversed" => records.note_children(node),
                        "value" if tree.tag(node) == Some(Tag::Li) => tree
                            .parent(node)
                            .into_iter()
                            .for_each(|list| records.note_children(list)),
                        _ => {}
                    }
                    records.notify(node, Facts::attribute(name));
                }
                Change::Children(node) if tree.contains(node) => records.note_children(node),
                _ => {}
            }
        }
        while let Some(parent) = records.next_with_new_children() {
            siblings::refresh(document, records, parent);
        }
    }

    /// Parents go first, so that no element is styled twice or from a stale parent.
    fn restyle_marked(&mut self, document: &mut Document) {
        let mut batch = std::mem::take(&mut self.batch);
        self.records.take_marks(&document.tree, &mut batch);
        batch.sort_unstable();
        for (_, node) in batch.drain(..) {
            if self.records.is_marked(node) && document.tree.contains(node) {
                self.restyle_from(document, node);
            }
        }
        self.batch = batch;
    }

    fn restyle_from(&mut self, document: &mut Document, root: NodeId) {
        // While it is set, every element before this one is restyled, whatever it inherits.
        let mut whole_until: Option<Option<NodeId>> = None;
        let mut next = Some(root);
        loop {
            whole_until.take_if(|end| *end == next);
            if whole_until.is_none() {
                next = next.and_then(|first| self.style_as_twins(document, first, root));
            }
            let Some((node, tag)) = next.and_then(|node| Some((node, document.tree.tag(node)?)))
            else {
                return;
            };
            let parent = document.tree.parent(node);
            if self.records.begin(node, parent) {
                whole_until.get_or_insert_with(|| document.tree.next_element(node, root, false));
            }
            let descend =
                self.restyle_element(document, node, tag, parent) || whole_until.is_some();
            next = document.tree.next_element(node, root, descend);
        }
    }

    /// Styles new elements as their twins, if nothing more follows from those styles. Returns the
    /// first that needs more.
    #[inline(never)]
    fn style_as_twins(
        &mut self,
        document: &mut Document,
        first: NodeId,
        root: NodeId,
    ) -> Option<NodeId> {
        let (tree, elements) = document.tree_and_elements();
        let before = self.restyled.len();
        let next = tree.set_styles(first, root, |node, tag, parent| {
            if !self.records.is_blank(node) {
                return None;
            }
            let likeness =
                Likeness::of(elements.get(node), tag, &self.records.styled(parent)?.scope)?;
            let Twin { resolved, facts, .. } =
                self.twins.find(&likeness).filter(|twin| twin.is_inert)?;
            self.records.set_first(node, parent, resolved, *facts);
            self.restyled.push(node);
            Some(&resolved.style)
        });
        self.nodes_styled += (self.restyled.len() - before) as u64;
        next
    }

    /// Returns whether the element's children must follow.
    #[inline(never)]
    fn restyle_element(
        &mut self,
        document: &mut Document,
        node: NodeId,
        tag: Tag,
        parent: Option<NodeId>,
    ) -> bool {
        let inherited = match parent {
            None => self.outermost.clone(),
            Some(parent) => match self.records.styled(parent) {
                Some(styled) => styled.scope.clone(),
                // The parent is new, and its own turn will come down to this element.
                None => return false,
            },
        };
        self.nodes_styled += 1;
        let likeness = Likeness::of(document.element(node), tag, &inherited);
        let (resolved, target, has_start) = match likeness.and_then(|own| self.twins.find(&own)) {
            Some(Twin { resolved, facts, .. }) => {
                self.records.watch(node, *facts, node);
                (resolved.clone(), resolved.style.clone(), false)
            }
            None => self.resolve(document, node, tag, &inherited, false),
        };
        let mut scope = resolved.scope.clone();
        let mut style = target.clone();

        if Motion::is_possible(&target) || self.records.moving(node).is_some() {
            let was_shown = self.records.moving(node).is_some()
                || self.records.styled(node).is_some_and(|old| !old.scope.is_hidden());
            let before = match self.records.moving(node) {
                _ if !was_shown => {
                    has_start.then(|| self.resolve(document, node, tag, &inherited, true).1)
                }
                Some(moving) => Some(moving.target.clone()),
                None => (!self.is_settling).then(|| document.tree.style(node).clone()),
            };
            if let Some(animated) = self.animate(node, before, target, &resolved, &inherited) {
                scope = scope.animated(&animated);
                style = animated;
            }
        }

        let is_new_style = !Rc::ptr_eq(document.tree.style(node), &style);
        let is_own_style = !Rc::ptr_eq(&resolved.style, &style);
        let may_generate = generated::is_possible(tag, &resolved);
        let outcome =
            self.records.finish(node, Styled { resolved, scope }, is_new_style, is_own_style);
        if is_new_style {
            if outcome.had_own_style {
                self.cascade.recycler.retire(document.tree.style(node).clone());
            }
            document.tree.set_style(node, &style);
            snap::restyled(document, node);
            self.restyled.push(node);
        }
        if tag == Tag::Details {
            // No selector reaches the text that lies directly in it.
            self.records.watch(node, Facts::state(ElementState::OPEN), node);
            let is_open = document.state(node).contains(ElementState::OPEN);
            document.tree.set_hides_text(node, !is_open);
        }
        if may_generate || outcome.has_extras {
            generated::update(document, &mut self.records, node, tag);
        }
        outcome.children_follow
    }

    /// The cascade's outcome, the style with the element's own declarations, and whether it has
    /// `starting:` classes.
    fn resolve(
        &mut self,
        document: &Document,
        node: NodeId,
        tag: Tag,
        inherited: &Rc<Scope>,
        starting: bool,
    ) -> (Rc<Resolved>, SharedStyle, bool) {
        let parent = document.tree.parent(node);
        let origin = generated::origin(&document.tree, node).and_then(|origin| {
            self.records.watch(origin, Facts::STYLE, node);
            Some(self.records.styled(origin)?.resolved.clone())
        });
        let mut matcher = Matcher::new(document, &mut self.records, node);
        matcher.starting = starting;
        let defaults = user_agent::Defaults::of(&mut matcher, node, tag);
        let element = document.element(node);
        let subject = Subject {
            defaults: defaults.classes(),
            hints: defaults.hints(),
            classes: element.map_or(&[], |element| element.classes()),
            declarations: element.map_or(&[], |element| element.declarations()),
            toggle: defaults.toggle,
            origin: origin.as_deref(),
            ..Subject::new(tag, inherited, document.tree.style(parent.unwrap_or(node)))
        };
        let resolved = self.cascade.resolve(&mut matcher, node, &subject);
        let findings = matcher.finish();
        let (style, needs) = self.cascade.finish(&resolved, subject.declarations);
        if needs.contains(Needs::VIEWPORT) {
            self.records.watch_viewport(node);
        }
        if let Some(parent) = parent.filter(|_| needs.contains(Needs::PARENT)) {
            self.records.note_heir(parent);
        }
        if let Some(facts) = findings.only_facts.filter(|_| needs.is_empty())
            && let Some(likeness) = Likeness::of(document.element(node), tag, inherited)
        {
            let is_inert = !(Motion::is_possible(&resolved.style)
                || generated::is_possible(tag, &resolved)
                || resolved.style.scroll_snap_type() != ScrollSnapType::None
                || tag == Tag::Details);
            self.twins.add(likeness, Twin { resolved: resolved.clone(), facts, is_inert });
        }
        (resolved, style, findings.has_starting_rules)
    }

    /// The element's style at this moment, if that is not simply `target`.
    fn animate(
        &mut self,
        node: NodeId,
        before: Option<SharedStyle>,
        target: SharedStyle,
        resolved: &Resolved,
        inherited: &Scope,
    ) -> Option<SharedStyle> {
        let mut motion = self.records.take_motion(node);
        if inherited.is_hidden() {
            return None;
        }
        if motion.retarget(before.as_ref(), &target, resolved, self.now, self.held.is_some())
            && let Some(held) = &mut self.held
        {
            held.push(node);
        }
        if !motion.has_effect() {
            return None;
        }
        let mut activity = Activity::Idle;
        let style = self.cascade.recycler.edit(&target, |style| {
            activity = motion.apply(style, &target, self.now);
            inherited.redecorate(style);
        });
        if self.records.set_moving(node, Moving { motion, target, activity }) {
            self.moving.push(node);
        }
        Some(style)
    }

    /// Loads what the `@font-face` rules of `strata.css` name.
    fn load_fonts(&mut self, tree: &Tree) {
        let faces = self.cascade.font_faces();
        for &(family, path) in &faces[std::mem::replace(&mut self.font_faces, faces.len())..] {
            let bytes = std::fs::read(path).map_err(|error| error.to_string());
            if let Err(cause) = bytes.and_then(|bytes| {
                tree.fonts().add(family, bytes).map_err(|error| error.to_string())
            }) {
                report(format_args!("cannot load the font `{path}`: {cause}"));
            }
        }
    }
}
