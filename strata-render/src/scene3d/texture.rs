//! Images on surfaces, and how they are sampled.

use std::fmt;
use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::color::{LINEAR_FROM_BYTE, byte_from_linear};
use crate::image::{ImageFile, ImageFileError};

/// An image with its mipmaps. Clones share the pixels, and only clones are equal.
#[derive(Clone)]
pub struct Texture(pub(crate) Arc<Mipmaps>);

pub(crate) struct Mipmaps {
    pub levels: Vec<Level>,
    pub encoding: Encoding,
}

pub(crate) struct Level {
    pub size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
}

/// What the bytes of a [`Texture`] stand for. Alpha is always linear, and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// Colours.
    Srgb,
    /// Data, such as normals or roughness.
    Linear,
}

/// Why an image could not become a texture or an environment.
#[derive(Debug, thiserror::Error)]
pub enum TextureError {
    /// The size and the number of pixels disagree, or there are none.
    #[error("{count} pixels do not make a {width}x{height} image")]
    Size {
        /// The stated width.
        width: u32,
        /// The stated height.
        height: u32,
        /// The number of pixels given.
        count: usize,
    },
    /// The file is broken, too large, or in an unknown format.
    #[error(transparent)]
    Decode(#[from] ImageFileError),
}

impl TextureError {
    pub(super) fn check_size([width, height]: [u32; 2], count: usize) -> Result<(), Self> {
        let sound = count > 0 && count as u64 == u64::from(width) * u64::from(height);
        if sound { Ok(()) } else { Err(Self::Size { width, height, count }) }
    }
}

impl Texture {
    /// A texture from rows of RGBA pixels, top first.
    pub fn new(
        size: [u32; 2],
        texels: Vec<[u8; 4]>,
        encoding: Encoding,
    ) -> Result<Self, TextureError> {
        TextureError::check_size(size, texels.len())?;
        let mut levels = vec![Level { size, texels }];
        while let Some(last) = levels.last().filter(|last| last.size != [1, 1]) {
            levels.push(last.halved(encoding));
        }
        Ok(Self(Arc::new(Mipmaps { levels, encoding })))
    }

    /// A texture from the bytes of a PNG, JPEG, WebP or GIF file.
    pub fn decode(file: &[u8], encoding: Encoding) -> Result<Self, TextureError> {
        let (size, bytes) = ImageFile::open(file)?.decode()?;
        Self::new(size, bytes.as_chunks().0.to_vec(), encoding)
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.0.levels[0].size
    }

    /// The linear RGBA at `uv`, where `dx` and `dy` are the steps to the neighbouring pixels' `uv`.
    /// It filters as WebGPU does.
    pub(crate) fn sample(&self, sampler: Sampler, uv: Vec2, dx: Vec2, dy: Vec2) -> Vec4 {
        let Mipmaps { levels, encoding } = &*self.0;
        let size = glam::UVec2::from(self.size()).as_vec2();
        let footprint = (dx * size).length_squared().max((dy * size).length_squared());
        let at = |level: usize, filter| {
            levels[level.min(levels.len() - 1)].sample(*encoding, sampler.wrap, filter, uv)
        };
        if footprint <= 1.0 {
            return at(0, sampler.magnify);
        }
        let detail = (0.5 * footprint.log2()).min(32.0);
        match sampler.mipmap {
            None => at(0, sampler.minify),
            Some(Filter::Nearest) => at((detail + 0.5) as usize, sampler.minify),
            Some(Filter::Linear) => {
                let level = detail as usize;
                at(level, sampler.minify).lerp(at(level + 1, sampler.minify), detail - level as f32)
            }
        }
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Texture").field(&self.size()).field(&self.0.encoding).finish()
    }
}

impl Level {
    #[inline]
    fn texel(&self, encoding: Encoding, x: u32, y: u32) -> Vec4 {
        let bytes = self.texels[y as usize * self.size[0] as usize + x as usize];
        let [r, g, b, a] = bytes.map(usize::from);
        match encoding {
            Encoding::Linear => Vec4::from(bytes.map(f32::from)) * (1.0 / 255.0),
            Encoding::Srgb => {
                let table = &*LINEAR_FROM_BYTE;
                Vec4::new(table[r], table[g], table[b], a as f32 * (1.0 / 255.0))
            }
        }
    }

    fn sample(&self, encoding: Encoding, wrap: [Wrap; 2], filter: Filter, uv: Vec2) -> Vec4 {
        let place = uv * glam::UVec2::from(self.size).as_vec2();
        let column = |x: i32| wrap[0].apply(x, self.size[0]);
        let row = |y: i32| wrap[1].apply(y, self.size[1]);
        if filter == Filter::Nearest {
            let cell = place.floor().as_ivec2();
            return self.texel(encoding, column(cell.x), row(cell.y));
        }
        let corner = (place - 0.5).floor();
        let (blend, cell) = (place - 0.5 - corner, corner.as_ivec2());
        let (left, right) = (column(cell.x), column(cell.x.wrapping_add(1)));
        let across =
            |y| self.texel(encoding, left, y).lerp(self.texel(encoding, right, y), blend.x);
        across(row(cell.y)).lerp(across(row(cell.y.wrapping_add(1))), blend.y)
    }

    fn halved(&self, encoding: Encoding) -> Self {
        let size = self.size.map(|side| (side / 2).max(1));
        let step = glam::UVec2::from(size).as_vec2().recip();
        let mut texels = Vec::with_capacity(size[0] as usize * size[1] as usize);
        for y in 0..size[1] {
            texels.extend((0..size[0]).map(|x| {
                let uv = (Vec2::new(x as f32, y as f32) + 0.5) * step;
                let mean = self.sample(encoding, [Wrap::Clamp; 2], Filter::Linear, uv).to_array();
                let mut bytes = mean.map(|channel| (channel * 255.0 + 0.5) as u8);
                if encoding == Encoding::Srgb {
                    (0..3).for_each(|channel| bytes[channel] = byte_from_linear(mean[channel]));
                }
                bytes
            }));
        }
        Self { size, texels }
    }
}

/// How a [`Texture`] is read between and beyond its pixels. The default repeats, and filters smoothly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// What lies beyond the edges, across and down.
    pub wrap: [Wrap; 2],
    /// The filter where a texel covers more than a pixel.
    pub magnify: Filter,
    /// The filter where it covers less.
    pub minify: Filter,
    /// The filter between mipmaps, or `None` to use none.
    pub mipmap: Option<Filter>,
}

impl Default for Sampler {
    fn default() -> Self {
        let smooth = Filter::Linear;
        Self { wrap: [Wrap::Repeat; 2], magnify: smooth, minify: smooth, mipmap: Some(smooth) }
    }
}

/// How neighbouring texels combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest one wins.
    Nearest,
    /// They blend.
    Linear,
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The texture again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The pixels at the edge.
    Clamp,
}

impl Wrap {
    #[inline]
    fn apply(self, index: i32, size: u32) -> u32 {
        if (index as u32) < size {
            return index as u32;
        }
        let size = size as i32;
        (match self {
            Self::Repeat => index.rem_euclid(size),
            Self::Clamp => index.clamp(0, size - 1),
            Self::Mirror => {
                let folded = index.rem_euclid(2 * size);
                folded.min(2 * size - 1 - folded)
            }
        }) as u32
    }
}
