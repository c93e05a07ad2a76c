//! Stands in for `svg` without that feature: `<svg>` is a compile error, and a file is reported.

use std::sync::Arc;

use strata_layout::{NodeId, text::Fonts};

use super::decode::{Error, Picture, markup};
use crate::document::Document;

pub(super) fn decode(bytes: &[u8], _: &SvgFonts) -> Result<Picture, Error> {
    markup(bytes)?;
    Err(Error::Svg("SVG needs the cargo feature `svg` of strata".into()))
}

#[derive(Default)]
pub(super) struct SvgFonts;

#[derive(Default)]
pub(super) struct FontCache(Arc<SvgFonts>);

impl FontCache {
    pub fn get(&mut self, _: &Fonts) -> Arc<SvgFonts> {
        self.0.clone()
    }
}

#[derive(Default)]
pub(super) struct InlineSvgs;

impl InlineSvgs {
    pub fn update(&mut self, _: &mut Document, _: &[NodeId], _: &mut FontCache) {}
}
