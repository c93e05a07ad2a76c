//! Made-up loads: waves of jobs that roll through the hall, noise, and a few nodes that run hot.

use std::{sync::Arc, time::Duration};

use strata::prelude::*;

pub const ROWS: usize = 10;
pub const RACKS_IN_ROW: usize = 25;
pub const NODES_IN_RACK: usize = 40;
pub const NODES: usize = ROWS * RACKS_IN_ROW * NODES_IN_RACK;
pub const PERIOD: Duration = Duration::from_millis(100);
/// The seconds that each history covers.
pub const MEMORY: f64 = 30.0;

/// A node's row, its rack within that, and its slot from the floor.
pub fn place(node: usize) -> [usize; 3] {
    let rack = node / NODES_IN_RACK;
    [rack / RACKS_IN_ROW, rack % RACKS_IN_ROW, node % NODES_IN_RACK]
}

/// The loads so far, from 0 to 1.
pub struct History {
    pub nodes: Vec<Series>,
    pub mean: Series,
    pub peak: Series,
}

#[derive(Clone, Copy)]
pub struct Vitals {
    pub load: f64,
    pub celsius: f64,
}

pub struct Simulation {
    history: Arc<History>,
    nodes: Vec<Vitals>,
    noise: Vec<f64>,
    random: fastrand::Rng,
    started: f64,
}

impl Simulation {
    pub fn new(now: f64) -> Self {
        let series = || Series::new((MEMORY / PERIOD.as_secs_f64()) as usize);
        let history = History {
            nodes: (0..NODES).map(|_| series()).collect(),
            mean: series(),
            peak: series(),
        };
        Self {
            history: Arc::new(history),
            nodes: vec![Vitals { load: 0.0, celsius: 50.0 }; NODES],
            noise: vec![0.0; NODES],
            random: fastrand::Rng::with_seed(1),
            started: now,
        }
    }

    pub fn history(&self) -> Arc<History> {
        self.history.clone()
    }

    /// Changes every node, and returns them all.
    pub fn step(&mut self, now: f64) -> Vec<Vitals> {
        let time = now - self.started;
        for (index, (node, noise)) in self.nodes.iter_mut().zip(&mut self.noise).enumerate() {
            let [row, rack, slot] = place(index).map(|part| part as f64);
            let wave =
                (rack * 0.25 - time * 0.5 + row * 0.6).sin() * (row * 0.5 + time * 0.2).cos();
            let runs_hot = (index + (time / 8.0) as usize * 131).is_multiple_of(397);
            *noise = *noise * 0.9 + (self.random.f64() - 0.5) * 0.08;
            let usual = 0.3 + 0.26 * wave + slot * 0.005 + 0.06 * (time * 0.4).sin();
            node.load =
                (if runs_hot { 0.92 + *noise * 0.3 } else { usual + *noise }).clamp(0.01, 1.0);
            node.celsius += (32.0 + 55.0 * node.load - node.celsius) * 0.05;
            self.history.nodes[index].push(now, node.load);
        }
        let loads = self.nodes.iter().map(|node| node.load);
        self.history.mean.push(now, loads.clone().sum::<f64>() / NODES as f64);
        self.history.peak.push(now, loads.fold(0.0, f64::max));
        self.nodes.clone()
    }
}
