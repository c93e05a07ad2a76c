//! A tower for each core, as tall as its load.

use strata::prelude::*;

const SPACING: f32 = 1.7;
const TALLEST: f32 = 2.6;
/// From sky blue at rest, through violet, to rose at full load.
const HEAT: ColorMap =
    ColorMap::new(&[Color::rgb(14, 165, 233), Color::rgb(139, 92, 246), Color::rgb(244, 63, 94)]);

#[component]
pub fn Towers(cores: Live<Vec<f32>>) -> View {
    let count = cores.peek_with(Vec::len);
    let columns = (count as f32).sqrt().ceil().max(1.0) as usize;
    let rows = count.div_ceil(columns);
    let [width, depth] = [columns, rows].map(|count| count as f32 * SPACING + 0.5);
    let distance = 4.4 + width;
    let place = move |core: usize| {
        let centred = |at: usize, of: usize| (at as f32 - (of - 1) as f32 / 2.0) * SPACING;
        Vec3::new(centred(core % columns, columns), 0.0, centred(core / columns, rows))
    };
    let chosen = signal(None);
    rsx! {
        <section class="relative min-h-96 overflow-hidden rounded-2xl bg-radial-[at_50%_30%] from-slate-800 to-slate-900 ring-1 ring-white/10">
            <Canvas3D class="absolute size-full">
                <PerspectiveCamera fov=36.0 position={[distance * 0.6, distance * 0.62, distance]} target={[0.0, 1.3 - width * 0.14, 0.0]} />
                <OrbitControls />
                <DirectionalLight position={[-5.0, 9.0, 5.0]} intensity=2.4 cast_shadow=true />
                <Mesh position={[0.0, -0.1, 0.0]}>
                    <BoxGeometry width={width + 1.4} height=0.2 depth={depth + 1.4} />
                    <StandardMaterial color="#334155" roughness=0.8 />
                </Mesh>
                {for core in 0..count {
                    <Tower position={place(core)} load={cores.with(|loads| loads.get(core).copied().unwrap_or(0.0))}
                           label={(count <= 8 || chosen.get() == Some(core)).then_some(core)}
                           chosen={chosen.get() == Some(core)}
                           on:pick={move |()| chosen.update(|chosen| *chosen = Some(core).filter(|_| *chosen != Some(core)))} />
                }}
            </Canvas3D>
            <div class="pointer-events-none relative flex h-full flex-col justify-between px-5 py-4">
                <h2 class="font-medium">Load on each core</h2>
                <p class="text-xs text-slate-400">Drag to orbit, scroll to zoom, click a tower</p>
            </div>
        </section>
    }
}

#[component]
fn Tower(
    position: Vec3,
    load: Live<f32>,
    label: Live<Option<usize>>,
    chosen: Live<bool>,
    on_pick: Callback<()>,
) -> View3D {
    let height = memo(move || 0.12 + load.get() * TALLEST);
    let heat = memo(move || HEAT.at(load.get()));
    rsx! {
        <Group position={position}>
            <Mesh position={[0.0, 0.05, 0.0]}>
                <BoxGeometry width=1.25 height=0.1 depth=1.25 />
                <StandardMaterial color="#0f172a" roughness=0.4 metalness=0.6 />
            </Mesh>
            <Mesh position={[0.0, 0.1 + height.get() / 2.0, 0.0]} scale={[1.0, height.get(), 1.0]}
                  outline={chosen.get()} on:click={move |_| on_pick.call(())}>
                <BoxGeometry />
                <StandardMaterial color={heat} emissive={heat} emissive_intensity=0.08 roughness=0.35 metalness=0.2 />
            </Mesh>
            {if let Some(core) = label.get() {
                <Html position={[0.0, height.get() + 0.55, 0.0]} center>
                    <p class="pointer-events-none rounded-full bg-slate-950/80 px-2.5 py-1 text-xs whitespace-nowrap tabular-nums ring-1 ring-white/15">
                        <span class="text-slate-400">Core {core}</span> " " {load.get() * 100.0:.0}%
                    </p>
                </Html>
            }}
        </Group>
    }
}
