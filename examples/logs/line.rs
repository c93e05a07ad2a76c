//! A made-up log. Each line follows from its number, as a file's follows from its offset, so the
//! app holds none of them.

use std::{fmt::Write, ops::Range};

const SERVICES: [&str; 6] = ["gateway", "auth", "billing", "search", "scheduler", "storage"];
const PATHS: [&str; 5] = ["/api/orders", "/api/users", "/api/invoices", "/healthz", "/api/search"];
pub const LINES_PER_SECOND: u32 = 200;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Debug,
    Info,
    Warn,
    Error,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Debug, Self::Info, Self::Warn, Self::Error];

    pub fn name(self) -> &'static str {
        ["debug", "info", "warn", "error"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Line(pub u32);

impl Line {
    fn random(self, salt: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(u64::from(self.0) << 2 | salt)
    }

    pub fn time(self) -> String {
        let millis = u64::from(self.0) * 1000 / u64::from(LINES_PER_SECOND);
        let (minutes, seconds) = (millis / 60_000, millis / 1000 % 60);
        format!("{:02}:{:02}:{seconds:02}.{:03}", minutes / 60 % 24, minutes % 60, millis % 1000)
    }

    pub fn level(self) -> Level {
        match self.random(0).u8(..100) {
            0..30 => Level::Debug,
            30..90 => Level::Info,
            90..98 => Level::Warn,
            _ => Level::Error,
        }
    }

    pub fn service(self) -> &'static str {
        SERVICES[self.random(1).usize(..SERVICES.len())]
    }

    pub fn message(self) -> String {
        let mut text = String::new();
        self.write_message(&mut text);
        text
    }

    fn write_message(self, text: &mut String) {
        let mut random = self.random(2);
        let (path, id) = (PATHS[random.usize(..PATHS.len())], random.u32(1000..100_000));
        let (millis, node) = (random.u32(2..180), random.u8(1..25));
        _ = match (self.level(), random.bool()) {
            (Level::Debug, true) => write!(text, "cache hit for session {id:05x} on node-{node}"),
            (Level::Debug, false) => write!(text, "pool has {node} idle connections"),
            (Level::Info, true) => write!(text, "GET {path}/{id} 200 in {millis} ms"),
            (Level::Info, false) => write!(text, "job {id} finished on node-{node} in {millis} ms"),
            (Level::Warn, true) => write!(text, "slow query on {path} took {} ms", millis * 37),
            (Level::Warn, false) => write!(text, "retrying job {id}: node-{node} is busy"),
            (Level::Error, true) => {
                write!(text, "POST {path} 503: upstream timed out on node-{node}")
            }
            (Level::Error, false) => write!(text, "job {id} failed: connection reset by peer"),
        };
    }
}

#[derive(Clone, PartialEq)]
pub struct Filter {
    pub least: Level,
    /// In lower case. A line's service or message must hold each of them.
    pub words: Vec<String>,
}

impl Filter {
    pub fn admits_all(&self) -> bool {
        self.least == Level::Debug && self.words.is_empty()
    }

    pub fn scan(&self, numbers: Range<u32>) -> Vec<Line> {
        let mut text = String::new();
        let mut has_words = |line: Line| {
            line.service().clone_into(&mut text);
            text.push(' ');
            line.write_message(&mut text);
            text.make_ascii_lowercase();
            self.words.iter().all(|word| text.contains(word))
        };
        let lines = numbers.map(Line).filter(|line| line.level() >= self.least);
        lines.filter(|&line| self.words.is_empty() || has_words(line)).collect()
    }
}
