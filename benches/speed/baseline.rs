//! A bare 4x4 loop: row tables on a 64-bit board and cheap dice, with no log, hash or store.
//!
//! Its moves are recorded first, so that the timed loop wastes nothing on impossible ones.

use std::hint::black_box;

use super::support::games::Chance;
use super::time_ms;

struct Tables {
    left: Vec<u16>,
    right: Vec<u16>,
    points: Vec<u32>,
}

struct Bare {
    board: u64,
    score: u64,
    dice: u64,
}

impl Tables {
    fn new() -> Self {
        let mirror = |row: u16| (row << 4 & 0xf0f0 | row >> 4 & 0x0f0f).swap_bytes();
        let slide = |row: u16| {
            let mut tiles =
                (0..4).map(|cell| row >> (4 * cell) & 15).filter(|&tile| tile > 0).peekable();
            let (mut slid, mut points, mut shift) = (0, 0, 0);
            while let Some(tile) = tiles.next() {
                let merges = tiles.next_if(|&next| next == tile && tile < 15).is_some();
                slid |= (tile + u16::from(merges)) << shift;
                points += u32::from(merges) * (2 << tile);
                shift += 4;
            }
            (slid, points)
        };
        let (left, points) = (0..=u16::MAX).map(slide).unzip();
        Self {
            left,
            right: (0..=u16::MAX).map(|row| mirror(slide(mirror(row)).0)).collect(),
            points,
        }
    }
}

fn transpose(board: u64) -> u64 {
    let halves = board & 0xf0f0_0f0f_f0f0_0f0f
        | (board & 0x0000_f0f0_0000_f0f0) << 12
        | (board & 0x0f0f_0000_0f0f_0000) >> 12;
    halves & 0xff00_ff00_00ff_00ff
        | (halves & 0x00ff_00ff_0000_0000) >> 24
        | (halves & 0x0000_0000_ff00_ff00) << 24
}

impl Bare {
    fn new(seed: u64) -> Self {
        let mut bare = Self { board: 0, score: 0, dice: Chance(seed).below(u64::MAX) | 1 };
        bare.spawn();
        bare.spawn();
        bare
    }

    #[inline]
    fn spawn(&mut self) {
        self.dice ^= self.dice << 13;
        self.dice ^= self.dice >> 7;
        self.dice ^= self.dice << 17;
        let pairs = self.board | self.board >> 2;
        let mut empty = !(pairs | pairs >> 1) & 0x1111_1111_1111_1111;
        for _ in 0..((self.dice >> 32) * u64::from(empty.count_ones())) >> 32 {
            empty &= empty - 1;
        }
        self.board |=
            (empty & empty.wrapping_neg()) << u8::from((self.dice as u32) < u32::MAX / 10);
    }

    #[inline]
    fn play(&mut self, code: u8, tables: &Tables) -> bool {
        let mut slide = |board: u64, table: &[u16]| {
            (0..4).fold(0, |slid, row| {
                let cells = usize::from((board >> (16 * row)) as u16);
                self.score += u64::from(tables.points[cells]);
                slid | u64::from(table[cells]) << (16 * row)
            })
        };
        let slid = match code {
            b'L' => slide(self.board, &tables.left),
            b'R' => slide(self.board, &tables.right),
            b'U' => transpose(slide(transpose(self.board), &tables.left)),
            _ => transpose(slide(transpose(self.board), &tables.right)),
        };
        let changed = std::mem::replace(&mut self.board, slid) != slid;
        if changed {
            self.spawn();
        }
        changed
    }
}

/// Nanoseconds a move, over games played towards a corner as the engine's are.
pub(super) fn ns_a_move() -> f64 {
    let (tables, mut chance) = (Tables::new(), Chance(1));
    let mut record = |seed: u64| {
        let mut bare = Bare::new(seed);
        let next = || chance.corner_order().into_iter().find(|&code| bare.play(code, &tables));
        std::iter::from_fn(next).collect::<Vec<u8>>()
    };
    let games: Vec<Vec<u8>> = (0..10_000).map(&mut record).collect();
    let ms = time_ms(9, || {
        for (seed, codes) in (0..).zip(&games) {
            let mut bare = Bare::new(seed);
            codes.iter().for_each(|&code| assert!(bare.play(code, &tables)));
            black_box(bare.score);
        }
    });
    ms * 1e6 / games.iter().map(Vec::len).sum::<usize>() as f64
}
