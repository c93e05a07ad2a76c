//! A status bar in a transparent window. Clicks between its pills reach the desktop behind.

use std::time::Duration;

use strata::prelude::*;
use sysinfo::System;

#[component]
fn Pill(#[prop(attrs)] rest: Attrs, children: View) -> View {
    rsx! {
        <div class="flex h-9 items-center gap-2 rounded-full bg-slate-900/80 px-4 ring-1 ring-white/15 backdrop-blur-lg" {..rest}>
            {children}
        </div>
    }
}

#[component]
fn Level(label: &'static str, share: Live<f32>, class: Classes) -> View {
    rsx! {
        <span class="text-slate-400">{label}</span>
        <div class="h-1.5 w-16 overflow-hidden rounded-full bg-white/15">
            <div class="h-full rounded-full transition-[width] duration-500" class={class} style:width={percent(share.get() * 100.0)} />
        </div>
        <span class="w-9 text-right">{share.get() * 100.0:.0}%</span>
    }
}

#[component]
fn StatusBar() -> View {
    let (cpu, memory, details) = (signal(0.0), signal(0.0), stored(None));
    if let Ok(mut system) = System::new() {
        interval(Duration::from_secs(1), move || {
            system.refresh_cpu_usage();
            system.refresh_memory();
            cpu.set(system.global_cpu_usage() / 100.0);
            memory.set(system.used_memory() as f32 / system.total_memory().max(1) as f32);
        });
    }
    let levels = rsx! {
        <Pill><Level label="CPU" share={cpu} class="bg-sky-400" /></Pill>
        <Pill><Level label="Memory" share={memory} class="bg-violet-400" /></Pill>
    };
    let in_a_window = rsx! { <div class="grid h-screen place-content-center gap-3 bg-slate-950 text-sm text-white">{levels}</div> };
    let show_details = move || {
        let view = in_a_window.clone();
        if !details.get().is_some_and(|window: strata::window::WindowHandle| window.is_open()) {
            details.set(Some(Window::new().title("Levels").size(300, 140).open(|| view)));
        }
    };
    rsx! {
        <div class="flex h-screen items-center gap-3 px-2 text-sm text-white tabular-nums select-none">
            <Pill class="cursor-move font-semibold" on:pointerdown={|_| use_window().drag()}>Strata</Pill>
            <span class="flex-1" />
            {levels}
            <span class="flex-1" />
            <Pill class="gap-4">
                <button class="hover:text-sky-300" on:click={move |_| show_details()}>Pop out</button>
                <button class="hover:text-rose-300" on:click={|_| use_window().close()}>Quit</button>
            </Pill>
        </div>
    }
}

fn main() -> strata::Result<()> {
    let window = Window::new().title("Status bar").size(860, 48);
    window
        .transparent(true)
        .decorations(false)
        .always_on_top(true)
        .launch(|| rsx! { <StatusBar /> })
}
