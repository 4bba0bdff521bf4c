//! A small board in 64 bits: its slides and its symmetries.
//!
//! It lies in the top left of the engine's 4x4 bitboard, and the other cells stay empty.

use std::sync::LazyLock;

use tilereel_engine::tiles::bitboard::{self, CELLS, pack, transpose};
use tilereel_engine::tiles::{Board, Direction};

const MOST_CELLS: u8 = 9;

/// Every row after a slide to the left, with a quarter of its points.
static ROWS: LazyLock<Vec<(u16, u16)>> = LazyLock::new(|| {
    let slide = |row: u16| {
        let mut board = Board::new(1, 4);
        for column in 0..4 {
            board.place((0, column), (row >> (4 * column)) as u8 & 15);
        }
        let (slid, points) = board.slide(Direction::Left);
        (pack(&slid) as u16, (points / 4) as u16)
    };
    (0..=u16::MAX).map(slide).collect()
});

/// The size of a board that can be solved. A tall board is turned on its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) rows: u8,
    pub(super) columns: u8,
}

/// A slide of one board among several.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    /// That board's index.
    pub(super) from: u32,
    pub(super) points: u32,
    /// What it leads to.
    pub(super) key: u64,
}

impl Shape {
    pub(super) fn new((rows, columns): (u8, u8)) -> Option<Self> {
        let shape = Self { rows: rows.min(columns), columns: rows.max(columns) };
        (shape.rows >= 2 && rows.saturating_mul(columns) <= MOST_CELLS).then_some(shape)
    }

    pub(super) fn cells(self) -> u32 {
        u32::from(self.rows * self.columns)
    }

    /// The number that stands for `board`, and for all its turns and mirror images.
    pub(super) fn key(self, board: &Board) -> u64 {
        let is_tall = board.size().0 > self.rows;
        self.least_image(if is_tall { transpose(pack(board)) } else { pack(board) })
    }

    /// The lowest bit of each empty cell.
    pub(super) fn empty_cells(self, board: u64) -> impl Iterator<Item = u64> {
        let mut left = self.empty(board);
        std::iter::from_fn(move || {
            let lowest = left & left.wrapping_neg();
            left ^= lowest;
            (lowest != 0).then_some(lowest)
        })
    }

    pub(super) fn empty_count(self, board: u64) -> usize {
        self.empty(board).count_ones() as usize
    }

    fn empty(self, board: u64) -> u64 {
        let row = CELLS & ((1 << (4 * self.columns)) - 1);
        (row * 0x0001_0001_0001) & ((1 << (16 * self.rows)) - 1) & bitboard::empty_cells(board)
    }

    /// Every possible slide of each of `boards`.
    pub(super) fn slides(self, boards: &[u64]) -> Vec<Slide> {
        // Each size gets its own code, in which every shift is a constant.
        match (self.rows, self.columns) {
            (3, 3) => Self { rows: 3, columns: 3 }.slides_of_one_size(boards),
            (2, 4) => Self { rows: 2, columns: 4 }.slides_of_one_size(boards),
            _ => self.slides_of_one_size(boards),
        }
    }

    /// No branch here depends on a board, since the processor could not predict it.
    #[inline(always)]
    fn slides_of_one_size(self, boards: &[u64]) -> Vec<Slide> {
        let table = &ROWS[..=usize::from(u16::MAX)];
        let (mut slides, mut count) = (vec![Slide::default(); 4 * boards.len()], 0);
        for (from, &board) in (0..).zip(boards) {
            // A mirror image has the same key, so every slide is one to the left of some image.
            let mut slide_left = |image: u64, rows: u8| {
                let (mut slid, mut points) = (0, 0);
                for row in 0..rows {
                    let (after, quarter) = table[usize::from((image >> (16 * row)) as u16)];
                    slid |= u64::from(after) << (16 * row);
                    points += 4 * u32::from(quarter);
                }
                let key = if rows == self.rows { slid } else { transpose(slid) };
                slides[count] = Slide { from, key, points };
                count += usize::from(slid != image);
            };
            let turned = transpose(board);
            slide_left(board, self.rows);
            slide_left(mirror(board, self.columns), self.rows);
            slide_left(turned, self.columns);
            slide_left(mirror(turned, self.rows), self.columns);
        }
        slides.truncate(count);
        for slide in &mut slides {
            slide.key = self.least_image(slide.key);
        }
        slides
    }

    #[inline(always)]
    fn least_image(self, board: u64) -> u64 {
        let least = self.least_reflection(board);
        if self.rows == self.columns {
            least.min(self.least_reflection(transpose(board)))
        } else {
            least
        }
    }

    #[inline(always)]
    fn least_reflection(self, board: u64) -> u64 {
        let mirrored = mirror(board, self.columns);
        board.min(flip(board, self.rows)).min(mirrored).min(flip(mirrored, self.rows))
    }
}

/// Whether `board` has a tile of this exponent, which is from 1 to 15.
pub(super) fn holds(board: u64, exponent: u8) -> bool {
    bitboard::empty_cells(board ^ (CELLS * u64::from(exponent))) != 0
}

/// Exchanges the bits of `mask` with those that lie `distance` above them.
fn exchange(board: u64, mask: u64, distance: u32) -> u64 {
    let differing = (board ^ board >> distance) & mask;
    board ^ differing ^ differing << distance
}

/// Left and right change places.
fn mirror(board: u64, columns: u8) -> u64 {
    if columns == 3 {
        return exchange(board, 0x000f_000f_000f_000f, 8);
    }
    exchange(exchange(board, 0x0f0f_0f0f_0f0f_0f0f, 4), 0x00ff_00ff_00ff_00ff, 8)
        >> (16 - 4 * columns)
}

/// Top and bottom change places, on a board of two or three rows.
fn flip(board: u64, rows: u8) -> u64 {
    exchange(board, 0xffff, 16 * u32::from(rows - 1))
}
