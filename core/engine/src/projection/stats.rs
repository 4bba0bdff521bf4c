//! Statistics.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::totals::{RECENT, RuleSetTotals};
use super::{Row, Summary, player_key};
use crate::{Kind, RuleSet};

/// Which games to count. Bots' games, and games with no move, are always left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatsQuery {
    /// Only this game.
    pub game: Option<Kind>,
    /// Only this player, in any letter case.
    pub player: Option<String>,
    /// Only the games that are [one's own](Summary::is_own).
    pub mine: bool,
}

impl StatsQuery {
    /// Whether `game` is one of those asked for.
    pub fn is_about(&self, game: &Summary) -> bool {
        self.game.is_none_or(|kind| kind == game.game)
            && (!self.mine || game.is_own())
            && self.player.as_ref().is_none_or(|name| player_key(name) == player_key(&game.player))
    }
}

/// Totals over finished and unfinished games alike.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many games there are.
    pub games: u64,
    /// How many are over.
    pub finished: u64,
    /// How many reached their goal.
    pub wins: u64,
    /// The highest score.
    pub best: u64,
    /// The moves of all of them.
    pub moves: u64,
    /// Their play time.
    pub ms: u64,
    /// The last 100 finished games, the oldest first.
    pub recent: Vec<Recent>,
    /// By game, then figure, then rising value.
    pub milestones: Vec<Milestone>,
    /// Each rule set that was played.
    pub rule_sets: Vec<RuleSetStats>,
}

/// A finished game, as a point of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recent {
    /// When it ended, in milliseconds since 1970.
    pub played: u64,
    /// Its score.
    pub score: u64,
    /// Whether it reached its goal.
    pub won: bool,
    /// Its day, if only that is known. See [`Summary::played_day`].
    pub day: Option<u64>,
}

/// How many games stand at one value of a [`Figure`](crate::Figure).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Milestone {
    /// The game that has the figure.
    pub game: Kind,
    /// The figure's name on screen.
    pub label: &'static str,
    /// Its value.
    pub value: u64,
    /// How many games have it.
    pub games: u64,
}

/// The totals of one rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSetStats {
    /// The rule set.
    pub rule_set: RuleSet,
    /// How many games it has.
    pub games: u64,
    /// How many are over.
    pub finished: u64,
    /// How many reached their goal.
    pub wins: u64,
    /// The game that ranks first among those with no mark but [`Mark::Seeded`](crate::Mark::Seeded).
    pub best: Option<Summary>,
}

/// Adds games up to [`Stats`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals(BTreeMap<RuleSet, RuleSetTotals>);

impl Totals {
    /// Counts one more game, if [`Summary::is_counted`].
    pub fn add(&mut self, row: &Row) {
        if row.summary.is_counted() {
            self.add_to(&row.summary.rule_set(), row);
        }
    }

    pub(super) fn add_to(&mut self, rule_set: &RuleSet, row: &Row) {
        match self.0.get_mut(rule_set) {
            Some(totals) => totals.add(row, rule_set.ranking()),
            None => self.0.entry(rule_set.clone()).or_default().add(row, rule_set.ranking()),
        }
    }

    pub(super) fn remove(&mut self, game: &Summary) -> Option<()> {
        let rule_set = game.rule_set();
        let totals = self.0.get_mut(&rule_set)?;
        totals.remove(game)?;
        if totals.games == 0 {
            self.0.remove(&rule_set);
        }
        Some(())
    }

    /// The statistics of one `game`, or of all.
    pub fn stats(&self, game: Option<Kind>) -> Stats {
        let mut stats = Stats::default();
        let mut recent = Vec::new();
        let mut milestones = BTreeMap::<_, u64>::new();
        let wanted = self.0.iter().filter(|(set, _)| game.is_none_or(|game| game == set.game()));
        for (rule_set, totals) in wanted {
            stats.games += totals.games;
            stats.finished += totals.finished;
            stats.wins += totals.wins;
            stats.best = stats.best.max(totals.top_score);
            stats.moves += totals.moves;
            stats.ms = stats.ms.saturating_add(totals.ms);
            recent.extend_from_slice(&totals.recent);
            for (&(figure, value), games) in &totals.milestones {
                *milestones.entry((rule_set.game(), figure, value)).or_default() += games;
            }
            stats.rule_sets.push(RuleSetStats {
                rule_set: rule_set.clone(),
                games: totals.games,
                finished: totals.finished,
                wins: totals.wins,
                best: totals.personal_best.games().next().cloned(),
            });
        }
        recent.sort_unstable();
        for last in &recent[recent.len().saturating_sub(RECENT)..] {
            stats.recent.push(Recent {
                played: last.played,
                score: last.score,
                won: last.won,
                day: last.day,
            });
        }
        for ((game, figure, value), games) in milestones {
            let label = game.figures()[figure].label;
            stats.milestones.push(Milestone { game, label, value, games });
        }
        stats
    }
}
