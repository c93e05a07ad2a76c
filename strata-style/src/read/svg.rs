//! The properties of SVG shapes, whose lengths need no unit (SVG 2, 13).

use super::{Reader, opacity};
use crate::{compiled::Token, types::List};

pub(crate) fn svg_length(reader: &mut Reader) -> Option<Option<f32>> {
    reader.number().or_else(|| reader.length()).map(Some)
}

pub(crate) fn stroke_width(reader: &mut Reader) -> Option<Option<f32>> {
    Some(svg_length(reader)?.map(|width| width.max(0.0)))
}

pub(crate) fn svg_opacity(reader: &mut Reader) -> Option<Option<f32>> {
    opacity(reader).map(Some)
}

/// `none` is kept as `0`, which also draws a solid line, so that it overrides an attribute.
pub(crate) fn dashes(reader: &mut Reader) -> Option<List<f32>> {
    if reader.word("none") {
        return Some([0.0].into_iter().collect());
    }
    let dash = || {
        reader.skip(Token::Comma);
        stroke_width(reader)?
    };
    Some(std::iter::from_fn(dash).collect())
}
