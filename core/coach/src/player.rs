//! The player behind hints and bots.

use std::ops::RangeInclusive;

use tilereel_engine::{Game, Move};

use crate::blocks;
use crate::tiles::Search;

/// How many moves ahead a search of 2048 or 1024 may look. Each step doubles its budget.
pub const DEPTHS: RangeInclusive<u8> = 1..=12;
/// The depth at which the coach plays and reviews unless told otherwise.
pub const DEFAULT_DEPTH: u8 = 9;

/// Chooses moves from what a person would see: never from the seed or the dice.
#[derive(Debug)]
pub struct Player {
    search: Search,
}

impl Player {
    /// A player of that depth, brought within [`DEPTHS`]. Blocks has no depth.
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
