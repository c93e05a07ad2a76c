//! The built-in pipelines, each made when a batch first needs it.

use std::mem::offset_of;

use rustc_hash::FxHashMap;
use wgpu::{BindingType, BufferBindingType, SamplerBindingType, ShaderStages, TextureSampleType};
use wgpu::{
    TextureViewDimension, VertexAttribute, VertexBufferLayout, VertexFormat, VertexStepMode,
};

use super::device::Gpu;
use crate::custom_shader::points::{Floats, PointLayout};
use crate::scene3d::prepare::{Draw, DrawState, Faces, Pass};
use crate::scene3d::{Maps, Topology, Vertex};

pub(super) const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(super) const SAMPLES: u32 = 4;

pub(super) const VERTEX_LAYOUT: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x2, 4 => Float32x4, 5 => Float32x4,
    ],
};

const DRAW_LAYOUT: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Draw>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![6 => Uint32],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub state: DrawState,
    pub topology: Topology,
    pub has_maps: bool,
    pub coated: bool,
    pub points: Option<PointLayout>,
}

#[derive(Debug)]
pub(super) struct Pipelines {
    pub scene_layout: wgpu::BindGroupLayout,
    pub maps_layout: wgpu::BindGroupLayout,
    pub lighting_layout: wgpu::BindGroupLayout,
    module: wgpu::ShaderModule,
    built: FxHashMap<Variant, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer =
            |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let (uniform, storage) = (
            buffer(BufferBindingType::Uniform),
            buffer(BufferBindingType::Storage { read_only: true }),
        );
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let image =
            texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2);
        let atlas = texture(TextureSampleType::Depth, TextureViewDimension::D2Array);
        let [sampler, comparer] = [SamplerBindingType::Filtering, SamplerBindingType::Comparison]
            .map(BindingType::Sampler);
        let layout = |stages: ShaderStages, types: &[BindingType]| {
            gpu.group_layout((0..).zip(types.iter().map(|&ty| (stages, ty))))
        };
        Self {
            scene_layout: layout(
                ShaderStages::VERTEX_FRAGMENT,
                &[uniform, storage, storage, storage, storage],
            ),
            maps_layout: layout(
                ShaderStages::FRAGMENT,
                &[&[uniform], [[image, sampler]; Maps::SLOTS].as_flattened()].concat(),
            ),
            lighting_layout: layout(
                ShaderStages::FRAGMENT,
                &[atlas, comparer, image, image, sampler],
            ),
            module: gpu.shader(strata_shaders::scene::MESH),
            built: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, gpu: &Gpu, variant: Variant) -> &wgpu::RenderPipeline {
        if !self.built.contains_key(&variant) {
            self.built.insert(variant, self.build(gpu, variant));
        }
        &self.built[&variant]
    }

    fn build(
        &self,
        gpu: &Gpu,
        Variant { state, topology, has_maps, coated, points }: Variant,
    ) -> wgpu::RenderPipeline {
        let is_shadow = state.pass == Pass::Shadow;
        let (vertex_entry, fragment_entry) = match (state.pass, topology) {
            (Pass::Shadow, _) => ("shadow_vertex", "shadow_fragment"),
            (Pass::Outline, _) => ("outline_vertex", "outline_fragment"),
            (_, Topology::Triangles) => ("mesh_vertex", "mesh_fragment"),
            _ if points.is_some() => ("buffered_point_vertex", "mesh_fragment"),
            _ => ("stroke_vertex", "mesh_fragment"),
        };
        let (array_stride, ends) =
            points.map_or_else(|| stroke_attributes(topology), point_attributes);
        let strokes = [Some(VertexBufferLayout {
            array_stride,
            step_mode: VertexStepMode::Instance,
            attributes: &ends,
        })];
        let (buffers, topology) = match topology {
            Topology::Triangles => (
                &[Some(VERTEX_LAYOUT), Some(DRAW_LAYOUT)][..],
                wgpu::PrimitiveTopology::TriangleList,
            ),
            _ => (&strokes[..], wgpu::PrimitiveTopology::TriangleStrip),
        };
        let groups =
            [Some(&self.scene_layout), Some(&self.maps_layout), Some(&self.lighting_layout)];
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: &[
                ("MASKED", state.masked),
                ("MAPPED", has_maps),
                ("COATED", coated),
                ("COLORED", points.is_some_and(|points| points.color.is_some())),
                ("SIZED", points.is_some_and(|points| points.size.is_some())),
            ]
            .map(|(name, on)| (name, f64::from(on))),
            ..Default::default()
        };
        let blend =
            (state.pass == Pass::Blend).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState { blend, ..COLOR_FORMAT.into() })];
        let vertex = wgpu::VertexState {
            module: &self.module,
            entry_point: Some(vertex_entry),
            compilation_options: compilation_options.clone(),
            buffers,
        };
        let fragment = wgpu::FragmentState {
            module: &self.module,
            entry_point: Some(fragment_entry),
            compilation_options,
            targets: if is_shadow { &[] } else { &targets },
        };
        let layout = gpu.pipeline_layout(if is_shadow { &groups[..2] } else { &groups });
        render_pipeline(
            gpu,
            &layout,
            vertex,
            (!is_shadow || state.masked).then_some(fragment),
            topology,
            state,
        )
    }
}

/// The stride and the attributes of a shape's lines or points.
fn stroke_attributes(topology: Topology) -> (u64, Vec<VertexAttribute>) {
    // A point is a line whose ends are the same vertex.
    let second_end = if topology == Topology::Lines { size_of::<Vertex>() } else { 0 };
    let fields = [
        (offset_of!(Vertex, position), 3),
        (offset_of!(Vertex, color), 4),
        (offset_of!(Vertex, uv), 4),
    ];
    let floats = [0, second_end].into_iter().flat_map(|end| {
        fields.map(|(offset, count)| Floats { offset: (end + offset) as u32, count })
    });
    ((size_of::<Vertex>() + second_end) as u64, attributes(floats))
}

/// Likewise for a buffer of points. The shader ignores the stand-in for a missing field.
fn point_attributes(layout: PointLayout) -> (u64, Vec<VertexAttribute>) {
    let PointLayout { stride, position, color, size, .. } = layout;
    (stride.into(), attributes([position, color.unwrap_or(position), size.unwrap_or(position)]))
}

fn attributes(fields: impl IntoIterator<Item = Floats>) -> Vec<VertexAttribute> {
    use VertexFormat::{Float32, Float32x2, Float32x3, Float32x4};
    let attribute = |(shader_location, Floats { offset, count })| VertexAttribute {
        format: [Float32, Float32x2, Float32x3, Float32x4][count as usize - 1],
        offset: offset.into(),
        shader_location,
    };
    (0..).zip(fields).map(attribute).collect()
}

pub(super) fn render_pipeline(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    vertex: wgpu::VertexState,
    fragment: Option<wgpu::FragmentState>,
    topology: wgpu::PrimitiveTopology,
    state: DrawState,
) -> wgpu::RenderPipeline {
    gpu.count(|work| work.pipelines_built += 1);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: vertex.entry_point,
        layout: Some(layout),
        vertex,
        fragment,
        primitive: wgpu::PrimitiveState {
            topology,
            strip_index_format: topology.is_strip().then_some(wgpu::IndexFormat::Uint32),
            front_face: if state.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: match state.faces {
                Faces::Front => Some(wgpu::Face::Back),
                Faces::Back => Some(wgpu::Face::Front),
                Faces::Both => None,
            },
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(state.depth_write),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState {
            count: if state.pass == Pass::Shadow { 1 } else { SAMPLES },
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    })
}
