//! The headline figures.

use strata::prelude::*;

use crate::{
    history::History,
    sampler::{Sample, bytes},
};

#[component]
pub fn Cards(sample: Live<Sample>, history: History) -> View {
    rsx! {
        <section class="grid grid-cols-2 gap-4 lg:grid-cols-4">
            <Card title="Processor" class="text-sky-400" history={history.cpu}
                  figure={sample.with(|now| format!("{:.1}%", now.cpu))}
                  detail={sample.with(|now| format!("busiest core {:.0}%", now.cores.iter().fold(0.0, |most, load| load.max(most)) * 100.0))} />
            <Card title="Memory" class="text-violet-400" history={history.memory}
                  figure={sample.with(|now| bytes(now.memory_used as f64))}
                  detail={sample.with(|now| format!("of {}", bytes(now.memory_total as f64)))} />
            <Card title="Network" class="text-emerald-400" history={history.received}
                  figure={sample.with(|now| format!("{}/s", bytes(now.received)))}
                  detail={sample.with(|now| format!("in, {}/s out", bytes(now.sent)))} />
            <Card title="Processes" class="text-amber-400" history={history.processes}
                  figure={sample.with(|now| now.processes.to_string())}
                  detail={sample.with(|now| format!("{} busy", now.busiest.iter().filter(|process| process.cpu > 0.0).count()))} />
        </section>
    }
}

#[component]
fn Card(
    title: &'static str,
    figure: Live<String>,
    detail: Live<String>,
    history: Series,
    class: Classes,
) -> View {
    rsx! {
        <article class="overflow-hidden rounded-2xl bg-slate-900 pt-4 ring-1 ring-white/10" class={class}>
            <h2 class="px-5 text-xs font-medium tracking-wider uppercase">{title}</h2>
            <p class="flex items-baseline gap-2 px-5 pt-1 whitespace-nowrap tabular-nums">
                <span class="text-2xl font-semibold text-white">{figure}</span>
                <span class="truncate text-xs text-slate-400">{detail}</span>
            </p>
            <Sparkline series={history} kind={TraceKind::Area} class="mt-2 h-9 w-full" />
        </article>
    }
}
