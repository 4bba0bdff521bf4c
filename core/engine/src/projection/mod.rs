//! What is derived from logs, and can be thrown away: summaries, leaderboards and statistics.
//!
//! Each takes [`Row`]s one by one, and its result does not depend on their order.
//!
//! ```
//! use tilereel_engine::projection::{Leaderboard, LeaderboardQuery, Row, Summary};
//! use tilereel_engine::{Event, Header, Log, Move};
//!
//! let mut header = Header::default();
//! header.seed = Some("42".into());
//! let mut log = Log::new(header);
//! log.append(Event::Move(Move { code: Move::END, gap_ms: 900 }));
//! let summary = Summary::of(&log)?;
//!
//! let mut board = Leaderboard::new(LeaderboardQuery::new(summary.rule_set()));
//! board.add(&Row::new(0, summary.clone()));
//! assert_eq!(board.finish(), [summary]);
//! # Ok::<(), tilereel_engine::Invalid>(())
//! ```

mod daily;
mod day;
mod distribution;
mod fastest;
mod leaderboard;
mod origin;
mod row;
mod splits;
mod stats;
mod summary;
mod tables;
mod totals;

use unicode_normalization::UnicodeNormalization;

pub use daily::Streaks;
#[doc(hidden)]
pub use day::DAY_MS;
pub use distribution::Averages;
pub use leaderboard::{Leaderboard, LeaderboardQuery};
pub use origin::Origin;
pub use row::Row;
pub use stats::{Milestone, Reached, Recent, RuleSetStats, Stats, StatsQuery, Tally};
pub use summary::Summary;
// The layout of these two is the store's own, and may change in any version.
#[doc(hidden)]
pub use {tables::Tables, totals::Totals};

/// The earlier name of [`Leaderboard`].
#[deprecated(since = "1.1.0", note = "use `Leaderboard`")]
pub type Board = Leaderboard;
/// The earlier name of [`LeaderboardQuery`].
#[deprecated(since = "1.1.0", note = "use `LeaderboardQuery`")]
pub type BoardQuery = LeaderboardQuery;

/// What is the same in all spellings of one player's name: in any letter case, and with accents
/// composed or not.
pub fn player_key(name: &str) -> String {
    let lower = name.trim().to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfc().collect() }
}
