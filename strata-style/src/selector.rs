//! Matches selectors against any tree of elements.

use crate::{
    Classes, ElementState, Environment, Tag,
    compiled::{Comparison, Condition, Operator, Relation, Selector},
    geom::Size,
};

/// A way to get from one element to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Up.
    Parent,
    /// To the first child.
    FirstChild,
    /// To the sibling before.
    Previous,
    /// To the sibling after.
    Next,
}

/// A tree of elements, without its text and pseudo-elements.
///
/// The questions that take `&mut self` have answers that can change. An implementation notes them,
/// and so learns exactly what a style depends on.
pub trait Elements {
    /// A handle to an element.
    type Id: Copy + PartialEq;

    /// Its tag.
    fn tag(&self, element: Self::Id) -> Tag;
    /// Whether any of its class lists, the user agent's included, passes `test`.
    fn has_classes(&self, element: Self::Id, test: impl Fn(Classes) -> bool) -> bool;
    /// A neighbour.
    fn step(&mut self, element: Self::Id, step: Step) -> Option<Self::Id>;
    /// Whether it has any of `flags`.
    fn has_state(&mut self, element: Self::Id, flags: ElementState) -> bool;
    /// An attribute's value.
    fn attribute(&mut self, element: Self::Id, name: &str) -> Option<&str>;
    /// Whether it is the first or last of its siblings.
    fn is_outermost(&mut self, element: Self::Id, from_end: bool) -> bool;
    /// Its place among its siblings, from 1.
    fn position(&mut self, element: Self::Id, from_end: bool) -> i32;
    /// Whether it has neither children nor text.
    fn is_empty(&mut self, element: Self::Id) -> bool;
    /// Whether the window passes a test: see [`Condition::holds_in`].
    fn media(&mut self, condition: Condition) -> bool;
    /// The content size of the nearest ancestor that is a container, of this name unless it is
    /// empty, and that contains its height if `needs_height`.
    fn container(&mut self, element: Self::Id, name: &str, needs_height: bool) -> Option<Size>;
    /// Whether the style wanted is the one that the element's first transitions start from.
    fn is_starting(&mut self) -> bool;
}

impl Condition {
    /// Whether a window, or a container of the viewport's size, passes the test.
    pub fn holds_in(self, environment: &Environment) -> bool {
        let Size { width, height } = environment.viewport;
        let passes = |size: f32, comparison, limit| match comparison {
            Comparison::AtLeast => size >= limit,
            Comparison::Above => size > limit,
        };
        match self {
            Self::Wider(comparison, limit) => passes(width, comparison, limit),
            Self::Taller(comparison, limit) => passes(height, comparison, limit),
            Self::Portrait => height >= width,
            Self::Dark => environment.dark,
            Self::ReducedMotion => environment.reduced_motion,
        }
    }
}

/// Whether all `selectors` hold of `element`. `host` is the id of the sheet that they are from.
#[inline]
pub(crate) fn matches<T: Elements>(
    tree: &mut T,
    element: T::Id,
    host: u64,
    selectors: &[Selector],
) -> bool {
    selectors.iter().all(|selector| holds(tree, element, host, selector))
}

fn holds<T: Elements>(tree: &mut T, element: T::Id, host: u64, selector: &Selector) -> bool {
    match *selector {
        Selector::Host => tree.has_classes(element, |classes| classes.0.id == host),
        Selector::AllOf(all) => matches(tree, element, host, &all),
        Selector::AnyOf(any) => any.iter().any(|selector| holds(tree, element, host, selector)),
        Selector::Not(all) => !matches(tree, element, host, &all),
        Selector::Related(relation, all) => {
            any_related(tree, element, relation, |tree, other| matches(tree, other, host, &all))
        }
        Selector::Type(tag) => tree.tag(element) as u8 == tag,
        Selector::Class(name) => {
            tree.has_classes(element, |classes| classes.0.names.contains(&name))
        }
        Selector::State(bits) => tree.has_state(element, ElementState::from_bits_retain(bits)),
        Selector::Attribute(name, operator, wanted) => {
            tree.attribute(element, name).is_some_and(|value| passes(value, operator, wanted))
        }
        Selector::Nth { a: 0, b: 1, from_end, of_type: false } => {
            tree.is_outermost(element, from_end)
        }
        Selector::Nth { a, b, from_end, of_type } => {
            let position = match of_type {
                true => {
                    position_of_type(tree, element, from_end, if a == 0 { b } else { i32::MAX })
                }
                false => tree.position(element, from_end),
            };
            let (a, past) = (i64::from(a), i64::from(position) - i64::from(b));
            if a == 0 { past == 0 } else { past % a == 0 && past / a >= 0 }
        }
        Selector::Empty => tree.is_empty(element),
        Selector::Media(condition) => tree.media(condition),
        Selector::Container(name, condition) => {
            let size = tree.container(element, name, !matches!(condition, Condition::Wider(..)));
            size.is_some_and(|viewport| {
                condition.holds_in(&Environment { viewport, ..Default::default() })
            })
        }
        Selector::Starting => tree.is_starting(),
    }
}

fn any_related<T: Elements>(
    tree: &mut T,
    element: T::Id,
    relation: Relation,
    mut test: impl FnMut(&mut T, T::Id) -> bool,
) -> bool {
    let first = match relation {
        Relation::Parent | Relation::Ancestor => Step::Parent,
        Relation::Previous | Relation::Earlier => Step::Previous,
        Relation::Next | Relation::Later => Step::Next,
        Relation::Child | Relation::Descendant => Step::FirstChild,
    };
    let mut next = tree.step(element, first);
    while let Some(other) = next {
        if test(tree, other) {
            return true;
        }
        next = match relation {
            Relation::Parent | Relation::Previous | Relation::Next => None,
            Relation::Ancestor | Relation::Earlier | Relation::Later => tree.step(other, first),
            Relation::Child => tree.step(other, Step::Next),
            Relation::Descendant => next_within(tree, other, element),
        };
    }
    false
}

fn next_within<T: Elements>(tree: &mut T, mut element: T::Id, root: T::Id) -> Option<T::Id> {
    let mut next = tree.step(element, Step::FirstChild);
    while next.is_none() && element != root {
        next = tree.step(element, Step::Next);
        element = tree.step(element, Step::Parent)?;
    }
    next
}

/// Counting stops once it is past `limit`.
fn position_of_type<T: Elements>(tree: &mut T, element: T::Id, from_end: bool, limit: i32) -> i32 {
    let (tag, mut position) = (tree.tag(element), 1);
    any_related(
        tree,
        element,
        if from_end { Relation::Later } else { Relation::Earlier },
        |tree, other| {
            position += i32::from(tree.tag(other) == tag);
            position > limit
        },
    );
    position
}

fn passes(value: &str, operator: Operator, wanted: &str) -> bool {
    match operator {
        Operator::Exists => true,
        Operator::Equals => value == wanted,
        Operator::HasWord => value.split_ascii_whitespace().any(|word| word == wanted),
        Operator::HasLanguage => {
            value.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        }
        _ if wanted.is_empty() => false,
        Operator::StartsWith => value.starts_with(wanted),
        Operator::EndsWith => value.ends_with(wanted),
        Operator::Contains => value.contains(wanted),
    }
}

/// Calls `found` with the hash of every class name that `selectors` test for.
pub(crate) fn tested_classes(selectors: &[Selector], found: &mut impl FnMut(u32)) {
    for selector in selectors {
        match selector {
            Selector::Class(name) => found(*name),
            Selector::AllOf(inner)
            | Selector::AnyOf(inner)
            | Selector::Not(inner)
            | Selector::Related(_, inner) => {
                tested_classes(inner, found);
            }
            _ => {}
        }
    }
}
