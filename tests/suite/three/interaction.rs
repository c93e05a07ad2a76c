//! Pointer events on meshes, orbiting, and pinned labels.

use std::time::Duration;

use strata::{
    event::Button,
    prelude::*,
    testing::{Backend, Harness},
};

use super::*;

fn click(app: &mut Harness, x: f32, y: f32) {
    drag(app, Button::Primary, [x, y], [x, y]);
}

fn drag(app: &mut Harness, button: Button, from: [f32; 2], to: [f32; 2]) {
    app.move_mouse(from[0], from[1]);
    app.mouse_down(button);
    app.move_mouse(to[0], to[1]);
    app.mouse_up(button);
}

#[track_caller]
fn assert_at(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 0.01), "{found} is not {expected:?}");
}

#[test]
fn a_click_reaches_the_nearest_mesh_and_bubbles() {
    let (log, hit) = (Log::default(), signal(None::<Hit>));
    let heard = log.clone();
    let (mut app, _) = stage(Backend::Software, move || {
        rsx! {
            <Group on:click={move |_| heard.push("group")}>
                <Mesh on:click={move |found| hit.set(Some(found))}><BoxGeometry width=4.0 height=4.0 depth=2.0 /></Mesh>
                <Mesh position={[2.0, 0.0, -5.0]} on:click={move |hit| { heard.push("behind"); hit.stop_propagation() }}>
                    <BoxGeometry width=4.0 />
                </Mesh>
            </Group>
        }
    });
    click(&mut app, 60.0, 48.0);
    log.expect_one("group");
    let found = hit.peek().unwrap();
    assert_at(found.point, [1.0, 0.2, 1.0]);
    assert_at(found.normal, [0.0, 0.0, 1.0]);
    assert!((found.distance - 9.0).abs() < 0.1 && found.instance.is_none());

    click(&mut app, 80.0, 50.0);
    log.expect_one("behind");
    click(&mut app, 5.0, 5.0);
    drag(&mut app, Button::Primary, [40.0, 50.0], [55.0, 50.0]);
    assert_eq!(log.take(), [""; 0]);
}

#[test]
fn hover_follows_instances_and_a_scene_that_moves_under_the_pointer() {
    let (log, height) = (Log::default(), signal(0.0));
    let heard = log.clone();
    let (mut app, _) = stage(Backend::Software, move || {
        rsx! {
            <Instances instances={[-1.0, 1.0].map(|x| Instance::at([x, 0.0, 0.0]))} position={[0.0, height.get(), 0.0]}
                       on:pointerenter={move |hit| heard.push(format!("enter {:?}", hit.instance))}
                       on:pointerleave={move |hit| heard.push(format!("leave {:?}", hit.instance))}>
                <BoxGeometry />
            </Instances>
        }
    });
    for x in [40.0, 41.0, 60.0] {
        app.move_mouse(x, 50.0);
        app.frame();
    }
    assert_eq!(log.take(), ["enter Some(0)", "leave Some(0)", "enter Some(1)"]);
    for (to, expected) in [(3.0, "leave Some(1)"), (0.0, "enter Some(1)")] {
        height.set(to);
        app.frame();
        log.expect_one(expected);
    }
    app.move_mouse(300.0, 50.0);
    app.frame();
    log.expect_one("leave Some(1)");
}

#[test]
fn a_mesh_that_flees_the_pointer_does_not_loop() {
    let hovered = signal(false);
    let (mut app, reports) = stage(Backend::Software, move || {
        rsx! {
            <Mesh visible={!hovered.get()} on:pointerenter={move |_| hovered.set(true)}
                  on:pointerleave={move |_| hovered.set(false)}><BoxGeometry /></Mesh>
        }
    });
    app.move_mouse(50.0, 50.0);
    app.settle();
    assert!(app.is_idle());
    assert_eq!(reports.take(), [""; 0]);
}

fn orbiting(pose: Signal<CameraPose>, focus: Signal<Option<&'static str>>) -> Harness {
    let view = move || {
        rsx! {
            <Canvas3D class="size-[100px] bg-black" tone_mapping="none">
                <PerspectiveCamera fov=90.0 />
                <OrbitControls pose={pose} focus={focus} max_distance=8.0 />
                <Card color="#ff0000" />
                <Group name="far" position={[40.0, 0.0, 0.0]}><Card color="#00ff00" /></Group>
            </Canvas3D>
        }
    };
    mount(Backend::Software, view).0
}

#[test]
fn dragging_orbits_and_pans_the_wheel_zooms_and_then_all_is_still() {
    let pose = signal(CameraPose::new([0.0, 0.0, 5.0], Vec3::ZERO));
    let mut app = orbiting(pose, signal(None));
    let rest = |app: &mut Harness| {
        app.advance(Duration::from_secs(2));
        app.frame();
        assert!(app.is_idle());
        pose.peek()
    };
    assert!(app.is_idle());
    drag(&mut app, Button::Primary, [50.0, 50.0], [25.0, 50.0]);
    app.advance(Duration::from_millis(40));
    assert!((0.5..4.9).contains(&pose.peek().position.x) && !app.is_idle());
    assert_at(rest(&mut app).position, [5.0, 0.0, 0.0]);

    drag(&mut app, Button::Secondary, [50.0, 50.0], [50.0, 60.0]);
    assert_at(rest(&mut app).target, [0.0, 1.0, 0.0]);
    app.wheel(0.0, 5000.0);
    assert_at(rest(&mut app).position, [8.0, 1.0, 0.0]);
}

#[test]
fn the_camera_follows_its_signal_and_flies_to_a_name() {
    let (pose, focus) = (signal(CameraPose::default()), signal(None));
    let mut app = orbiting(pose, focus);
    assert_eq!(color_at(&mut app, 0.0, 0.0), RED);
    pose.set(CameraPose::new([9.0, 0.0, 5.0], [9.0, 0.0, 0.0]));
    assert_eq!(color_at(&mut app, 0.0, 0.0), BLACK);
    focus.set(Some("far"));
    app.advance(Duration::from_secs(4));
    assert_at(pose.peek().target, [40.0, 0.0, 0.0]);
    assert_eq!([0.0, 2.0, 4.0].map(|x| color_at(&mut app, x, 0.0)), [GREEN, GREEN, BLACK]);
}

#[test]
fn fitting_frames_a_scene_that_the_camera_would_miss() {
    let (mut app, _) = stage(Backend::Software, || {
        rsx! {
            <OrbitControls fit />
            <Card color="#ff0000" position={[70.0, 0.0, 0.0]} />
        }
    });
    assert_eq!([0.0, 3.0, 4.0].map(|x| color_at(&mut app, x, 0.0)), [RED, RED, BLACK]);
    assert!(app.is_idle());
}

#[test]
fn a_label_follows_its_point_and_hides_with_it() {
    let (point, log) = (signal([2.0, 1.0, 0.0]), Log::default());
    let heard = log.clone();
    let (mut app, _) = stage(Backend::Software, move || {
        rsx! {
            <Mesh on:click={move |_| heard.push("mesh")}><PlaneGeometry width=2.0 height=2.0 /></Mesh>
            <Html position={point}><p id="plain" class="size-2" /></Html>
            <Html position={point} center occlude><p id="shy" class="size-2 bg-[#00ff00]" /></Html>
        }
    });
    assert_eq!(app.bounds("#plain"), Some(Rect::new(70.0, 40.0, 8.0, 8.0)));
    assert_eq!(app.bounds("#shy"), Some(Rect::new(66.0, 36.0, 8.0, 8.0)));
    assert_eq!(color_at(&mut app, 1.8, 1.2), GREEN);

    point.set([0.0, 0.0, -1.0]);
    assert_eq!([app.bounds("#plain").is_some(), app.bounds("#shy").is_some()], [true, false]);
    click(&mut app, 54.0, 54.0);
    click(&mut app, 45.0, 45.0);
    log.expect_one("mesh");
    point.set([0.0, 0.0, 11.0]);
    assert_eq!(app.bounds("#plain"), None);
}

#[test]
fn a_label_follows_the_padding_of_its_canvas() {
    let padded = signal(false);
    let (mut app, _) = mount(Backend::Software, move || {
        rsx! {
            <Canvas3D class="size-[100px]" class:pl-5={padded}>
                <PerspectiveCamera position={[0.0, 0.0, 5.0]} />
                <Html><p id="label">a</p></Html>
            </Canvas3D>
        }
    });
    padded.set(true);
    assert_eq!(app.bounds("#label").unwrap().x, 60.0);
}
