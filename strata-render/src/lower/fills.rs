//! Gradients, pictures and 3D scenes: paints that lie in a tile and fill a shape.

use std::f32::consts::TAU;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{Affine2, BVec2, Vec2, Vec4, Vec4Swizzles, vec2};
use strata_style::geom::{Point, Rect};
use strata_style::types::{BorderRadius, Color};

use super::{
    Cache, Extend, GradientKind, GradientPaint, Lowering, Outline, Paint, PicturePaint, PixelRect,
    Sampling, Source, Space,
};
use crate::compositor::{Gradient, GradientGeometry, GradientStop, Shape, Tile};
use crate::image::{Image, ImageId, ImageSource, VectorImage};
use crate::scene3d::Scene3D;

/// A screenful of vector pictures at 4K.
const PICTURE_BUDGET: usize = 32 << 20;
/// Vector pictures and 3D scenes are drawn no larger than this, and stretched beyond it.
const MAX_DRAWN_SIDE: f32 = 8192.0;
const MAX_DRAWN_AREA: f32 = 4096.0 * 4096.0;
/// Above this, the softness of a resampled vector picture cannot be seen.
const MAX_TURNED_SIDE: f32 = 256.0;
const MAX_RAMP_LENGTH: u32 = 2048;

#[derive(PartialEq, Eq, Hash)]
pub enum PictureKey {
    Vector(ImageId, [u32; 2]),
    /// The bits of the size and of the transform.
    Turned(ImageId, [u32; 2], [u32; 6]),
    /// A hash of the stops, and the length.
    Ramp(u64, u32),
    /// A hash of the paths, and the size.
    Paths(u64, [u32; 2]),
}

pub type PictureCache = Cache<PictureKey, Option<Image>>;

pub fn picture_cache() -> PictureCache {
    Cache::new(PICTURE_BUDGET)
}

/// A shape and the tile that fills it, both in local coordinates.
struct Tiled {
    shape: Outline,
    tile: Outline,
    repeat: BVec2,
}

impl Lowering {
    /// `None` when nothing of the fill can be seen.
    fn tiled(&self, shape: &Shape, tile: &Tile, offset: Point) -> Option<Tiled> {
        let (transform, shape) = (&self.state.transform, self.snap_shape(shape, offset));
        let repeat = BVec2::new(tile.repeat_x, tile.repeat_y);
        let mut snapped = self.snap(tile.bounds, &BorderRadius::ZERO, offset);
        // Rounding the size of a repeating tile would add up from copy to copy, unless the others
        // show only in part, as they do under a border.
        let size = vec2(tile.bounds.width, tile.bounds.height) * self.plan.scale;
        let fits = (2.0 * size).cmpgt(shape.size()) | !Vec2::is_finite_mask(size);
        let end = Vec2::select(repeat & !fits, snapped.edges.xy() + size, snapped.edges.zw());
        snapped.edges = (snapped.edges.xy(), end).into();
        let seen = transform.pixels(transform.fold(shape).edges).overlaps(self.visible());
        let covers =
            snapped.edges.xy().cmple(shape.edges.xy()) & snapped.edges.zw().cmpge(shape.edges.zw());
        (seen && !shape.is_empty() && !snapped.is_empty()).then_some(Tiled {
            shape,
            tile: snapped,
            repeat: repeat & !covers,
        })
    }

    /// Fills the part of the shape that the tiles cover.
    fn push_tiled(&mut self, Tiled { shape, tile, repeat }: Tiled, paint: Paint) {
        let start = Vec2::select(repeat, shape.edges.xy(), shape.edges.xy().max(tile.edges.xy()));
        let end = Vec2::select(repeat, shape.edges.zw(), shape.edges.zw().min(tile.edges.zw()));
        let (covered, depth) = (Outline::rect((start, end).into()), self.scopes.len());
        if covered.edges != shape.edges {
            self.push_clip(shape);
        }
        let transform = &self.state.transform;
        let outline = transform.fold(if covered.edges == shape.edges { shape } else { covered });
        if !outline.is_empty() {
            self.push_quad(transform.pixels(outline.edges), outline, transform.space, paint);
        }
        self.close_scopes(depth);
    }

    pub(super) fn draw_gradient(
        &mut self,
        shape: &Shape,
        tile: &Tile,
        gradient: &Gradient,
        offset: Point,
    ) {
        let Some(tiled) = self.tiled(shape, tile, offset) else { return };
        let folded = self.state.transform.fold(tiled.tile);
        let unit = folded.size() / vec2(tile.bounds.width, tile.bounds.height);
        self.push_gradient(tiled, gradient, folded.edges.xy(), unit);
    }

    /// Fills a rectangle with a gradient whose geometry is measured from `origin`, as the rectangle is.
    pub(super) fn draw_gradient_about(&mut self, bounds: Rect, gradient: &Gradient, origin: Point) {
        let Some(tiled) = self.tiled(&bounds.into(), &bounds.into(), origin) else { return };
        let transform = &self.state.transform;
        let unit = Vec2::splat(self.plan.scale * transform.zoom);
        self.push_gradient(tiled, gradient, Vec2::from(origin) * unit + transform.shift, unit);
    }

    /// In the quad's space, the gradient's geometry is measured from `origin`, in steps of `unit`.
    fn push_gradient(&mut self, tiled: Tiled, gradient: &Gradient, origin: Vec2, unit: Vec2) {
        let Some(first) = gradient.stops.first() else { return };
        let folded = self.state.transform.fold(tiled.tile);
        // A gradient of no size is drawn as a very small one (CSS Images 3 §3.2.3).
        const TINY: f32 = 1e-3;
        let (kind, start, slope, length) = match gradient.geometry {
            GradientGeometry::Linear { start, end } => {
                let line = Vec2::from(end - start);
                (
                    GradientKind::Linear,
                    start,
                    line / line.length_squared().max(TINY) / unit,
                    (line * unit).length(),
                )
            }
            GradientGeometry::Radial { center, radii } => {
                let radii = (vec2(radii.width, radii.height) * unit).max(Vec2::splat(TINY));
                (GradientKind::Radial, center, radii.recip(), radii.max_element())
            }
            GradientGeometry::Conic { center, angle } => (
                GradientKind::Conic,
                center,
                vec2(angle / TAU, 0.0),
                2.0 * folded.size().element_sum(),
            ),
        };
        let span =
            gradient.stops.iter().map(|stop| stop.offset - first.offset).fold(1e-6, f32::max);
        let (start, range) = (Vec2::from(start) * unit, vec2(first.offset, span.recip()));
        if !(start.is_finite() && slope.is_finite() && range.is_finite()) {
            return;
        }
        // Two colours for each pixel keep a hard stop within a quarter of a pixel of its place.
        let wanted = 2.0 * length * span * self.state.transform.space.density.max_element();
        let length = (wanted as u32).clamp(64, MAX_RAMP_LENGTH).next_power_of_two();
        let key = PictureKey::Ramp(hash_stops(&gradient.stops), length);
        let make = || (Some(ramp(&gradient.stops, span, length)), 4 * length as usize);
        let Some(ramp) = self.pictures.get_or_insert(key, make).clone() else { return };
        let paint = GradientPaint {
            ramp: self.plan.add_image(ramp),
            kind,
            tile_origin: origin,
            tile_period: Vec2::select(tiled.repeat, folded.size(), Vec2::ZERO),
            start,
            slope,
            range,
            repeating: gradient.repeating,
        };
        self.push_tiled(tiled, Paint::Gradient(paint));
    }

    pub(super) fn draw_image(
        &mut self,
        shape: &Shape,
        tile: &Tile,
        image: &ImageSource,
        pixelated: bool,
        offset: Point,
    ) {
        let Some(tiled) = self.tiled(shape, tile, offset) else { return };
        let shown = tiled.tile.size() * self.state.transform.stretch();
        let (image, sampling) = match image {
            ImageSource::Raster(image) => {
                let level =
                    mipmap(image, if pixelated { Vec2::INFINITY } else { shown }, self.max_side);
                (
                    Some(level.clone()),
                    if pixelated { Sampling::Nearest } else { Sampling::Bilinear },
                )
            }
            ImageSource::Vector(vector) => {
                if shown.max_element() <= MAX_TURNED_SIDE && self.draw_turned(&tiled, vector) {
                    return;
                }
                let (zoom, sampling) = self.state.transform.oversampling(shown.max_element());
                let size = self.drawn_size(tiled.tile.size() * zoom);
                let image =
                    self.pictures.get_or_insert(PictureKey::Vector(vector.id(), size), || {
                        let image = vector.rasterize(size[0], size[1]);
                        let bytes = image.as_ref().map_or(0, |image| size_of_val(image.pixels()));
                        (image, bytes)
                    });
                (
                    image
                        .as_ref()
                        .map(|image| mipmap(image, Vec2::INFINITY, self.max_side).clone()),
                    sampling,
                )
            }
        };
        if let Some(image) = image {
            let size = [image.width(), image.height()];
            let source = self.plan.add_image(image);
            self.push_picture(tiled, source, size, sampling);
        }
    }

    /// Rasterises an icon that rests at an angle or between pixels straight onto the device's, so
    /// that its thin lines stay sharp. Returns whether it did.
    fn draw_turned(&mut self, tiled: &Tiled, vector: &VectorImage) -> bool {
        let (transform, tile) = (&self.state.transform, tiled.tile);
        let is_whole = !tiled.repeat.any() && tile.edges == tiled.shape.edges;
        // Centring leaves halves and quarters of a pixel. Other fractions belong to animations.
        let is_off_grid =
            |shift: Vec2| shift.fract() != Vec2::ZERO && (shift * 4.0).fract() == Vec2::ZERO;
        let needs_it = !transform.is_folded() || is_off_grid(transform.shift);
        if !(needs_it && is_whole && transform.is_resting()) {
            return false;
        }
        let pixels = transform.pixels(transform.fold(tile).edges).inflate(1);
        let mut placed = transform.to_device * Affine2::from_translation(tile.edges.xy());
        // Rounded, so that the picture is found again after a scroll.
        placed.translation = ((placed.translation - pixels.edges().xy()) * 64.0).round() / 64.0;
        let bits = placed.to_cols_array().map(f32::to_bits);
        let key = PictureKey::Turned(vector.id(), tile.size().to_array().map(f32::to_bits), bits);
        // Room for any angle, so that the size follows from the key.
        let side = (tile.size() * transform.stretch()).element_sum().ceil() as u32 + 4;
        let draw = || {
            let image = vector.rasterize_turned(tile.size(), placed, [side; 2]);
            (image, 4 * (side * side) as usize)
        };
        let Some(image) = self.pictures.get_or_insert(key, draw).clone() else { return false };
        let window = PixelRect::of_size([image.width(), image.height()]);
        let copy = PicturePaint::copy(self.plan.add_image(image));
        let paint = PicturePaint { offset: -pixels.edges().xy(), window, ..copy };
        let depth = self.scopes.len();
        self.push_clip(tiled.shape);
        self.push_quad(pixels, Outline::rect(pixels.edges()), Space::DEVICE, Paint::Picture(paint));
        self.close_scopes(depth);
        true
    }

    pub(super) fn draw_scene(&mut self, bounds: Rect, scene: &Scene3D, offset: Point) {
        let Some(tiled) = self.tiled(&bounds.into(), &bounds.into(), offset) else { return };
        // As on the web, a transform stretches a canvas's pixels and does not change their number.
        let size = self.drawn_size(tiled.tile.size());
        self.plan.scenes.push((scene.clone(), size));
        self.push_picture(
            tiled,
            Source::Scene(self.plan.scenes.len() - 1),
            size,
            Sampling::Bilinear,
        );
    }

    fn drawn_size(&self, wanted: Vec2) -> [u32; 2] {
        let size = wanted.min(Vec2::splat(MAX_DRAWN_SIDE.min(self.max_side as f32)));
        let shrink = (MAX_DRAWN_AREA / size.element_product()).sqrt().min(1.0);
        (size * shrink).round().max(Vec2::ONE).as_uvec2().into()
    }

    fn push_picture(&mut self, tiled: Tiled, source: Source, size: [u32; 2], sampling: Sampling) {
        let (transform, window) = (&self.state.transform, PixelRect::of_size(size));
        let tile = transform.fold(tiled.tile);
        let scale = window.edges().zw() / tile.size();
        let origin = tile.edges.xy();
        let on_grid =
            transform.space == Space::DEVICE && scale == Vec2::ONE && origin == origin.round();
        let paint = PicturePaint {
            origin,
            scale,
            window,
            extend: <[bool; 2]>::from(tiled.repeat)
                .map(|repeat| if repeat { Extend::Repeat } else { Extend::Clamp }),
            sampling: if on_grid { Sampling::Nearest } else { sampling },
            ..PicturePaint::copy(source)
        };
        self.push_tiled(tiled, Paint::Picture(paint));
    }
}

/// The smallest level that still has a pixel for each one shown, as Chromium picks it.
fn mipmap(mut image: &Image, shown: Vec2, max_side: u32) -> &Image {
    loop {
        let size = glam::uvec2(image.width(), image.height());
        let half = size.map(|side| side.div_ceil(2));
        let ample = half != size && half.as_vec2().cmpge(shown.round()).all();
        if !ample && size.max_element() <= max_side {
            return image;
        }
        image = image.halved();
    }
}

fn hash_stops(stops: &[GradientStop]) -> u64 {
    // The hash stands in for the stops, so it has to be a strong one.
    let mut hasher = DefaultHasher::new();
    stops.iter().for_each(|stop| (stop.offset.to_bits(), stop.color.to_array()).hash(&mut hasher));
    hasher.finish()
}

/// The colours along `span` from the first stop. The end pixels are the end stops, which continue.
fn ramp(stops: &[GradientStop], span: f32, length: u32) -> Image {
    let mut next = 0;
    Image::from_fn(length, 1, |x, _| {
        let offset = stops[0].offset + span * x as f32 / (length - 1) as f32;
        while x > 0 && next < stops.len() && (x == length - 1 || stops[next].offset <= offset) {
            next += 1;
        }
        let (from, to) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
        let share = if to.offset > from.offset {
            (offset - from.offset) / (to.offset - from.offset)
        } else {
            0.0
        };
        Color::from_f32(
            Vec4::from(from.color.premultiplied())
                .lerp(to.color.premultiplied().into(), share)
                .into(),
        )
        .to_array()
    })
}
