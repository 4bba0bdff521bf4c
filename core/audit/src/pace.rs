//! How fast a game was played, and whether a person could have done so.

use std::ops::Range;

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

/// A warning if moves have no time, although no mark says why.
pub(crate) fn missing_times(log: &Log) -> Option<String> {
    let marks = log.marks();
    if marks.has(Mark::Bot) || marks.has(Mark::Foreign) {
        return None;
    }
    let is_untimed = |sitting: &Range<usize>| log.gaps()[sitting.clone()].iter().all(|&it| it == 0);
    let (untimed, least) = if log.is_timed() {
        (log.sittings().filter(is_untimed).map(|sitting| sitting.len()).sum(), SUSTAINED)
    } else {
        (log.len(), 2)
    };
    (untimed >= least)
        .then(|| format!("{untimed} moves have no time, as when a program has played them."))
}

/// A warning if the game is faster than any person.
pub(crate) fn too_fast(log: &Log) -> Option<String> {
    // Any run of moves holds a whole chunk of half its length. If every chunk alone is slow
    // enough for the run, as in nearly all play, the runs need not be looked at.
    let may_break = |&(length, most): &(usize, u64)| {
        let mut chunks = log.gaps().chunks_exact((length / 2).max(1));
        chunks.any(|chunk| length as u64 * 1000 > most * sum(chunk))
    };
    if !log.is_timed() || !log.header().game.pace_limit()?.bounds.iter().any(may_break) {
        return None;
    }
    Timing::of(log).warning()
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
        for sitting in log.sittings() {
            let gaps = &log.gaps()[sitting.clone()];
            let timed = gaps.iter().any(|&gap| gap > 0);
            let whole_seconds = timed && gaps.iter().all(|gap| gap % 1000 == 0);
            if whole_seconds {
                timing.resolution_ms = 1000;
            }
            let zero_is_unknown = !timed || foreign && !whole_seconds;
            let moves = sitting.filter_map(|index| log.move_at(index));
            timing.moves.extend(moves.filter(|step| step.gap_ms > 0 || !zero_is_unknown));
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

    fn warning(&self) -> Option<String> {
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
