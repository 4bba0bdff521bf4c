//! The points that a board stands for. The trainer shares this file.

/// The network counts in units of this many points, so that any value fits in 16 bits.
pub(crate) const UNIT: u32 = 16;

/// What merging twos into the board's tiles scores. A slide raises it by just what the slide scores.
#[inline(always)]
pub(crate) fn points(board: u64) -> u32 {
    const OF_TWO_CELLS: [u32; 256] = {
        let (mut table, mut cells) = ([0; 256], 0);
        while cells < 256 {
            table[cells as usize] = of_tile(cells & 15) + of_tile(cells >> 4);
            cells += 1;
        }
        table
    };
    board.to_le_bytes().into_iter().map(|cells| OF_TWO_CELLS[usize::from(cells)]).sum()
}

const fn of_tile(exponent: u32) -> u32 {
    exponent.saturating_sub(1) << exponent
}
