//! Plots what a Prometheus endpoint exposes, with counters as rates.
//!
//! ```sh
//! cargo run --release --example prometheus -- http://HOST:PORT/metrics
//! ```

mod app;
mod exposition;
mod rates;
mod scrape;

use std::{process::ExitCode, time::Duration};

use strata::prelude::*;

use app::Metrics;

fn main() -> ExitCode {
    let url = std::env::args().nth(1).ok_or_else(|| "usage: prometheus URL".to_owned());
    let run = |url| {
        let view = move || rsx! { <Metrics url={url} period={Duration::from_secs(1)} /> };
        Window::new()
            .title("Prometheus")
            .size(1200, 800)
            .launch(view)
            .map_err(|why| why.to_string())
    };
    match url.and_then(|url| scrape::parse_url(&url)).and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}
