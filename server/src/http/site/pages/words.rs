//! Games, results and dates in a player's words.

use jiff::Timestamp;
use maud::{Markup, html};
use tilereel_app::words::{counted, race_time};
use tilereel_engine::{Ranking, RuleSet};
use tilereel_protocol::Listing;

pub(super) fn rule_set(game: &Listing) -> RuleSet {
    RuleSet::new(game.game, &game.options)
}

/// What a game ranks by, or would if it ended now.
pub(super) fn result(game: &Listing) -> String {
    match (game.ranked_ms, rule_set(game).ranking()) {
        (Some(ms), _) => race_time(ms),
        (None, Ranking::Time) if game.over => "no time".into(),
        (None, Ranking::Time) => "racing".into(),
        (None, _) => game.score.to_string(),
    }
}

/// The same inside a sentence.
pub(super) fn achievement(score: u64, ranked_ms: Option<u64>) -> String {
    ranked_ms.map_or_else(|| counted(score, "point"), race_time)
}

pub(super) fn ranked_by(rule_set: &RuleSet) -> &'static str {
    if rule_set.ranking() == Ranking::Time { "Time" } else { "Score" }
}

/// A length of time to its two largest units, and no finer than a minute.
pub(super) fn span(ms: u64) -> String {
    let minutes = ms / 60_000;
    let parts = match (minutes / (24 * 60), minutes / 60 % 24, minutes % 60) {
        (0, 0, 0) => return "under a minute".into(),
        (0, hours, minutes) => [(hours, "hour"), (minutes, "minute")],
        (days, hours, _) => [(days, "day"), (hours, "hour")],
    };
    let said =
        parts.iter().filter(|(count, _)| *count > 0).map(|&(count, unit)| counted(count, unit));
    said.collect::<Vec<_>>().join(" ")
}

pub(super) fn day(ms: u64) -> Markup {
    html! { time datetime=(written(ms, "%F")) { (day_text(ms)) } }
}

pub(super) fn day_text(ms: u64) -> String {
    written(ms, "%-d %b %Y")
}

pub(super) fn moment(ms: u64) -> Markup {
    html! { time datetime=(written(ms, "%FT%TZ")) { (written(ms, "%-d %b %Y, %R UTC")) } }
}

fn written(ms: u64, format: &str) -> String {
    let time = i64::try_from(ms).ok().and_then(|ms| Timestamp::from_millisecond(ms).ok());
    time.map(|time| time.strftime(format).to_string()).unwrap_or_default()
}
