//! Reads Prometheus's text format, version 0.0.4.

use std::collections::HashMap;

/// One line of samples.
#[derive(Debug, PartialEq)]
pub struct Metric {
    /// Its name and labels, as the endpoint wrote them.
    pub id: String,
    pub value: f64,
    /// Whether it only rises, until its process restarts.
    pub is_counter: bool,
}

/// The metrics in `text`. A line that is not one is left out.
pub fn parse(text: &str) -> Vec<Metric> {
    let (mut types, mut metrics) = (HashMap::new(), Vec::new());
    for line in text.lines().map(str::trim) {
        if let Some(comment) = line.strip_prefix('#') {
            if let ["TYPE", name, kind] = comment.split_whitespace().collect::<Vec<_>>()[..] {
                types.insert(name, kind);
            }
        } else if let Some((name, id, value)) = sample(line) {
            let family = |suffix| types.get(name.strip_suffix(suffix)?).copied();
            let mut families = ["_bucket", "_sum", "_count"].into_iter().filter_map(family);
            let is_counter = types.get(name) == Some(&"counter")
                || families.any(|kind| matches!(kind, "histogram" | "summary"));
            metrics.push(Metric { id: id.to_owned(), value, is_counter });
        }
    }
    metrics
}

/// Parts `name{label="…"} value timestamp` into its name, its name with its labels, and its value.
fn sample(line: &str) -> Option<(&str, &str, f64)> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | ':');
    let name = &line[..line.find(|c| !is_in_name(c)).filter(|&end| end > 0)?];
    // A label's value may hold braces, but nothing after the labels does.
    let has_labels = line[name.len()..].trim_start().starts_with('{');
    let (id, rest) = line.split_at(if has_labels { line.rfind('}')? + 1 } else { name.len() });
    let value = rest.strip_prefix([' ', '\t'])?.split_whitespace().next()?.parse().ok()?;
    Some((name, id, value))
}
