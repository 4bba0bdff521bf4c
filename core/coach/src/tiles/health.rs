//! Costs, put on a scale from 0 to 100 that means the same early and late in a game.

use tilereel_engine::tiles::{Board, Variant};

use super::cost::COSTS;
use super::expectimax::Model;
use super::plain::Plain;
use crate::slides::largest_exponent;

/// On 4x4, disorder begins to tell at this share of the cost of losing.
const NOTICEABLE: f32 = 0.05;

/// The scale for the boards that can follow one position.
pub(super) struct Scale {
    /// The cost of the same sum of tiles at its tidiest.
    tidy: f32,
    noticeable: f32,
    loss: f32,
}

impl Scale {
    pub(super) fn of(board: &Board, variant: Variant) -> Self {
        let loss = COSTS.loss(largest_exponent(board));
        // A larger board holds more disorder, and forgives more.
        let room = (board.places().count() as f32 / 16.0).max(1.0).powi(3);
        let tidy = Plain::of(board, variant).cost(&tidied(board));
        Self { tidy, noticeable: NOTICEABLE * room * loss, loss }
    }

    /// Logarithmic, because one untidy row and a likely loss are far apart in cost.
    pub(super) fn health(&self, cost: f32) -> f32 {
        let trouble = |excess: f32| (excess / self.noticeable).ln_1p();
        100.0 * (1.0 - trouble((cost - self.tidy).clamp(0.0, self.loss)) / trouble(self.loss))
    }
}

/// The tiles merged as far as they go, and laid in a snake from a corner, the largest first.
fn tidied(board: &Board) -> Board {
    let (rows, columns) = board.size();
    let mut tidy = Board::new(rows, columns);
    let sum = board.sum();
    let exponents = (1..u64::BITS as u8).rev().filter(|exponent| sum >> exponent & 1 == 1);
    for ((row, column), exponent) in board.places().zip(exponents) {
        tidy.place((row, if row % 2 == 0 { column } else { columns - 1 - column }), exponent);
    }
    tidy
}
