//! The chance of reaching a tile in 2048 on 4x4, for a player of a given strength.

mod evidence;
mod outlook;
mod survival;

use tilereel_engine::tiles::{Board, Direction, Variant};

pub(crate) use crate::tiles::covers;
pub use evidence::Evidence;
pub use outlook::Outlook;
pub use survival::{FITTED, Survival};

/// How many spawns each slide is followed. The model is fitted to values that look this far.
pub const AHEAD: u8 = 2;

/// How well somebody plays 2048 on 4x4.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    /// The exponent, not always whole, of the tile that they reach in about half of their games.
    level: f32,
}

impl Strength {
    /// That of the coach's own player, which makes 16384 in most games.
    pub const BOT: Self = Self { level: 14.5 };

    /// That of whoever made these slides on these boards.
    pub fn of(moves: &[(Board, Direction)]) -> Self {
        Self { level: FITTED.level(&Evidence::of(moves)) }
    }

    /// For a position with no game behind it: that of a player who makes its next tile, or 2048 if
    /// that is larger, in about half of their games.
    pub fn for_board(board: &Board) -> Self {
        let next = (2 * board.largest()).max(2048);
        Self { level: (next.ilog2() as f32).min(Self::BOT.level) }
    }

    /// The largest tile that such a player reaches in at least about half of their games.
    pub fn typical_tile(self) -> u64 {
        1 << self.level as u32
    }
}

/// For each possible slide, the best first, the chance of going on to make a tile of `goal`.
///
/// It is `None` for every game but 2048 on 4x4 with the usual share of fours, and once the tiles
/// there sum to nearly 65,536.
pub fn chances(
    board: &Board,
    variant: Variant,
    goal: u64,
    strength: Strength,
) -> Option<Vec<(Direction, f32)>> {
    if !covers(board, variant) {
        return None;
    }
    let chance = |outlook: Outlook| {
        let direction = outlook.direction;
        if is_sure(&board.slide(direction).0, goal) {
            return (direction, 1.0);
        }
        (direction, FITTED.chance(strength.level, &outlook, goal.ilog2()))
    };
    let mut chances: Vec<_> = Outlook::of_slides(board, AHEAD).into_iter().map(chance).collect();
    chances.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    Some(chances)
}

/// Whether a board has the tile, or its two halves side by side, where no spawn can part them.
fn is_sure(slid: &Board, goal: u64) -> bool {
    let is_half = |(row, column)| row < 4 && column < 4 && 2 * slid.value((row, column)) >= goal;
    let is_pair = |(row, column)| {
        is_half((row, column)) && (is_half((row + 1, column)) || is_half((row, column + 1)))
    };
    slid.largest() >= goal || slid.places().any(is_pair)
}
