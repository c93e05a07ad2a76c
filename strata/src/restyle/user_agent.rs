//! How each element looks with no classes: Chromium's defaults under Tailwind's preflight.

use strata_layout::NodeId;
use strata_macros::classes;
use strata_style::{
    Classes, Declaration, ElementState, Length, Tag, cascade::Toggle, em, percent, px,
};

use super::{matcher::Matcher, records::Facts};

/// What attributes and focus do to any element.
const COMMON: Classes = classes!(
    "[&[hidden]]:hidden! [&[dir=rtl]]:[direction:rtl] [&[dir=ltr]]:[direction:ltr]
    [&[popover]]:overflow-auto [&[popover]]:bg-white [&[popover]]:text-black
    focus-visible:[outline:auto_1px_#101010]"
);

/// All that the rules of `COMMON` read.
const COMMON_FACTS: Facts = Facts::attribute("hidden")
    .union(Facts::attribute("popover"))
    .union(Facts::state(ElementState::FOCUS_VISIBLE));

/// The alignment attributes of rows and cells (HTML §15.3.8).
const ALIGNED: Classes = classes!(
    "[&[align=left]]:text-left [&[align=center]]:text-center [&[align=right]]:text-right
    [&[valign=top]]:align-top [&[valign=middle]]:align-middle [&[valign=bottom]]:align-bottom
    [&[valign=baseline]]:align-baseline"
);

/// What form controls do not inherit.
const CONTROL: Classes = classes!(
    "inline-block cursor-default appearance-auto text-start indent-0 normal-case text-shadow-none [word-spacing:0]"
);

pub(super) fn of_tag(tag: Tag) -> Classes {
    use Tag::*;
    match tag {
        Page | Article | Aside | Blockquote | Dd | Div | Dl | Dt | Figcaption | Figure | Footer | Form | H1 | H2
        | H3 | H4 | H5 | H6 | Header | Hgroup | Legend | Main | Nav | P | Search | Section | Part => classes!("block"),
        Address => classes!("block italic"),
        Pre => classes!("block font-mono whitespace-pre"),
        Hr => classes!("block h-0 overflow-hidden border-t"),
        Ol | Ul | Menu => classes!("block list-none"),
        Li => classes!("list-item"),

        A => classes!("[&[href]]:cursor-pointer focus-visible:outline-offset-1"),
        Abbr => classes!("[&[title]]:underline [&[title]]:decoration-dotted"),
        B | Strong => classes!("[font-weight:bolder]"),
        Cite | Dfn | Em | I | Var => classes!("italic"),
        Code | Kbd | Samp => classes!("font-mono"),
        Del | S => classes!("line-through"),
        Ins | U => classes!("underline"),
        Mark => classes!("bg-[yellow] text-black"),
        Q => classes!("before:content-[open-quote] after:content-[close-quote]"),
        Small => classes!("text-[80%]"),
        Sub => classes!("relative -bottom-[0.25em] text-[75%] [line-height:0]"),
        Sup => classes!("relative -top-[0.5em] text-[75%] [line-height:0]"),

        Img => classes!("block max-w-full overflow-clip align-middle"),
        Canvas => classes!("block overflow-clip align-middle"),
        Svg => classes!("block overflow-hidden align-middle"),

        Table => classes!("table border-collapse [border-spacing:2px] border-inherit indent-0 [&[cellspacing]]:[border-spacing:0]"),
        Caption => classes!("table-caption text-center"),
        Colgroup => classes!("table-column-group"),
        Col => classes!("table-column"),
        Thead => classes!("table-header-group align-middle"),
        Tbody => classes!("table-row-group align-middle"),
        Tfoot => classes!("table-footer-group align-middle"),
        // A browser's parser puts a row that has no group into a `<tbody>`.
        Tr => classes!("table-row align-[inherit] [table>&]:align-middle"),
        Td => classes!("table-cell align-[inherit]"),
        Th => classes!("table-cell [text-align:-internal-center] align-[inherit] font-bold"),

        Button => classes!("text-center"),
        Input => classes!(
            "cursor-text overflow-clip disabled:cursor-default [&[type=hidden]]:hidden!
            [&:is([type=checkbox],[type=radio],[type=range])]:overflow-visible
            [&:is([type=checkbox],[type=radio],[type=range],[type=color],[type=file])]:cursor-default
            [&:is([type=checkbox],[type=radio])]:focus-visible:outline-offset-2
            [&:is([type=button],[type=submit],[type=reset])]:cursor-default
            [&:is([type=button],[type=submit],[type=reset])]:content-center
            [&:is([type=button],[type=submit],[type=reset])]:text-center
            [&:is([type=button],[type=submit],[type=reset])]:whitespace-pre
            [&:is([type=date],[type=time],[type=datetime-local],[type=month])]:cursor-default
            [&:is([type=date],[type=time],[type=datetime-local],[type=month])]:content-center
            [&[type=color]]:h-[27px] [&[type=color]]:w-[50px] [&[type=file]]:text-ellipsis"
        ),
        Textarea => classes!(
            "cursor-text resize-y overflow-auto wrap-break-word whitespace-pre-wrap disabled:cursor-default
            [&[wrap=off]]:whitespace-pre"
        ),
        Select => classes!(
            "overflow-clip whitespace-pre [&:not([multiple],[size]),&[size='1']:not([multiple])]:*:hidden!
            [&[multiple],&[size]:not([size='1'])]:[line-height:normal]! [&[multiple],&[size]:not([size='1'])]:align-text-bottom
            [&[multiple],&[size]:not([size='1'])]:overflow-x-hidden [&[multiple],&[size]:not([size='1'])]:overflow-y-auto"
        ),
        Option => classes!(
            "block min-h-[1.2em] [optgroup>&]:ps-5 disabled:opacity-50 checked:bg-[#cecece] checked:text-[#101010]
            [:focus_&]:checked:bg-[#1967d2] [:focus_&]:checked:text-white"
        ),
        Optgroup => classes!("block before:block before:px-0.5 before:pb-px before:font-bold before:content-[attr(label)]"),
        Datalist => classes!("hidden"),
        Label => classes!("cursor-default"),
        Fieldset => classes!("block min-w-min"),
        Progress => classes!("inline-block h-[1em] w-[10em] appearance-auto *:hidden!"),
        Meter => classes!("inline-block h-[1em] w-[5em] appearance-auto align-[-0.2em]"),
        Details => classes!("block [&:not(:open)>:not(summary:first-of-type)]:hidden!"),
        Summary => classes!(
            "list-item [details>&]:list-inside [details>&]:list-[disclosure-closed] [details:open>&]:list-[disclosure-open]"
        ),
        Dialog => classes!(
            "absolute inset-x-0 hidden size-fit bg-white text-black open:block
            [:modal]:fixed [:modal]:inset-y-0 [:modal]:overflow-auto
            [:modal]:max-h-[calc(100%-6px-2em)] [:modal]:max-w-[calc(100%-6px-2em)]"
        ),

        Marker => classes!("indent-0 whitespace-pre normal-case tabular-nums"),
        Backdrop => classes!("fixed inset-0 block bg-black/10"),
        Placeholder => classes!("text-current/50"),
        FileButton => classes!("me-1 inline-block content-center text-center whitespace-pre"),
        SliderTrack => classes!("flex min-w-0 flex-1 items-start"),
        SliderThumb => classes!("block shrink-0 appearance-auto"),
        ProgressBar => classes!("block h-full bg-[gray]"),
        ProgressValue => classes!("block h-full bg-[green]"),
        SpinButton => classes!("appearance-auto"),
        ClearButton => classes!(
            "w-[calc(0.7em+4px)] cursor-default appearance-auto [:not([value])>&]:invisible! [[value='']>&]:invisible!"
        ),
        PickerIcon => classes!("box-content block shrink-0 cursor-default"),
        SwatchFrame => classes!("block h-full px-0.5 py-1"),
        Swatch => classes!("block h-full border border-[#777]"),
        _ if tag.is_svg() => classes!("origin-top-left"),
        _ => Classes::EMPTY,
    }
}

/// What one element's tag and attributes say of its style.
pub(super) struct Defaults {
    classes: [Classes; 3],
    len: usize,
    hints: smallvec::SmallVec<[Declaration; 2]>,
    pub toggle: Option<Toggle>,
}

impl Defaults {
    #[inline]
    pub fn of(matcher: &mut Matcher, node: NodeId, tag: Tag) -> Self {
        let mut defaults =
            Self { classes: [of_tag(tag); 3], len: 1, hints: Default::default(), toggle: None };
        if matches!(tag, Tag::Button | Tag::Input | Tag::Select | Tag::Textarea) {
            (defaults.classes[0], defaults.len) = (CONTROL, 2);
        }
        // Most elements have no attributes, and can do without the rest.
        let Some(element) = matcher.document.element(node) else { return defaults };
        matcher.watch(node, COMMON_FACTS);
        if element.attributes().next().is_some()
            || matcher.document.state(node).contains(ElementState::FOCUS_VISIBLE)
        {
            defaults.classes[defaults.len] = COMMON;
            defaults.len += 1;
        }
        if matches!(tag, Tag::Thead | Tag::Tbody | Tag::Tfoot | Tag::Tr | Tag::Td | Tag::Th)
            && ["align", "valign"].iter().any(|name| matcher.attribute_of(node, name).is_some())
        {
            defaults.classes[defaults.len] = ALIGNED;
            defaults.len += 1;
        }
        let mut size = |name| matcher.attribute_of(node, name).and_then(dimension);
        match tag {
            Tag::Svg | Tag::Table | Tag::Td | Tag::Th => {
                defaults.hints.extend(size("width").map(Declaration::width));
                defaults.hints.extend(size("height").map(Declaration::height));
            }
            // Preflight's `height: auto` beats an image's `height`.
            Tag::Img | Tag::Col | Tag::Colgroup => {
                defaults.hints.extend(size("width").map(Declaration::width))
            }
            Tag::Input => {
                defaults.toggle = match matcher.attribute_of(node, "type") {
                    Some("checkbox") => Some(Toggle::Checkbox),
                    Some("radio") => Some(Toggle::Radio),
                    _ => None,
                }
            }
            _ => {}
        }
        defaults
    }

    pub fn classes(&self) -> &[Classes] {
        &self.classes[..self.len]
    }

    pub fn hints(&self) -> &[Declaration] {
        &self.hints
    }
}

/// The value of a `width` or `height` attribute.
fn dimension(text: &str) -> Option<Length> {
    let text = text.trim();
    let number = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '%');
    let unit = &text[number.len()..];
    let number = number.parse().ok().filter(|number| *number >= 0.0)?;
    match unit {
        "" | "px" => Some(px(number)),
        "%" => Some(percent(number)),
        "em" => Some(em(number)),
        "rem" => Some(px(number * 16.0)),
        "pt" => Some(px(number / 0.75)),
        _ => None,
    }
}
