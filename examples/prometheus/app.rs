//! The screen: a few plots for a node exporter, a table of every metric, and the chosen one's history.

use std::time::Duration;

use hyper::Uri;
use strata::prelude::*;

use super::{
    exposition::Metric,
    scrape::{self, Scrape},
};

/// The scrapes that each metric remembers.
const HISTORY: usize = 900;

#[derive(Clone)]
struct Tracked {
    id: String,
    unit: Unit,
    value: f64,
    history: Series,
    seen_at: f64,
}

#[derive(Clone)]
struct Overview {
    cpu: Series,
    memory: Series,
    took: Series,
}

#[component]
pub fn Metrics(url: Uri, period: Duration) -> View {
    let metrics = store::<String, Tracked>();
    let [cpu, memory, took] = [(); 3].map(|()| Series::new(HISTORY));
    let overview = Overview { cpu: cpu.clone(), memory: memory.clone(), took: took.clone() };
    let link = reading(3 * period);
    let scrapes = feed(16, move |scrape: Scrape| {
        record(&scrape, metrics, &overview, period);
        match scrape.metrics {
            Ok(found) => link.set(found.len()),
            Err(why) => link.disconnect(why),
        }
    });
    scrape::start(url.clone(), period, scrapes);

    let time = timeline(120.0 * period.as_secs_f64()).with_clock(period);
    let (search, selected) = (signal(String::new()), signal(None::<String>));
    let chosen = memo(move || {
        metrics.with(&selected.get()?, |metric| {
            (metric.id.clone(), metric.unit, metric.history.clone())
        })
    });
    let max_gap = 3.0 * period.as_secs_f64();
    let columns = vec![
        TableColumn::text("Metric", |metric: &Tracked| metric.id.clone()).width(620.0),
        TableColumn::number("Value", Unit::NONE, |metric: &Tracked| metric.value)
            .width(140.0)
            .cell(|metric| rsx! { {metric.with(|metric| metric.unit.display(metric.value))} }),
        TableColumn::text("History", |_: &Tracked| String::new()).width(220.0).cell(move |metric| {
            rsx! { <Sparkline class="h-5 w-full text-sky-500" series={metric.get().history} max_gap={max_gap} /> }
        }),
    ];
    let card = classes!(
        "rounded-xl bg-white p-3 ring-1 ring-slate-900/10 dark:bg-slate-900 dark:ring-white/10"
    );
    let from_zero = |unit| Axis::linear().min(0.0).unit(unit);
    let panels = [
        ("CPU busy", cpu, from_zero(Unit::RATIO), Color::rgb(14, 165, 233)),
        ("Memory in use", memory, from_zero(Unit::BYTES), Color::rgb(139, 92, 246)),
        ("Scrape time", took, from_zero(Unit::SECONDS), Color::rgb(16, 185, 129)),
    ];
    rsx! {
        <main class="flex h-screen flex-col gap-3 bg-slate-100 p-4 text-slate-900 dark:bg-slate-950 dark:text-slate-100">
            <header class="flex items-center gap-3">
                <h1 class="truncate text-lg font-semibold">{url}</h1>
                <HealthBadge id="health" health={link.health()} />
                <span id="count" class="text-sm whitespace-nowrap text-current/60">Metrics: {link}</span>
                <input bind:value={search} placeholder="Filter" aria-label="Filter"
                       class="ml-auto w-64 rounded-lg bg-white px-3 py-1 text-sm ring-1 ring-current/15 dark:bg-slate-900" />
            </header>
            <div id="overview" class="flex h-44 shrink-0 gap-3">
                {for (label, series, y, color) in panels.clone() {
                    {if !series.is_empty() {
                        <Plot class={card} class="flex-1" x={Axis::time()} y={y} timeline={time} health={link.health()}>
                            <Trace series={series.clone()} label={label} color={color} kind={TraceKind::Area} max_gap={max_gap} />
                        </Plot>
                    }}
                }}
            </div>
            <DataTable class="min-h-0 flex-1 rounded-xl ring-1 ring-slate-900/10 dark:ring-white/10"
                       rows={metrics} columns={columns} filter={search} selected={selected} />
            {if let Some((id, unit, history)) = chosen.get() {
                <Plot id="chosen" class={card} class="h-52 shrink-0" x={Axis::time()} y={Axis::linear().unit(unit.get())}
                      timeline={time} health={link.health()}>
                    <Trace series={history} label={id} max_gap={max_gap} />
                </Plot>
            }}
            <Scrubber timeline={time} />
        </main>
    }
}

fn record(scrape: &Scrape, metrics: Store<String, Tracked>, overview: &Overview, period: Duration) {
    let (time, found) = (scrape.time, scrape.metrics.as_deref().unwrap_or_default());
    for metric in found {
        if metrics.row(&metric.id).is_none() {
            let (id, history) = (metric.id.clone(), Series::new(HISTORY));
            let new =
                Tracked { id, unit: unit_of(metric), value: f64::NAN, history, seen_at: time };
            metrics.insert(metric.id.clone(), new);
        }
        metrics.update(&metric.id, |tracked| {
            (tracked.value, tracked.seen_at) = (metric.value, time);
            tracked.history.push(time, metric.value);
        });
    }
    // What this scrape lacks has no value, and is forgotten once its history would have scrolled by.
    for row in metrics.rows() {
        if row.with_value(|tracked| tracked.seen_at != time && !tracked.value.is_nan()) {
            row.update(|tracked| {
                tracked.value = f64::NAN;
                tracked.history.push(time, f64::NAN);
            });
        }
    }
    let oldest = time - HISTORY as f64 * period.as_secs_f64();
    metrics.retain(|_, tracked| tracked.seen_at >= oldest);

    let values = |start: &'static str, part: &'static str| {
        let matching = found.iter().filter(move |m| m.id.starts_with(start) && m.id.contains(part));
        matching.map(|metric| metric.value)
    };
    let idle: Vec<_> = values("node_cpu_seconds_total", "mode=\"idle\"").collect();
    if !idle.is_empty() {
        let busy = 1.0 - idle.iter().sum::<f64>() / idle.len() as f64;
        overview.cpu.push(time, busy.clamp(0.0, 1.0));
    }
    let mut memory =
        values("node_memory_MemTotal_bytes", "").zip(values("node_memory_MemAvailable_bytes", ""));
    overview.memory.extend(memory.next().map(|(total, free)| (time, total - free)));
    overview.took.push(time, if found.is_empty() { f64::NAN } else { scrape.took.as_secs_f64() });
}

/// By Prometheus's naming conventions.
fn unit_of(metric: &Metric) -> Unit {
    let name = metric.id.split('{').next().unwrap_or_default();
    match (metric.is_counter, name.trim_end_matches("_total").rsplit('_').next()) {
        (true, Some("bytes")) => Unit::BYTES_PER_SECOND,
        (true, _) => Unit::named("/s"),
        (false, Some("bytes")) => Unit::BYTES,
        (false, Some("seconds")) if !name.ends_with("time_seconds") => Unit::SECONDS,
        (false, Some("ratio")) => Unit::RATIO,
        (false, _) => Unit::NONE,
    }
}
