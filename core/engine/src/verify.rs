//! Judging a log by replaying it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;
use serde_json::Value;

use crate::options::excerpt;
use crate::{Claim, Game, Impossible, Kind, Log, Mark, SetupError};

/// What a replay shows about a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every move is possible, every spawn follows from the seed, and every claim matches.
    Verified,
    /// The same, but tiles or a starting position are given, so their fairness is not proven.
    Legal,
    /// Anything else.
    Invalid,
}

impl Verdict {
    /// The verdict on a log that [`verify`] accepts.
    pub fn of_valid(log: &Log) -> Self {
        let header = log.header();
        let given = !header.spawns.is_empty() || header.start.is_some();
        let derived = header.seed.is_some() && !given && !header.marks.has(Mark::Foreign);
        if derived { Self::Verified } else { Self::Legal }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Verified => "verified",
            Self::Legal => "legal",
            Self::Invalid => "invalid",
        })
    }
}

/// The first thing that is wrong with a log.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// Its header describes no game.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// It holds an impossible move.
    #[error("move {at} ({}) is impossible: {why}", code.escape_ascii())]
    #[non_exhaustive]
    Move {
        /// The move's place in the log, from 1.
        at: usize,
        /// Its character.
        code: u8,
        /// Why it cannot be played.
        why: Impossible,
        /// The game as the move found it.
        game: Game,
    },
    /// It claims a result that the replay does not give.
    #[error("{}", mismatch(name, claimed, replayed))]
    #[non_exhaustive]
    Claim {
        /// The result's name.
        name: String,
        /// What is claimed, as JSON.
        claimed: String,
        /// What the replay gives, as JSON, if there is such a result.
        replayed: Option<String>,
        /// The game that the claim is about.
        game: Game,
    },
    /// Its receipt does not fit it, for this reason. [`verify`] does not look at receipts.
    #[error("{0}")]
    Receipt(String),
}

fn mismatch(name: &str, claimed: &str, replayed: &Option<String>) -> String {
    match replayed {
        Some(replayed) => {
            format!("the claimed {name} is {claimed:.400}, but the replay gives {replayed}")
        }
        None => format!("the claim names {}, which is not a result of this game", excerpt(name)),
    }
}

/// Replays `log` and checks its claim. Gives the game as it stands after the last move.
pub fn verify(log: &Log) -> Result<Game, Invalid> {
    let mut game = Game::start(log.header())?;
    let mut played = 0;
    if let Some(claim) = log.claim() {
        replay(&mut game, log, 0..claim.after)?;
        check(claim, &game, log.header().game)?;
        played = claim.after;
    }
    replay(&mut game, log, played..log.len())?;
    Ok(game)
}

pub(crate) fn replay(game: &mut Game, log: &Log, moves: Range<usize>) -> Result<(), Invalid> {
    let (codes, gaps) = (&log.codes()[moves.clone()], &log.gaps()[moves.clone()]);
    game.rules_mut().play_all(codes, gaps).map_err(|(index, why)| Invalid::Move {
        at: moves.start + index + 1,
        code: codes[index],
        why,
        game: game.clone(),
    })
}

fn check(claim: &Claim, game: &Game, kind: Kind) -> Result<(), Invalid> {
    let results = game.results(kind);
    match claim.results.iter().find(|&(name, claimed)| results.get(name) != Some(claimed)) {
        None => Ok(()),
        Some((name, claimed)) => Err(Invalid::Claim {
            name: name.clone(),
            claimed: claimed.to_string(),
            replayed: results.get(name).map(Value::to_string),
            game: game.clone(),
        }),
    }
}
