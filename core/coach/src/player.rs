//! The player behind hints and bots.

use tilereel_engine::{Game, Move};

use crate::blocks;
use crate::tiles::{DEFAULT_DEPTH, Search};

/// Chooses moves from what a person would see: never from the seed or the dice.
#[derive(Debug)]
pub struct Player {
    search: Search,
}

impl Player {
    /// A player of that depth, brought within [`DEPTHS`](crate::DEPTHS). Blocks has no depth.
    pub fn new(depth: Option<u8>) -> Self {
        Self { search: Search::new(depth.unwrap_or(DEFAULT_DEPTH)) }
    }

    /// Its next move, which is always possible, or `None` if the game is over.
    pub fn choose(&mut self, game: &Game) -> Option<Move> {
        match game {
            _ if game.outcome().over => None,
            Game::Tiles(tiles) => {
                let best = self.search.best(tiles.board(), tiles.variant())?;
                Some(Move { code: best.code(), gap_ms: 0 })
            }
            Game::Blocks(blocks) => Some(blocks::choose(blocks)),
            _ => None,
        }
    }
}
