//! How fast a game was played, and whether a person could have done so.

use serde::Serialize;
use tilereel_engine::{Log, Mark, Move, PaceLimit};

/// A pace is sustained if it lasts for this many moves, or for all of a shorter game.
const SUSTAINED: usize = 50;

/// Moves a second, over 50 moves in a row. In blocks each step of an auto-repeat is a move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pace {
    /// The median of the game.
    pub typical: f64,
    /// The most.
    pub fastest: f64,
}

/// The moves of a log whose times are known.
pub(crate) struct Timing {
    moves: Vec<Move>,
    /// By how much a span of time may be off.
    resolution_ms: u64,
    limit: Option<PaceLimit>,
}

impl Timing {
    pub(crate) fn of(log: &Log) -> Self {
        let limit = log.header().game.pace_limit();
        let mut timing = Self { moves: Vec::new(), resolution_ms: 1, limit };
        let foreign = log.marks().has(Mark::Foreign);
        // An imported game may be continued, so each sitting can have a clock of its own kind.
        let mut start = 0;
        for end in crate::resumptions(log).chain([log.len()]) {
            let gaps = &log.gaps()[start..end];
            let timed = gaps.iter().any(|&gap| gap > 0);
            let whole_seconds = timed && gaps.iter().all(|gap| gap % 1000 == 0);
            if whole_seconds {
                timing.resolution_ms = 1000;
            }
            let zero_is_unknown = !timed || foreign && !whole_seconds;
            let sitting = (start..end).filter_map(|index| log.move_at(index));
            timing.moves.extend(sitting.filter(|step| step.gap_ms > 0 || !zero_is_unknown));
            start = end;
        }
        timing
    }

    pub(crate) fn pace(&self) -> Option<Pace> {
        let gaps = self.gaps_between(|_, code| code != Move::WAIT && code != Move::END);
        let length = SUSTAINED.min(gaps.len());
        let quickest = quickest(&gaps, length)?;
        let mut spans: Vec<u64> = gaps.chunks_exact(length).map(sum).collect();
        spans.sort_unstable();
        let rate = |span: u64| length as f64 * 1000.0 / span.max(self.resolution_ms) as f64;
        Some(Pace { typical: rate(spans[spans.len() / 2]), fastest: rate(quickest) })
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let PaceLimit { name, counts, bounds, .. } = self.limit?;
        let gaps = self.gaps_between(counts);
        bounds.iter().find_map(|&(length, most)| {
            let span = quickest(&gaps, length)?;
            (length as u64 * 1000 > most * (span + self.resolution_ms)).then(|| {
                format!(
                    "{length} {name} in a row took {:.2} s. No person keeps up more than {most} a \
                     second for so many.",
                    span as f64 / 1000.0
                )
            })
        })
    }

    /// The time from each move that counts to the next.
    fn gaps_between(&self, counts: fn(u8, u8) -> bool) -> Vec<u32> {
        let (mut before, mut waited) = (0, 0u32);
        let gap = |step: &Move| {
            waited = waited.saturating_add(step.gap_ms);
            counts(std::mem::replace(&mut before, step.code), step.code)
                .then(|| std::mem::take(&mut waited))
        };
        self.moves.iter().filter_map(gap).collect()
    }
}

fn sum(gaps: &[u32]) -> u64 {
    gaps.iter().copied().map(u64::from).sum()
}

/// The least time that `length` gaps in a row take.
fn quickest(gaps: &[u32], length: usize) -> Option<u64> {
    let mut span = sum(gaps.get(..length).filter(|first| !first.is_empty())?);
    let mut least = span;
    for (&leaving, &entering) in gaps.iter().zip(&gaps[length..]) {
        span = span + u64::from(entering) - u64::from(leaving);
        least = least.min(span);
    }
    Some(least)
}
