//! The groups of cells that the network looks at. The trainer shares this file.

use tilereel_engine::tiles::bitboard::transpose;

/// How many entries the four tuples of six cells have together.
pub(crate) const LARGE_ENTRIES: usize = 4 << 24;
/// How many entries the three tuples of four cells have together.
pub(crate) const SMALL_ENTRIES: usize = 3 << 16;

/// The board turned and mirrored in all eight ways, which share their weights.
#[inline(always)]
pub(crate) fn symmetries(board: u64) -> [u64; 8] {
    const LOW_CELLS: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    let four = |board: u64| {
        let pairs_swapped = (board & LOW_CELLS) << 4 | board >> 4 & LOW_CELLS;
        let mirrored = (pairs_swapped & LOW_BYTES) << 8 | pairs_swapped >> 8 & LOW_BYTES;
        let flipped = ((board & LOW_BYTES) << 8 | board >> 8 & LOW_BYTES).swap_bytes();
        [board, mirrored, flipped, pairs_swapped.swap_bytes()]
    };
    let ([a, b, c, d], [e, f, g, h]) = (four(board), four(transpose(board)));
    [a, b, c, d, e, f, g, h]
}

/// The entries for a row with two cells of the next, and for a block of two by three, each along
/// the edge and one row in.
#[inline(always)]
pub(crate) fn large(board: u64) -> [usize; 4] {
    let row_and_two = |rows: u64| (rows & 0xff_ffff) as usize;
    let block = |rows: u64| (rows & 0xfff | rows >> 4 & 0xff_f000) as usize;
    let inner = board >> 16;
    [
        row_and_two(board),
        1 << 24 | row_and_two(inner),
        2 << 24 | block(board),
        3 << 24 | block(inner),
    ]
}

/// The entries for the outer row, the inner row and the corner's square. They learn sooner than
/// the large tuples, and still say something of a board that those have never met.
#[inline(always)]
pub(crate) fn small(board: u64) -> [usize; 3] {
    let row = |rows: u64| (rows & 0xffff) as usize;
    let square = (board & 0xff | board >> 8 & 0xff00) as usize;
    [row(board), 1 << 16 | row(board >> 16), 2 << 16 | square]
}
