//! Which leaderboards a finished game competes on, and how well.

use serde_json::json;
use tilereel_engine::{Kind, Options, Ranking, RuleSet};
use tilereel_protocol::is_guest;

use crate::game::GameRecord;

/// The name that a leaderboard is stored under. Programs have boards of their own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Board(pub(crate) String);

impl Board {
    pub(crate) fn of_rule_set(game: Kind, rules: u32, options: &Options, bots: bool) -> Self {
        Self(json!(["game", game, rules, RuleSet::new(game, options).options(), bots]).to_string())
    }

    pub(crate) fn of_contest(name: &str, round: Option<u32>, bots: bool) -> Self {
        Self(json!(["contest", name, round, bots]).to_string())
    }
}

/// A game's claim to a place on one leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Standing {
    pub(crate) board: Board,
    /// Less is better.
    pub(crate) value: i64,
}

/// How well a game did, where less is better. An unfinished game has no such value, nor has a lost
/// race against the clock.
pub(crate) fn standing(record: &GameRecord) -> Option<i64> {
    match record.ranking() {
        Ranking::Score if record.is_over() => Some(-(record.progress.outcome.score as i64)),
        _ => record.progress.ranked_ms.map(|ms| ms as i64),
    }
}

/// In the order of their boards. A guest's game is on none.
pub(crate) fn standings(record: &GameRecord) -> Vec<Standing> {
    let Some(value) = standing(record).filter(|_| !is_guest(&record.player)) else {
        return Vec::new();
    };
    let attempt = record.attempt.as_ref();
    let contest =
        attempt.map(|attempt| Board::of_contest(&attempt.contest, attempt.round, record.bot));
    let general = Board::of_rule_set(record.game, record.rules, &record.options, record.bot);
    contest.into_iter().chain([general]).map(|board| Standing { board, value }).collect()
}
