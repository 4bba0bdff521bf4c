//! The field of locked cells.

use super::piece::Placement;
use super::{Piece, Point};
use crate::SetupError;

/// The field's width.
pub const COLUMNS: i8 = 10;
/// How many rows are shown, from the floor. The field has twice as many.
pub const SHOWN_ROWS: i8 = 20;
const ROWS: usize = 40;

/// What a cell of the field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// Nothing.
    Empty,
    /// A part of a locked piece.
    Locked(Piece),
    /// A cell of the starting field or of garbage, or a wall.
    Given,
}

type Row = [Square; COLUMNS as usize];
const EMPTY_ROW: Row = [Square::Empty; COLUMNS as usize];

#[derive(Clone, Debug)]
pub(super) struct Field([Row; ROWS]);

impl Field {
    /// A field with these rows at the bottom, the top one first.
    pub(super) fn with_rows(given: &[String]) -> Result<Self, SetupError> {
        let refuse = |cause: &str| Err(SetupError(format!("the field {cause}")));
        if given.len() > ROWS {
            return refuse("has more than 40 rows");
        }
        let mut rows = [EMPTY_ROW; ROWS];
        for (row, text) in rows.iter_mut().zip(given.iter().rev()) {
            if text.chars().count() != row.len() {
                return refuse("needs ten cells in each row, with . for an empty one");
            }
            if !text.contains('.') {
                return refuse("has a full row");
            }
            for (square, letter) in row.iter_mut().zip(text.chars()).filter(|(_, c)| *c != '.') {
                *square = Piece::from_letter(letter).map_or(Square::Given, Square::Locked);
            }
        }
        Ok(Self(rows))
    }

    pub(super) fn square(&self, (x, y): Point) -> Square {
        let square = self.0.get(y as usize).and_then(|row| row.get(x as usize));
        square.copied().unwrap_or(Square::Given)
    }

    pub(super) fn is_filled(&self, point: Point) -> bool {
        self.square(point) != Square::Empty
    }

    pub(super) fn fits(&self, placement: Placement) -> bool {
        !placement.cells().into_iter().any(|point| self.is_filled(point))
    }

    /// Where `placement` comes to rest.
    pub(super) fn landing(&self, mut placement: Placement) -> Placement {
        while self.fits(placement.moved((0, -1))) {
            placement = placement.moved((0, -1));
        }
        placement
    }

    /// Locks a piece that fits, and takes out the full rows. Gives a bit for each that went.
    pub(super) fn lock(&mut self, placement: Placement) -> u64 {
        let cells = placement.cells();
        for (x, y) in cells {
            self.0[y as usize][x as usize] = Square::Locked(placement.piece);
        }
        let full = cells.into_iter().filter(|&(_, y)| !self.0[y as usize].contains(&Square::Empty));
        let cleared = full.fold(0, |rows, (_, y)| rows | 1 << y);
        if cleared != 0 {
            for y in (0..ROWS).rev().filter(|y| cleared >> y & 1 == 1) {
                self.0.copy_within(y + 1.., y);
                self.0[ROWS - 1] = EMPTY_ROW;
            }
        }
        cleared
    }

    /// Raises everything by a row, and fills the lowest but for the column `hole`.
    pub(super) fn push_up(&mut self, hole: u8) {
        self.0.copy_within(..ROWS - 1, 1);
        self.0[0] = [Square::Given; COLUMNS as usize];
        self.0[0][usize::from(hole)] = Square::Empty;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|row| *row == EMPTY_ROW)
    }

    /// Rows of `#` and `.`, from the highest filled one down.
    pub(super) fn picture(&self) -> Vec<String> {
        let letter = |square: &Square| if *square == Square::Empty { '.' } else { '#' };
        let rows = self.0.iter().rev().skip_while(|row| **row == EMPTY_ROW);
        rows.map(|row| row.iter().map(letter).collect()).collect()
    }
}
