//! What a moderator may want to know about a valid log, beyond its verdict.
//!
//! ```
//! use tilereel_audit::audit;
//! use tilereel_engine::{Event, Header, Log, Move};
//!
//! let mut header = Header::default();
//! header.seed = Some("42".into());
//! let mut log = Log::new(header);
//! for code in *b"LDRD" {
//!     log.append(Event::Move(Move { code, gap_ms: 250 }));
//! }
//!
//! let audit = audit(&log);
//! assert_eq!(audit.pace.unwrap().typical, 4.0);
//! assert!(audit.warnings.is_empty());
//! ```
//!
//! A warning is a reason to look closer. It never changes a verdict.

#![forbid(unsafe_code)]

mod luck;
mod pace;

use serde::Serialize;
use tilereel_engine::Log;

pub use luck::Luck;
pub use pace::Pace;

/// What a valid log does not prove.
pub const NOT_PROVEN: &str = "This shows that the score follows from legal moves, not that a \
    person made them, at these times, or without looking ahead.";

/// The findings on one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// How often it was left and taken up again.
    pub suspensions: usize,
    /// How fast it was played, if the log has times.
    pub pace: Option<Pace>,
    /// How its listed tiles fell, if it has any.
    pub luck: Option<Luck>,
    /// What deserves a closer look, a sentence each.
    pub warnings: Vec<String>,
}

/// The warnings of an [`Audit`], without its figures.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubts {
    /// Whether the game's times are missing, or beyond a person.
    pub doubtful_time: bool,
    /// What deserves a closer look, a sentence each.
    pub warnings: Vec<String>,
}

/// Audits a log that [`verify`](tilereel_engine::verify) accepts.
pub fn audit(log: &Log) -> Audit {
    let luck = Luck::of(log);
    let warnings = Doubts::of(log, luck).warnings;
    Audit { suspensions: suspensions(log), pace: pace::Timing::of(log).pace(), luck, warnings }
}

/// The warnings that [`audit`] gives. Unless tiles are listed, this costs far less than a replay.
#[doc(hidden)]
pub fn doubts(log: &Log) -> Doubts {
    Doubts::of(log, Luck::of(log))
}

impl Doubts {
    fn of(log: &Log, luck: Option<Luck>) -> Self {
        let mut warnings = Vec::from_iter(pace::missing_times(log));
        warnings.extend(pace::too_fast(log));
        let doubtful_time = !warnings.is_empty() || !log.is_timed();
        warnings.extend(luck.iter().flat_map(Luck::warnings));
        Self { doubtful_time, warnings }
    }
}

fn suspensions(log: &Log) -> usize {
    // A fork opens with a note that says when it was made.
    let fork = log.header().parent.map(|parent| parent.at);
    let mut resumed = log.sittings().skip(1).peekable();
    resumed.next_if(|sitting| Some(sitting.start) == fork);
    resumed.count()
}
