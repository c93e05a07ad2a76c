//! Lines and points, which keep their size in pixels at any distance and ignore light.

use std::{rc::Rc, sync::Arc};

use glam::Vec3;
use strata_render::{
    custom_shader::CustomShaderPipeline,
    scene3d::{AlphaMode, Geometry, Material, ObjectId, Vertex},
};
use strata_style::types::Color;

use super::{
    Vectors,
    geometry::colored_vertices,
    material::tinted,
    object::Placing,
    shader::with_uniforms,
    stage::{Anchor, Stage},
};
use crate::{
    View3D, component,
    reactive::{Live, binding, memo},
    report::report,
};

struct Stroke {
    color: Live<Color>,
    opacity: Live<f32>,
    width: Live<f32>,
}

impl Stroke {
    /// Adds a mesh of points from a list.
    fn add_listed(
        self,
        placing: Placing,
        points: Live<Vectors>,
        colors: Live<Vec<Color>>,
        join: impl Fn(Vec<Vertex>) -> Geometry + 'static,
    ) -> (Rc<Stage>, ObjectId) {
        let geometry = move || {
            let vertices = colors.with(|colors| colored_vertices(&points.get().0, colors));
            join(vertices.map_err(report).unwrap_or_default())
        };
        let has_alpha = move || colors.with(|colors| colors.iter().any(|color| color.a < u8::MAX));
        self.add(placing, geometry, has_alpha, || None)
    }

    fn add(
        self,
        placing: Placing,
        geometry: impl Fn() -> Geometry + 'static,
        has_alpha: impl Fn() -> bool + 'static,
        shader: impl Fn() -> Option<Arc<CustomShaderPipeline>> + 'static,
    ) -> (Rc<Stage>, ObjectId) {
        let Self { color, opacity, width } = self;
        let (stage, id) = placing.add_mesh();
        let (shaped, dressed) = (stage.clone(), stage.clone());
        binding(move || {
            let geometry = geometry();
            shaped.edit(|graph| graph.set_mesh(id, |mesh| &mut mesh.geometry, geometry));
        });
        binding(move || {
            let mut material = Material {
                stroke_width: width.get(),
                shader: shader(),
                ..tinted(color.get(), opacity.get())
            };
            if material.opacity < 1.0 || has_alpha() {
                material.alpha_mode = AlphaMode::Blend { depth_write: false };
            }
            dressed.edit(|graph| graph.set_mesh(id, |mesh| &mut mesh.material, material));
        });
        (stage, id)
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
    let join = move |vertices: Vec<Vertex>| match segments.get() {
        true => separate_lines(vertices),
        false => Geometry::lines(vertices.array_windows().copied()),
    };
    Stroke { color, opacity, width }.add_listed(Placing::default(), points, colors, join);
    View3D::default()
}

/// A round dot at each point, given as `points`, or as `pipeline` and `buffer`.
///
/// A buffer's points never leave the GPU. Where compute passes cannot run, as on the software
/// backend, that is reported once and the buffer's first contents are drawn.
#[component]
pub fn Points(
    /// In the parent's space.
    #[prop(into)]
    points: Option<Live<Vectors>>,
    /// One for each of `points`, which multiplies `color`.
    #[prop(into)]
    colors: Option<Live<Vec<Color>>>,
    /// Its compute passes run once after each change to it or to a `Uniform`.
    pipeline: Option<Live<CustomShaderPipeline>>,
    /// The name of the pipeline's buffer that holds the points, in the parent's space.
    /// [`CustomShaderPipeline::points`] says which types it may have.
    buffer: Option<&'static str>,
    /// How many to draw, from the first. The default is all.
    count: Option<Live<u32>>,
    /// The diameter, in logical pixels.
    #[prop(default = 4.0)]
    size: Live<f32>,
    #[prop(into, default = Color::WHITE)] color: Live<Color>,
    #[prop(default = 1.0)] opacity: Live<f32>,
    /// `Uniform`s for the pipeline.
    children: View3D,
) -> View3D {
    let (stroke, placing) = (Stroke { color, opacity, width: size }, Placing::default());
    let ((stage, id), held) = match (points, colors, pipeline, buffer) {
        (Some(points), colors, None, None) => (
            stroke.add_listed(placing, points, colors.unwrap_or_default(), Geometry::points),
            Live::derive(move || Some(points.with(|points| points.0.len()))),
        ),
        (None, None, Some(pipeline), Some(name)) => {
            let found = memo(move || pipeline.with(|pipeline| pipeline.points(name)));
            let geometry = move || {
                let found = found.get().map_err(|error| report(format_args!("<Points>: {error}")));
                found.map(Geometry::buffered_points).unwrap_or_default()
            };
            let has_alpha = move || found.get().is_ok_and(|points| points.has_alpha());
            let shader = with_uniforms(move || Some(pipeline.get()));
            (
                stroke.add(placing, geometry, has_alpha, move || shader.get()),
                Live::derive(move || found.get().ok().map(|points| points.count())),
            )
        }
        _ => {
            report(
                "<Points> needs either `points` and perhaps `colors`, or `pipeline` and `buffer`",
            );
            return View3D::default();
        }
    };
    Anchor::under(stage.clone(), Some(id)).provide();
    if let Some(count) = count {
        let exceeded = memo(move || held.get().filter(|&held| count.get() as usize > held));
        binding(move || {
            if let Some(held) = exceeded.get() {
                report(format_args!(
                    "<Points>: `count` is more than the {held} points that there are"
                ));
            }
        });
        binding(move || {
            let count = Some(count.get());
            stage.edit(|graph| graph.set_mesh(id, |mesh| &mut mesh.point_count, count));
        });
    }
    children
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
    let placing = Placing { position, ..Placing::default() };
    Stroke { color, opacity, width }.add_listed(placing, ends, Live::default(), separate_lines);
    View3D::default()
}
