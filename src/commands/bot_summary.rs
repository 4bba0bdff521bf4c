//! The results of a run of `bot`, taken together.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use tilereel_app::words::{counted, race_time};
use tilereel_engine::projection::Averages;
use tilereel_engine::{Outcome, Ranking, RuleSet};

use super::stats::tile_fields;
use crate::output::object;

pub(super) struct BotSummary {
    rule_set: RuleSet,
    games: Vec<Outcome>,
}

impl BotSummary {
    pub(super) fn new(rule_set: RuleSet) -> Self {
        Self { rule_set, games: Vec::new() }
    }

    pub(super) fn add(&mut self, game: Outcome) {
        self.games.push(game);
    }

    /// They have the names and forms that they have in `stats`.
    pub(super) fn fields(&self) -> Map<String, Value> {
        let (scores, times, count) = (self.scores(), self.times(), self.games.len() as u64);
        let (of_scores, of_times) = (averages(&scores), averages(&times));
        let tiles = self.reached().into_iter().map(|(tile, games)| tile_fields(tile, games, count));
        object(json!({
            "game": self.rule_set.game(),
            "options": self.rule_set.options(),
            "games": count,
            "wins": self.wins().count(),
            "moves": self.games.iter().map(|game| game.moves).sum::<u64>(),
            "best": scores.last(),
            "mean": of_scores.as_ref().map(Averages::mean),
            "median": of_scores.as_ref().map(Averages::median),
            "best_ms": times.first(),
            "mean_ms": of_times.as_ref().map(Averages::mean),
            "median_ms": of_times.as_ref().map(Averages::median),
            "tiles": tiles.collect::<Vec<_>>(),
        }))
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let (scores, times, reached) = (self.scores(), self.times(), self.reached());
        let games = counted(self.games.len() as u64, "game");
        let mut lines = vec![format!("{games} of {}, {} won.", self.rule_set, self.wins().count())];
        if let (Some(averages), Some(best)) = (averages(&scores), scores.last()) {
            let (mean, median) = (averages.mean().round(), averages.median().round());
            lines.push(format!("Score: mean {mean}, median {median}, best {best}."));
        }
        if let (Some(averages), Some(&best)) = (averages(&times), times.first()) {
            let median = race_time(averages.median().round() as u64);
            lines.push(format!("Time: median {median}, best {}.", race_time(best)));
        }
        if !reached.is_empty() {
            let shares = reached.iter().map(|(tile, games)| format!("{tile} in {games}"));
            lines.push(format!("Reached {} of them.", shares.collect::<Vec<_>>().join(", ")));
        }
        lines
    }

    fn wins(&self) -> impl Iterator<Item = &Outcome> {
        self.games.iter().filter(|game| game.won)
    }

    fn scores(&self) -> Vec<u64> {
        sorted(self.games.iter().map(|game| game.score))
    }

    /// The times of the races that were won. The bot takes no time over a turn.
    fn times(&self) -> Vec<u64> {
        let is_race = self.rule_set.ranking() == Ranking::Time;
        sorted(self.wins().map(|game| game.ms).filter(|&ms| is_race && ms > 0))
    }

    /// In a game of tiles: for each one that was a game's largest, how many games reached it.
    fn reached(&self) -> BTreeMap<u64, u64> {
        let figures = self.rule_set.game().figures();
        let Some(index) = figures.iter().position(|figure| figure.name == "largest") else {
            return BTreeMap::new();
        };
        let largest = sorted(self.games.iter().map(|game| game.figures[index]));
        let at_least = |tile: u64| largest.len() - largest.partition_point(|&other| other < tile);
        largest.iter().map(|&tile| (tile, at_least(tile) as u64)).collect()
    }
}

fn sorted(values: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut values: Vec<u64> = values.collect();
    values.sort_unstable();
    values
}

fn averages(sorted: &[u64]) -> Option<Averages> {
    Averages::of(&sorted.iter().map(|&value| (value, 1)).collect::<Vec<_>>())
}
