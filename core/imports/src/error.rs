//! Why a file, or one log in it, cannot be read.

use std::{fmt, io};

use tilereel_engine::limits::Limit;
use tilereel_engine::reel::Broken;
use tilereel_engine::{Log, ReadError};

use crate::format;

/// Why a file, or one log in it, cannot be read. Its text holds no control character.
#[derive(Debug)]
pub struct Error {
    cause: Cause,
    line: Option<usize>,
    whole: Option<Box<Log>>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the file is empty; get a whole copy")]
    Empty,
    #[error("the file is in no known format; the known ones are {}", format::ALL.join(", "))]
    Unknown,
    #[error(
        "it holds only the score of an older 2048.cpp save; give the previousGame file beside it"
    )]
    Companion,
    #[error("the page holds no log; only one that `tilereel export` wrote does")]
    OtherPage,
    #[error("the log is malformed: {0}; mend it or get a fresh copy")]
    Malformed(String),
    #[error("it is {0}")]
    TooLarge(Limit),
    #[error(transparent)]
    Log(ReadError),
}

impl Error {
    /// Whether the log is at fault (cut, edited or malformed), rather than beyond judging.
    pub fn is_invalid(&self) -> bool {
        match &self.cause {
            Cause::Malformed(_) => true,
            Cause::Log(error) => error.is_invalid(),
            Cause::Empty
            | Cause::Unknown
            | Cause::OtherPage
            | Cause::Companion
            | Cause::TooLarge(_) => false,
        }
    }

    /// Whether the file is no game itself, but is read along with one beside it.
    pub fn is_companion(&self) -> bool {
        matches!(self.cause, Cause::Companion)
    }

    /// What is whole of a cut or damaged `.reel`.
    pub fn whole(&self) -> Option<&Log> {
        self.whole.as_deref()
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Cause::Malformed(cause.to_string()).into()
    }

    /// Names the `part` of the file that is malformed.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        if let Cause::Malformed(cause) = &mut self.cause {
            // A line and a column count from the start of the part.
            *cause = format!("in {part}, {}", cause.replace(" at line ", " at its line "));
        }
        self
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        if let Cause::Malformed(cause) = &mut self.cause {
            // The parser saw this line alone.
            *cause = cause.replace(" at line 1 column ", " at column ");
        }
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.cause.to_string().replace(char::is_control, "\u{fffd}"))
    }
}

impl std::error::Error for Error {}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { cause, line: None, whole: None }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Cause::TooLarge(limit).into()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Limit>() {
            Ok(limit) => limit.into(),
            Err(error) => Cause::Log(ReadError::Io(error)).into(),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Malformed(cause) => Cause::Malformed(cause).into(),
            ReadError::TooLarge(limit) => limit.into(),
            ReadError::Io(error) => error.into(),
            error => Cause::Log(error).into(),
        }
    }
}

impl From<Broken> for Error {
    fn from(broken: Broken) -> Self {
        Self { whole: broken.whole, ..broken.error.into() }
    }
}
