//! Pictures for [`DrawImage`](crate::compositor::DrawCommand::DrawImage).
//!
//! A picture never changes, and is equal only to its clones. The backends keep what they derive
//! from it, such as textures and smaller copies, under that identity.
//!
//! ```
//! use strata_render::image::Image;
//!
//! let image = Image::from_rgba(1, 1, vec![255, 0, 0, 128])?;
//! assert_eq!(image.pixel(0, 0), [128, 0, 0, 128]);
//! # Ok::<(), strata_render::image::ImageSizeError>(())
//! ```

mod file;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::{Affine2, Vec2};

pub use file::{ImageFile, ImageFileError};

/// A pixel's red, green, blue and alpha. The colour is sRGB, multiplied by the alpha.
pub type Pixel = [u8; 4];

/// The identity of a picture, unique in the process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImageId(u64);

impl ImageId {
    fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The bytes given for an [`Image`] do not fit its size.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{bytes} bytes are not a picture of {width}x{height} RGBA pixels")]
pub struct ImageSizeError {
    width: u32,
    height: u32,
    bytes: usize,
}

/// Shared pixels, at least one. Cloning is cheap.
#[derive(Clone)]
pub struct Image(Arc<Pixels>);

struct Pixels {
    id: ImageId,
    width: u32,
    height: u32,
    bytes: Vec<u8>,
    halved: OnceLock<Image>,
}

impl Image {
    /// Takes rows of RGBA bytes, top first, whose colours are not yet multiplied by their alpha.
    pub fn from_rgba(width: u32, height: u32, mut bytes: Vec<u8>) -> Result<Self, ImageSizeError> {
        for [colors @ .., alpha] in bytes.as_chunks_mut::<4>().0 {
            *colors = colors.map(|color| multiply(color, *alpha));
        }
        Self::from_premultiplied(width, height, bytes)
    }

    /// Takes rows of RGBA bytes, top first, whose colours are multiplied by their alpha.
    pub fn from_premultiplied(
        width: u32,
        height: u32,
        bytes: Vec<u8>,
    ) -> Result<Self, ImageSizeError> {
        if bytes.is_empty() || bytes.len() as u128 != 4 * u128::from(width) * u128::from(height) {
            return Err(ImageSizeError { width, height, bytes: bytes.len() });
        }
        let (id, halved) = (ImageId::next(), OnceLock::new());
        Ok(Self(Arc::new(Pixels { id, width, height, bytes, halved })))
    }

    /// Asks a function for each pixel, row by row. A side of 0 counts as 1.
    pub(crate) fn from_fn(
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> Pixel,
    ) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        let (id, halved) = (ImageId::next(), OnceLock::new());
        Self(Arc::new(Pixels { id, width, height, bytes: pixels.into_flattened(), halved }))
    }

    /// The identity that this picture shares with its clones.
    pub fn id(&self) -> ImageId {
        self.0.id
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// The rows, top first.
    pub fn pixels(&self) -> &[Pixel] {
        self.0.bytes.as_chunks().0
    }

    /// One pixel. A place past an edge reads the pixel at that edge.
    pub fn pixel(&self, x: u32, y: u32) -> Pixel {
        let (x, y) = (x.min(self.width() - 1), y.min(self.height() - 1));
        self.pixels()[y as usize * self.width() as usize + x as usize]
    }

    /// The next smaller mipmap level, made on first use.
    pub(crate) fn halved(&self) -> &Image {
        self.0.halved.get_or_init(|| {
            let (width, height) = (self.width().div_ceil(2), self.height().div_ceil(2));
            Self::from_fn(width, height, |x, y| {
                let mut sum = glam::Vec4::splat(0.5);
                for (row, row_share) in covered(y, height, self.height()) {
                    for (column, share) in covered(x, width, self.width()) {
                        let pixel = self.pixel(column, row).map(f32::from);
                        sum += glam::Vec4::from(pixel) * (share * row_share);
                    }
                }
                sum.to_array().map(|channel| channel as u8)
            })
        })
    }
}

/// The old pixels under one new pixel, each with its share, when a side shrinks from `old` to `new`.
fn covered(index: u32, new: u32, old: u32) -> impl Iterator<Item = (u32, f32)> {
    let step = old as f32 / new as f32;
    let (start, end) = (index as f32 * step, (index + 1) as f32 * step);
    (start as u32..end.ceil() as u32)
        .map(move |at| (at, (end.min(at as f32 + 1.0) - start.max(at as f32)) / step))
}

/// The product of two fractions of 255, rounded to the nearest.
#[inline(always)]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width(), self.height())
    }
}

/// A picture that can draw itself at any size.
pub trait Rasterize: Send + Sync + 'static {
    /// Draws the whole picture, stretched over this many device pixels. `None` draws nothing.
    ///
    /// The answer is cached, so it must depend on the size alone.
    fn rasterize(&self, width: u32, height: u32) -> Option<Image>;

    /// Draws the picture stretched over `size` and then moved by `transform`, on `pixels` device
    /// pixels. With `None`, the upright picture is resampled instead, which is softer.
    fn rasterize_turned(
        &self,
        _size: Vec2,
        _transform: Affine2,
        _pixels: [u32; 2],
    ) -> Option<Image> {
        None
    }
}

/// A shared picture without a resolution, such as an SVG. Cloning is cheap.
#[derive(Clone)]
pub struct VectorImage {
    id: ImageId,
    picture: Arc<dyn Rasterize>,
}

impl VectorImage {
    /// Gives a picture an identity. Clones of the result share their rasterisations.
    pub fn new(picture: impl Rasterize) -> Self {
        Self { id: ImageId::next(), picture: Arc::new(picture) }
    }

    /// The identity that this picture shares with its clones.
    pub fn id(&self) -> ImageId {
        self.id
    }

    /// See [`Rasterize::rasterize`].
    pub(crate) fn rasterize(&self, width: u32, height: u32) -> Option<Image> {
        self.picture.rasterize(width, height)
    }

    pub(crate) fn rasterize_turned(
        &self,
        size: Vec2,
        transform: Affine2,
        pixels: [u32; 2],
    ) -> Option<Image> {
        self.picture.rasterize_turned(size, transform, pixels)
    }
}

impl PartialEq for VectorImage {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for VectorImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("VectorImage")
    }
}

/// A picture of either kind.
#[derive(Debug, Clone, PartialEq)]
pub enum ImageSource {
    /// Pixels, which are filtered to the size at which they are drawn.
    Raster(Image),
    /// A drawing, which is rasterised at the size at which it is drawn.
    Vector(VectorImage),
}

impl From<Image> for ImageSource {
    fn from(image: Image) -> Self {
        Self::Raster(image)
    }
}

impl From<VectorImage> for ImageSource {
    fn from(image: VectorImage) -> Self {
        Self::Vector(image)
    }
}
