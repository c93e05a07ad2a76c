//! Images and gradients (CSS Images 4, 3), and what places them.

use color::{ColorSpaceTag, HueDirection};
use glam::Vec4;

use super::{Read, Reader, WideColor, color::Mixing, extent};
use crate::{compiled::Token, types::*};

/// How many sRGB spans stand for one span in another colour space. The count is fixed so that two
/// gradients with the same stops can be interpolated.
const SPANS: usize = 16;

impl Read for Image {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.function(|name, arguments| {
            if name == "url" {
                return arguments.read().map(Self::Url);
            }
            let kind = name.strip_prefix("repeating-");
            gradient(kind.unwrap_or(name), kind.is_some(), arguments).map(Self::Gradient)
        })
    }
}

fn gradient(kind: &str, repeating: bool, arguments: &mut Reader) -> Option<Gradient> {
    let mixing = arguments.read::<Mixing>();
    let shape = match kind {
        "linear-gradient" => linear(arguments)?,
        "radial-gradient" => radial(arguments)?,
        "conic-gradient" => GradientShape::Conic {
            from: if arguments.word("from") { arguments.angle()? } else { 0.0 },
            center: center(arguments)?,
        },
        _ => return None,
    };
    let mixing = mixing.or_else(|| arguments.read());
    let stops = stops(arguments, matches!(shape, GradientShape::Conic { .. }))?;
    let all_legacy = stops.iter().all(|(color, _)| color.legacy);
    let default = if all_legacy { ColorSpaceTag::Srgb } else { ColorSpaceTag::Oklab };
    let mixing = mixing.unwrap_or(Mixing(default, HueDirection::Shorter));
    let spans = match mixing.0 {
        ColorSpaceTag::Srgb if all_legacy => 1,
        ColorSpaceTag::Oklch | ColorSpaceTag::Lch | ColorSpaceTag::Hsl | ColorSpaceTag::Hwb => {
            SPANS * 3
        }
        _ => SPANS,
    };
    let stop = |color: WideColor, position| GradientStop { position, color: color.clipped() };
    let rest = stops.windows(2).flat_map(|pair| {
        let ((from, start), (to, end)) = (pair[0], pair[1]);
        let between = cuts(spans, |t| from.mix(to, t, mixing).clipped());
        let between = between
            .into_iter()
            .map(move |(t, color)| GradientStop { position: start.lerp(end, t), color });
        between.chain([stop(to, end)])
    });
    let stops = std::iter::once(stop(stops[0].0, stops[0].1)).chain(rest).collect();
    Some(Gradient { shape, stops, repeating })
}

/// Where to cut a curve of colours into `spans` straight pieces, with the colours there. The piece
/// that strays most is halved each time, since a channel turns sharply where it leaves the gamut.
fn cuts(spans: usize, color_at: impl Fn(f32) -> Color) -> Vec<(f32, Color)> {
    struct Piece {
        points: [(f32, Color); 3],
        error: f32,
    }

    if spans == 1 {
        return Vec::new();
    }
    let point = |t| (t, color_at(t));
    let piece = |start: (f32, Color), end: (f32, Color)| {
        let points = [start, point(start.0.midpoint(end.0)), end];
        let [a, middle, b] = points.map(|(_, color)| Vec4::from(color.premultiplied()));
        // Half a level is added so that a long piece goes first where rounding hides the error.
        let strays = (a.midpoint(b) - middle).abs().max_element() + 0.5 / 255.0;
        Piece { points, error: strays * (end.0 - start.0).sqrt() }
    };
    let mut pieces = vec![piece(point(0.0), point(1.0))];
    while pieces.len() < spans {
        let worst = (0..pieces.len()).max_by(|&a, &b| pieces[a].error.total_cmp(&pieces[b].error));
        let worst = worst.unwrap_or_default();
        let [start, middle, end] = pieces[worst].points;
        pieces.splice(worst..=worst, [piece(start, middle), piece(middle, end)]);
    }
    pieces[1..].iter().map(|piece| piece.points[0]).collect()
}

fn linear(arguments: &mut Reader) -> Option<GradientShape> {
    if !arguments.word("to") {
        return Some(GradientShape::Linear(arguments.angle().unwrap_or(180.0)));
    }
    let across = |reader: &mut Reader| reader.keyword(&[("left", false), ("right", true)]);
    let right = across(arguments);
    let bottom = arguments.keyword(&[("top", false), ("bottom", true)]);
    Some(match (right.or_else(|| across(arguments)), bottom) {
        (Some(right), Some(bottom)) => GradientShape::LinearToCorner { right, bottom },
        (Some(right), None) => GradientShape::Linear(if right { 90.0 } else { 270.0 }),
        (None, bottom) => GradientShape::Linear(if bottom? { 180.0 } else { 0.0 }),
    })
}

fn radial(arguments: &mut Reader) -> Option<GradientShape> {
    let shape = |reader: &mut Reader| reader.keyword(&[("circle", true), ("ellipse", false)]);
    let mut circle = shape(arguments);
    let size = if let Some(x) = extent(arguments) {
        let y = extent(arguments);
        circle = Some(y.is_none());
        RadialSize::Radii(LengthPair { x, y: y.unwrap_or(x) })
    } else {
        RadialSize::Extent(arguments.read().unwrap_or_default())
    };
    let circle = shape(arguments).or(circle).unwrap_or(false);
    Some(GradientShape::Radial { circle, size, center: center(arguments)? })
}

fn center(arguments: &mut Reader) -> Option<LengthPair> {
    if arguments.word("at") { arguments.read() } else { Some(LengthPair::CENTER) }
}

/// Two or more stops, each with a position (CSS Images 4, 3.5.3).
fn stops(arguments: &mut Reader, conic: bool) -> Option<Vec<(WideColor, LengthPercentage)>> {
    let position = |reader: &mut Reader| match conic {
        true => {
            let turns = reader.angle().map(|degrees| degrees / 360.0);
            turns.or_else(|| reader.percentage()).map(LengthPercentage::Percent)
        }
        false => reader.read(),
    };
    let mut stops: Vec<(WideColor, Option<LengthPercentage>)> = Vec::new();
    arguments.items(|reader| {
        let color = reader.read()?;
        stops.push((color, position(reader)));
        stops.extend(position(reader).map(|second| (color, Some(second))));
        Some(())
    })?;
    if let [only] = stops[..] {
        stops.push(only);
    }
    stops.first_mut()?.1.get_or_insert(LengthPercentage::Percent(0.0));
    stops.last_mut()?.1.get_or_insert(LengthPercentage::Percent(1.0));

    let mut placed: Vec<(WideColor, LengthPercentage)> = Vec::new();
    for (index, &(color, position)) in stops.iter().enumerate() {
        use LengthPercentage::{Percent, Px};
        let position = match (placed.last().map(|stop| stop.1), position) {
            (Some(Percent(before)), Some(Percent(own))) => Percent(own.max(before)),
            (Some(Px(before)), Some(Px(own))) => Px(own.max(before)),
            (_, Some(own)) => own,
            (before, None) => {
                let mut ahead = stops[index..].iter().enumerate();
                let (gaps, next) = ahead.find_map(|(gaps, stop)| Some((gaps, stop.1?)))?;
                before?.lerp(next, 1.0 / (gaps + 1) as f32)
            }
        };
        placed.push((color, position));
    }
    Some(placed)
}

/// A `<position>` (CSS Values 4, 8.3).
impl Read for LengthPair {
    fn read(reader: &mut Reader) -> Option<Self> {
        const ACROSS: &[(&str, f32)] = &[("left", 0.0), ("right", 1.0)];
        const DOWN: &[(&str, f32)] = &[("top", 0.0), ("bottom", 1.0)];
        const MIDDLE: LengthPercentage = LengthPercentage::Percent(0.5);

        let plain = |reader: &mut Reader, edges| {
            let keyword = reader.keyword(edges).or_else(|| reader.word("center").then_some(0.5));
            keyword.map(LengthPercentage::Percent).or_else(|| reader.read())
        };
        let from_edge = |reader: &mut Reader, edges| {
            let Some(edge) = reader.keyword(edges) else {
                return reader.word("center").then_some(MIDDLE);
            };
            Some(match reader.read::<LengthPercentage>() {
                None => LengthPercentage::Percent(edge),
                Some(offset) if edge == 0.0 => offset,
                Some(offset) => LengthPercentage::Percent(1.0).combine(1.0, offset, -1.0),
            })
        };
        reader
            .attempt(|reader| {
                Some(Self { x: from_edge(reader, ACROSS)?, y: from_edge(reader, DOWN)? })
            })
            .or_else(|| {
                reader.attempt(|reader| {
                    Some(Self { y: from_edge(reader, DOWN)?, x: from_edge(reader, ACROSS)? })
                })
            })
            .or_else(|| {
                reader.attempt(|reader| {
                    Some(Self {
                        x: plain(reader, ACROSS)?,
                        y: plain(reader, DOWN).unwrap_or(MIDDLE),
                    })
                })
            })
            .or_else(|| {
                Some(Self { x: MIDDLE, y: LengthPercentage::Percent(reader.keyword(DOWN)?) })
            })
    }
}

impl Read for ImageSize {
    fn read(reader: &mut Reader) -> Option<Self> {
        // In a shorthand, a slash is what tells a size from a position.
        reader.skip(Token::Sign('/'));
        let side = |reader: &mut Reader| {
            Some(reader.read::<LengthOrAuto>()?.map(LengthPercentage::at_least_zero))
        };
        let keyword = reader.keyword(&[("cover", Self::Cover), ("contain", Self::Contain)]);
        keyword.or_else(|| Some(Self::Explicit(side(reader)?, side(reader).flatten())))
    }
}

impl Read for ImageRepeat {
    fn read(reader: &mut Reader) -> Option<Self> {
        let one_way = reader.keyword(&[
            ("repeat-x", Self { x: Repeat::Repeat, y: Repeat::NoRepeat }),
            ("repeat-y", Self { x: Repeat::NoRepeat, y: Repeat::Repeat }),
        ]);
        one_way.or_else(|| {
            let x = reader.read()?;
            Some(Self { x, y: reader.read().unwrap_or(x) })
        })
    }
}
