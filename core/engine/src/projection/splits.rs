//! The splits of a game whose times are known, and are its own.

use super::Summary;
use crate::{Game, Log, Split};

impl Summary {
    /// The play time at which a tile first appeared, or at which so many lines were cleared.
    pub fn split_ms(&self, reached: u64) -> Option<u64> {
        self.splits.iter().find(|split| split.reached == reached).map(|split| split.ms)
    }
}

/// The splits of `game`, but for those that a fork repeats of its parent, and those whose time
/// is not known.
pub(super) fn known_splits(log: &Log, game: &Game) -> Vec<Split> {
    let ms_after = |moves: usize| log.gaps().iter().take(moves).copied().map(u64::from).sum();
    let repeated_ms: u64 = log.header().parent.map_or(0, |parent| ms_after(parent.at));
    let timed_ms: u64 = first_untimed_sitting(log).map_or(u64::MAX, ms_after);
    let mut splits = game.splits().to_vec();
    splits.retain(|split| repeated_ms < split.ms && split.ms < timed_ms);
    splits
}

/// How many moves come before the first sitting in which several were made, and no time passed.
fn first_untimed_sitting(log: &Log) -> Option<usize> {
    let is_untimed = |gaps: &[u32]| gaps.len() > 1 && gaps.iter().all(|&gap| gap == 0);
    log.sittings().find(|moves| is_untimed(&log.gaps()[moves.clone()])).map(|moves| moves.start)
}
