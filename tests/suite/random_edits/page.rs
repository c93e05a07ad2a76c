//! A page of every feature, whose whole state is a few numbers.

use std::{io::Cursor, sync::LazyLock};

use strata::{prelude::*, three::Source};
use strata_style::compile::{Theme, class_list};

use crate::three::gltf::Gltf;

pub const KNOBS: usize = 40;

#[derive(Clone, Copy)]
pub struct Knobs(pub [Signal<u32>; KNOBS]);

const LOOKS: &str = "bg-white, bg-sky-200 hover:bg-rose-300, rounded-xl border-2 shadow-md, opacity-60, \
    bg-linear-to-r from-lime-300 to-sky-300, rotate-3, scale-90, blur-[1px], overflow-hidden rounded-full, \
    ring-2 ring-red-500 dark:ring-blue-500, p-2, text-base font-bold, text-right italic underline, \
    relative -top-3 z-10 bg-white/50 backdrop-blur-xs, mix-blend-multiply bg-amber-200, invisible, \
    transition bg-teal-200 translate-x-2, mask-b-from-40%, flex flex-wrap gap-1, grid grid-cols-2, \
    font-mono before:content-['#'], *:odd:bg-orange-200 has-checked:bg-green-300, @container *:@min-[90px]:pl-2";
const TEXTS: [&str; 6] =
    ["", "Pump 12", "flow 3.25 m³/s", "a line that has to wrap somewhere", "שלום abc", "0000"];

impl Knobs {
    fn of(self, knob: usize, choices: u32) -> u32 {
        self.0[knob].get() % choices
    }

    fn on(self, knob: usize) -> bool {
        self.of(knob, 3) > 0
    }

    fn share(self, knob: usize) -> f32 {
        self.of(knob, 1000) as f32 / 1000.0
    }

    fn text(self, knob: usize) -> &'static str {
        TEXTS[self.of(knob, 6) as usize]
    }

    fn color(self, knob: usize) -> Color {
        Color::rgb(self.of(knob, 256) as u8, 120, 255 - self.of(knob, 199) as u8)
    }

    fn look(self, knob: usize) -> Classes {
        static ALL: LazyLock<Vec<Classes>> = LazyLock::new(|| {
            LOOKS.split(", ").map(|look| class_list(look, &Theme::default()).unwrap()).collect()
        });
        ALL[self.of(knob, ALL.len() as u32) as usize]
    }

    /// Some of the numbers below 8, in some order.
    fn some(self, knob: usize) -> Vec<u32> {
        let mut random = fastrand::Rng::with_seed(self.of(knob, 1000).into());
        let mut keys: Vec<_> = (0..8).filter(|_| random.bool()).collect();
        random.shuffle(&mut keys);
        keys
    }
}

pub fn png(width: u32, height: u32, shade: u8) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(width, height, |x, y| {
        image::Rgb([shade, (9 * x) as u8, (9 * y) as u8])
    });
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[component]
pub fn Page(knobs: Knobs) -> View {
    let k = knobs;
    rsx! {
        <main class="grid grid-cols-4 gap-1 text-xs *:h-30 *:min-w-0 dark:bg-slate-500 dark:text-white">
            <div class={k.look(0)}><Flow k={k} /></div>
            <div id="scroller" class="overflow-auto" class={k.look(1)}>
                <h3 class="sticky top-0 bg-slate-300">{k.text(12)}</h3>
                <ol class="min-h-60 list-inside list-decimal">
                    {for key in k.some(13), key = *key { <li class="group">row <b class="group-hover:text-red-600">{key}</b></li> }}
                </ol>
            </div>
            <div class={k.look(2)}><Controls k={k} /></div>
            <div class={k.look(3)}><Pictures k={k} /></div>
            <div class="col-span-2" class={k.look(4)}><Scene k={k} /></div>
            <div class="col-span-2" class={k.look(5)}><Charts k={k} /></div>
            <div class={k.look(6)}>
                <Gauge class="h-16" value={f64::from(k.share(14))} range={0.0..=1.0} />
                <Heatmap class="h-8" values={k.some(15).into_iter().map(f64::from).collect::<Vec<_>>()} columns=3 />
            </div>
            <div class={k.look(7)}>
                <VirtualList class="h-28" count={k.of(16, 12) as usize} row={move |index| rsx! { <p>{index} {k.text(17)}</p> }} />
            </div>
            <div class="col-span-2" class={k.look(8)}><Hosts k={k} /></div>
        </main>
        <dialog class="fixed top-20 left-20 rounded bg-white/80 p-2 shadow-lg" open={!k.on(9)}>{k.text(10)}</dialog>
    }
}

#[component]
fn Flow(k: Knobs) -> View {
    let width = spring(move || 10.0 + k.of(18, 60) as f32);
    rsx! {
        {if k.on(19) { <span class="float-left size-4 bg-red-400" /> }}
        {k.text(20)} <em class={k.look(11)}>{k.text(21)}</em>
        <div class="h-1 bg-(--bar)" style:width={px(width.get())} style:--bar={k.color(22)} />
        <table><tbody>{for key in k.some(23).into_iter().take(2), key = *key {
            <tr><td class="border">{key}</td><td class="border">{k.text(12)}</td></tr>
        }}</tbody></table>
    }
}

#[component]
fn Controls(k: Knobs) -> View {
    rsx! {
        <input class="w-full border" value={k.text(24)} placeholder="Host" disabled={!k.on(25)}>
        <input type="checkbox" checked={k.on(26)}>
        <select value={k.of(27, 2)}><option value="0">Off</option><option value="1">{k.text(21)}</option></select>
        <input type="range" class="w-full" value={k.of(28, 100)}>
        <progress class="w-full" value={k.share(28)} />
        <details open={k.on(29)}><summary>More</summary><textarea class="w-full" value={k.text(20)} /></details>
    }
}

#[component]
fn Pictures(k: Knobs) -> View {
    rsx! {
        <img src={png(8 + k.of(30, 20), 16, k.of(30, 256) as u8)}>
        <svg class="size-8" viewBox="0 0 10 10" style:color={k.color(22)}>
            {for key in k.some(31), key = *key { <circle cx={key} cy="5" r={3.0 * k.share(32)} fill="currentColor" /> }}
        </svg>
        <Canvas2D class="h-12 w-full" draw={move |canvas| {
            canvas.stroke(&Path2D::new().arc(24.0, 24.0, 18.0, 0.0, 6.0 * k.share(32)), StrokeStyle::new(3.0), canvas.color());
            canvas.text(k.text(17), 40.0, 24.0, TextStyle::CENTERED);
        }} />
    }
}

#[component]
fn Scene(k: Knobs) -> View {
    static MODEL: LazyLock<Source> = LazyLock::new(|| Gltf::animated().glb().into());
    rsx! {
        <Canvas3D class="h-28 w-full">
            <PerspectiveCamera position={[4.0 * k.share(33), 5.0, 9.0]} target={[0.0, 0.0, 0.0]} />
            <DirectionalLight position={[2.0, 6.0, 3.0]} cast_shadow={k.on(34)} />
            <Mesh position={[0.0, -1.1, 0.0]} cast_shadow=false><BoxGeometry width=12.0 height=0.1 depth=8.0 /><StandardMaterial /></Mesh>
            {for key in k.some(35), key = *key {
                <Mesh position={[1.3 * key.get() as f32 - 4.5, 0.0, 2.0]} outline={key.get() == k.of(36, 8)}>
                    <BoxGeometry height={0.5 + k.share(14)} /><StandardMaterial color={k.color(22)} />
                </Mesh>
            }}
            {if k.on(37) {
                <Model src={MODEL.clone()} animation="morph" time={k.share(38)}><Node name="left" color={k.color(36)} /></Model>
                <Html position={[0.0, 2.0, 0.0]} center>{k.text(10)}</Html>
            }}
        </Canvas3D>
    }
}

#[component]
fn Charts(k: Knobs) -> View {
    let series = Series::new(500);
    let filled = series.clone();
    effect(move || {
        filled.clear();
        filled.extend((0..k.of(39, 400)).map(|x| (x.into(), (f64::from(x) * 0.1).sin())));
    });
    rsx! {
        <Plot class="h-24">
            <Trace series={series} kind={[TraceKind::Line, TraceKind::Area, TraceKind::Step][k.of(29, 3) as usize]} />
            {if k.on(26) { <Threshold y={f64::from(k.share(18))} label="Limit" /> }}
        </Plot>
        <Sparkline series={series} class="h-4 w-full" />
    }
}

#[component]
fn Hosts(k: Knobs) -> View {
    let hosts = store::<u32, f64>();
    effect(move || {
        hosts.retain(|_, _| false);
        k.some(23).into_iter().for_each(|key| hosts.insert(key, f64::from(key * k.of(27, 9))));
    });
    let columns = vec![TableColumn::number("Load", Unit::NONE, |load: &f64| *load)];
    rsx! { <DataTable class="h-28" rows={hosts} columns={columns} /> }
}
