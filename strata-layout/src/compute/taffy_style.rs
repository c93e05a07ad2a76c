//! A computed style in taffy's terms.

use strata_style::types::{self as css, Align, Alignment, Calc, TemplateTrack, TrackBreadth};
use taffy::{
    AlignContentKeyword, AlignItemsKeyword, AlignmentSafety, CalcHandle, Dimension,
    LengthPercentage, LengthPercentageAuto, MaxTrackSizingFunction, MinTrackSizingFunction, Style,
    TrackSizingFunction, style_helpers as helpers,
};

use crate::{tree::Entry, units::sane};

/// The two views that taffy gets of a style.
pub(crate) struct TaffyStyles {
    /// The box as an item. Aspect ratios and relative offsets are ours.
    pub item: Style,
    /// The box's content box as a container, with no size and no edges.
    pub container: Style,
    calcs: Vec<Calc>,
}

/// taffy keeps the low three bits of a handle for itself, and a handle is never zero.
const INDEX_SHIFT: u32 = 3;
const SLOT_SHIFT: u32 = 32;

impl TaffyStyles {
    /// The style that a handle belongs to.
    pub fn slot_of(handle: CalcHandle) -> u32 {
        (handle.to_bits() >> SLOT_SHIFT) as u32
    }

    pub fn calc(&self, handle: CalcHandle) -> Calc {
        self.calcs[(handle.to_bits() as u32 >> INDEX_SHIFT) as usize - 1]
    }

    /// The container with its `fr` columns kept at their base sizes (CSS Grid §11.7).
    pub fn without_flex(&self) -> Style {
        // Not zero, because the factors' ratios still share out a spanning item's minimum.
        const NEXT_TO_NOTHING: f32 = 1e-12;
        let hold = |track: &mut TrackSizingFunction| {
            if track.max.is_fr() {
                let factor = track.max.into_raw().value();
                track.max = MaxTrackSizingFunction::fr(factor * NEXT_TO_NOTHING);
            }
        };
        let mut style = self.container.clone();
        style.grid_auto_columns.iter_mut().for_each(hold);
        for entry in &mut style.grid_template_columns {
            match entry {
                taffy::GridTemplateComponent::Single(track) => hold(track),
                taffy::GridTemplateComponent::Repeat(each) => each.tracks.iter_mut().for_each(hold),
            }
        }
        style
    }

    pub fn new(entry: &Entry, slot: u32) -> Self {
        let style = &*entry.computed;
        let mut to = Converter { slot, calcs: Vec::new() };
        let direction = match style.direction() {
            css::Direction::Ltr => taffy::Direction::Ltr,
            css::Direction::Rtl => taffy::Direction::Rtl,
        };
        let overflow = if entry.is_scroll_container {
            taffy::Overflow::Hidden
        } else {
            taffy::Overflow::Visible
        };
        let factor = |factor: f32| if factor > 0.0 { factor.min(1e9) } else { 0.0 };
        // taffy lets an item with a minimum of its own shrink below its padding and border.
        let edges = entry.padding(0.0) + entry.border;
        let floor = |size: css::Dimension, edges: f32| match size {
            _ if style.box_sizing() == css::BoxSizing::ContentBox => size,
            css::Dimension::Length(css::LengthPercentage::Px(px)) => pixels(px.max(edges)),
            css::Dimension::Auto if entry.is_scroll_container => pixels(edges),
            _ => size,
        };
        let item = Style {
            box_sizing: match style.box_sizing() {
                css::BoxSizing::BorderBox => taffy::BoxSizing::BorderBox,
                css::BoxSizing::ContentBox => taffy::BoxSizing::ContentBox,
            },
            direction,
            overflow: taffy::Point { x: overflow, y: overflow },
            size: taffy::Size { width: to.size(style.width()), height: to.size(style.height()) },
            min_size: taffy::Size {
                width: to.limit(floor(style.min_width(), edges.horizontal())),
                height: to.limit(floor(style.min_height(), edges.vertical())),
            },
            max_size: taffy::Size {
                width: to.limit(style.max_width()),
                height: to.limit(style.max_height()),
            },
            margin: rect(style.margin().map(|side| {
                side.map_or(LengthPercentageAuto::auto(), |side| to.length(side).into())
            })),
            padding: rect(style.padding().map(|side| to.extent(side))),
            border: rect(entry.border.map(LengthPercentage::length)),
            align_self: align_self(style.align_self()),
            justify_self: align_self(style.justify_self()),
            flex_basis: to.size(style.flex_basis()),
            flex_grow: factor(style.flex_grow()),
            flex_shrink: factor(style.flex_shrink()),
            grid_row: placement(style.grid_row_start(), style.grid_row_end()),
            grid_column: placement(style.grid_column_start(), style.grid_column_end()),
            ..Style::DEFAULT
        };
        let container = Style {
            direction,
            align_items: align_self(style.align_items()).unwrap_or(taffy::AlignItems::NORMAL),
            justify_items: align_self(style.justify_items()).unwrap_or(taffy::AlignItems::NORMAL),
            align_content: align_content(style.align_content()),
            justify_content: align_content(style.justify_content()),
            gap: taffy::Size {
                width: to.extent(style.item_gap()),
                height: to.extent(style.row_gap()),
            },
            flex_direction: match style.flex_direction() {
                css::FlexDirection::Row => taffy::FlexDirection::Row,
                css::FlexDirection::RowReverse => taffy::FlexDirection::RowReverse,
                css::FlexDirection::Column => taffy::FlexDirection::Column,
                css::FlexDirection::ColumnReverse => taffy::FlexDirection::ColumnReverse,
            },
            flex_wrap: match style.flex_wrap() {
                css::FlexWrap::NoWrap => taffy::FlexWrap::NoWrap,
                css::FlexWrap::Wrap => taffy::FlexWrap::Wrap,
                css::FlexWrap::WrapReverse => taffy::FlexWrap::WrapReverse,
            },
            grid_template_rows: to.template(style.grid_template_rows()),
            grid_template_columns: to.template(style.grid_template_columns()),
            grid_auto_rows: to.tracks(style.grid_auto_rows()),
            grid_auto_columns: to.tracks(style.grid_auto_columns()),
            grid_auto_flow: match style.grid_auto_flow() {
                css::GridAutoFlow::Row => taffy::GridAutoFlow::Row,
                css::GridAutoFlow::Column => taffy::GridAutoFlow::Column,
                css::GridAutoFlow::RowDense => taffy::GridAutoFlow::RowDense,
                css::GridAutoFlow::ColumnDense => taffy::GridAutoFlow::ColumnDense,
            },
            ..Style::DEFAULT
        };
        Self { item, container, calcs: to.calcs }
    }
}

struct Converter {
    slot: u32,
    calcs: Vec<Calc>,
}

impl Converter {
    fn handle(&mut self, calc: Calc) -> CalcHandle {
        self.calcs.push(calc);
        CalcHandle::from_bits(
            u64::from(self.slot) << SLOT_SHIFT | (self.calcs.len() as u64) << INDEX_SHIFT,
        )
    }

    fn length(&mut self, length: css::LengthPercentage) -> LengthPercentage {
        match length {
            css::LengthPercentage::Px(px) => LengthPercentage::length(sane(px)),
            // We resolve percentages, so that they round down and three thirds fit on a line.
            css::LengthPercentage::Percent(share) => {
                LengthPercentage::calc(self.handle(Calc::new(0.0, share)))
            }
            css::LengthPercentage::Calc(calc) => LengthPercentage::calc(self.handle(calc)),
        }
    }

    /// A length that is never negative.
    fn extent(&mut self, length: css::LengthPercentage) -> LengthPercentage {
        self.length(match length {
            css::LengthPercentage::Px(px) => css::LengthPercentage::Px(px.max(0.0)),
            css::LengthPercentage::Percent(share) => css::LengthPercentage::Percent(share.max(0.0)),
            css::LengthPercentage::Calc(calc) => {
                css::LengthPercentage::Calc(Calc { min: calc.min.max(0.0), ..calc })
            }
        })
    }

    fn size(&mut self, size: css::Dimension) -> Dimension {
        match size {
            css::Dimension::Auto => Dimension::auto(),
            css::Dimension::Length(length) => self.extent(length).into(),
            css::Dimension::MinContent => Dimension::min_content(),
            css::Dimension::MaxContent => Dimension::max_content(),
            css::Dimension::FitContent => Dimension::fit_content(),
        }
    }

    /// taffy has no keywords here. They are resolved for each item that has one.
    fn limit(&mut self, size: css::Dimension) -> LengthPercentageAuto {
        match size {
            css::Dimension::Length(length) => self.extent(length).into(),
            _ => LengthPercentageAuto::auto(),
        }
    }

    fn track(&mut self, track: &css::TrackSize) -> TrackSizingFunction {
        let min = match track.min {
            TrackBreadth::MinContent => MinTrackSizingFunction::min_content(),
            TrackBreadth::MaxContent => MinTrackSizingFunction::max_content(),
            TrackBreadth::Length(length) => self.extent(length).into(),
            TrackBreadth::Auto | TrackBreadth::Fr(_) | TrackBreadth::FitContent(_) => {
                MinTrackSizingFunction::auto()
            }
        };
        let max = match track.max {
            TrackBreadth::Auto => MaxTrackSizingFunction::auto(),
            TrackBreadth::MinContent => MaxTrackSizingFunction::min_content(),
            TrackBreadth::MaxContent => MaxTrackSizingFunction::max_content(),
            TrackBreadth::Length(length) => self.extent(length).into(),
            TrackBreadth::Fr(share) => {
                MaxTrackSizingFunction::fr(if share > 0.0 { share.min(1e9) } else { 0.0 })
            }
            TrackBreadth::FitContent(limit) => helpers::fit_content(self.extent(limit)),
        };
        TrackSizingFunction { min, max }
    }

    fn tracks(&mut self, tracks: &[css::TrackSize]) -> Vec<TrackSizingFunction> {
        tracks.iter().map(|track| self.track(track)).collect()
    }

    fn template(
        &mut self,
        template: &[TemplateTrack],
    ) -> Vec<taffy::GridTemplateComponent<String>> {
        let convert = |entry: &TemplateTrack| match entry {
            TemplateTrack::Single(track) => taffy::GridTemplateComponent::Single(self.track(track)),
            TemplateTrack::Repeat(count, tracks) => {
                let count = match count {
                    css::RepeatCount::Count(count) => taffy::RepetitionCount::Count(*count),
                    css::RepeatCount::AutoFill => taffy::RepetitionCount::AutoFill,
                    css::RepeatCount::AutoFit => taffy::RepetitionCount::AutoFit,
                };
                helpers::repeat(count, self.tracks(tracks))
            }
        };
        template.iter().map(convert).collect()
    }
}

fn pixels(length: f32) -> css::Dimension {
    css::Dimension::Length(css::LengthPercentage::Px(length))
}

fn rect<T>(sides: strata_style::geom::EdgeInsets<T>) -> taffy::Rect<T> {
    taffy::Rect { left: sides.left, right: sides.right, top: sides.top, bottom: sides.bottom }
}

fn placement(start: css::GridLine, end: css::GridLine) -> taffy::Line<taffy::GridPlacement> {
    taffy::Line { start, end }.map(|line| match line {
        css::GridLine::Auto | css::GridLine::Line(0) | css::GridLine::Span(0) => {
            taffy::GridPlacement::Auto
        }
        css::GridLine::Line(index) => helpers::line(index),
        css::GridLine::Span(tracks) => taffy::GridPlacement::Span(tracks),
    })
}

fn safety(alignment: Alignment) -> AlignmentSafety {
    if alignment.safe { AlignmentSafety::Safe } else { AlignmentSafety::Default }
}

fn align_self(alignment: Alignment) -> Option<taffy::AlignSelf> {
    let keyword = match alignment.keyword {
        Align::Auto => return None,
        Align::Start => AlignItemsKeyword::Start,
        Align::End => AlignItemsKeyword::End,
        Align::FlexStart => AlignItemsKeyword::FlexStart,
        Align::FlexEnd => AlignItemsKeyword::FlexEnd,
        Align::Center => AlignItemsKeyword::Center,
        Align::Baseline => AlignItemsKeyword::Baseline,
        Align::Stretch => AlignItemsKeyword::Stretch,
        Align::Normal | Align::SpaceBetween | Align::SpaceAround | Align::SpaceEvenly => {
            AlignItemsKeyword::Normal
        }
    };
    Some(taffy::AlignSelf { keyword, safety: safety(alignment) })
}

fn align_content(alignment: Alignment) -> taffy::AlignContent {
    let keyword = match alignment.keyword {
        Align::Auto | Align::Normal => AlignContentKeyword::Normal,
        Align::Start | Align::Baseline => AlignContentKeyword::Start,
        Align::End => AlignContentKeyword::End,
        Align::FlexStart => AlignContentKeyword::FlexStart,
        Align::FlexEnd => AlignContentKeyword::FlexEnd,
        Align::Center => AlignContentKeyword::Center,
        Align::Stretch => AlignContentKeyword::Stretch,
        Align::SpaceBetween => AlignContentKeyword::SpaceBetween,
        Align::SpaceAround => AlignContentKeyword::SpaceAround,
        Align::SpaceEvenly => AlignContentKeyword::SpaceEvenly,
    };
    taffy::AlignContent { keyword, safety: safety(alignment) }
}
