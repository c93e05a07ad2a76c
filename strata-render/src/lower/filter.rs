//! CSS filters, as passes from one surface to the next (Filter Effects 1 §13).

use glam::{IVec2, Mat3, Vec2, Vec2Swizzles, Vec3, Vec4, Vec4Swizzles, vec2, vec3};
use strata_style::types::{BoxShadow, Filter};

use super::boxes::finite;
use super::{
    BlurPaint, Lowering, Paint, PicturePaint, PixelRect, RecolorPaint, Sampling, Source, SurfaceId,
};

/// A wider blur is done at half the resolution. Enlarging one half as wide as this errs by under
/// 2 in 255.
const MAX_KERNEL_DEVIATION: f32 = 4.0;
/// A quarter of the farthest that a filter sees.
const MAX_DEVIATION: f32 = 256.0;

/// The Gaussian's weight at a distance, before the weights are made to add up to 1.
fn blur_weight(distance: f32, deviation: f32) -> f32 {
    (-0.5 * distance * distance / (deviation * deviation)).exp()
}

/// The weights from `-radius` to `radius`.
pub fn blur_kernel(deviation: f32, radius: i32) -> impl Iterator<Item = f32> {
    let weights = (-radius..=radius).map(move |distance| blur_weight(distance as f32, deviation));
    let total: f32 = weights.clone().sum();
    weights.map(move |weight| weight / total)
}

impl Lowering {
    /// Filters a surface. Only the pixels in `wanted` are sure to be there afterwards.
    pub(super) fn apply_filters(
        &mut self,
        mut surface: SurfaceId,
        filters: &[Filter],
        wanted: PixelRect,
    ) -> SurfaceId {
        for (index, filter) in filters.iter().enumerate() {
            let wanted = wanted.inflate(self.device_reach(&filters[index + 1..]));
            if self.plan.bounds(surface).is_empty() {
                break;
            }
            let scaled = |factor: f32| Mat3::from_diagonal(Vec3::splat(factor));
            let amount = |amount: f32| finite(amount).max(0.0);
            let share = |share: f32| amount(share).min(1.0);
            let (matrix, offset, opacity) = match *filter {
                Filter::Blur(deviation) => {
                    surface = self.blur(surface, deviation, wanted);
                    continue;
                }
                Filter::DropShadow(shadow) => {
                    surface = self.drop_shadow(surface, &shadow, wanted);
                    continue;
                }
                Filter::Brightness(by) => (scaled(amount(by)), 0.0, 1.0),
                Filter::Contrast(by) => (scaled(amount(by)), 0.5 - 0.5 * amount(by), 1.0),
                Filter::Grayscale(by) => (towards(GRAY, share(by)), 0.0, 1.0),
                Filter::Saturate(by) => (towards(GRAY, 1.0 - amount(by)), 0.0, 1.0),
                Filter::Sepia(by) => (towards(SEPIA, share(by)), 0.0, 1.0),
                Filter::HueRotate(degrees) => {
                    let (sin, cos) = finite(degrees).to_radians().sin_cos();
                    (towards(GRAY, 1.0 - cos) + QUARTER_TURN * sin, 0.0, 1.0)
                }
                Filter::Invert(by) => (scaled(1.0 - 2.0 * share(by)), share(by), 1.0),
                Filter::Opacity(by) => (Mat3::IDENTITY, 0.0, share(by)),
            };
            let paint = RecolorPaint {
                source: Source::Surface(surface),
                matrix,
                offset: Vec3::splat(offset),
                opacity,
            };
            surface =
                self.derive(self.plan.bounds(surface).intersect(wanted), Paint::Recolor(paint));
        }
        surface
    }

    fn blur(&mut self, mut surface: SurfaceId, deviation: f32, wanted: PixelRect) -> SurfaceId {
        let deviation =
            self.state.transform.spread() * finite(deviation * self.plan.scale).max(0.0);
        let deviation = deviation.min(Vec2::splat(MAX_DEVIATION));
        let mut shrink = Vec2::ONE;
        while let too_wide = (deviation / shrink).cmpgt(Vec2::splat(MAX_KERNEL_DEVIATION))
            && too_wide.any()
        {
            let step = Vec2::select(too_wide, Vec2::splat(2.0), Vec2::ONE);
            surface = self.resample(
                surface,
                step,
                PixelRect::around(self.plan.bounds(surface).edges() / step.xyxy()),
            );
            shrink *= step;
        }
        // Shrinking and enlarging blur too, by a variance of about a quarter of a coarse pixel.
        let resampled = Vec2::select(shrink.cmpgt(Vec2::ONE), Vec2::splat(0.25), Vec2::ZERO);
        let deviation = ((deviation / shrink).powf(2.0) - resampled).map(f32::sqrt);
        let radius = (3.0 * deviation + 0.5).min(4.0 * deviation).as_ivec2();
        let coarse = PixelRect::around(wanted.edges() / shrink.xyxy()).inflate(1);
        let grown = |rect: PixelRect, by: IVec2| rect.translate(-by).union(rect.translate(by));
        for (axis, step) in
            [IVec2::X, IVec2::Y].into_iter().enumerate().filter(|&(axis, _)| radius[axis] > 0)
        {
            let paint = BlurPaint {
                source: Source::Surface(surface),
                step,
                deviation: deviation[axis],
                radius: radius[axis],
            };
            let needed = grown(coarse, radius * step.yx() * IVec2::Y);
            surface = self.derive(
                grown(self.plan.bounds(surface), radius * step).intersect(needed),
                Paint::Blur(paint),
            );
        }
        if shrink == Vec2::ONE || self.plan.bounds(surface).is_empty() {
            return surface;
        }
        let bounds =
            PixelRect::around(self.plan.bounds(surface).inflate(1).edges() * shrink.xyxy());
        self.resample(surface, shrink.recip(), bounds.intersect(wanted))
    }

    /// A surface with one pixel for each `scale` of another's.
    fn resample(&mut self, surface: SurfaceId, scale: Vec2, bounds: PixelRect) -> SurfaceId {
        let paint = PicturePaint {
            scale,
            sampling: Sampling::Bilinear,
            ..PicturePaint::copy(Source::Surface(surface))
        };
        self.derive(bounds, Paint::Picture(paint))
    }

    fn drop_shadow(
        &mut self,
        content: SurfaceId,
        shadow: &BoxShadow,
        wanted: PixelRect,
    ) -> SurfaceId {
        let offset = vec2(shadow.offset_x, shadow.offset_y) * self.plan.scale;
        let offset = (self.state.transform.to_device.matrix2 * offset).map(finite).round();
        let (source, color) = (Source::Surface(content), Vec4::from(shadow.color.to_f32()));
        let paint =
            RecolorPaint { source, matrix: Mat3::ZERO, offset: color.xyz(), opacity: color.w };
        let silhouette = self.derive(self.plan.bounds(content), Paint::Recolor(paint));
        let blurred =
            self.blur(silhouette, shadow.blur_radius / 2.0, wanted.translate(-offset.as_ivec2()));

        let bounds =
            self.plan.bounds(blurred).translate(offset.as_ivec2()).union(self.plan.bounds(content));
        let moved =
            PicturePaint { offset: -offset, ..PicturePaint::copy(Source::Surface(blurred)) };
        let both = self.derive(bounds.intersect(wanted), Paint::Picture(moved));
        self.paint_over(both, Paint::Picture(PicturePaint::copy(source)));
        both
    }
}

// Each column is what one input channel adds to red, green and blue.
const GRAY: Mat3 = Mat3::from_cols(Vec3::splat(0.2126), Vec3::splat(0.7152), Vec3::splat(0.0722));
const SEPIA: Mat3 = Mat3::from_cols(
    vec3(0.393, 0.349, 0.272),
    vec3(0.769, 0.686, 0.534),
    vec3(0.189, 0.168, 0.131),
);
const QUARTER_TURN: Mat3 = Mat3::from_cols(
    vec3(-0.213, 0.143, -0.787),
    vec3(-0.715, 0.140, 0.715),
    vec3(0.928, -0.283, 0.072),
);

/// The matrix that is a share of the way from no change to `goal`.
fn towards(goal: Mat3, share: f32) -> Mat3 {
    Mat3::IDENTITY * (1.0 - share) + goal * share
}
