//! The running totals of one rule set.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::leaderboard::TopGames;
use super::{Row, Summary};
use crate::{Id, Mark, Ranking};

/// How many finished games are remembered one by one.
pub(super) const RECENT: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RuleSetTotals {
    pub(super) games: u64,
    pub(super) finished: u64,
    pub(super) wins: u64,
    pub(super) moves: u64,
    pub(super) ms: u64,
    pub(super) top_score: u64,
    /// How many games have `top_score`. When the last of them goes, the next best is not known.
    top_scorers: u64,
    /// Games by a figure's index and its value.
    pub(super) milestones: BTreeMap<(usize, u64), u64>,
    /// The oldest first.
    pub(super) recent: Vec<Finish>,
    pub(super) personal_best: TopGames,
}

/// A finished game. They sort from the earliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Finish {
    pub(super) played: u64,
    place: u64,
    id: Option<Id>,
    pub(super) score: u64,
    pub(super) won: bool,
    #[serde(default)]
    pub(super) day: Option<u64>,
}

impl RuleSetTotals {
    pub(super) fn add(&mut self, row: &Row, ranking: Ranking) {
        let outcome = &row.summary.outcome;
        self.games += 1;
        self.wins += u64::from(outcome.won);
        self.moves += outcome.moves;
        // A stranger's log may last for a billion years. Wrapping keeps `remove` exact.
        self.ms = self.ms.wrapping_add(outcome.ms);
        if outcome.score > self.top_score {
            (self.top_score, self.top_scorers) = (outcome.score, 0);
        }
        self.top_scorers += u64::from(outcome.score == self.top_score);
        for milestone in milestones(&row.summary) {
            *self.milestones.entry(milestone).or_default() += 1;
        }
        if outcome.over {
            self.add_finished(row, ranking);
        }
    }

    fn add_finished(&mut self, row: &Row, ranking: Ranking) {
        self.finished += 1;
        let ((played, place, id), outcome) = (row.age(), &row.summary.outcome);
        let day = row.summary.played_day();
        let finish = Finish { played, place, id, score: outcome.score, won: outcome.won, day };
        self.recent.insert(self.recent.partition_point(|other| *other < finish), finish);
        if self.recent.len() > RECENT {
            self.recent.remove(0);
        }
        if row.summary.marks.without(Mark::Seeded).is_empty() && !row.summary.is_doubtful(ranking) {
            self.personal_best.offer(row, ranking, 1);
        }
    }

    /// Takes back an unfinished game. `None` if what is left cannot be told without the rest.
    pub(super) fn remove(&mut self, game: &Summary) -> Option<()> {
        let outcome = &game.outcome;
        self.games = self.games.checked_sub(1)?;
        self.wins = self.wins.checked_sub(outcome.won.into())?;
        self.moves = self.moves.checked_sub(outcome.moves)?;
        self.ms = self.ms.wrapping_sub(outcome.ms);
        self.top_scorers =
            self.top_scorers.checked_sub((outcome.score == self.top_score).into())?;
        for milestone in milestones(game) {
            let games = self.milestones.remove(&milestone)?;
            self.milestones.extend((games > 1).then(|| (milestone, games - 1)));
        }
        (self.top_scorers > 0 || self.games == 0).then_some(())
    }
}

fn milestones(game: &Summary) -> impl Iterator<Item = (usize, u64)> {
    let figures = game.game.figures().iter().zip(&game.outcome.figures).enumerate();
    figures.filter_map(|(index, (figure, &value))| figure.milestone.then_some((index, value)))
}
