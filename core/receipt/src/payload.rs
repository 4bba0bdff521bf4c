//! What a referee signs, and whether a log is that game.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tilereel_engine::{Id, Log, Mark, Options};

use crate::Error;

/// What a receipt says. Times are milliseconds since 1970, in UTC.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Payload {
    /// The referee's address.
    pub iss: String,
    /// The game's ID.
    pub id: Id,
    /// The account that played it.
    pub player: String,
    /// Whether that account is a program's.
    pub bot: bool,
    /// The name of the game.
    pub game: String,
    /// The version of its rules.
    pub rules: u32,
    /// Its options.
    pub options: Options,
    /// Its goal, if its board is small.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<u32>,
    /// Its seed.
    pub seed: String,
    /// When the referee made it.
    pub started: u64,
    /// When it ended.
    pub finished: u64,
    /// The contest that it was an attempt at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<String>,
    /// The round, if that contest repeats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// The time that it ranks by, if it ranks by time and was won.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ranked_ms: Option<u64>,
    /// The hex SHA-256 of the moves, a line feed, and their times joined by commas.
    pub digest: String,
}

impl Payload {
    /// Describes `log`, which must have an ID, a player, a seed and a starting time, and may have
    /// nothing else that a payload leaves out.
    pub fn of(log: &Log, iss: &str, finished: u64) -> Result<Self, Error> {
        let header = log.header();
        let unsigned = [
            ("start", header.start.is_some()),
            ("spawns", !header.spawns.is_empty()),
            ("parent", header.parent.is_some()),
            ("marks", !header.marks.without(Mark::Bot).is_empty()),
            ("notes", !log.notes().is_empty()),
            ("claim", log.claim().is_some()),
        ];
        if let Some(name) = first_that_holds(unsigned) {
            return Err(Error::Added(name));
        }
        Ok(Self {
            iss: iss.to_owned(),
            id: header.id.ok_or(Error::Differs("id"))?,
            player: header.player.clone().ok_or(Error::Differs("player"))?,
            bot: header.marks.has(Mark::Bot),
            game: header.game.name().to_owned(),
            rules: header.rules,
            options: header.options.clone(),
            goal: header.goal,
            seed: header.seed.clone().ok_or(Error::Differs("seed"))?,
            started: header.started.ok_or(Error::Differs("starting time"))?,
            finished,
            contest: None,
            round: None,
            ranked_ms: None,
            digest: digest(log),
        })
    }

    pub(crate) fn check(&self, log: &Log) -> Result<(), Error> {
        let found = Self::of(log, &self.iss, self.finished)?;
        let differences = [
            ("id", found.id != self.id),
            ("player", found.player != self.player),
            ("marks", found.bot != self.bot),
            ("game", found.game != self.game),
            ("rules", found.rules != self.rules),
            ("options", found.options != self.options),
            ("goal", found.goal != self.goal),
            ("seed", found.seed != self.seed),
            ("starting time", found.started != self.started),
            ("moves or their times", found.digest != self.digest),
        ];
        match first_that_holds(differences) {
            Some(name) => Err(Error::Differs(name)),
            None => Ok(()),
        }
    }
}

fn first_that_holds<const N: usize>(tests: [(&'static str, bool); N]) -> Option<&'static str> {
    tests.into_iter().find(|&(_, holds)| holds).map(|(name, _)| name)
}

fn digest(log: &Log) -> String {
    let mut hash = Sha256::new().chain_update(log.codes()).chain_update("\n");
    for (index, gap) in log.gaps().iter().enumerate() {
        if index > 0 {
            hash.update(",");
        }
        hash.update(gap.to_string());
    }
    hex::encode(hash.finalize())
}
