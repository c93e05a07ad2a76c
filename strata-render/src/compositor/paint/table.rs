//! The backgrounds and collapsed borders of tables (CSS 2.1 §17.5.1 and §17.6.2).

use strata_layout::Side;
use strata_style::{
    geom::{EdgeInsets, Point},
    types::{BorderCollapse, BorderStyle, BoxArea, Direction, Display, Position},
};

use super::{Brush, Subject, Surface};
use crate::compositor::{Border, Shape};

pub(in crate::compositor) fn is_table(display: Display) -> bool {
    matches!(display, Display::Table | Display::InlineTable)
}

pub(in crate::compositor) fn is_row_or_group(display: Display) -> bool {
    use Display::*;
    matches!(display, TableRow | TableRowGroup | TableHeaderGroup | TableFooterGroup)
}

pub(in crate::compositor) fn is_column_or_group(display: Display) -> bool {
    matches!(display, Display::TableColumn | Display::TableColumnGroup)
}

/// Whether a box is a table, or a part of its grid.
pub(in crate::compositor) fn is_table_part(display: Display) -> bool {
    is_table(display)
        || is_row_or_group(display)
        || is_column_or_group(display)
        || display == Display::TableCell
}

/// A box and the boxes around it.
fn outwards<'a>(subject: &Subject<'a>) -> impl Iterator<Item = Subject<'a>> + use<'a> {
    let parent =
        |inner: &Subject<'a>| Some(Subject::new(inner.tree, inner.tree.box_parent(inner.node)?));
    std::iter::successors(Some(*subject), parent)
}

/// The table that a box is a part of.
pub(in crate::compositor) fn table_of<'a>(part: &Subject<'a>) -> Subject<'a> {
    outwards(part).find(|outer| is_table(outer.style.display())).unwrap_or(*part)
}

/// Whether a box has a background that shows only behind its cells.
pub(in crate::compositor) fn follows_cells(subject: &Subject) -> bool {
    let (style, display) = (subject.style, subject.style.display());
    // A body may be long, so it is filled at once where its cells touch.
    let is_solid =
        display == Display::TableRowGroup && style.border_collapse() == BorderCollapse::Collapse;
    (is_row_or_group(display) || is_column_or_group(display))
        && !is_solid
        && !(style.background_color().is_transparent() && style.background_image().is_empty())
}

/// Calls `visit` with the shape of each cell that starts in a row, a column or a group of them.
pub(super) fn for_each_cell(subject: &Subject, visit: &mut dyn FnMut(Shape)) {
    if is_row_or_group(subject.style.display()) {
        return visit_cells(subject, Point::ZERO, visit);
    }
    let columns = outwards(subject).take_while(|outer| is_column_or_group(outer.style.display()));
    let origin = columns
        .filter_map(|column| column.layout)
        .fold(Point::ZERO, |sum, own| sum + own.rect.origin());
    let (table, own) = (table_of(subject), subject.border_box());
    visit_cells(&table, -origin, &mut |cell| {
        let is_ltr = table.style.direction() == Direction::Ltr;
        let start = if is_ltr { cell.bounds.x + 0.5 } else { cell.bounds.right() - 0.5 };
        if (0.0..own.width).contains(&start) {
            visit(cell);
        }
    });
}

/// Where backgrounds show behind a cell. A positioned one is painted after the collapsed borders,
/// so as in Chromium they stop short of those.
fn backdrop_of(cell: &Subject) -> Shape {
    let is_late =
        cell.style.position() != Position::Static && cell.tree.has_collapsed_borders(cell.node);
    match cell.layout.filter(|_| is_late && cell.style.display() == Display::TableCell) {
        Some(layout) => cell.shape().inset(layout.border),
        None => cell.shape(),
    }
}

fn visit_cells(subject: &Subject, offset: Point, visit: &mut dyn FnMut(Shape)) {
    let Subject { tree, node, style, .. } = *subject;
    if style.display() == Display::TableCell || tree.is_deferred(node) {
        let Shape { bounds, radius } = backdrop_of(subject);
        return visit(Shape::new(bounds.translate(offset), radius));
    }
    for child in tree.box_children(node).iter().map(|&child| Subject::new(tree, child)) {
        if let Some(layout) = child.layout.filter(|_| is_table_part(child.style.display())) {
            visit_cells(&child, offset + layout.rect.origin(), visit);
        }
    }
}

impl Brush<'_> {
    pub(super) fn table_part(&mut self, surface: &Surface) {
        let subject = surface.subject;
        let display = subject.style.display();
        if follows_cells(subject) {
            self.shadows(surface, false);
            self.behind_cells(surface);
            self.shadows(surface, true);
        } else if subject.tree.has_collapsed_borders(subject.node)
            || !(is_table(display) || display == Display::TableCell)
        {
            self.shadows(surface, false);
            let is_whole = subject.style.background_area() == BoxArea::BorderBox;
            let clip = surface.area(subject.style.background_area());
            self.background(surface, if is_whole { backdrop_of(subject) } else { clip });
            self.shadows(surface, true);
        } else {
            self.surface(surface);
        }
    }

    /// Cells that touch in a row are filled together.
    fn behind_cells(&mut self, surface: &Surface) {
        let mut run: Option<Shape> = None;
        for_each_cell(surface.subject, &mut |cell| match &mut run {
            Some(Shape { bounds, radius })
                if radius.is_zero()
                    && cell.radius.is_zero()
                    && (bounds.y, bounds.height) == (cell.bounds.y, cell.bounds.height)
                    && (bounds.right() - cell.bounds.x).abs() < 0.01 =>
            {
                *bounds = bounds.union(cell.bounds);
            }
            _ => run.replace(cell).into_iter().for_each(|shape| self.background(surface, shape)),
        });
        run.into_iter().for_each(|shape| self.background(surface, shape));
    }

    pub(super) fn collapsed_borders(&mut self, table: &Subject) {
        let frame =
            table.layout.filter(|_| table.is_visible()).and_then(|_| table.tree.frame(table.node));
        for stretch in frame.into_iter().flat_map(|frame| &frame.borders) {
            let (style, side) = (table.tree.style(stretch.node), stretch.side as usize);
            let (color, pattern) =
                (style.border_colors().to_array()[side], style.border_styles().to_array()[side]);
            let widths = match stretch.side {
                Side::Top | Side::Bottom => EdgeInsets::new(stretch.rect.height, 0.0, 0.0, 0.0),
                Side::Left | Side::Right => EdgeInsets::new(0.0, 0.0, 0.0, stretch.rect.width),
            };
            if pattern == BorderStyle::Solid {
                self.fill(stretch.rect.into(), color);
            } else {
                self.stroke(
                    stretch.rect.into(),
                    Border { styles: EdgeInsets::all(pattern), ..Border::solid(widths, color) },
                );
            }
        }
    }
}
