//! Lines and points, which keep their size in pixels at any distance and ignore light.

use glam::Vec3;
use strata_render::scene3d::{AlphaMode, Geometry, Material, Vertex};
use strata_style::types::Color;

use super::{Vectors, geometry::colored_vertices, material::tinted, object::Placing};
use crate::{
    View3D, component,
    reactive::{Live, binding},
    report::report,
};

struct Stroke {
    color: Live<Color>,
    colors: Live<Vec<Color>>,
    opacity: Live<f32>,
    width: Live<f32>,
}

impl Stroke {
    fn add(
        self,
        placing: Placing,
        points: Live<Vectors>,
        join: impl Fn(Vec<Vertex>) -> Geometry + 'static,
    ) -> View3D {
        let Self { color, colors, opacity, width } = self;
        let (stage, id) = placing.add_mesh();
        binding({
            let stage = stage.clone();
            move || {
                let vertices = colors.with(|colors| colored_vertices(&points.get().0, colors));
                let geometry = join(vertices.map_err(report).unwrap_or_default());
                stage.edit(|graph| graph.set_mesh(id, |mesh| &mut mesh.geometry, geometry));
            }
        });
        binding(move || {
            let mut material =
                Material { stroke_width: width.get(), ..tinted(color.get(), opacity.get()) };
            if material.opacity < 1.0
                || colors.with(|colors| colors.iter().any(|color| color.a < u8::MAX))
            {
                material.alpha_mode = AlphaMode::Blend { depth_write: false };
            }
            stage.edit(|graph| graph.set_mesh(id, |mesh| &mut mesh.material, material));
        });
        View3D::default()
    }
}

fn separate_lines(ends: Vec<Vertex>) -> Geometry {
    Geometry::lines(ends.as_chunks().0.iter().copied())
}

/// A line through some points. A NaN point leaves a gap.
#[component]
pub fn Line(
    /// In the parent's space.
    #[prop(into)]
    points: Live<Vectors>,
    /// Whether each two points make a line of their own.
    #[prop(default)]
    segments: Live<bool>,
    /// In logical pixels.
    #[prop(default = 1.0)]
    width: Live<f32>,
    #[prop(into, default = Color::WHITE)] color: Live<Color>,
    /// One for each point, which multiplies `color`.
    #[prop(into, default)]
    colors: Live<Vec<Color>>,
    #[prop(default = 1.0)] opacity: Live<f32>,
) -> View3D {
    Stroke { color, colors, opacity, width }.add(Placing::default(), points, move |vertices| {
        match segments.get() {
            true => separate_lines(vertices),
            false => Geometry::lines(vertices.array_windows().copied()),
        }
    })
}

/// A round dot at each point.
#[component]
pub fn Points(
    /// In the parent's space.
    #[prop(into)]
    points: Live<Vectors>,
    /// The diameter, in logical pixels.
    #[prop(default = 4.0)]
    size: Live<f32>,
    #[prop(into, default = Color::WHITE)] color: Live<Color>,
    /// One for each point, which multiplies `color`.
    #[prop(into, default)]
    colors: Live<Vec<Color>>,
    #[prop(default = 1.0)] opacity: Live<f32>,
) -> View3D {
    Stroke { color, colors, opacity, width: size }.add(Placing::default(), points, Geometry::points)
}

/// A square grid of lines in XZ.
#[component]
pub fn Grid(
    /// The length of a side.
    #[prop(default = 10.0)]
    size: Live<f32>,
    /// The cells along a side, up to 4,096.
    #[prop(default = 10)]
    divisions: Live<u32>,
    /// In logical pixels.
    #[prop(default = 1.0)]
    width: Live<f32>,
    #[prop(into, default = Color::rgb(0x88, 0x88, 0x88))] color: Live<Color>,
    #[prop(default = 1.0)] opacity: Live<f32>,
    /// Its middle, in the parent's space.
    #[prop(into)]
    position: Option<Live<Vec3>>,
) -> View3D {
    let ends = Live::derive(move || {
        let (half, divisions) = (size.get() / 2.0, divisions.get().clamp(1, 4096));
        let offsets =
            (0..=divisions).map(|line| half * (2.0 * line as f32 / divisions as f32 - 1.0));
        offsets
            .flat_map(|at| [[at, 0.0, -half], [at, 0.0, half], [-half, 0.0, at], [half, 0.0, at]])
            .collect()
    });
    let stroke = Stroke { color, colors: Live::default(), opacity, width };
    stroke.add(Placing { position, ..Placing::default() }, ends, separate_lines)
}
