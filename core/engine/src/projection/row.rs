//! A summary among others.

use serde::{Deserialize, Serialize};

use super::Summary;
use crate::{Id, Ranking};

/// A game's summary, and its place in a collection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// Of two games with the same date, the one with the lower place is the earlier.
    pub place: u64,
    /// The game.
    pub summary: Summary,
}

/// Orders games from the earliest, without ties.
pub(super) type Age = (u64, u64, Option<Id>);

impl Row {
    /// The game of `summary` at `place`.
    pub fn new(place: u64, summary: Summary) -> Self {
        Self { place, summary }
    }

    pub(super) fn age(&self) -> Age {
        (self.summary.played.unwrap_or(0), self.place, self.summary.id)
    }

    /// Orders games from the best, without ties. `None` if this one does not rank.
    pub(super) fn standing(&self, ranking: Ranking) -> Option<(u64, Age)> {
        let outcome = &self.summary.outcome;
        let (ranks, shortfall) = match ranking {
            Ranking::Score => (outcome.over, u64::MAX - outcome.score),
            Ranking::Time => (outcome.over && outcome.won, self.time_to_rank_by(outcome.ms)),
        };
        ranks.then(|| (shortfall, self.age()))
    }

    /// A doubtful time ranks last. Only a leaderboard of all games shows it at all.
    pub(super) fn time_to_rank_by(&self, ms: u64) -> u64 {
        if self.summary.doubtful_time { u64::MAX } else { ms }
    }
}
