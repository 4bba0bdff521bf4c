//! What reading gives.

use tilereel_engine::Log;

use crate::error::Error;

pub(crate) type Logs<'a> = Box<dyn Iterator<Item = Result<Found, Error>> + 'a>;

/// A log that was read, and is still to be verified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The game.
    pub log: Log,
    /// The name of the format that it came in.
    pub format: &'static str,
    /// What a moderator should know about how it was read, a sentence each.
    pub remarks: Vec<String>,
}

impl Found {
    pub(crate) fn own(log: Log, format: &'static str) -> Self {
        Self { log, format, remarks: Vec::new() }
    }
}
