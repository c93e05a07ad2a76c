//! Where a list is looking, and how that and its scroller follow each other.

use std::ops::Range;

use strata_layout::NodeId;
use strata_style::{Declaration, geom::Point, px};

use super::{
    handle::{ListRef, Request, RowAlign},
    rows::Rows,
    ruler::{Ruler, Track},
};
use crate::{document::Host, input::focus};

/// Beyond this many rows, `f64` no longer tells one pixel of a list from the next.
const LONGEST_LIST: usize = (usize::MAX / 2) & ((1u64 << 40) - 1) as usize;
/// Keeps rows of no height from being mounted without end.
const MOST_ROWS: usize = 4096;
/// Rows that enter are measured at once this often in a row. After that their `resize` goes on.
const MOST_PASSES: u8 = 16;
/// How far the scroller's offset may stray from its place on the track: under a pixel of the thumb.
const SLACK: f64 = 256.0;
/// Well within what `f32` resolves to layout's step.
const MOST_PADDING: f64 = 16_384.0;
/// A scroller's range is rounded to device pixels, so this near to an end is at it.
const NEAR: f64 = 0.51;

pub(super) struct Parts {
    pub host: Host,
    pub scroller: NodeId,
    pub track: NodeId,
    pub window: NodeId,
}

/// The top of the view, as a distance from a row. It holds while other rows' heights come to light.
#[derive(Clone, Copy, Default)]
struct Place {
    index: usize,
    /// Where on that row the distance starts: 0 at its top, 1 at its bottom.
    along: f64,
    distance: f64,
}

/// What layout has made of the scroller.
#[derive(Clone, Copy)]
struct Port {
    height: f64,
    /// What comes before the rows: the padding and the header.
    lead: f64,
    /// What is left for the rows.
    room: f64,
    offset: f64,
    is_dragged: bool,
}

pub(super) struct Viewport {
    parts: Parts,
    rows: Rows,
    ruler: Ruler,
    handle: ListRef,
    place: Place,
    /// The track and the scroller's offset, as the last update left them.
    track: Track,
    offset: f64,
    /// Where on the track the window starts. Its padding takes the rows the rest of the way, so
    /// that a row stays where it is in the window while others come and go.
    window_top: f64,
    follows: bool,
    at_end: bool,
    passes: u8,
}

impl Viewport {
    pub fn new(parts: Parts, rows: Rows, handle: ListRef) -> Self {
        Self {
            parts,
            rows,
            ruler: Ruler::new(),
            handle,
            place: Place::default(),
            track: Track::default(),
            offset: 0.0,
            window_top: 0.0,
            follows: false,
            at_end: true,
            passes: 0,
        }
    }

    /// Leaves no row mounted that the data lacks, and keeps the place by the row that it was at.
    pub fn follow_data(&mut self, count: usize, row_height: Option<f32>, follows: bool) {
        let count = count.min(LONGEST_LIST);
        self.at_end |= follows && !self.follows;
        self.follows = follows;
        if let Some(height) = row_height {
            self.ruler.fix(height);
        }
        self.rows.set_height(row_height.map(|_| self.ruler.estimate() as f32));

        let old_count = std::mem::replace(&mut self.ruler.count, count);
        let had_focus = self.has_focus();
        let index = self.rows.follow_data(self.place.index, old_count, count);
        self.keep_focus(had_focus);
        // At the very top a scroller does not anchor (CSS Scroll Anchoring §2.1), so that a feed
        // shows its news. A log's top is its history, which should not push the reader about.
        if follows || self.place.index > 0 || self.place.distance > 0.0 {
            self.place.index = index;
        }
    }

    /// Takes in what has moved, mounts the rows that are then in view, and puts them in place.
    pub fn update(&mut self) {
        let Some(port) = self.port() else {
            // A scroller without a box forgets its offset, which is no move of the user's.
            self.offset = 0.0;
            return;
        };
        self.rows.measure(&mut self.ruler);
        self.follow_scroller(port);
        let handle = self.handle;
        handle.take_requests(|request| self.obey(request, port));
        if self.follows && self.at_end {
            self.place = self.end(port);
        }

        let travel = (self.ruler.length() - port.room).max(0.0);
        let top = self.top().clamp(0.0, travel);
        let wanted = self.rows_to_mount(top, port);
        let had_focus = self.has_focus();
        let entered = self.rows.show(wanted.clone());
        self.keep_focus(had_focus);

        if entered && self.rows.are_measured() && self.passes < MOST_PASSES {
            // What was in view must not move when the new rows turn out taller or shorter.
            if !wanted.contains(&self.place.index) {
                self.place = self.place_at(top);
            }
            (self.passes, self.offset) = (self.passes + 1, port.offset);
            return self.handle.wake();
        }
        self.passes = 0;
        self.at_end = top >= travel - NEAR;
        self.place = self.place_at(top);
        self.place.distance += self.position(top, wanted, port);
        self.handle.publish(self.ruler.rows_in(top, port.room), self.at_end);
    }

    fn port(&self) -> Option<Port> {
        let Parts { host, scroller, track, .. } = &self.parts;
        let document = &mut *host.edit();
        let layout = *document.tree.layout_node(*scroller)?;
        let lead = document.tree.layout_node(*track)?.rect.y - layout.border.top;
        let height = layout.padding_box().height;
        Some(Port {
            height: height.into(),
            lead: lead.into(),
            room: (height - lead - layout.padding.bottom).max(0.0).into(),
            offset: document.tree.scroll(*scroller).y.into(),
            is_dragged: document.glides.dragged.take_if(|node| node == scroller).is_some(),
        })
    }

    fn follow_scroller(&mut self, port: Port) {
        let moved = port.offset - self.offset;
        if moved == 0.0 {
            return;
        }
        self.at_end = port.offset >= self.track.length - port.room - NEAR;
        if self.at_end {
            self.place = self.end(port);
        } else if port.offset <= 0.0 {
            self.place = Place::default();
        } else if port.is_dragged {
            self.place = self.place_at(self.track.distance_for(port.offset));
        } else {
            self.place.distance += moved;
        }
    }

    fn obey(&mut self, request: Request, port: Port) {
        self.parts.host.edit().glides.stop(self.parts.scroller);
        if self.follows && self.at_end {
            self.place = self.end(port);
        }
        let top = self.top().clamp(0.0, (self.ruler.length() - port.room).max(0.0));
        let aligned = |index, along: f64| Place { index, along, distance: -along * port.room };
        self.at_end = matches!(request, Request::End);
        self.place = match request {
            Request::End => self.end(port),
            Request::By(pixels) => Place { distance: self.place.distance + pixels, ..self.place },
            Request::Row(index, align) => {
                let index = index.min(self.ruler.count.saturating_sub(1));
                let above = top - self.ruler.top_of(index);
                let below = self.ruler.top_of(index + 1) - (top + port.room);
                match align {
                    RowAlign::Start => aligned(index, 0.0),
                    RowAlign::Center => aligned(index, 0.5),
                    RowAlign::End => aligned(index, 1.0),
                    RowAlign::Nearest if above * below >= 0.0 => self.place,
                    RowAlign::Nearest if above.abs() < below.abs() => aligned(index, 0.0),
                    RowAlign::Nearest => aligned(index, 1.0),
                }
            }
        };
    }

    fn end(&self, port: Port) -> Place {
        Place { index: self.ruler.count.saturating_sub(1), along: 1.0, distance: -port.room }
    }

    fn place_at(&self, top: f64) -> Place {
        let index = self.ruler.row_at(top);
        Place { index, along: 0.0, distance: top - self.ruler.top_of(index) }
    }

    fn top(&self) -> f64 {
        let Place { index, along, distance } = self.place;
        self.ruler.top_of(index) + along * self.ruler.height_of(index) + distance
    }

    /// Those in view, and one more on each side for Tab to go on to.
    fn rows_to_mount(&self, top: f64, port: Port) -> Range<usize> {
        let shown = self.ruler.rows_in(top - port.lead, port.height);
        let start = shown.start.saturating_sub(1);
        start..shown.end.saturating_add(1).min(self.ruler.count).min(start + MOST_ROWS)
    }

    /// Sizes the track, and moves the scroller and the window so that the view starts at `top`.
    /// Returns by how much the scroller missed, as it rounds its offset.
    fn position(&mut self, top: f64, mounted: Range<usize>, port: Port) -> f64 {
        let Parts { host, scroller, track, window } = &self.parts;
        self.track = Track::new(self.ruler.length(), port.room);
        let mut shift = self.track.offset_for(top) - port.offset;
        let is_to_scale = !self.rows.are_measured() && !self.track.is_shortened();
        if !is_to_scale && mounted.start > 0 {
            // Whole device pixels leave every edge and baseline rounding as it did.
            let scale = f64::from(host.document().tree.scale());
            let may_stray = shift.abs() < SLACK && !self.track.is_near_an_end(top);
            shift = if may_stray { 0.0 } else { (shift * scale).round() / scale };
        }
        let offset = port.offset + shift;
        let on_track = |index| offset + self.ruler.top_of(index) - top;
        if mounted.end == self.ruler.count {
            self.track.length = on_track(mounted.end);
        }

        let rows_top = on_track(mounted.start);
        if !(0.0..MOST_PADDING).contains(&(rows_top - self.window_top)) {
            self.window_top = (rows_top - MOST_PADDING / 2.0).max(rows_top.min(0.0)).floor();
        }

        let mut document = host.edit();
        document.set_declaration(*track, Declaration::height(px(self.track.length as f32)));
        document.set_declaration(*window, Declaration::top(px(self.window_top as f32)));
        let padding = px((rows_top - self.window_top) as f32);
        document.set_declaration(*window, Declaration::padding_top(padding));
        self.offset = port.offset;
        if shift.abs() < 1.0 / 64.0 {
            return 0.0;
        }
        drop(document);
        // The scroller keeps within its range, which the track's new style decides.
        host.update_styles();
        let document = &mut *host.edit();
        let across = document.tree.scroll(*scroller).x;
        document.tree.set_scroll(*scroller, Point::new(across, offset as f32));
        document.glides.shift(*scroller, Point::new(0.0, shift as f32));
        self.offset = document.tree.scroll(*scroller).y.into();
        self.offset - offset
    }

    fn has_focus(&self) -> bool {
        let document = self.parts.host.document();
        document.focused().is_some_and(|node| document.is_within(node, self.parts.window))
    }

    /// The list takes the focus from a row that has left, so that the keys go on scrolling it.
    fn keep_focus(&self, had_focus: bool) {
        if had_focus && !self.has_focus() {
            focus::move_to(&self.parts.host, Some(self.parts.scroller));
        }
    }
}
