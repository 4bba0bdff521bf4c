//! Any size and any tile, with each row in a 16-byte vector.

use std::arch::x86_64::*;
use std::sync::LazyLock;

use archmage::{SimdToken, X64V3Token, arcane, rite};

use super::run::{Spawner, Stopwatch, axis_and_side};
use crate::tiles::Board;

/// The rows of a board, a byte a cell, with zeros beyond it.
type Rows = [__m128i; 10];

/// A byte shuffle gives 0 for this place.
const NOWHERE: u8 = 0x80;

struct Tables {
    /// By which cells hold tiles: the shuffle that closes them up.
    close_up: Vec<u128>,
    /// By which tiles equal the next: the shuffle that drops the second of each merging pair,
    /// and a 1 for each tile that then doubles.
    merge: Vec<(u128, u128)>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let close_up = |filled: u32| shuffle((0..10).filter(|cell| filled >> cell & 1 == 1));
    let merge = |equal: u32| {
        let merges = |cell: u8| equal >> cell & 1 == 1;
        let kept = || {
            std::iter::successors(Some(0), |&cell| Some(cell + 1 + u8::from(merges(cell)))).take(10)
        };
        (
            shuffle(kept().filter(|&cell| cell < 10)),
            (0..).zip(kept()).map(|(place, cell)| u128::from(merges(cell)) << (8 * place)).sum(),
        )
    };
    Tables {
        close_up: (0..1 << 10).map(close_up).collect(),
        merge: (0..1 << 10).map(merge).collect(),
    }
});

/// The shuffle that takes these cells, in order.
fn shuffle(mut cells: impl Iterator<Item = u8>) -> u128 {
    u128::from_le_bytes([(); 16].map(|()| cells.next().unwrap_or(NOWHERE)))
}

pub(super) fn play(
    board: &mut Board,
    codes: &[u8],
    spawner: &mut Spawner<'_>,
    stopwatch: &mut Stopwatch<'_>,
) -> usize {
    X64V3Token::summon().map_or(0, |token| enabled(token, board, codes, spawner, stopwatch))
}

#[arcane]
fn enabled(
    token: X64V3Token,
    board: &mut Board,
    codes: &[u8],
    spawner: &mut Spawner<'_>,
    stopwatch: &mut Stopwatch<'_>,
) -> usize {
    let (tables, (height, width)) = (&*TABLES, board.size());
    let mut rows = [_mm_setzero_si128(); 10];
    for (row, cells) in (0..height).zip(&mut rows) {
        *cells = vector(
            token,
            (0..width)
                .map(|column| u128::from(board.exponent((row, column))) << (8 * column))
                .sum(),
        );
    }
    // A slide away from the top left is a slide towards it, seen in a mirror.
    let mirrors = [width, height].map(|length| [shuffle(0..length), shuffle((0..length).rev())]);
    // A row's empty cells take ten bits, so five rows fit in a word.
    let cells = |rows: u8| (0..rows).map(|row| ((1 << width) - 1) << (10 * row)).sum::<u64>();
    let halves = [cells(height.min(5)), cells(height.saturating_sub(5))];

    let mut played = 0;
    for &code in codes {
        let (vertical, backwards) = axis_and_side(code);
        let mirror = vector(token, mirrors[usize::from(vertical)][usize::from(backwards)]);
        let mut lanes = if vertical { transpose(token, rows) } else { rows };
        let (mut changes, mut largest) = (_mm_setzero_si128(), _mm_setzero_si128());
        for lane in &mut lanes {
            let slid =
                _mm_shuffle_epi8(slide(token, _mm_shuffle_epi8(*lane, mirror), tables), mirror);
            changes = _mm_or_si128(changes, _mm_xor_si128(slid, *lane));
            largest = _mm_max_epu8(largest, slid);
            *lane = slid;
        }
        if _mm_testz_si128(changes, changes) == 1 {
            break;
        }
        rows = if vertical { transpose(token, lanes) } else { lanes };
        spawn(token, &mut rows, halves, spawner);
        played += 1;
        let awaited = _mm_cmpeq_epi8(largest, _mm_set1_epi8(stopwatch.awaited() as i8));
        if _mm_movemask_epi8(awaited) != 0 && !stopwatch.split(played) {
            break;
        }
    }

    let rows =
        rows.map(|row| [_mm_cvtsi128_si64(row), _mm_extract_epi64::<1>(row)].map(i64::to_le_bytes));
    *board = Board::from_fn((height, width), |(row, column)| {
        rows[usize::from(row)].as_flattened()[usize::from(column)]
    });
    played
}

#[rite]
fn slide(token: X64V3Token, lane: __m128i, tables: &Tables) -> __m128i {
    let tiles = _mm_shuffle_epi8(lane, vector(token, tables.close_up[filled(token, lane)]));
    let equal = _mm_and_si128(tiles, _mm_cmpeq_epi8(tiles, _mm_srli_si128::<1>(tiles)));
    let (keep, double) = tables.merge[filled(token, equal)];
    _mm_add_epi8(_mm_shuffle_epi8(tiles, vector(token, keep)), vector(token, double))
}

#[rite]
fn spawn(token: X64V3Token, rows: &mut Rows, halves: [u64; 2], spawner: &mut Spawner<'_>) {
    let mut empty = halves;
    for (row, &cells) in rows.iter().enumerate() {
        empty[row / 5] ^= (filled(token, cells) as u64) << (10 * (row % 5));
    }
    let above = empty[0].count_ones();
    let (index, four) = spawner.roll(above + empty[1].count_ones());
    let is_below = u32::from(index >= above);
    let cell =
        _pdep_u64(1 << (index - is_below * above), empty[is_below as usize]).trailing_zeros();
    let row = &mut rows[(5 * is_below + cell / 10) as usize];
    *row = _mm_or_si128(*row, vector(token, (1 + u128::from(four)) << (8 * (cell % 10))));
}

/// Four rounds of interleaving turn sixteen rows of sixteen bytes into their columns.
#[rite]
fn transpose(_: X64V3Token, rows: Rows) -> Rows {
    let mut square = [_mm_setzero_si128(); 16];
    square[..10].copy_from_slice(&rows);
    for _ in 0..4 {
        let before = square;
        for index in 0..8 {
            square[2 * index] = _mm_unpacklo_epi8(before[index], before[index + 8]);
            square[2 * index + 1] = _mm_unpackhi_epi8(before[index], before[index + 8]);
        }
    }
    std::array::from_fn(|index| square[index])
}

/// A bit for each cell that holds a tile.
#[rite]
fn filled(_: X64V3Token, cells: __m128i) -> usize {
    _mm_movemask_epi8(_mm_cmpgt_epi8(cells, _mm_setzero_si128())) as usize & 0x3ff
}

#[rite]
fn vector(_: X64V3Token, bytes: u128) -> __m128i {
    _mm_set_epi64x((bytes >> 64) as i64, bytes as i64)
}
