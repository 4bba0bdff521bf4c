//! Why there is no review.

use tilereel_engine::Invalid;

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
