//! A contest and its rounds. A round follows from the time, so nothing has to open or close it.

use tilereel_engine::projection::DAY_MS;
use tilereel_engine::{Kind, Options};
use tilereel_protocol::{self as api, Period};

pub(crate) struct Contest {
    pub(crate) name: String,
    pub(crate) game: Kind,
    pub(crate) rules: u32,
    pub(crate) options: Options,
    /// When the first round opens.
    pub(crate) opens: u64,
    /// When it closes.
    pub(crate) closes: u64,
    pub(crate) attempts: Option<u32>,
    pub(crate) every: Option<Period>,
}

impl Contest {
    /// The one spelling of a contest's name, if `typed` can be one.
    pub(crate) fn name_of(typed: &str) -> Option<String> {
        let name = typed.trim().to_lowercase();
        let plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let fits = name.starts_with(char::is_alphanumeric) && name.chars().count() <= 64;
        (plain && fits).then_some(name)
    }

    pub(crate) fn period_ms(&self) -> Option<u64> {
        self.every.map(|period| match period {
            Period::Day => DAY_MS,
            Period::Week => 7 * DAY_MS,
        })
    }

    /// The round that opened last, or the first if none has.
    pub(crate) fn latest_round(&self, now: u64) -> u32 {
        self.period_ms().map_or(1, |period| 1 + (now.saturating_sub(self.opens) / period) as u32)
    }

    /// The round that is open, or else the next, or else the only one.
    pub(crate) fn coming_round(&self, now: u64) -> u32 {
        let latest = self.latest_round(now);
        latest + u32::from(self.every.is_some() && self.describe(latest, now).closes <= now)
    }

    pub(crate) fn describe(&self, round: u32, now: u64) -> api::Contest {
        let later = self.period_ms().unwrap_or(0) * u64::from(round - 1);
        let (opens, closes) = (self.opens + later, self.closes + later);
        api::Contest {
            name: self.name.clone(),
            game: self.game,
            rules: self.rules,
            options: self.options.clone(),
            opens,
            closes,
            open: (opens..closes).contains(&now),
            attempts: self.attempts,
            attempts_left: None,
            every: self.every,
            round: self.every.map(|_| round),
        }
    }
}
