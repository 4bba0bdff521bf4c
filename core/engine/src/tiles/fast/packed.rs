//! Runs of slides on the bitboard, with no branch that depends on a move.

use super::bitboard::{CELLS, SLID_ROWS, SlidRows, empty_cells, pack, transpose_if, unpack};
use super::run::{Spawner, Stopwatch, axis_and_side};
use crate::tiles::Board;

pub(super) fn play_portably(
    board: &mut Board,
    codes: &[u8],
    spawner: &mut Spawner<'_>,
    stopwatch: &mut Stopwatch<'_>,
) -> usize {
    let slide = |board: u64, vertical: bool, backwards: bool, table: &SlidRows| {
        transpose_if(vertical, table.board(transpose_if(vertical, board), backwards))
    };
    // One multiplication leaves in each cell the count of empty cells up to it.
    let nth = |empty: u64, index: u32| {
        empty_cells(empty.wrapping_mul(CELLS) ^ (u64::from(index + 1) * CELLS)) & empty
    };
    play(board, codes, spawner, stopwatch, slide, nth)
}

/// Gathering and scattering bits takes a column out as cheaply as a row.
#[cfg(target_arch = "x86_64")]
pub(super) fn play_with_bmi2(
    board: &mut Board,
    codes: &[u8],
    spawner: &mut Spawner<'_>,
    stopwatch: &mut Stopwatch<'_>,
) -> usize {
    use std::arch::x86_64::{_pdep_u64, _pext_u64};

    use archmage::{SimdToken, X64V3Token, arcane};

    #[arcane]
    fn enabled(
        _: X64V3Token,
        board: &mut Board,
        codes: &[u8],
        spawner: &mut Spawner<'_>,
        stopwatch: &mut Stopwatch<'_>,
    ) -> usize {
        const COLUMN: u64 = 0x000f_000f_000f_000f;
        static LANES: [[u64; 4]; 2] = [
            [0xffff, 0xffff << 16, 0xffff << 32, 0xffff << 48],
            [COLUMN, COLUMN << 4, COLUMN << 8, COLUMN << 12],
        ];
        let slide = |board: u64, vertical: bool, backwards: bool, table: &SlidRows| {
            let lane = |index: usize| {
                let cells = LANES[usize::from(vertical)][index];
                _pdep_u64(table.row(_pext_u64(board, cells) as u16, backwards).into(), cells)
            };
            lane(0) | lane(1) | lane(2) | lane(3)
        };
        play(board, codes, spawner, stopwatch, slide, |empty, index| _pdep_u64(1 << index, empty))
    }
    X64V3Token::summon().map_or(0, |token| enabled(token, board, codes, spawner, stopwatch))
}

#[inline(always)]
fn play(
    board: &mut Board,
    codes: &[u8],
    spawner: &mut Spawner<'_>,
    stopwatch: &mut Stopwatch<'_>,
    slide: impl Fn(u64, bool, bool, &SlidRows) -> u64,
    nth_cell: impl Fn(u64, u32) -> u64,
) -> usize {
    let (table, mut packed, mut played) = (&*SLID_ROWS, pack(board), 0);
    let mut awaited = Awaited::new(stopwatch.awaited());
    for &code in codes {
        let (vertical, backwards) = axis_and_side(code);
        let slid = slide(packed, vertical, backwards, table);
        if slid == packed {
            break;
        }
        let empty = empty_cells(slid);
        let (index, four) = spawner.roll(empty.count_ones());
        packed = slid | nth_cell(empty, index) << u8::from(four);
        played += 1;
        if awaited.is_on(slid) {
            if !stopwatch.split(played) {
                break;
            }
            awaited = Awaited::new(stopwatch.awaited());
        }
    }
    *board = unpack(packed);
    played
}

/// A tile to look out for.
struct Awaited {
    /// Its exponent in every cell.
    pattern: u64,
    /// The highest bit of each cell, or none if the tile does not fit in a cell.
    signs: u64,
}

impl Awaited {
    fn new(exponent: u32) -> Self {
        let signs = if exponent < 16 { CELLS << 3 } else { 0 };
        Self { pattern: u64::from(exponent % 16) * CELLS, signs }
    }

    /// Taking 1 from each cell of the difference turns a sign on only if some cell is 0.
    #[inline(always)]
    fn is_on(&self, board: u64) -> bool {
        let difference = board ^ self.pattern;
        difference.wrapping_sub(CELLS) & !difference & self.signs != 0
    }
}
