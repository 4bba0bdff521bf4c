//! The heuristic's fast model: 2048 on the engine's 4x4 bitboard, with a table of every row's cost.

use std::array::from_fn;
use std::sync::LazyLock;

use tilereel_engine::tiles::bitboard::{ROWS, empty_cells, row, transpose};
use tilereel_engine::tiles::{Board, Variant};

use super::cost::COSTS;
use super::moves::{Evaluator, Moves, bits};

/// Each row's cost along an edge, and further in.
static ROW_COSTS: LazyLock<Box<[[i32; 2]; ROWS]>> = LazyLock::new(|| {
    let costs = (0..ROWS).map(|row| {
        let cells: [u8; 4] = from_fn(|cell| (row >> (4 * cell)) as u8 & 15);
        [false, true].map(|inner| COSTS.line(cells, inner) as i32)
    });
    costs.collect::<Vec<_>>().try_into().expect("there is an entry for each row")
});

pub(super) struct Packed {
    moves: Moves,
    costs: &'static [[i32; 2]; ROWS],
}

impl Packed {
    /// The model, if it can hold this game.
    pub(super) fn of(board: &Board, variant: Variant) -> Option<Self> {
        match variant {
            Variant::FourWay { fours } if Moves::can_follow(board) => Some(Self::new(fours)),
            _ => None,
        }
    }

    fn new(fours: u8) -> Self {
        Self { moves: Moves::new(fours), costs: &ROW_COSTS }
    }

    #[inline]
    fn row_cost(&self, row: u16, at: usize) -> i32 {
        // Rows 1 and 2 are the inner ones.
        self.costs[usize::from(row)][(at ^ at >> 1) & 1]
    }

    #[inline]
    fn rows_cost(&self, board: u64) -> i32 {
        (0..4).map(|at| self.row_cost(row(board, at), at)).sum()
    }
}

impl Evaluator for Packed {
    const WORK: u64 = 20;

    fn moves(&self) -> &Moves {
        &self.moves
    }

    #[inline]
    fn evaluate(&self, board: u64) -> f32 {
        (self.rows_cost(board) + self.rows_cost(transpose(board))) as f32
    }

    /// A spawn changes one row and one column, so the rest of each slide is worked out only once.
    #[inline]
    fn evaluate_one_spawn_ahead(&self, slid: u64) -> Option<(f32, u64)> {
        let empty = empty_cells(slid);
        if empty.is_power_of_two() {
            return None;
        }
        let mut least = [i32::MAX; 16];
        for (board, transposed) in [(slid, false), (transpose(slid), true)] {
            let bases = [false, true].map(|right| self.moves.slid.board(board, right));
            let base_costs = bases.map(|base| self.rows_cost(base));
            for shift in bits(empty_cells(board)) {
                let (at, across) = (shift as usize / 16 % 4, shift as usize / 4 % 4);
                let spawned = board | self.moves.usual << shift;
                let cell = if transposed { 4 * across + at } else { 4 * at + across };
                for side in 0..2 {
                    let old = row(bases[side], at);
                    let new = self.moves.slid.row(row(spawned, at), side == 1);
                    let next = bases[side] ^ u64::from(old ^ new) << (16 * at);
                    let rows = base_costs[side] - self.row_cost(old, at) + self.row_cost(new, at);
                    let cost = rows + self.rows_cost(transpose(next));
                    least[cell] = least[cell].min(if next == spawned { i32::MAX } else { cost });
                }
            }
        }
        let (total, count) = bits(empty).fold((0, 0), |(total, count), shift| {
            (total + i64::from(least[shift as usize / 4 % 16]), count + 1)
        });
        Some((total as f32 / count as f32, count))
    }
}

#[cfg(test)]
mod tests;
