//! Markup that mixes 2D and 3D. Its expansion raises no warning.

#![deny(warnings)]

use strata::prelude::*;

use super::mount;

#[component]
fn Rack(name: &'static str, load: Live<f32>, #[prop(default = 0.9)] limit: f32) -> View {
    let pinned = signal(false);
    rsx! {
        <!-- One card for each rack -->
        <div class="flex flex-col gap-2 rounded-xl bg-slate-900 p-4 text-white md:flex-row"
             class:ring-2={pinned} on:click={move |_| pinned.update(|p| *p = !*p)}>
            <h3 class="font-semibold">Rack: {name}</h3>
            <p class="font-mono text-xs">{load.get() * 100.0:.1}% of capacity</p>
            <div class="h-1 bg-sky-500" style:width={percent(load.get() * 100.0)} />
            {if load.get() > limit { <p class="text-rose-400">"Over the limit — shed load"</p> }}
            <Canvas3D class="h-40 w-full overflow-hidden rounded-lg">
                <PerspectiveCamera fov=50.0 position={[0.0, 3.0, 6.0]} target={[0.0, 0.0, 0.0]} />
                <DirectionalLight position={[4.0, 8.0, 4.0]} intensity=1.2 cast_shadow=true />
                <Mesh scale={[1.0, load.get(), 1.0]}>
                    <BoxGeometry width=2.4 height=2.0 depth=3.2 />
                    <StandardMaterial color="#334155" roughness=0.3 metalness=0.85 />
                </Mesh>
            </Canvas3D>
        </div>
    }
}

#[component]
fn Towers(heights: Live<Vec<f32>>) -> View3D {
    rsx! { {for height in heights.get() { <Mesh scale={[1.0, height, 1.0]}><BoxGeometry /> <BasicMaterial /></Mesh> }} }
}

#[test]
fn a_dashboard_card_follows_its_signal() {
    let load = signal(0.4);
    let view = rsx! {
        <Rack name="A1" load={load} />
        <Canvas3D>{if load.get() > 0.5 { <Towers heights={vec![load.get()]} /> }}</Canvas3D>
    };
    let mut app = mount(|| view);
    assert_eq!(app.text("#root"), "Rack: A140.0% of capacity");
    load.set(0.95);
    assert_eq!(app.text("#root"), "Rack: A195.0% of capacityOver the limit — shed load");
}
