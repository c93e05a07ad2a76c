//! Turns counters into rates.

use std::collections::HashMap;

use super::exposition::Metric;

/// The counters of the previous scrape.
#[derive(Default)]
pub struct Rates {
    previous: HashMap<String, f64>,
}

impl Rates {
    /// Replaces each counter by its rise for each second, or by NaN if it is new. `seconds` have
    /// passed since the last call.
    pub fn convert(&mut self, metrics: &mut [Metric], seconds: f64) {
        let previous = std::mem::take(&mut self.previous);
        for metric in metrics.iter_mut().filter(|metric| metric.is_counter) {
            self.previous.insert(metric.id.clone(), metric.value);
            metric.value = match previous.get(&metric.id) {
                // A counter that fell has started again from zero.
                Some(&before) if metric.value < before => metric.value / seconds,
                Some(&before) => (metric.value - before) / seconds,
                None => f64::NAN,
            };
        }
    }
}
