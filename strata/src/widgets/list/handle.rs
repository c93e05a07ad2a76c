//! The handle through which an app moves a list, and follows it.

use std::ops::Range;

use crate::reactive::{Signal, Stored, signal, stored};

/// Where in the view [`ListRef::scroll_to_index`] puts a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowAlign {
    /// At the top.
    Start,
    /// In the middle.
    Center,
    /// At the bottom.
    End,
    /// At whichever edge is nearer. A row that is wholly in view stays where it is.
    #[default]
    Nearest,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Request {
    Row(usize, RowAlign),
    End,
    By(f64),
}

/// A handle to the [`VirtualList`](super::VirtualList) that takes it as `handle={list}`.
///
/// A scroll takes effect in the next frame that shows the list, after any change to its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListRef {
    requests: Stored<Vec<Request>>,
    stirred: Signal<()>,
    visible: Signal<Range<usize>>,
    at_end: Signal<bool>,
}

/// Makes a [`ListRef`].
#[track_caller]
pub fn list_ref() -> ListRef {
    ListRef {
        requests: stored(Vec::new()),
        stirred: signal(()),
        visible: signal(0..0),
        at_end: signal(true),
    }
}

impl ListRef {
    /// Shows the row at `index`, or the last row if there are fewer.
    pub fn scroll_to_index(self, index: usize, align: RowAlign) {
        self.request(Request::Row(index, align));
    }

    /// Shows the last row. A list with `follow_tail` follows again from there.
    pub fn scroll_to_end(self) {
        self.request(Request::End);
    }

    /// Scrolls down by this many pixels, or up if it is negative.
    pub fn scroll_by(self, pixels: f64) {
        if !pixels.is_nan() {
            self.request(Request::By(pixels.clamp(-1e18, 1e18)));
        }
    }

    /// The rows that are at least partly in view. Whatever reads it reruns when it changes.
    #[track_caller]
    pub fn visible(self) -> Range<usize> {
        self.visible.get()
    }

    /// Whether the list can scroll no further down. Whatever reads it reruns when it changes.
    #[track_caller]
    pub fn is_at_end(self) -> bool {
        self.at_end.get()
    }

    /// A hidden list takes no requests, so those that a later one makes pointless are dropped.
    fn request(self, request: Request) {
        self.requests.update(|requests| match (requests.last_mut(), request) {
            (Some(Request::By(earlier)), Request::By(pixels)) => *earlier += pixels,
            (_, Request::By(_)) => requests.push(request),
            _ => {
                requests.clear();
                requests.push(request);
            }
        });
        self.wake();
    }

    pub(super) fn take_requests(self, take: impl FnMut(Request)) {
        self.requests.update(|requests| requests.drain(..).for_each(take));
    }

    /// Has the list look at its scroller again.
    pub(super) fn wake(self) {
        self.stirred.set(());
    }

    /// Reruns the calling effect at each [`wake`](Self::wake).
    pub(super) fn listen(self) {
        self.stirred.get();
    }

    pub(super) fn publish(self, visible: Range<usize>, at_end: bool) {
        if self.visible.peek() != visible {
            self.visible.set(visible);
        }
        if self.at_end.peek() != at_end {
            self.at_end.set(at_end);
        }
    }
}
