//! Why one slide was worse than another, as far as the board shows it.

use std::fmt;

use serde::{Serialize, Serializer};
use tilereel_engine::tiles::{Board, Direction, Variant};

use super::plain::Plain;
use crate::slides;

/// A smaller tile than 2 to this power needs no corner, and its merging is no news.
const LARGE: u8 = 4;
/// A tile is walled in by neighbours that are at least 2 to this power times as large.
const WALL: u8 = 3;

/// Something that is true of a slide and not of a better one. It is shown, and written in JSON,
/// as a few words, such as `the 2048 left its corner`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason(Harm);

/// Tiles are given by their exponents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Harm {
    CouldEnd,
    LeftCorner(u8),
    CouldLoseCorner(u8),
    MissedMerge(u8),
    WalledIn(u8),
    LessRoom(u8),
}

impl Reason {
    /// The gravest that there is, if any.
    pub(super) fn find(
        board: &Board,
        variant: Variant,
        played: Direction,
        best: Direction,
    ) -> Option<Self> {
        let safe = Plain::of(board, variant).safe_slides(board);
        let is_safe = |direction| safe.iter().any(|&(way, _)| way == direction);
        let (slid, better) = (board.slide(played).0, board.slide(best).0);
        let largest = slides::largest_exponent(board);
        let had_corner = largest >= LARGE && has_corner(board, largest);
        let merge = largest_merge(board, best);

        let harm = if is_safe(best) && !is_safe(played) {
            Harm::CouldEnd
        } else if had_corner && has_corner(&better, largest) && !has_corner(&slid, largest) {
            Harm::LeftCorner(largest)
        } else if had_corner
            && has_corner(&better, largest)
            && could_lose_corner(&slid, variant, largest)
            && !could_lose_corner(&better, variant, largest)
        {
            Harm::CouldLoseCorner(largest)
        } else if merge >= LARGE && merge > largest_merge(board, played) {
            Harm::MissedMerge(merge)
        } else if let Some(tile) = walled_in(&slid, variant)
            && walled_in(board, variant).or(walled_in(&better, variant)).is_none()
        {
            Harm::WalledIn(tile)
        } else if slid.empty_count() < better.empty_count() {
            Harm::LessRoom((better.empty_count() - slid.empty_count()) as u8)
        } else {
            return None;
        };
        Some(Self(harm))
    }

    /// Whether the next spawn could have ended the game.
    pub(super) fn is_needless_risk(self) -> bool {
        self.0 == Harm::CouldEnd
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tile = |exponent: u8| 1_u64 << exponent;
        formatter.write_str(&match self.0 {
            Harm::CouldEnd => "a new tile could end the game".into(),
            Harm::LeftCorner(it) => format!("the {} left its corner", tile(it)),
            Harm::CouldLoseCorner(it) => format!("the {} could be forced out", tile(it)),
            Harm::MissedMerge(it) => format!("two {}s could have merged", tile(it)),
            Harm::WalledIn(it) => format!("large tiles walled in the {}", tile(it)),
            Harm::LessRoom(1) => "it left one cell fewer free".into(),
            Harm::LessRoom(cells) => format!("it left {cells} cells fewer free"),
        })
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Whether a tile at least this large is in a corner.
fn has_corner(board: &Board, exponent: u8) -> bool {
    let (bottom, right) = (board.size().0 - 1, board.size().1 - 1);
    let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
    corners.into_iter().any(|at| board.exponent(at) >= exponent)
}

/// Whether some spawn leaves only slides that take the tile out of its corner.
fn could_lose_corner(slid: &Board, variant: Variant, exponent: u8) -> bool {
    let Variant::FourWay { fours } = variant else { return false };
    let is_forced = |at, spawn| {
        let mut board = *slid;
        if !board.place(at, spawn) {
            return false;
        }
        let mut slides = slides::possible(&board, variant).peekable();
        slides.peek().is_some() && slides.all(|(_, next, _)| !has_corner(&next, exponent))
    };
    slid.places().any(|at| fours < 100 && is_forced(at, 1) || fours > 0 && is_forced(at, 2))
}

/// The exponent of the largest two tiles that a slide merges, or 0.
fn largest_merge(board: &Board, direction: Direction) -> u8 {
    board.merging_tiles(direction).into_iter().max().unwrap_or(0)
}

/// The exponent of a tile that has only far larger ones next to it.
fn walled_in(board: &Board, variant: Variant) -> Option<u8> {
    let (rows, columns) = board.size();
    let neighbour = |(row, column): (u8, u8), way: &Direction| {
        let at = (row.checked_add_signed(way.step().0)?, column.checked_add_signed(way.step().1)?);
        (at.0 < rows && at.1 < columns).then(|| board.exponent(at))
    };
    board.places().find_map(|at| {
        let tile = board.exponent(at);
        let mut neighbours = variant.directions().iter().filter_map(|way| neighbour(at, way));
        (tile > 0 && neighbours.all(|next| next >= tile + WALL)).then_some(tile)
    })
}

#[cfg(test)]
mod tests {
    use Direction::{Down, Left, Right, Up};

    use super::*;

    fn reason(rows: [[u64; 4]; 4], played: Direction, best: Direction) -> Option<String> {
        let mut board = Board::new(4, 4);
        for (at, value) in board.places().zip(rows.concat()) {
            board.place(at, value.checked_ilog2().unwrap_or(0) as u8);
        }
        Reason::find(&board, Variant::FourWay { fours: 10 }, played, best).map(|it| it.to_string())
    }

    #[test]
    fn each_reason_is_given_where_it_holds_and_not_for_the_other_slide() {
        let cases = [
            (
                [[512, 256, 128, 64], [16, 32, 64, 32], [4, 8, 16, 2], [2, 0, 32, 8]],
                (Left, Right),
                "a new tile could end the game",
            ),
            (
                [[0, 2, 2, 0], [2, 8, 4, 0], [16, 64, 256, 16], [2048, 1024, 512, 128]],
                (Up, Left),
                "the 2048 left its corner",
            ),
            (
                [[0, 0, 0, 0], [8, 0, 16, 32], [32, 8, 64, 32], [512, 256, 128, 64]],
                (Left, Right),
                "the 512 could be forced out",
            ),
            (
                [[0, 0, 0, 0], [2, 0, 0, 0], [4, 32, 32, 0], [512, 256, 0, 8]],
                (Down, Left),
                "two 32s could have merged",
            ),
            (
                [[0, 0, 0, 0], [0, 0, 0, 0], [0, 32, 0, 0], [2, 64, 512, 8]],
                (Left, Right),
                "large tiles walled in the 2",
            ),
            (
                [[0, 0, 0, 2], [0, 0, 0, 0], [2, 2, 4, 4], [512, 256, 128, 64]],
                (Down, Left),
                "it left 2 cells fewer free",
            ),
        ];
        for (rows, (played, best), words) in cases {
            assert_eq!(reason(rows, played, best).as_deref(), Some(words));
            assert_ne!(reason(rows, best, played).as_deref(), Some(words));
        }
    }

    #[test]
    fn a_tile_that_goes_from_one_corner_to_another_gives_no_reason() {
        let rows = [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 2, 0], [512, 4, 0, 0]];
        assert_eq!(reason(rows, Up, Left), None);
    }
}
