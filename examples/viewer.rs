//! Shows any glTF file, with its clips and its parts: `viewer FILE`, or drop one on the window.

use std::path::PathBuf;

use strata::{
    prelude::*,
    three::{ModelInfo, Source},
};

const SAMPLE: &[u8] = include_bytes!("assets/pump.gltf");

#[component]
fn Choice(chosen: Live<bool>, #[prop(attrs)] rest: Attrs, children: View) -> View {
    rsx! {
        <button class="block w-full truncate rounded-md px-2 py-1 text-left hover:bg-white/10"
                class:text-amber-400={chosen} {..rest}>{children}</button>
    }
}

#[component]
fn Heading(children: View) -> View {
    rsx! { <h2 class="mt-4 mb-1 px-2 text-xs font-semibold text-slate-400 uppercase">{children}</h2> }
}

/// Everything here starts afresh for each file.
#[component]
fn Viewer(file: Source) -> View {
    let (info, error) = (signal(None::<ModelInfo>), signal(None::<String>));
    let (clip, time, part) = (signal(None::<usize>), signal(0.0), signal(None::<String>));
    effect(move || {
        if clip.get().is_some() {
            time.set(0.0);
            on_frame(move |elapsed| time.update(|time| *time += elapsed.as_secs_f32()));
        }
    });
    // Models come in any unit, so the depth range follows the size.
    let radius =
        memo(move || info.with(|info| info.as_ref().map_or(1.0, |info| info.bounds.radius())));
    let clips = memo(move || info.get().map(|info| info.clips).unwrap_or_default());
    let parts = memo(move || info.get().map(|info| info.parts).unwrap_or_default());
    let ignored = memo(move || info.get().map(|info| info.ignored_extensions).unwrap_or_default());
    let toggle = move |name: Option<String>| {
        part.update(|part| *part = name.filter(|name| part.as_ref() != Some(name)))
    };
    let title = format!("{file:?}");
    rsx! {
        <aside class="w-60 shrink-0 overflow-y-auto bg-slate-950 p-3">
            <h1 class="px-2 font-semibold wrap-anywhere">{title}</h1>
            {if let Some(error) = error.get() { <p role="alert" class="mt-2 px-2 wrap-anywhere text-rose-400">{error}</p> }}
            {if info.with(Option::is_none) && error.with(Option::is_none) { <p class="mt-2 px-2 text-slate-400">"Loading…"</p> }}
            {for name in ignored.get() { <p class="mt-2 px-2 wrap-anywhere text-amber-400">Drawn without {name}</p> }}
            {if !clips.with(Vec::is_empty) { <Heading>Clips</Heading> }}
            {for (index, (name, seconds)) in clips.get().into_iter().enumerate() {
                <Choice chosen={clip.get() == Some(index)}
                        on:click={move |_| clip.update(|clip| *clip = Some(index).filter(|_| *clip != Some(index)))}>
                    {name.clone().unwrap_or_else(|| format!("Clip {index}"))}, {seconds:.1} s
                </Choice>
            }}
            {if !parts.with(Vec::is_empty) { <Heading>Parts</Heading> }}
            {for name in parts.get() {
                <Choice chosen={part.get().as_ref() == Some(&name)} on:click={move |_| toggle(Some(name.clone()))}>{name}</Choice>
            }}
        </aside>
        <Canvas3D class="h-full min-w-0 flex-1 bg-radial from-slate-700 to-slate-900">
            <PerspectiveCamera fov=35.0 position={[2.0, 1.5, 4.0]} near={radius.get() / 1e3} far={radius.get() * 1e3} />
            <OrbitControls fit focus={part} />
            <Model src={file} animation={clip} time={time}
                   on:load={move |loaded| info.set(Some(loaded))}
                   on:error={move |failure| error.set(Some(failure.to_string()))}
                   on:click={move |hit| toggle(hit.part)}>
                {if let Some(name) = part.get() { <Node name={name} outline /> }}
            </Model>
        </Canvas3D>
    }
}

fn viewer(path: Option<PathBuf>) -> View {
    let file = signal(path.map_or_else(|| SAMPLE.into(), Source::from));
    rsx! {
        <main class="flex h-screen text-sm text-slate-100"
              on:drop={move |event| event.paths.iter().take(1).for_each(|path| file.set(path.as_path().into()))}>
            {for file in [file.get()] { <Viewer file={file} /> }}
        </main>
    }
}

fn main() -> strata::Result<()> {
    let path = std::env::args_os().nth(1).map(PathBuf::from);
    Window::new().title("glTF viewer").size(1100, 700).launch(|| viewer(path))
}
