//! Turns the rules that apply to an element into its style (CSS Cascade 5).

use std::rc::Rc;

use super::{Matched, Needs, Resolved, Scope, Subject, Variables, key::Key};
use crate::{
    ComputedStyle, Declaration,
    compiled::{Assign, Extra, Keyframe, Target, Token},
    motion::{Keyframes, Step},
    property::{Property, PropertySet},
    read::Context,
    types::Direction,
};

/// The declarations for one element, weakest first.
#[derive(Default)]
struct Declared<'a>(Vec<(Target, &'a [Token])>);

impl<'a> Declared<'a> {
    fn add(&mut self, declarations: &'a [Assign]) {
        for Assign(targets, value) in declarations {
            self.0.extend(targets.iter().map(|&target| (target, value.0)));
        }
    }

    fn add_typed(&mut self, declarations: &'a [Declaration]) {
        for declaration in declarations.iter().filter(|declaration| declaration.is_valid()) {
            self.0
                .extend(declaration.targets().iter().map(|&target| (target, declaration.tokens())));
        }
    }

    fn declare_variables(&self, variables: &mut Variables<'a>) {
        for &(target, value) in &self.0 {
            if let Target::Custom(name) = target {
                variables.declare(name, value);
            }
        }
    }

    /// Gives each property its strongest value, and returns those that were declared. A value that
    /// its variables make invalid leaves the property as it is.
    fn apply(
        &self,
        style: &mut ComputedStyle,
        parent: &ComputedStyle,
        variables: &Variables,
        context: &Context,
    ) -> PropertySet {
        let mut buffer = Vec::new();
        let mut assign = |style: &mut ComputedStyle, property: Property, value| match variables
            .substitute(value, &mut buffer)
        {
            None | Some([Token::Word("unset")]) => {}
            Some([Token::Word("initial")]) => style.copy(property, &ComputedStyle::initial()),
            Some([Token::Word("inherit")]) if property.is_inherited() => {}
            Some([Token::Word("inherit")]) => {
                context.need(Needs::PARENT);
                style.copy(property, parent);
            }
            Some(value) => _ = style.assign(property, value, context),
        };
        // Logical properties need the direction first.
        let direction =
            self.0.iter().rfind(|(target, _)| *target == Target::Longhand(Property::Direction));
        if let Some(&(_, value)) = direction {
            assign(style, Property::Direction, value);
        }
        let mut declared = PropertySet::EMPTY;
        let mut winners = [&[][..]; Property::ALL.len()];
        for &(target, value) in &self.0 {
            let property = match target {
                Target::Logical(_, property) if style.direction() == Direction::Rtl => property,
                Target::Logical(property, _) | Target::Longhand(property) => property,
                Target::Custom(_) => continue,
            };
            declared.insert(property);
            winners[property as usize] = value;
        }
        for property in declared.iter() {
            assign(style, property, winners[property as usize]);
        }
        declared
    }
}

/// `matched` is in the order of the cascade, weakest first.
pub(super) fn resolve(
    key: Key,
    matched: &[Matched],
    subject: &Subject,
    context: &Context,
) -> Resolved {
    let is_own =
        |matched: &&Matched| matched.rule.pseudo == 0 || matched.rule.pseudo == subject.tag as u8;
    let authored =
        matched.partition_point(|matched| !matched.is_author && !matched.rule.is_important());
    let important = matched.partition_point(|matched| !matched.rule.is_important());
    let mut declared = Declared::default();
    for (rules, typed) in [
        (&matched[..authored], subject.hints),
        (&matched[authored..important], subject.declarations),
        (&matched[important..], &[]),
    ] {
        rules.iter().filter(is_own).for_each(|matched| declared.add(matched.rule.declarations.0));
        declared.add_typed(typed);
    }

    let mut variables = Variables::new(subject.scope.variables.clone());
    declared.declare_variables(&mut variables);
    let mut style = subject.scope.style.clone();
    declared.apply(&mut style, subject.parent, &variables, context);
    style.adjust(subject);

    let keyframes = style.animation_name().iter().enumerate().filter_map(|(index, &name)| {
        let (steps, properties) =
            compute_steps(find_keyframes(matched, name)?, &style, subject, &variables, context);
        Some(Rc::new(Keyframes { name, index, steps, properties }))
    });
    Resolved {
        key,
        keyframes: keyframes.collect(),
        scope: Scope::of(subject, &style, variables.handed_down()),
        style: Rc::new(style),
        needs: context.needs.get(),
        has_declarations: !subject.declarations.is_empty(),
        has_important: important < matched.len(),
        classes: subject.classes.into(),
        pseudo_rules: matched.iter().filter(|matched| !is_own(matched)).copied().collect(),
        _keyed: (
            subject.scope.clone(),
            context.needs.get().contains(Needs::PARENT).then(|| subject.parent.clone()),
        ),
    }
}

fn find_keyframes(matched: &[Matched], wanted: &str) -> Option<&'static [Keyframe]> {
    let mut extras = matched.iter().rev().flat_map(|matched| matched.classes.0.extras.0);
    extras.find_map(|extra| match extra {
        Extra::Keyframes(name, frames) if *name == wanted => Some(frames.0),
        _ => None,
    })
}

fn compute_steps(
    frames: &[Keyframe],
    base: &ComputedStyle,
    subject: &Subject,
    variables: &Variables,
    context: &Context,
) -> (Vec<Step>, PropertySet) {
    let mut all = PropertySet::EMPTY;
    let step = |Keyframe(offset, declarations): &Keyframe| {
        let mut declared = Declared::default();
        declared.add(declarations.0);
        let mut style = base.clone();
        let properties = declared.apply(&mut style, subject.parent, variables, context);
        let has_easing = properties.contains(Property::AnimationTimingFunction);
        let easing = style.animation_timing_function().first().copied().filter(|_| has_easing);
        let animated =
            properties.iter().filter(|&property| property != Property::AnimationTimingFunction);
        animated.for_each(|property| all.insert(property));
        Step { offset: *offset, style, properties, easing }
    };
    (frames.iter().map(step).collect(), all)
}
