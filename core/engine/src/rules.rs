//! What every game's rules have in common.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One move of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The ASCII character that the rules give it.
    pub code: u8,
    /// The play time since the move before.
    pub gap_ms: u32,
}

impl Move {
    /// Ends any game by the player's choice.
    pub const END: u8 = b'#';
    /// Only lets time pass, in a real-time game.
    pub const WAIT: u8 = b'.';
    /// Takes back the last standing move, in a game that allows it.
    pub const UNDO: u8 = b'<';
}

/// The rules of a game, as the state that the moves so far have led to.
pub(crate) trait Rules {
    /// The transition function.
    fn play(&mut self, step: Move) -> Result<(), Impossible>;

    /// The same as playing each move in turn. An error holds the index of the impossible one.
    fn play_all(&mut self, codes: &[u8], gaps: &[u32]) -> Result<(), (usize, Impossible)> {
        for (index, (&code, &gap_ms)) in codes.iter().zip(gaps).enumerate() {
            self.play(Move { code, gap_ms }).map_err(|why| (index, why))?;
        }
        Ok(())
    }

    fn outcome(&self) -> Outcome;

    /// The position as a result field, with its name.
    fn position(&self) -> (&'static str, Value);

    /// The play time at which the game next changes by itself, if it does.
    fn deadline_ms(&self) -> Option<u64> {
        None
    }
}

/// Where a game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The points so far.
    pub score: u64,
    /// The moves that count: not those taken back, nor waiting, nor ending.
    pub moves: u64,
    /// The play time up to the last move, or to the moment at which the game became over.
    pub ms: u64,
    /// Whether its goal is reached.
    pub won: bool,
    /// Whether nothing more can be played.
    pub over: bool,
    /// The game's own figures, in the order of [`Kind::figures`](crate::Kind::figures).
    pub figures: Vec<u64>,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Impossible {
    #[error("this game has no such move")]
    Unknown,
    #[error("the game is already over")]
    Over,
    #[error("nothing slides that way")]
    NothingSlides,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("the log lists no tile to follow it, and has no seed")]
    NoSpawn,
    #[error("the rules cannot spawn the listed tile there")]
    BadSpawn,
    #[error("the piece does not fit there")]
    Blocked,
    #[error("hold was already used for this piece")]
    AlreadyHeld,
}
