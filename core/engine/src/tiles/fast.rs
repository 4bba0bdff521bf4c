//! The fast path for 2048 on 4x4: the board in 64 bits, and no branch that depends on a move.
//!
//! It plays only runs of possible slides that keep every tile within four bits. Everything else,
//! and the last move of each run, is left to the plain rules, against which it is tested.

use std::sync::LazyLock;

use super::history::CHAPTER;
use super::{Board, Direction, Tiles, Variant};
use crate::dice::Dice;

/// Converting the board both ways costs about as much as this many plain moves.
const SHORTEST_RUN: usize = 16;
/// While the tiles sum to less, none needs more than four bits.
const SUM_LIMIT: u64 = 1 << 16;
/// The lowest bit of each cell.
const CELLS: u64 = 0x1111_1111_1111_1111;

/// Every row of four cells, slid left and slid right by the plain rules.
static SLID_ROWS: LazyLock<Box<[[u16; 1 << 16]; 2]>> = LazyLock::new(|| {
    let mirror = |row: u16| (row << 4 & 0xf0f0 | row >> 4 & 0x0f0f).swap_bytes();
    let mut tables: Box<[[u16; 1 << 16]; 2]> =
        vec![[0; 1 << 16]; 2].into_boxed_slice().try_into().expect("there are two");
    for first in (0..=u16::MAX).step_by(4) {
        let four_rows = u64::from(first) * 0x0001_0001_0001_0001 + 0x0003_0002_0001_0000;
        let slid = pack(&unpack(four_rows).slide(Direction::Left).0);
        for offset in 0..4 {
            let (row, left) = (first + offset, (slid >> (16 * offset)) as u16);
            tables[0][usize::from(row)] = left;
            tables[1][usize::from(mirror(row))] = mirror(left);
        }
    }
    tables
});

impl Tiles {
    /// Plays some of the moves, but never the last, and gives how many.
    pub(super) fn play_fast(&mut self, codes: &[u8], gaps: &[u32]) -> usize {
        let Variant::FourWay { fours } = self.variant else { return 0 };
        let rolls_dice = self.dice.is_some() && self.now.listed_used == self.listed.len();
        if self.board().size() != (4, 4) || self.ended || !rolls_dice {
            return 0;
        }
        let room = (SUM_LIMIT - 1).saturating_sub(self.board().sum()) as usize / 4;
        let is_slide = |code: &&u8| Direction::from_code(**code).is_some_and(|way| (way as u8) < 4);
        let slides = codes.iter().take(room.min(CHAPTER)).take_while(is_slide).count();
        if slides < SHORTEST_RUN {
            return 0;
        }
        let run = &codes[..slides - 1];

        self.open_chapter().extend_from_slice(run);
        let before = pack(self.board());
        let dice = self.dice.as_mut().expect("checked above");
        let (after, played, fours_spawned) = play(before, run, dice, fours.into());
        self.history.keep_of_open_chapter(played);
        self.now.board = unpack(after);
        self.now.score += worth(after) - worth(before) - 4 * fours_spawned;
        self.now.moves += played as u64;
        self.ms += gaps[..played].iter().map(|&gap| u64::from(gap)).sum::<u64>();
        played
    }
}

/// Plays until a slide changes nothing. Gives the board, the moves played and the fours spawned.
fn play(mut board: u64, codes: &[u8], dice: &mut Dice, fours: u32) -> (u64, usize, u64) {
    let tables = &**SLID_ROWS;
    let mut fours_spawned = 0;
    for (played, &code) in codes.iter().enumerate() {
        let direction = Direction::from_code(code).map_or(0, |direction| direction as usize);
        let vertical = u64::from(direction < 2).wrapping_neg();
        let table = &tables[direction & 1];
        let rows = transpose_if(board, vertical);
        let slide = |shift: u32| u64::from(table[usize::from((rows >> shift) as u16)]) << shift;
        let slid = slide(0) | slide(16) | slide(32) | slide(48);
        if slid == rows {
            return (board, played, fours_spawned);
        }
        board = transpose_if(slid, vertical);

        // One multiplication leaves in each cell the count of empty cells up to it.
        let empty = zero_cells(board);
        let counts = empty.wrapping_mul(CELLS);
        let chosen = u64::from(dice.below((counts >> 60) as u32)) + 1;
        let cell = zero_cells(counts ^ (chosen * CELLS)) & empty;
        let four = dice.below(100) < fours;
        board |= cell << u8::from(four);
        fours_spawned += u64::from(four);
    }
    (board, codes.len(), fours_spawned)
}

/// Swaps rows and columns if `mask` is all ones, and does nothing if it is zero.
fn transpose_if(board: u64, mask: u64) -> u64 {
    let swap = |board: u64, cells: u64, distance: u32| {
        let differing = (board ^ board >> distance) & cells & mask;
        board ^ differing ^ differing << distance
    };
    swap(swap(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

/// The lowest bit of each cell that is zero.
fn zero_cells(board: u64) -> u64 {
    let pairs = board | board >> 2;
    !(pairs | pairs >> 1) & CELLS
}

/// The points that the tiles would have scored, had all been built from twos.
fn worth(board: u64) -> u64 {
    (0..16).map(|cell| board >> (4 * cell) & 15).map(|power| power.saturating_sub(1) << power).sum()
}

fn pack(board: &Board) -> u64 {
    let exponent = |cell: u8| u64::from(board.exponent((cell / 4, cell % 4)) & 15) << (4 * cell);
    (0..16).map(exponent).sum()
}

fn unpack(packed: u64) -> Board {
    let mut board = Board::new(4, 4);
    for cell in 0..16 {
        board.place((cell / 4, cell % 4), (packed >> (4 * cell)) as u8 & 15);
    }
    board
}
