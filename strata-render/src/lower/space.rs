//! The way from local coordinates to device pixels, and back.

use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

use super::{Outline, PixelRect, Sampling, edges, outline_coverage};

/// The coordinates that a quad is shaded in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Space {
    /// From device pixels.
    pub to_local: Affine2,
    /// The device pixels across one local unit, along each local axis.
    pub density: Vec2,
}

impl Space {
    pub const DEVICE: Self = Self { to_local: Affine2::IDENTITY, density: Vec2::ONE };

    /// The centre of a device pixel.
    #[inline]
    pub fn point(&self, x: i32, y: i32) -> Vec2 {
        self.to_local.transform_point2(Vec2::new(x as f32 + 0.5, y as f32 + 0.5))
    }

    /// The share of the device pixel around `point` that an outline covers.
    #[inline]
    pub fn coverage(&self, outline: &Outline, point: Vec2) -> f32 {
        outline_coverage(outline, point, self.to_local.matrix2, self.density)
    }
}

/// The product of the open transforms.
#[derive(Debug, Clone, Copy)]
pub struct Transform {
    pub to_device: Affine2,
    /// The space to shade in. A transform that only zooms and moves is folded into the geometry,
    /// which is then shaded in device space, where the backends are fastest.
    pub space: Space,
    /// What is folded into lengths.
    pub zoom: f32,
    /// What is folded into positions, after the zoom.
    pub shift: Vec2,
    folded: bool,
}

impl Transform {
    pub const IDENTITY: Self = Self {
        to_device: Affine2::IDENTITY,
        space: Space::DEVICE,
        zoom: 1.0,
        shift: Vec2::ZERO,
        folded: true,
    };

    /// Applies `inner` first. `None` if the result flattens everything.
    pub fn then(&self, inner: Affine2) -> Option<Self> {
        let mut to_device = self.to_device * inner;
        // Quarter turns and fractional scales leave noise, which would blur whole pixels.
        let tidy = |value: f32, noise: f32| {
            if (value - value.round()).abs() < noise { value.round() } else { value }
        };
        to_device.matrix2 = Mat2::from_cols_array(
            &to_device.matrix2.to_cols_array().map(|value| tidy(value, 1e-6)),
        );
        to_device.translation = to_device.translation.map(|value| tidy(value, 2e-3));
        if !to_device.is_finite() || !to_device.matrix2.determinant().is_normal() {
            return None;
        }
        let zoom = to_device.matrix2.x_axis.x;
        if zoom > 0.0 && to_device.matrix2 == Mat2::from_diagonal(Vec2::splat(zoom)) {
            return Some(Self { to_device, zoom, shift: to_device.translation, ..Self::IDENTITY });
        }
        let to_local = to_device.inverse();
        let density = row_lengths(to_local.matrix2).recip();
        let space = Space { to_local, density };
        (to_local.is_finite() && density.is_finite()).then_some(Self {
            to_device,
            space,
            folded: false,
            ..Self::IDENTITY
        })
    }

    /// Whether [`space`](Self::space) is the device's.
    pub fn is_folded(&self) -> bool {
        self.folded
    }

    /// Takes a local outline to [`space`](Self::space).
    #[inline]
    pub fn fold(&self, outline: Outline) -> Outline {
        outline.mapped(self.zoom, self.shift)
    }

    /// The pixels that edges in [`space`](Self::space) can touch.
    #[inline]
    pub fn pixels(&self, folded_edges: Vec4) -> PixelRect {
        if self.folded {
            PixelRect::around(folded_edges)
        } else {
            transformed_pixels(folded_edges, &self.to_device)
        }
    }

    /// The device pixels along one local unit, along each local axis.
    pub fn stretch(&self) -> Vec2 {
        row_lengths(self.to_device.matrix2.transpose())
    }

    /// Whether a transform looks chosen, and not like one frame of an animation: Tailwind's scales
    /// are multiples of 5%, and its angles whole degrees. What rests is worth rasterising exactly.
    pub fn is_resting(&self) -> bool {
        let whole = |value: f32| (value - value.round()).abs() < 2e-3;
        let axis = self.to_device.matrix2.x_axis;
        let height = self.to_device.matrix2.determinant() / axis.length();
        whole(axis.length() * 20.0) && whole(height * 20.0) && whole(axis.to_angle().to_degrees())
    }

    /// For a drawing whose longest side shows as `shown` pixels: the zoom at which to rasterise it,
    /// and the way to sample the result. Powers of two serve many frames of an animation.
    pub fn oversampling(&self, shown: f32) -> (f32, Sampling) {
        /// Above this, softness cannot be seen, and memory counts for more.
        const LARGE: f32 = 128.0;
        if self.folded && self.is_resting() {
            return (self.zoom, Sampling::Bilinear);
        }
        let zoom = self.stretch().max_element().log2().ceil().exp2();
        if shown > LARGE { (zoom, Sampling::Bilinear) } else { (2.0 * zoom, Sampling::Area) }
    }

    /// The half-size in device pixels of the box around a local unit circle.
    pub fn spread(&self) -> Vec2 {
        row_lengths(self.to_device.matrix2)
    }
}

/// The pixels that a transformed rectangle can touch.
pub fn transformed_pixels(rect: Vec4, transform: &Affine2) -> PixelRect {
    let size = rect.zw() - rect.xy();
    let rect = strata_style::geom::Rect::new(rect.x, rect.y, size.x, size.y);
    PixelRect::around(edges(rect.transform(transform)))
}

fn row_lengths(matrix: Mat2) -> Vec2 {
    Vec2::new(matrix.row(0).length(), matrix.row(1).length())
}
