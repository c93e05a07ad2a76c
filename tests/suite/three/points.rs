//! `<Points>` that a compute pass moves.

use strata::{prelude::*, testing::Backend};
use strata_render::{
    custom_shader::{ComputePass, CustomShaderPipeline, StorageBuffer},
    math3d::Affine3A,
    scene3d,
};

use super::{on_gpu::OnGpu, *};
use crate::support::{backends, gpu};

/// A pipeline whose buffer `dots` has the type `declared`. It runs `step` for each index `i` below 2.
fn pipeline(declared: &str, step: &str, contents: &[f32]) -> CustomShaderPipeline {
    let source = format!(
        "struct Dot {{ speed: vec3f, size: f32, color: vec3f, position: vec3f }}
        struct Faint {{ position: vec4f, color: vec4f }}
        struct Counted {{ total: u32, all: array<vec4f> }}
        struct Nowhere {{ place: vec4f }}
        struct Packed {{ position: vec3f, color: u32 }}
        @group(0) @binding(0) var<storage, read_write> dots: {declared};
        @group(0) @binding(1) var<uniform> shift: f32;
        @compute @workgroup_size(2) fn step(@builtin(local_invocation_index) i: u32) {{ {step} }}"
    );
    let pass = ComputePass { source: source.into(), workgroups: [1, 1, 1] };
    let mut pipeline = CustomShaderPipeline::computing([pass]);
    pipeline.set_buffer("dots", StorageBuffer::new(contents));
    pipeline
}

/// Dots at x = ∓2, which rise by `shift`.
fn rising() -> CustomShaderPipeline {
    pipeline("array<vec4f>", "dots[i].y += shift;", &[-2.0, 0.0, 0.0, 9.0, 2.0, 0.0, 0.0, 0.0])
}

#[test]
fn each_change_of_a_uniform_steps_the_points_once() {
    let Some(_) = gpu() else { return };
    let (shift, count, color) = (signal(1.0_f32), signal(2), signal(Color::WHITE));
    let (mut app, reports) = stage(Backend::Gpu, move || {
        rsx! {
            <Points pipeline={rising()} buffer="dots" count={count} color={color} size=6.0>
                <Uniform name="shift" value={shift} />
            </Points>
        }
    });
    let mut column = |x| [0.0, 1.0, 3.0].map(|y| color_at(&mut app, x, y));
    assert_eq!([column(-2.0), column(2.0)], [[BLACK, WHITE, BLACK]; 2]);
    shift.set(2.0);
    assert_eq!([column(-2.0), column(2.0)], [[BLACK, BLACK, WHITE]; 2]);
    count.set(1);
    color.set(Color::rgb(255, 0, 0));
    assert_eq!([column(-2.0), column(2.0)], [[BLACK, BLACK, RED], [BLACK; 3]]);
    assert_eq!(reports.take(), [""; 0]);
}

#[test]
fn computed_points_look_exactly_like_listed_ones() {
    let Some(_) = gpu() else { return };
    let picture = |points: View3D| {
        let (mut app, reports) = stage(Backend::Gpu, move || {
            rsx! {
                <Group position={[0.3, 0.0, 0.0]} rotation={[0.0, 0.0, 0.5]} scale=1.5>{points}</Group>
                <Card color="#0000ff" position={[2.0, 2.0, 1.0]} />
            }
        });
        assert_eq!(reports.take(), [""; 0]);
        app.screenshot()
    };
    let listed = picture(
        rsx! { <Points points={[[-2.0, 1.0, 0.0], [2.0, 1.0, 0.0]]} size=15.0 color="#ff8000" /> },
    );
    assert!(listed != picture(View3D::default()));
    let place = "vec2f(f32(i) * 4.0 - 2.0, 1.0)";
    for (declared, step, floats) in [
        ("array<vec2f>", format!("dots[i] = {place};"), 4),
        ("array<vec3f, 2>", format!("dots[i] = vec3f({place}, 0.0);"), 12),
        ("array<vec4f>", format!("dots[i] = vec4f({place}, 0.0, 7.0);"), 8),
        ("Counted", format!("dots.all[i] = vec4f({place}, 0.0, 0.0);"), 12),
    ] {
        for first in [0.0, f32::NAN] {
            let pipeline = pipeline(declared, &step, &vec![first; floats]);
            let computed =
                rsx! { <Points pipeline={pipeline} buffer="dots" size=15.0 color="#ff8000" /> };
            assert!(picture(computed) == listed, "{declared}, from {first}");
        }
    }
}

#[test]
fn fields_give_each_point_its_colour_and_size_and_software_draws_the_start() {
    for backend in backends() {
        let dot =
            |size, [r, g, b]: [f32; 3], x| [0.0, 1.0, 0.0, size, r, g, b, 0.0, x, 0.0, 0.0, 0.0];
        let dots = [dot(1.0, [1.0, 0.0, 1.0], -2.0), dot(4.0, [0.0, 1.0, 1.0], 2.0)];
        let step = "dots[i].position += dots[i].speed * shift; dots[i].color = dots[i].color.grb;";
        let (pipeline, shift) =
            (pipeline("array<Dot>", step, dots.as_flattened()), signal(3.0_f32));
        let (mut app, reports) = stage(backend, move || {
            rsx! {
                <Points pipeline={pipeline} buffer="dots" size=6.0 color="#ffff00">
                    <Uniform name="shift" value={shift} />
                </Points>
            }
        });
        let (y, small, large) =
            if backend == Backend::Gpu { (3.0, GREEN, RED) } else { (0.0, RED, GREEN) };
        let row = [-2.0, -1.6, 2.0, 2.9, 3.3].map(|x| color_at(&mut app, x, y));
        assert_eq!(row, [small, BLACK, large, large, BLACK], "{backend:?}");
        shift.set(1.0);
        app.frame();
        match backend {
            Backend::Gpu => assert_eq!(reports.take(), [""; 0]),
            _ => reports.expect_one("compute passes need a GPU"),
        }
    }
}

#[test]
fn a_colour_with_alpha_blends() {
    for backend in backends() {
        let pipeline = pipeline("array<Faint>", "", &[0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.2]);
        let (mut app, _reports) = stage(backend, move || {
            rsx! { <Points pipeline={pipeline} buffer="dots" size=8.0 /><Card color="#0000ff" /> }
        });
        assert_near(color_at(&mut app, 0.0, 0.0), [51, 0, 204, 255], 1);
    }
}

#[test]
fn a_step_uploads_only_its_uniforms() {
    let Some(mut gpu) = OnGpu::new() else { return };
    let (mut scene, _) = super::targets::seen_from(9.0);
    let mut pipeline = pipeline("array<vec4f>", "dots[i].y += shift;", &[0.0; 40_000]);
    let dots = scene3d::Geometry::buffered_points(pipeline.points("dots").unwrap());
    let mesh = scene3d::Mesh::new(dots, Default::default());
    let mesh = scene.edit(|graph| graph.add(None, Affine3A::IDENTITY, mesh));
    let [first, second] = [1.0, 2.0].map(|shift| {
        pipeline.set_uniform_f32("shift", shift);
        let shader = Some(pipeline.clone().into());
        scene.edit(|graph| graph.set_mesh(mesh, |mesh| &mut mesh.material.shader, shader));
        gpu.draw(&scene).unwrap()
    });
    assert!(
        first.bytes_uploaded >= 160_000 && second.bytes_uploaded <= 256,
        "{first:?} {second:?}"
    );
    assert_eq!((second.draw_calls, second.pipelines_built), (1, 0));
}

#[test]
fn a_bad_buffer_is_reported_and_the_rest_draws() {
    let typed = |declared, floats| pipeline(declared, "", &vec![0.0; floats]);
    let unset = CustomShaderPipeline::computing(rising().compute);
    let cases = [
        (rising(), "spots", "`spots` holds no points: no compute pass declares it"),
        (rising(), "shift", "`shift` holds no points: no compute pass declares it"),
        (unset, "dots", "no buffer was set for the storage variable `dots`"),
        (
            typed("array<u32>", 4),
            "dots",
            "a position must be `vec2f`, `vec3f` or `vec4f`, not `u32`",
        ),
        (typed("vec4f", 4), "dots", "`vec4<f32>` is not an array"),
        (typed("array<Nowhere>", 4), "dots", "`Nowhere` has no field `position`"),
        (typed("array<Packed>", 4), "dots", "a color must be `vec3f` or `vec4f`, not `u32`"),
        (typed("array<vec3f>", 6), "dots", "24 bytes are not whole elements of 16"),
        (typed("array<vec4f, 3>", 8), "dots", "32 bytes are less than 3 elements of 16"),
        (typed("array<Missing>", 4), "dots", "wgsl:6:"),
    ];
    for backend in backends() {
        let case = signal(0);
        let shown = cases.clone();
        let (mut app, reports) = stage(backend, move || {
            rsx! {
                {for (pipeline, name, _) in [shown[case.get()].clone()] { <Points pipeline={pipeline} buffer={name} /> }}
                <Card color="#0000ff" position={[0.0, 3.0, 0.0]} />
            }
        });
        for (index, (.., words)) in cases.iter().enumerate() {
            if index > 0 {
                case.set(index);
            }
            assert_eq!([0.0, 3.0].map(|y| color_at(&mut app, 0.0, y)), [BLACK, BLUE], "{words}");
            reports.expect_one(words);
        }
    }
}

#[test]
fn a_count_past_the_end_draws_all_and_is_reported_once() {
    for backend in backends() {
        let count = signal(3);
        let (mut app, reports) = stage(backend, move || {
            rsx! { <Points pipeline={rising()} buffer="dots" count={count} size=6.0 /> }
        });
        for (now, expected) in [(u32::MAX, [WHITE; 2]), (1, [WHITE, BLACK]), (0, [BLACK; 2])] {
            count.set(now);
            assert_eq!([-2.0, 2.0].map(|x| color_at(&mut app, x, 0.0)), expected);
        }
        let mut reports = reports.take();
        reports.retain(|report| !report.contains("need a GPU"));
        assert_eq!(reports, ["<Points>: `count` is more than the 2 points that there are"]);
    }
}

#[test]
fn points_stay_where_they_are_when_a_pass_cannot_run() {
    let Some(_) = gpu() else { return };
    let mut pipeline = rising();
    pipeline.set_uniform_f32("shift", 1.0);
    pipeline
        .compute
        .push(ComputePass { workgroups: [u32::MAX, 1, 1], ..pipeline.compute[0].clone() });
    let (mut app, reports) =
        stage(Backend::Gpu, move || rsx! { <Points pipeline={pipeline} buffer="dots" size=6.0 /> });
    assert_eq!([0.0, 1.0].map(|y| color_at(&mut app, 2.0, y)), [WHITE, BLACK]);
    reports.expect_one("its points stay as they are: [4294967295, 1, 1] workgroups are too many");
}

#[test]
fn props_that_do_not_go_together_are_reported() {
    let (_app, reports) = stage(Backend::Software, || {
        rsx! { <Points /><Points pipeline={rising()} /><Points points={[[0.0; 3]]} buffer="dots" /> }
    });
    let reports = reports.take();
    assert!(reports.len() == 3 && reports.iter().all(|report| report.contains("needs either")));
}
