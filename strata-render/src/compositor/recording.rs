//! The commands that were pushed onto a display list by hand.

use glam::Affine2;

use super::{DrawCommand, bounds::Bounds};

/// This many commands are culled with one test.
const BLOCK: usize = 64;

#[derive(Debug, Clone, Default)]
pub(super) struct Recording {
    commands: Vec<DrawCommand>,
    /// The pixels that each command can change, in the list's coordinates.
    reach: Vec<Bounds>,
    blocks: Vec<Bounds>,
    open: Vec<Scope>,
}

/// A push that has not been popped.
#[derive(Debug, Clone)]
struct Scope {
    push: usize,
    pop: DrawCommand,
    to_list: Affine2,
    /// How far the filters around it carry a pixel, in the list's coordinates.
    spread: f32,
}

impl Recording {
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    /// The pixels that each command can change.
    pub fn reach(&self) -> impl Iterator<Item = Bounds> {
        self.reach.iter().copied().filter(|reach| !reach.is_empty())
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        self.reach.clear();
        self.blocks.clear();
        self.open.clear();
    }

    pub fn push(&mut self, command: DrawCommand) {
        let (mut to_list, mut spread) = self
            .open
            .last()
            .map_or((Affine2::IDENTITY, 0.0), |scope| (scope.to_list, scope.spread));
        let reach = if let Some(pop) = closer(&command) {
            match &command {
                DrawCommand::PushTransform { transform } => to_list *= *transform,
                DrawCommand::PushLayer { effects: Some(effects), .. } => {
                    let stretch = to_list.matrix2.x_axis.abs() + to_list.matrix2.y_axis.abs();
                    spread += effects.reach() * stretch.max_element();
                }
                _ => {}
            }
            self.open.push(Scope { push: self.commands.len(), pop, to_list, spread });
            Bounds::EVERYTHING
        } else if is_pop(&command) {
            let Some(scope) = self.open.pop_if(|scope| scope.pop == command) else { return };
            self.close(scope)
        } else {
            place(&command, &to_list, spread)
        };
        if self.commands.len().is_multiple_of(BLOCK) {
            self.blocks.push(Bounds::NOTHING);
        }
        if let Some(block) = self.blocks.last_mut() {
            *block = block.union(reach);
        }
        self.reach.push(reach);
        self.commands.push(command);
    }

    /// Gives a push the reach of all that it holds, so that it is culled with its pop.
    fn close(&mut self, scope: Scope) -> Bounds {
        let mut reach: Bounds = self.reach[scope.push + 1..].iter().copied().collect();
        if let push @ DrawCommand::PushLayer { .. } = &self.commands[scope.push] {
            reach = reach.union(place(push, &scope.to_list, scope.spread));
        }
        self.reach[scope.push] = reach;
        let block = scope.push / BLOCK;
        self.blocks[block] = self.reach[block * BLOCK..].iter().take(BLOCK).copied().collect();
        reach
    }

    pub fn visit(&self, area: Bounds, visitor: &mut impl FnMut(&DrawCommand)) {
        if area.is_empty() {
            return;
        }
        let blocks = self.commands.chunks(BLOCK).zip(self.reach.chunks(BLOCK)).zip(&self.blocks);
        for ((commands, reach), _) in blocks.filter(|(_, block)| block.overlaps(area)) {
            for (command, _) in commands.iter().zip(reach).filter(|(_, reach)| reach.overlaps(area))
            {
                visitor(command);
            }
        }
        self.open.iter().rev().for_each(|scope| visitor(&scope.pop));
    }
}

/// The pixels that a command can change. Snapping under a transform can move an edge by a pixel.
fn place(command: &DrawCommand, to_list: &Affine2, spread: f32) -> Bounds {
    let own = command.bounds().map_or(Bounds::NOTHING, Bounds::from);
    own.inflate(1.0).transform(to_list).inflate(spread)
}

/// The command that ends what a push begins.
pub(super) fn closer(command: &DrawCommand) -> Option<DrawCommand> {
    match command {
        DrawCommand::PushClip { .. } => Some(DrawCommand::PopClip),
        DrawCommand::PushTransform { .. } => Some(DrawCommand::PopTransform),
        DrawCommand::PushLayer { .. } => Some(DrawCommand::PopLayer),
        _ => None,
    }
}

pub(super) fn is_pop(command: &DrawCommand) -> bool {
    matches!(command, DrawCommand::PopClip | DrawCommand::PopTransform | DrawCommand::PopLayer)
}
