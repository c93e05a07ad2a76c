//! A line of positioned glyphs, ready to draw.

use std::{cell::RefCell, fmt};

use smallvec::SmallVec;
use strata_style::geom::Rect;
// With no weak count, finding that a line is unshared takes no locked instruction.
use triomphe::Arc;

use super::{FontFace, RunGlyph};

/// A glyph, and its offset in logical pixels from the left end of the baseline (y points down).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// The glyph's index in its face.
    pub id: u16,
    /// The offset to the right.
    pub x: f32,
    /// The offset downwards.
    pub y: f32,
}

/// Glyphs on one baseline at one size. Clones share them.
#[derive(Clone)]
pub struct ShapedText(Option<Arc<Line>>);

/// Most texts are short, and drawing a screenful of them is bound by cache misses. So the fields
/// lie in the order in which they are read.
#[derive(Default, PartialEq)]
#[repr(C)]
struct Line {
    ink: Rect,
    font_size: f32,
    width: f32,
    /// Each face, and where its glyphs end.
    runs: SmallVec<[(FontFace, u32); 1]>,
    glyphs: SmallVec<[Glyph; 8]>,
}

/// Enough for every text of a dense screen to change in each frame without an allocation.
const SPARE_LINES: usize = 8192;
/// A spare line gives back any more room than this.
const SPARE_GLYPHS: usize = 256;

thread_local! {
    static SPARE: RefCell<Vec<Arc<Line>>> = const { RefCell::new(Vec::new()) };
}

impl ShapedText {
    /// Sets glyphs side by side, from left to right.
    pub(super) fn new(
        font_size: f32,
        faces: &[FontFace],
        glyphs: impl Iterator<Item = RunGlyph>,
    ) -> Self {
        let mut shared = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        let line = Arc::get_mut(&mut shared).expect("spare lines are not shared");
        line.glyphs.reserve(glyphs.size_hint().0);
        let (mut pen, mut left, mut right, mut rise) = (0.0f32, 0.0f32, 0.0f32, 0.0f32);
        let mut kept_runs = 0;
        let mut face = None;
        for glyph in glyphs {
            if glyph.id != RunGlyph::BLANK {
                if face.replace(glyph.face) != Some(glyph.face) {
                    let next = &faces[usize::from(glyph.face)];
                    if line.runs.get(kept_runs).is_none_or(|(old, _)| old != next) {
                        line.runs.truncate(kept_runs);
                        line.runs.push((next.clone(), 0));
                    }
                    kept_runs += 1;
                }
                line.glyphs.push(Glyph { id: glyph.id, x: pen + glyph.dx, y: glyph.dy });
                line.runs[kept_runs - 1].1 = line.glyphs.len() as u32;
                left = left.min(pen + glyph.dx);
                right = right.max(pen + glyph.dx + glyph.advance.max(font_size / 2.0));
                rise = rise.max(glyph.dy.abs());
            }
            pen += glyph.advance;
        }
        line.runs.truncate(kept_runs);

        let (mut overhang, mut above, mut below) = (0.0f32, 0.0f32, 0.0f32);
        for (face, _) in &line.runs {
            let ink = face.ink();
            overhang = overhang.max(-ink.x * font_size);
            above = above.max(rise - ink.y * font_size);
            below = below.max(rise + (ink.y + ink.height) * font_size);
        }
        line.ink = Rect::new(left - overhang, -above, right - left + 2.0 * overhang, above + below);
        line.font_size = font_size;
        line.width = pen;
        Self(Some(shared))
    }

    #[inline]
    fn line(&self) -> &Line {
        self.0.as_ref().expect("only `drop` takes the line")
    }

    /// Whether one is a clone of the other.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.line(), other.line())
    }

    /// The font size, in logical pixels.
    #[inline]
    pub fn font_size(&self) -> f32 {
        self.line().font_size
    }

    /// The sum of the advances.
    #[inline]
    pub fn width(&self) -> f32 {
        self.line().width
    }

    /// A box that holds all ink, relative to the left end of the baseline.
    #[inline]
    pub fn ink_bounds(&self) -> Rect {
        self.line().ink
    }

    /// The glyphs from left to right, grouped by face. Spaces are left out.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (&FontFace, &[Glyph])> {
        let line = self.line();
        let mut start = 0;
        line.runs.iter().map(move |(face, end)| {
            (face, &line.glyphs[std::mem::replace(&mut start, *end as usize)..*end as usize])
        })
    }
}

impl Drop for ShapedText {
    fn drop(&mut self) {
        let Some(mut shared) = self.0.take() else { return };
        let Some(line) = Arc::get_mut(&mut shared) else { return };
        line.glyphs.clear();
        if line.glyphs.capacity() > SPARE_GLYPHS {
            line.glyphs.shrink_to_fit();
        }
        // This fails only while the thread exits, and then the line is simply freed.
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if spare.len() < SPARE_LINES {
                spare.push(shared);
            }
        });
    }
}

impl PartialEq for ShapedText {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.line() == other.line()
    }
}

impl fmt::Debug for ShapedText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line();
        let ids: Vec<_> = line.glyphs.iter().map(|glyph| glyph.id).collect();
        write!(f, "ShapedText({}px, {} wide, {ids:?})", line.font_size, line.width)
    }
}
