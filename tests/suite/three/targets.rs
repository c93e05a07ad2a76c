//! Scenes built by hand, drawn straight into the render targets.

use strata_layout::Rect;
use strata_render::{
    math3d::{Affine3A, EulerRot, Quat, Vec3},
    rasterizer::FrameBuffer,
    scene3d::*,
    shared_target::{SceneWork, SharedRenderTarget},
};

use super::on_gpu::{OnGpu, SIZE};

fn software() -> SharedRenderTarget {
    SharedRenderTarget::new(Rect::new(0.0, 0.0, SIZE[0] as f32, SIZE[1] as f32))
}

fn drawn(scene: &Scene3D) -> Vec<[u8; 4]> {
    let mut target = software();
    target.render_if_dirty(scene);
    target.pixels().to_vec()
}

fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

fn cube() -> Mesh {
    Mesh::new(Geometry::cuboid(1.0, 1.0, 1.0), Material::default())
}

fn sun(cast_shadow: bool) -> Light {
    Light {
        kind: LightKind::Directional { target: Some(Vec3::ZERO) },
        color: Vec3::splat(2.0),
        cast_shadow,
    }
}

/// A scene whose camera looks at the origin from +Z.
pub fn seen_from(distance: f32) -> (Scene3D, ObjectId) {
    let mut scene = Scene3D::default();
    let camera = scene.edit(|graph| graph.add(None, at(0.0, 0.0, distance), Camera::default()));
    (scene, camera)
}

#[test]
fn a_target_draws_only_when_its_scene_or_size_changed() {
    assert_eq!(Scene3D::default(), Scene3D::default());
    let (mut scene, _) = seen_from(3.0);
    let mesh = scene.edit(|graph| graph.add(None, at(0.0, 0.0, 0.0), cube()));
    let mut target = software();
    assert!(target.render_if_dirty(&scene));
    scene.edit(|graph| graph.set_transform(mesh, at(0.0, 0.0, 0.0)));
    target.set_bounds(Rect::new(9.0, 9.0, 64.0, 48.0), 1.0);
    assert!(!target.render_if_dirty(&scene));
    target.set_bounds(Rect::new(9.0, 9.0, 32.0, 48.0), 1.0);
    assert!(target.render_if_dirty(&scene));
    scene.edit(|graph| graph.set_visible(mesh, false));
    assert!(target.render_if_dirty(&scene));
    assert!(target.pixels().iter().all(|&pixel| pixel == [0; 4]));
}

#[test]
fn compositing_keeps_to_the_bounds_and_the_clip() {
    let (mut scene, _) = seen_from(0.7);
    scene.edit(|graph| graph.add(None, at(0.0, 0.0, 0.0), cube()));
    let (mut target, mut surface) =
        (SharedRenderTarget::new(Rect::new(2.0, 0.0, 4.0, 4.0)), FrameBuffer::new(8, 4));
    let before = surface.pixels().to_vec();
    target.render_if_dirty(&scene);
    target.composite_to_surface(&mut surface, Some(Rect::new(0.0, 0.0, 4.0, 4.0)));
    let changed: Vec<_> = (0..8).filter(|&x| surface.pixels()[x] != before[x]).collect();
    assert_eq!(changed, [2, 3]);
}

#[test]
fn a_matte_surface_in_uniform_light_shows_that_light() {
    // The white furnace: a surface that absorbs nothing must vanish into its surroundings.
    for (roughness, metalness) in [(1.0, 0.0), (0.2, 0.0), (1.0, 1.0), (0.5, 1.0)] {
        let (mut scene, _) = seen_from(3.0);
        scene.edit(|graph| {
            graph.set_surroundings(Surroundings::Uniform(linear_rgb([128; 3])));
            graph.set_tone_mapping(ToneMapping::None);
            let material = Material { roughness, metalness, ..Material::default() };
            graph.add(None, at(0.0, 0.0, 0.0), Mesh::new(Geometry::sphere(1.0, 16, 8), material));
        });
        let covered: Vec<_> = drawn(&scene).into_iter().filter(|pixel| pixel[3] == 255).collect();
        assert!(covered.len() > 500 && covered.iter().all(|pixel| pixel[0].abs_diff(128) <= 1));
    }
}

#[test]
fn one_changed_mesh_among_ten_thousand_uploads_only_itself() {
    let Some(mut gpu) = OnGpu::new() else { return };
    let (mut scene, _) = seen_from(300.0);
    let place = |index: usize, z| {
        at((index % 100) as f32 * 2.0 - 99.0, (index / 100) as f32 * 2.0 - 99.0, z)
    };
    let meshes: Vec<_> = scene.edit(|graph| {
        let sized = |index| Mesh {
            geometry: Geometry::cuboid(1.0, 1.0 + index as f32 / 1e4, 1.0),
            ..cube()
        };
        (0..10_000).map(|index| graph.add(None, place(index, 0.0), sized(index))).collect()
    });
    assert_eq!(gpu.draw(&scene).unwrap().draw_calls, 1);
    assert_eq!(gpu.draw(&scene), None);
    scene.edit(|graph| graph.set_transform(meshes[4321], place(4321, 1.0)));
    assert_eq!(
        gpu.draw(&scene),
        Some(SceneWork { bytes_uploaded: 64, draw_calls: 1, ..Default::default() })
    );
    scene.edit(|graph| graph.set_mesh(meshes[7], |mesh| &mut mesh.material.color, Vec3::X));
    assert_eq!(gpu.draw(&scene).unwrap().bytes_uploaded, 96);
}

#[test]
fn meshes_out_of_view_are_not_drawn() {
    let Some(mut gpu) = OnGpu::new() else { return };
    let (mut scene, _) = seen_from(5.0);
    scene.edit(|graph| {
        graph.add(None, at(0.0, 0.0, 0.0), cube());
        graph.add(
            None,
            at(50.0, 0.0, 0.0),
            Mesh { geometry: Geometry::sphere(1.0, 8, 8), ..cube() },
        );
        graph.add(None, at(0.0, 0.0, 9.0), Mesh { geometry: Geometry::plane(1.0, 1.0), ..cube() });
    });
    assert_eq!(gpu.draw(&scene).unwrap().draw_calls, 1);
}

#[test]
fn shadow_maps_are_redrawn_only_when_a_caster_or_a_light_moves() {
    let Some(mut gpu) = OnGpu::new() else { return };
    let (mut scene, camera) = seen_from(5.0);
    let (light, caster, bystander) = scene.edit(|graph| {
        let light = graph.add(None, at(1.0, 2.0, 3.0), sun(true));
        let bystander = graph.add(None, at(1.0, 0.0, 0.0), Mesh { cast_shadow: false, ..cube() });
        (light, graph.add(None, at(0.0, 0.0, 0.0), cube()), bystander)
    });
    let mut maps_after = |edit: &dyn Fn(&mut SceneGraph)| {
        scene.edit(edit);
        gpu.draw(&scene).unwrap().shadow_maps_drawn
    };
    assert_eq!(maps_after(&|_| {}), 1);
    assert_eq!(maps_after(&|graph| graph.set_transform(camera, at(0.0, 1.0, 6.0))), 0);
    assert_eq!(maps_after(&|graph| graph.set_transform(bystander, at(-9.0, 0.0, 0.0))), 0);
    assert_eq!(
        maps_after(&|graph| graph.set_mesh(caster, |mesh| &mut mesh.material.color, Vec3::X)),
        0
    );
    assert_eq!(
        maps_after(&|graph| graph.set_object(light, Light { color: Vec3::ONE, ..sun(true) })),
        0
    );
    assert_eq!(maps_after(&|graph| graph.set_transform(caster, at(0.0, 0.1, 0.0))), 1);
    assert_eq!(maps_after(&|graph| graph.set_transform(light, at(2.0, 2.0, 3.0))), 1);
}

/// An object as a test keeps it, to build the scene afresh from.
struct Described {
    parent: Option<usize>,
    transform: Affine3A,
    visible: bool,
    object: Object,
}

fn random_transform(rng: &mut fastrand::Rng) -> Affine3A {
    let mut vector = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
    let (scale, angles) = (vector(), vector() * 3.0);
    let rotation = Quat::from_euler(EulerRot::XYZ, angles.x, angles.y, angles.z);
    Affine3A::from_scale_rotation_translation(
        scale * 0.5 + scale.signum() * 0.6,
        rotation,
        vector() * 1.5,
    )
}

fn random_object(rng: &mut fastrand::Rng) -> Object {
    let color = Vec3::new(rng.f32(), rng.f32(), rng.f32());
    let geometry = match rng.u8(..6) {
        0 => return Object::Group,
        1 => Geometry::sphere(0.7, 12, 8),
        2 => Geometry::cylinder(0.2, 0.6, 1.0, 8),
        3 => Geometry::lines([[Vertex::at(color), Vertex::at(-color)]]),
        _ => Geometry::cuboid(0.5 + color.x, 0.5 + color.y, 0.5 + color.z),
    };
    let material = Material {
        color,
        opacity: 0.5,
        alpha_mode: if rng.u8(..4) == 0 {
            AlphaMode::Blend { depth_write: true }
        } else {
            AlphaMode::Opaque
        },
        roughness: 0.3 + rng.f32() * 0.7,
        metalness: rng.f32(),
        clearcoat: color.z * 2.0 - 1.0,
        clearcoat_roughness: 0.3 + color.y * 0.7,
        double_sided: rng.bool(),
        stroke_width: 3.0,
        ..Material::default()
    };
    let instance = |_| Instance::at([rng.f32() * 2.0, rng.f32(), rng.f32()]);
    let instances = (color.x < 0.2).then(|| (0..(color.y * 4.0) as usize).map(instance).collect());
    Mesh { cast_shadow: rng.bool(), instances, ..Mesh::new(geometry, material) }.into()
}

fn lit_scene() -> Scene3D {
    let (mut scene, _) = seen_from(6.0);
    scene.edit(|graph| graph.add(None, at(1.0, 2.0, 3.0), sun(true)));
    scene
}

fn build(described: &[Option<Described>]) -> Scene3D {
    let mut scene = lit_scene();
    let mut ids: Vec<Option<ObjectId>> = Vec::new();
    for item in described {
        ids.push(item.as_ref().map(|item| {
            let parent = item.parent.and_then(|parent| ids[parent]);
            let id = scene.edit(|graph| graph.add(parent, item.transform, item.object.clone()));
            scene.edit(|graph| graph.set_visible(id, item.visible));
            id
        }));
    }
    scene
}

#[test]
fn after_random_edits_a_frame_equals_a_fresh_one_and_the_backends_agree() {
    let mut rng = fastrand::Rng::with_seed(5);
    let (mut scene, mut target, mut gpu) = (lit_scene(), software(), OnGpu::new());
    let (mut described, mut ids) = (Vec::<Option<Described>>::new(), Vec::new());
    for round in 0..12 {
        for _ in 0..8 {
            let chosen = rng.choice(0..described.len()).filter(|&index| described[index].is_some());
            let (transform, object, action) =
                (random_transform(&mut rng), random_object(&mut rng), rng.u8(..10));
            scene.edit(|graph| {
                match (chosen.and_then(|index| Some((index, described[index].as_mut()?))), action) {
                    (Some((index, item)), 0..=1) => {
                        item.transform = transform;
                        graph.set_transform(ids[index], transform);
                    }
                    (Some((index, item)), 2..=3) => {
                        item.object = object.clone();
                        graph.set_object(ids[index], object);
                    }
                    (
                        Some((
                            index,
                            Described {
                                object: Object::Mesh(Mesh { instances: Some(all), .. }),
                                ..
                            },
                        )),
                        6..,
                    ) if !all.is_empty() => {
                        all[0] = Instance::at(transform.translation);
                        graph.set_instance(ids[index], 0, all[0]);
                    }
                    (Some((index, item)), 4) => {
                        item.visible = !item.visible;
                        graph.set_visible(ids[index], item.visible);
                    }
                    (Some((index, _)), 5) => {
                        graph.remove(ids[index]);
                        described[index] = None;
                        for later in index..described.len() {
                            let parent = described[later].as_ref().and_then(|item| item.parent);
                            if parent.is_some_and(|parent| described[parent].is_none()) {
                                described[later] = None;
                            }
                        }
                    }
                    _ => {
                        let parent = chosen.filter(|_| action > 7);
                        ids.push(graph.add(
                            parent.map(|parent| ids[parent]),
                            transform,
                            object.clone(),
                        ));
                        described.push(Some(Described {
                            parent,
                            transform,
                            visible: true,
                            object,
                        }));
                    }
                }
            });
        }
        target.render_if_dirty(&scene);
        let fresh = build(&described);
        assert!(target.pixels() == drawn(&fresh), "round {round}");
        let Some(gpu) = &mut gpu else { continue };
        gpu.draw(&scene);
        // Edges may differ by a sample, and the GPU takes derivatives over pairs of pixels.
        let differs =
            |(a, b): &(&[u8; 4], [u8; 4])| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 12);
        let pixels = gpu.pixels();
        let differing = target.pixels().iter().zip(pixels.iter().copied()).filter(differs).count();
        assert!(differing < pixels.len() / 50, "round {round}: {differing} pixels");
        if round % 4 == 3 {
            let mut anew = OnGpu::new().unwrap();
            anew.draw(&fresh);
            assert!(pixels == anew.pixels(), "round {round}");
        }
    }
}

#[test]
fn a_broken_transform_hides_its_object_alone() {
    let (mut scene, _) = seen_from(4.0);
    scene.edit(|graph| {
        graph.add(None, at(1.0, 2.0, 3.0), sun(true));
        graph.add(None, at(0.3, 0.2, 0.0), cube())
    });
    let alone = drawn(&scene);
    for scale in [0.0, f32::NAN, f32::INFINITY, 1e30] {
        scene.edit(|graph| {
            let parent =
                graph.add(None, Affine3A::from_scale(Vec3::new(2.0, scale, scale)), cube());
            graph.add(Some(parent), at(1.0, 0.0, 0.0), cube());
            graph.add(
                None,
                at(0.0, 0.0, 0.0),
                Mesh { geometry: Geometry::sphere(scale, 8, 8), ..cube() },
            );
        });
        assert!(drawn(&scene) == alone, "{scale}");
    }
}

#[test]
fn absurd_numbers_never_panic() {
    let mut rng = fastrand::Rng::with_seed(6);
    let (mut target, mut gpu) = (software(), OnGpu::new());
    let texture = Texture::new([2, 1], vec![[9; 4], [200; 4]], Encoding::Srgb).unwrap();
    for _ in 0..60 {
        let absurd =
            [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e20, 1e-30, 0.0, -1.0];
        let mut number =
            |sane: f32| if rng.u8(..8) == 0 { absurd[rng.usize(..absurd.len())] } else { sane };
        let mut scene = Scene3D::default();
        scene.edit(|graph| {
            graph.set_reporter(|_| {});
            let projection =
                Projection::Perspective { fov: number(50.0), aspect: Some(number(1.0)) };
            let camera = Camera {
                projection,
                near: number(0.1),
                far: number(50.0),
                target: Some(Vec3::X * number(0.0)),
            };
            graph.add(None, at(0.0, 0.0, number(3.0)), camera);
            graph.set_fog(Some(Fog {
                color: Vec3::splat(number(0.5)),
                near: number(1.0),
                far: number(9.0),
            }));
            let falloff = Falloff { distance: number(9.0), decay: number(2.0) };
            let kind = LightKind::Spot {
                falloff,
                target: Some(Vec3::ZERO),
                angle: number(0.5),
                penumbra: number(0.5),
            };
            let light =
                Light { kind, color: Vec3::splat(number(9.0)), cast_shadow: number(1.0) != 1.0 };
            graph.add(None, at(number(1.0), 2.0, 2.0), light);
            let corners = [[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]];
            let vertices = corners.map(|[x, y]| Vertex {
                uv: [number(x), y].into(),
                ..Vertex::at([number(x), y, number(0.0)])
            });
            let material = Material {
                color: Vec3::splat(number(1.0)),
                roughness: number(0.5),
                stroke_width: number(2.0),
                clearcoat: number(1.0),
                clearcoat_roughness: number(0.2),
                maps: Some(
                    Maps {
                        color: Some(texture.clone().into()),
                        normal: Some(texture.clone().into()),
                        ..Maps::default()
                    }
                    .into(),
                ),
                ..Material::default()
            };
            let shapes = [
                Geometry::triangles(vertices.to_vec(), vec![0, 1, 2]).unwrap(),
                Geometry::lines([[vertices[0], vertices[2]]]),
                Geometry::torus(number(1.0), number(0.2), 0, 5),
                Geometry::cylinder(number(0.5), number(0.5), number(1.0), 5),
            ];
            shapes.into_iter().for_each(|shape| {
                _ = graph.add(None, at(0.0, 0.0, 0.0), Mesh::new(shape, material.clone()))
            });
        });
        assert!(target.render_if_dirty(&scene));
        assert!(
            target
                .pixels()
                .iter()
                .all(|pixel| pixel[..3].iter().all(|&channel| channel <= pixel[3]))
        );
        gpu.iter_mut().for_each(|gpu| assert!(gpu.draw(&scene).is_some()));
    }
}

#[test]
fn picking_a_fine_sphere_finds_the_true_surface() {
    let mut scene = Scene3D::default();
    let sphere = Mesh::new(Geometry::sphere(2.0, 128, 64), Material::default());
    let instances = Some(vec![Instance::at([50.0, 0.0, 0.0]), Instance::at(Vec3::ZERO)]);
    let object =
        scene.edit(|graph| graph.add(None, at(0.0, 1.0, 0.0), Mesh { instances, ..sphere }));
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let outwards = (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize();
        let ray = Ray::between(Vec3::Y + outwards * 5.0, Vec3::Y);
        let hit = scene.read(|graph| graph.pick(ray)).unwrap();
        assert_eq!((hit.object, hit.instance), (object, Some(1)));
        assert!((hit.distance - 3.0).abs() < 0.005 && hit.normal.dot(outwards) > 0.999, "{hit:?}");
        assert_eq!(scene.read(|graph| graph.pick(Ray { length: 2.9, ..ray })), None);
    }
}
