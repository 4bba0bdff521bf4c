//! The model that the trained network judges: 2048 on 4x4, with the usual share of fours.

use tilereel_engine::tiles::{Board, Variant};

use super::moves::{Evaluator, Moves};
use crate::network::Network;

/// The share of fours that the network was trained on.
const FOURS: u8 = 10;
pub(crate) const TRAINED_ON: Variant = Variant::FourWay { fours: FOURS };
/// Training hardly ever gets as far as the tile with this exponent.
const UNFAMILIAR: u8 = 15;

pub(super) struct Learned<'a> {
    moves: Moves,
    network: &'a Network,
}

impl<'a> Learned<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        Self { moves: Moves::new(FOURS), network }
    }
}

/// Whether the network can judge this board.
pub(crate) fn covers(board: &Board, variant: Variant) -> bool {
    variant == TRAINED_ON && Moves::can_follow(board)
}

/// A board that the network knows, and on which the same tiles slide and merge.
///
/// If `board` has an unfamiliar tile, all tiles above the largest missing one are halved.
pub(crate) fn downgraded(board: &Board) -> Board {
    let has = |exponent| board.places().any(|at| board.exponent(at) == exponent);
    if !has(UNFAMILIAR) {
        return *board;
    }
    let Some(missing) = (1..UNFAMILIAR).rfind(|&exponent| !has(exponent)) else { return *board };
    let mut lower = Board::new(4, 4);
    for at in board.places().filter(|&at| board.exponent(at) > 0) {
        lower.place(at, board.exponent(at) - u8::from(board.exponent(at) > missing));
    }
    lower
}

impl Evaluator for Learned<'_> {
    const WORK: u64 = 80;

    fn moves(&self) -> &Moves {
        &self.moves
    }

    #[inline]
    fn evaluate(&self, slid: u64) -> f32 {
        -f32::from(self.network.value(slid))
    }
}
