//! 3D content, in the same markup as everything else.
//!
//! ```
//! use strata::prelude::*;
//!
//! #[component]
//! fn Tank(level: Live<f32>) -> View {
//!     rsx! {
//!         <Canvas3D class="h-64 w-full rounded-lg bg-slate-900">
//!             <PerspectiveCamera position={[2.0, 2.0, 4.0]} />
//!             <OrbitControls />
//!             <Mesh scale={[1.0, level.get(), 1.0]}>
//!                 <CylinderGeometry />
//!                 <StandardMaterial color="#0ea5e9" roughness=0.3 />
//!             </Mesh>
//!         </Canvas3D>
//!     }
//! }
//! ```
//!
//! Axes are right-handed, with +Y up. Angles are in radians, except a camera's `fov`. Each element
//! adds an object to its canvas's scene, keeps it in step with its props, and removes it when it ends.

mod asset;
mod camera;
mod canvas;
mod geometry;
mod html;
mod instances;
mod light;
mod material;
mod model;
mod object;
mod orbit;
mod pointer;
mod shader;
mod stage;
mod stroke;
mod values;

pub use asset::Source;
pub use camera::*;
pub use canvas::*;
pub use geometry::*;
pub use html::*;
pub use instances::InstanceList;
pub use light::*;
pub use material::*;
pub use model::*;
pub use object::*;
pub use orbit::*;
pub use pointer::Hit;
pub use shader::*;
pub use strata_render::scene3d::{
    Bounds, CameraPose, Encoding, Geometry, Instance, ModelError, Texture, ToneMapping, Vertex,
    linear_rgb,
};
pub use strata_render::{custom_shader, math3d};
pub use stroke::*;
pub use values::{Animation, Environment, Outline, Rotation, Scale, Vectors};

/// What the crate's prelude takes from this module.
pub mod prelude {
    pub use super::math3d::{Quat, Vec3};
    pub use super::{
        AmbientLight, BasicMaterial, BoxGeometry, BufferGeometry, CameraPose, Canvas3D,
        ConeGeometry, CylinderGeometry, DirectionalLight, Fog, Grid, Group, HemisphereLight, Hit,
        Html, Instance, InstanceList, Instances, Line, Mesh, Model, Node, OrbitControls,
        OrthographicCamera, PerspectiveCamera, PlaneGeometry, PointLight, Points, ShaderMaterial,
        SharedGeometry, SphereGeometry, SpotLight, StandardMaterial, TorusGeometry, Uniform,
    };
}
