//! A frame's pixels.

use std::{fmt, path::Path};

use crate::{Error, Result};

/// A frame's pixels, as sRGB with premultiplied alpha. Equal pictures compare equal.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

impl Screenshot {
    pub(super) fn new(size: [u32; 2], pixels: Vec<[u8; 4]>) -> Self {
        Self { size, pixels }
    }

    /// The width in device pixels.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// The height in device pixels.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// Every pixel, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The red, green, blue and alpha of one device pixel.
    ///
    /// # Panics
    /// Outside the picture.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width() && y < self.height(), "({x}, {y}) is outside {self:?}");
        self.pixels[y as usize * self.width() as usize + x as usize]
    }

    /// Writes a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, [width, height], bytes) = (path.as_ref(), self.size, self.pixels.as_flattened());
        image::save_buffer_with_format(
            path,
            bytes,
            width,
            height,
            image::ColorType::Rgba8,
            image::ImageFormat::Png,
        )
        .map_err(|cause| Error::Save { path: path.to_owned(), cause: cause.to_string() })
    }
}

/// The size and a hash, which is what a failed comparison can usefully print.
impl fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hash = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &self.pixels);
        write!(f, "Screenshot({}x{}, {hash:016x})", self.width(), self.height())
    }
}
