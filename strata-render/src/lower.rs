//! Turns a display list into a [`Plan`], so that the backends only fill pixels.
//!
//! Everything that both backends must agree on is decided here: the scale, the snapping of edges,
//! clips, glyph images, and the surfaces and passes that layers need.
//!
//! A command's logical coordinates, times the scale, are its *local* ones, in which edges are
//! snapped. The current transform takes those to *device* pixels.
//!
//! A damaged frame must equal a full one. So the damage only ever cuts an item's pixels short, and
//! has no say in how they are shaded.

mod backdrops;
mod boxes;
mod cache;
mod canvas;
mod clip;
mod fills;
mod filter;
mod glyph_cache;
mod glyph_raster;
mod layer;
mod outline;
mod paint;
mod paths;
mod pixel_rect;
mod plan;
mod space;
mod text;
mod trace;

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles, ivec2};
use strata_style::geom::{Point, Rect};
use strata_style::types::{BorderRadius, Color};

use self::backdrops::Backdrops;
pub use self::cache::Cache;
use self::clip::ClipState;
pub use self::filter::blur_kernel;
pub use self::glyph_cache::{GlyphCache, GlyphMasks};
use self::layer::{Group, OpenLayer};
pub use self::outline::*;
pub use self::paint::*;
pub use self::pixel_rect::{PixelRect, floor};
pub use self::plan::*;
pub use self::space::Space;
use self::space::Transform;
pub use self::trace::ABSENT;
use crate::compositor::{Border, DisplayList, DrawCommand, GlyphStyle, Shape, shape_lines};
use crate::damage::Scrolled;
use crate::swapchain::{Frame, RenderStats};

/// After this many rounds of growing the damage over backdrops, it is cheaper to draw everything.
const MAX_GROWTH_ROUNDS: u32 = 4;

/// The pixels of a frame that its damage touches.
pub fn damaged_pixels<'a>(frame: &Frame<'a>) -> impl Iterator<Item = PixelRect> + 'a {
    let (whole, scale) = (PixelRect::of_size([frame.width, frame.height]), sane_scale(frame.scale));
    let parts = frame.damage.into_iter().flatten().filter(|rect| !rect.is_empty());
    parts
        .map(move |rect| PixelRect::around(edges(*rect) * scale).intersect(whole))
        .chain(frame.damage.is_none().then_some(whole))
        .filter(|pixels| !pixels.is_empty())
}

fn sane_scale(scale: f32) -> f32 {
    if scale.is_normal() && scale > 0.0 { scale } else { 1.0 }
}

/// What the open `Push…` commands add up to.
#[derive(Debug, Clone, Copy)]
struct State {
    transform: Transform,
    clip: ClipState,
    /// The part of the current surface that this frame needs.
    area: PixelRect,
    /// How far the filters of the open layers carry a pixel.
    reach: i32,
}

impl State {
    fn within(area: PixelRect) -> Self {
        Self { transform: Transform::IDENTITY, clip: ClipState::NONE, area, reach: 0 }
    }
}

#[derive(Debug)]
enum Scope {
    Clip,
    Transform,
    Layer(OpenLayer),
}

/// Makes plans, and keeps their storage and the caches behind them from frame to frame.
#[derive(Debug)]
pub struct Lowering {
    /// The latest plan.
    pub plan: Plan,
    /// The images of the plan's glyphs.
    pub glyphs: GlyphCache,
    pictures: fills::PictureCache,
    paths: paths::PathRasterizer,
    /// The longest side that a surface or picture may have.
    max_side: u32,
    whole: PixelRect,
    state: State,
    /// Each open `Push…`, with the state that its `Pop…` brings back.
    scopes: Vec<(Scope, State)>,
    group: Group,
    /// The items of the open groups that are in no pass yet, outermost first.
    pending: Vec<Item>,
    backdrops: Backdrops,
    /// Whether something reads the target. It is then drawn offscreen, as a texture may be write-only.
    reads_target: bool,
}

impl Lowering {
    pub fn new(max_side: u32) -> Self {
        Self {
            plan: Plan::default(),
            glyphs: GlyphCache::new(max_side),
            pictures: fills::picture_cache(),
            paths: paths::PathRasterizer::default(),
            max_side,
            whole: PixelRect::EMPTY,
            state: State::within(PixelRect::EMPTY),
            scopes: Vec::new(),
            group: Group::default(),
            pending: Vec::new(),
            backdrops: Backdrops::default(),
            reads_target: false,
        }
    }

    /// Plans a frame. With `clear`, its damage starts from the background.
    pub fn lower(&mut self, frame: &Frame, clear: bool) -> RenderStats {
        self.glyphs.start_frame();
        self.pictures.start_frame();
        self.whole = PixelRect::of_size([frame.width, frame.height]);
        self.reads_target = false;
        self.plan.scale = sane_scale(frame.scale);
        self.plan.damage.clear();
        damaged_pixels(frame).for_each(|pixels| self.plan.add_damage(pixels));
        self.plan.shift = None;
        if let Some(scrolled) = frame.damage.and(frame.scrolled) {
            self.reuse(scrolled);
        }

        self.backdrops.start_frame(&self.plan.damage);
        let mut rounds = 0;
        while !self.try_lower(frame.list, clear.then_some(frame.background)) {
            rounds += 1;
            self.backdrops.shown().for_each(|shown| self.plan.add_damage(shown));
            if rounds > MAX_GROWTH_ROUNDS {
                self.plan.add_damage(self.whole);
            }
        }
        self.plan.assign_slots();
        RenderStats {
            pixels_damaged: self.plan.damage.iter().map(|pixels| pixels.area()).sum(),
            layers: self.plan.surfaces.len() as u32 - 1,
            glyphs_rasterized: self.glyphs.rasterized(),
            ..RenderStats::default()
        }
    }

    /// Replaces a part of the damage by a shift, if its pixels are all on the target.
    fn reuse(&mut self, scrolled: &Scrolled) {
        let Some((kept, by, stale)) = scrolled.worth_moving() else { return };
        let scale = self.plan.scale;
        let pixels = |rect: Rect| PixelRect::around(edges(rect) * scale);
        let (to, by) = (pixels(kept), (by * scale) as i32);
        if self.whole.contains(to.union(to.translate(ivec2(0, -by)))) {
            self.plan.set_shift(Shift { to, by });
            stale.iter().for_each(|&rect| self.plan.add_damage(pixels(rect).intersect(to)));
        }
    }

    /// Fails if a backdrop turns out to need more than was drawn, or on first finding one.
    fn try_lower(&mut self, list: &DisplayList, background: Option<Color>) -> bool {
        self.plan.restart(self.whole);
        self.pending.clear();
        let (offscreen, mut is_enough) = (self.reads_target, true);
        for index in 0..self.plan.damage.len() {
            let damage = self.plan.damage[index];
            let area = self.backdrops.area_for(damage);
            self.state = State::within(damage);
            self.group = Group::on_target(self.pending.len(), background.map(|_| damage));
            if let Some(color) = background {
                let color = if offscreen { Color::TRANSPARENT } else { color };
                self.push_item(damage, Draw::Clear(color));
            }
            if offscreen {
                self.push_wider_layer(area);
                self.fill(area, background.unwrap_or(Color::TRANSPARENT));
            }
            // Snapping can move an edge into the area from just outside it.
            let reach = area.inflate(1).to_rect().scale(1.0 / self.plan.scale);
            let floor = self.scopes.len();
            list.visit(reach, |command, offset| self.command(command, offset, floor));
            self.close_scopes(0);
            is_enough &= self.backdrops.check(damage, area);
        }
        self.flush();
        // What lies around the damage must not reach the target.
        self.reads_target |= !is_enough;
        is_enough && self.reads_target == offscreen
    }

    /// Lowers one command. It may close no scope among the first `floor`.
    fn command(&mut self, command: &DrawCommand, offset: Point, floor: usize) {
        match command {
            DrawCommand::DrawRect { bounds, color } => {
                self.draw_box(self.snap(*bounds, &BorderRadius::ZERO, offset), *color, None);
            }
            DrawCommand::DrawRoundedRect {
                bounds,
                color,
                border_radius,
                border_width,
                border_color,
            } => {
                let border = border_color.map(|color| Border::solid(*border_width, color));
                self.draw_box(self.snap(*bounds, border_radius, offset), *color, border.as_ref());
            }
            DrawCommand::DrawBorder { bounds, widths, color, border_radius } => {
                let border = Border::solid(*widths, *color);
                self.draw_box(
                    self.snap(*bounds, border_radius, offset),
                    Color::TRANSPARENT,
                    Some(&border),
                );
            }
            DrawCommand::DrawBox { shape, color, border } => {
                self.draw_box(self.snap_shape(shape, offset), *color, Some(border));
            }
            DrawCommand::DrawShadow { bounds, shadow } => {
                self.draw_shadow(self.snap(*bounds, &BorderRadius::ZERO, offset), shadow, None);
            }
            DrawCommand::DrawBoxShadow { shape, shadow, kind } => {
                self.draw_shadow(self.snap_shape(shape, offset), shadow, Some(*kind));
            }
            DrawCommand::DrawGradient { shape, tile, gradient } => {
                self.draw_gradient(shape, tile, gradient, offset)
            }
            DrawCommand::DrawImage { shape, tile, image, pixelated } => {
                self.draw_image(shape, tile, image, *pixelated, offset);
            }
            DrawCommand::DrawViewport3D { bounds, scene } => {
                self.draw_scene(*bounds, scene, offset)
            }
            DrawCommand::DrawCanvas2D { bounds, commands } => {
                self.draw_canvas(*bounds, commands, offset)
            }
            DrawCommand::DrawText { origin, text, font_size, line_height, font_weight, color } => {
                for (line, baseline) in shape_lines(text, *font_size, *line_height, *font_weight) {
                    let origin = offset + Point::new(origin.0, origin.1 + baseline);
                    self.draw_glyphs(origin, &line, *color, GlyphStyle::Fill);
                }
            }
            DrawCommand::DrawGlyphs { origin, text, color, style } => {
                self.draw_glyphs(*origin + offset, text, *color, *style);
            }
            DrawCommand::DrawWave { bounds, thickness, wavelength, color } => {
                self.draw_wave(bounds.translate(offset), *thickness, *wavelength, *color);
            }
            DrawCommand::DrawTrace { bounds, columns, column_width, style } => {
                self.draw_trace(*bounds, columns, *column_width, *style, offset);
            }
            DrawCommand::PushClip { bounds, radius } => {
                self.push_clip(self.snap(*bounds, radius, offset))
            }
            DrawCommand::PushTransform { transform } => self.push_transform(transform, offset),
            DrawCommand::PushLayer { opacity, effects } => {
                self.push_layer(*opacity, effects.as_ref(), offset)
            }
            DrawCommand::PopClip => self.pop(floor, |scope| matches!(scope, Scope::Clip)),
            DrawCommand::PopTransform => self.pop(floor, |scope| matches!(scope, Scope::Transform)),
            DrawCommand::PopLayer => self.pop(floor, |scope| matches!(scope, Scope::Layer(_))),
        }
    }

    /// Lowers commands that no list has culled, and closes what they leave open.
    fn commands(&mut self, commands: &[DrawCommand], offset: Point) {
        let floor = self.scopes.len();
        for command in commands {
            let transformed =
                self.scopes[floor..].iter().any(|(scope, _)| matches!(scope, Scope::Transform));
            self.command(command, if transformed { Point::ZERO } else { offset }, floor);
        }
        self.close_scopes(floor);
    }

    fn push_transform(&mut self, transform: &Affine2, offset: Point) {
        self.scopes.push((Scope::Transform, self.state));
        let translation = (transform.translation + Vec2::from(offset)) * self.plan.scale;
        match self.state.transform.then(Affine2 { translation, ..*transform }) {
            Some(transform) => self.state.transform = transform,
            // CSS Transforms 1 §6: what cannot be inverted is not displayed.
            None => self.state.area = PixelRect::EMPTY,
        }
    }

    /// A `Pop…` that matches no open `Push…` does nothing.
    fn pop(&mut self, floor: usize, matches: impl Fn(&Scope) -> bool) {
        if self.scopes[floor..].last().is_some_and(|(scope, _)| matches(scope)) {
            self.close_scopes(self.scopes.len() - 1);
        }
    }

    fn close_scopes(&mut self, keep: usize) {
        while self.scopes.len() > keep
            && let Some((scope, outer)) = self.scopes.pop()
        {
            match scope {
                Scope::Layer(layer) => self.close_layer(layer, outer),
                Scope::Clip | Scope::Transform => self.state = outer,
            }
        }
    }

    fn snap_shape(&self, shape: &Shape, offset: Point) -> Outline {
        self.snap(shape.bounds, &shape.radius, offset)
    }

    /// A box in local coordinates, each edge on the nearest whole pixel.
    #[inline]
    fn snap(&self, bounds: Rect, radius: &BorderRadius, offset: Point) -> Outline {
        /// Chromium lays out in 64ths of a pixel. Half of that keeps a tie from falling either way.
        const TIE: f32 = 0.5 + 1.0 / 128.0;
        let exact = edges(bounds.translate(offset).scale(self.plan.scale));
        let mut snapped = (exact + TIE).floor();
        // A hairline keeps the pixel that its middle lies in.
        let hairline = snapped.zw().cmpeq(snapped.xy())
            & (exact.zw() - exact.xy()).cmpgt(Vec2::splat(1.0 / 16.0));
        if hairline.any() {
            let middle = exact.xy().midpoint(exact.zw()).floor();
            let (start, end) = (
                Vec2::select(hairline, middle, snapped.xy()),
                Vec2::select(hairline, middle + 1.0, snapped.zw()),
            );
            snapped = Vec4::from((start, end));
        }
        Outline::within(snapped, radius, self.plan.scale)
    }

    /// The pixels that can be seen, and are needed.
    fn visible(&self) -> PixelRect {
        self.state.area.intersect(self.state.clip.pixels)
    }

    /// Adds a quad that draws within `bounds`, under the current clip.
    #[inline]
    fn push_quad(&mut self, bounds: PixelRect, outline: Outline, space: Space, paint: Paint) {
        let pixels = bounds.intersect(self.visible());
        if !pixels.is_empty() {
            let clip = self.cutting_clip(bounds);
            let draw = self.plan.add_quad(Quad { outline, space, clip, paint });
            self.push_item(pixels, draw);
        }
    }

    /// Fills whole pixels that no shaped clip cuts.
    fn fill(&mut self, bounds: PixelRect, color: Color) {
        let pixels = bounds.intersect(self.visible());
        if pixels.is_empty() || color.is_transparent() {
            return;
        }
        if color.is_opaque() && pixels == self.group.hides_all {
            self.pending.truncate(self.group.first_own);
        }
        self.push_item(pixels, Draw::Fill(bounds, color));
    }

    #[inline]
    fn push_item(&mut self, pixels: PixelRect, draw: Draw) {
        self.group.drawn = self.group.drawn.union(pixels);
        self.pending.push(Item { pixels, draw });
    }
}
