//! Looking at a game of blocks, and trying moves on a copy of it.

use tilereel_engine::blocks::{Blocks, COLUMNS, Square};
use tilereel_engine::{Move, Rules};

/// The game after a move, if the move is possible.
pub(super) fn tried(blocks: &Blocks, code: u8, gap_ms: u32) -> Option<Blocks> {
    let mut next = blocks.clone();
    next.play(Move { code, gap_ms }).ok()?;
    Some(next)
}

/// A bit for each locked cell of a row.
pub(super) fn row(blocks: &Blocks, y: i8) -> u16 {
    (0..COLUMNS).map(|x| u16::from(blocks.square((x, y)) != Square::Empty) << x).sum()
}
