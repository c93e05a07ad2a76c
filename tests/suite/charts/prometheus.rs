//! The `prometheus` example, against servers that these tests start on loopback.

#[path = "../../../examples/prometheus"]
mod example {
    pub mod app;
    pub mod exposition;
    pub mod rates;
    pub mod scrape;
}

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use strata::{prelude::*, testing::Harness};

use super::keep;
use crate::support::left_out;
use example::{
    app::Metrics,
    exposition::{Metric, parse},
    rates::Rates,
    scrape::parse_url,
};

struct Exporter(Child);

impl Exporter {
    /// Returns once it listens, with the address that it logged. Port 0 takes a free one.
    fn start(port: u16) -> io::Result<(Self, SocketAddr)> {
        let mut exporter = Command::new("prometheus-node-exporter")
            .arg(format!("--web.listen-address=127.0.0.1:{port}"))
            .args(["--collector.disable-defaults", "--collector.cpu", "--collector.meminfo"])
            .stderr(Stdio::piped())
            .spawn()
            .map(Self)?;
        let mut log =
            BufReader::new(exporter.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let line =
            log.find(|line| line.contains("Listening on")).expect("the exporter did not start");
        // It would end at its next message if nothing read them.
        std::thread::spawn(move || log.count());
        let address = line.split_whitespace().find_map(|field| field.strip_prefix("address="));
        Ok((exporter, address.unwrap().parse().unwrap()))
    }
}

impl Drop for Exporter {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn watch(address: SocketAddr) -> Harness {
    let url = parse_url(&format!("http://{address}/metrics")).unwrap();
    let view = || rsx! { <Metrics url={url} period={Duration::from_millis(100)} /> };
    Harness::builder().size(1100, 720).mount(view).unwrap()
}

#[track_caller]
fn wait_until(app: &mut Harness, is_done: impl Fn(&mut Harness) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done(app) {
        assert!(Instant::now() < deadline, "still {}", app.text("header"));
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn it_follows_a_node_exporter_that_goes_away_and_comes_back() {
    let (exporter, address) = match Exporter::start(0) {
        Ok(started) => started,
        Err(why) => return left_out("the test with prometheus-node-exporter", why),
    };
    let mut app = watch(address);
    app.click("input[placeholder]");
    app.type_text("requests_total 200");
    let rate = |app: &mut Harness| {
        let cell = "[aria-rowindex='2'] [aria-colindex=2]";
        let text = if app.count(cell) == 1 { app.text(cell) } else { String::new() };
        text.strip_suffix(" /s")?.parse::<f64>().ok()
    };
    // The exporter counts the scrapes, which come ten times a second unless the machine is busy.
    let is_scraping = |app: &mut Harness| rate(app).is_some_and(|rate| rate > 0.0 && rate <= 12.0);
    wait_until(&mut app, is_scraping);
    assert_eq!((app.text("#health"), app.count("#overview [role=figure]")), ("Live".to_owned(), 3));
    app.click("[aria-rowindex='2']");

    drop(exporter);
    wait_until(&mut app, |app| app.text("#health").starts_with("Disconnected"));
    assert_eq!(rate(&mut app), None);
    assert!(app.text("#count").ends_with("(disconnected)"));

    let _exporter = Exporter::start(address.port()).unwrap();
    wait_until(&mut app, is_scraping);
    assert_eq!((app.text("#health"), app.count("[aria-selected=true]")), ("Live".to_owned(), 1));
    app.click("input[placeholder]");
    app.press("Control+a");
    app.type_text("bytes");
    keep(&mut app, "prometheus");
}

#[test]
fn an_answer_that_is_not_metrics_says_why() {
    let answers = [
        ("503 Service Unavailable", "HTTP 503 Service Unavailable"),
        ("200 OK", "the answer holds no metrics"),
    ];
    for (status, reason) in answers {
        let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let mut app = watch(server.local_addr().unwrap());
        let (mut client, _) = server.accept().unwrap();
        BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
        write!(client, "HTTP/1.1 {status}\r\ncontent-length: 6\r\n\r\n<html>").unwrap();
        wait_until(&mut app, |app| app.text("#health") != "Waiting");
        assert_eq!(app.text("#health"), format!("Disconnected: {reason}"));
    }
}

#[test]
fn the_text_format_is_read_with_its_types() {
    let text = "# HELP a_total What it is.\n# TYPE a_total counter\na_total{path=\"/} 1\",b=\"\\\"\"} 1e3 1395066363000\n\
                # TYPE wait summary\nwait{quantile=\"0.5\"} -Inf\nwait_count 4\n\nbare\t7\n<p> 1\nhalf{a=\"b\" 1\nno_value\n";
    let found = parse(text);
    let found: Vec<_> = found.iter().map(|m| (m.id.as_str(), m.value, m.is_counter)).collect();
    let expected = [
        ("a_total{path=\"/} 1\",b=\"\\\"\"}", 1000.0, true),
        ("wait{quantile=\"0.5\"}", f64::NEG_INFINITY, false),
        ("wait_count", 4.0, true),
        ("bare", 7.0, false),
    ];
    assert_eq!(found, expected);
    assert_eq!(parse_url("metrics").unwrap_err(), "`metrics` must start with http://");
}

#[test]
fn a_counter_becomes_a_rate_through_a_reset() {
    let mut rates = Rates::default();
    let [first, rest @ ..] = [100.0, 110.0, 110.0, 4.0, 10.0].map(|value| {
        let mut metrics = [Metric { id: "a".into(), value, is_counter: true }];
        rates.convert(&mut metrics, 2.0);
        metrics[0].value
    });
    assert!(first.is_nan());
    assert_eq!(rest, [5.0, 0.0, 2.0, 3.0]);
}
