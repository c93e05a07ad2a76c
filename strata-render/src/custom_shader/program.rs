//! Checks a shader with naga, and lists what it binds.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Module, Scalar, ShaderStage, TypeInner, VectorSize};

use super::ShaderError;
use super::points::PointLayout;

/// A valid shader, as WGSL.
#[derive(Debug, Default)]
pub(crate) struct Program {
    pub modules: Vec<String>,
    /// Each entry point's stage, and the index of its module.
    entries: Vec<(ShaderStage, usize)>,
    /// In the order of their indices.
    pub bindings: Vec<Binding>,
}

#[derive(Debug)]
pub(crate) struct Binding {
    pub index: u32,
    pub name: String,
    pub stages: wgpu::ShaderStages,
    pub kind: BindingKind,
    /// For a storage buffer, how it holds points, or why it holds none.
    pub points: Option<Result<PointLayout, String>>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum BindingKind {
    Uniform { size: u32, fields: Vec<Field> },
    Storage { writable: bool, least_size: u32 },
}

/// A uniform that an app can set.
#[derive(Debug, PartialEq)]
pub(crate) struct Field {
    pub name: String,
    pub offset: usize,
    pub wgsl_type: &'static str,
}

impl Binding {
    /// 0 for a storage buffer.
    pub fn uniform_size(&self) -> u32 {
        if let BindingKind::Uniform { size, .. } = self.kind { size } else { 0 }
    }

    pub fn fields(&self) -> &[Field] {
        match &self.kind {
            BindingKind::Uniform { fields, .. } => fields,
            BindingKind::Storage { .. } => &[],
        }
    }
}

impl Program {
    pub(super) fn from_wgsl(code: &str) -> Result<Self, ShaderError> {
        let code = without_byte_order_mark(code);
        let module = naga::front::wgsl::parse_str(code);
        let module = module.map_err(|error| ShaderError::Invalid(error.emit_to_string(code)))?;
        let mut program = Self::default();
        program.add(&module, &check(&module, code)?, code.to_owned())?;
        Ok(program)
    }

    pub(super) fn from_glsl(vertex: &str, fragment: &str) -> Result<Self, ShaderError> {
        let mut program = Self::default();
        for (stage, code) in [(ShaderStage::Vertex, vertex), (ShaderStage::Fragment, fragment)] {
            let code = without_byte_order_mark(code);
            let module = naga::front::glsl::Frontend::default().parse(&stage.into(), code);
            let module =
                module.map_err(|error| ShaderError::Invalid(error.emit_to_string(code)))?;
            let info = check(&module, code)?;
            let wgsl = naga::back::wgsl::write_string(
                &module,
                &info,
                naga::back::wgsl::WriterFlags::empty(),
            );
            program.add(
                &module,
                &info,
                wgsl.map_err(|error| ShaderError::Invalid(error.to_string()))?,
            )?;
        }
        Ok(program)
    }

    /// The index of the module with the one entry point of a stage.
    pub fn entry(&self, stage: ShaderStage) -> Result<usize, ShaderError> {
        let mut found = self.entries.iter().filter(|entry| entry.0 == stage);
        match (found.next(), found.next(), stage) {
            (Some(&(_, module)), None, _) => Ok(module),
            (.., ShaderStage::Vertex) => Err(ShaderError::EntryPoint("vertex")),
            (.., ShaderStage::Fragment) => Err(ShaderError::EntryPoint("fragment")),
            _ => Err(ShaderError::EntryPoint("compute")),
        }
    }

    /// The bindings that some stages use. One module may both compute and draw.
    pub fn used_by(&self, stages: wgpu::ShaderStages) -> impl Iterator<Item = &Binding> + Clone {
        self.bindings.iter().filter(move |binding| binding.stages.intersects(stages))
    }

    fn add(&mut self, module: &Module, info: &ModuleInfo, wgsl: String) -> Result<(), ShaderError> {
        self.entries
            .extend(module.entry_points.iter().map(|entry| (entry.stage, self.modules.len())));
        self.modules.push(wgsl);
        for (handle, variable) in module.global_variables.iter() {
            let Some(place) = &variable.binding else { continue };
            let declared = &module.types[variable.ty];
            // A GLSL block may have no instance name.
            let name =
                variable.name.as_ref().or(declared.name.as_ref()).cloned().unwrap_or_default();
            let size = declared.inner.size(module.to_ctx());
            let kind = match variable.space {
                AddressSpace::Uniform if place.group == 0 => {
                    BindingKind::Uniform { size, fields: fields(module, &name, &declared.inner) }
                }
                AddressSpace::Storage { access } if place.group == 0 => BindingKind::Storage {
                    writable: access.contains(naga::StorageAccess::STORE),
                    least_size: size,
                },
                _ => return Err(ShaderError::Binding(name)),
            };
            let users = module.entry_points.iter().enumerate();
            let users = users.filter(|(index, _)| !info.get_entry_point(*index)[handle].is_empty());
            let stages = users.map(|(_, entry)| match entry.stage {
                ShaderStage::Vertex => wgpu::ShaderStages::VERTEX,
                ShaderStage::Fragment => wgpu::ShaderStages::FRAGMENT,
                _ => wgpu::ShaderStages::COMPUTE,
            });
            let points = matches!(kind, BindingKind::Storage { .. })
                .then(|| PointLayout::of(module, variable.ty));
            let binding =
                Binding { index: place.binding, name, stages: stages.collect(), kind, points };
            match self.bindings.binary_search_by_key(&binding.index, |other| other.index) {
                Ok(at) if self.bindings[at].kind == binding.kind => {
                    self.bindings[at].stages |= binding.stages
                }
                Ok(_) => return Err(ShaderError::Binding(binding.name)),
                Err(at) => self.bindings.insert(at, binding),
            }
        }
        Ok(())
    }
}

fn without_byte_order_mark(code: &str) -> &str {
    code.strip_prefix('\u{feff}').unwrap_or(code)
}

fn check(module: &Module, code: &str) -> Result<ModuleInfo, ShaderError> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module);
    info.map_err(|error| ShaderError::Invalid(error.emit_to_string(code)))
}

/// The members of a struct, or the variable itself.
fn fields(module: &Module, name: &str, declared: &TypeInner) -> Vec<Field> {
    let field = |name: &str, offset: u32, declared: &TypeInner| {
        let wgsl_type = match *declared {
            TypeInner::Scalar(Scalar::F32) => "f32",
            TypeInner::Scalar(Scalar::I32) => "i32",
            TypeInner::Scalar(Scalar::U32) => "u32",
            TypeInner::Vector { size, scalar: Scalar::F32 } => {
                ["vec2f", "vec3f", "vec4f"][size as usize - 2]
            }
            TypeInner::Matrix {
                columns: VectorSize::Quad,
                rows: VectorSize::Quad,
                scalar: Scalar::F32,
            } => "mat4x4f",
            _ => return None,
        };
        Some(Field { name: name.to_owned(), offset: offset as usize, wgsl_type })
    };
    match declared {
        TypeInner::Struct { members, .. } => members
            .iter()
            .filter_map(|member| {
                field(member.name.as_ref()?, member.offset, &module.types[member.ty].inner)
            })
            .collect(),
        _ => field(name, 0, declared).into_iter().collect(),
    }
}
