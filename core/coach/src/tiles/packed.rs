//! The fast model: 2048 on the engine's 4x4 bitboard, with a table of every row's cost.

use std::array::from_fn;
use std::sync::LazyLock;

use tilereel_engine::tiles::bitboard::{
    self, ROWS, SLID_ROWS, SlidRows, empty_cells, pack, row, transpose,
};
use tilereel_engine::tiles::{Board, Direction, Variant};

use super::cost::COSTS;
use super::expectimax::Model;

/// No search spawns tiles that sum to more.
const MOST_SPAWNED: u64 = 64;

/// Each row's cost along an edge, and further in.
static ROW_COSTS: LazyLock<Box<[[i32; 2]; ROWS]>> = LazyLock::new(|| {
    let costs = (0..ROWS).map(|row| {
        let cells: [u8; 4] = from_fn(|cell| (row >> (4 * cell)) as u8 & 15);
        [false, true].map(|inner| COSTS.line(cells, inner) as i32)
    });
    costs.collect::<Vec<_>>().try_into().expect("there is an entry for each row")
});

pub(super) struct Packed {
    slid: &'static SlidRows,
    costs: &'static [[i32; 2]; ROWS],
    /// The exponents of the likelier spawn and of the other.
    usual: u64,
    rare: u64,
    rare_chance: f32,
}

impl Packed {
    /// The model, if it can hold this game.
    pub(super) fn of(board: &Board, variant: Variant) -> Option<Self> {
        match variant {
            Variant::FourWay { fours } if bitboard::fits(board, MOST_SPAWNED) => {
                Some(Self::new(fours))
            }
            _ => None,
        }
    }

    fn new(fours: u8) -> Self {
        let (usual, rare, percent) = if fours <= 50 { (1, 2, fours) } else { (2, 1, 100 - fours) };
        let rare_chance = f32::from(percent) / 100.0;
        Self { slid: &SLID_ROWS, costs: &ROW_COSTS, usual, rare, rare_chance }
    }

    #[inline]
    fn row_cost(&self, row: u16, at: usize) -> i32 {
        self.costs[usize::from(row)][(at ^ at >> 1) & 1]
    }

    #[inline]
    fn rows_cost(&self, board: u64) -> i32 {
        (0..4).map(|at| self.row_cost(row(board, at), at)).sum()
    }
}

impl Model for Packed {
    type Position = u64;

    fn work(&self) -> u64 {
        20
    }

    fn load(&self, board: &Board) -> u64 {
        pack(board)
    }

    fn key(&self, board: &u64) -> u64 {
        *board
    }

    #[inline]
    fn cost(&self, &board: &u64) -> f32 {
        (self.rows_cost(board) + self.rows_cost(transpose(board))) as f32
    }

    #[inline]
    fn slides(&self, &board: &u64, mut visit: impl FnMut(Direction, u64)) {
        let columns = transpose(board);
        let [up, down] = [false, true].map(|down| transpose(self.slid.board(columns, down)));
        let [left, right] = [false, true].map(|right| self.slid.board(board, right));
        for (direction, slid) in Direction::ALL.into_iter().zip([up, down, left, right]) {
            if slid != board {
                visit(direction, slid);
            }
        }
    }

    /// A rare spawn counts as two, so that a 4 meets the boards that two 2s lead to in the cache.
    #[inline]
    fn spawns(&self, &slid: &u64, ahead: u8, mut visit: impl FnMut(u64, f32, u8)) {
        let empty = empty_cells(slid);
        let share = 1.0 / empty.count_ones() as f32;
        let rare_chance = if ahead > 1 || empty.is_power_of_two() { self.rare_chance } else { 0.0 };
        for shift in bits(empty) {
            visit(slid | self.usual << shift, share * (1.0 - rare_chance), 1);
            if rare_chance > 0.0 {
                visit(slid | self.rare << shift, share * rare_chance, 2);
            }
        }
    }

    /// A spawn changes one row and one column, so the rest of each slide is worked out only once.
    #[inline]
    fn shortcut(&self, &slid: &u64) -> Option<(f32, u64)> {
        let empty = empty_cells(slid);
        if empty.is_power_of_two() {
            return None;
        }
        let mut least = [i32::MAX; 16];
        for (board, transposed) in [(slid, false), (transpose(slid), true)] {
            let bases = [false, true].map(|right| self.slid.board(board, right));
            let base_costs = bases.map(|base| self.rows_cost(base));
            for shift in bits(empty_cells(board)) {
                let (at, across) = (shift as usize / 16 % 4, shift as usize / 4 % 4);
                let spawned = board | self.usual << shift;
                let cell = if transposed { 4 * across + at } else { 4 * at + across };
                for side in 0..2 {
                    let old = row(bases[side], at);
                    let new = self.slid.row(row(spawned, at), side == 1);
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

/// The places of the bits that are set.
#[inline]
fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros();
        set &= set - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests;
