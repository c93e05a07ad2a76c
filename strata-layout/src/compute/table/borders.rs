//! Collapsed borders (CSS 2.1 §17.6.2).

use std::ops::Range;

use strata_style::{
    geom::{EdgeInsets, Rect},
    types::BorderStyle,
};

use super::Table;
use crate::{CollapsedBorder, Side, Tree, tree::NONE, units::sane};

/// The border that has won so far on one side of one slot of the grid.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    node: u32,
    side: Side,
    width: f32,
    /// Decides between equal widths.
    rank: u8,
}

impl Edge {
    const NONE: Self = Self { node: NONE, side: Side::Top, width: 0.0, rank: 0 };
    /// `border-style: hidden`, or the inside of a cell that spans.
    const HIDDEN: Self = Self { rank: u8::MAX, ..Self::NONE };

    fn contest(&mut self, other: Self) {
        if *self != Self::HIDDEN
            && (other == Self::HIDDEN || (other.width, other.rank) > (self.width, self.rank))
        {
            *self = other;
        }
    }
}

/// The edges above and in front of every slot, with one more row and one more column.
#[derive(Default)]
pub(super) struct Edges {
    stride: usize,
    above: Vec<Edge>,
    before: Vec<Edge>,
}

/// A larger grid, which only huge spans can make, gets no collapsed borders.
const MOST_SLOTS: usize = 1 << 22;

impl Edges {
    fn width(edges: &[Edge], index: Option<usize>) -> f32 {
        index.and_then(|index| edges.get(index)).map_or(0.0, |edge| edge.width)
    }

    /// Half of the widest edge on each side of an area, with `left` as the start side.
    fn halves(&self, rows: &Range<usize>, columns: &Range<usize>) -> EdgeInsets<f32> {
        let across = |row| {
            columns
                .clone()
                .map(|column| Self::width(&self.above, Some(row * self.stride + column)))
                .fold(0.0, f32::max)
        };
        let down = |column| {
            rows.clone()
                .map(|row| Self::width(&self.before, Some(row * self.stride + column)))
                .fold(0.0, f32::max)
        };
        EdgeInsets::new(
            across(rows.start),
            down(columns.end),
            across(rows.end),
            down(columns.start),
        )
        .map(|width| sane(width / 2.0))
    }
}

impl Tree {
    /// Finds the winning borders, and gives the table and its cells their share of them.
    pub(super) fn resolve_borders(&mut self, table: &mut Table) {
        let (all_rows, all_columns) = (0..table.rows.len(), 0..table.columns.len());
        let rtl = self.is_rtl(table.slot);
        let edges = &mut table.edges;
        edges.stride = all_columns.end + 1;
        edges.above.clear();
        edges.before.clear();

        // Of equal borders the earlier one wins: cells, rows, groups, columns, and the table last.
        let cells =
            table.cells.iter().map(|cell| (cell.slot, cell.rows.clone(), cell.columns.clone()));
        let rows = table
            .rows
            .iter()
            .enumerate()
            .map(|(index, row)| (row.slot, index..index + 1, all_columns.clone()));
        let groups = table.groups.iter().filter(|group| group.slot != NONE);
        let groups = groups.map(|group| (group.slot, group.rows.clone(), all_columns.clone()));
        let columns = table
            .column_boxes
            .iter()
            .rev()
            .map(|(slot, columns)| (*slot, all_rows.clone(), columns.clone()));
        let whole = (table.slot, all_rows.clone(), all_columns.clone());
        let slots = (all_rows.end + 1) * edges.stride;
        for (slot, rows, columns) in
            cells.clone().chain(rows).chain(groups).chain(columns).chain([whole.clone()])
        {
            self.set_collapsed(slot, table.is_collapsed);
            let entry = self.entry(slot);
            let styles = entry.computed.border_styles();
            let has_border = entry.border != EdgeInsets::ZERO
                || styles.to_array().contains(&BorderStyle::Hidden);
            if !table.is_collapsed || !has_border || rows.is_empty() || slots > MOST_SLOTS {
                continue;
            }
            edges.above.resize(slots, Edge::NONE);
            edges.before.resize(slots, Edge::NONE);
            let edge = |side, width, style| match style {
                BorderStyle::Hidden => Edge::HIDDEN,
                _ if width == 0.0 => Edge::NONE,
                BorderStyle::Double => Edge { node: slot, side, width, rank: 4 },
                BorderStyle::Dashed => Edge { node: slot, side, width, rank: 2 },
                BorderStyle::Dotted => Edge { node: slot, side, width, rank: 1 },
                _ => Edge { node: slot, side, width, rank: 3 },
            };
            let (left, right) = (
                edge(Side::Left, entry.border.left, styles.left),
                edge(Side::Right, entry.border.right, styles.right),
            );
            let (start, end) = if rtl { (right, left) } else { (left, right) };
            for column in columns.clone() {
                edges.above[rows.start * edges.stride + column].contest(edge(
                    Side::Top,
                    entry.border.top,
                    styles.top,
                ));
                edges.above[rows.end * edges.stride + column].contest(edge(
                    Side::Bottom,
                    entry.border.bottom,
                    styles.bottom,
                ));
            }
            for row in rows {
                edges.before[row * edges.stride + columns.start].contest(start);
                edges.before[row * edges.stride + columns.end].contest(end);
            }
        }

        for (_, rows, columns) in
            cells.clone().take(if edges.above.is_empty() { 0 } else { usize::MAX })
        {
            for row in rows.clone() {
                let first = row * edges.stride;
                edges.before[first + columns.start + 1..first + columns.end].fill(Edge::HIDDEN);
                if row > rows.start {
                    edges.above[first + columns.start..first + columns.end].fill(Edge::HIDDEN);
                }
            }
        }
        for (slot, rows, columns) in cells.chain([whole]).filter(|_| table.is_collapsed) {
            let mut border = if edges.above.is_empty() {
                EdgeInsets::ZERO
            } else {
                edges.halves(&rows, &columns)
            };
            if rtl {
                std::mem::swap(&mut border.left, &mut border.right);
            }
            let own = self.boxed_mut(slot);
            if own.collapsed_border() != border {
                own.rare_mut().collapsed_border = border;
                self.borders_changed(slot);
            }
        }
    }

    /// Lists the stretches of border, each centred on its grid line, in paint order.
    pub(super) fn collapsed_borders(&self, table: &Table, borders: &mut Vec<CollapsedBorder>) {
        let Edges { stride, above, before } = &table.edges;
        let (Some(last_row), Some(last_column)) = (table.rows.last(), table.columns.last()) else {
            return;
        };
        let rtl = self.is_rtl(table.slot);
        let y_of =
            |row: usize| table.rows.get(row).map_or(last_row.y + last_row.height, |row| row.y);
        let x_of = |column: usize| match (table.columns.get(column), rtl) {
            (Some(column), false) => column.x,
            (Some(column), true) => column.x + column.width,
            (None, false) => last_column.x + last_column.width,
            (None, true) => last_column.x,
        };
        let sign = if rtl { -1.0 } else { 1.0 };
        let mut add = |edge: &Edge, rect: Rect| {
            let (node, side) = (self.id(edge.node), edge.side);
            match borders.last_mut() {
                Some(last)
                    if (last.node, last.side, last.rect.y) == (node, side, rect.y)
                        && last.rect.inflate(0.1).intersects(rect) =>
                {
                    last.rect = last.rect.union(rect);
                }
                _ => borders.push(CollapsedBorder { rect, node, side }),
            }
        };
        // Where edges meet, the wider one covers the joint, and a horizontal one wins a tie.
        let joint = |index: usize| {
            let across =
                Edges::width(above, index.checked_sub(1)).max(Edges::width(above, Some(index)));
            let down = Edges::width(before, index.checked_sub(*stride))
                .max(Edges::width(before, Some(index)));
            (across, down)
        };
        for (index, edge) in before.iter().enumerate().filter(|(_, edge)| edge.width > 0.0) {
            let reach = |(across, _): (f32, f32)| {
                if edge.width > across { across / 2.0 } else { -across / 2.0 }
            };
            let (row, x) = (index / stride, x_of(index % stride));
            let (top, bottom) =
                (y_of(row) - reach(joint(index)), y_of(row + 1) + reach(joint(index + stride)));
            add(edge, Rect::new(x - edge.width / 2.0, top, edge.width, (bottom - top).max(0.0)));
        }
        for (index, edge) in above.iter().enumerate().filter(|(_, edge)| edge.width > 0.0) {
            let reach = |(_, down): (f32, f32)| {
                sign * if edge.width >= down { down / 2.0 } else { -down / 2.0 }
            };
            let (column, y) = (index % stride, y_of(index / stride));
            let (from, to) =
                (x_of(column) - reach(joint(index)), x_of(column + 1) + reach(joint(index + 1)));
            add(edge, Rect::new(from.min(to), y - edge.width / 2.0, (to - from).abs(), edge.width));
        }
    }
}
