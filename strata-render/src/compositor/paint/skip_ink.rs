//! Where glyphs cross an underline, which then leaves a gap (CSS Text Decoration 4 §2.10.4).

use std::{cell::RefCell, ops::Range};

use glam::Vec2;
use rustc_hash::FxHashMap;
use strata_layout::text::{FontFace, ShapedText};
use swash::{
    scale::ScaleContext,
    zeno::{Command, PathData, Point},
};

/// Past this many entries the cache is emptied. It holds the alphabets of some forty text styles.
const BUDGET: usize = 4096;

/// Lines for each curve of an outline. The error is a small part of a pixel even in a headline.
const CURVE_STEPS: u32 = 8;

#[derive(Default)]
struct Crossings {
    context: ScaleContext,
    /// By face, glyph, and the bits of the font size and the band.
    known: FxHashMap<(u64, u16, [u32; 3]), Option<Range<f32>>>,
}

thread_local! {
    static CROSSINGS: RefCell<Crossings> = RefCell::default();
}

/// Calls `visit`, from left to right, with the stretch of x where each glyph has ink in a band of y.
/// Both are measured from the left end of the baseline.
pub(super) fn for_each_crossing(
    text: &ShapedText,
    band: Range<f32>,
    mut visit: impl FnMut(Range<f32>),
) {
    CROSSINGS.with_borrow_mut(|Crossings { context, known }| {
        if known.len() > BUDGET {
            known.clear();
        }
        for (face, glyphs) in text.runs() {
            for glyph in glyphs {
                let (size, band) = (text.font_size(), band.start - glyph.y..band.end - glyph.y);
                let key = (face.id(), glyph.id, [size, band.start, band.end].map(f32::to_bits));
                if let Some(ink) = known
                    .entry(key)
                    .or_insert_with(|| crossing(context, face, size, glyph.id, band))
                {
                    visit(glyph.x + ink.start..glyph.x + ink.end);
                }
            }
        }
    });
}

fn crossing(
    context: &mut ScaleContext,
    face: &FontFace,
    size: f32,
    glyph: u16,
    band: Range<f32>,
) -> Option<Range<f32>> {
    let scaler = context.builder_with_id(face.as_swash(), [face.id(), 0]).size(size);
    let outline =
        scaler.variations([("wght", f32::from(face.weight()))]).build().scale_outline(glyph)?;

    let (mut left, mut right) = (f32::INFINITY, f32::NEG_INFINITY);
    let mut add_line = |from: Vec2, to: Vec2| {
        let (top, bottom) = (from.y.min(to.y).max(band.start), from.y.max(to.y).min(band.end));
        for y in [top, bottom].into_iter().filter(|_| top < bottom) {
            let x = from.lerp(to, (y - from.y) / (to.y - from.y)).x;
            (left, right) = (left.min(x), right.max(x));
        }
    };
    // A font's y axis points up.
    let flip = |point: Point| Vec2::new(point.x, -point.y);
    let (mut start, mut pen) = (Vec2::ZERO, Vec2::ZERO);
    for command in outline.path().commands() {
        let controls: &[Vec2] = match command {
            Command::MoveTo(point) => {
                (start, pen) = (flip(point), flip(point));
                continue;
            }
            Command::LineTo(to) => &[pen, flip(to)],
            Command::QuadTo(control, to) => &[pen, flip(control), flip(to)],
            Command::CurveTo(first, second, to) => &[pen, flip(first), flip(second), flip(to)],
            Command::Close => &[pen, start],
        };
        for step in 1..=CURVE_STEPS {
            let next = bezier(controls, step as f32 / CURVE_STEPS as f32);
            add_line(std::mem::replace(&mut pen, next), next);
        }
    }
    (left <= right).then_some(left..right)
}

fn bezier(controls: &[Vec2], t: f32) -> Vec2 {
    match controls {
        [only] => *only,
        _ => bezier(&controls[..controls.len() - 1], t).lerp(bezier(&controls[1..], t), t),
    }
}
