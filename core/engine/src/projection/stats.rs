//! Statistics.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::{Averages, Streaks, Summary, player_key};
use crate::options::excerpt;
use crate::tiles::RACE;
use crate::{Kind, Options, Outcome, Ranking, RuleSet, SetupError};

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
    /// Only the rule sets with these options, in any spelling. Once any is given, a race is left
    /// out unless its tile is given too.
    pub options: Options,
}

impl StatsQuery {
    /// Whether `game` is one of those asked for.
    pub fn is_about(&self, game: &Summary) -> bool {
        self.game.is_none_or(|kind| kind == game.game)
            && (!self.mine || game.is_own())
            && self.player.as_ref().is_none_or(|name| player_key(name) == player_key(&game.player))
            && (self.options.is_empty() || self.covers(&game.rule_set()))
    }

    /// Refuses an option that none of the games asked for has, or a value that it cannot have.
    pub fn check(&self) -> Result<(), SetupError> {
        let games = self.game.map_or_else(Kind::all, |game| vec![game]);
        for (name, given) in self.options.iter() {
            let specs = games.iter().flat_map(|game| game.options());
            let specs = specs.filter(|spec| spec.name == name && !spec.is_practice());
            if specs.clone().any(|spec| spec.domain.read(given).is_some()) {
                continue;
            }
            let mut domains: Vec<String> = specs.map(|spec| spec.domain.to_string()).collect();
            domains.dedup();
            return Err(SetupError(if domains.is_empty() {
                let games = self.game.map_or("games", Kind::name);
                format!("the statistics of {games} cannot be chosen by {name}")
            } else {
                let given = excerpt(&given.to_string());
                format!("{name} must be {}, not {given}", domains.join(", or "))
            }));
        }
        Ok(())
    }

    pub(super) fn covers(&self, rule_set: &RuleSet) -> bool {
        let may_race = self.options.is_empty() || self.options.get(RACE).is_some();
        self.game.is_none_or(|game| game == rule_set.game())
            && (may_race || rule_set.race().is_none())
            && self.options.iter().all(|(name, given)| rule_set.has_option(name, given))
    }
}

/// Totals over finished and unfinished games alike. All but [`practice`](Self::practice) is about
/// the games that were played from the start.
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
    /// Those among the games that [had an undo or a hint](Summary::is_assisted).
    pub assisted: Tally,
    /// The [forks and set-up positions](Summary::is_practice), which count nowhere else.
    pub practice: Tally,
    /// The scores of the finished games.
    pub scores: Option<Averages>,
    /// Each tile from 8 up to the largest.
    pub tiles: Vec<Reached>,
    /// The days of the daily games.
    pub dailies: Streaks,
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
    /// Its time, if it ranks by time, was won, and has times that can be believed.
    pub time: Option<u64>,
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
    /// Its forks and set-up positions, which count nowhere else.
    pub practice: Tally,
    /// The scores of its finished games.
    pub scores: Option<Averages>,
    /// The [times](Recent::time) of its games, if it ranks by time.
    pub times: Option<Averages>,
    /// Each tile from 8 up to the largest.
    pub tiles: Vec<Reached>,
    /// Its last 100 finished games, the oldest first.
    pub recent: Vec<Recent>,
}

impl RuleSetStats {
    /// The moving mean of its recent results, each point with the last game that is in it. A
    /// result is a score or, where the rule set ranks by time, a [time](Recent::time).
    ///
    /// Each mean is of ten games, or of a quarter of them while there are fewer than forty.
    pub fn trend(&self) -> Vec<(Recent, u64)> {
        let is_race = self.rule_set.ranking() == Ranking::Time;
        let result = |game: &Recent| Some((*game, if is_race { game.time? } else { game.score }));
        let results: Vec<(Recent, u64)> = self.recent.iter().filter_map(result).collect();
        let count = (results.len() / 4).clamp(1, 10);
        let point = |window: &[(Recent, u64)]| {
            let sum: u128 = window.iter().map(|&(_, result)| u128::from(result)).sum();
            (window[count - 1].0, ((sum + count as u128 / 2) / count as u128) as u64)
        };
        results.windows(count).map(point).collect()
    }
}

/// How many games of some sort there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// All of them.
    pub games: u64,
    /// Those that are over.
    pub finished: u64,
    /// Those that reached their goal.
    pub wins: u64,
}

impl Tally {
    pub(super) fn of(outcome: &Outcome) -> Self {
        Self { games: 1, finished: outcome.over.into(), wins: outcome.won.into() }
    }

    /// Takes back an unfinished game.
    pub(super) fn remove(&mut self, outcome: &Outcome) -> Option<()> {
        self.games = self.games.checked_sub(1)?;
        self.wins = self.wins.checked_sub(outcome.won.into())?;
        Some(())
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.games += more.games;
        self.finished += more.finished;
        self.wins += more.wins;
    }
}

/// How many games got as far as one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached {
    /// The tile.
    pub tile: u64,
    /// How many games have it, or a larger one.
    pub games: u64,
    /// How many games of tiles there are.
    pub out_of: u64,
}
