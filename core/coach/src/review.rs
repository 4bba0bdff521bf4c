//! What the reviews of all games have in common.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use tilereel_engine::{Game, Invalid, Log, Timeline};

use crate::{BlocksReview, TilesReview, blocks, tiles};

/// How a game was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Review {
    /// Of 2048 or 1024.
    Tiles(TilesReview),
    /// Of blocks.
    Blocks(BlocksReview),
}

/// Why there is no review.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The log cannot be replayed.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The caller asked to stop.
    #[error("the review was cancelled")]
    Cancelled,
    /// The coach does not know this game.
    #[error("there is no review for {0}")]
    UnknownGame(&'static str),
}

/// Reviews `log` on every core. Its claim is not checked.
///
/// Without a `depth`, a very long log is searched less deeply. `progress` is told how many moves
/// are done and how many there are, by one thread at a time, and cancels by breaking.
pub fn review(
    log: &Log,
    depth: Option<u8>,
    progress: &(dyn Fn(u64, u64) -> ControlFlow<()> + Sync),
) -> Result<Review, Error> {
    let timeline = Timeline::new(log.clone())?;
    let progress = Progress { report: progress, total: log.len() as u64, done: Some(0).into() };
    progress.advance(0)?;
    match timeline.after(0) {
        Game::Tiles(_) => tiles::review(&timeline, depth, &progress).map(Review::Tiles),
        Game::Blocks(_) => blocks::review(log, &progress).map(Review::Blocks),
        _ => Err(Error::UnknownGame(log.header().game.name())),
    }
}

/// The count of reviewed moves, shared between threads.
pub(crate) struct Progress<'a> {
    report: &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync),
    total: u64,
    /// `None` once cancelled.
    done: Mutex<Option<u64>>,
}

impl Progress<'_> {
    pub(crate) fn advance(&self, moves: usize) -> Result<(), Error> {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done = done
            .map(|done| self.total.min(done + moves as u64))
            .filter(|&done| (self.report)(done, self.total).is_continue());
        done.map(drop).ok_or(Error::Cancelled)
    }
}

/// `part` out of `whole` in percent, to one decimal. Where nothing was judged, nothing was wrong.
pub(crate) fn accuracy(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 100.0 } else { (1000.0 * part / whole).round() / 10.0 }
}
