//! Finding elements: by selector, by role and by text.

use std::fmt;

use strata_layout::NodeId;

use crate::{document::Document, semantics};

/// Names elements for a [`Harness`](super::Harness). A string is a CSS selector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    by: By,
    name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum By {
    Selector(String),
    Role(String),
    Text(String),
}

/// The displayed elements with this ARIA role, stated or implied: `"button"`, `"textbox"`, `"heading"`.
pub fn by_role(role: &str) -> Query {
    Query { by: By::Role(role.to_owned()), name: None }
}

/// The innermost displayed elements whose whole text is `text`, white space aside.
pub fn by_text(text: &str) -> Query {
    Query { by: By::Text(semantics::collapsed(text)), name: None }
}

impl<T: AsRef<str>> From<T> for Query {
    fn from(selector: T) -> Self {
        Self { by: By::Selector(selector.as_ref().to_owned()), name: None }
    }
}

impl Query {
    /// Keeps the elements that a screen reader would call `name`.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    pub(super) fn matches<'a>(&'a self, document: &'a Document) -> impl Iterator<Item = NodeId> {
        let has_text = move |node, text: &str| {
            document.element(node).is_some()
                && semantics::collapsed(&document.text_content(node)) == text
        };
        let elements =
            document.subtree(document.tree.root()).filter(|&node| document.element(node).is_some());
        elements.filter(move |&node| {
            let found = match &self.by {
                By::Selector(selector) => matches_selector(document, node, selector),
                By::Role(role) => {
                    semantics::role(document, node) == Some(role)
                        && semantics::is_exposed(document, node)
                }
                By::Text(text) => {
                    has_text(node, text)
                        && !document.tree.children(node).any(|child| has_text(child, text))
                        && document.is_displayed(node)
                }
            };
            found && self.name.as_ref().is_none_or(|name| semantics::name(document, node) == *name)
        })
    }
}

fn matches_selector(document: &Document, node: NodeId, selector: &str) -> bool {
    let mut in_brackets = false;
    let separates = |character: char| {
        in_brackets = (in_brackets || character == ']') && character != '[';
        character.is_whitespace() && !in_brackets
    };
    let mut compounds = selector.rsplit(separates).filter(|compound| !compound.is_empty());
    let mut ancestors = document.ancestry(node).skip(1);
    compounds.next().is_some_and(|last| matches_compound(document, node, last))
        && compounds.all(|compound| {
            ancestors.any(|ancestor| matches_compound(document, ancestor, compound))
        })
}

fn matches_compound(document: &Document, node: NodeId, compound: &str) -> bool {
    let mut parts = compound.split('[');
    let head = parts.next().unwrap_or_default();
    let (tag, id) = head.split_once('#').map_or((head, None), |(tag, id)| (tag, Some(id)));
    assert!(
        tag.chars().all(|character| character.is_ascii_alphanumeric()),
        "`{compound}` is not a tag, an #id or an [attribute]; classes are compiled away and cannot be selected"
    );
    (tag.is_empty() || document.tree.tag(node).is_some_and(|own| own.name() == tag))
        && id.is_none_or(|id| document.attribute(node, "id") == Some(id))
        && parts.map(|test| test.trim_end_matches(']')).all(|test| match test.split_once('=') {
            Some((name, value)) => {
                document.attribute(node, name) == Some(value.trim_matches(['"', '\'']))
            }
            None => document.has_attribute(node, test),
        })
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.by {
            By::Selector(selector) => write!(f, "`{selector}`"),
            By::Role(role) => write!(f, "the role `{role}`"),
            By::Text(text) => write!(f, "the text {text:?}"),
        }?;
        self.name.iter().try_for_each(|name| write!(f, " with the name {name:?}"))
    }
}
