//! SVG, parsed and drawn by resvg.

use std::{
    io::Cursor,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, ImageHrefResolver, ImageKind, roxmltree::Document},
};
use strata_layout::Replaced;
use strata_render::image::{Image, Rasterize, VectorImage};
use strata_style::geom::{Rect, Size};

use super::{decode, fonts::SvgFonts};

/// The size of a picture that states none (CSS 2.1 §10.3.2).
pub(super) const DEFAULT_SIZE: Size = Size::new(300.0, 150.0);

/// resvg recurses, and this depth fits the stack of any thread in a debug build.
const DEEPEST: u32 = 128;

/// Parses an SVG document. It can hold pictures as `data:` URLs, and reads no file.
pub(super) fn parse(xml: &Document, fonts: &SvgFonts) -> Result<usvg::Tree, usvg::Error> {
    let options = usvg::Options {
        font_family: "sans-serif".into(),
        font_size: 16.0,
        default_size: usvg::Size::from_wh(DEFAULT_SIZE.width, DEFAULT_SIZE.height)
            .ok_or(usvg::Error::InvalidSize)?,
        max_depth: DEEPEST,
        ..Default::default()
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| embedded(data, fonts)),
        resolve_string: Box::new(|_, _, _| None),
    };
    usvg::Tree::from_xmltree(xml, &options, &usvg::Resolvers { image_href, font: fonts })
}

/// A picture inside an SVG, held to the same limits as any other.
fn embedded(data: Arc<Vec<u8>>, fonts: &SvgFonts) -> Option<ImageKind> {
    let Ok(format) = image::guess_format(&data) else {
        return decode::svg_tree(&data, fonts).ok().map(|(tree, _)| ImageKind::SVG(tree));
    };
    let (width, height) =
        image::ImageReader::with_format(Cursor::new(&**data), format).into_dimensions().ok()?;
    decode::check_size(width, height).ok()?;
    match format {
        image::ImageFormat::Png => Some(ImageKind::PNG(data)),
        image::ImageFormat::Jpeg => Some(ImageKind::JPEG(data)),
        image::ImageFormat::Gif => Some(ImageKind::GIF(data)),
        image::ImageFormat::WebP => Some(ImageKind::WEBP(data)),
        _ => None,
    }
}

/// The size of a `viewBox`, if it is valid.
pub(super) fn view_box_size(text: Option<&str>) -> Option<Size> {
    let numbers =
        text?.split(|c: char| c == ',' || c.is_whitespace()).filter(|part| !part.is_empty());
    let mut sides = numbers
        .skip(2)
        .map(|side| side.parse().ok().filter(|side: &f32| side.is_normal() && *side > 0.0));
    Some(Size::new(sides.next()??, sides.next()??))
}

/// The natural size that a root's attributes give (SVG 2 §8.12). `em` is its font size.
pub(super) fn natural_size<'a>(attribute: impl Fn(&str) -> Option<&'a str>, em: f32) -> Replaced {
    let length = |name| {
        const UNITS: [(&str, f32); 6] = [
            ("px", 1.0),
            ("pt", 96.0 / 72.0),
            ("pc", 16.0),
            ("in", 96.0),
            ("cm", 96.0 / 2.54),
            ("mm", 96.0 / 25.4),
        ];
        let text = attribute(name)?.trim();
        let mut units = UNITS.into_iter().chain([("rem", 16.0), ("em", em), ("", 1.0)]);
        let (number, unit) =
            units.find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)))?;
        number
            .parse::<f32>()
            .ok()
            .filter(|number| number.is_finite() && *number >= 0.0)
            .map(|n| n * unit)
    };
    let (width, height) = (length("width"), length("height"));
    let shape = width.zip(height).map(|(width, height)| Size::new(width, height));
    let shape = shape.or_else(|| view_box_size(attribute("viewBox")));
    Replaced { width, height, ratio: shape.map(|size| size.width / size.height) }
}

/// A picture of the `area` of a tree's canvas, stretched over whatever it is drawn in.
pub(super) fn picture(tree: usvg::Tree, area: Rect) -> VectorImage {
    VectorImage::new(Drawing { tree, area, keeps_shape: false })
}

/// A picture of a whole file. With `keeps_shape` it is centred in a box of another shape.
pub(super) fn file_picture(tree: usvg::Tree, keeps_shape: bool) -> VectorImage {
    let area = Rect::new(0.0, 0.0, tree.size().width(), tree.size().height());
    VectorImage::new(Drawing { tree, area, keeps_shape })
}

struct Drawing {
    tree: usvg::Tree,
    area: Rect,
    keeps_shape: bool,
}

impl Rasterize for Drawing {
    fn rasterize(&self, width: u32, height: u32) -> Option<Image> {
        let mut pixmap = Pixmap::new(width, height)?;
        let (across, down) = (width as f32 / self.area.width, height as f32 / self.area.height);
        let (across, down) =
            if self.keeps_shape { (across.min(down), across.min(down)) } else { (across, down) };
        let center = self.area.center();
        let transform = Transform::from_translate(width as f32 / 2.0, height as f32 / 2.0)
            .pre_scale(across, down)
            .pre_translate(-center.x, -center.y);
        // Far-off coordinates can trip tiny-skia's assertions. What was drawn until then stays.
        _ = catch_unwind(AssertUnwindSafe(|| {
            resvg::render(&self.tree, transform, &mut pixmap.as_mut())
        }));
        Image::from_premultiplied(width, height, pixmap.take()).ok()
    }
}
