//! The player behind hints and bots.

use tilereel_engine::tiles::{Direction, Tiles};
use tilereel_engine::{Game, Move};

use crate::blocks;
use crate::tiles::{DEFAULT_DEPTH, DEPTHS, NetworkSearch, Search, covers};

/// Chooses moves from what a person would see: never from the seed or the dice.
#[derive(Debug)]
pub struct Player {
    depth: u8,
    search: Search,
    network: Option<NetworkSearch>,
}

impl Player {
    /// A player of that depth, brought within [`DEPTHS`]. Blocks has no depth.
    pub fn new(depth: Option<u8>) -> Self {
        Self { network: Some(NetworkSearch::default()), ..Self::heuristic(depth) }
    }

    /// One that goes by the heuristic even where the trained network could play.
    #[doc(hidden)]
    pub fn heuristic(depth: Option<u8>) -> Self {
        let depth = depth.unwrap_or(DEFAULT_DEPTH).clamp(*DEPTHS.start(), *DEPTHS.end());
        Self { depth, search: Search::new(depth), network: None }
    }

    /// Its next move, which is always possible, or `None` if the game is over.
    pub fn choose(&mut self, game: &Game) -> Option<Move> {
        match game {
            _ if game.outcome().over => None,
            Game::Tiles(tiles) => Some(Move { code: self.slide(tiles)?.code(), gap_ms: 0 }),
            Game::Blocks(blocks) => Some(blocks::choose(blocks)),
            _ => None,
        }
    }

    pub(crate) fn slide(&mut self, tiles: &Tiles) -> Option<Direction> {
        let (board, variant) = (tiles.board(), tiles.variant());
        match &mut self.network {
            Some(network) if covers(board, variant) => network.best(board, variant, self.depth),
            _ => self.search.best(board, variant),
        }
    }
}
