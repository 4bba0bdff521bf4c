//! The fast model: 2048 on 4x4, with four bits a cell and a table of every row.

use std::array::from_fn;
use std::sync::LazyLock;

use tilereel_engine::tiles::{Board, Direction, Variant};

use super::cost::{COSTS, Costs};
use super::expectimax::Model;

/// While the tiles sum to less, no search can reach a tile that needs a fifth bit.
const SUM_LIMIT: u64 = (1 << 16) - 64;
/// The lowest bit of each cell.
const CELLS: u64 = 0x1111_1111_1111_1111;
const ROWS: usize = 1 << 16;

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::new(&COSTS));

pub(super) struct Tables {
    /// Each row slid left, and slid right.
    slid: Box<[[u16; 2]; ROWS]>,
    /// Each row's cost along an edge, and further in.
    costs: Box<[[i32; 2]; ROWS]>,
}

impl Tables {
    pub(super) fn new(costs: &Costs) -> Self {
        fn tabulate<T>(entry: impl Fn([u8; 4]) -> T) -> Box<[T; ROWS]> {
            let rows = (0..ROWS).map(|row| entry(from_fn(|cell| (row >> (4 * cell)) as u8 & 15)));
            rows.collect::<Box<[T]>>().try_into().ok().expect("there is an entry for each row")
        }
        let slide = |cells: [u8; 4]| {
            let mut row = Board::new(1, 4);
            for (at, exponent) in row.places().zip(cells) {
                row.place(at, exponent);
            }
            [Direction::Left, Direction::Right].map(|way| pack(&row.slide(way).0) as u16)
        };
        let cost = |cells| [false, true].map(|inner| costs.line(cells, inner) as i32);
        Self { slid: tabulate(slide), costs: tabulate(cost) }
    }

    #[inline]
    fn slide_rows(&self, board: u64, side: usize) -> u64 {
        (0..4).map(|at| u64::from(self.slid[row(board, at)][side]) << (16 * at)).sum()
    }

    #[inline]
    fn row_cost(&self, row: usize, at: usize) -> i32 {
        self.costs[row][(at ^ at >> 1) & 1]
    }

    #[inline]
    fn rows_cost(&self, board: u64) -> i32 {
        (0..4).map(|at| self.row_cost(row(board, at), at)).sum()
    }
}

pub(super) struct Packed<'a> {
    tables: &'a Tables,
    /// The exponents of the likelier spawn and of the other.
    usual: u64,
    rare: u64,
    rare_chance: f32,
}

impl<'a> Packed<'a> {
    /// The model, if it can hold this game.
    pub(super) fn of(board: &Board, variant: Variant) -> Option<Self> {
        let Variant::FourWay { fours } = variant else { return None };
        (board.size() == (4, 4) && board.sum() < SUM_LIMIT).then(|| Self::new(&TABLES, fours))
    }

    pub(super) fn new(tables: &'a Tables, fours: u8) -> Self {
        let (usual, rare, percent) = if fours <= 50 { (1, 2, fours) } else { (2, 1, 100 - fours) };
        Self { tables, usual, rare, rare_chance: f32::from(percent) / 100.0 }
    }
}

impl Model for Packed<'_> {
    type Board = u64;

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
        (self.tables.rows_cost(board) + self.tables.rows_cost(transpose(board))) as f32
    }

    #[inline]
    fn slides(&self, &board: &u64, mut visit: impl FnMut(Direction, u64)) {
        let columns = transpose(board);
        let [up, down] = [0, 1].map(|side| transpose(self.tables.slide_rows(columns, side)));
        let [left, right] = [0, 1].map(|side| self.tables.slide_rows(board, side));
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
        let tables = self.tables;
        let mut least = [i32::MAX; 16];
        for (board, transposed) in [(slid, false), (transpose(slid), true)] {
            let bases = [0, 1].map(|side| tables.slide_rows(board, side));
            let base_costs = bases.map(|base| tables.rows_cost(base));
            for shift in bits(empty_cells(board)) {
                let (at, across) = (shift as usize / 16 % 4, shift as usize / 4 % 4);
                let spawned = board | self.usual << shift;
                let cell = if transposed { 4 * across + at } else { 4 * at + across };
                for side in 0..2 {
                    let old = row(bases[side], at);
                    let new = usize::from(tables.slid[row(spawned, at)][side]);
                    let next = bases[side] ^ ((old ^ new) as u64) << (16 * at);
                    let rows =
                        base_costs[side] - tables.row_cost(old, at) + tables.row_cost(new, at);
                    let cost = rows + tables.rows_cost(transpose(next));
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

fn pack(board: &Board) -> u64 {
    board
        .places()
        .enumerate()
        .map(|(cell, at)| u64::from(board.exponent(at) & 15) << (4 * cell))
        .sum()
}

#[inline]
fn row(board: u64, at: usize) -> usize {
    usize::from((board >> (16 * at)) as u16)
}

/// Transposes each 2x2 corner, then swaps the two corners that are off the diagonal.
#[inline]
fn transpose(mut board: u64) -> u64 {
    for (cells, distance) in [(0x0000_f0f0_0000_f0f0, 12), (0x0000_0000_ff00_ff00, 24)] {
        let change = (board ^ board >> distance) & cells;
        board ^= change | change << distance;
    }
    board
}

#[inline]
fn empty_cells(board: u64) -> u64 {
    CELLS & !(board | board >> 1 | board >> 2 | board >> 3)
}

/// The places of the bits that are set.
#[inline]
fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests;
