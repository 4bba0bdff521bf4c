//! The projections that are worth keeping.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fastest::RaceLeaderboards;
use super::leaderboard::TopGames;
use super::{LeaderboardQuery, Row, Stats, StatsQuery, Summary, Totals, player_key};
use crate::RuleSet;

/// How many players get totals of their own: the first to be seen.
const PLAYERS: usize = 32;

/// Ready answers to the usual queries. They grow only by a few bytes for each different result,
/// and for each day with a daily game.
///
/// Where it has no answer, give the games to [`Leaderboard`](super::Leaderboard) or [`Totals`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tables {
    leaderboards: BTreeMap<RuleSet, Leaderboards>,
    everyone: Totals,
    own: Totals,
    players: BTreeMap<String, Totals>,
}

/// Those of one rule set. Its races have no entry of their own, and are ranked in `tiles`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Leaderboards {
    unmarked: TopGames,
    all: TopGames,
    /// The first of the unmarked games that are one's own.
    own_best: TopGames,
    tiles: RaceLeaderboards,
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
        let (ranking, is_race) = (rule_set.ranking(), rule_set.race().is_some());
        let leaderboards = self.leaderboards.entry(rule_set.with_race(None)).or_default();
        if game.game.has_tiles() {
            leaderboards.tiles.add(row);
        }
        if game.outcome.over && !is_race {
            leaderboards.all.offer(row, ranking, Self::PLACES);
            if game.marks.is_empty() && !game.is_doubtful(ranking) {
                leaderboards.unmarked.offer(row, ranking, Self::PLACES);
                if game.is_own() {
                    leaderboards.own_best.offer(row, ranking, 1);
                }
            }
        }
    }

    /// The tables without the old `row` of a game whose new row has been added.
    ///
    /// `None` if that takes a new pass over all the games: the old row was finished, and so may
    /// have pushed others off a leaderboard, or it alone had the highest score, or the leaderboard
    /// of a race has run short.
    pub fn without(mut self, row: &Row) -> Option<Self> {
        let earlier = &row.summary;
        if earlier.outcome.over {
            return None;
        }
        if earlier.game.has_tiles() {
            self.leaderboards.get_mut(&earlier.rule_set().with_race(None))?.tiles.remove(row)?;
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
        if !Self::keeps(query) || query.rule_set.race().is_some() {
            return None;
        }
        let leaderboards = self.leaderboards.get(&query.rule_set);
        let top = leaderboards
            .map(|leaderboards| if query.all { &leaderboards.all } else { &leaderboards.unmarked });
        Some(top.into_iter().flat_map(TopGames::games).take(query.top).cloned().collect())
    }

    /// The places of the games on the leaderboard of a race, if it is one that is kept.
    pub fn race_places(&self, query: &LeaderboardQuery) -> Option<Vec<u64>> {
        let tile = query.rule_set.race().filter(|_| Self::keeps(query))?;
        let leaderboards = self.leaderboards.get(&query.rule_set.clone().with_race(None));
        let places = leaderboards.into_iter().flat_map(|it| it.tiles.places(tile, query.all));
        Some(places.take(query.top).collect())
    }

    /// The place of the first of one's own games on the main leaderboard of each race.
    pub fn fastest_places(&self) -> Vec<u64> {
        self.leaderboards.values().flat_map(|it| it.tiles.own_places()).collect()
    }

    fn keeps(query: &LeaderboardQuery) -> bool {
        query.seed.is_none() && !query.first_attempts && query.top <= Self::PLACES
    }

    /// The first of one's own games on each main leaderboard.
    pub fn bests(&self) -> impl Iterator<Item = &Summary> {
        self.leaderboards.values().filter_map(|leaderboards| leaderboards.own_best.games().next())
    }

    /// The statistics, if they are kept.
    pub fn stats(&self, query: &StatsQuery) -> Option<Stats> {
        match (&query.player, query.mine) {
            (None, false) => Some(self.everyone.stats(query)),
            (None, true) => Some(self.own.stats(query)),
            (Some(player), false) => Some(self.totals_of(&player_key(player))?.stats(query)),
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
