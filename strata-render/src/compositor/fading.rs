//! Fades a box without a layer, where that looks the same. On the GPU each layer is a pass.

use strata_style::geom::EdgeInsets;

use super::{
    DrawCommand, GlyphStyle,
    boxes::{Flags, PaintBox},
};

/// In larger text it could be seen where two letters overlap.
const LARGEST_TEXT: f32 = 20.0;

/// Whether a box has an opacity, and draws no pixel twice: it is one fill, or only text.
pub(super) fn can_fade_colors(this: &PaintBox) -> bool {
    let own = this.compositing();
    if own.opacity >= 1.0
        || own.effects.is_some()
        || !this.children.is_empty()
        || this.flags.intersects(Flags::STALE | Flags::SCROLLBARS)
    {
        return false;
    }
    match (&this.decoration.commands[..], &this.contents.commands[..]) {
        ([DrawCommand::DrawRect { .. }], []) => true,
        ([DrawCommand::DrawBox { border, .. }], []) => border.widths == EdgeInsets::ZERO,
        ([], lines) => are_apart(lines),
        _ => false,
    }
}

/// Whether all commands are runs of small text, each beside or below the one before.
fn are_apart(commands: &[DrawCommand]) -> bool {
    let (mut right, mut baseline, mut size) = (f32::MIN, f32::MIN, 0.0);
    commands.iter().all(|command| {
        let DrawCommand::DrawGlyphs { origin, text, style: GlyphStyle::Fill, .. } = command else {
            return false;
        };
        let is_beside = origin.y == baseline && origin.x >= right - 0.5;
        let is_below = origin.y >= baseline + text.font_size().max(size);
        (right, baseline, size) = (origin.x + text.width(), origin.y, text.font_size());
        (is_beside || is_below) && size <= LARGEST_TEXT
    })
}

/// One of such a box's commands, with the opacity in its colour.
pub(super) fn faded(command: &DrawCommand, opacity: f32) -> DrawCommand {
    let mut faded = command.clone();
    if let DrawCommand::DrawRect { color, .. }
    | DrawCommand::DrawBox { color, .. }
    | DrawCommand::DrawGlyphs { color, .. } = &mut faded
    {
        *color = color.with_opacity(opacity);
    }
    faded
}
