//! What a lock is worth.

use super::field::Field;
use super::piece::Placement;
use super::{Piece, Point};

/// Whether a T was turned into its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spin {
    /// It was not, or it is no T.
    None,
    /// A mini T-spin.
    Mini,
    /// A T-spin.
    Full,
}

/// What happened when a piece locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// The piece.
    pub piece: Piece,
    /// Where it came to lie.
    pub cells: [Point; 4],
    /// The play time.
    pub ms: u64,
    /// A bit for each row that went, the floor's lowest.
    pub cleared: u64,
    /// Whether it was a T-spin.
    pub spin: Spin,
    /// Whether this clear and the one before were both four lines or T-spins.
    pub back_to_back: bool,
    /// If it cleared lines: how many locks directly before it did too.
    pub combo: u64,
    /// Whether it left the field empty.
    pub all_clear: bool,
}

impl Lock {
    /// How many rows went.
    pub fn lines(&self) -> usize {
        self.cleared.count_ones() as usize
    }

    pub(super) fn is_difficult(&self) -> bool {
        self.lines() == 4 || (self.lines() > 0 && self.spin != Spin::None)
    }

    pub(super) fn points(&self, level: u64) -> u64 {
        let table = match self.spin {
            Spin::None => [0, 100, 300, 500, 800],
            Spin::Mini => [100, 200, 400, 1600, 0],
            Spin::Full => [400, 800, 1200, 1600, 0],
        };
        let clear = table[self.lines()] * if self.back_to_back { 3 } else { 2 } / 2;
        let emptied = if self.all_clear { [0, 800, 1200, 1800, 2000][self.lines()] } else { 0 };
        (clear + emptied + 50 * self.combo) * level
    }

    pub(super) fn classic_points(&self) -> u64 {
        25 + [0, 200, 400, 800, 1600][self.lines()]
    }
}

/// Judges a piece whose last move was a turn, before it locks.
pub(super) fn spin(field: &Field, placement: Placement, used_last_kick: bool) -> Spin {
    // Clockwise from the top left, so a T of facing f points between corners f and f + 1.
    let corners = [(0, 0), (2, 0), (2, -2), (0, -2)];
    let filled = corners.map(|corner| field.is_filled(placement.moved(corner).corner));
    if placement.piece != Piece::T || filled.iter().filter(|&&filled| filled).count() < 3 {
        Spin::None
    } else if used_last_kick || (filled[placement.facing] && filled[(placement.facing + 1) % 4]) {
        Spin::Full
    } else {
        Spin::Mini
    }
}
