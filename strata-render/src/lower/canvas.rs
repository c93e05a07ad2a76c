//! Canvas drawing. Neighbouring paths become one picture; the rest is lowered as it is elsewhere.

use std::sync::Arc;

use glam::Affine2;
use smallvec::SmallVec;
use strata_style::geom::{Point, Rect};
use strata_style::types::{BorderRadius, Color};

use super::fills::PictureKey;
use super::paths::{PlacedPath, fingerprint};
use super::{Lowering, Outline, Paint, PicturePaint, PixelRect, Space};
use crate::canvas2d::kurbo::{PathEl, Shape as _};
use crate::canvas2d::{CanvasCommand, CanvasPaint};
use crate::compositor::{DrawCommand, Effects, GlyphStyle, Shape};

/// A canvas on its way into the plan.
struct Canvas<'a> {
    /// Its box and the offset to it, as in the command.
    bounds: Rect,
    offset: Point,
    /// From the drawing's coordinates to the canvas's.
    transform: Affine2,
    /// For each `Save`, the transform and the number of open scopes.
    saved: SmallVec<[(Affine2, usize); 8]>,
    /// The paths that are not yet in a picture.
    paths: SmallVec<[PlacedPath<'a>; 16]>,
}

impl Lowering {
    pub(super) fn draw_canvas(&mut self, bounds: Rect, commands: &[CanvasCommand], offset: Point) {
        let (floor, outline) = (self.scopes.len(), self.snap(bounds, &BorderRadius::ZERO, offset));
        self.push_clip(outline);
        if !self.visible().is_empty() {
            // The drawing starts on a whole pixel, so that a line on a half pixel is crisp.
            let corner = Point::new(outline.edges.x, outline.edges.y) * self.plan.scale.recip();
            let bounds = Rect::from_origin_size(corner - offset, bounds.size());
            let mut canvas = Canvas {
                bounds,
                offset,
                transform: Affine2::IDENTITY,
                saved: SmallVec::new(),
                paths: SmallVec::new(),
            };
            commands.iter().for_each(|command| self.canvas_command(&mut canvas, command));
            self.draw_paths(&mut canvas);
        }
        self.close_scopes(floor);
    }

    fn canvas_command<'a>(&mut self, canvas: &mut Canvas<'a>, command: &'a CanvasCommand) {
        match command {
            CanvasCommand::Save => canvas.saved.push((canvas.transform, self.scopes.len())),
            CanvasCommand::Restore => {
                let Some((transform, scopes)) = canvas.saved.pop() else { return };
                canvas.transform = transform;
                if scopes < self.scopes.len() {
                    self.draw_paths(canvas);
                    self.close_scopes(scopes);
                }
            }
            CanvasCommand::Transform(transform) => canvas.transform *= *transform,
            CanvasCommand::Clip { path, rule } => {
                self.draw_paths(canvas);
                let paint = Color::WHITE.into();
                match whole_pixel_rect(path.elements(), canvas.transform, self.plan.scale) {
                    Some(rect) => {
                        self.push_clip(self.snap(rect, &BorderRadius::ZERO, canvas.origin()))
                    }
                    None => self.push_path_mask(
                        canvas,
                        CanvasCommand::Fill { path: path.clone(), rule: *rule, paint },
                    ),
                }
            }
            CanvasCommand::Fill { paint: CanvasPaint::Gradient(gradient), .. }
            | CanvasCommand::Stroke { paint: CanvasPaint::Gradient(gradient), .. } => {
                self.draw_paths(canvas);
                let (depth, mut silhouette) = (self.scopes.len(), command.clone());
                if let CanvasCommand::Fill { paint, .. } | CanvasCommand::Stroke { paint, .. } =
                    &mut silhouette
                {
                    *paint = Color::WHITE.into();
                }
                let Some(ink) = PlacedPath::new(&silhouette, Affine2::IDENTITY)
                    .map(|path| path.ink().inflate(2.0))
                else {
                    return;
                };
                self.push_path_mask(canvas, silhouette);
                self.draw_in(canvas, |lowering, offset| {
                    lowering.draw_gradient_about(ink, gradient, offset)
                });
                self.close_scopes(depth);
            }
            CanvasCommand::Fill { .. } | CanvasCommand::Stroke { .. } => {
                canvas.paths.extend(PlacedPath::new(command, self.canvas_to_device(canvas)));
            }
            CanvasCommand::FillRect { bounds, color } => {
                self.draw_in(canvas, |lowering, offset| {
                    lowering.draw_box(
                        lowering.snap(*bounds, &BorderRadius::ZERO, offset),
                        *color,
                        None,
                    );
                })
            }
            CanvasCommand::Text { origin, text, color } => {
                self.draw_in(canvas, |lowering, offset| {
                    lowering.draw_glyphs(*origin + offset, text, *color, GlyphStyle::Fill);
                })
            }
            CanvasCommand::Image { bounds, image, pixelated } => {
                self.draw_in(canvas, |lowering, offset| {
                    lowering.draw_image(
                        &Shape::from(*bounds),
                        &(*bounds).into(),
                        image,
                        *pixelated,
                        offset,
                    );
                })
            }
        }
    }

    fn canvas_to_device(&self, canvas: &Canvas) -> Affine2 {
        let corner = (glam::Vec2::from(canvas.origin()) * self.plan.scale).round();
        let to_local =
            Affine2::from_scale_angle_translation(glam::Vec2::splat(self.plan.scale), 0.0, corner);
        self.state.transform.to_device * to_local * canvas.transform
    }

    /// Draws something other than a path, over the paths so far and under the canvas's transform.
    fn draw_in(&mut self, canvas: &mut Canvas, draw: impl FnOnce(&mut Self, Point)) {
        self.draw_paths(canvas);
        if canvas.transform.matrix2 == glam::Mat2::IDENTITY {
            return draw(self, canvas.origin() + canvas.transform.translation.into());
        }
        let depth = self.scopes.len();
        self.push_transform(&canvas.transform, canvas.origin());
        draw(self, Point::ZERO);
        self.close_scopes(depth);
    }

    /// Opens a layer that shows only through a white path.
    fn push_path_mask(&mut self, canvas: &Canvas, path: CanvasCommand) {
        let commands = vec![CanvasCommand::Transform(canvas.transform), path];
        let masks =
            vec![vec![DrawCommand::DrawCanvas2D { bounds: canvas.bounds, commands }].into()];
        self.push_layer(
            1.0,
            Some(&Arc::new(Effects { masks, ..Effects::default() })),
            canvas.offset,
        );
    }

    /// Rasterises all that can be seen of the waiting paths, however little of it is damaged.
    fn draw_paths(&mut self, canvas: &mut Canvas) {
        let ink = canvas.paths.iter().fold(PixelRect::EMPTY, |ink, path| {
            ink.union(PixelRect::around(super::edges(path.ink())))
        });
        let bounds =
            ink.intersect(self.state.clip.pixels).intersect(self.whole.inflate(self.state.reach));
        let bounds = bounds.intersect(
            PixelRect::of_size([self.max_side.min(u16::MAX.into()); 2]).translate(bounds.origin()),
        );
        if bounds.overlaps(self.visible()) {
            canvas
                .paths
                .iter_mut()
                .for_each(|path| path.transform.translation -= bounds.origin().as_vec2());
            let key = PictureKey::Paths(fingerprint(&canvas.paths), bounds.size());
            let draw =
                || (self.paths.rasterize(&canvas.paths, bounds.size()), 4 * bounds.area() as usize);
            if let Some(image) = self.pictures.get_or_insert(key, draw).clone() {
                let paint = PicturePaint {
                    offset: -bounds.origin().as_vec2(),
                    ..PicturePaint::copy(self.plan.add_image(image))
                };
                self.push_quad(
                    bounds,
                    Outline::rect(bounds.edges()),
                    Space::DEVICE,
                    Paint::Picture(paint),
                );
            }
        }
        canvas.paths.clear();
    }
}

impl Canvas<'_> {
    fn origin(&self) -> Point {
        self.bounds.origin() + self.offset
    }
}

/// The rectangle that a path is, if its edges lie between pixels. Such a clip needs no mask.
fn whole_pixel_rect(path: &[PathEl], transform: Affine2, scale: f32) -> Option<Rect> {
    use PathEl::{ClosePath, LineTo, MoveTo};
    let ([MoveTo(a), LineTo(b), LineTo(c), LineTo(d)]
    | [MoveTo(a), LineTo(b), LineTo(c), LineTo(d), ClosePath]) = *path
    else {
        return None;
    };
    let upright = (a.y, b.x, c.y, d.x) == (b.y, c.x, d.y, a.x)
        && transform.matrix2.x_axis.y == 0.0
        && transform.matrix2.y_axis.x == 0.0;
    let bounds = path.bounding_box();
    let rect =
        Rect::from_edges(bounds.x0 as f32, bounds.y0 as f32, bounds.x1 as f32, bounds.y1 as f32)
            .transform(&transform);
    let edges = super::edges(rect) * scale;
    (upright && edges.abs_diff_eq(edges.round(), 1e-3)).then_some(rect)
}
