//! Refusals.

use serde::{Deserialize, Serialize};

use crate::State;

/// The body of every answer whose status is 400 or more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Failure {
    /// What went wrong, for programs.
    pub error: Code,
    /// The same for people.
    pub message: String,
    /// Where the game stands, when moves are refused. Its fields also stand beside `error`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<Box<State>>,
}

impl Failure {
    /// One without a state.
    pub fn new(error: Code, message: impl ToString) -> Self {
        Self { error, message: message.to_string(), state: None }
    }
}

/// The kinds of refusal. Later versions may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// The body is not JSON.
    Malformed,
    /// The token is missing or unknown.
    Unauthorized,
    /// The game is another player's.
    NotYours,
    /// The player is banned.
    Banned,
    /// Registration needs an unused invitation.
    InviteNeeded,
    /// The contest is not open.
    ContestShut,
    /// The player has used every attempt.
    NoAttemptsLeft,
    /// The player must end a game before starting another.
    TooManyUnfinished,
    /// There is no such route, game, player or contest.
    NotFound,
    /// The route does not take that method.
    WrongMethod,
    /// The body did not arrive in time.
    TooSlow,
    /// The name is taken, or looks like one that is.
    NameTaken,
    /// `at` is not the log's length. Nothing changed.
    OutOfStep,
    /// The log is not given out until the game is over.
    NotOver,
    /// The body or its batch of moves is past the limit.
    TooLarge,
    /// A field or parameter is missing, unknown or wrong.
    Invalid,
    /// A move is impossible. Those before it stand.
    ImpossibleMove,
    /// A move is ahead of the server's clock. Those before it stand, and it can be sent again.
    AheadOfClock,
    /// There were too many requests. `Retry-After` says how many seconds to wait.
    RateLimited,
    /// The server cannot answer now. The request may or may not have taken effect.
    Unavailable,
    /// No server sends this. It is what a client makes of a code that it does not know.
    #[serde(other)]
    Other,
}

impl Code {
    /// The HTTP status that it comes with.
    pub fn status(self) -> u16 {
        match self {
            Self::Malformed => 400,
            Self::Unauthorized => 401,
            Self::NotYours
            | Self::Banned
            | Self::InviteNeeded
            | Self::ContestShut
            | Self::NoAttemptsLeft
            | Self::TooManyUnfinished => 403,
            Self::NotFound => 404,
            Self::WrongMethod => 405,
            Self::TooSlow => 408,
            Self::NameTaken | Self::OutOfStep | Self::NotOver => 409,
            Self::TooLarge => 413,
            Self::Invalid | Self::ImpossibleMove | Self::AheadOfClock => 422,
            Self::RateLimited => 429,
            Self::Other => 500,
            Self::Unavailable => 503,
        }
    }
}
