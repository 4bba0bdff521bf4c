//! A 4x4 board in 64 bits: four bits a cell, row by row from the lowest.
//!
//! The replay and the coach's search share it. It may change in any version.

use std::sync::LazyLock;

use crate::tiles::{Board, Direction};

/// The lowest bit of each cell.
pub const CELLS: u64 = 0x1111_1111_1111_1111;
/// How many different rows there are.
pub const ROWS: usize = 1 << 16;

/// Every row, slid left and slid right by the plain rules.
pub static SLID_ROWS: LazyLock<SlidRows> = LazyLock::new(SlidRows::new);

/// The table behind [`SLID_ROWS`]. The search asks for both slides of a row, so they are adjacent.
#[derive(Debug)]
pub struct SlidRows(Box<[u16; 2 * ROWS]>);

impl SlidRows {
    fn new() -> Self {
        let mirror = |row: u16| (row << 4 & 0xf0f0 | row >> 4 & 0x0f0f).swap_bytes();
        let mut table: Box<[u16; 2 * ROWS]> =
            vec![0; 2 * ROWS].try_into().expect("each row has two entries");
        for first in (0..=u16::MAX).step_by(4) {
            let four_rows = u64::from(first) * 0x0001_0001_0001_0001 + 0x0003_0002_0001_0000;
            let slid = pack(&unpack(four_rows).slide(Direction::Left).0);
            for offset in 0..4 {
                let (row, left) = (first + offset, (slid >> (16 * offset)) as u16);
                table[2 * usize::from(row)] = left;
                table[2 * usize::from(mirror(row)) + 1] = mirror(left);
            }
        }
        Self(table)
    }

    /// One row, slid left or `right`.
    #[inline(always)]
    pub fn row(&self, row: u16, right: bool) -> u16 {
        // Taking the side first lets the four rows of a board share that step.
        self.0[usize::from(right)..][2 * usize::from(row)]
    }

    /// A whole board, slid left or `right`.
    #[inline(always)]
    pub fn board(&self, board: u64, right: bool) -> u64 {
        let slid = |at| u64::from(self.row(row(board, at), right)) << (16 * at);
        slid(0) | slid(1) | slid(2) | slid(3)
    }
}

/// Whether `board` is 4x4, and every tile still fits in four bits once `spawned` more has spawned.
pub fn fits(board: &Board, spawned: u64) -> bool {
    board.size() == (4, 4) && board.sum() + spawned < 1 << 16
}

/// The bits of a board that [`fits`], or of a smaller one, which then lies in the top left.
#[inline]
pub fn pack(board: &Board) -> u64 {
    let exponent = |cell: u8| u64::from(board.exponent((cell / 4, cell % 4)) & 15) << (4 * cell);
    (0..16).map(exponent).sum()
}

pub(super) fn unpack(board: u64) -> Board {
    Board::from_fn((4, 4), |(row, column)| (board >> (16 * row + 4 * column)) as u8 & 15)
}

/// The row `at`, from 0 at the top.
#[inline(always)]
pub fn row(board: u64, at: usize) -> u16 {
    (board >> (16 * at)) as u16
}

/// The board with its rows and columns swapped.
#[inline(always)]
pub fn transpose(board: u64) -> u64 {
    transpose_if(true, board)
}

/// Transposes each 2x2 corner, then swaps the two that are off the diagonal. It never branches.
#[inline(always)]
pub(super) fn transpose_if(wanted: bool, mut board: u64) -> u64 {
    for (cells, distance) in [(0x0000_f0f0_0000_f0f0, 12), (0x0000_0000_ff00_ff00, 24)] {
        let change = (board ^ board >> distance) & cells & u64::from(wanted).wrapping_neg();
        board ^= change | change << distance;
    }
    board
}

/// The lowest bit of each cell that is zero.
#[inline(always)]
pub fn empty_cells(board: u64) -> u64 {
    let pairs = board | board >> 2;
    !(pairs | pairs >> 1) & CELLS
}
