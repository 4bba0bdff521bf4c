//! Why a request is not done.

use tilereel_protocol::{Code, Failure, State};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) enum Error {
    /// The request is at fault, and is told why.
    Refused(Failure),
    /// It may be made again after so many seconds.
    RateLimited(u64),
    /// The server has no room for it now.
    Busy,
    /// The server is at fault. The cause goes to its log and never into an answer.
    Internal(anyhow::Error),
}

impl Error {
    pub(crate) fn refused(error: Code, message: impl ToString) -> Self {
        Self::Refused(Failure::new(error, message))
    }

    pub(crate) fn invalid(message: impl ToString) -> Self {
        Self::refused(Code::Invalid, message)
    }

    /// There is no such `thing`.
    pub(crate) fn not_found(thing: &str) -> Self {
        Self::refused(Code::NotFound, format!("there is no such {thing}"))
    }

    /// Whether the same request may work in a moment.
    pub(crate) fn is_passing(&self) -> bool {
        !matches!(self, Self::Refused(_))
    }

    /// What the player is told. A fault of the server's goes to its log here.
    pub(crate) fn into_failure(self) -> Failure {
        match self {
            Self::Refused(failure) => failure,
            Self::RateLimited(seconds) => {
                let message = format!("there were too many requests; try again in {seconds} s");
                Failure::new(Code::RateLimited, message)
            }
            Self::Busy => Failure::new(Code::Unavailable, "the server is busy; try again"),
            Self::Internal(cause) => {
                tracing::error!(error = format!("{cause:#}"), "cannot answer a request");
                Failure::new(Code::Unavailable, "the server cannot answer now; try again")
            }
        }
    }

    pub(crate) fn with_state(error: Code, message: impl ToString, state: State) -> Self {
        Self::Refused(Failure { state: Some(state.into()), ..Failure::new(error, message) })
    }
}

impl From<anyhow::Error> for Error {
    fn from(cause: anyhow::Error) -> Self {
        Self::Internal(cause)
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(cause: tokio::task::JoinError) -> Self {
        Self::Internal(cause.into())
    }
}
