//! The table of the busiest processes.

use strata::prelude::*;

use crate::sampler::{Process, bytes};

#[component]
pub fn Processes(busiest: Live<Vec<Process>>) -> View {
    rsx! {
        <section class="flex min-h-0 flex-col overflow-hidden rounded-2xl bg-slate-900 ring-1 ring-white/10">
            <h2 class="px-5 pt-4 pb-2 font-medium">Busiest processes</h2>
            <div class="max-h-96 min-h-0 overflow-y-auto lg:max-h-none">
                <table class="w-full table-fixed text-right text-sm tabular-nums">
                    <thead class="sticky top-0 bg-slate-900 text-xs text-slate-400">
                        <tr class="*:py-2 *:font-medium">
                            <th class="pl-5 text-left">Name</th>
                            <th class="w-16">ID</th>
                            <th class="w-36">CPU</th>
                            <th class="w-28 pr-5">Memory</th>
                        </tr>
                    </thead>
                    <tbody>
                        {for process in busiest.get(), key = process.id { <Row process={process} /> }}
                    </tbody>
                </table>
            </div>
        </section>
    }
}

#[component]
fn Row(process: Live<Process>) -> View {
    let cpu = memo(move || process.with(|process| process.cpu));
    rsx! {
        <tr class="*:py-2 odd:bg-white/3 hover:bg-white/8">
            <td class="truncate pl-5 text-left">{process.get().name}</td>
            <td class="text-slate-500">{process.with(|process| process.id)}</td>
            <td>
                <div class="flex items-center justify-end gap-2">
                    <div class="h-1.5 w-14 overflow-hidden rounded-full bg-slate-800">
                        <div class="h-full bg-sky-400" style:width={percent(cpu.get().min(100.0))} />
                    </div>
                    <span class="w-13">{cpu:.1}%</span>
                </div>
            </td>
            <td class="pr-5 text-slate-300">{bytes(process.with(|process| process.memory) as f64)}</td>
        </tr>
    }
}
