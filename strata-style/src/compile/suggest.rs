//! Finds what a misspelt name probably meant.

use std::cmp::Reverse;

/// The candidate that is fewest edits away, if it is near enough to be a slip.
pub(super) fn closest(name: &str, candidates: impl Iterator<Item = String>) -> Option<String> {
    let limit = (name.len() / 3).clamp(1, 3);
    let near = candidates
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= limit && candidate != name);
    let ranked = near.map(|candidate| {
        let shared_start = name.bytes().zip(candidate.bytes()).take_while(|(a, b)| a == b).count();
        (strsim::osa_distance(name, &candidate), Reverse(shared_start), candidate)
    });
    ranked.filter(|(distance, ..)| *distance <= limit).min().map(|(.., candidate)| candidate)
}
