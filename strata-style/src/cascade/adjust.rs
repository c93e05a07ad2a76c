//! The rules by which one property changes another.

use std::rc::Rc;

use super::{Subject, Toggle};
use crate::{ComputedStyle, Tag, property::store, types::*};

impl ComputedStyle {
    pub(super) fn adjust(&mut self, subject: &Subject) {
        let inherited = &subject.scope.style;
        self.resolve_float(inherited.direction());
        // Lines are only clamped in the box that `line-clamp-*` itself asks for.
        if self.display() != Display::FlowRoot {
            store!(self.prose, line_clamp, None);
        }
        if self.position().is_out_of_flow() {
            self.static_display = self.display();
        }
        // CSS 2.1, 9.7 and CSS Display 3, 2.7.
        if self.is_taken_out() || subject.scope.blockifies || subject.tag == Tag::Page {
            store!(self.flow, display, self.display().blockified());
        }
        let generates_nothing = match subject.tag {
            Tag::Before | Tag::After => self.content().is_empty(),
            Tag::Marker => {
                self.content().is_empty() && self.list_style_type() == ListStyleType::None
            }
            Tag::SpinButton | Tag::ClearButton => self.appearance() == Appearance::None,
            // CSS 2.1, 17.5.5.
            _ => self.display() == Display::TableRow && self.visibility() == Visibility::Collapse,
        };
        if generates_nothing {
            store!(self.flow, display, Display::None);
        }
        if subject.tag == Tag::Select && self.appearance() == Appearance::Auto {
            store!(self.font, line_height, LineHeight::Normal);
        }
        self.pair_overflow();
        self.hide_unstyled_borders();
        if subject.toggle.is_some() && self.appearance() == Appearance::Auto {
            // The native look has its own edge, and takes none from the style.
            self.border = Self::initial().border.clone();
            self.set_padding(|_| LengthPercentage::ZERO);
            if subject.toggle == Some(Toggle::Radio) {
                let border = Rc::make_mut(&mut self.border);
                border.border_top_left_radius = LengthPair::CENTER;
                border.border_top_right_radius = LengthPair::CENTER;
                border.border_bottom_right_radius = LengthPair::CENTER;
                border.border_bottom_left_radius = LengthPair::CENTER;
            }
        }
        self.propagate_decorations(inherited);
    }

    fn is_taken_out(&self) -> bool {
        self.position().is_out_of_flow() || self.float() != Float::None
    }

    fn resolve_float(&mut self, direction: Direction) {
        let is_left = |is_start| is_start == (direction == Direction::Ltr);
        let float = match self.float() {
            _ if self.position().is_out_of_flow() => Float::None,
            side @ (Float::InlineStart | Float::InlineEnd) => {
                if is_left(side == Float::InlineStart) { Float::Left } else { Float::Right }
            }
            float => float,
        };
        let clear = match self.clear() {
            side @ (Clear::InlineStart | Clear::InlineEnd) => {
                if is_left(side == Clear::InlineStart) { Clear::Left } else { Clear::Right }
            }
            clear => clear,
        };
        store!(self.flow, float, float);
        store!(self.flow, clear, clear);
    }

    /// A box that scrolls one way scrolls both ways (CSS Overflow 3, 3.1).
    fn pair_overflow(&mut self) {
        if self.overflow_x().is_scroll_container() != self.overflow_y().is_scroll_container() {
            let scrolling = |overflow| match overflow {
                Overflow::Visible => Overflow::Auto,
                Overflow::Clip => Overflow::Hidden,
                other => other,
            };
            store!(self.flow, overflow_x, scrolling(self.overflow_x()));
            store!(self.flow, overflow_y, scrolling(self.overflow_y()));
        }
    }

    /// CSS Backgrounds 3, 3.3.
    pub(super) fn hide_unstyled_borders(&mut self) {
        let width = |width: f32, style| match style {
            BorderStyle::None | BorderStyle::Hidden => 0.0,
            _ => width.max(0.0),
        };
        store!(
            self.border,
            border_top_width,
            width(self.border_top_width(), self.border_top_style())
        );
        store!(
            self.border,
            border_right_width,
            width(self.border_right_width(), self.border_right_style())
        );
        store!(
            self.border,
            border_bottom_width,
            width(self.border_bottom_width(), self.border_bottom_style())
        );
        store!(
            self.border,
            border_left_width,
            width(self.border_left_width(), self.border_left_style())
        );
    }

    fn set_padding(&mut self, change: impl FnMut(LengthPercentage) -> LengthPercentage) {
        let padding = self.padding().map(change);
        store!(self.spacing, padding_top, padding.top);
        store!(self.spacing, padding_right, padding.right);
        store!(self.spacing, padding_bottom, padding.bottom);
        store!(self.spacing, padding_left, padding.left);
    }

    /// CSS Text Decoration 3, 2.1.
    pub(super) fn propagate_decorations(&mut self, parent: &Self) {
        let is_atomic = self.display().is_inline_level() && self.display() != Display::Inline;
        let from_above =
            if is_atomic || self.is_taken_out() { &List::EMPTY } else { &parent.decorations };
        let own = TextDecoration {
            line: self.text_decoration_line(),
            style: self.text_decoration_style(),
            color: self.text_decoration_color().unwrap_or(self.color()),
            thickness: self.text_decoration_thickness(),
            underline_offset: self.text_underline_offset(),
        };
        self.decorations = match own.line.is_empty() {
            true => from_above.clone(),
            false => from_above.iter().copied().chain([own]).collect(),
        };
    }

    /// Brings back into range what an easing that overshoots has pushed out of it.
    pub(crate) fn clamp_overshoot(&mut self) {
        store!(self.placement, opacity, self.opacity().clamp(0.0, 1.0));
        store!(self.font, font_size, self.font_size().max(0.0));
        store!(self.surface, outline_width, self.outline_width().max(0.0));
        store!(self.flow, flex_grow, self.flex_grow().max(0.0));
        store!(self.flow, flex_shrink, self.flex_shrink().max(0.0));
        store!(self.flow, row_gap, self.row_gap().at_least_zero());
        store!(self.flow, column_gap, self.column_gap().map(LengthPercentage::at_least_zero));
        self.set_padding(LengthPercentage::at_least_zero);
        self.hide_unstyled_borders();
    }
}
