//! Tables (CSS Tables 3).
//!
//! A table lays out its row groups, rows and columns itself. Only cells and captions have insides
//! of their own.

mod borders;
mod columns;
mod rows;

use std::ops::Range;

use strata_style::{
    Dirty,
    geom::{Point, Rect},
    types::{BorderCollapse, CaptionSide, Display},
};

use super::{Constraint, Mode, Outcome, Space, Widths, sizing::AutoWidth};
use crate::{
    Changed, Frame, NodeId, Role, Tree,
    boxes::{Flags, Inside},
    tree::NONE,
    units::{sane, snap_border},
};

/// A table's grid. The buffers are used again for the next table.
#[derive(Default)]
pub(super) struct Table {
    slot: u32,
    spacing: Point,
    is_collapsed: bool,
    groups: Vec<Group>,
    rows: Vec<Row>,
    cells: Vec<Cell>,
    columns: Vec<columns::Column>,
    /// `<col>` and `<colgroup>` boxes with their columns, groups first.
    column_boxes: Vec<(u32, Range<usize>)>,
    /// For each column, the row at which the cell that occupies it ends.
    occupied: Vec<usize>,
    edges: borders::Edges,
}

struct Group {
    /// `NONE` for rows that are directly in the table.
    slot: u32,
    rows: Range<usize>,
}

#[derive(Default)]
struct Row {
    slot: u32,
    y: f32,
    height: f32,
    /// The baseline of the cells that are aligned to it.
    baseline: Option<f32>,
    is_constrained: bool,
}

struct Cell {
    slot: u32,
    rows: Range<usize>,
    columns: Range<usize>,
    /// What the cell's content needs.
    natural: Outcome,
}

/// Chromium's limit.
const MOST_COLUMNS: usize = 8190;

impl Tree {
    fn with_table<T>(&mut self, slot: u32, work: impl FnOnce(&mut Self, &mut Table) -> T) -> T {
        let mut table = self.scratch.tables.take();
        let style = self.computed(slot);
        table.slot = slot;
        table.is_collapsed = style.border_collapse() == BorderCollapse::Collapse;
        let whole =
            |spacing: f32| if spacing >= 1.0 { snap_border(spacing, self.scale) } else { 0.0 };
        let spacing = Point::new(whole(style.border_spacing_x()), whole(style.border_spacing_y()));
        table.spacing = if table.is_collapsed { Point::ZERO } else { spacing };
        self.form_grid(&mut table);
        self.resolve_borders(&mut table);
        self.measure_columns(&mut table);
        let result = work(self, &mut table);
        self.scratch.tables.give(table);
        result
    }

    /// The child at `index`, if it is in flow and has this display.
    fn part(&self, parent: u32, index: usize, display: Display) -> Option<u32> {
        self.child_box(parent, index).filter(|&child| {
            self.entry(child).display == display && self.role(child) == Role::Block
        })
    }

    /// Gives every cell its rows and columns (HTML §4.9.12.1).
    fn form_grid(&mut self, table: &mut Table) {
        table.groups.clear();
        table.rows.clear();
        table.cells.clear();
        table.column_boxes.clear();
        let (slot, count) = (table.slot, self.boxed(table.slot).children.len());
        let first = |display| (0..count).find_map(|index| self.part(slot, index, display));
        let (header, footer) = (first(Display::TableHeaderGroup), first(Display::TableFooterGroup));

        header.into_iter().for_each(|header| self.add_group(table, header));
        let mut declared = 0;
        for index in 0..count {
            let child = self.boxed(slot).children[index].slot;
            match self.boxed(child).inside {
                Inside::RowGroup if Some(child) != header && Some(child) != footer => {
                    self.add_group(table, child)
                }
                Inside::Row => {
                    if table.groups.last().is_none_or(|group| group.slot != NONE) {
                        table.start_group(NONE);
                    }
                    self.add_row(table, child);
                }
                Inside::Columns => declared = self.add_columns(table, child, declared),
                _ => {}
            }
        }
        footer.into_iter().for_each(|footer| self.add_group(table, footer));

        let mut group = 0;
        for cell in &mut table.cells {
            while table.groups[group].rows.end <= cell.rows.start {
                group += 1;
            }
            cell.rows.end = cell.rows.end.min(table.groups[group].rows.end);
        }
        let used = table.cells.iter().map(|cell| cell.columns.end).max().unwrap_or(0);
        table.columns.clear();
        table.columns.resize_with(used.max(declared), Default::default);
    }

    fn add_group(&mut self, table: &mut Table, group: u32) {
        self.ensure_children(group);
        table.start_group(group);
        for index in 0..self.boxed(group).children.len() {
            if let Some(row) = self.part(group, index, Display::TableRow) {
                self.add_row(table, row);
            }
        }
    }

    fn add_row(&mut self, table: &mut Table, slot: u32) {
        self.ensure_children(slot);
        let row = table.rows.len();
        table.rows.push(Row { slot, ..Row::default() });
        table.groups.last_mut().into_iter().for_each(|group| group.rows.end = row + 1);
        let mut column = 0;
        for index in 0..self.boxed(slot).children.len() {
            let Some(cell) = self.part(slot, index, Display::TableCell) else { continue };
            while table.occupied.get(column).is_some_and(|&end| end > row) {
                column += 1;
            }
            let attributes = self.attributes_of(cell);
            let start = column.min(MOST_COLUMNS - 1);
            column = (start + usize::from(attributes.column_span)).min(MOST_COLUMNS);
            let end = if attributes.row_span == 0 {
                usize::MAX
            } else {
                row + usize::from(attributes.row_span)
            };
            table.occupied.resize(table.occupied.len().max(column), 0);
            table.occupied[start..column].fill(end);
            table.cells.push(Cell {
                slot: cell,
                rows: row..end,
                columns: start..column,
                natural: Outcome::default(),
            });
        }
    }

    /// Adds a column or a group of them from column `start` on, and returns where it ends.
    fn add_columns(&mut self, table: &mut Table, slot: u32, start: usize) -> usize {
        self.ensure_children(slot);
        let own = table.column_boxes.len();
        table.column_boxes.push((slot, start..start));
        let mut end = start;
        for index in 0..self.boxed(slot).children.len() {
            if let Some(column) = self.part(slot, index, Display::TableColumn) {
                end = self.add_columns(table, column, end);
            }
        }
        if end == start {
            end = (start + usize::from(self.attributes_of(slot).column_span)).min(MOST_COLUMNS);
        }
        table.column_boxes[own].1.end = end;
        end
    }

    pub(super) fn table_widths(&mut self, slot: u32) -> Widths {
        let (mut widths, for_percentages) = self.with_table(slot, |tree, table| {
            let (widths, for_percentages) = tree.grid_widths_of(table);
            let around = table.gaps() + tree.inset(slot, 0.0).horizontal();
            (
                widths.plus(around),
                if for_percentages > widths.max { for_percentages + around } else { 0.0 },
            )
        });
        let own = self.boxed_mut(slot);
        if std::mem::replace(&mut own.rare_mut().width_for_percentages, for_percentages)
            != for_percentages
        {
            own.flags |= Flags::UNTRACKED;
        }
        // Percentages do not widen the flex item, grid item or cell that a table is in.
        let isolates = |node: NodeId| {
            let display = self.entry(node.slot).display;
            display.is_flex_or_grid() || display == Display::TableCell
        };
        if for_percentages > 0.0 && !self.ancestors(self.id(slot)).skip(1).any(isolates) {
            widths.max = for_percentages;
        }
        for index in 0..self.boxed(slot).children.len() {
            if let Some(caption) = self.part(slot, index, Display::TableCaption) {
                widths = widths.at_least(Widths::both(self.contribution(caption, None).min));
            }
        }
        widths
    }

    /// What a table in flow takes if there is room, so that its columns get their percentages.
    pub(super) fn width_for_percentages(&self, slot: u32) -> f32 {
        let own = self.boxed(slot);
        let applies = own.inside == Inside::Table
            && own.geometry.role != Role::Item
            && !self.scratch.is_finding_widths;
        own.rare.as_ref().filter(|_| applies).map_or(0.0, |rare| rare.width_for_percentages)
    }

    pub(super) fn lay_out_table(
        &mut self,
        slot: u32,
        constraint: Constraint,
        mode: Mode,
    ) -> Outcome {
        self.with_table(slot, |tree, table| {
            let inset = tree.inset(slot, constraint.basis);
            tree.size_columns(table, (constraint.width - inset.horizontal()).max(0.0), inset.left);
            let top = tree.lay_out_captions(slot, CaptionSide::Top, constraint.width, 0.0, mode);
            let below = tree.lay_out_captions(
                slot,
                CaptionSide::Bottom,
                constraint.width,
                0.0,
                Mode::Measure,
            );
            // An imposed height takes in the captions; the `height` property does not.
            let captions = if constraint.height().is_some() { top + below } else { 0.0 };
            let least = (constraint.min_height - captions - inset.vertical()).max(0.0);
            let bottom =
                tree.size_rows(table, top + inset.top, least, constraint.baselines) + inset.bottom;
            if mode == Mode::Place {
                tree.lay_out_captions(slot, CaptionSide::Bottom, constraint.width, bottom, mode);
                let rect = Rect::from_edges(0.0, top, constraint.width, bottom);
                tree.place_parts(table, rect.inset(inset));
                tree.frame_table(table, rect, top + below > 0.0);
            }
            let baseline = table.rows.first().map(|row| row.y + row.baseline.unwrap_or(row.height));
            Outcome { height: bottom + below, first_baseline: baseline, ..Outcome::default() }
        })
    }

    /// Stacks the captions of one side from `y` down, and returns their height.
    fn lay_out_captions(
        &mut self,
        slot: u32,
        side: CaptionSide,
        width: f32,
        y: f32,
        mode: Mode,
    ) -> f32 {
        let (space, mut height) = (Space { width, height: None }, 0.0);
        for index in 0..self.boxed(slot).children.len() {
            let caption = self.part(slot, index, Display::TableCaption);
            let Some(caption) =
                caption.filter(|&caption| self.computed(caption).caption_side() == side)
            else {
                continue;
            };
            let (margin, auto) =
                (self.entry(caption).margin(width), self.entry(caption).auto_margin);
            let available = (width - margin.horizontal()).max(0.0);
            let own_width = self.used_width(caption, space, available, AutoWidth::Fill);
            let constraint = self.constraint(caption, own_width, space);
            let own_height = self.lay_out(caption, constraint, mode, y).height;
            if mode == Mode::Place {
                let share = f32::from(u8::from(auto.left)) / if auto.right { 2.0 } else { 1.0 };
                let x = margin.left + sane((available - own_width).max(0.0) * share);
                self.position(
                    caption,
                    Rect::new(x, y + height + margin.top, own_width, own_height),
                    space,
                );
            }
            height += own_height + margin.vertical();
        }
        height
    }

    /// Gives every part its geometry. `area` is the table's content box.
    fn place_parts(&mut self, table: &Table, area: Rect) {
        let space = Space { width: area.width, height: None };
        let (left, right) = (
            area.x + table.spacing.x,
            (area.right() - table.spacing.x).max(area.x + table.spacing.x),
        );
        let mut cells = table.cells.iter().peekable();
        let mut next_y = area.y;
        for group in &table.groups {
            let extent = table.vertical(group.rows.clone()).unwrap_or(next_y..next_y);
            next_y = extent.end;
            let rect = Rect::from_edges(left, extent.start, right, extent.end);
            let origin = if group.slot == NONE { Point::ZERO } else { rect.origin() };
            for index in group.rows.clone() {
                let row = &table.rows[index];
                let rect = Rect::new(left, row.y, right - left, row.height);
                while let Some(cell) = cells.next_if(|cell| cell.rows.start == index) {
                    self.place_cell(table, cell, rect.origin(), space);
                }
                self.place_part(row.slot, rect.translate(-origin), space);
            }
            if group.slot != NONE {
                self.place_part(group.slot, rect, space);
            }
        }

        let rows = table.vertical(0..table.rows.len()).unwrap_or(area.y..area.y);
        let mut group_origin = Point::ZERO;
        for (slot, columns) in &table.column_boxes {
            let across = table.horizontal(columns.clone());
            let rect = Rect::from_edges(across.start, rows.start, across.end, rows.end);
            let in_group = self.node(*slot).holder != table.slot;
            self.place_part(
                *slot,
                if in_group { rect.translate(-group_origin) } else { rect },
                space,
            );
            group_origin = if in_group { group_origin } else { rect.origin() };
        }
        self.pass_positioned_parts(table.slot, area);
    }

    fn place_part(&mut self, slot: u32, rect: Rect, space: Space) {
        self.pass_positioned_parts(slot, Rect::new(0.0, 0.0, rect.width, 0.0));
        self.position(slot, rect, space);
        self.children_placed(slot);
    }

    fn pass_positioned_parts(&mut self, slot: u32, area: Rect) {
        for index in 0..self.boxed(slot).children.len() {
            let child = self.boxed(slot).children[index].slot;
            if self.role(child) == Role::OutOfFlow {
                self.set_static_area(child, area);
            }
        }
    }

    fn frame_table(&mut self, table: &Table, rect: Rect, has_captions: bool) {
        let old = self.boxed_mut(table.slot).rare_mut().frame.take();
        let mut borders = self.scratch.borders.take();
        borders.clear();
        self.collapsed_borders(table, &mut borders);
        let has_frame = has_captions || !borders.is_empty();
        let is_same = old
            .as_ref()
            .map_or(!has_frame, |old| has_frame && old.rect == rect && old.borders == borders);
        let frame = if is_same {
            old
        } else {
            has_frame.then(|| Frame { rect, gap: None, borders: borders.clone() })
        };
        self.scratch.borders.give(borders);
        self.boxed_mut(table.slot).rare_mut().frame = frame;
        if !is_same {
            self.report(table.slot, Changed::GEOMETRY, Dirty::NONE);
        }
    }

    /// A cell is about to be asked again. The table is in the middle of an answer, and its parent
    /// has to hear of it afterwards.
    fn borders_changed(&mut self, slot: u32) {
        let own = self.boxed_mut(slot);
        match own.inside {
            Inside::Table => own.flags |= Flags::UNTRACKED,
            _ => own.cache.clear(),
        }
    }

    /// Sets whether a part's borders are painted by its table.
    fn set_collapsed(&mut self, slot: u32, is_collapsed: bool) {
        let own = self.boxed_mut(slot);
        if own.flags.contains(Flags::COLLAPSED_BORDERS) != is_collapsed {
            own.flags.toggle(Flags::COLLAPSED_BORDERS);
            self.borders_changed(slot);
            self.report(slot, Changed::GEOMETRY, Dirty::NONE);
        }
    }
}

impl Table {
    fn start_group(&mut self, slot: u32) {
        self.groups.push(Group { slot, rows: self.rows.len()..self.rows.len() });
        self.occupied.clear();
    }

    /// The spacing around and between the columns.
    fn gaps(&self) -> f32 {
        let count = self.columns.iter().filter(|column| !column.is_merged).count();
        if count == 0 { 0.0 } else { self.spacing.x * (count + 1) as f32 }
    }

    fn horizontal(&self, columns: Range<usize>) -> Range<f32> {
        let columns = &self.columns[columns];
        let (Some(first), Some(last)) = (columns.first(), columns.last()) else { return 0.0..0.0 };
        first.x.min(last.x)..(first.x + first.width).max(last.x + last.width)
    }

    fn vertical(&self, rows: Range<usize>) -> Option<Range<f32>> {
        let rows = &self.rows[rows];
        Some(rows.first()?.y..rows.last().map(|last| last.y + last.height)?)
    }
}
