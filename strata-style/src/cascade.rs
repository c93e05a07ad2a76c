//! From an element's classes to its style.
//!
//! [`Cascade::resolve`] first matches the rules that could apply, folding each hit into a 64-bit
//! key along with the class lists and the parent's [`Scope`]. Elements with the same key share one
//! [`Resolved`], so a style is computed once however many siblings have it.
//!
//! ```
//! use strata_style::{ComputedStyle, compile::computed};
//!
//! let parent = computed("text-xl", &ComputedStyle::default());
//! let child = computed("p-[0.5em] pt-1", &parent);
//! assert_eq!(child.padding().map(|side| side.resolve(0.0)).to_array(), [4.0, 10.0, 10.0, 10.0]);
//! ```

mod adjust;
mod compute;
mod key;
mod recycle;
mod scope;
mod variables;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::variables::Variables;
use self::{key::Key, scope::Reaching};
pub use self::{recycle::Recycler, scope::Scope};
use crate::{
    Classes, ComputedStyle, Declaration, SharedStyle, Tag,
    compiled::{Extra, Rule, Target},
    geom::Size,
    motion::Keyframes,
    read::Context,
    selector,
};
pub use crate::{
    compiled::Condition,
    motion::{Activity, Motion},
    selector::{Elements, Step},
};

/// How many styles that nothing uses the cache may keep.
const SPARE_STYLES: usize = 2048;

bitflags::bitflags! {
    /// What a style depends on, beyond its rules and its parent's [`Scope`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Needs: u8 {
        /// The window's size.
        const VIEWPORT = 1;
        /// The nearest container's size.
        const CONTAINER = 1 << 1;
        /// Properties of the parent that are not inherited.
        const PARENT = 1 << 2;
    }
}

/// The controls whose native look overrides their border and padding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Toggle {
    /// `<input type="checkbox">`.
    Checkbox,
    /// `<input type="radio">`.
    Radio,
}

/// An element, as the cascade sees it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Its tag.
    pub tag: Tag,
    /// The user agent's class lists, which lose to all others.
    pub defaults: &'a [Classes],
    /// What attributes such as `width` say. They beat only the defaults.
    pub hints: &'a [Declaration],
    /// Its class lists, weakest first.
    pub classes: &'a [Classes],
    /// Its `style:` attributes.
    pub declarations: &'a [Declaration],
    /// Which it is, if it is a checkbox or a radio button.
    pub toggle: Option<Toggle>,
    /// For a pseudo-element, the style of the element that it belongs to.
    pub origin: Option<&'a Resolved>,
    /// What it inherits.
    pub scope: &'a Rc<Scope>,
    /// Its parent's style.
    pub parent: &'a SharedStyle,
}

impl<'a> Subject<'a> {
    /// An element with no classes.
    #[inline]
    pub fn new(tag: Tag, scope: &'a Rc<Scope>, parent: &'a SharedStyle) -> Self {
        Self {
            tag,
            defaults: &[],
            hints: &[],
            classes: &[],
            declarations: &[],
            toggle: None,
            origin: None,
            scope,
            parent,
        }
    }
}

/// A rule that applies to an element.
#[derive(Clone, Copy)]
pub(crate) struct Matched {
    pub rule: &'static Rule,
    pub is_author: bool,
    /// The sheet that the rule is from, where its keyframes are.
    pub classes: Classes,
}

/// The outcome of the cascade, for all elements with the same inputs.
pub struct Resolved {
    key: Key,
    /// The style, without the declarations that [`Cascade::finish`] adds.
    pub style: SharedStyle,
    /// What children inherit.
    pub scope: Rc<Scope>,
    /// What else it depends on.
    pub needs: Needs,
    /// Whether `style` already holds the element's declarations.
    has_declarations: bool,
    has_important: bool,
    classes: Box<[Classes]>,
    pseudo_rules: Box<[Matched]>,
    pub(crate) keyframes: Box<[Rc<Keyframes>]>,
    /// The key holds their addresses, which nothing else may get while it is in use.
    _keyed: (Rc<Scope>, Option<SharedStyle>),
}

impl Resolved {
    /// Whether any rule is for this pseudo-element of the element.
    #[inline]
    pub fn styles_pseudo(&self, tag: Tag) -> bool {
        self.pseudo_rules.iter().any(|matched| matched.rule.pseudo == tag as u8)
    }
}

/// Computes styles, and remembers them.
#[derive(Default)]
pub struct Cascade {
    cache: FxHashMap<Key, Rc<Resolved>>,
    /// The size at which the cache is next swept.
    sweep_at: usize,
    matched: Vec<Matched>,
    /// Rules that may match any element.
    global: Vec<Reaching>,
    seen_sheets: FxHashSet<Classes>,
    /// The class names that some selector tests for.
    tested_classes: FxHashSet<u32>,
    font_faces: Vec<(&'static str, &'static str)>,
    /// The viewport's size.
    pub viewport: Size,
    /// Styles that were made for one element and can be used again.
    pub recycler: Recycler,
    /// How many styles have been computed, as opposed to found.
    pub computed: u64,
}

impl Cascade {
    /// The style of `element`.
    pub fn resolve<T: Elements>(
        &mut self,
        tree: &mut T,
        element: T::Id,
        subject: &Subject,
    ) -> Rc<Resolved> {
        let key = self.match_rules(tree, element, subject);
        if subject.declarations.iter().all(is_superficial) {
            let resolved =
                self.look_up(tree, element, &Subject { declarations: &[], ..*subject }, key);
            if subject.declarations.is_empty() || !resolved.has_important {
                return resolved;
            }
        }
        self.look_up(tree, element, subject, key.with_declarations(subject.declarations))
    }

    /// The style with the element's own declarations, and what these depend on.
    ///
    /// A value that changes on every frame, such as a bar's width, would only flood the cache. So
    /// where it affects no other property, it is set here on a recycled copy of the shared style.
    #[inline]
    pub fn finish(
        &mut self,
        resolved: &Resolved,
        declarations: &[Declaration],
    ) -> (SharedStyle, Needs) {
        if declarations.is_empty() || resolved.has_declarations {
            return (resolved.style.clone(), resolved.needs);
        }
        let context = Context { viewport: self.viewport, ..Context::default() };
        let style = self.recycler.edit(&resolved.style, |style| {
            for declaration in declarations {
                for target in declaration.targets() {
                    if let Target::Longhand(property) = target {
                        style.assign(*property, declaration.tokens(), &context);
                    }
                }
            }
            style.hide_unstyled_borders();
        });
        (style, resolved.needs | context.needs.get())
    }

    /// Counts the sets of rules that may match any element. When it grows, all must be restyled.
    pub fn global_rules(&self) -> usize {
        self.global.len()
    }

    /// The family and path of each `@font-face` met so far, oldest first.
    pub fn font_faces(&self) -> &[(&'static str, &'static str)] {
        &self.font_faces
    }

    /// Whether an element's change of classes may change the style of an element that is not below
    /// it: it gained or lost `group`, say. Its new lists are `classes`.
    pub fn is_far_reaching(&self, old: &Resolved, classes: &[Classes]) -> bool {
        let has_more = |these: &[Classes], those: &[Classes]| {
            these.iter().filter(|classes| !those.contains(classes)).any(|classes| {
                let is_lost = |name| !those.iter().any(|other| other.0.names.contains(name));
                let is_host = |extra: &Extra| matches!(extra, Extra::ForDocument(id, _) if *id == classes.0.id);
                classes.0.names.iter().any(|name| self.tested_classes.contains(name) && is_lost(name))
                    || classes.0.extras.iter().any(is_host)
            })
        };
        has_more(&old.classes, classes) || has_more(classes, &old.classes)
    }

    /// Fills `self.matched`, weakest attribute first.
    #[inline]
    fn match_rules<T: Elements>(&mut self, tree: &mut T, element: T::Id, subject: &Subject) -> Key {
        let matched = &mut self.matched;
        matched.clear();
        let mut key = Key::new(subject).with_declarations(subject.hints);
        let mut add = |Reaching { rules, host, is_author, classes, .. }| {
            key = key.with(host);
            for (index, rule) in rules.iter().enumerate() {
                if selector::matches(tree, element, host, &rule.selectors) {
                    key = key.with(index as u64);
                    matched.push(Matched { rule, is_author, classes });
                }
            }
        };
        subject.defaults.iter().for_each(|&classes| add(Reaching::own(classes, false)));
        if !subject.tag.is_pseudo() {
            self.global.iter().chain(subject.scope.reaching.iter()).copied().for_each(&mut add);
        }
        // The classes of a control's inner parts are Strata's, not the app's.
        subject
            .classes
            .iter()
            .for_each(|&classes| add(Reaching::own(classes, !subject.tag.is_pseudo())));
        if let Some(origin) = subject.origin {
            key = key.with_key(origin.key);
            let for_subject = origin
                .pseudo_rules
                .iter()
                .filter(|matched| matched.rule.pseudo == subject.tag as u8);
            matched.extend(for_subject);
        }
        key
    }

    #[inline]
    fn look_up<T: Elements>(
        &mut self,
        tree: &mut T,
        element: T::Id,
        subject: &Subject,
        key: Key,
    ) -> Rc<Resolved> {
        match self.cache.get(&key) {
            Some(resolved) if resolved.needs.is_empty() => resolved.clone(),
            _ => self.look_further(tree, element, subject, key),
        }
    }

    /// The entry under `key` tells what else the style needs; the right one is under a key that
    /// includes those things.
    fn look_further<T: Elements>(
        &mut self,
        tree: &mut T,
        element: T::Id,
        subject: &Subject,
        key: Key,
    ) -> Rc<Resolved> {
        let mut context =
            Context { viewport: self.viewport, container: self.viewport, ..Context::default() };
        let known = self.cache.get(&key).map(|resolved| resolved.needs);
        let needs = known.unwrap_or_else(|| self.insert(key, subject, &context).needs);
        if needs.contains(Needs::CONTAINER) {
            let mut size =
                |needs_height| tree.container(element, "", needs_height).unwrap_or(self.viewport);
            context.container = Size::new(size(false).width, size(true).height);
        }
        let mut key = key;
        if needs.intersects(Needs::VIEWPORT | Needs::CONTAINER) {
            key = key.with_size(context.viewport).with_size(context.container);
        }
        if needs.contains(Needs::PARENT) {
            key = key.with(Rc::as_ptr(subject.parent).addr() as u64);
        }
        self.cache.get(&key).cloned().unwrap_or_else(|| self.insert(key, subject, &context))
    }

    fn insert(&mut self, key: Key, subject: &Subject, context: &Context) -> Rc<Resolved> {
        if self.cache.len() >= self.sweep_at {
            self.cache.retain(|_, resolved| Rc::strong_count(resolved) > 1);
            self.sweep_at = self.cache.len() * 2 + SPARE_STYLES;
        }
        let resolved = Rc::new(self.compute(key, subject, context));
        self.cache.insert(key, resolved.clone());
        resolved
    }

    fn compute(&mut self, key: Key, subject: &Subject, context: &Context) -> Resolved {
        self.computed += 1;
        subject.defaults.iter().chain(subject.classes).for_each(|&classes| self.meet(classes));
        // The sort is stable, so of two rules of one rank the later attribute's wins.
        self.matched.sort_by_key(|Matched { rule, is_author, .. }| {
            (rule.is_important(), *is_author != rule.is_important(), rule.rank.0)
        });
        compute::resolve(key, &self.matched, subject, context)
    }

    /// Takes note of what a sheet means for elements that do not carry it.
    fn meet(&mut self, classes: Classes) {
        if !self.seen_sheets.insert(classes) {
            return;
        }
        for extra in classes.0.extras.iter() {
            if let Extra::FontFace(family, path) = *extra
                && !self.font_faces.contains(&(family, path))
            {
                self.font_faces.push((family, path));
            }
        }
        let reaching = Reaching::extras(classes, true);
        for Reaching { rules, .. } in reaching.chain([Reaching::own(classes, true)]) {
            for rule in rules {
                selector::tested_classes(&rule.selectors, &mut |name| {
                    _ = self.tested_classes.insert(name)
                });
            }
        }
        for global in Reaching::extras(classes, true).filter(Reaching::is_global) {
            if self.global.iter().all(|known| known.host != global.host) {
                self.global.push(global);
            }
        }
    }
}

/// The style of an inline box from those of its rules that always apply.
pub(crate) fn without_document(classes: Classes, parent: &ComputedStyle) -> SharedStyle {
    let (scope, parent) = (Rc::new(Scope::below(parent)), Rc::new(parent.clone()));
    let subject = Subject::new(Tag::Span, &scope, &parent);
    let always = classes.0.rules.0.iter().filter(|rule| rule.selectors.is_empty());
    let matched: Vec<_> = always.map(|rule| Matched { rule, is_author: true, classes }).collect();
    compute::resolve(Key::new(&subject), &matched, &subject, &Context::default()).style
}

/// Whether no other property, of the element or of its children, is computed from it.
fn is_superficial(declaration: &Declaration) -> bool {
    matches!(declaration.targets(), [Target::Longhand(property), ..] if !property.is_inherited())
}
