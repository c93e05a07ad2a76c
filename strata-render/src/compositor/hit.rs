//! Finds what is at a point, from the same order and shapes that are painted.

use smallvec::SmallVec;
use strata_layout::{FragmentKind, NodeId, Tree};
use strata_style::{
    geom::{Point, Rect},
    types::PointerEvents,
};

use super::{
    DrawCommand, Scrollbar, Shape,
    boxes::{BoxId, Boxes, Space},
    order::{self, Part, Reader},
    paint::{self, Subject},
    view::Window,
};

/// The topmost thing at a point.
pub(super) struct Hit {
    pub element: NodeId,
    /// In the viewport's coordinates.
    pub scrollbar: Option<Scrollbar>,
}

pub(super) fn test(boxes: &Boxes, tree: &Tree, point: Point) -> Option<Hit> {
    if !boxes[BoxId::ROOT].border_box().contains(point) {
        return None;
    }
    let mut test = HitTest { boxes, tree, point: Some(point), outer: SmallVec::new(), top: None };
    order::read(boxes, Rect::new(point.x, point.y, 0.0, 0.0).inflate(0.5).into(), None, &mut test);
    let Hit { element, scrollbar } =
        test.top.unwrap_or(Hit { element: tree.root(), scrollbar: None });
    let is_element = |&node: &NodeId| tree.tag(node).is_some();
    Some(Hit { element: tree.ancestors(element).find(is_element)?, scrollbar })
}

struct HitTest<'a> {
    boxes: &'a Boxes,
    tree: &'a Tree,
    /// The point inside the current transform, unless a clip hides it.
    point: Option<Point>,
    outer: SmallVec<[Option<Point>; 16]>,
    top: Option<Hit>,
}

impl Reader for HitTest<'_> {
    const READS_INVISIBLE: bool = true;

    fn scope(&mut self, command: &DrawCommand, offset: Point) {
        let inner = match *command {
            DrawCommand::PushClip { bounds, radius } => {
                self.point.filter(|&point| Shape::new(bounds, radius).contains(point - offset))
            }
            DrawCommand::PushTransform { transform } => {
                self.point.map(|point| (point - offset).transform(&transform.inverse()))
            }
            DrawCommand::PushLayer { ref effects, .. } => {
                let mask = effects.as_ref().and_then(|effects| effects.masks.first());
                self.point.filter(|&point| mask.is_none_or(|mask| !mask.cuts_away(point - offset)))
            }
            _ => return self.point = self.outer.pop().flatten(),
        };
        self.outer.push(std::mem::replace(&mut self.point, inner));
    }

    fn part(&mut self, id: BoxId, part: &Part, window: &Window) {
        let Some(point) = self.point.map(|point| point - window.offset) else { return };
        let subject = Subject::new(self.tree, self.boxes[id].node);
        let element = |node| Hit { element: node, scrollbar: None };
        let hit = match part {
            Part::Background(_) => hits_box(&subject, point).then(|| element(subject.node)),
            Part::Lines(_) => self.on_lines(id, &subject, point).map(element),
            Part::Scrollbars if takes_pointer(&subject) => self.on_scrollbar(id, point),
            _ => None,
        };
        if hit.is_some() {
            self.top = hit;
        }
    }
}

impl HitTest<'_> {
    fn on_lines(&self, id: BoxId, subject: &Subject, point: Point) -> Option<NodeId> {
        let holder = subject.holder();
        let hit = self.tree.fragments(holder).iter().rev().find(|fragment| {
            let is_a_box =
                matches!(fragment.kind, FragmentKind::Atomic | FragmentKind::AroundBlock);
            if is_a_box || !fragment.rect.contains(point) {
                return false;
            }
            let inline = Subject::new(self.tree, fragment.node);
            takes_pointer(&inline)
                && paint::is_painted_by(self.boxes, self.tree, id, holder, fragment.node)
                && paint::fragment_shape(inline.style, fragment).contains(point)
        })?;
        Some(hit.node)
    }

    fn on_scrollbar(&self, id: BoxId, point: Point) -> Option<Hit> {
        let bar = self.boxes.scrollbars.get(&id)?.bars().find(|bar| bar.track.contains(point))?;
        let matrix = self.boxes.to_viewport(id, Space::BorderBox);
        let (track, thumb) = (bar.track.transform(&matrix), bar.thumb.transform(&matrix));
        Some(Hit { element: bar.node, scrollbar: Some(Scrollbar { track, thumb, ..bar }) })
    }
}

fn takes_pointer(subject: &Subject) -> bool {
    subject.is_visible() && subject.style.pointer_events() != PointerEvents::None
}

fn hits_box(subject: &Subject, point: Point) -> bool {
    subject.layout.is_some() && takes_pointer(subject) && subject.shape().contains(point)
}
