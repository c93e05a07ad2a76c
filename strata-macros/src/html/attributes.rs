//! The attributes of each HTML element: those that Strata acts on, and those that change nothing
//! on a browser's screen either.

use strata_style::Tag;

use super::{Checked, check_event, svg, unknown};
use Takes::{Flag, Integer, Number, OneOf, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Text,
    /// It is on when present.
    Flag,
    Integer,
    Number,
    /// One of these words, which spaces separate.
    OneOf(&'static str),
}

const ANY: &str = "*";
const CONTROLS: &str = "button fieldset input output select textarea";
const TABLE_PARTS: &str = "thead tbody tfoot tr td th";
const INPUT_TYPES: &str = "text password email search url tel number date time datetime-local \
                           month color checkbox radio range hidden submit reset button file";

/// Elements, the attributes that they take, and those attributes' values.
const TABLE: &[(&str, &str, Takes)] = &[
    (ANY, "id title lang role translate spellcheck autocapitalize autocorrect inputmode", Text),
    (ANY, "name enterkeyhint itemprop itemtype itemid itemref slot part", Text),
    (ANY, "hidden autofocus inert itemscope", Flag),
    (ANY, "tabindex", Integer),
    (ANY, "dir", OneOf("ltr rtl")),
    (ANY, "popover", OneOf("auto manual")),
    (ANY, "draggable", OneOf("false")),
    ("a", "href target rel download hreflang type referrerpolicy", Text),
    ("blockquote q del ins", "cite", Text),
    ("time del ins", "datetime", Text),
    ("data", "value", Text),
    (CONTROLS, "form", Text),
    ("button fieldset input select textarea option optgroup", "disabled", Flag),
    ("button input", "value popovertarget formaction formmethod", Text),
    ("button input", "formnovalidate", Flag),
    ("button", "type", OneOf("button submit reset")),
    ("input", "type", OneOf(INPUT_TYPES)),
    ("input", "min max step accept list pattern", Text),
    ("input", "checked", Flag),
    ("input select", "multiple", Flag),
    ("input select", "size", Integer),
    ("input textarea", "placeholder", Text),
    ("input textarea", "minlength maxlength", Integer),
    ("input textarea", "readonly", Flag),
    ("input textarea select", "required", Flag),
    ("input textarea select form", "autocomplete", Text),
    ("textarea select option", "value", Text),
    ("textarea", "rows cols", Integer),
    ("textarea", "wrap", OneOf("soft off")),
    ("option", "selected", Flag),
    ("option optgroup", "label", Text),
    ("label output", "for", Text),
    ("form", "action method target enctype accept-charset", Text),
    ("form", "novalidate", Flag),
    ("progress meter", "value max", Number),
    ("meter", "min low high optimum", Number),
    ("details dialog", "open", Flag),
    ("dialog", "modal", Flag),
    ("button input", "popovertargetaction", OneOf("toggle show hide")),
    ("button", "commandfor", Text),
    ("button", "command", OneOf("show-modal close toggle-popover show-popover hide-popover")),
    ("dialog", "closedby", OneOf("any closerequest none")),
    ("ol", "start", Integer),
    ("ol", "reversed", Flag),
    ("li", "value", Integer),
    ("td th", "colspan rowspan", Integer),
    ("td th", "headers scope abbr", Text),
    (TABLE_PARTS, "align", OneOf("left center right")),
    (TABLE_PARTS, "valign", OneOf("top middle bottom baseline")),
    ("table", "cellspacing", OneOf("0")),
    // Preflight's padding and borders beat these.
    ("table", "cellpadding border", Integer),
    ("table td th", "width height", Text),
    ("col colgroup", "width", Text),
    ("col colgroup", "span", Integer),
    ("img", "src alt loading decoding fetchpriority crossorigin referrerpolicy", Text),
    ("img", "width height", Text),
    // HTML has none of these, but pages do, and browsers pass over them.
    ("button", "href", Text),
    ("select textarea", "type", Text),
    ("select", "placeholder", Text),
    ("input", "rows cols", Integer),
    ("svg", "alt", Text),
];

/// Names that are right elsewhere, and what to write here.
const INSTEAD: &[(&str, &str)] = &[
    ("className", "did you mean `class`?"),
    ("htmlFor", "did you mean `for`?"),
    ("key", "give the key in the loop, as in `{for item in items, key = item.id { … }}`"),
    ("width", "use a class such as `w-64`"),
    ("height", "use a class such as `h-64`"),
    ("align", "use a class such as `text-center`"),
    ("srcset", "give one `src`"),
    ("contenteditable", "use a `<textarea>`"),
];

fn entries(tag: Option<Tag>) -> impl Iterator<Item = (&'static str, Takes)> {
    let applies = move |tags: &str| {
        tags == ANY || tag.is_none_or(|tag| tags.split(' ').any(|name| name == tag.name()))
    };
    let html = TABLE.iter().filter(move |(tags, ..)| applies(tags));
    html.flat_map(|&(_, names, takes)| names.split(' ').map(move |name| (name, takes)))
}

/// Every attribute that some HTML element takes, once.
pub fn html_names() -> impl Iterator<Item = (&'static str, Takes)> {
    let all: Vec<_> = entries(None).collect();
    (0..all.len())
        .filter_map(move |at| all[..at].iter().all(|a| a.0 != all[at].0).then_some(all[at]))
}

/// What the attribute takes. With no `tag`, any element's attributes pass.
pub fn attribute(tag: Option<Tag>, name: &str) -> Checked<Takes> {
    if ["data-", "aria-", "xmlns:"].iter().any(|start| name.starts_with(start)) {
        return Ok(Text);
    }
    let known = || svg::names(tag).map(|name| (name, Text)).chain(entries(tag));
    if let Some((_, takes)) = known().find(|&(known, _)| known == name) {
        return Ok(takes);
    }
    let place = tag.map(|tag| format!(" on `<{}>`", tag.name())).unwrap_or_default();
    let problem = format!("unknown attribute `{name}`{place}");
    let event = name.strip_prefix("on").map(|event| event.trim_start_matches('_').to_lowercase());
    if let Some(event) = event.filter(|event| check_event(event).is_ok()) {
        return Err(format!("{problem}: did you mean `on:{event}`?"));
    }
    let elsewhere = TABLE.iter().find(|(_, names, _)| names.split(' ').any(|other| other == name));
    Err(match INSTEAD.iter().find(|&&(other, _)| other == name) {
        Some((_, instead)) => format!("{problem}: {instead}"),
        None if let Some((tags, ..)) = elsewhere => {
            format!("{problem}: it goes on `<{}>`", tags.replace(' ', ">`, `<"))
        }
        None => {
            unknown(problem, name, known().map(|(name, _)| name).chain(["class", "style", "ref"]))
        }
    })
}

impl Takes {
    pub fn check(self, name: &str, text: &str) -> Checked {
        match self {
            Flag if text == "false" => {
                Err(format!("any string turns `{name}` on: write `{name}=false`, or leave it out"))
            }
            Integer if text.trim().parse::<i64>().is_err() => {
                Err(format!("`{name}` takes a whole number"))
            }
            Number if text.trim().parse::<f64>().is_err() => {
                Err(format!("`{name}` takes a number"))
            }
            OneOf(_) if name == "popover" && text.is_empty() => Ok(()),
            OneOf(words) if words.split(' ').all(|word| word != text) => {
                let hint = crate::suggest::did_you_mean(text, words.split(' '))
                    .unwrap_or_else(|| format!("use one of {}", words.replace(' ', ", ")));
                Err(format!("`{name}=\"{text}\"` is not supported: {hint}"))
            }
            _ => Ok(()),
        }
    }

    /// A flag that is on has the empty value, however it was written.
    pub fn normalise(self, text: String) -> String {
        if self == Flag { String::new() } else { text }
    }

    /// The value of an attribute that is given by its name alone.
    pub fn when_bare(name: &str) -> &'static str {
        if name.starts_with("aria-") || name.starts_with("data-") { "true" } else { "" }
    }
}
