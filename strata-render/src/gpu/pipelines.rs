//! Render pipelines, each made when a frame first needs it.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use wgpu::{
    BindGroupLayout, BindGroupLayoutEntry, BindingType, BufferBindingType, Device, ShaderStages,
    TextureFormat,
};

use super::{GpuQuadInstance, text::GlyphInstance};

/// A way to draw, and its stages in `strata_shaders::ui`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shader {
    Clear,
    Solid,
    Plain,
    Text,
    Box,
    Shadow,
    Wave,
    Trace,
    Gradient,
    Picture,
    Blur,
    Recolor,
    Blend,
    Mask,
    Present,
    PresentLinear,
}

impl Shader {
    /// The number of textures that it reads.
    pub fn textures(self) -> usize {
        match self {
            Self::Clear
            | Self::Solid
            | Self::Plain
            | Self::Text
            | Self::Box
            | Self::Shadow
            | Self::Wave
            | Self::Trace => 0,
            Self::Gradient
            | Self::Picture
            | Self::Blur
            | Self::Recolor
            | Self::Present
            | Self::PresentLinear => 1,
            Self::Blend | Self::Mask => 2,
        }
    }

    /// Whether its instances have entries in the side buffer.
    pub fn is_detailed(self) -> bool {
        !matches!(self, Self::Clear | Self::Solid | Self::Plain | Self::Text) && !self.presents()
    }

    fn presents(self) -> bool {
        matches!(self, Self::Present | Self::PresentLinear)
    }

    fn fragment_stage(self) -> &'static str {
        match self {
            Self::Clear | Self::Solid => "fragment_solid",
            Self::Text => "fragment_glyph",
            Self::Plain => "fragment_plain",
            Self::Box => "fragment_box",
            Self::Shadow => "fragment_shadow",
            Self::Wave => "fragment_wave",
            Self::Trace => "fragment_trace",
            Self::Gradient => "fragment_gradient",
            Self::Picture => "fragment_picture",
            Self::Blur => "fragment_blur",
            Self::Recolor => "fragment_recolor",
            Self::Blend => "fragment_blend",
            Self::Mask => "fragment_mask",
            Self::Present => "fragment_present",
            Self::PresentLinear => "fragment_present_linear",
        }
    }
}

pub struct Pipelines {
    device: Device,
    /// The surface's uniforms, the side buffer and the traces' columns.
    pub frame_layout: BindGroupLayout,
    pub texture_layout: BindGroupLayout,
    pub masks_layout: BindGroupLayout,
    plain: OnceCell<wgpu::ShaderModule>,
    quads: OnceCell<wgpu::ShaderModule>,
    made: FxHashMap<(Shader, TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &Device) -> Self {
        let entry =
            |binding, visibility, ty| BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let layout = |entries: &[_]| {
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("strata"),
                entries,
            })
        };
        let storage = buffer(BufferBindingType::Storage { read_only: true }, false);
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        Self {
            device: device.clone(),
            frame_layout: layout(&[
                entry(0, ShaderStages::VERTEX_FRAGMENT, buffer(BufferBindingType::Uniform, true)),
                entry(1, ShaderStages::VERTEX_FRAGMENT, storage),
                entry(2, ShaderStages::VERTEX_FRAGMENT, storage),
            ]),
            texture_layout: layout(&[entry(0, ShaderStages::FRAGMENT, texture)]),
            masks_layout: layout(&[entry(1, ShaderStages::FRAGMENT, storage)]),
            plain: OnceCell::new(),
            quads: OnceCell::new(),
            made: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, shader: Shader, format: TextureFormat) -> &wgpu::RenderPipeline {
        self.made.entry((shader, format)).or_insert_with(|| {
            let (module, source) = match shader.is_detailed() || shader == Shader::PresentLinear {
                true => (&self.quads, strata_shaders::ui::QUADS),
                false => (&self.plain, strata_shaders::ui::PLAIN),
            };
            let module = module.get_or_init(|| {
                let source = wgpu::ShaderSource::Wgsl(source.into());
                self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: Some("strata quads"),
                    source,
                })
            });
            let (frame, texture) = (Some(&self.frame_layout), Some(&self.texture_layout));
            let layouts = match shader {
                Shader::Text => &[frame, Some(&self.masks_layout)][..],
                _ => &[frame, texture, texture][..=shader.textures()],
            };
            create(&self.device, module, layouts, shader, format)
        })
    }
}

fn create(
    device: &Device,
    module: &wgpu::ShaderModule,
    bind_group_layouts: &[Option<&BindGroupLayout>],
    shader: Shader,
    format: TextureFormat,
) -> wgpu::RenderPipeline {
    let label = Some(shader.fragment_stage());
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts,
        immediate_size: 0,
    });
    let instances = [Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<GpuQuadInstance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4],
    })];
    let glyphs = [Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<GlyphInstance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &GlyphInstance::ATTRIBUTES,
    })];
    let (vertex_stage, buffers) = match shader {
        Shader::Text => ("vertex_glyph", &glyphs[..]),
        _ if shader.presents() => ("vertex_present", &[][..]),
        Shader::Trace => ("vertex_trace", &instances[..]),
        _ if shader.is_detailed() => ("vertex_detailed", &instances[..]),
        _ => ("vertex_plain", &instances[..]),
    };
    let blend = match shader {
        Shader::Text => Some(wgpu::BlendState::ALPHA_BLENDING),
        _ if shader == Shader::Clear || shader.presents() => None,
        _ => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_stage),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: label,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format,
                blend,
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
