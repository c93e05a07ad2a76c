//! Backgrounds, borders and box shadows.

use glam::{BVec4A, Vec2, Vec4, Vec4Swizzles, vec2};
use strata_style::geom::{EdgeInsets, Rect};
use strata_style::types::{BorderStyle, BoxShadow, Color};

use super::{
    BoxPaint, Dashes, INWARDS, Lowering, MAX_COORDINATE, Outline, Paint, PixelRect, ShadowPaint,
    WavePaint, arc_lengths, edges, sides,
};
use crate::compositor::{Border, ShadowKind, blur_reach};

/// Keeps a length finite; NaN becomes 0.
pub fn finite(length: f32) -> f32 {
    if length.is_nan() { 0.0 } else { length.clamp(-MAX_COORDINATE, MAX_COORDINATE) }
}

/// The sides in the order of an [`Outline`].
fn in_order<T: Copy>(sides: EdgeInsets<T>) -> [T; 4] {
    [sides.left, sides.top, sides.right, sides.bottom]
}

impl Lowering {
    #[inline]
    pub(super) fn draw_box(&mut self, local: Outline, color: Color, border: Option<&Border>) {
        let outline = self.state.transform.fold(local);
        let bounds = self.state.transform.pixels(outline.edges);
        if local.is_empty() || !bounds.overlaps(self.visible()) {
            return;
        }
        if let Some(border) = border
            && let widths = snapped_widths(border, self.plan.scale)
            && widths != Vec4::ZERO
        {
            return self.draw_bordered(local, color, border, widths);
        }
        let whole_pixels = self.state.transform.is_folded()
            && outline.is_rect()
            && outline.edges == bounds.edges();
        if whole_pixels && self.cutting_clip(bounds).is_none() {
            self.fill(bounds, color);
        } else if !color.is_transparent() {
            self.push_box(local, color, Vec4::ZERO, [Color::TRANSPARENT; 4], Dashes::default());
        }
    }

    fn draw_bordered(&mut self, local: Outline, color: Color, border: &Border, widths: Vec4) {
        let (styles, mut colors) = (in_order(border.styles), in_order(border.colors));
        // A side without a width must not tint its neighbours, nor make the border look mixed.
        let shown = colors[widths.max_position()];
        colors = std::array::from_fn(|side| if widths[side] > 0.0 { colors[side] } else { shown });
        if styles == [BorderStyle::Solid; 4] {
            return self.push_box(local, color, widths, colors, Dashes::default());
        }
        // Two lines and a gap need three pixels.
        let double = BVec4A::from(styles.map(|style| style == BorderStyle::Double))
            & widths.cmpge(Vec4::splat(3.0));
        let line = ((widths + 1.0) / 3.0).floor();
        self.push_box(
            local,
            color,
            Vec4::select(double, line, widths),
            colors,
            dashes(&local, widths, styles),
        );
        if double.any() {
            let colors = std::array::from_fn(|side| {
                if double.test(side) { colors[side] } else { Color::TRANSPARENT }
            });
            let line = Vec4::select(double, line, Vec4::ZERO);
            self.push_box(
                local.inset(widths - line),
                Color::TRANSPARENT,
                line,
                colors,
                Dashes::default(),
            );
        }
    }

    #[inline]
    fn push_box(
        &mut self,
        local: Outline,
        color: Color,
        widths: Vec4,
        side_colors: [Color; 4],
        dashes: Dashes,
    ) {
        let transform = &self.state.transform;
        let (outline, widths) = (transform.fold(local), widths * transform.zoom);
        let dashes = Dashes {
            periods: dashes.periods * transform.zoom,
            lengths: dashes.lengths * transform.zoom,
            ..dashes
        };
        let paint = BoxPaint { color, inner: outline.inset(widths), widths, side_colors, dashes };
        self.push_quad(
            transform.pixels(outline.edges),
            outline,
            transform.space,
            Paint::Box(paint),
        );
    }

    /// Without a kind, the shadow is drawn whole.
    pub(super) fn draw_shadow(
        &mut self,
        local: Outline,
        shadow: &BoxShadow,
        kind: Option<ShadowKind>,
    ) {
        let transform = &self.state.transform;
        let unit = self.plan.scale * transform.zoom;
        let offset = vec2(shadow.offset_x, shadow.offset_y).map(|length| finite(length * unit));
        let (spread, deviation) =
            (finite(shadow.spread_radius * unit), finite(shadow.blur_radius * unit).max(0.0) / 2.0);
        let (caster, inset) = (transform.fold(local), kind == Some(ShadowKind::Inset));
        let shape =
            if inset { caster.inset(Vec4::splat(spread)).fitted() } else { caster.spread(spread) };
        let shape = shape.mapped(1.0, offset);
        if shadow.color.is_transparent() || if inset { caster.is_empty() } else { shape.is_empty() }
        {
            return;
        }
        let ink = if inset { caster.edges } else { shape.edges - blur_reach(deviation) * INWARDS };
        let outline = match kind {
            Some(ShadowKind::Inset | ShadowKind::Outer) => caster,
            Some(ShadowKind::BehindOpaque) => caster.inset(Vec4::ONE),
            None => Outline::rect(shape.edges.xyxy()),
        };
        let paint = ShadowPaint { color: shadow.color, shape, deviation, inset };
        self.push_quad(transform.pixels(ink), outline, transform.space, Paint::Shadow(paint));
    }

    pub(super) fn draw_wave(
        &mut self,
        bounds: Rect,
        thickness: f32,
        wavelength: f32,
        color: Color,
    ) {
        let transform = &self.state.transform;
        let unit = self.plan.scale * transform.zoom;
        let outline = transform.fold(Outline::rect(edges(bounds.scale(self.plan.scale))));
        let bounds =
            if outline.is_empty() { PixelRect::EMPTY } else { transform.pixels(outline.edges) };
        let paint = WavePaint {
            color,
            thickness: finite(thickness * unit).max(0.0),
            wavelength: finite(wavelength * unit).max(1.0),
        };
        self.push_quad(bounds, outline, transform.space, Paint::Wave(paint));
    }
}

/// Whole device pixels, rounded down but never to nothing (CSS Values 4 §6, "snap as a border width").
#[inline]
fn snapped_widths(border: &Border, scale: f32) -> Vec4 {
    let widths = sides(border.widths) * scale;
    let drawn = in_order(border.styles)
        .map(|style| !matches!(style, BorderStyle::None | BorderStyle::Hidden));
    // A width that layout has snapped may have lost a last bit on its way through logical pixels.
    let snapped = (widths + 1e-3).clamp(Vec4::ONE, Vec4::splat(MAX_COORDINATE)).floor();
    Vec4::select(BVec4A::from(drawn) & widths.cmpgt(Vec4::ZERO), snapped, Vec4::ZERO)
}

/// Chromium's patterns. They run once round a rounded box, and else along each side by itself.
fn dashes(outline: &Outline, widths: Vec4, styles: [BorderStyle; 4]) -> Dashes {
    let closed = !outline.is_rect();
    let lengths = if closed {
        let middle = outline.midway(&outline.inset(widths));
        let corners = arc_lengths(&middle) - middle.radii_x - middle.radii_y;
        Vec2::splat(2.0 * middle.size().element_sum() + corners.element_sum())
    } else {
        outline.size()
    };
    let mut dashes = Dashes::default();
    for side in 0..4 {
        let (width, length) = (widths[side], lengths[(side + 1) % 2]);
        let (dash, gap) = match styles[side] {
            BorderStyle::Dashed if width >= 3.0 => (2.0 * width, width),
            BorderStyle::Dashed => (3.0 * width, 2.0 * width),
            BorderStyle::Dotted => (width, width),
            _ => continue,
        };
        if width == 0.0 || length <= 2.0 * dash {
            continue;
        }
        let dotted = styles[side] == BorderStyle::Dotted;
        // Thin dots are squares that keep to the pixel grid, whatever the length.
        let round = dotted && width > 3.0;
        let (dash, gap) =
            if dotted && !round { (dash, gap) } else { fit_dashes(length, dash, gap, closed) };
        (dashes.lengths[side], dashes.periods[side], dashes.round[side]) =
            (dash, dash + gap, f32::from(round));
    }
    dashes
}

/// Changes the gap as little as lets a whole number of dashes fill a line, which ends with a dash
/// unless it is closed.
fn fit_dashes(length: f32, dash: f32, gap: f32, closed: bool) -> (f32, f32) {
    let missing_gaps = f32::from(!closed);
    let two_dashes = 2.0 * dash + (2.0 - missing_gaps) * gap;
    if length <= two_dashes {
        return (dash * length / two_dashes, gap * length / two_dashes);
    }
    let fewest = ((length + missing_gaps * gap) / (dash + gap)).floor();
    let [wide, narrow] =
        [fewest, fewest + 1.0].map(|count| (length - count * dash) / (count - missing_gaps));
    (dash, if narrow <= 0.0 || (wide - gap).abs() < (narrow - gap).abs() { wide } else { narrow })
}
