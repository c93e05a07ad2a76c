//! Custom shaders.

use std::sync::Arc;

use strata::{prelude::*, testing::Backend};
use strata_render::{
    custom_shader::{
        ComputePass, CustomShaderPipeline, FaceCullMode, PrimitiveTopology, ShaderError,
        StorageBuffer, WgslShaderSource,
    },
    math3d::{Affine3A, Mat4},
    scene3d,
};

use super::{on_gpu::OnGpu, *};
use crate::support::gpu;

const FLAT: &str = "
    struct Uniforms { model_view_projection: mat4x4f, shade: vec3f }
    @group(0) @binding(0) var<uniform> uniforms: Uniforms;
    @vertex fn place(@location(0) position: vec3f) -> @builtin(position) vec4f {
        return uniforms.model_view_projection * vec4f(position, 1.0);
    }
    @fragment fn paint() -> @location(0) vec4f { return vec4f(uniforms.shade, 1.0); }";

#[test]
fn the_built_in_shader_validates_with_its_uniforms() {
    let mut pipeline = CustomShaderPipeline::new(WgslShaderSource::pbr_3d());
    assert_eq!(
        (pipeline.topology, pipeline.cull_mode),
        (PrimitiveTopology::TriangleList, FaceCullMode::Back)
    );
    pipeline.set_uniform_f32("roughness", 0.3);
    pipeline.set_uniform_vec4("base_color", [1.0; 4]);
    pipeline.set_uniform_mat4("model_view", &Mat4::IDENTITY);
    assert_eq!(pipeline.validate(), Ok(()));
    pipeline.set_uniform_f32("base_color", 1.0);
    assert_eq!(
        pipeline.validate(),
        Err(ShaderError::UnknownUniform { name: "base_color".into(), wgsl_type: "f32" })
    );
}

#[test]
fn a_bad_shader_is_refused_with_its_line() {
    let message =
        |wgsl: String| CustomShaderPipeline::new(wgsl).validate().unwrap_err().to_string();
    assert!(message(FLAT.replace("uniforms.shade", "uniforms.hue")).contains("wgsl:7:"));
    assert!(message(FLAT.replace("vec4f(uniforms.shade, 1.0)", "uniforms.shade")).contains(":7:"));
    assert!(message(FLAT.replace("@group(0)", "@group(1)")).contains("group 0"));
    assert!(message(String::new()).contains("vertex entry point"));
    assert_eq!(
        CustomShaderPipeline::new(format!("\u{feff}{}", FLAT.replace('\n', "\r\n"))).validate(),
        Ok(())
    );
}

fn shaded(shade: Signal<[f32; 3]>) -> View3D {
    rsx! {
        <Mesh position={[2.0, 0.0, 0.0]}>
            <BoxGeometry />
            <ShaderMaterial wgsl={FLAT} fallback="#00ff00"><Uniform name="shade" value={shade} /></ShaderMaterial>
        </Mesh>
        <AmbientLight intensity=9.0 />
    }
}

#[test]
fn uniforms_follow_signals() {
    let Some(_) = gpu() else { return };
    let shade = signal([1.0, 0.0, 0.0]);
    let (mut app, reports) = stage(Backend::Gpu, move || shaded(shade));
    assert_eq!([0.0, 2.0].map(|x| color_at(&mut app, x, 0.0)), [BLACK, RED]);
    shade.set([0.0, 0.0, 1.0]);
    assert_eq!(color_at(&mut app, 2.0, 0.0), BLUE);
    assert_eq!(reports.take(), [""; 0]);
}

#[test]
fn software_draws_the_fallback_and_says_so_once() {
    let shade = signal([1.0, 0.0, 0.0]);
    let (mut app, reports) = stage(Backend::Software, move || shaded(shade));
    shade.set([0.0, 0.0, 1.0]);
    let [red, green, ..] = color_at(&mut app, 2.0, 0.0);
    assert!(green == 255 && red < 128);
    reports.expect_one("need a GPU");
}

#[test]
fn a_new_value_builds_no_pipeline() {
    let Some(mut gpu) = OnGpu::new() else { return };
    let (mut scene, _) = super::targets::seen_from(3.0);
    let sphere = scene3d::Mesh::new(scene3d::Geometry::sphere(1.0, 8, 8), Default::default());
    let mesh = scene.edit(|graph| graph.add(None, Affine3A::IDENTITY, sphere));
    let mut pipeline = CustomShaderPipeline::new(WgslShaderSource::pbr_3d());
    let built = [0.2, 0.8].map(|roughness| {
        pipeline.set_uniform_f32("roughness", roughness);
        scene.edit(|graph| {
            graph.set_mesh(mesh, |mesh| &mut mesh.material.shader, Some(Arc::new(pipeline.clone())))
        });
        gpu.draw(&scene).unwrap().pipelines_built
    });
    assert_eq!(built, [1, 0]);
}

#[test]
fn glsl_and_the_built_in_shader_draw_and_a_mismatch_falls_back() {
    let Some(_) = gpu() else { return };
    let mut pbr = CustomShaderPipeline::new(WgslShaderSource::pbr_3d());
    pbr.set_uniform_vec4("base_color", [0.0, 0.0, 1.0, 1.0]);
    let mismatched =
        CustomShaderPipeline::new(FLAT.replace("@location(0) position", "@location(9) position"));
    let (mut app, reports) = stage(Backend::Gpu, move || {
        rsx! {
            <Mesh position={[-2.0, 0.0, 0.0]}>
                <PlaneGeometry />
                <ShaderMaterial
                    vertex="#version 450
                        layout(location = 0) in vec3 position;
                        layout(binding = 0) uniform Camera { mat4 model_view_projection; };
                        void main() { gl_Position = model_view_projection * vec4(position, 1.0); }"
                    fragment="#version 450
                        layout(location = 0) out vec4 color;
                        layout(binding = 1) uniform Paint { float green; };
                        void main() { color = vec4(0.0, green, 0.0, 1.0); }">
                    <Uniform name="green" value=1.0 />
                </ShaderMaterial>
            </Mesh>
            <Mesh><SphereGeometry /><ShaderMaterial pipeline={pbr} /></Mesh>
            <Mesh position={[2.0, 0.0, 0.0]}><PlaneGeometry /><ShaderMaterial pipeline={mismatched} /></Mesh>
        }
    });
    assert_eq!(color_at(&mut app, -2.0, 0.0), GREEN);
    let [lit, shaded] = [(0.0, 0.0), (-0.5, -0.6)].map(|(x, y)| color_at(&mut app, x, y));
    assert!(lit[2] > shaded[2] + 30 && lit[2] > lit[0], "{lit:?} {shaded:?}");
    reports.expect_one("its fallback is drawn");
}

#[test]
fn a_shader_sees_a_built_in_shape_at_its_true_size() {
    let Some(_) = gpu() else { return };
    let shifted = FLAT.replace("vec4f(position,", "vec4f(position + vec3f(1.0, 0.0, 0.0),");
    let (mut app, _reports) = stage(Backend::Gpu, move || {
        rsx! {
            <Mesh>
                <PlaneGeometry width=4.0 />
                <ShaderMaterial pipeline={CustomShaderPipeline::new(shifted.clone())}>
                    <Uniform name="shade" value={[0.0, 1.0, 0.0]} />
                </ShaderMaterial>
            </Mesh>
        }
    });
    let is_covered = [-1.5, -0.5, 2.5, 3.5].map(|x| color_at(&mut app, x, 0.0) == GREEN);
    assert_eq!(is_covered, [false, true, true, false]);
}

#[test]
fn a_compute_pass_fills_a_buffer_that_a_strip_draws_from() {
    let Some(_) = gpu() else { return };
    let mut pipeline = CustomShaderPipeline::new(
        "@group(0) @binding(0) var<storage> corners: array<vec2f>;
        @vertex fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
            return vec4f(corners[index], 0.5, 1.0);
        }
        @fragment fn paint() -> @location(0) vec4f { return vec4f(1.0); }",
    );
    let step = "@group(0) @binding(0) var<storage, read_write> corners: array<vec2f>;
        @group(0) @binding(1) var<uniform> shift: f32;
        @compute @workgroup_size(4) fn step(@builtin(local_invocation_index) index: u32) {
            corners[index].x += shift;
        }";
    pipeline.compute.push(ComputePass { source: step.into(), workgroups: [1, 1, 1] });
    (pipeline.topology, pipeline.vertex_count) = (PrimitiveTopology::TriangleStrip, Some(4));
    assert_eq!(pipeline.validate(), Err(ShaderError::MissingBuffer("corners".into())));
    pipeline.set_buffer(
        "corners",
        StorageBuffer::new(&[[-0.1_f32, -0.1], [0.1, -0.1], [-0.1, 0.1], [0.1, 0.1]]),
    );

    let shift = signal(0.4_f32);
    let (mut app, reports) = stage(Backend::Gpu, move || {
        rsx! {
            <Mesh>
                <BoxGeometry />
                <ShaderMaterial pipeline={pipeline}><Uniform name="shift" value={shift} /></ShaderMaterial>
            </Mesh>
        }
    });
    assert_eq!([0.0, 2.0].map(|x| color_at(&mut app, x, 0.0)), [BLACK, WHITE]);
    shift.set(-0.8);
    assert_eq!([-2.0, 2.0].map(|x| color_at(&mut app, x, 0.0)), [WHITE, BLACK]);
    assert_eq!(reports.take(), [""; 0]);
}

/// Computes a colour into `written`, and paints with `read`.
const COMPUTES_AND_DRAWS: &str = "
    @group(0) @binding(0) var<storage, read_write> written: vec4f;
    @group(0) @binding(1) var<storage> read: vec4f;
    @group(0) @binding(2) var<uniform> model_view_projection: mat4x4f;
    @compute @workgroup_size(1) fn step() { written = vec4f(0.0, 1.0, 0.0, 1.0); }
    @vertex fn place(@location(0) position: vec3f) -> @builtin(position) vec4f {
        return model_view_projection * vec4f(position, 1.0);
    }
    @fragment fn paint() -> @location(0) vec4f { return read; }";

fn one_buffer_under_two_names(wgsl: &str) -> CustomShaderPipeline {
    let (mut pipeline, buffer) =
        (CustomShaderPipeline::new(wgsl), StorageBuffer::new(&[0.0_f32; 4]));
    pipeline.compute.push(ComputePass { source: wgsl.into(), workgroups: [1, 1, 1] });
    pipeline.set_buffer("written", buffer.clone());
    pipeline.set_buffer("read", buffer);
    pipeline
}

#[test]
fn a_buffer_that_no_shader_has_is_refused() {
    let mut pipeline = one_buffer_under_two_names(COMPUTES_AND_DRAWS);
    assert_eq!(pipeline.validate(), Ok(()));
    pipeline.set_buffer("red", StorageBuffer::new(&[0_u32]));
    assert_eq!(pipeline.validate(), Err(ShaderError::UnknownBuffer("red".into())));
}

#[test]
fn one_module_computes_and_draws_unless_a_pass_would_both_read_and_write_a_buffer() {
    let Some(_) = gpu() else { return };
    let shown = |pipeline: CustomShaderPipeline| {
        let (mut app, reports) = stage(Backend::Gpu, move || {
            rsx! {
                <Mesh><PlaneGeometry /><ShaderMaterial pipeline={pipeline} fallback="#000000" /></Mesh>
                <Card color="#0000ff" position={[3.0, 0.0, 0.0]} />
            }
        });
        ([0.0, 3.0].map(|x| color_at(&mut app, x, 0.0)), reports)
    };
    let (colors, reports) = shown(one_buffer_under_two_names(COMPUTES_AND_DRAWS));
    assert_eq!((colors, reports.take()), ([GREEN, BLUE], vec![]));
    for (from, to) in
        [("written = ", "written = read + "), ("return read", "return written + read")]
    {
        let (colors, reports) =
            shown(one_buffer_under_two_names(&COMPUTES_AND_DRAWS.replace(from, to)));
        assert_eq!(colors, [BLACK, BLUE]);
        reports.expect_one("both as `read` and as `read_write`");
    }
    let (colors, reports) = shown(CustomShaderPipeline::computing([]));
    assert_eq!(colors, [BLACK, BLUE]);
    reports.expect_one("needs exactly one vertex entry point");
}

#[test]
fn a_buffer_of_odd_length_is_padded_with_zeros() {
    let Some(_) = gpu() else { return };
    let stored = "@group(0) @binding(1) var<storage> bytes: array<u32, 2>;";
    let wgsl = FLAT.replace("uniforms.shade", "unpack4x8unorm(bytes[1]).rgb") + stored;
    let mut pipeline = CustomShaderPipeline::new(wgsl);
    pipeline.set_buffer("bytes", StorageBuffer::new(&[9_u8, 9, 9, 9, 40, 80]));
    let (mut app, _reports) = stage(
        Backend::Gpu,
        move || rsx! { <Mesh><PlaneGeometry /><ShaderMaterial pipeline={pipeline} /></Mesh> },
    );
    assert_eq!(color_at(&mut app, 0.0, 0.0), [40, 80, 0, 255]);
}
