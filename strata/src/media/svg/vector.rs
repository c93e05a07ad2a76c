//! SVG, parsed and drawn by resvg.

use std::{
    iter::successors,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use glam::{Affine2, Vec2};
use resvg::{
    tiny_skia::{PathSegment, Pixmap, Transform},
    usvg::{self, ImageHrefResolver, ImageKind, roxmltree::Document},
};
use strata_render::image::{Image, ImageFile, Rasterize, VectorImage};
use strata_style::geom::Rect;

use super::{fonts::SvgFonts, read_tree};
use crate::{media::natural::DEFAULT_SIZE, report::report};

/// resvg recurses, and this depth fits the stack of any thread in a debug build.
const DEEPEST: u32 = 128;

/// tiny-skia places edges to a quarter of a pixel, and Chromium does so only vertically. That shows
/// in the weight of an icon's lines, so icons are drawn this many times too wide and then narrowed.
const SAMPLES: u32 = 4;
const LARGEST_ICON: u32 = 96;

/// In pixels, how far off tiny-skia can draw a cubic curve, and anything else. Past that it may panic
/// again while it unwinds, which ends the process.
const CUBIC_REACH: f32 = (1 << 20) as f32;
const REACH: f32 = (1 << 27) as f32;

/// How many SVG pictures may lie one inside the other. Each takes the stack of a whole one.
const MOST_NESTED: u32 = 3;

/// Parses an SVG document that lies inside `outer` others. It can hold pictures as `data:` URLs, and
/// reads no file.
pub(super) fn parse(
    xml: &Document,
    fonts: &SvgFonts,
    outer: u32,
) -> Result<usvg::Tree, usvg::Error> {
    let options = usvg::Options {
        font_family: "sans-serif".into(),
        font_size: 16.0,
        default_size: usvg::Size::from_wh(DEFAULT_SIZE.width, DEFAULT_SIZE.height)
            .ok_or(usvg::Error::InvalidSize)?,
        max_depth: DEEPEST,
        ..Default::default()
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(move |_, data, _, _| embedded(data, fonts, outer + 1)),
        resolve_string: Box::new(|_, _, _| None),
    };
    usvg::Tree::from_xmltree(xml, &options, &usvg::Resolvers { image_href, font: fonts })
}

/// A picture inside an SVG, held to the same limits as any other.
fn embedded(data: Arc<Vec<u8>>, fonts: &SvgFonts, outer: u32) -> Option<ImageKind> {
    let Ok(format) = image::guess_format(&data) else {
        let tree = (outer < MOST_NESTED).then(|| read_tree(&data, fonts, outer))?;
        return tree.ok().map(|(tree, _)| ImageKind::SVG(tree));
    };
    ImageFile::open(&data).ok()?;
    match format {
        image::ImageFormat::Png => Some(ImageKind::PNG(data)),
        image::ImageFormat::Jpeg => Some(ImageKind::JPEG(data)),
        image::ImageFormat::Gif => Some(ImageKind::GIF(data)),
        image::ImageFormat::WebP => Some(ImageKind::WEBP(data)),
        _ => None,
    }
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
        let size = Vec2::new(width as f32, height as f32);
        self.rasterize_turned(size, Affine2::IDENTITY, [width, height])
    }

    fn rasterize_turned(&self, size: Vec2, turn: Affine2, pixels: [u32; 2]) -> Option<Image> {
        let [width, height] = pixels;
        let (across, down) = (size.x / self.area.width, size.y / self.area.height);
        let (across, down) =
            if self.keeps_shape { (across.min(down), across.min(down)) } else { (across, down) };
        let center = self.area.center();
        let [a, b, c, d, e, f] = turn.to_cols_array();
        let transform = Transform::from_row(a, b, c, d, e, f)
            .pre_translate(size.x / 2.0, size.y / 2.0)
            .pre_scale(across, down)
            .pre_translate(-center.x, -center.y);
        let is_icon =
            width.max(height) <= LARGEST_ICON && has_only_shapes(self.tree.root(), transform);
        let samples = if is_icon { SAMPLES } else { 1 };
        let transform = transform.post_scale(samples as f32, 1.0);
        let mut pixmap = Pixmap::new(width * samples, height)?;
        let whole = || resvg::render(&self.tree, transform, &mut pixmap.as_mut());
        if !all_in_reach(self.tree.root(), transform)
            || catch_unwind(AssertUnwindSafe(whole)).is_err()
        {
            report("a shape in an SVG was left out: its coordinates overflow the rasteriser");
            pixmap.data_mut().fill(0);
            draw_each(self.tree.root(), transform, &mut pixmap);
        }
        let pixels = if is_icon { narrowed(pixmap.data()) } else { pixmap.take() };
        Image::from_premultiplied(width, height, pixels).ok()
    }
}

/// Whether a wider drawing is the same picture. A stroke of a pixel or less is not: it is drawn as
/// a hairline, in Chromium too.
fn has_only_shapes(group: &usvg::Group, transform: Transform) -> bool {
    let is_plain = |node: &usvg::Node| match node {
        usvg::Node::Group(inner) => has_only_shapes(inner, transform.pre_concat(inner.transform())),
        usvg::Node::Path(path) => path.stroke().is_none_or(|stroke| {
            let (across, down) = transform.get_scale();
            stroke.width().get() * across.max(down) > 1.0
        }),
        _ => false,
    };
    group.filters().is_empty() && group.children().iter().all(is_plain)
}

/// The mean of each run of `SAMPLES` pixels.
fn narrowed(bytes: &[u8]) -> Vec<u8> {
    let runs = bytes.as_chunks::<4>().0.chunks(SAMPLES as usize);
    let mean = |run: &[[u8; 4]], channel: usize| {
        let sum: u32 = run.iter().map(|pixel| u32::from(pixel[channel])).sum();
        ((sum + SAMPLES / 2) / SAMPLES) as u8
    };
    runs.flat_map(|run| [0, 1, 2, 3].map(|channel| mean(run, channel))).collect()
}

fn all_in_reach(group: &usvg::Group, transform: Transform) -> bool {
    group.children().iter().all(|node| is_in_reach(node, transform))
}

/// Whether tiny-skia can draw a node, and its clips, masks, patterns and glyphs.
fn is_in_reach(node: &usvg::Node, transform: Transform) -> bool {
    let mut holds = match node {
        usvg::Node::Group(group) => {
            let transform = transform.pre_concat(group.transform());
            let mut clips = successors(group.clip_path(), |clip| clip.clip_path());
            let mut masks = successors(group.mask(), |mask| mask.mask());
            return all_in_reach(group, transform)
                && clips
                    .all(|clip| all_in_reach(clip.root(), transform.pre_concat(clip.transform())))
                && masks.all(|mask| all_in_reach(mask.root(), transform));
        }
        usvg::Node::Path(path) => {
            let is_cubic = |segment| matches!(segment, PathSegment::CubicTo(..));
            let reach = if path.data().segments().any(is_cubic) { CUBIC_REACH } else { REACH };
            let ink = path.stroke().map_or(0.0, |stroke| 2.0 * stroke.width().get());
            let bounds = path.data().bounds().outset(ink, ink);
            bounds.and_then(|bounds| bounds.transform(transform)).is_some_and(|bounds| {
                let edges = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
                edges.iter().all(|edge| edge.abs() < reach)
            })
        }
        usvg::Node::Image(_) | usvg::Node::Text(_) => true,
    };
    node.subroots(|root| holds &= all_in_reach(root, transform));
    holds
}

/// Drawn one by one, only the shapes that tiny-skia cannot draw are lost.
fn draw_each(group: &usvg::Group, transform: Transform, pixmap: &mut Pixmap) {
    for node in group.children() {
        match (node, node.abs_layer_bounding_box()) {
            (usvg::Node::Group(inner), _) if !inner.should_isolate() => {
                draw_each(inner, transform.pre_concat(inner.transform()), pixmap);
            }
            (_, Some(bounds)) if is_in_reach(node, transform) => {
                // resvg moves a lone node to the origin.
                let transform = transform.pre_translate(bounds.x(), bounds.y());
                let draw = || resvg::render_node(node, transform, &mut pixmap.as_mut());
                _ = catch_unwind(AssertUnwindSafe(draw));
            }
            _ => {}
        }
    }
}
