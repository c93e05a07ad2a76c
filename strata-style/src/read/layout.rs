//! Sizes, alignment and grids.

use super::{Read, Reader, extent, or_none, sequence};
use crate::{
    compiled::{Token, Unit},
    types::*,
};

/// The most tracks and the highest line that a grid can name (CSS Grid 2, 5.4).
const GRID_LIMIT: i32 = 10_000;

impl Read for Dimension {
    fn read(reader: &mut Reader) -> Option<Self> {
        let keyword = reader.keyword(&[
            ("auto", Self::Auto),
            ("none", Self::Auto),
            ("min-content", Self::MinContent),
            ("max-content", Self::MaxContent),
            ("fit-content", Self::FitContent),
        ]);
        keyword.or_else(|| extent(reader).map(Self::Length))
    }
}

/// A degenerate ratio is `auto` (CSS Sizing 4, 4.1).
pub(crate) fn ratio(reader: &mut Reader) -> Option<Option<f32>> {
    if reader.word("auto") {
        return Some(None);
    }
    let width = reader.number()?;
    let ratio = if reader.skip(Token::Sign('/')) { width / reader.number()? } else { width };
    Some((ratio > 0.0 && ratio.is_finite()).then_some(ratio))
}

pub(crate) fn line_clamp(reader: &mut Reader) -> Option<Option<i32>> {
    or_none(reader, |reader| reader.read().filter(|&lines| lines > 0))
}

pub(crate) fn column_gap(reader: &mut Reader) -> Option<LengthOrAuto> {
    if reader.word("normal") { Some(None) } else { extent(reader).map(Some) }
}

pub(crate) fn column_count(reader: &mut Reader) -> Option<Option<i32>> {
    if reader.word("auto") { Some(None) } else { positive(reader).map(|count| Some(count.into())) }
}

pub(crate) fn column_width(reader: &mut Reader) -> Option<Option<f32>> {
    if reader.word("auto") { Some(None) } else { reader.length().map(|width| Some(width.max(1.0))) }
}

impl Read for Alignment {
    fn read(reader: &mut Reader) -> Option<Self> {
        let safe = reader.keyword(&[("safe", true), ("unsafe", false)]).unwrap_or(false);
        Some(Self { keyword: reader.read()?, safe })
    }
}

impl Read for TrackBreadth {
    fn read(reader: &mut Reader) -> Option<Self> {
        let keywords = [
            ("auto", Self::Auto),
            ("min-content", Self::MinContent),
            ("max-content", Self::MaxContent),
        ];
        let flexible = |token| match token {
            Token::Measure(share, Unit::Fr) if share >= 0.0 => Some(Self::Fr(share)),
            _ => None,
        };
        reader
            .keyword(&keywords)
            .or_else(|| reader.take(flexible))
            .or_else(|| extent(reader).map(Self::Length))
    }
}

impl Read for TrackSize {
    fn read(reader: &mut Reader) -> Option<Self> {
        let is_flexible = |breadth: &TrackBreadth| matches!(breadth, TrackBreadth::Fr(_));
        if let Some(max) = reader.read() {
            return Some(Self {
                min: if is_flexible(&max) { TrackBreadth::Auto } else { max },
                max,
            });
        }
        reader.function(|name, arguments| match name {
            "minmax" => Some(Self {
                min: arguments.read().filter(|min| !is_flexible(min))?,
                max: arguments.after_comma(Reader::read)?,
            }),
            "fit-content" => Some(Self {
                min: TrackBreadth::Auto,
                max: TrackBreadth::FitContent(extent(arguments)?),
            }),
            _ => None,
        })
    }
}

impl Read for TemplateTrack {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.read().map(Self::Single).or_else(|| {
            reader.function(|name, arguments| {
                let automatic =
                    [("auto-fill", RepeatCount::AutoFill), ("auto-fit", RepeatCount::AutoFit)];
                let count = arguments
                    .keyword(&automatic)
                    .or_else(|| positive(arguments).map(RepeatCount::Count))?;
                let tracks: List<_> = arguments.after_comma(sequence)?;
                (name == "repeat" && !tracks.is_empty()).then_some(Self::Repeat(count, tracks))
            })
        })
    }
}

impl Read for GridLine {
    fn read(reader: &mut Reader) -> Option<Self> {
        if reader.word("auto") {
            Some(Self::Auto)
        } else if reader.word("span") {
            positive(reader).map(Self::Span)
        } else {
            let line = reader.read::<i32>().filter(|&line| line != 0)?;
            Some(Self::Line(line.clamp(-GRID_LIMIT, GRID_LIMIT) as i16))
        }
    }
}

fn positive(reader: &mut Reader) -> Option<u16> {
    reader.read::<i32>().filter(|&count| count > 0).map(|count| count.min(GRID_LIMIT) as u16)
}
