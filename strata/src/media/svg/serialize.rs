//! An `<svg>` and its computed styles, as XML for resvg.
//!
//! Attributes go over as they are. What classes have set goes into a `style` attribute, which beats
//! them, as it does in a browser. An inherited property counts as set where it differs from the
//! parent's value.

use std::fmt::{self, Display, Write};

use strata_layout::NodeId;
use strata_style::{
    ComputedStyle, Tag,
    geom::Size,
    types::{Color, Display as Shown, FontFamily, FontStyle, SvgPaint, Visibility},
};

use super::path_length;
use crate::{
    document::Document,
    media::natural::{DEFAULT_SIZE, view_box_size},
};

pub(super) struct Writer<'a> {
    document: &'a Document,
    out: &'a mut String,
    /// What percentages in transforms refer to.
    view_box: Size,
    has_text: bool,
    /// The ids that what was written has, and those that it refers to.
    defined: Vec<&'a str>,
    referenced: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    /// Writes all that follows `<svg width=… height=…`, except for the closing tag.
    pub fn root(document: &'a Document, root: NodeId, out: &'a mut String) -> Self {
        let view_box = view_box_size(document.attribute(root, "viewBox")).unwrap_or(DEFAULT_SIZE);
        let has_text =
            document.subtree(root).any(|node| document.tree.tag(node) == Some(Tag::Text));
        let mut writer =
            Self { document, out, view_box, has_text, defined: Vec::new(), referenced: Vec::new() };
        // Writing to a `String` can't fail.
        _ = writer.attributes(root, true);
        document.tree.children(root).for_each(|child| _ = writer.node(child));
        writer
    }

    /// Takes an id that is referred to but not defined.
    pub fn pop_missing(&mut self) -> Option<&'a str> {
        let missing =
            std::iter::from_fn(|| self.referenced.pop()).find(|id| !self.defined.contains(id))?;
        self.defined.push(missing);
        Some(missing)
    }

    /// Adds an element of another `<svg>`, for this one to refer to.
    pub fn define(&mut self, node: NodeId) {
        self.out.push_str("<defs>");
        _ = self.node(node);
        self.out.push_str("</defs>");
    }

    fn node(&mut self, node: NodeId) -> fmt::Result {
        let tree = &self.document.tree;
        if let Some(text) = tree.text(node) {
            return write!(self.out, "{}", Escaped(text));
        }
        let Some(tag) = tree.tag(node).filter(|tag| tag.is_svg()) else { return Ok(()) };
        write!(self.out, "<{}", tag.name())?;
        self.attributes(node, false)?;
        tree.children(node).try_for_each(|child| self.node(child))?;
        write!(self.out, "</{}>", tag.name())
    }

    /// Writes an element's attributes, and the `>` after them.
    fn attributes(&mut self, node: NodeId, is_root: bool) -> fmt::Result {
        let document = self.document;
        let style = document.tree.style(node);
        let matrix = style.transform_matrix(self.view_box).filter(|_| !is_root);
        for (name, value) in
            document.element(node).into_iter().flat_map(|element| element.attributes())
        {
            let name = match name {
                "id" => {
                    self.defined.push(value);
                    name
                }
                "xlink:href" if document.attribute(node, "href").is_none() => "href",
                "width" | "height" | "x" | "y" if is_root => continue,
                "transform" if matrix.is_some() => continue,
                "xml:space" => name,
                _ if name.contains(':') || is_inert(name) || is_out_of_range(name, value) => {
                    continue;
                }
                _ => name,
            };
            if name != "id" || !is_root {
                write!(self.out, " {name}=\"{}\"", Escaped(value))?;
            }
            self.referenced.extend(reference(name, value));
        }
        if let Some(matrix) = matrix {
            let [a, b, c, d, e, f] = matrix.to_cols_array();
            // The attribute is the `transform` property, which `rotate` and the like add to.
            let own =
                document.attribute(node, "transform").filter(|_| style.transform().is_empty());
            let own = Escaped(own.unwrap_or_default());
            write!(self.out, " transform=\"matrix({a} {b} {c} {d} {e} {f}) {own}\"")?;
        }
        self.out.push_str(" style=\"");
        let parent = document.tree.parent(node).map_or(style, |parent| document.tree.style(parent));
        self.inherited(style, parent, |name| is_root && document.attribute(node, name).is_none())?;
        if !is_root {
            self.own(style)?;
            self.measured_dashes(node, style)?;
        }
        self.out.write_str("\">")
    }

    /// `starts_here` says whether resvg has no other way to know a property's value.
    fn inherited(
        &mut self,
        style: &ComputedStyle,
        parent: &ComputedStyle,
        starts_here: impl Fn(&str) -> bool,
    ) -> fmt::Result {
        macro_rules! property {
            ($name:literal, $get:ident, $value:pat => $($text:tt)*) => {
                if style.$get() != parent.$get() || starts_here($name) {
                    if let Some($value) = Some(style.$get()) {
                        write!(self.out, "{}:{};", $name, format_args!($($text)*))?;
                    }
                }
            };
        }
        property!("color", color, color => "{}", Css(color));
        property!("fill", fill, Some(paint) => "{}", Css(paint));
        property!("stroke", stroke, Some(paint) => "{}", Css(paint));
        property!("stroke-width", stroke_width, Some(width) => "{width}");
        property!("fill-opacity", fill_opacity, Some(opacity) => "{opacity}");
        property!("fill-rule", fill_rule, Some(rule) => "{}", rule.name());
        property!("clip-rule", clip_rule, Some(rule) => "{}", rule.name());
        property!("stroke-opacity", stroke_opacity, Some(opacity) => "{opacity}");
        property!("stroke-linecap", stroke_linecap, Some(cap) => "{}", cap.name());
        property!("stroke-linejoin", stroke_linejoin, Some(join) => "{}", join.name());
        property!("stroke-miterlimit", stroke_miterlimit, Some(limit) => "{limit}");
        property!("stroke-dasharray", stroke_dasharray, dashes @ [_, ..] => "{}", Css(dashes));
        property!("stroke-dashoffset", stroke_dashoffset, Some(offset) => "{offset}");
        if style.visibility() != parent.visibility() {
            let is_visible = style.visibility() == Visibility::Visible;
            self.out.push_str(if is_visible {
                "visibility:visible;"
            } else {
                "visibility:hidden;"
            });
        }
        // Leaving these out lets an icon be the same drawing at any font size.
        if self.has_text {
            property!("font-size", font_size, size => "{size}px");
            property!("font-weight", font_weight, weight => "{}", weight.0);
            property!("font-family", font_family, families => "{}", Css(families));
            property!("letter-spacing", letter_spacing, spacing => "{spacing}px");
            property!("font-style", font_style, slant => "{}", Css(slant));
        }
        Ok(())
    }

    /// Restates dashes that count in shares of a `pathLength`, which resvg does not know.
    fn measured_dashes(&mut self, node: NodeId, style: &ComputedStyle) -> fmt::Result {
        let document = self.document;
        let Some(unit) = path_length::unit(document, node) else { return Ok(()) };
        let stated = |name| document.ancestry(node).find_map(|node| document.attribute(node, name));
        let numbers = |name| path_length::numbers(stated(name).unwrap_or_default());
        let mut dashes = style.stroke_dasharray().to_vec();
        if dashes.is_empty() {
            dashes = numbers("stroke-dasharray");
        }
        dashes.iter_mut().for_each(|length| *length *= unit);
        let offset = style.stroke_dashoffset().or(numbers("stroke-dashoffset").pop());
        let (dashes, offset) = (Css(&dashes[..]), offset.unwrap_or(0.0) * unit);
        write!(self.out, "stroke-dashoffset:{offset};stroke-dasharray:{dashes};")
    }

    /// The properties that are not inherited. The root's are its box's.
    fn own(&mut self, style: &ComputedStyle) -> fmt::Result {
        if style.opacity() != 1.0 {
            write!(self.out, "opacity:{};", style.opacity())?;
        }
        if let Some(color) = style.stop_color() {
            write!(self.out, "stop-color:{};", Css(color))?;
        }
        if let Some(opacity) = style.stop_opacity() {
            write!(self.out, "stop-opacity:{opacity};")?;
        }
        if style.display() == Shown::None {
            self.out.push_str("display:none;");
        }
        Ok(())
    }
}

/// Whether resvg has no use for it. Leaving it out lets more icons be the same drawing.
fn is_inert(name: &str) -> bool {
    matches!(name, "xmlns" | "role" | "focusable" | "tabindex")
        || name.starts_with("aria-")
        || name.starts_with("data-")
}

/// Whether it has a number that overflows the rasteriser. The attribute then counts as invalid.
fn is_out_of_range(name: &str, value: &str) -> bool {
    let is_wild = |number: &str| number.parse::<f32>().is_ok_and(|n| n.is_nan() || n.abs() > 1e12);
    match name {
        "d" if super::arcs::has_endless_arc(value) => true,
        "d" | "points" => value.split(|c| !matches!(c, '0'..='9' | '.' | 'e' | 'E')).any(is_wild),
        _ => is_wild(value),
    }
}

/// The id in `href="#id"` or `fill="url(#id)"`.
fn reference<'a>(name: &str, value: &'a str) -> Option<&'a str> {
    let url = match name {
        "href" => value,
        _ => value.trim_start().strip_prefix("url(")?.split(')').next()?,
    };
    url.trim_matches([' ', '"', '\'']).strip_prefix('#')
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_special = |c| matches!(c, '<' | '>' | '&' | '"' | '\0'..'\t' | '\u{b}'..' ' | '\u{fffe}' | '\u{ffff}');
        for part in self.0.split_inclusive(is_special) {
            match part.char_indices().next_back().filter(|&(_, last)| is_special(last)) {
                Some((at, last @ ('<' | '>' | '&' | '"'))) => {
                    write!(f, "{}&#{};", &part[..at], last as u32)?
                }
                // XML has no way to write these.
                Some((at, _)) => write!(f, "{} ", &part[..at])?,
                None => f.write_str(part)?,
            }
        }
        Ok(())
    }
}

/// A computed value, as CSS.
struct Css<T>(T);

impl Display for Css<Color> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes(self.0.to_array()))
    }
}

impl Display for Css<SvgPaint> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            SvgPaint::None => f.write_str("none"),
            SvgPaint::CurrentColor => f.write_str("currentColor"),
            SvgPaint::Color(color) => Css(color).fmt(f),
        }
    }
}

impl Display for Css<&[f32]> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|length| write!(f, "{length} "))
    }
}

impl Display for Css<FontStyle> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 == FontStyle::Normal { "normal" } else { "italic" })
    }
}

impl Display for Css<&[FontFamily]> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for family in self.0 {
            match family {
                FontFamily::SansSerif => f.write_str("sans-serif,")?,
                FontFamily::Serif => {
                    f.write_str("'Times New Roman','Liberation Serif','DejaVu Serif',")?
                }
                FontFamily::Monospace => f.write_str("monospace,")?,
                FontFamily::Named(name) => write!(f, "'{}',", Escaped(name))?,
            }
        }
        f.write_str("sans-serif")
    }
}
