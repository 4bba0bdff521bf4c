//! Small questions about a board, such as which slides it allows.

use tilereel_engine::tiles::{Board, Direction, Variant};

/// Each possible slide, with the board before the spawn and the points.
pub(crate) fn possible(
    board: &Board,
    variant: Variant,
) -> impl Iterator<Item = (Direction, Board, u64)> {
    variant.directions().iter().filter_map(move |&direction| {
        variant.slide(board, direction).map(|(slid, points)| (direction, slid, points))
    })
}

/// The slide of the highest value; of several, the first.
pub(crate) fn best(slides: &[(Direction, f64)]) -> Option<(Direction, f64)> {
    slides.iter().copied().reduce(|best, slide| if slide.1 > best.1 { slide } else { best })
}

/// The exponent of the largest tile, or 0 on an empty board.
pub(crate) fn largest_exponent(board: &Board) -> u8 {
    board.largest().checked_ilog2().unwrap_or(0) as u8
}
