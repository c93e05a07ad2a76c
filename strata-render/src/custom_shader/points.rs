//! Reads a storage buffer as points, by the type that a shader declares for it.

use glam::{Vec3, Vec4};
use naga::common::wgsl::TypeContext;
use naga::{ArraySize, Handle, Module, Scalar, Type, TypeInner};

use super::{CustomShaderPipeline, ShaderError, StorageBuffer};

/// A storage buffer whose elements are points. [`CustomShaderPipeline::points`] makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct PointBuffer {
    pub(crate) buffer: StorageBuffer,
    pub(crate) layout: PointLayout,
    count: usize,
}

/// Where the points lie in a buffer, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PointLayout {
    pub start: u32,
    pub stride: u32,
    /// The length of the array, if the shader fixes it.
    length: Option<u32>,
    pub position: Floats,
    pub color: Option<Floats>,
    pub size: Option<Floats>,
}

/// An `f32` or a vector of them, within an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Floats {
    pub offset: u32,
    pub count: u32,
}

impl PointLayout {
    /// The layout of a variable's type, or why that holds no points.
    pub(super) fn of(module: &Module, declared: Handle<Type>) -> Result<Self, String> {
        let name_of = |ty| module.to_ctx().type_to_string(ty);
        let (start, array) = match &module.types[declared].inner {
            TypeInner::Struct { members, .. } => {
                members.last().map_or((0, declared), |last| (last.offset, last.ty))
            }
            _ => (0, declared),
        };
        let TypeInner::Array { base, size, stride } = module.types[array].inner else {
            return Err(format!("`{}` is not an array, and ends in none", name_of(declared)));
        };
        let floats = |what: &str, offset, ty, counts: &[u32], wanted: &str| {
            let count = match module.types[ty].inner {
                TypeInner::Scalar(Scalar::F32) => 1,
                TypeInner::Vector { size, scalar: Scalar::F32 } => size as u32,
                _ => 0,
            };
            match counts.contains(&count) {
                true => Ok(Floats { offset, count }),
                false => Err(format!("a {what} must be {wanted}, not `{}`", name_of(ty))),
            }
        };
        let position =
            |at, ty| floats("position", at, ty, &[2, 3, 4], "`vec2f`, `vec3f` or `vec4f`");
        let length = if let ArraySize::Constant(length) = size { Some(length.get()) } else { None };
        let bare = |position| Self { start, stride, length, position, color: None, size: None };
        let TypeInner::Struct { members, .. } = &module.types[base].inner else {
            return position(0, base).map(bare);
        };
        let field = |name| members.iter().find(|member| member.name.as_deref() == Some(name));
        let placed = field("position")
            .ok_or_else(|| format!("`{}` has no field `position`", name_of(base)))?;
        let color =
            field("color").map(|f| floats("color", f.offset, f.ty, &[3, 4], "`vec3f` or `vec4f`"));
        let size = field("size").map(|f| floats("size", f.offset, f.ty, &[1], "`f32`"));
        Ok(Self {
            color: color.transpose()?,
            size: size.transpose()?,
            ..bare(position(placed.offset, placed.ty)?)
        })
    }
}

impl CustomShaderPipeline {
    /// The points in the buffer of this name, which a compute pass must declare as an array, or as a
    /// struct that ends in one. An element is a position (`vec2f`, `vec3f`, or `vec4f` whose `w` is
    /// not read), or a struct with these fields among any others:
    ///
    /// | Field | Type | Meaning |
    /// | --- | --- | --- |
    /// | `position` | A position | It is required |
    /// | `color` | `vec3f` or `vec4f` | Linear RGB or RGBA, which multiplies the material's |
    /// | `size` | `f32` | Multiplies the material's width |
    pub fn points(&self, name: &str) -> Result<PointBuffer, ShaderError> {
        let mut declared = None;
        for pass in &self.compute {
            let mut bindings = pass.source.program()?.bindings.iter();
            let named = bindings.find(|binding| binding.name == name);
            declared = declared.or(named.and_then(|binding| binding.points.as_ref()));
        }
        let refuse = |why: String| ShaderError::NotPoints { name: name.into(), why };
        let declared = declared.ok_or_else(|| refuse("no compute pass declares it".into()))?;
        let layout = declared.clone().map_err(refuse)?;
        let buffer =
            self.buffers.get(name).ok_or_else(|| ShaderError::MissingBuffer(name.into()))?;
        let (bytes, stride) =
            (buffer.0.len().saturating_sub(layout.start as usize), layout.stride as usize);
        let count = match layout.length.map(|length| length as usize) {
            None if bytes.is_multiple_of(stride) => bytes / stride,
            None => {
                return Err(refuse(format!("{bytes} bytes are not whole elements of {stride}")));
            }
            Some(length) if length <= bytes / stride => length,
            Some(length) => {
                return Err(refuse(format!(
                    "{bytes} bytes are less than {length} elements of {stride}"
                )));
            }
        };
        Ok(PointBuffer { buffer: buffer.clone(), layout, count })
    }
}

impl PointBuffer {
    /// How many points it holds.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether each point has an alpha of its own.
    pub fn has_alpha(&self) -> bool {
        self.layout.color.is_some_and(|color| color.count == 4)
    }

    /// A point's position and colour before any compute pass.
    pub(crate) fn first_state(&self, index: usize) -> (Vec3, Vec4) {
        let PointLayout { position, color, .. } = self.layout;
        (self.read(index, position).truncate(), color.map_or(Vec4::ONE, |at| self.read(index, at)))
    }

    /// A point's size before any compute pass.
    pub(crate) fn first_size(&self, index: usize) -> f32 {
        self.layout.size.map_or(1.0, |size| self.read(index, size).x)
    }

    /// Fills the missing lanes as a vertex fetch does.
    fn read(&self, index: usize, floats: Floats) -> Vec4 {
        let start =
            (self.layout.start + floats.offset) as usize + index * self.layout.stride as usize;
        let mut lanes = Vec4::W;
        let bytes = &self.buffer.0[start..][..4 * floats.count as usize];
        bytemuck::bytes_of_mut(&mut lanes)[..bytes.len()].copy_from_slice(bytes);
        lanes
    }
}
