//! Which of many games are worth comparing with the coach's players.

use std::collections::BTreeMap;

use tilereel_engine::projection::Summary;
use tilereel_engine::{Mark, RuleSet};

/// So many games are taken whatever they scored.
const FIRST: usize = 10;
/// After those, a game must be among this many best so far of its rule set.
const PLACES: usize = 3;

/// The comparison costs hundreds of times a replay, so it is kept for the scores that matter.
#[derive(Default)]
pub(crate) struct Shortlist {
    seen: usize,
    /// The highest first.
    best: BTreeMap<RuleSet, [u64; PLACES]>,
}

impl Shortlist {
    /// Whether to compare `game`, which is the next of the many.
    pub(crate) fn admits(&mut self, game: &Summary) -> bool {
        if game.marks.has(Mark::Bot) {
            return false;
        }
        self.seen += 1;
        let best = self.best.entry(game.rule_set()).or_default();
        if game.outcome.score <= best[PLACES - 1] {
            return self.seen <= FIRST;
        }
        best[PLACES - 1] = game.outcome.score;
        best.sort_by(|one, other| other.cmp(one));
        true
    }
}
