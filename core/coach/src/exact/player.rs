//! Hints and moves that could not be bettered, whenever they can be had at once.

use tilereel_engine::tiles::{Tiles, Variant};
use tilereel_engine::{Game, Move};

use super::layers::Values;
use super::{Aim, Solver, TableStore};
use crate::slides;

/// So many positions take under a tenth of a second, and reach a table from anywhere.
const AT_ONCE: u64 = 100_000;

/// Plays 2048 on a small board for the highest mean score. It looks at nothing but the board.
#[derive(Debug, Default)]
pub struct PerfectPlayer {
    /// The size and the rules of the board that it last solved.
    rules: Option<((u8, u8), Variant)>,
    /// What follows that board, which answers the next few moves too.
    values: Values,
}

impl PerfectPlayer {
    /// Whether `game` is 2048 on a board that can be solved.
    pub fn can_play(game: &Tiles) -> bool {
        Solver::new(game.board().size(), game.variant(), Aim::Points, None).is_some()
    }

    /// The best move, if `tables` has the table for points or the board is too small to need one.
    /// It never makes a table.
    pub fn choose(&mut self, game: &Game, tables: Option<&dyn TableStore>) -> Option<Move> {
        let Game::Tiles(tiles) = game else { return None };
        let (board, variant) = (tiles.board(), tiles.variant());
        let solver = Solver::new(board.size(), variant, Aim::Points, tables)?;
        if game.outcome().over {
            return None;
        }
        let rules = Some((board.size(), variant));
        if self.rules != rules || solver.slides_by(board, &self.values).is_none() {
            (self.values, self.rules) = (solver.followers(board, AT_ONCE)?, rules);
        }
        let (best, _) = slides::best(&solver.slides_by(board, &self.values)?)?;
        Some(Move { code: best.code(), gap_ms: 0 })
    }
}
