//! What is derived from logs, and can be thrown away: summaries, leaderboards and statistics.

mod summary;

pub use summary::Summary;
