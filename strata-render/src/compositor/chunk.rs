//! The retained commands of one box, in its own coordinates.

use std::ops::Range;

use glam::Affine2;
use smallvec::SmallVec;
use strata_style::geom::Point;

use super::{
    DrawCommand, Effects,
    bounds::Bounds,
    recording::{closer, is_pop},
};

/// Commands in three parts, which belong to different steps of the paint order.
#[derive(Debug, Clone, Default)]
pub(super) struct Chunk {
    pub commands: Vec<DrawCommand>,
    /// Where the middle part begins and ends.
    pub middle: Range<u32>,
    /// Holds all that the commands draw and, while the box is stale, all that they will draw.
    pub ink: Bounds,
}

impl Chunk {
    pub fn first(&self) -> Range<u32> {
        0..self.middle.start
    }

    pub fn last(&self) -> Range<u32> {
        self.middle.end..self.commands.len() as u32
    }

    pub fn slice(&self, range: &Range<u32>) -> &[DrawCommand] {
        &self.commands[range.start as usize..range.end as usize]
    }

    fn parts(&self) -> [&[DrawCommand]; 3] {
        [self.slice(&self.first()), self.slice(&self.middle), self.slice(&self.last())]
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        (self.middle, self.ink) = (0..0, Bounds::NOTHING);
    }

    /// Calls `damage` with every place in which `fresh`, whose bounds are `new_ink`, looks different.
    pub fn compare(&self, fresh: &Self, new_ink: Bounds, mut damage: impl FnMut(Bounds)) {
        if self.commands.is_empty() {
            return damage(new_ink);
        }
        for (old, new) in self.parts().into_iter().zip(fresh.parts()) {
            damage_difference(old, new, &mut damage);
        }
    }

    /// Takes the commands out of `fresh`.
    pub fn replace(&mut self, fresh: &mut Self, new_ink: Bounds) {
        self.commands.clear();
        if self.commands.capacity() == 0 {
            // Most chunks keep their first length, and `append` alone would make room for four.
            self.commands.reserve_exact(fresh.commands.len());
        }
        self.commands.append(&mut fresh.commands);
        (self.middle, self.ink) = (fresh.middle.clone(), new_ink);
    }
}

fn damage_difference(old: &[DrawCommand], new: &[DrawCommand], damage: &mut impl FnMut(Bounds)) {
    // After a push, a command's own bounds no longer say where it shows.
    if old.iter().chain(new).any(|command| closer(command).is_some()) {
        if old != new {
            damage(ink(old));
            damage(ink(new));
        }
        return;
    }
    let mut damage = |command: &DrawCommand| damage(bounds_of(command));
    let same_end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    for index in 0..old.len().max(new.len()) {
        let (old, new) = (old.get(index), new.get(index));
        if old != new {
            old.into_iter().chain(new).for_each(&mut damage);
        }
    }
}

#[inline]
pub(super) fn bounds_of(command: &DrawCommand) -> Bounds {
    command.bounds().map_or(Bounds::NOTHING, Bounds::from)
}

/// The bounds of all that balanced commands draw.
pub(super) fn ink(commands: &[DrawCommand]) -> Bounds {
    if let [only] = commands {
        return bounds_of(only);
    }
    let mut ink = Ink::default();
    commands.iter().for_each(|command| ink.add(command, Point::ZERO));
    ink.drawn
}

/// Adds up the bounds of a stream of commands.
#[derive(Default)]
pub(super) struct Ink {
    /// What has been drawn since the innermost open push.
    drawn: Bounds,
    /// Each open push, with what was drawn before it.
    open: SmallVec<[(Push, Bounds); 4]>,
}

enum Push {
    Clip(Bounds),
    Transform(Affine2),
    Layer { backdrop: Bounds, reach: f32 },
}

impl Ink {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Takes what has been drawn, unless a push is open.
    pub fn take(&mut self) -> Option<Bounds> {
        (!self.is_open()).then(|| std::mem::take(&mut self.drawn))
    }

    #[inline]
    pub fn add(&mut self, command: &DrawCommand, offset: Point) {
        let own = bounds_of(command).translate(offset);
        let push = match command {
            DrawCommand::PushClip { .. } => Push::Clip(own),
            DrawCommand::PushTransform { transform } => {
                Push::Transform(Affine2::from_translation(offset.into()) * *transform)
            }
            DrawCommand::PushLayer { effects, .. } => {
                Push::Layer { backdrop: own, reach: effects.as_deref().map_or(0.0, Effects::reach) }
            }
            _ if is_pop(command) => return self.pop(),
            _ => return self.drawn = self.drawn.union(own),
        };
        self.open.push((push, std::mem::take(&mut self.drawn)));
    }

    fn pop(&mut self) {
        let Some((push, before)) = self.open.pop() else { return };
        self.drawn = before.union(match push {
            Push::Clip(clip) => self.drawn.intersect(clip),
            Push::Transform(transform) => through(self.drawn, &transform),
            Push::Layer { backdrop, reach } => self.drawn.union(backdrop).inflate(reach),
        });
    }
}

/// Maps bounds through a transform, with room for the snapping to pixels on either side of it.
pub(super) fn through(bounds: Bounds, transform: &Affine2) -> Bounds {
    bounds.inflate(1.0).transform(transform).inflate(1.0)
}

/// Drops each pop that closes nothing, and closes each push that is left open, from `start` on.
pub(super) fn balance(commands: &mut Vec<DrawCommand>, start: usize) {
    let mut open = SmallVec::<[DrawCommand; 4]>::new();
    let stray = |command: &mut DrawCommand| {
        open.extend(closer(command));
        let closes = is_pop(command) && open.last() == Some(command);
        open.truncate(open.len() - usize::from(closes));
        is_pop(command) && !closes
    };
    commands.extract_if(start.., stray).for_each(drop);
    commands.extend(open.into_iter().rev());
}

/// Calls `visitor` with the balanced commands that can change a pixel in `area`, and whether each is
/// inside a transform of the commands' own.
#[inline]
pub(super) fn visit(
    commands: &[DrawCommand],
    area: Bounds,
    mut visitor: impl FnMut(&DrawCommand, bool),
) {
    let (mut transforms, mut layers) = (0, 0);
    for command in commands {
        match command {
            DrawCommand::PopTransform => transforms -= 1,
            DrawCommand::PopLayer => layers -= 1,
            DrawCommand::PushLayer { .. } => layers += 1,
            DrawCommand::PushTransform { .. }
            | DrawCommand::PushClip { .. }
            | DrawCommand::PopClip => {}
            draw if transforms + layers == 0 && !bounds_of(draw).overlaps(area) => continue,
            _ => {}
        }
        visitor(command, transforms > 0);
        transforms += usize::from(matches!(command, DrawCommand::PushTransform { .. }));
    }
}
