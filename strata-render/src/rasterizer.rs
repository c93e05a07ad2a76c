//! The software backend.
//!
//! A pass is cut into bands of rows, which fit the processor's cache and are drawn side by side
//! when there are many. Boxes and shadows are shaded once, at their corners, and then copied.
//!
//! ```
//! use strata_render::compositor::{DisplayList, DrawCommand};
//! use strata_render::rasterizer::FrameBuffer;
//! use strata_style::{geom::Rect, types::Color};
//!
//! let mut list = DisplayList::new();
//! list.push(DrawCommand::DrawRect { bounds: Rect::new(2.0, 2.0, 4.0, 4.0), color: Color::BLACK });
//!
//! let mut frame = FrameBuffer::new(8, 8);
//! frame.clear(Color::WHITE);
//! frame.execute_display_list_damaged(&list, None);
//! assert_eq!(frame.pixel(1, 1), [255, 255, 255, 255]);
//! assert_eq!(frame.pixel(2, 2), [0, 0, 0, 255]);
//! ```

mod band;
mod boxes;
mod effects;
mod fills;
mod gradients;
mod patch;
mod pictures;
mod renderer;
mod rows;
#[cfg(feature = "3d")]
mod scenes;
mod span;
#[cfg(feature = "3d")]
mod stretch;
mod trace;

use glam::{Mat2, Vec2, Vec2Swizzles, Vec4Swizzles, vec2};
use strata_style::geom::Rect;
use strata_style::types::{BorderRadius, Color};

pub(crate) use self::effects::linear_premultiplied;
use self::renderer::Renderer;
use crate::compositor::{DisplayList, Shape};
use crate::image::Pixel;
pub use crate::lower::sdf_coverage;
use crate::lower::{INWARDS, Outline, PixelRect, corners_distance};
use crate::swapchain::{Frame, RenderStats};

/// The signed distance from a point to the edge of a rounded rectangle, negative inside. It is
/// exact for circular corners, and for others close to the edge.
pub fn sd_rounded_rect(x: f32, y: f32, bounds: Rect, radius: BorderRadius) -> f32 {
    let (outline, point) = (Outline::of(&Shape::new(bounds, radius)), vec2(x, y));
    let beyond = (outline.edges - point.xyxy()) * INWARDS;
    let beyond = beyond.xy().max(beyond.zw());
    let to_rect = beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0);
    to_rect.max(corners_distance(&outline, point, Mat2::IDENTITY))
}

/// Pixels in memory, and the means to draw display lists into them.
pub struct FrameBuffer {
    bounds: PixelRect,
    pixels: Vec<Pixel>,
    background: Color,
    changed: Vec<PixelRect>,
    renderer: Renderer,
}

impl FrameBuffer {
    /// The longest side that a frame buffer can have.
    pub const MAX_SIDE: u32 = 32_768;

    /// A transparent buffer. A side past [`MAX_SIDE`](Self::MAX_SIDE) is cut to that.
    pub fn new(width: u32, height: u32) -> Self {
        let bounds = Self::bounds_for([width, height]);
        let pixels = vec![[0; 4]; bounds.area() as usize];
        Self {
            bounds,
            pixels,
            background: Color::TRANSPARENT,
            changed: Vec::new(),
            renderer: Renderer::new(),
        }
    }

    fn bounds_for(size: [u32; 2]) -> PixelRect {
        PixelRect::of_size(size.map(|side| side.min(Self::MAX_SIDE)))
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.bounds.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.bounds.height()
    }

    /// The width and the height.
    pub fn size(&self) -> [u32; 2] {
        self.bounds.size()
    }

    /// The rows, top first.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    /// One pixel. Outside the buffer it is transparent.
    pub fn pixel(&self, x: u32, y: u32) -> Pixel {
        let inside = x < self.width() && y < self.height();
        if inside { self.pixels[y as usize * self.width() as usize + x as usize] } else { [0; 4] }
    }

    /// The parts that the latest list changed. They may overlap.
    pub fn changed_rects(&self) -> &[PixelRect] {
        &self.changed
    }

    /// Fills the buffer with a colour, which is then the background of later lists.
    pub fn clear(&mut self, color: Color) {
        self.background = color;
        self.pixels.fill(span::premultiply(color));
    }

    /// Resets the damaged pixels to the background, and draws the list over them at a scale of 1.
    /// `None` damages everything. Damage that touches a blurred backdrop grows to hold all of it.
    pub fn execute_display_list_damaged(&mut self, list: &DisplayList, damage: Option<Rect>) {
        let damage = damage.as_ref().map(std::slice::from_ref);
        let [width, height] = self.size();
        let background = self.background;
        self.draw(&Frame { list, width, height, scale: 1.0, damage, scrolled: None, background });
    }

    /// Draws a frame's damage. A frame of another size resizes the buffer, and is drawn whole.
    pub fn draw(&mut self, frame: &Frame) -> RenderStats {
        let bounds = Self::bounds_for([frame.width, frame.height]);
        let damage = frame.damage.filter(|_| bounds == self.bounds);
        self.bounds = bounds;
        self.pixels.resize(bounds.area() as usize, [0; 4]);
        let frame = Frame { width: bounds.width(), height: bounds.height(), damage, ..*frame };
        let stats = self.renderer.draw(&frame, &mut self.pixels);
        let plan = self.renderer.plan();
        self.changed.clone_from(&plan.damage);
        self.changed.extend(plan.shift.map(|shift| shift.to));
        stats
    }
}

impl std::fmt::Debug for FrameBuffer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "FrameBuffer({}x{})", self.width(), self.height())
    }
}
