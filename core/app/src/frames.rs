//! A replay as a row of views, for making an animation of it.

use std::ops::RangeInclusive;

use tilereel_engine::Log;
use tilereel_plugin::View;

use crate::Failure;
use crate::playback::Playback;

/// Changes that come sooner than this are shown together.
const SHORTEST_FRAME_MS: f64 = 40.0;
const FIRST_FRAME_MS: u32 = 600;
const LAST_FRAME_MS: u32 = 2500;

/// Replays `log` from after the first of `moves` to after the last, `speed` times as fast.
///
/// `frame` gets the views that a frontend would, each with the milliseconds that it stays.
pub fn frames(
    log: Log,
    moves: RangeInclusive<usize>,
    speed: f64,
    mut frame: impl FnMut(&View, u32) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut playback = Playback::new(log)?;
    playback.go_to_move(*moves.start());
    let mut least_ms = FIRST_FRAME_MS;
    while let Some(next) = playback.next_change_ms().filter(|_| playback.at() < *moves.end()) {
        let shown = ((next - playback.show_ms()) as f64 / speed).max(SHORTEST_FRAME_MS);
        frame(&playback.view(), (shown as u32).max(std::mem::take(&mut least_ms)))?;
        playback.run_until(next.max(playback.show_ms().saturating_add((shown * speed) as u64)));
    }
    if playback.at() > *moves.end() {
        playback.go_to_move(*moves.end());
    }
    frame(&playback.view(), LAST_FRAME_MS)
}

/// Gives `change` every view of the same replay, with the millisecond at which it appears.
pub fn changes(
    log: Log,
    moves: RangeInclusive<usize>,
    mut change: impl FnMut(&View, u64),
) -> Result<(), Failure> {
    let mut playback = Playback::new(log)?;
    playback.go_to_move(*moves.start());
    while let Some(next) = playback.next_change_ms().filter(|_| playback.at() < *moves.end()) {
        change(&playback.view(), playback.show_ms());
        playback.run_until(next.max(playback.show_ms() + 1));
    }
    if playback.at() > *moves.end() {
        playback.go_to_move(*moves.end());
    }
    change(&playback.view(), playback.show_ms());
    Ok(())
}
