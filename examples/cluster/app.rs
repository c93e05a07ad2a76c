//! The screen. The hall, the table and the plots share one store, one selection and one timeline.

use std::{sync::Arc, time::Duration};

use strata::prelude::*;

use super::simulation::{self, History, NODES_IN_RACK, RACKS_IN_ROW, ROWS, Vitals, place};

const LOAD_COLORS: ColorMap = ColorMap::TRAFFIC;
const SLOT_HEIGHT: f32 = 0.055;

#[derive(Clone)]
struct Host {
    index: usize,
    vitals: Vitals,
    history: Series,
}

fn name(node: usize) -> String {
    let [row, rack, slot] = place(node);
    format!("{}{:02}-u{:02}", char::from(b'a' + row as u8), rack + 1, slot + 1)
}

fn position(node: usize) -> Vec3 {
    let [row, rack, slot] = place(node).map(|part| part as f32);
    let (across, deep) = (rack - (RACKS_IN_ROW - 1) as f32 / 2.0, row - (ROWS - 1) as f32 / 2.0);
    Vec3::new(across, 0.15 + slot * SLOT_HEIGHT, deep * 3.0)
}

#[component]
pub fn Cluster(history: Arc<History>, snapshot: Live<Vec<Vitals>>) -> View {
    let (hosts, link) = (store::<usize, Host>(), reading(Duration::from_secs(2)));
    snapshot.peek_with(|all| {
        let host = |(index, &vitals)| {
            (index, Host { index, vitals, history: Series::clone(&history.nodes[index]) })
        };
        hosts.extend(all.iter().enumerate().map(host));
    });
    effect(move || {
        snapshot.with(|all| {
            for (index, &vitals) in all.iter().enumerate() {
                hosts.update(&index, |host| host.vitals = vitals);
            }
        });
        link.set(());
    });

    let (selected, hovered) = (signal(None::<usize>), signal(None::<usize>));
    let (search, time) = (signal(String::new()), timeline(simulation::MEMORY));
    let sort = signal(Some(Sort { column: 1, descending: true }));
    let columns = vec![
        TableColumn::text("Node", |host: &Host| name(host.index)).width(100.0),
        TableColumn::number("Load", Unit::RATIO, |host: &Host| host.vitals.load).width(80.0),
        TableColumn::number("Heat", "°C", |host: &Host| host.vitals.celsius).width(84.0),
        TableColumn::text("History", |_: &Host| String::new()).width(120.0).cell(|host| {
            rsx! {
                <Sparkline class="h-5 w-full" series={host.get().history} range={0.0..=1.0}
                           color={LOAD_COLORS.at(host.get().vitals.load)} />
            }
        }),
    ];
    let marked = move |node: Signal<Option<usize>>| {
        hosts.with(&node.get()?, |host| (name(host.index), host.history.clone()))
    };
    let card = classes!(
        "rounded-xl bg-white ring-1 ring-slate-900/10 dark:bg-slate-900 dark:ring-white/10"
    );
    let load_axis = Axis::linear().range(0.0..=1.0).unit(Unit::RATIO);
    let (mean, peak) = (history.mean.clone(), history.peak.clone());
    rsx! {
        <main class="flex h-screen flex-col gap-3 bg-slate-100 p-4 text-slate-900 dark:bg-slate-950 dark:text-slate-100">
            <header class="flex items-center gap-3">
                <h1 class="text-lg font-semibold">"10,000 nodes"</h1>
                <span class="rounded-full bg-amber-500/15 px-2 py-0.5 text-xs font-medium text-amber-700 dark:text-amber-300">
                    Simulated data
                </span>
                <HealthBadge health={link.health()} />
                <input bind:value={search} placeholder="Find a node" aria-label="Find a node" class={card}
                       class="ml-auto w-96 px-3 py-1 text-sm" />
            </header>
            <div class="flex min-h-0 grow gap-3">
                <div class="flex min-w-0 grow flex-col gap-3">
                    <div class={card} class="relative min-h-0 grow overflow-hidden">
                        <Hall hosts={hosts} selected={selected} hovered={hovered} time={time} />
                        <ColorLegend class="absolute bottom-3 left-3" colors={LOAD_COLORS} unit={Unit::RATIO} />
                    </div>
                    <div class="flex h-52 shrink-0 gap-3">
                        <Plot id="overall" class={card} class="flex-1 p-3" x={Axis::time()} y={load_axis} timeline={time} health={link.health()}>
                            <Trace series={mean} label="Mean load" kind={TraceKind::Area} />
                            <Trace series={peak} label="Peak" />
                        </Plot>
                        <Plot id="marked" class={card} class="flex-1 p-3" x={Axis::time()} y={load_axis} timeline={time} health={link.health()}>
                            <Threshold y=0.85 label="Overloaded" />
                            {if let Some((name, history)) = marked(selected) {
                                <Trace series={history} label={name} class="text-violet-500" kind={TraceKind::Area} />
                            } else if hovered.get().is_none() {
                                <p class="flex h-full items-center justify-center text-current/50">Select a node in the hall or the table</p>
                            }}
                            {if let Some((name, history)) = marked(hovered).filter(|_| hovered.get() != selected.get()) {
                                <Trace series={history} label={name} class="text-slate-400" />
                            }}
                        </Plot>
                    </div>
                    <Scrubber timeline={time} />
                </div>
                <DataTable class={card} class="w-96 shrink-0" rows={hosts} columns={columns} filter={search}
                           sort={sort} selected={selected} hovered={hovered} />
            </div>
        </main>
    }
}

#[component]
fn Hall(
    hosts: Store<usize, Host>,
    selected: Signal<Option<usize>>,
    hovered: Signal<Option<usize>>,
    time: Timeline,
) -> View {
    let inputs = move || (time.time(), selected.get(), hovered.get());
    let nodes = hosts.instances_with(inputs, |&(time, selected, hovered), &node, host| {
        let past = |time| untrack(|| host.history.value_at(time)).unwrap_or(f64::NAN);
        let instance = Instance::at(position(node));
        if [selected, hovered].contains(&Some(node)) {
            Instance { scale: Vec3::splat(1.25), ..instance.tinted("#7c3aed") }
        } else {
            instance.tinted(LOAD_COLORS.at(time.map_or(host.vitals.load, past)))
        }
    });
    let plinth = |rack| Instance::at(position(rack * NODES_IN_RACK).with_y(0.05));
    let plinths: Vec<_> = (0..ROWS * RACKS_IN_ROW).map(plinth).collect();
    rsx! {
        <Canvas3D id="hall" class="absolute inset-0 size-full" aria-label="The racks, coloured by load">
            <PerspectiveCamera fov=35.0 position={[17.0, 21.0, 33.0]} target={[0.0, -1.5, 1.0]} />
            <OrbitControls min_distance=2.0 max_distance=120.0 />
            <DirectionalLight position={[10.0, 20.0, 14.0]} intensity=0.8 />
            <Instances instances={plinths}>
                <BoxGeometry width=0.86 height=0.1 depth=1.06 />
                <StandardMaterial color="#475569" roughness=0.8 />
            </Instances>
            <Instances instances={nodes}
                       on:click={move |hit| selected.set(hit.instance)}
                       on:pointerenter={move |hit| hovered.set(hit.instance)}
                       on:pointerleave={move |_| hovered.set(None)}>
                <BoxGeometry width=0.76 height={SLOT_HEIGHT * 0.85} depth=0.96 />
                <StandardMaterial color="#ffffff" roughness=0.7 />
            </Instances>
            {if let Some(node) = hovered.get().or(selected.get()) {
                <Html position={position(node.get())}>
                    <p id="tag" class="pointer-events-none m-2 rounded-md bg-slate-900/90 px-2 py-1 text-xs whitespace-nowrap text-white tabular-nums">
                        {name(node.get())}: {hosts.with(&node.get(), |host| Unit::RATIO.display(time.sample(&host.history).unwrap_or(f64::NAN)))}
                    </p>
                </Html>
            }}
        </Canvas3D>
    }
}
