//! Why bytes are not a log.

use crate::limits::Limit;

/// Why a log cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A newer tilereel wrote it.
    #[error(
        "it needs {what} version {found}, and this tilereel knows up to {known}; \
         install a newer tilereel"
    )]
    Newer {
        /// `format` or `rules`.
        what: &'static str,
        /// The log's version.
        found: u64,
        /// The newest that this program knows.
        known: u64,
    },
    /// It is a log of a game that this program does not have.
    #[error("this tilereel has no game named {0}; check the name, or install a newer tilereel")]
    UnknownGame(String),
    /// It is too large.
    #[error(transparent)]
    TooLarge(#[from] Limit),
    /// It stops before its end.
    #[error("the log is cut short after {moves} moves; get a whole copy")]
    Cut {
        /// How many moves are whole.
        moves: usize,
    },
    /// A record does not follow from the ones before.
    #[error("the log is damaged or was edited after {moves} moves; get a fresh copy")]
    Damaged {
        /// How many moves are whole.
        moves: usize,
    },
    /// It is not laid out as a log.
    #[error("the log is malformed: {0}")]
    Malformed(String),
    /// Its source failed.
    #[error(transparent)]
    Io(std::io::Error),
}

impl ReadError {
    /// Whether the log itself is at fault, rather than beyond what this program can judge.
    pub fn is_invalid(&self) -> bool {
        matches!(self, Self::Cut { .. } | Self::Damaged { .. } | Self::Malformed(_))
    }

    pub(super) fn malformed(cause: impl std::fmt::Display) -> Self {
        // A parser's message may quote the input at any length.
        Self::Malformed(format!("{:.300}", cause.to_string()))
    }

    pub(super) fn check_version(what: &'static str, found: u64, known: u64) -> Result<(), Self> {
        match found {
            0 => Err(Self::Malformed(format!("there is no {what} version 0"))),
            _ if found > known => Err(Self::Newer { what, found, known }),
            _ => Ok(()),
        }
    }
}
