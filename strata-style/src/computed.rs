//! What follows from a style's properties taken together.

use std::rc::Rc;

use glam::{Affine2, Affine3A, Vec2};

use crate::{
    ComputedStyle,
    geom::{EdgeInsets, Size},
    types::*,
};

/// A style that every element with the same classes and context shares.
pub type SharedStyle = Rc<ComputedStyle>;

bitflags::bitflags! {
    /// The work that a change of style calls for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Dirty: u8 {
        /// Which boxes exist, or which contains which. Comes with `LAYOUT`.
        const BOX_TREE = 1;
        /// The shaping or breaking of the element's text. Comes with `LAYOUT`.
        const TEXT = 1 << 1;
        /// Sizes and positions.
        const LAYOUT = 1 << 2;
        /// What the box itself draws.
        const PAINT = 1 << 3;
        /// The order in which boxes are painted.
        const STACKING = 1 << 4;
        /// The transform, opacity or effects of the box as a whole.
        const COMPOSITE = 1 << 5;
        /// Something that children inherit.
        const INHERITED = 1 << 6;
    }
}

impl Dirty {
    /// No work.
    pub const NONE: Self = Self::empty();
}

thread_local! {
    static INITIAL: SharedStyle = Rc::new(ComputedStyle::new_initial());
}

impl Default for ComputedStyle {
    fn default() -> Self {
        INITIAL.with(|initial| Self::clone(initial))
    }
}

impl ComputedStyle {
    /// The default style, shared. It is what a node has until it is styled.
    pub fn initial() -> SharedStyle {
        INITIAL.with(Rc::clone)
    }

    /// The style of an anonymous box inside `parent` (CSS 2.1, 9.2.1.1).
    pub fn anonymous(parent: &Self, display: Display) -> Self {
        let mut style = Self::inheriting(parent);
        Rc::make_mut(&mut style.flow).display = display;
        style
    }

    pub(crate) fn inheriting(parent: &Self) -> Self {
        Self {
            font: parent.font.clone(),
            ink: parent.ink.clone(),
            widget: parent.widget.clone(),
            decorations: parent.decorations.clone(),
            ..Self::default()
        }
    }

    /// The work needed when an element's style goes from `old` to `new`.
    pub fn diff(old: &Self, new: &Self) -> Dirty {
        let mut dirty = Self::diff_properties(old, new);
        if old.decorations != new.decorations {
            dirty |= Dirty::PAINT | Dirty::INHERITED;
        }
        if old.static_display != new.static_display {
            dirty |= Dirty::BOX_TREE;
        }
        if dirty.contains(Dirty::COMPOSITE) {
            if old.has_group_effect() != new.has_group_effect() {
                dirty |= Dirty::STACKING;
            }
            if old.contains_fixed() != new.contains_fixed() {
                dirty |= Dirty::BOX_TREE | Dirty::STACKING;
            }
        }
        if dirty.intersects(Dirty::BOX_TREE | Dirty::TEXT) {
            dirty |= Dirty::LAYOUT;
        }
        dirty
    }

    /// For an out-of-flow box, the `display` that it had before it was blockified, which decides
    /// its static position (CSS 2.1, 10.3.7).
    #[inline]
    pub fn static_display(&self) -> Display {
        self.static_display
    }

    /// The four margins.
    #[inline]
    pub fn margin(&self) -> EdgeInsets<LengthOrAuto> {
        let group = &*self.spacing;
        EdgeInsets::new(
            group.margin_top,
            group.margin_right,
            group.margin_bottom,
            group.margin_left,
        )
    }

    /// The four paddings.
    #[inline]
    pub fn padding(&self) -> EdgeInsets<LengthPercentage> {
        let group = &*self.spacing;
        EdgeInsets::new(
            group.padding_top,
            group.padding_right,
            group.padding_bottom,
            group.padding_left,
        )
    }

    /// `top`, `right`, `bottom` and `left`.
    #[inline]
    pub fn inset(&self) -> EdgeInsets<LengthOrAuto> {
        EdgeInsets::new(self.top(), self.right(), self.bottom(), self.left())
    }

    /// The border widths: zero where the style is `none`, and not yet snapped to device pixels.
    #[inline]
    pub fn border_widths(&self) -> EdgeInsets<f32> {
        let group = &*self.border;
        EdgeInsets::new(
            group.border_top_width,
            group.border_right_width,
            group.border_bottom_width,
            group.border_left_width,
        )
    }

    /// The border styles.
    #[inline]
    pub fn border_styles(&self) -> EdgeInsets<BorderStyle> {
        let group = &*self.border;
        EdgeInsets::new(
            group.border_top_style,
            group.border_right_style,
            group.border_bottom_style,
            group.border_left_style,
        )
    }

    /// The border colours.
    #[inline]
    pub fn border_colors(&self) -> EdgeInsets<Color> {
        let group = &*self.border;
        EdgeInsets::new(
            group.border_top_color,
            group.border_right_color,
            group.border_bottom_color,
            group.border_left_color,
        )
        .map(|color| color.unwrap_or(self.color()))
    }

    /// The gap between flex items or grid columns, where `normal` is none.
    #[inline]
    pub fn item_gap(&self) -> LengthPercentage {
        self.column_gap().unwrap_or(LengthPercentage::ZERO)
    }

    /// Whether a block container sets its content in columns.
    #[inline]
    pub fn has_columns(&self) -> bool {
        self.column_count().is_some() || self.column_width().is_some()
    }

    /// The corners of a border box of `size`, scaled so that they do not overlap.
    pub fn border_radius(&self, size: Size) -> BorderRadius {
        let corners = [
            self.border_top_left_radius(),
            self.border_top_right_radius(),
            self.border_bottom_right_radius(),
            self.border_bottom_left_radius(),
        ]
        .map(|corner| corner.resolve(size));
        let (x, y) =
            (corners.map(|corner| corner.x.max(0.0)), corners.map(|corner| corner.y.max(0.0)));
        BorderRadius { x, y, shape: self.corner_shape() }.fit(size)
    }

    /// The room that scrolling into view leaves around this box.
    pub fn scroll_margin(&self) -> EdgeInsets<f32> {
        EdgeInsets::new(
            self.scroll_margin_top(),
            self.scroll_margin_right(),
            self.scroll_margin_bottom(),
            self.scroll_margin_left(),
        )
    }

    /// The room that scrolling into view leaves inside this scroller.
    pub fn scroll_padding(&self) -> EdgeInsets<f32> {
        EdgeInsets::new(
            self.scroll_padding_top(),
            self.scroll_padding_right(),
            self.scroll_padding_bottom(),
            self.scroll_padding_left(),
        )
    }

    /// The OpenType features to shape with. A later one overrides an earlier one.
    pub fn font_features(&self) -> impl Iterator<Item = FontFeature> {
        self.font_variant_numeric().iter().chain(self.font_feature_settings()).copied()
    }

    /// The lines along this element's text, its ancestors' first (CSS Text Decoration 3, 2.1).
    pub fn text_decorations(&self) -> &[TextDecoration] {
        &self.decorations
    }

    /// What the background's colour fills: the clip of the bottom layer (CSS Backgrounds 3, 2.2).
    #[inline]
    pub fn background_area(&self) -> BoxArea {
        let bottom = self.background_image().len().saturating_sub(1);
        cycled(self.background_clip(), bottom).unwrap_or_default()
    }

    /// The background's pictures, topmost first.
    pub fn background_layers(&self) -> impl DoubleEndedIterator<Item = ImageLayer<'_>> {
        self.background_image().iter().enumerate().map(|(index, image)| ImageLayer {
            origin: cycled(self.background_origin(), index).unwrap_or(BoxArea::PaddingBox),
            clip: cycled(self.background_clip(), index).unwrap_or_default(),
            blend: self.background_blend_mode(),
            ..layer(
                image,
                index,
                self.background_size(),
                self.background_position(),
                self.background_repeat(),
            )
        })
    }

    /// The mask's pictures, topmost first.
    pub fn mask_layers(&self) -> impl DoubleEndedIterator<Item = ImageLayer<'_>> {
        self.mask_image().iter().enumerate().map(|(index, image)| ImageLayer {
            origin: cycled(self.mask_origin(), index).unwrap_or_default(),
            clip: cycled(self.mask_clip(), index).unwrap_or_default(),
            composite: self.mask_composite(),
            mode: self.mask_mode(),
            ..layer(image, index, self.mask_size(), self.mask_position(), self.mask_repeat())
        })
    }

    /// Whether any of `translate`, `rotate`, `scale` and `transform` is set, even to no effect.
    #[inline]
    pub fn has_transform(&self) -> bool {
        self.translate().is_some()
            || self.rotate().is_some()
            || self.scale().is_some()
            || !self.transform().is_empty()
    }

    /// The whole transform of a border box of `size`, in coordinates whose origin is the box's
    /// top left corner (CSS Transforms 2, 6).
    pub fn transform_matrix(&self, size: Size) -> Option<Affine2> {
        if !self.has_transform() {
            return None;
        }
        let individual = [
            self.translate().map(TransformFunction::Translate),
            self.rotate().map(|angle| TransformFunction::Rotate(angle.degrees())),
            self.scale().map(|scale| TransformFunction::Scale(scale.x, scale.y)),
        ];
        let functions = individual.iter().flatten().chain(self.transform());
        let matrix: Affine3A = functions
            .fold(Affine3A::IDENTITY, |matrix, function| matrix * matrix_of(function, size));
        let flat = Affine2::from_cols(
            matrix.x_axis.truncate(),
            matrix.y_axis.truncate(),
            matrix.translation.truncate(),
        );
        let origin = Vec2::from(self.transform_origin().resolve(size));
        Some(Affine2::from_translation(origin) * flat * Affine2::from_translation(-origin))
    }

    /// Whether the box is the containing block of fixed descendants, and so of absolute ones.
    #[inline]
    pub fn contains_fixed(&self) -> bool {
        self.has_transform() || !self.filter().is_empty() || !self.backdrop_filter().is_empty()
    }

    /// Whether the box is the containing block of absolute descendants.
    #[inline]
    pub fn contains_absolute(&self) -> bool {
        self.position() != Position::Static || self.contains_fixed()
    }

    /// Whether the box is a stacking context. `z-index` applies to a flex or grid item even when it
    /// is not positioned.
    #[inline]
    pub fn is_stacking_context(&self, is_flex_or_grid_item: bool) -> bool {
        let takes_z_index = is_flex_or_grid_item || self.position() != Position::Static;
        matches!(self.position(), Position::Fixed | Position::Sticky)
            || (takes_z_index && self.z_index().is_some())
            || self.has_group_effect()
    }

    #[inline]
    fn has_group_effect(&self) -> bool {
        self.opacity() < 1.0
            || self.contains_fixed()
            || self.isolation() == Isolation::Isolate
            || self.mix_blend_mode() != BlendMode::Normal
            || !self.clip_path().is_empty()
            || !self.mask_image().is_empty()
    }
}

/// A list that is shorter than the one it goes with repeats (CSS Backgrounds 3, 2.1).
pub(crate) fn cycled<T: Copy>(list: &[T], index: usize) -> Option<T> {
    index.checked_rem(list.len()).map(|index| list[index])
}

fn layer<'a>(
    image: &'a Image,
    index: usize,
    sizes: &[ImageSize],
    positions: &[LengthPair],
    repeats: &[ImageRepeat],
) -> ImageLayer<'a> {
    ImageLayer {
        image,
        size: cycled(sizes, index).unwrap_or(ImageSize::Explicit(None, None)),
        position: cycled(positions, index).unwrap_or(LengthPair::ZERO),
        repeat: cycled(repeats, index)
            .unwrap_or(ImageRepeat { x: Repeat::Repeat, y: Repeat::Repeat }),
        origin: BoxArea::BorderBox,
        clip: BoxArea::BorderBox,
        blend: BlendMode::Normal,
        composite: MaskComposite::Add,
        mode: MaskMode::MatchSource,
    }
}

fn matrix_of(function: &TransformFunction, size: Size) -> Affine3A {
    let flat = |[a, b, c, d, e, f]: [f32; 6]| {
        Affine3A::from_cols_array(&[a, b, 0.0, c, d, 0.0, 0.0, 0.0, 1.0, e, f, 0.0])
    };
    match *function {
        TransformFunction::Translate(offset) => {
            let offset = offset.resolve(size);
            flat([1.0, 0.0, 0.0, 1.0, offset.x, offset.y])
        }
        TransformFunction::Scale(x, y) => flat([x, 0.0, 0.0, y, 0.0, 0.0]),
        TransformFunction::Rotate(degrees) => {
            // In f64 and rounded, so that quarter turns keep edges exactly on the axes.
            let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
            let [sin, cos] = [sin, cos].map(|value| ((value * 1e9).round() / 1e9) as f32);
            flat([cos, sin, -sin, cos, 0.0, 0.0])
        }
        TransformFunction::RotateX(degrees) => Affine3A::from_rotation_x(degrees.to_radians()),
        TransformFunction::RotateY(degrees) => Affine3A::from_rotation_y(degrees.to_radians()),
        TransformFunction::Skew(x, y) => {
            flat([1.0, y.to_radians().tan(), x.to_radians().tan(), 1.0, 0.0, 0.0])
        }
        TransformFunction::Matrix(matrix) => flat(matrix),
    }
}
