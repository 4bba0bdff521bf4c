//! Why something could not be done with a referee.

use std::path::PathBuf;

use tilereel_app::ports::News;
use tilereel_protocol::{Code, Failure};

use crate::address::Address;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A message may quote the server, so it goes through `printable` like any stranger's text.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Error {
    #[error("{0:.80} is no referee's address; give one such as https://example.org")]
    NotAnAddress(String),
    #[error("{0:.200} is no game's address; give one such as https://example.org/games/ID")]
    NotAGame(String),
    #[error(
        "{0} is plain HTTP, which others on the network can read and change; use https://, or \
         accept that with `--allow-http`"
    )]
    PlainHttp(Address),
    #[error("you have not joined a referee; use `tilereel join ADDRESS --name NAME`")]
    NotJoined,
    #[error("you have no account at {0}; give --name NAME for a new one, or --token TOKEN")]
    NoAccount(Address),
    #[error(
        "you are {name} at {address} already; see your token with `tilereel account --token`, or use another TILEREEL_HOME for a second account"
    )]
    AlreadyJoined { address: Address, name: String },
    #[error("a token has only letters, digits and punctuation")]
    NotAToken,
    #[error("cannot reach {address}: {cause:.200}")]
    Unreachable { address: Address, cause: String },
    #[error("the referee says: {:.300}", .0.message)]
    Refused(Box<Failure>),
    #[error("{address} does not answer as a referee does: {cause:.200}")]
    Garbled { address: Address, cause: String },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
}

impl Error {
    /// Whether the same request may work in a moment.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable { .. })
            || matches!(self.code(), Some(Code::RateLimited | Code::Unavailable | Code::TooSlow))
    }

    /// What a screen says while such a request is tried again.
    pub(crate) fn as_trouble(&self) -> News {
        News::Trouble(Some(format!("No connection; trying again. ({self})")))
    }

    /// The referee's reason, if it refused.
    pub fn code(&self) -> Option<Code> {
        if let Self::Refused(failure) = self { Some(failure.error) } else { None }
    }
}
