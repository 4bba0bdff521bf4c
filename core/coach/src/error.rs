//! Why there is no review or analysis.

use tilereel_engine::Invalid;

/// Why there is no review or analysis.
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
    /// Games that are played out towards this tile go on for too long.
    #[error("{0} is too far off to play games out to; choose a smaller goal")]
    GoalTooFar(u64),
    /// A solved table could not be written.
    #[error("the table could not be kept: {0}")]
    TableNotKept(String),
}

impl Error {
    /// Keeps only the message, since an `io::Error` may not cross a caught panic.
    pub(crate) fn table_not_kept(cause: std::io::Error) -> Self {
        Self::TableNotKept(cause.to_string())
    }
}
