//! The rules of the clock. `play_ms` is the sum of the times in a game's log.

use tilereel_engine::{Outcome, Ranking};
use tilereel_protocol::limits::{AHEAD_MS, BEHIND_MS, COUNTDOWN_MS, FORGIVEN_MS, IDLE_MS};

use crate::game::GameRecord;

/// The server's own play time. In a real-time game it is negative during the countdown.
pub(super) fn clock_ms(game: &GameRecord, now: u64) -> i64 {
    let countdown = if game.game.real_time() { COUNTDOWN_MS } else { 0 };
    now as i64 - (game.started + countdown) as i64
}

/// The time to log for a move in a game of turns: all that the log has not counted yet.
pub(super) fn gap_ms(game: &GameRecord, play_ms: u64, now: u64) -> u32 {
    (clock_ms(game, now) - play_ms as i64).clamp(0, u32::MAX.into()) as u32
}

/// Whether a player claims a time that has not come, by more than two clocks can drift apart.
pub(super) fn is_ahead(game: &GameRecord, play_ms: u64, now: u64) -> bool {
    let clock = clock_ms(game, now);
    play_ms as i64 > clock + AHEAD_MS as i64 + clock.max(0) / 1000
}

/// The first moment at which a game that changed `now` takes no more moves.
pub(super) fn expiry(game: &GameRecord, play_ms: u64, now: u64) -> u64 {
    let last_chance = if game.game.real_time() {
        game.started + COUNTDOWN_MS + play_ms + BEHIND_MS
    } else {
        now + IDLE_MS
    };
    (last_chance + 1).min(game.attempt.as_ref().map_or(u64::MAX, |attempt| attempt.closes))
}

/// The time that a game which ends `now` ranks by, so that playing in slow motion gains little.
pub(super) fn ranked_ms(game: &GameRecord, outcome: &Outcome, now: u64) -> Option<u64> {
    let measured = (clock_ms(game, now) - FORGIVEN_MS as i64).max(0) as u64;
    (game.ranking() == Ranking::Time && outcome.won).then(|| outcome.ms.max(measured))
}
