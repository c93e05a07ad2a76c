//! Puts a list's classes in order, and packs them into a [`Sheet`].

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use super::{
    Error, Outcome, Theme,
    declaration::{Longhand, lower},
    order::Order,
    selector::{Branch, NEVER},
    text::{self, keep},
    utility,
    variant::{Selection, Variant},
};
use crate::{
    Classes, Tag,
    compiled::{Assign, Extra, Keyframe, Relation, Rule, Selector, Sheet, Slice, Target, Token},
    property::Property,
};

/// Variants, and the selectors in them, are read by recursion.
const LONGEST_VARIANT: usize = 400;
/// Above any selector's.
const INLINE_SPECIFICITY: u32 = Rule::IMPORTANT - 1;

/// Which elements a rule can match, seen from the one that carries it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Own,
    Children,
    Descendants,
    Document,
}

struct Draft {
    reach: Reach,
    rank: Vec<u32>,
    order: Order,
    selectors: Vec<Selector>,
    pseudo: u8,
    longhands: Vec<Longhand>,
}

pub(super) struct SheetBuilder<'a> {
    theme: &'a Theme,
    drafts: Vec<Draft>,
    names: Vec<u32>,
}

/// Splits `!important` off a declaration.
pub(super) fn importance(declaration: &str) -> (&str, bool) {
    declaration.strip_suffix("!important").map_or((declaration, false), |rest| (rest, true))
}

impl<'a> SheetBuilder<'a> {
    /// Compiles the `parts` of an attribute's `source`, or finds that it has already.
    pub fn compile<'s>(
        attribute: &str,
        source: &'s str,
        theme: &'a Theme,
        parts: impl Iterator<Item = &'s str>,
        add: fn(&mut Self, &str) -> Outcome<()>,
    ) -> Result<Classes, Vec<Error>> {
        static COMPILED: Mutex<BTreeMap<u64, Classes>> = Mutex::new(BTreeMap::new());
        let compiled = || COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        if source.trim().is_empty() {
            return Ok(Classes::EMPTY);
        }
        let id = text::fingerprint((attribute, source, theme.0.id));
        if let Some(&classes) = compiled().get(&id) {
            return Ok(classes);
        }
        let mut builder = Self::new(theme);
        let errors: Vec<_> = parts
            .filter_map(|part| Some(add(&mut builder, part).err()?.at(part, source)))
            .collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let sheet =
            builder.finish(id, source).map_err(|problem| vec![problem.at(source, source)])?;
        Ok(*compiled().entry(id).or_insert(Classes(Box::leak(Box::new(sheet)))))
    }

    fn new(theme: &'a Theme) -> Self {
        Self { theme, drafts: Vec::new(), names: Vec::new() }
    }

    pub fn add_class(&mut self, class: &str) -> Outcome<()> {
        self.names.push(text::class_hash(class));
        if self.is_marker(class) {
            return Ok(());
        }
        let mut variants: Vec<_> = text::split(class, ':').collect();
        let written = variants.pop().unwrap_or_default();
        let name = written.strip_suffix('!').or(written.strip_prefix('!')).unwrap_or(written);

        let mut selection = Selection::host();
        let mut orders = Vec::new();
        for name in variants {
            if name.len() > LONGEST_VARIANT {
                return Err(format!("a variant is longer than {LONGEST_VARIANT} bytes").into());
            }
            let variant = Variant::parse(name, self.theme)?;
            selection.apply(&variant)?;
            orders.push(variant.order);
        }
        orders.sort_by_key(|&order| Reverse(order));

        let parts = utility::compile(name, self.theme)?;
        let order =
            Order::of(name, &parts.iter().fold(String::new(), |css, part| css + &part.css + ";"));
        for part in parts {
            let mut selection = selection.clone();
            selection.queries.extend(part.query);
            if let Some(template) = part.selector {
                selection.select(template)?;
            }
            self.add(selection, name != written, &orders, &order, &part.longhands);
        }
        Ok(())
    }

    /// Whether the class is only there for selectors to find.
    fn is_marker(&self, class: &str) -> bool {
        let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.');
        let mut in_variants =
            self.theme.0.variants.values().flat_map(|selector| selector.split(|c| !is_in_name(c)));
        matches!(text::modifier(class).0, "group" | "peer")
            || in_variants.any(|word| word.strip_prefix('.') == Some(class))
    }

    pub fn add_inline(&mut self, declaration: &str) -> Outcome<()> {
        let (declaration, important) = importance(declaration);
        let branch = Branch { specificity: INLINE_SPECIFICITY, ..Branch::host() };
        let selection = Selection { branches: vec![branch], queries: Vec::new() };
        self.add(selection, important, &[], &Order::default(), &lower(declaration, self.theme)?);
        Ok(())
    }

    fn add(
        &mut self,
        selection: Selection,
        important: bool,
        variants: &[u32],
        order: &Order,
        longhands: &[Longhand],
    ) {
        for Branch { selectors, specificity, pseudo, hidden_by } in selection.branches {
            let reach = reach(&selectors).unwrap_or(Reach::Document);
            // Being offered the rule at all proves these.
            let is_implied = |selector: &Selector| match selector {
                Selector::Host | Selector::AllOf(Slice([])) => true,
                Selector::Related(Relation::Parent, Slice([Selector::Host])) => {
                    reach == Reach::Children
                }
                Selector::Related(Relation::Ancestor, Slice([Selector::Host])) => {
                    reach == Reach::Descendants
                }
                _ => false,
            };
            let selectors: Vec<_> = selection
                .queries
                .iter()
                .copied()
                .chain(selectors)
                .filter(|s| !is_implied(s))
                .collect();
            let mut longhands = longhands.to_vec();
            if let Some(property) = hidden_by {
                let hiding = [Property::Display, Property::Appearance].map(Target::Longhand);
                longhands.retain(|one| {
                    hiding.contains(&one.target) && one.value == [Token::Word("none")]
                });
                longhands.iter_mut().for_each(|one| one.target = Target::Longhand(property));
            }
            if selectors.contains(&NEVER) || longhands.is_empty() {
                continue;
            }
            if matches!(pseudo, Some(Tag::Before | Tag::After)) {
                let value = vec![Token::VarOr("--tw-content"), Token::Quoted(""), Token::Close];
                longhands
                    .insert(0, Longhand { target: Target::Longhand(Property::Content), value });
            }
            let first =
                specificity.min(INLINE_SPECIFICITY) | if important { Rule::IMPORTANT } else { 0 };
            let rank: Vec<_> = std::iter::once(first).chain(variants.iter().copied()).collect();
            // Under preflight, Chromium gives a progress bar these parts whatever its appearance.
            if matches!(pseudo, Some(Tag::ProgressBar | Tag::ProgressValue)) {
                let target = Target::Longhand(Property::Appearance);
                self.drafts.push(Draft {
                    reach,
                    rank: rank.clone(),
                    order: order.clone(),
                    selectors: selectors.clone(),
                    pseudo: 0,
                    longhands: vec![Longhand { target, value: vec![Token::Word("none")] }],
                });
            }
            let pseudo = pseudo.map_or(0, |tag| tag as u8);
            self.drafts.push(Draft {
                reach,
                rank,
                order: order.clone(),
                selectors,
                pseudo,
                longhands,
            });
        }
    }

    fn finish(mut self, id: u64, source: &str) -> Outcome<Sheet> {
        let mut extras = self.keyframes()?;
        extras.extend(self.theme_extras()?);
        let mut rules = |reach| Some(self.rules(reach)).filter(|rules| !rules.is_empty());
        extras.extend(rules(Reach::Children).map(Extra::ForChildren));
        extras.extend(rules(Reach::Descendants).map(Extra::ForDescendants));
        extras.extend(rules(Reach::Document).map(|rules| Extra::ForDocument(id, rules)));
        let rules = self.rules(Reach::Own);
        Ok(Sheet {
            id,
            source: text::intern(source),
            names: keep(self.names),
            rules,
            extras: keep(extras),
        })
    }

    fn rules(&mut self, reach: Reach) -> Slice<Rule> {
        let mut drafts: Vec<_> = self.drafts.extract_if(.., |draft| draft.reach == reach).collect();
        drafts.sort_by(|a, b| (&a.rank, &a.order).cmp(&(&b.rank, &b.order)));
        let alike = drafts.chunk_by(|a, b| {
            (&a.rank, &a.selectors, a.pseudo) == (&b.rank, &b.selectors, b.pseudo)
        });
        let rules = alike.map(|drafts| Rule {
            selectors: keep(drafts[0].selectors.clone()),
            pseudo: drafts[0].pseudo,
            rank: keep(drafts[0].rank.clone()),
            declarations: pack(drafts.iter().flat_map(|draft| &draft.longhands).collect()),
        });
        keep(rules.collect())
    }

    /// The theme's keyframes that the rules name.
    fn keyframes(&self) -> Outcome<Vec<Extra>> {
        let longhands = self.drafts.iter().flat_map(|draft| &draft.longhands);
        let values = longhands
            .filter(|longhand| longhand.target == Target::Longhand(Property::AnimationName));
        let mut extras = BTreeMap::new();
        for token in values.flat_map(|longhand| &longhand.value) {
            let (Token::Word(name) | Token::Quoted(name)) = *token else { continue };
            if matches!(name, "none" | "inherit" | "initial" | "unset") {
                continue;
            }
            let steps = self
                .theme
                .0
                .keyframes
                .get(name)
                .ok_or_else(|| format!("`strata.css` has no `@keyframes {name}`"))?;
            let step = |(offset, css): &(f32, String)| {
                Ok(Keyframe(*offset, pack(lower(css, self.theme)?.iter().collect())))
            };
            extras.insert(
                name,
                Extra::Keyframes(name, keep(steps.iter().map(step).collect::<Outcome<_>>()?)),
            );
        }
        Ok(extras.into_values().collect())
    }

    /// What `strata.css` says of the whole page. Every list carries it, since any may be the only
    /// one on the page.
    fn theme_extras(&self) -> Outcome<Vec<Extra>> {
        let theme = self.theme;
        let font = |token| {
            if theme.overrides(token) {
                format!("font-family:{};", theme.font(token))
            } else {
                String::new()
            }
        };
        let mut page = Self::new(theme);
        for (selector, css) in [
            ("html", font("--font-sans") + &theme.0.root),
            ("code, kbd, samp, pre", font("--font-mono")),
        ] {
            let mut selection = Selection::host();
            selection.select(&format!(":where({selector})"))?;
            page.add(selection, false, &[], &Order::default(), &lower(&css, theme)?);
        }
        let rules = Some(page.rules(Reach::Document)).filter(|rules| !rules.is_empty());
        let fonts = theme
            .0
            .fonts
            .iter()
            .map(|(family, path)| Extra::FontFace(text::intern(family), text::intern(path)));
        Ok(fonts.chain(rules.map(|rules| Extra::ForDocument(theme.0.id, rules))).collect())
    }
}

/// Drops what a later declaration overrides, and joins neighbours that have one value.
fn pack(longhands: Vec<&Longhand>) -> Slice<Assign> {
    let is_last =
        |at: usize| longhands[at + 1..].iter().all(|later| later.target != longhands[at].target);
    let winners: Vec<_> =
        (0..longhands.len()).filter(|&at| is_last(at)).map(|at| longhands[at]).collect();
    let alike = winners.chunk_by(|a, b| a.value == b.value);
    keep(
        alike
            .map(|run| {
                Assign(
                    keep(run.iter().map(|longhand| longhand.target).collect()),
                    keep(run[0].value.clone()),
                )
            })
            .collect(),
    )
}

/// Where the subject must lie, seen from the host. `None` if the selectors do not say.
fn reach(selectors: &[Selector]) -> Option<Reach> {
    let of_one = |selector: &Selector| match *selector {
        Selector::Host => Some(Reach::Own),
        Selector::AllOf(all) => reach(&all),
        Selector::AnyOf(any) => {
            let mut options = any.iter().map(|option| reach(std::slice::from_ref(option)));
            options.next()?.filter(|&first| options.all(|other| other == Some(first)))
        }
        Selector::Related(relation, all) => match (relation, reach(&all)?) {
            (Relation::Parent, Reach::Own) => Some(Reach::Children),
            (Relation::Parent | Relation::Ancestor, _) => Some(Reach::Descendants),
            (Relation::Child | Relation::Descendant, _) | (_, Reach::Own) => None,
            (_, of_sibling) => Some(of_sibling),
        },
        _ => None,
    };
    selectors.iter().filter_map(of_one).min()
}
