//! Points, sizes, rectangles and edge insets, in logical pixels with y pointing down.
//!
//! ```
//! use strata_style::geom::{EdgeInsets, Rect};
//!
//! let inner = Rect::new(0.0, 0.0, 100.0, 40.0).inset(EdgeInsets::all(10.0));
//! assert_eq!(inner, Rect::new(10.0, 10.0, 80.0, 20.0));
//! ```

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use glam::{Affine2, Vec2};

/// A position or an offset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Distance to the right.
    pub x: f32,
    /// Distance down.
    pub y: f32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at `x`, `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Where `transform` takes this point.
    #[inline]
    pub fn transform(self, transform: &Affine2) -> Self {
        transform.transform_point2(self.into()).into()
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<Vec2> for Point {
    #[inline]
    fn from(vector: Vec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Point> for Vec2 {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    /// Horizontal extent.
    pub width: f32,
    /// Vertical extent.
    pub height: f32,
}

impl Size {
    /// No extent.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The size `width` by `height`.
    pub const fn new(width: f32, height: f32) -> Self {
        Self { width, height }
    }
}

/// An axis-aligned rectangle. It holds its top and left edges, but not its bottom and right ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Left edge.
    pub x: f32,
    /// Top edge.
    pub y: f32,
    /// Horizontal extent.
    pub width: f32,
    /// Vertical extent.
    pub height: f32,
}

impl Rect {
    /// The empty rectangle at the origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0, 0.0);

    /// The rectangle with its top left corner at `x`, `y`.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle between four edges.
    pub const fn from_edges(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    /// The rectangle with its top left corner at `origin`.
    pub const fn from_origin_size(origin: Point, size: Size) -> Self {
        Self::new(origin.x, origin.y, size.width, size.height)
    }

    /// Right edge.
    pub const fn right(self) -> f32 {
        self.x + self.width
    }

    /// Bottom edge.
    pub const fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// Top left corner.
    pub const fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Width and height.
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The middle.
    pub const fn center(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Width times height; zero when empty.
    #[inline]
    pub fn area(self) -> f32 {
        if self.is_empty() { 0.0 } else { self.width * self.height }
    }

    /// Whether it covers nothing. A rectangle with a NaN in it is empty.
    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.width > 0.0 && self.height > 0.0) || self.x.is_nan() || self.y.is_nan()
    }

    /// Whether `point` lies inside.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether all of `other` lies inside.
    #[inline]
    pub fn contains_rect(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// Whether the two share any area.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.intersect(other).is_some()
    }

    /// The area that the two share, if any. Rectangles that only touch share none.
    #[inline]
    pub fn intersect(self, other: Self) -> Option<Self> {
        let shared = Self::from_edges(
            self.x.max(other.x),
            self.y.max(other.y),
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        (!shared.is_empty() && !self.is_empty() && !other.is_empty()).then_some(shared)
    }

    /// The smallest rectangle around both. An empty rectangle adds nothing.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if other.is_empty() {
            return self;
        }
        if self.is_empty() {
            return other;
        }
        Self::from_edges(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }

    /// Moved by `offset`.
    pub const fn translate(self, offset: Point) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y, self.width, self.height)
    }

    /// With position and size multiplied by `factor`.
    pub const fn scale(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.width * factor, self.height * factor)
    }

    /// Grown by `amount` on every side; a negative amount shrinks it, down to no size.
    pub const fn inflate(self, amount: f32) -> Self {
        self.inset(EdgeInsets::all(-amount))
    }

    /// With each edge moved inwards, down to no size.
    pub const fn inset(self, insets: EdgeInsets<f32>) -> Self {
        Self::new(
            self.x + insets.left,
            self.y + insets.top,
            (self.width - insets.horizontal()).max(0.0),
            (self.height - insets.vertical()).max(0.0),
        )
    }

    /// With each edge moved outwards to a whole number.
    #[inline]
    pub fn round_out(self) -> Self {
        Self::from_edges(self.x.floor(), self.y.floor(), self.right().ceil(), self.bottom().ceil())
    }

    /// The smallest rectangle around this one after `transform`.
    #[inline]
    pub fn transform(self, transform: &Affine2) -> Self {
        let origin = transform.transform_point2(self.origin().into());
        let across = transform.matrix2.x_axis * self.width;
        let down = transform.matrix2.y_axis * self.height;
        let corner = origin + across.min(Vec2::ZERO) + down.min(Vec2::ZERO);
        let extent = across.abs() + down.abs();
        Self::new(corner.x, corner.y, extent.x, extent.y)
    }
}

/// One value for each side of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EdgeInsets<T> {
    /// The top side.
    pub top: T,
    /// The right side.
    pub right: T,
    /// The bottom side.
    pub bottom: T,
    /// The left side.
    pub left: T,
}

impl<T: Copy> EdgeInsets<T> {
    /// The sides in CSS's order.
    pub const fn new(top: T, right: T, bottom: T, left: T) -> Self {
        Self { top, right, bottom, left }
    }

    /// The same value on every side.
    pub const fn all(value: T) -> Self {
        Self::new(value, value, value, value)
    }

    /// Top, right, bottom, left.
    pub const fn to_array(self) -> [T; 4] {
        [self.top, self.right, self.bottom, self.left]
    }

    /// Applies `f` to each side.
    pub fn map<U: Copy>(self, mut f: impl FnMut(T) -> U) -> EdgeInsets<U> {
        EdgeInsets::new(f(self.top), f(self.right), f(self.bottom), f(self.left))
    }
}

impl EdgeInsets<f32> {
    /// Zero on every side.
    pub const ZERO: Self = Self::all(0.0);

    /// Left plus right.
    pub const fn horizontal(self) -> f32 {
        self.left + self.right
    }

    /// Top plus bottom.
    pub const fn vertical(self) -> f32 {
        self.top + self.bottom
    }
}

impl Add for EdgeInsets<f32> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(
            self.top + other.top,
            self.right + other.right,
            self.bottom + other.bottom,
            self.left + other.left,
        )
    }
}
