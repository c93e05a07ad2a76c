//! The shapes that a mesh can have. The built-in ones are centred on the origin.

use glam::Vec3;
use strata_render::scene3d::{Geometry, Vertex};
use strata_style::types::Color;

use super::{
    Vectors,
    stage::{Anchor, Turn},
    values::{alpha, rgb},
};
use crate::{
    View3D, component,
    reactive::{Live, binding},
    report::report,
};

/// Gives the enclosing mesh its shape, until the current component ends.
fn shape_mesh(geometry: impl Fn() -> Geometry + 'static) -> View3D {
    let anchor = Anchor::here();
    let Some(mesh) = anchor.parent.filter(|_| anchor.is_mesh) else {
        report("a geometry must be the child of a <Mesh> or <Instances>");
        return View3D::default();
    };
    let stage = anchor.stage.clone();
    let set = move |geometry| {
        stage.edit(|graph| graph.set_mesh(mesh, |mesh| &mut mesh.geometry, geometry))
    };
    let reset = set.clone();
    anchor.take_turn(Turn::Geometry, move || reset(Geometry::default()));
    binding(move || set(geometry()));
    View3D::default()
}

/// Sets one attribute of each vertex. An empty list leaves them be, and one of another length is an error.
pub(super) fn fill<T: Copy>(
    vertices: &mut [Vertex],
    name: &str,
    values: &[T],
    set: impl Fn(&mut Vertex, T),
) -> Result<(), String> {
    if !values.is_empty() && values.len() != vertices.len() {
        return Err(format!("there are {} {name} for {} vertices", values.len(), vertices.len()));
    }
    vertices.iter_mut().zip(values).for_each(|(vertex, &value)| set(vertex, value));
    Ok(())
}

/// Vertices with positions, and with colours if there are any.
pub(super) fn colored_vertices(
    positions: &[Vec3],
    colors: &[Color],
) -> Result<Vec<Vertex>, String> {
    let mut vertices: Vec<_> = positions.iter().copied().map(Vertex::at).collect();
    fill(&mut vertices, "colours", colors, |vertex, color| {
        vertex.color = rgb(color).extend(alpha(color)).into()
    })?;
    Ok(vertices)
}

/// A box.
#[component]
pub fn BoxGeometry(
    #[prop(default = 1.0)] width: Live<f32>,
    #[prop(default = 1.0)] height: Live<f32>,
    #[prop(default = 1.0)] depth: Live<f32>,
) -> View3D {
    shape_mesh(move || Geometry::cuboid(width.get(), height.get(), depth.get()))
}

/// A rectangle in XY that faces +Z.
#[component]
pub fn PlaneGeometry(
    #[prop(default = 1.0)] width: Live<f32>,
    #[prop(default = 1.0)] height: Live<f32>,
) -> View3D {
    shape_mesh(move || Geometry::plane(width.get(), height.get()))
}

/// A sphere with its poles on Y.
#[component]
pub fn SphereGeometry(
    #[prop(default = 1.0)] radius: Live<f32>,
    #[prop(default = 32)] width_segments: Live<u32>,
    #[prop(default = 16)] height_segments: Live<u32>,
) -> View3D {
    shape_mesh(move || Geometry::sphere(radius.get(), width_segments.get(), height_segments.get()))
}

/// A capped cylinder along Y.
#[component]
pub fn CylinderGeometry(
    #[prop(default = 1.0)] radius_top: Live<f32>,
    #[prop(default = 1.0)] radius_bottom: Live<f32>,
    #[prop(default = 1.0)] height: Live<f32>,
    #[prop(default = 32)] radial_segments: Live<u32>,
) -> View3D {
    shape_mesh(move || {
        Geometry::cylinder(
            radius_top.get(),
            radius_bottom.get(),
            height.get(),
            radial_segments.get(),
        )
    })
}

/// A cone with its tip towards +Y.
#[component]
pub fn ConeGeometry(
    #[prop(default = 1.0)] radius: Live<f32>,
    #[prop(default = 1.0)] height: Live<f32>,
    #[prop(default = 32)] radial_segments: Live<u32>,
) -> View3D {
    shape_mesh(move || Geometry::cylinder(0.0, radius.get(), height.get(), radial_segments.get()))
}

/// A ring in XY.
#[component]
pub fn TorusGeometry(
    /// From the centre to the middle of the tube.
    #[prop(default = 1.0)]
    radius: Live<f32>,
    /// The tube's radius.
    #[prop(default = 0.4)]
    tube: Live<f32>,
    /// Around the tube.
    #[prop(default = 12)]
    radial_segments: Live<u32>,
    /// Along the tube.
    #[prop(default = 48)]
    tubular_segments: Live<u32>,
) -> View3D {
    shape_mesh(move || {
        Geometry::torus(radius.get(), tube.get(), radial_segments.get(), tubular_segments.get())
    })
}

/// Triangles of your own. Lists that do not fit together are reported, and nothing is drawn.
#[component]
pub fn BufferGeometry(
    #[prop(into)] positions: Live<Vectors>,
    /// Three for each triangle, counter-clockwise from the front. Without them, each three positions
    /// make one.
    #[prop(into)]
    indices: Option<Live<Vec<u32>>>,
    /// Without them, each vertex gets the mean of its triangles' normals.
    #[prop(into, default)]
    normals: Live<Vectors>,
    /// Texture coordinates, with (0, 0) at the top left.
    #[prop(into, default)]
    uvs: Live<Vec<[f32; 2]>>,
    /// They multiply the material's colour.
    #[prop(into, default)]
    colors: Live<Vec<Color>>,
) -> View3D {
    let build = move || -> Result<Geometry, String> {
        let mut vertices = colors.with(|colors| colored_vertices(&positions.get().0, colors))?;
        fill(&mut vertices, "normals", &normals.get().0, |vertex, normal| vertex.normal = normal)?;
        uvs.with(|uvs| {
            fill(&mut vertices, "texture coordinates", uvs, |vertex, uv| vertex.uv = uv.into())
        })?;
        let indices = indices.map_or_else(|| (0..vertices.len() as u32).collect(), Live::get);
        Geometry::triangles(vertices, indices).map_err(|error| error.to_string())
    };
    shape_mesh(move || {
        build()
            .map_err(|error| report(format_args!("<BufferGeometry>: {error}")))
            .unwrap_or_default()
    })
}

/// A [`Geometry`] that was built beforehand. Meshes that share one are drawn together.
#[component]
pub fn SharedGeometry(geometry: Live<Geometry>) -> View3D {
    shape_mesh(move || geometry.get())
}
