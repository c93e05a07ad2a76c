//! A digital twin: the named parts of a pumping station follow live values, under pinned labels.

use std::{f32::consts::TAU, thread, time::Duration};

use strata::prelude::*;

const STATION: &[u8] = include_bytes!("assets/pump.gltf");
const PARTS: [&str; 5] = ["motor", "fan", "pump", "valve", "tank"];
const ALARM_CELSIUS: f32 = 75.0;

/// What the plant's sensors read.
#[derive(Clone, Copy, PartialEq)]
struct Readings {
    rpm: f32,
    celsius: f32,
    /// From 0, shut, to 1.
    valve: f32,
    /// From 0, empty, to 1.
    level: f32,
}

impl Readings {
    /// Stands in for a real plant.
    fn at(seconds: f32) -> Self {
        let wave = |period: f32, phase: f32| 0.5 + 0.5 * (seconds / period * TAU + phase).sin();
        Self {
            rpm: 600.0 + 1200.0 * wave(20.0, 1.0),
            celsius: 48.0 + 36.0 * wave(20.0, 0.2),
            valve: wave(13.0, 0.5),
            level: 0.15 + 0.8 * wave(31.0, 0.3),
        }
    }
}

#[component]
fn Label(#[prop(into)] position: Vec3, name: &'static str, children: View) -> View3D {
    rsx! {
        <Html position={position} center occlude>
            <p class="pointer-events-none rounded-full bg-slate-950/80 px-3 py-1 text-xs tabular-nums ring-1 ring-white/15">
                <span class="text-slate-400">{name}</span> " " {children}
            </p>
        </Html>
    }
}

#[component]
fn Station(readings: Live<Readings>, chosen: Signal<Option<&'static str>>) -> View3D {
    // The fan is shown much slower than it runs, so that the eye can follow it.
    let fan_angle = signal(0.0);
    on_frame(move |elapsed| {
        let turn = readings.peek().rpm / 150.0 * elapsed.as_secs_f32();
        fan_angle.update(|angle| *angle = (*angle + turn) % TAU);
    });
    let glow = memo(move || ((readings.get().celsius - 60.0) / 25.0).clamp(0.0, 1.0));
    let hovered = signal(None);
    rsx! {
        <Model src={STATION}>
            <Node name="fan" rotation={[fan_angle.get(), 0.0, 0.0]} />
            <Node name="motor" emissive={Color::rgb((glow.get() * 190.0) as u8, (glow.get() * 40.0) as u8, 0)}>
                <Label name="Motor" position={[0.0, 1.1, 0.0]}>
                    {readings.get().rpm:.0} rpm, <span class:text-rose-400={readings.get().celsius > ALARM_CELSIUS}>{readings.get().celsius:.0} " °C"</span>
                </Label>
            </Node>
            <Node name="valve" rotation={[0.0, readings.get().valve * TAU, 0.0]}>
                <Label name="Valve" position={[0.0, 0.4, 0.0]}>{readings.get().valve * 100.0:.0}% open</Label>
            </Node>
            <Node name="water" scale={[1.0, readings.get().level, 1.0]} />
            <Node name="tank">
                <Label name="Tank" position={[0.0, 2.7, 0.0]}>{readings.get().level * 100.0:.0}% full</Label>
            </Node>
            {for part in PARTS {
                <Node name={part} outline={hovered.get() == Some(part)}
                      on:pointerenter={move |_| hovered.set(Some(part))}
                      on:pointerleave={move |_| hovered.set(None)}
                      on:click={move |_| chosen.set(Some(part))} />
            }}
        </Model>
    }
}

fn twin() -> View {
    let (readings, chosen) = (signal(Readings::at(0.0)), signal(None));
    let sender = readings.sender();
    thread::spawn(move || {
        for tick in (1..).take_while(|_| !sender.is_closed()) {
            thread::sleep(Duration::from_millis(50));
            sender.set(Readings::at(tick as f32 * 0.05));
        }
    });
    rsx! {
        <main class="relative h-screen bg-slate-900 text-slate-100">
            <Canvas3D class="absolute size-full">
                <PerspectiveCamera fov=30.0 position={[-5.0, 5.0, 10.0]} target={[0.0, 0.8, 0.0]} />
                <OrbitControls fit focus={chosen} min_distance=1.5 max_distance=30.0 />
                <DirectionalLight position={[-4.0, 8.0, 5.0]} intensity=1.8 cast_shadow />
                <Station readings={readings} chosen={chosen} />
            </Canvas3D>
            <nav class="absolute top-5 left-5 flex items-center gap-2 text-sm">
                <h1 class="mr-3 text-lg font-semibold">Pumping station</h1>
                {for part in [None].into_iter().chain(PARTS.map(Some)) {
                    <button class="rounded-full bg-white/10 px-3 py-1 capitalize hover:bg-white/20"
                            class:ring-1={chosen.get() == part} on:click={move |_| chosen.set(part)}>
                        {part.unwrap_or("all")}
                    </button>
                }}
            </nav>
        </main>
    }
}

fn main() -> strata::Result<()> {
    Window::new().title("Pumping station").size(1100, 700).launch(twin)
}
