//! Games whose date is known, but not their time of day.

use super::Summary;
use crate::Mark;

/// The milliseconds in a day of UTC.
pub const DAY_MS: u64 = 24 * 60 * 60 * 1000;

impl Summary {
    /// The start of its day in UTC, if another program's file gave only the day it was played on.
    ///
    /// Show that day in every time zone, with no hour. Such a log starts at midnight in UTC.
    /// Once the game is played on, [`played`](Self::played) is a real time, and this is `None`.
    pub fn played_day(&self) -> Option<u64> {
        let started = self.started?;
        let is_continued = self.played? > started.saturating_add(self.outcome.ms);
        let is_a_day = self.marks.has(Mark::Foreign) && started.is_multiple_of(DAY_MS);
        if is_a_day && !is_continued { Some(started) } else { None }
    }
}
