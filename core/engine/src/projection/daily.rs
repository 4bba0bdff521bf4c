//! Daily games: whether one was played on its day, and streaks of them.

use std::collections::BTreeSet;

use jiff::civil::{Date, date};

use super::Summary;
use super::day::DAY_MS;

impl Summary {
    /// Whether it is a daily game that was started after its day, in UTC. It then does not rank.
    pub fn is_past_daily(&self) -> bool {
        self.days_late().is_some_and(|days| days > 0)
    }

    /// How many days after its own it was started, if it is a daily game with a date.
    fn days_late(&self) -> Option<i64> {
        let own: Date = self.daily()?.parse().ok()?;
        let own = own.duration_since(date(1970, 1, 1)).as_hours() / 24;
        Some((self.started? / DAY_MS) as i64 - own)
    }

    /// Its day since 1970, if it is a daily game that was started on it.
    pub(super) fn streak_day(&self) -> Option<u64> {
        (self.days_late()? == 0).then_some(self.started? / DAY_MS)
    }
}

/// The days, in UTC, on which a daily game was started and a move of it made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Streaks {
    /// How many there are.
    pub days: u64,
    /// The most of them in a row.
    pub longest: u64,
    /// How many in a row end with `last_day`.
    latest: u64,
    last_day: u64,
}

impl Streaks {
    pub(super) fn of(days: &BTreeSet<u64>) -> Self {
        let mut streaks = Self::default();
        for &day in days {
            streaks.latest = if day == streaks.last_day + 1 { streaks.latest + 1 } else { 1 };
            streaks.longest = streaks.longest.max(streaks.latest);
            streaks.days += 1;
            streaks.last_day = day;
        }
        streaks
    }

    /// The streak that stands at a time in milliseconds since 1970. One that reaches up to
    /// yesterday still stands, since today's game can yet be played.
    pub fn current(&self, now_ms: u64) -> u64 {
        if self.last_day + 1 >= now_ms / DAY_MS { self.latest } else { 0 }
    }
}
