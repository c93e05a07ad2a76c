//! Reads the machine's state with sysinfo.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use sysinfo::{Networks, ProcessRefreshKind, ProcessesToUpdate, System};

const PROCESSES_SHOWN: usize = 30;

#[derive(Clone)]
pub struct Machine {
    pub system: String,
    pub processor: String,
}

#[derive(Clone, PartialEq)]
pub struct Process {
    pub id: u32,
    pub name: String,
    /// Percent of one core.
    pub cpu: f32,
    pub memory: u64,
}

#[derive(Clone)]
pub struct Sample {
    /// Unix time, in seconds.
    pub time: f64,
    pub uptime: u64,
    /// Percent.
    pub cpu: f32,
    /// Each core's load, from 0 to 1.
    pub cores: Vec<f32>,
    pub memory_used: u64,
    pub memory_total: u64,
    /// Bytes a second.
    pub received: f64,
    pub sent: f64,
    pub processes: usize,
    pub busiest: Vec<Process>,
}

pub struct Sampler {
    system: System,
    networks: Networks,
    last: Instant,
}

impl Sampler {
    /// Loads are differences between two readings, so this takes the first and waits a moment.
    pub fn new() -> Result<Self, sysinfo::Error> {
        let mut sampler = Self {
            system: System::new()?,
            networks: Networks::new_with_refreshed_list()?,
            last: Instant::now(),
        };
        sampler.sample();
        std::thread::sleep(sysinfo::MINIMUM_CPU_UPDATE_INTERVAL);
        Ok(sampler)
    }

    pub fn machine(&self) -> Machine {
        let cpus = self.system.cpus();
        let brand = cpus.first().map_or("", |cpu| cpu.brand().trim());
        Machine {
            system: System::long_os_version().unwrap_or_default(),
            processor: format!("{brand}, {} cores", cpus.len()),
        }
    }

    pub fn sample(&mut self) -> Sample {
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
        self.system.refresh_cpu_usage();
        self.system.refresh_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        self.networks.refresh(true);
        let seconds = std::mem::replace(&mut self.last, Instant::now()).elapsed().as_secs_f64();
        let rate = |bytes: fn(&sysinfo::NetworkData) -> u64| {
            self.networks.values().map(bytes).sum::<u64>() as f64 / seconds
        };

        let describe = |process: &sysinfo::Process| Process {
            id: process.pid().as_u32(),
            name: process.name().to_string_lossy().into_owned(),
            cpu: process.cpu_usage(),
            memory: process.memory(),
        };
        let mut busiest: Vec<_> = self.system.processes().values().map(describe).collect();
        busiest.sort_by(|a, b| {
            b.cpu.total_cmp(&a.cpu).then(b.memory.cmp(&a.memory)).then(a.id.cmp(&b.id))
        });
        busiest.truncate(PROCESSES_SHOWN);
        Sample {
            time: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64(),
            uptime: System::uptime().unwrap_or_default(),
            cpu: self.system.global_cpu_usage(),
            cores: self
                .system
                .cpus()
                .iter()
                .map(|cpu| (cpu.usage() / 100.0).clamp(0.0, 1.0))
                .collect(),
            memory_used: self.system.used_memory(),
            memory_total: self.system.total_memory(),
            received: rate(sysinfo::NetworkData::received),
            sent: rate(sysinfo::NetworkData::transmitted),
            processes: self.system.processes().len(),
            busiest,
        }
    }
}

/// `1536.0` is `1.5 KiB`.
pub fn bytes(amount: f64) -> String {
    let units = ["B", "KiB", "MiB", "GiB", "TiB"];
    let step = (amount.max(1.0).log(1024.0) as usize).min(units.len() - 1);
    format!("{:.*} {}", step.min(1), amount / 1024_f64.powi(step as i32), units[step])
}
