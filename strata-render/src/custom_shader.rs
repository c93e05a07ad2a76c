//! Shaders that an app supplies, to draw a mesh with or to compute what is drawn.
//!
//! ```
//! use strata_render::custom_shader::{CustomShaderPipeline, FaceCullMode, WgslShaderSource};
//!
//! let mut pipeline = CustomShaderPipeline::new(WgslShaderSource::pbr_3d());
//! pipeline.cull_mode = FaceCullMode::None;
//! pipeline.set_uniform_vec4("base_color", [1.0, 0.4, 0.1, 1.0]);
//! pipeline.validate()?;
//! # Ok::<(), strata_render::custom_shader::ShaderError>(())
//! ```
//!
//! A shader that draws has one vertex and one fragment entry point, and a compute pass has one
//! compute entry point. They bind only uniform and storage buffers, all in group 0.
//!
//! - **Vertex inputs**, by location: 0 position, 1 normal, 2 and 3 texture coordinates, 4 tangent,
//!   5 colour.
//! - **Uniforms** are found by the name of their field or variable, and start as zero. These are
//!   filled in unless the app sets them: the matrices `model`, `view`, `projection`, `model_view` and
//!   `model_view_projection`, `camera_position` in world space, `resolution` in device pixels, and an
//!   instance's `tint`. `projection` reverses depth: 1 is nearest.
//! - **The output** is sRGB-encoded, with alpha that is not premultiplied. It is not tone mapped.

pub(crate) mod points;
pub(crate) mod program;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4};
pub use wgpu::PrimitiveTopology;

pub use points::PointBuffer;

use program::{BindingKind, Program};

/// What is wrong with a shader or with the values given to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShaderError {
    /// naga's message, which quotes the line.
    #[error("{0}")]
    Invalid(String),
    /// A stage has no entry point, or several.
    #[error("the shader needs exactly one {0} entry point")]
    EntryPoint(&'static str),
    /// A variable that Strata cannot supply.
    #[error("`{0}` must be a uniform or storage buffer in group 0, with a binding of its own")]
    Binding(String),
    /// A value was set under a name that the shader lacks, or has with another type.
    #[error("the shader has no uniform `{name}` of type {wgsl_type}")]
    UnknownUniform {
        /// The name that was set.
        name: String,
        /// The type of the value.
        wgsl_type: &'static str,
    },
    /// A storage variable has no buffer.
    #[error("no buffer was set for the storage variable `{0}`")]
    MissingBuffer(String),
    /// A buffer was set under a name that no shader has.
    #[error("the shader has no storage variable `{0}`")]
    UnknownBuffer(String),
    /// A buffer cannot be drawn as points.
    #[error("the buffer `{name}` holds no points: {why}")]
    NotPoints {
        /// The name that was asked for.
        name: String,
        /// What is wrong with it.
        why: String,
    },
}

/// A shader in WGSL.
#[derive(Clone, Debug, PartialEq)]
pub struct WgslShaderSource {
    code: Cow<'static, str>,
    defaults: &'static [(&'static str, Uniform)],
}

impl WgslShaderSource {
    /// A module that holds the entry points.
    pub fn new(code: impl Into<Cow<'static, str>>) -> Self {
        Self { code: code.into(), defaults: &[] }
    }

    /// A lit dielectric, with the uniforms `roughness`, `base_color` (linear RGBA) and `model_view`.
    pub fn pbr_3d() -> Self {
        const DEFAULTS: &[(&str, Uniform)] =
            &[("base_color", Uniform::Vec4(Vec4::ONE)), ("roughness", Uniform::F32(0.5))];
        Self { code: strata_shaders::scene::PBR_3D.into(), defaults: DEFAULTS }
    }
}

/// A shader after naga has checked it. Clones share the result, and the GPU's pipelines.
#[derive(Clone, Debug)]
pub struct ShaderSource {
    program: Result<Arc<Program>, ShaderError>,
    defaults: &'static [(&'static str, Uniform)],
}

impl ShaderSource {
    /// A shader in GLSL 4.50, as Vulkan writes it.
    pub fn glsl(vertex: &str, fragment: &str) -> Self {
        Self { program: Program::from_glsl(vertex, fragment).map(Arc::new), defaults: &[] }
    }

    pub(crate) fn program(&self) -> Result<&Arc<Program>, ShaderError> {
        self.program.as_ref().map_err(Clone::clone)
    }
}

impl From<WgslShaderSource> for ShaderSource {
    fn from(source: WgslShaderSource) -> Self {
        Self { program: Program::from_wgsl(&source.code).map(Arc::new), defaults: source.defaults }
    }
}

impl From<&str> for ShaderSource {
    fn from(wgsl: &str) -> Self {
        wgsl.to_owned().into()
    }
}

impl From<String> for ShaderSource {
    fn from(wgsl: String) -> Self {
        WgslShaderSource::new(wgsl).into()
    }
}

impl PartialEq for ShaderSource {
    fn eq(&self, other: &Self) -> bool {
        self.program.as_ref().map(Arc::as_ptr) == other.program.as_ref().map(Arc::as_ptr)
    }
}

macro_rules! uniforms {
    ($($variant:ident($rust:ty $(, $array:ty)?) = $wgsl:literal,)*) => {
        /// The value of a uniform.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Uniform {
            $(#[doc = concat!("`", $wgsl, "`.")] $variant($rust),)*
        }

        impl Uniform {
            pub(crate) fn bytes(&self) -> &[u8] {
                match self {
                    $(Self::$variant(value) => bytemuck::bytes_of(value),)*
                }
            }

            pub(crate) fn wgsl_type(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $wgsl,)*
                }
            }
        }

        $(
            impl From<$rust> for Uniform {
                fn from(value: $rust) -> Self {
                    Self::$variant(value)
                }
            }

            $(impl From<$array> for Uniform {
                fn from(value: $array) -> Self {
                    Self::$variant(value.into())
                }
            })?
        )*
    };
}

uniforms! {
    F32(f32) = "f32",
    I32(i32) = "i32",
    U32(u32) = "u32",
    Vec2(Vec2, [f32; 2]) = "vec2f",
    Vec3(Vec3, [f32; 3]) = "vec3f",
    Vec4(Vec4, [f32; 4]) = "vec4f",
    Mat4(Mat4) = "mat4x4f",
}

/// Memory that stays on the GPU, for compute passes to write and shaders to read. Clones share it.
///
/// If the device is lost, it starts again from its first contents.
#[derive(Clone)]
pub struct StorageBuffer(pub(crate) Arc<Vec<u8>>);

impl StorageBuffer {
    /// A buffer that starts with `contents`, which must be laid out as the shaders declare.
    pub fn new<T: bytemuck::Pod>(contents: &[T]) -> Self {
        Self(Arc::new(bytemuck::cast_slice(contents).to_vec()))
    }
}

impl PartialEq for StorageBuffer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for StorageBuffer {}

impl Hash for StorageBuffer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for StorageBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StorageBuffer({} bytes)", self.0.len())
    }
}

/// A compute shader that runs before a pipeline draws, once after each change to the pipeline. It
/// sees the pipeline's uniforms and buffers, by name.
#[derive(Clone, Debug, PartialEq)]
pub struct ComputePass {
    /// A WGSL module with one compute entry point.
    pub source: ShaderSource,
    /// The number of workgroups on each axis.
    pub workgroups: [u32; 3],
}

/// The faces that are not drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FaceCullMode {
    /// All are drawn.
    None,
    /// Those that are counter-clockwise as seen.
    Front,
    /// Those that are clockwise as seen.
    #[default]
    Back,
}

/// A shader, with its state and the values of its uniforms. Changing a value builds no new pipeline.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomShaderPipeline {
    /// What the vertices make.
    pub topology: PrimitiveTopology,
    /// The faces that are not drawn.
    pub cull_mode: FaceCullMode,
    /// Whether it hides what is drawn later behind it.
    pub depth_write_enabled: bool,
    /// Draws this many vertices, with no inputs but their index, instead of the mesh's.
    pub vertex_count: Option<u32>,
    /// The passes that run first, in order.
    pub compute: Vec<ComputePass>,
    source: Option<ShaderSource>,
    pub(crate) uniforms: BTreeMap<Arc<str>, Uniform>,
    pub(crate) buffers: BTreeMap<Arc<str>, StorageBuffer>,
}

impl CustomShaderPipeline {
    /// A pipeline that draws the fronts of a list of triangles, and writes depth.
    pub fn new(source: impl Into<ShaderSource>) -> Self {
        let source = source.into();
        let uniforms = source.defaults.iter().map(|&(name, value)| (name.into(), value)).collect();
        Self { uniforms, source: Some(source), ..Self::computing([]) }
    }

    /// A pipeline that only runs compute passes, for their buffers to be drawn as [`points`](Self::points).
    pub fn computing(passes: impl IntoIterator<Item = ComputePass>) -> Self {
        Self {
            topology: PrimitiveTopology::TriangleList,
            cull_mode: FaceCullMode::Back,
            depth_write_enabled: true,
            vertex_count: None,
            compute: passes.into_iter().collect(),
            source: None,
            uniforms: BTreeMap::new(),
            buffers: BTreeMap::new(),
        }
    }

    /// Sets a uniform of any type.
    pub fn set_uniform(&mut self, name: &str, value: impl Into<Uniform>) {
        self.uniforms.insert(name.into(), value.into());
    }

    /// Sets an `f32` uniform.
    pub fn set_uniform_f32(&mut self, name: &str, value: f32) {
        self.set_uniform(name, value);
    }

    /// Sets a `vec4f` uniform.
    pub fn set_uniform_vec4(&mut self, name: &str, value: [f32; 4]) {
        self.set_uniform(name, value);
    }

    /// Sets a `mat4x4f` uniform.
    pub fn set_uniform_mat4(&mut self, name: &str, value: &Mat4) {
        self.set_uniform(name, *value);
    }

    /// Binds a buffer to the storage variables of this name.
    pub fn set_buffer(&mut self, name: &str, buffer: StorageBuffer) {
        self.buffers.insert(name.into(), buffer);
    }

    /// Checks the shaders with naga, and that the uniforms and buffers fit them.
    pub fn validate(&self) -> Result<(), ShaderError> {
        use naga::ShaderStage::{Compute, Fragment, Vertex};
        if let Some(drawing) = self.source.as_ref().map(ShaderSource::program).transpose()? {
            drawing.entry(Vertex).and(drawing.entry(Fragment))?;
        }
        for pass in &self.compute {
            pass.source.program()?.entry(Compute)?;
        }
        let sources = || self.compute.iter().map(|pass| &pass.source).chain(&self.source);
        let bindings =
            || sources().flat_map(|source| &source.program).flat_map(|program| &program.bindings);
        for (name, value) in &self.uniforms {
            let mut fields = bindings().flat_map(|binding| binding.fields());
            if !fields.any(|field| *field.name == **name && field.wgsl_type == value.wgsl_type()) {
                return Err(ShaderError::UnknownUniform {
                    name: name.to_string(),
                    wgsl_type: value.wgsl_type(),
                });
            }
        }
        let stored =
            || bindings().filter(|binding| matches!(binding.kind, BindingKind::Storage { .. }));
        if let Some(binding) = stored().find(|binding| !self.buffers.contains_key(&*binding.name)) {
            return Err(ShaderError::MissingBuffer(binding.name.clone()));
        }
        match self.buffers.keys().find(|name| !stored().any(|binding| *binding.name == ***name)) {
            Some(name) => Err(ShaderError::UnknownBuffer(name.to_string())),
            None => Ok(()),
        }
    }

    /// The shader that draws.
    pub(crate) fn drawing(&self) -> Result<&Arc<Program>, ShaderError> {
        self.source.as_ref().ok_or(ShaderError::EntryPoint("vertex"))?.program()
    }
}
