//! Strata's paint effects, one on each card.

use strata::prelude::*;

#[component]
fn Card(title: &'static str, class: Classes, children: View) -> View {
    rsx! {
        <figure class="overflow-hidden rounded-2xl bg-white shadow-sm ring-1 ring-slate-900/5">
            <div class="relative flex h-36 items-center justify-center gap-4 overflow-hidden bg-slate-50" class={class}>{children}</div>
            <figcaption class="px-4 py-2.5 text-sm font-medium text-slate-700">{title}</figcaption>
        </figure>
    }
}

/// Something with detail, for the effects that act on what lies behind or within.
#[component]
fn Scenery(class: Classes) -> View {
    rsx! {
        <svg class={class} viewBox="0 0 120 72" preserveAspectRatio="xMidYMid slice">
            <rect width="120" height="72" class="fill-sky-300" />
            <circle cx="84" cy="22" r="12" class="fill-amber-300" />
            <path d="M0 72 34 18 62 54 80 36 120 72Z" class="fill-indigo-700" />
            <path d="M0 60Q30 44 60 60T120 56V72H0Z" class="fill-emerald-500" />
        </svg>
    }
}

#[component]
fn Shapes() -> View {
    rsx! {
        <Card title="Borders and outlines" class="*:size-14">
            <div class="rounded-lg border-4 border-dashed border-sky-500" />
            <div class="rounded-full border-4 border-dotted border-rose-500" />
            <div class="rounded-tl-3xl rounded-br-3xl border-4 border-t-amber-400 border-r-emerald-400 border-b-sky-400 border-l-violet-400 outline-2 outline-offset-2 outline-slate-300" />
        </Card>
        <Card title="Shadows and rings" class="*:size-14 *:rounded-xl *:bg-white">
            <div class="shadow-xl shadow-indigo-500/50" />
            <div class="ring-4 ring-sky-400 ring-offset-2" />
            <div class="inset-shadow-sm inset-shadow-slate-500" />
        </Card>
        <Card title="Corner shapes" class="*:size-14 *:rounded-3xl *:bg-violet-500">
            <div class="corner-squircle" /> <div class="corner-bevel" /> <div class="corner-scoop" />
        </Card>
        <Card title="Gradients" class="*:size-16 *:rounded-full">
            <div class="bg-linear-45 from-cyan-400 to-fuchsia-600" />
            <div class="bg-radial-[at_30%_30%] from-white via-amber-400 to-rose-600" />
            <div class="bg-conic/decreasing from-violet-600 via-lime-300 to-violet-600" />
        </Card>
    }
}

#[component]
fn Lettering() -> View {
    rsx! {
        <Card title="Gradient text">
            <p class="bg-linear-to-r from-sky-500 to-pink-500 bg-clip-text text-5xl font-black text-transparent">Strata</p>
        </Card>
        <Card title="Stroked and shadowed text" class="text-4xl font-black">
            <p class="text-transparent text-stroke-2 text-stroke-indigo-600">Line</p>
            <p class="text-amber-400 text-shadow-lg text-shadow-rose-500/50">Glow</p>
        </Card>
        <Card title="Frosted text">
            <Scenery class="absolute size-full" />
            <p class="relative text-7xl font-black text-white/35 backdrop-blur-md backdrop-clip-text">Frost</p>
        </Card>
        <Card title="Transforms (point at them)" class="*:rounded-lg *:p-3 *:font-semibold *:text-white *:transition *:duration-500">
            <p class="-rotate-12 bg-sky-600 hover:rotate-12">Turn</p>
            <p class="skew-x-12 bg-emerald-600 hover:-skew-x-12">Skew</p>
            <p class="origin-bottom scale-75 bg-rose-600 hover:scale-125">Scale</p>
        </Card>
    }
}

#[component]
fn Layers() -> View {
    rsx! {
        <Card title="Filters" class="*:size-16 *:rounded-xl">
            <Scenery class="blur-xs" /> <Scenery class="sepia" /> <Scenery class="drop-shadow-lg drop-shadow-black/50 hue-rotate-90" />
        </Card>
        <Card title="Backdrop blur">
            <Scenery class="absolute size-full" />
            <div class="h-20 w-40 rotate-6 rounded-2xl bg-white/20 ring-1 ring-white/50 backdrop-blur-md" />
        </Card>
        <Card title="Blend modes" class="isolate gap-0! -space-x-8 *:size-20 *:rounded-full *:mix-blend-multiply">
            <div class="bg-cyan-300" /> <div class="bg-fuchsia-300" /> <div class="bg-yellow-300" />
        </Card>
        <Card title="A masked 3D canvas">
            <Canvas3D class="size-full mask-b-from-50% mask-b-to-90%">
                <PerspectiveCamera fov=40.0 position={[0.0, 0.0, 4.4]} />
                <Mesh rotation={[-0.7, 0.4, 0.0]}>
                    <TorusGeometry radial_segments=24 />
                    <StandardMaterial color="#f59e0b" roughness=0.3 metalness=0.7 />
                </Mesh>
            </Canvas3D>
        </Card>
    }
}

fn main() -> strata::Result<()> {
    Window::new().title("Gallery").size(1180, 640).launch(|| {
        rsx! {
            <main class="grid min-h-screen content-start gap-5 bg-slate-100 p-6 sm:grid-cols-2 lg:grid-cols-4">
                <Shapes /> <Lettering /> <Layers />
            </main>
        }
    })
}
