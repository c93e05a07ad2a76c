//! The 3D elements in markup, on both backends.

use std::io::Cursor;

use strata::{prelude::*, testing::Backend, three::Source};

use super::*;
use crate::support::backends;

#[test]
fn a_canvas_is_300_by_150_and_may_be_empty_or_have_no_camera() {
    for backend in backends() {
        let (mut app, reports) = mount(backend, || {
            rsx! {
                <Canvas3D id="empty" class="bg-[#0000ff]" />
                <Canvas3D id="blind" class="h-10 bg-[#00ff00]"><Card color="#ff0000" /></Canvas3D>
            }
        });
        assert_eq!(app.bounds("#empty"), Some(Rect::new(0.0, 0.0, 300.0, 150.0)));
        assert_eq!(app.bounds("#blind"), Some(Rect::new(0.0, 150.0, 300.0, 40.0)));
        let picture = app.screenshot();
        assert_eq!([picture.pixel(150, 75), picture.pixel(150, 170)], [BLUE, GREEN]);
        assert_eq!(reports.take(), [""; 0]);
    }
}

#[test]
fn a_scene_is_drawn_only_when_it_or_its_size_changed() {
    for backend in backends() {
        let (label, shift, width) = (signal(1), signal(0.2_f32), signal(100.0));
        let (mut app, _) = mount(backend, move || {
            rsx! {
                <Canvas3D style:width={px(width.get())}>
                    <PerspectiveCamera position={[0.0, 0.0, 5.0]} />
                    <Card color="#ff0000" position={[shift.get().floor(), 0.0, 0.0]} />
                </Canvas3D>
                <p class="absolute top-16 left-10">{label}</p>
            }
        });
        let mut scenes_after = |change: &dyn Fn()| {
            change();
            app.frame().scenes_drawn
        };
        assert_eq!(scenes_after(&|| label.set(2)), 0);
        assert_eq!(scenes_after(&|| shift.set(0.7)), 0);
        assert_eq!(scenes_after(&|| shift.set(1.2)), 1);
        assert_eq!(scenes_after(&|| width.set(120.0)), 1);
        assert!(app.is_idle());
    }
}

#[test]
fn a_canvas_is_cut_to_its_corners_and_takes_part_in_stacking() {
    for backend in backends() {
        let (mut app, _) = mount(backend, || {
            rsx! {
                <Canvas3D class="size-[100px] rounded-full" tone_mapping="none">
                    <OrthographicCamera height=1.0 position={[0.0, 0.0, 5.0]} />
                    <Card color="#ff0000" />
                </Canvas3D>
                <div class="absolute top-10 left-10 size-2 bg-[#0000ff]" />
                <div class="absolute top-14 left-14 -z-10 size-2 bg-[#00ff00]" />
            }
        });
        let picture = app.screenshot();
        assert_eq!(
            [(2, 2), (44, 44), (60, 60)].map(|(x, y)| picture.pixel(x, y)),
            [WHITE, BLUE, RED]
        );
    }
}

#[test]
fn a_stated_aspect_stretches_the_picture() {
    let (mut app, _) = mount(Backend::Software, || {
        rsx! {
            <Canvas3D class="size-[100px] bg-black" tone_mapping="none">
                <PerspectiveCamera fov=90.0 aspect=0.5 position={[0.0, 0.0, 5.0]} />
                <Card color="#ff0000" />
            </Canvas3D>
        }
    });
    assert_eq!(
        [(1.8, 0.0), (2.1, 0.0), (0.0, 1.2)].map(|(x, y)| color_at(&mut app, x, y)),
        [RED, BLACK, BLACK]
    );
}

#[test]
fn control_flow_adds_swaps_and_removes_content() {
    let (round, columns) = (signal(false), signal(vec![-3, 3]));
    let (mut app, reports) = stage(Backend::Software, move || {
        rsx! {
            <Mesh>
                {if round.get() { <SphereGeometry /> } else { <BoxGeometry width=2.0 height=2.0 /> }}
                {if round.get() { <BasicMaterial color="#00ff00" /> } else { <BasicMaterial color="#ff0000" /> }}
            </Mesh>
            <Group position={[0.0, 3.0, 0.0]}>
                {for x in columns.get(), key = *x { <Card color="#0000ff" position={[x.get() as f32, 0.0, 0.0]} /> }}
            </Group>
        }
    });
    let mut colors =
        || [(0.0, 0.0), (0.8, 0.9), (-3.0, 3.0), (3.0, 3.0)].map(|(x, y)| color_at(&mut app, x, y));
    assert_eq!(colors(), [RED, RED, BLUE, BLUE]);
    round.set(true);
    columns.set(vec![3]);
    assert_eq!(colors(), [GREEN, BLACK, BLACK, BLUE]);
    assert_eq!(reports.take(), [""; 0]);
}

#[test]
fn a_mesh_and_a_camera_are_enough_for_a_shaded_picture() {
    for backend in backends() {
        let (mut app, _) = mount(backend, || {
            rsx! {
                <Canvas3D class="size-[100px] bg-black">
                    <OrthographicCamera height=10.0 position={[0.0, 0.0, 10.0]} />
                    <Mesh><SphereGeometry radius=4.0 /></Mesh>
                </Canvas3D>
            }
        });
        let [top, bottom] = [3.0, -3.5].map(|y| color_at(&mut app, 0.0, y));
        assert!(top[0] > 200 && bottom[0] > 80 && top[0] - bottom[0] > 50, "{top:?} {bottom:?}");
        assert!(top[0] == top[1] && top[1] == top[2]);
    }
}

#[test]
fn a_panorama_lights_the_scene_from_where_it_is_bright() {
    let mut file = Vec::new();
    let rows = [image::Rgb([1.0, 0.0, 0.0]), image::Rgb([0.0, 0.0, 1.0])];
    image::codecs::hdr::HdrEncoder::new(&mut file).encode(&rows, 1, 2).unwrap();
    for backend in backends() {
        let panorama = Source::from(file.clone());
        let (mut app, _) = mount(backend, move || {
            rsx! {
                <Canvas3D class="size-[100px]" environment={panorama} tone_mapping="none">
                    <OrthographicCamera height=10.0 position={[0.0, 0.0, 10.0]} />
                    <Mesh><SphereGeometry radius=4.0 /><StandardMaterial metalness=1.0 roughness=0.0 /></Mesh>
                </Canvas3D>
            }
        });
        assert_near(color_at(&mut app, 0.0, 2.0), RED, 12);
        assert_near(color_at(&mut app, 0.0, -2.0), BLUE, 12);
    }
}

#[test]
fn a_texture_lies_upright_and_can_cut_holes() {
    let image = image::RgbaImage::from_fn(32, 32, |x, y| {
        image::Rgba([[RED, GREEN], [BLUE, [0; 4]]][y as usize / 16][x as usize / 16])
    });
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    for backend in backends() {
        let file = Source::from(file.get_ref().clone());
        let (mut app, reports) = stage(backend, move || {
            rsx! {
                <Mesh><PlaneGeometry width=4.0 height=4.0 /><BasicMaterial map={file} alpha_cutoff=0.5 /></Mesh>
                <Mesh position={[1.0, -1.0, -1.0]}><PlaneGeometry /><BasicMaterial map="no such.png" /></Mesh>
            }
        });
        let corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        assert_eq!(corners.map(|(x, y)| color_at(&mut app, x, y)), [RED, GREEN, BLUE, WHITE]);
        reports.expect_one("no such.png");
    }
}

#[test]
fn fog_follows_a_smoothstep_of_depth() {
    for backend in backends() {
        let (mut app, _) = stage(backend, || {
            rsx! {
                <Fog color="#0000ff" near=10.0 far=14.0 />
                <Card color="#ff0000" position={[-3.0, 0.0, 1.0]} />
                <Card color="#ff0000" position={[0.0, 0.0, -1.0]} />
                <Card color="#ff0000" position={[3.0, 0.0, -5.0]} />
            }
        });
        assert_eq!([-3.0, 3.0].map(|x| color_at(&mut app, x, 0.0)), [RED, BLUE]);
        assert_near(color_at(&mut app, 0.0, 0.0), [215, 0, 40, 255], 1);
    }
}

#[test]
fn own_vertices_are_drawn_and_bad_indices_reported() {
    let indices = signal(vec![0_u32, 1, 2]);
    let (mut app, reports) = stage(Backend::Software, move || {
        rsx! {
            <Mesh>
                <BufferGeometry positions={[[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0]]} indices={indices}
                                colors={vec![Color::rgb(0, 255, 0); 3]} />
                <BasicMaterial />
            </Mesh>
        }
    });
    assert_eq!([1.0, 3.0].map(|both| color_at(&mut app, both, both)), [GREEN, BLACK]);
    indices.set(vec![0, 1, 3]);
    assert_eq!(color_at(&mut app, 1.0, 1.0), BLACK);
    reports.expect_one("index 3 is out of range for 3 vertices");
}

#[test]
fn instances_follow_their_list() {
    for backend in backends() {
        let list = signal(vec![Instance::at([-2.0, 0.0, 0.0]).tinted("#ff0000")]);
        let (mut app, _) = stage(backend, move || {
            rsx! { <Instances instances={list} position={[0.0, 2.0, 0.0]}><BoxGeometry /><BasicMaterial /></Instances> }
        });
        assert_eq!([-2.0, 2.0].map(|x| color_at(&mut app, x, 2.0)), [RED, BLACK]);
        list.update(|list| {
            list.push(Instance {
                scale: Vec3::new(-1.0, 1.0, 1.0),
                ..Instance::at([2.0, 0.0, 0.0])
            })
        });
        assert_eq!([-2.0, 2.0].map(|x| color_at(&mut app, x, 2.0)), [RED, WHITE]);
    }
}

#[test]
fn one_changed_instance_among_many_costs_only_itself() {
    for backend in backends() {
        let hidden = |index| Instance::at([9.0, index as f32, 0.0]);
        let list = signal((0..10_000).map(hidden).collect::<InstanceList>());
        let (mut app, _) = stage(
            backend,
            move || rsx! { <Instances instances={list}><BoxGeometry /><BasicMaterial /></Instances> },
        );
        for (color, expected) in [("#ff0000", RED), ("#0000ff", BLUE)] {
            list.update(|list| list.set(9876, Instance::at(Vec3::ZERO).tinted(color)));
            let uploaded = app.frame().bytes_uploaded;
            assert!(expected == RED || uploaded < 2000, "{uploaded}");
            assert_eq!(color_at(&mut app, 0.0, 0.0), expected);
        }
        list.update(|list| list.iter_mut().for_each(|instance| instance.position.x -= 2.0));
        assert_eq!([-2.0, 0.0].map(|x| color_at(&mut app, x, 0.0)), [BLUE, BLACK]);
    }
}

#[test]
fn lines_points_and_outlines_have_their_width_in_pixels() {
    for backend in backends() {
        let (mut app, _) = stage(backend, || {
            rsx! {
                <Line points={[[-4.0, 4.0, 0.0], [4.0, 4.0, 30.0]]} width=4.0 color="#ff0000" />
                <Points points={[[-3.0, 2.0, 0.0]]} size=10.0 color="#00ff00" />
                <Mesh position={[-3.0, -2.0, 0.0]} outline="#0000ff"><BoxGeometry /><BasicMaterial /></Mesh>
                <Group position={[3.0, 0.0, 0.0]} rotation={[std::f32::consts::FRAC_PI_2, 0.0, 0.0]}>
                    <Grid size=2.0 divisions=2 width=2.0 color="#ffffff" />
                </Group>
            }
        });
        let picture = app.screenshot();
        let count = |x, color| (0..100).filter(|&y| picture.pixel(x, y) == color).count();
        assert_eq!(
            [count(20, RED), count(20, WHITE), count(20, BLUE), count(75, WHITE)],
            [4, 10, 4, 6]
        );
        assert!((8..=10).contains(&count(20, GREEN)));
        // The line ends where it passes the camera, and the dot is round.
        assert_eq!([picture.pixel(45, 10), picture.pixel(15, 25)], [BLACK; 2]);
    }
}

#[test]
fn misplaced_elements_are_reported() {
    let (_app, reports) = stage(Backend::Software, || {
        rsx! {
            <Mesh><Group><BoxGeometry /><BasicMaterial /></Group></Mesh>
            <Node name="fan" />
        }
    });
    assert_eq!(reports.take().len(), 3);
}
