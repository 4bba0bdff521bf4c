//! Seeking in a log.

use crate::verify::replay;
use crate::{Game, Invalid, Log};

/// Seeking replays at most this many moves: well under a millisecond.
const KEYFRAME_MOVES: usize = 2048;

/// A log whose moves are all possible, with the game at any of them close at hand.
#[derive(Clone, Debug)]
pub struct Timeline {
    log: Log,
    keyframes: Vec<Game>,
}

impl Timeline {
    /// Replays `log` once. Its claim is not checked.
    pub fn new(log: Log) -> Result<Self, Invalid> {
        let mut game = Game::start(log.header())?;
        let mut keyframes = Vec::new();
        for first in (0..=log.len()).step_by(KEYFRAME_MOVES) {
            keyframes.push(game.clone());
            replay(&mut game, &log, first..log.len().min(first + KEYFRAME_MOVES))?;
        }
        Ok(Self { log, keyframes })
    }

    /// The log.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The game after the first `moves` moves of the log, or after all if it has fewer.
    pub fn after(&self, moves: usize) -> Game {
        let moves = moves.min(self.log.len());
        let keyframe = moves / KEYFRAME_MOVES;
        let mut game = self.keyframes[keyframe].clone();
        replay(&mut game, &self.log, keyframe * KEYFRAME_MOVES..moves)
            .expect("these moves were possible when the timeline was made");
        game
    }
}
