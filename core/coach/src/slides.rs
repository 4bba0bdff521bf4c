//! The slides that a board allows.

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
