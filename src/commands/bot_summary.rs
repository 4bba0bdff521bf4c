//! The results of a run of `bot`, taken together.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use tilereel_app::words::{counted, race_time};
use tilereel_engine::{Outcome, Ranking, RuleSet};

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

    pub(super) fn fields(&self) -> Map<String, Value> {
        let (scores, times) = (self.scores(), self.times());
        object(json!({
            "game": self.rule_set.game(),
            "options": self.rule_set.options(),
            "games": self.games.len(),
            "wins": self.wins().count(),
            "moves": self.games.iter().map(|game| game.moves).sum::<u64>(),
            "best": scores.last(),
            "mean": mean(&scores),
            "median": median(&scores),
            "best_ms": times.first(),
            "median_ms": median(&times),
            "reached": self.reached(),
        }))
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let (scores, times, count) = (self.scores(), self.times(), self.games.len());
        let games = counted(count as u64, "game");
        let mut lines = vec![format!("{games} of {}, {} won.", self.rule_set, self.wins().count())];
        if let (Some(mean), Some(median), Some(best)) =
            (mean(&scores), median(&scores), scores.last())
        {
            lines.push(format!("Score: mean {mean}, median {median}, best {best}."));
        }
        if let (Some(median), Some(&best)) = (median(&times), times.first()) {
            lines.push(format!("Time: median {}, best {}.", race_time(median), race_time(best)));
        }
        if let Some(reached) = self.reached().filter(|reached| !reached.is_empty()) {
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
    fn reached(&self) -> Option<BTreeMap<u64, usize>> {
        let figures = self.rule_set.game().figures();
        let index = figures.iter().position(|figure| figure.name == "largest")?;
        let largest = sorted(self.games.iter().map(|game| game.figures[index]));
        let at_least = |tile: u64| largest.len() - largest.partition_point(|&other| other < tile);
        Some(largest.iter().map(|&tile| (tile, at_least(tile))).collect())
    }
}

fn sorted(values: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut values: Vec<u64> = values.collect();
    values.sort_unstable();
    values
}

fn mean(values: &[u64]) -> Option<u64> {
    let count = values.len() as u64;
    (values.iter().sum::<u64>() + count / 2).checked_div(count)
}

fn median(sorted: &[u64]) -> Option<u64> {
    let upper = *sorted.get(sorted.len() / 2)?;
    Some(upper.midpoint(sorted[(sorted.len() - 1) / 2]))
}
