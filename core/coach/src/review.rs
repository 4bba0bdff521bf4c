//! The review of any game.

use std::ops::ControlFlow;

use serde::Serialize;
use tilereel_engine::{Game, Log, Timeline};

use crate::blocks::{self, BlocksReview};
use crate::error::Error;
use crate::exact::TableStore;
use crate::progress::Progress;
use crate::tiles::{self, TilesReview};

/// How a game was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Review {
    /// Of 2048 or 1024.
    Tiles(TilesReview),
    /// Of blocks.
    Blocks(BlocksReview),
}

/// Reviews `log` on every core. Its claim is not checked.
///
/// With a `depth`, 2048 and 1024 are graded by a search of that depth. Without, they are graded by
/// their chances wherever those can be had in a moment. `progress` is told how many moves are done
/// and how many there are, by one thread at a time, and cancels by breaking.
pub fn review(
    log: &Log,
    depth: Option<u8>,
    progress: &(dyn Fn(u64, u64) -> ControlFlow<()> + Sync),
) -> Result<Review, Error> {
    review_with_tables(log, depth, None, progress)
}

/// The same, but a small board is solved even if that means making a table in `tables` first.
pub fn review_with_tables(
    log: &Log,
    depth: Option<u8>,
    tables: Option<&dyn TableStore>,
    progress: &(dyn Fn(u64, u64) -> ControlFlow<()> + Sync),
) -> Result<Review, Error> {
    let timeline = Timeline::new(log.clone())?;
    let progress = Progress::new(log.len() as u64, progress);
    progress.advance(0)?;
    match timeline.after(0) {
        Game::Tiles(_) => tiles::review(&timeline, depth, tables, &progress).map(Review::Tiles),
        Game::Blocks(_) => blocks::review(log, &progress).map(Review::Blocks),
        _ => Err(Error::UnknownGame(log.header().game.name())),
    }
}
