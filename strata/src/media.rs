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
mod images;
mod library;
mod natural;
mod source;
#[cfg_attr(not(feature = "svg"), path = "media/no_svg.rs")]
mod svg;

use strata_layout::NodeId;
use strata_render::image::ImageSource;

#[cfg(feature = "3d")]
pub(crate) use decode::read as read_image;
use images::Images;
use source::Source;
use svg::{FontCache, InlineSvgs};

use crate::{
    document::{Document, Host},
    reactive::{Live, signal, use_context},
};

/// The pictures of one document.
#[derive(Default)]
pub(crate) struct Media {
    images: Images,
    svgs: InlineSvgs,
    fonts: FontCache,
}

impl Media {
    /// Starts loading what new or changed `<img>`s name, and shows what has arrived. It may add
    /// nodes, so it goes before restyling.
    pub fn load_images(&mut self, document: &mut Document) {
        self.images.update(document, &mut self.fonts);
    }

    /// Redraws each `<svg>` in which something changed. It reads styles, so it goes after restyling.
    pub fn draw_svgs(&mut self, document: &mut Document, restyled: &[NodeId]) {
        self.svgs.update(document, restyled, &mut self.fonts);
    }

    /// Starts loading the backgrounds and masks that painting found it needs. Returns whether
    /// any was there already, so that painting again shows it.
    pub fn fetch_backgrounds(&mut self, document: &mut Document) -> bool {
        self.images.fetch(document, &mut self.fonts)
    }
}

/// Loads a picture from a path or a `data:` URL, off the app's thread, under the limits of an
/// `<img>`. The value is `None` until it has arrived, and stays so after a failure is reported.
#[track_caller]
pub fn load_image(source: &str) -> Live<Option<ImageSource>> {
    let image = signal(None);
    let fonts = use_context::<Host>().map(|host| host.document().tree.fonts().clone());
    let fonts = FontCache::default().get(&fonts.unwrap_or_default());
    library::load(Source::new(source), fonts, move |picture| {
        image.set(picture.map(|found| found.image))
    });
    image.live()
}
