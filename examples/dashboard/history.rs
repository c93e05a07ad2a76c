//! The last hour of samples, and its plots.

use strata::prelude::*;

use crate::{PERIOD, sampler::Sample};

/// Clones share their samples, so the sampling thread writes what the plots read.
#[derive(Clone)]
pub struct History {
    pub cpu: Series,
    pub memory: Series,
    pub received: Series,
    pub sent: Series,
    pub processes: Series,
}

impl History {
    pub fn new() -> Self {
        let hour = || Series::new((3600.0 / PERIOD.as_secs_f64()) as usize);
        Self { cpu: hour(), memory: hour(), received: hour(), sent: hour(), processes: hour() }
    }

    /// Appends a sample, and hands it on.
    pub fn record(&self, sample: Sample) -> Sample {
        self.cpu.push(sample.time, sample.cpu.into());
        self.memory.push(sample.time, sample.memory_used as f64);
        self.received.push(sample.time, sample.received);
        self.sent.push(sample.time, sample.sent);
        self.processes.push(sample.time, sample.processes as f64);
        sample
    }
}

/// They share a timeline, so they zoom, pan and show the cursor together.
#[component]
pub fn Plots(history: History) -> View {
    let (time, from_zero) = (timeline(None), Axis::linear().min(0.0));
    rsx! {
        <section class="grid gap-4 *:h-48 *:rounded-2xl *:bg-slate-900 *:px-4 *:pt-4 *:pb-2 *:ring-1 *:ring-white/10 lg:grid-cols-3">
            <Plot timeline={time} x={Axis::time()} y={from_zero.max(100.0).unit(Unit::PERCENT)}>
                <Trace series={history.cpu} label="Processor" kind={TraceKind::Area} class="text-sky-400" />
            </Plot>
            <Plot timeline={time} x={Axis::time()} y={from_zero.unit(Unit::BYTES)}>
                <Trace series={history.memory} label="Memory" kind={TraceKind::Area} class="text-violet-400" />
            </Plot>
            <Plot timeline={time} x={Axis::time()} y={from_zero.unit(Unit::BYTES_PER_SECOND)}>
                <Trace series={history.received} label="In" class="text-emerald-400" />
                <Trace series={history.sent} label="Out" class="text-amber-400" />
            </Plot>
        </section>
    }
}
