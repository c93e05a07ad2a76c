//! Runs each function of `formulas.wgsl` on the GPU, beside its Rust twin, on random arguments.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{Mat3A, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};
use wgpu::util::DeviceExt;

use super::formulas::*;
use super::lanes::{Float, Triple};
use crate::gpu::GpuContext;
use crate::scene3d::environment::octahedral_uv;

const ROUNDS: usize = 256;

/// Each call in WGSL, and what its twin gives. `a`, `b` and `c` lie between 0 and 1, and `p`, `q` and
/// `r` between -1 and 1.
fn calls<S: Simd>(simd: S, [a, b, c]: [Vec4; 3]) -> Vec<(&'static str, Vec4)> {
    let [p, q, r] = [a, b, c].map(|value| value * 2.0 - 1.0);
    let (float, triple) =
        (|value| Float::splat(simd, value), |value: Vec4| Triple::splat(simd, value.xyz()));
    let (one, three) =
        (|value: Float<S>| Vec4::splat(value[0]), |value: Triple<S>| value.lane(0).extend(0.0));
    let (wide, pad) = (Vec3A::from_vec4, |value: Vec3A| value.extend(0.0));
    let [tangent, bitangent] = tangent_frame(wide(p), wide(q), wide(r), a.zw(), b.zw());
    vec![
        ("vec4f(d_ggx(a.x, a.y))", one(d_ggx(float(a.x), float(a.y)))),
        ("vec4f(v_smith(a.x, a.y, a.z))", one(v_smith(float(a.x), float(a.y), float(a.z)))),
        ("pad(f_schlick(a.xyz, b.x, b.y))", three(f_schlick(triple(a), float(b.x), float(b.y)))),
        (
            "pad(specular_energy(a.xyz, b.x, c.xy / 2.0))",
            three(specular_energy(triple(a), float(b.x), [float(c.x / 2.0), float(c.y / 2.0)])),
        ),
        (
            "vec4f(distance_falloff(a.x * 4.0, a.y, a.z * 3.0))",
            one(distance_falloff(float(a.x * 4.0), a.y, a.z * 3.0)),
        ),
        ("vec4f(distance_falloff(a.x, 0.0, 2.0))", one(distance_falloff(float(a.x), 0.0, 2.0))),
        (
            "vec4f(smooth_ramp(a.xy * 3.0, b.x * 4.0))",
            one(smooth_ramp(a.xy() * 3.0, float(b.x * 4.0))),
        ),
        ("vec4f(sky_share(a.x, q.x))", one(sky_share(float(a.x), float(q.x)))),
        (
            "pad(lobe_direction(p.xyz, q.xyz, c.x))",
            three(lobe_direction(triple(p), triple(q), float(c.x))),
        ),
        (
            "pad(diffuse_radiance(array(a, q, r, b, p, c, q, a, r), p.xyz))",
            three(diffuse_radiance(&[a, q, r, b, p, c, q, a, r], triple(p))),
        ),
        (
            "vec4f(specular_occlusion(a.x, a.y, a.z))",
            one(specular_occlusion(float(a.x), float(a.y), float(a.z))),
        ),
        ("pad(bounced_occlusion(a.x, b.xyz))", three(bounced_occlusion(float(a.x), triple(b)))),
        (
            "pad(tone_map_neutral(a.xyz * b.x * 4.0))",
            three(tone_map_neutral(triple(a * b.x * 4.0))),
        ),
        ("pad(tone_map_aces(a.xyz * b.x * 4.0))", three(tone_map_aces(triple(a * b.x * 4.0)))),
        ("pad(srgb_encode(p.xyz * b.xyz * 2.0))", three(srgb_encode(triple(p * b * 2.0)))),
        ("octahedral_uv(p.xyz).xyxy", Vec4::from((octahedral_uv(p.xyz()), octahedral_uv(p.xyz())))),
        ("vec4f(f32(cube_face(p.xyz)))", Vec4::splat(cube_face(p.xyz()) as f32)),
        (
            "vec4f(filtered_roughness(a.x, q.xyz / 4.0, r.xyz / 4.0))",
            Vec4::splat(filtered_roughness(a.x, wide(q / 4.0), wide(r / 4.0))),
        ),
        (
            "pad(tangent_frame(p.xyz, q.xyz, r.xyz, a.zw, b.zw) * vec2f(1.0, 2.0))",
            pad(tangent + bitangent * 2.0),
        ),
        (
            "pad(normal_matrix(mat3x3f(p.xyz, q.xyz, r.xyz)) * a.xyz)",
            pad(normal_matrix(Mat3A::from_cols(wide(p), wide(q), wide(r))) * wide(a)),
        ),
        ("nudge(p, q.xy, c.x * 8.0, c.zw)", nudge(p, q.xy(), c.x * 8.0, c.zw())),
        ("cut_at_near_plane(a, b)", cut_at_near_plane(a, b)),
        (
            "stroke_corner(a + 1.0, b + 1.0, u32(c.x * 10.0), c.zw + 0.1)",
            stroke_corner(a + 1.0, b + 1.0, (c.x * 10.0) as u32, c.zw() + Vec2::splat(0.1)),
        ),
    ]
}

fn calls_with(arguments: [Vec4; 3]) -> Vec<(&'static str, Vec4)> {
    dispatch!(Level::new(), simd => calls(simd, arguments))
}

#[test]
fn every_formula_is_tied() {
    let calls = calls_with([Vec3::X.extend(1.0); 3]);
    let module = naga::front::wgsl::parse_str(strata_shaders::scene::FORMULAS).unwrap();
    for name in module.functions.iter().filter_map(|(_, function)| function.name.as_ref()) {
        assert!(
            calls.iter().any(|(call, _)| call.contains(&format!("{name}("))),
            "{name} has no twin"
        );
    }
}

#[test]
fn twins_agree() {
    let gpu = match GpuContext::new() {
        Ok(gpu) => gpu,
        Err(error) => return eprintln!("left out: the WGSL formulas were not run ({error})"),
    };
    let mut rng = fastrand::Rng::with_seed(4);
    let mut random = || Vec4::from(std::array::from_fn(|_| rng.f32()));
    let arguments: Vec<[Vec4; 3]> = (0..ROUNDS).map(|_| [random(), random(), random()]).collect();
    let wgsl: Vec<_> = calls_with(arguments[0]).iter().map(|call| call.0).collect();
    let results = evaluate(gpu.device(), gpu.queue(), &wgsl, &arguments);
    for (&arguments, results) in arguments.iter().zip(results.chunks(wgsl.len())) {
        for ((call, rust), &result) in calls_with(arguments).into_iter().zip(results) {
            let tolerance = 1e-3 * rust.abs().max_element().max(1.0);
            assert!(
                rust.abs_diff_eq(result, tolerance),
                "{call} of {arguments:?}: {rust} in Rust, {result} in WGSL"
            );
        }
    }
}

fn evaluate(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    calls: &[&str],
    arguments: &[[Vec4; 3]],
) -> Vec<Vec4> {
    let source = format!(
        "{}
        @group(0) @binding(0) var<storage> arguments: array<array<vec4f, 3>>;
        @group(0) @binding(1) var<storage, read_write> results: array<array<vec4f, {}>>;
        fn pad(v: vec3f) -> vec4f {{ return vec4f(v, 0.0); }}
        @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {{
            let a = arguments[id.x][0]; let b = arguments[id.x][1]; let c = arguments[id.x][2];
            let p = a * 2.0 - 1.0; let q = b * 2.0 - 1.0; let r = c * 2.0 - 1.0;
            results[id.x] = array({});
        }}",
        strata_shaders::scene::FORMULAS,
        calls.len(),
        calls.join(", "),
    );
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
    let buffers = [arguments.as_flattened(), &vec![Vec4::NAN; arguments.len() * calls.len()]].map(
        |contents| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(contents),
                usage,
            })
        },
    );
    let entries = [0, 1].map(|binding| wgpu::BindGroupEntry {
        binding,
        resource: buffers[binding as usize].as_entire_binding(),
    });
    let layout = &pipeline.get_bind_group_layout(0);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(arguments.len() as u32, 1, 1);
    drop(pass);
    queue.submit([encoder.finish()]);

    let (sender, receiver) = std::sync::mpsc::channel();
    wgpu::util::DownloadBuffer::read_buffer(device, queue, &buffers[1].slice(..), move |bytes| {
        sender.send(bytemuck::pod_collect_to_vec(&bytes.unwrap())).unwrap();
    });
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    receiver.recv().unwrap()
}
