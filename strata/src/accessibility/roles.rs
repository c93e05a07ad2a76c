//! From ARIA's roles, and the elements that have none, to AccessKit's.

use accesskit::Role;
use strata_layout::NodeId;
use strata_style::Tag;

use crate::{controls::Kind, document::Document, semantics};

/// `None` for an element that is only a box.
pub(super) fn of(document: &Document, node: NodeId) -> Option<Role> {
    let stated = document.attribute(node, "role").into_iter().flat_map(str::split_whitespace);
    let known = stated.filter_map(from_aria).next();
    known.or_else(|| native(document, node)).or_else(|| from_aria(semantics::role(document, node)?))
}

/// The elements for which AccessKit has a finer role than ARIA.
fn native(document: &Document, node: NodeId) -> Option<Role> {
    Some(match (Kind::of(document, node), document.tree.tag(node)?) {
        (Some(Kind::Password), _) => Role::PasswordInput,
        (Some(Kind::Area), _) => Role::MultilineTextInput,
        (Some(Kind::Color), _) => Role::ColorWell,
        (Some(Kind::Line | Kind::Moment), _) => match document.attribute(node, "type")? {
            "date" => Role::DateInput,
            "time" => Role::TimeInput,
            "datetime-local" => Role::DateTimeInput,
            "month" => Role::MonthInput,
            "email" => Role::EmailInput,
            "url" => Role::UrlInput,
            "tel" => Role::PhoneNumberInput,
            _ => return None,
        },
        (_, Tag::Page) => Role::Window,
        (_, Tag::Summary) => Role::DisclosureTriangle,
        (_, Tag::Details) => Role::Details,
        (_, Tag::Option) => Role::MenuListOption,
        (_, Tag::Canvas) => Role::Canvas,
        (_, Tag::Svg) if !semantics::name(document, node).is_empty() => Role::Image,
        (_, Tag::Thead | Tag::Tbody | Tag::Tfoot) => Role::RowGroup,
        (_, Tag::Caption) => Role::Caption,
        (_, Tag::Figcaption) => Role::FigureCaption,
        (_, Tag::Legend) => Role::Legend,
        (_, Tag::Blockquote) => Role::Blockquote,
        (_, Tag::Code) => Role::Code,
        (_, Tag::Dl) => Role::DescriptionList,
        (_, Tag::Dt) => Role::Term,
        (_, Tag::Dd) => Role::Definition,
        (_, Tag::Mark) => Role::Mark,
        (_, Tag::Marker) => Role::ListMarker,
        _ => return None,
    })
}

/// The roles of WAI-ARIA 1.2 §5.4.
fn from_aria(role: &str) -> Option<Role> {
    Some(match role {
        "alert" => Role::Alert,
        "alertdialog" => Role::AlertDialog,
        "application" => Role::Application,
        "article" => Role::Article,
        "banner" => Role::Banner,
        "blockquote" => Role::Blockquote,
        "button" => Role::Button,
        "caption" => Role::Caption,
        "cell" => Role::Cell,
        "checkbox" => Role::CheckBox,
        "code" => Role::Code,
        "columnheader" => Role::ColumnHeader,
        "combobox" => Role::ComboBox,
        "complementary" => Role::Complementary,
        "contentinfo" => Role::ContentInfo,
        "definition" => Role::Definition,
        "deletion" => Role::ContentDeletion,
        "dialog" => Role::Dialog,
        "document" => Role::Document,
        "emphasis" => Role::Emphasis,
        "feed" => Role::Feed,
        "figure" => Role::Figure,
        "form" => Role::Form,
        "generic" | "none" | "presentation" => Role::GenericContainer,
        "grid" => Role::Grid,
        "gridcell" => Role::GridCell,
        "group" => Role::Group,
        "heading" => Role::Heading,
        "img" | "image" => Role::Image,
        "insertion" => Role::ContentInsertion,
        "link" => Role::Link,
        "list" | "directory" => Role::List,
        "listbox" => Role::ListBox,
        "listitem" => Role::ListItem,
        "log" => Role::Log,
        "main" => Role::Main,
        "marquee" => Role::Marquee,
        "math" => Role::Math,
        "menu" => Role::Menu,
        "menubar" => Role::MenuBar,
        "menuitem" => Role::MenuItem,
        "menuitemcheckbox" => Role::MenuItemCheckBox,
        "menuitemradio" => Role::MenuItemRadio,
        "meter" => Role::Meter,
        "navigation" => Role::Navigation,
        "note" => Role::Note,
        "option" => Role::ListBoxOption,
        "paragraph" => Role::Paragraph,
        "progressbar" => Role::ProgressIndicator,
        "radio" => Role::RadioButton,
        "radiogroup" => Role::RadioGroup,
        "region" => Role::Region,
        "row" => Role::Row,
        "rowgroup" => Role::RowGroup,
        "rowheader" => Role::RowHeader,
        "scrollbar" => Role::ScrollBar,
        "search" => Role::Search,
        "searchbox" => Role::SearchInput,
        "separator" => Role::Splitter,
        "slider" => Role::Slider,
        "spinbutton" => Role::SpinButton,
        "status" => Role::Status,
        "strong" => Role::Strong,
        "switch" => Role::Switch,
        "tab" => Role::Tab,
        "table" => Role::Table,
        "tablist" => Role::TabList,
        "tabpanel" => Role::TabPanel,
        "term" => Role::Term,
        "textbox" => Role::TextInput,
        "time" => Role::Time,
        "timer" => Role::Timer,
        "toolbar" => Role::Toolbar,
        "tooltip" => Role::Tooltip,
        "tree" => Role::Tree,
        "treegrid" => Role::TreeGrid,
        "treeitem" => Role::TreeItem,
        _ => return None,
    })
}
