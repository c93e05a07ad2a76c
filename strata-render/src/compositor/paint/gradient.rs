//! Resolves a gradient's lengths against its tile (CSS Images 4 §3).

use std::{collections::VecDeque, f32::consts::SQRT_2, sync::Arc};

use glam::Vec2;
use strata_style::{
    geom::{Point, Size},
    types::{self, GradientShape, RadialExtent, RadialSize},
};

use crate::compositor::{Gradient, GradientGeometry, GradientStop};

/// Stands in for a radius of zero, which leaves only the last colour (§3.2.3).
const LEAST_RADIUS: f32 = 1e-3;

/// The latest gradients. One that nothing shows any more is overwritten, so a box that changes size
/// in every frame allocates none.
#[derive(Default)]
pub(in crate::compositor) struct Gradients(VecDeque<Arc<Gradient>>);

impl Gradients {
    const KEPT: usize = 32;

    pub(super) fn resolve(&mut self, specified: &types::Gradient, tile: Size) -> Arc<Gradient> {
        let unused = self.0.iter().position(|kept| Arc::strong_count(kept) == 1);
        let gradient = match unused.and_then(|index| self.0.remove(index)) {
            Some(mut gradient) => {
                let reused = Arc::make_mut(&mut gradient);
                *reused = resolve(specified, tile, std::mem::take(&mut reused.stops));
                gradient
            }
            None => Arc::new(resolve(specified, tile, Vec::new())),
        };
        self.0.truncate(Self::KEPT - 1);
        self.0.push_front(gradient.clone());
        gradient
    }
}

fn resolve(specified: &types::Gradient, tile: Size, mut stops: Vec<GradientStop>) -> Gradient {
    let extent = Vec2::new(tile.width, tile.height);
    // The line runs through the middle, and is long enough for its ends to colour the corners.
    let line = |direction: Vec2| {
        let length = direction.abs().dot(extent);
        let [start, end] =
            [-length, length].map(|reach| Point::from((extent + direction * reach) / 2.0));
        (GradientGeometry::Linear { start, end }, length)
    };
    let (geometry, length) = match specified.shape {
        GradientShape::Linear(degrees) => line(-Vec2::from_angle(degrees.to_radians()).perp()),
        GradientShape::LinearToCorner { right, bottom } => {
            let sign = |is_positive| if is_positive { 1.0 } else { -1.0 };
            line(
                Vec2::new(sign(right) * tile.height, sign(bottom) * tile.width)
                    .normalize_or(Vec2::Y),
            )
        }
        GradientShape::Radial { circle, size, center } => {
            let center = center.resolve(tile);
            let radii = match size {
                RadialSize::Radii(radii) => radii.resolve(tile).into(),
                RadialSize::Extent(reach) => radii(reach, circle, center.into(), extent),
            }
            .max(Vec2::splat(LEAST_RADIUS));
            (GradientGeometry::Radial { center, radii: Size::new(radii.x, radii.y) }, radii.x)
        }
        GradientShape::Conic { from, center } => (
            GradientGeometry::Conic { center: center.resolve(tile), angle: from.to_radians() },
            1.0,
        ),
    };
    let mut offset = f32::NEG_INFINITY;
    stops.clear();
    stops.extend(specified.stops.iter().map(|stop| {
        offset = offset.max(stop.position.resolve(length) / length);
        GradientStop { offset, color: stop.color }
    }));
    Gradient { geometry, stops, repeating: specified.repeating }
}

fn radii(reach: RadialExtent, circle: bool, center: Vec2, extent: Vec2) -> Vec2 {
    let (before, after) = (center.abs(), (extent - center).abs());
    let (nearest, farthest) = (before.min(after), before.max(after));
    match (reach, circle) {
        (RadialExtent::ClosestSide, true) => Vec2::splat(nearest.min_element()),
        (RadialExtent::FarthestSide, true) => Vec2::splat(farthest.max_element()),
        (RadialExtent::ClosestCorner, true) => Vec2::splat(nearest.length()),
        (RadialExtent::FarthestCorner, true) => Vec2::splat(farthest.length()),
        (RadialExtent::ClosestSide, false) => nearest,
        (RadialExtent::FarthestSide, false) => farthest,
        (RadialExtent::ClosestCorner, false) => nearest * SQRT_2,
        (RadialExtent::FarthestCorner, false) => farthest * SQRT_2,
    }
}
