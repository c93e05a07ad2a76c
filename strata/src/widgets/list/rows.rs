//! The mounted rows: a run of neighbours, which grows and shrinks at its ends.

use std::{collections::VecDeque, ops::Range, rc::Rc};

use rustc_hash::FxHashMap;
use strata_layout::NodeId;
use strata_style::{Declaration, Tag, px};

use super::{ListRef, RowKey, ruler::Ruler};
use crate::{
    View, classes,
    document::Host,
    event::on,
    reactive::{Live, Owner, Signal, component_body, signal},
    view,
};

/// How far from where it is expected a row's key is looked for. Each step asks for up to four keys.
const SEARCH_RADIUS: usize = 16_384;

struct Row {
    node: NodeId,
    owner: Owner,
    index: Signal<usize>,
    key: u64,
    /// Whether its height has gone into the estimate.
    is_sampled: bool,
}

pub(super) struct Rows {
    host: Host,
    window: NodeId,
    owner: Owner,
    build: Rc<dyn Fn(Live<usize>) -> View>,
    key: Option<RowKey>,
    recycles: bool,
    handle: ListRef,
    height: Option<f32>,
    first: usize,
    mounted: VecDeque<Row>,
    /// Rows that have left, until the end of the change that made them leave.
    spare: Vec<Row>,
    by_key: FxHashMap<u64, usize>,
}

impl Rows {
    pub fn new(
        host: Host,
        window: NodeId,
        build: Rc<dyn Fn(Live<usize>) -> View>,
        key: Option<RowKey>,
        recycles: bool,
        handle: ListRef,
    ) -> Self {
        Self {
            host,
            window,
            owner: Owner::nested(),
            build,
            key,
            recycles,
            handle,
            height: None,
            first: 0,
            mounted: VecDeque::new(),
            spare: Vec::new(),
            by_key: FxHashMap::default(),
        }
    }

    pub fn range(&self) -> Range<usize> {
        self.first..self.first + self.mounted.len()
    }

    pub fn are_measured(&self) -> bool {
        self.height.is_none()
    }

    pub fn set_height(&mut self, height: Option<f32>) {
        self.height = height;
        if let Some(height) = height {
            let mut document = self.host.edit();
            for row in &self.mounted {
                document.set_declaration(row.node, Declaration::height(px(height)));
            }
        }
    }

    /// Tells the ruler what layout has made of the rows.
    pub fn measure(&mut self, ruler: &mut Ruler) {
        ruler.heights.clear();
        ruler.first = 0;
        if !self.are_measured() {
            return;
        }
        self.host.update_styles();
        let tree = &mut self.host.edit().tree;
        tree.reveal(self.window);
        ruler.first = self.first;
        for row in &mut self.mounted {
            let height = tree.layout_node(row.node).map_or(0.0, |laid| laid.rect.height.into());
            ruler.heights.push(height);
            if !std::mem::replace(&mut row.is_sampled, true) {
                ruler.sample(height);
            }
        }
    }

    /// Mounts these rows and no others. Returns whether any entered.
    pub fn show(&mut self, wanted: Range<usize>) -> bool {
        while !self.mounted.is_empty() && self.range().end > wanted.end {
            self.spare.extend(self.mounted.pop_back());
        }
        while !self.mounted.is_empty() && self.first < wanted.start {
            self.spare.extend(self.mounted.pop_front());
            self.first += 1;
        }
        if self.mounted.is_empty() {
            self.first = wanted.start;
        }
        let entering = wanted.len() - self.mounted.len();
        while self.first > wanted.start {
            self.first -= 1;
            let before = self.mounted.front().map(|row| row.node);
            let row = self.enter(self.first, self.key_of(self.first), before);
            self.mounted.push_front(row);
        }
        for index in self.range().end..wanted.end {
            let row = self.enter(index, self.key_of(index), None);
            self.mounted.push_back(row);
        }
        self.drop_spare();
        entering > 0
    }

    /// Matches the rows to data that has changed from `old_count` rows to `count`. Returns the
    /// index that the row at `anchor` has now, or would have if it had stayed with its neighbours.
    pub fn follow_data(&mut self, anchor: usize, old_count: usize, count: usize) -> usize {
        if self.key.is_none() || count == 0 {
            self.show(self.first.min(count)..self.range().end.min(count));
            return anchor;
        }
        // Asking for a key also subscribes the caller to the data while no row is mounted.
        self.key_of(anchor.min(count - 1));
        self.by_key.clear();
        self.by_key.extend(self.mounted.iter().enumerate().map(|(at, row)| (row.key, at)));
        let shift = self.find_shift(anchor, count.wrapping_sub(old_count).cast_signed(), count);
        let moved = |index: usize| index.saturating_add_signed(shift).min(count);
        self.rearrange(moved(self.first)..moved(self.range().end));
        moved(anchor)
    }

    /// How far the row at `anchor` has moved, or failing that the nearest mounted one.
    fn find_shift(&self, anchor: usize, growth: isize, count: usize) -> isize {
        let Some(last) = self.mounted.len().checked_sub(1) else { return 0 };
        let sought = anchor.saturating_sub(self.first).min(last);
        let start = self.first + sought;
        // It is near where it was if rows came or went below it, and near `grown` if above.
        let [same, grown] =
            [start, start.saturating_add_signed(growth)].map(|at| at.min(count - 1));
        let around = |middle: usize, step| [middle.checked_add(step), middle.checked_sub(step)];
        let candidates = (0..=SEARCH_RADIUS.min(count)).flat_map(|step| {
            around(same, step)
                .into_iter()
                .chain(around(grown, step).into_iter().filter(|_| grown != same))
        });
        let mut neighbour = None;
        for index in candidates.flatten().filter(|&index| index < count) {
            let Some(&at) = self.by_key.get(&self.key_of(index)) else { continue };
            let shift = index.wrapping_sub(self.first + at).cast_signed();
            if at == sought {
                return shift;
            }
            neighbour.get_or_insert(shift);
        }
        neighbour.unwrap_or(0)
    }

    fn rearrange(&mut self, wanted: Range<usize>) {
        let mut kept = self.mounted.iter().zip(wanted.clone());
        if wanted == self.range() && kept.all(|(row, index)| row.key == self.key_of(index)) {
            return;
        }
        let mut old: Vec<_> = self.mounted.drain(..).map(Some).collect();
        let mut matched = Vec::with_capacity(wanted.len());
        for index in wanted.clone() {
            let key = self.key_of(index);
            matched.push((index, key, self.by_key.get(&key).and_then(|&at| old[at].take())));
        }
        self.spare.extend(old.into_iter().flatten());
        self.first = wanted.start;
        for (index, key, row) in matched.into_iter().rev() {
            let before = self.mounted.front().map(|row| row.node);
            let row = match row {
                Some(row) => self.put(row, index, before),
                None => self.enter(index, key, before),
            };
            self.mounted.push_front(row);
        }
        self.drop_spare();
    }

    fn key_of(&self, index: usize) -> u64 {
        self.key.as_ref().map_or(0, |key| key.0(index))
    }

    fn enter(&mut self, index: usize, key: u64, before: Option<NodeId>) -> Row {
        if let Some(row) = self.take_reusable() {
            return self.put(Row { key, is_sampled: false, ..row }, index, before);
        }
        let node = {
            let mut document = self.host.edit();
            let node = document.create_element(Tag::Div);
            document.insert(self.window, node, before);
            // It holds its content's margins, so that the rows' heights add up to the window's.
            document.set_classes(node, 0, classes!("flow-root"));
            if let Some(height) = self.height {
                document.set_declaration(node, Declaration::height(px(height)));
            }
            node
        };
        let (owner, handle) = (self.owner.child(), self.handle);
        owner.run(|| {
            if self.are_measured() {
                self.host.listen(node, on::resize, move |_| handle.wake());
            }
            let index = signal(index);
            view::mount(component_body(|| (self.build)(index.live())), &self.host, node);
            Row { node, owner, index, key, is_sampled: false }
        })
    }

    /// A spare row, unless it has the focus or some of the selection, which must not move on.
    fn take_reusable(&mut self) -> Option<Row> {
        let document = self.host.document();
        let is_reusable = |row: &mut Row| {
            self.recycles
                && !document.focused().is_some_and(|node| document.is_within(node, row.node))
                && !document.selection.has_an_end_in(&document, row.node)
        };
        self.spare.pop_if(is_reusable)
    }

    fn put(&self, row: Row, index: usize, before: Option<NodeId>) -> Row {
        if row.index.peek() != index {
            row.index.set(index);
        }
        if self.host.document().tree.next_sibling(row.node) != before {
            self.host.edit().insert(self.window, row.node, before);
        }
        row
    }

    fn drop_spare(&mut self) {
        for row in self.spare.drain(..) {
            row.owner.dispose();
            self.host.edit().remove(row.node);
        }
    }
}
