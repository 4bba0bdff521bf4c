//! One game in a line.

use serde::{Deserialize, Serialize};

use super::Origin;
use super::splits::known_splits;
use crate::rule_set::first_rules;
use crate::{
    Game, Header, Id, Invalid, Kind, Log, Mark, Marks, Options, Outcome, Ranking, RuleSet, Split,
    verify,
};

/// What lists, leaderboards and statistics need of a game. It can only come from a replay.
///
/// The fields from [`origin`](Self::origin) on are filled in by a store, and empty otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// Its ID, if the log has one.
    pub id: Option<Id>,
    /// Its game.
    pub game: Kind,
    /// Its options, complete.
    pub options: Options,
    /// Its seed. Whoever sees that of an unfinished game can look ahead.
    pub seed: Option<String>,
    /// Who played.
    pub player: String,
    /// Why it is off the main leaderboard.
    pub marks: Marks,
    /// When it began, in milliseconds since 1970, if that is known.
    pub started: Option<u64>,
    /// When it was last played, likewise.
    pub played: Option<u64>,
    /// Where it stands.
    pub outcome: Outcome,
    /// The version of the rules that it was played under.
    #[serde(default = "first_rules")]
    pub rules: u32,
    /// When it reached each tile from 8, or each ten lines of a sprint, the earliest first.
    ///
    /// What was given at the start, taken back, repeated from the parent of a fork, or reached
    /// after moves without times, is left out.
    #[serde(default)]
    pub splits: Vec<Split>,
    /// How it came into the store.
    #[serde(default)]
    pub origin: Option<Origin>,
    /// When it was first imported, by the store's clock, unless it began as the player's own.
    #[serde(default)]
    pub arrived: Option<u64>,
    /// What its audit warns of, a sentence each.
    #[serde(default)]
    pub warnings: Vec<String>,
    /// Whether its times are missing, or beyond a person.
    #[serde(default)]
    pub doubtful_time: bool,
    /// The ID of the key that signed its receipt, if it has one. That receipt fits it.
    #[serde(default)]
    pub signer: Option<String>,
    /// Whether the reader trusts that key. Trust changes, so whoever shows the game sets this.
    #[serde(skip)]
    pub refereed: bool,
}

impl Summary {
    /// The player of a log that names none.
    pub const NOBODY: &str = "anonymous";

    /// Verifies `log`, and sums it up.
    pub fn of(log: &Log) -> Result<Self, Invalid> {
        Ok(Self::of_replayed(log, &verify(log)?))
    }

    /// Sums up `log`, whose moves have led to `game`.
    pub fn of_replayed(log: &Log, game: &Game) -> Self {
        let header = log.header();
        let player = header.player.as_deref().map(str::trim).filter(|name| !name.is_empty());
        Self {
            id: header.id,
            game: header.game,
            options: header.game.complete(&header.options).unwrap_or_default(),
            seed: header.seed.clone(),
            player: player.unwrap_or(Self::NOBODY).to_owned(),
            marks: log.marks(),
            started: header.started,
            played: log.played(),
            outcome: game.outcome(),
            rules: header.rules,
            splits: known_splits(log, game),
            origin: None,
            arrived: None,
            warnings: Vec::new(),
            doubtful_time: false,
            signer: None,
            refereed: false,
        }
    }

    /// The rule set that it ranks in.
    pub fn rule_set(&self) -> RuleSet {
        RuleSet::new(self.game, &self.options).under_rules(self.rules)
    }

    /// Its day, if it is a daily game.
    pub fn daily(&self) -> Option<&str> {
        Header::day_of(self.seed.as_deref()?)
    }

    /// Whether it is the player's own: it was not imported, or was imported as theirs.
    pub fn is_own(&self) -> bool {
        self.origin != Some(Origin::Imported)
    }

    /// Whether `ranking` would go by a time that cannot be believed.
    pub(super) fn is_doubtful(&self, ranking: Ranking) -> bool {
        self.doubtful_time && ranking == Ranking::Time
    }

    /// Whether it was not played from the start: it is a fork, or was set up.
    pub fn is_practice(&self) -> bool {
        self.marks.has(Mark::Fork) || self.marks.has(Mark::Custom)
    }

    /// Whether it had an undo or a hint.
    pub fn is_assisted(&self) -> bool {
        self.marks.has(Mark::Undo) || self.marks.has(Mark::Hint)
    }

    /// Whether the statistics take it in, if only as practice: a person played it, and made a move.
    pub fn is_counted(&self) -> bool {
        self.outcome.moves > 0 && !self.marks.has(Mark::Bot)
    }
}
