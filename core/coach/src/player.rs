//! The player behind hints and bots.

use std::ops::RangeInclusive;

use tilereel_engine::{Game, Move};

use crate::blocks;
use crate::tiles::{Effort, Search};

/// How many moves ahead a search of 2048 or 1024 can be asked to look.
pub const DEPTHS: RangeInclusive<u8> = 1..=9;
/// The depth at which a [`Player`] plays unless told otherwise.
pub const DEFAULT_DEPTH: u8 = 6;

/// Chooses moves from what a person would see: never from the seed or the dice.
#[derive(Debug)]
pub struct Player {
    effort: Effort,
    search: Search,
}

impl Player {
    /// A player of that depth, brought within [`DEPTHS`]. Blocks has no depth.
    pub fn new(depth: Option<u8>) -> Self {
        Self { effort: Effort::of_depth(depth.unwrap_or(DEFAULT_DEPTH)), search: Search::default() }
    }

    /// Its next move, which is always possible, or `None` if the game is over.
    pub fn choose(&mut self, game: &Game) -> Option<Move> {
        match game {
            _ if game.outcome().over => None,
            Game::Tiles(tiles) => {
                let best = self.search.best(tiles.board(), tiles.variant(), self.effort)?;
                Some(Move { code: best.code(), gap_ms: 0 })
            }
            Game::Blocks(blocks) => Some(blocks::choose(blocks)),
            _ => None,
        }
    }
}
