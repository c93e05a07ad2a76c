//! The retained store of commands that the backends read.

use std::fmt;

use strata_style::{
    geom::{Point, Rect},
    types::Color,
};

use super::{
    DrawCommand, Effects,
    bounds::Bounds,
    boxes::{BoxId, Boxes, Flags},
    chunk,
    fading::faded,
    order::{self, Part, Reader},
    recording::{Recording, closer, is_pop},
    resampling::Resampled,
    view::Window,
};

/// Drawing commands in paint order.
///
/// A [`Compositor`](super::Compositor)'s list keeps a chunk of commands for each box, and a list
/// that is built by hand is one chunk. Its text form lists the commands, one to a line.
#[derive(Clone)]
pub struct DisplayList {
    pub(super) boxes: Boxes,
    /// What lies under the boxes.
    pub(super) page_color: Color,
    /// What was pushed by hand, which lies over the boxes.
    pub(super) recording: Recording,
}

impl DisplayList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a command on top. A pop that does not match the latest open push is dropped, and a push
    /// that is never popped lasts to the end.
    pub fn push(&mut self, command: DrawCommand) {
        self.recording.push(command);
    }

    /// Removes every command.
    pub fn clear(&mut self) {
        self.boxes = Boxes::default();
        self.recording.clear();
    }

    /// Whether the list has no commands.
    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty() && self.recording.is_empty()
    }

    /// Calls `visitor` in paint order with every command that can change a pixel in `area`, and with
    /// the offset to add to its coordinates.
    ///
    /// Pushes and pops balance. A `PushTransform` applies after its offset, and the offsets inside
    /// it start again from zero.
    pub fn visit(&self, area: Rect, visitor: impl FnMut(&DrawCommand, Point)) {
        self.visit_around(area, None, visitor);
    }

    /// Leaves out what scrolls with the box `hollow`.
    pub(super) fn visit_around(
        &self,
        area: Rect,
        hollow: Option<BoxId>,
        mut visitor: impl FnMut(&DrawCommand, Point),
    ) {
        let area = Bounds::from(area);
        if !self.boxes.is_empty() {
            // The page is under the root's stacking context, so nothing blends with it.
            let bounds = self.boxes[BoxId::ROOT].border_box();
            if area.overlaps(bounds.into()) && !self.page_color.is_transparent() {
                visitor(&DrawCommand::DrawRect { bounds, color: self.page_color }, Point::ZERO);
            }
        }
        order::read(
            &self.boxes,
            area,
            hollow,
            &mut Commands { boxes: &self.boxes, visitor: &mut visitor, transforms: 0 },
        );
        self.recording.visit(area, &mut |command| visitor(command, Point::ZERO));
    }
}

impl Default for DisplayList {
    fn default() -> Self {
        Self { boxes: Boxes::default(), page_color: Color::WHITE, recording: Recording::default() }
    }
}

impl Extend<DrawCommand> for DisplayList {
    fn extend<I: IntoIterator<Item = DrawCommand>>(&mut self, commands: I) {
        commands.into_iter().for_each(|command| self.push(command));
    }
}

impl FromIterator<DrawCommand> for DisplayList {
    fn from_iter<I: IntoIterator<Item = DrawCommand>>(commands: I) -> Self {
        let mut list = Self::new();
        list.extend(commands);
        list
    }
}

impl fmt::Debug for DisplayList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for DisplayList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut result, mut depth) = (Ok(()), 0);
        self.visit(Bounds::EVERYTHING.to_rect(), |command, Point { x, y }| {
            depth -= usize::from(is_pop(command));
            result =
                result.and_then(|()| writeln!(f, "{:1$}({x}, {y}) {command:?}", "", 2 * depth));
            depth += usize::from(closer(command).is_some());
        });
        result
    }
}

/// Reads boxes as a stream of commands.
struct Commands<'a, V> {
    boxes: &'a Boxes,
    visitor: &'a mut V,
    /// How many boxes' transforms are open.
    transforms: usize,
}

impl<V: FnMut(&DrawCommand, Point)> Reader for Commands<'_, V> {
    const READS_INVISIBLE: bool = false;

    fn scope(&mut self, command: &DrawCommand, offset: Point) {
        self.transforms += usize::from(matches!(command, DrawCommand::PushTransform { .. }));
        self.transforms -= usize::from(matches!(command, DrawCommand::PopTransform));
        (self.visitor)(command, offset);
    }

    fn part(&mut self, id: BoxId, part: &Part, window: &Window) {
        let this = &self.boxes[id];
        let (chunk, range) = match part {
            Part::Background(range) | Part::Outline(range) => (&this.decoration, range),
            Part::Lines(range) | Part::Contents(range) => (&this.contents, range),
            Part::Scrollbars => {
                let commands = self.boxes.scrollbars[&id].commands();
                return commands.for_each(|command| (self.visitor)(&command, window.offset));
            }
        };
        // The walk has found that the chunk reaches into the area.
        if let [only] = &chunk.commands[..]
            && self.transforms == 0
            && !this.flags.contains(Flags::FADES_COLORS)
        {
            return (self.visitor)(only, window.offset);
        }
        let may_resample = self.transforms > 0 && matches!(part, Part::Background(_));
        let resampled = may_resample.then(|| self.boxes.resampled.get(&id)).flatten();
        if let Some(Resampled { corner, .. }) = resampled {
            let effects =
                Some(Effects { raster_corner: Some(*corner), ..Effects::default() }.into());
            (self.visitor)(&DrawCommand::PushLayer { opacity: 1.0, effects }, Point::ZERO);
        }
        chunk::visit(chunk.slice(range), window.area, |command, is_transformed| {
            let offset = if is_transformed { Point::ZERO } else { window.offset };
            match *command {
                _ if this.flags.contains(Flags::FADES_COLORS) => {
                    (self.visitor)(&faded(command, this.compositing().opacity), offset);
                }
                // Chromium fills a square box and then its border, so where a transform softens
                // the edge, some of the background shows in it.
                DrawCommand::DrawBox { shape, color, border }
                    if self.transforms > 0 && shape.radius.is_zero() && !color.is_transparent() =>
                {
                    (self.visitor)(&DrawCommand::DrawRect { bounds: shape.bounds, color }, offset);
                    (self.visitor)(
                        &DrawCommand::DrawBox { shape, color: Color::TRANSPARENT, border },
                        offset,
                    );
                }
                _ => (self.visitor)(command, offset),
            }
        });
        if resampled.is_some() {
            (self.visitor)(&DrawCommand::PopLayer, Point::ZERO);
        }
    }
}
