//! The parts of a transparent window that its desktop must know about.

use std::ops::Range;

use glam::{Affine2, Vec2};
use strata_style::geom::{Point, Rect};

use super::{DisplayList, DrawCommand, GlyphStyle, Shape};
use crate::swapchain::PixelRect;

/// Rectangles of device pixels that do not overlap, from the top down.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct WindowRegions {
    /// Where the list draws, shadows aside. A line of text and a picture count as their boxes.
    pub input: Vec<PixelRect>,
    /// The shapes of the backdrop filters.
    pub blur: Vec<PixelRect>,
}

/// Finds the regions of a list that is shown on `size` device pixels.
pub fn window_regions(list: &DisplayList, size: [u32; 2], scale: f32) -> WindowRegions {
    let window = Rect::new(0.0, 0.0, size[0] as f32, size[1] as f32);
    let mut transforms = vec![Affine2::from_scale(Vec2::splat(scale))];
    let mut clips = vec![Placed::new(window.into(), Affine2::IDENTITY)];
    let (mut input, mut blur) = (Vec::new(), Vec::new());
    list.visit(window.scale(1.0 / scale), |command, offset| {
        let to_device = transforms[transforms.len() - 1] * Affine2::from_translation(offset.into());
        let place = |shape| Placed::new(shape, to_device);
        match command {
            DrawCommand::PushTransform { transform } => transforms.push(to_device * *transform),
            DrawCommand::PopTransform => drop(transforms.pop()),
            DrawCommand::PushClip { bounds, radius } => {
                clips.push(place(Shape::new(*bounds, *radius)))
            }
            DrawCommand::PopClip => drop(clips.pop()),
            DrawCommand::PushLayer { effects: Some(effects), .. } => {
                if let Some(backdrop) =
                    effects.backdrop.as_ref().filter(|_| effects.masks.is_empty())
                {
                    for spans in [&mut input, &mut blur] {
                        add_spans(spans, &place(backdrop.shape), None, &clips);
                    }
                }
            }
            draw => {
                if let Some((shape, hole)) = covered(draw) {
                    add_spans(&mut input, &place(shape), hole.map(place), &clips);
                }
            }
        }
    });
    WindowRegions { input: merge(input), blur: merge(blur) }
}

/// The shape that a command draws, and the hole in it if it is only a border.
fn covered(command: &DrawCommand) -> Option<(Shape, Option<Shape>)> {
    let framed =
        |shape: Shape, is_hollow: bool, widths| (shape, is_hollow.then(|| shape.inset(widths)));
    Some(match *command {
        DrawCommand::DrawShadow { .. }
        | DrawCommand::DrawBoxShadow { .. }
        | DrawCommand::DrawGlyphs { style: GlyphStyle::Shadow { .. }, .. } => return None,
        DrawCommand::DrawRect { color, .. } if color.is_transparent() => return None,
        DrawCommand::DrawBox { shape, color, border } => {
            framed(shape, color.is_transparent(), border.widths)
        }
        DrawCommand::DrawRoundedRect { bounds, color, border_radius, border_width, .. } => {
            framed(Shape::new(bounds, border_radius), color.is_transparent(), border_width)
        }
        DrawCommand::DrawBorder { bounds, widths, border_radius, .. } => {
            framed(Shape::new(bounds, border_radius), true, widths)
        }
        DrawCommand::DrawGradient { shape, .. } | DrawCommand::DrawImage { shape, .. } => {
            (shape, None)
        }
        _ => (command.bounds()?.into(), None),
    })
}

/// A shape on the device's pixels.
struct Placed {
    shape: Shape,
    from_device: Affine2,
    bounds: Rect,
}

impl Placed {
    fn new(shape: Shape, to_device: Affine2) -> Self {
        Self {
            shape,
            from_device: to_device.inverse(),
            bounds: shape.bounds.transform(&to_device).round_out(),
        }
    }

    /// The columns among `columns` from the first to the last whose pixel in `row` is inside.
    fn narrow(&self, row: i32, columns: Range<i32>) -> Range<i32> {
        let is_inside = |&column: &i32| {
            let middle = Point::new(column as f32 + 0.5, row as f32 + 0.5);
            self.shape.contains(middle.transform(&self.from_device))
        };
        let mut columns =
            columns.start.max(self.bounds.x as i32)..columns.end.min(self.bounds.right() as i32);
        let is_near = (self.bounds.y..self.bounds.bottom()).contains(&(row as f32));
        let Some(first) = is_near.then(|| columns.find(is_inside)).flatten() else { return 0..0 };
        first..columns.rfind(is_inside).unwrap_or(first) + 1
    }
}

/// Adds a rectangle one pixel high for each run of pixels. The first clip is the window.
fn add_spans(spans: &mut Vec<PixelRect>, shape: &Placed, hole: Option<Placed>, clips: &[Placed]) {
    let Some(bounds) =
        clips.iter().try_fold(shape.bounds, |bounds, clip| bounds.intersect(clip.bounds))
    else {
        return;
    };
    for row in bounds.y as i32..bounds.bottom() as i32 {
        let own = shape.narrow(row, bounds.x as i32..bounds.right() as i32);
        let shown = clips.iter().fold(own, |columns, clip| clip.narrow(row, columns));
        let gap =
            hole.as_ref().map(|hole| hole.narrow(row, shown.clone())).filter(|gap| !gap.is_empty());
        let gap = gap.unwrap_or(shown.end..shown.end);
        for run in
            [shown.start..gap.start, gap.end..shown.end].into_iter().filter(|run| !run.is_empty())
        {
            spans.push(PixelRect { left: run.start, top: row, right: run.end, bottom: row + 1 });
        }
    }
}

/// Joins the runs that touch in a row, and then those that are alike in the rows that follow.
fn merge(mut spans: Vec<PixelRect>) -> Vec<PixelRect> {
    spans.sort_unstable_by_key(|span| (span.top, span.left));
    spans.dedup_by(|next, kept| {
        let touches = next.top == kept.top && next.left <= kept.right;
        kept.right = if touches { kept.right.max(next.right) } else { kept.right };
        touches
    });
    spans.sort_unstable_by_key(|span| (span.left, span.right, span.top));
    spans.dedup_by(|next, kept| {
        let continues = (next.left, next.right, next.top) == (kept.left, kept.right, kept.bottom);
        kept.bottom += i32::from(continues);
        continues
    });
    spans.sort_unstable_by_key(|rect| (rect.top, rect.left));
    spans
}
