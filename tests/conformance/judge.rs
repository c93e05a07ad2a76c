//! Whether a rendering matches its reference. `README.md` gives the rules in words.

use std::ops::Range;

use image::RgbaImage;
use strata::prelude::Rect;

use crate::reference::Reference;

const BOX_TOLERANCE: f32 = 1.0;
const TILE: u32 = 16;
const OFF_PIXELS_PER_TILE: u32 = 12;

const FLAT: u8 = 4;
const SHAPE: u8 = 12;
const SCENE: u8 = 24;
const TEXT: u8 = 96;
const IGNORED: u8 = 255;

const INK_WINDOW: f32 = 8.0;
const INK_FLOOR: f32 = 5.0;
const INK_SHARE: f32 = 0.35;

pub fn boxes(
    reference: &Reference,
    mut find: impl FnMut(&str) -> Option<Rect>,
) -> Result<(), String> {
    let edges = |rect: Rect| [rect.x, rect.y, rect.right(), rect.bottom()];
    for (id, expected) in &reference.boxes {
        let found = find(id).ok_or_else(|| format!("{id} has no box"))?;
        if !edges(found).iter().zip(edges(*expected)).all(|(a, b)| (a - b).abs() <= BOX_TOLERANCE) {
            return Err(format!("{id} is at {found:?}, expected {expected:?}"));
        }
    }
    Ok(())
}

pub fn pixels(
    expected: &RgbaImage,
    actual: &RgbaImage,
    reference: &Reference,
) -> Result<(), String> {
    if expected.dimensions() != actual.dimensions() {
        return Err(format!(
            "size {:?}, expected {:?}",
            actual.dimensions(),
            expected.dimensions()
        ));
    }
    let tolerances = tolerances(expected, reference);
    let columns = expected.width().div_ceil(TILE);
    let mut off = vec![0; (columns * expected.height().div_ceil(TILE)) as usize];
    let pairs = expected.as_chunks::<4>().0.iter().zip(actual.as_chunks::<4>().0);
    for (at, _) in pairs.enumerate().filter(|(_, (a, b))| a != b) {
        let (x, y) = (at as u32 % expected.width(), at as u32 / expected.width());
        let tolerance = match tolerances[at] {
            SHAPE if is_flat(expected, x, y) => FLAT,
            other => other,
        };
        if is_off(expected, actual, x, y, tolerance) || is_off(actual, expected, x, y, tolerance) {
            off[(y / TILE * columns + x / TILE) as usize] += 1;
        }
    }
    let failing = (0..).zip(off).filter(|&(_, count)| count >= OFF_PIXELS_PER_TILE);
    if let Some((worst, _)) = failing.clone().max_by_key(|&(_, count): &(u32, u32)| count) {
        let (x, y) = (worst % columns * TILE, worst / columns * TILE);
        return Err(format!("{} tiles differ, worst at {x},{y}", failing.count()));
    }
    reference
        .text
        .iter()
        .try_for_each(|&line| ink(expected, actual, &tolerances, line, reference.scale))
}

fn span(from: f32, to: f32, limit: u32) -> Range<u32> {
    (from as u32).min(limit)..(to as u32).min(limit)
}

fn tolerances(image: &RgbaImage, reference: &Reference) -> Vec<u8> {
    let (width, height) = image.dimensions();
    let mut map = vec![if reference.is_scene { SCENE } else { SHAPE }; (width * height) as usize];
    for (rects, tolerance) in [(&reference.text, TEXT), (&reference.ignored, IGNORED)] {
        for rect in rects.iter().map(|rect| rect.inflate(2.0).scale(reference.scale)) {
            let columns = span(rect.x.round(), rect.right().round(), width);
            for y in span(rect.y.round(), rect.bottom().round(), height) {
                map[(y * width) as usize..][columns.start as usize..columns.end as usize]
                    .fill(tolerance);
            }
        }
    }
    map
}

fn around(image: &RgbaImage, x: u32, y: u32, reach: u32) -> impl Iterator<Item = [u8; 4]> + Clone {
    let columns = x.saturating_sub(reach)..(x + reach + 1).min(image.width());
    let rows = y.saturating_sub(reach)..(y + reach + 1).min(image.height());
    rows.flat_map(move |y| columns.clone().map(move |x| image[(x, y)].0))
}

/// Whether `a`'s pixel lies outside the range of `b`'s 3x3 neighbourhood, in some channel.
fn is_off(a: &RgbaImage, b: &RgbaImage, x: u32, y: u32, tolerance: u8) -> bool {
    (0..3).any(|channel| {
        let value = a[(x, y)][channel];
        let mut near = around(b, x, y, 1).map(|pixel| pixel[channel]);
        value.abs_diff(b[(x, y)][channel]) > tolerance
            && (near.clone().all(|other| other.saturating_sub(value) > tolerance)
                || near.all(|other| value.saturating_sub(other) > tolerance))
    })
}

/// Whether all 5x5 pixels around this one exist and have one colour.
fn is_flat(image: &RgbaImage, x: u32, y: u32) -> bool {
    around(image, x, y, 2).filter(|&pixel| pixel == image[(x, y)].0).count() == 25
}

/// Slides a soft window along a line of text, and compares the mean colour under it.
fn ink(
    expected: &RgbaImage,
    actual: &RgbaImage,
    tolerances: &[u8],
    line: Rect,
    scale: f32,
) -> Result<(), String> {
    let (width, height) = expected.dimensions();
    let reach = (INK_WINDOW * scale).round();
    let [left, top, across, down] =
        [line.x, line.y, line.width, line.height].map(|n| (n * scale).round());
    let centres = (1..).map(|step| left + step as f32 * reach / 2.0);
    for centre in centres.take_while(|&centre| centre < left + across) {
        let columns = span((centre - reach).ceil(), (centre + reach).ceil(), width);
        let samples: Vec<_> = span(top, top + down, height)
            .flat_map(|y| columns.clone().map(move |x| (x, y)))
            .filter(|(x, y)| tolerances[(y * width + x) as usize] != IGNORED)
            .map(|at| (expected[at].0, actual[at].0, 1.0 - (at.0 as f32 - centre).abs() / reach))
            .collect();
        let total: f32 = samples.iter().map(|sample| sample.2).sum();
        for channel in (0..3).filter(|_| total > 0.0) {
            let mut values: Vec<_> = samples.iter().map(|sample| sample.0[channel]).collect();
            let median = f32::from(*values.select_nth_unstable(samples.len() / 2).1);
            let (mut ink, mut error) = (0.0, 0.0);
            for (expected, actual, weight) in &samples {
                let value = f32::from(expected[channel]);
                ink += (value - median).abs() * weight / total;
                error += (value - f32::from(actual[channel])) * weight / total;
            }
            if f32::abs(error) > INK_FLOOR + INK_SHARE * ink {
                return Err(format!("text differs at {},{top}", centre.round()));
            }
        }
    }
    Ok(())
}
