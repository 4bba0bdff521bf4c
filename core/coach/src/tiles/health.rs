//! Costs, put on a scale from 0 to 100 that means the same early and late in a game.

use tilereel_engine::tiles::Board;

use super::cost::COSTS;

/// The scale for the boards that can follow one position.
pub(super) struct Scale {
    unit: f32,
}

impl Scale {
    pub(super) fn of(board: &Board) -> Self {
        Self { unit: COSTS.loss(board.largest().ilog2() as u8) }
    }

    pub(super) fn health(&self, cost: f32) -> f32 {
        100.0 * (-2.0 * cost.max(0.0) / self.unit).exp()
    }
}
