//! Sizes, places and repeats the pictures of backgrounds and masks (CSS Backgrounds 3 §2).

use strata_style::{
    ComputedStyle,
    geom::{Rect, Size},
    types::{Image, ImageLayer, ImageRendering, ImageSize, LengthPercentage, Repeat},
};

use super::Brush;
use crate::compositor::{DrawCommand, Shape, Tile};

/// `space` takes a command for each copy. Past this many in a row the gaps are too thin to see, and
/// the copies are stretched over them.
const MOST_SPACED_COPIES: f32 = 64.0;

impl Brush<'_> {
    /// Fills `shape` with a layer's picture, which is placed in `area`.
    pub(super) fn image_layer(
        &mut self,
        layer: &ImageLayer,
        style: &ComputedStyle,
        area: Rect,
        shape: Shape,
    ) {
        match layer.image {
            Image::Gradient(specified) => {
                let mut resolved = None;
                self.out.extend(tiles(layer, area, None).map(|tile| {
                    let gradient = resolved.get_or_insert_with(|| {
                        self.pictures.gradients.resolve(specified, tile.bounds.size())
                    });
                    DrawCommand::DrawGradient { shape, tile, gradient: gradient.clone() }
                }));
            }
            Image::Url(path) => {
                let Some((image, natural)) = self.pictures.get(path) else { return };
                let draw = |tile| DrawCommand::DrawImage {
                    shape,
                    tile,
                    image: image.clone(),
                    pixelated: style.image_rendering() == ImageRendering::Pixelated,
                };
                self.out.extend(tiles(layer, area, Some(natural)).map(draw));
            }
        }
    }
}

fn tiles(layer: &ImageLayer, area: Rect, natural: Option<Size>) -> impl Iterator<Item = Tile> {
    let mut size = tile_size(layer.size, area.size(), natural);
    // Rounding one axis keeps the picture's shape if the other's size is `auto`.
    let is_round = [layer.repeat.x, layer.repeat.y].map(|repeat| repeat == Repeat::Round);
    match (layer.size, is_round) {
        (ImageSize::Explicit(_, None), [true, false]) => {
            size.height *= rounded(size.width, area.width) / size.width
        }
        (ImageSize::Explicit(None, _), [false, true]) => {
            size.width *= rounded(size.height, area.height) / size.height
        }
        _ => {}
    }
    let across = Row::new(layer.repeat.x, layer.position.x, size.width, area.width);
    let down = Row::new(layer.repeat.y, layer.position.y, size.height, area.height);
    let tile = move |x, y| Tile {
        bounds: Rect::new(area.x + x, area.y + y, across.length, down.length),
        repeat_x: across.repeats,
        repeat_y: down.repeats,
    };
    down.starts()
        .flat_map(move |y| across.starts().map(move |x| tile(x, y)))
        .filter(|tile| !tile.bounds.is_empty())
}

/// §2.9. A gradient has no natural size.
fn tile_size(size: ImageSize, area: Size, natural: Option<Size>) -> Size {
    match (size, natural) {
        (ImageSize::Cover | ImageSize::Contain, None) => area,
        (ImageSize::Cover, Some(natural)) => fitted(natural, area, f32::max),
        (ImageSize::Contain, Some(natural)) => fitted(natural, area, f32::min),
        (ImageSize::Explicit(width, height), _) => {
            let width = width.map(|width| width.resolve(area.width));
            let height = height.map(|height| height.resolve(area.height));
            match (width, height, natural) {
                (Some(width), None, Some(own)) => Size::new(width, width * own.height / own.width),
                (None, Some(height), Some(own)) => {
                    Size::new(height * own.width / own.height, height)
                }
                (None, None, Some(own)) => own,
                _ => Size::new(width.unwrap_or(area.width), height.unwrap_or(area.height)),
            }
        }
    }
}

/// `natural`, scaled to cover `area` by `f32::max` or to fit in it by `f32::min`.
pub(super) fn fitted(natural: Size, area: Size, pick: fn(f32, f32) -> f32) -> Size {
    let scale = pick(area.width / natural.width, area.height / natural.height);
    Size::new(natural.width * scale, natural.height * scale)
}

/// The nearest length that fits into `room` a whole number of times.
fn rounded(length: f32, room: f32) -> f32 {
    room / (room / length).round().max(1.0)
}

/// The copies of a picture along one axis (§2.4).
#[derive(Clone, Copy)]
struct Row {
    start: f32,
    length: f32,
    /// Whether each copy fills the whole axis with its own repetitions.
    repeats: bool,
    copies: u32,
    step: f32,
}

impl Row {
    fn new(repeat: Repeat, position: LengthPercentage, length: f32, room: f32) -> Self {
        let one = |length: f32, repeats| Self {
            start: position.resolve(room - length),
            length,
            repeats,
            copies: 1,
            step: 0.0,
        };
        let fitting = (room / length).floor();
        match repeat {
            Repeat::Repeat => one(length, true),
            Repeat::Space if fitting > MOST_SPACED_COPIES => one(room / fitting, true),
            Repeat::Space if fitting >= 2.0 => {
                let step = (room - length) / (fitting - 1.0);
                Self { start: 0.0, length, repeats: false, copies: fitting as u32, step }
            }
            Repeat::NoRepeat | Repeat::Space => one(length, false),
            Repeat::Round => one(rounded(length, room), true),
        }
    }

    fn starts(self) -> impl Iterator<Item = f32> {
        (0..self.copies).map(move |copy| self.start + copy as f32 * self.step)
    }
}
