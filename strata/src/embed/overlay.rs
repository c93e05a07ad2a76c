//! What F12 shows in a debug build: the latest frame's times, and the rectangles that it redrew.

use strata_render::{
    compositor::{Compositor, DrawCommand},
    damage::DamageTracker,
};
use strata_style::{
    geom::{EdgeInsets, Rect, Size},
    types::{BorderRadius, Color, FontWeight},
};

use super::PhaseTimes;

const LINE: f32 = 15.0;
const PADDING: f32 = 8.0;
const NAME_WIDTH: f32 = 60.0;
const PANEL: Size = Size::new(140.0, 7.0 * LINE + 2.0 * PADDING);

#[derive(Default)]
pub(super) struct Overlay {
    is_shown: bool,
    /// Those of the latest frame that drew something.
    pub times: PhaseTimes,
}

impl Overlay {
    /// It changes only in a frame that the page has damaged, so it keeps no app awake.
    pub fn paint(
        &mut self,
        is_wanted: bool,
        damage: &DamageTracker,
        viewport: Size,
        compositor: &mut Compositor,
    ) {
        let was_shown = std::mem::replace(&mut self.is_shown, is_wanted);
        if is_wanted && (!was_shown || !damage.is_empty()) {
            let window = Rect::from_origin_size(Default::default(), viewport);
            let rects = damage.rects().iter().filter_map(|rect| rect.intersect(window));
            compositor.set_annotations(rects.map(outline).chain(self.panel(viewport)));
        } else if was_shown && !is_wanted {
            compositor.set_annotations([]);
        }
    }

    fn panel(&self, viewport: Size) -> impl Iterator<Item = DrawCommand> {
        let PhaseTimes { bindings, style, layout, paint, encode, submit } = self.times;
        let rows = [
            ("frame", self.times.total()),
            ("bindings", bindings),
            ("style", style),
            ("layout", layout),
            ("paint", paint),
            ("encode", encode),
            ("submit", submit),
        ];
        let bounds = Rect::new(viewport.width - PANEL.width, 0.0, PANEL.width, PANEL.height);
        let cells = rows.into_iter().enumerate().flat_map(move |(row, (name, time))| {
            let (x, y) = (bounds.x + PADDING, PADDING + row as f32 * LINE);
            let time = format!("{:.2} ms", time.as_secs_f64() * 1e3);
            [text((x, y), name.into()), text((x + NAME_WIDTH, y), time)]
        });
        [DrawCommand::DrawRect { bounds, color: Color::rgba(0, 0, 0, 210) }]
            .into_iter()
            .chain(cells)
    }
}

fn outline(bounds: Rect) -> DrawCommand {
    DrawCommand::DrawBorder {
        bounds,
        widths: EdgeInsets::all(1.0),
        color: Color::rgb(255, 0, 255),
        border_radius: BorderRadius::ZERO,
    }
}

fn text(origin: (f32, f32), text: String) -> DrawCommand {
    DrawCommand::DrawText {
        origin,
        text,
        font_size: 11.0,
        line_height: LINE,
        font_weight: FontWeight::default(),
        color: Color::WHITE,
    }
}
