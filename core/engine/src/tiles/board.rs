//! The board, and the sliding that 2048 and 1024 share.

use super::Direction;
use super::lanes::{LANE_OF, LANES, SHAPES, STRIDE, Shape};

/// Tiles in rows and columns, each held as its exponent: 1 is a 2, 11 is a 2048, 0 is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    exponents: [u8; 128],
    /// A bit for each cell that holds a tile.
    filled: u128,
    shape: u8,
}

impl Board {
    /// An empty board.
    ///
    /// # Panics
    /// If a side is not from 1 to 10.
    pub fn new(rows: u8, columns: u8) -> Self {
        assert!((1..=10).contains(&rows) && (1..=10).contains(&columns), "no such board");
        Self { exponents: [0; 128], filled: 0, shape: (rows - 1) * 10 + columns - 1 }
    }

    pub(super) fn from_fn(size: (u8, u8), exponent: impl Fn((u8, u8)) -> u8) -> Self {
        let mut board = Self::new(size.0, size.1);
        for row in 0..size.0 {
            for at in (0..size.1).map(|column| (row, column)) {
                board.exponents[cell(at)] = exponent(at);
                board.filled |= u128::from(exponent(at) > 0) << cell(at);
            }
        }
        board
    }

    /// Its rows and columns.
    pub fn size(&self) -> (u8, u8) {
        (self.shape().rows, self.shape().columns)
    }

    /// Every row and column, row by row from the top left.
    pub fn places(&self) -> impl Iterator<Item = (u8, u8)> + use<> {
        let (rows, columns) = self.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// The exponent at a row and column of the board.
    pub fn exponent(&self, at: (u8, u8)) -> u8 {
        self.exponents[cell(at)]
    }

    /// The value at a row and column of the board, 0 for empty.
    pub fn value(&self, at: (u8, u8)) -> u64 {
        (1 << self.exponent(at)) & !1
    }

    /// Puts a tile on an empty cell. Gives false if that is not an empty cell of the board.
    pub fn place(&mut self, at: (u8, u8), exponent: u8) -> bool {
        let (rows, columns) = self.size();
        let free = at.0 < rows && at.1 < columns && self.exponent(at) == 0 && exponent > 0;
        if free {
            self.exponents[cell(at)] = exponent;
            self.filled |= 1 << cell(at);
        }
        free
    }

    /// How many cells hold a tile.
    pub fn tile_count(&self) -> u32 {
        self.filled.count_ones()
    }

    /// How many cells are empty.
    pub fn empty_count(&self) -> u32 {
        self.empty().count_ones()
    }

    /// The largest tile's value.
    pub fn largest(&self) -> u64 {
        (1 << self.exponents.iter().max().unwrap_or(&0)) & !1
    }

    /// The sum of the tiles.
    pub fn sum(&self) -> u64 {
        self.exponents().map(|exponent| 1 << exponent).sum()
    }

    /// The exponents of its tiles.
    pub(super) fn exponents(&self) -> impl Iterator<Item = u8> {
        let rest = |filled: &u128| Some(filled & filled.wrapping_sub(1));
        let filled =
            std::iter::successors(Some(self.filled), rest).take_while(|&filled| filled != 0);
        filled.map(|filled| self.exponents[filled.trailing_zeros() as usize])
    }

    /// The board after sliding, which may be the same, and the points that its merges score.
    pub fn slide(&self, direction: Direction) -> (Self, u64) {
        self.slide_with(direction, |_, _| {})
    }

    /// Where each tile goes in that slide, as rows and columns.
    pub fn journeys(&self, direction: Direction) -> Vec<((u8, u8), (u8, u8))> {
        let mut journeys = Vec::new();
        self.slide_with(direction, |from, to| journeys.push((place(from), place(to))));
        journeys
    }

    /// The exponent of each tile that merges in that slide, so two for each merge.
    #[doc(hidden)]
    pub fn merging_tiles(&self, direction: Direction) -> Vec<u8> {
        let slid = self.slide(direction).0;
        let journeys = self.journeys(direction).into_iter();
        let merging = journeys.filter(|&(from, to)| slid.exponent(to) > self.exponent(from));
        merging.map(|(from, _)| self.exponent(from)).collect()
    }

    /// Takes the tiles from the leading edge backwards, all lanes at once. Each comes to rest
    /// behind the last of its lane, or merges with it if they are equal and it is no merge itself.
    #[inline]
    fn slide_with(&self, direction: Direction, mut moved: impl FnMut(usize, usize)) -> (Self, u64) {
        let offset = direction.offset();
        let lane_of = &LANE_OF[direction as usize];
        let mut next_free = self.shape().edges[direction as usize];
        let mut mergeable = [0; LANES];
        let mut slid = Self { exponents: [0; 128], filled: 0, shape: self.shape };
        let mut points = 0;

        // Towards the top left, low cells lead. Otherwise the order is mirrored.
        let (order, mirror) =
            if offset < 0 { (self.filled, 0) } else { (self.filled.reverse_bits(), 127) };
        for (mut half, first) in [(order as u64, 0), ((order >> 64) as u64, 64)] {
            while half != 0 {
                let from = ((first + half.trailing_zeros() as usize) ^ mirror) % 128;
                half &= half - 1;
                let (exponent, lane) = (self.exponents[from], usize::from(lane_of[from]) % LANES);
                let merges = mergeable[lane] == exponent;
                let to = next_free[lane].wrapping_add_signed(offset * i8::from(merges));
                next_free[lane] = to.wrapping_add_signed(-offset);
                mergeable[lane] = exponent * u8::from(!merges);
                points += (2 * u64::from(merges)) << exponent;

                let to = usize::from(to) % 128;
                slid.exponents[to] = exponent + u8::from(merges);
                slid.filled |= 1 << to;
                moved(from, to);
            }
        }
        (slid, points)
    }

    /// Whether a slide that led to `slid` changed anything: if so, it emptied some cell.
    pub(super) fn differs_from_slid(&self, slid: &Self) -> bool {
        self.filled != slid.filled
    }

    /// The empty cell with `index` empty cells before it, row by row.
    pub(super) fn nth_empty(&self, mut index: u32) -> (u8, u8) {
        let (mut empty, mut cell) = (self.empty(), 0);
        for width in [64, 32, 16, 8, 4, 2, 1] {
            let lower = (empty as u64 & (u64::MAX >> (64 - width))).count_ones();
            let beyond = u32::from(index >= lower);
            index -= lower * beyond;
            empty >>= width * beyond;
            cell += width * beyond;
        }
        place(cell as usize)
    }

    fn empty(&self) -> u128 {
        self.shape().cells & !self.filled
    }

    fn shape(&self) -> &'static Shape {
        &SHAPES[usize::from(self.shape)]
    }
}

fn cell((row, column): (u8, u8)) -> usize {
    usize::from(row) * STRIDE + usize::from(column)
}

fn place(cell: usize) -> (u8, u8) {
    ((cell / STRIDE) as u8, (cell % STRIDE) as u8)
}
