//! Parses selectors (Selectors 4), with `&` standing for what the variants so far have selected.

use cssparser::{Parser, Token as Css};

use super::{
    Outcome, Problem,
    lex::{nested, rest},
    text::{self, keep},
};
use crate::{
    ElementState, Tag,
    compiled::{Operator, Relation, Selector, Slice},
    property::Property,
};

const ID: u32 = 1 << 20;
const CLASS: u32 = 1 << 10;
const TYPE: u32 = 1;

pub(super) const NEVER: Selector = Selector::AnyOf(Slice(&[]));

const STATES: &[(&str, ElementState)] = &[
    ("hover", ElementState::HOVER),
    ("active", ElementState::ACTIVE),
    ("focus", ElementState::FOCUS),
    ("focus-visible", ElementState::FOCUS_VISIBLE),
    ("focus-within", ElementState::FOCUS_WITHIN),
    ("checked", ElementState::CHECKED),
    ("disabled", ElementState::DISABLED),
    ("open", ElementState::OPEN),
    ("placeholder-shown", ElementState::PLACEHOLDER_SHOWN),
    ("indeterminate", ElementState::INDETERMINATE),
    ("modal", ElementState::MODAL),
    ("-strata-invalid", ElementState::INVALID),
    ("-strata-edited", ElementState::EDITED),
];

/// Pseudo-classes in terms of others (HTML, 4.16.3).
const DERIVED: &[(&str, &str)] = &[
    ("first-child", ":nth-child(1)"),
    ("last-child", ":nth-last-child(1)"),
    ("only-child", ":first-child:last-child"),
    ("first-of-type", ":nth-of-type(1)"),
    ("last-of-type", ":nth-last-of-type(1)"),
    ("only-of-type", ":first-of-type:last-of-type"),
    ("root", "html"),
    ("link", "a[href]"),
    ("any-link", "a[href]"),
    ("popover-open", "[popover]:open"),
    ("enabled", ":is(button, input, select, textarea, option, optgroup, fieldset):not(:disabled)"),
    ("required", ":is(input, select, textarea)[required]"),
    ("optional", ":is(input, select, textarea):not([required])"),
    ("default", "input[checked], option[selected]"),
    ("invalid", ":-strata-invalid, :is(form, fieldset):has(:-strata-invalid)"),
    ("valid", ":is(input, select, textarea, button, form, fieldset):not(:invalid, :disabled)"),
    ("user-invalid", ":-strata-edited:invalid"),
    ("user-valid", ":-strata-edited:valid"),
    ("in-range", "input:is([min], [max]):valid"),
    ("out-of-range", "input:is([min], [max]):invalid"),
    ("read-only", ":not(:read-write)"),
    (
        "read-write",
        ":is(textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file], \
         [type=button], [type=submit], [type=reset], [type=hidden])):not([readonly], :disabled)",
    ),
];

/// One selector of a comma-separated list.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Branch {
    pub selectors: Vec<Selector>,
    pub specificity: u32,
    pub pseudo: Option<Tag>,
    /// For a part that can only be hidden, the element's property whose `none` hides it.
    pub hidden_by: Option<Property>,
}

impl Branch {
    /// The element that carries the class.
    pub fn host() -> Self {
        Self { selectors: vec![Selector::Host], specificity: CLASS, ..Self::default() }
    }

    /// What `template` selects when this branch is its `&`.
    pub fn then(&self, template: &str) -> Outcome<Vec<Self>> {
        let mut branches = Self { pseudo: None, ..self.clone() }.list(template, false)?;
        match self.pseudo {
            None => {}
            Some(Tag::FileButton) => {
                branches.iter_mut().for_each(|branch| branch.pseudo = self.pseudo)
            }
            // As in a browser, nothing that follows another pseudo-element matches.
            Some(_) => branches.clear(),
        }
        Ok(branches)
    }

    pub fn and(mut self, other: Self) -> Self {
        self.selectors.extend(other.selectors);
        let specificity = self.specificity.saturating_add(other.specificity);
        let hidden_by = other.hidden_by.or(self.hidden_by);
        Self { specificity, pseudo: other.pseudo.or(self.pseudo), hidden_by, ..self }
    }

    pub fn related(self, relation: Relation) -> Self {
        Self::of(Selector::Related(relation, keep(self.selectors)), self.specificity)
    }

    pub fn negated(self) -> Self {
        Self::of(Selector::Not(keep(self.selectors)), self.specificity)
    }

    /// CSS's `:is()`.
    pub fn any(mut branches: Vec<Self>) -> Self {
        branches.retain(|branch| branch.pseudo.is_none());
        if let [only] = &branches[..] {
            return only.clone();
        }
        let specificity = branches.iter().map(|branch| branch.specificity).max().unwrap_or(0);
        let options = branches.into_iter().map(|branch| match branch.selectors[..] {
            [only] => only,
            _ => Selector::AllOf(keep(branch.selectors)),
        });
        Self::of(Selector::AnyOf(keep(options.collect())), specificity)
    }

    fn of(selector: Selector, specificity: u32) -> Self {
        Self { selectors: vec![selector], specificity, ..Self::default() }
    }

    /// In `:has()`, each selector is `relative` to the element and runs forwards from it.
    fn list(&self, list: &str, relative: bool) -> Outcome<Vec<Self>> {
        text::split(list, ',').map(|complex| self.complex(complex.trim(), relative)).collect()
    }

    fn complex(&self, source: &str, relative: bool) -> Outcome<Self> {
        let mut parser = Parser::new(source);
        let mut compounds: Vec<(char, Self)> = Vec::new();
        // The combinator in front of the next compound, or `None` inside a compound.
        let mut combinator = Some(' ');
        while let Ok(token) = parser.next_including_whitespace().cloned() {
            match token {
                Css::WhiteSpace(_) => combinator = combinator.or(Some(' ')),
                Css::Delim(sign @ ('>' | '+' | '~')) if relative || !compounds.is_empty() => {
                    combinator = Some(sign)
                }
                token => {
                    let simple =
                        self.simple(token, &mut parser)?.ok_or_else(|| malformed(source))?;
                    let (sign, compound) = match combinator.take() {
                        Some(sign) => (sign, Self::default()),
                        None => compounds.pop().unwrap_or_default(),
                    };
                    compounds.push((sign, compound.and(simple)));
                }
            }
        }
        if combinator.is_some() {
            return Err(malformed(source));
        }
        let relation = |sign| match sign {
            '>' => (Relation::Parent, Relation::Child),
            '+' => (Relation::Previous, Relation::Next),
            '~' => (Relation::Earlier, Relation::Later),
            _ => (Relation::Ancestor, Relation::Descendant),
        };
        let compounds = compounds.into_iter();
        Ok(if relative {
            compounds.rfold(Self::default(), |further, (sign, compound)| {
                compound.and(further).related(relation(sign).1)
            })
        } else {
            let join = |(_, left): (char, Self), (sign, right): (char, Self)| {
                (sign, right.and(left.related(relation(sign).0)))
            };
            compounds.reduce(join).unwrap_or_default().1
        })
    }

    /// `None` where the syntax is wrong.
    fn simple(&self, token: Css, parser: &mut Parser) -> Outcome<Option<Self>> {
        Ok(Some(match token {
            Css::Delim('&') => self.clone(),
            Css::Delim('*') => Self::default(),
            Css::Delim('.') => {
                let Ok(name) = parser.expect_ident() else { return Ok(None) };
                Self::of(Selector::Class(text::class_hash(name)), CLASS)
            }
            Css::IDHash(id) => {
                Self::of(Selector::Attribute("id", Operator::Equals, text::intern(&id)), ID)
            }
            Css::Ident(name) => {
                let tag = if matches!(&*name, "html" | "body") {
                    Some(Tag::Page)
                } else {
                    Tag::from_name(&name)
                };
                Self::of(tag.map_or(NEVER, |tag| Selector::Type(tag as u8)), TYPE)
            }
            Css::SquareBracketBlock => {
                let Some(attribute) = attribute(nested(parser, |inner| Ok(rest(inner)))?) else {
                    return Ok(None);
                };
                Self::of(attribute, CLASS)
            }
            Css::Colon => match parser.next_including_whitespace().cloned() {
                Ok(Css::Colon) => {
                    return parser.expect_ident().ok().map(|name| pseudo_element(name)).transpose();
                }
                Ok(Css::Ident(name)) => self.pseudo_class(&name)?,
                Ok(Css::Function(name)) => {
                    self.pseudo_function(&name, nested(parser, |inner| Ok(rest(inner)))?)?
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        }))
    }

    fn pseudo_class(&self, name: &str) -> Outcome<Self> {
        if let Some((_, state)) = STATES.iter().find(|(other, _)| *other == name) {
            return Ok(Self::of(Selector::State(state.bits()), CLASS));
        }
        if let Some((_, meaning)) = DERIVED.iter().find(|(other, _)| *other == name) {
            return Ok(Self { specificity: CLASS, ..Self::any(self.list(meaning, false)?) });
        }
        match name {
            "empty" => Ok(Self::of(Selector::Empty, CLASS)),
            "before" | "after" => pseudo_element(name),
            // An app has no history, no URL and no saved passwords.
            "visited" | "target" | "autofill" => Ok(Self::of(NEVER, CLASS)),
            _ if name.starts_with('-') => Ok(Self::of(NEVER, CLASS)),
            _ => Err(format!("Strata does not support the pseudo-class `:{name}`").into()),
        }
    }

    fn pseudo_function(&self, name: &str, arguments: &str) -> Outcome<Self> {
        let any = |list, relative| self.list(list, relative).map(Self::any);
        match (name, arguments) {
            ("is", _) => any(arguments, false),
            ("where", _) => Ok(Self { specificity: 0, ..any(arguments, false)? }),
            ("not", _) => Ok(any(arguments, false)?.negated()),
            ("has", _) => any(arguments, true),
            ("dir", "rtl") => any("[dir=rtl], [dir=rtl] *", false),
            ("dir", "ltr") => any(":not(:dir(rtl)), [dir=ltr], [dir=ltr] *", false),
            ("nth-child" | "nth-last-child" | "nth-of-type" | "nth-last-of-type", _) => {
                let mut parser = Parser::new(arguments);
                let pattern =
                    cssparser::parse_nth(&mut parser).ok().filter(|_| parser.is_exhausted());
                let (a, b) = pattern.ok_or_else(|| malformed(arguments))?;
                Ok(Self::of(
                    Selector::Nth {
                        a,
                        b,
                        from_end: name.contains("last"),
                        of_type: name.ends_with("type"),
                    },
                    CLASS,
                ))
            }
            _ => Err(format!("Strata does not support the pseudo-class `:{name}()`").into()),
        }
    }
}

fn malformed(source: &str) -> Problem {
    format!("`{source}` is not a selector that Strata supports").into()
}

fn pseudo_element(name: &str) -> Outcome<Branch> {
    use Tag::*;
    let standard = [Before, After, Marker, Backdrop, Placeholder, Selection, FileButton];
    let webkit = [
        SpinButton,
        ClearButton,
        SliderTrack,
        SliderThumb,
        ProgressBar,
        ProgressValue,
        PickerIcon,
        SwatchFrame,
        Swatch,
    ];
    let part = Branch { specificity: TYPE, ..Branch::default() };
    let hidden_by = |property| Ok(Branch { hidden_by: Some(property), ..part.clone() });
    match standard.into_iter().chain(webkit).find(|tag| tag.name().strip_prefix("::") == Some(name))
    {
        Some(tag) => Ok(Branch { pseudo: Some(tag), ..part }),
        None if name == "-webkit-scrollbar" => hidden_by(Property::ScrollbarWidth),
        // Other browsers' parts, and those that Strata's controls do not have.
        None if name.starts_with('-') => Ok(Branch::of(NEVER, TYPE)),
        None => Err(format!("Strata does not support the pseudo-element `::{name}`").into()),
    }
}

/// The inside of `[…]`. As in Tailwind, the value needs no quotes.
fn attribute(test: &str) -> Option<Selector> {
    let (name, operator, value) = match test.split_once('=') {
        None if test == "open" => return Some(Selector::State(ElementState::OPEN.bits())),
        None => (test, Operator::Exists, ""),
        Some((name, value)) => {
            let signs = [
                ('~', Operator::HasWord),
                ('|', Operator::HasLanguage),
                ('^', Operator::StartsWith),
                ('$', Operator::EndsWith),
                ('*', Operator::Contains),
            ];
            let signed = signs
                .into_iter()
                .find_map(|(sign, operator)| Some((name.strip_suffix(sign)?, operator)));
            let (name, operator) = signed.unwrap_or((name, Operator::Equals));
            (name.trim(), operator, value.trim().trim_matches(['"', '\'']))
        }
    };
    let is_name =
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    is_name.then(|| Selector::Attribute(text::intern(name), operator, text::intern(value)))
}
