//! Many meshes, many instances, a large model, and the dashboard's scene.

use std::time::{Duration, Instant};

use serde_json::json;
use strata::{
    embed::Input,
    event::{Button, PointerType::Mouse},
    prelude::*,
};

use crate::{
    examples::towers::Towers,
    gltf::Gltf,
    screen::{FRAME, Screen, Target, milliseconds, point},
};

/// Separate meshes of one box and 8 materials, on so small a canvas that only the CPU's work counts.
pub fn meshes(target: &Target) {
    const COUNT: usize = 10_000;
    let depths: Vec<_> = (0..COUNT).map(|n| signal((n as f32).sin())).collect();
    let mut screen = Screen::new(target, [8, 8], || {
        rsx! {
            <Canvas3D class="size-2" environment="none">
                <PerspectiveCamera far=1000.0 position={[0.0, 0.0, 260.0]} />
                <AmbientLight intensity=0.5 />
                <DirectionalLight position={[1.0, 2.0, 3.0]} intensity=2.0 />
                {for (n, depth) in depths.iter().copied().enumerate() {
                    <Mesh position={[(n % 100 * 2) as f32 - 99.0, (n / 100 * 2) as f32 - 99.0, depth.get()]}>
                        <BoxGeometry />
                        <StandardMaterial color={ColorMap::VIRIDIS.at((n % 8) as f64 / 7.0)} roughness={0.2 + (n % 8) as f32 / 10.0} />
                    </Mesh>
                }}
            </Canvas3D>
        }
    });
    for moved in [COUNT / 100, COUNT] {
        for frame in 1..=45 {
            // The clock starts once the new places are written, as it does around three.js's `render`.
            for n in (0..moved).map(|k| (frame * moved + k) % COUNT) {
                depths[n].set((n as f32 + frame as f32 * 0.1).sin());
            }
            screen.frame(|_| ());
        }
        screen.report(&format!("10,000 meshes, {moved} moving"));
    }
}

/// Times a press at a new place. `before` changes the scene first.
fn report_picking(screen: &mut Screen, name: &str, hits: Signal<u32>, before: impl Fn(u32)) {
    let mut pick = |turn: u32| {
        screen.frame(|_| before(turn));
        point(&mut screen.app, 800.0 + turn as f32 * 13.0, 540.0);
        screen.app.update();
        let started = Instant::now();
        screen.app.input(Input::PointerDown(Mouse, Button::Primary));
        let elapsed = started.elapsed();
        screen.app.input(Input::PointerUp(Mouse, Button::Primary));
        elapsed
    };
    let mut times: Vec<_> = (0..11).map(&mut pick).collect();
    let first = milliseconds(times[0]);
    times.sort();
    let (median, hits) = (milliseconds(times[5]), hits.get());
    println!("picking {name}: {median:.3} ms, the first {first:.3}; {hits} of 11 hit");
}

pub fn instances(target: &Target) {
    const SIDE: usize = 317;
    let place = |n: usize, frame: u32| {
        let (x, z) = ((n % SIDE) as f32 - 158.0, (n / SIDE) as f32 - 158.0);
        let phase = ((n as u32 * 7 + frame) % 64) as f32 / 64.0;
        Instance { tint: Vec3::new(phase, 0.4, 1.0 - phase), ..Instance::at([x, phase * 2.0, z]) }
    };
    let list = signal((0..100_000).map(|n| place(n, 0)).collect::<InstanceList>());
    let change = |frame| {
        list.update(|list| list.iter_mut().enumerate().for_each(|(n, one)| *one = place(n, frame)))
    };
    let hits = signal(0);
    let mut screen = Screen::new(target, [1920, 1080], || {
        rsx! {
            <Canvas3D class="h-screen w-full bg-slate-950">
                <PerspectiveCamera position={[0.0, 260.0, 260.0]} target={[0.0, 0.0, 0.0]} />
                <DirectionalLight position={[1.0, 2.0, 3.0]} intensity=2.0 />
                <Instances instances={list} on:pointerdown={move |_| hits.update(|n| *n += 1)}>
                    <BoxGeometry width=0.9 depth=0.9 />
                    <StandardMaterial roughness=0.4 />
                </Instances>
            </Canvas3D>
        }
    });
    let deadline = Instant::now() + Duration::from_secs(5);
    for frame in (1..=240).take_while(|_| Instant::now() < deadline) {
        screen.frame(|_| change(frame));
    }
    let frames = screen.frames.len() as u32;
    screen.report("100,000 instances, all changing, at 1920x1080");
    println!("  {:.0} frames a second", screen.rate(frames, |_, frame| change(frame)));
    report_picking(&mut screen, "among them", hits, change);
}

/// A binary glTF file of a wavy sheet with about this many triangles.
fn sheet(triangles: u32) -> Vec<u8> {
    let side = (triangles / 2).isqrt() + 1;
    let corner = |n: u32| {
        let [x, y] = [n % side, n / side].map(|at| at as f32 / side as f32 * 2.0 - 1.0);
        [x, y, (x * 20.0).sin() * (y * 20.0).cos() * 0.03]
    };
    let cells = (0..side * (side - 1)).filter(|n| (n + 1) % side != 0);
    let indices = cells.flat_map(|n| [n, n + 1, n + side + 1, n, n + side + 1, n + side]);
    let indices: Vec<_> = indices.flat_map(u32::to_le_bytes).collect();
    let json = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [],
        "bufferViews": [],
        "buffers": [{ "byteLength": 0 }],
    });
    let mut model = Gltf { json, buffer: Vec::new() };
    model.floats("VEC3", &(0..side * side).map(corner).collect::<Vec<_>>());
    model.accessor("SCALAR", 5125, indices.len() / 4, &indices);
    model.glb()
}

pub fn model(target: &Target) {
    for triangles in [100_000, 1_000_000] {
        let (file, is_loaded, hits) = (sheet(triangles), signal(false), signal(0));
        let started = Instant::now();
        let mut screen = Screen::new(target, [1920, 1080], || {
            rsx! {
                <Canvas3D class="h-screen w-full">
                    <PerspectiveCamera position={[0.0, 0.0, 2.5]} />
                    <Model src={file} on:load={move |_| is_loaded.set(true)}
                           on:pointerdown={move |_| hits.update(|n| *n += 1)} />
                </Canvas3D>
            }
        });
        while !is_loaded.get() {
            std::thread::sleep(Duration::from_millis(1));
            screen.frame(|_| ());
        }
        let elapsed = milliseconds(started.elapsed());
        println!("a model of {triangles} triangles: {elapsed:.0} ms until loaded and drawn");
        report_picking(&mut screen, "in it", hits, |_| ());
    }
}

/// Drags the `dashboard` example's camera around 16 cores.
pub fn orbit(target: &Target) {
    let cores: Vec<_> = (0..16).map(|core| (core * 37 % 100) as f32 / 100.0).collect();
    let view = || rsx! { <div class="grid h-screen text-white"><Towers cores={cores} /></div> };
    let mut screen = Screen::new(target, [800, 600], view);
    point(&mut screen.app, 100.0, 300.0);
    screen.app.input(Input::PointerDown(Mouse, Button::Primary));
    for frame in 1..=120 {
        screen.frame(|app| {
            app.set_time(FRAME * frame);
            point(app, 100.0 + frame as f32 * 5.0, 300.0);
        });
    }
    screen.report("orbiting the dashboard's scene at 800x600");
}
