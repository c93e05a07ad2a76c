//! Image files: which are read, and how large they may be.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};

const LONGEST_SIDE: u32 = 32_768;
const MOST_PIXELS: u64 = 256_000_000;

/// Why an [`ImageFile`] gave no pixels.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageFileError {
    /// Its first bytes are those of no format that Strata reads.
    #[error("it is not PNG, JPEG, WebP or GIF")]
    UnknownFormat,
    /// Its format has been left out of this build.
    #[error("{0} needs the cargo feature `image-formats` of strata")]
    NeedsFeature(&'static str),
    /// Its width and height are past the limits.
    #[error("it is {0}x{1}, and the limits are 32,768 pixels a side and 256 megapixels")]
    TooLarge(u32, u32),
    /// It is damaged.
    #[error(transparent)]
    Broken(#[from] image::ImageError),
}

/// A PNG, JPEG, WebP or GIF file whose header is sound and within the limits.
///
/// ```
/// use strata_render::image::{ImageFile, ImageFileError};
///
/// assert!(matches!(ImageFile::open(b"words"), Err(ImageFileError::UnknownFormat)));
/// ```
pub struct ImageFile<'a>(Box<dyn ImageDecoder + 'a>);

impl<'a> ImageFile<'a> {
    /// No file within the limits needs more bytes.
    pub const MAX_BYTES: u64 = 4 * MOST_PIXELS + (1 << 20);

    /// Recognises a file by its content, and reads no more than its header.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ImageFileError> {
        let format = image::guess_format(bytes).map_err(|_| ImageFileError::UnknownFormat)?;
        let name = match format {
            ImageFormat::Png => "PNG",
            ImageFormat::Jpeg => "JPEG",
            ImageFormat::WebP => "WebP",
            ImageFormat::Gif => "GIF",
            _ => return Err(ImageFileError::UnknownFormat),
        };
        if !format.reading_enabled() {
            return Err(ImageFileError::NeedsFeature(name));
        }
        let (mut reader, mut limits) =
            (ImageReader::with_format(Cursor::new(bytes), format), image::Limits::default());
        limits.max_alloc = Some(8 * MOST_PIXELS);
        reader.limits(limits);
        let decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > MOST_PIXELS {
            return Err(ImageFileError::TooLarge(width, height));
        }
        Ok(Self(Box::new(decoder)))
    }

    /// The width, the height and the rows of straight RGBA, as they are stored.
    pub fn decode(self) -> Result<([u32; 2], Vec<u8>), ImageFileError> {
        self.decode_turned(Orientation::NoTransforms)
    }

    /// Like [`decode`](Self::decode), but turned and mirrored as its EXIF data says.
    pub fn decode_upright(mut self) -> Result<([u32; 2], Vec<u8>), ImageFileError> {
        let orientation = self.0.orientation().unwrap_or(Orientation::NoTransforms);
        self.decode_turned(orientation)
    }

    fn decode_turned(
        self,
        orientation: Orientation,
    ) -> Result<([u32; 2], Vec<u8>), ImageFileError> {
        let mut decoded = DynamicImage::from_decoder(self.0)?;
        decoded.apply_orientation(orientation);
        Ok(([decoded.width(), decoded.height()], decoded.into_rgba8().into_raw()))
    }
}
