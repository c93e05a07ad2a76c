//! From a file's bytes to a picture. This runs off the app's thread.

use std::{fs::File, io::Read, path::Path};

use strata_layout::Replaced;
use strata_render::image::{Image, ImageFile, ImageFileError, ImageSource};
use strata_style::geom::Size;

use super::svg::{self, SvgFonts};

const LARGEST_SVG: u64 = 64 << 20;

#[derive(Clone)]
pub(super) struct Picture {
    pub image: ImageSource,
    pub natural: Replaced,
    /// Roughly the bytes that it keeps.
    pub weight: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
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
    #[error("it is larger than the limit of {0}")]
    TooManyBytes(&'static str),
    #[error("{0}")]
    Raster(#[from] ImageFileError),
    #[error("it has no pixels")]
    Empty,
    #[error("{0}")]
    Svg(String),
    #[error("its decoder failed")]
    Crashed,
}

/// Reads a file, refusing from its length and first bytes what could only be too large.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    // Opening a pipe, or reading a device, may never end.
    let length =
        Some(path.metadata()?).filter(|about| about.is_file()).ok_or(Error::NotAFile)?.len();
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(256).read_to_end(&mut bytes)?;
    match image::guess_format(&bytes) {
        Ok(_) if length > ImageFile::MAX_BYTES => return Err(Error::TooManyBytes("1 GB")),
        Err(_) if length > LARGEST_SVG => return Err(Error::TooManyBytes("64 MiB for SVG")),
        _ => file.take(length).read_to_end(&mut bytes)?,
    };
    Ok(bytes)
}

pub(super) fn decode(bytes: &[u8], fonts: &SvgFonts) -> Result<Picture, Error> {
    let ([width, height], pixels) = match ImageFile::open(bytes) {
        Err(ImageFileError::UnknownFormat) => return svg::decode(bytes, fonts),
        file => file?.decode_upright()?,
    };
    Ok(Picture {
        weight: pixels.len(),
        image: Image::from_rgba(width, height, pixels).map_err(|_| Error::Empty)?.into(),
        natural: Size::new(width as f32, height as f32).into(),
    })
}

/// The text of what may be an SVG file.
pub(super) fn markup(bytes: &[u8]) -> Result<&str, Error> {
    if bytes.len() as u64 > LARGEST_SVG {
        return Err(Error::TooManyBytes("64 MiB for SVG"));
    }
    let text = str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}').trim_start());
    text.ok().filter(|text| text.starts_with('<')).ok_or(Error::UnknownFormat)
}
