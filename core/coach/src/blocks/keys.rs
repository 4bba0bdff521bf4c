//! The fewest keys that can have made a piece's moves. A log holds moves, not keys.

use tilereel_engine::blocks::{Blocks, Square};

/// A key that shifts or turns a piece, by the move that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Tap(u8),
    /// Held until the piece stops.
    Hold(u8),
}

/// Keys in words, such as `DAS left, CW`.
pub(super) fn describe(keys: &[Key]) -> String {
    let word = |code| match code {
        Blocks::LEFT => "left",
        Blocks::RIGHT => "right",
        Blocks::CLOCKWISE => "CW",
        Blocks::ANTICLOCKWISE => "CCW",
        _ => "180",
    };
    let words = keys.iter().map(|&key| match key {
        Key::Tap(code) => word(code).to_owned(),
        Key::Hold(code) => format!("DAS {}", word(code)),
    });
    if keys.is_empty() { "just drop".into() } else { words.collect::<Vec<_>>().join(", ") }
}

/// The keys that steered one piece.
#[derive(Debug, Default)]
pub(super) struct Steering {
    keys: Vec<Key>,
    run: Option<Run>,
}

/// The latest run of shifts one way, by places in the keys. Turns do not break it.
#[derive(Debug)]
struct Run {
    way: u8,
    start: usize,
    /// Its first later shift that has not been counted as part of a held key.
    repeat: Option<usize>,
}

impl Steering {
    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Adds a shift or a turn.
    pub(super) fn tap(&mut self, code: u8) {
        let place = self.keys.len();
        match &mut self.run {
            Some(run) if run.way == code => run.repeat = run.repeat.or(Some(place)),
            _ if code == Blocks::LEFT || code == Blocks::RIGHT => {
                self.run = Some(Run { way: code, start: place, repeat: None });
            }
            _ => {}
        }
        self.keys.push(Key::Tap(code));
    }

    /// If the piece can go no further that way, the run may have been one held key.
    pub(super) fn merge_run_if_stopped(&mut self, blocks: &Blocks) {
        let (Some(run), Some((_, cells))) = (&mut self.run, blocks.falling()) else { return };
        let step = if run.way == Blocks::LEFT { -1 } else { 1 };
        let stopped = cells.iter().any(|&(x, y)| blocks.square((x + step, y)) != Square::Empty);
        if let Some(repeat) = run.repeat.take_if(|_| stopped) {
            let rest = self.keys.split_off(repeat);
            self.keys[run.start] = Key::Hold(run.way);
            self.keys.extend(rest.into_iter().filter(|&key| key != Key::Tap(run.way)));
        }
    }
}
