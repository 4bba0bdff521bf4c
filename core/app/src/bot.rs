//! The engine as a player of whole games.

use std::num::NonZero;

use tilereel_coach::Player;
use tilereel_engine::{Game, Log, Move};

/// The coach's player, which ends a game that has gone on for too long.
#[derive(Debug)]
pub struct Bot {
    player: Player,
    most_moves: NonZero<u64>,
}

impl Bot {
    /// A bot that searches to `depth`, and makes at most so many moves a game.
    pub fn new(depth: Option<u8>, most_moves: NonZero<u64>) -> Self {
        Self { player: Player::new(depth), most_moves }
    }

    /// Its next move in the `game` that `log` has led to, unless that is over.
    pub fn choose(&mut self, game: &Game, log: &Log) -> Option<Move> {
        let mut step = self.player.choose(game)?;
        if log.len() as u64 >= self.most_moves.get() {
            step.code = Move::END;
        }
        Some(step)
    }
}
