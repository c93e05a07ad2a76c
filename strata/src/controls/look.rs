//! The natural sizes of controls, and the look of those that Strata draws itself. Both follow
//! Chromium's.

use std::{f32::consts::FRAC_PI_4, path::Path, rc::Rc};

use glam::{Affine2, Vec2};
use strata_layout::{ControlSize, NodeId, Rect, Replaced};
use strata_macros::classes;
use strata_render::{
    canvas2d::{
        CanvasCommand,
        kurbo::{Circle, Shape},
    },
    compositor::{Content, DrawCommand},
};
use strata_style::{
    ComputedStyle, Declaration, ElementState, Tag,
    geom::{EdgeInsets, Point, Size},
    types::{Appearance, BorderRadius, Color, ColorScheme, Direction},
};

use super::{
    Kind, add_part, add_text, bar, field,
    range::{self, Scale, THUMB},
    select,
};
use crate::document::Document;

const CHECKBOX: Size = Size::new(13.0, 13.0);
pub(super) const SLIDER: Size = Size::new(129.0, 16.0);
const TRACK: f32 = 8.0;

struct Palette {
    accent: Color,
    /// What is drawn on the accent.
    mark: Color,
    field: Color,
    track: Color,
    border: Color,
}

impl Palette {
    fn of(style: &ComputedStyle, disabled: bool) -> Self {
        let grey = |level| Color::rgb(level, level, level);
        let (accent, field, track, border) = match style.color_scheme() {
            ColorScheme::Dark => (Color::rgb(153, 200, 255), grey(59), grey(59), grey(133)),
            _ => (Color::rgb(0, 117, 255), Color::WHITE, grey(239), grey(118)),
        };
        let accent = if disabled { grey(203) } else { style.accent_color().unwrap_or(accent) };
        let brightness =
            0.3 * f32::from(accent.r) + 0.59 * f32::from(accent.g) + 0.11 * f32::from(accent.b);
        let mark = if brightness > 170.0 && !disabled { grey(59) } else { Color::WHITE };
        Self { accent, mark, field, track, border: if disabled { grey(203) } else { border } }
    }
}

fn rounded(bounds: Rect, radius: f32, color: Color, border_color: Option<Color>) -> DrawCommand {
    let border_radius = BorderRadius::all(radius.min(bounds.width / 2.0).min(bounds.height / 2.0));
    DrawCommand::DrawRoundedRect {
        bounds,
        color,
        border_radius,
        border_width: EdgeInsets::all(1.0),
        border_color,
    }
}

fn square_at(center: Point, side: f32) -> Rect {
    Rect::new(center.x - side / 2.0, center.y - side / 2.0, side, side)
}

/// Two strokes that rise to the left and to the right from `tip`: a tick, or an arrowhead.
pub(super) fn vee(
    tip: Point,
    [left, right]: [f32; 2],
    thickness: f32,
    color: Color,
    out: &mut Vec<DrawCommand>,
) {
    // Drawn large and scaled down, so that the strokes' edges are not snapped to pixels.
    const DETAIL: f32 = 16.0;
    let transform =
        Affine2::from_scale_angle_translation(Vec2::splat(1.0 / DETAIL), FRAC_PI_4, tip.into());
    let stroke = |width: f32, height: f32| DrawCommand::DrawRect {
        bounds: Rect::new(-width, -height, width, height).scale(DETAIL),
        color,
    };
    out.extend([
        DrawCommand::PushTransform { transform },
        stroke(left, thickness),
        stroke(thickness, right),
        DrawCommand::PopTransform,
    ]);
}

fn draw_toggle(
    area: Rect,
    kind: Kind,
    state: ElementState,
    palette: &Palette,
    out: &mut Vec<DrawCommand>,
) {
    let side = area.width.min(area.height);
    let (square, checked) = (square_at(area.center(), side), state.contains(ElementState::CHECKED));
    if kind == Kind::Radio {
        out.push(rounded(
            square,
            side,
            palette.field,
            Some(if checked { palette.accent } else { palette.border }),
        ));
        out.extend(
            checked.then(|| {
                rounded(square.inflate(-(side * 0.2).round()), side, palette.accent, None)
            }),
        );
    } else if state.contains(ElementState::INDETERMINATE) {
        let dash = Rect::new(
            square.x + side * 0.2,
            square.center().y - side * 0.08,
            side * 0.6,
            side * 0.16,
        );
        out.extend([
            rounded(square, 2.0, palette.accent, None),
            rounded(dash, 0.0, palette.mark, None),
        ]);
    } else if checked {
        out.push(rounded(square, 2.0, palette.accent, None));
        vee(
            square.origin() + Point::new(0.4, 0.82) * side,
            [0.38 * side, 0.72 * side],
            0.16 * side,
            palette.mark,
            out,
        );
    } else {
        out.push(rounded(square, 2.0, palette.field, Some(palette.border)));
    }
}

/// Fills `span` of a track, in shares of its length from the start of the line.
fn draw_bar(
    track: Rect,
    radius: f32,
    span: [f32; 2],
    color: Color,
    style: &ComputedStyle,
    out: &mut Vec<DrawCommand>,
) {
    let start = if style.direction() == Direction::Rtl { 1.0 - span[1] } else { span[0] };
    let bounds = Rect::new(
        track.x + track.width * start,
        track.y,
        track.width * (span[1] - span[0]),
        track.height,
    );
    let clip = DrawCommand::PushClip { bounds: track, radius: BorderRadius::all(radius) };
    out.extend([clip, DrawCommand::DrawRect { bounds, color }, DrawCommand::PopClip]);
}

/// Green in the region of `optimum`, yellow next to it, and red beyond (HTML §4.10.14).
fn meter_color(document: &Document, node: NodeId, scale: &Scale, value: f64) -> Color {
    let bound = |name, default| range::finite(document, node, name).unwrap_or(default);
    let (low, high) = (bound("low", scale.min), bound("high", scale.max));
    let region = |value: f64| i32::from(value > high) - i32::from(value < low);
    let distance = region(value.clamp(scale.min, scale.max))
        .abs_diff(region(bound("optimum", scale.min.midpoint(scale.max))));
    [Color::rgb(16, 124, 16), Color::rgb(255, 185, 0), Color::rgb(216, 59, 1)][distance as usize]
}

pub(super) fn set_drawing(
    document: &mut Document,
    node: NodeId,
    size: Size,
    draw: impl Fn(Rect, &ComputedStyle, &mut Vec<DrawCommand>) + 'static,
) {
    document.tree.set_replaced(
        node,
        Some(Replaced { width: Some(size.width), height: Some(size.height), ratio: None }),
    );
    let painter =
        Content::Painter(Rc::new(move |layout, style, out| draw(layout.content_box(), style, out)));
    document.compositor.set_content(node, Some(painter));
}

/// Follows the controls whose style has changed.
pub(crate) fn restyled(document: &mut Document, nodes: &[NodeId]) {
    if document.controls.built.is_empty() {
        return;
    }
    for &node in nodes {
        if let Some(&(kind, _)) = document.controls.built.get(&node) {
            refresh(document, node, kind);
        }
    }
}

pub(super) fn refresh(document: &mut Document, node: NodeId, kind: Kind) {
    let (state, style) = (document.state(node), document.tree.style(node));
    let (disabled, is_native) =
        (state.contains(ElementState::DISABLED), style.appearance() == Appearance::Auto);
    match kind {
        Kind::Line | Kind::Password | Kind::Number | Kind::Area => {
            field::follow_type(document, node, kind);
            document.tree.set_control_size(node, field::natural_size(document, node, kind));
        }
        Kind::Select => select::follow_appearance(document, node),
        Kind::Checkbox | Kind::Radio if is_native => {
            document.tree.set_control_size(node, Some(ControlSize::Fixed(CHECKBOX)));
            set_drawing(document, node, CHECKBOX, move |area, style, out| {
                draw_toggle(area, kind, state, &Palette::of(style, disabled), out)
            });
        }
        Kind::Checkbox | Kind::Radio => {
            document.tree.set_control_size(node, Some(ControlSize::Fixed(Size::ZERO)));
            document.tree.set_replaced(node, None);
            document.compositor.set_content(node, None);
        }
        Kind::Range => {
            let share = Scale::of(document, node).share(range::slider_value(document, node));
            if !is_native {
                return bar::show(document, node, kind, share);
            }
            bar::remove(document, node);
            set_drawing(document, node, SLIDER, move |area, style, out| {
                draw_slider(area, share, style, &Palette::of(style, disabled), out);
            });
        }
        Kind::Progress | Kind::Meter => {
            let (scale, value) =
                (Scale::of(document, node), range::finite(document, node, "value"));
            if kind == Kind::Progress && !is_native {
                return bar::show(document, node, kind, scale.share(value.unwrap_or(0.0)));
            }
            let size = Size::new(
                if kind == Kind::Meter { 5.0 } else { 10.0 } * style.font_size(),
                style.font_size(),
            );
            let color = (kind == Kind::Meter)
                .then(|| meter_color(document, node, &scale, value.unwrap_or(0.0)));
            let unknown = if kind == Kind::Progress { [0.4, 0.6] } else { [0.0; 2] };
            bar::remove(document, node);
            let span = value.map_or(unknown, |value| [0.0, scale.share(value)]);
            set_drawing(document, node, size, move |area, style, out| {
                let (palette, height) = (Palette::of(style, false), area.height / 2.0);
                let track = Rect::new(area.x, area.y + height / 2.0, area.width, height);
                out.push(rounded(
                    track,
                    height,
                    palette.track,
                    Some(palette.border.with_opacity(0.5)),
                ));
                draw_bar(track, height / 2.0, span, color.unwrap_or(palette.accent), style, out);
            });
        }
        Kind::Moment | Kind::Color => {}
        Kind::File | Kind::Hidden | Kind::Submit | Kind::Reset | Kind::Button => {}
    }
}

fn draw_slider(
    area: Rect,
    share: f32,
    style: &ComputedStyle,
    palette: &Palette,
    out: &mut Vec<DrawCommand>,
) {
    let reach = THUMB / 2.0 + share * (area.width - THUMB).max(0.0);
    let track = Rect::new(area.x, area.center().y - TRACK / 2.0, area.width, TRACK);
    out.push(rounded(track, TRACK, palette.track, Some(palette.border.with_opacity(0.5))));
    draw_bar(track, TRACK / 2.0, [0.0, reach / area.width.max(1.0)], palette.accent, style, out);
    let x = if style.direction() == Direction::Rtl { area.right() - reach } else { area.x + reach };
    out.push(rounded(
        square_at(Point::new(x, area.center().y), THUMB),
        THUMB,
        palette.accent,
        None,
    ));
}

/// The knob on a track of the app's own, which is native until its own `appearance` is `none`.
pub(super) fn draw_thumb(document: &mut Document, thumb: NodeId, disabled: bool) {
    set_drawing(document, thumb, Size::new(THUMB, THUMB), move |area, style, out| {
        if style.appearance() == Appearance::Auto {
            let color = Palette::of(style, disabled).accent;
            // Chromium's is half a pixel smaller all round, which a snapped box can't be.
            let middle = (f64::from(area.width / 2.0), f64::from(area.height / 2.0));
            let path = Circle::new(middle, f64::from(THUMB - 1.0) / 2.0).to_path(0.01).into();
            let fill = CanvasCommand::Fill { path, rule: Default::default(), paint: color.into() };
            out.push(DrawCommand::DrawCanvas2D { bounds: area, commands: vec![fill] });
        }
    });
}

/// The value of a colour input, which is black unless it is `#rrggbb` (HTML §4.10.5.1.14).
pub(super) fn color_of(document: &Document, node: NodeId) -> Color {
    let value = document.attribute(node, "value").filter(|value| value.len() == 7);
    value.and_then(Color::from_hex).unwrap_or(Color::BLACK)
}

pub(super) fn refresh_swatch(document: &mut Document, node: NodeId) {
    let old = document.subtree(node).find(|&part| document.is(part, Tag::Swatch));
    let swatch = old.unwrap_or_else(|| {
        let frame = add_part(document, node, Tag::SwatchFrame, Default::default());
        add_part(document, frame, Tag::Swatch, Default::default())
    });
    document.set_declaration(swatch, Declaration::background_color(color_of(document, node)));
}

/// Writes the text of an `<input>` that is a button or takes files.
pub(super) fn refresh_label(document: &mut Document, node: NodeId, kind: Kind) {
    let value = document.attribute(node, "value");
    let files =
        value.filter(|value| !value.is_empty()).map(|value| value.lines().collect::<Vec<_>>());
    let label = match (kind, files.as_deref()) {
        (Kind::File, None) => "No file chosen".to_owned(),
        (Kind::File, Some([path])) => {
            Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
        }
        (Kind::File, Some(paths)) => format!("{} files", paths.len()),
        (Kind::Submit, _) => value.unwrap_or("Submit").to_owned(),
        (Kind::Reset, _) => value.unwrap_or("Reset").to_owned(),
        _ => value.unwrap_or(" ").to_owned(),
    };
    let is_own = |&part: &NodeId| document.is(part, Tag::Part);
    if let Some(old) = { document.tree.children(node).find(is_own) } {
        document.remove(old);
    }
    let part =
        add_part(document, node, Tag::Part, classes!("overflow-clip text-ellipsis whitespace-pre"));
    if kind == Kind::File {
        document.set_classes(part, 1, classes!("w-[21.25em] max-w-full min-w-full"));
        let button = add_part(document, part, Tag::FileButton, Default::default());
        add_text(
            document,
            button,
            if document.has_attribute(node, "multiple") { "Choose Files" } else { "Choose File" },
        );
    }
    add_text(document, part, &label);
}
