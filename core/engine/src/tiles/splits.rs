//! When each tile first appeared.

use super::Board;
use crate::Split;

/// The smallest tile that has a split, since only a merge can bring it.
pub const FIRST_SPLIT: u64 = 8;

/// A slide at most doubles the largest tile, so there is always just one tile to look out for.
#[derive(Clone, Debug)]
pub(super) struct Splits {
    pub(super) reached: Vec<Split>,
    /// The tile that has yet to appear.
    pub(super) next: u64,
    /// The tile that ends the game, in a race.
    pub(super) race: Option<u64>,
}

impl Splits {
    pub(super) fn new(race: Option<u64>) -> Self {
        Self { reached: Vec::new(), next: FIRST_SPLIT, race }
    }

    /// The next tile has appeared, at the play time `ms`.
    pub(super) fn add(&mut self, ms: u64) {
        self.reached.push(Split::new(self.next, ms));
        self.next *= 2;
    }

    /// Goes on from a `board` that was given, or that an undo has brought back.
    pub(super) fn start_from(&mut self, board: &Board) {
        self.next = FIRST_SPLIT.max(2 * board.largest());
        self.reached.retain(|split| split.reached < self.next);
    }

    pub(super) fn has_finished_race(&self) -> bool {
        self.race.is_some_and(|tile| tile < self.next)
    }
}
