//! Layers: groups that are drawn on a surface of their own, changed, and then drawn as one.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use strata_style::geom::Point;
use strata_style::types::{BlendMode, Filter, MaskComposite};

use super::backdrops::Spread;
use super::clip::ClipState;
use super::space::Transform;
use super::{
    BlendPaint, Extend, Item, Lowering, MaskPaint, Outline, Paint, PicturePaint, PixelRect, Quad,
    Sampling, Scope, Source, Space, State, SurfaceId,
};
use crate::compositor::{Backdrop, Effects, Mask, filter_reach};

/// Finished layers wait for the pass that draws them. Past this many pixels of them, that pass is
/// ended early, so that their storage can be used again.
const MAX_WAITING_PIXELS: u64 = 16 << 20;
/// Filters see no farther than this, so that a huge blur needs no huge surface.
const MAX_REACH: f32 = 1024.0;

/// The surface that commands are drawing on.
#[derive(Debug, Clone, Copy, Default)]
pub struct Group {
    surface: SurfaceId,
    /// Where its pending items start.
    first_pending: usize,
    /// Where those start that an opaque fill of `hides_all` makes needless.
    pub first_own: usize,
    pub hides_all: PixelRect,
    /// The box around its items.
    pub drawn: PixelRect,
    waiting_pixels: u64,
}

impl Group {
    /// One damage rectangle of the target. They all share a pass.
    pub fn on_target(first_own: usize, hides_all: Option<PixelRect>) -> Self {
        Self { first_own, hides_all: hides_all.unwrap_or_default(), ..Self::default() }
    }
}

#[derive(Debug)]
pub struct OpenLayer {
    /// The enclosing group, unless the layer needs no surface and draws straight into it.
    outer: Option<Group>,
    opacity: f32,
    effects: Option<Arc<Effects>>,
    offset: Point,
    /// The fraction of a pixel by which the contents are drawn up and to the left of their place.
    remainder: Vec2,
}

impl Lowering {
    pub(super) fn push_layer(
        &mut self,
        opacity: f32,
        effects: Option<&Arc<Effects>>,
        offset: Point,
    ) {
        let (outer_state, opacity) =
            (self.state, if opacity.is_nan() { 1.0 } else { opacity.clamp(0.0, 1.0) });
        let corner = effects.and_then(|effects| effects.raster_corner).map(|own| own + offset);
        let remainder = corner.map_or(Vec2::ZERO, |corner| {
            let to_device = self.state.transform.to_device;
            to_device.transform_point2(Vec2::from(corner) * self.plan.scale).fract_gl()
        });
        let mut layer =
            OpenLayer { outer: None, opacity, effects: effects.cloned(), offset, remainder };
        if opacity == 0.0 || self.visible().is_empty() {
            self.state.area = PixelRect::EMPTY;
            return self.scopes.push((Scope::Layer(layer), outer_state));
        }
        let reach = effects.map_or(0, |effects| self.device_reach(&effects.filters));
        let backdrop = effects
            .and_then(|effects| self.filter_backdrop(effects.backdrop.as_ref()?, offset, reach));
        let only_backdrop = effects.is_some_and(|effects| {
            effects.backdrop.is_some()
                && effects.filters.is_empty()
                && effects.masks.is_empty()
                && effects.blend == BlendMode::Normal
        });
        if opacity < 1.0 || !only_backdrop {
            layer.outer = Some(self.open_group(reach + i32::from(corner.is_some())));
        }
        if let Some((bounds, outline, paint)) = backdrop {
            // The outline is the box's own, while the picture lies in device space.
            let depth = self.scopes.len();
            self.push_clip(outline);
            self.push_quad(
                bounds,
                Outline::rect(bounds.edges()),
                Space::DEVICE,
                Paint::Picture(paint),
            );
            self.close_scopes(depth);
        }
        if corner.is_some() && layer.outer.is_some() {
            let shifted = Affine2::from_translation(-remainder) * self.state.transform.to_device;
            self.state.transform = Transform::IDENTITY.then(shifted).unwrap_or(Transform::IDENTITY);
        }
        self.scopes.push((Scope::Layer(layer), outer_state));
    }

    /// Starts a plain layer that holds all of `area`, though only the present area shows of it.
    pub(super) fn push_wider_layer(&mut self, area: PixelRect) {
        let outer_state = self.state;
        self.state.area = area;
        self.push_layer(1.0, None, Point::ZERO);
        self.scopes.last_mut().expect("the layer is open").1 = outer_state;
    }

    pub(super) fn close_layer(&mut self, layer: OpenLayer, outer_state: State) {
        let Some(outer) = layer.outer else { return self.state = outer_state };
        let mut content = self.close_group(outer);
        self.state = outer_state;
        if layer.remainder != Vec2::ZERO {
            let paint = PicturePaint {
                offset: -layer.remainder,
                sampling: Sampling::Bilinear,
                ..PicturePaint::copy(Source::Surface(content))
            };
            content = self.derive(self.plan.bounds(content).inflate(1), Paint::Picture(paint));
        }
        let mut blend = BlendMode::Normal;
        if let Some(effects) = &layer.effects {
            content = self.apply_filters(content, &effects.filters, self.visible());
            content = self.apply_masks(content, &effects.masks, layer.offset);
            blend = effects.blend;
        }
        let bounds = self.plan.bounds(content).intersect(self.visible());
        if bounds.is_empty() {
            return;
        }
        let (source, opacity) = (Source::Surface(content), layer.opacity);
        let paint = if blend == BlendMode::Normal {
            Paint::Picture(PicturePaint {
                tint: Vec4::splat(opacity),
                ..PicturePaint::copy(source)
            })
        } else {
            let drawn = self.read_group();
            let below =
                Source::Surface(self.derive(bounds, Paint::Picture(PicturePaint::copy(drawn))));
            Paint::Blend(BlendPaint { source, below, mode: blend, opacity })
        };
        self.push_quad(bounds, Outline::rect(bounds.edges()), Space::DEVICE, paint);
        self.group.waiting_pixels += self.plan.bounds(content).area();
        if self.group.waiting_pixels > MAX_WAITING_PIXELS {
            self.flush();
        }
    }

    /// Starts drawing on a new surface, and returns the group to go back to. The clips stay outside.
    fn open_group(&mut self, reach: i32) -> Group {
        let visible = self.visible();
        let room =
            (i64::from(self.max_side) - i64::from(visible.width().max(visible.height()))) / 2;
        let reach = reach.min(room.clamp(0, MAX_REACH as i64) as i32);
        self.state.area = visible.inflate(reach);
        self.state.clip = ClipState { pixels: self.state.clip.pixels.inflate(reach), shape: None };
        self.state.reach += reach;
        let (surface, start) = (self.plan.add_surface(PixelRect::EMPTY), self.pending.len());
        let group = Group {
            surface,
            first_pending: start,
            first_own: start,
            hides_all: self.state.area,
            ..Group::default()
        };
        std::mem::replace(&mut self.group, group)
    }

    fn close_group(&mut self, outer: Group) -> SurfaceId {
        self.flush();
        let Group { surface, drawn, .. } = std::mem::replace(&mut self.group, outer);
        self.plan.surfaces[surface.0].bounds = drawn;
        surface
    }

    /// Makes a pass of the current group's pending items.
    pub(super) fn flush(&mut self) {
        self.plan.add_pass(self.group.surface, &self.pending[self.group.first_pending..]);
        self.pending.truncate(self.group.first_pending);
        self.group.first_own = self.group.first_pending;
        self.group.waiting_pixels = 0;
    }

    /// What the current group has drawn so far.
    fn read_group(&mut self) -> Source {
        self.reads_target |= self.group.surface == SurfaceId::TARGET;
        self.flush();
        // Until its first pass, a surface's storage is another's.
        let is_blank = self.group.drawn.is_empty();
        Source::Surface(if is_blank {
            self.plan.add_surface(PixelRect::EMPTY)
        } else {
            self.group.surface
        })
    }

    /// A new surface, filled by one paint.
    pub(super) fn derive(&mut self, bounds: PixelRect, paint: Paint) -> SurfaceId {
        let limit = PixelRect::of_size([self.max_side; 2]).translate(bounds.origin());
        let surface = self.plan.add_surface(if bounds.is_empty() {
            PixelRect::EMPTY
        } else {
            bounds.intersect(limit)
        });
        self.paint_over(surface, paint);
        surface
    }

    /// Adds a pass that draws one paint over the whole of a surface.
    pub(super) fn paint_over(&mut self, surface: SurfaceId, paint: Paint) {
        let pixels = self.plan.bounds(surface);
        if !pixels.is_empty() {
            let quad = Quad {
                outline: Outline::rect(pixels.edges()),
                space: Space::DEVICE,
                clip: None,
                paint,
            };
            let draw = self.plan.add_quad(quad);
            self.plan.add_pass(surface, &[Item { pixels, draw }]);
        }
    }

    pub(super) fn device_reach(&self, filters: &[Filter]) -> i32 {
        let reach: f32 = filters.iter().map(filter_reach).sum();
        (reach * self.plan.scale * self.state.transform.spread().max_element())
            .min(MAX_REACH)
            .ceil() as i32
    }

    /// The pixels that a backdrop covers, its local outline, and its filtered picture.
    fn filter_backdrop(
        &mut self,
        backdrop: &Backdrop,
        offset: Point,
        layer_reach: i32,
    ) -> Option<(PixelRect, Outline, PicturePaint)> {
        let (outline, transform) =
            (self.snap_shape(&backdrop.shape, offset), &self.state.transform);
        let window = transform
            .pixels(transform.fold(outline).edges)
            .intersect(self.state.clip.pixels)
            .intersect(self.whole);
        let shown = window.intersect(self.state.area.inflate(layer_reach));
        if shown.is_empty() {
            return None;
        }
        let reach = self.device_reach(&backdrop.filters);
        if reach + layer_reach > 0 {
            // Under a further filter, any part of it is taken to depend on all.
            let carried = self.state.reach + layer_reach;
            let window = window.inflate(carried).intersect(self.whole);
            let reach =
                if carried > 0 { window.width().max(window.height()) as i32 } else { reach };
            self.backdrops.found.push(Spread { window, reach });
        }
        let mirrored = PicturePaint {
            window,
            extend: [Extend::Mirror; 2],
            ..PicturePaint::copy(self.read_group())
        };
        let copy = self.derive(shown.inflate(reach), Paint::Picture(mirrored));
        let filtered = self.apply_filters(copy, &backdrop.filters, shown);
        Some((shown, outline, PicturePaint::copy(Source::Surface(filtered))))
    }

    fn apply_masks(&mut self, content: SurfaceId, masks: &[Mask], offset: Point) -> SurfaceId {
        let (outer_state, bounds) =
            (self.state, self.plan.bounds(content).intersect(self.visible()));
        if masks.is_empty() || bounds.is_empty() {
            return content;
        }
        let mut combined = None;
        for mask in masks.iter().rev() {
            self.state.area = bounds;
            let outer = self.open_group(0);
            self.commands(&mask.commands, offset);
            let drawn = self.close_group(outer);
            self.state = outer_state;
            // The bottom layer has nothing to combine with (CSS Masking 1 §7.8).
            let (below, composite) = match combined {
                Some(below) => (below, mask.composite),
                None if mask.luminance => {
                    (self.plan.add_surface(PixelRect::EMPTY), MaskComposite::Add)
                }
                None => {
                    combined = Some(drawn);
                    continue;
                }
            };
            combined = Some(self.combine(bounds, drawn, below, composite, mask.luminance));
        }
        combined.map_or(content, |mask| {
            self.combine(
                bounds.intersect(self.plan.bounds(mask)),
                mask,
                content,
                MaskComposite::Intersect,
                false,
            )
        })
    }

    fn combine(
        &mut self,
        bounds: PixelRect,
        mask: SurfaceId,
        below: SurfaceId,
        composite: MaskComposite,
        luminance: bool,
    ) -> SurfaceId {
        let paint = MaskPaint {
            source: Source::Surface(mask),
            below: Source::Surface(below),
            composite,
            luminance,
        };
        self.derive(bounds, Paint::Mask(paint))
    }
}
