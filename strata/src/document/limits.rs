//! How large a page may grow. What would pass a limit is left out, and the nearest error boundary
//! is told.

use std::cell::Cell;

use strata_layout::{NodeId, stack::descend};

use super::{Document, Host};
use crate::{
    reactive::{Catcher, use_context},
    report::report,
};

const DEEPEST: usize = 512;
/// Components and branches nest without adding elements, and a few go with each level.
const DEEPEST_VIEWS: usize = 8 * DEEPEST;
const MOST_NODES: usize = 4_000_000;
const LONGEST_TEXT: usize = 16 << 20;

#[derive(Clone, Copy)]
enum Limit {
    Depth,
    Views,
    Nodes,
    Text,
}

/// A document's share of this module.
#[derive(Default)]
pub(super) struct Limits {
    /// How many views are being mounted, each by the one before.
    views: usize,
    /// Where a view was last mounted, with the length of its ancestry. Rows share their parent.
    last_parent: Option<(NodeId, usize)>,
    /// A bit for each limit that this batch of changes has reported.
    reported: Cell<u8>,
}

impl Limits {
    pub fn start_batch(&mut self) {
        self.reported.set(0);
    }

    /// Call when a node moves.
    pub fn forget_depth(&mut self) {
        self.last_parent = None;
    }

    /// Whether a text is short enough. If not, that has been told.
    #[inline]
    pub fn admits(&self, text: &str) -> bool {
        text.len() <= LONGEST_TEXT || {
            self.refuse(Limit::Text);
            false
        }
    }

    #[cold]
    fn refuse(&self, limit: Limit) {
        let message = match limit {
            Limit::Depth => "markup was left out: elements nest deeper than the limit of 512",
            Limit::Views => "markup was left out: components nest deeper than the limit of 4,096",
            Limit::Nodes => {
                "markup was left out: the page has reached the limit of 4 million nodes"
            }
            Limit::Text => "a text was left out: it is longer than the limit of 16 MiB",
        };
        let bit = 1 << limit as u8;
        match use_context() {
            Some(Catcher(catch)) => catch(message.to_owned()),
            None if self.reported.replace(self.reported.get() | bit) & bit == 0 => report(message),
            None => {}
        }
    }
}

/// Counts a view as being mounted until it is dropped, by a panic too.
struct Mounting<'a>(&'a Host);

impl Drop for Mounting<'_> {
    fn drop(&mut self) {
        self.0.edit().limits.views -= 1;
    }
}

impl Document {
    #[inline]
    fn ancestry_length(&mut self, node: NodeId) -> usize {
        let known = self.limits.last_parent.filter(|&(last, _)| last == node);
        let known = known.unwrap_or_else(|| (node, self.ancestry(node).count()));
        self.limits.last_parent.insert(known).1
    }
}

impl Host {
    /// Calls `mount`, unless the page has no room in `parent` for a view whose elements nest `depth()`
    /// deep, which is no more than `bound`.
    #[inline]
    pub(crate) fn within_limits(
        &self,
        parent: NodeId,
        bound: usize,
        depth: impl FnOnce() -> usize,
        mount: impl FnOnce(),
    ) {
        let mut document = self.edit();
        // The page itself is at depth 0.
        let is_too_deep = |above: usize| {
            let room = (DEEPEST + 1).saturating_sub(above);
            bound > room && depth() > room
        };
        let passed = match () {
            _ if document.tree.node_count() >= MOST_NODES => Limit::Nodes,
            _ if document.limits.views >= DEEPEST_VIEWS => Limit::Views,
            _ if bound > 0 && is_too_deep(document.ancestry_length(parent)) => Limit::Depth,
            _ => {
                document.limits.views += 1;
                drop(document);
                let _mounting = Mounting(self);
                return descend(mount);
            }
        };
        drop(document);
        self.document().limits.refuse(passed);
    }
}
