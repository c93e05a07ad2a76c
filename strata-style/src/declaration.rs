//! Typed values for `style:NAME={…}`.

use crate::{
    compiled::{
        Target::{self, Custom, Longhand},
        Token, Unit,
    },
    property::Property,
    types::{Color, FontWeight},
};

/// A length with its unit: see [`px`], [`percent`], [`rem`], [`em`], [`vw`] and [`vh`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(f32, Unit);

/// Logical pixels.
pub const fn px(value: f32) -> Length {
    Length(value, Unit::Px)
}

/// A percentage: 100.0 is the whole.
pub const fn percent(value: f32) -> Length {
    Length(value, Unit::Percent)
}

/// Multiples of 16 pixels.
pub const fn rem(value: f32) -> Length {
    px(value * 16.0)
}

/// Multiples of the element's font size.
pub const fn em(value: f32) -> Length {
    Length(value, Unit::Em)
}

/// Hundredths of the window's width.
pub const fn vw(value: f32) -> Length {
    Length(value, Unit::Vw)
}

/// Hundredths of the window's height.
pub const fn vh(value: f32) -> Length {
    Length(value, Unit::Vh)
}

/// An angle: see [`deg`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angle(pub(crate) f32);

/// Degrees, clockwise.
pub const fn deg(value: f32) -> Angle {
    Angle(value)
}

impl Angle {
    /// In degrees, clockwise.
    pub const fn degrees(self) -> f32 {
        self.0
    }
}

/// What a variable can hold: a [`Length`], an [`Angle`], a [`Color`], a number, a `Duration`, or
/// a pair of lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    tokens: [Token; 2],
    len: u8,
}

macro_rules! value_from {
    ($($value:ident: $type:ty => $token:expr,)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                Self { tokens: [$token, Token::Close], len: 1 }
            }
        }
    )*};
}

value_from! {
    length: Length => Token::Measure(length.0, length.1),
    angle: Angle => Token::Measure(angle.0, Unit::Deg),
    color: Color => Token::Rgba(color.to_array()),
    number: f32 => Token::Number(number),
    number: i32 => Token::Number(number as f32),
    weight: FontWeight => Token::Number(weight.0.into()),
    time: std::time::Duration => Token::Measure(time.as_secs_f32() * 1000.0, Unit::Ms),
}

impl From<(Length, Length)> for Value {
    fn from((x, y): (Length, Length)) -> Self {
        Self { tokens: [x, y].map(|length| Token::Measure(length.0, length.1)), len: 2 }
    }
}

/// A property and its value, as `style:width={percent(40.0)}` makes it.
///
/// It beats every class but an `!important` one. A NaN leaves the property to the classes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declaration {
    targets: Targets,
    value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Targets {
    Longhands(&'static [Target]),
    Variable([Target; 1]),
}

macro_rules! constructors {
    ($($name:ident($type:ty) => $($property:ident)+;)*) => {
        impl Declaration {
            /// The constructors' names.
            pub(crate) const NAMES: &[&str] = &[$(stringify!($name)),*];

            $(
                #[doc = concat!("Sets `", stringify!($name), "`.")]
                pub fn $name(value: $type) -> Self {
                    let targets = Targets::Longhands(&[$(Longhand(Property::$property)),+]);
                    Self { targets, value: value.into() }
                }
            )*
        }
    };
}

constructors! {
    width(Length) => Width;
    height(Length) => Height;
    min_width(Length) => MinWidth;
    min_height(Length) => MinHeight;
    max_width(Length) => MaxWidth;
    max_height(Length) => MaxHeight;
    aspect_ratio(f32) => AspectRatio;
    inset(Length) => Top Right Bottom Left;
    top(Length) => Top;
    right(Length) => Right;
    bottom(Length) => Bottom;
    left(Length) => Left;
    margin(Length) => MarginTop MarginRight MarginBottom MarginLeft;
    margin_top(Length) => MarginTop;
    margin_right(Length) => MarginRight;
    margin_bottom(Length) => MarginBottom;
    margin_left(Length) => MarginLeft;
    padding(Length) => PaddingTop PaddingRight PaddingBottom PaddingLeft;
    padding_top(Length) => PaddingTop;
    padding_right(Length) => PaddingRight;
    padding_bottom(Length) => PaddingBottom;
    padding_left(Length) => PaddingLeft;
    gap(Length) => RowGap ColumnGap;
    row_gap(Length) => RowGap;
    column_gap(Length) => ColumnGap;
    flex_basis(Length) => FlexBasis;
    flex_grow(f32) => FlexGrow;
    flex_shrink(f32) => FlexShrink;
    order(i32) => Order;
    z_index(i32) => ZIndex;
    grid_column_start(i32) => GridColumnStart;
    grid_column_end(i32) => GridColumnEnd;
    grid_row_start(i32) => GridRowStart;
    grid_row_end(i32) => GridRowEnd;
    color(Color) => Color;
    background_color(Color) => BackgroundColor;
    border_color(Color) => BorderTopColor BorderRightColor BorderBottomColor BorderLeftColor;
    outline_color(Color) => OutlineColor;
    accent_color(Color) => AccentColor;
    caret_color(Color) => CaretColor;
    fill(Color) => Fill;
    stroke(Color) => Stroke;
    stroke_width(Length) => StrokeWidth;
    stroke_dashoffset(f32) => StrokeDashoffset;
    border_width(Length) => BorderTopWidth BorderRightWidth BorderBottomWidth BorderLeftWidth;
    border_radius(Length) => BorderTopLeftRadius BorderTopRightRadius BorderBottomRightRadius BorderBottomLeftRadius;
    corner_shape(f32) => CornerShape;
    font_size(Length) => FontSize;
    font_weight(FontWeight) => FontWeight;
    line_height(Length) => LineHeight;
    letter_spacing(Length) => LetterSpacing;
    opacity(f32) => Opacity;
    translate((Length, Length)) => Translate;
    rotate(Angle) => Rotate;
    scale(f32) => Scale;
    transform_origin((Length, Length)) => TransformOrigin;
}

impl Declaration {
    /// Sets the variable `name`, which starts with `--`, for the element and its descendants.
    pub fn variable(name: &'static str, value: impl Into<Value>) -> Self {
        Self { targets: Targets::Variable([Custom(name)]), value: value.into() }
    }

    /// Whether both set the same property, so that one replaces the other.
    pub fn same_property(&self, other: &Self) -> bool {
        self.targets == other.targets
    }

    pub(crate) fn targets(&self) -> &[Target] {
        match &self.targets {
            Targets::Longhands(targets) => targets,
            Targets::Variable(target) => target,
        }
    }

    pub(crate) fn tokens(&self) -> &[Token] {
        &self.value.tokens[..self.value.len.into()]
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_nan =
            |token: &Token| matches!(token, Token::Number(n) | Token::Measure(n, _) if n.is_nan());
        !self.tokens().iter().any(is_nan)
    }
}
