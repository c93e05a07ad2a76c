//! Pictures: `<img>`, background images and inline `<svg>`.
//!
//! An `<img>`'s `src` is a path, a `data:` URL, or the bytes of a file:
//!
//! ```
//! use strata::prelude::*;
//!
//! let logo: Vec<u8> = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" />"#.into();
//! let view = rsx! { <img src="assets/photo.jpg" alt="The team"> <img src={logo} alt=""> };
//! ```

mod decode;
mod fonts;
mod images;
mod inline;
mod library;
mod serialize;
mod source;
mod vector;

use std::sync::Arc;

use strata_layout::NodeId;

use fonts::SvgFonts;
use images::Images;
use inline::InlineSvgs;

use crate::document::Document;

/// The pictures of one document.
#[derive(Default)]
pub(crate) struct Media {
    images: Images,
    svgs: InlineSvgs,
    fonts: Option<Arc<SvgFonts>>,
}

impl Media {
    /// Starts loading what new or changed `<img>`s name, and shows what has arrived. It may add
    /// nodes, so it goes before restyling.
    pub fn load_images(&mut self, document: &mut Document) {
        self.images.update(document, &mut |document| SvgFonts::of(document, &mut self.fonts));
    }

    /// Redraws each `<svg>` in which something changed. It reads styles, so it goes after restyling.
    pub fn draw_svgs(&mut self, document: &mut Document, restyled: &[NodeId]) {
        self.svgs
            .update(document, restyled, &mut |document| SvgFonts::of(document, &mut self.fonts));
    }

    /// Starts loading the backgrounds and masks that painting found it needs. Returns whether
    /// any was there already, so that painting again shows it.
    pub fn fetch_backgrounds(&mut self, document: &mut Document) -> bool {
        self.images.fetch(document, &mut |document| SvgFonts::of(document, &mut self.fonts))
    }
}

/// Gives the document's fonts as they are now. Most frames don't ask.
type GetFonts<'a> = &'a mut dyn FnMut(&Document) -> Arc<SvgFonts>;
