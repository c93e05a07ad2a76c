use crate::geom::{EdgeInsets, Size};

/// The shape of a box's four corners, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BorderRadius {
    /// Horizontal radii: top left, top right, bottom right, bottom left.
    pub x: [f32; 4],
    /// Vertical radii, in the same order.
    pub y: [f32; 4],
    /// CSS's `corner-shape: superellipse(K)`: 1 is round, 2 a squircle, 0 a bevel, -1 a scoop.
    pub shape: f32,
}

impl BorderRadius {
    /// Square corners.
    pub const ZERO: Self = Self::all(0.0);

    /// The same circular radius at every corner.
    pub const fn all(radius: f32) -> Self {
        Self::new(radius, radius, radius, radius)
    }

    /// Circular corners, clockwise from the top left.
    pub const fn new(top_left: f32, top_right: f32, bottom_right: f32, bottom_left: f32) -> Self {
        let radii = [top_left, top_right, bottom_right, bottom_left];
        Self { x: radii, y: radii, shape: 1.0 }
    }

    /// Whether every corner is square.
    #[inline]
    pub fn is_zero(&self) -> bool {
        !self.x.iter().zip(self.y).any(|(&x, y)| x > 0.0 && y > 0.0)
    }

    /// With every radius multiplied by `factor`.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        Self { x: self.x.map(|x| x * factor), y: self.y.map(|y| y * factor), ..self }
    }

    /// Scaled down until no two corners of a box of `size` overlap (CSS Backgrounds 3, 4.5).
    pub fn fit(self, size: Size) -> Self {
        let Self { x, y, .. } = self;
        let across = (x[0] + x[1]).max(x[2] + x[3]);
        let down = (y[0] + y[3]).max(y[1] + y[2]);
        // `min` drops the NaN of 0 / 0.
        self.scale((size.width / across).min(size.height / down).min(1.0))
    }

    /// The corners of the edge that lies `insets` further in (CSS Backgrounds 3, 4.2).
    pub fn inset(self, insets: EdgeInsets<f32>) -> Self {
        let EdgeInsets { top, right, bottom, left } = insets;
        let shrink = |radii: [f32; 4], by: [f32; 4]| {
            std::array::from_fn(|corner| (radii[corner] - by[corner]).max(0.0))
        };
        Self {
            x: shrink(self.x, [left, right, right, left]),
            y: shrink(self.y, [top, top, bottom, bottom]),
            ..self
        }
    }
}

impl Default for BorderRadius {
    fn default() -> Self {
        Self::ZERO
    }
}
