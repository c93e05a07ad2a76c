//! The backgrounds and collapsed borders of tables (CSS 2.1 §17.5.1 and §17.6.2).

use strata_layout::Side;
use strata_style::{
    geom::{EdgeInsets, Point},
    types::{BorderCollapse, BorderStyle, Display},
};

use super::{Brush, Subject, Surface};
use crate::compositor::{Border, Shape, placement::is_row_or_group};

/// Whether a box is a table, or a part of its grid.
pub(in crate::compositor) fn is_table_part(display: Display) -> bool {
    use Display::*;
    is_row_or_group(display)
        || matches!(display, Table | InlineTable | TableCell | TableColumn | TableColumnGroup)
}

/// Whether a change to a cell can change what this box paints.
pub(in crate::compositor) fn follows_cells(subject: &Subject) -> bool {
    let style = subject.style;
    let is_collapsed = style.border_collapse() == BorderCollapse::Collapse;
    let has_background =
        || !style.background_color().is_transparent() || !style.background_image().is_empty();
    match style.display() {
        Display::Table | Display::InlineTable => is_collapsed,
        // A long body whose cells touch is filled at once.
        Display::TableRowGroup if is_collapsed => false,
        display => is_row_or_group(display) && has_background(),
    }
}

/// Calls `visit` with the shape of each cell in a row or a row group.
pub(super) fn for_each_cell(subject: &Subject, visit: &mut dyn FnMut(Shape)) {
    if is_row_or_group(subject.style.display()) {
        visit_cells(subject, Point::ZERO, visit);
    }
}

fn visit_cells(subject: &Subject, offset: Point, visit: &mut dyn FnMut(Shape)) {
    let Subject { tree, node, style, .. } = *subject;
    if style.display() == Display::TableCell || tree.is_deferred(node) {
        let Shape { bounds, radius } = subject.shape();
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
        if is_row_or_group(display) && follows_cells(subject) {
            self.shadows(surface, false);
            self.behind_cells(surface);
            self.shadows(surface, true);
        } else if subject.tree.has_collapsed_borders(subject.node)
            || !matches!(display, Display::Table | Display::InlineTable | Display::TableCell)
        {
            self.under_border(surface);
        } else {
            self.surface(surface);
        }
    }

    /// A row's background shows only behind its cells. Those that touch are filled together.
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
