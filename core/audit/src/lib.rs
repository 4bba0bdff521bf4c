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
use tilereel_engine::{Log, Note};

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

/// Audits a log that [`verify`](tilereel_engine::verify) accepts.
pub fn audit(log: &Log) -> Audit {
    let timing = pace::Timing::of(log);
    let luck = Luck::of(log);
    let warnings = timing.warning().into_iter().chain(luck.iter().flat_map(Luck::warnings));
    let warnings = warnings.collect();
    Audit { suspensions: suspensions(log), pace: timing.pace(), luck, warnings }
}

fn suspensions(log: &Log) -> usize {
    // A fork opens with a note that says when it was made.
    let fork = log.header().parent.map(|parent| parent.at);
    let mut resumed = resumptions(log).peekable();
    resumed.next_if(|&after| Some(after) == fork);
    resumed.count()
}

/// How many moves had been made each time that the game was taken up.
fn resumptions(log: &Log) -> impl Iterator<Item = usize> {
    log.notes().iter().filter(|(_, note)| matches!(note, Note::Resumed(_))).map(|&(after, _)| after)
}
