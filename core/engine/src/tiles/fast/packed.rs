//! 4x4 in 64 bits, with no branch that depends on a move.

use std::sync::LazyLock;

use super::{Board, Direction, Spawner, way};

/// The lowest bit of each cell.
const CELLS: u64 = 0x1111_1111_1111_1111;

type Table = [u16; 1 << 16];

/// Every row of four cells, slid left and slid right by the plain rules.
static SLID_ROWS: LazyLock<Box<[Table; 2]>> = LazyLock::new(|| {
    let mirror = |row: u16| (row << 4 & 0xf0f0 | row >> 4 & 0x0f0f).swap_bytes();
    let mut tables: Box<[Table; 2]> =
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

/// Whether `board` is 4x4, and no tile can outgrow four bits in so many `slides`.
pub(super) fn holds(board: &Board, slides: usize) -> bool {
    board.size() == (4, 4) && board.sum() + 4 * (slides as u64) < 1 << 16
}

pub(super) fn play_portably(board: &mut Board, codes: &[u8], spawner: &mut Spawner<'_>) -> usize {
    // Swaps rows and columns if `vertical`, and otherwise does nothing, in the same time.
    let transpose = |board: u64, vertical: bool| {
        let swap = |board: u64, cells: u64, distance: u32| {
            let differing =
                (board ^ board >> distance) & cells & u64::from(vertical).wrapping_neg();
            board ^ differing ^ differing << distance
        };
        swap(swap(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
    };
    let slide = |board: u64, vertical: bool, table: &Table| {
        let rows = transpose(board, vertical);
        let row = |shift: u32| u64::from(table[usize::from((rows >> shift) as u16)]) << shift;
        transpose(row(0) | row(16) | row(32) | row(48), vertical)
    };
    // One multiplication leaves in each cell the count of empty cells up to it.
    let nth = |empty: u64, index: u32| {
        zero_cells(empty.wrapping_mul(CELLS) ^ (u64::from(index + 1) * CELLS)) & empty
    };
    play(board, codes, spawner, slide, nth)
}

/// Gathering and scattering bits takes a column out as cheaply as a row.
#[cfg(target_arch = "x86_64")]
pub(super) fn play_with_bmi2(board: &mut Board, codes: &[u8], spawner: &mut Spawner<'_>) -> usize {
    use std::arch::x86_64::{_pdep_u64, _pext_u64};

    use archmage::{SimdToken, X64V3Token, arcane};

    #[arcane]
    fn enabled(_: X64V3Token, board: &mut Board, codes: &[u8], spawner: &mut Spawner<'_>) -> usize {
        const COLUMN: u64 = 0x000f_000f_000f_000f;
        static LANES: [[u64; 4]; 2] = [
            [0xffff, 0xffff << 16, 0xffff << 32, 0xffff << 48],
            [COLUMN, COLUMN << 4, COLUMN << 8, COLUMN << 12],
        ];
        let slide = |board: u64, vertical: bool, table: &Table| {
            let lane = |index: usize| {
                let cells = LANES[usize::from(vertical)][index];
                _pdep_u64(table[usize::from(_pext_u64(board, cells) as u16)].into(), cells)
            };
            lane(0) | lane(1) | lane(2) | lane(3)
        };
        play(board, codes, spawner, slide, |empty, index| _pdep_u64(1 << index, empty))
    }
    X64V3Token::summon().map_or(0, |token| enabled(token, board, codes, spawner))
}

#[inline(always)]
fn play(
    board: &mut Board,
    codes: &[u8],
    spawner: &mut Spawner<'_>,
    slide: impl Fn(u64, bool, &Table) -> u64,
    nth_cell: impl Fn(u64, u32) -> u64,
) -> usize {
    let (tables, mut packed, mut played) = (&**SLID_ROWS, pack(board), 0);
    for &code in codes {
        let (vertical, backwards) = way(code);
        let slid = slide(packed, vertical, &tables[usize::from(backwards)]);
        if slid == packed {
            break;
        }
        let empty = zero_cells(slid);
        let (index, four) = spawner.roll(empty.count_ones());
        packed = slid | nth_cell(empty, index) << u8::from(four);
        played += 1;
    }
    *board = unpack(packed);
    played
}

/// The lowest bit of each cell that is zero.
#[inline(always)]
fn zero_cells(board: u64) -> u64 {
    let pairs = board | board >> 2;
    !(pairs | pairs >> 1) & CELLS
}

fn pack(board: &Board) -> u64 {
    let exponent = |cell: u8| u64::from(board.exponent((cell / 4, cell % 4)) & 15) << (4 * cell);
    (0..16).map(exponent).sum()
}

fn unpack(packed: u64) -> Board {
    Board::from_fn((4, 4), |(row, column)| (packed >> (16 * row + 4 * column)) as u8 & 15)
}
