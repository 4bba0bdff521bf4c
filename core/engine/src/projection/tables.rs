//! The projections that are worth keeping.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::leaderboard::TopGames;
use super::{LeaderboardQuery, Row, Stats, StatsQuery, Summary, Totals, player_key};
use crate::RuleSet;

/// How many players get totals of their own: the first to be seen.
const PLAYERS: usize = 32;

/// Ready answers to the usual queries, in a size that does not grow with the number of games.
///
/// Where it has no answer, give the games to [`Leaderboard`](super::Leaderboard) or [`Totals`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tables {
    leaderboards: BTreeMap<RuleSet, Leaderboards>,
    everyone: Totals,
    own: Totals,
    players: BTreeMap<String, Totals>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Leaderboards {
    unmarked: TopGames,
    all: TopGames,
    /// The first of the unmarked games that are one's own.
    own_best: TopGames,
}

impl Tables {
    /// How many places of each leaderboard are kept.
    pub const PLACES: usize = 100;

    /// Takes one more game into account.
    pub fn add(&mut self, row: &Row) {
        let game = &row.summary;
        let rule_set = game.rule_set();
        if game.is_counted() {
            self.everyone.add_to(&rule_set, row);
            if game.is_own() {
                self.own.add_to(&rule_set, row);
            }
            let player = player_key(&game.player);
            if self.knows(&player) {
                self.players.entry(player).or_default().add_to(&rule_set, row);
            }
        }
        if game.outcome.over {
            let ranking = rule_set.ranking();
            let leaderboards = self.leaderboards.entry(rule_set).or_default();
            leaderboards.all.offer(row, ranking, Self::PLACES);
            if game.marks.is_empty() && !game.is_doubtful(ranking) {
                leaderboards.unmarked.offer(row, ranking, Self::PLACES);
                if game.is_own() {
                    leaderboards.own_best.offer(row, ranking, 1);
                }
            }
        }
    }

    /// The tables without a game's `earlier` self, once its later self has been added.
    ///
    /// `None` if that takes a new pass over all the games: the earlier self was finished, and so
    /// may have pushed others off a board, or it alone had the highest score.
    pub fn without(mut self, earlier: &Summary) -> Option<Self> {
        if earlier.outcome.over {
            return None;
        }
        if earlier.is_counted() {
            self.everyone.remove(earlier)?;
            if earlier.is_own() {
                self.own.remove(earlier)?;
            }
            if let Some(totals) = self.players.get_mut(&player_key(&earlier.player)) {
                totals.remove(earlier)?;
            }
        }
        Some(self)
    }

    /// The leaderboard, if it is one that is kept.
    pub fn leaderboard(&self, query: &LeaderboardQuery) -> Option<Vec<Summary>> {
        if query.seed.is_some() || query.first_attempts || query.top > Self::PLACES {
            return None;
        }
        let leaderboards = self.leaderboards.get(&query.rule_set);
        let top = leaderboards
            .map(|leaderboards| if query.all { &leaderboards.all } else { &leaderboards.unmarked });
        Some(top.into_iter().flat_map(TopGames::games).take(query.top).cloned().collect())
    }

    /// The first of one's own games on each main leaderboard.
    pub fn bests(&self) -> impl Iterator<Item = &Summary> {
        self.leaderboards.values().filter_map(|leaderboards| leaderboards.own_best.games().next())
    }

    /// The statistics, if they are kept.
    pub fn stats(&self, query: &StatsQuery) -> Option<Stats> {
        match (&query.player, query.mine) {
            (None, false) => Some(self.everyone.stats(query.game)),
            (None, true) => Some(self.own.stats(query.game)),
            (Some(player), false) => Some(self.totals_of(&player_key(player))?.stats(query.game)),
            (Some(_), true) => None,
        }
    }

    /// Whether both give the same leaderboards.
    pub fn same_leaderboards(&self, other: &Self) -> bool {
        self.leaderboards == other.leaderboards
    }

    /// Whether both give the same statistics, wherever both give any.
    pub fn same_stats(&self, other: &Self) -> bool {
        let agree = |player: &String| {
            self.totals_of(player).zip(other.totals_of(player)).is_none_or(|(a, b)| a == b)
        };
        self.everyone == other.everyone
            && self.own == other.own
            && self.players.keys().chain(other.players.keys()).all(agree)
    }

    /// Whether every game of `player` so far, if any, was counted under that name.
    fn knows(&self, player: &str) -> bool {
        self.players.len() < PLAYERS || self.players.contains_key(player)
    }

    fn totals_of(&self, player: &str) -> Option<Totals> {
        self.knows(player).then(|| self.players.get(player).cloned().unwrap_or_default())
    }
}
