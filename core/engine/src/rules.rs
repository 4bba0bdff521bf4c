//! What every game's rules have in common.

use std::any::Any;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use dyn_clone::DynClone;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Spawn;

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
///
/// They must give the same results on every machine: no floats, clock or hash-map order, and no
/// chance but [`Dice`](crate::Dice). The state is cloned at each move, so keep that cheap.
pub trait Rules: Any + Debug + DynClone + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The transition function. It must take [`Move::END`] in any game that is not over.
    fn play(&mut self, step: Move) -> Result<(), Impossible>;

    /// The same as playing each move in turn. An error holds the index of the impossible one.
    #[doc(hidden)]
    fn play_all(&mut self, codes: &[u8], gaps: &[u32]) -> Result<(), (usize, Impossible)> {
        for (index, (&code, &gap_ms)) in codes.iter().zip(gaps).enumerate() {
            self.play(Move { code, gap_ms }).map_err(|why| (index, why))?;
        }
        Ok(())
    }

    /// Where the game stands.
    fn outcome(&self) -> Outcome;

    /// The position as a result field, with its name.
    fn position(&self) -> (&'static str, Value);

    /// The play time at which the game next changes by itself, if it does.
    fn deadline_ms(&self) -> Option<u64> {
        None
    }

    /// The times at which it reached each stage on the way to its goal, the earliest first.
    fn splits(&self) -> &[Split] {
        &[]
    }

    /// How many of the header's listed spawns have been used.
    #[doc(hidden)]
    fn listed_spawns_used(&self) -> usize {
        0
    }

    /// What a referee tells the player, who has no seed, after the latest move.
    fn dealt(&self) -> Dealt {
        Dealt::default()
    }

    /// Takes in what a referee has dealt. Until then, a move that needs it is
    /// [`Impossible::NoSpawn`].
    fn reveal(&mut self, _dealt: &Dealt) {}
}

dyn_clone::clone_trait_object!(Rules);

/// What chance has decided, for a player from whom the seed is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dealt {
    /// The new tiles, which follow those that were dealt before.
    pub spawns: Vec<Spawn>,
    /// The letters of all the pieces from the first, as far as they may be known.
    pub pieces: String,
    /// How many of those, at the end, have yet to enter play. Spectators are not told them.
    pub upcoming: usize,
    /// In dig, the column of each row's hole from the first, as far as they may be known.
    pub holes: Vec<u8>,
    /// How many of those, at the end, have yet to rise into the field.
    pub upcoming_holes: usize,
}

impl Dealt {
    /// Only what has entered play, which anybody may know.
    #[must_use]
    pub fn for_spectators(mut self) -> Self {
        self.pieces.truncate(self.pieces.len().saturating_sub(self.upcoming));
        self.holes.truncate(self.holes.len().saturating_sub(self.upcoming_holes));
        Self { upcoming: 0, upcoming_holes: 0, ..self }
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

/// When a game reached one stage on the way to its goal, such as the tile 512 or 20 lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Split {
    /// The tile that appeared for the first time, or the count of lines.
    pub reached: u64,
    /// The play time.
    pub ms: u64,
}

impl Split {
    /// A split with those fields.
    pub const fn new(reached: u64, ms: u64) -> Self {
        Self { reached, ms }
    }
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
    #[error("that move cannot be made now")]
    NotNow,
}
