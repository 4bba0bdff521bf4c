//! Leaderboards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::row::Age;
use super::{Row, Summary, player_key};
use crate::tiles::RACE;
use crate::{Mark, Ranking, RuleSet};

/// Which leaderboard is wanted. Only finished games rank, and a tie goes to the earlier game.
///
/// The leaderboard of a [race](RuleSet::race) takes every game with its other options that reached its
/// tile, raced or not and finished or not, by the [time of that tile](Summary::split_ms).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeaderboardQuery {
    /// The rule set that its games were played in.
    pub rule_set: RuleSet,
    /// Only games of this seed. [`Mark::Seeded`] then does not count against them.
    pub seed: Option<String>,
    /// Only the attempt that each player started first, even if that one does not rank.
    ///
    /// A file can claim any date. So one's own games come before imported ones, and those go by
    /// when they [arrived](Summary::arrived).
    pub first_attempts: bool,
    /// Marked games too, races with a [doubtful time](Summary::doubtful_time), and daily games
    /// that were [started after their day](Summary::is_past_daily).
    pub all: bool,
    /// The most games to give.
    pub top: usize,
}

impl LeaderboardQuery {
    /// The top ten unmarked games of `rule_set`.
    pub fn new(rule_set: RuleSet) -> Self {
        Self { rule_set, seed: None, first_attempts: false, all: false, top: 10 }
    }

    fn allows(&self, game: &Summary) -> bool {
        let marks = if self.seed.is_some() { game.marks.without(Mark::Seeded) } else { game.marks };
        self.all
            || marks.is_empty()
                && !game.is_past_daily()
                && !game.is_doubtful(self.rule_set.ranking())
    }

    /// Orders games from the best, without ties. `None` if this one does not rank.
    fn standing(&self, row: &Row) -> Option<(u64, Age)> {
        match self.rule_set.race() {
            Some(tile) => Some((row.time_to_rank_by(row.summary.split_ms(tile)?), row.age())),
            None if row.summary.options.get(RACE).is_some() => None,
            None => row.standing(self.rule_set.ranking()),
        }
    }
}

/// Answers a [`LeaderboardQuery`] from the games that it is given one by one.
#[derive(Clone, Debug)]
pub struct Leaderboard {
    query: LeaderboardQuery,
    /// The rule set without any race. A race shows a seed's tiles too, and so is an attempt at it.
    unraced: RuleSet,
    /// Sorted and cut back to the top whenever there are twice as many as it needs.
    contenders: Vec<Row>,
    first_attempts: BTreeMap<String, Row>,
}

impl Leaderboard {
    /// A leaderboard without games.
    pub fn new(query: LeaderboardQuery) -> Self {
        let unraced = query.rule_set.clone().with_race(None);
        Self { query, unraced, contenders: Vec::new(), first_attempts: BTreeMap::new() }
    }

    /// Takes one more game into account.
    pub fn add(&mut self, row: &Row) {
        if !self.is_about(&row.summary) {
            return;
        }
        if !self.query.first_attempts {
            return self.enter(row);
        }
        if row.summary.is_past_daily() {
            return;
        }
        let start = |row: &Row| {
            let game = &row.summary;
            (game.arrived, game.started.or(game.played), row.age())
        };
        let player = player_key(&row.summary.player);
        if self.first_attempts.get(&player).is_none_or(|first| start(row) < start(first)) {
            self.first_attempts.insert(player, row.clone());
        }
    }

    /// The games that rank, the best first.
    pub fn finish(mut self) -> Vec<Summary> {
        for row in std::mem::take(&mut self.first_attempts).values() {
            self.enter(row);
        }
        self.keep_the_best();
        self.contenders.into_iter().map(|row| row.summary).collect()
    }

    fn is_about(&self, game: &Summary) -> bool {
        (self.query.seed.is_none() || self.query.seed == game.seed)
            && game.rule_set().with_race(None) == self.unraced
    }

    fn enter(&mut self, row: &Row) {
        if self.query.allows(&row.summary) && self.query.standing(row).is_some() {
            self.contenders.push(row.clone());
            if self.contenders.len() / 2 > self.query.top {
                self.keep_the_best();
            }
        }
    }

    fn keep_the_best(&mut self) {
        self.contenders.sort_by_cached_key(|row| self.query.standing(row));
        self.contenders.truncate(self.query.top);
    }
}

/// The best few games, the best first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TopGames(Vec<Row>);

impl TopGames {
    pub(super) fn offer(&mut self, row: &Row, ranking: Ranking, places: usize) {
        let standing = row.standing(ranking);
        let rank = self.0.partition_point(|other| other.standing(ranking) < standing);
        if standing.is_some() && rank < places {
            self.0.insert(rank, row.clone());
            self.0.truncate(places);
        }
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &Summary> {
        self.0.iter().map(|row| &row.summary)
    }
}
