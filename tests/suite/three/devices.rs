//! Devices that have low limits, or fail.

use std::sync::Arc;

use strata::report::report;
use strata_render::{
    custom_shader::{ComputePass, CustomShaderPipeline, StorageBuffer},
    math3d::{Affine3A, Vec3},
    scene3d::*,
};
use wgpu::Limits;

use super::{
    RED,
    on_gpu::{OnGpu, SIZE},
    targets::seen_from,
};
use crate::support::Reports;

/// A red square in the middle of the picture.
fn scene() -> (Scene3D, ObjectId) {
    let (mut scene, _) = seen_from(5.0);
    let square = scene.edit(|graph| {
        graph.set_reporter(|problem| report(problem));
        graph.set_tone_mapping(ToneMapping::None);
        let material = Material { color: Vec3::X, unlit: true, ..Material::default() };
        graph.add(None, Affine3A::IDENTITY, Mesh::new(Geometry::plane(1.0, 1.0), material))
    });
    (scene, square)
}

fn middle(gpu: &mut OnGpu, scene: &Scene3D) -> [u8; 4] {
    gpu.draw(scene);
    gpu.pixels()[(SIZE[1] / 2 * SIZE[0] + SIZE[0] / 2) as usize]
}

fn computed_points(element: &str, bytes: usize) -> Mesh {
    let source = format!(
        "struct Dot {{ position: vec4f, {element} }}
        @group(0) @binding(0) var<storage, read_write> dots: array<Dot>;
        @compute @workgroup_size(64) fn step() {{ dots[0].position.x = 1.0; }}"
    );
    let pass = ComputePass { source: source.into(), workgroups: [1, 1, 1] };
    let mut pipeline = CustomShaderPipeline::computing([pass]);
    pipeline.set_buffer("dots", StorageBuffer::new(&vec![0_u8; bytes]));
    let geometry = Geometry::buffered_points(pipeline.points("dots").unwrap());
    Mesh::new(geometry, Material { shader: Some(Arc::new(pipeline)), ..Material::default() })
}

fn behind() -> Affine3A {
    Affine3A::from_translation(Vec3::NEG_Z * 3.0)
}

#[test]
fn every_feature_draws_the_same_within_the_downlevel_limits() {
    let Some((mut small, mut large)) =
        OnGpu::limited(Limits::downlevel_defaults()).zip(OnGpu::new())
    else {
        return;
    };
    let (reports, (mut scene, square)) = (Reports::listen(), scene());
    scene.edit(|graph| {
        let texture =
            Texture::new([4096, 1], vec![[99, 99, 255, 255]; 4096], Encoding::Linear).unwrap();
        let maps = Maps {
            color: Some(texture.clone().into()),
            normal: Some(texture.into()),
            ..Maps::default()
        };
        let material = Material {
            maps: Some(maps.into()),
            alpha_mode: AlphaMode::Mask(0.5),
            ..Material::default()
        };
        graph.add(None, behind(), Mesh::new(Geometry::sphere(2.0, 16, 8), material));
        graph.add(None, Affine3A::IDENTITY, computed_points("", 16));
        let kind = LightKind::Point(Falloff { distance: 0.0, decay: 2.0 });
        let light = Light { kind, color: Vec3::splat(30.0), cast_shadow: true };
        graph.add(None, Affine3A::from_translation(Vec3::new(1.0, 1.0, 3.0)), light);
        graph.set_mesh(
            square,
            |mesh| &mut mesh.outline,
            Some(Outline { color: Vec3::Y, width: 2.0 }),
        );
    });
    assert_eq!([&mut small, &mut large].map(|gpu| middle(gpu, &scene)), [RED; 2]);
    assert!(small.pixels() == large.pixels());
    assert_eq!(reports.take(), [""; 0]);
}

#[test]
fn tables_fill_the_largest_binding_and_past_it_are_reported() {
    // Not a power of two, as tables grow by. It holds 1,500 placements of 64 bytes.
    let limits = Limits { max_storage_buffer_binding_size: 96_000, ..Limits::default() };
    let Some(mut gpu) = OnGpu::limited(limits) else { return };
    let (reports, (mut scene, square)) = (Reports::listen(), scene());
    let mut with = |count| {
        scene.edit(|graph| graph.set_instances(square, &vec![Instance::at(Vec3::ZERO); count]));
        middle(&mut gpu, &scene)
    };
    assert_eq!((with(1500), reports.take()), (RED, vec![]));
    assert_eq!(with(1501), [0; 4]);
    reports.expect_one("more than this GPU's buffers hold");
    assert_eq!(with(3), RED);
}

#[test]
fn a_mesh_or_buffer_past_the_limits_is_reported_and_the_rest_draws() {
    let limits = Limits { max_buffer_size: 100_000, ..Limits::default() };
    let cases = [
        (Mesh::new(Geometry::sphere(1.0, 64, 64), Material::default()), "a mesh is larger"),
        (computed_points("", 100_016), "a buffer of points"),
        (computed_points("history: array<vec4f, 255>", 4096), "one element of it"),
    ];
    for (mesh, words) in cases {
        let Some(mut gpu) = OnGpu::limited(limits.clone()) else { return };
        let (reports, (mut scene, _)) = (Reports::listen(), scene());
        scene.edit(|graph| graph.add(None, behind(), mesh));
        assert_eq!(middle(&mut gpu, &scene), RED);
        let reports = reports.take();
        assert!(reports.iter().any(|report| report.contains(words)), "{reports:?}");
    }
}

#[test]
fn a_workgroup_past_the_limits_is_reported_and_the_rest_draws() {
    let limits = Limits { max_compute_invocations_per_workgroup: 32, ..Limits::default() };
    let Some(mut gpu) = OnGpu::limited(limits) else { return };
    let (reports, (mut scene, _)) = (Reports::listen(), scene());
    scene.edit(|graph| graph.add(None, behind(), computed_points("", 16)));
    assert_eq!(middle(&mut gpu, &scene), RED);
    reports.expect_one("its points stay as they are");
}

#[test]
fn a_lost_device_is_given_new_meshes_without_a_panic() {
    let Some(mut gpu) = OnGpu::limited(Limits::default()) else { return };
    let (_reports, (mut scene, _)) = (Reports::listen(), scene());
    assert_eq!(middle(&mut gpu, &scene), RED);
    // As a context of Strata's own does, which then opens another device.
    gpu.gpu.device().on_uncaptured_error(Arc::new(drop));
    gpu.gpu.device().destroy();
    scene.edit(|graph| {
        graph.add(None, behind(), Mesh::new(Geometry::sphere(1.0, 8, 8), Material::default()));
        graph.add(None, behind(), computed_points("", 16));
    });
    assert!(gpu.draw(&scene).is_some());
}
