//! From numbers to colours.

use std::ops::RangeInclusive;

use strata_render::compositor::DrawCommand;
use strata_style::{geom::Rect, types::Color};

use super::{
    Unit,
    surface::{self, Surface},
};
use crate::{View, component, event::node_ref, reactive::Live, rsx, view::Attrs};

/// Evenly spaced colours over a range of values, which is 0 to 1 unless set.
///
/// ```
/// use strata::prelude::*;
///
/// let heat = ColorMap::TRAFFIC.over(20.0..=90.0);
/// let node = Instance::at([0.0, 1.0, 0.0]).tinted(heat.at(64.0));
/// assert_eq!(ColorMap::new(&[Color::BLACK, Color::WHITE]).at(0.2), Color::rgb(51, 51, 51));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMap {
    colors: &'static [Color],
    start: f64,
    end: f64,
}

macro_rules! colors {
    ($($rgb:literal)*) => {
        Self::new(&const { [$({
            let [_, r, g, b] = u32::to_be_bytes($rgb);
            Color::rgb(r, g, b)
        }),*] })
    };
}

impl ColorMap {
    /// Purple to yellow, evenly brighter: nine points of matplotlib's map. This is the default.
    pub const VIRIDIS: Self =
        colors!(0x440154 0x472d7b 0x3b528b 0x2c728e 0x21918c 0x28ae80 0x5ec962 0xaddc30 0xfde725);
    /// Black through red to cream, evenly brighter: nine points of matplotlib's map.
    pub const MAGMA: Self =
        colors!(0x000004 0x1d1147 0x51127c 0x832681 0xb73779 0xe75263 0xfc8961 0xfec488 0xfcfdbf);
    /// Pale to deep blue.
    pub const BLUES: Self = colors!(0xe0f2fe 0x7dd3fc 0x0ea5e9 0x0369a1 0x082f49);
    /// Blue through grey to red, for values on either side of a middle.
    pub const COOL_WARM: Self = colors!(0x1d4ed8 0x7cb0f7 0xe5e5e5 0xf78f7c 0xb91c1c);
    /// Green through amber to red, for loads.
    pub const TRAFFIC: Self = colors!(0x10b981 0x4cc552 0xbfc713 0xf59e0b 0xe11d48);
    /// The colour of NaN.
    const MISSING: Color = Color::rgb(113, 113, 122);

    /// A map through these colours, which mix in sRGB.
    pub const fn new(colors: &'static [Color]) -> Self {
        Self { colors, start: 0.0, end: 1.0 }
    }

    /// The same colours over another range.
    pub const fn over(self, range: RangeInclusive<f64>) -> Self {
        Self { start: *range.start(), end: *range.end(), ..self }
    }

    /// The same colours, from the last to the first.
    pub const fn reversed(self) -> Self {
        Self { start: self.end, end: self.start, ..self }
    }

    /// The colour of a value. One outside the range has that of the nearer end, and NaN is grey.
    pub fn at(&self, value: impl Into<f64>) -> Color {
        let value = value.into();
        let Some(last) = self.colors.len().checked_sub(1).filter(|_| !value.is_nan()) else {
            return Self::MISSING;
        };
        let part = (value - self.start) / (self.end - self.start);
        let place = if part.is_nan() { 0.5 } else { part.clamp(0.0, 1.0) } * last as f64;
        let (index, rest) = (place as usize, place.fract() as f32);
        let [from, to] = [index, (index + 1).min(last)].map(|index| self.colors[index].to_array());
        let [r, g, b, a] = std::array::from_fn(|channel| {
            let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
            (from + (to - from) * rest + 0.5) as u8
        });
        Color::rgba(r, g, b, a)
    }

    fn ends(&self) -> (f64, f64) {
        (self.start.min(self.end), self.start.max(self.end))
    }
}

impl Default for ColorMap {
    fn default() -> Self {
        Self::VIRIDIS
    }
}

/// A bar of a [`ColorMap`]'s colours between the ends of its range. It takes a `div`'s attributes.
#[component]
pub fn ColorLegend(
    /// The map.
    colors: Live<ColorMap>,
    /// How the ends are written.
    #[prop(into, default)]
    unit: Live<Unit>,
    #[prop(attrs)] rest: Attrs,
) -> View {
    const STRIPS: u8 = 64;
    let bar = node_ref();
    let paint = |colors: &ColorMap, Surface { area, out, .. }: Surface| {
        let ((low, high), width) = (colors.ends(), area.width / f32::from(STRIPS));
        out.extend((0..STRIPS).map(|strip| DrawCommand::DrawRect {
            bounds: Rect { x: area.x + f32::from(strip) * width, width, ..area },
            color: colors.at(low + (high - low) * f64::from(strip) / f64::from(STRIPS - 1)),
        }));
    };
    surface::paint(bar, move || colors.get(), paint);
    rsx! {
        <div class="flex items-center gap-2 text-xs whitespace-nowrap tabular-nums" {..rest}>
            <span class="text-current/70">{unit.get().display(colors.get().ends().0)}</span>
            <div ref={bar} class="h-2 min-w-24 grow overflow-hidden rounded-full" />
            <span class="text-current/70">{unit.get().display(colors.get().ends().1)}</span>
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_clamps_reverses_and_survives_any_number() {
        let grey = ColorMap::new(&[Color::BLACK, Color::WHITE]).over(10.0..=20.0);
        assert_eq!([grey.at(-1e300), grey.at(f64::INFINITY)], [Color::BLACK, Color::WHITE]);
        assert_eq!(grey.reversed().at(12.0), Color::rgb(204, 204, 204));
        assert_eq!(grey.over(3.0..=3.0).at(3.0), Color::rgb(128, 128, 128));
        assert_eq!([grey.at(f64::NAN), ColorMap::new(&[]).at(0.5)], [ColorMap::MISSING; 2]);
    }
}
