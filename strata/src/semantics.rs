//! What an element is to a screen reader: its role (HTML-AAM) and its name (Accessible Name 1.2).

use strata_layout::NodeId;
use strata_style::{
    Tag,
    types::{Display, Visibility},
};

use crate::{
    controls::{self, Kind},
    document::Document,
};

/// The text with each run of white space as one space, and none at its ends.
pub(crate) fn collapsed(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// The ARIA role, stated or implied.
pub(crate) fn role(document: &Document, node: NodeId) -> Option<&str> {
    if let Some(stated) =
        document.attribute(node, "role").and_then(|roles| roles.split_whitespace().next())
    {
        return Some(stated);
    }
    let attribute = |name| document.attribute(node, name);
    Some(match (Kind::of(document, node), document.tree.tag(node)?) {
        (Some(Kind::Hidden), _) => return None,
        (Some(Kind::Line), _) if attribute("type") == Some("search") => "searchbox",
        (Some(Kind::Line | Kind::Password | Kind::Area | Kind::Moment), _) => "textbox",
        (Some(Kind::Color), _) => "button",
        (Some(Kind::Number), _) => "spinbutton",
        (Some(Kind::Checkbox), _) => "checkbox",
        (Some(Kind::Radio), _) => "radio",
        (Some(Kind::Range), _) => "slider",
        (Some(Kind::Select), _) => "combobox",
        (Some(Kind::Progress), _) => "progressbar",
        (Some(Kind::Meter), _) => "meter",
        (Some(Kind::File | Kind::Submit | Kind::Reset | Kind::Button), _) | (_, Tag::Summary) => {
            "button"
        }
        (_, Tag::A) if attribute("href").is_some() => "link",
        (_, Tag::Img) if attribute("alt") != Some("") => "img",
        (_, Tag::H1 | Tag::H2 | Tag::H3 | Tag::H4 | Tag::H5 | Tag::H6) => "heading",
        (_, Tag::Ul | Tag::Ol | Tag::Menu) => "list",
        (_, Tag::Li) => "listitem",
        (_, Tag::Table) => "table",
        (_, Tag::Tr) => "row",
        (_, Tag::Td) => "cell",
        (_, Tag::Th) if attribute("scope") == Some("row") => "rowheader",
        (_, Tag::Th) => "columnheader",
        (_, Tag::Option) => "option",
        (_, Tag::Fieldset | Tag::Details | Tag::Optgroup) => "group",
        (_, Tag::Dialog) => "dialog",
        (_, Tag::Form) => "form",
        (_, Tag::Nav) => "navigation",
        (_, Tag::Main) => "main",
        (_, Tag::Aside) => "complementary",
        (_, Tag::Header) => "banner",
        (_, Tag::Footer) => "contentinfo",
        (_, Tag::Search) => "search",
        (_, Tag::Article) => "article",
        (_, Tag::Section) if attribute("aria-label").or(attribute("aria-labelledby")).is_some() => {
            "region"
        }
        (_, Tag::Figure) => "figure",
        (_, Tag::Output) => "status",
        (_, Tag::P) => "paragraph",
        (_, Tag::Hr) => "separator",
        _ => return None,
    })
}

/// Whether the element, and all in it, is kept from a screen reader.
pub(crate) fn is_hidden(document: &Document, node: NodeId) -> bool {
    document.attribute(node, "aria-hidden") == Some("true")
        || document.tree.style(node).display() == Display::None
        || document.tree.style(node).visibility() != Visibility::Visible
}

pub(crate) fn is_exposed(document: &Document, node: NodeId) -> bool {
    !document.ancestry(node).any(|node| is_hidden(document, node))
}

/// Whether an element with this role is named by what it holds.
fn is_named_by_content(role: &str) -> bool {
    matches!(role, "button" | "link" | "heading" | "option" | "tab" | "treeitem" | "tooltip")
        || matches!(role, "cell" | "gridcell" | "columnheader" | "rowheader")
        || matches!(role, "checkbox" | "radio" | "switch")
        || role.starts_with("menuitem")
}

fn is_caption(document: &Document, node: NodeId) -> bool {
    matches!(
        document.tree.tag(node),
        Some(Tag::Legend | Tag::Caption | Tag::Figcaption | Tag::Title)
    )
}

/// The element whose name or value is made of what `node` holds, other than through an `id`.
#[cfg(feature = "accessibility")]
pub(crate) fn named_by(document: &Document, node: NodeId) -> Option<NodeId> {
    match document.tree.tag(node)? {
        Tag::Label if !document.has_attribute(node, "for") => {
            controls::labelled_control(document, node)
        }
        Tag::Select => Some(node),
        _ if is_caption(document, node) => document.tree.parent(node),
        _ => role(document, node).is_some_and(is_named_by_content).then_some(node),
    }
}

/// The elements whose `id`s an attribute lists.
pub(crate) fn referenced<'a>(
    document: &'a Document,
    node: NodeId,
    attribute: &str,
) -> impl Iterator<Item = NodeId> + use<'a> {
    let ids = document.attribute(node, attribute).unwrap_or_default().split_whitespace();
    ids.filter_map(|id| document.by_id(id))
}

/// The text of some elements, as part of what is said of the element `named`.
fn joined(document: &Document, named: NodeId, sources: impl IntoIterator<Item = NodeId>) -> String {
    let text = |source| match document.attribute(source, "aria-label") {
        Some(label) => label.to_owned(),
        None => content(document, source, named),
    };
    sources.into_iter().map(text).collect::<Vec<_>>().join(" ")
}

fn first_with_text(sources: &[&dyn Fn() -> Option<String>]) -> String {
    let mut texts = sources.iter().filter_map(|source| source()).map(|text| collapsed(&text));
    texts.find(|text| !text.is_empty()).unwrap_or_default()
}

pub(crate) fn name(document: &Document, node: NodeId) -> String {
    let attribute = |name| document.attribute(node, name).map(str::to_owned);
    let kind = Kind::of(document, node);
    first_with_text(&[
        &|| Some(joined(document, node, referenced(document, node, "aria-labelledby"))),
        &|| attribute("aria-label"),
        &|| kind.map(|_| joined(document, node, labels(document, node))),
        &|| attribute("alt").or_else(|| attribute("label")),
        &|| match kind.filter(|_| document.is(node, Tag::Input))? {
            Kind::Submit => attribute("value").or_else(|| Some("Submit".into())),
            Kind::Reset => attribute("value").or_else(|| Some("Reset".into())),
            Kind::Button => attribute("value"),
            _ => None,
        },
        &|| {
            let caption = document.tree.children(node).find(|&child| is_caption(document, child));
            Some(joined(document, node, caption))
        },
        &|| {
            role(document, node)
                .is_some_and(is_named_by_content)
                .then(|| content(document, node, node))
        },
        &|| attribute("title"),
        &|| attribute("placeholder"),
    ])
}

/// What is said after the name. It is the name again for an element that only has a `title`.
#[cfg(feature = "accessibility")]
pub(crate) fn description(document: &Document, node: NodeId) -> String {
    let attribute = |name| document.attribute(node, name).map(str::to_owned);
    first_with_text(&[
        &|| Some(joined(document, node, referenced(document, node, "aria-describedby"))),
        &|| attribute("aria-description"),
        &|| attribute("title"),
    ])
}

fn labels(document: &Document, control: NodeId) -> Vec<NodeId> {
    let is_label = |&label: &NodeId| controls::labelled_control(document, label) == Some(control);
    match document.attribute(control, "id") {
        Some(id) => {
            let may_label = |&label: &NodeId| {
                document.is(label, Tag::Label)
                    && document.attribute(label, "for").is_none_or(|named| named == id)
            };
            document.subtree(document.tree.root()).filter(may_label).filter(is_label).collect()
        }
        None => document.ancestry(control).filter(is_label).collect(),
    }
}

/// The text that a reader would meet under `node`, without that of the element being `named`.
fn content(document: &Document, node: NodeId, named: NodeId) -> String {
    let part = |child| match (document.tree.text(child), document.tree.tag(child)) {
        (Some(text), _) => text.to_owned(),
        (_, Some(Tag::Part | Tag::Placeholder | Tag::Marker)) => String::new(),
        (_, Some(tag)) if child != named && !is_hidden(document, child) => {
            let stated =
                document.attribute(child, "aria-label").or(document.attribute(child, "alt"));
            let text = stated.map_or_else(|| content(document, child, named), str::to_owned);
            if document.tree.style(child).display() == Display::Inline && tag != Tag::Br {
                text
            } else {
                format!(" {text} ")
            }
        }
        _ => String::new(),
    };
    document.tree.children(node).map(part).collect()
}
