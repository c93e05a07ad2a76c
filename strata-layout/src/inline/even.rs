//! `text-wrap: balance` and `pretty` (CSS Text 4 §5.3). As in Chromium, the breaks are those with
//! the least sum of each line's squared slack and of some penalties.

use strata_style::types::TextWrapStyle;

use super::{Opportunity, Paragraph, Piece, PieceKind};
use crate::{Tree, units::STEP};

/// Chromium balances no more lines than this, and none after a forced break.
const MOST_BALANCED_LINES: usize = 6;
/// `pretty` looks only at this many of the last lines.
const PRETTY_LINES: usize = 4;
/// For a break in front of the last word.
const ORPHAN_PENALTY: f32 = 10_000.0;

/// A place where a line can start.
struct Candidate {
    piece: usize,
    /// Along one endless line: where the line before it ends, and where its own starts.
    before: f32,
    after: f32,
    /// The least score of the lines before it, and the candidate at which the last of them starts.
    score: f32,
    previous: usize,
}

/// The candidates among `pieces`, whose first is number `first`, and one for their end.
fn candidates(pieces: &[Piece], first: usize, indent: f32) -> Vec<Candidate> {
    let at = |piece, before, after| Candidate { piece, before, after, score: 0.0, previous: 0 };
    let (mut found, mut x, mut spaces) = (vec![at(first, 0.0, -indent)], 0.0, 0.0);
    for (index, piece) in pieces.iter().enumerate() {
        if index > 0 && piece.start == Opportunity::Soft {
            found.push(at(first + index, x, x + spaces));
        }
        match piece.kind {
            PieceKind::Space | PieceKind::Hanging => spaces += piece.width,
            PieceKind::Open | PieceKind::Close | PieceKind::Break => x += piece.width,
            _ => x += std::mem::take(&mut spaces) + piece.width,
        }
    }
    found.push(at(first + pieces.len(), x, x));
    found
}

/// Where the best lines end. `None` if some word fits on no line.
fn best_ends(all: &mut [Candidate], width: f32, size: f32, balances: bool) -> Option<Vec<usize>> {
    let last = all.len() - 1;
    let penalty = |index| if index + 1 == last { ORPHAN_PENALTY } else { 0.0 };
    for end in 1..=last {
        let slacks =
            (0..end).rev().map(|start| (start, width - (all[end].before - all[start].after)));
        let scores = slacks.take_while(|(_, slack)| *slack >= -STEP).map(|(start, slack)| {
            let own = if end == last && !balances { 4.0 * penalty(start) } else { slack * slack };
            (start, all[start].score + own)
        });
        let (previous, score) = scores.min_by(|a, b| a.1.total_cmp(&b.1))?;
        // Each line costs enough that fewer of them nearly always win.
        (all[end].previous, all[end].score) = (previous, score + penalty(end) + width * size);
    }
    let chain = std::iter::successors(Some(last), |&end| Some(all[end].previous));
    let mut ends: Vec<_> = chain.take_while(|&end| end > 0).map(|end| all[end].piece).collect();
    ends.reverse();
    Some(ends)
}

impl Tree {
    /// The pieces at which the lines end, or none where they are to be filled as usual.
    pub(super) fn even_lines(
        &self,
        slot: u32,
        paragraph: &mut Paragraph,
        width: f32,
        indent: f32,
    ) -> Vec<usize> {
        let is_obstacle = |piece: &Piece| matches!(piece.kind, PieceKind::Block | PieceKind::Float);
        if paragraph.pieces.iter().any(is_obstacle) {
            return Vec::new();
        }
        let balances = self.computed(slot).text_wrap_style() == TextWrapStyle::Balance;
        // The lines from `settled` on follow the latest forced break.
        let (mut ends, mut settled) = (Vec::new(), 0);
        while let start = ends.last().copied().unwrap_or(0)
            && start < paragraph.pieces.len()
        {
            let indent_at = |piece| if piece == 0 { indent } else { 0.0 };
            let end = self.fit(paragraph, start, width, indent_at(start), usize::MAX).end;
            ends.push(end);
            let (pieces, line) = (&paragraph.pieces, &paragraph.pieces[start..end]);
            if end < pieces.len() && !line.iter().any(|piece| piece.kind == PieceKind::Break) {
                continue;
            }
            let count = ends.len() - settled;
            let is_orphan = || matches!(&candidates(line, start, 0.0)[..], [_, end] if end.before < width / 3.0);
            let reset = match balances {
                true if settled == 0 && count <= MOST_BALANCED_LINES => count,
                false if is_orphan() => count.min(PRETTY_LINES),
                _ => 0,
            };
            if reset > 1 {
                let kept = ends.len() - reset;
                let first = kept.checked_sub(1).map_or(0, |line| ends[line]);
                let mut all = candidates(&pieces[first..end], first, indent_at(first));
                let best = best_ends(&mut all, width, self.text_style(slot).size, balances);
                if let Some(best) = best.filter(|best| best.len() == reset) {
                    ends[kept..].copy_from_slice(&best);
                }
            }
            settled = ends.len();
        }
        ends
    }
}
