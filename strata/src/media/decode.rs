//! From a file's bytes to a picture. This runs off the app's thread.

use std::{
    fs::File,
    io::{Cursor, Read},
    path::Path,
};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};
use resvg::usvg::{self, roxmltree};
use strata_layout::Replaced;
use strata_render::image::{Image, ImageSource};
use strata_style::geom::Size;

use super::{fonts::SvgFonts, vector};

const LONGEST_SIDE: u32 = 32_768;
const MOST_PIXELS: u64 = 256_000_000;
const LARGEST_SVG: usize = 64 << 20;
/// No picture within the limits needs more.
const LARGEST_FILE: u64 = 4 * MOST_PIXELS + (1 << 20);

#[derive(Clone)]
pub(super) struct Picture {
    pub image: ImageSource,
    pub natural: Replaced,
    /// Roughly the bytes that it keeps.
    pub weight: usize,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("{0}")]
    Read(#[from] std::io::Error),
    #[error("it is not a regular file")]
    NotAFile,
    #[error("only files and `data:` URLs are loaded; fetch it yourself and give its bytes")]
    Remote,
    #[error("its base64 is invalid")]
    Base64(#[from] base64::DecodeError),
    #[error("it is not PNG, JPEG, WebP, GIF or SVG")]
    UnknownFormat,
    #[error("it is {0}x{1}, and the limits are 32,768 pixels a side and 256 megapixels")]
    TooManyPixels(u32, u32),
    #[error("it is larger than the limit of {0}")]
    TooManyBytes(&'static str),
    #[error("{0}")]
    Raster(#[from] image::ImageError),
    #[error("it has no pixels")]
    Empty,
    #[error("{0}")]
    Xml(#[from] roxmltree::Error),
    #[error("{0}")]
    Svg(#[from] usvg::Error),
    #[error("its decoder failed")]
    Crashed,
}

/// Reads a file, refusing from its length and first bytes what could only be too large.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    // Opening a pipe, or reading a device, may never end.
    let length =
        Some(path.metadata()?).filter(|about| about.is_file()).ok_or(Error::NotAFile)?.len();
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(256).read_to_end(&mut bytes)?;
    match image::guess_format(&bytes) {
        Ok(_) if length > LARGEST_FILE => return Err(Error::TooManyBytes("1 GB")),
        Err(_) if length > LARGEST_SVG as u64 => return Err(Error::TooManyBytes("64 MiB for SVG")),
        _ => file.take(length).read_to_end(&mut bytes)?,
    };
    Ok(bytes)
}

pub(super) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    let fits =
        width.max(height) <= LONGEST_SIDE && u64::from(width) * u64::from(height) <= MOST_PIXELS;
    fits.then_some(()).ok_or(Error::TooManyPixels(width, height))
}

pub(super) fn decode(bytes: &[u8], fonts: &SvgFonts) -> Result<Picture, Error> {
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    match image::guess_format(bytes) {
        Ok(format @ (Png | Jpeg | WebP | Gif)) => raster(bytes, format),
        Ok(_) => Err(Error::UnknownFormat),
        Err(_) => {
            let (tree, Root { natural, keeps_shape }) = svg_tree(bytes, fonts)?;
            let image = vector::file_picture(tree, keeps_shape).into();
            Ok(Picture { image, natural, weight: 4 * bytes.len() })
        }
    }
}

fn raster(bytes: &[u8], format: ImageFormat) -> Result<Picture, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MOST_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut decoded = DynamicImage::from_decoder(decoder)?;
    decoded.apply_orientation(orientation);
    let (width, height, pixels) =
        (decoded.width(), decoded.height(), decoded.into_rgba8().into_raw());
    Ok(Picture {
        weight: pixels.len(),
        image: Image::from_rgba(width, height, pixels).map_err(|_| Error::Empty)?.into(),
        natural: Size::new(width as f32, height as f32).into(),
    })
}

/// What the root element of an SVG file says of its size.
pub(super) struct Root {
    natural: Replaced,
    keeps_shape: bool,
}

pub(super) fn svg_tree(bytes: &[u8], fonts: &SvgFonts) -> Result<(usvg::Tree, Root), Error> {
    if bytes.len() > LARGEST_SVG {
        return Err(Error::TooManyBytes("64 MiB for SVG"));
    }
    let text = str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}').trim_start());
    let text = text.ok().filter(|text| text.starts_with('<')).ok_or(Error::UnknownFormat)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text, options)?;
    let root = Some(xml.root_element())
        .filter(|root| root.has_tag_name("svg"))
        .ok_or(Error::UnknownFormat)?;
    let keeps_shape =
        root.has_attribute("viewBox") && root.attribute("preserveAspectRatio") != Some("none");
    let natural = vector::natural_size(|name| root.attribute(name), 16.0);
    Ok((vector::parse(&xml, fonts)?, Root { natural, keeps_shape }))
}
