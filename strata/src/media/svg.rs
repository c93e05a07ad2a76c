//! SVG files and inline `<svg>`: all that needs resvg.

mod arcs;
mod fonts;
mod inline;
mod path_length;
mod serialize;
mod vector;

pub(super) use fonts::{FontCache, SvgFonts};
pub(super) use inline::InlineSvgs;
use resvg::usvg::{self, roxmltree};
use strata_layout::Replaced;

use super::{
    decode::{Error, Picture, markup},
    natural::natural_size,
};

impl From<roxmltree::Error> for Error {
    fn from(error: roxmltree::Error) -> Self {
        Self::Svg(error.to_string())
    }
}

impl From<usvg::Error> for Error {
    fn from(error: usvg::Error) -> Self {
        Self::Svg(error.to_string())
    }
}

pub(super) fn decode(bytes: &[u8], fonts: &SvgFonts) -> Result<Picture, Error> {
    let (tree, Root { natural, keeps_shape }) = read_tree(bytes, fonts, 0)?;
    let image = vector::file_picture(tree, keeps_shape).into();
    Ok(Picture { image, natural, weight: 4 * bytes.len() })
}

/// What the root element of an SVG file says of its size.
struct Root {
    natural: Replaced,
    keeps_shape: bool,
}

/// Parses a file that lies inside `outer` others.
fn read_tree(bytes: &[u8], fonts: &SvgFonts, outer: u32) -> Result<(usvg::Tree, Root), Error> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(markup(bytes)?, options)?;
    let root = Some(xml.root_element())
        .filter(|root| root.has_tag_name("svg"))
        .ok_or(Error::UnknownFormat)?;
    if xml.descendants().filter_map(|node| node.attribute("d")).any(arcs::has_endless_arc) {
        return Err(Error::Svg("a path has an arc with a radius over the limit of 1e21".into()));
    }
    let keeps_shape =
        root.has_attribute("viewBox") && root.attribute("preserveAspectRatio") != Some("none");
    let natural = natural_size(|name| root.attribute(name), 16.0);
    Ok((vector::parse(&xml, fonts, outer)?, Root { natural, keeps_shape }))
}
