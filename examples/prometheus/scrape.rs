//! Fetches the endpoint again and again, on a thread of its own.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use http_body_util::{BodyExt, Empty, Limited};
use hyper::{Uri, body::Bytes};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::TokioExecutor,
};
use strata::prelude::*;
use tokio::time::{MissedTickBehavior, timeout};

use super::{
    exposition::{self, Metric},
    rates::Rates,
};

const PATIENCE: Duration = Duration::from_secs(5);
const LARGEST_BODY: usize = 32 << 20;

type Failure = Box<dyn Error + Send + Sync>;

/// What one attempt found.
pub struct Scrape {
    /// In Unix seconds.
    pub time: f64,
    pub took: Duration,
    /// With counters as rates, or else why there are none.
    pub metrics: Result<Vec<Metric>, String>,
}

pub fn parse_url(text: &str) -> Result<Uri, String> {
    let url: Uri = text.parse().map_err(|why| format!("`{text}` is not a URL: {why}"))?;
    match url.scheme_str() {
        Some("http") => Ok(url),
        _ => Err(format!("`{text}` must start with http://")),
    }
}

/// Scrapes `url` once in every `period`, until the feed closes.
pub fn start(url: Uri, period: Duration, scrapes: Feed<Scrape>) {
    std::thread::spawn(move || {
        match tokio::runtime::Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => runtime.block_on(run(url, period, scrapes)),
            Err(why) => {
                let metrics = Err(why.to_string());
                _ = scrapes.send(Scrape { time: unix_now(), took: Duration::ZERO, metrics });
            }
        }
    });
}

async fn run(url: Uri, period: Duration, scrapes: Feed<Scrape>) {
    let client = Client::builder(TokioExecutor::new()).build_http();
    let (mut rates, mut previous) = (Rates::default(), Instant::now());
    let mut ticks = tokio::time::interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        if scrapes.is_closed() {
            return;
        }
        // Rates use the monotonic clock, which no one can set back.
        let (time, started) = (unix_now(), Instant::now());
        let seconds = (started - std::mem::replace(&mut previous, started)).as_secs_f64();
        let answer = timeout(PATIENCE, fetch(&client, url.clone())).await;
        let mut metrics = answer.unwrap_or_else(|_| Err("no answer in time".into())).map_err(cause);
        match &mut metrics {
            Ok(metrics) => rates.convert(metrics, seconds),
            // Nothing tells what the counters did meanwhile.
            Err(_) => rates = Rates::default(),
        }
        _ = scrapes.send_blocking(Scrape { time, took: started.elapsed(), metrics });
    }
}

async fn fetch(
    client: &Client<HttpConnector, Empty<Bytes>>,
    url: Uri,
) -> Result<Vec<Metric>, Failure> {
    let response = client.get(url).await?;
    if !response.status().is_success() {
        return Err(format!("HTTP {}", response.status()).into());
    }
    let body = Limited::new(response.into_body(), LARGEST_BODY).collect().await?.to_bytes();
    let metrics = exposition::parse(&String::from_utf8_lossy(&body));
    if metrics.is_empty() { Err("the answer holds no metrics".into()) } else { Ok(metrics) }
}

/// The innermost error, which is the one that says what happened.
fn cause(failure: Failure) -> String {
    let chain = std::iter::successors(Some(&*failure as &dyn Error), |&error| error.source());
    chain.last().map(ToString::to_string).unwrap_or_default()
}
